//! The URL, headers and token of the WebSocket upgrade request.

use dotcraft_client::{ClientBuilder, ErrorKind};
use dotcraft_testkit::{FakeServer, Release};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    net::TcpListener,
};

use crate::world::builder;

/// Connects to `path` on a listener that never responds, and returns the request's head.
async fn capture_request(builder: ClientBuilder, path: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}{path}", listener.local_addr().unwrap());
    let read_head = async {
        let mut stream = BufReader::new(listener.accept().await.unwrap().0);
        let mut head = String::new();
        while stream.read_line(&mut head).await.unwrap() > "\r\n".len() {}
        head
    };
    tokio::join!(builder.connect(url), read_head).1
}

#[tokio::test]
async fn an_exact_url_keeps_its_path() {
    for (path, expected) in [("/a/socket/?v=1", "/a/socket/?v=1"), ("", "/")] {
        let head = capture_request(builder().exact_url(), path).await;

        assert!(
            head.starts_with(&format!("GET {expected} HTTP/1.1")),
            "{head}"
        );
    }
}

#[tokio::test]
async fn headers_are_sent_and_a_bearer_token_stays_out_of_the_url() {
    let builder = builder()
        .header("X-Tenant", "acme")
        .bearer_token("s3cret\n");
    assert!(!format!("{builder:?}").contains("s3cret"));

    let head = capture_request(builder, "?token=old").await;

    assert!(head.starts_with("GET /ws HTTP/1.1"), "{head}");
    assert!(head.contains("\r\nx-tenant: acme\r\n"), "{head}");
    assert!(
        head.contains("\r\nauthorization: Bearer s3cret\r\n"),
        "{head}"
    );
}

#[tokio::test]
async fn an_invalid_header_is_refused_without_its_value() {
    let fake = FakeServer::default();
    let url = fake.listen().await.unwrap();
    for builder in [
        builder().header("X-Key", "s3cret\r\nX-Admin: 1"),
        builder().header("X-Key: s3cret", ""),
        builder().header("Sec-WebSocket-Key", "s3cret"),
        builder().bearer_token("s3cret\r\nX-Admin: 1"),
    ] {
        let error = builder.connect(&url).await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(!format!("{error:?}").contains("s3cret"), "{error:?}");
    }
    assert_eq!(fake.connection_attempts(), 0);
}

#[tokio::test]
async fn a_server_accepts_a_bearer_token_from_0_21() {
    for (release, token, expected) in [
        (Release::V0_28_0, "s3cret", None),
        (Release::V0_28_0, "wrong", Some(ErrorKind::Unauthorized)),
        (Release::V0_14_4, "s3cret", Some(ErrorKind::Unauthorized)),
    ] {
        let fake = FakeServer::new(release);
        let listener = fake.listen_on("127.0.0.1:0", Some("s3cret")).await.unwrap();

        let outcome = builder().bearer_token(token).connect(listener.url()).await;

        assert_eq!(outcome.err().map(|it| it.kind()), expected, "{release:?}");
    }
}
