// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Automations, scheduled jobs and workflows.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ThreadId, ThreadWorktreeInfo, Timestamp, TurnId};

open_enum! {
    /// What an automation may do with nobody there to ask.
    pub enum AutomationApprovalPolicy {
        WorkspaceScope = "workspaceScope",
        FullAuto = "fullAuto",
    }
}

/// The params of `automation/create`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationCreateParams {
    pub automation: AutomationInput,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationCreateParams {
    pub fn new(..);
    required automation: AutomationInput = "automation", essential;
} }

/// A prompt that the agent runs on a schedule.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationDefinition {
    pub approval_policy: AutomationApprovalPolicy,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    pub execution_mode: AutomationExecutionMode,
    pub id: String,
    pub name: String,
    pub notification_policy: AutomationNotificationPolicy,
    pub prompt: String,
    pub schedule: AutomationSchedule,
    pub status: AutomationStatus,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub updated_at: Timestamp,
    /// Grows with each change. An update has to name it.
    pub version: i64,
    pub workspace_mode: AutomationWorkspaceMode,
    pub agent_profile_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub next_run_at: Option<Timestamp>,
    pub origin: Option<AutomationOrigin>,
    /// The thread to run in, if the execution mode is `thread`.
    pub target_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AutomationDefinition {
    pub(crate) fn built(..);
    required approval_policy: AutomationApprovalPolicy = "approvalPolicy", essential;
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required execution_mode: AutomationExecutionMode = "executionMode", droppable;
    required id: String = "id", essential;
    required name: String = "name", droppable;
    required notification_policy: AutomationNotificationPolicy = "notificationPolicy", droppable;
    required prompt: String = "prompt", essential;
    required schedule: AutomationSchedule = "schedule", droppable;
    required status: AutomationStatus = "status", essential;
    required updated_at: Timestamp = "updatedAt" as Saturating, droppable;
    required version: i64 = "version", essential;
    required workspace_mode: AutomationWorkspaceMode = "workspaceMode", droppable;
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional next_run_at: Timestamp = "nextRunAt" as Saturating, with_next_run_at;
    optional origin: AutomationOrigin = "origin", with_origin;
    optional target_thread_id: ThreadId = "targetThreadId", with_target_thread_id;
    remembers lacking;
} }

/// The result of `automation/delete`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationDeleteResult {
    pub ok: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationDeleteResult {
    pub fn new(..);
    required ok: bool = "ok", essential;
} }

open_enum! {
    /// Whether the result of a run has been delivered.
    pub enum AutomationDeliveryStatus {
        Pending = "pending",
        Sent = "sent",
        Skipped = "skipped",
        Failed = "failed",
    }
}

open_enum! {
    /// Which thread an automation runs in.
    pub enum AutomationExecutionMode {
        /// Always the one in `target_thread_id`.
        Thread = "thread",
        /// A new one each time.
        Independent = "independent",
    }
}

/// The params of `automation/delete`, `automation/read`, `automation/run`, `automation/runs/list`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationIdParams {
    pub automation_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationIdParams {
    pub fn new(..);
    required automation_id: String = "automationId", essential;
} }

/// The settings of an automation that a client can choose.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationInput {
    pub approval_policy: AutomationApprovalPolicy,
    pub execution_mode: AutomationExecutionMode,
    pub name: String,
    pub prompt: String,
    pub schedule: AutomationSchedule,
    /// `active` or `paused`.
    pub status: AutomationStatus,
    pub agent_profile_id: Option<String>,
    /// Absent means `important` for runs in a given thread, and `all` for independent ones.
    pub notification_policy: Option<AutomationNotificationPolicy>,
    /// The thread to run in, if the execution mode is `thread`.
    pub target_thread_id: Option<ThreadId>,
    /// For independent runs, absent means a worktree if the workspace uses Git.
    pub workspace_mode: Option<AutomationWorkspaceMode>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationInput {
    pub(crate) fn built(..);
    required approval_policy: AutomationApprovalPolicy = "approvalPolicy", essential;
    required execution_mode: AutomationExecutionMode = "executionMode", essential;
    required name: String = "name", essential;
    required prompt: String = "prompt", essential;
    required schedule: AutomationSchedule = "schedule", essential;
    required status: AutomationStatus = "status", essential;
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional notification_policy: AutomationNotificationPolicy = "notificationPolicy", with_notification_policy;
    optional target_thread_id: ThreadId = "targetThreadId", with_target_thread_id;
    optional workspace_mode: AutomationWorkspaceMode = "workspaceMode", with_workspace_mode;
} }

/// The result of `automation/list`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationListResult {
    pub automations: Vec<AutomationDefinition>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationListResult {
    pub fn new(..);
    required automations: Vec<AutomationDefinition> = "automations" as List, essential;
} }

open_enum! {
    /// Which of an automation's results are delivered.
    pub enum AutomationNotificationPolicy {
        Important = "important",
        All = "all",
        Failures = "failures",
    }
}

