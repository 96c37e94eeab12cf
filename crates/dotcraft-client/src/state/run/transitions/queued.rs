//! The transitions of `Queued` that keep input from waiting in a queue that no longer advances.

use std::{mem, time::Duration};

use dotcraft_wire::QueuedTurnInput;

use crate::{
    Delivery, Error, ErrorKind, Result,
    release::Capability,
    state::{
        Call, Context, Route,
        run::{
            RunState,
            caller::CallerState,
            input::{DequeueReason, InputState, QueueStatus},
        },
        timer::{EVENT_DELAY, POLL_INTERVAL},
    },
};

/// The caller fails when a request about its queue entry has failed more often than this.
const MAX_FAILURES: u32 = 3;

impl RunState {
    /// Input that nobody waits for needs no poll while the feed reports its turn.
    pub(super) fn schedule_queue_poll(&self, cx: &mut Context) {
        if self.retains_thread() || !cx.has_feed {
            cx.schedule_thread_read(POLL_INTERVAL);
        }
    }

    /// A read shows the input in the queue as `entry`.
    pub(super) fn on_queue_read(&mut self, entry: &QueuedTurnInput, cx: &mut Context) {
        self.schedule_queue_poll(cx);
        let can_be_stopped = self.retains_thread() || cx.has_feed || cx.has_handles;
        let InputState::Queued(queued) = &mut self.input else {
            return;
        };
        let status = queued.on_entry_read(&cx.header);
        if status == QueueStatus::Advancing {
            if queued.dequeue_reason != Some(DequeueReason::CannotStartQueued) {
                self.accept_input(Some(entry), cx);
            }
            return;
        }
        if status == QueueStatus::Stuck && !can_be_stopped {
            return self.set_input(InputState::Done, cx);
        }
        if !self.stop.is_none() || queued.dequeue_reason.is_some() {
            return;
        }
        match (&self.caller, status) {
            (CallerState::Reported, _) => {}
            (caller, _) if caller.awaits_acceptance() => self.start_queued(cx),
            (_, QueueStatus::Idle) => cx.schedule_thread_read(EVENT_DELAY / 4),
            // Nobody would learn of a removal, so the input stays in the queue.
            (CallerState::Detached { .. }, _) => self.caller = CallerState::Reported,
            _ => queued.dequeue_reason = Some(DequeueReason::QueuePaused),
        }
    }

    /// Starts input that was queued on an idle thread.
    pub(super) fn start_queued(&mut self, cx: &mut Context) {
        let InputState::Queued(queued) = &mut self.input else {
            return;
        };
        if !cx.may_have(Capability::QueueStart) {
            queued.dequeue_reason = Some(DequeueReason::CannotStartQueued);
        } else if let Some(entry) = &queued.tracking.ids.queue_id
            && !mem::replace(&mut queued.is_starting, true)
        {
            cx.call(Call::StartQueued(self.id, entry.clone()));
        }
    }

    pub(super) fn on_start_queued_response(&mut self, outcome: Result<()>, cx: &mut Context) {
        let InputState::Queued(queued) = &mut self.input else {
            return;
        };
        queued.is_starting = false;
        match outcome {
            Ok(()) => cx.schedule_thread_read(EVENT_DELAY),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                queued.dequeue_reason = Some(DequeueReason::CannotStartQueued);
            }
            Err(error) => {
                queued.start_failure_count += 1;
                if queued.start_failure_count > MAX_FAILURES {
                    self.fail_caller(error, cx);
                }
                // The queue may have advanced by itself.
                cx.schedule_thread_read(Duration::ZERO);
            }
        }
    }

    pub(super) fn on_remove_response(&mut self, outcome: Result<()>, cx: &mut Context) {
        let InputState::Queued(queued) = &mut self.input else {
            return;
        };
        let Err(error) = outcome else {
            return self.on_dequeued(cx);
        };
        // Most likely the input's turn has just started.
        queued.remove.on_failure(cx.now);
        queued.may_be_removed |= error.delivery() == Delivery::Unknown;
        cx.schedule_thread_read(EVENT_DELAY);
        if queued.remove.failure_count() > MAX_FAILURES {
            self.fail_caller(error, cx);
        }
    }

    /// This client has removed the input from the queue.
    pub(super) fn on_dequeued(&mut self, cx: &mut Context) {
        // Guidance has had an effect on the running turn, even if it is removed.
        let delivery = match self.input.route() {
            Some(Route::Enqueue | Route::StartOrEnqueue) => Delivery::NotSent,
            _ => Delivery::Received,
        };
        let InputState::Queued(queued) = &mut self.input else {
            return;
        };
        match (
            queued.dequeue_reason.filter(|_| self.stop.is_none()),
            &mut queued.submission,
        ) {
            (Some(DequeueReason::CannotStartQueued), Some(submission)) => {
                submission.prepare_retry();
                self.return_to_ready(cx);
            }
            (Some(DequeueReason::QueuePaused), _) => {
                let entry = queued.tracking.ids.queue_id.as_deref().unwrap_or_default();
                let message = format!(
                    "the queue of thread {} is paused; removed queued input {entry}",
                    cx.thread
                );
                self.abort(Error::new(ErrorKind::QueuePaused, message), delivery, cx);
            }
            (Some(DequeueReason::Stalled { .. }), _) => {
                self.abort(self.create_stall_error(), delivery, cx)
            }
            _ => self.on_input_removed(delivery, cx),
        }
    }

    /// The input is in neither the queue nor the history, and will never run.
    pub(super) fn on_input_removed(&mut self, delivery: Delivery, cx: &mut Context) {
        let error = self.stop.take_error().unwrap_or_else(|| {
            let message = "the input was removed from the queue, or its turn was rolled back";
            Error::new(ErrorKind::QueuedInputRemoved, message)
        });
        self.abort(error, delivery, cx);
    }
}
