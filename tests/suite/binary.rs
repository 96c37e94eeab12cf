//! The client against the fake's binary, in a process of its own.

use std::process::Stdio;

use dotcraft_client::{Client, ErrorKind, Tool, release::Generation};
use dotcraft_testkit::Release;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use crate::world::{builder, streamed_text};

fn app_server(release: Release) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fake-server"));
    command.args(["app-server", "--release", release.version()]);
    command
}

/// The binary on a loopback port, until this is dropped.
pub(crate) struct Listening {
    pub(crate) url: String,
    _child: Child,
}

impl Listening {
    pub(crate) const TOKEN: &str = "open sesame&more";

    pub(crate) async fn start(release: Release) -> Self {
        let mut command = app_server(release);
        command.args(["--listen", "ws://127.0.0.1:0", "--token", Self::TOKEN]);
        let mut child = command
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = lines.next_line().await.unwrap().unwrap();
        let url = line.split('?').next().unwrap().to_owned();
        Self { url, _child: child }
    }

    pub(crate) async fn client(&self) -> Client {
        builder()
            .token(Self::TOKEN)
            .connect(&self.url)
            .await
            .unwrap()
    }
}

#[tokio::test]
async fn a_spawned_server_streams_a_reply_that_quotes_the_input() {
    require_programs!();
    for release in Release::ALL {
        let client = builder().spawn(app_server(release)).await.unwrap();
        let thread = client.threads().start().await.unwrap();

        let mut run = thread.run("你好, world").stream().await.unwrap();
        let streamed = streamed_text(&mut run).await.unwrap();

        assert_eq!(
            client.generation() == Generation::Attach,
            release >= Release::V0_12_0
        );
        assert!(streamed.contains("你好, world"), "{streamed}");
        assert_eq!(run.await.unwrap().text(), streamed);
        client.close().await;
    }
}

#[tokio::test]
async fn a_spawned_server_follows_its_script_into_a_tool() {
    require_programs!();
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Ticket {
        id: u32,
    }
    let steps = json!([
        { "callTool": { "name": "lookup", "arguments": { "id": 7 } } },
        { "say": "Found: {{answer}}" },
    ]);
    let script = tempfile::NamedTempFile::new().unwrap();
    let text = json!({ "version": 1, "turns": [{ "steps": steps }] }).to_string();
    std::fs::write(&script, text).unwrap();

    for release in Release::ALL {
        let mut command = app_server(release);
        command.arg("--script").arg(script.path());
        let client = builder().spawn(command).await.unwrap();
        let lookup = Tool::new("lookup", "Finds a ticket.", async |ticket: Ticket, _| {
            Ok(format!("ticket {}", ticket.id))
        });
        let thread = client.threads().start().tool(lookup).await.unwrap();

        assert_eq!(thread.run("Look.").await.unwrap().text(), "Found: ticket 7");
        client.close().await;
    }
}

#[tokio::test]
async fn a_listening_server_wants_its_token_and_keeps_history_between_connections() {
    require_programs!();
    for release in Release::ALL {
        let server = Listening::start(release).await;
        let refused = builder().connect(&server.url).await.unwrap_err();
        assert_eq!(refused.kind(), ErrorKind::Unauthorized);

        let thread = server.client().await.threads().start().await.unwrap();
        let result = thread.run("Remember this.").await.unwrap();
        thread.client().close().await;

        let items = server.client().await.threads().items(thread.id());
        let newest = items.all().await.unwrap().remove(0).item;
        assert_eq!(newest.agent_message().unwrap().text, result.text());
    }
}