/// Who created an automation, and where its results are sent.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationOrigin {
    pub channel: String,
    /// The user, as the channel identifies them.
    pub user_id: String,
    /// Releases: 0.9.0 and later.
    pub chat_kind: Option<String>,
    /// Releases: 0.9.0 and later.
    pub chat_label: Option<String>,
    /// The chat's address, as `ext/channel/send` takes it.
    pub delivery_target: Option<String>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AutomationOrigin {
    pub(crate) fn built(..);
    required channel: String = "channel", droppable;
    required user_id: String = "userId", droppable;
    optional chat_kind: String = "chatKind", with_chat_kind;
    optional chat_label: String = "chatLabel", with_chat_label;
    optional delivery_target: String = "deliveryTarget", with_delivery_target;
    optional group_id: String = "groupId", with_group_id;
    remembers lacking;
} }

/// A ready-made prompt to create an automation from.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationPreset {
    pub id: String,
    pub name: String,
    pub prompt: String,
    pub schedule: Option<AutomationSchedule>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AutomationPreset {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required name: String = "name", droppable;
    required prompt: String = "prompt", droppable;
    optional schedule: AutomationSchedule = "schedule", with_schedule;
    remembers lacking;
} }

/// The params of `automation/presets/list`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationPresetsParams {
    pub locale: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationPresetsParams {
    pub fn new(..);
    optional locale: String = "locale", with_locale;
} }

/// The result of `automation/presets/list`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationPresetsResult {
    pub presets: Vec<AutomationPreset>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationPresetsResult {
    pub fn new(..);
    required presets: Vec<AutomationPreset> = "presets" as List, essential;
} }

/// The result of `automation/create`, `automation/read`, `automation/update`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationReadResult {
    pub automation: AutomationDefinition,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationReadResult {
    pub fn new(..);
    required automation: AutomationDefinition = "automation", essential;
} }

/// One run of an automation.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationRun {
    pub automation_id: String,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    /// The version of the automation that it ran.
    pub definition_version: i64,
    pub delivery_status: AutomationDeliveryStatus,
    pub id: String,
    pub status: AutomationRunStatus,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    /// Why the result could not be sent. The run itself may have succeeded.
    pub delivery_error: Option<String>,
    pub error: Option<String>,
    /// Absent while it is unread.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub read_at: Option<Timestamp>,
    /// When it was due. Absent for a run that was started by hand.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub scheduled_at: Option<Timestamp>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    pub summary: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    pub worktree: Option<ThreadWorktreeInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AutomationRun {
    pub(crate) fn built(..);
    required automation_id: String = "automationId", essential;
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required definition_version: i64 = "definitionVersion", droppable;
    required delivery_status: AutomationDeliveryStatus = "deliveryStatus", droppable;
    required id: String = "id", essential;
    required status: AutomationRunStatus = "status", essential;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional delivery_error: String = "deliveryError", with_delivery_error;
    optional error: String = "error", with_error;
    optional read_at: Timestamp = "readAt" as Saturating, with_read_at;
    optional scheduled_at: Timestamp = "scheduledAt" as Saturating, with_scheduled_at;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    optional summary: String = "summary", with_summary;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional worktree: ThreadWorktreeInfo = "worktree", with_worktree;
    remembers lacking;
} }

/// The params of `automation/runs/read`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationRunReadParams {
    pub automation_id: String,
    /// False marks them as unread.
    pub read: bool,
    pub run_ids: Vec<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationRunReadParams {
    pub fn new(..);
    required automation_id: String = "automationId", essential;
    required read: bool = "read", essential;
    required run_ids: Vec<String> = "runIds", essential;
} }

/// The result of `automation/run`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationRunResult {
    pub run: AutomationRun,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationRunResult {
    pub fn new(..);
    required run: AutomationRun = "run", essential;
} }

open_enum! {
    /// How far a run of an automation has come.
    pub enum AutomationRunStatus {
        Queued = "queued",
        Running = "running",
        Succeeded = "succeeded",
        Failed = "failed",
        Cancelled = "cancelled",
        /// The server stopped during the run.
        Interrupted = "interrupted",
    }
}

/// The params of `automation/run/updated`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationRunUpdatedNotification {
    pub run: AutomationRun,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationRunUpdatedNotification {
    pub fn new(..);
    required run: AutomationRun = "run", essential;
} }

/// The result of `automation/runs/list`, `automation/runs/read`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationRunsResult {
    pub runs: Vec<AutomationRun>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationRunsResult {
    pub fn new(..);
    required runs: Vec<AutomationRun> = "runs" as List, essential;
} }

