// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Turns, their queue and their progress.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ApprovalPolicy, ContextUsageSnapshot, InputPart, ReasoningConfig, ReasoningEffort, SessionItem,
    Speed, ThreadId, ThreadMode, Timestamp, TriggerKind, TurnId,
};

open_enum! {
    /// How many of a turn's items come with the turn.
    pub enum ItemsView {
        None = "none",
        Summary = "summary",
        /// Not accepted by `thread/turns/list`.
        Full = "full",
    }
}

open_enum! {
    /// What ran a background job.
    pub enum JobSource {
        Automation = "automation",
        /// 0.5 only.
        Cron = "cron",
        /// 0.5 only.
        Heartbeat = "heartbeat",
    }
}

/// A step of a plan that has just changed.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PlanTodo {
    /// The words to show while the step is in progress. Releases: 0.13.1 to 0.18.2.
    pub active_form: Option<String>,
    /// What is to be done.
    pub content: Option<String>,
    pub id: Option<String>,
    pub priority: Option<TodoPriority>,
    pub status: Option<TodoStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PlanTodo {
    pub fn new(..);
    optional active_form: String = "activeForm", with_active_form;
    optional content: String = "content", with_content;
    optional id: String = "id", with_id;
    optional priority: TodoPriority = "priority", with_priority;
    optional status: TodoStatus = "status", with_status;
} }

readers! { PlanTodo {
    content id -> &str;
} }

/// A thread's plan, whole.
///
/// The params of `plan/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PlanUpdatedNotification {
    /// The text of the plan.
    pub content: Option<String>,
    /// Releases: 0.18.3 and later.
    pub intro: Option<String>,
    pub overview: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Empty if there are only steps.
    pub title: Option<String>,
    /// All of its steps.
    pub todos: Option<Vec<PlanTodo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PlanUpdatedNotification {
    pub fn new(..);
    optional content: String = "content", with_content;
    optional intro: String = "intro", with_intro;
    optional overview: String = "overview", with_overview;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    optional todos: Vec<PlanTodo> = "todos" as List, with_todos;
} }

readers! { PlanUpdatedNotification {
    content title -> &str;
    content todos -> &[PlanTodo];
} }

open_enum! {
    /// The class of model provider error that failed a turn.
    pub enum ProviderErrorKind {
        ContextWindowExceeded = "contextWindowExceeded",
        UsageLimitExceeded = "usageLimitExceeded",
        RateLimitExceeded = "rateLimitExceeded",
        ServerOverloaded = "serverOverloaded",
        InternalServerError = "internalServerError",
        Unauthorized = "unauthorized",
        BadRequest = "badRequest",
        HttpConnectionFailed = "httpConnectionFailed",
        ResponseStreamConnectionFailed = "responseStreamConnectionFailed",
        ResponseStreamDisconnected = "responseStreamDisconnected",
        ResponseTooManyFailedAttempts = "responseTooManyFailedAttempts",
        Other = "other",
    }
}

open_enum! {
    /// What a queued input waits for.
    pub enum QueuedInputStatus {
        /// A turn of its own.
        Queued = "queued",
        /// A chance to join the running turn.
        GuidancePending = "guidancePending",
    }
}

