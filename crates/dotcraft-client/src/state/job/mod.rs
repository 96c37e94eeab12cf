//! A run's job: its first turn, the tasks that it starts, and the turns that their ends wake.
//!
//! A *task* is a sub-agent, a workflow or a plugin's task. When one ends, the server queues a
//! *notice* for its owner, which a running turn reads or which starts a new turn. The thread looks
//! idle in between, so a job has ended only when a turn has read the notice of every task.
//!
//! Events do not decide that. They only mark the job as stale, and one call,
//! [`Call::SyncJob`](super::Call::SyncJob), then derives a [`JobSnapshot`] from what the server has
//! stored. So a live job, one that was missed during an outage and one that is found by its key take
//! the same path. A turn that has started no task needs no call.

mod meter;
mod observed;
mod outline;
mod snapshot;

use std::sync::Arc;

use dotcraft_wire::{
    Notification, SessionTurn, ThreadId, Timestamp, TokenUsageInfo, TurnId, UsageDeltaNotification,
};
use tokio::time::Instant;

use self::{meter::UsageMeter, observed::ObservedTurns};
pub(crate) use self::{
    outline::{Opener, TurnOutline},
    snapshot::{JobProgress, JobQuery, JobSnapshot, SubAgentTurns},
};
use super::{
    context::Context,
    retry::RetryState,
    timer::{NOTICE_TIMEOUT, NextTimer, POLL_INTERVAL},
};
use crate::{
    events::{Envelope, has_turn, runtime_of},
    release::Capability,
    run_result::{SubAgentResult, TaskSummary},
    usage::sum_usage,
};

pub(super) struct Job {
    /// The turns that the run has followed, oldest first.
    followed_turns: Vec<TurnId>,
    /// This client's input opened the first turn.
    pub(super) is_own: bool,
    /// The run goes on after its first turn.
    pub(super) follows_tasks: bool,
    observed: ObservedTurns,
    meter: UsageMeter,
    has_gap: bool,
    has_seen_sub_agent: bool,
    has_seen_background_work: bool,
    /// The last runtime broadcast, which the server often repeats.
    last_runtime: Option<RuntimeSummary>,

    snapshot: Option<Arc<JobSnapshot>>,
    /// Something may have changed since the last call began.
    is_stale: bool,
    sync: RetryState,
    synced_at: Instant,
    notice_wait: Option<NoticeWait>,
    /// A stop has ended a task of the job.
    pub(super) has_stopped_work: bool,
}

/// What a job depends on of its thread's runtime state.
#[derive(Clone, Copy, PartialEq)]
struct RuntimeSummary {
    has_turn: bool,
    has_background_work: bool,
    is_queue_paused: bool,
}

/// The wait for the notice of the task that ended at `task_end`.
struct NoticeWait {
    task_end: Timestamp,
    /// `None` once it has expired.
    deadline: Option<Instant>,
}

/// What a sub-agent of a thread has done, at any depth.
pub(crate) enum SubAgentEvent {
    /// It was created, or a turn of it has started or ended.
    Changed,
    Usage(ThreadId, Box<UsageDeltaNotification>),
}

// Events.
impl Job {
    pub(super) fn new(first_turn: TurnId, is_own: bool, follows_tasks: bool, now: Instant) -> Self {
        Self {
            followed_turns: vec![first_turn],
            is_own,
            follows_tasks,
            observed: ObservedTurns::default(),
            meter: UsageMeter::default(),
            has_gap: false,
            has_seen_sub_agent: false,
            has_seen_background_work: false,
            last_runtime: None,
            snapshot: None,
            is_stale: false,
            sync: RetryState::default(),
            synced_at: now,
            notice_wait: None,
            has_stopped_work: false,
        }
    }