/// When an automation runs. Its kind says which fields count.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationSchedule {
    /// For `at`: the time. Releases: 0.6.5 and later.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub at: Option<Timestamp>,
    /// For `at`: the time, in milliseconds since the Unix epoch. Releases: 0.5.9 to 0.6.4.
    pub at_ms: Option<i64>,
    /// Releases: 0.5.9 to 0.6.4.
    pub daily_hour: Option<i64>,
    /// Releases: 0.5.9 to 0.6.4.
    pub daily_minute: Option<i64>,
    /// For `weekly`: from 1 for Monday to 7 for Sunday. Releases: 0.6.5 and later.
    pub days: Option<Vec<i64>>,
    /// For `every`: the interval.
    pub every_ms: Option<i64>,
    /// Releases: 0.5.9 to 0.6.4.
    pub expr: Option<String>,
    /// The hour of the day in `time_zone`. Releases: 0.6.5 and later.
    pub hour: Option<i64>,
    /// Releases: 0.5.9 to 0.6.4.
    pub initial_delay_ms: Option<i64>,
    /// Needed to build one, though not to decode one.
    pub kind: Option<ScheduleKind>,
    /// Releases: 0.6.5 and later.
    pub minute: Option<i64>,
    /// An IANA name, such as `Europe/Paris`. Needed for `daily`, `weekdays` and `weekly`. Releases:
    /// 0.6.5 and later.
    pub time_zone: Option<String>,
    /// The time zone of `daily_hour` and `daily_minute`. Releases: 0.5.9 to 0.6.4.
    pub tz: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationSchedule + placeholder {
    pub fn new(.., kind: ScheduleKind);
    optional at: Timestamp = "at" as Saturating, with_at;
    optional at_ms: i64 = "atMs", with_at_ms;
    optional daily_hour: i64 = "dailyHour", with_daily_hour;
    optional daily_minute: i64 = "dailyMinute", with_daily_minute;
    optional days: Vec<i64> = "days", with_days;
    optional every_ms: i64 = "everyMs", with_every_ms;
    optional expr: String = "expr", with_expr;
    optional hour: i64 = "hour", with_hour;
    optional initial_delay_ms: i64 = "initialDelayMs", with_initial_delay_ms;
    optional kind: ScheduleKind = "kind", with_kind;
    optional minute: i64 = "minute", with_minute;
    optional time_zone: String = "timeZone", with_time_zone;
    optional tz: String = "tz", with_tz;
} }

readers! { AutomationSchedule {
    content days -> &[i64];
} }

open_enum! {
    /// Whether an automation follows its schedule.
    pub enum AutomationStatus {
        Active = "active",
        Paused = "paused",
        /// It has had its one run, and cannot be changed. Only the server sets this.
        Completed = "completed",
    }
}

/// Work that the agent does unattended.
///
/// The result of `automation/task/read`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTask {
    pub agent_profile_id: Option<String>,
    pub agent_summary: Option<String>,
    pub approval_policy: Option<AutomationApprovalPolicy>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub description: Option<String>,
    pub id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub next_run_at: Option<Timestamp>,
    pub schedule: Option<AutomationSchedule>,
    pub status: Option<AutomationTaskStatus>,
    pub thread_binding: Option<AutomationThreadBinding>,
    pub thread_id: Option<ThreadId>,
    pub title: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    pub workspace_mode: Option<AutomationWorkspaceMode>,
    pub worktree: Option<AutomationTaskWorktree>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTask {
    pub fn new(..);
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional agent_summary: String = "agentSummary", with_agent_summary;
    optional approval_policy: AutomationApprovalPolicy = "approvalPolicy", with_approval_policy;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional description: String = "description", with_description;
    optional id: String = "id", with_id;
    optional next_run_at: Timestamp = "nextRunAt" as Saturating, with_next_run_at;
    optional schedule: AutomationSchedule = "schedule", with_schedule;
    optional status: AutomationTaskStatus = "status", with_status;
    optional thread_binding: AutomationThreadBinding = "threadBinding", with_thread_binding;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
    optional workspace_mode: AutomationWorkspaceMode = "workspaceMode", with_workspace_mode;
    optional worktree: AutomationTaskWorktree = "worktree", with_worktree;
} }

readers! { AutomationTask {
    content description -> &str;
    content id -> &str;
    content title -> &str;
} }

/// The params of `automation/task/create`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskCreateParams {
    pub agent_profile_id: Option<String>,
    /// Absent means `workspaceScope`.
    pub approval_policy: Option<AutomationApprovalPolicy>,
    /// What the agent is to do, in at most 10,000 characters.
    pub description: Option<String>,
    pub schedule: Option<AutomationSchedule>,
    pub template_id: Option<String>,
    pub thread_binding: Option<AutomationThreadBinding>,
    /// At most 200 characters. Needed to build one, though not to decode one.
    pub title: Option<String>,
    /// The text of the task's `workflow.md`. Absent means the standard one.
    pub workflow_template: Option<String>,
    pub workspace_mode: Option<AutomationWorkspaceMode>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskCreateParams {
    pub fn new(.., title: String);
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional approval_policy: AutomationApprovalPolicy = "approvalPolicy", with_approval_policy;
    optional description: String = "description", with_description;
    optional schedule: AutomationSchedule = "schedule", with_schedule;
    optional template_id: String = "templateId", with_template_id;
    optional thread_binding: AutomationThreadBinding = "threadBinding", with_thread_binding;
    optional title: String = "title", with_title;
    optional workflow_template: String = "workflowTemplate", with_workflow_template;
    optional workspace_mode: AutomationWorkspaceMode = "workspaceMode", with_workspace_mode;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { AutomationTaskCreateParams {
    content description -> &str;
    content title -> &str;
} }

/// The result of `automation/task/create`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskCreateResult {
    pub task_directory: Option<String>,
    pub task_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskCreateResult {
    pub fn new(..);
    optional task_directory: String = "taskDirectory", with_task_directory;
    optional task_id: String = "taskId", with_task_id;
} }

