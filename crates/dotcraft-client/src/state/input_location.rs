//! Recognizes inputs in the queue, in events and in the history.

use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
    slice,
};

use dotcraft_wire::{
    InputKind, InputPart, Notification, QueuedTurnInput, SessionItem, SessionTurn, TurnId,
    UserDeliveryMode,
};

use crate::events::ending_of;

/// An input that the server has shown: the ids that it echoes, and the input's location.
#[derive(Clone)]
pub(crate) struct InputObservation<'a> {
    pub(super) message_id: Option<Cow<'a, str>>,
    pub(super) queue_id: Option<Cow<'a, str>>,
    pub(super) location: InputLocation<'a>,
    /// `None` if the server does not show the input's parts.
    pub(super) digest: Option<InputDigest>,
}

#[derive(Clone)]
pub(super) enum InputLocation<'a> {
    Queue(&'a QueuedTurnInput),
    /// The input is the first message of this turn.
    Opened(TurnId),
    /// This turn was already running, and read the input as guidance.
    Joined(TurnId),
}

impl InputLocation<'_> {
    /// This location, unless it is the queue.
    pub(super) fn to_turn_location(&self) -> Option<InputLocation<'static>> {
        match self {
            Self::Queue(_) => None,
            Self::Opened(turn) => Some(InputLocation::Opened(turn.clone())),
            Self::Joined(turn) => Some(InputLocation::Joined(turn.clone())),
        }
    }
}

/// A hash of what the server stores of an input unchanged: its text and its file paths. The server
/// rewrites the other parts, such as images.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct InputDigest(u64);

impl InputDigest {
    /// `None` if there are no `parts`.
    pub(super) fn new(parts: &[InputPart]) -> Option<Self> {
        let contents = parts.iter().filter_map(|part| match part.kind {
            InputKind::Text => part.text.as_deref(),
            InputKind::FileRef => part.path.as_deref(),
            _ => None,
        });
        let mut hasher = DefaultHasher::new();
        for content in contents.map(str::trim).filter(|it| !it.is_empty()) {
            content.hash(&mut hasher);
        }
        (!parts.is_empty()).then(|| Self(hasher.finish()))
    }
}

impl<'a> InputObservation<'a> {
    /// Omits the digest: every change of the queue lists all its entries again.
    pub(super) fn in_queue(entry: &'a QueuedTurnInput) -> Self {
        Self {
            message_id: entry.client_user_message_id.as_deref().map(Cow::from),
            queue_id: Some(Cow::from(&entry.id)),
            location: InputLocation::Queue(entry),
            digest: None,
        }
    }

    pub(crate) fn in_item(item: &SessionItem) -> Option<InputObservation<'static>> {
        let message = item.user_message()?;
        let location = match message.delivery_mode {
            Some(UserDeliveryMode::Guidance) => InputLocation::Joined(item.turn_id.clone()),
            _ => InputLocation::Opened(item.turn_id.clone()),
        };
        Some(InputObservation {
            message_id: message.client_user_message_id.clone().map(Cow::from),
            queue_id: message.queued_input_id.clone().map(Cow::from),
            location,
            digest: message
                .native_input_parts
                .as_deref()
                .and_then(InputDigest::new),
        })
    }

    pub(super) fn in_event(notification: &'a Notification) -> impl Iterator<Item = Self> {
        let (items, queue) = match notification {
            Notification::ItemStarted(it) | Notification::ItemCompleted(it) => {
                (Some(slice::from_ref(&it.item)), None)
            }
            Notification::ThreadQueueUpdated(it) => (None, it.queued_inputs.as_deref()),
            Notification::TurnStarted(it) => (it.turn.items.as_deref(), None),
            other => (
                ending_of(other).and_then(|it| it.turn.items.as_deref()),
                None,
            ),
        };
        let items = items
            .into_iter()
            .flatten()
            .filter_map(|it| Self::in_item(it));
        items.chain(queue.into_iter().flatten().map(Self::in_queue))
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.message_id.iter().chain(&self.queue_id).map(|id| &**id)
    }

    /// This observation, if it is of the first message of a turn.
    pub(super) fn into_opener(self) -> Option<InputObservation<'static>> {
        let to_owned = |id: Cow<'_, str>| Cow::Owned(id.into_owned());
        let InputLocation::Opened(turn) = self.location else {
            return None;
        };
        Some(InputObservation {
            message_id: self.message_id.map(to_owned),
            queue_id: self.queue_id.map(to_owned),
            location: InputLocation::Opened(turn),
            digest: self.digest,
        })
    }

    pub(super) fn is_opener_of(&self, turn: &TurnId) -> bool {
        matches!(&self.location, InputLocation::Opened(opened) if opened == turn)
    }
}

/// The ids by which the server refers to an input of this client.
#[derive(Clone, Default, PartialEq)]
pub(super) struct InputIds {
    pub(super) message_id: Option<String>,
    pub(super) queue_id: Option<String>,
}

impl InputIds {
    pub(super) fn iter(&self) -> impl Iterator<Item = &String> {
        self.message_id.iter().chain(&self.queue_id)
    }

    /// Returns the index of the input among the items of `turn`, if the turn read it as guidance.
    pub(super) fn find_guidance_index(&self, turn: &SessionTurn) -> Option<usize> {
        turn.items.iter().flatten().position(|item| {
            InputObservation::in_item(item).is_some_and(|it| {
                matches!(it.location, InputLocation::Joined(_)) && self.matches(&it)
            })
        })
    }

    pub(super) fn matches(&self, observation: &InputObservation<'_>) -> bool {
        let is_equal = |ours: &Option<String>, observed: Option<&str>| {
            observed.is_some() && ours.as_deref() == observed
        };
        is_equal(&self.message_id, observation.message_id.as_deref())
            || is_equal(&self.queue_id, observation.queue_id.as_deref())
    }
}