/// Input that waits in a thread's queue.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct QueuedTurnInput {
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    /// The text to show for it.
    pub display_text: String,
    /// The user message that it becomes has this as its `queued_input_id`.
    pub id: String,
    /// The input as the model gets it, with references expanded.
    pub materialized_input_parts: Vec<InputPart>,
    /// The input as the client sent it.
    pub native_input_parts: Vec<InputPart>,
    pub status: QueuedInputStatus,
    pub thread_id: ThreadId,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.6.7 and later.
    pub client_user_message_id: Option<String>,
    /// The app binding through which the reply is delivered. Releases: 0.5.9 to 0.8.9.
    pub delivery_binding_id: Option<String>,
    /// Releases: 0.18.0 and later.
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one. Releases: 0.18.0 and later.
    pub parent_turn_id: Option<TurnId>,
    /// The turn that was running when it was queued, if any.
    pub ready_after_turn_id: Option<TurnId>,
    /// Releases: 0.18.0 and later.
    pub root_thread_id: Option<ThreadId>,
    /// With `root_thread_id`, the first turn of the chain of parents. A turn without a parent is
    /// its own root. Releases: 0.18.0 and later.
    pub root_turn_id: Option<TurnId>,
    /// Who wrote the input, in a chat with several people.
    pub sender: Option<SenderContext>,
    /// Whether the input sets the thread's goal.
    pub sent_as_goal: Option<bool>,
    /// What produced the input. Absent if a person did.
    pub trigger_kind: Option<TriggerKind>,
    /// A name to show for what produced the input.
    pub trigger_label: Option<String>,
    /// The id of what produced the input.
    pub trigger_ref_id: Option<String>,
    /// The state that whatever produced the input reported. Releases: 0.8.9 and later.
    pub trigger_status: Option<String>,
    /// What started the turn, such as `user` or `automation`. Releases: 0.18.0 and later.
    pub turn_trigger: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { QueuedTurnInput {
    pub(crate) fn built(..);
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required display_text: String = "displayText", droppable;
    required id: String = "id", essential;
    required materialized_input_parts: Vec<InputPart> = "materializedInputParts" as List, droppable;
    required native_input_parts: Vec<InputPart> = "nativeInputParts" as List, droppable;
    required status: QueuedInputStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional delivery_binding_id: String = "deliveryBindingId", with_delivery_binding_id;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional ready_after_turn_id: TurnId = "readyAfterTurnId", with_ready_after_turn_id;
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
    optional root_turn_id: TurnId = "rootTurnId", with_root_turn_id;
    optional sender: SenderContext = "sender", with_sender;
    optional sent_as_goal: bool = "sentAsGoal", with_sent_as_goal;
    optional trigger_kind: TriggerKind = "triggerKind", with_trigger_kind;
    optional trigger_label: String = "triggerLabel", with_trigger_label;
    optional trigger_ref_id: String = "triggerRefId", with_trigger_ref_id;
    optional trigger_status: String = "triggerStatus", with_trigger_status;
    optional turn_trigger: String = "turnTrigger", with_turn_trigger;
    remembers lacking;
} }

readers! { QueuedTurnInput {
    flag sent_as_goal -> bool;
} }

/// The author of an input, in a chat with several people.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SenderContext {
    /// The sender's id within the channel.
    pub sender_id: String,
    pub sender_name: String,
    /// Free text, such as `user` or `admin`.
    pub sender_role: String,
    /// The address of a direct chat with the sender, as `ext/channel/send` takes it. Releases:
    /// 0.9.0 and later.
    pub direct_target: Option<String>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SenderContext {
    pub(crate) fn built(..);
    required sender_id: String = "senderId", droppable;
    required sender_name: String = "senderName", droppable;
    required sender_role: String = "senderRole", droppable;
    optional direct_target: String = "directTarget", with_direct_target;
    optional group_id: String = "groupId", with_group_id;
    remembers lacking;
} }

