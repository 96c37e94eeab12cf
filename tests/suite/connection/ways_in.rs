//! URLs, tokens, child processes and byte streams.

use std::sync::Arc;

use dotcraft_client::{Client, ErrorKind};
use dotcraft_testkit::FakeServer;
use dotcraft_transport::{
    Lines,
    websocket::rustls::{ClientConfig, RootCertStore, crypto::ring},
};
use tokio::io::AsyncReadExt;

use super::{eager, echo, ended, raw::socket};
use crate::world::builder;

const TOKEN: &str = "s3cret &=+/#%41";

async fn assert_works(client: dotcraft_client::Result<Client>) {
    let thread = client.unwrap().threads().start().await.unwrap();
    assert_eq!(thread.run("Hi.").await.unwrap().text(), "You said: Hi.");
}

#[tokio::test]
async fn a_url_works_as_people_type_it() {
    let fake = FakeServer::default();
    let listener = fake.listen_on("127.0.0.1:0", Some(TOKEN)).await.unwrap();

    for form in [
        "@",
        "ws://@",
        "ws://@/",
        "ws://@/ws/",
        "http://@",
        " WS://@/ws\n",
        "ws://@?token=old",
    ] {
        let url = form.replace('@', &listener.address().to_string());
        assert_works(builder().token(TOKEN).connect(url).await).await;
    }
    assert_works(builder().connect(listener.url_with_token()).await).await;
}

#[tokio::test]
async fn a_failure_to_connect_names_its_cause_and_is_not_retried() {
    let fake = FakeServer::default();
    let listener = fake.listen_on("127.0.0.1:0", Some(TOKEN)).await.unwrap();
    let address = listener.address();

    for (url, kind, cause) in [
        (format!("ws://{address}"), ErrorKind::Unauthorized, "token"),
        (
            format!("ws://{address}?token=wrong"),
            ErrorKind::Unauthorized,
            "token",
        ),
        (
            format!("ws://{address}/dashboard"),
            ErrorKind::Connect,
            "404",
        ),
        (
            format!("ftp://{address}"),
            ErrorKind::InvalidInput,
            "scheme",
        ),
        (String::new(), ErrorKind::InvalidInput, "URL"),
    ] {
        let error = builder().connect(url).await.unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(format!("{error:#}").contains(cause), "{error}");
    }
    assert_eq!(fake.connection_attempts(), 3);
}

#[tokio::test]
async fn a_token_that_has_become_wrong_ends_the_retries() {
    let fake = FakeServer::default();
    let listener = fake.listen_on("127.0.0.1:0", Some("old")).await.unwrap();
    let (address, url) = (listener.address(), listener.url_with_token());
    let client = eager().connect(url).await.unwrap();
    let thread = client.threads().start().await.unwrap();
    fake.script(dotcraft_testkit::Turn::new().hang());
    let run = thread.run("Go.").auto_rejoin().start().await.unwrap();

    listener.stop().await;
    fake.listen_on(address, Some("new")).await.unwrap();

    for error in [
        ended(&client).await,
        run.await.unwrap_err(),
        echo(&client, 1).await.unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Unauthorized);
    }
    assert_eq!(fake.connection_attempts(), 2);
}

#[tokio::test]
#[allow(deprecated, reason = "ring is the provider that the client builds")]
async fn wss_speaks_tls_with_the_callers_configuration() {
    let mut tls = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth();
    tls.alpn_protocols = vec![b"the-callers".to_vec()];
    let builder = builder()
        .token(TOKEN)
        .websocket(|options| options.tls = Some(Arc::new(tls)));
    let (listener, address) = socket::listen().await;

    let (client, hello) = tokio::join!(builder.connect(format!("wss://{address}")), async {
        let mut stream = socket::accept(&listener).await.stream;
        assert_eq!(
            stream.read_u8().await.unwrap(),
            22,
            "a TLS handshake record"
        );
        let _version = stream.read_u16().await.unwrap();
        let mut hello = vec![0; stream.read_u16().await.unwrap().into()];
        stream.read_exact(&mut hello).await.unwrap();
        hello
    });

    assert!(String::from_utf8_lossy(&hello).contains("the-callers"));
    assert_eq!(client.unwrap_err().kind(), ErrorKind::Connect);
}

#[tokio::test]
async fn any_byte_stream_will_do() {
    let fake = FakeServer::default();
    let (near, far) = tokio::io::duplex(7);
    let (reader, writer) = tokio::io::split(far);
    tokio::spawn(fake.serve(Lines::new(reader, writer)));

    assert_works(builder().connect_io(near).await).await;
}

#[tokio::test]
async fn a_spawned_server_is_used_and_a_missing_one_is_named() {
    require_programs!();
    let mut server = std::process::Command::new(env!("CARGO_BIN_EXE_fake-server"));
    server.arg("app-server");
    assert_works(builder().spawn(server).await).await;

    let directory = tempfile::tempdir().unwrap();
    let no_program = builder().spawn(std::process::Command::new(directory.path().join("absent")));
    let no_workspace = builder().spawn_app_server(directory.path().join("absent"));
    for error in [
        no_program.await.unwrap_err(),
        no_workspace.await.unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Connect);
        assert!(format!("{error:#}").contains("absent"), "{error}");
    }
}
