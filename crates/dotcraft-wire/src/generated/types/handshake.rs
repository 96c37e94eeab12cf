// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The handshake.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;

/// What an editor that speaks the Agent Client Protocol can do for the agent.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpExtensionCapability {
    /// Further method families that the editor answers.
    pub extensions: Option<Vec<String>>,
    /// Whether the editor reads files for the agent.
    pub fs_read_text_file: Option<bool>,
    /// Whether the editor writes files for the agent.
    pub fs_write_text_file: Option<bool>,
    /// Whether the editor runs terminals for the agent.
    pub terminal_create: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpExtensionCapability {
    pub fn new(..);
    optional extensions: Vec<String> = "extensions", with_extensions;
    optional fs_read_text_file: bool = "fsReadTextFile", with_fs_read_text_file;
    optional fs_write_text_file: bool = "fsWriteTextFile", with_fs_write_text_file;
    optional terminal_create: bool = "terminalCreate", with_terminal_create;
} }

readers! { AcpExtensionCapability {
    content extensions -> &[String];
    flag fs_read_text_file -> bool;
    flag fs_write_text_file -> bool;
    flag terminal_create -> bool;
} }

/// The server's support for importing from other agents.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportCapabilities {
    /// The agents that it can import from.
    pub sources: Vec<String>,
    pub version: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentImportCapabilities {
    pub fn new(..);
    required sources: Vec<String> = "sources", droppable;
    required version: i64 = "version", droppable;
    remembers lacking;
} }

/// The client's ability to drive a browser for the agent.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BrowserUseCapability {
    /// The browser that the client prefers, such as `desktop-iab` or `chrome-extension`.
    pub backend: String,
    /// All that it supports. Absent means just `backend`.
    pub backends: Option<Vec<String>>,
    pub browser_session_protocol_version: Option<i64>,
    pub default_command_timeout_ms: Option<i64>,
    pub max_browser_result_bytes: Option<i64>,
    pub max_command_timeout_ms: Option<i64>,
    /// The version of the browser protocol, not of the AppServer's.
    pub protocol_version: Option<i64>,
    /// Whether an evaluation can be cancelled.
    pub supports_cancel: Option<bool>,
    pub supports_chrome_diagnostics: Option<bool>,
    /// Whether a single browser command can be cancelled.
    pub supports_command_cancel: Option<bool>,
    pub supports_typed_finalize: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BrowserUseCapability {
    pub fn new(..);
    required backend: String = "backend", essential;
    optional backends: Vec<String> = "backends", with_backends;
    optional browser_session_protocol_version: i64 = "browserSessionProtocolVersion", with_browser_session_protocol_version;
    optional default_command_timeout_ms: i64 = "defaultCommandTimeoutMs", with_default_command_timeout_ms;
    optional max_browser_result_bytes: i64 = "maxBrowserResultBytes", with_max_browser_result_bytes;
    optional max_command_timeout_ms: i64 = "maxCommandTimeoutMs", with_max_command_timeout_ms;
    optional protocol_version: i64 = "protocolVersion", with_protocol_version;
    optional supports_cancel: bool = "supportsCancel", with_supports_cancel;
    optional supports_chrome_diagnostics: bool = "supportsChromeDiagnostics", with_supports_chrome_diagnostics;
    optional supports_command_cancel: bool = "supportsCommandCancel", with_supports_command_cancel;
    optional supports_typed_finalize: bool = "supportsTypedFinalize", with_supports_typed_finalize;
} }

readers! { BrowserUseCapability {
    flag supports_cancel -> bool;
    flag supports_chrome_diagnostics -> bool;
    flag supports_command_cancel -> bool;
    flag supports_typed_finalize -> bool;
} }

/// Declares the client to be the adapter of a chat channel.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelAdapterCapability {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: String,
    /// Tools that the adapter runs for the agent.
    pub channel_tools: Option<Vec<ChannelToolDescriptor>>,
    pub delivery_capabilities: Option<ChannelDeliveryCapabilities>,
    /// Absent leaves it to the server. Releases: 0.5.9 to 0.8.9.
    pub delivery_support: Option<bool>,
    /// Releases: 0.9.0 and later.
    pub display_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelAdapterCapability {
    pub fn new(..);
    required channel_name: String = "channelName", essential;
    optional channel_tools: Vec<ChannelToolDescriptor> = "channelTools" as List, with_channel_tools;
    optional delivery_capabilities: ChannelDeliveryCapabilities = "deliveryCapabilities", with_delivery_capabilities;
    optional delivery_support: bool = "deliverySupport", with_delivery_support;
    optional display_name: String = "displayName", with_display_name;
} }

