use dotcraft_wire::ItemNotification;
use serde_json::{Value, from_value, json};

use super::*;

fn delta(id: impl Into<Value>, text: &str) -> RunEvent {
    let params = json!({ "threadId": "t", "itemId": id.into(), "delta": text });
    RunEvent::AgentMessageDelta(from_value(params).unwrap())
}

fn message(id: &str, status: &str, payload: Value) -> Box<ItemNotification> {
    let item = json!({
        "id": id, "turnId": "u", "type": "agentMessage", "status": status,
        "createdAt": "2026-01-01T00:00:00Z", "payload": payload,
    });
    from_value(json!({ "threadId": "t", "item": item })).unwrap()
}

fn completed(id: &str, text: &str) -> RunEvent {
    RunEvent::ItemCompleted(message(id, "completed", json!({ "text": text })))
}

/// Returns the text for each event, and then the text from `finish`.
fn emit_all(events: &[RunEvent], reply: &str) -> Vec<String> {
    let mut text = ReplyText::new();
    let mut pieces: Vec<_> = events.iter().map(|it| text.push(it).to_owned()).collect();
    pieces.push(text.finish(reply));
    pieces
}

#[test]
fn text_without_deltas_is_emitted_once() {
    let events = [
        delta("a", "O"),
        completed("a", "One"),
        completed("b", ""),
        completed("c", "Two"),
    ];
    let reply = "One\n\nTwo\n\nThree";
    assert_eq!(
        emit_all(&events, reply),
        ["O", "ne", "", "\n\nTwo", "\n\nThree"]
    );
}

#[test]
fn interleaved_messages_keep_their_order() {
    let events = [
        delta("a", "O"),
        delta("b", "T"),
        completed("a", "One"),
        delta("b", "wo"),
    ];
    assert_eq!(
        emit_all(&events, "One\n\nTwo"),
        ["O", "", "ne\n\nT", "wo", ""]
    );
}

#[test]
fn a_side_message_neither_shows_nor_delays_the_reply() {
    let side = message(
        "s",
        "started",
        json!({ "text": "", "deliveryMode": "async" }),
    );
    let events = [
        RunEvent::ItemStarted(side),
        delta("s", "Aside"),
        delta("a", "One"),
    ];
    assert_eq!(emit_all(&events, "One"), ["", "", "One", ""]);
}

#[test]
fn deltas_without_an_item_belong_to_the_message_that_completes() {
    let events = [delta((), "On"), completed("a", "One"), delta((), "Two")];
    assert_eq!(emit_all(&events, "One\n\nTwo"), ["On", "e", "\n\nTwo", ""]);
}

#[test]
fn text_lost_in_a_gap_comes_at_the_end() {
    let events = [delta("a", "O"), RunEvent::Gap, delta("a", "e")];
    assert_eq!(emit_all(&events, "One"), ["O", "", "", "ne"]);
}

fn started(id: &str) -> RunEvent {
    RunEvent::ItemStarted(message(id, "started", json!({ "text": "" })))
}

fn state(id: &str, text: &str) -> RunEvent {
    let item = message(id, "streaming", json!({ "text": text })).item;
    let state = json!({ "itemCount": 2, "pendingRequests": [], "activeItems": [item] });
    RunEvent::CurrentState(from_value(state).unwrap())
}

#[test]
fn after_a_gap_the_text_continues_from_the_current_state() {
    let events = [
        delta("a", "O"),
        RunEvent::Gap,
        state("a", "On"),
        delta("a", "e"),
    ];
    assert_eq!(emit_all(&events, "One"), ["O", "", "n", "e", ""]);
}

#[test]
fn without_a_state_the_text_continues_once_the_partial_message_completes() {
    let events = [
        delta("a", "O"),
        RunEvent::Gap,
        delta("a", "e"),
        completed("a", "One"),
        started("b"),
        delta("b", "Tw"),
    ];
    let expected = ["O", "", "", "ne", "", "\n\nTw", "o"];
    assert_eq!(emit_all(&events, "One\n\nTwo"), expected);
}

#[test]
fn messages_that_ended_in_a_gap_delay_nothing_and_come_last() {
    let events = [
        delta("a", "O"),
        RunEvent::Gap,
        state("c", "OK"),
        completed("c", "OK"),
        started("d"),
        delta("d", "Fo"),
    ];
    let expected = ["O", "", "\n\nOK", "", "", "\n\nFo", "ur\n\nOne\n\nOK then"];
    assert_eq!(emit_all(&events, "One\n\nOK then\n\nOK\n\nFour"), expected);
}

#[test]
fn a_turn_that_was_missed_whole_is_emitted_whole() {
    assert_eq!(emit_all(&[RunEvent::Gap], "One\n\nTwo"), ["", "One\n\nTwo"]);
}

#[test]
fn a_corrected_message_is_emitted_again_but_a_trimmed_one_is_not() {
    let events = [
        delta("a", "Uno"),
        completed("a", "One"),
        delta("b", "Two "),
        completed("b", "Two"),
    ];
    assert_eq!(
        emit_all(&events, "One\n\nTwo"),
        ["Uno", "\n\nOne", "\n\nTwo ", "", ""]
    );
}

#[test]
fn a_message_is_not_repeated_for_a_surrogate_pair_that_the_server_replaced() {
    let events = [
        delta("a", "x\u{fffd}"),
        delta("a", "\u{fffd}y"),
        completed("a", "x🦀y."),
    ];
    let expected = ["x\u{fffd}", "\u{fffd}y", ".", ""];
    assert_eq!(emit_all(&events, "x🦀y."), expected);
}

#[test]
fn a_message_is_not_repeated_if_the_reply_has_earlier_ones() {
    let events = [delta("b", "Two"), completed("b", "Two")];
    assert_eq!(emit_all(&events, "One\n\nTwo"), ["Two", "", "\n\nOne"]);
}