/// One input to the agent, and everything that the agent did with it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionTurn {
    /// Unique only within its thread.
    pub id: TurnId,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub started_at: Timestamp,
    pub status: TurnStatus,
    pub thread_id: ThreadId,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    /// Why it failed.
    pub error: Option<String>,
    /// The HTTP status with which the model's provider failed it. Releases: 0.7.2 and later.
    pub http_status: Option<i64>,
    pub initiator: Option<TurnInitiatorContext>,
    /// How many items it has, whether or not they are included. Releases: 0.9.9 and later.
    pub item_count: Option<i64>,
    /// All of its items in the notification that ends it. A page of turns has none or only some.
    pub items: Option<Vec<SessionItem>>,
    /// Which of its items are included. Releases: 0.9.9 and later.
    pub items_view: Option<ItemsView>,
    /// The channel that it was started from.
    pub origin_channel: Option<String>,
    /// Releases: 0.18.0 and later.
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one. Releases: 0.18.0 and later.
    pub parent_turn_id: Option<TurnId>,
    /// Releases: 0.7.2 and later.
    pub provider_error: Option<ProviderErrorKind>,
    /// Releases: 0.18.0 and later.
    pub root_thread_id: Option<ThreadId>,
    /// With `root_thread_id`, the first turn of the chain of parents. A turn without a parent is
    /// its own root. Releases: 0.18.0 and later.
    pub root_turn_id: Option<TurnId>,
    /// The total for the turn.
    pub token_usage: Option<TokenUsageInfo>,
    /// What started the turn, such as `user` or `automation`. Releases: 0.18.0 and later.
    pub turn_trigger: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionTurn {
    pub(crate) fn built(..);
    required id: TurnId = "id", essential;
    required started_at: Timestamp = "startedAt" as Saturating, droppable;
    required status: TurnStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional error: String = "error", with_error;
    optional http_status: i64 = "httpStatus", with_http_status;
    optional initiator: TurnInitiatorContext = "initiator", with_initiator;
    optional item_count: i64 = "itemCount", with_item_count;
    optional items: Vec<SessionItem> = "items" as List, with_items;
    optional items_view: ItemsView = "itemsView", with_items_view;
    optional origin_channel: String = "originChannel", with_origin_channel;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional provider_error: ProviderErrorKind = "providerError", with_provider_error;
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
    optional root_turn_id: TurnId = "rootTurnId", with_root_turn_id;
    optional token_usage: TokenUsageInfo = "tokenUsage", with_token_usage;
    optional turn_trigger: String = "turnTrigger", with_turn_trigger;
    remembers lacking;
} }

readers! { SessionTurn {
    content items -> &[SessionItem];
} }

/// What one subagent is doing, and the tokens that it has used.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProgressEntry {
    /// The subagent's nickname.
    pub label: String,
    /// Input tokens that were written to the provider's cache.
    pub cache_write_input_tokens: Option<i64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// The tool that it is running. Absent while it waits for the model.
    pub current_tool: Option<String>,
    pub current_tool_display: Option<String>,
    /// Input tokens that were neither read from the cache nor written to it.
    pub fresh_input_tokens: Option<i64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub is_completed: Option<bool>,
    pub output_tokens: Option<i64>,
    /// Output tokens that went into reasoning.
    pub reasoning_output_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SubAgentProgressEntry {
    pub fn new(..);
    required label: String = "label", droppable;
    optional cache_write_input_tokens: i64 = "cacheWriteInputTokens", with_cache_write_input_tokens;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional current_tool: String = "currentTool", with_current_tool;
    optional current_tool_display: String = "currentToolDisplay", with_current_tool_display;
    optional fresh_input_tokens: i64 = "freshInputTokens", with_fresh_input_tokens;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional is_completed: bool = "isCompleted", with_is_completed;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional reasoning_output_tokens: i64 = "reasoningOutputTokens", with_reasoning_output_tokens;
    remembers lacking;
} }

readers! { SubAgentProgressEntry {
    flag is_completed -> bool;
} }

