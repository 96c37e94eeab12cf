//! Relays a client's connection to the real server.
//!
//! The relay gives a test what the fake gives it: an address that survives a restart, connections
//! that it can close, and the messages that passed. It also tells the model when turns start and end.

use std::{collections::HashMap, sync::Arc};

use dotcraft_transport::{BoxTransport, Error, Frame};
use dotcraft_wire::{Method, ThreadId, TurnId, methods::*};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::mpsc;

use super::{declarations::Declarations, process::ServerProcess};
use crate::{
    Message, MessageKind, Traffic,
    chat::Session,
    scripted_model::{PendingOperation, Router},
    state::{ClientId, Outbound, Shared},
};

pub(super) struct Relay {
    shared: Arc<Shared>,
    router: Arc<Router>,
    declarations: Arc<Mutex<Declarations>>,
    client: ClientId,
    outbound: mpsc::UnboundedReceiver<Outbound>,
    /// The requests that await a response, by whether the client sent them and by their id.
    requests: HashMap<(bool, String), (Message, Option<PendingOperation>)>,
}

impl Relay {
    /// Registers the connection, so that the test can close it.
    pub(super) fn new(
        shared: Arc<Shared>,
        router: Arc<Router>,
        declarations: Arc<Mutex<Declarations>>,
    ) -> Self {
        let (outbox, outbound) = mpsc::unbounded_channel();
        let client = shared.update(|server_state| server_state.connect(outbox, false));
        Self {
            shared,
            router,
            declarations,
            client,
            outbound,
            requests: HashMap::new(),
        }
    }

    pub(super) async fn run(
        mut self,
        mut client: BoxTransport,
        process: Arc<ServerProcess>,
    ) -> Result<(), Error> {
        let connecting = self.router.activity.begin_operation();
        let mut server = process.connect().await?;
        drop(connecting);
        loop {
            tokio::select! {
                biased;
                outbound = self.outbound.recv() => match outbound {
                    None => break,
                    Some(Outbound::Message(Message { frame, .. }) | Outbound::Injected(frame)) => client.send(frame).await?,
                    Some(Outbound::GoSilent) => {
                        self.requests.clear();
                        while self.outbound.recv().await.is_some() {}
                    }
                },
                frame = client.next() => match frame {
                    Some(Ok(frame)) => server.send(self.inspect_frame(frame, true)).await?,
                    _ => break,
                },
                frame = server.next() => match frame {
                    Some(Ok(frame)) => client.send(self.inspect_frame(frame, false)).await?,
                    _ => break,
                },
            }
        }
        drop(server);
        client.close().await
    }

    fn inspect_frame(&mut self, frame: Frame, from_client: bool) -> Frame {
        let mut message = Message::parse(frame, |_| None);
        let json = message.json();
        let id = json["id"].to_string();
        match message.kind {
            MessageKind::Request => {
                if message.method() == ThreadUnsubscribe::NAME {
                    self.declarations
                        .lock()
                        .on_unsubscribe(self.client, &json["params"]);
                }
                let operation = from_client.then(|| self.router.activity.begin_operation());
                self.requests
                    .insert((from_client, id), (message.clone(), operation));
            }
            MessageKind::Response
                if let Some((request, _)) = self.requests.remove(&(!from_client, id)) =>
            {
                message.method = request.method.clone();
                self.on_response(request.method(), &request.json()["params"], &json["result"]);
            }
            MessageKind::Notification if !from_client => {
                self.on_notification(message.method(), &json["params"])
            }
            _ => {}
        }
        // The response to a read is all the work that it causes.
        if !matches!(
            message.method(),
            ThreadRead::NAME
                | ThreadList::NAME
                | ThreadTurnsList::NAME
                | ThreadItemsList::NAME
                | "subagent/children/list"
        ) {
            self.router.activity.record_message();
        }
        let release = self.shared.update(|server_state| {
            if from_client {
                self.shared.checks.lock().log(&message);
                if message.method() == Initialized::NAME {
                    server_state
                        .clients
                        .entry(self.client)
                        .and_modify(|client| client.ready = true);
                }
            }
            server_state.release
        });
        self.shared.observers.show(Traffic {
            message: &message,
            from_client,
            release,
        });
        message.frame
    }