readers! { ChannelAdapterCapability {
    content channel_tools -> &[ChannelToolDescriptor];
    content display_name -> &str;
} }

/// What a channel adapter can deliver, and to whom.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelDeliveryCapabilities {
    /// Releases: 0.11.0 to 0.19.0.
    pub history: Option<ChannelHistoryCapability>,
    pub media: Option<ChannelMediaCapabilitySet>,
    /// Releases: 0.5.9 to 0.8.9.
    pub structured_delivery: Option<bool>,
    /// Releases: 0.9.0 and later.
    pub targets: Option<ChannelTargetCapability>,
    /// Releases: 0.9.0 and later.
    pub text: Option<ChannelTextCapability>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelDeliveryCapabilities {
    pub fn new(..);
    optional history: ChannelHistoryCapability = "history", with_history;
    optional media: ChannelMediaCapabilitySet = "media", with_media;
    optional structured_delivery: bool = "structuredDelivery", with_structured_delivery;
    optional targets: ChannelTargetCapability = "targets", with_targets;
    optional text: ChannelTextCapability = "text", with_text;
} }

readers! { ChannelDeliveryCapabilities {
    flag structured_delivery -> bool;
} }

open_enum! {
    /// Which users a channel can write to directly.
    pub enum ChannelDirectReach {
        Any = "any",
        /// Those who have written to the bot.
        KnownOnly = "knownOnly",
        None = "none",
    }
}

/// A channel adapter's ability to read a chat's past messages.
///
/// Releases: 0.11.0 to 0.19.0.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelHistoryCapability {
    pub max_messages: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelHistoryCapability {
    pub fn new(..);
    required max_messages: i64 = "maxMessages", essential;
} }

/// The kinds of media that a channel can deliver.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelMediaCapabilitySet {
    pub audio: Option<ChannelMediaConstraints>,
    pub file: Option<ChannelMediaConstraints>,
    pub image: Option<ChannelMediaConstraints>,
    pub video: Option<ChannelMediaConstraints>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelMediaCapabilitySet {
    pub fn new(..);
    optional audio: ChannelMediaConstraints = "audio", with_audio;
    optional file: ChannelMediaConstraints = "file", with_file;
    optional image: ChannelMediaConstraints = "image", with_image;
    optional video: ChannelMediaConstraints = "video", with_video;
} }

/// A channel's limits for one kind of media, and the forms in which it takes it.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelMediaConstraints {
    pub allowed_extensions: Option<Vec<String>>,
    pub allowed_mime_types: Option<Vec<String>>,
    pub max_bytes: Option<i64>,
    pub supports_base64: Option<bool>,
    pub supports_caption: Option<bool>,
    /// Whether it takes a path on the server's machine.
    pub supports_host_path: Option<bool>,
    pub supports_url: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelMediaConstraints {
    pub fn new(..);
    optional allowed_extensions: Vec<String> = "allowedExtensions", with_allowed_extensions;
    optional allowed_mime_types: Vec<String> = "allowedMimeTypes", with_allowed_mime_types;
    optional max_bytes: i64 = "maxBytes", with_max_bytes;
    optional supports_base64: bool = "supportsBase64", with_supports_base64;
    optional supports_caption: bool = "supportsCaption", with_supports_caption;
    optional supports_host_path: bool = "supportsHostPath", with_supports_host_path;
    optional supports_url: bool = "supportsUrl", with_supports_url;
} }

readers! { ChannelMediaConstraints {
    content allowed_extensions -> &[String];
    content allowed_mime_types -> &[String];
    flag supports_base64 -> bool;
    flag supports_caption -> bool;
    flag supports_host_path -> bool;
    flag supports_url -> bool;
} }

/// Whether a channel can address single users and groups.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelTargetCapability {
    /// Which users it can write to: `any`, `knownOnly` (those who wrote first) or `none`.
    pub direct: ChannelDirectReach,
    /// Whether it can write to other groups than the bound one.
    pub group: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelTargetCapability {
    pub fn new(..);
    required direct: ChannelDirectReach = "direct", essential;
    required group: bool = "group", essential;
} }

/// The text format that a channel displays.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelTextCapability {
    /// `plain` or `markdown`.
    pub format: ChannelTextFormat,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelTextCapability {
    pub fn new(..);
    required format: ChannelTextFormat = "format", essential;
} }

open_enum! {
    /// How a chat platform shows text.
    pub enum ChannelTextFormat {
        Plain = "plain",
        Markdown = "markdown",
    }
}

