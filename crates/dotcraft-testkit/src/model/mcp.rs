//! The MCP runtime methods, and the agent's calls of MCP tools.

use std::time::Duration;

use dotcraft_wire::{methods::*, *};
use serde_json::{Value, json};

use super::{call::Call, items::from_json, mcp_status::ServerView};
use crate::{
    McpCall, McpState, Message,
    mcp::ToolHandler,
    rejection::{Outcome, Rejection, ensure, non_blank, required},
    state::{Invocation, Login, ServerState, TurnKey},
};

/// The scopes that every fake MCP server advertises.
const DEFAULT_SCOPES: [&str; 2] = ["read", "write"];

fn create_not_found(name: &str) -> Rejection {
    Rejection::mcp_server_not_found(format!("There is no MCP server '{name}'."))
}

/// The server writes every member of a call's result, even as null.
fn describe_result(result: McpServerToolCallResult) -> Value {
    json!({
        "content": result.content,
        "structuredContent": result.structured_content,
        "isError": result.is_error == Some(true),
        "_meta": result.meta,
    })
}

impl ServerState {
    /// The server has no MCP runtime for an archived thread, and reports that `M` does not exist.
    fn check_mcp_thread<M: Method>(&self, thread: Option<&ThreadId>) -> Outcome {
        match thread {
            Some(id) if self.is_mcp_closed(id)? => Err(Rejection::method_not_found(M::NAME)),
            _ => Ok(()),
        }
    }

    fn is_mcp_closed(&self, thread: &ThreadId) -> Outcome<bool> {
        Ok(self.thread(thread)?.header.status == ThreadStatus::Archived
            && self.rules().archiving_stops_mcp)
    }

    pub(super) fn list_mcp_servers(
        &mut self,
        call: Call<McpServerStatusList>,
        params: McpServerStatusListParams,
    ) -> Outcome {
        let server_name = json!(params)["serverName"].as_str().map(str::to_owned);
        let server_name = server_name.filter(|_| self.rules().starts_mcp_lazily);
        let thread = params.thread_id;
        let detail = params.detail.unwrap_or(McpStatusDetail::Full);
        let is_full = detail == McpStatusDetail::Full;
        ensure(
            is_full || detail == McpStatusDetail::ToolsAndAuthOnly,
            "'detail' must be 'full' or 'toolsAndAuthOnly'.",
        )?;
        self.check_mcp_thread::<McpServerStatusList>(thread.as_ref())?;
        let mut names: Vec<_> = self
            .list_server_views(thread.as_ref())
            .into_iter()
            .map(|view| view.server.name)
            .collect();
        names.retain(|name| {
            server_name
                .as_ref()
                .is_none_or(|it| it.eq_ignore_ascii_case(name))
        });
        let start = non_blank(&params.cursor).map_or(Some(0), |cursor| cursor.parse().ok());
        let start = start.filter(|start| *start <= names.len());
        let start = start.ok_or_else(|| Rejection::invalid_params("'cursor' is invalid."))?;
        let end = names
            .len()
            .min(start + params.limit.unwrap_or(100).clamp(1, 500) as usize);
        let next_cursor = (end < names.len()).then(|| end.to_string());
        let page = names[start..end].to_vec();

        self.when_mcp_started(thread.clone(), page.clone(), move |server_state| {
            let views = server_state.list_server_views(thread.as_ref());
            let views = views.iter().filter(|view| page.contains(&view.server.name));
            let data: Vec<_> = views
                .map(|view| view.to_status(is_full, server_state.rules()))
                .collect();
            server_state.respond(call, Ok(json!({ "data": data, "nextCursor": next_cursor })));
        });
        Ok(())
    }

    pub(super) fn read_mcp_resource(
        &mut self,
        call: Call<McpServerResourceRead>,
        params: McpServerResourceReadParams,
    ) -> Outcome {
        let name = required(non_blank(&params.server), "server")?.to_owned();
        let uri = required(non_blank(&params.uri), "uri")?.to_owned();
        let thread = params.thread_id;
        self.check_mcp_thread::<McpServerResourceRead>(thread.as_ref())?;
        self.when_mcp_started(thread.clone(), vec![name.clone()], move |server_state| {
            server_state.respond(
                call,
                server_state.read_resource(thread.as_ref(), &name, &uri),
            );
        });
        Ok(())
    }

