//! The launcher of a real server, with `dotcraft-fake` as that server.

use std::{fs, path::Path};

use dotcraft_testkit::{Gate, Release, TestServer, TestServerBuilder, Turn};
use dotcraft_wire::methods::TurnStart;
use serde_json::{Value, json};

use crate::client::*;

const PROGRAM: &str = env!("CARGO_BIN_EXE_dotcraft-fake");

fn create_builder() -> TestServerBuilder {
    TestServer::builder().program(PROGRAM)
}

async fn connect_client(server: &TestServer) -> Client {
    Client::over(server.connector()().await.unwrap())
        .greet()
        .await
}

fn is_alive(process_id: u32) -> bool {
    process_alive::state(process_alive::Pid::from(process_id)).is_alive()
}

#[tokio::test]
async fn a_script_reaches_the_client_through_the_model_on_each_release() {
    for release in Release::ALL {
        let builder = create_builder().env("DOTCRAFT_FAKE_RELEASE", release.version());
        let server = builder.start().await.unwrap();
        server.script(Turn::new().say("Hello."));
        let mut client = connect_client(&server).await;
        let thread = client.start_thread(json!({})).await;

        assert_eq!(
            reply_text(&client.run(&thread, "Hi.").await),
            json!(["Hello."])
        );

        assert_eq!(
            (server.release(), server.version()),
            (release, release.version())
        );
        assert_eq!(server.model().unwrap().requests()[0].inputs(), ["Hi."]);
        assert_eq!(server.received::<TurnStart>()[0].thread_id, thread);
        assert!(server.as_fake().is_none());
    }
}

#[tokio::test]
async fn an_interrupted_turn_uses_up_its_own_script_and_no_other() {
    let server = create_builder().start().await.unwrap();
    let mut client = connect_client(&server).await;
    let thread = client.start_thread(json!({})).await;
    for number in [1, 3, 5, 7, 9] {
        server
            .script(Turn::new().hang())
            .script(Turn::new().say("Second."));
        client.start(&thread, "Go.").await;
        client
            .ok(
                "turn/interrupt",
                json!({ "threadId": thread, "turnId": format!("turn_{number:03}") }),
            )
            .await;

        assert_eq!(
            reply_text(&client.run(&thread, "Again.").await),
            json!(["Second."])
        );
    }
}

#[tokio::test]
async fn a_turn_survives_a_disconnection_and_a_restart_replaces_the_process() {
    let (server, gate) = (create_builder().start().await.unwrap(), Gate::new());
    server.script(Turn::new().wait(&gate).say("Late."));
    let mut client = connect_client(&server).await;
    let thread = client.start_thread(json!({})).await;
    client.start(&thread, "Go.").await;
    gate.reached().await;

    server.disconnect_all();
    client.until_closed().await;
    let mut client = connect_client(&server).await;
    client.follow(&thread).await;
    gate.open();
    assert_eq!(reply_text(&client.completed().await), json!(["Late."]));

    let first_id = server.process_id().unwrap();
    server.restart();
    client.until_closed().await;
    connect_client(&server).await.start_thread(json!({})).await;
    assert!(!is_alive(first_id) && is_alive(server.process_id().unwrap()));
}

#[tokio::test]
async fn the_configuration_has_the_model_and_the_settings() {
    let builder = create_builder()
        .code_mode(false)
        .setting("Memory.Enabled", true);
    let server = builder.start().await.unwrap();

    let config = fs::read(server.workspace().unwrap().join(".craft/config.json")).unwrap();

    let config: Value = serde_json::from_slice(&config).unwrap();
    assert_eq!(
        config["Providers"]["scripted"]["EndPoint"],
        server.model().unwrap().url()
    );
    assert_eq!(config["Tools"], json!({ "CodeMode": { "Mode": "off" } }));
    assert_eq!(
        config["Memory"],
        json!({ "Enabled": true, "AutoConsolidateEnabled": false })
    );
    assert_eq!(config["DashBoard"]["Enabled"], false);
}

#[tokio::test]
async fn a_program_that_is_missing_or_exits_is_reported_with_its_log() {
    let directory = tempfile::tempdir().unwrap();
    let missing = create_builder()
        .program(directory.path().join("absent"))
        .start()
        .await;
    let exited = create_builder()
        .env("DOTCRAFT_FAKE_RELEASE", "9.9")
        .start()
        .await;

    assert!(missing.unwrap_err().to_string().contains("absent"));
    let error = exited.unwrap_err().to_string();
    assert!(
        error.contains("ended with exit") && error.contains("unknown release"),
        "{error}"
    );
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_environment_is_clean_and_no_process_or_file_is_left() {
    let directory = tempfile::tempdir().unwrap();
    let wrapper = directory.path().join("dotcraft");
    // A child writes the file. One that this process had open for writing could be busy when executed.
    let script = format!("#!/bin/sh\nenv\nsleep 600 &\necho CHILD=$!\nexec '{PROGRAM}' \"$@\"\n");
    let mut write = std::process::Command::new("sh");
    write
        .args(["-c", r#"printf %s "$1" > "$0" && chmod +x "$0""#])
        .arg(&wrapper)
        .arg(script);
    assert!(write.status().unwrap().success());
    let server = create_builder().program(wrapper).start().await.unwrap();
    let (root, log) = (
        server.model().unwrap().directory().to_owned(),
        server.read_log(),
    );
    let find_variable = |name: &str| {
        log.lines()
            .find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
    };
    let (server_id, child_id) = (
        server.process_id().unwrap(),
        find_variable("CHILD").unwrap(),
    );

    drop(server);

    assert_eq!(
        find_variable("HOME").map(Path::new),
        Some(&*root.join("home"))
    );
    assert_eq!(
        find_variable("PWD").map(Path::new),
        Some(&*root.join("workspace"))
    );
    assert!(
        std::env::var_os("CARGO_MANIFEST_DIR").is_some()
            && find_variable("CARGO_MANIFEST_DIR").is_none()
    );
    assert!(!root.exists() && !is_alive(server_id));
    // The child is killed, but its exit is not awaited, and it stays a zombie until init reaps it.
    let is_running =
        || fs::read_to_string(format!("/proc/{child_id}/stat")).is_ok_and(|it| !it.contains(") Z"));
    let exit = async {
        while is_running() {
            tokio::task::yield_now().await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(60), exit)
        .await
        .unwrap();
}
