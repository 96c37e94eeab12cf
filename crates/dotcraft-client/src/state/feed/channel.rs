//! The part of a feed's state that every release has.

use std::time::Duration;

use dotcraft_wire::ThreadResumeParams;
use tokio::time::Instant;

use crate::{
    Backoff, Delivery, Error, Result,
    state::{
        Id, Sequence,
        binding::{Bindings, SyncStatus},
        timer::{EVENT_DELAY, POLL_INTERVAL},
    },
};

const REOPEN_BACKOFF: Backoff = Backoff::new(EVENT_DELAY, POLL_INTERVAL);
/// There is no limit on attempts: nothing else closes the feed while the connection lasts.
const UNSUBSCRIBE_BACKOFF: Backoff = Backoff::new(Duration::from_millis(10), POLL_INTERVAL);

/// ```text
///            resume or subscribe sent              success
///   Closed ──────────────────────────▶ MaybeOpen ───────────▶ Open
///          ◀──────────────────────────           ◀───────────
///            refusal; unsubscribed                 unsubscribe sent; thread archived
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Status {
    #[default]
    Closed,
    /// Events may arrive, but some may be missing. It takes an unsubscribe to close the feed.
    MaybeOpen,
    Open,
}

#[derive(Default)]
pub(super) struct Channel {
    pub(super) status: Status,
    /// The feed could not be opened. That is tried again while a caller waits, or at `reopen_at`.
    pub(super) has_failed: bool,
    /// Set after a transient failure, since tools and prompts need the feed even if no caller waits.
    pub(super) reopen_at: Option<Instant>,
    open_failure_count: u32,
    pub(super) in_flight: Option<InFlight>,
    /// No unsubscribe is sent before this instant.
    pub(super) unsubscribe_retry_at: Option<Instant>,
    unsubscribe_failure_count: u32,
}

/// The server executes requests in any order, so at most one of these is in flight.
pub(super) enum InFlight {
    Resume(Box<PendingResume>),
    Unsubscribe,
}

/// A resume that the application has requested.
pub(in crate::state) struct ResumeRequest {
    pub(in crate::state) waiter: Id,
    pub(in crate::state) handle: Id,
    pub(in crate::state) params: Box<ThreadResumeParams>,
}

/// A `thread/resume` that has no response yet.
pub(super) struct PendingResume {
    /// `None` if the feed sent the resume for its own purposes.
    pub(super) request: Option<ResumeRequest>,
    pub(super) sent_at: Sequence,
    pub(super) status_before: Status,
    /// The change of the desired bindings, if the resume succeeds.
    pub(super) change: Bindings,
    /// The binding's new status, if the resume succeeds.
    pub(super) binding_status: Option<SyncStatus>,
    pub(super) cancellation: Cancellation,
    /// The thread was archived or unarchived after it was sent, so the response may be outdated.
    pub(super) is_stale: bool,
}

/// A resume that replaces the tools would take them from a turn that starts before it is executed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cancellation {
    Never,
    IfTurnStarts,
    Requested,
}

/// What the feed must do, derived from the rest of the thread's state.
pub(super) struct Demand {
    pub(super) needs_events: bool,
    /// Events are needed, and no earlier failure rules out another attempt.
    pub(super) must_open: bool,
    pub(super) has_resume_request: bool,
    pub(super) must_bind: bool,
    pub(super) needs_current_state: bool,
    /// The thread is paused and this client only observes it, so a resume must not reactivate it.
    pub(super) must_stay_paused: bool,
    pub(super) is_closing: bool,
}

pub(super) enum NextRequest {
    Resume { subscribes: bool },
    Subscribe { replay: bool },
    Unsubscribe,
}

impl Channel {
    pub(super) fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    pub(super) fn may_be_open(&self) -> bool {
        self.status != Status::Closed
    }

    pub(super) fn pending_resume(&self) -> Option<&PendingResume> {
        match &self.in_flight {
            Some(InFlight::Resume(resume)) => Some(resume),
            _ => None,
        }
    }

    pub(super) fn pending_resume_mut(&mut self) -> Option<&mut PendingResume> {
        match &mut self.in_flight {
            Some(InFlight::Resume(resume)) => Some(resume),
            _ => None,
        }
    }

    pub(super) fn take_pending_resume(&mut self) -> Option<Box<PendingResume>> {
        match self.in_flight.take() {
            Some(InFlight::Resume(resume)) => Some(resume),
            other => {
                self.in_flight = other;
                None
            }
        }
    }

    /// A request that can open the feed is being sent.
    pub(super) fn begin_opening(&mut self) {
        self.has_failed = false;
        self.reopen_at = None;
        if self.status == Status::Closed {
            self.status = Status::MaybeOpen;
        }
    }

    pub(super) fn on_open_failed(&mut self, error: &Error, now: Instant) {
        self.has_failed = true;
        let delay = REOPEN_BACKOFF.delay(self.open_failure_count);
        self.reopen_at = error.is_transient().then_some(now + delay);
        self.open_failure_count = self.open_failure_count.saturating_add(1);
    }

    /// Allows the next attempt to open the feed, once the backoff has elapsed.
    pub(super) fn fire_reopen_timer(&mut self, now: Instant) {
        if self.reopen_at.take_if(|at| *at <= now).is_some() {
            self.has_failed = false;
        }
    }

    /// The server has refused the only request that could have opened the feed.
    pub(super) fn revert_opening(&mut self, status_before: Status) {
        if status_before == Status::Closed {
            self.status = Status::Closed;
        }
    }

    pub(super) fn begin_unsubscribe(&mut self) {
        self.status = Status::MaybeOpen;
        self.in_flight = Some(InFlight::Unsubscribe);
    }

    /// An unsubscribe that was never sent leaves the status `MaybeOpen`, so that it is repeated.
    pub(super) fn on_unsubscribe_response(&mut self, outcome: &Result<()>, now: Instant) {
        self.in_flight = None;
        if matches!(outcome, Err(error) if error.delivery() == Delivery::NotSent) {
            // The first retry is immediate.
            let retry_count = self.unsubscribe_failure_count.checked_sub(1);
            self.unsubscribe_retry_at = retry_count.map(|it| now + UNSUBSCRIBE_BACKOFF.delay(it));
            self.unsubscribe_failure_count = self.unsubscribe_failure_count.saturating_add(1);
        } else {
            self.unsubscribe_failure_count = 0;
            self.status = Status::Closed;
        }
    }

    /// The server has archived or deleted the thread.
    pub(super) fn suspend(&mut self) {
        self.has_failed = true;
        self.reopen_at = None;
        if self.is_open() {
            self.status = Status::MaybeOpen;
        }
        if let Some(resume) = self.pending_resume_mut() {
            resume.is_stale = true;
            resume.binding_status = None;
        }
    }

    /// The thread may be active again, whatever the response to a pending resume says.
    pub(super) fn allow_retry(&mut self) {
        self.has_failed = false;
        if let Some(resume) = self.pending_resume_mut() {
            resume.is_stale = true;
        }
    }
}
