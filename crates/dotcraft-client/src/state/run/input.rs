//! Where a run's input is. Each variant holds the data that is valid in that state alone.

use std::mem;

use dotcraft_wire::TurnId;
use tokio::time::Instant;

use super::{
    submission::Submission,
    turn::{FollowedTurn, TurnEnd},
};
use crate::{
    Delivery,
    state::{
        Action, Context, Id, Route,
        header::Header,
        input_location::{InputIds, InputLocation},
        retry::RetryState,
    },
};

#[derive(Default)]
pub(super) enum InputState {
    /// Not sent. It waits for earlier input, the feed and the write lock.
    Ready(Submission),
    /// Not sent by this run. Its idempotency key is being looked up.
    CheckingKey(Submission, Tracking),
    Sending(Sending),
    /// The server has the input, or may have it, at an unknown location.
    Locating(Locating),
    Queued(Queued),
    /// The run follows a turn: the one that has the input, or a later one of its job.
    Running(FollowedTurn, Tracking),
    /// The last turn has ended in this way, and the job may have tasks that wake another.
    Waiting(TurnEnd, Tracking),
    #[default]
    Done,
}

/// What identifies an input that the server has, or may have.
#[derive(Default)]
pub(in crate::state) struct Tracking {
    pub(in crate::state) ids: InputIds,
    /// `None` if this run did not send the input.
    pub(super) route: Option<Route>,
    /// The latest turn when the input was sent. No earlier turn can contain it.
    pub(in crate::state) previous_turn: Option<TurnId>,
    /// Events that would locate the input may have been missed.
    pub(super) has_gap: bool,
    /// A connection was lost while this client had tools bound.
    pub(super) may_have_lost_tools: bool,
}

pub(super) struct Sending {
    pub(super) submission: Submission,
    pub(super) tracking: Tracking,
    /// The request no longer blocks later input, but a response may still arrive.
    pub(super) is_timed_out: bool,
    pub(super) is_cancelled: bool,
}

impl Sending {
    /// Cancels the request, unless it has been written. `SendFailed` reports a cancellation.
    pub(super) fn cancel(&mut self, run: Id, cx: &mut Context) {
        if !mem::replace(&mut self.is_cancelled, true) {
            cx.emit_action(Action::CancelSend(run));
        }
    }
}

pub(super) struct Locating {
    /// Kept until the caller is told that the server has accepted the input.
    pub(super) submission: Option<Submission>,
    pub(super) tracking: Tracking,
    /// `Unknown` if the response was lost.
    pub(super) delivery: Delivery,
    /// The turn in the response to `turn/start`, which the input either opened or joined.
    pub(super) returned_turn: Option<TurnId>,
    pub(super) lookup: LookupState,
}

pub(super) struct Queued {
    /// Kept until the caller is told that the server has accepted the input.
    pub(super) submission: Option<Submission>,
    pub(super) tracking: Tracking,
    pub(super) lookup: LookupState,
    /// The thread's `started_turn_count` when a read last showed the entry in an idle thread's queue.
    idle_at_turn_count: Option<u64>,
    /// A `turn/queue/start` is in flight.
    pub(super) is_starting: bool,
    pub(super) start_failure_count: u32,
    /// `turn/queue/remove`.
    pub(super) remove: RetryState,
    /// A `turn/queue/remove` had an unknown outcome, and no read has shown the entry since.
    pub(super) may_be_removed: bool,
    pub(super) dequeue_reason: Option<DequeueReason>,
}

/// Why input is being removed from the queue, other than for a stop.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DequeueReason {
    /// If it stayed, it would run after whichever turn comes next.
    QueuePaused,
    /// The queue is idle and this release cannot start it, so the input is sent again as a turn.
    CannotStartQueued,
    /// The idle timeout expired. The caller fails at `report_at` if the removal is unconfirmed.
    Stalled { report_at: Instant },
}

/// The results of the lookups that have not found the input.
#[derive(Default)]
pub(super) struct LookupState {
    /// The last lookup did not find it. One miss proves nothing: input leaves the queue just before
    /// its turn starts, and a request whose response was lost may still be executing.
    pub(super) was_absent: bool,
    /// When the run stops looking for it.
    pub(super) expires_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum QueueStatus {
    Advancing,
    /// No turn is running, but the read may have fallen between two turns.
    Idle,
    /// The server reports that the queue is paused.
    Paused,
    /// The previous read was idle too, and no turn has started since.
    Stuck,
}

impl Queued {
    pub(super) fn new(submission: Option<Submission>, tracking: Tracking) -> Self {
        Self {
            submission,
            tracking,
            lookup: LookupState::default(),
            idle_at_turn_count: None,
            is_starting: false,
            start_failure_count: 0,
            remove: RetryState::default(),
            may_be_removed: false,
            dequeue_reason: None,
        }
    }

