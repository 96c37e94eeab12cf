//! The transitions that an observation of the input, or a lookup without one, causes.

use std::{mem, time::Duration};

use dotcraft_wire::{QueuedTurnInput, TurnId};

use crate::{
    Delivery, Error, ErrorKind,
    events::Envelope,
    state::{
        Action, Context, IfBusy, Route,
        input_location::{InputDigest, InputLocation},
        run::{
            RunState,
            input::{DequeueReason, InputState, Queued},
        },
        timer::{CONFIRMATION_TIMEOUT, EVENT_DELAY, POLL_INTERVAL},
    },
    timeout::LATE_RESPONSE_TIMEOUT,
};

impl RunState {
    pub(super) fn on_located(
        &mut self,
        location: &InputLocation<'_>,
        digest: Option<InputDigest>,
        earlier_events: Option<Vec<Envelope>>,
        cx: &mut Context,
    ) {
        if self.input.has_reached(location) {
            return;
        }
        if let InputState::CheckingKey(submission, _) = &self.input {
            if let Err(error) = submission.check_key_conflict(location, digest) {
                return self.abort(error, Delivery::NotSent, cx);
            }
            // The job of the key may still call the run's tool.
            cx.emit_action(Action::Install(self.id));
        }
        // A `turn/start` that lost a race: the server took its input as guidance for the other turn.
        let has_lost_race =
            self.input.route() == Some(&Route::Start) && self.options.if_busy != IfBusy::Steer;
        // Guidance that no run sent needs no tracking: the turn is not this client's.
        let is_untracked = self.input.route().is_none() && !self.retains_thread();
        match location {
            InputLocation::Opened(turn) => self.enter_turn(turn, true, earlier_events, cx),
            InputLocation::Joined(turn) if has_lost_race || is_untracked => {
                self.report_joined(Some(turn.clone()), cx);
                self.set_input(InputState::Done, cx);
            }
            InputLocation::Joined(turn) => self.enter_turn(turn, false, earlier_events, cx),
            InputLocation::Queue(entry) => self.enter_queue(entry, has_lost_race, cx),
        }
    }

    fn enter_queue(&mut self, entry: &QueuedTurnInput, has_lost_race: bool, cx: &mut Context) {
        let returned_turn = match &mut self.input {
            InputState::Locating(locating) => locating.returned_turn.take(),
            _ => None,
        };
        let (submission, mut tracking) = self.input.take_parts();
        tracking.ids.queue_id = Some(entry.id.clone());
        self.set_input(InputState::Queued(Queued::new(submission, tracking)), cx);
        self.report_deferred_disconnect(cx);
        if has_lost_race {
            // A stop can still remove the input before the other turn reads it.
            if self.stop.is_none() {
                self.report_joined(entry.ready_after_turn_id.clone().or(returned_turn), cx);
            }
        } else if entry.ready_after_turn_id.is_some() && !self.input.has_gap() {
            self.accept_input(Some(entry), cx);
        } else if self.caller.awaits_acceptance() {
            // The busy turn may have just ended, and an idle thread starts nothing by itself.
            cx.schedule_thread_read(Duration::ZERO);
        }
        self.schedule_queue_poll(cx);
    }

    fn report_joined(&mut self, turn: Option<TurnId>, cx: &mut Context) {
        let message = "another turn started first, and the server added the input to it; do not send it again";
        self.report_error(
            Error::new(ErrorKind::Joined, message),
            Delivery::Received,
            turn,
            cx,
        );
    }

    /// Reports the disconnect that was deferred until the input had been located.
    pub(super) fn report_deferred_disconnect(&mut self, cx: &mut Context) {
        let deferred = self
            .caller
            .get_mut()
            .and_then(|it| it.deferred_disconnect.take());
        if let Some((_, error)) = deferred.filter(|_| self.stop.is_none()) {
            self.fail_caller(error, cx);
        }
    }

    pub(super) fn on_thread_read(&mut self, entry: Option<&QueuedTurnInput>, cx: &mut Context) {
        if let InputState::Ready(submission) = &mut self.input {
            submission.is_activity_verified = true;
        } else if let Some(entry) = entry.filter(|_| self.is_searchable()) {
            self.on_located(&InputLocation::Queue(entry), None, None, cx);
            self.on_queue_read(entry, cx);
        }
    }

    pub(super) fn on_thread_read_failed(&mut self, error: &Error, cx: &mut Context) {
        match self.input {
            InputState::Ready(_) | InputState::CheckingKey(..) => {
                self.abort(error.clone(), Delivery::NotSent, cx);
            }
            InputState::Sending(_)
            | InputState::Running(..)
            | InputState::Waiting(..)
            | InputState::Done => {}
            _ if error.kind() == ErrorKind::NotFound => {
                self.abort(error.clone(), self.input.delivery(), cx);
            }
            _ if error.is_transient() => cx.schedule_thread_read(CONFIRMATION_TIMEOUT),
            _ if self.input.has_gap() || self.caller.awaits_acceptance() => {
                self.fail_lookup(error.clone(), cx);
            }
            // Events will still locate the input.
            _ => cx.schedule_thread_read(POLL_INTERVAL),
        }
    }

    pub(super) fn on_absent(&mut self, cx: &mut Context) {
        let was_absent = self
            .input
            .lookup_mut()
            .map(|it| mem::replace(&mut it.was_absent, true));
        match &mut self.input {
            InputState::CheckingKey(..) => self.return_to_ready(cx),
            _ if was_absent != Some(true) => cx.schedule_thread_read(EVENT_DELAY / 4),
            InputState::Locating(locating) if locating.delivery == Delivery::Unknown => {
                let message_id = locating
                    .tracking
                    .ids
                    .message_id
                    .as_deref()
                    .unwrap_or_default();
                let message = format!(
                    "disconnected while sending input; message {message_id} is not in the queue or history of thread {}",
                    cx.thread
                );
                self.fail_lookup(Error::new(ErrorKind::Disconnected, message), cx);
            }
            InputState::Queued(queued) if queued.may_be_removed || queued.remove.is_in_flight() => {
                // The removal is only presumed, so the input is not sent again.
                queued
                    .dequeue_reason
                    .take_if(|it| *it == DequeueReason::CannotStartQueued);
                self.on_dequeued(cx);
            }
            _ => self.on_input_removed(self.input.delivery(), cx),
        }
    }

    /// Fails the caller, but keeps looking for `LATE_RESPONSE_TIMEOUT`, so that a late turn can be interrupted.
    pub(super) fn fail_lookup(&mut self, error: Error, cx: &mut Context) {
        self.fail_caller(error, cx);
        let Some(lookup) = self.input.lookup_mut() else {
            return;
        };
        let expires_at = *lookup
            .expires_at
            .get_or_insert(cx.now + LATE_RESPONSE_TIMEOUT);
        if self.retains_thread() && cx.now < expires_at {
            cx.schedule_thread_read(POLL_INTERVAL);
        }
    }
}
