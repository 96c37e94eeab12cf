//! A thread's state, with the channels and closures that its ids refer to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use dotcraft_transport::Responder;
use dotcraft_wire::{ThreadId, TurnId};
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;
use tokio::{
    sync::{OwnedSemaphorePermit, oneshot, watch},
    time::Instant,
};
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::AbortOnDropHandle,
};
use tracing::Span;

use super::status::RunStatus;
use crate::{
    Error, Handlers, Prompt, Result, Tool,
    connection::CloseDelay,
    events::Sender,
    state::{Id, OwnTurn, ThreadState},
    tools::ToolSet,
};

pub(super) struct ThreadEntry {
    pub(super) state: ThreadState,
    pub(super) waiters: FxHashMap<Id, Waiter>,
    pub(super) streams: FxHashMap<Id, Sender>,
    /// Boxed, since the smallest map allocates four slots.
    pub(super) runs: FxHashMap<Id, Box<RunEntry>>,
    pub(super) requests: FxHashMap<Id, RequestPort>,

    pub(super) handlers: Handlers,
    pub(super) tools: ToolSet,
    /// `tools`, plus replaced tools and those of runs: a turn keeps the tools that it began with.
    pub(super) callable_tools: ToolSet,
    /// One channel for each view. Receivers of a shared channel would wake in a random order.
    pub(super) views: Vec<watch::Sender<BTreeMap<u64, Prompt>>>,

    /// Set while this is a sub-agent that the registry follows.
    pub(super) parent_link: Option<Box<ParentLink>>,
    /// The followed sub-agents at any depth. A sub-agent is followed only while it works.
    pub(super) sub_agents: BTreeSet<ThreadId>,
    /// The last activity of a sub-agent that has since been released.
    pub(super) sub_agent_activity: Option<Instant>,
    /// What the sub-agents were last synchronized with: `needs_events`, and the running own turn.
    pub(super) last_summary: Option<(bool, Option<OwnTurn>)>,

    /// Dropping it cancels the latest `thread/resume`, unless that has been written.
    pub(super) resume_guard: Option<DropGuard>,
    pub(super) timer: Option<(Instant, AbortOnDropHandle<()>)>,
    pub(super) close_delay: Option<CloseDelay>,
}

/// The handlers and tools that the application adds to a thread.
#[derive(Default)]
pub(crate) struct ThreadCallbacks {
    pub(crate) handlers: Handlers,
    /// If set, replaces the thread's tools.
    pub(crate) tools: Option<ToolSet>,
}

pub(super) struct ParentLink {
    /// The thread whose handlers and tools the sub-agent uses.
    pub(super) ancestor: ThreadId,
    /// The handle through which the registry retains the sub-agent.
    pub(super) handle: Id,
    /// The nearest retained thread above it, which may be a sub-agent too.
    pub(super) parent: ThreadId,
    /// The turn of `parent` that spawned it, if known.
    pub(super) spawning_turn: Option<TurnId>,
}

pub(super) struct Waiter {
    pub(super) done: oneshot::Sender<Result<()>>,
    pub(super) callbacks: ThreadCallbacks,
}

pub(super) struct RunEntry {
    pub(super) status: Arc<RunStatus>,
    /// In an `Arc`, since cloning a `Span` calls the subscriber.
    pub(super) span: Arc<Span>,
    /// The application's token, and the task that waits for its cancellation.
    pub(super) token: Option<(CancellationToken, AbortOnDropHandle<()>)>,
    pub(super) tool: Option<Tool>,
    /// Dropping it cancels the request that carries the input, unless that has been written.
    pub(super) send_guard: Option<DropGuard>,
}

pub(super) struct RequestPort {
    pub(super) method: Arc<str>,
    pub(super) params: Box<RawValue>,
    /// `None` from a disconnect until the server replays the request, and for an asynchronous question.
    pub(super) responder: Option<Responder>,
    /// Set while a handler or the views have the request.
    pub(super) cancellation: Option<CancellationToken>,
    /// Its key among the prompts of the views, while they show it.
    pub(super) view_key: Option<u64>,
    pub(super) _memory_permit: Option<OwnedSemaphorePermit>,
}

impl ThreadEntry {
    pub(super) fn new(id: ThreadId, now: Instant) -> Self {
        Self {
            state: ThreadState::new(id, now),
            waiters: FxHashMap::default(),
            streams: FxHashMap::default(),
            runs: FxHashMap::default(),
            requests: FxHashMap::default(),
            handlers: Handlers::default(),
            tools: ToolSet::default(),
            callable_tools: ToolSet::default(),
            views: Vec::new(),
            parent_link: None,
            sub_agents: BTreeSet::new(),
            sub_agent_activity: None,
            last_summary: None,
            resume_guard: None,
            timer: None,
            close_delay: None,
        }
    }

    pub(super) fn ancestor(&self) -> Option<&ThreadId> {
        Some(&self.parent_link.as_ref()?.ancestor)
    }

    pub(super) fn close_stream(&mut self, stream: Id, error: Option<Error>) {
        if let Some(sender) = self.streams.remove(&stream) {
            sender.close(error);
        }
    }

    pub(super) fn list_cancelled_runs(&self) -> impl Iterator<Item = Id> {
        self.runs.iter().filter_map(|(id, port)| {
            let (token, _) = port.token.as_ref()?;
            token.is_cancelled().then_some(*id)
        })
    }
}
