//! The retry state of a call that is repeated until it succeeds.

use tokio::time::Instant;

use super::{
    Context,
    timer::{EVENT_DELAY, NextTimer, POLL_INTERVAL},
};
use crate::Backoff;

const BACKOFF: Backoff = Backoff::new(EVENT_DELAY, POLL_INTERVAL);

/// At most one attempt is in flight, and each failure lengthens the delay before the next.
#[derive(Default)]
pub(super) struct RetryState {
    phase: Phase,
    failure_count: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Due,
    InFlight,
    BackingOff {
        until: Instant,
    },
}

impl RetryState {
    pub(super) fn is_in_flight(&self) -> bool {
        self.phase == Phase::InFlight
    }

    pub(super) fn failure_count(&self) -> u32 {
        self.failure_count
    }

    /// Returns true, and marks an attempt as in flight, if the caller is to make one now.
    pub(super) fn begin_attempt(&mut self, timer: &mut NextTimer, cx: &Context) -> bool {
        let is_due = match self.phase {
            Phase::Due => true,
            Phase::InFlight => false,
            Phase::BackingOff { until } => timer.check_deadline(until),
        };
        if !is_due || !cx.is_connected() {
            return false;
        }
        self.phase = Phase::InFlight;
        true
    }

    pub(super) fn on_failure(&mut self, now: Instant) {
        let until = now + BACKOFF.delay(self.failure_count);
        self.phase = Phase::BackingOff { until };
        self.failure_count += 1;
    }

    /// The call is due again as soon as there is a new connection.
    pub(super) fn on_disconnect(&mut self) {
        self.phase = Phase::Due;
    }
}
