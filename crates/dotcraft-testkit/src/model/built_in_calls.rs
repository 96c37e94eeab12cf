//! Calls of the server's own tools. Each is a `toolCall` item, which completes only after its tool
//! has run, and then a `toolResult` item.

use dotcraft_wire::*;
use serde_json::{Value, json};

use super::{
    items::from_json,
    tool_results::{ToolFailure, create_text_content},
};
use crate::state::{Invocation, OpenCall, ServerState, TurnKey};

/// For each tool: its `sourceId`, its `presentationId`, and the `operation` of its presentation.
const PRESENTATIONS: &[(&str, &str, &str, Option<&str>)] = &[
    ("CodeMode", "code-mode", "core.code-mode", None),
    ("EditFile", "core-native", "core.file-write", Some("edit")),
    ("Exec", "core-native", "core.shell", Some("exec")),
    (
        "RequestUserInput",
        "mode-native",
        "core.request-user-input",
        None,
    ),
    (
        "RequestUserInputAsync",
        "user-coordination",
        "core.request-user-input-async",
        None,
    ),
    (
        "SendUserMessageAsync",
        "user-coordination",
        "core.send-user-message-async",
        None,
    ),
    ("SpawnAgent", "core-native", "core.subagent", Some("spawn")),
    ("TodoWrite", "mode-native", "core.todo", Some("todoWrite")),
    ("WriteFile", "core-native", "core.file-write", Some("write")),
];

/// What a built-in tool returns.
#[derive(Default)]
pub(crate) struct ToolOutput {
    pub(crate) text: String,
    pub(crate) error_code: Option<String>,
    pub(crate) structured_content: Option<Value>,
    /// The tool ran on the workspace's host, which its result reports in `_meta`.
    pub(crate) is_local: bool,
}

impl ToolOutput {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(crate) fn from_failure(failure: ToolFailure, message: impl Into<String>) -> Self {
        Self {
            error_code: Some(failure.code().to_owned()),
            ..Self::new(message)
        }
    }
}

impl ServerState {
    pub(crate) fn create_invocation(
        &mut self,
        run: &TurnKey,
        script_call_id: Option<String>,
    ) -> Invocation {
        if let (Some(script), Some((_, active))) = (&script_call_id, self.running_mut(run)) {
            *active
                .work
                .nested_call_counts
                .entry(script.clone())
                .or_default() += 1;
        }
        Invocation {
            run: run.clone(),
            call_id: self.next_id("call"),
            script_call_id,
        }
    }

    /// The members that a tool's `toolCall` and `toolResult` have in common.
    fn describe_call(&self, call_id: &str, name: &str) -> Value {
        let mut members = json!({ "callId": call_id, "toolName": name, "providerFlatName": name });
        if !self.rules().has_built_in_tool(name) {
            return members;
        }
        let presentation = PRESENTATIONS.iter().find(|(tool, ..)| *tool == name);
        let source_id = presentation.map_or("core-native", |(_, source_id, ..)| source_id);
        members["toolDefinitionId"] = json!(format!("CoreNative:{source_id}:{name}"));
        members["runtimeBindingId"] = json!(format!("native:{source_id}:{name}:1"));
        members["bindingRevision"] = json!(1);
        members["snapshotRevision"] = json!(1);
        members["source"] =
            json!({ "kind": "CoreNative", "sourceId": source_id, "sourceToolId": name });
        if name == "CodeMode" {
            members["runtimeBindingId"] = json!("code-mode:CodeMode");
        } else {
            members["source"]["origin"] = json!("native");
        }
        if let Some((.., presentation_id, operation)) = presentation {
            let has_operation =
                self.rules().names_every_operation || !["Exec", "TodoWrite"].contains(&name);
            let options = operation
                .filter(|_| has_operation)
                .map_or(json!({}), |it| json!({ "operation": it }));
            members["presentation"] =
                json!({ "presentationId": presentation_id, "options": options });
        }
        members
    }

    /// Starts the `toolCall` item, and returns its index. Only a call from a script has its
    /// arguments from the start: a model streams them.
    pub(crate) fn open_built_in_call(
        &mut self,
        invocation: &Invocation,
        name: &str,
        arguments: Value,
    ) -> Option<usize> {
        let mut payload: ToolCallPayload = from_json(self.describe_call(&invocation.call_id, name));
        payload.arguments = invocation
            .script_call_id
            .as_ref()
            .map(|_| arguments.clone());
        let call_index =
            self.open_invocation_item(invocation, ItemKind::ToolCall, payload.into())?;
        self.running_mut(&invocation.run)?
            .1
            .work
            .open_calls
            .push(OpenCall {
                invocation: invocation.clone(),
                tool_name: name.to_owned(),
                arguments,
                call_index,
                execution_index: None,
                command_index: None,
            });
        Some(call_index)
    }

