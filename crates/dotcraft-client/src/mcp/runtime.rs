//! The handle through which an application uses MCP servers.

use dotcraft_wire::{
    McpServerResourceReadParams, McpServerRuntimeStatus, McpServerStartupStatusUpdatedNotification,
    McpServerStatusListParams, McpServerToolCallParams, Method, RpcEmpty, ThreadId, methods,
};
use serde::Serialize;
use serde_json::Value;

use super::{
    content::{self, McpResource, McpToolOutput},
    inactive_thread::map_inactive_thread_error,
    login::Login,
    status::{ServerRef, connect_to_runtime},
};
use crate::{
    Client, Error, ErrorKind, Pages, Result, error_detail::Detail, notifications::Notifications,
    release::Capability, state::StateInput,
};

/// Inspects and uses MCP servers directly, without the model.
///
/// Servers go by their runtime `name`, as [`status`](Self::status) reports it, and not by the
/// `declared_name` of their configuration.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(client: Client) -> Result<()> {
/// for server in client.mcp_runtime().status().all().await? {
///     println!("{:?}: {:?}", server.name, server.startup_state);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct McpRuntime {
    client: Client,
    thread: Option<ThreadId>,
}

impl Client {
    /// Inspects and uses the MCP servers that the server is configured with.
    pub fn mcp_runtime(&self) -> McpRuntime {
        McpRuntime {
            client: self.clone(),
            thread: None,
        }
    }
}

impl McpRuntime {
    /// The servers that a thread sees, in place of the workspace's.
    #[must_use]
    pub fn thread(self, thread: impl Into<ThreadId>) -> Self {
        Self {
            thread: Some(thread.into()),
            ..self
        }
    }

    /// The servers with their state, tools, resources and `origin`: the workspace, the user, a
    /// plugin, a thread or an app binding.
    ///
    /// Listing resources can take seconds; a `detail` of `ToolsAndAuthOnly` skips it. From DotCraft
    /// 0.19.3, the call also waits until each listed server has started or failed, and without a
    /// [`thread`](Self::thread) it starts temporary copies of them.
    pub fn status(&self) -> Pages<methods::McpServerStatusList> {
        let mut params = McpServerStatusListParams::default();
        params.thread_id.clone_from(&self.thread);
        Pages::new(self.client.clone(), params)
    }

    /// Notifications that a server is starting, is ready or has failed. From DotCraft 0.19.3, they
    /// cover only the threads that the client follows.
    pub fn startup_updates(&self) -> Notifications<McpServerStartupStatusUpdatedNotification> {
        self.client
            .notifications::<methods::McpServerStartupStatusUpdated>()
    }

    /// Waits until a server is ready, and returns its status without resources.
    ///
    /// Fails as soon as it is clear that the server will not be: it has failed, is disabled or
    /// needs a login. [`Client::with_timeout`] sets how long a starting server is waited for.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
    /// let status = mcp.wait_until_ready("docs").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`McpServerUnavailable`](crate::ErrorKind::McpServerUnavailable) if it will not be ready,
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such server, and
    /// [`TimedOut`](crate::ErrorKind::TimedOut) if it keeps starting.
    pub async fn wait_until_ready(&self, server: &str) -> Result<McpServerRuntimeStatus> {
        self.server(server).wait_until_ready().await
    }

    /// Reads a resource that a server lists, or that matches one of its templates.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
    /// let contents = mcp.read_resource("docs", "docs://getting-started").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](ErrorKind::NotFound) for an unknown server,
    /// [`McpServerUnavailable`](ErrorKind::McpServerUnavailable) if it has failed, is disabled or
    /// needs a login, and [`Unsupported`](ErrorKind::Unsupported) if the AppServer has no MCP
    /// runtime. It can also fail [as any call](Client::call).
    pub async fn read_resource(&self, server: &str, uri: &str) -> Result<Vec<McpResource>> {
        let mut params = McpServerResourceReadParams::builder()
            .server(server)
            .uri(uri)
            .build();
        params.thread_id.clone_from(&self.thread);
        connect_to_runtime(&self.client).await?;
        let read = match self
            .client
            .call::<methods::McpServerResourceRead>(params)
            .await
        {
            Ok(read) => read,
            // The error code for an unknown server depends on the release.
            Err(error) if error.server_error().is_some() => {
                let error = map_inactive_thread_error(error, self.thread.as_ref());
                return Err(self.server(server).explain_error(error).await);
            }
            Err(error) => return Err(error),
        };
        content::decode(
            methods::McpServerResourceRead::NAME,
            read.contents.unwrap_or(Value::Array(Vec::new())),
        )
    }

