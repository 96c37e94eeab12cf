//! A thread's header, and whether a turn is running.

use std::sync::Arc;

use dotcraft_wire::{
    Notification, QueuedTurnInput, SessionThread, SubAgentProgressEntry, ThreadRuntimeState,
    ThreadStatus, Timestamp, TurnId,
};
use tokio::time::Instant;

use super::Sequence;
use crate::{
    events::{HeaderUpdate, ending_of, has_turn, has_work, runtime_of},
    transcript::Rank,
};

#[derive(Default)]
pub(super) struct Header {
    /// What the server has reported. Nothing in it is inferred.
    pub(super) snapshot: Option<Arc<SessionThread>>,
    /// A connection has been lost since the snapshot was read.
    pub(super) is_stale: bool,
    /// Inferred from events, so it is verified with a read before any input is refused.
    pub(super) activity: Activity,
    /// Events were missed since `activity` named its turn, so another turn may be running instead.
    pub(super) is_turn_assumed: bool,
    pub(super) latest_turn: Option<TurnId>,
    pub(super) started_turn_count: u64,
    /// The last event that started or ended a turn.
    last_turn_event: Option<Sequence>,
    /// The last `thread/queue/updated`.
    last_queue_event: Option<Sequence>,
    /// Whether the last runtime broadcast on this connection showed a turn or background work.
    pub(super) has_broadcast_work: Option<bool>,
    /// When any turn last showed progress.
    pub(super) last_progress_at: Option<Instant>,
    /// The entries of the last `subagent/progress`.
    progress_report: Option<Vec<SubAgentProgressEntry>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Activity {
    #[default]
    Idle,
    /// With the running turn, if its id is known.
    Busy(Option<TurnId>),
}

impl Header {
    pub(super) fn runtime(&self) -> Option<&ThreadRuntimeState> {
        Some(&self.snapshot.as_ref()?.runtime)
    }

    pub(super) fn queue(&self) -> &[QueuedTurnInput] {
        self.snapshot.as_ref().map_or(&[], |it| &it.queued_inputs)
    }

    pub(super) fn has_status(&self, status: ThreadStatus) -> bool {
        self.snapshot.as_ref().is_some_and(|it| it.status == status)
    }

    pub(super) fn is_ephemeral(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|it| it.ephemeral)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.activity == Activity::Idle
    }

    pub(super) fn running_turn(&self) -> Option<&TurnId> {
        match &self.activity {
            Activity::Busy(turn) => turn.as_ref(),
            Activity::Idle => None,
        }
    }

    /// When `turn` started by the server's clock, if the snapshot shows it as running.
    pub(super) fn get_start_time(&self, turn: &TurnId) -> Option<Timestamp> {
        let runtime = self.runtime()?;
        let is_active = runtime.active_turn_id.as_ref() == Some(turn);
        runtime.active_turn_started_at.filter(|_| is_active)
    }

    /// Returns true during a compaction or other maintenance.
    pub(super) fn is_in_maintenance(&self) -> bool {
        self.runtime()
            .is_some_and(|it| it.maintenance_kind.is_some())
    }

    /// Returns true if the queue will advance when the current turn or maintenance ends.
    pub(super) fn is_working(&self) -> bool {
        !self.is_idle() || self.is_in_maintenance()
    }

    /// Applies a response that shows the thread as it was at some point after `requested_at`.
    /// Later events take precedence, since the response may be older than they are.
    pub(super) fn on_read(&mut self, thread: Arc<SessionThread>, requested_at: Sequence) {
        if self.last_turn_event <= Some(requested_at) {
            self.update_activity(&thread.runtime);
        }
        self.replace_snapshot(thread, self.last_queue_event > Some(requested_at));
        self.is_stale = false;
    }

    fn replace_snapshot(&mut self, mut thread: Arc<SessionThread>, keeps_queue: bool) {
        if keeps_queue && self.snapshot.is_some() && thread.queued_inputs != self.queue() {
            Arc::make_mut(&mut thread).queued_inputs = self.queue().to_vec();
        }
        self.snapshot = Some(thread);
    }

    /// Without a feed, earlier events no longer take precedence over a read.
    pub(super) fn on_feed_closed(&mut self) {
        self.last_turn_event = None;
        self.last_queue_event = None;
    }