    /// Applies a notification about the run's own thread.
    pub(super) fn on_notification(&mut self, notification: &Notification, thread: &ThreadId) {
        if let Notification::ItemUsageDelta(delta) = notification {
            return self.on_usage_delta(thread, delta);
        }
        let runtime = runtime_of(notification);
        self.has_seen_background_work |= runtime.is_some_and(|it| it.has_background_work());
        let runtime = runtime.map(|it| RuntimeSummary {
            has_turn: has_turn(it),
            has_background_work: it.has_background_work(),
            is_queue_paused: it.queue_paused == Some(true),
        });
        let has_changed =
            runtime.is_some_and(|it| self.last_runtime.replace(it) != Some(it) || self.has_gap);
        self.is_stale |= self.observed.on_notification(notification)
            || has_changed
            || matches!(
                notification.method(),
                "thread/queue/updated" | "backgroundTask/changed" | "workflow/run/updated"
            );
    }

    pub(super) fn on_sub_agent_event(&mut self, event: &SubAgentEvent) {
        self.has_seen_sub_agent = true;
        match event {
            SubAgentEvent::Changed => self.is_stale = true,
            SubAgentEvent::Usage(thread, delta) => self.on_usage_delta(thread, delta),
        }
    }

    fn on_usage_delta(&mut self, thread: &ThreadId, delta: &UsageDeltaNotification) {
        if let Some(turn) = &delta.turn_id {
            self.meter.on_delta(thread, turn, delta);
        }
    }

    /// Keeps an event of a turn that the run does not follow, in case that turn is the job's.
    pub(super) fn buffer_event(&mut self, envelope: Envelope) {
        self.observed.buffer_event(envelope);
    }

    pub(super) fn on_turn_ended(&mut self, turn: &SessionTurn) {
        self.observed.on_turn_ended(turn);
        self.is_stale = true;
    }

    pub(super) fn on_events_missed(&mut self) {
        self.observed.on_events_missed();
        self.has_gap = true;
        self.is_stale = true;
    }

    pub(super) fn on_disconnect(&mut self) {
        self.sync.on_disconnect();
    }

    pub(super) fn mark_stale(&mut self) {
        self.is_stale = true;
    }
}

// Synchronization.
impl Job {
    /// Returns a query, and marks it as in flight, if the caller is to make the call now.
    pub(super) fn begin_sync(
        &mut self,
        must_stop: bool,
        timer: &mut NextTimer,
        cx: &Context,
    ) -> Option<JobQuery> {
        // As for a turn, a poll covers an event that the server never sent.
        self.is_stale |=
            timer.check_deadline(self.synced_at + POLL_INTERVAL) && !self.sync.is_in_flight();
        if let Some(wait) = &mut self.notice_wait
            && timer.check_deadline(wait.deadline)
        {
            // The last call reads the history, in case the events of a turn were lost.
            wait.deadline = None;
            self.has_gap = true;
            self.is_stale = true;
        }
        if !self.is_stale || !self.sync.begin_attempt(timer, cx) {
            return None;
        }
        self.is_stale = false;
        self.has_gap |= !cx.has_feed;
        Some(JobQuery {
            first_turn: self.first_turn().clone(),
            observed_turns: self.observed.iter().cloned().collect(),
            has_gap: self.has_gap || self.observed.get(self.first_turn()).is_none(),
            must_stop: must_stop && self.follows_tasks,
            previous: self.snapshot.clone(),
        })
    }

    pub(super) fn on_synced(&mut self, snapshot: Arc<JobSnapshot>, now: Instant) {
        self.sync = RetryState::default();
        self.synced_at = now;
        self.has_stopped_work |= snapshot.has_stopped_work;
        let progress = snapshot.progress;
        let task_end = progress.unreported_end.filter(|_| !progress.is_working);
        if task_end != self.notice_wait.as_ref().map(|it| it.task_end) {
            self.notice_wait = task_end.map(|task_end| NoticeWait {
                task_end,
                deadline: Some(now + NOTICE_TIMEOUT),
            });
        }
        self.snapshot = Some(snapshot);
        if !self.is_stale && self.get_next_turn().is_none() {
            self.observed.drop_buffers();
        }
    }

    pub(super) fn on_sync_failed(&mut self, now: Instant) {
        self.sync.on_failure(now);
        self.is_stale = true;
    }

