//! The inputs of a thread's state.

use std::sync::Arc;

use dotcraft_wire::{SessionItem, SessionThread, ThreadResumeParams, TurnId};

use super::{
    Bindings, Id, OpenRequest, Origin, Outcome, RunOptions, SendResponse, Sequence, SubAgentEvent,
};
use crate::{Error, callbacks::HandlerResult, events::Envelope, release::Release};

pub(crate) enum StateInput {
    // From the server.
    Event(Envelope),
    /// A notification was too malformed to identify its thread.
    EventsMissed,
    Request(Id, OpenRequest),
    Outcome(Outcome),
    /// A start or fork has created the thread. `is_empty` is true if it has no history.
    Created {
        thread: Arc<SessionThread>,
        bindings: Bindings,
        is_empty: bool,
    },
    /// The response to a `thread/read`, and the state's sequence number when it was requested.
    Header(Box<SessionThread>, Sequence),
    /// The server has accepted input that no run sent, such as that of `enqueue`. With its message id.
    UntrackedInputAccepted(Id, Option<String>, SendResponse),
    /// The server has accepted an interrupt that no run sent.
    UntrackedInterruptAccepted(TurnId),
    SubAgent(SubAgentEvent),
    Deleted,

    // From the connection and the clock.
    Connected(Release),
    /// If `keeps_bindings` is true, tools and context are bound again on the next connection.
    Disconnected {
        loss: Error,
        keeps_bindings: bool,
    },
    Closing,
    Ended(Error),
    Timer,

    // From the application.
    AddHandle(Id),
    /// The handle needs the thread's events.
    Listen(Id),
    /// The handle no longer needs events, and its subscriptions end.
    Unlisten(Id),
    DropHandle(Id),
    /// Done once the feed is open or closed, as the handles require.
    AwaitFeed(Id),
    Resume {
        id: Id,
        handle: Id,
        params: Box<ThreadResumeParams>,
    },
    Subscribe {
        id: Id,
        handle: Id,
        catch_up: bool,
    },
    Run(Id, Origin, Box<RunOptions>),
    Stop(Id),
    /// Done once all earlier writers have finished. The lock is held until this id is `Dropped`.
    AcquireWriteLock(Id),
    /// The application has dropped this waiter or run.
    Dropped(Id),
    /// The application has dropped the event stream of this subscription or run.
    StreamDropped(Id),
    HandlerResult(Id, HandlerResult),
    /// No handler accepts the request that was offered.
    NoHandler(Id),
    HandlersAdded,
    /// A view has found an item with unanswered asynchronous questions in the history.
    QuestionFound(Box<SessionItem>),
    /// Whether a view shows the thread's prompts.
    Watched(bool),
    /// This is a sub-agent, and a turn of this client has requested this turn of it.
    Delegated(TurnId),
}