/// The params of `automation/task/delete`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskDeleteParams {
    /// Needed to build one, though not to decode one.
    pub task_id: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskDeleteParams {
    pub fn new(.., task_id: String);
    optional task_id: String = "taskId", with_task_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `automation/task/delete`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskDeleteResult {
    pub ok: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskDeleteResult {
    pub fn new(..);
    optional ok: bool = "ok", with_ok;
} }

readers! { AutomationTaskDeleteResult {
    flag ok -> bool;
} }

/// The params of `automation/task/discardWorktree`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskDiscardWorktreeParams {
    /// Needed to build one, though not to decode one.
    pub task_id: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskDiscardWorktreeParams {
    pub fn new(.., task_id: String);
    optional task_id: String = "taskId", with_task_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `automation/task/discardWorktree`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskDiscardWorktreeResult {
    pub task: Option<AutomationTask>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskDiscardWorktreeResult {
    pub fn new(..);
    optional task: AutomationTask = "task", with_task;
} }

/// The params of `automation/task/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskListParams {
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskListParams {
    pub fn new(..);
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `automation/task/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskListResult {
    pub tasks: Option<Vec<AutomationTask>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskListResult {
    pub fn new(..);
    optional tasks: Vec<AutomationTask> = "tasks" as List, with_tasks;
} }

readers! { AutomationTaskListResult {
    content tasks -> &[AutomationTask];
} }

/// The params of `automation/task/read`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskReadParams {
    /// Needed to build one, though not to decode one.
    pub task_id: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskReadParams {
    pub fn new(.., task_id: String);
    optional task_id: String = "taskId", with_task_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The params of `automation/task/run`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskRunParams {
    /// Needed to build one, though not to decode one.
    pub task_id: Option<String>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskRunParams {
    pub fn new(.., task_id: String);
    optional task_id: String = "taskId", with_task_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `automation/task/run`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskRunResult {
    pub task: Option<AutomationTask>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskRunResult {
    pub fn new(..);
    optional task: AutomationTask = "task", with_task;
} }

open_enum! {
    /// How far an automation task has come.
    pub enum AutomationTaskStatus {
        Pending = "pending",
        Running = "running",
        Completed = "completed",
        Failed = "failed",
    }
}

/// The params of `automation/task/updateBinding`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskUpdateBindingParams {
    /// Needed to build one, though not to decode one.
    pub task_id: Option<String>,
    /// Absent removes the binding.
    pub thread_binding: Option<AutomationThreadBinding>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskUpdateBindingParams {
    pub fn new(.., task_id: String);
    optional task_id: String = "taskId", with_task_id;
    optional thread_binding: AutomationThreadBinding = "threadBinding", with_thread_binding;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `automation/task/updateBinding`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskUpdateBindingResult {
    pub task: Option<AutomationTask>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskUpdateBindingResult {
    pub fn new(..);
    optional task: AutomationTask = "task", with_task;
} }

/// The params of `automation/task/updated`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskUpdatedNotification {
    pub task: Option<AutomationTask>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskUpdatedNotification {
    pub fn new(..);
    optional task: AutomationTask = "task", with_task;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTaskWorktree {
    pub branch_name: Option<String>,
    pub path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTaskWorktree {
    pub fn new(..);
    optional branch_name: String = "branchName", with_branch_name;
    optional path: String = "path", with_path;
} }

/// A starting point for automation tasks.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplate {
    pub category: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub default_agent_profile_id: Option<String>,
    pub default_approval_policy: Option<AutomationApprovalPolicy>,
    pub default_description: Option<String>,
    pub default_schedule: Option<AutomationSchedule>,
    pub default_title: Option<String>,
    pub default_workspace_mode: Option<AutomationWorkspaceMode>,
    pub description: Option<String>,
    pub icon: Option<String>,
    pub id: Option<String>,
    /// Whether it is the user's own, and not built in.
    pub is_user: Option<bool>,
    pub needs_thread_binding: Option<bool>,
    pub title: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    pub workflow_markdown: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplate {
    pub fn new(..);
    optional category: String = "category", with_category;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional default_agent_profile_id: String = "defaultAgentProfileId", with_default_agent_profile_id;
    optional default_approval_policy: AutomationApprovalPolicy = "defaultApprovalPolicy", with_default_approval_policy;
    optional default_description: String = "defaultDescription", with_default_description;
    optional default_schedule: AutomationSchedule = "defaultSchedule", with_default_schedule;
    optional default_title: String = "defaultTitle", with_default_title;
    optional default_workspace_mode: AutomationWorkspaceMode = "defaultWorkspaceMode", with_default_workspace_mode;
    optional description: String = "description", with_description;
    optional icon: String = "icon", with_icon;
    optional id: String = "id", with_id;
    optional is_user: bool = "isUser", with_is_user;
    optional needs_thread_binding: bool = "needsThreadBinding", with_needs_thread_binding;
    optional title: String = "title", with_title;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
    optional workflow_markdown: String = "workflowMarkdown", with_workflow_markdown;
} }

readers! { AutomationTemplate {
    content description -> &str;
    content id -> &str;
    flag is_user -> bool;
    flag needs_thread_binding -> bool;
    content title -> &str;
} }

/// The params of `automation/template/delete`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateDeleteParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateDeleteParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
} }

readers! { AutomationTemplateDeleteParams {
    content id -> &str;
} }

/// The result of `automation/template/delete`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateDeleteResult {
    pub ok: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateDeleteResult {
    pub fn new(..);
    optional ok: bool = "ok", with_ok;
} }

readers! { AutomationTemplateDeleteResult {
    flag ok -> bool;
} }

/// The params of `automation/template/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateListParams {
    pub locale: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateListParams {
    pub fn new(..);
    optional locale: String = "locale", with_locale;
} }

/// The result of `automation/template/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateListResult {
    pub templates: Option<Vec<AutomationTemplate>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateListResult {
    pub fn new(..);
    optional templates: Vec<AutomationTemplate> = "templates" as List, with_templates;
} }

readers! { AutomationTemplateListResult {
    content templates -> &[AutomationTemplate];
} }

/// The params of `automation/template/save`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateSaveParams {
    pub category: Option<String>,
    pub default_agent_profile_id: Option<String>,
    pub default_approval_policy: Option<AutomationApprovalPolicy>,
    pub default_description: Option<String>,
    pub default_schedule: Option<AutomationSchedule>,
    pub default_title: Option<String>,
    pub default_workspace_mode: Option<AutomationWorkspaceMode>,
    pub description: Option<String>,
    pub icon: Option<String>,
    /// The template to replace or create. Absent makes up a new id.
    pub id: Option<String>,
    pub needs_thread_binding: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub title: Option<String>,
    /// Needed to build one, though not to decode one.
    pub workflow_markdown: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateSaveParams {
    pub(crate) fn built(.., title: String, workflow_markdown: String);
    optional category: String = "category", with_category;
    optional default_agent_profile_id: String = "defaultAgentProfileId", with_default_agent_profile_id;
    optional default_approval_policy: AutomationApprovalPolicy = "defaultApprovalPolicy", with_default_approval_policy;
    optional default_description: String = "defaultDescription", with_default_description;
    optional default_schedule: AutomationSchedule = "defaultSchedule", with_default_schedule;
    optional default_title: String = "defaultTitle", with_default_title;
    optional default_workspace_mode: AutomationWorkspaceMode = "defaultWorkspaceMode", with_default_workspace_mode;
    optional description: String = "description", with_description;
    optional icon: String = "icon", with_icon;
    optional id: String = "id", with_id;
    optional needs_thread_binding: bool = "needsThreadBinding", with_needs_thread_binding;
    optional title: String = "title", with_title;
    optional workflow_markdown: String = "workflowMarkdown", with_workflow_markdown;
} }

readers! { AutomationTemplateSaveParams {
    content description -> &str;
    content id -> &str;
    flag needs_thread_binding -> bool;
    content title -> &str;
} }

/// The result of `automation/template/save`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationTemplateSaveResult {
    pub template: Option<AutomationTemplate>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationTemplateSaveResult {
    pub fn new(..);
    optional template: AutomationTemplate = "template", with_template;
} }

/// The thread that an automation task runs in.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationThreadBinding {
    /// Absent means `run-in-thread`.
    pub mode: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationThreadBinding {
    pub fn new(..);
    optional mode: String = "mode", with_mode;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `automation/update`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationUpdateParams {
    pub automation: AutomationInput,
    pub automation_id: String,
    /// The `version` that was read. The update fails if the automation has changed since.
    pub expected_version: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationUpdateParams {
    pub fn new(..);
    required automation: AutomationInput = "automation", essential;
    required automation_id: String = "automationId", essential;
    required expected_version: i64 = "expectedVersion", essential;
} }

/// The params of `automation/updated`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AutomationUpdatedNotification {
    pub automation_id: String,
    pub removed: bool,
    /// Absent if it was deleted.
    pub automation: Option<AutomationDefinition>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AutomationUpdatedNotification {
    pub fn new(..);
    required automation_id: String = "automationId", essential;
    required removed: bool = "removed", essential;
    optional automation: AutomationDefinition = "automation", with_automation;
} }