/// Says how to ask for approval of a call to a channel's tool.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolApprovalDescriptor {
    pub kind: ToolApprovalKind,
    /// The argument that names what the call applies to.
    pub target_argument: String,
    /// The operation, if it is always the same.
    pub operation: Option<String>,
    /// The argument that names the operation.
    pub operation_argument: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolApprovalDescriptor {
    pub(crate) fn built(..);
    required kind: ToolApprovalKind = "kind", essential;
    required target_argument: String = "targetArgument", essential;
    optional operation: String = "operation", with_operation;
    optional operation_argument: String = "operationArgument", with_operation_argument;
} }

/// A tool that a channel adapter runs.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolDescriptor {
    pub description: String,
    /// A JSON Schema of the tool's arguments.
    pub input_schema: Value,
    pub name: String,
    /// Whether it works only in a turn that came from a chat.
    pub requires_chat_context: bool,
    pub approval: Option<ChannelToolApprovalDescriptor>,
    /// Whether the model gets the tool's definition only when it searches for it.
    pub defer_loading: Option<bool>,
    /// Releases: 0.5.9 to 0.8.5.
    pub display: Option<ChannelToolDisplay>,
    /// A JSON Schema of the tool's structured result.
    pub output_schema: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolDescriptor {
    pub(crate) fn built(..);
    required description: String = "description", essential;
    required input_schema: Value = "inputSchema", essential;
    required name: String = "name", essential;
    required requires_chat_context: bool = "requiresChatContext", essential;
    optional approval: ChannelToolApprovalDescriptor = "approval", with_approval;
    optional defer_loading: bool = "deferLoading", with_defer_loading;
    optional display: ChannelToolDisplay = "display", with_display;
    optional output_schema: Value = "outputSchema", with_output_schema;
} }

readers! { ChannelToolDescriptor {
    flag defer_loading -> bool;
} }

/// How to show a channel's tool.
///
/// Releases: 0.5.9 to 0.8.5.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolDisplay {
    pub icon: Option<String>,
    pub subtitle: Option<String>,
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolDisplay {
    pub fn new(..);
    optional icon: String = "icon", with_icon;
    optional subtitle: String = "subtitle", with_subtitle;
    optional title: String = "title", with_title;
} }

readers! { ChannelToolDisplay {
    content title -> &str;
} }

