//! The agent's calls of the server's own tools.

use serde_json::{Value, json};

use super::{Agent, Approval, Turn};
use crate::{
    model::{ToolFailure, ToolOutput, approves},
    state::Invocation,
};

/// A call of one of the server's own tools that has not returned: its `toolCall` item is open.
///
/// ```
/// # use dotcraft_testkit::{Agent, Approval};
/// # use serde_json::json;
/// # async fn example(agent: Agent) {
/// let call = agent.start_tool("ReadFile", json!({ "path": "/etc/hosts" })).await;
/// if call.ask_approval(Approval::file("read", "/etc/hosts")).await {
///     call.complete("127.0.0.1 localhost");
/// }
/// # }
/// ```
#[derive(Debug)]
#[must_use = "the call stays open until it is completed or its turn ends"]
pub struct RunningTool {
    agent: Agent,
    name: String,
    pub(super) invocation: Invocation,
}

impl RunningTool {
    /// Asks for an approval of this call, and returns whether it was given. A refusal fails the
    /// call with `tool_approval_rejected`.
    pub async fn ask_approval(&self, mut approval: Approval) -> bool {
        approval.call_id = Some(self.invocation.call_id.clone());
        let is_approved = approves(&self.agent.ask_approval(approval).await);
        if !is_approved {
            let message = format!("Tool '{}' approval was rejected.", self.name);
            self.close(ToolOutput::from_failure(
                ToolFailure::ApprovalRejected,
                message,
            ));
        }
        is_approved
    }

    /// Completes the `toolCall` item, and adds a successful `toolResult`.
    pub fn complete(self, result: impl Into<String>) {
        self.close(ToolOutput::new(result));
    }

    /// Completes the `toolCall` item, and adds a failed `toolResult`.
    pub fn fail(self, error_code: impl Into<String>, message: impl Into<String>) {
        self.close(ToolOutput {
            error_code: Some(error_code.into()),
            ..ToolOutput::new(message)
        });
    }

    pub(super) fn close(&self, output: ToolOutput) {
        self.agent
            .act(|server_state, _| server_state.close_built_in_call(&self.invocation, output));
    }
}

impl Agent {
    pub(super) fn create_invocation(&self) -> Invocation {
        self.act(|server_state, run| {
            server_state.create_invocation(run, self.script_call_id.clone())
        })
    }

    /// Streams a call's arguments in two deltas, unless a script makes the call.
    pub(super) fn stream_arguments(&self, index: usize, json: &str) {
        if self.script_call_id.is_none() {
            self.act(|server_state, run| server_state.stream_arguments(run, index, json));
        }
    }

    /// Starts one of the server's own tools: a `toolCall` item whose arguments are streamed. As on
    /// the server, the item completes, and has its arguments, only when the tool returns.
    pub async fn start_tool(&self, name: &str, arguments: Value) -> RunningTool {
        self.require_fake("start_tool");
        let (invocation, text) = (self.create_invocation(), arguments.to_string());
        let index = self
            .act(|server_state, _| server_state.open_built_in_call(&invocation, name, arguments));
        if let Some(index) = index {
            self.stream_arguments(index, &text);
        }
        tokio::task::consume_budget().await;
        self.act(|server_state, _| server_state.start_execution(&invocation));
        RunningTool {
            agent: self.clone(),
            name: name.to_owned(),
            invocation,
        }
    }

    /// [Starts](Self::start_tool) one of the server's own tools, and completes it with `result`.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use serde_json::json;
    /// # async fn example(agent: Agent) {
    /// agent.run_tool("ReadFile", json!({ "path": "a.rs" }), "fn main() {}").await;
    /// # }
    /// ```
    pub async fn run_tool(&self, name: &str, arguments: Value, result: &str) {
        if let Some(session) = self.session() {
            return drop(
                self.call_built_in(session, "run_tool", name, arguments)
                    .await,
            );
        }
        self.start_tool(name, arguments).await.complete(result);
    }

