//! The turn that has a run's input, and when to poll whether it has ended without a notification.

use std::time::Duration;

use dotcraft_wire::{Notification, TurnId, TurnNotification, TurnStatus};
use tokio::time::Instant;

use crate::state::{
    Context,
    retry::RetryState,
    timer::{CONFIRMATION_TIMEOUT, EVENT_DELAY, NextTimer, POLL_INTERVAL},
};

pub(super) struct FollowedTurn {
    pub(super) id: TurnId,
    /// This client's input opened the turn.
    pub(super) is_own: bool,
    /// `turn/interrupt`.
    pub(super) interrupt: RetryState,
    /// A poll that is due even if events arrive, since the terminal one may have been missed.
    pub(super) forced_poll_at: Option<Instant>,
    pub(super) poll_in_flight: Option<PollKind>,
    last_polled_at: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PollKind {
    Periodic,
    /// The terminal event may have been missed, so the poll is repeated until it succeeds.
    Forced,
}

impl FollowedTurn {
    pub(super) fn new(id: TurnId, is_own: bool, now: Instant) -> Self {
        Self {
            id,
            is_own,
            interrupt: RetryState::default(),
            forced_poll_at: None,
            poll_in_flight: None,
            last_polled_at: now,
        }
    }

    /// Returns a poll, and marks it as in flight, if the caller is to read the stored turn now:
    /// when a poll is forced, after `POLL_INTERVAL` without progress, and just before `idle_timeout`.
    pub(super) fn begin_poll(
        &mut self,
        last_progress_at: Instant,
        idle_timeout: Option<Duration>,
        timer: &mut NextTimer,
        cx: &Context,
    ) -> Option<PollKind> {
        let periodic = last_progress_at.max(self.last_polled_at) + POLL_INTERVAL;
        let before_stall = idle_timeout
            .and_then(|it| last_progress_at.checked_add(it - EVENT_DELAY.min(it / 2)))
            .filter(|at| self.last_polled_at < *at);
        let deadlines = [self.forced_poll_at, before_stall, Some(periodic)];
        let is_due = timer.check_deadline(deadlines.into_iter().flatten().min())
            && cx.is_connected()
            && self.poll_in_flight.is_none();
        if !is_due {
            return None;
        }
        // A poll that is forced after this point needs a read of its own.
        self.poll_in_flight = Some(match self.forced_poll_at.take_if(|at| *at <= cx.now) {
            Some(_) => PollKind::Forced,
            None => PollKind::Periodic,
        });
        self.poll_in_flight
    }

    pub(super) fn on_disconnect(&mut self, forced_poll_at: Option<Instant>) {
        self.interrupt.on_disconnect();
        self.poll_in_flight = None;
        self.forced_poll_at = forced_poll_at;
    }

    /// Forces a poll at `deadline`, unless an earlier one is forced.
    pub(super) fn force_poll(&mut self, deadline: Instant) {
        self.forced_poll_at = Some(self.forced_poll_at.map_or(deadline, |it| it.min(deadline)));
    }

    pub(super) fn on_poll_response(&mut self, is_transient_failure: bool, now: Instant) {
        if self.poll_in_flight.take() == Some(PollKind::Forced) && is_transient_failure {
            self.force_poll(now + CONFIRMATION_TIMEOUT);
        }
        self.last_polled_at = now;
    }
}

/// How a turn has ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TurnEnd {
    Completed,
    Failed,
    Cancelled,
}

impl TurnEnd {
    /// `None` for a turn that has not ended.
    pub(crate) fn of(status: &TurnStatus) -> Option<Self> {
        match status {
            TurnStatus::Completed => Some(Self::Completed),
            TurnStatus::Failed => Some(Self::Failed),
            TurnStatus::Cancelled => Some(Self::Cancelled),
            _ => None,
        }
    }

    pub(super) fn to_notification(self, params: Box<TurnNotification>) -> Notification {
        match self {
            Self::Completed => Notification::TurnCompleted(params),
            Self::Failed => Notification::TurnFailed(params),
            Self::Cancelled => Notification::TurnCancelled(params),
        }
    }
}
