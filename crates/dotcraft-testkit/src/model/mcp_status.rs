//! The state of MCP servers, and how it is reported.

use std::collections::BTreeMap;

use dotcraft_wire::*;
use serde_json::{Value, json};

use crate::{McpServer, McpState, release::Rules};

/// A server as one thread, or the workspace, sees it.
pub(super) struct ServerView {
    pub(super) server: McpServer,
    /// The thread that declared it, unless the workspace did.
    pub(super) owner: Option<ThreadId>,
    pub(super) generation: i64,
}

impl ServerView {
    pub(super) fn origin_kind(&self) -> &'static str {
        if self.owner.is_some() {
            "thread"
        } else {
            "workspace"
        }
    }

    fn describe_origin(&self, rules: &Rules) -> Value {
        let mut origin = json!({
            "kind": self.origin_kind(),
            "threadId": self.owner,
            "declaredName": self.owner.as_ref().map(|_| &self.server.name),
            "pluginId": null,
            "pluginDisplayName": null,
        });
        if !rules.additional_mcp_servers {
            origin["bindingId"] = Value::Null;
        }
        origin
    }

    /// The members that a status and a status update have in common.
    fn describe_health(&self, error_member: &str) -> Value {
        let server = &self.server;
        let needs_login = server.state == McpState::NeedsLogin;
        let error = match &server.state {
            McpState::Failed(error) => Some(error.as_str()),
            McpState::NeedsLogin if server.logged_in => Some("MCP authentication must be renewed."),
            McpState::NeedsLogin => Some("MCP authentication is required."),
            _ => None,
        };
        json!({
            "name": server.name,
            "transport": if server.is_http || needs_login || server.logged_in { "streamableHttp" } else { "stdio" },
            "authStatus": match (needs_login, server.logged_in) {
                (true, _) => "notLoggedIn",
                (false, true) => "oAuth",
                (false, false) => "unsupported",
            },
            "failureReason": (needs_login && server.logged_in).then_some("reauthenticationRequired"),
            error_member: error,
        })
    }

    pub(super) fn to_update(&self, thread: Option<&ThreadId>, rules: &Rules) -> Value {
        let mut update = self.describe_health("error");
        update["status"] = json!(match self.server.state {
            McpState::Starting => "starting",
            McpState::Ready => "ready",
            McpState::Disabled => "cancelled",
            McpState::Failed(_) | McpState::NeedsLogin => "failed",
        });
        if rules.mcp_updates_name_thread {
            update["threadId"] = json!(thread);
        }
        if rules.starts_mcp_lazily {
            let has_finished =
                !matches!(self.server.state, McpState::Starting | McpState::Disabled);
            update["origin"] = self.describe_origin(rules);
            update["durationMs"] = json!(
                has_finished
                    .then_some(self.server.startup_time.as_secs_f64() * 1000.0)
                    .map(|millis| millis as i64)
            );
        }
        update
    }

    pub(super) fn startup_state(&self) -> &'static str {
        match self.server.state {
            McpState::Starting => "starting",
            McpState::Ready => "ready",
            McpState::Disabled => "disabled",
            McpState::Failed(_) | McpState::NeedsLogin => "error",
        }
    }

    pub(super) fn to_status(&self, with_resources: bool, rules: &Rules) -> Value {
        let server = &self.server;
        let is_ready = server.state == McpState::Ready;
        let tools = server.tools.iter().filter(|_| is_ready);
        let describe_tool = |tool: &McpRuntimeTool| {
            json!({
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.input_schema,
                "outputSchema": tool.output_schema,
            })
        };
        let tools: BTreeMap<_, _> = tools
            .map(|(name, (tool, _))| (name, describe_tool(tool)))
            .collect();
        let resources = server
            .resources
            .keys()
            .filter(|_| is_ready && with_resources);
        let resources: Vec<_> = resources
            .map(|uri| json!({ "uri": uri, "name": uri }))
            .collect();
        let mut status = self.describe_health("lastError");
        let members = json!({
            "declaredName": server.name,
            "runtimeName": server.name,
            "origin": self.describe_origin(rules),
            "generation": self.generation,
            "enabled": server.state != McpState::Disabled,
            "authState": if server.state == McpState::NeedsLogin { "loginRequired" } else { "notRequired" },
            "startupState": self.startup_state(),
            "toolCount": tools.len(),
            "tools": tools,
            "resourceCount": resources.len(),
            "resources": resources,
            "resourceTemplateCount": 0,
            "resourceTemplates": [],
        "serverInfo": null,
        });
        for (name, value) in members.as_object().into_iter().flatten() {
            status[name] = value.clone();
        }
        match rules.mcp_server_capabilities {
            true => {
                status["serverCapabilities"] =
                    json!(is_ready.then(|| json!({ "resources": {}, "tools": {} })))
            }
            false => {
                status["serverInfo"] =
                    json!(is_ready.then(|| json!({ "name": server.name, "version": "1.0.0" })))
            }
        }
        status
    }
}