    /// Records a read that shows the entry in the queue, and classifies the queue.
    pub(super) fn on_entry_read(&mut self, header: &Header) -> QueueStatus {
        self.tracking.has_gap = false;
        self.lookup = LookupState::default();
        self.may_be_removed = false;
        let idle_at = (!header.is_working()).then_some(header.started_turn_count);
        let was_idle = mem::replace(&mut self.idle_at_turn_count, idle_at) == idle_at;
        match header.runtime().and_then(|it| it.queue_paused) {
            _ if idle_at.is_none() => QueueStatus::Advancing,
            _ if was_idle => QueueStatus::Stuck,
            Some(true) => QueueStatus::Paused,
            _ => QueueStatus::Idle,
        }
    }

    pub(super) fn on_disconnect(&mut self) {
        self.is_starting = false;
        self.may_be_removed |= self.remove.is_in_flight();
        self.remove.on_disconnect();
    }

    /// Returns true if the input is being removed on behalf of a caller that is still waiting.
    pub(super) fn is_dequeuing_for_caller(&self) -> bool {
        use DequeueReason::{CannotStartQueued, QueuePaused};
        matches!(self.dequeue_reason, Some(QueuePaused | CannotStartQueued))
    }
}

impl InputState {
    pub(super) fn tracking(&self) -> Option<&Tracking> {
        match self {
            Self::Ready(_) | Self::Done => None,
            Self::CheckingKey(_, tracking)
            | Self::Sending(Sending { tracking, .. })
            | Self::Locating(Locating { tracking, .. })
            | Self::Queued(Queued { tracking, .. })
            | Self::Running(_, tracking)
            | Self::Waiting(_, tracking) => Some(tracking),
        }
    }

    pub(super) fn tracking_mut(&mut self) -> Option<&mut Tracking> {
        match self {
            Self::Ready(_) | Self::Done => None,
            Self::CheckingKey(_, tracking)
            | Self::Sending(Sending { tracking, .. })
            | Self::Locating(Locating { tracking, .. })
            | Self::Queued(Queued { tracking, .. })
            | Self::Running(_, tracking)
            | Self::Waiting(_, tracking) => Some(tracking),
        }
    }

    pub(super) fn lookup_mut(&mut self) -> Option<&mut LookupState> {
        match self {
            Self::Locating(Locating { lookup, .. }) | Self::Queued(Queued { lookup, .. }) => {
                Some(lookup)
            }
            _ => None,
        }
    }

    /// Takes the data that carries over to the next state, and leaves `Done`.
    pub(super) fn take_parts(&mut self) -> (Option<Submission>, Tracking) {
        match mem::take(self) {
            Self::Ready(submission) => (Some(submission), Tracking::default()),
            Self::CheckingKey(submission, tracking)
            | Self::Sending(Sending {
                submission,
                tracking,
                ..
            }) => (Some(submission), tracking),
            Self::Locating(Locating {
                submission,
                tracking,
                ..
            })
            | Self::Queued(Queued {
                submission,
                tracking,
                ..
            }) => (submission, tracking),
            Self::Running(_, tracking) | Self::Waiting(_, tracking) => (None, tracking),
            Self::Done => Default::default(),
        }
    }

    pub(super) fn route(&self) -> Option<&Route> {
        self.tracking()?.route.as_ref()
    }

    pub(super) fn has_gap(&self) -> bool {
        self.tracking().is_some_and(|it| it.has_gap)
    }

    pub(super) fn turn(&self) -> Option<&FollowedTurn> {
        match self {
            Self::Running(turn, _) => Some(turn),
            _ => None,
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting(..))
    }

    pub(super) fn is_unsent(&self) -> bool {
        matches!(self, Self::Ready(_) | Self::CheckingKey(..))
    }

    pub(super) fn dequeue_reason(&self) -> Option<DequeueReason> {
        match self {
            Self::Queued(queued) => queued.dequeue_reason,
            _ => None,
        }
    }

    /// Returns true if the input is already at or past `location`, or is not being looked for.
    pub(super) fn has_reached(&self, location: &InputLocation<'_>) -> bool {
        match self {
            Self::Ready(_) | Self::Running(..) | Self::Waiting(..) | Self::Done => true,
            Self::Queued(_) => matches!(location, InputLocation::Queue(_)),
            Self::CheckingKey(..) | Self::Sending(_) | Self::Locating(_) => false,
        }
    }

    /// What an error reports about the input in this state.
    pub(super) fn delivery(&self) -> Delivery {
        match self {
            Self::Ready(_) | Self::CheckingKey(..) => Delivery::NotSent,
            Self::Sending(_) => Delivery::Unknown,
            Self::Locating(locating) => locating.delivery,
            Self::Queued(queued) if queued.is_dequeuing_for_caller() => Delivery::Unknown,
            Self::Queued(_) | Self::Running(..) | Self::Waiting(..) | Self::Done => {
                Delivery::Received
            }
        }
    }
}
