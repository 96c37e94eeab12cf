//! Work that outlives a turn: sub-agents, background commands and goals.

use dotcraft_testkit::{Gate, Release::V0_28_0, ShellCommand, SubAgent, Turn};
use dotcraft_wire::TurnStatus;
use serde_json::json;

use crate::client::*;

fn create_helper(gate: &Gate) -> SubAgent {
    let turn = Turn::new().wait(gate).report_usage(500, 50).say("42");
    SubAgent::new("helper", "Count.", turn).on_finish(Turn::new().say_answer())
}

#[tokio::test(start_paused = true)]
async fn a_thread_looks_idle_between_its_sub_agents_end_and_the_turn_that_it_wakes() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    let gate = Gate::new();
    fake.script(
        Turn::new()
            .spawn(create_helper(&gate))
            .report_usage(100, 10)
            .report_cost(0.5),
    );
    let usage = client.run(&thread, "go").await["tokenUsage"].take();
    assert_eq!(
        (&usage["totalTokens"], &usage["costUsd"]),
        (&json!(110), &json!(0.5))
    );
    client.drain().await;

    gate.open();
    client
        .take(|it| {
            it["params"]["threadId"] == thread.as_str()
                && it["params"]["runtime"]["hasBackgroundWork"] == false
        })
        .await;
    let header = client
        .ok("thread/read", json!({ "threadId": thread }))
        .await["thread"]
        .take();
    assert_eq!(
        (&header["runtime"]["busy"], &header["queuedInputs"]),
        (&json!(false), &json!([]))
    );
    let turn = client.completed().await;
    assert_eq!(
        payloads(&turn, "userMessage")[0]["triggerRefId"],
        "/root/helper"
    );
    assert_eq!(reply_text(&turn), json!(["42"]));
}

#[tokio::test(start_paused = true)]
async fn a_sub_agent_that_ends_during_its_parents_turn_is_guidance_and_starts_no_turn() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    let (child_gate, parent_gate) = (Gate::new(), Gate::new());
    child_gate.open();
    fake.script(
        Turn::new()
            .spawn(create_helper(&child_gate))
            .wait(&parent_gate)
            .say("Waiting."),
    );
    client.start(&thread, "go").await;
    client.next("thread/queue/updated").await;
    parent_gate.open();
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["Waiting.", "42"])
    );
    client.drain().await;
    assert_eq!(fake.turn_count(&thread), 1);
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_cancels_only_the_sub_agents_that_its_turn_started() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    let create_turn = |name| Turn::new().spawn(SubAgent::new(name, "Work.", Turn::new().hang()));
    fake.script(create_turn("first"))
        .script(create_turn("second").hang());
    client.run(&thread, "go").await;
    client.start(&thread, "go").await;
    client.drain().await;
    client
        .ok(
            "turn/interrupt",
            json!({ "threadId": thread, "turnId": "turn_002" }),
        )
        .await;
    client.next("thread/queue/updated").await;
    let children = fake.threads().into_iter().filter(|it| it.id != thread);
    let statuses: Vec<_> = children
        .map(|child| fake.turns(&child.id).remove(0).status)
        .collect();
    assert_eq!(statuses, [TurnStatus::Running, TurnStatus::Cancelled]);
    assert_eq!(
        each(
            &json!(fake.thread(&thread).unwrap().queued_inputs),
            "/triggerRefId"
        ),
        json!(["/root/second"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_background_command_wakes_its_thread_without_counting_as_background_work() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    let gate = Gate::new();
    let command = ShellCommand::new("make")
        .exit_code(2)
        .wait(&gate)
        .on_finish(Turn::new().say_answer());
    fake.script(Turn::new().exec(command));
    client.run(&thread, "go").await;
    assert_eq!(
        fake.thread(&thread).unwrap().runtime.has_background_work,
        Some(false)
    );
    gate.open();
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["Background command finished (exit code 2): make"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_goal_starts_turns_until_it_is_complete() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    fake.script(Turn::new())
        .script(Turn::new())
        .script(Turn::new().complete_goal());
    client
        .ok(
            "thread/goal/set",
            json!({ "threadId": thread, "objective": "Finish." }),
        )
        .await;
    client.start(&thread, "go").await;
    assert_eq!(count(&client.drain().await, "turn/completed"), 3);
}

#[tokio::test(start_paused = true)]
async fn stored_output_is_truncated_and_live_output_is_whole() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    fake.script(Turn::new().run_tool("ReadFile", json!({}), "é".repeat(50_000)));
    let live = payloads(&client.run(&thread, "go").await, "toolResult");
    assert_eq!(live[0]["result"].as_str().unwrap().len(), 100_000);
    let page = client
        .ok("thread/items/list", json!({ "threadId": thread }))
        .await;
    let stored = page["data"][0]["item"]["payload"]["result"]
        .as_str()
        .unwrap();
    assert!(stored.len() <= 64 << 10 && stored.contains("[truncated from 50000 chars]"));
}

#[cfg(feature = "cli")]
#[tokio::test(start_paused = true)]
async fn a_script_file_has_the_same_steps() {
    let child = json!([{ "sleepMs": 50 }, { "writeFile": { "path": "a", "content": "one" } }, { "say": "42" }]);
    let steps = json!([
        { "runScript": { "code": "", "steps": [{ "exec": { "command": "make", "exitCode": 2 } }] } },
        { "editFile": { "path": "b", "oldText": "one", "newText": "two" } },
        { "askAsync": { "question": "Which?" } },
        { "callMcpTool": { "server": "docs", "tool": "search" } },
        { "spawn": { "name": "helper", "task": "Count.", "steps": child, "onFinish": [{ "say": "{{answer}}!" }] } },
        { "costUsd": 0.5 },
        { "goal": "complete" },
    ]);
    let file = json!({ "version": 1, "turns": [{ "steps": steps }] }).to_string();
    let (fake, mut client, thread) = setup(V0_28_0).await;
    dotcraft_testkit::ScriptFile::parse(file.as_bytes())
        .unwrap()
        .apply(&fake);
    let calls = payloads(&client.run(&thread, "go").await, "toolCall");
    let expected = [
        "CodeMode",
        "Exec",
        "EditFile",
        "RequestUserInputAsync",
        "mcp__docs__search",
        "SpawnAgent",
    ];
    assert_eq!(each(&calls, "/toolName"), json!(expected));
    assert_eq!(reply_text(&client.completed().await), json!(["42!"]));
}
