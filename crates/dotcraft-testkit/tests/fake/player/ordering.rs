//! Which of the server's messages have a fixed order.
//!
//! The server writes to a connection from several tasks. Each is a [`Sequence`]: the order within
//! one is fixed, and two interleave in any way.

use std::collections::HashMap;

use dotcraft_testkit::matching::Bindings;
use serde_json::Value;

/// A sequence of messages about one thread, or about none.
#[derive(PartialEq)]
pub(super) enum Sequence<'a> {
    /// The response with this id.
    Response(&'a Value),
    /// The thread's turns, items and queue.
    Events,
    /// The server's requests.
    Requests,
    /// The requests for one tool, or the completion of one call from a script. Calls run concurrently.
    Call(&'a Value),
    /// The startup of the MCP server with this name.
    McpStartup(&'a Value),
    /// The notifications of one other method.
    Method(&'a str),
}

impl<'a> Sequence<'a> {
    pub(super) fn of(message: &'a Value) -> Self {
        let item = &message["params"]["item"];
        match message["method"].as_str() {
            None => Self::Response(&message["id"]),
            Some("item/tool/call") => Self::Call(&message["params"]["tool"]),
            Some(_) if message.get("id").is_some() => Self::Requests,
            Some("item/completed")
                if item["type"] == "dynamicToolCall" && item["invocationOrigin"].is_string() =>
            {
                Self::Call(&item["id"])
            }
            // A background task ends independently of the thread's turn.
            Some(method @ "thread/queue/updated")
                if message["params"]["queuedInputs"][0]["triggerStatus"].is_string() =>
            {
                Self::Method(method)
            }
            // Its position among the events depends on the provider's stream.
            Some(method @ "item/usage/delta") => Self::Method(method),
            Some("mcpServer/startupStatus/updated") => Self::McpStartup(&message["params"]["name"]),
            Some("thread/queue/updated" | "system/event") => Self::Events,
            Some(method) if method.starts_with("turn/") || method.starts_with("item/") => {
                Self::Events
            }
            Some(method) => Self::Method(method),
        }
    }
}

/// The thread that a notification or a request is about.
pub(super) fn get_thread_id(message: &Value) -> Option<&str> {
    let params = &message["params"];
    let ids = [
        &params["threadId"],
        &params["turn"]["threadId"],
        &params["thread"]["id"],
    ];
    ids.into_iter().find_map(Value::as_str)
}

/// The method, with the item's type if there is one: `item/started(toolCall)`. It is empty for a
/// response.
pub(super) fn get_label(message: &Value) -> String {
    let method = message["method"].as_str().unwrap_or_default();
    match message["params"]["item"]["type"].as_str() {
        Some(item_type) => format!("{method}({item_type})"),
        None => method.to_owned(),
    }
}

pub(super) fn is_same_sequence(recorded: &Value, live: &Value, bindings: &Bindings) -> bool {
    Sequence::of(recorded) == Sequence::of(live)
        && match (get_thread_id(recorded), get_thread_id(live)) {
            (Some(recorded), Some(live)) => bindings.can_bind(recorded, live),
            (recorded, live) => recorded.is_none() && live.is_none(),
        }
}

/// Detects the notifications that repeat a thread's `runtime` on one connection. From 0.10.3 a
/// follower gets most changes twice, from the broadcast and from its feed.
#[derive(Default)]
pub(super) struct RuntimeFilter(HashMap<String, Value>);

impl RuntimeFilter {
    pub(super) fn is_repetition(&mut self, message: &Value) -> bool {
        let runtime = message["params"].get("runtime");
        runtime
            .zip(get_thread_id(message))
            .is_some_and(|(runtime, thread_id)| {
                self.0
                    .insert(thread_id.to_owned(), runtime.clone())
                    .as_ref()
                    == Some(runtime)
            })
    }
}
