//! A client of the model that builds requests as DotCraft does.

use dotcraft_testkit::ScriptedModel;
use http_body_util::{BodyExt, Full};
use hyper::{
    Request, Response,
    body::{Bytes, Incoming},
    client::conn::http1,
};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::{net::TcpStream, task::JoinHandle};

/// A response, with its deltas joined.
#[derive(Debug, Default)]
pub(super) struct Completion {
    pub(super) status: u16,
    /// The body, unless it is a stream.
    pub(super) json: Value,
    pub(super) text: String,
    pub(super) reasoning: String,
    pub(super) call: Value,
    pub(super) usage: Value,
}

impl Completion {
    pub(super) fn get_call(&self) -> (&str, Value) {
        let function = &self.call["function"];
        let name = function["name"]
            .as_str()
            .unwrap_or_else(|| panic!("no call in {self:?}"));
        (
            name,
            serde_json::from_str(function["arguments"].as_str().unwrap()).unwrap(),
        )
    }
}

/// Returns the response as soon as it has begun, and the task that owns its connection.
pub(super) async fn open_request(
    model: &ScriptedModel,
    body: &Value,
) -> (Response<Incoming>, JoinHandle<hyper::Result<()>>) {
    let address = model
        .url()
        .trim_start_matches("http://")
        .trim_end_matches("/v1");
    let stream = TokioIo::new(TcpStream::connect(address).await.unwrap());
    let (mut sender, connection) = http1::handshake(stream).await.unwrap();
    let connection = tokio::spawn(connection);
    let request =
        Request::post("/v1/chat/completions").body(Full::new(Bytes::from(body.to_string())));
    (
        sender.send_request(request.unwrap()).await.unwrap(),
        connection,
    )
}

pub(super) async fn post_request(model: &ScriptedModel, body: &Value) -> Completion {
    let (head, body) = open_request(model, body).await.0.into_parts();
    let body = String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap();
    let mut completion = Completion {
        status: head.status.as_u16(),
        json: serde_json::from_str(&body).unwrap_or_default(),
        ..Completion::default()
    };
    for event in body.lines().filter_map(|line| line.strip_prefix("data: ")) {
        let chunk: Value = serde_json::from_str(event).unwrap_or_default();
        let delta = &chunk["choices"][0]["delta"];
        completion.text += delta["content"].as_str().unwrap_or_default();
        completion.reasoning += delta["reasoning_content"].as_str().unwrap_or_default();
        if let Some(call) = delta.pointer("/tool_calls/0") {
            completion.call = call.clone();
        }
        if let Some(usage) = chunk.get("usage") {
            completion.usage = usage.clone();
        }
    }
    completion
}

/// The history of one thread.
#[derive(Clone)]
pub(super) struct Conversation<'a> {
    model: &'a ScriptedModel,
    pub(super) body: Value,
}

impl<'a> Conversation<'a> {
    pub(super) fn new(model: &'a ScriptedModel, tool_names: &[&str]) -> Self {
        let tools = tool_names
            .iter()
            .map(|name| json!({ "function": { "name": name, "parameters": {} } }));
        Self::with_tools(model, tools.collect())
    }

    pub(super) fn with_tools(model: &'a ScriptedModel, tools: Value) -> Self {
        let messages = json!([{ "role": "system", "content": "Be brief." }]);
        Self {
            model,
            body: json!({ "messages": messages, "tools": tools, "stream": true }),
        }
    }

    pub(super) fn push_message(&mut self, message: Value) {
        self.body["messages"].as_array_mut().unwrap().push(message);
    }

    pub(super) fn push_input(&mut self, text: &str) {
        let reminder = "\n<system-reminder>\nChannel: api\n</system-reminder>";
        self.push_message(
            json!({ "role": "user", "content": [{ "text": text }, { "text": reminder }] }),
        );
    }

    pub(super) fn push_result(&mut self, completion: &Completion, result: &str) {
        self.push_message(
            json!({ "role": "tool", "tool_call_id": completion.call["id"], "content": result }),
        );
    }

    pub(super) async fn send(&mut self) -> Completion {
        let completion = post_request(self.model, &self.body).await;
        self.push_message(json!({ "role": "assistant", "content": completion.text }));
        completion
    }

    pub(super) async fn send_input(&mut self, text: &str) -> Completion {
        self.push_input(text);
        self.send().await
    }

    pub(super) async fn send_result(
        &mut self,
        completion: &Completion,
        result: &str,
    ) -> Completion {
        self.push_result(completion, result);
        self.send().await
    }
}
