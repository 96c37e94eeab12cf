// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Adding, testing and removing MCP servers.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{McpOAuthConfig, McpServerOrigin, McpTransport, Patch};

open_enum! {
    /// Which configuration an MCP server is stored in.
    pub enum McpConfigScope {
        User = "user",
        Workspace = "workspace",
    }
}

/// The params of `mcp/get`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpGetParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpGetParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { McpGetParams {
    content name -> &str;
} }

/// The result of `mcp/get`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpGetResult {
    pub server: Option<McpServerConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpGetResult {
    pub fn new(..);
    optional server: McpServerConfig = "server", with_server;
} }

/// The result of `mcp/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpListResult {
    pub servers: Option<Vec<McpServerConfig>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpListResult {
    pub fn new(..);
    optional servers: Vec<McpServerConfig> = "servers" as List, with_servers;
} }

readers! { McpListResult {
    content servers -> &[McpServerConfig];
} }

/// The params of `mcp/remove`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpRemoveParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Releases: 0.7.8 and later.
    pub scope: Option<McpConfigScope>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpRemoveParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
    optional scope: McpConfigScope = "scope", with_scope;
} }

readers! { McpRemoveParams {
    content name -> &str;
} }

/// The result of `mcp/remove`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpRemoveResult {
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpRemoveResult {
    pub fn new(..);
    optional removed: bool = "removed", with_removed;
} }

readers! { McpRemoveResult {
    flag removed -> bool;
} }

/// An MCP server in the workspace's or the user's configuration.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerConfig {
    /// For stdio: the program's arguments. Hidden from `Debug`.
    pub args: Option<Vec<String>>,
    /// For HTTP: the environment variable to take a bearer token from.
    pub bearer_token_env_var: Option<String>,
    pub builtin_module: Option<String>,
    /// For stdio: the program to run, which is needed.
    pub command: Option<String>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    /// Tools that the server does not contribute. Releases: 0.16.0 and later.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub disabled_tools: Patch<Vec<String>>,
    /// Absent means **false**, so set it when adding a server. Needed to build one, though not to
    /// decode one.
    pub enabled: Option<bool>,
    /// The only tools that the server contributes. An empty list means none. Releases: 0.16.0 and
    /// later.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub enabled_tools: Patch<Vec<String>>,
    /// For stdio: environment variables to set. Hidden from `Debug`.
    pub env: Option<BTreeMap<String, String>>,
    /// For HTTP: headers, each with the environment variable to take its value from.
    pub env_http_headers: Option<BTreeMap<String, String>>,
    /// For stdio: names of environment variables to pass on.
    pub env_vars: Option<Vec<String>>,
    /// Hidden from `Debug`.
    pub http_headers: Option<BTreeMap<String, String>>,
    /// Compared without regard to case. Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// [`Patch::Keep`] keeps the stored settings, and [`Patch::Clear`] removes them. Releases:
    /// 0.8.6 and later.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub oauth: Patch<McpOAuthConfig>,
    pub origin: Option<McpServerOrigin>,
    /// Whether it cannot be changed here, as when a plugin brings it.
    pub read_only: Option<bool>,
    pub startup_timeout_sec: Option<f64>,
    /// Absent keeps the stored mode. Releases: 0.9.6 and later.
    pub tool_approval_mode: Option<McpToolApprovalMode>,
    pub tool_timeout_sec: Option<f64>,
    /// Settings of single tools, by name. Releases: 0.16.0 and later.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub tools: Patch<BTreeMap<String, McpToolConfig>>,
    /// Absent means `stdio`.
    pub transport: Option<McpTransport>,
    /// For HTTP: the server's address. Hidden from `Debug`.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerConfig {
    pub fn new(.., name: String, enabled: bool);
    optional args: Vec<String> = "args", with_args, secret;
    optional bearer_token_env_var: String = "bearerTokenEnvVar", with_bearer_token_env_var;
    optional builtin_module: String = "builtinModule", with_builtin_module;
    optional command: String = "command", with_command;
    optional cwd: String = "cwd", with_cwd;
    optional disabled_tools: Vec<String> = "disabledTools", with_disabled_tools;
    optional enabled: bool = "enabled", with_enabled;
    optional enabled_tools: Vec<String> = "enabledTools", with_enabled_tools;
    optional env: BTreeMap<String, String> = "env", with_env, secret;
    optional env_http_headers: BTreeMap<String, String> = "envHttpHeaders", with_env_http_headers;
    optional env_vars: Vec<String> = "envVars", with_env_vars;
    optional http_headers: BTreeMap<String, String> = "httpHeaders", with_http_headers, secret;
    optional name: String = "name", with_name;
    optional oauth: McpOAuthConfig = "oauth", with_oauth;
    optional origin: McpServerOrigin = "origin", with_origin;
    optional read_only: bool = "readOnly", with_read_only;
    optional startup_timeout_sec: f64 = "startupTimeoutSec", with_startup_timeout_sec;
    optional tool_approval_mode: McpToolApprovalMode = "toolApprovalMode", with_tool_approval_mode;
    optional tool_timeout_sec: f64 = "toolTimeoutSec", with_tool_timeout_sec;
    optional tools: BTreeMap<String, McpToolConfig> = "tools", with_tools;
    optional transport: McpTransport = "transport", with_transport;
    optional url: String = "url", with_url, secret;
} }

readers! { McpServerConfig {
    content args -> &[String];
    flag enabled -> bool;
    content env_vars -> &[String];
    content name -> &str;
    flag read_only -> bool;
} }

/// The params of `mcp/test`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpTestParams {
    /// Needed to build one, though not to decode one.
    pub server: Option<McpServerConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpTestParams {
    pub fn new(.., server: McpServerConfig);
    optional server: McpServerConfig = "server", with_server;
} }

/// The result of `mcp/test`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpTestResult {
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// False if the server could not be reached or started. That is not a JSON-RPC error.
    pub success: Option<bool>,
    pub tool_count: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpTestResult {
    pub fn new(..);
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional success: bool = "success", with_success;
    optional tool_count: i64 = "toolCount", with_tool_count;
} }

readers! { McpTestResult {
    content error_message -> &str;
    flag success -> bool;
} }

open_enum! {
    /// Whether the tools of an MCP server need approval.
    pub enum McpToolApprovalMode {
        /// The default.
        Auto = "auto",
        Approve = "approve",
        Prompt = "prompt",
        Writes = "writes",
    }
}

/// Releases: 0.16.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpToolConfig {
    pub approval_mode: Option<McpToolApprovalMode>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpToolConfig {
    pub fn new(..);
    optional approval_mode: McpToolApprovalMode = "approvalMode", with_approval_mode;
} }

/// The params of `mcp/upsert`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpUpsertParams {
    /// Releases: 0.7.8 and later.
    pub scope: Option<McpConfigScope>,
    /// Needed to build one, though not to decode one.
    pub server: Option<McpServerConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpUpsertParams {
    pub fn new(.., server: McpServerConfig);
    optional scope: McpConfigScope = "scope", with_scope;
    optional server: McpServerConfig = "server", with_server;
} }

/// The result of `mcp/upsert`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpUpsertResult {
    pub server: Option<McpServerConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpUpsertResult {
    pub fn new(..);
    optional server: McpServerConfig = "server", with_server;
} }
