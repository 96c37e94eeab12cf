// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Goals that a thread works towards over many turns.

use serde_json::{Map, Value};

use crate::{GoalStatus, Patch, ThreadGoal, ThreadId, TurnId};

/// The params of `thread/goal/clear`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalClearParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalClearParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `thread/goal/clear`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalClearResult {
    /// False if there was no goal.
    pub cleared: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalClearResult {
    pub fn new(..);
    optional cleared: bool = "cleared", with_cleared;
} }

readers! { ThreadGoalClearResult {
    flag cleared -> bool;
} }

/// The params of `thread/goal/cleared`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalClearedNotification {
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalClearedNotification {
    pub fn new(..);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `thread/goal/get`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalGetParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalGetParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `thread/goal/get`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalGetResult {
    /// Absent if the thread has none.
    pub goal: Option<ThreadGoal>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalGetResult {
    pub fn new(..);
    optional goal: ThreadGoal = "goal", with_goal;
} }

/// Changes a thread's goal.
///
/// The params of `thread/goal/set`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalSetParams {
    /// What is to be achieved. Absent keeps that of the current goal.
    pub objective: Option<String>,
    pub status: Option<GoalStatus>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// How many tokens the goal may use. [`Patch::Clear`] removes the limit.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub token_budget: Patch<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalSetParams {
    pub fn new(.., thread_id: ThreadId);
    optional objective: String = "objective", with_objective;
    optional status: GoalStatus = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional token_budget: i64 = "tokenBudget", with_token_budget;
} }

/// The result of `thread/goal/set`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalSetResult {
    pub goal: Option<ThreadGoal>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalSetResult {
    pub fn new(..);
    optional goal: ThreadGoal = "goal", with_goal;
} }

/// The params of `thread/goal/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadGoalUpdatedNotification {
    pub goal: Option<ThreadGoal>,
    pub thread_id: Option<ThreadId>,
    /// Set if a running turn made the change.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadGoalUpdatedNotification {
    pub fn new(..);
    optional goal: ThreadGoal = "goal", with_goal;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }
