use dotcraft_wire::{ItemDeltaNotification, Notification, ThreadItemListEntry, TurnId};
use serde_json::{Value, from_value, json, to_value};

use super::*;

fn format_time(second: u32) -> String {
    format!("2026-01-01T00:00:{second:02}Z")
}

/// A message that is complete if its text ends with a full stop.
fn message(turn: u32, number: u32, text: &str) -> Value {
    let status = match text.ends_with('.') {
        true => "completed",
        false => "streaming",
    };
    json!({
        "id": format!("item_{number:03}"), "turnId": format!("turn_{turn:03}"), "status": status,
        "type": "agentMessage", "createdAt": format_time(50), "payload": { "text": text },
    })
}

fn event(method: &str, mut params: Value) -> Notification {
    params["threadId"] = "t".into();
    Notification::decode(method, &params).unwrap()
}

fn started(number: u32) -> Notification {
    event("item/started", json!({ "item": message(1, number, "") }))
}

fn completed(turn: u32, number: u32, text: &str) -> Notification {
    event(
        "item/completed",
        json!({ "item": message(turn, number, text) }),
    )
}

fn delta_of(method: &str, number: u32, text: &str) -> Notification {
    let item = format!("item_{number:03}");
    event(
        method,
        json!({ "turnId": "turn_001", "itemId": item, "delta": text }),
    )
}

fn delta(number: u32, text: &str) -> Notification {
    delta_of("item/agentMessage/delta", number, text)
}

fn turn(method: &str, number: u32, start_second: u32, items: &[Value]) -> Notification {
    let status = method.replace("started", "running");
    let turn = json!({
        "id": format!("turn_{number:03}"), "threadId": "t", "status": status,
        "startedAt": format_time(start_second), "items": items,
    });
    event(&format!("turn/{method}"), json!({ "turn": turn }))
}

fn page(items: impl IntoIterator<Item = Value>) -> Vec<ThreadItemListEntry> {
    let row = |item: Value| from_value(json!({ "turnId": item["turnId"], "item": item })).unwrap();
    items.into_iter().map(row).collect()
}

fn reduce(events: &[Notification]) -> Transcript {
    let mut transcript = Transcript::default();
    events.iter().for_each(|event| transcript.apply(event));
    transcript
}

/// The text of each item, after `~` if it is partial.
fn texts(transcript: &Transcript) -> Vec<String> {
    let mark = |entry: &Entry| if entry.is_partial() { "~" } else { "" };
    let entries = transcript.entries();
    entries.map(|it| [mark(it), it.text()].concat()).collect()
}

#[test]
fn interleaved_deltas_go_to_their_items_until_these_complete() {
    let transcript = reduce(&[
        started(1),
        started(2),
        delta(1, "On"),
        delta(2, "T"),
        completed(1, 1, "One."),
        delta(1, "late"),
        started(1),
        delta(2, "w"),
    ]);
    assert_eq!(texts(&transcript), ["One.", "Tw"]);
}

#[test]
fn the_text_of_a_start_is_not_doubled_by_the_deltas_that_repeat_it() {
    let eager = event("item/started", json!({ "item": message(1, 1, "On") }));
    assert_eq!(texts(&reduce(&[eager, delta(1, "On")])), ["On"]);
}

#[test]
fn text_is_never_joined_across_a_gap() {
    let mut transcript = reduce(&[started(1), delta(1, "Do ")]);
    transcript.mark_gap();
    assert_eq!(texts(&transcript), ["~Do "]);

    transcript.apply(&delta(1, "delete "));
    transcript.apply(&delta(1, "it"));
    assert_eq!(texts(&transcript), ["~delete it"]);

    transcript.apply(&completed(1, 1, "Do not delete it."));
    assert_eq!(texts(&transcript), ["Do not delete it."]);
}

#[test]
fn the_current_state_repairs_a_gap_and_a_page_does_not_undo_it() {
    let mut transcript = reduce(&[started(1), delta(1, "Do ")]);
    transcript.mark_gap();
    let active = [message(1, 1, "Do not ")];
    let state = json!({ "itemCount": 1, "pendingRequests": [], "activeItems": active });
    transcript.apply_state(&"t".into(), &from_value(state).unwrap());
    transcript.apply_items(page([message(1, 1, "Do not go")]));
    transcript.apply(&delta(1, "go"));

    assert_eq!(texts(&transcript), ["Do not go"]);
}