open_enum! {
    /// Which files an automation works on.
    pub enum AutomationWorkspaceMode {
        /// The workspace's own.
        Project = "project",
        /// Those of a Git worktree made for it.
        Worktree = "worktree",
    }
}

/// The params of `cron/enable`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronEnableParams {
    /// The server takes a missing value for false. Needed to build one, though not to decode one.
    pub enabled: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub job_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronEnableParams {
    pub fn new(.., job_id: String, enabled: bool);
    optional enabled: bool = "enabled", with_enabled;
    optional job_id: String = "jobId", with_job_id;
} }

readers! { CronEnableParams {
    flag enabled -> bool;
} }

/// The result of `cron/enable`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronEnableResult {
    pub job: Option<CronJobWireInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronEnableResult {
    pub fn new(..);
    optional job: CronJobWireInfo = "job", with_job;
} }

/// When a scheduled job last ran, how that went, and when it is next due.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronJobStateWireInfo {
    pub last_error: Option<String>,
    pub last_result: Option<String>,
    /// In milliseconds since the Unix epoch.
    pub last_run_at_ms: Option<i64>,
    pub last_status: Option<String>,
    pub last_thread_id: Option<ThreadId>,
    /// In milliseconds since the Unix epoch.
    pub next_run_at_ms: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronJobStateWireInfo {
    pub fn new(..);
    optional last_error: String = "lastError", with_last_error;
    optional last_result: String = "lastResult", with_last_result;
    optional last_run_at_ms: i64 = "lastRunAtMs", with_last_run_at_ms;
    optional last_status: String = "lastStatus", with_last_status;
    optional last_thread_id: ThreadId = "lastThreadId", with_last_thread_id;
    optional next_run_at_ms: i64 = "nextRunAtMs", with_next_run_at_ms;
} }

/// A job that the server runs on a schedule.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronJobWireInfo {
    /// In milliseconds since the Unix epoch.
    pub created_at_ms: Option<i64>,
    pub delete_after_run: Option<bool>,
    pub enabled: Option<bool>,
    pub id: Option<String>,
    pub name: Option<String>,
    pub schedule: Option<CronScheduleWireInfo>,
    pub state: Option<CronJobStateWireInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronJobWireInfo {
    pub fn new(..);
    optional created_at_ms: i64 = "createdAtMs", with_created_at_ms;
    optional delete_after_run: bool = "deleteAfterRun", with_delete_after_run;
    optional enabled: bool = "enabled", with_enabled;
    optional id: String = "id", with_id;
    optional name: String = "name", with_name;
    optional schedule: CronScheduleWireInfo = "schedule", with_schedule;
    optional state: CronJobStateWireInfo = "state", with_state;
} }

readers! { CronJobWireInfo {
    flag delete_after_run -> bool;
    flag enabled -> bool;
    content id -> &str;
    content name -> &str;
} }

/// The params of `cron/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronListParams {
    pub include_disabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronListParams {
    pub fn new(..);
    optional include_disabled: bool = "includeDisabled", with_include_disabled;
} }

readers! { CronListParams {
    flag include_disabled -> bool;
} }

/// The result of `cron/list`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronListResult {
    pub jobs: Option<Vec<CronJobWireInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronListResult {
    pub fn new(..);
    optional jobs: Vec<CronJobWireInfo> = "jobs" as List, with_jobs;
} }

readers! { CronListResult {
    content jobs -> &[CronJobWireInfo];
} }

/// The params of `cron/remove`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronRemoveParams {
    /// Needed to build one, though not to decode one.
    pub job_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronRemoveParams {
    pub fn new(.., job_id: String);
    optional job_id: String = "jobId", with_job_id;
} }

/// The result of `cron/remove`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronRemoveResult {
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronRemoveResult {
    pub fn new(..);
    optional removed: bool = "removed", with_removed;
} }

readers! { CronRemoveResult {
    flag removed -> bool;
} }

/// The params of `cron/run`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronRunParams {
    /// Needed to build one, though not to decode one.
    pub job_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronRunParams {
    pub fn new(.., job_id: String);
    optional job_id: String = "jobId", with_job_id;
} }

/// The result of `cron/run`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronRunResult {
    pub job: Option<CronJobWireInfo>,
    pub queued: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronRunResult {
    pub fn new(..);
    optional job: CronJobWireInfo = "job", with_job;
    optional queued: bool = "queued", with_queued;
} }

readers! { CronRunResult {
    flag queued -> bool;
} }

