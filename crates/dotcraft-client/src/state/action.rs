//! The outputs of a thread's state, which the registry executes.

use dotcraft_wire::{QueuedTurnInput, ServerError, ThreadId, TurnId, UserInputRequestParams};
use serde_json::value::RawValue;

use super::{Call, Id};
use crate::{Error, Result, RunResult, events::Envelope};

pub(crate) enum Action {
    Call(Call),
    /// Cancels the request that carries a run's input, unless it has been written.
    CancelSend(Id),
    /// Cancels the `thread/resume` in flight, unless it has been written.
    CancelResume,
    /// Completes a waiter.
    Done(Id, Result<()>),
    /// Installs the handlers and tools that came with a resume or a run.
    Install(Id),
    DropHandlers,

    Deliver(Id, Envelope),
    /// Delivers to several streams. It is cloned for one at a time, since a full stream drops its copy.
    Publish(Vec<Id>, Envelope),
    CloseStream(Id, Option<Error>),
    /// The server has a run's input. It is emitted again when queued input reaches its turn.
    Accept(Id, Acceptance),
    Finish(Id, Result<RunResult>),
    /// The state has removed the run, which can no longer be stopped.
    RemoveRun(Id),
    /// This turn of a sub-agent belongs to a job of this client.
    Delegate(ThreadId, TurnId),

    /// Stores an asynchronous question, which the next four actions then treat as a request.
    OpenQuestion(Id, Box<UserInputRequestParams>),
    /// Passes a request to its handler.
    Offer(Id),
    /// Passes a prompt to the thread's views.
    Show(Id),
    /// Cancels a request's handler, or removes it from the views.
    Revoke(Id),
    Reply(Id, Reply),
}

pub(crate) struct Acceptance {
    pub(crate) turn: Option<TurnId>,
    pub(crate) queue_entry: Option<Box<QueuedTurnInput>>,
    /// False if the run rejoins a turn, or has found its key on the server.
    pub(crate) was_sent: bool,
}

#[derive(Clone)]
pub(crate) enum Reply {
    Result(Box<RawValue>),
    /// A refusal in the form that the method defines.
    Refusal(String),
    UnknownTool,
    /// The failure that the server itself reports when no client has a tool.
    ToolUnavailable,
    /// The approval decision that also ends the turn.
    Cancel,
    Error(ServerError),
    NoResponse,
}
