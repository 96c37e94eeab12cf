//! The streams of a thread's events, and the prompts that wait on them.

use std::collections::{HashSet, VecDeque};

use dotcraft_wire::*;
use tokio::sync::oneshot;

use super::{
    client::{Client, ClientId},
    turn::TurnKey,
};
use crate::Message;

/// The clients that an event is meant for, by their capabilities.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Everyone,
    Streaming,
    Commands,
    ToolExecutions(bool),
}

impl Audience {
    pub(crate) fn includes(self, client: &Client) -> bool {
        match self {
            Self::Everyone => true,
            Self::Streaming => client.declared(|it| it.streaming_support) != Some(false),
            Self::Commands => client.declared(|it| it.command_execution_streaming) == Some(true),
            Self::ToolExecutions(wanted) => {
                client
                    .declared(|it| it.tool_execution_lifecycle)
                    .unwrap_or(false)
                    == wanted
            }
        }
    }
}

#[derive(Clone)]
pub(crate) enum Event {
    Notification(Message, Audience),
    /// An approval or a question, by its `requestId`.
    Prompt(String),
}

/// The streams of one thread, and the prompts that wait on them.
#[derive(Default)]
pub(crate) struct Channel {
    pub(crate) prompts: Vec<Prompt>,
    pub(crate) streams: Vec<Stream>,
    pub(crate) recent: VecDeque<Event>,
}

/// One way by which a client gets a thread's events. With two, it gets each event twice.
pub(crate) struct Stream {
    pub(crate) client: ClientId,
    pub(crate) kind: StreamKind,
    /// The approval whose reply it waits for.
    pub(crate) stalled_on: Option<String>,
    pub(crate) backlog: VecDeque<Event>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StreamKind {
    Feed,
    /// The running turn's events, for a caller without a feed.
    Inline,
    /// An inline stream whose turn is over. It lives until its backlog is out.
    Draining,
}

pub(crate) struct Prompt {
    /// The `requestId`, which stays the same when the prompt is replayed.
    pub(crate) id: String,
    pub(crate) run: TurnKey,
    pub(crate) kind: PromptKind,
    pub(crate) asked: HashSet<ClientId>,
}

pub(crate) enum PromptKind {
    Approval(
        Box<ApprovalRequestParams>,
        oneshot::Sender<ApprovalDecision>,
    ),
    Input(
        Box<UserInputRequestParams>,
        oneshot::Sender<UserInputResponseResult>,
    ),
}
