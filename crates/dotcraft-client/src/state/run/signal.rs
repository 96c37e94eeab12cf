//! The inputs of a run's state machine.

use std::sync::Arc;

use dotcraft_wire::{
    QueuedTurnInput, RuntimeDynamicToolDeclaration, ThreadResumeCurrentState, TurnId,
    TurnNotification,
};

use super::turn::TurnEnd;
use crate::{
    Error, Result,
    events::Envelope,
    state::{
        JobSnapshot, SendResponse, SubAgentEvent,
        feed::Feed,
        input_location::{InputDigest, InputLocation},
    },
};

pub(in crate::state) enum Signal<'a> {
    // Sending.
    /// The run is first in the outbox. `is_key_new` is true if its key was certainly never sent.
    MaySend {
        feed: &'a mut Feed,
        is_key_new: bool,
        /// The tool that an earlier run still needs for the later turns of its job.
        job_tool: Option<Arc<RuntimeDynamicToolDeclaration>>,
    },
    SendSucceeded(&'a SendResponse),
    SendFailed(Error),
    SendTimedOut(Error),

    // Locating. The results of a lookup reach only runs whose input has not moved since it began.
    /// `earlier_events` are the events of the turn so far; `None` if some were missed.
    Located {
        location: &'a InputLocation<'a>,
        digest: Option<InputDigest>,
        earlier_events: Option<Vec<Envelope>>,
    },
    /// A `thread/read` has returned, with the input's queue entry if there is one.
    ThreadRead(Option<&'a QueuedTurnInput>),
    ThreadReadFailed(&'a Error),
    /// The input is in neither the queue nor the history.
    Absent,
    SearchFailed(&'a Error),

    // The queue.
    StartQueuedResponse(Result<()>),
    RemoveResponse(Result<()>),

    // The turn.
    TurnEnded(Box<TurnNotification>, TurnEnd),
    /// The stored turn, or `None` while it is running.
    PollResponse(Result<Option<Box<TurnNotification>>>),
    InterruptResponse(&'a Result<()>),

    // The job.
    /// An event of the thread may have changed the job.
    JobChanged,
    SubAgent(&'a SubAgentEvent),
    JobSynced(Result<Arc<JobSnapshot>>),

    // The feed and the connection.
    /// There is a new connection, so the calls that are due can be made.
    Connected,
    EventsMissed,
    /// Events flow again. `turn_without_tools` began before this connection bound its tools.
    FeedResumed {
        current_state: Option<&'a ThreadResumeCurrentState>,
        turn_without_tools: Option<&'a TurnId>,
    },
    FeedFailed(&'a Error),
    /// `had_tools` is true if the running turn loses this client's tools with the connection.
    Disconnected {
        error: &'a Error,
        had_tools: bool,
    },
    ClientEnded(&'a Error),

    // The application and the clock.
    Stop,
    CallerDropped,
    StreamDropped,
    TimerExpired,

    // Errors that the run's owner has detected.
    /// Fails the caller. The input is still tracked, so that it can be stopped.
    Fail(Error),
    /// Fails the caller, and ends the run: its input can no longer run or be stopped.
    Abort(Error),
}
