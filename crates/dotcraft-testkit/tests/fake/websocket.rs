//! The WebSocket listener.

use std::{assert_matches, net::SocketAddr};

use dotcraft_testkit::{FakeServer, Release};
use dotcraft_transport::{
    Error,
    websocket::{self, Endpoint, Options, WebSocket},
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::client::*;

pub(crate) async fn dial(url: &str) -> Result<WebSocket, Error> {
    websocket::connect(&Endpoint::parse(url)?, &Options::default()).await
}

/// Makes one HTTP request, and returns the status and the JSON body.
pub(crate) async fn http(
    address: SocketAddr,
    route: &str,
    token: &str,
    body: &str,
) -> (u16, Value) {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let head = format!("{route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}");
    stream
        .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .await
        .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).await.unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    (
        head[9..12].parse().unwrap(),
        serde_json::from_str(body).unwrap_or_default(),
    )
}

#[tokio::test]
async fn a_turn_runs_over_websocket() {
    for release in Release::ALL {
        let fake = FakeServer::new(release);
        let mut client = Client::over(dial(&fake.listen().await.unwrap()).await.unwrap())
            .greet()
            .await;
        let thread = client.start_thread(json!({})).await;
        assert_eq!(
            reply_text(&client.run(&thread, "hi").await),
            json!(["You said: hi"])
        );
    }
}

#[tokio::test]
async fn before_0_21_the_token_is_read_from_the_query_only() {
    let fake = FakeServer::new(Release::V0_14_4);
    let listener = fake.listen_on("127.0.0.1:0", Some("a+b &c")).await.unwrap();
    for url in [listener.url(), format!("{}?token=wrong", listener.url())] {
        assert_matches!(dial(&url).await, Err(Error::Unauthorized));
    }
    assert_eq!(
        http(listener.address(), "GET /ws", "a+b &c", "").await.0,
        401
    );
    assert_eq!(
        http(listener.address(), "GET /ws?token=a%2Bb%20%26c", "", "")
            .await
            .0,
        400
    );
    assert_eq!(
        http(listener.address(), "GET /readyz", "", "").await,
        (200, json!({ "status": "ok" }))
    );

    let mut client = Client::over(dial(&listener.url_with_token()).await.unwrap())
        .greet()
        .await;
    listener.stop().await;
    assert!(client.until_closed().await.is_empty());
}

#[tokio::test]
async fn a_message_over_4_mib_closes_the_connection_with_1009() {
    let fake = FakeServer::default();
    let listener = fake.listen_on("127.0.0.1:0", None).await.unwrap();
    let mut stream = TcpStream::connect(listener.address()).await.unwrap();
    let upgrade = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    stream.write_all(upgrade.as_bytes()).await.unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(stream.read_u8().await.unwrap());
    }
    // The header of a masked text frame that announces one byte too many.
    let header = [
        &[0x81, 0xff][..],
        &((16u64 << 20) + 1).to_be_bytes(),
        &[0; 4],
    ]
    .concat();
    stream.write_all(&header).await.unwrap();
    let mut close = [0; 4];
    stream.read_exact(&mut close).await.unwrap();
    assert_eq!(
        (close[0], u16::from_be_bytes([close[2], close[3]])),
        (0x88, 1009)
    );
}
