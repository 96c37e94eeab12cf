//! Formats values as table cells and one-line summaries.

use std::fmt::Display;

use dotcraft_client::wire::{ItemPayload, SessionItem, Timestamp};
use serde_json::Value;

use crate::output::escape_line;

/// The number of characters that are shown of a long value.
const MAX_EXCERPT_CHARS: usize = 120;

/// Formats `value`, or `-` for `None`.
pub(crate) fn format_cell(value: Option<impl Display>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub(crate) fn format_time(instant: Option<Timestamp>) -> String {
    format_cell(instant.map(|instant| instant.strftime("%F %T")))
}

/// Returns a message in full, and any other item on one line.
pub(crate) fn describe_item(item: &SessionItem) -> String {
    let Some(payload) = &item.payload else {
        return String::new();
    };
    let line = match payload {
        ItemPayload::UserMessage(message) => return message.text.clone(),
        ItemPayload::AgentMessage(message) => return message.text.clone(),
        ItemPayload::Error(error) => return error.message.clone(),
        ItemPayload::ReasoningContent(reasoning) => reasoning.text.clone(),
        ItemPayload::ToolCall(call) => describe_call(&call.tool_name, &call.arguments),
        ItemPayload::DynamicToolCall(call) => describe_call(&call.tool_name, &call.arguments),
        ItemPayload::McpToolCall(call) => describe_call(
            &format!("{}/{}", call.server, call.tool_name),
            &call.arguments,
        ),
        ItemPayload::ToolResult(result) => {
            let verb = if result.success { "" } else { " failed" };
            let text = result.error_message.as_ref().unwrap_or(&result.result);
            format!("{}{verb}: {text}", result.tool_name)
        }
        ItemPayload::CommandExecution(execution) => execution.command.clone(),
        ItemPayload::ApprovalRequest(request) => {
            format!(
                "{}: {} ({})",
                request.approval_type, request.operation, request.target
            )
        }
        ItemPayload::ApprovalResponse(response) => response.decision.to_string(),
        ItemPayload::UserInputRequest(request) => {
            let questions = request.questions.iter().map(|it| it.question.as_str());
            questions.collect::<Vec<_>>().join(" ")
        }
        // Answers may be secrets.
        ItemPayload::UserInputResponse(_) => String::new(),
        other => serde_json::to_string(other).unwrap_or_default(),
    };
    format_excerpt(&line)
}

fn describe_call(name: &str, arguments: &Option<Value>) -> String {
    match arguments {
        Some(arguments) => format!("{name} {arguments}"),
        None => name.to_owned(),
    }
}

/// Returns the start of `text` on one line.
pub(crate) fn format_excerpt(text: &str) -> String {
    let end = text
        .char_indices()
        .nth(MAX_EXCERPT_CHARS)
        .map(|(end, _)| end);
    let words: Vec<_> = text[..end.unwrap_or(text.len())]
        .split_whitespace()
        .collect();
    escape_line(&words.join(" ")).into_owned() + end.map_or("", |_| "…")
}
