// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Background tasks that plugins contribute.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ThreadId, Timestamp, TurnId};

/// The params of `backgroundTask/changed`.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskChangedNotification {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTaskChangedNotification {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The params of `backgroundTask/list`.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskListParams {
    pub thread_id: ThreadId,
    /// Whether finished tasks are omitted. Absent means **true**.
    pub running_only: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTaskListParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional running_only: bool = "runningOnly", with_running_only;
} }

/// The result of `backgroundTask/list`.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskListResult {
    pub tasks: Vec<BackgroundTaskSummary>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTaskListResult {
    pub fn new(..);
    required tasks: Vec<BackgroundTaskSummary> = "tasks" as List, essential;
} }

open_enum! {
    /// The progress or outcome of a plugin's background task.
    pub enum BackgroundTaskStatus {
        Running = "running",
        Stopping = "stopping",
        Completed = "completed",
        Failed = "failed",
        Stopped = "stopped",
    }
}

/// The params of `backgroundTask/stop`.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskStopParams {
    pub task_id: String,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTaskStopParams {
    pub(crate) fn built(..);
    required task_id: String = "taskId", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `backgroundTask/stop`.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskStopResult {
    pub task: BackgroundTaskSummary,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTaskStopResult {
    pub fn new(..);
    required task: BackgroundTaskSummary = "task", essential;
} }

/// A background task of a plugin.
///
/// Releases: 0.16.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTaskSummary {
    pub display_name: String,
    /// The plugin's name for this kind of task.
    pub kind: String,
    pub label: String,
    pub owner_thread_id: ThreadId,
    pub status: BackgroundTaskStatus,
    pub task_id: String,
    /// Ties together everything about one tool call.
    pub call_id: Option<String>,
    pub kind_status: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { BackgroundTaskSummary {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required kind: String = "kind", droppable;
    required label: String = "label", droppable;
    required owner_thread_id: ThreadId = "ownerThreadId", essential;
    required status: BackgroundTaskStatus = "status", essential;
    required task_id: String = "taskId", essential;
    optional call_id: String = "callId", with_call_id;
    optional kind_status: String = "kindStatus", with_kind_status;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    optional turn_id: TurnId = "turnId", with_turn_id;
    remembers lacking;
} }
