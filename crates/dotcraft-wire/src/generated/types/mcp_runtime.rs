// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The MCP runtime.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{McpServerOrigin, McpTransport, ThreadId, TurnId};

open_enum! {
    /// What the user did with an MCP server's request for input.
    pub enum ElicitationAction {
        Accept = "accept",
        Decline = "decline",
        Cancel = "cancel",
    }
}

open_enum! {
    /// How an MCP server wants to get input from the user.
    pub enum ElicitationMode {
        /// By a form that the client shows.
        Form = "form",
        /// On a page that the user opens.
        Url = "url",
    }
}

open_enum! {
    /// Whether an MCP server waits for a login.
    pub enum McpAuthState {
        LoginRequired = "loginRequired",
        NotRequired = "notRequired",
    }
}

open_enum! {
    /// How DotCraft is signed in to an MCP server.
    pub enum McpAuthStatus {
        Unsupported = "unsupported",
        NotLoggedIn = "notLoggedIn",
        BearerToken = "bearerToken",
        OAuth = "oAuth",
    }
}

open_enum! {
    /// Why an MCP server failed, where the client can do something about it.
    pub enum McpFailureReason {
        ReauthenticationRequired = "reauthenticationRequired",
    }
}

/// A tool that an MCP server offers.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpRuntimeTool {
    pub description: Option<String>,
    /// A JSON Schema of the tool's arguments.
    pub input_schema: Option<Value>,
    pub name: Option<String>,
    /// A JSON Schema of the tool's structured result.
    pub output_schema: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpRuntimeTool {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional input_schema: Value = "inputSchema", with_input_schema;
    optional name: String = "name", with_name;
    optional output_schema: Value = "outputSchema", with_output_schema;
} }

readers! { McpRuntimeTool {
    content description -> &str;
    content name -> &str;
} }

/// An MCP server's request for input from the user.
///
/// The params of `mcpServer/elicitation/request`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerElicitationRequestParams {
    /// Metadata that MCP passes along unread. Releases: 0.15.0 and later.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    /// In URL mode, the MCP server's id for the request.
    pub elicitation_id: Option<String>,
    /// What to tell the user.
    pub message: Option<String>,
    pub mode: Option<ElicitationMode>,
    /// In form mode, a JSON Schema that the answer must satisfy.
    pub requested_schema: Option<Value>,
    /// The MCP server that asks.
    pub server_name: Option<String>,
    /// Sent by 0.10.5 and later, and not by 0.5.
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// In URL mode, the page for the user to open. Hidden from `Debug`.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerElicitationRequestParams {
    pub fn new(..);
    optional meta: Value = "_meta", with_meta;
    optional elicitation_id: String = "elicitationId", with_elicitation_id;
    optional message: String = "message", with_message;
    optional mode: ElicitationMode = "mode", with_mode;
    optional requested_schema: Value = "requestedSchema", with_requested_schema;
    optional server_name: String = "serverName", with_server_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional url: String = "url", with_url, secret;
} }

/// The user's answer to an MCP server.
///
/// The result of `mcpServer/elicitation/request`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerElicitationResponse {
    /// Metadata that MCP passes along unread. Releases: 0.15.0 and later.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    pub action: Option<ElicitationAction>,
    /// The form's values. Only for `accept`, and only in form mode. Hidden from `Debug`.
    pub content: Option<Map<String, Value>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerElicitationResponse {
    pub fn new(..);
    optional meta: Value = "_meta", with_meta;
    optional action: ElicitationAction = "action", with_action;
    optional content: Map<String, Value> = "content", with_content, secret;
} }

/// How a sign-in to an MCP server ended. Match it to its request by name and thread.
///
/// The params of `mcpServer/oauthLogin/completed`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerOAuthLoginCompletedNotification {
    /// What went wrong, if the sign-in failed.
    pub error: Option<String>,
    /// The server's runtime name.
    pub name: Option<String>,
    pub success: Option<bool>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerOAuthLoginCompletedNotification {
    pub fn new(..);
    optional error: String = "error", with_error;
    optional name: String = "name", with_name;
    optional success: bool = "success", with_success;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { McpServerOAuthLoginCompletedNotification {
    content name -> &str;
    flag success -> bool;
} }

/// The MCP server to sign in to.
///
/// The params of `mcpServer/oauth/login`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerOAuthLoginParams {
    /// The server's runtime name. Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// The OAuth scopes to ask for.
    pub scopes: Option<Vec<String>>,
    pub thread_id: Option<ThreadId>,
    /// How long to wait for the user.
    pub timeout_secs: Option<f64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerOAuthLoginParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
    optional scopes: Vec<String> = "scopes", with_scopes;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional timeout_secs: f64 = "timeoutSecs", with_timeout_secs;
} }

readers! { McpServerOAuthLoginParams {
    content name -> &str;
    content scopes -> &[String];
} }

/// Where the user continues a sign-in.
///
/// The result of `mcpServer/oauth/login`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerOAuthLoginResult {
    /// The page to open. It redirects to the loopback address of the server's machine. Hidden from
    /// `Debug`.
    pub authorization_url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerOAuthLoginResult {
    pub fn new(..);
    optional authorization_url: String = "authorizationUrl", with_authorization_url, secret;
} }

/// Confirms that the MCP configuration was read again.
///
/// The result of `config/mcpServer/reload`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerReloadResult {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerReloadResult {
    pub fn new(..);
} }

/// The MCP resource to read.
///
/// The params of `mcpServer/resource/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerResourceReadParams {
    /// The server's runtime name. Needed to build one, though not to decode one.
    pub server: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Needed to build one, though not to decode one.
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerResourceReadParams {
    pub(crate) fn built(.., server: String, uri: String);
    optional server: String = "server", with_server;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional uri: String = "uri", with_uri;
} }

/// A resource of an MCP server.
///
/// The result of `mcpServer/resource/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerResourceReadResult {
    /// The array of contents, as the MCP server sent it.
    pub contents: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerResourceReadResult {
    pub fn new(..);
    optional contents: Value = "contents", with_contents;
} }

/// An MCP server's state, and what it offers.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerRuntimeStatus {
    pub auth_state: Option<McpAuthState>,
    pub auth_status: Option<McpAuthStatus>,
    /// The name in its configuration or plugin.
    pub declared_name: Option<String>,
    pub enabled: Option<bool>,
    pub failure_reason: Option<McpFailureReason>,
    pub generation: Option<i64>,
    pub last_error: Option<String>,
    /// The runtime name, which the other MCP methods take.
    pub name: Option<String>,
    pub origin: Option<McpServerOrigin>,
    pub resource_count: Option<i64>,
    pub resource_template_count: Option<i64>,
    /// Its resource templates, as the MCP server sent them.
    pub resource_templates: Option<Vec<Value>>,
    /// Its resources, as the MCP server sent them.
    pub resources: Option<Vec<Value>>,
    pub runtime_name: Option<String>,
    /// The capabilities in the MCP server's handshake. Releases: 0.10.5 and later.
    pub server_capabilities: Option<Value>,
    /// The name and version in the MCP server's handshake.
    pub server_info: Option<Value>,
    pub startup_state: Option<McpStartupState>,
    pub tool_count: Option<i64>,
    /// Its tools, by name.
    pub tools: Option<BTreeMap<String, McpRuntimeTool>>,
    pub transport: Option<McpTransport>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerRuntimeStatus {
    pub fn new(..);
    optional auth_state: McpAuthState = "authState", with_auth_state;
    optional auth_status: McpAuthStatus = "authStatus", with_auth_status;
    optional declared_name: String = "declaredName", with_declared_name;
    optional enabled: bool = "enabled", with_enabled;
    optional failure_reason: McpFailureReason = "failureReason", with_failure_reason;
    optional generation: i64 = "generation", with_generation;
    optional last_error: String = "lastError", with_last_error;
    optional name: String = "name", with_name;
    optional origin: McpServerOrigin = "origin", with_origin;
    optional resource_count: i64 = "resourceCount", with_resource_count;
    optional resource_template_count: i64 = "resourceTemplateCount", with_resource_template_count;
    optional resource_templates: Vec<Value> = "resourceTemplates", with_resource_templates;
    optional resources: Vec<Value> = "resources", with_resources;
    optional runtime_name: String = "runtimeName", with_runtime_name;
    optional server_capabilities: Value = "serverCapabilities", with_server_capabilities;
    optional server_info: Value = "serverInfo", with_server_info;
    optional startup_state: McpStartupState = "startupState", with_startup_state;
    optional tool_count: i64 = "toolCount", with_tool_count;
    optional tools: BTreeMap<String, McpRuntimeTool> = "tools", with_tools;
    optional transport: McpTransport = "transport", with_transport;
} }

readers! { McpServerRuntimeStatus {
    flag enabled -> bool;
    content name -> &str;
    content resource_templates -> &[Value];
    content resources -> &[Value];
} }

