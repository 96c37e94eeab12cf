//! Interprets the responses to requests about turns, whichever part of the API has sent them.

use dotcraft_transport::{Request, Response};
use dotcraft_wire::{
    Method, Notification, QueuedTurnInput, ThreadId, ThreadRolledBackNotification, TurnId,
    methods::{
        ThreadRollback, TurnEnqueue, TurnInterrupt, TurnQueueStart, TurnStart, TurnStartOrEnqueue,
        TurnSteer,
    },
};
use serde::Deserialize;

use crate::{
    Error, ErrorKind, Result,
    connection::decode,
    events::ThreadEvent,
    release::{Capability, Release},
    state::{Id, SendResponse, StateInput},
};

/// The members in which the methods that take input report its location.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputResult {
    turn: Option<TurnReference>,
    turn_id: Option<TurnId>,
    queued_input: Option<Box<QueuedTurnInput>>,
}

#[derive(Deserialize)]
struct TurnReference {
    id: TurnId,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TurnParams {
    thread_id: ThreadId,
    turn_id: Option<TurnId>,
    client_user_message_id: Option<String>,
}

pub(super) fn parse_send_response(
    method: &str,
    has_message_id: bool,
    release: Release,
    response: &Response,
) -> Result<SendResponse> {
    let result: InputResult = decode(method, response)?;
    let may_join =
        method == TurnStart::NAME && has_message_id && release.may_have(Capability::BusyTurnJoin);
    let turn = result.turn.map(|turn| turn.id).or(result.turn_id);
    match (result.queued_input, turn) {
        _ if method == TurnSteer::NAME => Ok(SendResponse::Steered),
        (Some(entry), _) => Ok(SendResponse::Queued(entry)),
        (None, Some(turn)) if may_join => Ok(SendResponse::OpenedOrJoined(turn)),
        (None, Some(turn)) => Ok(SendResponse::Opened(turn)),
        (None, None) => Err(Error::received(
            ErrorKind::Protocol,
            format!("`{method}` returned no turn"),
        )),
    }
}

/// A request that starts, interrupts or rolls back a turn, and that no run has sent.
pub(super) struct TurnRequest {
    pub(super) thread: ThreadId,
    method: &'static str,
    turn: Option<TurnId>,
    message_id: Option<String>,
    release: Release,
}

impl TurnRequest {
    /// Returns `None` if the response to `request` cannot affect a thread's state.
    pub(super) fn parse(request: &Request, release: Release) -> Option<Self> {
        const METHODS: [&str; 7] = [
            ThreadRollback::NAME,
            TurnStart::NAME,
            TurnStartOrEnqueue::NAME,
            TurnEnqueue::NAME,
            TurnSteer::NAME,
            TurnQueueStart::NAME,
            TurnInterrupt::NAME,
        ];
        let method = METHODS.into_iter().find(|it| *it == request.method())?;
        let params: TurnParams = serde_json::from_str(request.params().get()).ok()?;
        let message_id = params.client_user_message_id;
        let message_id = message_id.filter(|_| release.may_have(Capability::ClientMessageIds));
        // Steering input can open a turn, which only its message id identifies as ours.
        (method != TurnSteer::NAME || message_id.is_some()).then_some(Self {
            thread: params.thread_id,
            method,
            turn: params.turn_id,
            message_id,
            release,
        })
    }

    /// Converts a successful `response`. `run` is the id under which accepted input is tracked.
    pub(super) fn create_input(&self, run: Id, response: &Response) -> Option<StateInput> {
        if self.method == TurnInterrupt::NAME {
            return self
                .turn
                .clone()
                .map(StateInput::UntrackedInterruptAccepted);
        }
        if self.method == ThreadRollback::NAME {
            // The server announces a rollback to every connection but the one that requested it.
            let params = Box::new(ThreadRolledBackNotification::new(&self.thread));
            let event = ThreadEvent::Notification(Notification::ThreadRolledBack(params));
            return Some(StateInput::Event(event.into()));
        }
        let message_id = self.message_id.clone();
        let parsed = parse_send_response(self.method, message_id.is_some(), self.release, response);
        Some(StateInput::UntrackedInputAccepted(
            run,
            message_id,
            parsed.ok()?,
        ))
    }
}