    /// Marks the job's next turn as followed. Returns it, with its events so far if none was missed.
    pub(super) fn follow_next_turn(&mut self) -> Option<(Arc<TurnOutline>, Option<Vec<Envelope>>)> {
        let next = self.get_next_turn()?.clone();
        self.followed_turns.push(next.turn.id.clone());
        let events = self.observed.take_events(&next.turn.id);
        Some((next, events))
    }

    fn get_next_turn(&self) -> Option<&Arc<TurnOutline>> {
        let mut turns = self.snapshot.as_ref()?.turns.iter();
        turns.find(|it| !self.followed_turns.contains(&it.turn.id))
    }
}

// Queries.
impl Job {
    pub(super) fn first_turn(&self) -> &TurnId {
        &self.followed_turns[0]
    }

    pub(super) fn has_followed(&self, turn: &TurnId) -> bool {
        self.followed_turns.contains(turn)
    }

    /// Returns true if an event has shown that the job may have a task.
    pub(super) fn has_tasks(&self) -> bool {
        let first = self.observed.get(self.first_turn());
        let calls = first.map_or_default(|it| it.calls);
        self.has_seen_sub_agent
            || calls.starts_sub_agent
            || calls.starts_workflow
            || calls.asks_question
            || (calls.any && self.has_seen_background_work)
    }

    /// Returns true if the job may have a task, although the events that would show it were missed.
    pub(super) fn may_have_missed_tasks(&self, cx: &Context) -> bool {
        let first = self.observed.get(self.first_turn());
        self.has_gap
            && first.is_none_or(|it| {
                !it.is_complete || (it.calls.any && cx.may_have(Capability::PluginTasks))
            })
    }

    /// The snapshot, unless something may have changed since it was read.
    pub(super) fn get_current_snapshot(&self) -> Option<&JobSnapshot> {
        let is_current = !self.is_stale && !self.sync.is_in_flight();
        self.snapshot.as_deref().filter(|_| is_current)
    }

    /// Returns true if the last call began after the wait for a notice had expired.
    pub(super) fn has_notice_timed_out(&self) -> bool {
        let wait = self.notice_wait.as_ref();
        wait.is_some_and(|it| it.deadline.is_none())
    }

    /// The usage of the job's turns so far, those of its sub-agents first.
    pub(super) fn get_usage(&self, thread: &ThreadId) -> Option<TokenUsageInfo> {
        let snapshot = self.snapshot.as_deref();
        let sub_agents = snapshot.into_iter().flat_map(|it| &it.sub_agents);
        let delegated = sub_agents
            .flat_map(|it| &it.turns)
            .filter_map(|it| self.get_turn_usage(&it.turn));
        let own = self.followed_turns.iter().filter_map(|id| {
            let ended = self.observed.get(id).filter(|it| it.has_ended);
            let stored = || snapshot?.turns.iter().find(|it| it.turn.id == *id);
            let reported = ended.or_else(|| stored().map(Arc::as_ref));
            let reported = reported.and_then(|it| it.turn.token_usage.as_ref());
            self.meter.get_usage(thread, id, reported)
        });
        sum_usage(delegated.chain(own))
    }

    fn get_turn_usage<'a>(&'a self, turn: &'a SessionTurn) -> Option<&'a TokenUsageInfo> {
        self.meter
            .get_usage(&turn.thread_id, &turn.id, turn.token_usage.as_ref())
    }

    pub(super) fn summarize_tasks(&self) -> TaskSummary {
        let sub_agents = self.snapshot.iter().flat_map(|it| &it.sub_agents);
        let results = sub_agents.filter_map(|SubAgentTurns { header, turns }| {
            let turns = turns.iter().map(|outline| {
                let mut turn = outline.turn.clone();
                turn.token_usage = self.get_turn_usage(&outline.turn).cloned();
                turn
            });
            SubAgentResult::new(header, turns)
        });
        let is_pending =
            |it: &JobSnapshot| it.progress.is_working || it.incomplete_reason.is_some();
        TaskSummary {
            sub_agents: results.collect(),
            has_unfinished: self.has_stopped_work
                || self.snapshot.as_deref().is_some_and(is_pending),
        }
    }
}
