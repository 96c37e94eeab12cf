//! JSON-RPC messages, read and written the way the real server does.
//!
//! The fake does not use the transport crate's peer: a client that is tested against it then meets
//! a second implementation of JSON-RPC, with the server's habits.

use std::{borrow::Cow, fmt};

use dotcraft_transport::{DecodeError, Frame, decode};
use dotcraft_wire::{Method, ServerError};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use crate::escaping::DotNet;

/// What a [`Message`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MessageKind {
    /// Has a method and an id.
    Request,
    /// Has a method and no id.
    Notification,
    /// Answers a request.
    Response,
    /// Is not JSON-RPC.
    Junk,
}

/// One message to or from the fake.
///
/// ```
/// # use dotcraft_testkit::FakeServer;
/// # use dotcraft_wire::methods::TurnStart;
/// # use serde_json::json;
/// # async fn example(fake: &FakeServer) {
/// for message in fake.received_messages() {
///     println!("{:?} {}: {} bytes", message.kind(), message.method(), message.frame().len());
///     if let Some(params) = message.params::<TurnStart>() {
///         assert_eq!(message.json()["params"]["threadId"], json!(params.thread_id));
///     }
/// }
/// # }
/// ```
#[derive(Clone)]
pub struct Message {
    pub(crate) kind: MessageKind,
    pub(crate) method: Cow<'static, str>,
    pub(crate) frame: Frame,
    pub(crate) is_raw: bool,
}

impl Message {
    /// What it is.
    pub fn kind(&self) -> MessageKind {
        self.kind
    }

    /// Its method, or that of the request that it answers. Empty if there is neither.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// Its bytes.
    pub fn frame(&self) -> &[u8] {
        &self.frame
    }

    /// Whether the test wrote it as plain JSON, with a method whose name ends in `_raw`.
    /// The SDK's own suite does not hold such a message to the contract.
    #[doc(hidden)]
    pub fn is_raw(&self) -> bool {
        self.is_raw
    }

    pub(crate) fn raw(self, is_raw: bool) -> Self {
        Self { is_raw, ..self }
    }

    /// The whole message, or null if it is not JSON.
    pub fn json(&self) -> Value {
        decode(&self.frame).unwrap_or_default()
    }

    /// Its params, if it is a well-formed call of `M`.
    pub fn params<M: Method>(&self) -> Option<M::Params> {
        if self.method != M::NAME || self.kind == MessageKind::Response {
            return None;
        }
        decode(self.envelope()?.params().as_bytes()).ok()
    }

    pub(crate) fn envelope(&self) -> Option<Envelope<'_>> {
        // Serde would also read a struct from an array, which here is a batch.
        let is_object = self.frame.trim_ascii_start().starts_with(b"{");
        is_object.then(|| serde_json::from_slice(&self.frame).ok())?
    }

    /// Classifies a received frame. `asked` names the method of one of the fake's own requests.
    pub(crate) fn parse(
        frame: Frame,
        asked: impl FnOnce(i64) -> Option<Cow<'static, str>>,
    ) -> Self {
        let message = Self::junk(frame);
        let Some(envelope) = message.envelope() else {
            return message;
        };
        let answered = envelope.numeric_id();
        let (kind, method) = match (envelope.method, envelope.id) {
            (Some(method), Some(_)) => (MessageKind::Request, method.into()),
            (Some(method), None) => (MessageKind::Notification, method.into()),
            (None, _) => (
                MessageKind::Response,
                answered.and_then(asked).unwrap_or_default(),
            ),
        };
        Self {
            kind,
            method,
            ..message
        }
    }

    pub(crate) fn junk(frame: Frame) -> Self {
        Self {
            kind: MessageKind::Junk,
            method: Cow::Borrowed(""),
            frame,
            is_raw: false,
        }
    }

    pub(crate) fn notification<M: Method>(params: &M::Params) -> Self {
        Self::call(None, M::NAME.into(), params)
    }

    /// A request if there is an id, else a notification.
    pub(crate) fn call(
        id: Option<i64>,
        method: Cow<'static, str>,
        params: &impl Serialize,
    ) -> Self {
        #[derive(Serialize)]
        struct Call<'a, P> {
            jsonrpc: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<i64>,
            method: &'a str,
            params: P,
        }
        let frame = encode(&Call {
            jsonrpc: "2.0",
            id,
            method: &method,
            params,
        });
        let kind = id.map_or(MessageKind::Notification, |_| MessageKind::Request);
        Self {
            kind,
            method,
            frame,
            is_raw: false,
        }
    }

    pub(crate) fn response<R: Serialize>(
        id: &RawValue,
        method: Cow<'static, str>,
        outcome: Result<&R, &ServerError>,
    ) -> Self {
        #[derive(Serialize)]
        struct Response<'a, R> {
            jsonrpc: &'static str,
            id: &'a RawValue,
            #[serde(skip_serializing_if = "Option::is_none")]
            result: Option<&'a R>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<&'a ServerError>,
        }
        let response = Response {
            jsonrpc: "2.0",
            id,
            result: outcome.ok(),
            error: outcome.err(),
        };
        Self {
            kind: MessageKind::Response,
            method,
            frame: encode(&response),
            is_raw: false,
        }
    }

    /// What this response says.
    pub(crate) fn outcome<T: DeserializeOwned>(&self) -> Result<T, ReplyError> {
        let (result, error) = self
            .envelope()
            .map_or((None, None), |it| (it.result, it.error));
        let invalid = |cause: DecodeError| ReplyError::Invalid(cause.to_string());
        match error {
            Some(error) => Err(ReplyError::Error(
                decode(error.get().as_bytes()).map_err(invalid)?,
            )),
            None => decode(result.unwrap_or(RawValue::NULL).get().as_bytes()).map_err(invalid),
        }
    }

    /// The response to this request.
    pub(crate) fn answer<R: Serialize>(&self, outcome: Result<&R, &ServerError>) -> Self {
        let id = self
            .envelope()
            .and_then(|envelope| envelope.id)
            .unwrap_or(RawValue::NULL);
        Self::response(id, self.method.clone(), outcome)
    }
}

impl fmt::Debug for Message {
    /// Leaves out the content, which may hold secrets.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?}({}, {} bytes)",
            self.kind,
            self.method,
            self.frame.len()
        )
    }
}

fn encode(message: &impl Serialize) -> Frame {
    let mut json = serde_json::Serializer::with_formatter(Vec::with_capacity(256), DotNet);
    message
        .serialize(&mut json)
        .expect("protocol types serialize to JSON");
    json.into_inner().into()
}

/// The members of a received message, undecoded.
#[derive(Deserialize)]
pub(crate) struct Envelope<'a> {
    #[serde(borrow)]
    pub(crate) id: Option<&'a RawValue>,
    method: Option<String>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    #[serde(borrow)]
    error: Option<&'a RawValue>,
}

impl<'a> Envelope<'a> {
    /// The params as JSON text. Absent and null both mean `{}`.
    pub(crate) fn params(&self) -> &'a str {
        self.params.map_or("{}", RawValue::get)
    }

    /// The id, if it is a number. The server does not take `"1"` as the reply to request `1`.
    pub(crate) fn numeric_id(&self) -> Option<i64> {
        self.id?.get().parse().ok()
    }
}

/// Why a request from the fake to the application has no result.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// The application answered with an error.
    #[error("the client answered with an error: {0}")]
    Error(Box<ServerError>),
    /// The result does not have the method's type.
    #[error("the client's result is invalid: {0}")]
    Invalid(String),
    /// The connection ended first, or there was nobody to ask.
    #[error("no client is connected to answer")]
    Disconnected,
}
