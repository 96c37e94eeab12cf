// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Threads and their history.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ApprovalPolicy, ContextUsageSnapshot, ItemId, ItemsView, McpOAuthConfig, McpTransport,
    QueuedTurnInput, ReasoningConfig, SessionItem, SessionTurn, SortDirection, Speed, ThreadId,
    ThreadMode, Timestamp, TodoPriority, TodoStatus, ToolApprovalDescriptor, TurnId, TurnStatus,
};

open_enum! {
    /// Where additional context comes from.
    pub enum AdditionalContextKind {
        Application = "application",
    }
}

open_enum! {
    /// Which of the tools that control subagents an agent gets.
    pub enum AgentControlAccess {
        Full = "full",
        Disabled = "disabled",
        /// Those in `allowed_agent_control_tools`.
        AllowList = "allowList",
    }
}

open_enum! {
    /// Where an agent profile is defined.
    pub enum AgentProfileSource {
        /// Read-only.
        BuiltIn = "builtIn",
        User = "user",
        Workspace = "workspace",
        /// Read-only.
        Plugin = "plugin",
        /// Read-only. It overrides all others.
        Managed = "managed",
    }
}

/// A change in what a bound app offers, which waits for confirmation.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingCapabilityChange {
    pub detail: Option<String>,
    pub kind: Option<String>,
    pub tool: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingCapabilityChange {
    pub fn new(..);
    optional detail: String = "detail", with_detail;
    optional kind: String = "kind", with_kind;
    optional tool: String = "tool", with_tool;
} }

open_enum! {
    /// The state of an app's binding to a thread.
    pub enum AppBindingState {
        Connecting = "connecting",
        Syncing = "syncing",
        Active = "active",
        Offline = "offline",
        /// The app offers more than was approved, and waits for
        /// `thread/appBindings/confirmCapabilities`.
        NeedsConfirmation = "needsConfirmation",
        Revoked = "revoked",
        Failed = "failed",
        Cancelled = "cancelled",
    }
}

/// A tool that a bound app offers.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingToolCapability {
    pub annotations: Option<Value>,
    /// Releases: 0.9.1 to 0.14.4.
    pub description: Option<String>,
    /// A JSON Schema of the tool's arguments.
    pub input_schema: Option<Value>,
    /// Releases: 0.5.9 to 0.9.0.
    pub name: Option<String>,
    /// The tool's namespace. Absent for a tool outside one. Releases: 0.5.9 to 0.9.0.
    pub namespace: Option<String>,
    /// Releases: 0.9.1 to 0.14.4.
    pub namespace_description: Option<String>,
    /// A JSON Schema of the tool's structured result. Releases: 0.9.1 to 0.14.4.
    pub output_schema: Option<Value>,
    /// Releases: 0.9.1 to 0.14.4.
    pub source_tool_name: Option<String>,
    pub ui: Option<AppBindingUiCapability>,
    /// Who can call it.
    pub visibility: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingToolCapability {
    pub fn new(..);
    optional annotations: Value = "annotations", with_annotations;
    optional description: String = "description", with_description;
    optional input_schema: Value = "inputSchema", with_input_schema;
    optional name: String = "name", with_name;
    optional namespace: String = "namespace", with_namespace;
    optional namespace_description: String = "namespaceDescription", with_namespace_description;
    optional output_schema: Value = "outputSchema", with_output_schema;
    optional source_tool_name: String = "sourceToolName", with_source_tool_name;
    optional ui: AppBindingUiCapability = "ui", with_ui;
    optional visibility: Vec<String> = "visibility", with_visibility;
} }

readers! { AppBindingToolCapability {
    content description -> &str;
    content name -> &str;
    content visibility -> &[String];
} }

/// The user interface of an app's tool, and what it may reach.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingUiCapability {
    pub connect_domains: Option<Vec<String>>,
    pub permissions: Option<Vec<String>>,
    pub resource_domains: Option<Vec<String>>,
    pub resource_uri: Option<String>,
    pub security_hash: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingUiCapability {
    pub fn new(..);
    optional connect_domains: Vec<String> = "connectDomains", with_connect_domains;
    optional permissions: Vec<String> = "permissions", with_permissions;
    optional resource_domains: Vec<String> = "resourceDomains", with_resource_domains;
    optional resource_uri: String = "resourceUri", with_resource_uri;
    optional security_hash: String = "securityHash", with_security_hash;
} }

readers! { AppBindingUiCapability {
    content connect_domains -> &[String];
    content permissions -> &[String];
    content resource_domains -> &[String];
} }

/// The user of a chat platform who made a binding.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelBoundBy {
    pub display_name: Option<String>,
    pub platform_user_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelBoundBy {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional platform_user_id: String = "platformUserId", with_platform_user_id;
} }

readers! { ChannelBoundBy {
    content display_name -> &str;
} }

/// The chat that a thread serves.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelChat {
    pub kind: ChatKind,
    pub membership: ChatMembership,
    pub label: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelChat {
    pub(crate) fn built(..);
    required kind: ChatKind = "kind", essential;
    required membership: ChatMembership = "membership", essential;
    optional label: String = "label", with_label;
} }

/// The conversation on a chat platform that a thread is bound to.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelTarget {
    pub account_id: Option<String>,
    pub bound_by: Option<ChannelBoundBy>,
    /// The channel: the kind of front end, or the name of a chat adapter. Needed to build one,
    /// though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_kind: Option<String>,
    /// The chat's address, as `ext/channel/send` takes it. Needed to build one, though not to
    /// decode one.
    pub delivery_target: Option<String>,
    pub display_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelTarget {
    pub(crate) fn built(.., channel_name: String, conversation_kind: String, conversation_id: String, delivery_target: String);
    optional account_id: String = "accountId", with_account_id;
    optional bound_by: ChannelBoundBy = "boundBy", with_bound_by;
    optional channel_name: String = "channelName", with_channel_name;
    optional conversation_id: String = "conversationId", with_conversation_id;
    optional conversation_kind: String = "conversationKind", with_conversation_kind;
    optional delivery_target: String = "deliveryTarget", with_delivery_target;
    optional display_name: String = "displayName", with_display_name;
} }

readers! { ChannelTarget {
    content display_name -> &str;
} }

open_enum! {
    /// The sort of chat that a thread serves.
    pub enum ChatKind {
        Direct = "direct",
        Group = "group",
        Topic = "topic",
    }
}

open_enum! {
    /// Whether a chat's members share one thread or each sender has one.
    pub enum ChatMembership {
        Shared = "shared",
        Sender = "sender",
    }
}

open_enum! {
    /// How a requested compaction ended.
    pub enum CompactionOutcome {
        /// The context was compacted.
        Partial = "partial",
        Skipped = "skipped",
        Failed = "failed",
        Cancelled = "cancelled",
        /// Only automatic compaction ends so.
        Micro = "micro",
    }
}

open_enum! {
    /// What takes up a part of the context window.
    pub enum ContextCategory {
        SystemPrompt = "systemPrompt",
        /// `AGENTS.md`, the workspace's bootstrap files and the memory index.
        MemoryFiles = "memoryFiles",
        Skills = "skills",
        Subagents = "subagents",
        BuiltInTools = "builtInTools",
        McpTools = "mcpTools",
        Messages = "messages",
    }
}

/// What fills a thread's context window, by category.
///
/// Releases: 0.9.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextUsageBreakdown {
    pub categories: Option<Vec<ContextUsageCategory>>,
    /// How full the context window is.
    pub context_usage: Option<ContextUsageSnapshot>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ContextUsageBreakdown {
    pub fn new(..);
    optional categories: Vec<ContextUsageCategory> = "categories" as List, with_categories;
    optional context_usage: ContextUsageSnapshot = "contextUsage", with_context_usage;
} }

readers! { ContextUsageBreakdown {
    content categories -> &[ContextUsageCategory];
} }

/// One category's share of the context window.
///
/// Releases: 0.9.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextUsageCategory {
    pub id: Option<ContextCategory>,
    pub items: Option<Vec<ContextUsageItem>>,
    /// Whether it is loaded only when needed, and so takes no room yet.
    pub on_demand: Option<bool>,
    pub tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ContextUsageCategory {
    pub fn new(..);
    optional id: ContextCategory = "id", with_id;
    optional items: Vec<ContextUsageItem> = "items" as List, with_items;
    optional on_demand: bool = "onDemand", with_on_demand;
    optional tokens: i64 = "tokens", with_tokens;
} }

readers! { ContextUsageCategory {
    content items -> &[ContextUsageItem];
    flag on_demand -> bool;
} }

/// One entry of a category of context.
///
/// Releases: 0.9.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextUsageItem {
    pub name: Option<String>,
    pub tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ContextUsageItem {
    pub fn new(..);
    optional name: String = "name", with_name;
    optional tokens: i64 = "tokens", with_tokens;
} }

readers! { ContextUsageItem {
    content name -> &str;
} }

open_enum! {
    /// Whether a thread uses the model's usual context window or its largest (0.5).
    pub enum ContextWindowMode {
        Default = "default",
        Max = "max",
    }
}

open_enum! {
    /// Whether uncommitted changes went along when a thread moved.
    pub enum DirtyHandoffStatus {
        Succeeded = "succeeded",
        Skipped = "skipped",
    }
}

open_enum! {
    /// On which side of the chosen turn or item a fork's history ends.
    pub enum ForkPosition {
        /// It is included. The default.
        After = "after",
        /// It is left out.
        Before = "before",
    }
}

open_enum! {
    /// How far a thread's goal has come, or what holds it up.
    pub enum GoalStatus {
        Active = "active",
        Paused = "paused",
        Blocked = "blocked",
        UsageLimited = "usageLimited",
        BudgetLimited = "budgetLimited",
        Complete = "complete",
    }
}

open_enum! {
    /// Which side keeps a thread's conversation.
    pub enum HistoryMode {
        /// The server stores it. The default.
        Server = "server",
        /// The client sends it with each turn.
        Client = "client",
    }
}

open_enum! {
    /// Upkeep that keeps a thread busy outside a turn.
    pub enum MaintenanceKind {
        Compacting = "compacting",
        /// 0.5 only.
        Consolidating = "consolidating",
    }
}

open_enum! {
    /// The method of a request that still waits for the client's answer.
    pub enum PendingRequestMethod {
        ItemApprovalRequest = "item/approval/request",
        ItemToolRequestUserInput = "item/tool/requestUserInput",
    }
}

/// A text that the application gives the model.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RuntimeAdditionalContextEntry {
    pub kind: AdditionalContextKind,
    /// The text, of at most 16 KiB.
    pub value: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RuntimeAdditionalContextEntry {
    pub(crate) fn built(..);
    required kind: AdditionalContextKind = "kind", essential;
    required value: String = "value", essential;
} }

tagged_union! {
    /// A tool that the client runs, or a namespace of such tools.
    pub enum RuntimeDynamicToolDeclaration by "type" {
        /// `type` is `"function"`.
        Function(RuntimeDynamicToolFunction) = "function",
        /// `type` is `"namespace"`.
        Namespace(RuntimeDynamicToolNamespace) = "namespace",
    }
}