    fn on_response(&self, method: &str, params: &Value, result: &Value) {
        if !result.is_null() {
            let attaches = self
                .shared
                .read(|server_state| server_state.rules().attaches);
            self.declarations
                .lock()
                .on_result(self.client, method, params, result, attaches);
        }
        match method {
            TurnStart::NAME | TurnStartOrEnqueue::NAME
                if let Some(turn) = parse_turn(&params["threadId"], &result["turn"]["id"]) =>
            {
                self.router
                    .on_turn_started(turn, list_texts(&params["input"]));
            }
            ItemApprovalRequest::NAME | ItemToolCall::NAME
                if !result.is_null()
                    && let Some(session) = self.find_session(params) =>
            {
                session.add_client_response(method, result.clone());
            }
            ThreadStart::NAME | ThreadResume::NAME | ThreadFork::NAME
                if let Some(thread) = result["thread"]["id"].as_str() =>
            {
                self.store_schemas(&thread.into(), "", &params["dynamicTools"]);
            }
            _ => {}
        }
    }

    fn on_notification(&self, method: &str, params: &Value) {
        let (item, turn) = (&params["item"], &params["turn"]);
        let message = &item["payload"];
        // The model recognizes a turn that the server starts by itself from its request.
        let is_input = item["type"] == "userMessage"
            && message["deliveryMode"] != "guidance"
            && message["triggerKind"].is_null();
        match method {
            ItemCompleted::NAME
                if is_input
                    && let Some(turn) = parse_turn(&params["threadId"], &item["turnId"]) =>
            {
                let texts = match &message["materializedInputParts"] {
                    Value::Null => Vec::from_iter(message["text"].as_str().map(str::to_owned)),
                    parts => list_texts(parts),
                };
                self.router.on_turn_started(turn, texts);
            }
            ItemAgentMessageDelta::NAME if let Some(session) = self.find_session(params) => {
                session.on_text_delivered(params["delta"].as_str().map_or(0, str::len));
            }
            TurnCompleted::NAME | TurnFailed::NAME | TurnCancelled::NAME
                if let Some(turn) = parse_turn(&turn["threadId"], &turn["id"]) =>
            {
                self.router.on_turn_ended(turn);
            }
            _ => {}
        }
    }

    fn find_session(&self, params: &Value) -> Option<Arc<Session>> {
        self.router
            .find_session(&parse_turn(&params["threadId"], &params["turnId"])?)
    }

    fn store_schemas(&self, thread: &ThreadId, prefix: &str, declarations: &Value) {
        for declaration in declarations.as_array().into_iter().flatten() {
            let name = format!(
                "{prefix}{}",
                declaration["name"].as_str().unwrap_or_default()
            );
            self.store_schemas(thread, &format!("{name}__"), &declaration["tools"]);
            if let Some(schema) = declaration.get("inputSchema") {
                self.shared
                    .scripts
                    .lock()
                    .declared_schemas
                    .entry(name)
                    .or_default()
                    .push((thread.clone(), schema.clone()));
            }
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.router.activity.record_message();
        self.declarations.lock().on_disconnect(self.client);
        self.shared
            .update(|server_state| server_state.disconnect(self.client));
    }
}

fn parse_turn(thread_id: &Value, turn_id: &Value) -> Option<(ThreadId, TurnId)> {
    Some((thread_id.as_str()?.into(), turn_id.as_str()?.into()))
}

fn list_texts(parts: &Value) -> Vec<String> {
    let parts = parts.as_array().into_iter().flatten();
    parts
        .filter_map(|part| Some(part["text"].as_str()?.to_owned()))
        .collect()
}
