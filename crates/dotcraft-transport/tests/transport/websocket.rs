//! Over loopback, against a side that writes WebSocket frames by hand.

use std::{assert_matches, time::Duration};

use dotcraft_transport::{
    Error, Request, Transport,
    websocket::{self, Admission, Endpoint, Options, UpgradeRequest, WebSocket},
};
use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::{io::AsyncReadExt, net::TcpStream, time::advance};

use crate::{
    raw_socket::{BINARY, CLOSE, FINAL, PING, PONG, Raw, TEXT, accept, listen, open},
    support::{chain, delta, probe, request, result},
};

fn limited(max_message: usize) -> Options {
    let mut options = Options::default();
    options.max_message = max_message;
    options
}

#[tokio::test]
async fn the_token_travels_percent_encoded_in_the_query() {
    for (typed, token, target) in [
        (
            "",
            " a+b/c=&好\r\nX: y\n",
            "/ws?token=a%2Bb%2Fc%3D%26%E5%A5%BD%0D%0AX%3A%20y",
        ),
        ("/?token=a%2Fb+c=", "", "/ws?token=a%2Fb%2Bc%3D"),
        (
            "/app?token=old&team=a b",
            "new",
            "/app/ws?team=a%20b&token=new",
        ),
        ("", "", "/ws"),
    ] {
        let (listener, address) = listen().await;
        let endpoint = Endpoint::parse(&format!("{address}{typed}")).unwrap();
        let (endpoint, options) = (endpoint.with_token(token), Options::default());

        let (socket, head) = tokio::join!(websocket::connect(&endpoint, &options), async {
            accept(&listener).await.upgrade(b"\x81\x02hi").await
        });

        let expected = format!("GET {target} HTTP/1.1\r\nHost: {address}\r\n");
        assert!(head.starts_with(&expected), "{head}");
        assert_eq!(socket.unwrap().next().await.unwrap().unwrap(), "hi");
    }
}

