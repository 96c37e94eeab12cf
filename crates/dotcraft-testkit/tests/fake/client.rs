//! A client that hides nothing: every message stays in the order in which it came.

use std::{collections::VecDeque, time::Duration};

use dotcraft_testkit::{FakeServer, Release};
use dotcraft_transport::{BoxTransport, Transport};
use dotcraft_wire::ThreadId;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::timeout;

pub(crate) use dotcraft_testkit::Release::{V0_5_9, V0_9_9, V0_12_0, V0_14_4};

pub(crate) struct Client {
    transport: BoxTransport,
    last_id: i64,
    unread: VecDeque<Value>,
    pub(crate) server: Value,
}

/// A fake, and a client that has a feed of a new thread.
pub(crate) async fn setup(release: Release) -> (FakeServer, Client, ThreadId) {
    let fake = FakeServer::new(release);
    let mut client = Client::connect(&fake).await;
    let thread = client.start_thread(json!({})).await;
    (fake, client, thread)
}

pub(crate) fn identity() -> Value {
    json!({ "channelName": "sdk", "userId": "me" })
}

pub(crate) fn input(thread: &ThreadId, text: &str) -> Value {
    json!({ "threadId": thread, "input": [{ "type": "text", "text": text }] })
}

pub(crate) fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    base
}

/// The methods of `messages` without the broadcasts that accompany a turn, and `response` for a response.
pub(crate) fn methods(messages: &[Value]) -> Vec<&str> {
    let methods = messages
        .iter()
        .map(|message| message["method"].as_str().unwrap_or("response"));
    methods
        .filter(|method| {
            ![
                "thread/status/changed",
                "thread/runtimeChanged",
                "thread/readState/changed",
            ]
            .contains(method)
        })
        .collect()
}

pub(crate) fn count(messages: &[Value], method: &str) -> usize {
    messages
        .iter()
        .filter(|message| message["method"] == method)
        .count()
}