from_variants! { RuntimeDynamicToolDeclaration {
    Function(RuntimeDynamicToolFunction),
    Namespace(RuntimeDynamicToolNamespace),
} }

/// A tool that the client runs when the model calls it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[cfg_attr(
    feature = "schemars",
    schemars(transform = crate::json_schema::with_tag("type", "function"))
)]
#[non_exhaustive]
pub struct RuntimeDynamicToolFunction {
    /// Tells the model what the tool is for. It must not be blank.
    pub description: String,
    /// Letters, digits and `_`. Together with its namespace and `__` it must fit 64 bytes.
    pub name: String,
    /// Makes the server ask for approval before each call.
    pub approval: Option<ToolApprovalDescriptor>,
    /// Whether the model gets the definition only when it searches for it. Allowed only in a
    /// namespace.
    pub defer_loading: Option<bool>,
    /// A JSON Schema of the tool's arguments. Needed to build one, though not to decode one.
    pub input_schema: Option<Value>,
    /// A JSON Schema of the structured result. Without it, a code-mode script gets only the
    /// result's text. Releases: 0.24.0 and later.
    pub output_schema: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RuntimeDynamicToolFunction {
    pub(crate) fn built(.., input_schema: Value);
    tag "type" = "function";
    required description: String = "description", essential;
    required name: String = "name", essential;
    optional approval: ToolApprovalDescriptor = "approval", with_approval;
    optional defer_loading: bool = "deferLoading", with_defer_loading;
    optional input_schema: Value = "inputSchema", with_input_schema;
    optional output_schema: Value = "outputSchema", with_output_schema;
} }

readers! { RuntimeDynamicToolFunction {
    flag defer_loading -> bool;
} }

/// A named group of the client's tools.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[cfg_attr(
    feature = "schemars",
    schemars(transform = crate::json_schema::with_tag("type", "namespace"))
)]
#[non_exhaustive]
pub struct RuntimeDynamicToolNamespace {
    /// Tells the model what the tools are for.
    pub description: String,
    pub name: String,
    /// At least one function. Namespaces do not nest.
    pub tools: Vec<RuntimeDynamicToolDeclaration>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RuntimeDynamicToolNamespace {
    pub(crate) fn built(..);
    tag "type" = "namespace";
    required description: String = "description", essential;
    required name: String = "name", essential;
    required tools: Vec<RuntimeDynamicToolDeclaration> = "tools" as List, essential;
} }

/// Whose thread it is. Listing finds a thread by its workspace, user and channel context.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionIdentity {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: String,
    /// The user, as the channel identifies them.
    pub user_id: String,
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The workspace's root. Blank means the server's own, and some servers use their own in any
    /// case.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SessionIdentity {
    pub(crate) fn built(..);
    required channel_name: String = "channelName", essential;
    required user_id: String = "userId", essential;
    optional channel_context: String = "channelContext", with_channel_context;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// A thread's plan, as stored.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionPlan {
    /// The text of the plan.
    pub content: String,
    pub overview: String,
    /// Empty if there are only steps.
    pub title: String,
    /// All of its steps.
    pub todos: Vec<SessionPlanTodo>,
    /// Releases: 0.18.3 and later.
    pub intro: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionPlan {
    pub(crate) fn built(..);
    required content: String = "content", droppable;
    required overview: String = "overview", droppable;
    required title: String = "title", droppable;
    required todos: Vec<SessionPlanTodo> = "todos" as List, droppable;
    optional intro: String = "intro", with_intro;
    remembers lacking;
} }

/// A step of a stored plan.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionPlanTodo {
    /// What is to be done.
    pub content: String,
    pub id: String,
    pub priority: TodoPriority,
    pub status: TodoStatus,
    /// The words to show while the step is in progress. Releases: 0.13.1 to 0.18.2.
    pub active_form: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionPlanTodo {
    pub(crate) fn built(..);
    required content: String = "content", droppable;
    required id: String = "id", essential;
    required priority: TodoPriority = "priority", droppable;
    required status: TodoStatus = "status", essential;
    optional active_form: String = "activeForm", with_active_form;
    remembers lacking;
} }

/// A conversation with the agent, and its settings.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionThread {
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    /// The working directory, on the server's machine.
    pub cwd: String,
    /// The folder that it really works in, such as its worktree.
    pub effective_workspace_path: String,
    /// Whether the thread lives only in memory, without a stored history.
    pub ephemeral: bool,
    pub history_mode: HistoryMode,
    pub id: ThreadId,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub last_active_at: Timestamp,
    /// Labels that the server and channels keep on it.
    pub metadata: BTreeMap<String, String>,
    /// The channel that it was started from.
    pub origin_channel: String,
    /// The thread's whole queue, in order.
    pub queued_inputs: Vec<QueuedTurnInput>,
    /// What it is busy with.
    pub runtime: ThreadRuntimeState,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Vec<String>,
    pub session_id: String,
    pub source: ThreadSource,
    pub status: ThreadStatus,
    /// The workspace's root, on the server's machine.
    pub workspace_path: String,
    /// The Git worktree that it runs in, if it has one.
    pub worktree: Option<Box<ThreadWorktreeInfo>>,
    /// The external apps that are bound to it. Releases: 0.5.9 to 0.14.2.
    pub app_bindings: Option<Vec<ThreadAppBindingSummary>>,
    /// For a side chat, the thread that it belongs to. Releases: 0.17.0 and later.
    pub attached_to_thread_id: Option<ThreadId>,
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The thread's own settings. To change one, send all of them back.
    pub configuration: Option<ThreadConfiguration>,
    /// How full the context window is.
    pub context_usage: Option<ContextUsageSnapshot>,
    pub display_name: Option<String>,
    pub forked_from_id: Option<ThreadId>,
    /// Releases: 0.9.1 and later.
    pub git_info: Option<ThreadGitInfo>,
    pub goal: Option<ThreadGoal>,
    /// Releases: 0.5.9 to 0.14.2.
    pub origin_app: Option<Box<ThreadOriginApp>>,
    pub origin_presentation: Option<Box<ThreadOriginPresentation>>,
    /// For a subagent's thread, the thread that started it.
    pub parent_thread_id: Option<ThreadId>,
    /// Where it is stored, on the server's machine.
    pub path: Option<String>,
    pub plan: Option<SessionPlan>,
    /// Releases: 0.9.9 and later.
    pub read_state: Option<ThreadReadState>,
    /// Mostly absent. Read them with `thread/turns/list`.
    pub turns: Option<Vec<SessionTurn>>,
    /// The user, as the channel identifies them.
    pub user_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionThread {
    pub(crate) fn built(..);
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required cwd: String = "cwd", droppable;
    required effective_workspace_path: String = "effectiveWorkspacePath", droppable;
    required ephemeral: bool = "ephemeral", droppable;
    required history_mode: HistoryMode = "historyMode", droppable;
    required id: ThreadId = "id", essential;
    required last_active_at: Timestamp = "lastActiveAt" as Saturating, droppable;
    required metadata: BTreeMap<String, String> = "metadata", droppable;
    required origin_channel: String = "originChannel", droppable;
    required queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, droppable;
    required runtime: ThreadRuntimeState = "runtime", droppable;
    required runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", droppable;
    required session_id: String = "sessionId", droppable;
    required source: ThreadSource = "source", droppable;
    required status: ThreadStatus = "status", essential;
    required workspace_path: String = "workspacePath", droppable;
    required worktree: Option<Box<ThreadWorktreeInfo>> = "worktree", droppable;
    optional app_bindings: Vec<ThreadAppBindingSummary> = "appBindings" as List, with_app_bindings;
    optional attached_to_thread_id: ThreadId = "attachedToThreadId", with_attached_to_thread_id;
    optional channel_context: String = "channelContext", with_channel_context;
    optional configuration: ThreadConfiguration = "configuration", with_configuration;
    optional context_usage: ContextUsageSnapshot = "contextUsage", with_context_usage;
    optional display_name: String = "displayName", with_display_name;
    optional forked_from_id: ThreadId = "forkedFromId", with_forked_from_id;
    optional git_info: ThreadGitInfo = "gitInfo", with_git_info;
    optional goal: ThreadGoal = "goal", with_goal;
    optional origin_app: Box<ThreadOriginApp> = "originApp", with_origin_app;
    optional origin_presentation: Box<ThreadOriginPresentation> = "originPresentation", with_origin_presentation;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional path: String = "path", with_path;
    optional plan: SessionPlan = "plan", with_plan;
    optional read_state: ThreadReadState = "readState", with_read_state;
    optional turns: Vec<SessionTurn> = "turns" as List, with_turns;
    optional user_id: String = "userId", with_user_id;
    remembers lacking;
} }

readers! { SessionThread {
    content app_bindings -> &[ThreadAppBindingSummary];
    content display_name -> &str;
    content turns -> &[SessionTurn];
} }

/// The user of a chat platform who made a binding.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialChannelBoundBy {
    pub display_name: Option<String>,
    pub platform_user_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialChannelBoundBy {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional platform_user_id: String = "platformUserId", with_platform_user_id;
} }

readers! { SocialChannelBoundBy {
    content display_name -> &str;
} }

/// The conversation on a chat platform that a thread is bound to.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialChannelTarget {
    pub account_id: Option<String>,
    pub bound_by: Option<SocialChannelBoundBy>,
    /// The channel: the kind of front end, or the name of a chat adapter. Needed to build one,
    /// though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_kind: Option<String>,
    /// The chat's address, as `ext/channel/send` takes it. Needed to build one, though not to
    /// decode one.
    pub delivery_target: Option<String>,
    pub display_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialChannelTarget {
    pub(crate) fn built(.., channel_name: String, conversation_kind: String, conversation_id: String, delivery_target: String);
    optional account_id: String = "accountId", with_account_id;
    optional bound_by: SocialChannelBoundBy = "boundBy", with_bound_by;
    optional channel_name: String = "channelName", with_channel_name;
    optional conversation_id: String = "conversationId", with_conversation_id;
    optional conversation_kind: String = "conversationKind", with_conversation_kind;
    optional delivery_target: String = "deliveryTarget", with_delivery_target;
    optional display_name: String = "displayName", with_display_name;
} }

readers! { SocialChannelTarget {
    content display_name -> &str;
} }

open_enum! {
    /// Whether a parent can still address a subagent.
    pub enum SpawnEdgeStatus {
        /// It can, whether or not the subagent is running.
        Open = "open",
        Closed = "closed",
    }
}

/// A subagent of a thread.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentChild {
    pub edge: Option<ThreadSpawnEdge>,
    /// Only if `include_threads` was set.
    pub thread: Option<SessionThread>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentChild {
    pub fn new(..);
    optional edge: ThreadSpawnEdge = "edge", with_edge;
    optional thread: SessionThread = "thread", with_thread;
} }

/// The params of `subagent/children/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentChildrenListParams {
    pub include_closed: Option<bool>,
    pub include_threads: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub parent_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentChildrenListParams {
    pub fn new(.., parent_thread_id: ThreadId);
    optional include_closed: bool = "includeClosed", with_include_closed;
    optional include_threads: bool = "includeThreads", with_include_threads;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
} }