/// What the client can handle. It holds for the life of the connection.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ClientCapabilities {
    pub acp_extensions: Option<AcpExtensionCapability>,
    /// Best left out: servers demand different numbers, and a wrong one fails the handshake.
    /// Releases: 0.5.9 to 0.14.4.
    pub app_binding_version: Option<i64>,
    /// Whether it answers requests for approval. Absent means **true**.
    pub approval_support: Option<bool>,
    /// Whether it wants the `terminal/*` notifications.
    pub background_terminals: Option<bool>,
    /// Releases: 0.5.9 to 0.14.4.
    pub browser_use: Option<BrowserUseCapability>,
    pub channel_adapter: Option<ChannelAdapterCapability>,
    /// Whether it wants `commandExecution` items and their output.
    pub command_execution_streaming: Option<bool>,
    /// Releases: 0.7.5 to 0.14.4.
    pub computer_use: Option<ComputerUseCapability>,
    /// Whether it wants to hear of changes to the configuration. Absent means true.
    pub config_change: Option<bool>,
    /// Capabilities of optional modules, by name.
    pub extensions: Option<Map<String, Value>>,
    /// Whether it shows generated interfaces and stores their state. Releases: 0.8.4 and later.
    pub generative_ui: Option<bool>,
    /// Whether it shows visualizations, for servers that do not know `visualizations`. Releases:
    /// 0.5.9 to 0.8.3.
    pub inline_visualizations: Option<bool>,
    pub interactive_tool_ui: Option<bool>,
    /// Whether it hosts the views of MCP apps.
    pub mcp_apps: Option<bool>,
    /// Whether it answers MCP servers' requests for input.
    pub mcp_elicitation: Option<bool>,
    /// Releases: 0.5.9 to 0.14.4.
    pub node_repl: Option<NodeReplCapability>,
    /// Exact names of notifications that it does not want.
    pub opt_out_notification_methods: Option<Vec<String>>,
    /// Whether the user sits at another machine than the server's. Releases: 0.9.1 and later.
    pub remote_host: Option<bool>,
    /// Whether it answers the agent's questions.
    pub request_user_input_support: Option<bool>,
    /// Whether it wants deltas. Absent means true.
    pub streaming_support: Option<bool>,
    /// Whether it wants `toolExecution` items.
    pub tool_execution_lifecycle: Option<bool>,
    /// Whether it hosts the views of the agent's visualizations. Releases: 0.8.4 and later.
    pub visualizations: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ClientCapabilities {
    pub fn new(..);
    optional acp_extensions: AcpExtensionCapability = "acpExtensions", with_acp_extensions;
    optional app_binding_version: i64 = "appBindingVersion", with_app_binding_version;
    optional approval_support: bool = "approvalSupport", with_approval_support;
    optional background_terminals: bool = "backgroundTerminals", with_background_terminals;
    optional browser_use: BrowserUseCapability = "browserUse", with_browser_use;
    optional channel_adapter: ChannelAdapterCapability = "channelAdapter", with_channel_adapter;
    optional command_execution_streaming: bool = "commandExecutionStreaming", with_command_execution_streaming;
    optional computer_use: ComputerUseCapability = "computerUse", with_computer_use;
    optional config_change: bool = "configChange", with_config_change;
    optional extensions: Map<String, Value> = "extensions", with_extensions;
    optional generative_ui: bool = "generativeUi", with_generative_ui;
    optional inline_visualizations: bool = "inlineVisualizations", with_inline_visualizations;
    optional interactive_tool_ui: bool = "interactiveToolUi", with_interactive_tool_ui;
    optional mcp_apps: bool = "mcpApps", with_mcp_apps;
    optional mcp_elicitation: bool = "mcpElicitation", with_mcp_elicitation;
    optional node_repl: NodeReplCapability = "nodeRepl", with_node_repl;
    optional opt_out_notification_methods: Vec<String> = "optOutNotificationMethods", with_opt_out_notification_methods;
    optional remote_host: bool = "remoteHost", with_remote_host;
    optional request_user_input_support: bool = "requestUserInputSupport", with_request_user_input_support;
    optional streaming_support: bool = "streamingSupport", with_streaming_support;
    optional tool_execution_lifecycle: bool = "toolExecutionLifecycle", with_tool_execution_lifecycle;
    optional visualizations: bool = "visualizations", with_visualizations;
} }

readers! { ClientCapabilities {
    flag background_terminals -> bool;
    flag command_execution_streaming -> bool;
    flag generative_ui -> bool;
    flag inline_visualizations -> bool;
    flag interactive_tool_ui -> bool;
    flag mcp_apps -> bool;
    flag mcp_elicitation -> bool;
    content opt_out_notification_methods -> &[String];
    flag remote_host -> bool;
    flag request_user_input_support -> bool;
    flag tool_execution_lifecycle -> bool;
    flag visualizations -> bool;
} }

/// Names the client to the server.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ClientInfo {
    /// A name for programs. The server can treat the names of DotCraft's own clients specially.
    pub name: String,
    pub version: String,
    /// A name for people.
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ClientInfo {
    pub(crate) fn built(..);
    required name: String = "name", essential;
    required version: String = "version", essential;
    optional title: String = "title", with_title;
} }

readers! { ClientInfo {
    content title -> &str;
} }

/// The client's ability to operate the desktop for the agent.
///
/// Releases: 0.7.5 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ComputerUseCapability {
    /// The runtime that does it, such as `cua-driver`.
    pub backend: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ComputerUseCapability {
    pub fn new(..);
    required backend: String = "backend", essential;
} }

/// What the server can do with workflow runs.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DynamicWorkflowCapabilities {
    pub list: bool,
    pub notifications: bool,
    pub pause: bool,
    pub read: bool,
    pub resume: bool,
    pub stop: bool,
    pub version: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { DynamicWorkflowCapabilities {
    pub(crate) fn built(..);
    required list: bool = "list", droppable;
    required notifications: bool = "notifications", droppable;
    required pause: bool = "pause", droppable;
    required read: bool = "read", droppable;
    required resume: bool = "resume", droppable;
    required stop: bool = "stop", droppable;
    required version: i64 = "version", droppable;
    remembers lacking;
} }

/// The client's half of the handshake.
///
/// The params of `initialize`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InitializeParams {
    pub client_info: ClientInfo,
    pub capabilities: Option<ClientCapabilities>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InitializeParams {
    pub fn new(..);
    required client_info: ClientInfo = "clientInfo", essential;
    optional capabilities: ClientCapabilities = "capabilities", with_capabilities;
} }

