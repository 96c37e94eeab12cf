//! Reads single members out of params whose type is unknown, or that fail to deserialize.

use std::{collections::BTreeMap, fmt};

use dotcraft_wire::{ThreadId, TurnId};
use serde::{
    Deserializer,
    de::{DeserializeOwned, MapAccess, Visitor},
};
use serde_json::value::RawValue;
use tracing::{Span, field};

use crate::unwind::catch_panic;

/// More than any params have. A message that is too large to decode is read here too.
const MAX_MEMBERS: usize = 1024;

/// The top-level members of a JSON object, undecoded. Anything else has none.
pub(crate) struct Members<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            if self.0.len() < MAX_MEMBERS {
                self.0.insert(name, value);
            }
        }
        Ok(self)
    }
}

impl<'a> Members<'a> {
    pub(crate) fn of(json: &'a RawValue) -> Self {
        let members = json.deserialize_map(Self(BTreeMap::new()));
        members.unwrap_or(Self(BTreeMap::new()))
    }

    /// Records the `thread` and `turn` fields of `span`, if it is enabled.
    pub(crate) fn record_ids(span: &Span, params: &'a RawValue) {
        if !span.is_disabled() {
            let params = Self::of(params);
            catch_panic(|| {
                span.record("thread", params.thread_id().map(field::display));
                span.record("turn", params.turn_id().map(field::display));
            });
        }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.0.get(name)?.get()).ok()
    }

    pub(crate) fn nested<T: DeserializeOwned>(&self, parent: &str, name: &str) -> Option<T> {
        Members::of(self.0.get(parent)?).get(name)
    }

    pub(crate) fn thread_id(&self) -> Option<ThreadId> {
        self.get("threadId")
            .or_else(|| self.nested("turn", "threadId"))
            .or_else(|| self.nested("thread", "id"))
    }

    pub(crate) fn turn_id(&self) -> Option<TurnId> {
        self.get("turnId").or_else(|| self.nested("turn", "id"))
    }
}