readers! { SubAgentChildrenListParams {
    flag include_closed -> bool;
    flag include_threads -> bool;
} }

/// The result of `subagent/children/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentChildrenListResult {
    pub data: Option<Vec<SubAgentChild>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentChildrenListResult {
    pub fn new(..);
    optional data: Vec<SubAgentChild> = "data" as List, with_data;
} }

readers! { SubAgentChildrenListResult {
    content data -> &[SubAgentChild];
} }

/// A subagent's place among its parents, and what can be done with it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentThreadSource {
    /// How many parents are above it.
    pub depth: i64,
    pub parent_thread_id: ThreadId,
    /// The thread at the top.
    pub root_thread_id: ThreadId,
    /// Releases: 0.5.9 to 0.14.0. A server may leave it out since 0.14.1, and it then holds a
    /// [placeholder](crate#dropped-fields).
    pub supports_close: bool,
    /// Releases: 0.5.9 to 0.14.0. A server may leave it out since 0.14.1, and it then holds a
    /// [placeholder](crate#dropped-fields).
    pub supports_followup_task: bool,
    /// Releases: 0.5.9 to 0.14.0. A server may leave it out since 0.14.1, and it then holds a
    /// [placeholder](crate#dropped-fields).
    pub supports_resume: bool,
    /// Releases: 0.5.9 to 0.14.0. A server may leave it out since 0.14.1, and it then holds a
    /// [placeholder](crate#dropped-fields).
    pub supports_send_input: bool,
    /// Releases: 0.5.9 to 0.14.0. A server may leave it out since 0.14.1, and it then holds a
    /// [placeholder](crate#dropped-fields).
    pub supports_send_message: bool,
    pub agent_nickname: Option<String>,
    /// The subagent's address, such as `/root/researcher`.
    pub agent_path: Option<String>,
    pub agent_role: Option<String>,
    /// With `parent_thread_id`, the turn that caused this one.
    pub parent_turn_id: Option<TurnId>,
    /// Releases: 0.5.9 to 0.14.0.
    pub profile_name: Option<String>,
    /// Releases: 0.5.9 to 0.14.0.
    pub runtime_type: Option<String>,
    /// The tool call that started it.
    pub spawn_call_id: Option<String>,
    /// The last part of the subagent's path.
    pub task_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SubAgentThreadSource {
    pub(crate) fn built(..);
    required depth: i64 = "depth", droppable;
    required parent_thread_id: ThreadId = "parentThreadId", essential;
    required root_thread_id: ThreadId = "rootThreadId", essential;
    required supports_close: bool = "supportsClose", dropped;
    required supports_followup_task: bool = "supportsFollowupTask", dropped;
    required supports_resume: bool = "supportsResume", dropped;
    required supports_send_input: bool = "supportsSendInput", dropped;
    required supports_send_message: bool = "supportsSendMessage", dropped;
    optional agent_nickname: String = "agentNickname", with_agent_nickname;
    optional agent_path: String = "agentPath", with_agent_path;
    optional agent_role: String = "agentRole", with_agent_role;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional profile_name: String = "profileName", with_profile_name;
    optional runtime_type: String = "runtimeType", with_runtime_type;
    optional spawn_call_id: String = "spawnCallId", with_spawn_call_id;
    optional task_name: String = "taskName", with_task_name;
    remembers lacking;
} }

/// An external app that is bound to a thread.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingSummary {
    pub app_id: Option<String>,
    /// The revision of the app's tools that is approved.
    pub approved_capability_revision: Option<i64>,
    pub approved_tools: Option<Vec<AppBindingToolCapability>>,
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    pub authority_revision: Option<i64>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    /// The revision of the app's tools that waits for confirmation, if one does.
    pub candidate_capability_revision: Option<i64>,
    /// Releases: 0.7.10 to 0.14.4.
    pub channel_target: Option<ChannelTarget>,
    pub display_name: Option<String>,
    pub failure_reason: Option<String>,
    pub icon: Option<String>,
    pub managed: Option<bool>,
    /// What the app has changed since its capabilities were approved.
    pub pending_changes: Option<Vec<AppBindingCapabilityChange>>,
    pub requires_external_connection: Option<bool>,
    /// Releases: 0.5.9 to 0.7.9.
    pub social_target: Option<SocialChannelTarget>,
    pub state: Option<AppBindingState>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingSummary {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional approved_capability_revision: i64 = "approvedCapabilityRevision", with_approved_capability_revision;
    optional approved_tools: Vec<AppBindingToolCapability> = "approvedTools" as List, with_approved_tools;
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional candidate_capability_revision: i64 = "candidateCapabilityRevision", with_candidate_capability_revision;
    optional channel_target: ChannelTarget = "channelTarget", with_channel_target;
    optional display_name: String = "displayName", with_display_name;
    optional failure_reason: String = "failureReason", with_failure_reason;
    optional icon: String = "icon", with_icon;
    optional managed: bool = "managed", with_managed;
    optional pending_changes: Vec<AppBindingCapabilityChange> = "pendingChanges" as List, with_pending_changes;
    optional requires_external_connection: bool = "requiresExternalConnection", with_requires_external_connection;
    optional social_target: SocialChannelTarget = "socialTarget", with_social_target;
    optional state: AppBindingState = "state", with_state;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadAppBindingSummary {
    content app_id -> &str;
    content approved_tools -> &[AppBindingToolCapability];
    content display_name -> &str;
    flag managed -> bool;
    content pending_changes -> &[AppBindingCapabilityChange];
    flag requires_external_connection -> bool;
} }

/// The thread to archive.
///
/// The params of `thread/archive`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadArchiveParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadArchiveParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Names a thread that was archived.
///
/// The params of `thread/archived`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadArchivedNotification {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadArchivedNotification {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The thread to compact.
///
/// The params of `thread/compact/start`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadCompactStartParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadCompactStartParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// How a compaction ended.
///
/// The result of `thread/compact/start`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadCompactStartResponse {
    /// How full the context window is.
    pub context_usage: Option<ContextUsageSnapshot>,
    /// Why it was skipped or failed.
    pub message: Option<String>,
    pub outcome: Option<CompactionOutcome>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadCompactStartResponse {
    pub fn new(..);
    optional context_usage: ContextUsageSnapshot = "contextUsage", with_context_usage;
    optional message: String = "message", with_message;
    optional outcome: CompactionOutcome = "outcome", with_outcome;
} }

/// A thread's system prompt and built-in tools. The server must announce `threadComposition`.
///
/// Releases: 0.17.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadCompositionParams {
    /// Is appended to the base prompt.
    pub append_system_prompt: Option<String>,
    /// Replaces the base prompt.
    pub system_prompt: Option<String>,
    /// The names of the built-in tools to enable. Absent means the default set.
    pub tools: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadCompositionParams {
    pub fn new(..);
    optional append_system_prompt: String = "appendSystemPrompt", with_append_system_prompt;
    optional system_prompt: String = "systemPrompt", with_system_prompt;
    optional tools: Vec<String> = "tools", with_tools;
} }

/// A thread's new configuration.
///
/// The params of `thread/config/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadConfigUpdateParams {
    /// Replaces the old one whole. Start from the thread's current one, which keeps unknown members
    /// too. Needed to build one, though not to decode one.
    pub config: Option<ThreadConfiguration>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadConfigUpdateParams {
    pub fn new(.., thread_id: ThreadId, config: ThreadConfiguration);
    optional config: ThreadConfiguration = "config", with_config;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// A thread's own settings. An absent field has the workspace's or the server's default.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadConfiguration {
    /// Makes the thread one in which the agent builds this profile. Such threads are not listed.
    pub agent_builder_target_id: Option<String>,
    /// Where the profile that is being built is defined.
    pub agent_builder_target_source: Option<AgentProfileSource>,
    /// Whether the agent gets the tools that control subagents: none, all or the listed ones.
    pub agent_control_tool_access: Option<String>,
    /// A system prompt that takes the place of DotCraft's whole one.
    pub agent_instructions: Option<String>,
    /// Tells whether the profile has changed since. The server sets it: leave it out when starting
    /// a thread.
    pub agent_profile_fingerprint: Option<String>,
    /// The agent profile that the settings come from. When starting with one, set only the
    /// provider, model, reasoning, speed and developer instructions beside it.
    pub agent_profile_id: Option<String>,
    /// Where the profile is defined. The server sets it: leave it out when starting a thread.
    pub agent_profile_source: Option<AgentProfileSource>,
    /// The tools that control subagents, if only listed ones are allowed.
    pub allowed_agent_control_tools: Option<Vec<String>>,
    pub approval_policy: Option<ApprovalPolicy>,
    /// How long an approval waits: 300 if absent, and from 1 to 86400. From 0.8.1 on, approvals do
    /// not expire. Releases: 0.5.9 to 0.8.0.
    pub approval_timeout_seconds: Option<i64>,
    /// The context window in tokens, at least 100,000. Changing the model resets it. Releases:
    /// 0.17.0 and later.
    pub auto_compact_window: Option<i64>,
    /// For an automation's thread: the folder of its task.
    pub automation_task_directory: Option<String>,
    /// Namespaces whose tools the model calls directly, and not from code that it writes. Releases:
    /// 0.13.0 and later.
    pub code_mode_excluded_namespaces: Option<Vec<String>>,
    /// Whether to use the model's largest context window. Releases: 0.5.9 to 0.7.7.
    pub context_window: Option<ThreadContextWindowConfig>,
    /// Tools to enable beyond those of the mode.
    pub custom_tools: Option<Vec<String>>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    /// The application's instructions, of at most 32768 characters, which follow all others.
    /// Releases: 0.6.2 and later.
    pub developer_instructions: Option<String>,
    /// The folder that tools run in, such as a worktree. The thread's state stays in its workspace.
    pub execution_workspace_override: Option<String>,
    /// The prefixes of the Agent Client Protocol extensions that are active.
    pub extensions: Option<Vec<String>>,
    /// False turns goals off. Otherwise the workspace's setting applies. Releases: 0.27.1 and
    /// later.
    pub goals: Option<bool>,
    pub mcp_policy: Option<ThreadMcpPolicy>,
    /// Absent means the workspace's and plugins' servers. A list replaces them, so an empty one
    /// means none.
    pub mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    pub mode: Option<ThreadMode>,
    /// The model's id. Change it together with the provider.
    pub model: Option<String>,
    /// Whether `role_instructions` replace DotCraft's prompt, and are not added to it.
    pub override_base_prompt: Option<bool>,
    pub plugin_policy: Option<ThreadPluginPolicy>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    pub reasoning: Option<ReasoningConfig>,
    /// True asks before touching anything outside the workspace. False **refuses** that without
    /// asking. Absent means the workspace's setting.
    pub require_approval_outside_workspace: Option<bool>,
    /// Instructions for the agent's role, beside DotCraft's prompt.
    pub role_instructions: Option<String>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// An update that omits it keeps the current one. Releases: 0.22.0 and later.
    pub shared_memory: Option<ThreadSharedMemory>,
    pub skills_policy: Option<ThreadSkillsPolicy>,
    pub speed: Option<Speed>,
    /// The only tools that may be used, by exact name. An empty list allows **all**: to allow none,
    /// use `tool_policy`.
    pub tool_allow_list: Option<Vec<String>>,
    /// Tools that may not be used, by exact name, even if they are allowed.
    pub tool_deny_list: Option<Vec<String>>,
    pub tool_policy: Option<ThreadToolPolicy>,
    /// A named set of tools to use.
    pub tool_profile: Option<String>,
    /// Whether the agent gets no tools but those of `tool_profile`.
    pub use_tool_profile_only: Option<bool>,
    /// Another workspace for the tools to work on. The thread is still listed under the server's.
    pub workspace_override: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadConfiguration {
    pub fn new(..);
    optional agent_builder_target_id: String = "agentBuilderTargetId", with_agent_builder_target_id;
    optional agent_builder_target_source: AgentProfileSource = "agentBuilderTargetSource", with_agent_builder_target_source;
    optional agent_control_tool_access: String = "agentControlToolAccess", with_agent_control_tool_access;
    optional agent_instructions: String = "agentInstructions", with_agent_instructions;
    optional agent_profile_fingerprint: String = "agentProfileFingerprint", with_agent_profile_fingerprint;
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional agent_profile_source: AgentProfileSource = "agentProfileSource", with_agent_profile_source;
    optional allowed_agent_control_tools: Vec<String> = "allowedAgentControlTools", with_allowed_agent_control_tools;
    optional approval_policy: ApprovalPolicy = "approvalPolicy", with_approval_policy;
    optional approval_timeout_seconds: i64 = "approvalTimeoutSeconds", with_approval_timeout_seconds;
    optional auto_compact_window: i64 = "autoCompactWindow", with_auto_compact_window;
    optional automation_task_directory: String = "automationTaskDirectory", with_automation_task_directory;
    optional code_mode_excluded_namespaces: Vec<String> = "codeModeExcludedNamespaces", with_code_mode_excluded_namespaces;
    optional context_window: ThreadContextWindowConfig = "contextWindow", with_context_window;
    optional custom_tools: Vec<String> = "customTools", with_custom_tools;
    optional cwd: String = "cwd", with_cwd;
    optional developer_instructions: String = "developerInstructions", with_developer_instructions;
    optional execution_workspace_override: String = "executionWorkspaceOverride", with_execution_workspace_override;
    optional extensions: Vec<String> = "extensions", with_extensions;
    optional goals: bool = "goals", with_goals;
    optional mcp_policy: ThreadMcpPolicy = "mcpPolicy", with_mcp_policy;
    optional mcp_servers: Vec<ThreadMcpServerConfig> = "mcpServers" as List, with_mcp_servers;
    optional mode: ThreadMode = "mode", with_mode;
    optional model: String = "model", with_model;
    optional override_base_prompt: bool = "overrideBasePrompt", with_override_base_prompt;
    optional plugin_policy: ThreadPluginPolicy = "pluginPolicy", with_plugin_policy;
    optional provider_id: String = "providerId", with_provider_id;
    optional reasoning: ReasoningConfig = "reasoning", with_reasoning;
    optional require_approval_outside_workspace: bool = "requireApprovalOutsideWorkspace", with_require_approval_outside_workspace;
    optional role_instructions: String = "roleInstructions", with_role_instructions;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
    optional shared_memory: ThreadSharedMemory = "sharedMemory", with_shared_memory;
    optional skills_policy: ThreadSkillsPolicy = "skillsPolicy", with_skills_policy;
    optional speed: Speed = "speed", with_speed;
    optional tool_allow_list: Vec<String> = "toolAllowList", with_tool_allow_list;
    optional tool_deny_list: Vec<String> = "toolDenyList", with_tool_deny_list;
    optional tool_policy: ThreadToolPolicy = "toolPolicy", with_tool_policy;
    optional tool_profile: String = "toolProfile", with_tool_profile;
    optional use_tool_profile_only: bool = "useToolProfileOnly", with_use_tool_profile_only;
    optional workspace_override: String = "workspaceOverride", with_workspace_override;
} }

