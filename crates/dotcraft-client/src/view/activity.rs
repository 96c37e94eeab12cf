//! What a thread is doing.

use std::fmt;

use dotcraft_wire::{ThreadRuntimeState, ThreadSummary};
use serde::Serialize;

use crate::events::has_turn;

/// What a thread is doing, for a status line or a badge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Activity {
    /// Nothing is in progress.
    Idle,
    /// A turn runs, or the server is compacting the thread.
    Working,
    /// The turn waits for someone to approve an operation.
    WaitingForApproval,
    /// The turn waits for the answer to a question.
    WaitingForAnswer,
    /// No turn runs, and the agent has proposed a plan. The next input accepts or revises it.
    WaitingForPlanConfirmation,
}

impl From<&ThreadRuntimeState> for Activity {
    fn from(runtime: &ThreadRuntimeState) -> Self {
        if runtime.waiting_on_approval == Some(true) {
            Self::WaitingForApproval
        } else if runtime.waiting_on_input == Some(true) {
            Self::WaitingForAnswer
        } else if has_turn(runtime) || runtime.maintenance_kind.is_some() {
            Self::Working
        } else if runtime.waiting_on_plan_confirmation == Some(true) {
            Self::WaitingForPlanConfirmation
        } else if runtime.busy == Some(true) {
            Self::Working
        } else {
            Self::Idle
        }
    }
}

impl From<&ThreadSummary> for Activity {
    fn from(thread: &ThreadSummary) -> Self {
        thread.runtime.as_ref().map_or(Self::Idle, Self::from)
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Idle => "idle",
            Self::Working => "working",
            Self::WaitingForApproval => "waiting for approval",
            Self::WaitingForAnswer => "waiting for an answer",
            Self::WaitingForPlanConfirmation => "waiting for a plan to be confirmed",
        })
    }
}
