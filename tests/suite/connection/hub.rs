//! Connecting through a Hub in a temporary home.

use dotcraft_client::{ClientBuilder, ConnectionState, ErrorKind, hub::Hub};
use dotcraft_testkit::{FakeHub, FakeServer, Gate, Release, Turn};
use tempfile::TempDir;

use super::{eager, ended, lookup_tool, reach};

/// A home that is a workspace too.
pub(super) fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join(".craft")).unwrap();
    home
}

/// Its program does not exist, so that no real Hub can be started.
pub(super) fn hub_in(home: &TempDir) -> Hub {
    Hub::new()
        .home(home.path())
        .executable(home.path().join("absent"))
}

pub(super) fn client_of(home: &TempDir) -> ClientBuilder {
    eager().hub(hub_in(home))
}

#[tokio::test]
async fn the_hub_is_asked_again_since_port_and_token_change() {
    for release in [Release::V0_5_9, Release::V0_12_0] {
        let (home, fake) = (home(), FakeServer::new(release));
        let hub = FakeHub::start(&home, &fake).await.unwrap();
        let client = client_of(&home).connect_local(&home).await.unwrap();
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
        let mut states = client.watch_state();

        hub.stop_servers().await;
        states.changed().await.unwrap();

        fake.script(
            Turn::new()
                .call_tool("lookup", serde_json::json!({}))
                .say_answer(),
        );
        assert_eq!(thread.run("Look.").await.unwrap().text(), "found");
    }
}

#[tokio::test]
async fn a_client_follows_its_hub_to_a_successor() {
    let (home, fake) = (home(), FakeServer::default());
    let hub = FakeHub::start(&home, &fake).await.unwrap();
    let client = client_of(&home).connect_local(&home).await.unwrap();
    let thread = client.threads().start().await.unwrap();
    let mut states = client.watch_state();

    drop(hub);
    let _successor = FakeHub::start(&home, &fake).await.unwrap();
    states.changed().await.unwrap();

    reach(&client, |it| {
        !matches!(it, ConnectionState::Reconnecting { .. })
    })
    .await;
    assert_eq!(
        thread.run("Hello.").await.unwrap().text(),
        "You said: Hello."
    );
}

#[tokio::test]
async fn a_hubs_server_and_its_turns_outlive_the_client() {
    let (home, fake, gate) = (home(), FakeServer::default(), Gate::new());
    let _hub = FakeHub::start(&home, &fake).await.unwrap();
    fake.script(Turn::new().wait(&gate).say("Done."));
    let first = client_of(&home).connect_local(&home).await.unwrap();
    let thread = first.threads().start().await.unwrap();
    let turn = thread.run("Go.").start().await.unwrap().turn_id().unwrap();
    let (id, connection) = (thread.id().clone(), fake.connection().await);

    drop((first, thread));
    connection.closed().await;
    gate.open();

    let second = client_of(&home).connect_local(&home).await.unwrap();
    let thread = second.threads().resume(id).await.unwrap();
    assert_eq!(thread.rejoin(turn).await.unwrap().text(), "Done.");
}

#[tokio::test]
async fn the_default_chat_workspace_is_made_and_has_a_server_of_its_own() {
    let home = home();
    let _hub = FakeHub::start_with(&home, FakeServer::default)
        .await
        .unwrap();

    let chat = client_of(&home).connect_default_chat().await.unwrap();
    chat.threads().start().await.unwrap();

    let directory = home.path().join(".craft/workspaces/chats");
    assert!(directory.join(".craft/config.json").is_file());
    for (workspace, threads) in [(&*directory, 1), (home.path(), 0)] {
        let client = client_of(&home).connect_local(workspace).await.unwrap();
        assert_eq!(client.threads().list().all().await.unwrap().len(), threads);
    }
}

#[tokio::test]
async fn what_the_hub_cannot_mend_is_named_and_ends_the_retries() {
    let (home, fake) = (home(), FakeServer::default());
    let hub = FakeHub::start(&home, &fake).await.unwrap();
    let missing = client_of(&home).connect_local(home.path().join("missing"));
    let missing = missing.await.unwrap_err();
    let client = client_of(&home).connect_local(&home).await.unwrap();

    drop(hub);

    for (error, cause) in [
        (missing, "workspaceNotFound"),
        (ended(&client).await, "absent"),
    ] {
        assert_eq!(error.kind(), ErrorKind::Hub);
        assert!(format!("{error:#}").contains(cause), "{error}");
    }
}
