//! What the checks need to know of a frame.

use std::{collections::BTreeMap, fmt, sync::Arc};

use dotcraft_client::wire::{ThreadId, TurnId};
use serde::{Deserialize, de::IgnoredAny};

use super::plan::Step;

#[derive(Debug)]
pub(super) struct Message {
    pub client: usize,
    pub from_client: bool,
    pub id: Option<i64>,
    /// Empty for a response.
    pub method: String,
    /// For a response, the request that was still open under its id.
    pub request: Option<Arc<Message>>,
    pub is_error: bool,
    pub thread: Option<ThreadId>,
    pub turn: Option<TurnId>,
    /// The step whose input or value it carries.
    pub step: Option<usize>,
    /// The `requestId` of a prompt.
    pub prompt: Option<String>,
    pub binds_tools: bool,
    /// Whether it is input that also changes the thread's model.
    pub sets_model: bool,
    pub decision: Option<String>,
}

#[derive(Deserialize)]
struct Envelope {
    id: Option<i64>,
    #[serde(default)]
    method: String,
    #[serde(default, alias = "result")]
    params: Body,
    error: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Body {
    thread_id: Option<ThreadId>,
    #[serde(alias = "id", alias = "expectedTurnId")]
    turn_id: Option<TurnId>,
    turn: Option<Box<Body>>,
    input: Vec<Body>,
    config: Option<Box<Body>>,
    #[serde(alias = "displayName", alias = "model")]
    text: Option<String>,
    request_id: Option<String>,
    dynamic_tools: Vec<IgnoredAny>,
    decision: Option<String>,
}

/// Reads the frames of one connection, and pairs each response with its request.
pub(super) struct Reader {
    client: usize,
    /// By whether the client sent it, and its id.
    open: BTreeMap<(bool, i64), Arc<Message>>,
}

impl Reader {
    pub(super) fn new(client: usize) -> Self {
        let open = BTreeMap::new();
        Self { client, open }
    }

    pub(super) fn read(&mut self, frame: &[u8], from_client: bool) -> Arc<Message> {
        let envelope: Envelope = serde_json::from_slice(frame).expect("a JSON-RPC message");
        let mut body = envelope.params;
        let turn = body.turn.unwrap_or_default();
        let sets_model = !body.input.is_empty() && body.text.is_some();
        let value = body.input.pop().or(body.config.map(|config| *config));
        let text = body.text.or(value.and_then(|value| value.text));
        let answered = envelope.id.filter(|_| envelope.method.is_empty());
        let message = Arc::new(Message {
            client: self.client,
            from_client,
            id: envelope.id,
            method: envelope.method,
            request: answered.and_then(|id| self.open.remove(&(!from_client, id))),
            is_error: envelope.error.is_some(),
            thread: body.thread_id.or(turn.thread_id),
            turn: body.turn_id.or(turn.turn_id),
            step: text.as_deref().and_then(Step::id_in),
            prompt: body.request_id,
            binds_tools: !body.dynamic_tools.is_empty(),
            sets_model,
            decision: body.decision,
        });
        if let (Some(id), None) = (message.id, answered) {
            self.open.insert((from_client, id), message.clone());
        }
        message
    }
}

impl Message {
    pub(super) fn is_response(&self) -> bool {
        self.method.is_empty()
    }

    pub(super) fn is_request(&self) -> bool {
        self.id.is_some() && !self.is_response()
    }

    pub(super) fn is_about(&self, thread: &ThreadId) -> bool {
        self.thread.as_ref() == Some(thread)
    }

    /// Whether this is the successful response to `request`.
    pub(super) fn confirms(&self, request: &Self) -> bool {
        !self.is_error && (self.request.as_deref()).is_some_and(|it| std::ptr::eq(it, request))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.is_error { "error" } else { "ok" };
        let words = [
            self.id.map(|id| format!("[{id}]")),
            self.thread.as_ref().map(ThreadId::to_string),
            Some(self.request.as_deref().unwrap_or(self).method.clone()),
            self.is_response().then(|| outcome.to_owned()),
            self.turn.as_ref().map(TurnId::to_string),
            self.step.map(|step| format!("#{step}")),
            self.binds_tools.then(|| "with tools".to_owned()),
            self.decision.clone(),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
