//! The MCP servers that a test gives the fake.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    fmt,
    panic::AssertUnwindSafe,
    sync::Arc,
    time::Duration,
};

use dotcraft_wire::*;
use futures_util::{FutureExt, future::BoxFuture};
use serde_json::{Value, json};

/// The newest revision of MCP that the testkit speaks.
#[cfg(feature = "real-server")]
pub(crate) const PROTOCOL_VERSION: &str = "2025-11-25";

/// The largest result, as JSON, that the server passes on whole.
const MAX_RESULT_BYTES: usize = 2 << 20;
const TRUNCATED_RESULT_BYTES: usize = 64 << 10;

/// The state of an MCP server. Only one that is ready has tools and resources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum McpState {
    /// Starting, until [`set_mcp_state`](crate::FakeServer::set_mcp_state) ends that.
    Starting,
    /// Working.
    Ready,
    /// Could not start, with this error.
    Failed(String),
    /// Has failed because it needs an OAuth login.
    NeedsLogin,
    /// Turned off.
    Disabled,
}

/// What an [`McpCall`] needs from the server that runs it.
pub(crate) trait McpHost: Send + Sync {
    fn elicit<'a>(
        &'a self,
        thread: &'a ThreadId,
        params: McpServerElicitationRequestParams,
    ) -> BoxFuture<'a, Result<McpServerElicitationResponse, ElicitationUnavailable>>;

    fn report_panic(&self, source: &str, panic: &(dyn Any + Send));
}

pub(crate) type ToolHandler =
    Arc<dyn Fn(McpCall) -> BoxFuture<'static, McpServerToolCallResult> + Send + Sync>;

/// An MCP server, for [`FakeServer::add_mcp_server`](crate::FakeServer::add_mcp_server).
///
/// ```
/// # use dotcraft_testkit::{FakeServer, McpCall, McpServer};
/// let docs = McpServer::new("docs")
///     .resource("docs://intro", "Welcome.")
///     .tool("search", |call| async move { McpCall::text(format!("Nothing on {}", call.arguments()["query"])) });
/// FakeServer::default().add_mcp_server(docs);
/// ```
///
/// Up to 0.14.4, a thread opens with its servers started, and `additionalMcpServers` is ignored.
/// From 0.23.0:
///
/// - Each thread starts its own servers in the background. A turn waits one second, and then runs
///   without the slow ones.
/// - A status list, a resource read and a tool call wait for the servers that they name.
/// - A thread loses its `additionalMcpServers` 90 s after its last follower leaves, and on a restart.
///
/// On every release, `mcpServer/tool/call` has content only if the tool itself returned some.
#[derive(Clone)]
#[must_use]
pub struct McpServer {
    pub(crate) name: String,
    pub(crate) state: McpState,
    pub(crate) startup_time: Duration,
    pub(crate) is_http: bool,
    pub(crate) logged_in: bool,
    pub(crate) read_only_tools: BTreeSet<String>,
    pub(crate) login_outcome: Option<Result<(), String>>,
    pub(crate) resources: BTreeMap<String, Value>,
    pub(crate) tools: BTreeMap<String, (McpRuntimeTool, ToolHandler)>,
}

