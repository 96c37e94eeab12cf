//! The transitions into and out of `Waiting`, in which a run is between two turns of its job.

use std::sync::Arc;

use dotcraft_wire::RuntimeDynamicToolDeclaration;

use crate::{
    Delivery, Error, ErrorKind, Result,
    state::{
        Action, Call, Context, JobSnapshot, Opener,
        run::{
            RunState,
            input::{InputState, Tracking},
            turn::TurnEnd,
        },
        timer::NextTimer,
    },
    usage::count_tokens,
};

impl RunState {
    /// The turn that the run followed has ended as `last_end`.
    pub(super) fn wait_or_finish(
        &mut self,
        last_end: TurnEnd,
        tracking: Tracking,
        cx: &mut Context,
    ) {
        let job = self.job.as_ref().filter(|it| it.follows_tasks);
        if job.is_some_and(|it| it.has_tasks() || it.may_have_missed_tasks(cx)) {
            // The interrupt of that turn does not end the rest of the job.
            self.stop.reopen();
            self.set_input(InputState::Waiting(last_end, tracking), cx);
        } else {
            self.report_result(last_end, None, cx);
            self.set_input(InputState::Done, cx);
        }
    }

    pub(super) fn on_job_synced(&mut self, outcome: Result<Arc<JobSnapshot>>, cx: &mut Context) {
        let Some(job) = &mut self.job else {
            return;
        };
        match outcome {
            Ok(snapshot) => job.on_synced(snapshot, cx.now),
            Err(error) if error.is_transient() || !self.input.is_waiting() => {
                return job.on_sync_failed(cx.now);
            }
            Err(error) => {
                self.fail_caller(error, cx);
                return self.set_input(InputState::Done, cx);
            }
        }
        let snapshot = job.get_current_snapshot().filter(|_| job.is_own);
        let sub_agents = snapshot.into_iter().flat_map(|it| &it.sub_agents);
        for outline in sub_agents
            .flat_map(|it| &it.turns)
            .filter(|it| !it.has_ended)
        {
            let turn = &outline.turn;
            cx.emit_action(Action::Delegate(turn.thread_id.clone(), turn.id.clone()));
        }
    }

    /// Follows each turn that the job has woken, and ends the run once the job has ended.
    pub(in crate::state::run) fn advance_job(&mut self, cx: &mut Context) {
        while let (InputState::Waiting(last_end, _), Some(job)) = (&self.input, &mut self.job) {
            let last_end = *last_end;
            // A turn that fails, or that someone else cancels, fails the run. The rest of the job is
            // still tracked, so that it can be stopped.
            let has_failed = last_end != TurnEnd::Completed && self.stop.is_none();
            if has_failed && !self.caller.is_reported() {
                if job.get_current_snapshot().is_none() {
                    return;
                }
                self.report_result(last_end, None, cx);
                continue;
            }
            let Some((next, events)) = job.follow_next_turn() else {
                return self.finish_if_ended(last_end, cx);
            };
            let is_own = job.is_own && next.opener != Opener::Server;
            let earlier_events = self.follow_turn(&next.turn.id, is_own, events, cx);
            for envelope in earlier_events {
                if let Some(signal) = self.deliver_to_caller(envelope, cx) {
                    self.apply(signal, cx);
                }
            }
        }
    }

    fn finish_if_ended(&mut self, last_end: TurnEnd, cx: &mut Context) {
        let Some((job, snapshot)) =
            (self.job.as_ref()).and_then(|it| Some((it, it.get_current_snapshot()?)))
        else {
            return;
        };
        let progress = snapshot.progress;
        let is_stopping = !self.stop.is_none();
        // A notice in a paused queue starts no turn, so a stop need not wait for it.
        let awaits_notice = progress.unreported_end.is_some()
            && (progress.may_wake || !is_stopping)
            && !job.has_notice_timed_out();
        let awaits_answer = cx
            .turns_awaiting_answer
            .iter()
            .any(|it| job.has_followed(it));
        if progress.is_working || snapshot.has_stopped_work || awaits_notice || awaits_answer {
            return;
        }
        let incomplete = snapshot.incomplete_reason.as_ref();
        let error = match self.stop.get() {
            Some(stop) if job.has_stopped_work || incomplete.is_some() => Some(stop.error.clone()),
            _ if self.options.allow_failure => None,
            _ => incomplete.map(|reason| Error::new(ErrorKind::JobIncomplete, reason)),
        };
        self.report_result(last_end, error, cx);
        self.set_input(InputState::Done, cx);
    }