/// The server's half of the handshake.
///
/// The result of `initialize`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InitializeResult {
    pub capabilities: ServerCapabilities,
    pub server_info: ServerInfo,
    /// The address of the server's web dashboard. Hidden from `Debug`.
    pub dashboard_url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { InitializeResult {
    pub fn new(..);
    required capabilities: ServerCapabilities = "capabilities", essential;
    required server_info: ServerInfo = "serverInfo", droppable;
    optional dashboard_url: String = "dashboardUrl", with_dashboard_url, secret;
    remembers lacking;
} }

/// The client's ability to run JavaScript for the agent.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplCapability {
    /// The runtime that does it, such as `desktop-node`.
    pub backend: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplCapability {
    pub fn new(..);
    required backend: String = "backend", essential;
} }

/// What the server can do. An absent flag means that it cannot.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ServerCapabilities {
    /// Whether threads can be started, read, changed and deleted.
    pub thread_management: bool,
    /// Whether it has `agent/profiles/*`.
    pub agent_profile_management: Option<bool>,
    /// The version of its protocol for binding external apps. Releases: 0.5.9 to 0.14.4.
    pub app_binding_version: Option<i64>,
    /// Whether it has `app/threadInput/enqueue`. Releases: 0.5.9 to 0.14.4.
    pub app_thread_input_enqueue: Option<bool>,
    /// Whether it can ask the client for approval.
    pub approval_flow: Option<bool>,
    /// Whether it can sign in to OpenAI. Releases: 0.5.9 to 0.9.0.
    pub auth_open_ai_o_auth: Option<bool>,
    /// Whether it has `auth/openai/usage`. Releases: 0.5.9 to 0.9.0.
    pub auth_open_ai_usage: Option<bool>,
    /// Whether it has `automation/*`.
    pub automations: Option<bool>,
    /// Releases: 0.16.2 and later.
    pub background_tasks: Option<bool>,
    /// Whether it has `terminal/*`.
    pub background_terminals: Option<bool>,
    /// Whether channels can be turned on and off, and their logs read. Releases: 0.14.0 and later.
    pub channel_management: Option<bool>,
    /// Whether it has `channel/status`.
    pub channel_status: Option<bool>,
    /// Whether it has `command/exec`. Releases: 0.8.4 and later.
    pub command_exec: Option<bool>,
    /// Whether it has slash commands: `command/list` and `command/execute`.
    pub command_management: Option<bool>,
    /// Whether it has `thread/config/update`.
    pub config_override: Option<bool>,
    /// Whether it has `cron/*`. Releases: 0.5.9 to 0.6.4.
    pub cron_management: Option<bool>,
    /// Whether it has `plugin/desktop/read`. Releases: 0.7.4 and later.
    pub desktop_plugin_artifacts: Option<bool>,
    /// Whether it has `dreams/*`.
    pub dreams: Option<bool>,
    /// Whether `thread/resume` takes tools.
    pub dynamic_tool_rebind: Option<bool>,
    pub extensions: Option<ServerCapabilityExtensions>,
    /// Whether it has `externalChannel/*`. Releases: 0.5.9 to 0.13.2.
    pub external_channel_management: Option<bool>,
    /// Whether it has `fs/*`. Releases: 0.8.2 and later.
    pub file_system: Option<bool>,
    /// Whether it has `generativeUi/*`. True only if the client declared it too. Releases: 0.8.4
    /// and later.
    pub generative_ui: Option<bool>,
    /// Whether it has `worktree/*` and `thread/worktree/handoff`.
    pub git_worktrees: Option<bool>,
    /// Whether it has `heartbeat/*`. Releases: 0.5.9 to 0.6.0.
    pub heartbeat_management: Option<bool>,
    /// Whether it has `hooks/*`.
    pub hooks_management: Option<bool>,
    /// Whether it has `visualization/*`. Other servers say so with `visualizations`. Releases:
    /// 0.5.9 to 0.8.3.
    pub inline_visualizations: Option<bool>,
    /// Whether it has `thread/compact/start`.
    pub manual_compaction: Option<bool>,
    /// Whether it has `thread/memory/consolidate/start`. Releases: 0.5.9 to 0.7.4.
    pub manual_memory_consolidation: Option<bool>,
    /// Whether it has `mcpApp/*`. True only if the client declared it too.
    pub mcp_apps: Option<bool>,
    /// Whether it passes on MCP servers' requests for input. True only if the client declared it
    /// too.
    pub mcp_elicitation: Option<bool>,
    /// Whether MCP servers can be added, changed and removed, with `mcp/*`.
    pub mcp_management: Option<bool>,
    /// Whether MCP servers can be listed, read and called.
    pub mcp_runtime: Option<bool>,
    /// Whether it tells where each MCP server is declared.
    pub mcp_server_origins: Option<bool>,
    /// Whether it has `mcp/test`.
    pub mcp_status: Option<bool>,
    /// Whether it has `memory/*`.
    pub memory_management: Option<bool>,
    /// Whether it has `thread/mode/set`.
    pub mode_switch: Option<bool>,
    /// Whether it has `model/list`.
    pub model_catalog_management: Option<bool>,
    /// Whether it has `plugin/config/*`. Releases: 0.6.0 and later.
    pub plugin_configuration: Option<bool>,
    /// Whether plugins can be listed, installed and removed.
    pub plugin_management: Option<bool>,
    /// Whether it has `marketplace/*`.
    pub plugin_marketplaces: Option<bool>,
    /// Whether it has `provider/*`.
    pub provider_management: Option<bool>,
    /// Whether it has `remoteToolHost/*`. Releases: 0.6.3 and later.
    pub remote_tool_host: Option<bool>,
    /// Whether the agent can put questions to the user.
    pub request_user_input: Option<bool>,
    /// Whether threads take additional context.
    pub runtime_additional_context: Option<bool>,
    /// Whether `thread/fork` can make a side chat. Releases: 0.8.8 and later.
    pub side_chat: Option<bool>,
    /// Whether a skill can have a changed variant beside its original. Releases: 0.5.9 to 0.9.4.
    pub skill_variants: Option<bool>,
    /// Whether it has `skills/*`.
    pub skills_management: Option<bool>,
    /// Whether it has `sourceControl/*`.
    pub source_control_management: Option<bool>,
    /// Whether the profiles and settings of subagents can be changed. Releases: 0.5.9 to 0.14.0.
    pub sub_agent_management: Option<bool>,
    /// Whether a thread's subagents can be listed, written to and closed.
    pub sub_agent_sessions: Option<bool>,
    /// Releases: 0.17.0 and later.
    pub thread_composition: Option<bool>,
    /// Whether it has `thread/fork`.
    pub thread_fork: Option<bool>,
    /// Whether it has `thread/goal/*`.
    pub thread_goals: Option<bool>,
    /// Whether it has `thread/maintenance/interrupt`.
    pub thread_maintenance_interrupt: Option<bool>,
    /// Whether a thread's events need `thread/subscribe`. Absent from 0.10.3 on, where starting or
    /// resuming the thread is enough. Releases: 0.5.9 to 0.10.2.
    pub thread_subscriptions: Option<bool>,
    /// Whether it has `tool/list`.
    pub tool_catalog: Option<bool>,
    /// Releases: 0.25.0 and later.
    pub transcription: Option<bool>,
    /// Whether it has `usage/*`.
    pub usage_telemetry: Option<bool>,
    /// Whether it has `visualization/*`. The client must declare it too. Releases: 0.8.4 and later.
    pub visualizations: Option<bool>,
    /// Whether the workspace's configuration can be changed.
    pub workspace_config_management: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ServerCapabilities {
    pub fn new(..);
    required thread_management: bool = "threadManagement", droppable;
    optional agent_profile_management: bool = "agentProfileManagement", with_agent_profile_management;
    optional app_binding_version: i64 = "appBindingVersion", with_app_binding_version;
    optional app_thread_input_enqueue: bool = "appThreadInputEnqueue", with_app_thread_input_enqueue;
    optional approval_flow: bool = "approvalFlow", with_approval_flow;
    optional auth_open_ai_o_auth: bool = "authOpenAiOAuth", with_auth_open_ai_o_auth;
    optional auth_open_ai_usage: bool = "authOpenAiUsage", with_auth_open_ai_usage;
    optional automations: bool = "automations", with_automations;
    optional background_tasks: bool = "backgroundTasks", with_background_tasks;
    optional background_terminals: bool = "backgroundTerminals", with_background_terminals;
    optional channel_management: bool = "channelManagement", with_channel_management;
    optional channel_status: bool = "channelStatus", with_channel_status;
    optional command_exec: bool = "commandExec", with_command_exec;
    optional command_management: bool = "commandManagement", with_command_management;
    optional config_override: bool = "configOverride", with_config_override;
    optional cron_management: bool = "cronManagement", with_cron_management;
    optional desktop_plugin_artifacts: bool = "desktopPluginArtifacts", with_desktop_plugin_artifacts;
    optional dreams: bool = "dreams", with_dreams;
    optional dynamic_tool_rebind: bool = "dynamicToolRebind", with_dynamic_tool_rebind;
    optional extensions: ServerCapabilityExtensions = "extensions", with_extensions;
    optional external_channel_management: bool = "externalChannelManagement", with_external_channel_management;
    optional file_system: bool = "fileSystem", with_file_system;
    optional generative_ui: bool = "generativeUi", with_generative_ui;
    optional git_worktrees: bool = "gitWorktrees", with_git_worktrees;
    optional heartbeat_management: bool = "heartbeatManagement", with_heartbeat_management;
    optional hooks_management: bool = "hooksManagement", with_hooks_management;
    optional inline_visualizations: bool = "inlineVisualizations", with_inline_visualizations;
    optional manual_compaction: bool = "manualCompaction", with_manual_compaction;
    optional manual_memory_consolidation: bool = "manualMemoryConsolidation", with_manual_memory_consolidation;
    optional mcp_apps: bool = "mcpApps", with_mcp_apps;
    optional mcp_elicitation: bool = "mcpElicitation", with_mcp_elicitation;
    optional mcp_management: bool = "mcpManagement", with_mcp_management;
    optional mcp_runtime: bool = "mcpRuntime", with_mcp_runtime;
    optional mcp_server_origins: bool = "mcpServerOrigins", with_mcp_server_origins;
    optional mcp_status: bool = "mcpStatus", with_mcp_status;
    optional memory_management: bool = "memoryManagement", with_memory_management;
    optional mode_switch: bool = "modeSwitch", with_mode_switch;
    optional model_catalog_management: bool = "modelCatalogManagement", with_model_catalog_management;
    optional plugin_configuration: bool = "pluginConfiguration", with_plugin_configuration;
    optional plugin_management: bool = "pluginManagement", with_plugin_management;
    optional plugin_marketplaces: bool = "pluginMarketplaces", with_plugin_marketplaces;
    optional provider_management: bool = "providerManagement", with_provider_management;
    optional remote_tool_host: bool = "remoteToolHost", with_remote_tool_host;
    optional request_user_input: bool = "requestUserInput", with_request_user_input;
    optional runtime_additional_context: bool = "runtimeAdditionalContext", with_runtime_additional_context;
    optional side_chat: bool = "sideChat", with_side_chat;
    optional skill_variants: bool = "skillVariants", with_skill_variants;
    optional skills_management: bool = "skillsManagement", with_skills_management;
    optional source_control_management: bool = "sourceControlManagement", with_source_control_management;
    optional sub_agent_management: bool = "subAgentManagement", with_sub_agent_management;
    optional sub_agent_sessions: bool = "subAgentSessions", with_sub_agent_sessions;
    optional thread_composition: bool = "threadComposition", with_thread_composition;
    optional thread_fork: bool = "threadFork", with_thread_fork;
    optional thread_goals: bool = "threadGoals", with_thread_goals;
    optional thread_maintenance_interrupt: bool = "threadMaintenanceInterrupt", with_thread_maintenance_interrupt;
    optional thread_subscriptions: bool = "threadSubscriptions", with_thread_subscriptions;
    optional tool_catalog: bool = "toolCatalog", with_tool_catalog;
    optional transcription: bool = "transcription", with_transcription;
    optional usage_telemetry: bool = "usageTelemetry", with_usage_telemetry;
    optional visualizations: bool = "visualizations", with_visualizations;
    optional workspace_config_management: bool = "workspaceConfigManagement", with_workspace_config_management;
    remembers lacking;
} }