readers! { ThreadConfiguration {
    content allowed_agent_control_tools -> &[String];
    content code_mode_excluded_namespaces -> &[String];
    content custom_tools -> &[String];
    content extensions -> &[String];
    flag override_base_prompt -> bool;
    content tool_allow_list -> &[String];
    content tool_deny_list -> &[String];
    flag use_tool_profile_only -> bool;
} }

/// The thread whose context to break down.
///
/// The params of `thread/contextUsage/read`.
///
/// Releases: 0.9.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadContextUsageReadParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadContextUsageReadParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// What fills a thread's context window.
///
/// The result of `thread/contextUsage/read`.
///
/// Releases: 0.9.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadContextUsageReadResult {
    /// Absent until the thread has called the model since the server started.
    pub breakdown: Option<ContextUsageBreakdown>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadContextUsageReadResult {
    pub fn new(..);
    optional breakdown: ContextUsageBreakdown = "breakdown", with_breakdown;
} }

/// Which of a model's context windows a thread uses.
///
/// Releases: 0.5.9 to 0.7.7.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadContextWindowConfig {
    pub mode: Option<ContextWindowMode>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadContextWindowConfig {
    pub fn new(..);
    optional mode: ContextWindowMode = "mode", with_mode;
} }

/// The thread to delete.
///
/// The params of `thread/delete`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadDeleteParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadDeleteParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Names a thread that was deleted.
///
/// The params of `thread/deleted`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadDeletedNotification {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadDeletedNotification {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

tagged_union! {
    /// Where the unread part of a thread begins.
    ///
    /// Releases: 0.9.9 and later.
    pub enum ThreadFirstUnread by "type" {
        /// `type` is `"threadStart"`.
        ThreadStart(ThreadFirstUnreadThreadStart) = "threadStart",
        /// `type` is `"turn"`.
        Turn(ThreadFirstUnreadTurn) = "turn",
    }
}

from_variants! { ThreadFirstUnread {
    ThreadStart(ThreadFirstUnreadThreadStart),
    Turn(ThreadFirstUnreadTurn),
} }

/// All of the thread is unread.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[cfg_attr(
    feature = "schemars",
    schemars(transform = crate::json_schema::with_tag("type", "threadStart"))
)]
#[non_exhaustive]
pub struct ThreadFirstUnreadThreadStart {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadFirstUnreadThreadStart {
    pub fn new(..);
    tag "type" = "threadStart";
} }

/// The thread is unread from this turn on.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[cfg_attr(
    feature = "schemars",
    schemars(transform = crate::json_schema::with_tag("type", "turn"))
)]
#[non_exhaustive]
pub struct ThreadFirstUnreadTurn {
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadFirstUnreadTurn {
    pub fn new(..);
    tag "type" = "turn";
    required turn_id: TurnId = "turnId", essential;
} }

/// The thread to copy, and what differs in the copy.
///
/// The params of `thread/fork`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadForkParams {
    /// Text for the model, by key, for as long as this connection lasts.
    pub additional_context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    /// MCP servers that the thread gets beside its configured ones. They are lost when the thread
    /// unloads. Releases: 0.15.0 and later.
    pub additional_mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    /// Settings that override the copied ones.
    pub config: Option<ThreadConfiguration>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    pub display_name: Option<String>,
    /// Tools that this connection runs for the copy.
    pub dynamic_tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    /// Whether the thread lives only in memory, without a stored history.
    pub ephemeral: Option<bool>,
    /// Where the copied history ends. Absent means all of it.
    pub fork_point: Option<ThreadForkPoint>,
    /// The copy's owner. What is left out is copied.
    pub identity: Option<SessionIdentity>,
    /// For diagnosis: the stored file of the thread to copy.
    pub path: Option<String>,
    /// Marks an ephemeral copy that serves to predict the user's next message. Releases: 0.7.7 and
    /// later.
    pub prompt_suggestion: Option<bool>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// Makes a temporary conversation beside the thread. It needs `ephemeral`, and no `fork_point`.
    /// Releases: 0.8.8 and later.
    pub side_chat: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadForkParams {
    pub fn new(.., thread_id: ThreadId);
    optional additional_context: BTreeMap<String, RuntimeAdditionalContextEntry> = "additionalContext", with_additional_context;
    optional additional_mcp_servers: Vec<ThreadMcpServerConfig> = "additionalMcpServers" as List, with_additional_mcp_servers;
    optional config: ThreadConfiguration = "config", with_config;
    optional cwd: String = "cwd", with_cwd;
    optional display_name: String = "displayName", with_display_name;
    optional dynamic_tools: Vec<RuntimeDynamicToolDeclaration> = "dynamicTools" as List, with_dynamic_tools;
    optional ephemeral: bool = "ephemeral", with_ephemeral;
    optional fork_point: ThreadForkPoint = "forkPoint", with_fork_point;
    optional identity: SessionIdentity = "identity", with_identity;
    optional path: String = "path", with_path;
    optional prompt_suggestion: bool = "promptSuggestion", with_prompt_suggestion;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
    optional side_chat: bool = "sideChat", with_side_chat;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadForkParams {
    content additional_mcp_servers -> &[ThreadMcpServerConfig];
    content display_name -> &str;
    content dynamic_tools -> &[RuntimeDynamicToolDeclaration];
    flag ephemeral -> bool;
    flag prompt_suggestion -> bool;
    flag side_chat -> bool;
} }

/// The turn or item at which a fork's history ends.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadForkPoint {
    /// The item, whose id is unique only within its turn.
    pub item_id: Option<ItemId>,
    pub position: Option<ForkPosition>,
    /// The turn, whose id is unique only within its thread. Needed to build one, though not to
    /// decode one.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadForkPoint {
    pub fn new(.., turn_id: TurnId);
    optional item_id: ItemId = "itemId", with_item_id;
    optional position: ForkPosition = "position", with_position;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The new thread that a fork made.
///
/// The result of `thread/fork`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadForkResult {
    /// Where the instructions that the thread loaded came from. Releases: 0.6.0 and later.
    pub instruction_sources: Option<Vec<String>>,
    pub thread: Option<SessionThread>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadForkResult {
    pub fn new(..);
    optional instruction_sources: Vec<String> = "instructionSources", with_instruction_sources;
    optional thread: SessionThread = "thread", with_thread;
} }

readers! { ThreadForkResult {
    content instruction_sources -> &[String];
} }

/// The Git checkout that a thread works in.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGitInfo {
    pub branch: Option<String>,
    /// The address of the `origin` remote. Hidden from `Debug`.
    pub origin_url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGitInfo {
    pub fn new(..);
    optional branch: String = "branch", with_branch;
    optional origin_url: String = "originUrl", with_origin_url, secret;
} }

/// What a thread works towards over many turns, and what that has cost.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoal {
    /// When it was set, in seconds since the Unix epoch.
    pub created_at: i64,
    /// What is to be achieved.
    pub objective: String,
    pub status: GoalStatus,
    pub thread_id: ThreadId,
    pub time_used_seconds: i64,
    pub tokens_used: i64,
    /// When it last changed, in seconds since the Unix epoch.
    pub updated_at: i64,
    /// How many tokens it may use. Absent means no limit.
    pub token_budget: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadGoal {
    pub(crate) fn built(..);
    required created_at: i64 = "createdAt", droppable;
    required objective: String = "objective", droppable;
    required status: GoalStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    required time_used_seconds: i64 = "timeUsedSeconds", droppable;
    required tokens_used: i64 = "tokensUsed", droppable;
    required updated_at: i64 = "updatedAt", droppable;
    optional token_budget: i64 = "tokenBudget", with_token_budget;
    remembers lacking;
} }