/// The progress of a turn's subagents.
///
/// The params of `subagent/progress`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProgressNotification {
    /// All subagents of the turn. They replace those of the previous notification.
    pub entries: Option<Vec<SubAgentProgressEntry>>,
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProgressNotification {
    pub fn new(..);
    optional entries: Vec<SubAgentProgressEntry> = "entries" as List, with_entries;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

readers! { SubAgentProgressNotification {
    content entries -> &[SubAgentProgressEntry];
} }

open_enum! {
    /// What a `system/event` reports.
    pub enum SystemEventKind {
        /// The context has passed its warning threshold.
        CompactWarning = "compactWarning",
        /// The context has passed its error threshold. Nothing has failed.
        CompactError = "compactError",
        Compacting = "compacting",
        Compacted = "compacted",
        CompactSkipped = "compactSkipped",
        CompactFailed = "compactFailed",
        CompactCancelled = "compactCancelled",
        /// The model's stream broke, and the server is trying again.
        StreamError = "streamError",
        ChannelRejected = "channelRejected",
        Consolidating = "consolidating",
        Consolidated = "consolidated",
        ConsolidationSkipped = "consolidationSkipped",
        ConsolidationFailed = "consolidationFailed",
        ConsolidationCancelled = "consolidationCancelled",
        GuidanceBlocked = "guidanceBlocked",
    }
}

/// Something that happened around a turn.
///
/// The params of `system/event`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SystemEventNotification {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// How full the context window is.
    pub context_usage: Option<ContextUsageSnapshot>,
    /// What to show if there is no translation.
    pub fallback_text: Option<String>,
    pub kind: Option<SystemEventKind>,
    /// The same as `fallback_text`.
    pub message: Option<String>,
    /// The key under which a user interface looks up a translated message.
    pub message_key: Option<String>,
    /// The values for the translated message's placeholders.
    pub params: Option<Map<String, Value>>,
    /// The free share of the context window, from 0 to 1 despite the name.
    pub percent_left: Option<f64>,
    /// The thread. Absent for `channelRejected`.
    pub thread_id: Option<ThreadId>,
    /// For a compaction: the size of the context.
    pub token_count: Option<i64>,
    /// The turn. Absent for upkeep between turns.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SystemEventNotification {
    pub fn new(..);
    optional channel_name: String = "channelName", with_channel_name;
    optional context_usage: ContextUsageSnapshot = "contextUsage", with_context_usage;
    optional fallback_text: String = "fallbackText", with_fallback_text;
    optional kind: SystemEventKind = "kind", with_kind;
    optional message: String = "message", with_message;
    optional message_key: String = "messageKey", with_message_key;
    optional params: Map<String, Value> = "params", with_params;
    optional percent_left: f64 = "percentLeft", with_percent_left;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional token_count: i64 = "tokenCount", with_token_count;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// How a background job ended.
///
/// The params of `system/jobResult`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SystemJobResultNotification {
    /// What went wrong, if the job failed.
    pub error: Option<String>,
    pub job_id: Option<String>,
    pub job_name: Option<String>,
    /// The agent's text. Absent if the job failed or there was none.
    pub result: Option<String>,
    pub source: Option<JobSource>,
    pub thread_id: Option<ThreadId>,
    pub token_usage: Option<SystemJobTokenUsage>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SystemJobResultNotification {
    pub fn new(..);
    optional error: String = "error", with_error;
    optional job_id: String = "jobId", with_job_id;
    optional job_name: String = "jobName", with_job_name;
    optional result: String = "result", with_result;
    optional source: JobSource = "source", with_source;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional token_usage: SystemJobTokenUsage = "tokenUsage", with_token_usage;
} }

/// The tokens that a background job used.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SystemJobTokenUsage {
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SystemJobTokenUsage {
    pub fn new(..);
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
} }

open_enum! {
    /// How much a step of a plan matters.
    pub enum TodoPriority {
        High = "high",
        Medium = "medium",
        Low = "low",
    }
}

open_enum! {
    /// How far a step of a plan has come.
    pub enum TodoStatus {
        Pending = "pending",
        InProgress = "in_progress",
        Completed = "completed",
        Cancelled = "cancelled",
    }
}

