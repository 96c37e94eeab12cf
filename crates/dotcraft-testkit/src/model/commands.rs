//! The `commandExecution` item of a call of `Exec`.

use dotcraft_wire::*;
use serde_json::json;

use super::built_in_calls::ToolOutput;
use crate::{
    rejection::utf16_len,
    state::{Invocation, RunningCommand, ServerState},
};

/// The output as the server reports it: trimmed, and never empty.
pub(super) fn format_output(output: &str) -> &str {
    Some(output.trim_end())
        .filter(|output| !output.is_empty())
        .unwrap_or("(no output)")
}

impl RunningCommand {
    /// Gives the item its final payload. `exit_code` is `None` for a command that was killed.
    pub(super) fn record_exit(
        &self,
        payload: &mut ItemPayload,
        output: &str,
        exit_code: Option<i64>,
    ) {
        let ItemPayload::CommandExecution(item) = payload else {
            return;
        };
        item.status = match exit_code {
            Some(0) => ToolStatus::Completed,
            Some(_) => ToolStatus::Failed,
            None => ToolStatus::Cancelled,
        };
        item.aggregated_output = format_result(output, exit_code);
        item.session_id = Some(self.session_id.clone());
        item.output_path = Some(self.output_path.clone());
        item.original_output_chars = Some(utf16_len(output.trim_end()) as i64);
        (item.truncated, item.duration_ms, item.exit_code) = (Some(false), Some(0), exit_code);
    }
}

fn format_result(output: &str, exit_code: Option<i64>) -> String {
    match exit_code {
        None | Some(0) => format_output(output).to_owned(),
        Some(code) => format!("{}\nExit code: {code}", format_output(output)),
    }
}

impl ServerState {
    pub(crate) fn start_command(
        &mut self,
        invocation: &Invocation,
        command: &str,
        working_directory: Option<&str>,
    ) -> Option<RunningCommand> {
        let session_id = self.next_id("term");
        let (thread, active) = self.running(&invocation.run)?;
        let header = &thread.header;
        let working_directory = working_directory.unwrap_or(&header.cwd).to_owned();
        let output_path = format!(
            "{}/.craft/terminals/{}/{session_id}.log",
            header.workspace_path, header.id
        );
        let mut item_index = None;
        if active.work.has_command_items {
            let payload = CommandExecutionPayload::builder()
                .aggregated_output("")
                .command(command)
                .source("host")
                .status(ToolStatus::InProgress)
                .working_directory(&working_directory)
                .build()
                .with_call_id(&invocation.call_id);
            item_index =
                self.open_invocation_item(invocation, ItemKind::CommandExecution, payload.into());
            self.find_open_call(invocation)?.command_index = item_index;
        }
        Some(RunningCommand {
            invocation: invocation.clone(),
            working_directory,
            item_index,
            command: command.to_owned(),
            session_id,
            output_path,
        })
    }

    /// Completes a foreground command and its call. The call succeeds whatever the exit code.
    pub(crate) fn finish_command(
        &mut self,
        command: &RunningCommand,
        output: &str,
        exit_code: i64,
    ) {
        let invocation = &command.invocation;
        if let Some(index) = command.item_index {
            self.close_item(&invocation.run, index, |payload| {
                command.record_exit(payload, output, Some(exit_code))
            });
        }
        let structured_content = invocation.script_call_id.as_ref().map(|_| {
            json!({
                "sessionId": command.session_id,
                "status": if exit_code == 0 { "completed" } else { "failed" },
                "output": format_output(output),
                "exitCode": exit_code,
                "truncated": false,
            })
        });
        let text = format_result(output, Some(exit_code));
        self.close_built_in_call(
            invocation,
            ToolOutput {
                structured_content,
                is_local: true,
                ..ToolOutput::new(text)
            },
        );
    }
}