readers! { ServerCapabilities {
    flag agent_profile_management -> bool;
    flag app_thread_input_enqueue -> bool;
    flag approval_flow -> bool;
    flag auth_open_ai_o_auth -> bool;
    flag auth_open_ai_usage -> bool;
    flag automations -> bool;
    flag background_tasks -> bool;
    flag background_terminals -> bool;
    flag channel_management -> bool;
    flag channel_status -> bool;
    flag command_exec -> bool;
    flag command_management -> bool;
    flag config_override -> bool;
    flag cron_management -> bool;
    flag desktop_plugin_artifacts -> bool;
    flag dreams -> bool;
    flag dynamic_tool_rebind -> bool;
    flag external_channel_management -> bool;
    flag file_system -> bool;
    flag generative_ui -> bool;
    flag git_worktrees -> bool;
    flag heartbeat_management -> bool;
    flag hooks_management -> bool;
    flag inline_visualizations -> bool;
    flag manual_compaction -> bool;
    flag manual_memory_consolidation -> bool;
    flag mcp_apps -> bool;
    flag mcp_elicitation -> bool;
    flag mcp_management -> bool;
    flag mcp_runtime -> bool;
    flag mcp_server_origins -> bool;
    flag mcp_status -> bool;
    flag memory_management -> bool;
    flag mode_switch -> bool;
    flag model_catalog_management -> bool;
    flag plugin_configuration -> bool;
    flag plugin_management -> bool;
    flag plugin_marketplaces -> bool;
    flag provider_management -> bool;
    flag remote_tool_host -> bool;
    flag request_user_input -> bool;
    flag runtime_additional_context -> bool;
    flag side_chat -> bool;
    flag skill_variants -> bool;
    flag skills_management -> bool;
    flag source_control_management -> bool;
    flag sub_agent_management -> bool;
    flag sub_agent_sessions -> bool;
    flag thread_composition -> bool;
    flag thread_fork -> bool;
    flag thread_goals -> bool;
    flag thread_maintenance_interrupt -> bool;
    flag thread_subscriptions -> bool;
    flag tool_catalog -> bool;
    flag transcription -> bool;
    flag usage_telemetry -> bool;
    flag visualizations -> bool;
    flag workspace_config_management -> bool;
} }