/// The params of `thread/image/read`.
///
/// Releases: 0.24.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadImageReadParams {
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    pub index: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadImageReadParams {
    pub(crate) fn built(..);
    required item_id: ItemId = "itemId", essential;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    optional index: i64 = "index", with_index;
} }

/// The result of `thread/image/read`.
///
/// Releases: 0.24.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadImageReadResult {
    pub data_base64: String,
    pub media_type: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadImageReadResult {
    pub(crate) fn built(..);
    required data_base64: String = "dataBase64", essential;
    required media_type: String = "mediaType", essential;
} }

/// An item, with the turn that it belongs to.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemListEntry {
    pub item: SessionItem,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Whether the item's output was omitted, as `defer_output` requested. Releases: 0.28.0 and
    /// later.
    pub output_deferred: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemListEntry {
    pub fn new(..);
    required item: SessionItem = "item", essential;
    required turn_id: TurnId = "turnId", essential;
    optional output_deferred: bool = "outputDeferred", with_output_deferred;
} }

readers! { ThreadItemListEntry {
    flag output_deferred -> bool;
} }

/// The kinds of successful item whose output a page omits. It applies only together with a turn id.
///
/// Releases: 0.28.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemOutputDeferral {
    pub command_execution: Option<bool>,
    pub mcp_tool_call: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemOutputDeferral {
    pub fn new(..);
    optional command_execution: bool = "commandExecution", with_command_execution;
    optional mcp_tool_call: bool = "mcpToolCall", with_mcp_tool_call;
} }

readers! { ThreadItemOutputDeferral {
    flag command_execution -> bool;
    flag mcp_tool_call -> bool;
} }

/// Selects a page of a thread's items. With a cursor, all else must be as on the first page.
///
/// The params of `thread/items/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemsListParams {
    pub thread_id: ThreadId,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// Releases: 0.28.0 and later.
    pub defer_output: Option<ThreadItemOutputDeferral>,
    /// The page's size: 100 if absent. Every release accepts up to 100.
    pub limit: Option<i64>,
    pub sort_direction: Option<SortDirection>,
    /// Lists only this turn's items.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemsListParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional cursor: String = "cursor", with_cursor;
    optional defer_output: ThreadItemOutputDeferral = "deferOutput", with_defer_output;
    optional limit: i64 = "limit", with_limit;
    optional sort_direction: SortDirection = "sortDirection", with_sort_direction;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// A page of items.
///
/// The result of `thread/items/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemsListResult {
    /// In the order that was asked for.
    pub data: Vec<ThreadItemListEntry>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemsListResult {
    pub fn new(..);
    required data: Vec<ThreadItemListEntry> = "data" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

/// Selects items of one turn, by their ids or by their tool calls.
///
/// The params of `thread/items/read`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemsReadParams {
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// From 1 to 100 tool calls, whose items are all returned. Releases: 0.12.0 and later.
    pub call_ids: Option<Vec<String>>,
    /// From 1 to 100. Give either these or `call_ids`.
    pub item_ids: Option<Vec<ItemId>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemsReadParams {
    pub(crate) fn built(..);
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    optional call_ids: Vec<String> = "callIds", with_call_ids;
    optional item_ids: Vec<ItemId> = "itemIds" as List, with_item_ids;
} }

/// The items that were asked for.
///
/// The result of `thread/items/read`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadItemsReadResult {
    /// In their stored order. An id that is not found is left out.
    pub data: Vec<ThreadItemListEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadItemsReadResult {
    pub fn new(..);
    required data: Vec<ThreadItemListEntry> = "data" as List, essential;
} }

/// Selects threads. Archived, internal and subagents' threads are left out unless asked for.
///
/// The params of `thread/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadListParams {
    pub identity: SessionIdentity,
    /// For a side chat, the thread that it belongs to. Releases: 0.17.0 and later.
    pub attached_to_thread_id: Option<ThreadId>,
    /// Lists only this channel's threads. The identity's channel does not filter.
    pub channel_name: Option<String>,
    /// Also lists the user's threads that were started from these channels, whatever their channel
    /// context.
    pub cross_channel_origins: Option<Vec<String>>,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    pub include_archived: Option<bool>,
    /// Whether to list DotCraft's own helper threads.
    pub include_internal: Option<bool>,
    pub include_sub_agents: Option<bool>,
    /// The page's size, from 1 to 100. If absent, it is 50 with a cursor, and without one all
    /// threads come at once.
    pub limit: Option<i64>,
    /// Text to look for in ids, names, channels and statuses, ignoring case. Messages are not
    /// searched.
    pub query: Option<String>,
    pub scope: Option<ThreadListScope>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadListParams {
    pub fn new(..);
    required identity: SessionIdentity = "identity", essential;
    optional attached_to_thread_id: ThreadId = "attachedToThreadId", with_attached_to_thread_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional cross_channel_origins: Vec<String> = "crossChannelOrigins", with_cross_channel_origins;
    optional cursor: String = "cursor", with_cursor;
    optional include_archived: bool = "includeArchived", with_include_archived;
    optional include_internal: bool = "includeInternal", with_include_internal;
    optional include_sub_agents: bool = "includeSubAgents", with_include_sub_agents;
    optional limit: i64 = "limit", with_limit;
    optional query: String = "query", with_query;
    optional scope: ThreadListScope = "scope", with_scope;
} }

readers! { ThreadListParams {
    content cross_channel_origins -> &[String];
    flag include_archived -> bool;
    flag include_internal -> bool;
    flag include_sub_agents -> bool;
} }

/// A page of threads.
///
/// The result of `thread/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadListResult {
    /// Most recently active first.
    pub data: Vec<ThreadSummary>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// How far each thread has been read, by thread id. Releases: 0.9.9 and later.
    pub read_states: Option<BTreeMap<String, ThreadReadState>>,
    /// How many threads there are on all pages.
    pub total_matched: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadListResult {
    pub fn new(..);
    required data: Vec<ThreadSummary> = "data" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
    optional read_states: BTreeMap<String, ThreadReadState> = "readStates", with_read_states;
    optional total_matched: i64 = "totalMatched", with_total_matched;
} }

open_enum! {
    /// Whose threads are listed.
    pub enum ThreadListScope {
        /// Those of the given identity. The default.
        Identity = "identity",
        /// All in the workspace.
        Workspace = "workspace",
    }
}

/// The thread whose upkeep to stop.
///
/// The params of `thread/maintenance/interrupt`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadMaintenanceInterruptParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadMaintenanceInterruptParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Which MCP servers and tools a thread may use.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadMcpPolicy {
    /// The only servers that may be used. Absent means all, and empty none.
    pub servers: Option<Vec<String>>,
    /// Tools as `name` or `namespace/name`, in which `*` stands for anything.
    pub tools: Option<ThreadNamePolicy>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadMcpPolicy {
    pub fn new(..);
    optional servers: Vec<String> = "servers", with_servers;
    optional tools: ThreadNamePolicy = "tools", with_tools;
} }

/// An MCP server that belongs to one thread.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadMcpServerConfig {
    /// For stdio: the program's arguments. Hidden from `Debug`.
    pub arguments: Option<Vec<String>>,
    /// The environment variable to take a bearer token from.
    pub bearer_token_env_var: Option<String>,
    /// For stdio: the program to run.
    pub command: Option<String>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    /// Absent leaves it to the server.
    pub enabled: Option<bool>,
    /// HTTP headers, each with the environment variable to take its value from.
    pub env_http_headers: Option<BTreeMap<String, String>>,
    /// Names of environment variables to pass on to the program.
    pub env_vars: Option<Vec<String>>,
    /// Environment variables to set for the program. Hidden from `Debug`.
    pub environment_variables: Option<BTreeMap<String, String>>,
    /// For HTTP: headers to send. Hidden from `Debug`.
    pub headers: Option<BTreeMap<String, String>>,
    pub name: Option<String>,
    /// Releases: 0.8.6 and later.
    pub oauth: Option<McpOAuthConfig>,
    pub startup_timeout_sec: Option<f64>,
    pub tool_timeout_sec: Option<f64>,
    pub transport: Option<McpTransport>,
    /// For HTTP: the server's address. Hidden from `Debug`.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadMcpServerConfig {
    pub fn new(..);
    optional arguments: Vec<String> = "arguments", with_arguments, secret;
    optional bearer_token_env_var: String = "bearerTokenEnvVar", with_bearer_token_env_var;
    optional command: String = "command", with_command;
    optional cwd: String = "cwd", with_cwd;
    optional enabled: bool = "enabled", with_enabled;
    optional env_http_headers: BTreeMap<String, String> = "envHttpHeaders", with_env_http_headers;
    optional env_vars: Vec<String> = "envVars", with_env_vars;
    optional environment_variables: BTreeMap<String, String> = "environmentVariables", with_environment_variables, secret;
    optional headers: BTreeMap<String, String> = "headers", with_headers, secret;
    optional name: String = "name", with_name;
    optional oauth: McpOAuthConfig = "oauth", with_oauth;
    optional startup_timeout_sec: f64 = "startupTimeoutSec", with_startup_timeout_sec;
    optional tool_timeout_sec: f64 = "toolTimeoutSec", with_tool_timeout_sec;
    optional transport: McpTransport = "transport", with_transport;
    optional url: String = "url", with_url, secret;
} }

readers! { ThreadMcpServerConfig {
    content arguments -> &[String];
    content env_vars -> &[String];
    content name -> &str;
} }

/// The thread whose memory to consolidate.
///
/// The params of `thread/memory/consolidate/start`.
///
/// Releases: 0.5.9 to 0.7.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadMemoryConsolidateStartParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadMemoryConsolidateStartParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// How a consolidation of memory ended.
///
/// The result of `thread/memory/consolidate/start`.
///
/// Releases: 0.5.9 to 0.7.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadMemoryConsolidateStartResponse {
    pub history_written: Option<bool>,
    pub memory_written: Option<bool>,
    pub message: Option<String>,
    pub outcome: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadMemoryConsolidateStartResponse {
    pub fn new(..);
    optional history_written: bool = "historyWritten", with_history_written;
    optional memory_written: bool = "memoryWritten", with_memory_written;
    optional message: String = "message", with_message;
    optional outcome: String = "outcome", with_outcome;
} }

readers! { ThreadMemoryConsolidateStartResponse {
    flag history_written -> bool;
    flag memory_written -> bool;
} }

