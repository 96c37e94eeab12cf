//! Connections: their capabilities, and the requests that the server sends them.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashSet},
};

use dotcraft_wire::*;
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::oneshot;

use crate::{
    Message, MessageKind, ReplyError,
    release::Overload,
    state::{Client, ClientId, Outbound, Outbox, ServerState, Waiter},
};

/// A request that is on its way to a client.
pub(crate) struct Asked {
    pub(crate) id: i64,
    reply: oneshot::Receiver<Message>,
}

impl Asked {
    pub(crate) async fn reply<T: DeserializeOwned>(self) -> Result<T, ReplyError> {
        self.reply
            .await
            .map_err(|_| ReplyError::Disconnected)?
            .outcome()
    }
}

impl ServerState {
    pub(crate) fn connect(&mut self, outbox: Outbox, allows_composition: bool) -> ClientId {
        let id = self.next_serial();
        let client = Client {
            hello: None,
            ready: false,
            allows_composition: allows_composition || self.allows_composition,
            threads: BTreeSet::new(),
            outbox,
            opted_out: HashSet::new(),
            is_muted: false,
            is_silenced: false,
            held_requests: 0,
            last_request_id: 0,
            pending: BTreeMap::new(),
        };
        self.clients.insert(id, client);
        id
    }

    pub(crate) fn disconnect(&mut self, id: ClientId) {
        let Some(client) = self.clients.remove(&id) else {
            return;
        };
        for thread in &client.threads {
            self.drop_streams(id, thread);
        }
        for (_, waiter) in client.pending.into_values() {
            match waiter {
                Waiter::Prompt { thread, prompt } => {
                    self.prompt_went_unanswered(id, &thread, &prompt)
                }
                Waiter::ToolCall(call_id) => self.on_tool_recipient_lost(&call_id),
                Waiter::Task(_) => {}
            }
        }
        for thread in &client.threads {
            self.decline_without_starter(thread);
        }
    }

    pub(crate) fn client(&self, id: ClientId) -> Option<&Client> {
        self.clients.get(&id)
    }

    pub(crate) fn client_ids(&self) -> Vec<ClientId> {
        self.clients.keys().copied().collect()
    }

    pub(crate) fn newest_ready(&self) -> Option<ClientId> {
        self.clients
            .iter()
            .rev()
            .find(|(_, client)| client.ready)
            .map(|(id, _)| *id)
    }

    /// Whether a client is connected and has declared `flag`.
    pub(super) fn declares(
        &self,
        id: ClientId,
        flag: fn(&ClientCapabilities) -> Option<bool>,
    ) -> bool {
        self.client(id).and_then(|client| client.declared(flag)) == Some(true)
    }

    pub(crate) fn send(&self, id: ClientId, outbound: Outbound) {
        if let Some(client) = self.client(id) {
            client.send(outbound);
        }
    }

    pub(super) fn notify(&self, id: ClientId, notification: &Message) {
        if let Some(client) = self.client(id) {
            client.notify(notification);
        }
    }

    /// Sends a request. Its reply is [`ReplyError::Disconnected`] if the client is gone.
    pub(crate) fn ask(
        &mut self,
        id: ClientId,
        method: Cow<'static, str>,
        params: &impl Serialize,
    ) -> Asked {
        self.ask_with(id, |request| Message::call(Some(request), method, params))
    }

    /// Like [`ask`](Self::ask), for a request that `write` makes from its id.
    pub(crate) fn ask_with(&mut self, id: ClientId, write: impl FnOnce(i64) -> Message) -> Asked {
        let (sender, reply) = oneshot::channel();
        let client = self.clients.get_mut(&id);
        let id = client.map_or(0, |client| client.request_with(write, Waiter::Task(sender)));
        Asked { id, reply }
    }

    /// The method of a request that a client has yet to answer.
    pub(crate) fn asked(&self, client: ClientId, request: i64) -> Option<Cow<'static, str>> {
        Some(self.client(client)?.pending.get(&request)?.0.clone())
    }

    pub(super) fn take_reply(&mut self, client: ClientId, reply: &Message) {
        let request = reply.envelope().and_then(|envelope| envelope.numeric_id());
        match request.and_then(|request| self.clients.get_mut(&client)?.pending.remove(&request)) {
            Some((_, Waiter::Task(task))) => drop(task.send(reply.clone())),
            Some((_, Waiter::ToolCall(call_id))) => self.on_tool_response(&call_id, reply),
            Some((_, Waiter::Prompt { thread, prompt })) => {
                self.answer_prompt(client, &thread, &prompt, reply);
            }
            None => {}
        }
    }

    /// From now on, nothing reaches the client.
    pub(crate) fn mute(&mut self, id: ClientId) {
        self.clients
            .entry(id)
            .and_modify(|client| client.is_muted = true);
    }

    /// From now on, nothing passes in either direction.
    pub(crate) fn silence(&mut self, id: ClientId) {
        self.send(id, Outbound::GoSilent);
        self.clients
            .entry(id)
            .and_modify(|client| (client.is_muted, client.is_silenced) = (true, true));
    }

    pub(crate) fn is_receiving(&self, id: ClientId) -> bool {
        self.client(id).is_some_and(|client| !client.is_silenced)
    }

    /// The fake handles a request at once, so only those that a fault holds count as unfinished.
    pub(crate) fn count_held(&mut self, id: ClientId, message: &Message) {
        let count = usize::from(message.kind == MessageKind::Request);
        self.clients
            .entry(id)
            .and_modify(|client| client.held_requests += count);
    }

    pub(crate) fn release_held(&mut self, id: ClientId, message: &Message) {
        let count = usize::from(message.kind == MessageKind::Request);
        self.clients
            .entry(id)
            .and_modify(|client| client.held_requests -= count);
    }

    pub(crate) fn is_overloaded(&self, id: ClientId, message: &Message) -> bool {
        let held = |client: &Client| client.held_requests;
        message.kind == MessageKind::Request
            && match self.rules().overload {
                Overload::AcrossConnections(limit) => {
                    self.clients.values().map(held).sum::<usize>() >= limit
                }
                Overload::PerConnection(limit) => self.client(id).map_or(0, held) >= limit,
            }
    }
}
