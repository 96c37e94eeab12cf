//! The items of the server's own tools: commands, file changes and code mode.

use dotcraft_testkit::{FakeServer, Gate, Release::V0_28_0, ShellCommand, Turn};
use dotcraft_wire::ThreadId;
use serde_json::{Value, json};

use crate::client::*;

async fn start_turn(turn: Turn) -> (FakeServer, Client, ThreadId) {
    let fake = FakeServer::new(V0_28_0);
    let mut client = Client::over(fake.connect())
        .greet_with(json!({ "commandExecutionStreaming": true }))
        .await;
    let thread = client.start_thread(json!({})).await;
    fake.script(turn);
    client.start(&thread, "go").await;
    (fake, client, thread)
}

fn list_completed_kinds(messages: &[Value]) -> Value {
    let completed = messages
        .iter()
        .filter(|message| message["method"] == "item/completed");
    completed
        .map(|message| message["params"]["item"]["type"].clone())
        .collect()
}

#[tokio::test(start_paused = true)]
async fn a_tool_call_completes_after_its_command_and_succeeds_whatever_the_exit_code() {
    let gate = Gate::new();
    let command = ShellCommand::new("make")
        .output("failed\n")
        .exit_code(2)
        .wait(&gate);
    let (_fake, mut client, _) = start_turn(Turn::new().exec(command)).await;
    assert_eq!(
        list_completed_kinds(&client.drain().await),
        json!(["userMessage"])
    );

    gate.open();
    let turn = client.completed().await;
    assert_eq!(
        list_completed_kinds(&client.drain().await),
        json!(["commandExecution", "toolCall", "toolResult"])
    );
    let command = &payloads(&turn, "commandExecution")[0];
    assert_eq!(
        (&command["status"], &command["exitCode"]),
        (&json!("failed"), &json!(2))
    );
    assert_eq!(command["aggregatedOutput"], "failed\nExit code: 2");
    assert_eq!(payloads(&turn, "toolResult")[0]["success"], true);
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_cancels_the_open_calls_innermost_first() {
    let calls = Turn::new().exec(ShellCommand::new("sleep 9").wait(&Gate::new()));
    let (_fake, mut client, thread) = start_turn(Turn::new().run_script("code", calls)).await;
    client.drain().await;
    client.interrupt(&thread).await;
    let turn = &client.next("turn/cancelled").await["params"]["turn"];
    assert_eq!(payloads(turn, "commandExecution")[0]["status"], "cancelled");
    assert_eq!(
        each(&payloads(turn, "toolResult"), "/toolName"),
        json!(["Exec", "CodeMode"])
    );
    assert_eq!(
        each(&turn["items"], "/invocationOrigin"),
        json!([null, null, "codeMode", "codeMode", "codeMode", null])
    );
}

#[tokio::test(start_paused = true)]
async fn the_turns_diff_spans_all_changes_to_a_file() {
    let turn = Turn::new()
        .write_file("a.txt", "one\ntwo\n")
        .edit_file("a.txt", "two", "three");
    let (_fake, mut client, _) = start_turn(turn).await;
    let results = payloads(&client.completed().await, "toolResult");
    let edit = &results[1]["structuredContent"]["changes"][0];
    assert!(
        edit["diff"]
            .as_str()
            .unwrap()
            .ends_with("@@ -1,2 +1,2 @@\n one\n-two\n+three\n"),
        "{edit}"
    );
    client.next("turn/diff/updated").await;
    let diff = &client.next("turn/diff/updated").await["params"]["diff"];
    assert!(
        diff.as_str()
            .unwrap()
            .ends_with("--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,2 @@\n+one\n+three\n"),
        "{diff}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_write_outside_the_workspace_needs_an_approval_that_names_its_call() {
    for (decision, end) in [("decline", "turn/completed"), ("cancel", "turn/cancelled")] {
        let (_fake, mut client, _) = start_turn(Turn::new().write_file("/etc/hosts", "x")).await;
        let request = client.next("item/approval/request").await;
        client
            .answer(&request, json!({ "decision": decision }))
            .await;
        let result = &payloads(&client.next(end).await["params"]["turn"], "toolResult")[0];
        assert_eq!(result["errorCode"], "tool_approval_rejected");
        assert_eq!(result["callId"], request["params"]["callId"]);
    }
}