/// The tokens that a turn was billed for, by kind, summed over its requests to the model.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TokenUsageInfo {
    /// The share of input tokens that were read from the cache, from 0 to 1.
    pub cache_hit_rate: Option<f64>,
    /// Input tokens that were written to the provider's cache.
    pub cache_write_input_tokens: Option<i64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// The main agent's cost in US dollars, if the model has a price. Releases: 0.17.1 and later.
    pub cost_usd: Option<f64>,
    /// Input tokens that were neither read from the cache nor written to it.
    pub fresh_input_tokens: Option<i64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    /// How many requests went to the model.
    pub llm_call_count: Option<i64>,
    /// The model of the turn's last request. Releases: 0.17.1 and later.
    pub model: Option<String>,
    /// Input tokens that were not read from the cache.
    pub non_cached_input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    /// Releases: 0.17.1 and later.
    pub reasoning_effort: Option<ReasoningEffort>,
    /// Output tokens that went into reasoning.
    pub reasoning_output_tokens: Option<i64>,
    /// Input and output together.
    pub total_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TokenUsageInfo {
    pub fn new(..);
    optional cache_hit_rate: f64 = "cacheHitRate", with_cache_hit_rate;
    optional cache_write_input_tokens: i64 = "cacheWriteInputTokens", with_cache_write_input_tokens;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional cost_usd: f64 = "costUsd", with_cost_usd;
    optional fresh_input_tokens: i64 = "freshInputTokens", with_fresh_input_tokens;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional llm_call_count: i64 = "llmCallCount", with_llm_call_count;
    optional model: String = "model", with_model;
    optional non_cached_input_tokens: i64 = "nonCachedInputTokens", with_non_cached_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional reasoning_effort: ReasoningEffort = "reasoningEffort", with_reasoning_effort;
    optional reasoning_output_tokens: i64 = "reasoningOutputTokens", with_reasoning_output_tokens;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
} }

/// The changes that a turn has made to files so far.
///
/// The params of `turn/diff/updated`.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnDiffUpdatedNotification {
    /// A unified diff of all that the file tools changed in the turn; what commands changed is not
    /// in it. Empty if there is none to be had.
    pub diff: String,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnDiffUpdatedNotification {
    pub(crate) fn built(..);
    required diff: String = "diff", essential;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
} }

/// Input for a later turn.
///
/// The params of `turn/enqueue`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnEnqueueParams {
    /// The parts of the message.
    pub input: Vec<InputPart>,
    pub thread_id: ThreadId,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.6.7 and later.
    pub client_user_message_id: Option<String>,
    /// Releases: 0.18.0 and later.
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one. Releases: 0.18.0 and later.
    pub parent_turn_id: Option<TurnId>,
    /// Releases: 0.18.0 and later.
    pub root_thread_id: Option<ThreadId>,
    /// With `root_thread_id`, the first turn of the chain of parents. A turn without a parent is
    /// its own root. Releases: 0.18.0 and later.
    pub root_turn_id: Option<TurnId>,
    /// Who wrote the input, in a chat with several people.
    pub sender: Option<SenderContext>,
    /// Whether the input sets the thread's goal.
    pub sent_as_goal: Option<bool>,
    /// What started the turn, such as `user` or `automation`. Releases: 0.18.0 and later.
    pub turn_trigger: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnEnqueueParams {
    pub fn new(..);
    required input: Vec<InputPart> = "input" as List, essential;
    required thread_id: ThreadId = "threadId", essential;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
    optional root_turn_id: TurnId = "rootTurnId", with_root_turn_id;
    optional sender: SenderContext = "sender", with_sender;
    optional sent_as_goal: bool = "sentAsGoal", with_sent_as_goal;
    optional turn_trigger: String = "turnTrigger", with_turn_trigger;
} }

readers! { TurnEnqueueParams {
    flag sent_as_goal -> bool;
} }

/// The input that was queued, and the whole queue.
///
/// The result of `turn/enqueue`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnEnqueueResult {
    pub queued_input: QueuedTurnInput,
    /// The thread's whole queue, in order.
    pub queued_inputs: Vec<QueuedTurnInput>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { TurnEnqueueResult {
    pub fn new(..);
    required queued_input: QueuedTurnInput = "queuedInput", essential;
    required queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, droppable;
    remembers lacking;
} }

/// The channel and the user that started a turn.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnInitiatorContext {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: String,
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    /// The user, as the channel identifies them.
    pub user_id: Option<String>,
    pub user_name: Option<String>,
    pub user_role: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { TurnInitiatorContext {
    pub fn new(..);
    required channel_name: String = "channelName", droppable;
    optional channel_context: String = "channelContext", with_channel_context;
    optional group_id: String = "groupId", with_group_id;
    optional user_id: String = "userId", with_user_id;
    optional user_name: String = "userName", with_user_name;
    optional user_role: String = "userRole", with_user_role;
    remembers lacking;
} }