impl McpServer {
    /// A server that is ready and offers nothing.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            state: McpState::Ready,
            startup_time: Duration::ZERO,
            is_http: false,
            logged_in: false,
            read_only_tools: BTreeSet::new(),
            login_outcome: None,
            resources: BTreeMap::new(),
            tools: BTreeMap::new(),
        }
    }

    /// Sets the state that it begins in.
    pub fn state(self, state: McpState) -> Self {
        Self { state, ..self }
    }

    /// Makes each instance take `startup_time` to reach its state. From 0.19.3 each thread has its
    /// own instance, and a request without a thread starts a temporary one.
    ///
    /// ```
    /// # use dotcraft_testkit::McpServer;
    /// # use std::time::Duration;
    /// let slow = McpServer::new("slow").startup_time(Duration::from_secs(6));
    /// ```
    pub fn startup_time(self, startup_time: Duration) -> Self {
        Self {
            startup_time,
            ..self
        }
    }

    /// Makes it need a login that ends with `outcome` as soon as it has begun. Without this, a login
    /// lasts until [`complete_mcp_login`](crate::FakeServer::complete_mcp_login).
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, McpServer};
    /// # async fn example(fake: &FakeServer) {
    /// fake.add_mcp_server(McpServer::new("tickets").login_ends(Ok(())));
    /// # }
    /// ```
    pub fn login_ends(self, outcome: Result<(), &str>) -> Self {
        Self {
            login_outcome: Some(outcome.map_err(str::to_owned)),
            ..self.state(McpState::NeedsLogin)
        }
    }

    /// Adds a text resource.
    pub fn resource(self, uri: &str, text: impl Into<String>) -> Self {
        self.raw_resource(
            uri,
            json!({ "uri": uri, "mimeType": "text/plain", "text": text.into() }),
        )
    }

    /// Adds a resource with `content`, which is one content in MCP's own shape or an array of them.
    ///
    /// ```
    /// # use dotcraft_testkit::McpServer;
    /// # use serde_json::json;
    /// let logo = json!({ "uri": "docs://logo", "mimeType": "image/png", "blob": "AAEC" });
    /// let docs = McpServer::new("docs").raw_resource("docs://logo", logo);
    /// ```
    pub fn raw_resource(mut self, uri: &str, content: Value) -> Self {
        self.resources.insert(uri.to_owned(), content);
        self
    }

    /// Marks the tool `name` as read-only, so that the agent calls it without an approval.
    pub fn read_only(mut self, name: &str) -> Self {
        self.read_only_tools.insert(name.to_owned());
        self
    }

    /// Adds a tool that takes any object.
    pub fn tool<F>(self, name: &str, handler: impl Fn(McpCall) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = McpServerToolCallResult> + Send + 'static,
    {
        let tool = McpRuntimeTool::default()
            .with_name(name)
            .with_input_schema(json!({ "type": "object" }));
        self.described_tool(tool, handler)
    }

    /// Adds a tool with its own description and schemas.
    ///
    /// ```
    /// # use dotcraft_testkit::{McpCall, McpServer};
    /// # use dotcraft_wire::McpRuntimeTool;
    /// let search = McpRuntimeTool::new().with_name("search").with_description("Finds pages.");
    /// let docs = McpServer::new("docs").described_tool(search, |_| async { McpCall::error("Offline.") });
    /// ```
    pub fn described_tool<F>(
        mut self,
        tool: McpRuntimeTool,
        handler: impl Fn(McpCall) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = McpServerToolCallResult> + Send + 'static,
    {
        let handler: ToolHandler = Arc::new(move |call| handler(call).boxed());
        self.tools
            .insert(tool.name.clone().unwrap_or_default(), (tool, handler));
        self
    }
}

impl fmt::Debug for McpServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("McpServer")
            .field("name", &self.name)
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}

/// One call of an MCP tool, as its handler sees it.
pub struct McpCall {
    pub(crate) shared: Arc<dyn McpHost>,
    pub(crate) server: String,
    pub(crate) thread: ThreadId,
    /// The turn whose agent makes the call, unless a client does.
    pub(crate) turn: Option<TurnId>,
    pub(crate) arguments: Value,
}

impl McpCall {
    /// The arguments, as an object.
    pub fn arguments(&self) -> &Value {
        &self.arguments
    }

    /// Asks the user. From 0.12.0 on, the request goes to the connections that follow the call's
    /// thread. Earlier releases send it to the newest connection.
    ///
    /// ```
    /// # use dotcraft_testkit::{Elicitation, McpCall, McpServer};
    /// # async fn example() {
    /// let tickets = McpServer::new("tickets").tool("close", |call| async move {
    ///     match call.elicit(Elicitation::url("Sign in.", "https://example.com")).await {
    ///         Ok(response) => McpCall::text(format!("{:?}", response.action)),
    ///         Err(unavailable) => McpCall::error(unavailable.to_string()),
    ///     }
    /// });
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// If no client is left that could answer.
    pub async fn elicit(
        &self,
        elicitation: Elicitation,
    ) -> Result<McpServerElicitationResponse, ElicitationUnavailable> {
        let mut params = elicitation.0.with_server_name(&self.server);
        params.turn_id = self.turn.clone();
        self.shared.elicit(&self.thread, params).await
    }

