//! The agent's use of MCP servers.

use std::time::Duration;

use dotcraft_wire::{ItemPayload, McpServerToolCallResult, ToolStatus};
use serde_json::{Value, json};

use super::{Agent, Approval};
use crate::{
    McpCall,
    model::{ToolFailure, approves},
};

/// How long a turn waits for its thread's MCP servers before it runs without them.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(1);

impl Agent {
    pub(super) async fn wait_for_mcp_servers(&self) {
        self.act(|server_state, run| server_state.sync_mcp_servers(&run.thread));
        let started = self
            .shared
            .until(|server_state| (!server_state.is_mcp_starting(&self.run.thread)).then_some(()));
        let _ = tokio::time::timeout(STARTUP_TIMEOUT, started).await;
        self.act(|server_state, run| server_state.snapshot_mcp_servers(run));
    }

    /// Calls a tool of an MCP server, after an approval unless the tool is read-only.
    /// The result's text becomes the [answer](Self::last_answer).
    ///
    /// A turn has only the servers that were ready when it started. From 0.19.3 it waits one second
    /// for them. A call of any other tool fails with `tool_not_found`.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use serde_json::json;
    /// # async fn example(agent: Agent) {
    /// let result = agent.call_mcp_tool("docs", "search", json!({ "query": "threads" })).await;
    /// assert_eq!(result.is_error, Some(false));
    /// # }
    /// ```
    pub async fn call_mcp_tool(
        &self,
        server: &str,
        tool: &str,
        arguments: Value,
    ) -> McpServerToolCallResult {
        if let Some(session) = self.session() {
            let call = (format!("mcp__{server}__{tool}"), arguments).into();
            let is_success = self
                .call_tool_as_model(session, "call_mcp_tool", call)
                .await
                .success;
            return McpCall::text(self.last_answer().map_or_default(|answer| answer.text))
                .with_is_error(!is_success);
        }
        let handler = self
            .shared
            .read(|server_state| server_state.find_offered_mcp_tool(&self.run, server, tool));
        let Some(handler) = handler else {
            let result = self
                .call_tool((format!("mcp__{server}__{tool}"), arguments))
                .await;
            return McpCall::error(result.error_message.unwrap_or_default());
        };
        let invocation = self.create_invocation();
        let Some(index) = self.act(|server_state, _| {
            server_state.open_mcp_call(&invocation, server, tool, &arguments)
        }) else {
            return std::future::pending().await;
        };
        self.stream_arguments(index, &arguments.to_string());
        let mut approval = Approval::new("mcp", tool, format!("mcp__{server}.{tool}"));
        approval.call_id = Some(invocation.call_id);
        let is_read_only = self
            .shared
            .read(|server_state| server_state.is_read_only_mcp_tool(&self.run, server, tool));
        let is_approved = is_read_only || approves(&self.ask_approval(approval).await);
        let context = McpCall {
            shared: self.shared.clone(),
            server: server.to_owned(),
            thread: self.run.thread.clone(),
            turn: Some(self.run.turn.clone()),
            arguments: arguments.clone(),
        };
        let result = match is_approved {
            true => context.run_handler(tool, handler).await,
            false => McpCall::protocol_error(),
        };

        let success = result.is_error != Some(true);
        let contents = result.content.iter().filter_map(Value::as_array).flatten();
        let text = contents
            .filter_map(|content| content["text"].as_str())
            .collect::<Vec<_>>()
            .join("\n");
        let mut members = json!({
            "arguments": arguments,
            "status": if success { ToolStatus::Completed } else { ToolStatus::Failed },
            "durationMs": 0,
            "content": result.content,
            "modelContentItems": result.content,
            "structuredContent": result.structured_content,
            "_meta": result.meta,
        "isError": !success,
            "success": success,
        });
        if !success {
            members["errorCode"] = json!(if is_approved {
                "tool_execution_failed"
            } else {
                ToolFailure::ApprovalRejected.code()
            });
            members["errorMessage"] = json!(if is_approved {
                &text
            } else {
                "The call was not approved."
            });
        }
        self.act(|server_state, run| {
            server_state.close_item(run, index, |payload| {
                if let ItemPayload::McpToolCall(call) = payload {
                    crate::model::merge_members(&mut **call, members);
                }
            });
        });
        self.remember(success, text);
        result
    }
}
