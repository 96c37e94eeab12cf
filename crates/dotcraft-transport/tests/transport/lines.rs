use std::assert_matches;

use dotcraft_transport::{Error, Frame, Lines};
use futures_util::{FutureExt, SinkExt, StreamExt, TryStreamExt};
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWriteExt};

use crate::support::{connected, delta, lines};

async fn frames(input: impl AsyncRead, limit: usize) -> Result<Vec<Frame>, Error> {
    let lines = Lines::new(input, io::sink()).max_message(limit);
    lines.try_collect().await
}

#[tokio::test]
async fn bom_crlf_blank_lines_and_a_missing_last_line_end_change_nothing() {
    let input = "\u{feff}{\"a\":1}\r\n\r\n  \n\n{\"b\":\"\u{2028}\"}\n{\"c\":3}";

    let frames = frames(input.as_bytes(), 100).await.unwrap();

    assert_eq!(frames, ["{\"a\":1}", "{\"b\":\"\u{2028}\"}", "{\"c\":3}"]);
}

#[tokio::test]
async fn the_limit_counts_the_message_alone() {
    let split_before_the_line_end = "\u{feff}12345\r".as_bytes().chain(&b"\n"[..]);
    assert_eq!(
        frames(split_before_the_line_end, 5).await.unwrap(),
        ["12345"]
    );

    let error = frames(&b"123456\n"[..], 5).await.unwrap_err();
    assert_matches!(error, Error::MessageTooLarge { limit: 5 });
}

#[tokio::test]
async fn a_response_over_the_limit_is_skipped_and_the_next_line_is_read() {
    // The longer response spans several reads.
    for length in [100, 500_000] {
        let input = format!("{{\"id\":7,\"result\":\"{}\"}}\n{{}}\n", "x".repeat(length));
        let lines = Lines::new(input.as_bytes(), io::sink()).max_message(100);

        let results: Vec<_> = lines.collect().await;

        assert_matches!(
            &results[..],
            [Err(Error::ResponseTooLarge { id: 7, limit: 100 }), Ok(next)] if next == "{}"
        );
    }
}

#[tokio::test]
async fn a_line_without_end_is_refused_soon_after_the_limit() {
    let mut endless = io::repeat(b'x').take(u64::MAX);

    let error = frames(&mut endless, 1_000_000).await.unwrap_err();

    assert!(error.to_string().contains("1000000 bytes"), "{error}");
    assert!(u64::MAX - endless.limit() < 3_000_000);
}

#[tokio::test]
async fn a_message_of_20_mib_is_accepted() {
    let (_peer, mut events, mut remote) = connected();
    let text = "x".repeat(20 << 20);

    remote.send(delta(&text)).await;
    remote.send(delta("next")).await;

    assert!(events.delta().await == text);
    assert_eq!(events.delta().await, "next");
}

#[tokio::test]
async fn the_buffer_of_a_long_line_goes_with_its_frame() {
    let input = io::repeat(b'x').take(3 << 20).chain(&b"\nshort\n"[..]);
    let mut lines = Lines::new(input, io::sink());

    let long = lines.try_next().await.unwrap().unwrap();

    assert!(long.is_unique());
    assert_eq!(lines.try_next().await.unwrap().unwrap(), "short");
}

#[tokio::test]
async fn a_read_dropped_inside_a_character_loses_nothing() {
    let (mut lines, mut remote) = lines();
    let (first, rest) = "\"好\"".as_bytes().split_at(2);

    remote.0.write_all(first).await.unwrap();
    assert!(lines.next().now_or_never().is_none());
    remote.send(rest).await;

    assert_eq!(lines.try_next().await.unwrap().unwrap(), "\"好\"");
}

#[tokio::test]
async fn a_write_dropped_halfway_tears_no_frame() {
    for length in [10_000, 100_000] {
        let (mut lines, mut remote) = lines();
        let long = "x".repeat(length);

        lines.feed("before".into()).await.unwrap();
        assert!(lines.send(long.clone().into()).now_or_never().is_none());
        let (sent, received) = tokio::join!(lines.send("after".into()), async {
            remote.line().await + &remote.line().await + &remote.line().await
        });

        sent.unwrap();
        assert!(received == format!("before\n{long}\nafter\n"));
    }
}

#[tokio::test]
async fn pretty_printed_json_goes_out_on_one_line() {
    let (mut lines, mut remote) = lines();

    lines.send("{\r\n\"a\":\"\\n\"\n}".into()).await.unwrap();

    assert_eq!(remote.line().await, "{  \"a\":\"\\n\" }\n");
}
