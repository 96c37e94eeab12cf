//! A connection, as the server keeps it.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashSet},
};

use dotcraft_transport::Frame;
use dotcraft_wire::{methods::*, *};
use serde::Serialize;
use tokio::sync::{mpsc, oneshot};

use crate::Message;

/// What the model hands to a link.
#[derive(Debug)]
pub(crate) enum Outbound {
    Message(Message),
    /// Bytes that faults do not apply to.
    Injected(Frame),
    GoSilent,
}

pub(crate) type Outbox = mpsc::UnboundedSender<Outbound>;

pub(crate) type ClientId = u64;

/// Decides whether a new connection gets in.
#[derive(Default)]
pub(crate) struct ConnectionFilter {
    pub(crate) attempts: usize,
    pub(crate) refusals: usize,
}

impl ConnectionFilter {
    pub(crate) fn try_accept(&mut self) -> bool {
        self.attempts += 1;
        let accepted = self.refusals == 0;
        self.refusals = self.refusals.saturating_sub(1);
        accepted
    }
}

pub(crate) struct Client {
    pub(crate) hello: Option<InitializeParams>,
    /// Has sent `initialized`.
    pub(crate) ready: bool,
    pub(crate) allows_composition: bool,
    /// The threads whose channels may refer to it.
    pub(crate) threads: BTreeSet<ThreadId>,
    pub(crate) outbox: Outbox,
    pub(crate) opted_out: HashSet<String>,
    pub(crate) is_muted: bool,
    pub(crate) is_silenced: bool,
    pub(crate) held_requests: usize,
    pub(crate) last_request_id: i64,
    pub(crate) pending: BTreeMap<i64, (Cow<'static, str>, Waiter)>,
}

/// What waits for a client's reply.
pub(crate) enum Waiter {
    Prompt {
        thread: ThreadId,
        prompt: String,
    },
    /// A call of a dynamic tool, by its `callId`.
    ToolCall(String),
    Task(oneshot::Sender<Message>),
}

impl Client {
    pub(crate) fn declared(&self, flag: fn(&ClientCapabilities) -> Option<bool>) -> Option<bool> {
        flag(self.hello.as_ref()?.capabilities.as_ref()?)
    }

    pub(crate) fn name(&self) -> &str {
        self.hello
            .as_ref()
            .map_or("", |hello| &hello.client_info.name)
    }

    pub(crate) fn send(&self, outbound: Outbound) {
        if !self.is_muted {
            let _ = self.outbox.send(outbound);
        }
    }

    /// Sends a notification, unless the client has opted out of it.
    pub(crate) fn notify(&self, notification: &Message) {
        let method = notification.method();
        if method == ServerRequestResolved::NAME || !self.opted_out.contains(method) {
            self.send(Outbound::Message(notification.clone()));
        }
    }

    pub(crate) fn request(
        &mut self,
        method: Cow<'static, str>,
        params: &impl Serialize,
        waiter: Waiter,
    ) -> i64 {
        self.request_with(|id| Message::call(Some(id), method, params), waiter)
    }

    pub(crate) fn request_with(
        &mut self,
        write: impl FnOnce(i64) -> Message,
        waiter: Waiter,
    ) -> i64 {
        self.last_request_id += 1;
        let id = self.last_request_id;
        let request = write(id);
        self.pending.insert(id, (request.method.clone(), waiter));
        self.send(Outbound::Message(request));
        id
    }
}
