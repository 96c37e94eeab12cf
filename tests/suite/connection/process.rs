//! A client whose server exits, chatters and starts further processes.

use dotcraft_client::{Client, Delivery, Error, ErrorKind, Result, transport};
use serde_json::{Value, json};
use tokio::runtime;

use super::{
    echo, ended,
    puppet::{Grandchild, Lookout, puppet},
    raw::{self, delta, greeting, response},
};
use crate::world::builder;

/// The line that answers the request of number `id`.
fn answer(id: u32, result: Value) -> String {
    response(&json!({"id": id}), result) + "\n"
}

/// A server that takes some steps before the handshake, and the others after it.
async fn spawn(before: &[&str], after: &[&[&str]]) -> Result<Client> {
    let handshake = ["read", "out", &answer(1, greeting(true)), "read"];
    let command = puppet(&[before, &handshake, &after.concat()]);
    builder().spawn(command).await
}

const CRASH: &[&str] = &["err", "out of memory\n", "exit", "7"];

#[track_caller]
fn assert_crashed(error: &Error) {
    let Some(transport::Error::Exited { status, .. }) = error.transport_error() else {
        panic!("{error}");
    };
    assert_eq!(
        (error.kind(), status.code()),
        (ErrorKind::Disconnected, Some(7))
    );
    assert!(format!("{error:#}").contains("out of memory"), "{error}");
}

#[tokio::test]
async fn an_exit_during_the_handshake_is_reported_with_status_and_stderr() {
    require_programs!();
    for steps in [&[CRASH][..], &[&["read"], CRASH]] {
        assert_crashed(&builder().spawn(puppet(steps)).await.unwrap_err());
    }
}

#[tokio::test]
async fn an_exit_fails_every_waiter_with_status_and_stderr() {
    require_programs!();
    let thread = answer(2, json!({"thread": raw::thread("t")}));
    let turn = answer(4, raw::turn("t", "running", json!([])));
    let steps: [&[&str]; _] = [
        &["read", "out", &thread],
        &["read", "out", &answer(3, json!({}))],
        &["read", "out", &turn],
        &["out", &(delta("t", "So far") + "\n"), "read", "read"],
        CRASH,
    ];
    let client = spawn(&[], &steps).await.unwrap();
    let thread = client.threads().start().await.unwrap();
    let mut events = thread.subscribe().await.unwrap();
    let run = thread.run("Go.").auto_rejoin().start().await.unwrap();

    let (first, second, run) = tokio::join!(echo(&client, 1), echo(&client, 2), run);

    let (first, run) = (first.unwrap_err(), run.unwrap_err());
    assert_eq!(first.delivery(), Delivery::Unknown);
    assert_eq!(run.partial_text(), "So far");
    events.try_next().await.unwrap();
    let later = echo(&client, 3).await.unwrap_err();
    assert_eq!(later.delivery(), Delivery::NotSent);
    let events = events.try_next().await.unwrap_err();
    for error in [
        first,
        second.unwrap_err(),
        run,
        events,
        later,
        ended(&client).await,
    ] {
        assert_crashed(&error);
    }
}

#[tokio::test]
async fn megabytes_of_stderr_a_banner_and_a_bom_do_not_stop_the_handshake() {
    require_programs!();
    let banner = "DotCraft\r\n\r\n\u{feff}";
    let noise = ["times", "1000000", "err", "log\n", "out", banner];

    let client = spawn(&noise, &[&["read"]]).await.unwrap();

    assert_eq!(client.server().server_info.name, "raw");
}

#[tokio::test]
async fn closing_waits_for_the_server_to_finish() {
    require_programs!();
    let directory = tempfile::tempdir().unwrap();
    let saved = directory.path().join("saved");
    let save = ["drain", "create", saved.to_str().unwrap()];
    let client = spawn(&[], &[&save]).await.unwrap();

    client.close().await;

    assert!(saved.exists());
}

/// A server that has started a process of its own.
async fn wrapped() -> (Client, Grandchild) {
    let lookout = Lookout::new();
    let client = spawn(&["start", &lookout.port], &[&["read"]]).await;
    (client.unwrap(), lookout.grandchild())
}

#[tokio::test]
async fn dropping_the_client_ends_the_process_tree() {
    require_programs!();
    let (client, grandchild) = wrapped().await;

    drop(client);

    let gone = tokio::task::spawn_blocking(|| grandchild.assert_gone());
    gone.await.unwrap();
}

#[test]
fn a_runtime_that_shuts_down_ends_the_process_tree() {
    require_programs!();
    let new_runtime = || {
        runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
    };
    let runtime = new_runtime().unwrap();
    let (client, grandchild) = runtime.block_on(wrapped());
    let held = client.clone();
    runtime.spawn(async move { ended(&held).await });

    drop(runtime);

    grandchild.assert_gone();
    let late = new_runtime().unwrap().block_on(echo(&client, 1));
    assert_eq!(late.unwrap_err().kind(), ErrorKind::Closed);
}