    pub(super) fn find_open_call(&mut self, invocation: &Invocation) -> Option<&mut OpenCall> {
        let calls = &mut self.running_mut(&invocation.run)?.1.work.open_calls;
        calls
            .iter_mut()
            .find(|call| call.invocation.call_id == invocation.call_id)
    }

    /// Marks the end of the arguments and the start of the tool.
    pub(crate) fn start_execution(&mut self, invocation: &Invocation) -> Option<()> {
        let call = self.find_open_call(invocation)?;
        let tool_name = call.tool_name.clone();
        if self.running(&invocation.run)?.1.work.has_execution_items {
            let payload = ToolExecutionPayload::builder()
                .call_id(&invocation.call_id)
                .status(ToolStatus::InProgress)
                .tool_name(tool_name)
                .build();
            let index =
                self.open_invocation_item(invocation, ItemKind::ToolExecution, payload.into());
            self.find_open_call(invocation)?.execution_index = index;
        }
        Some(())
    }

    /// Completes the items of a call, and adds its `toolResult`.
    pub(crate) fn close_built_in_call(
        &mut self,
        invocation: &Invocation,
        output: ToolOutput,
    ) -> Option<()> {
        let run = &invocation.run;
        let calls = &mut self.running_mut(run)?.1.work.open_calls;
        let call = calls
            .extract_if(.., |call| call.invocation.call_id == invocation.call_id)
            .next()?;
        let success = output.error_code.is_none();
        let status = match output.error_code.as_deref() {
            None => ToolStatus::Completed,
            Some(code) if code == ToolFailure::Cancelled.code() => ToolStatus::Cancelled,
            Some(_) => ToolStatus::Failed,
        };
        for index in call.command_index.into_iter().chain(call.execution_index) {
            self.close_item(run, index, |payload| match payload {
                ItemPayload::CommandExecution(command) => {
                    (command.status, command.duration_ms) = (status.clone(), Some(0));
                    if command.aggregated_output.is_empty() {
                        command.aggregated_output.clone_from(&output.text);
                    }
                }
                ItemPayload::ToolExecution(execution) => {
                    (execution.status, execution.success) = (status.clone(), Some(success));
                }
                _ => {}
            });
        }
        self.close_item(run, call.call_index, |payload| {
            if let ItemPayload::ToolCall(payload) = payload {
                payload.arguments = Some(call.arguments);
            }
        });

        let mut members = self.describe_call(&invocation.call_id, &call.tool_name);
        (members["result"], members["success"]) = (json!(output.text), json!(success));
        let mut result: ToolResultPayload = from_json(members);
        result.duration_ms = result.source.as_ref().map(|_| 0);
        result.structured_content = output.structured_content;
        result.meta = (output.is_local && self.rules().reports_execution_target)
            .then(|| json!({ "executionTarget": "local" }));
        match output.error_code {
            None => result.content_items = Some(vec![create_text_content(output.text)]),
            code => (result.error_code, result.error_message) = (code, Some(output.text)),
        }
        let index = self.open_invocation_item(invocation, ItemKind::ToolResult, result.into())?;
        self.close_item(run, index, |_| {});
        Some(())
    }

    /// How many calls the script of a `CodeMode` call has made.
    pub(crate) fn count_nested_calls(&self, script: &Invocation) -> usize {
        self.running(&script.run).map_or(0, |(_, active)| {
            active
                .work
                .nested_call_counts
                .get(&script.call_id)
                .copied()
                .unwrap_or(0)
        })
    }

    /// Fails a turn's open calls, innermost first.
    pub(super) fn fail_built_in_calls(
        &mut self,
        run: &TurnKey,
        failure: ToolFailure,
        message: &str,
    ) {
        while let Some(call) = self
            .running(run)
            .and_then(|(_, active)| active.work.open_calls.last())
        {
            let invocation = call.invocation.clone();
            self.close_built_in_call(&invocation, ToolOutput::from_failure(failure, message));
        }
    }
}
