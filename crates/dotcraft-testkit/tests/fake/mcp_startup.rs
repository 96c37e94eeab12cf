//! How a thread's MCP servers start and stop.

use std::time::Duration;

use dotcraft_testkit::{FakeServer, McpCall, McpServer, Release::V0_28_0, Turn};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::{client::*, tools::error_code};

const STARTUP_TIME: Duration = Duration::from_secs(6);

fn create_slow_server() -> McpServer {
    McpServer::new("slow")
        .startup_time(STARTUP_TIME)
        .tool("echo", |_| async { McpCall::text("Echo") })
}

fn add_slow_server() -> Value {
    json!({ "additionalMcpServers": [{ "name": "slow", "command": "slow" }], "config": { "approvalPolicy": "autoApprove" } })
}

#[tokio::test(start_paused = true)]
async fn a_turn_runs_without_a_slow_server_and_a_status_list_waits_for_it() {
    let fake = FakeServer::new(V0_28_0);
    fake.define_thread_mcp_server(create_slow_server())
        .add_mcp_server(McpServer::new("fast"));
    fake.script_by_default(
        Turn::new()
            .call_mcp_tool("slow", "echo", json!({}))
            .say_answer(),
    );
    let (mut client, start) = (Client::connect(&fake).await, Instant::now());
    let thread = client.start_thread(add_slow_server()).await;
    assert_eq!(
        error_code(&client.run(&thread, "go").await),
        "tool_not_found"
    );

    let list = client
        .ok(
            "mcpServerStatus/list",
            json!({ "threadId": thread, "serverName": "FAST" }),
        )
        .await;
    assert_eq!(
        (each(&list["data"], "/name"), start.elapsed()),
        (json!(["fast"]), Duration::from_secs(1))
    );
    let list = client
        .ok("mcpServerStatus/list", json!({ "threadId": thread }))
        .await;
    assert_eq!(
        (each(&list["data"], "/startupState"), start.elapsed()),
        (json!(["ready", "ready"]), STARTUP_TIME)
    );
    assert_eq!(
        reply_text(&client.run(&thread, "go").await),
        json!(["Echo"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_status_list_without_a_thread_starts_a_temporary_instance_each_time() {
    let fake = FakeServer::new(V0_28_0);
    fake.add_mcp_server(create_slow_server());
    let (mut client, start) = (Client::connect(&fake).await, Instant::now());
    for list_count in 1..=2 {
        client.ok("mcpServerStatus/list", "{}").await;
        assert_eq!(start.elapsed(), STARTUP_TIME * list_count);
    }
}

#[tokio::test(start_paused = true)]
async fn added_servers_are_ignored_on_0_14_and_vanish_when_the_thread_unloads() {
    for (release, expected_count) in [(V0_14_4, 0), (V0_28_0, 1)] {
        let fake = FakeServer::new(release);
        let mut client = Client::connect(&fake).await;
        let thread = client.start_thread(add_slow_server()).await;
        sleep(Duration::from_secs(120)).await;
        assert_eq!(fake.additional_mcp_servers(&thread).len(), expected_count);
        client
            .ok("thread/unsubscribe", json!({ "threadId": thread }))
            .await;
        sleep(Duration::from_secs(120)).await;
        assert_eq!(
            client
                .ok("mcpServerStatus/list", json!({ "threadId": thread }))
                .await["data"],
            json!([])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_failed_call_has_no_content_and_a_large_result_is_truncated() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    fake.add_mcp_server(
        McpServer::new("docs").tool("large", |_| async { McpCall::text("x".repeat(3 << 20)) }),
    );
    let create_params =
        |server, tool| json!({ "threadId": thread, "server": server, "tool": tool });
    for (server, tool) in [("docs", "missing"), ("missing", "large"), ("DOCS", "large")] {
        let result = client
            .ok("mcpServer/tool/call", create_params(server, tool))
            .await;
        assert_eq!(
            (&result["isError"], &result["content"]),
            (&json!(true), &Value::Null)
        );
    }
    let result = client
        .ok("mcpServer/tool/call", create_params("docs", "large"))
        .await;
    let text = result["content"][0]["text"].as_str().unwrap();
    assert!(text.len() < 66 << 10 && text.ends_with("[MCP result truncated before persistence.]"));
}