    fn read_resource(
        &self,
        thread: Option<&ThreadId>,
        name: &str,
        uri: &str,
    ) -> Outcome<McpServerResourceReadResult> {
        let view = self
            .find_server_view(thread, name)
            .ok_or_else(|| match thread {
                None if self.rules().starts_mcp_lazily => create_not_found(name),
                _ => {
                    (self.rules().missing_mcp_server)(format!("MCP server '{name}' was not found."))
                }
            })?;
        if view.server.state != McpState::Ready {
            let state = view.startup_state();
            return Err(Rejection::internal(format!(
                "MCP server '{name}' is not currently available ({state})."
            )));
        }
        let content = view.server.resources.get(uri);
        let content =
            content.ok_or_else(|| Rejection::internal(format!("Unknown resource {uri}.")))?;
        let contents = if content.is_array() {
            content.clone()
        } else {
            json!([content])
        };
        Ok(McpServerResourceReadResult::default().with_contents(contents))
    }

    /// Unlike the other methods, a call needs the server's name in its exact case.
    fn find_mcp_tool(
        &self,
        thread: &ThreadId,
        server: &str,
        tool: &str,
    ) -> Option<(ServerView, ToolHandler)> {
        let view = self.find_server_view(Some(thread), server)?;
        let handler = view.server.tools.get(tool)?.1.clone();
        (view.server.name == server && view.server.state == McpState::Ready)
            .then_some((view, handler))
    }

    /// Asks for no approval and checks no schema.
    pub(super) fn call_mcp_tool(
        &mut self,
        call: Call<McpServerToolCall>,
        params: McpServerToolCallParams,
    ) -> Outcome {
        let thread = required(params.thread_id, "threadId")?;
        let server = required(non_blank(&params.server), "server")?.to_owned();
        let tool = required(non_blank(&params.tool), "tool")?.to_owned();
        if self.is_mcp_closed(&thread)? {
            return Err(Rejection::internal(format!(
                "Thread '{thread}' is not active."
            )));
        }
        let arguments = Value::Object(params.arguments.into_iter().flatten().collect());
        self.when_mcp_started(
            Some(thread.clone()),
            vec![server.clone()],
            move |server_state| {
                let found = server_state.find_mcp_tool(&thread, &server, &tool);
                let Some(((_, handler), shared)) = found.zip(server_state.shared.upgrade()) else {
                    return server_state
                        .respond(call, Ok(describe_result(McpCall::protocol_error())));
                };
                let context = McpCall {
                    shared: shared.clone(),
                    server,
                    thread,
                    turn: None,
                    arguments,
                };
                tokio::spawn(async move {
                    let result = context.run_handler(&tool, handler).await;
                    shared.read(|server_state| {
                        server_state.respond(call, Ok(describe_result(result)))
                    });
                });
            },
        );
        Ok(())
    }

    /// The handler of a tool that the turn was offered when it started.
    pub(crate) fn find_offered_mcp_tool(
        &self,
        run: &TurnKey,
        server: &str,
        tool: &str,
    ) -> Option<ToolHandler> {
        self.running(run)?.1.work.mcp_servers.get(server)?;
        Some(self.find_mcp_tool(&run.thread, server, tool)?.1)
    }

    pub(crate) fn is_read_only_mcp_tool(&self, run: &TurnKey, server: &str, tool: &str) -> bool {
        let view = self.find_server_view(Some(&run.thread), server);
        view.is_some_and(|view| view.server.read_only_tools.contains(tool))
    }