/// What `pointer` finds in each element of an array.
pub(crate) fn each(array: &Value, pointer: &str) -> Value {
    let elements = array.as_array().unwrap().iter();
    elements
        .map(|element| element.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

/// The payloads of a turn's items of one type.
pub(crate) fn payloads(turn: &Value, kind: &str) -> Value {
    let items = turn["items"].as_array().unwrap().iter();
    items
        .filter(|item| item["type"] == kind)
        .map(|item| item["payload"].clone())
        .collect()
}

pub(crate) fn reply_text(turn: &Value) -> Value {
    each(&payloads(turn, "agentMessage"), "/text")
}

impl Client {
    /// Has not sent `initialize`.
    pub(crate) fn over(transport: impl Transport) -> Self {
        Self {
            transport: Box::new(transport),
            last_id: 0,
            unread: VecDeque::new(),
            server: Value::Null,
        }
    }

    pub(crate) async fn connect(fake: &FakeServer) -> Self {
        Self::over(fake.connect()).greet().await
    }

    pub(crate) async fn greet(self) -> Self {
        self.greet_with(json!({ "requestUserInputSupport": true, "mcpElicitation": true }))
            .await
    }

    pub(crate) async fn greet_with(mut self, capabilities: Value) -> Self {
        let hello = json!({ "clientInfo": { "name": "test", "version": "1" }, "capabilities": capabilities });
        self.server = self.ok("initialize", hello).await;
        self.send(json!({ "method": "initialized" })).await;
        self
    }

    pub(crate) async fn send_text(&mut self, text: String) {
        self.transport.send(text.into()).await.unwrap();
    }

    pub(crate) async fn send(&mut self, message: Value) {
        self.send_text(merged(json!({ "jsonrpc": "2.0" }), message).to_string())
            .await;
    }

    /// Sends a request without waiting. `params` is JSON text, so its order is the caller's.
    pub(crate) async fn request(&mut self, method: &str, params: impl ToString) -> i64 {
        self.last_id += 1;
        let (id, params) = (self.last_id, params.to_string());
        self.send_text(format!(
            r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{params}}}"#
        ))
        .await;
        id
    }

    pub(crate) async fn response(&mut self, id: i64) -> Value {
        self.take(|message| message["method"].is_null() && message["id"] == id)
            .await
    }

    pub(crate) async fn call(&mut self, method: &str, params: impl ToString) -> Value {
        let id = self.request(method, params).await;
        self.response(id).await
    }

    pub(crate) async fn ok(&mut self, method: &str, params: impl ToString) -> Value {
        let mut response = self.call(method, params).await;
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// The error code of a call that must fail.
    pub(crate) async fn refused(&mut self, method: &str, params: impl ToString) -> i64 {
        let params = params.to_string();
        let response = self.call(method, &params).await;
        response["error"]["code"]
            .as_i64()
            .unwrap_or_else(|| panic!("{method} took {params:.300}"))
    }

    pub(crate) async fn answer(&mut self, request: &Value, result: Value) {
        self.send(json!({ "id": request["id"], "result": result }))
            .await;
    }

    pub(crate) async fn answer_with_error(&mut self, request: &Value) {
        self.send(json!({ "id": request["id"], "error": { "code": -32603, "message": "Broken" } }))
            .await;
    }

    /// The next message, or `None` at the end of the connection. Junk comes as a string.
    async fn read(&mut self) -> Option<Value> {
        let frame = self.transport.next().await?.ok()?;
        Some(
            serde_json::from_slice(&frame)
                .unwrap_or_else(|_| String::from_utf8_lossy(&frame).into()),
        )
    }

    /// Takes the first message that is `wanted`, and leaves the others unread.
    pub(crate) async fn take(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&wanted) {
            return self.unread.remove(index).unwrap();
        }
        loop {
            let message = timeout(Duration::from_secs(86_400), self.read()).await;
            match message
                .expect("the message never came")
                .expect("the connection has ended")
            {
                message if wanted(&message) => return message,
                message => self.unread.push_back(message),
            }
        }
    }

    pub(crate) async fn next(&mut self, method: &str) -> Value {
        self.take(|message| message["method"] == method).await
    }

    /// Every unread message, once nothing more comes. Needs the paused clock.
    pub(crate) async fn drain(&mut self) -> Vec<Value> {
        while let Ok(Some(message)) = timeout(Duration::from_millis(1), self.read()).await {
            self.unread.push_back(message);
        }
        self.unread.drain(..).collect()
    }

    /// Every unread message, once the connection has ended.
    pub(crate) async fn until_closed(&mut self) -> Vec<Value> {
        while let Some(message) = self.read().await {
            self.unread.push_back(message);
        }
        self.unread.drain(..).collect()
    }

    /// Opens a thread's feed as the server's release does.
    pub(crate) async fn follow(&mut self, thread: &ThreadId) {
        let subscribes = self.server["capabilities"]["threadSubscriptions"] == true;
        self.ok(
            if subscribes {
                "thread/subscribe"
            } else {
                "thread/resume"
            },
            json!({ "threadId": thread }),
        )
        .await;
    }

    /// Starts a thread and follows it.
    pub(crate) async fn start_thread(&mut self, params: Value) -> ThreadId {
        let started = self
            .ok(
                "thread/start",
                merged(json!({ "identity": identity() }), params),
            )
            .await;
        let thread = started["thread"]["id"].as_str().unwrap().into();
        self.follow(&thread).await;
        self.unread.clear();
        thread
    }

    pub(crate) async fn start(&mut self, thread: &ThreadId, text: &str) -> Value {
        self.ok("turn/start", input(thread, text)).await["turn"].take()
    }

    pub(crate) async fn completed(&mut self) -> Value {
        self.next("turn/completed").await["params"]["turn"].take()
    }

    pub(crate) async fn run(&mut self, thread: &ThreadId, text: &str) -> Value {
        self.start(thread, text).await;
        self.completed().await
    }

    pub(crate) async fn interrupt(&mut self, thread: &ThreadId) {
        self.ok(
            "turn/interrupt",
            json!({ "threadId": thread, "turnId": "turn_001" }),
        )
        .await;
    }
}