/// When a job runs. Its kind says which fields count.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronScheduleWireInfo {
    /// In milliseconds since the Unix epoch.
    pub at_ms: Option<i64>,
    pub daily_hour: Option<i64>,
    pub daily_minute: Option<i64>,
    pub every_ms: Option<i64>,
    pub initial_delay_ms: Option<i64>,
    pub kind: Option<ScheduleKind>,
    /// The time zone of `daily_hour` and `daily_minute`.
    pub tz: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronScheduleWireInfo {
    pub fn new(..);
    optional at_ms: i64 = "atMs", with_at_ms;
    optional daily_hour: i64 = "dailyHour", with_daily_hour;
    optional daily_minute: i64 = "dailyMinute", with_daily_minute;
    optional every_ms: i64 = "everyMs", with_every_ms;
    optional initial_delay_ms: i64 = "initialDelayMs", with_initial_delay_ms;
    optional kind: ScheduleKind = "kind", with_kind;
    optional tz: String = "tz", with_tz;
} }

/// The params of `cron/stateChanged`.
///
/// Releases: 0.5.9 to 0.6.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CronStateChangedNotification {
    /// Only its id, if it was deleted.
    pub job: Option<CronJobWireInfo>,
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CronStateChangedNotification {
    pub fn new(..);
    optional job: CronJobWireInfo = "job", with_job;
    optional removed: bool = "removed", with_removed;
} }

readers! { CronStateChangedNotification {
    flag removed -> bool;
} }

/// The result of `heartbeat/trigger`.
///
/// Releases: 0.5.9 to 0.6.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HeartbeatTriggerResult {
    pub error: Option<String>,
    pub result: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HeartbeatTriggerResult {
    pub fn new(..);
    optional error: String = "error", with_error;
    optional result: String = "result", with_result;
} }

open_enum! {
    /// How a schedule repeats.
    pub enum ScheduleKind {
        /// Once, at a given time.
        At = "at",
        /// At a fixed interval.
        Every = "every",
        Daily = "daily",
        Weekdays = "weekdays",
        /// On the given days of the week.
        Weekly = "weekly",
        /// For `automation/task/*`: no schedule.
        Once = "once",
    }
}

open_enum! {
    /// How far an agent of a workflow has come.
    pub enum WorkflowAgentStatus {
        Queued = "queued",
        Running = "running",
        Completed = "completed",
        Failed = "failed",
        Stopped = "stopped",
        /// Its result was taken from the run that was resumed.
        Replayed = "replayed",
    }
}

/// One agent's job within a workflow run.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowAgentView {
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: i64,
    pub label: String,
    /// Unique within the run.
    pub operation_id: String,
    pub output_tokens: i64,
    /// Whether its result was taken from the run that was resumed.
    pub replayed: bool,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub requested_at: Timestamp,
    pub status: WorkflowAgentStatus,
    pub tool_call_count: i64,
    pub child_thread_id: Option<ThreadId>,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    pub phase: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowAgentView {
    pub(crate) fn built(..);
    required input_tokens: i64 = "inputTokens", droppable;
    required label: String = "label", droppable;
    required operation_id: String = "operationId", essential;
    required output_tokens: i64 = "outputTokens", droppable;
    required replayed: bool = "replayed", droppable;
    required requested_at: Timestamp = "requestedAt" as Saturating, droppable;
    required status: WorkflowAgentStatus = "status", essential;
    required tool_call_count: i64 = "toolCallCount", droppable;
    optional child_thread_id: ThreadId = "childThreadId", with_child_thread_id;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional phase: String = "phase", with_phase;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    remembers lacking;
} }

open_enum! {
    /// What changed in a run of a workflow.
    pub enum WorkflowChange {
        Created = "created",
        Progress = "progress",
        Control = "control",
        /// The run ended.
        Terminal = "terminal",
        State = "state",
    }
}

/// A stage of a workflow run, with its agents.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowPhaseView {
    pub agents: Vec<WorkflowAgentView>,
    pub name: String,
    pub status: String,
    pub detail: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowPhaseView {
    pub(crate) fn built(..);
    required agents: Vec<WorkflowAgentView> = "agents" as List, droppable;
    required name: String = "name", droppable;
    required status: String = "status", essential;
    optional detail: String = "detail", with_detail;
    remembers lacking;
} }

/// What can be done with a workflow run now.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunControls {
    pub can_pause: bool,
    pub can_resume: bool,
    pub can_stop: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunControls + placeholder {
    pub(crate) fn built(..);
    required can_pause: bool = "canPause", droppable;
    required can_resume: bool = "canResume", droppable;
    required can_stop: bool = "canStop", droppable;
    remembers lacking;
} }

/// The params of `workflow/run/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunListParams {
    pub thread_id: ThreadId,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// The page's size: 50 if absent, and from 1 to 200.
    pub limit: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkflowRunListParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional cursor: String = "cursor", with_cursor;
    optional limit: i64 = "limit", with_limit;
} }

