// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Types that many domains share.

use serde_json::{Map, Value};

use crate::{Patch, ThreadId};

open_enum! {
    /// What happens when a tool needs approval.
    pub enum ApprovalPolicy {
        /// The workspace's setting applies.
        Default = "default",
        /// The client is asked.
        Prompt = "prompt",
        /// It is granted without asking.
        AutoApprove = "autoApprove",
        /// The word for `deny` before 0.6.9.
        Interrupt = "interrupt",
        /// It is refused without asking. A server before 0.6.9 takes this for `default`, and so
        /// does **not** refuse.
        Deny = "deny",
    }
}

/// The OAuth client with which DotCraft signs in to an MCP server.
///
/// Releases: 0.8.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpOAuthConfig {
    pub callback_port: Option<i64>,
    pub callback_url: Option<String>,
    pub client_id: Option<String>,
    /// Reading gives a mask, and sending the mask back keeps the secret. An empty string removes
    /// it, as null does. Hidden from `Debug`.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub client_secret: Patch<String>,
    /// The environment variable to take the secret from.
    pub client_secret_env_var: Option<String>,
    /// Whether a secret is stored.
    pub has_client_secret: Option<bool>,
    /// Releases: 0.16.0 and later.
    pub scopes: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpOAuthConfig {
    pub fn new(..);
    optional callback_port: i64 = "callbackPort", with_callback_port;
    optional callback_url: String = "callbackUrl", with_callback_url;
    optional client_id: String = "clientId", with_client_id;
    optional client_secret: String = "clientSecret", with_client_secret, secret;
    optional client_secret_env_var: String = "clientSecretEnvVar", with_client_secret_env_var;
    optional has_client_secret: bool = "hasClientSecret", with_has_client_secret;
    optional scopes: Vec<String> = "scopes", with_scopes;
} }

readers! { McpOAuthConfig {
    flag has_client_secret -> bool;
    content scopes -> &[String];
} }

open_enum! {
    /// Where an MCP server is declared.
    pub enum McpOriginKind {
        Workspace = "workspace",
        Plugin = "plugin",
        Thread = "thread",
        Binding = "binding",
        User = "user",
    }
}

/// Where an MCP server is declared.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpServerOrigin {
    /// The app binding that brought it, if one did.
    pub binding_id: Option<String>,
    /// The name in its configuration or plugin.
    pub declared_name: Option<String>,
    pub kind: Option<McpOriginKind>,
    pub plugin_display_name: Option<String>,
    /// The plugin that brought it, if one did.
    pub plugin_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpServerOrigin {
    pub fn new(..);
    optional binding_id: String = "bindingId", with_binding_id;
    optional declared_name: String = "declaredName", with_declared_name;
    optional kind: McpOriginKind = "kind", with_kind;
    optional plugin_display_name: String = "pluginDisplayName", with_plugin_display_name;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

open_enum! {
    /// How DotCraft talks to an MCP server.
    pub enum McpTransport {
        Stdio = "stdio",
        StreamableHttp = "streamableHttp",
    }
}

open_enum! {
    /// The API that a model provider speaks.
    pub enum ProviderProtocol {
        OpenaiChatCompletions = "openai-chat-completions",
        OpenaiResponses = "openai-responses",
        Anthropic = "anthropic",
        AnthropicMessages = "anthropic-messages",
        GoogleInteractions = "google-interactions",
        Auto = "auto",
    }
}

/// How a model reasons. In a thread's configuration it is a whole value; in `turn/start`, an absent
/// field keeps the thread's setting.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ReasoningConfig {
    pub effort: Option<ReasoningEffort>,
    /// Whether it reasons at all. In a thread's configuration, the server can take absent for
    /// false.
    pub enabled: Option<bool>,
    pub output: Option<ReasoningOutput>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ReasoningConfig {
    pub fn new(..);
    optional effort: ReasoningEffort = "effort", with_effort;
    optional enabled: bool = "enabled", with_enabled;
    optional output: ReasoningOutput = "output", with_output;
} }

open_enum! {
    /// How hard the model thinks. To turn reasoning off on any release, set `enabled` to false.
    pub enum ReasoningEffort {
        None = "none",
        Low = "low",
        Medium = "medium",
        High = "high",
        ExtraHigh = "extraHigh",
        Ultra = "ultra",
        /// From 0.7.8.
        Max = "max",
        /// From 0.19.0.
        Persistent = "persistent",
    }
}

open_enum! {
    /// How much of its reasoning the model shows.
    pub enum ReasoningOutput {
        None = "none",
        Summary = "summary",
        Full = "full",
    }
}

/// An object without known members, for methods that take or give nothing.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RpcEmpty {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RpcEmpty {
    pub fn new(..);
} }

/// A JSON-RPC error, as the contract has it. [`ServerError`](crate::ServerError) is more lenient,
/// and is what clients use.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RpcError {
    pub code: i64,
    pub message: String,
    pub data: Option<RpcErrorData>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RpcError {
    pub fn new(..);
    required code: i64 = "code", essential;
    required message: String = "message", essential;
    optional data: RpcErrorData = "data", with_data;
} }

/// The data of an [`RpcError`].
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RpcErrorData {
    pub code: String,
    pub params: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RpcErrorData {
    pub fn new(..);
    required code: String = "code", essential;
    optional params: Value = "params", with_params;
} }

open_enum! {
    /// The order of a page.
    pub enum SortDirection {
        /// Newest first. The default.
        Descending = "descending",
        /// Oldest first.
        Ascending = "ascending",
    }
}

open_enum! {
    /// The provider's speed tier.
    pub enum Speed {
        /// The default.
        Standard = "standard",
        Fast = "fast",
        /// From 0.13.0.
        Ultrafast = "ultrafast",
    }
}

open_enum! {
    /// Whether the agent acts or only plans.
    pub enum ThreadMode {
        /// The default.
        Agent = "agent",
        Plan = "plan",
    }
}

open_enum! {
    /// What a part of a tool's result is.
    pub enum ToolContentKind {
        Text = "text",
        Image = "image",
    }
}
