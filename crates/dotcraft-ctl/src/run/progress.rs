//! The progress lines that `run` prints to stderr.

use std::collections::HashSet;

use dotcraft_client::{
    RunEvent,
    wire::{
        AgentDeliveryMode, ItemDeltaNotification, ItemId, ItemPayload, PlanUpdatedNotification,
        SessionItem, TodoStatus, TokenUsageInfo,
    },
};
use serde_json::Value;

use crate::{output::escape_line, summary};

/// The length, in bytes, at which streamed arguments are reported without waiting for their end.
const MAX_PENDING_ARGUMENTS: usize = 1024;

/// Turns the events of a run into progress lines.
///
/// A `toolCall` item starts before its arguments have streamed, and completes after its tool has
/// ended. So it is reported in between, as soon as the arguments are known.
#[derive(Default)]
pub(super) struct Progress {
    /// The call whose arguments are streaming.
    pending: Option<PendingCall>,
    /// The calls that are reported or pending, and have not completed.
    started: HashSet<ItemId>,
}

struct PendingCall {
    item_id: ItemId,
    tool_name: String,
    arguments: String,
}

impl PendingCall {
    fn describe(self) -> String {
        let text = format!("{} {}", self.tool_name, self.arguments);
        format!("tool: {}", summary::format_excerpt(&text))
    }
}

impl Progress {
    /// Returns the lines to print for `event`.
    pub(super) fn on_event(&mut self, event: &RunEvent) -> impl Iterator<Item = String> + use<> {
        // The start of another item shows that the pending call's arguments have ended.
        let is_start = matches!(event, RunEvent::ItemStarted(_));
        let earlier = self.pending.take_if(|_| is_start);
        let line = match event {
            RunEvent::ItemStarted(started) => self.on_item_started(&started.item),
            RunEvent::ToolArgumentsDelta(delta) => self.on_arguments_delta(delta),
            RunEvent::ItemCompleted(completed) => self.on_item_completed(&completed.item),
            RunEvent::PlanUpdated(update) => Some(describe_plan(update)),
            RunEvent::SystemEvent(event) => {
                let text = event.message.as_ref().or(event.fallback_text.as_ref());
                text.map(|text| format!("server: {}", escape_line(text)))
            }
            RunEvent::Gap => Some("reconnected".into()),
            _ => None,
        };
        earlier.map(PendingCall::describe).into_iter().chain(line)
    }

    fn on_item_started(&mut self, item: &SessionItem) -> Option<String> {
        match item.payload.as_ref()? {
            ItemPayload::ToolCall(call) => {
                self.started.insert(item.id.clone());
                if call.arguments.is_none() {
                    self.pending = Some(PendingCall {
                        item_id: item.id.clone(),
                        tool_name: call.tool_name.clone(),
                        arguments: String::new(),
                    });
                    return None;
                }
            }
            ItemPayload::McpToolCall(_) | ItemPayload::DynamicToolCall(_) => {}
            _ => return None,
        }
        Some(format!("tool: {}", summary::describe_item(item)))
    }

    fn on_arguments_delta(&mut self, delta: &ItemDeltaNotification) -> Option<String> {
        let call = self.pending.as_mut();
        let call = call.filter(|it| delta.item_id.as_ref() == Some(&it.item_id))?;
        call.arguments.push_str(&delta.delta);
        if let Ok(arguments) = serde_json::from_str::<Value>(&call.arguments) {
            call.arguments = arguments.to_string();
        } else if call.arguments.len() < MAX_PENDING_ARGUMENTS {
            return None;
        }
        self.pending.take().map(PendingCall::describe)
    }

    fn on_item_completed(&mut self, item: &SessionItem) -> Option<String> {
        let was_started = self.started.remove(&item.id);
        let was_pending = self.pending.take_if(|it| it.item_id == item.id).is_some();
        let label = match item.payload.as_ref()? {
            ItemPayload::ToolCall(_) if was_pending || !was_started => "tool",
            ItemPayload::ToolResult(_) => "result",
            ItemPayload::WebSearch(_) => "search",
            ItemPayload::AgentMessage(message)
                if message.delivery_mode == Some(AgentDeliveryMode::Async) =>
            {
                "aside"
            }
            _ => return None,
        };
        Some(format!("{label}: {}", summary::describe_item(item)))
    }
}

pub(super) fn describe_usage(usage: &TokenUsageInfo) -> String {
    let [input, output] = [usage.input_tokens, usage.output_tokens].map(Option::unwrap_or_default);
    format!("usage: {input} tokens in, {output} out")
}

fn describe_plan(plan: &PlanUpdatedNotification) -> String {
    let mut text = format!(
        "plan: {}",
        escape_line(plan.title.as_deref().unwrap_or_default())
    );
    for todo in plan.todos.iter().flatten() {
        let mark = match todo.status {
            Some(TodoStatus::Completed) => 'x',
            Some(TodoStatus::InProgress) => '>',
            Some(TodoStatus::Cancelled) => '-',
            _ => ' ',
        };
        text += &format!(
            "\n  [{mark}] {}",
            escape_line(todo.content.as_deref().unwrap_or_default())
        );
    }
    text
}
