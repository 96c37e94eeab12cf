//! Script files.

use dotcraft_testkit::{FakeServer, ScriptFile};
use dotcraft_wire::ThreadId;
use serde_json::json;

use crate::client::*;

/// Uses every key of version 1. Stored scripts must keep working, so only add to it.
const SCRIPT: &str = include_str!("version-1.json");

async fn scripted(bytes: &[u8]) -> (FakeServer, Client, ThreadId) {
    let (fake, client, thread) = setup(V0_14_4).await;
    ScriptFile::parse(bytes).unwrap().apply(&fake);
    (fake, client, thread)
}

#[tokio::test(start_paused = true)]
async fn a_script_branches_on_the_answers() {
    let (_fake, mut client, thread) = scripted(SCRIPT.as_bytes()).await;
    client.start(&thread, "deploy {{answer}}").await;
    let request = client.next("item/approval/request").await;
    client
        .answer(&request, json!({ "decision": "decline" }))
        .await;
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["No deploy {{answer}}: decline"])
    );

    client.start(&thread, "Please Deploy").await;
    let request = client.next("item/approval/request").await;
    client
        .answer(&request, json!({ "decision": "accept" }))
        .await;
    let request = client.next("item/tool/requestUserInput").await;
    client
        .answer(
            &request,
            json!({ "answers": { "where": { "answers": ["production"] } } }),
        )
        .await;
    assert_eq!(
        client.next("turn/failed").await["params"]["error"],
        "Not production"
    );
}

#[tokio::test(start_paused = true)]
async fn a_turn_without_repeat_is_used_once() {
    let (_fake, mut client, thread) = scripted(SCRIPT.as_bytes()).await;
    client.start(&thread, "work").await;
    let request = client.next("mcpServer/elicitation/request").await;
    client
        .answer(&request, json!({ "action": "decline" }))
        .await;
    let turn = client.completed().await;
    let kinds = [
        &["userMessage", "reasoningContent"][..],
        &["toolCall", "toolResult"].repeat(3),
        &["agentMessage"; 2],
    ];
    assert_eq!(each(&turn["items"], "/type"), json!(kinds.concat()));
    assert_eq!(payloads(&turn, "toolCall")[1]["arguments"]["command"], "ls");
    assert_eq!(reply_text(&turn), json!(["Aside", "All done"]));
    assert_eq!(
        client.next("acme/progress").await["params"],
        json!({ "done": 1 })
    );
    client.take(|message| message == "junk").await;
    assert_eq!(
        reply_text(&client.run(&thread, "work").await),
        json!(["You said: work"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_script_waits_for_guidance_and_closes_the_connection() {
    let (_fake, mut client, thread) = scripted(SCRIPT.as_bytes()).await;
    client.start(&thread, "listen").await;
    client.start(&thread, "more").await;
    let messages = client.until_closed().await;
    assert_eq!(messages.last().unwrap()["params"]["delta"], "more");
}

#[tokio::test(start_paused = true)]
async fn encodings_and_line_ends_do_not_matter() {
    let windows = format!("\u{feff}\r\n{}\r\n", SCRIPT.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16] {
        let (_fake, mut client, thread) = scripted(bytes).await;
        assert_eq!(
            client.ok("skills/list", "{}").await,
            json!({ "skills": [] })
        );
        assert_eq!(client.refused("acme/ping", "{}").await, -32099);
        let servers = client.ok("mcpServerStatus/list", "{}").await;
        assert_eq!(
            each(&servers["data"], "/startupState"),
            json!(["error", "ready", "error", "error"])
        );
        let call = json!({ "threadId": thread, "server": "docs", "tool": "search" });
        assert_eq!(
            client.ok("mcpServer/tool/call", call).await["content"][0]["text"],
            "Trouvé"
        );
        client
            .ok("mcpServer/oauth/login", json!({ "name": "locked" }))
            .await;
        assert_eq!(
            client.next("mcpServer/oauthLogin/completed").await["params"]["error"],
            "Denied"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let step = |step: &str| {
        format!("{{\"version\": 1,\n\"turns\": [{{\"steps\": [\n{step}\n]}}]}}").into_bytes()
    };
    let cases = [
        (step(r#"{"shout": "a"}"#), 3, "unknown variant `shout`"),
        (step(r#"{"say": 1}"#), 3, "expected a string"),
        (step(r#"{"say": "a", "reason": "b"}"#), 3, "one key"),
        (step(r#""say""#), 3, "one key"),
        (step("{}"), 3, "one key"),
        (
            b"{\"version\": 1,\n\"stubs\": {\"a\": {\"result\": 1, \"error\": 2}}}".to_vec(),
            2,
            "one key",
        ),
        (
            step(r#"{"callTool": {"name": "a", "args": {}}}"#),
            3,
            "unknown field `args`",
        ),
        (step(r#"{"callTool": {}}"#), 3, "missing field `name`"),
        (step(r#"{"waitFor": "ever"}"#), 3, "unknown variant `ever`"),
        (
            b"{\"version\": 1,\n\"turn\": []}".to_vec(),
            2,
            "unknown field `turn`",
        ),
        (
            b"{\"future\": 1,\n\"version\": 2}".to_vec(),
            2,
            "version 1, not 2",
        ),
        (b"// note\n{}".to_vec(), 1, "not valid JSON"),
        (b"{}".to_vec(), 1, "missing field `version`"),
        (b"[1]".to_vec(), 1, "JSON object"),
        (br#"[{"a":1},"#.repeat(400_000), 1, "limit of 256 MiB"),
        (b"{\n\n\"\xe9\"}".to_vec(), 3, "UTF-8"),
    ];
    for (bytes, line, cause) in cases {
        let error = ScriptFile::parse(&bytes).unwrap_err();
        assert!(
            error.line() == line && error.to_string().contains(cause),
            "{cause}: {error}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_script_hands_work_to_a_sub_agent_and_submits_a_value() {
    let steps = json!([
        { "subAgent": { "task": "Help with {{input}}", "steps": [{ "say": "Did: {{input}}" }] } },
        { "say": "{{answer}}" },
        { "submit": { "verdict": "approve" } },
    ]);
    let script = json!({ "version": 1, "turns": [{ "steps": steps }] });
    let (_fake, mut client, thread) = scripted(script.to_string().as_bytes()).await;

    let turn = client.run(&thread, "this").await;

    assert_eq!(reply_text(&turn), json!(["Did: Help with this"]));
    let call = &payloads(&turn, "toolCall")[0];
    assert_eq!(call["toolName"], "submit_result");
    assert_eq!(
        call["arguments"],
        json!({ "result": { "verdict": "approve" } })
    );
}
