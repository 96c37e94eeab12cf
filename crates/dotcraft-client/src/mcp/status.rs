//! Reads the status of one MCP server, to wait for it or to explain a failure.

use std::{sync::Arc, time::Duration};

use dotcraft_wire::{
    McpAuthStatus, McpServerRuntimeStatus, McpServerStartupStatusUpdatedNotification,
    McpStartupState, McpStatusDetail, ThreadId, methods,
};

use super::name::is_same_server;
use crate::{
    Client, Error, ErrorKind, Pages, Result, connection::Connection, error_detail::Detail,
    notifications::Notifications, release::Capability,
};

/// The status updates of a thread's servers reach only the clients that follow the thread.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Returns the current connection, if its server has the MCP runtime.
pub(super) async fn connect_to_runtime(client: &Client) -> Result<Arc<Connection>> {
    let connection = client.connection().await?;
    connection.require(|it| it.mcp_runtime, "the MCP runtime")?;
    Ok(connection)
}

/// One MCP server of a thread, or of the workspace if `thread_id` is `None`.
#[derive(Clone, Copy)]
pub(super) struct ServerRef<'a> {
    pub(super) client: &'a Client,
    pub(super) thread_id: Option<&'a ThreadId>,
    pub(super) name: &'a str,
}

impl ServerRef<'_> {
    pub(super) async fn wait_until_ready(self) -> Result<McpServerRuntimeStatus> {
        let mut updates = self
            .client
            .notifications::<methods::McpServerStartupStatusUpdated>();
        let deadline = self.client.timeout_policy.for_slow_method();
        let ready = deadline.run(async {
            loop {
                let status = self.get_available_status().await?;
                if is_ready(&status) {
                    return Ok(status);
                }
                let _ =
                    tokio::time::timeout(POLL_INTERVAL, self.wait_for_update(&mut updates)).await;
            }
        });
        ready.await.unwrap_or_else(|| {
            Err(deadline.timeout_error(format_args!(
                "waiting for the MCP server `{}` to be ready",
                self.name
            )))
        })
    }

    /// Waits for an update about this server, or for a gap in `updates`.
    async fn wait_for_update(
        self,
        updates: &mut Notifications<McpServerStartupStatusUpdatedNotification>,
    ) {
        while let Ok(Some(update)) = updates.try_next().await
            && !is_same_server(update.name.as_deref(), Some(self.name))
        {}
    }

    /// Returns the status of a server that is ready or starting.
    ///
    /// Fails with `NotFound` or `McpServerUnavailable` for any other server.
    async fn get_available_status(self) -> Result<McpServerRuntimeStatus> {
        let release = self.client.connection().await?.release;
        let list =
            Pages::<methods::McpServerStatusList>::new(self.client.clone(), Default::default())
                .detail(McpStatusDetail::ToolsAndAuthOnly)
                .params(|params| {
                    params.thread_id = self.thread_id.cloned();
                    // Without this filter, the response waits for every server to start.
                    let can_filter = release.may_have(Capability::McpStatusFilter);
                    params.server_name = can_filter.then(|| self.name.to_owned());
                });
        let mut servers = list.all().await?.into_iter();
        let status = servers
            .find(|status| is_same_server(status.name.as_deref(), Some(self.name)))
            .ok_or_else(|| not_found(format!("there is no MCP server `{}`", self.name)))?;
        let can_start = status.enabled != Some(false) && !needs_login(&status);
        match status.startup_state {
            Some(McpStartupState::Ready) => Ok(status),
            None | Some(McpStartupState::Starting | McpStartupState::Idle) if can_start => {
                Ok(status)
            }
            _ => Err(unavailable(self.name, status)),
        }
    }

    /// Returns the error for a server that is unknown or unavailable, and otherwise `original`.
    pub(super) async fn explain_error(self, original: Error) -> Error {
        let error = self.get_available_status().await.err();
        error.filter(is_server_error).unwrap_or(original)
    }

    /// Returns the cause of a failed call of `tool`, if the status shows it. The AppServer reports
    /// every failure but the tool's own as `isError` without content.
    pub(super) async fn explain_call_failure(self, tool: &str) -> Option<Error> {
        let status = match self.get_available_status().await {
            Ok(status) => status,
            Err(error) => return Some(error).filter(is_server_error),
        };
        let (server, runtime_name) = (self.name, status.name.as_deref().unwrap_or_default());
        if server != runtime_name {
            return Some(not_found(format!(
                "there is no MCP server `{server}`; a tool call needs the exact name `{runtime_name}`"
            )));
        }
        if is_ready(&status)
            && status
                .tools
                .as_ref()
                .is_some_and(|it| !it.contains_key(tool))
        {
            return Some(not_found(format!(
                "the MCP server `{server}` has no tool `{tool}`"
            )));
        }
        // A thread's status stays `ready` after its token is revoked. That of the workspace does not.
        if status.auth_status == Some(McpAuthStatus::OAuth) {
            let in_workspace = Self {
                thread_id: None,
                ..self
            };
            let error = in_workspace.get_available_status().await.err();
            return error.filter(|it| it.mcp_server_status().is_some_and(needs_login));
        }
        None
    }
}

fn is_ready(status: &McpServerRuntimeStatus) -> bool {
    status.startup_state == Some(McpStartupState::Ready)
}

fn needs_login(status: &McpServerRuntimeStatus) -> bool {
    status.auth_status == Some(McpAuthStatus::NotLoggedIn)
}

/// Returns true if `error` is about the MCP server, and not about the status request.
fn is_server_error(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::McpServerUnavailable
    )
}

fn not_found(message: String) -> Error {
    Error::received(ErrorKind::NotFound, message)
}

fn unavailable(server: &str, status: McpServerRuntimeStatus) -> Error {
    let causes = [
        status.startup_state.as_ref().map(|state| state.as_str()),
        needs_login(&status).then_some("not logged in"),
        status.failure_reason.as_ref().map(|reason| reason.as_str()),
        status.last_error.as_deref(),
    ];
    let causes = causes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let message = format!("the MCP server `{server}` is unavailable: {causes}");
    Error::received(ErrorKind::McpServerUnavailable, message)
        .with_detail(Detail::McpServer(Box::new(status)))
}
