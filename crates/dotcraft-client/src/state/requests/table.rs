//! The server's requests about one thread, indexed by key and by status.

use std::collections::{BTreeMap, BTreeSet};

use dotcraft_transport::Id as RpcId;
use dotcraft_wire::TurnId;
use rustc_hash::FxHashMap;
use tokio::time::Instant;

use crate::{
    callbacks::RequestKind,
    state::{Id, Reply},
};

/// The members of a server request that the state needs.
pub(crate) struct OpenRequest {
    pub(crate) kind: RequestKind,
    pub(crate) turn: Option<TurnId>,
    /// A prompt's `requestId` or a tool call's `callId`. A replay and the resolving item repeat it.
    pub(crate) key: Option<String>,
    pub(crate) rpc_id: RpcId,
    /// An approval that expires blocks every later event of its thread until this client replies.
    pub(crate) expires: bool,
}

/// ```text
/// Parked → Pending → Offered → Shown → Replied
///             ↑         ├→ Unhandled (a prompt that is left to other clients)
///             └─────────┼← Unclaimed
///                       └→ Declining → Declined
/// ```
///
/// A reply in any status removes the request, unless the diagram names a status that follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Not offered, since handlers are about to be installed or nothing follows the thread.
    Parked,
    /// To be offered. A tool call that no handler took first waits until it is known whether its
    /// turn is ours.
    Pending,
    /// A handler has it.
    Offered,
    /// The views have it.
    Shown,
    Unhandled(UnhandledReason),
    /// A replayed call of a tool that this client lacks. Another client may still answer it.
    Unclaimed,
    /// The reply is kept until the request is resolved, since a disconnect can lose it.
    Replied,
    /// A call in our own turn was declined, and a round trip is confirming that the decline arrived.
    Declining,
    Declined,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UnhandledReason {
    NoHandler,
    /// The handler failed, or dropped its responder.
    NoAnswer,
    Abstained,
}

pub(super) struct Request {
    pub(super) message: OpenRequest,
    pub(super) received_at: Instant,
    /// The server keeps it open through a disconnect, and sends it again after a resume.
    pub(super) is_replayable: bool,
    /// It may also have been sent to a connection that has since been lost.
    pub(super) may_be_replay: bool,
    /// It is a tool call that has been offered, and that no handler took.
    pub(super) was_unhandled: bool,
    /// Set in [`Status::Replied`].
    pub(super) reply: Option<Reply>,
}

#[derive(Default)]
pub(super) struct RequestTable {
    requests: BTreeMap<Id, (Request, Status)>,
    by_key: FxHashMap<String, BTreeSet<Id>>,
    by_status: BTreeSet<(Status, Id)>,
    /// The requests whose connection has been lost, and that have not been replayed yet.
    pub(super) detached: BTreeSet<Id>,
}

impl RequestTable {
    pub(super) fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub(super) fn get(&self, id: Id) -> Option<(&Request, Status)> {
        let (request, status) = self.requests.get(&id)?;
        Some((request, *status))
    }

    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut Request> {
        self.requests.get_mut(&id).map(|(request, _)| request)
    }

    pub(super) fn get_newest(&self) -> Option<&Request> {
        let (_, (request, _)) = self.requests.last_key_value()?;
        Some(request)
    }

    pub(super) fn insert(&mut self, id: Id, request: Request, status: Status) {
        if let Some(key) = &request.message.key {
            self.by_key.entry(key.clone()).or_default().insert(id);
        }
        self.by_status.insert((status, id));
        self.requests.insert(id, (request, status));
    }

    pub(super) fn set_status(&mut self, id: Id, new_status: Status) {
        if let Some((_, status)) = self.requests.get_mut(&id) {
            self.by_status.remove(&(*status, id));
            self.by_status.insert((new_status, id));
            *status = new_status;
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        let Some((request, status)) = self.requests.remove(&id) else {
            return;
        };
        self.by_status.remove(&(status, id));
        self.detached.remove(&id);
        if let Some(key) = request.message.key
            && let Some(ids) = self.by_key.get_mut(&key)
            && ids.remove(&id)
            && ids.is_empty()
        {
            self.by_key.remove(&key);
        }
    }

    /// Oldest first.
    pub(super) fn iter_status(&self, status: Status) -> impl Iterator<Item = Id> {
        let range = (status, Id(0))..=(status, Id(u64::MAX));
        self.by_status.range(range).map(|(_, id)| *id)
    }

    pub(super) fn has_status(&self, status: Status) -> bool {
        self.iter_status(status).next().is_some()
    }

    pub(super) fn list_by_status(&self, status: Status) -> Vec<Id> {
        self.iter_status(status).collect()
    }

    pub(super) fn list_by_key(&self, kind: RequestKind, turn: &TurnId, key: &str) -> Vec<Id> {
        let ids = self.by_key.get(key).into_iter().flatten().copied();
        ids.filter(|id| {
            let message = &self.requests[id].0.message;
            message.kind == kind && message.turn.as_ref() == Some(turn)
        })
        .collect()
    }

    pub(super) fn list_matching(&self, predicate: impl Fn(&OpenRequest) -> bool) -> Vec<Id> {
        let requests = self.requests.iter();
        requests
            .filter(|(_, (request, _))| predicate(&request.message))
            .map(|(id, _)| *id)
            .collect()
    }
}