#[test]
fn pages_of_any_size_order_and_direction_give_the_same_items() {
    let all: Vec<_> = (0..60)
        .map(|n| message(1 + n / 7, 995 + n % 7, &format!("{n}.")))
        .collect();
    let expected: Vec<_> = (0..60).map(|n| format!("{n}.")).collect();
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pages: Vec<_> = all.chunks(random.usize(1..20)).map(Vec::from).collect();
        pages.push(all[random.usize(..30)..random.usize(30..60)].to_vec());
        random.shuffle(&mut pages);
        let mut transcript = Transcript::new("t");
        for mut items in pages {
            if random.bool() {
                items.reverse();
            }
            transcript.apply_items(page(items));
        }
        assert_eq!(texts(&transcript), expected, "seed {seed}");
        for item in transcript.items() {
            assert_eq!(
                transcript.entry(&item.turn_id, &item.id).unwrap().item(),
                item
            );
        }
    }
}

#[test]
fn the_end_of_a_turn_determines_its_items_and_their_order() {
    let items = [
        message(1, 1, "A."),
        message(1, 3, "C."),
        message(1, 2, "B."),
    ];
    let transcript = reduce(&[
        completed(1, 2, "B."),
        delta(3, "C"),
        delta(4, "stray"),
        turn("completed", 1, 1, &items),
        turn("started", 1, 1, &[]),
    ]);
    assert_eq!(texts(&transcript), ["A.", "C.", "B."]);
    assert!(transcript.turns().all(TranscriptTurn::has_ended));
}

#[test]
fn other_threads_and_turns_before_those_loaded_are_left_out() {
    let foreign = ItemDeltaNotification::builder()
        .thread_id("u")
        .delta("Other")
        .build();
    let transcript = reduce(&[
        completed(5, 1, "Ours."),
        Notification::ItemAgentMessageDelta(foreign),
        completed(2, 9, "Long ago."),
    ]);
    assert_eq!(texts(&transcript), ["Ours."]);
}

#[test]
fn deltas_that_name_no_turn_or_item_count_until_their_message_completes() {
    let unnamed = |text| event("item/agentMessage/delta", json!({ "delta": text }));
    let turn = TurnId::from("turn_001");
    let mut transcript = reduce(&[unnamed("O"), unnamed("n")]);
    assert_eq!(transcript.reply_text(&turn), "On");

    for event in [completed(1, 1, "One."), started(2), unnamed("Tw")] {
        transcript.apply(&event);
    }
    assert_eq!(transcript.reply_text(&turn), "One.\n\nTw");
    assert_eq!(transcript.into_completed_items(&turn).len(), 1);
}

#[test]
fn every_kind_of_content_is_reduced_and_serialized() {
    let usage = json!({ "turnId": "turn_001", "inputTokens": 5, "outputTokens": 1 });
    let transcript = reduce(&[
        delta_of("item/reasoning/delta", 1, "Hm"),
        delta_of("item/toolCall/argumentsDelta", 2, "{\"pa"),
        delta_of("item/commandExecution/outputDelta", 3, "ok\n"),
        event("item/usage/delta", usage.clone()),
        event("item/usage/delta", usage),
        event("plan/updated", json!({ "todos": [{ "content": "Read" }] })),
    ]);

    let json = to_value(&transcript).unwrap();
    let (turn, items) = (&json["turns"][0], &json["turns"][0]["items"]);
    assert_eq!(
        (&json["threadId"], &turn["id"]),
        (&json!("t"), &json!("turn_001"))
    );
    assert_eq!(turn["tokenUsage"]["totalTokens"], 12);
    assert_eq!(
        (&items[0]["payload"]["text"], &items[0]["partial"]),
        (&json!("Hm"), &json!(true))
    );
    assert_eq!(items[1]["argumentsPreview"], "{\"pa");
    assert_eq!(items[2]["payload"]["aggregatedOutput"], "ok\n");
    assert_eq!(json["plan"]["todos"][0]["content"], "Read");
}

#[test]
fn changes_name_each_item_once_and_tell_an_append_from_a_new_layout() {
    let mut transcript = Transcript::default();
    transcript.take_changes();
    let mut changes_after = |events: &[Notification]| {
        events.iter().for_each(|event| transcript.apply(event));
        let changes = transcript.take_changes();
        let items = changes.items.into_iter().map(|(_, item)| item.to_string());
        (items.collect::<Vec<_>>().join(" "), changes.layout)
    };

    let burst = [started(3), started(2), delta(3, "a"), delta(3, "b")];
    assert_eq!(changes_after(&burst), ("item_002 item_003".into(), false));
    assert_eq!(changes_after(&[delta(2, "c")]), ("item_002".into(), false));
    assert_eq!(changes_after(&[started(2)]), (String::new(), false));
    assert_eq!(changes_after(&[started(1)]), ("item_001".into(), true));
}

fn item_event(method: &str, number: u32, kind: &str, payload: Value) -> Notification {
    event(
        method,
        json!({ "item": item(method, number, kind, payload) }),
    )
}

