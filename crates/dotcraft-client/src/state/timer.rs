//! The state's fixed durations, and the computation of its next timer.

use std::time::Duration;

use tokio::time::Instant;

/// The longest expected delay between a change on the server and the events that report it.
pub(super) const EVENT_DELAY: Duration = Duration::from_secs(1);
/// How long a run that is about to fail waits for the server to confirm the state of its input.
pub(super) const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(5);
/// How long after the end of a task the server may still queue its notice.
pub(crate) const NOTICE_TIMEOUT: Duration = Duration::from_secs(5);
/// After this long without an event, the server is polled in case one was missed.
pub(super) const POLL_INTERVAL: Duration = Duration::from_secs(30);

/// Collects the earliest of the deadlines that have not expired.
pub(super) struct NextTimer {
    now: Instant,
    earliest: Option<Instant>,
}

impl NextTimer {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            now,
            earliest: None,
        }
    }

    /// Returns true if `deadline` has expired. Otherwise arms the timer for it.
    pub(super) fn check_deadline(&mut self, deadline: impl Into<Option<Instant>>) -> bool {
        let Some(deadline) = deadline.into() else {
            return false;
        };
        if deadline > self.now {
            self.earliest = Some(self.earliest.map_or(deadline, |it| it.min(deadline)));
        }
        deadline <= self.now
    }

    pub(super) fn into_deadline(self) -> Option<Instant> {
        self.earliest
    }
}
