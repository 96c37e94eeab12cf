//! Matches the ends of one thread's tasks with the notices that its turns have read.

use std::collections::VecDeque;

use dotcraft_wire::{SessionThread, Timestamp, TurnId};

use crate::{
    events::has_turn,
    state::{JobProgress, NOTICE_TIMEOUT, Opener, TurnOutline},
};

/// A sub-agent's work for one turn of its parent, a workflow, or a plugin's task.
pub(super) struct Task {
    /// The `triggerRefId` of its notices.
    pub(super) id: String,
    pub(super) is_running: bool,
    /// The ends that no turn has been told of, oldest first. A sub-agent has one for each turn.
    pub(super) ends: VecDeque<TaskEnd>,
}

pub(super) struct TaskEnd {
    /// No notice of it can be older than this.
    pub(super) at: Timestamp,
    pub(super) was_stopped: bool,
    /// False if the server does not report the time of the end, and `at` is that of the start.
    pub(super) is_exact: bool,
}

/// The tasks that a job has started on one thread. It is given that thread's turns in order.
#[derive(Default)]
pub(super) struct TaskLedger {
    tasks: Vec<Task>,
    /// The job's turns that have asked an asynchronous question.
    asking_turns: Vec<TurnId>,
    /// The running turn is not known to be unrelated to the tasks.
    has_unknown_turn: bool,
    incomplete_reason: Option<String>,
}

impl TaskLedger {
    pub(super) fn add_task(&mut self, task: Task) {
        self.tasks.push(task);
    }

    /// Returns true if a later turn may read a notice of one of the tasks, or an answer.
    pub(super) fn expects_notice(&self) -> bool {
        self.tasks.iter().any(Task::is_pending) || !self.asking_turns.is_empty()
    }

    /// Returns true if one of the tasks has woken `turn`, which makes it a turn of the job.
    pub(super) fn has_woken(&self, turn: &TurnOutline) -> bool {
        let is_expected =
            |id: &str, read_at| self.tasks.iter().any(|it| it.is_reported_by(id, read_at));
        let mut notices = turn.notices.iter();
        match &turn.opener {
            Opener::Notice(id) => {
                notices.any(|it| it.task_id == *id && is_expected(id, it.read_at))
            }
            Opener::Server => notices.any(|it| is_expected(&it.task_id, it.read_at)),
            Opener::Message(path) => self
                .tasks
                .iter()
                .any(|it| it.id == *path && it.is_pending()),
            Opener::Answer(asking_turn) => self.asking_turns.contains(asking_turn),
            Opener::Unknown | Opener::Other => false,
        }
    }

    /// Removes the ends that `turn` has been told of. `is_own` is true if it is a turn of the job.
    pub(super) fn apply_turn(&mut self, turn: &TurnOutline, is_own: bool) {
        self.has_unknown_turn = !turn.has_ended && turn.opener == Opener::Unknown;
        if is_own && turn.calls.asks_question {
            self.asking_turns.push(turn.turn.id.clone());
        }
        for notice in &turn.notices {
            let mut tasks = self.tasks.iter_mut();
            let Some(task) = tasks.find(|it| it.is_reported_by(&notice.task_id, notice.read_at))
            else {
                continue;
            };
            task.ends.pop_front();
            if !is_own {
                let (task, turn) = (&task.id, &turn.turn.id);
                self.incomplete_reason = Some(format!(
                    "the result of task {task} went to turn {turn}, which is not part of this run"
                ));
            }
        }
        for task in &mut self.tasks {
            // The model's `TaskStop` returns the final status, and no notice follows.
            if turn.calls.stops_task {
                task.ends.retain(|end| {
                    !(end.was_stopped && (!end.is_exact || turn.was_running_at(end.at)))
                });
            }
            // A turn first reads every queued notice, so one that is missing by now was lost.
            let is_lost = |end: &mut TaskEnd| {
                end.is_exact
                    && turn.has_ended
                    && turn.turn.started_at.duration_since(end.at).as_secs_f64()
                        > NOTICE_TIMEOUT.as_secs_f64()
            };
            if task.ends.pop_front_if(is_lost).is_some() {
                self.incomplete_reason = Some(format_missing_notice(task));
            }
        }
    }

    /// Returns what the tasks can still add to the job, and why its last turn may lack their results.
    pub(super) fn finish(self, owner: &SessionThread) -> (JobProgress, Option<String>) {
        let mut progress = JobProgress::default();
        let mut incomplete_reason = self.incomplete_reason;
        for task in &self.tasks {
            progress.is_working |= task.is_running;
            let Some(end) = task.ends.back() else {
                continue;
            };
            let mut queue = owner.queued_inputs.iter();
            let is_queued = queue.any(|it| it.trigger_ref_id.as_ref() == Some(&task.id));
            progress.merge(JobProgress {
                is_working: self.has_unknown_turn || (is_queued && has_turn(&owner.runtime)),
                unreported_end: Some(end.at),
                may_wake: owner.runtime.queue_paused != Some(true),
            });
            incomplete_reason = Some(format_missing_notice(task));
        }
        (progress, incomplete_reason)
    }
}

impl Task {
    fn is_pending(&self) -> bool {
        self.is_running || !self.ends.is_empty()
    }

    fn is_reported_by(&self, task_id: &str, read_at: Timestamp) -> bool {
        self.id == task_id && self.ends.front().is_some_and(|end| end.at <= read_at)
    }
}

fn format_missing_notice(task: &Task) -> String {
    format!(
        "task {} has ended, but the server started no turn for its result",
        task.id
    )
}