/// A thread's new mode.
///
/// The params of `thread/mode/set`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadModeSetParams {
    /// Needed to build one, though not to decode one.
    pub mode: Option<ThreadMode>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadModeSetParams {
    pub(crate) fn built(.., thread_id: ThreadId, mode: ThreadMode);
    optional mode: ThreadMode = "mode", with_mode;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Names that are allowed and denied.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadNamePolicy {
    /// The only names that are allowed. Absent means all, and empty none.
    pub allow: Option<Vec<String>>,
    /// Names that are denied, even if they are allowed.
    pub deny: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadNamePolicy {
    pub fn new(..);
    optional allow: Vec<String> = "allow", with_allow;
    optional deny: Vec<String> = "deny", with_deny;
} }

readers! { ThreadNamePolicy {
    content deny -> &[String];
} }

/// A thread that was started, resumed or changed.
///
/// The params of `thread/resumed`, `thread/started`, `thread/updated`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadNotification {
    pub thread: SessionThread,
    /// In `thread/resumed`: the channel that resumed it.
    pub resumed_by: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadNotification {
    pub fn new(..);
    required thread: SessionThread = "thread", essential;
    optional resumed_by: String = "resumedBy", with_resumed_by;
} }

/// The external app that a thread came from.
///
/// Releases: 0.5.9 to 0.14.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadOriginApp {
    pub app_id: String,
    pub display_name: String,
    pub icon: Option<String>,
    pub member_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadOriginApp {
    pub(crate) fn built(..);
    required app_id: String = "appId", droppable;
    required display_name: String = "displayName", droppable;
    optional icon: String = "icon", with_icon;
    optional member_id: String = "memberId", with_member_id;
    remembers lacking;
} }

/// How to show where a thread came from.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadOriginPresentation {
    pub display_name: String,
    pub source_id: String,
    pub icon: Option<String>,
    pub subject_id: Option<String>,
    pub subject_kind: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadOriginPresentation {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required source_id: String = "sourceId", droppable;
    optional icon: String = "icon", with_icon;
    optional subject_id: String = "subjectId", with_subject_id;
    optional subject_kind: String = "subjectKind", with_subject_kind;
    remembers lacking;
} }

/// The thread to pause.
///
/// The params of `thread/pause`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadPauseParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadPauseParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Names a prompt that has not been answered. The request itself is sent again after the resume.
///
/// Releases: 0.10.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadPendingRequestState {
    /// Whether the turn waits for the answer.
    pub is_blocking: bool,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub method: PendingRequestMethod,
    /// The `request_id` in the params of that request.
    pub request_id: String,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadPendingRequestState {
    pub(crate) fn built(..);
    required is_blocking: bool = "isBlocking", droppable;
    required item_id: ItemId = "itemId", essential;
    required method: PendingRequestMethod = "method", essential;
    required request_id: String = "requestId", essential;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// Which plugins a thread may use.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadPluginPolicy {
    /// The only ones that may be used. Absent means all, and empty none.
    pub allow: Option<Vec<String>>,
    /// Those that may not be used, even if they are allowed.
    pub deny: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadPluginPolicy {
    pub fn new(..);
    optional allow: Vec<String> = "allow", with_allow;
    optional deny: Vec<String> = "deny", with_deny;
} }

readers! { ThreadPluginPolicy {
    content deny -> &[String];
} }

/// A thread's queue, after a change.
///
/// The params of `thread/queue/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadQueueUpdatedNotification {
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<Vec<QueuedTurnInput>>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadQueueUpdatedNotification {
    pub fn new(..);
    optional queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, with_queued_inputs;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadQueueUpdatedNotification {
    content queued_inputs -> &[QueuedTurnInput];
} }

/// The thread to read.
///
/// The params of `thread/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadParams {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// A thread, without its turns.
///
/// The result of `thread/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadResult {
    pub thread: SessionThread,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadResult {
    pub fn new(..);
    required thread: SessionThread = "thread", essential;
} }

/// How far a thread has been read.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadState {
    /// `None` if all of it has been read.
    pub first_unread: Option<ThreadFirstUnread>,
    /// What `thread/readState/update` takes as `expected_revision`.
    pub revision: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadReadState {
    pub fn new(..);
    required first_unread: Option<ThreadFirstUnread> = "firstUnread", droppable;
    required revision: String = "revision", essential;
    remembers lacking;
} }

/// A thread's new display name.
///
/// The params of `thread/rename`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRenameParams {
    /// Needed to build one, though not to decode one.
    pub display_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRenameParams {
    pub(crate) fn built(.., thread_id: ThreadId, display_name: String);
    optional display_name: String = "displayName", with_display_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadRenameParams {
    content display_name -> &str;
} }

/// A thread's display name, after a change.
///
/// The params of `thread/renamed`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRenamedNotification {
    pub display_name: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRenamedNotification {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadRenamedNotification {
    content display_name -> &str;
} }

/// A thread's latest turn at the moment of a resume. Later notifications carry on from here, and
/// repeat nothing.
///
/// Releases: 0.10.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadResumeCurrentState {
    /// How many items the turn has so far.
    pub item_count: i64,
    /// The prompts that wait for an answer.
    pub pending_requests: Vec<ThreadPendingRequestState>,
    /// The unfinished items, with the text that later deltas extend. Releases: 0.12.0 and later.
    pub active_items: Option<Vec<SessionItem>>,
    /// The latest diff of the turn's changes to files.
    pub diff: Option<String>,
    pub plan_turn_id: Option<TurnId>,
    pub tool_arguments: Option<BTreeMap<String, String>>,
    pub tool_progress: Option<BTreeMap<String, ThreadToolProgressState>>,
    /// The latest turn, which may have ended.
    pub turn_id: Option<TurnId>,
    pub turn_status: Option<TurnStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadResumeCurrentState {
    pub fn new(..);
    required item_count: i64 = "itemCount", droppable;
    required pending_requests: Vec<ThreadPendingRequestState> = "pendingRequests" as List, essential;
    optional active_items: Vec<SessionItem> = "activeItems" as List, with_active_items;
    optional diff: String = "diff", with_diff;
    optional plan_turn_id: TurnId = "planTurnId", with_plan_turn_id;
    optional tool_arguments: BTreeMap<String, String> = "toolArguments", with_tool_arguments;
    optional tool_progress: BTreeMap<String, ThreadToolProgressState> = "toolProgress", with_tool_progress;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional turn_status: TurnStatus = "turnStatus", with_turn_status;
    remembers lacking;
} }

readers! { ThreadResumeCurrentState {
    content active_items -> &[SessionItem];
} }

/// Asks for the latest turns along with a resume.
///
/// Releases: 0.10.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadResumeInitialTurnsPageParams {
    /// `summary` if absent.
    pub items_view: Option<ItemsView>,
    pub limit: Option<i64>,
    /// Even an empty list is refused unless the view is `summary`.
    pub summary_tools: Option<Vec<ThreadSummaryTool>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadResumeInitialTurnsPageParams {
    pub fn new(..);
    optional items_view: ItemsView = "itemsView", with_items_view;
    optional limit: i64 = "limit", with_limit;
    optional summary_tools: Vec<ThreadSummaryTool> = "summaryTools" as List, with_summary_tools;
} }

/// The thread to resume, and what this connection binds to it.
///
/// The params of `thread/resume`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadResumeParams {
    pub thread_id: ThreadId,
    /// Text for the model, by key. Absent keeps what is there, and an empty map clears it.
    pub additional_context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    /// MCP servers that the thread gets beside its configured ones. They are lost when the thread
    /// unloads. Releases: 0.15.0 and later.
    pub additional_mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    /// Releases: 0.9.0 and later.
    pub chat: Option<ChannelChat>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    /// Tools that this connection runs, from the next turn on. Absent keeps those that are bound,
    /// and an empty list clears them.
    pub dynamic_tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    /// Returns no page of turns, even with `initial_turns_page`. Releases: 0.28.0 and later.
    pub exclude_turns: Option<bool>,
    /// Releases: 0.10.3 and later.
    pub initial_turns_page: Option<ThreadResumeInitialTurnsPageParams>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadResumeParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional additional_context: BTreeMap<String, RuntimeAdditionalContextEntry> = "additionalContext", with_additional_context;
    optional additional_mcp_servers: Vec<ThreadMcpServerConfig> = "additionalMcpServers" as List, with_additional_mcp_servers;
    optional chat: ChannelChat = "chat", with_chat;
    optional cwd: String = "cwd", with_cwd;
    optional dynamic_tools: Vec<RuntimeDynamicToolDeclaration> = "dynamicTools" as List, with_dynamic_tools;
    optional exclude_turns: bool = "excludeTurns", with_exclude_turns;
    optional initial_turns_page: ThreadResumeInitialTurnsPageParams = "initialTurnsPage", with_initial_turns_page;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
} }

readers! { ThreadResumeParams {
    flag exclude_turns -> bool;
} }

/// A resumed thread.
///
/// The result of `thread/resume`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadResumeResult {
    pub thread: SessionThread,
    /// Releases: 0.10.3 and later.
    pub current_state: Option<ThreadResumeCurrentState>,
    /// The latest turns, if they were asked for. Releases: 0.10.3 and later.
    pub initial_turns_page: Option<ThreadTurnsListResult>,
    /// Where the instructions that the thread loaded came from. Releases: 0.6.0 and later.
    pub instruction_sources: Option<Vec<String>>,
    /// Starts a descending list of items at the moment of the resume. Releases: 0.12.0 and later.
    pub items_backwards_cursor: Option<String>,
    /// An opaque revision of the stored history. Equal values mean equal items. Releases: 0.28.0
    /// and later.
    pub items_revision: Option<String>,
    /// Starts a descending list of turns at the moment of the resume. Releases: 0.12.0 and later.
    pub turns_backwards_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadResumeResult {
    pub fn new(..);
    required thread: SessionThread = "thread", essential;
    optional current_state: ThreadResumeCurrentState = "currentState", with_current_state;
    optional initial_turns_page: ThreadTurnsListResult = "initialTurnsPage", with_initial_turns_page;
    optional instruction_sources: Vec<String> = "instructionSources", with_instruction_sources;
    optional items_backwards_cursor: String = "itemsBackwardsCursor", with_items_backwards_cursor;
    optional items_revision: String = "itemsRevision", with_items_revision;
    optional turns_backwards_cursor: String = "turnsBackwardsCursor", with_turns_backwards_cursor;
} }

readers! { ThreadResumeResult {
    content instruction_sources -> &[String];
} }

/// How many turns to drop from the end of a thread.
///
/// The params of `thread/rollback`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRollbackParams {
    /// At least 1. Needed to build one, though not to decode one.
    pub num_turns: Option<i64>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRollbackParams {
    pub fn new(.., thread_id: ThreadId, num_turns: i64);
    optional num_turns: i64 = "numTurns", with_num_turns;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// A thread after a rollback.
///
/// The result of `thread/rollback`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRollbackResponse {
    pub thread: Option<SessionThread>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRollbackResponse {
    pub fn new(..);
    optional thread: SessionThread = "thread", with_thread;
} }

