//! Everything that happened in a scenario, in order.

use std::{fmt, sync::Arc, time::Duration};

use dotcraft_client::{
    Error, RunResult,
    wire::{ItemId, ThreadId, TurnId},
};

use super::{message::Message, store::InputOutcome, transcript::NormalizedTranscript};

pub(super) struct Entry {
    /// The position in the journal.
    pub index: usize,
    pub at: Duration,
    pub event: Event,
}

pub(super) enum Event {
    // What the applications do.
    StepStarted(usize),
    Stopped(usize),
    Yielded(usize, StreamItem),
    Shows(usize, Box<NormalizedTranscript>),
    /// With where the step's input was at that moment.
    Ended(usize, Outcome, InputOutcome),
    /// From now on the tools' owner holds a thread with its tools, or does not.
    HoldsTools(usize, bool),
    /// A step is about to interrupt or rejoin this turn.
    SelectedTurn(usize, TurnId),
    /// A client's handler has taken a prompt, has accepted it, or has finished with it.
    Prompt(usize, HandlerEvent, String),

    /// The tool has started or finished a call.
    Tool(HandlerEvent, String),

    // What the links do.
    Connected(usize),
    Disconnect(usize),
    /// A client has sent a message.
    Written(Arc<Message>),
    /// A message has reached the other end.
    Arrived(Arc<Message>),
    /// The reply just written is to a prompt that still waited for one.
    Decides(Arc<Message>),

    // What the agent does, by thread.
    TurnStarted(usize, TurnId),
    Progress(usize),
    ToolCalled(usize, TurnId),
    ToolFailed(usize, TurnId),
    /// A turn of the thread has given a sub-agent the task that this turn of the sub-agent runs.
    Delegated {
        thread: usize,
        parent_turn: TurnId,
        sub_agent: ThreadId,
        turn: TurnId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HandlerEvent {
    Started,
    Accepted,
    Finished,
}

/// What a stream has yielded. Each word that the agent says is unique.
#[derive(Debug)]
pub(super) enum StreamItem {
    /// The stream's beginning or a `Gap`, when the thread had so many words.
    Gap(usize),
    Word(String),
    /// The last word of the unfinished message in a `CurrentState`.
    State(String),
}

pub(super) enum Outcome {
    Done,
    Dropped,
    Failed(Error),
    Finished(RunResult),
    /// The name of the thread that the step was given.
    Started(Option<String>),
    /// The rows of a history stream, and how many the finished turns had when it began.
    Rows(Vec<(TurnId, ItemId)>, usize),
}

impl Outcome {
    pub(super) fn error(&self) -> Option<&Error> {
        match self {
            Self::Failed(error) => Some(error),
            _ => None,
        }
    }
}

impl Entry {
    pub(super) fn written(&self) -> Option<&Message> {
        match &self.event {
            Event::Written(message) => Some(message),
            _ => None,
        }
    }

    pub(super) fn arrived(&self) -> Option<&Message> {
        match &self.event {
            Event::Arrived(message) => Some(message),
            _ => None,
        }
    }

    /// Its line in a trace. The notifications of items would drown the rest, and have none.
    pub(super) fn line(&self) -> Option<String> {
        let text = match &self.event {
            Event::StepStarted(step) => format!("#{step} begins"),
            Event::Stopped(step) => format!("#{step} is stopped"),
            Event::Yielded(step, seen) => format!("#{step} sees {seen:?}"),
            Event::Shows(step, transcript) => {
                format!("#{step} shows {} items", transcript.rows.len())
            }
            Event::Ended(step, outcome, _) => format!("#{step} ends: {outcome}"),
            Event::Prompt(client, handler_event, prompt) => {
                format!("c{client} {prompt}: {handler_event:?}")
            }
            Event::Tool(handler_event, call) => format!("tool {call}: {handler_event:?}"),
            Event::ToolCalled(thread, turn) => format!("    t{thread} {turn} calls the tool"),
            Event::Delegated {
                thread,
                parent_turn,
                sub_agent,
                turn,
            } => {
                format!("    t{thread} {parent_turn} delegates {turn} of {sub_agent}")
            }
            Event::Connected(client) => format!("c{client} connects"),
            Event::Disconnect(client) => format!("c{client} is disconnected"),
            Event::Written(message) => format!("c{} sends {message}", message.client),
            Event::Arrived(message) => match (message.from_client, message.id) {
                (_, None) if message.method.starts_with("item/") => return None,
                (true, _) => format!("    server gets c{} {message}", message.client),
                (false, _) => format!("c{} gets {message}", message.client),
            },
            Event::TurnStarted(thread, turn) => format!("    t{thread} begins {turn}"),
            Event::ToolFailed(thread, turn) => format!("    t{thread} {turn}: the tool fails"),
            Event::HoldsTools(..)
            | Event::SelectedTurn(..)
            | Event::Decides(_)
            | Event::Progress(_) => {
                return None;
            }
        };
        Some(format!("{:8.3} {text}", self.at.as_secs_f64()))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => f.write_str("done"),
            Self::Dropped => f.write_str("dropped"),
            Self::Failed(error) => {
                let (kind, delivery) = (error.kind(), error.delivery());
                write!(
                    f,
                    "{kind:?}, {delivery:?}, {:?}: {error:#}",
                    error.turn_id()
                )
            }
            Self::Finished(result) => write!(f, "{} {:?}", result.turn_id(), result.text()),
            Self::Started(name) => write!(f, "started {name:?}"),
            Self::Rows(rows, _) => write!(f, "{} rows", rows.len()),
        }
    }
}
