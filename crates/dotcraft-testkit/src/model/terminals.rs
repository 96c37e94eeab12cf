//! Commands that run in the background, and may outlive their turn.

use dotcraft_wire::{methods::*, *};
use serde_json::json;

use super::{
    built_in_calls::ToolOutput, call::Call, commands::format_output, task_notices::TaskNotice,
};
use crate::{
    rejection::{Outcome, Rejection, required, utf16_len},
    release::Rules,
    state::{Audience, Exit, RunningCommand, ServerState, Terminal},
};

const BACKGROUND_REASON: &str = "runInBackground";

impl Terminal {
    fn status(&self) -> &'static str {
        match self.exit.as_ref().map(|exit| exit.code) {
            None => "running",
            Some(None) => "killed",
            Some(Some(0)) => "completed",
            Some(Some(_)) => "failed",
        }
    }

    fn describe(&self, rules: &Rules) -> serde_json::Value {
        let (command, exit) = (&self.command, self.exit.as_ref());
        let output = exit.map_or("", |exit| exit.output.trim_end());
        let has_reason = rules.notifies_of_tasks || exit.is_none_or(|exit| exit.code.is_none());
        let mut terminal = json!({
            "sessionId": command.session_id,
            "threadId": command.invocation.run.thread,
            "turnId": command.invocation.run.turn,
            "callId": command.invocation.call_id,
            "command": command.command,
            "workingDirectory": command.working_directory,
            "source": "host",
            "status": self.status(),
            "backgroundReason": has_reason.then_some(BACKGROUND_REASON),
            "output": format_output(output),
            "outputPath": command.output_path,
            "originalOutputChars": utf16_len(output),
            "truncated": false,
            "exitCode": exit.and_then(|exit| exit.code),
            "startedAt": self.started_at,
            "completedAt": exit.map(|exit| exit.at),
            "wallTimeMs": 0,
        });
        if rules.marks_background_terminals {
            terminal["isBackground"] = json!(true);
        }
        terminal
    }

    fn create_notice(&self, exit_code: Option<i64>) -> TaskNotice {
        let RunningCommand {
            command,
            session_id,
            output_path,
            ..
        } = &self.command;
        let (event, outcome) = match exit_code {
            None => (
                "stopped by the user".to_owned(),
                "was stopped by the user".to_owned(),
            ),
            Some(0) => (
                "finished (exit code 0)".to_owned(),
                "completed (exit code 0)".to_owned(),
            ),
            Some(code) => (
                format!("finished (exit code {code})"),
                format!("failed with exit code {code}"),
            ),
        };
        TaskNotice {
            kind: "terminal",
            task_id: session_id.clone(),
            label: command.clone(),
            status: self.status(),
            display_text: format!("Background command {event}: {command}"),
            summary: format!("Background command \"{command}\" {outcome}"),
            detail: Some(format!("<output_file>{output_path}</output_file>")),
        }
    }
}

impl ServerState {
    /// Completes a command's call while the command continues. Its item stays open, even after the
    /// turn, in the releases that report its end.
    pub(crate) fn detach_command(&mut self, command: &RunningCommand) -> Option<()> {
        let RunningCommand {
            invocation,
            session_id,
            working_directory,
            output_path,
            ..
        } = command;
        let run = &invocation.run;
        self.find_open_call(invocation)?.command_index = None;
        let text = format!(
            "Session ID: {session_id}\nStatus: running\nCommand: {}\nWorking directory: {working_directory}\n\
             Output path: {output_path}\nThe command is still running in the background.\n\n(no output)",
            command.command
        );
        match command.item_index {
            Some(index) if self.rules().notifies_of_tasks => {
                self.running_mut(run)?.1.open_items.remove(&index);
                if let Some(ItemPayload::CommandExecution(item)) =
                    &mut self.item(run, index)?.payload
                {
                    (item.session_id, item.output_path) =
                        (Some(session_id.clone()), Some(output_path.clone()));
                }
            }
            Some(index) => self.close_item(run, index, |payload| {
                command.record_exit(payload, "", None);
                if let ItemPayload::CommandExecution(item) = payload {
                    (item.status, item.aggregated_output) = ("backgrounded".into(), text.clone());
                    item.background_reason = Some(BACKGROUND_REASON.into());
                }
            }),
            None => {}
        }
        self.terminals.push(Terminal {
            command: command.clone(),
            started_at: Timestamp::now(),
            exit: None,
        });
        self.close_built_in_call(
            invocation,
            ToolOutput {
                is_local: true,
                ..ToolOutput::new(text)
            },
        )
    }

    /// Ends a background command, unless it has ended. `code` is `None` if it was killed.
    pub(crate) fn exit_terminal(
        &mut self,
        session_id: &str,
        output: &str,
        code: Option<i64>,
    ) -> Option<()> {
        let mut terminals = self.terminals.iter_mut();
        let terminal =
            terminals.find(|it| it.command.session_id == session_id && it.exit.is_none())?;
        terminal.exit = Some(Exit {
            at: Timestamp::now(),
            output: output.to_owned(),
            code,
        });
        let (notice, command) = (terminal.create_notice(code), terminal.command.clone());
        self.complete_detached_item(&command, output, code);
        self.deliver_notice(&command.invocation.run.thread, notice);
        Some(())
    }

    fn complete_detached_item(
        &mut self,
        command: &RunningCommand,
        output: &str,
        code: Option<i64>,
    ) -> Option<()> {
        let run = &command.invocation.run;
        let thread = self.threads.get_mut(&run.thread)?;
        let turn_index = thread.turn_index(&run.turn)?;
        let item = thread.turns[turn_index]
            .items
            .get_mut(command.item_index?)
            .filter(|it| it.completed_at.is_none())?;
        (item.status, item.completed_at) = (ItemStatus::Completed, Some(Timestamp::now()));
        let payload = item.payload.as_mut()?;
        command.record_exit(payload, output, code);
        if let ItemPayload::CommandExecution(payload) = payload {
            payload.background_reason = Some(BACKGROUND_REASON.into());
        }
        let params = ItemNotification::new(item.clone(), &run.thread).with_turn_id(&run.turn);
        self.publish::<ItemCompleted>(&run.thread, Audience::Commands, &params);
        Some(())
    }

    pub(super) fn list_terminals(
        &mut self,
        call: Call<TerminalList>,
        params: TerminalListParams,
    ) -> Outcome {
        let is_selected = |it: &&Terminal| {
            params
                .thread_id
                .iter()
                .all(|id| *id == it.command.invocation.run.thread)
        };
        let terminals: Vec<_> = self
            .terminals
            .iter()
            .rev()
            .filter(is_selected)
            .map(|it| it.describe(self.rules()))
            .collect();
        self.reply_json(call, json!({ "terminals": terminals }))
    }

    pub(super) fn stop_terminal(
        &mut self,
        call: Call<TerminalStop>,
        params: TerminalStopParams,
    ) -> Outcome {
        let session_id = required(params.session_id, "sessionId")?;
        self.exit_terminal(&session_id, "", None);
        let terminal = self
            .terminals
            .iter()
            .find(|it| it.command.session_id == session_id);
        let terminal = terminal.ok_or_else(|| {
            Rejection::invalid_params(format!("There is no terminal '{session_id}'."))
        })?;
        self.reply_json(call, json!({ "terminal": terminal.describe(self.rules()) }))
    }
}
