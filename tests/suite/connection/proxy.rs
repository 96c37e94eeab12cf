//! Reconnecting through a reverse proxy that has troubles of its own.

use dotcraft_testkit::FakeServer;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional},
    net::{TcpListener, TcpStream},
};

use super::{eager, echo};

#[tokio::test]
async fn a_proxys_refusal_of_a_reconnection_is_retried() {
    let fake = FakeServer::default();
    fake.stub_raw("test/echo", Ok);
    let server = fake.listen_on("127.0.0.1:0", None).await.unwrap().address();
    let proxy = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = proxy.local_addr().unwrap().to_string();
    tokio::spawn(async move {
        for refusal in [None, Some(403), Some(407), Some(429), Some(502), None] {
            let mut client = BufReader::new(proxy.accept().await.unwrap().0);
            let Some(status) = refusal else {
                let mut server = TcpStream::connect(server).await.unwrap();
                let _ = copy_bidirectional(&mut client, &mut server).await;
                continue;
            };
            while client.read_line(&mut String::new()).await.unwrap() > "\r\n".len() {}
            let answer = format!("HTTP/1.1 {status} No\r\n\r\n");
            client.write_all(answer.as_bytes()).await.unwrap();
        }
    });
    let client = eager().connect(url).await.unwrap();
    let mut states = client.watch_state();

    fake.disconnect_all();
    states.changed().await.unwrap();

    assert_eq!(echo(&client, 7).await.unwrap(), 7);
}
