//! The request for the state of a job on the server, and its result.

use std::sync::Arc;

use dotcraft_wire::{SessionThread, ThreadId, Timestamp, TurnId};
use rustc_hash::FxHashMap;

use super::outline::TurnOutline;

pub(crate) struct JobQuery {
    pub(crate) first_turn: TurnId,
    /// The turns of the run's thread that events have shown.
    pub(crate) observed_turns: Vec<TurnOutline>,
    /// `observed_turns` may lack turns, so the history must be listed.
    pub(crate) has_gap: bool,
    /// Stops every sub-agent, workflow and task of the job that is found running.
    pub(crate) must_stop: bool,
    /// What has not changed since is not read again.
    pub(crate) previous: Option<Arc<JobSnapshot>>,
}

#[derive(Default)]
pub(crate) struct JobSnapshot {
    /// The job's turns in the run's own thread, oldest first.
    pub(crate) turns: Vec<Arc<TurnOutline>>,
    /// At any depth, each before its own sub-agents.
    pub(crate) sub_agents: Vec<SubAgentTurns>,
    pub(crate) progress: JobProgress,
    /// Why the end of a task has not reached a turn of the job, if that is so.
    pub(crate) incomplete_reason: Option<String>,
    /// The request has stopped something that was running.
    pub(crate) has_stopped_work: bool,
    /// Every ended turn whose items were read, whether or not it belongs to the job.
    pub(crate) ended_turns: FxHashMap<(ThreadId, TurnId), Arc<TurnOutline>>,
    /// The turns of each idle sub-agent, which are current while its `last_active_at` is this.
    pub(crate) idle_threads: FxHashMap<ThreadId, (Timestamp, Vec<Arc<TurnOutline>>)>,
}

/// The turns of one sub-agent that belong to a job, oldest first.
pub(crate) struct SubAgentTurns {
    pub(crate) header: SessionThread,
    pub(crate) turns: Vec<Arc<TurnOutline>>,
}

/// What can still add a turn to a job. The default is a finished job.
#[derive(Clone, Copy, Default)]
pub(crate) struct JobProgress {
    /// A turn or task is running, so an event will follow.
    pub(crate) is_working: bool,
    /// The latest end of a task whose notice no turn has read yet.
    pub(crate) unreported_end: Option<Timestamp>,
    /// Such a notice is for a thread whose queue is not paused.
    pub(crate) may_wake: bool,
}

impl JobProgress {
    pub(crate) fn merge(&mut self, other: Self) {
        self.is_working |= other.is_working;
        self.unreported_end = self.unreported_end.max(other.unreported_end);
        self.may_wake |= other.may_wake;
    }
}