/// A change in an MCP server's state.
///
/// The params of `mcpServer/startupStatus/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerStartupStatusUpdatedNotification {
    pub auth_status: Option<McpAuthStatus>,
    /// Releases: 0.19.3 and later.
    pub duration_ms: Option<i64>,
    /// What went wrong, if it failed.
    pub error: Option<String>,
    pub failure_reason: Option<McpFailureReason>,
    /// The server's runtime name.
    pub name: Option<String>,
    /// Releases: 0.19.3 and later.
    pub origin: Option<McpServerOrigin>,
    pub status: Option<McpStartupStatus>,
    /// Set if the server belongs to one thread.
    pub thread_id: Option<ThreadId>,
    pub transport: Option<McpTransport>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerStartupStatusUpdatedNotification {
    pub fn new(..);
    optional auth_status: McpAuthStatus = "authStatus", with_auth_status;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional error: String = "error", with_error;
    optional failure_reason: McpFailureReason = "failureReason", with_failure_reason;
    optional name: String = "name", with_name;
    optional origin: McpServerOrigin = "origin", with_origin;
    optional status: McpStartupStatus = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional transport: McpTransport = "transport", with_transport;
} }

readers! { McpServerStartupStatusUpdatedNotification {
    content name -> &str;
} }

/// Selects a page of MCP servers.
///
/// The params of `mcpServerStatus/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerStatusListParams {
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    pub detail: Option<McpStatusDetail>,
    /// The page's size: 100 if absent, and brought into the range 1 to 500.
    pub limit: Option<i64>,
    /// Lists only this server, and so waits for no other. Releases: 0.19.3 and later.
    pub server_name: Option<String>,
    /// Lists the servers that this thread sees.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerStatusListParams {
    pub fn new(..);
    optional cursor: String = "cursor", with_cursor;
    optional detail: McpStatusDetail = "detail", with_detail;
    optional limit: i64 = "limit", with_limit;
    optional server_name: String = "serverName", with_server_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// A page of MCP servers.
///
/// The result of `mcpServerStatus/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerStatusListResult {
    pub data: Option<Vec<McpServerRuntimeStatus>>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerStatusListResult {
    pub fn new(..);
    optional data: Vec<McpServerRuntimeStatus> = "data" as List, with_data;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

readers! { McpServerStatusListResult {
    content data -> &[McpServerRuntimeStatus];
} }

/// The MCP tool to call, and the thread whose policies apply.
///
/// The params of `mcpServer/tool/call`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerToolCallParams {
    /// Metadata that MCP passes along unread.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    /// The arguments, as the tool's input schema describes them.
    pub arguments: Option<Map<String, Value>>,
    /// The server's runtime name. Needed to build one, though not to decode one.
    pub server: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// The tool's name on that server. Needed to build one, though not to decode one.
    pub tool: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerToolCallParams {
    pub(crate) fn built(.., thread_id: ThreadId, server: String, tool: String);
    optional meta: Value = "_meta", with_meta;
    optional arguments: Map<String, Value> = "arguments", with_arguments;
    optional server: String = "server", with_server;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional tool: String = "tool", with_tool;
} }

/// What an MCP tool answered.
///
/// The result of `mcpServer/tool/call`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerToolCallResult {
    /// Metadata that MCP passes along unread.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    /// The array of contents, as the MCP server sent it.
    pub content: Option<Value>,
    /// True if the tool failed, was refused or does not exist.
    pub is_error: Option<bool>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerToolCallResult {
    pub fn new(..);
    optional meta: Value = "_meta", with_meta;
    optional content: Value = "content", with_content;
    optional is_error: bool = "isError", with_is_error;
    optional structured_content: Value = "structuredContent", with_structured_content;
} }

readers! { McpServerToolCallResult {
    flag is_error -> bool;
} }

open_enum! {
    /// The state of an MCP server in a status list.
    pub enum McpStartupState {
        Starting = "starting",
        Ready = "ready",
        Disabled = "disabled",
        Error = "error",
        Idle = "idle",
    }
}

open_enum! {
    /// The state of an MCP server in a startup notification, which has other words than a status
    /// list.
    pub enum McpStartupStatus {
        Starting = "starting",
        Ready = "ready",
        /// The server is disabled.
        Cancelled = "cancelled",
        Failed = "failed",
    }
}

open_enum! {
    /// How much a status list says about each MCP server.
    pub enum McpStatusDetail {
        /// The default.
        Full = "full",
        /// Leaves out resources.
        ToolsAndAuthOnly = "toolsAndAuthOnly",
    }
}
