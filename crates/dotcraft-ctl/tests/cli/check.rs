//! `check`.

use dotcraft_testkit::{Approval, Question, Turn};
use serde_json::{Value, json};

use crate::world::{Outcome, World, parse_json_lines};

fn format_lines(messages: &[Value]) -> String {
    messages
        .iter()
        .map(|message| format!("{message}\n"))
        .collect()
}

async fn check(world: &World, file: impl AsRef<[u8]>) -> Outcome {
    world.write("file.jsonl", file);
    world.ctl(&["check", "file.jsonl"]).await
}

fn build_item_completed(kind: &str, payload: Value) -> Value {
    let item = json!({
        "id": "i", "turnId": "u", "type": kind, "status": "completed",
        "createdAt": "2026-01-01T08:00:00.1000000+08:00", "completedAt": null, "payload": payload,
    });
    json!({ "method": "item/completed", "params": { "threadId": "t", "item": item } })
}

/// A request of each side, with the same id.
fn build_overlapping_requests() -> [Value; 2] {
    let approval = json!({
        "threadId": "t", "turnId": "u", "itemId": "i", "requestId": "r",
        "approvalType": "shell", "operation": "ls", "target": ".", "scopeKey": "k",
    });
    [
        json!({ "id": 1, "method": "model/list" }),
        json!({ "id": 1, "method": "item/approval/request", "params": approval }),
    ]
}

trials! {
    [WebSocket, Stdio, Hub] {
        a_recording_of_a_run_is_clean,
    }
    [Unset] {
        faults_are_reported_by_line_and_path,
        a_number_out_of_range_is_reported_on_its_own_line,
        drift_is_summarized_and_is_not_a_fault,
        an_unknown_value_is_drift_only_for_the_side_that_introduced_it,
        a_plain_file_may_have_one_id_open_on_both_sides,
        a_recording_matches_responses_by_connection_and_direction,
        a_file_reads_the_same_however_it_was_saved,
        the_published_examples_have_no_fault,
        a_file_without_messages_is_an_error,
        a_line_over_a_limit_is_a_fault_and_the_check_continues,
        a_dropped_field_is_a_fault_unless_a_release_has_dropped_it,
    }
}

async fn a_recording_of_a_run_is_clean(world: &World) {
    let turn = Turn::new()
        .ask_approval(Approval::shell("make"))
        .ask(Question::new("q", "Why?"))
        .run_tool("ReadFile", json!({ "path": "a" }), "text")
        .say("Done")
        .report_usage(3, 4);
    world.fake.script(turn);
    world
        .ctl(&["run", "go", "--yes", "--record", "log"])
        .await
        .ok();
    let recording = world.read("log");
    let messages = parse_json_lines(&recording)
        .iter()
        .filter(|line| line["message"].is_object())
        .count();
    assert!(!recording.contains("sesame") && messages > 10);
    let report = world.ctl(&["check", "log"]).await;
    assert_eq!(
        report.ok(),
        format!("messages: {messages}, faults: 0, drift: 0\n")
    );
}

async fn faults_are_reported_by_line_and_path(world: &World) {
    let file = format_lines(&[
        json!({ "id": 1, "method": "turn/start", "params": { "input": [{ "type": "text", "text": 7 }] } }),
        build_item_completed("agentMessage", json!({ "text": ["mismatch"] })),
        json!({ "id": 1, "error": { "message": "no code" } }),
        json!({ "method": "model/list" }),
        json!([]),
    ]);
    let outcome = check(world, file + "\n{\"cut").await;
    let report: Vec<_> = outcome
        .expect_failure(1, "7 faults, the first on line 1")
        .lines()
        .collect();
    assert_eq!(
        report[..6],
        [
            "fault: line 1: turn/start $.params.input[0].text: invalid type: integer `7`, expected a string",
            "fault: line 1: turn/start $.params.threadId: a required field is missing",
            "fault: line 2: item/completed $.params.item.payload.text: invalid type: sequence, expected a string",
            "fault: line 3: turn/start $.error: missing field `code`",
            "fault: line 4: model/list $.id: a request needs a string or number as its id",
            "fault: line 5: $: not a JSON-RPC message: it has no method, result or error",
        ]
    );
    assert!(report[6].starts_with("fault: line 7: $: not JSON"));
}

async fn drift_is_summarized_and_is_not_a_fault(world: &World) {
    let file = format_lines(&[
        json!({ "id": 1, "method": "acme/\x1b[2J" }),
        json!({ "id": 1, "result": 5 }),
        build_item_completed("agentMessage", json!({ "text": "", "mood": "calm" })),
        build_item_completed("agentMessage", json!({ "text": "", "mood": "glad" })),
        build_item_completed("hologram", json!({ "any": "thing" })),
        json!({ "id": 9, "result": {} }),
    ]);
    assert_eq!(
        check(world, file).await.ok().lines().collect::<Vec<_>>(),
        [
            "drift: line 1: acme/\\u{1b}[2J $.method: unknown method",
            "drift: line 3: item/completed $.params.item.payload.mood: unknown field (2 times)",
            "drift: line 5: item/completed $.params.item.type: unknown value \"hologram\"",
            "drift: line 6: $.result: not checked, as its request is not in the file",
            "messages: 6, faults: 0, drift: 4",
        ]
    );
    let report = parse_json_lines(world.ctl(&["check", "file.jsonl", "--json"]).await.ok());
    assert_eq!(
        [&report[1]["line"], &report[1]["count"], &report[4]["drift"]],
        [3, 2, 4]
    );
}