/// The turn to stop.
///
/// The params of `turn/interrupt`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnInterruptParams {
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnInterruptParams {
    pub(crate) fn built(..);
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
} }

/// A turn that has started or ended.
///
/// The params of `turn/cancelled`, `turn/completed`, `turn/failed`, `turn/started`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnNotification {
    pub turn: SessionTurn,
    /// In `turn/failed`: what went wrong.
    pub error: Option<String>,
    /// In `turn/cancelled`: why, in free text.
    pub reason: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnNotification {
    pub fn new(..);
    required turn: SessionTurn = "turn", essential;
    optional error: String = "error", with_error;
    optional reason: String = "reason", with_reason;
} }

/// The params of `turn/notify`.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnNotifyParams {
    /// The name of the thread that is reported on.
    pub label: String,
    /// Of the client's choosing. A thread takes each only once.
    pub notification_id: String,
    /// The id of that thread.
    pub ref_id: String,
    pub status: TurnNotifyStatus,
    pub summary: String,
    /// The thread that gets the report.
    pub thread_id: ThreadId,
    /// The name of its workspace.
    pub project: Option<String>,
    /// Its last agent message, of at most 2,000 characters.
    pub result: Option<String>,
    /// Whether it may start a turn. Absent means **true**. Releases: 0.18.0 and later.
    pub wake: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnNotifyParams {
    pub(crate) fn built(..);
    required label: String = "label", essential;
    required notification_id: String = "notificationId", essential;
    required ref_id: String = "refId", essential;
    required status: TurnNotifyStatus = "status", essential;
    required summary: String = "summary", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional project: String = "project", with_project;
    optional result: String = "result", with_result;
    optional wake: bool = "wake", with_wake;
} }

/// The result of `turn/notify`.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnNotifyResult {
    /// False if the thread has had this notification before.
    pub queued: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnNotifyResult {
    pub fn new(..);
    required queued: bool = "queued", essential;
} }

open_enum! {
    /// How the thread that is reported on ended, or that it waits.
    ///
    /// Releases: 0.13.2 and later.
    pub enum TurnNotifyStatus {
        Completed = "completed",
        Failed = "failed",
        Stopped = "stopped",
        WaitingForInput = "waitingForInput",
    }
}

/// The queued input to remove.
///
/// The params of `turn/queue/remove`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueRemoveParams {
    /// The `id` of an input in the thread's queue. Needed to build one, though not to decode one.
    pub queued_input_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueRemoveParams {
    pub(crate) fn built(.., thread_id: ThreadId, queued_input_id: String);
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The queue after a removal.
///
/// The result of `turn/queue/remove`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueRemoveResponse {
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<Vec<QueuedTurnInput>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueRemoveResponse {
    pub fn new(..);
    optional queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, with_queued_inputs;
} }

readers! { TurnQueueRemoveResponse {
    content queued_inputs -> &[QueuedTurnInput];
} }

/// The new order of a thread's queue.
///
/// The params of `turn/queue/reorder`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueReorderParams {
    /// The id of every input in the queue, each once. Needed to build one, though not to decode
    /// one.
    pub ordered_queued_input_ids: Option<Vec<String>>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueReorderParams {
    pub fn new(.., thread_id: ThreadId, ordered_queued_input_ids: Vec<String>);
    optional ordered_queued_input_ids: Vec<String> = "orderedQueuedInputIds", with_ordered_queued_input_ids;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { TurnQueueReorderParams {
    content ordered_queued_input_ids -> &[String];
} }

/// The queue in its new order.
///
/// The result of `turn/queue/reorder`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueReorderResponse {
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<Vec<QueuedTurnInput>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueReorderResponse {
    pub fn new(..);
    optional queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, with_queued_inputs;
} }

readers! { TurnQueueReorderResponse {
    content queued_inputs -> &[QueuedTurnInput];
} }