/// The capabilities of the server's optional modules.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ServerCapabilityExtensions {
    /// Releases: 0.7.8 and later.
    pub agent_import: Option<AgentImportCapabilities>,
    pub dynamic_workflows: Option<DynamicWorkflowCapabilities>,
    /// Releases: 0.7.4 to 0.7.7.
    pub session_import: Option<SessionImportCapabilities>,
    /// Releases: 0.5.9 to 0.6.1.
    pub teams: Option<TeamsCapabilities>,
    pub welcome_suggestions: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ServerCapabilityExtensions {
    pub fn new(..);
    optional agent_import: AgentImportCapabilities = "agentImport", with_agent_import;
    optional dynamic_workflows: DynamicWorkflowCapabilities = "dynamicWorkflows", with_dynamic_workflows;
    optional session_import: SessionImportCapabilities = "sessionImport", with_session_import;
    optional teams: TeamsCapabilities = "teams", with_teams;
    optional welcome_suggestions: bool = "welcomeSuggestions", with_welcome_suggestions;
} }

readers! { ServerCapabilityExtensions {
    flag welcome_suggestions -> bool;
} }

/// Names the server.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ServerInfo {
    /// The product, `dotcraft`.
    pub name: String,
    /// Always `1`, even across breaking changes. Use `version` to tell releases apart.
    pub protocol_version: String,
    /// The release of DotCraft.
    pub version: String,
    pub extensions: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ServerInfo + placeholder {
    pub(crate) fn built(..);
    required name: String = "name", droppable;
    required protocol_version: String = "protocolVersion", droppable;
    required version: String = "version", droppable;
    optional extensions: Vec<String> = "extensions", with_extensions;
    remembers lacking;
} }

