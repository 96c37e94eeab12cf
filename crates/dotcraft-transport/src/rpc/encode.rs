//! Outgoing messages. The member that selects a type comes before the one that depends on it, so
//! that the other side can decode in one pass.

use serde::Serialize;

use super::{ErrorObject, Id, Request};
use crate::Frame;

type Encoded = Result<Frame, serde_json::Error>;

/// Room for the members around the params, and for most small messages.
const ENVELOPE: usize = 128;

pub(super) fn request(id: i64, request: &Request) -> Encoded {
    Message::with_capacity(ENVELOPE + request.params().get().len())
        .member("id", &id)?
        .member("method", request.method())?
        .finish("params", request.params())
}

pub(super) fn notification(method: &str, params: &(impl Serialize + ?Sized)) -> Encoded {
    Message::with_capacity(2 * ENVELOPE)
        .member("method", method)?
        .finish("params", params)
}

pub(super) fn success(id: Option<&Id>, result: &(impl Serialize + ?Sized)) -> Encoded {
    Message::with_capacity(ENVELOPE)
        .member("id", &id)?
        .finish("result", result)
}

pub(super) fn failure(id: &Id, error: &ErrorObject) -> Encoded {
    Message::with_capacity(ENVELOPE)
        .member("id", id)?
        .finish("error", error)
}

struct Message(Vec<u8>);

impl Message {
    fn with_capacity(capacity: usize) -> Self {
        let mut json = Vec::with_capacity(capacity);
        json.extend_from_slice(br#"{"jsonrpc":"2.0""#);
        Self(json)
    }

    fn member(mut self, name: &str, value: &(impl Serialize + ?Sized)) -> serde_json::Result<Self> {
        for part in [",\"", name, "\":"] {
            self.0.extend_from_slice(part.as_bytes());
        }
        serde_json::to_writer(&mut self.0, value)?;
        Ok(self)
    }

    fn finish(self, name: &str, value: &(impl Serialize + ?Sized)) -> Encoded {
        let Self(mut json) = self.member(name, value)?;
        json.push(b'}');
        Ok(json.into())
    }
}