    /// Every field of `runtime` is optional. If it has none of these, `activity` is unchanged.
    fn update_activity(&mut self, runtime: &ThreadRuntimeState) {
        if has_turn(runtime) {
            self.is_turn_assumed &= runtime.active_turn_id.is_none();
            let turn = runtime.active_turn_id.as_ref().or(self.running_turn());
            self.activity = Activity::Busy(turn.cloned());
        } else if runtime.running.is_some() || runtime.queue_paused == Some(true) {
            self.activity = Activity::Idle;
        }
    }

    /// Applies the response to a start, unless the events of `turn` or of a later turn preceded it.
    pub(super) fn on_start_response(&mut self, turn: &TurnId) {
        let is_stale = self.latest_turn.as_ref().is_some_and(|latest| {
            latest == turn || Rank::of_turn_id(turn).precedes(Rank::of_turn_id(latest))
        });
        if !is_stale && self.running_turn().is_none() {
            self.activity = Activity::Busy(Some(turn.clone()));
        }
    }

    /// Only a turn that has completed is followed by the next queued input.
    pub(super) fn on_turn_ended(&mut self, turn: &TurnId, has_completed: bool) {
        if self.is_turn_assumed || self.running_turn().is_none_or(|running| running == turn) {
            self.activity = match has_completed && !self.queue().is_empty() {
                true => Activity::Busy(None),
                false => Activity::Idle,
            };
        }
    }

    /// Returns true for a `subagent/progress` that equals the last. The server repeats it on a timer.
    pub(super) fn replace_progress_report(&mut self, notification: &Notification) -> bool {
        let Notification::SubagentProgress(progress) = notification else {
            return false;
        };
        let is_repeated = self.progress_report == progress.entries;
        self.progress_report.clone_from(&progress.entries);
        is_repeated
    }

    pub(super) fn on_event(&mut self, notification: &Notification, sequence: Sequence) {
        match notification {
            Notification::TurnStarted(started) => {
                self.latest_turn = Some(started.turn.id.clone());
                self.activity = Activity::Busy(self.latest_turn.clone());
                self.started_turn_count += 1;
                self.is_turn_assumed = false;
                self.last_turn_event = Some(sequence);
            }
            Notification::ThreadRolledBack(_) => self.latest_turn = None,
            // Without a feed, this broadcast is the only report of the queue.
            Notification::ThreadUpdated(updated) if self.last_queue_event.is_none() => {
                self.snapshot = Some(Arc::new(updated.thread.clone()));
            }
            Notification::ThreadQueueUpdated(queue) => {
                self.last_queue_event = Some(sequence);
                self.edit_snapshot(|it| {
                    update_queue(
                        &mut it.queued_inputs,
                        queue.queued_inputs.as_deref().unwrap_or_default(),
                    );
                });
            }
            other => {
                if let Some(end) = ending_of(other) {
                    self.last_turn_event = Some(sequence);
                    let has_completed = matches!(other, Notification::TurnCompleted(_));
                    self.on_turn_ended(&end.turn.id, has_completed);
                } else if let Some(update) = HeaderUpdate::from_notification(other) {
                    // Older servers broadcast runtime states out of order, so `activity` ignores them.
                    self.edit_snapshot(|it| update.apply(it));
                    self.has_broadcast_work =
                        runtime_of(other).map(has_work).or(self.has_broadcast_work);
                }
            }
        }
    }

    fn edit_snapshot(&mut self, edit: impl FnOnce(&mut SessionThread)) {
        if let Some(snapshot) = &mut self.snapshot {
            edit(Arc::make_mut(snapshot));
        }
    }
}

/// Makes `queue` equal to `entries`. The server lists every entry at each change, and most changes
/// are at either end, so only the entries that differ are cloned.
fn update_queue(queue: &mut Vec<QueuedTurnInput>, entries: &[QueuedTurnInput]) {
    let first_id = entries.first().map(|it| &it.id);
    let first_index = queue.iter().position(|it| Some(&it.id) == first_id);
    queue.drain(..first_index.unwrap_or(queue.len()));
    let equal_count = queue
        .iter()
        .zip(entries)
        .take_while(|(a, b)| a == b)
        .count();
    queue.truncate(equal_count);
    queue.extend_from_slice(&entries[equal_count..]);
    queue.shrink_to(2 * entries.len());
}