/// An item of the first turn, which is complete unless `method` is `item/started`.
fn item(method: &str, number: u32, kind: &str, payload: Value) -> Value {
    let mut item = message(1, number, "");
    item["status"] = method.trim_prefix("item/").into();
    (item["type"], item["payload"]) = (kind.into(), payload);
    item
}

#[test]
fn an_mcp_tool_call_has_a_preview_of_its_arguments() {
    let call = json!({
        "callId": "c", "origin": "workspace", "providerFlatName": "mcp__docs__write", "server": "docs",
        "sourceToolId": "write", "status": "inProgress", "toolName": "write",
    });
    let transcript = reduce(&[
        item_event("item/started", 1, "mcpToolCall", call),
        delta_of("item/toolCall/argumentsDelta", 1, "{\"te"),
        delta_of("item/toolCall/argumentsDelta", 1, "xt"),
    ]);

    let previews: Vec<_> = transcript.entries().map(Entry::arguments_preview).collect();
    assert_eq!(previews, ["{\"text"]);
}

#[test]
fn usage_deltas_add_up_unless_one_was_missed() {
    let usage_delta = |turn_input_tokens: i64| {
        let params = json!({
            "turnId": "turn_001", "inputTokens": 100, "outputTokens": 10, "cachedInputTokens": 75,
            "cacheWriteInputTokens": 5, "freshInputTokens": 20, "reasoningOutputTokens": 2,
            "turnInputTokens": turn_input_tokens,
        });
        event("item/usage/delta", params)
    };
    let get_usage = |events: &[Notification]| {
        to_value(reduce(events)).unwrap()["turns"][0]["tokenUsage"].clone()
    };

    let expected = json!({
        "inputTokens": 200, "outputTokens": 20, "totalTokens": 220, "cachedInputTokens": 150,
        "cacheWriteInputTokens": 10, "freshInputTokens": 40, "reasoningOutputTokens": 4,
        "nonCachedInputTokens": 50, "cacheHitRate": 0.75,
    });
    assert_eq!(get_usage(&[usage_delta(100), usage_delta(200)]), expected);
    let after_gap = get_usage(&[usage_delta(100), usage_delta(300), usage_delta(400)]);
    assert_eq!(after_gap["inputTokens"], 400);
    assert_eq!(after_gap["cachedInputTokens"], Value::Null);
}

#[test]
fn answers_are_serialized_only_if_their_question_is_known_not_to_be_secret() {
    let question = |id: &str, is_secret: bool| json!({ "id": id, "header": "", "question": "?", "isOther": true, "isSecret": is_secret, "options": [] });
    let serialize = |is_pin_secret: bool, first_index: usize| {
        let tool = json!({ "callId": "c", "toolName": "RequestUserInput", "providerFlatName": "RequestUserInput" });
        let questions = [question("name", false), question("pin", is_pin_secret)];
        let response = json!({ "answers": { "name": { "answers": ["Ann"] }, "pin": { "answers": ["4711"] } } });
        let mut result = tool.clone();
        (result["success"], result["result"]) = (true.into(), response.to_string().into());
        result["contentItems"] = json!([{ "type": "text", "text": response.to_string() }]);
        let payloads = [
            ("toolCall", tool),
            (
                "userInputRequest",
                json!({ "requestId": "r", "questions": questions }),
            ),
            (
                "userInputResponse",
                json!({ "requestId": "r", "response": response }),
            ),
            ("toolResult", result),
        ];
        let mut transcript = Transcript::new("t");
        // Newest first, one item a page.
        for (index, (kind, payload)) in payloads.into_iter().enumerate().skip(first_index).rev() {
            transcript.apply_items(page([item("item/completed", index as u32, kind, payload)]));
        }
        let json = to_value(&transcript).unwrap().to_string();
        ["Ann", "4711"].map(|answer| json.matches(answer).count())
    };

    assert_eq!(serialize(false, 0), [3, 3]);
    assert_eq!(serialize(true, 0), [1, 0]);
    assert_eq!(serialize(false, 2), [0, 0]);
}

#[test]
fn filling_a_gap_takes_linear_work() {
    const COUNT: u32 = 2000;
    // In one turn, and with a turn for each item.
    for new_message in [|n| message(1, n, "x."), |n| message(n, 1, "x.")] {
        let mut transcript = Transcript::new("t");
        transcript.apply_items(page((0..COUNT).map(new_message)));
        transcript.apply_items(page((2 * COUNT..3 * COUNT).map(new_message)));
        order::INDEX_UPDATE_COUNT.set(0);

        transcript.apply_items(page((COUNT..2 * COUNT).map(new_message)));

        assert!(
            transcript
                .items()
                .is_sorted_by(|a, b| Rank::is_before(a, b))
        );
        assert!(order::INDEX_UPDATE_COUNT.get() <= 4 * COUNT as usize);
    }
}