/// Names a thread that lost its last turns.
///
/// The params of `thread/rolledBack`.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRolledBackNotification {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRolledBackNotification {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// What a thread is busy with, after a change.
///
/// The params of `thread/runtimeChanged`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRuntimeChangedParams {
    pub runtime: Option<ThreadRuntimeState>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRuntimeChangedParams {
    pub fn new(..);
    optional runtime: ThreadRuntimeState = "runtime", with_runtime;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// What a thread is busy with.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRuntimeState {
    /// The turn that has not ended yet, if there is one.
    pub active_turn_id: Option<TurnId>,
    /// When that turn began.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub active_turn_started_at: Option<Timestamp>,
    /// Whether a turn or upkeep is under way.
    pub busy: Option<bool>,
    /// Whether one of its subagents or workflows is still at work. Terminals do not count.
    /// Releases: 0.13.1 and later.
    pub has_background_work: Option<bool>,
    pub maintenance_kind: Option<MaintenanceKind>,
    /// Whether the latest turn was cancelled, so that queued input waits for `turn/queue/start`.
    /// Releases: 0.9.2 and later.
    pub queue_paused: Option<bool>,
    /// Whether a turn is under way.
    pub running: Option<bool>,
    /// Whether the turn waits for an approval.
    pub waiting_on_approval: Option<bool>,
    /// Whether the turn waits for answers to its questions.
    pub waiting_on_input: Option<bool>,
    /// Whether the last turn made a plan in plan mode, and no turn has started since.
    pub waiting_on_plan_confirmation: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRuntimeState + placeholder {
    pub fn new(..);
    optional active_turn_id: TurnId = "activeTurnId", with_active_turn_id;
    optional active_turn_started_at: Timestamp = "activeTurnStartedAt" as Saturating, with_active_turn_started_at;
    optional busy: bool = "busy", with_busy;
    optional has_background_work: bool = "hasBackgroundWork", with_has_background_work;
    optional maintenance_kind: MaintenanceKind = "maintenanceKind", with_maintenance_kind;
    optional queue_paused: bool = "queuePaused", with_queue_paused;
    optional running: bool = "running", with_running;
    optional waiting_on_approval: bool = "waitingOnApproval", with_waiting_on_approval;
    optional waiting_on_input: bool = "waitingOnInput", with_waiting_on_input;
    optional waiting_on_plan_confirmation: bool = "waitingOnPlanConfirmation", with_waiting_on_plan_confirmation;
} }

readers! { ThreadRuntimeState {
    flag busy -> bool;
    flag has_background_work -> bool;
    flag queue_paused -> bool;
    flag running -> bool;
    flag waiting_on_approval -> bool;
    flag waiting_on_input -> bool;
    flag waiting_on_plan_confirmation -> bool;
} }

/// A thread's mode, after a change.
///
/// The params of `thread/settings/updated`.
///
/// Releases: 0.11.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSettingsUpdatedNotification {
    pub mode: ThreadMode,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSettingsUpdatedNotification {
    pub(crate) fn built(..);
    required mode: ThreadMode = "mode", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// A memory store that threads of several workspaces share.
///
/// Releases: 0.22.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSharedMemory {
    pub id: String,
    /// Whether it is also the thread's own store.
    pub own: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSharedMemory {
    pub fn new(..);
    required id: String = "id", essential;
    optional own: bool = "own", with_own;
} }

readers! { ThreadSharedMemory {
    flag own -> bool;
} }

/// Which skills a thread may use.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSkillsPolicy {
    /// The only skills that may be used. Absent means all, and empty none.
    pub allow: Option<Vec<String>>,
    /// Whether the agent may change skills. Absent leaves it to the server. Releases: 0.5.9 to
    /// 0.9.4.
    pub allow_manage: Option<bool>,
    /// Skills that may not be used, even if they are allowed.
    pub deny: Option<Vec<String>>,
    /// Releases: 0.5.9 to 0.8.6.
    pub preload: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSkillsPolicy {
    pub fn new(..);
    optional allow: Vec<String> = "allow", with_allow;
    optional allow_manage: bool = "allowManage", with_allow_manage;
    optional deny: Vec<String> = "deny", with_deny;
    optional preload: Vec<String> = "preload", with_preload;
} }

readers! { ThreadSkillsPolicy {
    content deny -> &[String];
    content preload -> &[String];
} }

/// Who started a thread.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSource {
    pub kind: ThreadSourceKind,
    /// The thread that started this one for the user. That does not make it a subagent.
    pub spawned_from_thread_id: Option<ThreadId>,
    pub sub_agent: Option<Box<SubAgentThreadSource>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadSource + placeholder {
    pub fn new(..);
    required kind: ThreadSourceKind = "kind", droppable;
    optional spawned_from_thread_id: ThreadId = "spawnedFromThreadId", with_spawned_from_thread_id;
    optional sub_agent: Box<SubAgentThreadSource> = "subAgent", with_sub_agent;
    remembers lacking;
} }

open_enum! {
    /// Who started a thread.
    pub enum ThreadSourceKind {
        User = "user",
        Subagent = "subagent",
    }
}

/// The link between a thread and a subagent that it started.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSpawnEdge {
    pub agent_nickname: Option<String>,
    /// The subagent's address, such as `/root/researcher`.
    pub agent_path: Option<String>,
    pub agent_role: Option<String>,
    pub child_thread_id: Option<ThreadId>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub depth: Option<i64>,
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one.
    pub parent_turn_id: Option<TurnId>,
    /// Releases: 0.5.9 to 0.14.0.
    pub profile_name: Option<String>,
    /// Releases: 0.5.9 to 0.14.0.
    pub runtime_type: Option<String>,
    pub status: Option<SpawnEdgeStatus>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_close: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_followup_task: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_resume: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_send_input: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_send_message: Option<bool>,
    /// The last part of the subagent's path.
    pub task_name: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSpawnEdge {
    pub fn new(..);
    optional agent_nickname: String = "agentNickname", with_agent_nickname;
    optional agent_path: String = "agentPath", with_agent_path;
    optional agent_role: String = "agentRole", with_agent_role;
    optional child_thread_id: ThreadId = "childThreadId", with_child_thread_id;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional depth: i64 = "depth", with_depth;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional profile_name: String = "profileName", with_profile_name;
    optional runtime_type: String = "runtimeType", with_runtime_type;
    optional status: SpawnEdgeStatus = "status", with_status;
    optional supports_close: bool = "supportsClose", with_supports_close;
    optional supports_followup_task: bool = "supportsFollowupTask", with_supports_followup_task;
    optional supports_resume: bool = "supportsResume", with_supports_resume;
    optional supports_send_input: bool = "supportsSendInput", with_supports_send_input;
    optional supports_send_message: bool = "supportsSendMessage", with_supports_send_message;
    optional task_name: String = "taskName", with_task_name;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

readers! { ThreadSpawnEdge {
    flag supports_close -> bool;
    flag supports_followup_task -> bool;
    flag supports_resume -> bool;
    flag supports_send_input -> bool;
    flag supports_send_message -> bool;
} }

/// The owner and the settings of a new thread.
///
/// The params of `thread/start`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadStartParams {
    pub identity: SessionIdentity,
    /// Text for the model, by key, for as long as this connection lasts.
    pub additional_context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    /// MCP servers that the thread gets beside its configured ones. They are lost when the thread
    /// unloads. Releases: 0.15.0 and later.
    pub additional_mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    /// Releases: 0.9.0 and later.
    pub chat: Option<ChannelChat>,
    /// Releases: 0.17.0 and later.
    pub composition: Option<ThreadCompositionParams>,
    pub config: Option<ThreadConfiguration>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    pub display_name: Option<String>,
    /// Tools that this connection runs for the thread.
    pub dynamic_tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    /// Whether the thread lives only in memory. 0.8.2 and earlier ignore this, and store the
    /// thread. Releases: 0.8.4 and later.
    pub ephemeral: Option<bool>,
    pub history_mode: Option<HistoryMode>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// The thread that started this one for the user. That does not make it a subagent.
    pub spawned_from_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadStartParams {
    pub fn new(..);
    required identity: SessionIdentity = "identity", essential;
    optional additional_context: BTreeMap<String, RuntimeAdditionalContextEntry> = "additionalContext", with_additional_context;
    optional additional_mcp_servers: Vec<ThreadMcpServerConfig> = "additionalMcpServers" as List, with_additional_mcp_servers;
    optional chat: ChannelChat = "chat", with_chat;
    optional composition: ThreadCompositionParams = "composition", with_composition;
    optional config: ThreadConfiguration = "config", with_config;
    optional cwd: String = "cwd", with_cwd;
    optional display_name: String = "displayName", with_display_name;
    optional dynamic_tools: Vec<RuntimeDynamicToolDeclaration> = "dynamicTools" as List, with_dynamic_tools;
    optional ephemeral: bool = "ephemeral", with_ephemeral;
    optional history_mode: HistoryMode = "historyMode", with_history_mode;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
    optional spawned_from_thread_id: ThreadId = "spawnedFromThreadId", with_spawned_from_thread_id;
} }

readers! { ThreadStartParams {
    content additional_mcp_servers -> &[ThreadMcpServerConfig];
    content display_name -> &str;
    content dynamic_tools -> &[RuntimeDynamicToolDeclaration];
    flag ephemeral -> bool;
} }

/// A new thread.
///
/// The result of `thread/start`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadStartResult {
    pub thread: SessionThread,
    /// Releases: 0.17.0 and later.
    pub composition_applied: Option<bool>,
    /// Where the instructions that the thread loaded came from. Releases: 0.6.0 and later.
    pub instruction_sources: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadStartResult {
    pub fn new(..);
    required thread: SessionThread = "thread", essential;
    optional composition_applied: bool = "compositionApplied", with_composition_applied;
    optional instruction_sources: Vec<String> = "instructionSources", with_instruction_sources;
} }

readers! { ThreadStartResult {
    flag composition_applied -> bool;
    content instruction_sources -> &[String];
} }

open_enum! {
    /// Whether a thread accepts turns.
    pub enum ThreadStatus {
        Active = "active",
        Archived = "archived",
        /// 0.5 only.
        Paused = "paused",
    }
}

