use std::{fs, io, path::PathBuf};

use dotcraft_transport::{
    memory,
    record::{self, Direction, Entry, ReadError, Recorder},
};
use futures_util::{SinkExt, StreamExt};
use tempfile::TempDir;

use crate::support::{delta, lines, probe, request, result};

pub(crate) struct Recording {
    _directory: TempDir,
    path: PathBuf,
}

impl Recording {
    pub(crate) fn new() -> (Recorder, Self) {
        let _directory = TempDir::new().unwrap();
        let path = _directory.path().join("recording.jsonl");
        (Recorder::create(&path).unwrap(), Self { _directory, path })
    }

    pub(crate) fn entries(&self) -> Vec<Entry> {
        let file = io::BufReader::new(fs::File::open(&self.path).unwrap());
        record::read(file)
            .map(|(_, entry)| entry.unwrap())
            .collect()
    }
}

fn summary(entry: &Entry) -> String {
    match entry {
        Entry::Opened { connection, .. } => format!("{connection} opened"),
        Entry::Closed { connection, .. } => format!("{connection} closed"),
        Entry::Junk { bytes, .. } => format!("{bytes} bytes of junk"),
        Entry::Message {
            direction, json, ..
        } => match direction {
            Some(Direction::Sent) => format!("> {json}"),
            Some(Direction::Received) => format!("< {json}"),
            None => json.to_string(),
        },
        other => panic!("{other:?}"),
    }
}

fn summaries(file: &[u8]) -> Vec<(usize, String)> {
    let line =
        |entry: Result<Entry, ReadError>| entry.map_or_else(|e| e.to_string(), |e| summary(&e));
    let lines = record::read(file).map(|(number, entry)| (number, line(entry)));
    lines.collect()
}

#[tokio::test]
async fn one_file_holds_both_directions_of_every_connection() {
    let (recorder, recording) = Recording::new();
    for _ in 0..2 {
        let (transport, mut remote) = lines();
        let (peer, _events) = probe(recorder.clone().wrap(transport));
        let call = peer.request(&request("m"));
        remote.receive().await;
        remote.send("s3cret\n{\"id\":1,\"result\":1.10}").await;
        result(call).await;
        peer.close().await;
    }

    let expected = [1, 2].map(|connection| {
        [
            format!("{connection} opened"),
            r#"> {"jsonrpc":"2.0","id":1,"method":"m","params":{}}"#.into(),
            "6 bytes of junk".into(),
            r#"< {"id":1,"result":1.10}"#.into(),
            format!("{connection} closed"),
        ]
    });
    assert_eq!(
        Vec::from_iter(recording.entries().iter().map(summary)),
        expected.concat()
    );
}

#[tokio::test]
async fn a_message_is_on_disk_before_anyone_sees_it() {
    let (recorder, recording) = Recording::new();
    let (near, mut far) = memory::pair();
    let mut near = recorder.wrap(near);
    for _ in 0..3 {
        far.send(delta("x").into()).await.unwrap();
    }

    near.next().await.unwrap().unwrap();

    assert_eq!(
        summary(&recording.entries()[1]),
        format!("< {}", delta("x"))
    );
}