async fn an_unknown_value_is_drift_only_for_the_side_that_introduced_it(world: &World) {
    let entry = |event: &str, method: &str, mode: &str| {
        let params = json!({ "threadId": "t", "mode": mode });
        let id = (event == "sent").then_some(1);
        let message = json!({ "id": id, "method": method, "params": params });
        json!({ "connection": 1, "event": event, "message": message })
    };
    let file = format_lines(&[
        entry("sent", "thread/mode/set", "review"),
        entry("received", "thread/settings/updated", "review"),
        entry("received", "thread/settings/updated", "debug"),
    ]);
    assert_eq!(
        check(world, file).await.ok().lines().collect::<Vec<_>>(),
        [
            "drift: line 1: thread/mode/set $.params.mode: unknown value \"review\"",
            "drift: line 3: thread/settings/updated $.params.mode: unknown value \"debug\"",
            "messages: 3, faults: 0, drift: 2",
        ]
    );
}

async fn a_plain_file_may_have_one_id_open_on_both_sides(world: &World) {
    let [list, approval] = build_overlapping_requests();
    let [models, decision] = [json!({ "models": [] }), json!({ "decision": "accept" })]
        .map(|it| json!({ "id": 1, "result": it }));
    let refusal = json!({ "id": 1, "error": { "code": -32603, "message": "no" } });
    for responses in [
        [&models, &decision],
        [&decision, &models],
        [&refusal, &decision],
        [&refusal, &models],
    ] {
        let file = format_lines(&[&list, &approval, responses[0], responses[1]].map(Value::clone));
        assert_eq!(
            check(world, file).await.ok(),
            "messages: 4, faults: 0, drift: 0\n"
        );
    }
}

async fn a_recording_matches_responses_by_connection_and_direction(world: &World) {
    let entry = |connection: u8, event: &str, message: Value| json!({ "connection": connection, "event": event, "message": message });
    let [list, approval] = build_overlapping_requests();
    let models = json!({ "id": 1, "result": { "models": [] } });
    let file = format_lines(&[
        entry(1, "sent", list),
        entry(1, "received", approval),
        entry(
            2,
            "sent",
            json!({ "id": 1, "method": "thread/read", "params": { "threadId": "t" } }),
        ),
        entry(1, "sent", models.clone()),
        entry(1, "received", models),
    ]);
    check(world, file).await.expect_failure(
        1,
        "dotcraftctl: line 4: item/approval/request $.result.decision",
    );
}

async fn a_file_reads_the_same_however_it_was_saved(world: &World) {
    let clean = format_lines(&build_overlapping_requests());
    let saved = format!("\u{feff}{}", clean.replace('\n', " \r\n\r\n"));
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [Vec::from(saved), utf16] {
        let outcome = world.ctl_with_stdin(&["check", "-"], file).await;
        assert_eq!(outcome.ok(), "messages: 2, faults: 0, drift: 0\n");
    }
    world
        .ctl(&["check", "gone.jsonl"])
        .await
        .expect_failure(1, "gone.jsonl");
}

async fn the_published_examples_have_no_fault(world: &World) {
    let Some(shared) = std::env::var_os("DOTCRAFT_SHARED") else {
        return eprintln!("skipped: DOTCRAFT_SHARED is not set");
    };
    let examples = std::fs::read(std::path::Path::new(&shared).join("protocol/examples.jsonl"));
    assert!(
        !check(world, examples.unwrap())
            .await
            .ok()
            .contains("not checked")
    );
}

async fn a_number_out_of_range_is_reported_on_its_own_line(world: &World) {
    let report = check(world, "\n{\"id\": 1, \"result\": 1e400}").await;
    report.expect_failure(1, "line 2: $: number out of range at column");
}

async fn a_line_over_a_limit_is_a_fault_and_the_check_continues(world: &World) {
    let rows = r#"{"a":1},"#.repeat(400_000);
    let dense = format!("{{\"method\":\"x/y\",\"params\":{{\"rows\":[{rows}0]}}}}\n");
    let turn = json!({ "items": vec![0; 5000] });
    let faulty = json!({ "method": "turn/completed", "params": { "turn": turn } });

    let outcome = check(world, dense + &format_lines(&[faulty])).await;

    outcome.expect_failure(
        1,
        "1002 faults, the first on line 1: $: too many JSON values",
    );
}

async fn a_file_without_messages_is_an_error(world: &World) {
    let only_opened = format_lines(&[json!({ "connection": 1, "event": "opened" })]);
    for file in ["", "\u{feff}\r\n\n", &only_opened] {
        let outcome = check(world, file).await;
        outcome.expect_failure(1, "there are no messages in file.jsonl");
    }
    let outcome = world.ctl_with_stdin(&["check", "-"], Vec::new()).await;
    outcome.expect_failure(1, "there are no messages in standard input");
}

async fn a_dropped_field_is_a_fault_unless_a_release_has_dropped_it(world: &World) {
    let [_, mut approval] = build_overlapping_requests();
    let params = approval["params"].as_object_mut().unwrap();
    params.remove("scopeKey");
    let outcome = check(world, format_lines(&[approval])).await;
    outcome.expect_failure(1, "$.params.scopeKey: a required field is missing");

    let parent = json!({ "depth": 1, "parentThreadId": "p", "rootThreadId": "p" });
    let source = json!({ "kind": "subagent", "subAgent": parent });
    let page = json!({ "data": [{ "id": "t", "status": "active", "source": source }] });
    let identity = json!({ "channelName": "sdk", "userId": "me" });
    let file = format_lines(&[
        json!({ "id": 1, "method": "thread/list", "params": { "identity": identity } }),
        json!({ "id": 1, "result": page }),
    ]);
    let outcome = check(world, file).await;
    assert_eq!(outcome.ok(), "messages: 2, faults: 0, drift: 0\n");
}