readers! { ServerInfo {
    content extensions -> &[String];
} }

/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionImportCapabilities {
    pub sources: Vec<String>,
    pub version: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionImportCapabilities {
    pub fn new(..);
    required sources: Vec<String> = "sources", droppable;
    required version: i64 = "version", droppable;
    remembers lacking;
} }

/// The server's support for teams of agents.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsCapabilities {
    pub missions: Option<bool>,
    pub team: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsCapabilities {
    pub fn new(..);
    optional missions: bool = "missions", with_missions;
    optional team: bool = "team", with_team;
} }

readers! { TeamsCapabilities {
    flag missions -> bool;
    flag team -> bool;
} }

/// Says how to ask for approval of a call to a client's tool.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolApprovalDescriptor {
    pub kind: ToolApprovalKind,
    /// The string argument that names what the call applies to.
    pub target_argument: String,
    /// The operation, if it is always the same. Set either this or `operation_argument`.
    pub operation: Option<String>,
    /// The string argument that names the operation.
    pub operation_argument: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ToolApprovalDescriptor {
    pub(crate) fn built(..);
    required kind: ToolApprovalKind = "kind", essential;
    required target_argument: String = "targetArgument", essential;
    optional operation: String = "operation", with_operation;
    optional operation_argument: String = "operationArgument", with_operation_argument;
} }

open_enum! {
    /// The sort of resource that a tool touches, which selects the approval rules.
    pub enum ToolApprovalKind {
        File = "file",
        Shell = "shell",
        RemoteResource = "remoteResource",
    }
}
