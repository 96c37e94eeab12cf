//! The events of a thread.

use std::borrow::Cow;

use dotcraft_wire::{
    Notification, OtherMessage, ThreadId, ThreadResumeCurrentState, TurnId, TurnNotification,
};

use crate::{error::Error, members::Members};

/// What a [`Subscription`](crate::thread::Subscription) yields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ThreadEvent {
    /// A notification about the thread.
    Notification(Notification),
    /// Events were missed, as while the connection was down. Read again what you show of the history.
    Gap,
    /// The state of the thread on a server from 0.10.3 on: its unfinished items with
    /// their text so far, which the following deltas continue.
    CurrentState(Box<ThreadResumeCurrentState>),
    /// The running turn can no longer call this client's tools, since a connection was lost. The
    /// next turn can. From DotCraft 0.24.0 a turn keeps its tools, and a run yields this only at its
    /// end, if a call failed during the outage.
    ToolsLost,
    /// A notification whose params fail to deserialize.
    #[non_exhaustive]
    Undecodable {
        /// The notification as it was received.
        message: OtherMessage,
        /// The cause, with the JSON path.
        error: Error,
    },
}

/// The params of a notification that ends a turn.
pub(crate) fn ending_of(notification: &Notification) -> Option<&TurnNotification> {
    match notification {
        Notification::TurnCompleted(ended)
        | Notification::TurnFailed(ended)
        | Notification::TurnCancelled(ended) => Some(ended),
        _ => None,
    }
}

impl ThreadEvent {
    pub(crate) fn notification(&self) -> Option<&Notification> {
        match self {
            Self::Notification(notification) => Some(notification),
            _ => None,
        }
    }

    pub(crate) fn into_notification(self) -> Option<Notification> {
        match self {
            Self::Notification(notification) => Some(notification),
            _ => None,
        }
    }

    pub(crate) fn method(&self) -> Option<&str> {
        match self {
            Self::Notification(notification) => Some(notification.method()),
            Self::Undecodable { message, .. } => Some(message.method()),
            Self::Gap | Self::CurrentState(_) | Self::ToolsLost => None,
        }
    }

    /// The params of a notification that has no type from which to read its ids.
    fn untyped_params(&self) -> Option<Members<'_>> {
        match self {
            Self::Notification(Notification::Other(message))
            | Self::Undecodable { message, .. } => Some(Members::of(message.params())),
            _ => None,
        }
    }

    pub(crate) fn thread_id(&self) -> Option<Cow<'_, ThreadId>> {
        match (self.untyped_params(), self) {
            (Some(params), _) => params.thread_id().map(Cow::Owned),
            (None, Self::Notification(notification)) => notification.thread_id().map(Cow::Borrowed),
            _ => None,
        }
    }

    /// Whether this event names `turn`; `None` if it names no turn.
    pub(crate) fn names(&self, turn: &TurnId) -> Option<bool> {
        match (self.untyped_params(), self) {
            (Some(params), _) => params.turn_id().map(|id| id == *turn),
            (None, Self::Notification(notification)) => notification.turn_id().map(|id| id == turn),
            (None, _) => None,
        }
    }

    /// Whether a run that follows `turn` should see this event of its thread.
    pub(crate) fn concerns(&self, turn: &TurnId) -> bool {
        // `plan/updated` names no turn, and belongs to whichever is running.
        self.names(turn).unwrap_or_else(|| self.is_about_a_turn())
    }

    pub(crate) fn is_about_a_turn(&self) -> bool {
        self.method().is_some_and(|it| !it.starts_with("thread/"))
    }
}