    /// Calls the tool `CodeMode` with `code`, which is not executed: `calls` stands for it. The
    /// tool calls in `calls` are nested in that call, as they are when a model uses code mode.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Turn};
    /// # use serde_json::json;
    /// # async fn example(agent: Agent) {
    /// let calls = Turn::new().call_tool("lookup", json!({ "id": 7 }));
    /// agent.run_script("await tools.lookup({ id: 7 })", calls).await;
    /// # }
    /// ```
    pub async fn run_script(&self, code: &str, calls: Turn) {
        if let Some(session) = self.session() {
            if !session.get_request().has_tool("CodeMode") {
                self.reject_step("run_script", "code mode is off");
            }
            return calls.play(self).await;
        }
        let call = self.start_tool("CodeMode", json!({ "code": code })).await;
        let call_id = &call.invocation.call_id;
        calls
            .play(&Self {
                script_call_id: Some(call_id.clone()),
                ..self.clone()
            })
            .await;
        let call_count = self
            .shared
            .read(|server_state| server_state.count_nested_calls(&call.invocation));
        call.close(ToolOutput {
            structured_content: Some(
                json!({ "status": "completed", "wallTimeMs": 0, "nestedCalls": call_count }),
            ),
            ..ToolOutput::new("Script completed")
        });
    }

    /// Calls `WriteFile`. The result has the file's diff from 0.9.9, and a path outside the
    /// workspace needs an approval. The file exists only in the fake's memory.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// agent.write_file("notes.txt", "one\ntwo\n").await;
    /// agent.edit_file("notes.txt", "two", "three").await;
    /// # }
    /// ```
    pub async fn write_file(&self, path: &str, content: &str) {
        let arguments = json!({ "path": path, "content": content });
        if let Some(session) = self.session() {
            return drop(
                self.call_built_in(session, "write_file", "WriteFile", arguments)
                    .await,
            );
        }
        let call = self.start_tool("WriteFile", arguments).await;
        if self.authorize_file(&call, "write", path).await {
            let (byte_count, line_count) = (content.len(), content.split('\n').count());
            let summary =
                format!("Successfully wrote {byte_count} bytes ({line_count} lines) to {path}");
            self.act(|server_state, _| {
                server_state.write_file(&call.invocation, path, content, summary)
            });
        }
    }

    /// Calls `EditFile`, which replaces the first `old_text` and is otherwise like
    /// [`write_file`](Self::write_file). A file that was not written has the one line `old_text`.
    pub async fn edit_file(&self, path: &str, old_text: &str, new_text: &str) {
        let arguments = json!({ "path": path, "oldText": old_text, "newText": new_text });
        if let Some(session) = self.session() {
            return drop(
                self.call_built_in(session, "edit_file", "EditFile", arguments)
                    .await,
            );
        }
        let call = self.start_tool("EditFile", arguments).await;
        if !self.authorize_file(&call, "edit", path).await {
            return;
        }
        let content = self.act(|server_state, _| {
            server_state.read_or_create_file(path, &format!("{old_text}\n"))
        });
        let Some((before, after)) = content.split_once(old_text) else {
            return call.fail(
                "tool_execution_failed",
                format!("'oldText' was not found in {path}."),
            );
        };
        let [line_number, old_count, new_count] =
            [before, old_text, new_text].map(|text| text.split('\n').count());
        let summary = format!(
            "Successfully edited {path} at line {line_number} ({old_count} -> {new_count} lines)"
        );
        self.act(|server_state, _| {
            server_state.write_file(
                &call.invocation,
                path,
                &[before, new_text, after].concat(),
                summary,
            )
        });
    }

    async fn authorize_file(&self, call: &RunningTool, operation: &str, path: &str) -> bool {
        let approval = Approval::file(operation, path).scope_key(format!("file:{operation}"));
        self.is_in_workspace(path) || call.ask_approval(approval).await
    }

    pub(super) fn is_in_workspace(&self, path: &str) -> bool {
        self.shared.read(|server_state| {
            server_state
                .running(&self.run)
                .is_none_or(|(thread, _)| thread.contains_path(path))
        })
    }
}