/// The queued input to start a turn from.
///
/// The params of `turn/queue/start`.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueStartParams {
    /// Absent means the first in the queue.
    pub queued_input_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueStartParams {
    pub fn new(.., thread_id: ThreadId);
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The turn that a queued input started.
///
/// The result of `turn/queue/start`.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueStartResponse {
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueStartResponse {
    pub fn new(..);
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The new status of a queued input.
///
/// The params of `turn/queue/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueUpdateParams {
    /// The turn that the input is meant for. The request fails if another one is running. Needed to
    /// build one, though not to decode one.
    pub expected_turn_id: Option<TurnId>,
    /// The `id` of an input in the thread's queue. Needed to build one, though not to decode one.
    pub queued_input_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub status: Option<QueuedInputStatus>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueUpdateParams {
    pub(crate) fn built(.., thread_id: ThreadId, expected_turn_id: TurnId, queued_input_id: String, status: QueuedInputStatus);
    optional expected_turn_id: TurnId = "expectedTurnId", with_expected_turn_id;
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional status: QueuedInputStatus = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The queue after a change of status.
///
/// The result of `turn/queue/update`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnQueueUpdateResult {
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<Vec<QueuedTurnInput>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnQueueUpdateResult {
    pub fn new(..);
    optional queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, with_queued_inputs;
} }

readers! { TurnQueueUpdateResult {
    content queued_inputs -> &[QueuedTurnInput];
} }

/// The params of `turn/startOrEnqueue`.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnStartOrEnqueueParams {
    /// At least one part.
    pub input: Vec<InputPart>,
    pub thread_id: ThreadId,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.18.0 and later.
    pub client_user_message_id: Option<String>,
    /// Releases: 0.14.0 and later.
    pub kickoff: Option<bool>,
    /// Stays with the thread, even if the input is queued.
    pub model: Option<String>,
    /// Releases: 0.18.0 and later.
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one. Releases: 0.18.0 and later.
    pub parent_turn_id: Option<TurnId>,
    /// Stays with the thread, even if the input is queued.
    pub reasoning: Option<ReasoningConfig>,
    /// Releases: 0.18.0 and later.
    pub root_thread_id: Option<ThreadId>,
    /// With `root_thread_id`, the first turn of the chain of parents. A turn without a parent is
    /// its own root. Releases: 0.18.0 and later.
    pub root_turn_id: Option<TurnId>,
    /// What started the turn, such as `user` or `automation`. Releases: 0.18.0 and later.
    pub turn_trigger: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnStartOrEnqueueParams {
    pub fn new(..);
    required input: Vec<InputPart> = "input" as List, essential;
    required thread_id: ThreadId = "threadId", essential;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional kickoff: bool = "kickoff", with_kickoff;
    optional model: String = "model", with_model;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional reasoning: ReasoningConfig = "reasoning", with_reasoning;
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
    optional root_turn_id: TurnId = "rootTurnId", with_root_turn_id;
    optional turn_trigger: String = "turnTrigger", with_turn_trigger;
} }

readers! { TurnStartOrEnqueueParams {
    flag kickoff -> bool;
} }

/// The result of `turn/startOrEnqueue`.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnStartOrEnqueueResult {
    /// Set if the input was queued.
    pub queued_input: Option<QueuedTurnInput>,
    /// Set if a turn was started.
    pub turn: Option<SessionTurn>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnStartOrEnqueueResult {
    pub fn new(..);
    optional queued_input: QueuedTurnInput = "queuedInput", with_queued_input;
    optional turn: SessionTurn = "turn", with_turn;
} }

