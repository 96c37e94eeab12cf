//! How an error prints.

use std::{error::Error as _, future::ready, io};

use dotcraft_client::transport::{self, BoxTransport};
use dotcraft_testkit::FakeServer;

use crate::world::builder;

#[tokio::test]
async fn an_error_prints_its_own_message_and_each_cause_once() {
    let broken = || {
        ready(Err::<BoxTransport, _>(transport::Error::from(
            io::Error::other("no route"),
        )))
    };

    let error = builder().connect_with(broken).await.unwrap_err();

    let whole = "cannot connect: the connection failed: no route";
    assert_eq!(error.to_string(), "cannot connect");
    assert_eq!(format!("{error:#}"), whole);
    assert!(format!("{error:?}").contains(whole), "{error:?}");
    assert_eq!(format!("{:#}", anyhow::Error::new(error)), whole);
}

#[tokio::test]
async fn an_error_is_transient_if_a_retry_can_help() {
    let rejected = |status| transport::Error::Rejected {
        endpoint: "ws://127.0.0.1:9100/ws".into(),
        status,
    };
    for (cause, expected) in [
        (transport::Error::Closed, true),
        (rejected(503), true),
        (rejected(404), false),
        (transport::Error::Unauthorized, false),
    ] {
        let error = dotcraft_client::Error::from(cause);

        assert_eq!(error.is_transient(), expected, "{error:#}");
    }
}

#[tokio::test]
async fn a_servers_refusal_is_part_of_the_message() {
    let fake = FakeServer::default();
    let client = builder().connect_transport(fake.connect()).await.unwrap();

    let error = client.threads().get("thread_missing").await.unwrap_err();

    let refusal = error.server_error().unwrap();
    assert_eq!(
        error.to_string(),
        format!("`thread/read` failed: {refusal}")
    );
    assert!(error.source().is_none());
}