#[tokio::test]
async fn a_failed_handshake_names_its_cause_and_not_the_token() {
    let overlong = format!(
        "HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: {}\r\n\r\n",
        "A".repeat(400)
    );
    for (answer, cause) in [
        (
            "HTTP/1.1 401 Unauthorized\r\n\r\n",
            "token is missing or wrong",
        ),
        (
            "HTTP/1.1 403 Forbidden\r\n\r\n",
            "/ws answered with HTTP 403",
        ),
        (
            "HTTP/1.1 404 Not Found\r\n\r\n",
            "/ws answered with HTTP 404",
        ),
        ("SSH-2.0\r\n\r\n", "does not speak HTTP"),
        ("", "closed during the WebSocket handshake"),
        (&overlong, "wrong Sec-WebSocket-Accept"),
        (&"x".repeat(65536), "over 65536 bytes"),
    ] {
        let (listener, address) = listen().await;
        let endpoint = Endpoint::parse(&address).unwrap().with_token("s3cret");
        let options = Options::default();

        let (outcome, ()) = tokio::join!(websocket::connect(&endpoint, &options), async {
            let mut raw = accept(&listener).await;
            raw.head().await;
            raw.write(answer).await;
        });

        let error = outcome.unwrap_err();
        assert!(chain(&error).contains(cause), "{error}");
        assert!(!format!("{error:?}").contains("s3cret"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_never_answers_the_upgrade_times_out() {
    let (_listener, address) = listen().await;
    let endpoint = Endpoint::parse(&address).unwrap();

    let error = websocket::connect(&endpoint, &Options::default()).await;

    assert!(chain(&error.unwrap_err()).contains("within 30s"));
}

#[tokio::test]
async fn fragments_are_joined_pings_answered_and_binary_messages_dropped() {
    let (socket, mut raw) = open(&Options::default()).await;
    let (_peer, mut events) = probe(socket);
    let message = delta("好");
    let (first, rest) = message.as_bytes().split_at(message.len() - 5);

    raw.send(BINARY, delta("binary")).await;
    raw.send(PONG, "stray").await;
    raw.send(TEXT & !FINAL, first).await;
    raw.send(PING, "there?").await;
    raw.send(FINAL, rest).await;

    assert_eq!(events.delta().await, "好");
    assert_eq!(raw.receive().await, (PONG, b"there?".to_vec()));
}

#[tokio::test]
async fn an_oversized_response_in_fragments_fails_only_its_call() {
    let mut options = Options::default();
    options.max_message = 1000;
    let (socket, mut raw) = open(&options).await;
    let (peer, _events) = probe(socket);

    for (index, fragment_len) in [1, 7, 600, 1500].into_iter().enumerate() {
        let [oversized, small] = ["oversized", "small"].map(|it| peer.request(&request(it)));
        let id = 2 * index + 1;
        let response = format!(r#"{{"id":{id},"result":"{}"}}"#, "好".repeat(1000));
        for (index, fragment) in response.as_bytes().chunks(fragment_len).enumerate() {
            raw.send(u8::from(index == 0), fragment).await;
        }
        raw.send(PONG, "between fragments").await;
        raw.send(FINAL, "").await;
        raw.send(TEXT, format!(r#"{{"id":{},"result":true}}"#, id + 1))
            .await;

        let error = oversized.await.unwrap().decode::<String>().unwrap_err();
        assert!(chain(&error).contains("limit of 1000 bytes"), "{error:?}");
        assert_eq!(result(small).await, true);
    }
}

#[tokio::test]
async fn a_message_of_20_mib_is_accepted_and_its_buffer_goes_with_it() {
    let (mut socket, mut raw) = open(&Options::default()).await;
    let text = "x".repeat(20 << 20);

    let (large, ()) = tokio::join!(socket.next(), raw.send(TEXT, &text));
    let large = large.unwrap().unwrap();
    assert!(large == text);
    let buffer = large.as_ptr_range();
    raw.send(TEXT, "small").await;
    let small = socket.next().await.unwrap().unwrap();

    assert_eq!(small, "small");
    assert!(large.is_unique() && !buffer.contains(&small.as_ptr()));
}

#[tokio::test]
async fn a_message_over_the_limit_is_refused_from_its_first_bytes() {
    let (socket, mut raw) = open(&limited(1000)).await;
    let (peer, _events) = probe(socket);

    raw.write([TEXT, 127, 0, 0, 1, 0, 0, 0, 0, 0]).await;
    raw.write([b'x'; 128]).await;

    assert_matches!(peer.closed().await, Error::MessageTooLarge { limit: 1000 });
}

#[tokio::test]
async fn an_outgoing_message_over_16_mib_is_refused_and_the_connection_lives() {
    let (socket, mut raw) = open(&Options::default()).await;
    let (peer, mut events) = probe(socket);
    let image = "x".repeat(16 << 20);

    let refused = peer.request(&Request::new("turn/start", &image).unwrap());
    let error = refused.await.unwrap_err();
    assert!(!error.sent && chain(&error).contains("by its path"));

    raw.send(TEXT, r#"{"id":1,"method":"tool"}"#).await;
    events.request().await.responder.respond(&image);
    assert!(
        String::from_utf8(raw.receive().await.1)
            .unwrap()
            .contains("-32603")
    );

    peer.send_frame(image.clone().into()).unwrap();
    // A message this large is written in fragments.
    let mut message = Vec::new();
    loop {
        let (kind, fragment) = raw.receive().await;
        message.extend(fragment);
        if kind & FINAL != 0 {
            break;
        }
    }
    assert!(message == image.into_bytes());
    let call = peer.request(&request("small"));
    raw.send(TEXT, r#"{"id":2,"result":true}"#).await;
    assert_eq!(result(call).await, true);
}

#[tokio::test]
async fn close_codes_are_sent_echoed_and_reported() {
    let (socket, mut raw) = open(&Options::default()).await;
    let (peer, _events) = probe(socket);
    tokio::join!(peer.close(), async {
        assert_eq!(
            raw.receive().await,
            (CLOSE, 1000_u16.to_be_bytes().to_vec())
        );
        raw.send(CLOSE, []).await;
    });

    for (code, cause) in [(1000_u16, "is closed"), (1009, "code 1009")] {
        let (socket, mut raw) = open(&Options::default()).await;
        let (peer, _events) = probe(socket);
        raw.send(CLOSE, code.to_be_bytes()).await;
        assert!(chain(&peer.closed().await).contains(cause));
        assert_eq!(raw.receive().await, (CLOSE, code.to_be_bytes().to_vec()));
    }
}

/// Moves the clock, without the jumps that a paused one makes whenever a socket is awaited.
async fn pass(seconds: u64) {
    tokio::time::pause();
    advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
    tokio::task::yield_now().await;
}

#[tokio::test]
async fn a_silent_peer_is_pinged_and_then_given_up_on() {
    let (socket, mut raw) = open(&Options::default()).await;
    let (peer, mut events) = probe(socket);

    for _ in 0..2 {
        pass(31).await;
        assert_eq!(raw.receive().await.0, PING);
        raw.send(PONG, "").await;
        raw.send(TEXT, delta("read")).await;
        events.delta().await;
    }
    pass(31).await;
    assert_eq!(raw.receive().await.0, PING);
    assert!(!peer.is_closed());
    pass(11).await;

    assert_matches!(peer.closed().await, Error::Unresponsive);
}

#[tokio::test]
async fn a_message_that_trickles_in_counts_as_life() {
    let (mut socket, mut raw) = open(&Options::default()).await;
    let frame = raw.frame(TEXT, b"slowly");
    let (last, most) = frame.split_last().unwrap();

    for &byte in most {
        raw.write([byte]).await;
        pass(25).await;
        assert!(socket.next().now_or_never().is_none());
    }
    raw.write([*last]).await;

    assert_eq!(socket.next().await.unwrap().unwrap(), "slowly");
}

#[tokio::test]
async fn a_blocked_write_counts_as_life_only_while_it_moves() {
    let (socket, mut raw) = open(&Options::default()).await;
    let (peer, _events) = probe(socket);
    let megabyte = dotcraft_transport::Frame::from("x".repeat(1 << 20));
    for _ in 0..1000 {
        peer.send_frame(megabyte.clone()).unwrap();
    }

    let mut upload = (&mut raw.stream).take(0);
    for _ in 0..3 {
        // More than the socket's buffers hold.
        upload.set_limit(16 << 20);
        tokio::io::copy(&mut upload, &mut tokio::io::sink())
            .await
            .unwrap();
        pass(25).await;
    }
    assert!(!peer.is_closed());

    tokio::time::pause();
    assert_matches!(peer.closed().await, Error::Unresponsive);
}

/// Sends `request` to `accept`, whose gate admits `/ws` alone, and returns the response's head.
async fn knock(request: &str) -> (Option<WebSocket>, Raw, String) {
    let (listener, address) = listen().await;
    let mut raw = Raw::server(TcpStream::connect(address).await.unwrap());
    raw.is_client = true;
    raw.write(request).await;
    let gate = |request: UpgradeRequest<'_>| match request.target {
        "/ws" => Admission::Upgrade,
        _ => Admission::Respond {
            status: 401,
            body: format!("[{:?},{}]", request.target, request.is_upgrade),
        },
    };
    let (stream, _) = listener.accept().await.unwrap();
    let socket = websocket::accept(stream, gate, &limited(1000)).await;
    let head = raw.head().await;
    (socket.unwrap(), raw, head)
}

/// The example of RFC 6455, section 1.3.
const UPGRADE: &str = "HTTP/1.1\r\nupgrade: WebSocket\r\nConnection: Upgrade\r\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n";

#[tokio::test]
async fn accept_answers_as_its_gate_decides() {
    for (request, status, body) in [
        (
            format!("GET /ws?token=a {UPGRADE}"),
            "401",
            r#"["/ws?token=a",true]"#,
        ),
        (
            "GET /healthz HTTP/1.1\r\n\r\n".into(),
            "401",
            r#"["/healthz",false]"#,
        ),
        ("GET /ws HTTP/1.1\r\n\r\n".into(), "400", ""),
    ] {
        let (socket, mut raw, head) = knock(&request).await;

        assert!(socket.is_none() && head.starts_with(&format!("HTTP/1.1 {status} ")));
        let mut rest = String::new();
        raw.stream.read_to_string(&mut rest).await.unwrap();
        assert_eq!(rest, body);
    }

    let (socket, mut raw, head) = knock(&format!("GET /ws {UPGRADE}")).await;
    assert!(head.contains("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
    let mut socket = socket.unwrap();
    assert_eq!(socket.max_outgoing(), None);
    socket.send("hello".into()).await.unwrap();
    assert_eq!(raw.receive().await, (TEXT, b"hello".to_vec()));
}

#[tokio::test]
async fn an_accepted_socket_closes_with_1009_on_oversize_input() {
    let whole = [(TEXT, 8 << 20)];
    let in_fragments = [(TEXT & !FINAL, 600), (FINAL, 600)];
    for frames in [&whole[..], &in_fragments] {
        let (socket, mut raw, _) = knock(&format!("GET /ws {UPGRADE}")).await;
        let _server = probe(socket.unwrap());

        for &(kind, length) in frames {
            raw.send(kind, "x".repeat(length)).await;
        }

        let (kind, payload) = raw.receive().await;
        assert_eq!((kind, &payload[..2]), (CLOSE, &1009_u16.to_be_bytes()[..]));
    }
}
