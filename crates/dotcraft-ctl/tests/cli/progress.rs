//! When `run` reports a tool call. The server completes a `toolCall` item after its tool has ended.

use dotcraft_testkit::{Gate, Turn};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use crate::world::{Outcome, World};

trials! {
    [WebSocket] {
        a_tool_is_reported_once_when_its_arguments_have_streamed,
        a_tool_that_a_script_calls_is_reported_when_it_starts,
        a_tool_with_long_arguments_is_reported_before_they_end,
    }
}

type Notification = (&'static str, Value);

fn build_item_event(method: &'static str, arguments: Value) -> Notification {
    let item = json!({
        "id": "item_900",
        "turnId": "turn_001",
        "type": "toolCall",
        "status": "started",
        "createdAt": "2027-01-04T10:00:00Z",
        "payloadKind": "toolCall",
        "payload": {
            "toolName": "Exec",
            "providerFlatName": "Exec",
            "callId": "call_1",
            "arguments": arguments,
        },
    });
    (method, json!({ "item": item }))
}

fn build_delta(text: &str) -> Notification {
    let params = json!({ "itemId": "item_900", "deltaKind": "toolCallArguments", "delta": text });
    ("item/toolCall/argumentsDelta", params)
}

/// Sends `notifications` during a run, and returns the `tool:` lines of its stderr.
async fn collect_tool_lines(world: &World, notifications: &[Notification]) -> Vec<String> {
    let gate = Gate::new();
    world.fake.script(Turn::new().stream("a").wait(&gate));
    let mut child = world.spawn(&["run", "go"]);
    child.stdout.as_mut().unwrap().read_u8().await.unwrap();
    let connection = world.fake.connection().await;
    for (method, mut params) in notifications.iter().cloned() {
        params["threadId"] = json!(world.fake.threads()[0].id);
        params["turnId"] = json!("turn_001");
        connection.notify_raw(method, params);
    }
    gate.open();

    let stderr = Outcome::from_child(child).await.stderr;
    let lines = stderr.lines().filter(|line| line.starts_with("tool: "));
    lines.map(str::to_owned).collect()
}

async fn a_tool_is_reported_once_when_its_arguments_have_streamed(world: &World) {
    let notifications = [
        build_item_event("item/started", Value::Null),
        build_delta(r#"{"command": "sle"#),
        build_delta(r#"ep 4"}"#),
        build_item_event("item/completed", json!({ "command": "reported too late" })),
    ];

    let lines = collect_tool_lines(world, &notifications).await;

    assert_eq!(lines, [r#"tool: Exec {"command":"sleep 4"}"#]);
}

async fn a_tool_that_a_script_calls_is_reported_when_it_starts(world: &World) {
    let started = build_item_event("item/started", json!({ "command": "sleep 4" }));

    let lines = collect_tool_lines(world, &[started]).await;

    assert_eq!(lines, [r#"tool: Exec {"command":"sleep 4"}"#]);
}

async fn a_tool_with_long_arguments_is_reported_before_they_end(world: &World) {
    let notifications = [
        build_item_event("item/started", Value::Null),
        build_delta(&format!(r#"{{"command": "{}"#, "x".repeat(2000))),
    ];

    let lines = collect_tool_lines(world, &notifications).await;

    assert!(lines.len() == 1 && lines[0].ends_with("x…"), "{lines:?}");
}