    /// Starts the `mcpToolCall` item of a call, and returns its index.
    pub(crate) fn open_mcp_call(
        &mut self,
        invocation: &Invocation,
        server: &str,
        tool: &str,
        arguments: &Value,
    ) -> Option<usize> {
        let view = self.find_server_view(Some(&invocation.run.thread), server)?;
        let (origin, generation) = (view.origin_kind(), view.generation);
        let mut payload: McpToolCallPayload = from_json(json!({
            "callId": invocation.call_id,
            "namespace": format!("mcp__{server}"),
            "toolName": tool,
            "providerFlatName": format!("mcp__{server}__{tool}"),
            "toolDefinitionId": format!("Mcp:{server}:{tool}"),
            "runtimeBindingId": format!("mcp:{server}:{tool}:{generation}"),
            "bindingRevision": generation,
            "snapshotRevision": 1,
            "mcpGeneration": generation,
            "source": { "kind": "Mcp", "sourceId": server, "origin": origin, "sourceToolId": tool },
            "server": server,
            "origin": origin,
            "sourceToolId": tool,
            "status": "inProgress",
        }));
        payload.arguments = invocation
            .script_call_id
            .as_ref()
            .map(|_| arguments.clone());
        self.open_invocation_item(invocation, ItemKind::McpToolCall, payload.into())
    }

    pub(super) fn begin_login(
        &mut self,
        call: Call<McpServerOauthLogin>,
        params: McpServerOAuthLoginParams,
    ) -> Outcome {
        let (name, thread) = (required(non_blank(&params.name), "name")?, params.thread_id);
        self.check_mcp_thread::<McpServerOauthLogin>(thread.as_ref())?;
        let server = self
            .find_server_view(thread.as_ref(), name)
            .ok_or_else(|| create_not_found(name))?
            .server;
        if server.state != McpState::NeedsLogin {
            let detail =
                format!("MCP server '{name}' does not currently require OAuth authentication.");
            return Err(Rejection::invalid_request(detail));
        }
        let id = self.next_serial();
        self.mcp.logins.insert(
            id,
            Login {
                client: call.client,
                server: server.name,
                thread,
            },
        );
        let scopes = params.scopes.filter(|_| self.rules().obeys_login_scopes);
        let mut url = format!("https://login.invalid/authorize?state={id}");
        match scopes.map_or_else(|| DEFAULT_SCOPES.join("+"), |scopes| scopes.join("+")) {
            scope if scope.is_empty() => {}
            scope => url += &format!("&scope={scope}"),
        }
        self.reply(
            call,
            &McpServerOAuthLoginResult::default().with_authorization_url(url),
        )?;

        let timeout = params
            .timeout_secs
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match (server.login_outcome, timeout) {
            (Some(outcome), _) => self.complete_login(id, outcome),
            (None, Some(timeout)) => self.after(timeout, move |server_state| {
                server_state.complete_login(id, Err("A task was canceled.".to_owned()));
            }),
            (None, None) => {}
        }
        Ok(())
    }

    /// The newest login to `server` that is in progress.
    pub(crate) fn pending_login(&self, server: &str) -> Option<u64> {
        self.mcp
            .logins
            .iter()
            .rev()
            .find(|(_, login)| login.server == server)
            .map(|(id, _)| *id)
    }

    pub(crate) fn complete_login(&mut self, id: u64, outcome: Result<(), String>) {
        let Some(Login {
            client,
            server,
            thread,
        }) = self.mcp.logins.remove(&id)
        else {
            return;
        };
        if let Some(definition) = self
            .mcp
            .find_definition(&server)
            .filter(|_| outcome.is_ok())
        {
            definition.logged_in = true;
            let _ = self.set_mcp_state(&server, McpState::Ready);
        }
        let mut params = McpServerOAuthLoginCompletedNotification::default()
            .with_name(server)
            .with_success(outcome.is_ok());
        (params.thread_id, params.error) = (thread, outcome.err());
        self.notify(
            client,
            &Message::notification::<McpServerOauthLoginCompleted>(&params),
        );
    }

    /// The server does not read its configuration file again, so nothing changes.
    pub(super) fn reload_mcp_servers(
        &mut self,
        call: Call<ConfigMcpServerReload>,
        _: RpcEmpty,
    ) -> Outcome {
        self.reply(call, &McpServerReloadResult::default())
    }
}