/// The input of a turn. Settings given here stay with the thread.
///
/// The params of `turn/start`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnStartParams {
    /// The parts of the message. From 0.7.2 on, an empty list makes an idle thread continue from
    /// its history.
    pub input: Vec<InputPart>,
    pub thread_id: ThreadId,
    /// The thread keeps it. A release that lacks it **ignores** it. Releases: 0.13.0 and later.
    pub approval_policy: Option<ApprovalPolicy>,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.6.7 and later.
    pub client_user_message_id: Option<String>,
    /// The working directory, on the server's machine.
    pub cwd: Option<String>,
    /// The conversation so far. Needed if the client keeps the history, and refused otherwise.
    pub messages: Option<Value>,
    /// The thread keeps it. Releases: 0.11.1 and later.
    pub mode: Option<ThreadMode>,
    /// The model's id. The thread keeps it. Releases: 0.12.0 and later.
    pub model: Option<String>,
    /// Releases: 0.18.0 and later.
    pub parent_thread_id: Option<ThreadId>,
    /// With `parent_thread_id`, the turn that caused this one. Releases: 0.18.0 and later.
    pub parent_turn_id: Option<TurnId>,
    /// The model provider. Changing it needs `model` too. Releases: 0.12.0 and later.
    pub provider_id: Option<String>,
    /// An absent field of it keeps the thread's setting. Releases: 0.12.0 and later.
    pub reasoning: Option<ReasoningConfig>,
    /// Releases: 0.18.0 and later.
    pub root_thread_id: Option<ThreadId>,
    /// With `root_thread_id`, the first turn of the chain of parents. A turn without a parent is
    /// its own root. Releases: 0.18.0 and later.
    pub root_turn_id: Option<TurnId>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// Who wrote the input, in a chat with several people.
    pub sender: Option<SenderContext>,
    /// Whether the input sets the thread's goal.
    pub sent_as_goal: Option<bool>,
    /// Releases: 0.12.0 and later.
    pub speed: Option<Speed>,
    /// What started the turn, such as `user` or `automation`. Releases: 0.18.0 and later.
    pub turn_trigger: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnStartParams {
    pub fn new(..);
    required input: Vec<InputPart> = "input" as List, essential;
    required thread_id: ThreadId = "threadId", essential;
    optional approval_policy: ApprovalPolicy = "approvalPolicy", with_approval_policy;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional cwd: String = "cwd", with_cwd;
    optional messages: Value = "messages", with_messages;
    optional mode: ThreadMode = "mode", with_mode;
    optional model: String = "model", with_model;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional parent_turn_id: TurnId = "parentTurnId", with_parent_turn_id;
    optional provider_id: String = "providerId", with_provider_id;
    optional reasoning: ReasoningConfig = "reasoning", with_reasoning;
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
    optional root_turn_id: TurnId = "rootTurnId", with_root_turn_id;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
    optional sender: SenderContext = "sender", with_sender;
    optional sent_as_goal: bool = "sentAsGoal", with_sent_as_goal;
    optional speed: Speed = "speed", with_speed;
    optional turn_trigger: String = "turnTrigger", with_turn_trigger;
} }

readers! { TurnStartParams {
    flag sent_as_goal -> bool;
} }

/// The turn that took the input: a new one, or one that was already running.
///
/// The result of `turn/start`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnStartResult {
    pub turn: SessionTurn,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnStartResult {
    pub fn new(..);
    required turn: SessionTurn = "turn", essential;
} }

open_enum! {
    /// Where a turn is in its life.
    pub enum TurnStatus {
        Running = "running",
        WaitingApproval = "waitingApproval",
        WaitingInput = "waitingInput",
        Completed = "completed",
        Failed = "failed",
        Cancelled = "cancelled",
    }
}

/// Input for a turn that is running.
///
/// The params of `turn/steer`.
///
/// Releases: 0.6.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnSteerParams {
    /// The turn that the input is meant for. The request fails if that one is not running.
    pub expected_turn_id: TurnId,
    /// The parts of the message.
    pub input: Vec<InputPart>,
    pub thread_id: ThreadId,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.6.7 and later.
    pub client_user_message_id: Option<String>,
    /// Who wrote the input, in a chat with several people.
    pub sender: Option<SenderContext>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnSteerParams {
    pub(crate) fn built(..);
    required expected_turn_id: TurnId = "expectedTurnId", essential;
    required input: Vec<InputPart> = "input" as List, essential;
    required thread_id: ThreadId = "threadId", essential;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional sender: SenderContext = "sender", with_sender;
} }

/// The turn that will take the input in.
///
/// The result of `turn/steer`.
///
/// Releases: 0.6.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TurnSteerResult {
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TurnSteerResult {
    pub fn new(..);
    required turn_id: TurnId = "turnId", essential;
} }
