//! A request to stop a run: by its token, its deadline, its idle timeout or its handle.
//!
//! ```text
//!   None ── stop ──▶ Requested ── the server confirms the interrupt ──▶ Confirmed
//!   Confirmed ── the turn ends, and its job may have tasks ──▶ Requested
//! ```
//!
//! `Requested` survives the caller's failure and any disconnect. In that state, every step of the run calls
//! [`enforce_stop`], so the stop is sent as soon as the input is located and there is a connection.

use std::mem;

use tokio::time::Instant;

use super::input::InputState;
use crate::{
    Error, ErrorKind,
    state::{Call, Context, Id, timer::NextTimer},
};

#[derive(Default)]
pub(super) enum StopState {
    #[default]
    None,
    Requested(Stop),
    /// The turn is ending, and the run waits for its terminal notification.
    Confirmed(Stop),
}

pub(super) struct Stop {
    /// The error that the run ends with.
    pub(super) error: Error,
    /// When `RunState::get_pending_failure` gives the caller `error`, even if the turn has not ended. Until then it waits, so that the
    /// thread is normally idle when the caller continues.
    pub(super) report_at: Instant,
}

impl StopState {
    pub(super) fn get(&self) -> Option<&Stop> {
        match self {
            Self::None => None,
            Self::Requested(stop) | Self::Confirmed(stop) => Some(stop),
        }
    }

    pub(super) fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    pub(super) fn is_unconfirmed(&self) -> bool {
        matches!(self, Self::Requested(_))
    }

    pub(super) fn confirm(&mut self) {
        *self = match mem::take(self) {
            Self::Requested(stop) => Self::Confirmed(stop),
            other => other,
        };
    }

    pub(super) fn reopen(&mut self) {
        *self = match mem::take(self) {
            Self::Confirmed(stop) => Self::Requested(stop),
            other => other,
        };
    }

    /// Clears the stop, and returns its error.
    pub(super) fn take_error(&mut self) -> Option<Error> {
        match mem::take(self) {
            Self::None => None,
            Self::Requested(stop) | Self::Confirmed(stop) => Some(stop.error),
        }
    }
}

/// Emits the action that stops `input` in its current state, if that action is due. Queued input
/// is removed in the same way for a `DequeueReason`.
pub(super) fn enforce_stop(
    run: Id,
    input: &mut InputState,
    timer: &mut NextTimer,
    cx: &mut Context,
) {
    match input {
        InputState::Sending(sending) => sending.cancel(run, cx),
        InputState::Queued(queued) => {
            // A removal must not race with this run's own `turn/queue/start`.
            if let Some(entry) = &queued.tracking.ids.queue_id
                && !queued.is_starting
                && queued.remove.begin_attempt(timer, cx)
            {
                cx.call(Call::Remove(run, entry.clone()));
            }
        }
        InputState::Running(turn, _) => {
            if turn.interrupt.begin_attempt(timer, cx) {
                cx.call(Call::Interrupt(run, turn.id.clone()));
            }
        }
        // An event or a lookup must first show where the input is.
        InputState::Locating(_) => {}
        // `RunState::sync_job` stops the job's tasks.
        InputState::Waiting(..) => {}
        // The server has nothing to stop.
        InputState::Ready(_) | InputState::CheckingKey(..) | InputState::Done => {}
    }
}

/// The error of a run that its token or handle has stopped.
pub(super) fn create_cancelled_error() -> Error {
    Error::new(ErrorKind::TurnCancelled, "the run was cancelled")
}