    /// Calls a tool of one of a thread's servers, without adding a turn. `server` and `tool` are
    /// case-sensitive. `arguments` is an object, or `()` for none.
    ///
    /// **The thread's approval policy does not apply**, and `arguments` is not checked against the
    /// tool's schema. There is no timeout by default, since a tool may wait for a person.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
    /// let output = mcp.call_tool("thread_1", "docs", "search", serde_json::json!({ "query": "threads" })).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`McpToolFailed`](ErrorKind::McpToolFailed) if the result has `isError`,
    /// [`NotFound`](ErrorKind::NotFound) for an unknown server or tool,
    /// [`McpServerUnavailable`](ErrorKind::McpServerUnavailable) if the server has failed, is
    /// disabled or needs a login, and [`InvalidInput`](ErrorKind::InvalidInput) if `arguments` is
    /// not an object. It can also fail [as any call](Client::call).
    pub async fn call_tool(
        &self,
        thread: impl Into<ThreadId>,
        server: &str,
        tool: &str,
        arguments: impl Serialize,
    ) -> Result<McpToolOutput> {
        let thread = thread.into();
        let mut params = McpServerToolCallParams::builder()
            .thread_id(&thread)
            .server(server)
            .tool(tool)
            .build();
        params.arguments = serde_json::to_value(arguments)
            .and_then(serde_json::from_value)
            .map_err(|cause| {
                Error::invalid("the arguments of an MCP tool must be a JSON object")
                    .with_source(cause)
            })?;
        let release = connect_to_runtime(&self.client).await?.release;
        let declared = self.client.config().initialize.capabilities.as_ref();
        let has_elicitation = declared.is_some_and(|it| it.mcp_elicitation == Some(true));
        let registry = self.client.registry();
        let handle = (has_elicitation && release.may_have(Capability::ThreadElicitations))
            .then(|| registry.add_handle(&thread));
        if let Some(handle) = &handle {
            handle.dispatch(StateInput::Listen);
            registry.await_feed(&thread).await?;
        }
        let result = self
            .client
            .call::<methods::McpServerToolCall>(params)
            .await?;
        let output = McpToolOutput::new(result);
        if output.raw().is_error != Some(true) {
            return Ok(output);
        }
        let cause = match output.describe_failure() {
            Some(cause) => cause,
            None => {
                let server = ServerRef {
                    thread_id: Some(&thread),
                    ..self.server(server)
                };
                if let Some(error) = server.explain_call_failure(tool).await {
                    return Err(error);
                }
                "no cause was reported, as when the MCP server returns a protocol error, times \
                 out, exits or is still starting"
                    .to_owned()
            }
        };
        let message = format!("the MCP tool `{tool}` of `{server}` failed: {cause}");
        Err(Error::received(ErrorKind::McpToolFailed, message).with_detail(Detail::McpTool(output)))
    }

    /// Begins an OAuth login to a server whose `auth_status` is `NotLoggedIn`.
    ///
    /// You can drop a login and begin another, which the first one's timeout does not fail.
    /// DotCraft does not identify the attempt that ended, so a denial fails the newest, and a
    /// success completes all of them.
    pub fn login(&self, server: impl Into<String>) -> Login {
        Login::new(self.client.clone(), self.thread.clone(), server.into())
    }

    /// Rebuilds the threads' MCP tools from the configuration that the AppServer has in memory. It
    /// does not read the configuration file, or retry a failed server. It returns before the servers
    /// are ready; see [`wait_until_ready`](Self::wait_until_ready).
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
    /// mcp.reload().await?;
    /// mcp.wait_until_ready("docs").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if the server has no MCP runtime. It can also
    /// fail [as any call](crate::Client::call).
    pub async fn reload(&self) -> Result<()> {
        connect_to_runtime(&self.client).await?;
        self.client
            .call::<methods::ConfigMcpServerReload>(RpcEmpty::default())
            .await
            .map(drop)
    }

    fn server<'a>(&'a self, name: &'a str) -> ServerRef<'a> {
        ServerRef {
            client: &self.client,
            thread_id: self.thread.as_ref(),
            name,
        }
    }
}