/// A change of a thread: of its status in `thread/statusChanged`, and of its runtime state in
/// `thread/status/changed`.
///
/// The params of `thread/status/changed`, `thread/statusChanged`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadStatusChangedNotification {
    /// In `thread/statusChanged`: the status now. Releases: 0.5.9 to 0.8.2.
    pub new_status: Option<ThreadStatus>,
    /// In `thread/statusChanged`: the status before. Releases: 0.5.9 to 0.8.2.
    pub previous_status: Option<ThreadStatus>,
    /// In `thread/status/changed`: what the thread is busy with now. Releases: 0.8.3 and later.
    pub runtime: Option<ThreadRuntimeState>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadStatusChangedNotification {
    pub fn new(..);
    optional new_status: ThreadStatus = "newStatus", with_new_status;
    optional previous_status: ThreadStatus = "previousStatus", with_previous_status;
    optional runtime: ThreadRuntimeState = "runtime", with_runtime;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The thread whose events to receive.
///
/// The params of `thread/subscribe`.
///
/// Releases: 0.5.9 to 0.10.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSubscribeParams {
    /// Whether to send the last 32 events first. They are not marked, and can begin in the middle
    /// of an item.
    pub replay_recent: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSubscribeParams {
    pub fn new(.., thread_id: ThreadId);
    optional replay_recent: bool = "replayRecent", with_replay_recent;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadSubscribeParams {
    flag replay_recent -> bool;
} }

/// A thread, as lists show it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSummary {
    pub id: ThreadId,
    pub status: ThreadStatus,
    /// The external apps that are bound to it. Releases: 0.5.9 to 0.14.2.
    pub app_bindings: Option<Vec<ThreadAppBindingSummary>>,
    /// For a side chat, the thread that it belongs to. Releases: 0.17.0 and later.
    pub attached_to_thread_id: Option<ThreadId>,
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub display_name: Option<String>,
    /// Whether the thread lives only in memory, without a stored history.
    pub ephemeral: Option<bool>,
    pub forked_from_id: Option<ThreadId>,
    /// Releases: 0.9.1 and later.
    pub git_info: Option<ThreadGitInfo>,
    pub goal: Option<ThreadGoal>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub last_active_at: Option<Timestamp>,
    /// Labels that the server and channels keep on it.
    pub metadata: Option<BTreeMap<String, String>>,
    /// Releases: 0.5.9 to 0.14.2.
    pub origin_app: Option<Box<ThreadOriginApp>>,
    /// The channel that it was started from.
    pub origin_channel: Option<String>,
    pub origin_presentation: Option<Box<ThreadOriginPresentation>>,
    /// What it is busy with. Absent means unknown, not idle.
    pub runtime: Option<ThreadRuntimeState>,
    pub source: Option<ThreadSource>,
    pub turn_count: Option<i64>,
    /// Mostly absent. Read them with `thread/turns/list`.
    pub turns: Option<Vec<SessionTurn>>,
    /// The user, as the channel identifies them.
    pub user_id: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    pub worktree: Option<Box<ThreadWorktreeInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSummary {
    pub(crate) fn built(..);
    required id: ThreadId = "id", essential;
    required status: ThreadStatus = "status", essential;
    optional app_bindings: Vec<ThreadAppBindingSummary> = "appBindings" as List, with_app_bindings;
    optional attached_to_thread_id: ThreadId = "attachedToThreadId", with_attached_to_thread_id;
    optional channel_context: String = "channelContext", with_channel_context;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional display_name: String = "displayName", with_display_name;
    optional ephemeral: bool = "ephemeral", with_ephemeral;
    optional forked_from_id: ThreadId = "forkedFromId", with_forked_from_id;
    optional git_info: ThreadGitInfo = "gitInfo", with_git_info;
    optional goal: ThreadGoal = "goal", with_goal;
    optional last_active_at: Timestamp = "lastActiveAt" as Saturating, with_last_active_at;
    optional metadata: BTreeMap<String, String> = "metadata", with_metadata;
    optional origin_app: Box<ThreadOriginApp> = "originApp", with_origin_app;
    optional origin_channel: String = "originChannel", with_origin_channel;
    optional origin_presentation: Box<ThreadOriginPresentation> = "originPresentation", with_origin_presentation;
    optional runtime: ThreadRuntimeState = "runtime", with_runtime;
    optional source: ThreadSource = "source", with_source;
    optional turn_count: i64 = "turnCount", with_turn_count;
    optional turns: Vec<SessionTurn> = "turns" as List, with_turns;
    optional user_id: String = "userId", with_user_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
    optional worktree: Box<ThreadWorktreeInfo> = "worktree", with_worktree;
} }

readers! { ThreadSummary {
    content app_bindings -> &[ThreadAppBindingSummary];
    content display_name -> &str;
    flag ephemeral -> bool;
    content turns -> &[SessionTurn];
} }

/// A tool whose calls a summary of turns includes.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSummaryTool {
    pub name: String,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSummaryTool {
    pub fn new(..);
    required name: String = "name", essential;
    optional namespace: String = "namespace", with_namespace;
} }

/// A thread's use of tokens: most recently, and in total.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTokenUsage {
    /// The latest request to the model.
    pub last: Option<TokenUsageBreakdown>,
    /// The size of the model's context window, in tokens.
    pub model_context_window: Option<i64>,
    /// All turns so far, the running one included.
    pub total: Option<TokenUsageBreakdown>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTokenUsage {
    pub fn new(..);
    optional last: TokenUsageBreakdown = "last", with_last;
    optional model_context_window: i64 = "modelContextWindow", with_model_context_window;
    optional total: TokenUsageBreakdown = "total", with_total;
} }

/// A thread's use of tokens, after a change.
///
/// The params of `thread/tokenUsage/updated`.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTokenUsageUpdatedNotification {
    pub thread_id: Option<ThreadId>,
    pub token_usage: Option<ThreadTokenUsage>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTokenUsageUpdatedNotification {
    pub fn new(..);
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional token_usage: ThreadTokenUsage = "tokenUsage", with_token_usage;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// Which tools a thread may use.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadToolPolicy {
    pub agent_control: Option<AgentControlAccess>,
    /// The only tools that may be used. Absent means all, and empty none.
    pub allow: Option<Vec<String>>,
    /// The list that `agent_control` means by `allowList`.
    pub allowed_agent_control_tools: Option<Vec<String>>,
    /// Tools that may not be used, even if they are allowed.
    pub deny: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadToolPolicy {
    pub fn new(..);
    optional agent_control: AgentControlAccess = "agentControl", with_agent_control;
    optional allow: Vec<String> = "allow", with_allow;
    optional allowed_agent_control_tools: Vec<String> = "allowedAgentControlTools", with_allowed_agent_control_tools;
    optional deny: Vec<String> = "deny", with_deny;
} }

readers! { ThreadToolPolicy {
    content allowed_agent_control_tools -> &[String];
    content deny -> &[String];
} }

/// The last progress that a running tool reported.
///
/// Releases: 0.10.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadToolProgressState {
    /// Ties together everything about one tool call.
    pub call_id: String,
    pub progress: Value,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadToolProgressState {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required progress: Value = "progress", droppable;
    required tool_name: String = "toolName", droppable;
    remembers lacking;
} }

/// Selects a page of a thread's turns. With a cursor, all else must be as on the first page.
///
/// The params of `thread/turns/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTurnsListParams {
    pub thread_id: ThreadId,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// `none` if absent. Releases: 0.9.9 and later.
    pub items_view: Option<ItemsView>,
    /// The page's size: 20 if absent, and at most 100.
    pub limit: Option<i64>,
    pub sort_direction: Option<SortDirection>,
    /// Allowed only if `items_view` is `summary`, even when empty. Releases: 0.9.9 and later.
    pub summary_tools: Option<Vec<ThreadSummaryTool>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTurnsListParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional cursor: String = "cursor", with_cursor;
    optional items_view: ItemsView = "itemsView", with_items_view;
    optional limit: i64 = "limit", with_limit;
    optional sort_direction: SortDirection = "sortDirection", with_sort_direction;
    optional summary_tools: Vec<ThreadSummaryTool> = "summaryTools" as List, with_summary_tools;
} }

/// A page of turns.
///
/// The result of `thread/turns/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTurnsListResult {
    /// In the order that was asked for.
    pub data: Vec<SessionTurn>,
    /// A cursor that works in either direction, and includes the turn that it points at. Releases:
    /// 0.7.7 and later.
    pub backwards_cursor: Option<String>,
    /// An opaque revision of the stored history. Equal values mean equal items. Releases: 0.28.0
    /// and later.
    pub items_revision: Option<String>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTurnsListResult {
    pub fn new(..);
    required data: Vec<SessionTurn> = "data" as List, essential;
    optional backwards_cursor: String = "backwardsCursor", with_backwards_cursor;
    optional items_revision: String = "itemsRevision", with_items_revision;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

/// The thread to take out of the archive.
///
/// The params of `thread/unarchive`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadUnarchiveParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadUnarchiveParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// Names a thread that was taken out of the archive.
///
/// The params of `thread/unarchived`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadUnarchivedNotification {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadUnarchivedNotification {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The thread whose events to stop receiving.
///
/// The params of `thread/unsubscribe`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadUnsubscribeParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadUnsubscribeParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// What became of uncommitted changes when a thread moved to a worktree.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeDirtyHandoffInfo {
    pub copied_file_count: Option<i64>,
    pub deleted_file_count: Option<i64>,
    pub requested: Option<bool>,
    pub status: Option<DirtyHandoffStatus>,
    /// Whether the worktree had uncommitted changes of its own, which were stashed. Releases: 0.9.2
    /// and later.
    pub target_stashed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeDirtyHandoffInfo {
    pub fn new(..);
    optional copied_file_count: i64 = "copiedFileCount", with_copied_file_count;
    optional deleted_file_count: i64 = "deletedFileCount", with_deleted_file_count;
    optional requested: bool = "requested", with_requested;
    optional status: DirtyHandoffStatus = "status", with_status;
    optional target_stashed: bool = "targetStashed", with_target_stashed;
} }

readers! { ThreadWorktreeDirtyHandoffInfo {
    flag requested -> bool;
    flag target_stashed -> bool;
} }

/// The Git worktree that a thread runs in.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeInfo {
    /// The commit that it started from.
    pub base_head: Option<String>,
    /// The branch or other reference that it started from.
    pub base_ref: Option<String>,
    pub branch_name: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub dirty_handoff: Option<ThreadWorktreeDirtyHandoffInfo>,
    /// The file with the scripts that set it up and clean it up. Releases: 0.9.3 and later.
    pub environment_path: Option<String>,
    /// The commit that it is at.
    pub head: Option<String>,
    pub id: Option<String>,
    /// What it was made for, such as the id of an automation's run.
    pub owner_id: Option<String>,
    /// The sort of thing that it was made for, such as `automationRun`.
    pub owner_kind: Option<String>,
    /// Its folder, on the server's machine.
    pub path: Option<String>,
    pub source_thread_id: Option<ThreadId>,
    pub source_workspace_path: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeInfo + placeholder {
    pub fn new(..);
    optional base_head: String = "baseHead", with_base_head;
    optional base_ref: String = "baseRef", with_base_ref;
    optional branch_name: String = "branchName", with_branch_name;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional dirty_handoff: ThreadWorktreeDirtyHandoffInfo = "dirtyHandoff", with_dirty_handoff;
    optional environment_path: String = "environmentPath", with_environment_path;
    optional head: String = "head", with_head;
    optional id: String = "id", with_id;
    optional owner_id: String = "ownerId", with_owner_id;
    optional owner_kind: String = "ownerKind", with_owner_kind;
    optional path: String = "path", with_path;
    optional source_thread_id: ThreadId = "sourceThreadId", with_source_thread_id;
    optional source_workspace_path: String = "sourceWorkspacePath", with_source_workspace_path;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { ThreadWorktreeInfo {
    content id -> &str;
} }

/// A count of tokens, by kind.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TokenUsageBreakdown {
    /// Input tokens that were written to the provider's cache.
    pub cache_write_input_tokens: Option<i64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    /// Output tokens that went into reasoning.
    pub reasoning_output_tokens: Option<i64>,
    /// Input and output together.
    pub total_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TokenUsageBreakdown {
    pub fn new(..);
    optional cache_write_input_tokens: i64 = "cacheWriteInputTokens", with_cache_write_input_tokens;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional reasoning_output_tokens: i64 = "reasoningOutputTokens", with_reasoning_output_tokens;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
} }