/// The result of `workflow/run/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunListResult {
    pub runs: Vec<WorkflowRunSummary>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkflowRunListResult {
    pub fn new(..);
    required runs: Vec<WorkflowRunSummary> = "runs" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

/// The params of `workflow/run/pause`, `workflow/run/read`, `workflow/run/stop`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunParams {
    pub run_id: String,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkflowRunParams {
    pub(crate) fn built(..);
    required run_id: String = "runId", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `workflow/run/pause`, `workflow/run/read`, `workflow/run/stop`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunReadResult {
    pub run: WorkflowRunView,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkflowRunReadResult {
    pub fn new(..);
    required run: WorkflowRunView = "run", essential;
} }

/// The params of `workflow/run/resume`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunResumeParams {
    pub run_id: String,
    pub thread_id: ThreadId,
    /// Absent means those of the earlier run.
    pub args: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkflowRunResumeParams {
    pub(crate) fn built(..);
    required run_id: String = "runId", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional args: Value = "args", with_args;
} }

/// The result of `workflow/run/resume`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunResumeResult {
    /// The new run.
    pub run: WorkflowRunView,
    pub source_run_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunResumeResult {
    pub fn new(..);
    required run: WorkflowRunView = "run", essential;
    required source_run_id: String = "sourceRunId", droppable;
    remembers lacking;
} }

open_enum! {
    /// How far a run of a workflow has come.
    pub enum WorkflowRunStatus {
        Running = "running",
        Paused = "paused",
        Stopped = "stopped",
        Succeeded = "succeeded",
        Failed = "failed",
        Interrupted = "interrupted",
    }
}

/// A run of a script that directs several agents, as lists show it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunSummary {
    pub controls: WorkflowRunControls,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    pub description: String,
    pub name: String,
    pub run_id: String,
    pub status: WorkflowRunStatus,
    pub thread_id: ThreadId,
    pub totals: WorkflowRunTotals,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    pub resumed_from_run_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunSummary {
    pub(crate) fn built(..);
    required controls: WorkflowRunControls = "controls", droppable;
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required description: String = "description", droppable;
    required name: String = "name", droppable;
    required run_id: String = "runId", essential;
    required status: WorkflowRunStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    required totals: WorkflowRunTotals = "totals", droppable;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional resumed_from_run_id: String = "resumedFromRunId", with_resumed_from_run_id;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    remembers lacking;
} }

/// A workflow run's agents by state, and what they have used.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunTotals {
    pub agent_count: i64,
    pub completed_count: i64,
    pub failed_count: i64,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: i64,
    pub output_tokens: i64,
    pub queued_count: i64,
    pub replayed_count: i64,
    pub running_count: i64,
    pub stopped_count: i64,
    pub tool_call_count: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunTotals + placeholder {
    pub(crate) fn built(..);
    required agent_count: i64 = "agentCount", droppable;
    required completed_count: i64 = "completedCount", droppable;
    required failed_count: i64 = "failedCount", droppable;
    required input_tokens: i64 = "inputTokens", droppable;
    required output_tokens: i64 = "outputTokens", droppable;
    required queued_count: i64 = "queuedCount", droppable;
    required replayed_count: i64 = "replayedCount", droppable;
    required running_count: i64 = "runningCount", droppable;
    required stopped_count: i64 = "stoppedCount", droppable;
    required tool_call_count: i64 = "toolCallCount", droppable;
    remembers lacking;
} }

/// The params of `workflow/run/updated`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunUpdatedNotification {
    pub reason: WorkflowChange,
    pub run_id: String,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunUpdatedNotification {
    pub(crate) fn built(..);
    required reason: WorkflowChange = "reason", droppable;
    required run_id: String = "runId", essential;
    required thread_id: ThreadId = "threadId", essential;
    remembers lacking;
} }

/// A run of a script that directs several agents.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkflowRunView {
    pub controls: WorkflowRunControls,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    pub description: String,
    pub name: String,
    pub phases: Vec<WorkflowPhaseView>,
    pub run_id: String,
    pub status: WorkflowRunStatus,
    pub thread_id: ThreadId,
    pub totals: WorkflowRunTotals,
    pub unphased_agents: Vec<WorkflowAgentView>,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    pub error: Option<String>,
    pub result: Option<Value>,
    pub resumed_from_run_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorkflowRunView {
    pub(crate) fn built(..);
    required controls: WorkflowRunControls = "controls", droppable;
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required description: String = "description", droppable;
    required name: String = "name", droppable;
    required phases: Vec<WorkflowPhaseView> = "phases" as List, droppable;
    required run_id: String = "runId", essential;
    required status: WorkflowRunStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    required totals: WorkflowRunTotals = "totals", droppable;
    required unphased_agents: Vec<WorkflowAgentView> = "unphasedAgents" as List, droppable;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional error: String = "error", with_error;
    optional result: Value = "result", with_result;
    optional resumed_from_run_id: String = "resumedFromRunId", with_resumed_from_run_id;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    remembers lacking;
} }