    /// A successful result with one text.
    pub fn text(text: impl Into<String>) -> McpServerToolCallResult {
        let content = json!([{ "type": "text", "text": text.into() }]);
        McpServerToolCallResult::default()
            .with_content(content)
            .with_is_error(false)
    }

    /// A result that has `isError` set.
    pub fn error(message: impl Into<String>) -> McpServerToolCallResult {
        Self::text(message).with_is_error(true)
    }

    /// The result that a client gets when the MCP server responds with a JSON-RPC error or exits:
    /// `isError`, and no content. An unknown tool or an unavailable server gives the same.
    pub fn protocol_error() -> McpServerToolCallResult {
        McpServerToolCallResult::default().with_is_error(true)
    }

    /// Runs a tool's handler. A panic fails the test and becomes an error result.
    pub(crate) async fn invoke_handler(
        self,
        tool: &str,
        handler: ToolHandler,
    ) -> McpServerToolCallResult {
        let shared = self.shared.clone();
        let result = AssertUnwindSafe(async { handler(self).await })
            .catch_unwind()
            .await;
        result.unwrap_or_else(|panic| {
            shared.report_panic(&format!("the MCP tool {tool:?}"), &*panic);
            Self::error("The tool panicked.")
        })
    }

    /// Runs a tool's handler, and truncates its result as the server does.
    pub(crate) async fn run_handler(
        self,
        tool: &str,
        handler: ToolHandler,
    ) -> McpServerToolCallResult {
        let result = self.invoke_handler(tool, handler).await;
        let contents = result.content.iter().filter_map(Value::as_array).flatten();
        let contents: Vec<_> = contents.map(format_content).collect();
        let json = format!(
            r#"{{"content":[{}],"structuredContent":{}}}"#,
            contents.join(","),
            json!(result.structured_content)
        );
        if json.len() <= MAX_RESULT_BYTES {
            return result;
        }
        let preview = &json[..json.floor_char_boundary(TRUNCATED_RESULT_BYTES)];
        Self::text(format!(
            "{preview}\n\n[MCP result truncated before persistence.]"
        ))
        .with_is_error(result.is_error == Some(true))
    }
}

impl fmt::Debug for McpCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("McpCall")
            .field("server", &self.server)
            .field("thread", &self.thread)
            .finish_non_exhaustive()
    }
}

/// One content as the server serializes it, with `type` first.
fn format_content(content: &Value) -> String {
    let mut members: Vec<_> = content.as_object().into_iter().flatten().collect();
    members.sort_by_key(|(name, _)| *name != "type");
    let members: Vec<_> = members
        .iter()
        .map(|(name, value)| format!("{}:{value}", json!(name)))
        .collect();
    format!("{{{}}}", members.join(","))
}

/// What an MCP server asks of the user.
///
/// ```
/// # use dotcraft_testkit::{Elicitation, Turn};
/// # use serde_json::json;
/// let schema = json!({ "type": "object", "properties": { "name": { "type": "string" } } });
/// let turn = Turn::new()
///     .elicit("tickets", Elicitation::form("Who are you?", schema))
///     .elicit("tickets", Elicitation::url("Sign in.", "https://example.com/login"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Elicitation(pub(crate) McpServerElicitationRequestParams);

impl Elicitation {
    /// To fill in a form, which `schema` describes as a flat JSON Schema object.
    pub fn form(message: impl Into<String>, schema: Value) -> Self {
        Self(Self::params(ElicitationMode::Form, message.into()).with_requested_schema(schema))
    }

    /// To visit a URL.
    pub fn url(message: impl Into<String>, url: impl Into<String>) -> Self {
        Self(
            Self::params(ElicitationMode::Url, message.into())
                .with_url(url.into())
                .with_elicitation_id("elicitation_1"),
        )
    }

    fn params(mode: ElicitationMode, message: String) -> McpServerElicitationRequestParams {
        McpServerElicitationRequestParams::default()
            .with_mode(mode)
            .with_message(message)
    }
}

/// No client is left that could answer an elicitation. It prints as the server's code for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("mcp_elicitation_unavailable")]
pub struct ElicitationUnavailable;