    /// `job_error` applies if the last turn has completed although the job has not.
    fn report_result(&mut self, last_end: TurnEnd, job_error: Option<Error>, cx: &mut Context) {
        let stop_error = self.stop.take_error();
        let (Some(caller), Some(job)) = (self.caller.take(), &self.job) else {
            return;
        };
        let Some(result) = caller.into_result(job.summarize_tasks()) else {
            return;
        };
        let to_error = |kind, verb| {
            let reason = result.failure().unwrap_or("no reason given");
            let error = Error::new(kind, format!("the turn {verb}: {reason}"));
            (!self.options.allow_failure).then_some(error)
        };
        let limit_error = stop_error.filter(|it| it.kind() != ErrorKind::TurnCancelled);
        let error = match last_end {
            TurnEnd::Completed => job_error,
            TurnEnd::Failed => to_error(ErrorKind::TurnFailed, "failed"),
            TurnEnd::Cancelled => {
                limit_error.or(to_error(ErrorKind::TurnCancelled, "was cancelled"))
            }
        };
        let outcome = match error {
            Some(error) => Err(error.with_delivery(Delivery::Received).with_result(result)),
            None => Ok(result),
        };
        cx.emit_action(Action::Finish(self.id, outcome));
    }

    /// Stops the run once its job has spent the token budget.
    pub(in crate::state::run) fn check_budget(&mut self, cx: &mut Context) {
        let Some(budget) = self.options.token_budget.filter(|_| self.stop.is_none()) else {
            return;
        };
        let usage = self.job.as_ref().and_then(|it| it.get_usage(&cx.thread));
        let spent = usage.map_or(0, |it| count_tokens(&it));
        let spent = spent.saturating_add(self.options.spent_tokens);
        if spent >= budget {
            let message = format!("the run has spent {spent} tokens of its budget of {budget}");
            self.request_stop(Error::new(ErrorKind::BudgetExceeded, message), cx);
        }
    }

    /// The run's tool, if a later turn of its job may call it.
    pub(in crate::state) fn get_job_tool(&self) -> Option<Arc<RuntimeDynamicToolDeclaration>> {
        let has_tasks = self
            .job
            .as_ref()
            .is_some_and(|it| it.follows_tasks && it.has_tasks());
        (self.options.tool.clone()).filter(|_| has_tasks && !self.caller.is_reported())
    }

    /// Returns true if a change of the job may need an action. While a turn runs, only a stop or a
    /// budget depends on the rest of the job.
    pub(in crate::state::run) fn depends_on_job(&self) -> bool {
        self.input.is_waiting() || !self.stop.is_none() || self.options.token_budget.is_some()
    }

    /// Reads the job's state from the server, and stops its tasks, if either is due.
    pub(in crate::state::run) fn sync_job(&mut self, timer: &mut NextTimer, cx: &mut Context) {
        let (must_stop, has_budget) = (!self.stop.is_none(), self.options.token_budget.is_some());
        let is_needed = self.depends_on_job() && !self.is_done();
        if let Some(job) = self.job.as_mut().filter(|_| is_needed)
            && (self.input.is_waiting()
                || job.has_tasks()
                || (has_budget && job.may_have_missed_tasks(cx)))
            && let Some(query) = job.begin_sync(must_stop, timer, cx)
        {
            cx.call(Call::SyncJob(self.id, query));
        }
    }
}
