//! The shell commands of a report.

use std::fmt;

use dotcraft_wire::{
    CommandExecutionPayload, ItemPayload, SessionItem, ToolCallPayload, ToolResultPayload,
    ToolStatus,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{
    excerpt::Excerpt,
    source::{Source, collect_in_order},
};
use crate::transcript::Redactor;

/// A shell command that the agent ran, or tried to run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Command {
    /// The command line.
    pub command: String,
    /// The working directory, on the server's machine. It can be empty if that was the thread's own.
    pub working_directory: String,
    /// Its status when its turn ended. A background command may have continued after that.
    pub status: ToolStatus,
    /// `None` if it did not start, was cancelled or was still running.
    pub exit_code: Option<i64>,
    /// Standard output and standard error, interleaved.
    pub output: String,
    /// Whether the server has shortened `output`.
    pub is_truncated: bool,
    /// The path of the sub-agent that ran it.
    pub sub_agent: Option<String>,
}

pub(super) fn list_commands(sources: &[Source<'_>], redactor: &Redactor) -> Vec<Command> {
    collect_in_order(sources, |source| {
        let executions = source
            .items
            .iter()
            .filter_map(SessionItem::command_execution);
        let executed_ids = FxHashSet::from_iter(executions.filter_map(|it| it.call_id.as_ref()));
        let results = source.items.iter().filter_map(SessionItem::tool_result);
        let results = FxHashMap::from_iter(results.map(|it| (&it.call_id, it)));
        let commands = source.items.iter().filter_map(|item| {
            let command = match item.payload.as_ref()? {
                ItemPayload::CommandExecution(execution) => Command::from_execution(execution),
                ItemPayload::ToolCall(call) if !executed_ids.contains(&call.call_id) => {
                    Command::from_call(call, results.get(&call.call_id).copied())?
                }
                _ => return None,
            };
            let command = Command {
                command: redactor.redact(&command.command),
                working_directory: redactor.redact(&command.working_directory),
                output: redactor.redact(&command.output),
                sub_agent: source.sub_agent.map(str::to_owned),
                ..command
            };
            Some((item, command))
        });
        commands.collect()
    })
}

impl Command {
    fn from_execution(execution: &CommandExecutionPayload) -> Self {
        let text = &*execution.aggregated_output;
        let output = match split_exit_code(text) {
            Some((output, exit_code)) if Some(exit_code) == execution.exit_code => output,
            _ => text,
        };
        Self {
            command: execution.command.clone(),
            working_directory: execution.working_directory.clone(),
            status: execution.status.clone(),
            exit_code: execution.exit_code,
            output: remove_placeholder(output).to_owned(),
            is_truncated: execution.truncated == Some(true),
            sub_agent: None,
        }
    }

    /// The server creates `commandExecution` items only in a turn whose client has requested them.
    /// In any other turn, the outcome is parsed from the text that the model has read.
    fn from_call(call: &ToolCallPayload, result: Option<&ToolResultPayload>) -> Option<Self> {
        let is_exec = call.namespace.is_none() && call.tool_name == "Exec";
        let arguments = call.arguments.as_ref().filter(|_| is_exec)?;
        let text = result.map_or_default(|it| it.result.as_str());
        let (status, exit_code, output) = match result {
            None => (ToolStatus::Cancelled, None, ""),
            Some(result) if !result.success => (ToolStatus::Failed, None, text),
            _ if text.starts_with("Session ID: ") => {
                let (_header, output) = text
                    .split_once("\n\n")
                    .or_else(|| text.split_once("\r\n\r\n"))
                    .unwrap_or_default();
                (ToolStatus::Backgrounded, None, output)
            }
            _ if let Some((output, exit_code)) = split_exit_code(text) => {
                (ToolStatus::Failed, Some(exit_code), output)
            }
            _ if text.starts_with("Error: ") || text.ends_with("Error: Command timed out.") => {
                (ToolStatus::Failed, None, text)
            }
            _ => (ToolStatus::Completed, Some(0), text),
        };
        Some(Self {
            command: arguments["command"].as_str()?.to_owned(),
            working_directory: arguments["workingDir"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            status,
            exit_code,
            output: remove_placeholder(output).to_owned(),
            is_truncated: output.contains("\nFull output: "),
            sub_agent: None,
        })
    }
}

/// Splits off the line that the server appends for an exit code other than 0.
fn split_exit_code(text: &str) -> Option<(&str, i64)> {
    let (output, exit_code) = text.rsplit_once("\nExit code: ")?;
    let exit_code = exit_code.parse().ok().filter(|it| *it != 0)?;
    Some((output.trim_suffix('\r'), exit_code))
}

fn remove_placeholder(output: &str) -> &str {
    if output == "(no output)" { "" } else { output }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = Excerpt(&self.command);
        match self.exit_code {
            Some(exit_code) => write!(f, "{command} (exit code {exit_code})"),
            None => write!(f, "{command} ({})", Excerpt(self.status.as_str())),
        }
    }
}
