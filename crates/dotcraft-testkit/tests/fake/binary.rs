//! The `dotcraft-fake` program.

use std::process::Stdio;

use dotcraft_testkit::Release;
use dotcraft_transport::{ChildProcess, Lines};
use serde_json::json;
use tempfile::tempdir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use crate::{
    client::*,
    hub::{api, read_lock},
    websocket::dial,
};

pub(crate) fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dotcraft-fake"));
    command
        .args(arguments)
        .stdout(Stdio::piped())
        .kill_on_drop(true);
    command
}

pub(crate) async fn printed_url(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap())
        .lines()
        .next_line()
        .await
        .unwrap()
        .unwrap()
}

#[tokio::test]
async fn it_plays_either_release_on_stdio() {
    for release in Release::ALL {
        let child =
            ChildProcess::spawn(program(&["app-server", "--release", release.version()])).unwrap();
        let mut client = Client::over(child).greet().await;
        assert_eq!(client.server["serverInfo"]["version"], release.version());
        let thread = client.start_thread(json!({})).await;
        assert_eq!(
            reply_text(&client.run(&thread, "hi").await),
            json!(["You said: hi"])
        );
    }
}

#[tokio::test]
async fn the_end_of_stdin_ends_it() {
    let mut child = program(&["app-server"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let transport = Lines::new(child.stdout.take().unwrap(), child.stdin.take().unwrap());
    drop(Client::over(transport).greet().await);
    assert!(child.wait().await.unwrap().success());
}

#[tokio::test]
async fn it_prints_the_port_that_it_has_chosen() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fake/version-1.json");
    let mut child = program(&[
        "app-server",
        "--listen",
        "ws://127.0.0.1:0",
        "--token",
        "t",
        "--script",
        script,
    ])
    .spawn()
    .unwrap();
    let url = printed_url(&mut child).await;
    assert!(dial(&url).await.is_err());
    let mut client = Client::over(dial(&format!("{url}?token=t")).await.unwrap())
        .greet()
        .await;
    assert_eq!(
        client.ok("skills/list", "{}").await,
        json!({ "skills": [] })
    );
}

#[tokio::test]
async fn bad_arguments_are_explained() {
    let directory = tempdir().unwrap();
    std::fs::write(
        directory.path().join("bad.json"),
        "{\"version\": 1,\n\"turnz\": []}",
    )
    .unwrap();
    let cases = [
        (["--script", "bad.json"], "bad.json: line 2"),
        (["--script", "absent.json"], "absent.json: "),
        (["--release", "1.0"], "0.5.9, 0.9.9, 0.12.0, 0.14.4"),
        (["--listen", "ws://localhost"], "ws://HOST:PORT"),
    ];
    for (arguments, cause) in cases {
        let output = program(&["app-server"])
            .args(arguments)
            .current_dir(&directory)
            .output()
            .await
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && stderr.contains(cause),
            "{stderr}"
        );
    }
}

#[tokio::test]
async fn one_hub_runs_under_the_home_directory_until_it_is_shut_down() {
    let home = tempdir().unwrap();
    let mut command = program(&["hub"]);
    command
        .env("HOME", home.path())
        .env("USERPROFILE", home.path());
    let mut hub = command.spawn().unwrap();
    let url = printed_url(&mut hub).await;
    assert!(!command.output().await.unwrap().status.success());

    let lock = read_lock(home.path()).unwrap();
    assert_eq!(
        (&lock["apiBaseUrl"], &lock["pid"]),
        (&json!(url), &json!(hub.id()))
    );
    assert_eq!(
        api(&lock, "POST /v1/shutdown", &json!({})).await,
        (200, json!({ "ok": true }))
    );
    assert!(hub.wait().await.unwrap().success());
    assert!(read_lock(home.path()).is_none());
}