#[tokio::test]
async fn secrets_go_and_types_and_order_stay() {
    for (message, recorded) in [
        (
            r#"{"z":1,"a":[{"apiKey" : "s3cret\"","inputTokens":5}],"m":"kept"}"#,
            r#"{"z":1,"a":[{"apiKey" : "[redacted]","inputTokens":5}],"m":"kept"}"#,
        ),
        (
            r#"{"Http_Headers":{"X":["s3cret",-1.5e3,true,null],"Y":{}},"next":2}"#,
            r#"{"Http_Headers":{"X":["[redacted]",0,true,null],"Y":{}},"next":2}"#,
        ),
        (
            r#"[{"GITHUB_TOKEN":"s3cret"},"kept",{"p\u0061ssword":1234},"token",7]"#,
            r#"[{"GITHUB_TOKEN":"[redacted]"},"kept",{"p\u0061ssword":0},"token",7]"#,
        ),
        (
            r#"{"url":"ws://h/ws?a=1\u0026token=s3\u002Bcret\u0026b=2","text":"\u597d token"}"#,
            r#"{"url":"ws://h/ws?a=1&token=[redacted]&b=2","text":"\u597d token"}"#,
        ),
        (
            "{\n\"command\":\"curl -H 'Authorization: Bearer s3cret'\"\n}",
            r#"{ "command":"curl -H 'Authorization: Bearer [redacted]'" }"#,
        ),
    ] {
        let (recorder, recording) = Recording::new();
        let (near, mut far) = memory::pair();
        let mut near = recorder.redact(["httpHeaders"]).wrap(near);

        near.send(message.into()).await.unwrap();

        assert_eq!(far.next().await.unwrap().unwrap(), message);
        assert_eq!(summary(&recording.entries()[1]), format!("> {recorded}"));
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_recording_even_over_an_older_file() {
    use std::os::unix::fs::PermissionsExt;
    let (_, Recording { _directory, path }) = Recording::new();
    let mode = || fs::metadata(&path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o600);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    Recorder::create(&path).unwrap();

    assert_eq!(mode(), 0o600);
}

#[tokio::test]
async fn a_full_disk_is_reported_and_the_connection_lives() {
    let recorder = Recorder::new(io::Cursor::new([0; 100]));
    let (transport, mut remote) = lines();
    let (_peer, mut events) = probe(recorder.wrap(transport));
    recorder.flush().unwrap();

    for text in ["one", "two"] {
        remote.send(delta(text)).await;
        assert_eq!(events.delta().await, text);
    }

    assert_eq!(
        recorder.flush().unwrap_err().kind(),
        io::ErrorKind::WriteZero
    );
}

#[test]
fn a_plain_file_reads_the_same_however_it_was_saved() {
    let clean = "{\"method\":\"好\"}\n\n{\"cut\n{\"id\":1}";
    let windows = format!("\u{feff}{} \r\n", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));

    for file in [
        clean.into(),
        windows.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let [first, (3, error), last] = &summaries(&file)[..] else {
            panic!("{:?}", summaries(&file));
        };
        assert_eq!(first, &(1, r#"{"method":"好"}"#.into()));
        assert!(error.starts_with("not JSON"));
        assert_eq!(last, &(4, r#"{"id":1}"#.into()));
    }
}

#[test]
fn entries_keep_their_elapsed_time() {
    let file = br#"{"connection":1,"elapsedMs":1,"event":"opened"}
{"connection":1,"elapsedMs":2,"event":"sent","message":{"id":1}}
{"connection":1,"elapsedMs":3,"event":"received","junkBytes":12}
{"connection":1,"elapsedMs":4,"event":"closed"}
{"id":1}"#;

    let entries = dotcraft_transport::record::read(&file[..]);
    let times = entries.map(|(_, entry)| entry.unwrap().elapsed().map(|it| it.as_millis()));
    assert_eq!(
        Vec::from_iter(times),
        [Some(1), Some(2), Some(3), Some(4), None]
    );
}

#[tokio::test]
async fn the_closed_entry_says_whether_the_other_side_closed_first() {
    for expected in [false, true] {
        let (recorder, recording) = Recording::new();
        let (transport, remote) = memory::pair();
        let mut transport = recorder.wrap(transport);
        if !expected {
            transport.close().await.unwrap();
        }
        drop(remote);
        assert!(transport.next().await.is_none());
        drop(transport);

        assert!(
            matches!(recording.entries()[1], Entry::Closed { by_server, .. } if by_server == expected)
        );
    }
}

#[test]
fn version_1_stays_readable_and_a_later_version_is_refused() {
    let file = br#"{"dotcraftRecording":1}
{"connection":1,"elapsedMs":0,"event":"opened"}
{"connection":1,"elapsedMs":1,"event":"sent","message":{"id":1},"future":true}
{"connection":1,"elapsedMs":2,"event":"received","junkBytes":12}
{"connection":1,"elapsedMs":3,"event":"future"}
{"connection":1,"elapsedMs":4,"event":"closed"}
{"dotcraftRecording":2}
{"connection":1,"elapsedMs":0,"event":"opened"}"#;

    let expected = [
        (2, "1 opened"),
        (3, r#"> {"id":1}"#),
        (4, "12 bytes of junk"),
        (6, "1 closed"),
        (
            7,
            "the recording has format version 2; this release reads up to 1",
        ),
    ];
    assert_eq!(
        summaries(file),
        expected.map(|(line, text)| (line, text.into()))
    );
}

#[tokio::test]
async fn a_method_s_own_secrets_go_from_its_params_and_result_only() {
    let (recorder, recording) = Recording::new();
    let (transport, mut remote) = memory::pair();
    let mut transport = recorder.redact_in("bind", ["code"]).wrap(transport);
    let exchange = [
        r#"> {"id":1,"method":"bind","params":{"code":"?"}}"#,
        r#"> {"id":2,"method":"bind","params":{}}"#,
        r#"< {"id":1,"method":"other","params":{"code":"kept"}}"#,
        r#"> {"id":1,"result":{"code":"kept"}}"#,
        r#"< {"result":{"code":"?"},"id":1}"#,
        r#"< {"id":2,"error":{"code":-32602,"message":"no"}}"#,
        r#"< {"params":{"code":"?"},"method":"bind"}"#,
    ];
    for line in exchange {
        if let Some(sent) = line.strip_prefix("> ") {
            transport.send(sent.into()).await.unwrap();
        } else {
            remote.send(line[2..].into()).await.unwrap();
            transport.next().await.unwrap().unwrap();
        }
    }

    let recorded: Vec<_> = recording.entries()[1..].iter().map(summary).collect();
    assert_eq!(
        recorded,
        exchange.map(|line| line.replace('?', "[redacted]"))
    );
}
