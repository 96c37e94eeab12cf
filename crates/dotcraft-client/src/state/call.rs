//! The requests that a thread's state makes, and their outcomes.

use std::sync::Arc;

use dotcraft_wire::{
    QueuedTurnInput, SessionItem, SessionThread, ThreadResumeParams, ThreadResumeResult,
    ThreadRuntimeState, Timestamp, TurnId, TurnNotification, TurnStartParams,
};
use rustc_hash::FxHashSet;

use super::{Id, InputObservation, JobQuery, JobSnapshot};
use crate::{Error, Result, timeout::TimeoutPolicy};

/// One request to the server, or several that make up one read. Each has an [`Outcome`].
pub(crate) enum Call {
    /// If `subscribes` is true, a subscribe is sent just before it, with an outcome of its own.
    Resume {
        params: Box<ThreadResumeParams>,
        subscribes: bool,
    },
    Subscribe {
        replay: bool,
    },
    Unsubscribe,
    Send {
        run: Id,
        route: Route,
        params: Arc<TurnStartParams>,
        timeout_policy: TimeoutPolicy,
    },
    /// `turn/queue/start` for a run's queue entry.
    StartQueued(Id, String),
    /// `turn/queue/remove` for a run's queue entry.
    Remove(Id, String),
    Interrupt(Id, TurnId),
    /// `thread/read`, for the thread's activity and its queue.
    Read,
    Search(Search),
    /// Reads the stored turn if it has ended. `is_known` is true if the turn certainly exists.
    ReadEnd {
        run: Id,
        turn: TurnId,
        is_known: bool,
        with_items: bool,
    },
    /// Reads the items of a turn whose terminal notification lacks them.
    ReadItems(Id, Box<TurnNotification>),
    /// Reads the state of a run's job, and stops the job's tasks if the query says so.
    SyncJob(Id, JobQuery),
    /// Reads the user messages that may have closed `questions`, of which the oldest was asked in
    /// `turn` at `asked_at`.
    ReadAnswers {
        questions: Vec<Id>,
        turn: TurnId,
        asked_at: Timestamp,
    },
    /// Lists the active sub-agents. The registry adopts them, so this call has no outcome.
    ListSubAgents,
    /// Reads whether `prompts` are still open. `is_prompted` is true if a broadcast has denied that.
    CheckPrompts {
        prompts: Vec<Id>,
        is_prompted: bool,
    },
}

impl Call {
    /// The run that the call is made for.
    pub(crate) fn run(&self) -> Option<Id> {
        match self {
            Self::Send { run, .. }
            | Self::StartQueued(run, _)
            | Self::Remove(run, _)
            | Self::Interrupt(run, _)
            | Self::ReadEnd { run, .. }
            | Self::ReadItems(run, _)
            | Self::SyncJob(run, _) => Some(*run),
            _ => None,
        }
    }
}

pub(crate) enum Outcome {
    Resumed(Result<Box<ThreadResumeResult>>),
    Subscribed(Result<()>),
    Unsubscribed(Result<()>),
    Sent(Id, Result<SendResponse>),
    /// The request timed out. `Sent` still follows.
    SendTimedOut(Id, Error),
    StartedQueued(Id, Result<()>),
    Removed(Id, Result<()>),
    Interrupted(Id, TurnId, Result<()>),
    Read(Result<Box<SessionThread>>),
    Searched(Result<SearchResult>),
    /// The outcome of `ReadEnd` or `ReadItems`: `None` while the turn is running.
    End(Id, Result<Option<Box<TurnNotification>>>),
    JobSynced(Id, Result<Arc<JobSnapshot>>),
    /// The `questions` of the call, and the messages, oldest first. None if the read has failed.
    AnswersRead(Vec<Id>, Vec<SessionItem>),
    PromptsChecked {
        prompts: Vec<Id>,
        is_prompted: bool,
        runtime: ThreadRuntimeState,
    },
}

/// The method that carries a run's input.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Route {
    Start,
    StartOrEnqueue,
    Enqueue,
    Steer(TurnId),
}

/// The server's response to input.
pub(crate) enum SendResponse {
    Opened(TurnId),
    /// The input has opened this turn or joined it. Only its message id can tell which.
    OpenedOrJoined(TurnId),
    Queued(Box<QueuedTurnInput>),
    Steered,
}

/// A search of the history for inputs, from the newest item to the oldest.
pub(crate) struct Search {
    /// The message ids and queue ids of the inputs.
    pub(crate) target_ids: FxHashSet<String>,
    /// The number of inputs.
    pub(crate) count: usize,
    /// The search ends once it has passed all these turns. `None` searches the whole history.
    pub(crate) lower_bound_turns: Option<FxHashSet<TurnId>>,
    /// The running turn, whose items are current only when they are requested by its id.
    pub(crate) running: Option<TurnId>,
}

#[derive(Default)]
pub(crate) struct SearchResult {
    pub(crate) observations: Vec<InputObservation<'static>>,
    /// The search has reached the first item of the thread.
    pub(crate) is_complete: bool,
}
