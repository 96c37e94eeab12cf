//! Names that are secret only in the messages of certain methods.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, de::IgnoredAny};

use super::{format::Direction, secrets::Names};
use crate::{Id, json::Text};

/// The members that determine the method of a message.
#[derive(Default, Deserialize)]
pub(super) struct Head<'a> {
    #[serde(borrow)]
    id: Option<&'a serde_json::value::RawValue>,
    #[serde(borrow)]
    method: Option<Text<'a>>,
    error: Option<IgnoredAny>,
}

impl<'a> Head<'a> {
    /// `None` unless `text` is JSON.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let other_json = || {
            serde_json::from_str::<IgnoredAny>(text)
                .ok()
                .map(|_| Self::default())
        };
        serde_json::from_str(text).ok().or_else(other_json)
    }
}

#[derive(Default)]
pub(super) struct MethodSecrets {
    names: FxHashMap<String, Arc<Names>>,
    /// The names for each pending response, by its connection, direction and id.
    pending: FxHashMap<(u64, Direction, Id), Arc<Names>>,
}

impl MethodSecrets {
    pub(super) fn add(&mut self, method: &str, name: &str) {
        Arc::make_mut(self.names.entry(method.to_owned()).or_default()).add(name);
    }

    /// Returns the secret names of the message's method, and remembers them for its response.
    pub(super) fn track_message(
        &mut self,
        connection: u64,
        direction: Direction,
        head: &Head<'_>,
    ) -> Option<Arc<Names>> {
        let id = head.id.and_then(Id::parse);
        let Some(method) = &head.method else {
            // An error has none of its method's members, and its `code` must stay.
            return self
                .pending
                .remove(&(connection, direction, id?))
                .filter(|_| head.error.is_none());
        };
        let names = self.names.get(&*method.0)?.clone();
        let response_direction = match direction {
            Direction::Sent => Direction::Received,
            Direction::Received => Direction::Sent,
        };
        self.pending
            .extend(id.map(|id| ((connection, response_direction, id), names.clone())));
        Some(names)
    }

    pub(super) fn remove_connection(&mut self, closed: u64) {
        self.pending
            .retain(|(connection, ..), _| *connection != closed);
    }
}
