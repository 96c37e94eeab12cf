//! The data behind the registry's lock.

use std::{
    any::Any,
    collections::VecDeque,
    mem,
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use dotcraft_wire::ThreadId;
use rustc_hash::FxHashMap;
use tokio::time::Instant;

use super::{
    effect::Effect,
    entry::{ThreadCallbacks, ThreadEntry},
    origins::{OriginCache, ThreadOrigin},
    reply::MemoryBudget,
};
use crate::{
    Error, Handlers,
    callbacks::ReplyRouter,
    connection::Connection,
    events::Sender,
    state::{Action, Id, StateInput},
};

/// The key of the entry for requests that name no thread.
pub(super) const NO_THREAD: &str = "";

/// Clones share one counter, so ids can be allocated with or without the lock.
#[derive(Clone, Default)]
pub(super) struct IdAllocator(Arc<AtomicU64>);

impl IdAllocator {
    pub(super) fn allocate_id(&self) -> Id {
        Id(self.0.fetch_add(1, Relaxed))
    }
}

pub(super) struct Table {
    pub(super) threads: FxHashMap<ThreadId, Box<ThreadEntry>>,
    pub(super) handlers: Handlers,
    /// The client-wide notification streams, each for one method or for all.
    pub(super) streams: Vec<(Option<&'static str>, Sender)>,
    pub(super) connection: Option<Arc<Connection>>,
    pub(super) is_closing: bool,
    /// Set once the client has ended.
    pub(super) end_cause: Option<Error>,
    /// The number of [`Effect::LookUp`]s in progress.
    pub(super) lookup_count: usize,
    pub(super) origins: OriginCache,
    /// The client that this registry belongs to, for the weak handles that tools get.
    pub(super) client: Weak<dyn Any + Send + Sync>,
    pub(super) memory_budget: MemoryBudget,
    pub(super) ids: IdAllocator,
    pub(super) router: Weak<dyn ReplyRouter>,

    /// The time of the current transaction.
    pub(super) now: Instant,
    /// Inputs that the current transaction has yet to dispatch.
    pub(super) queued_inputs: VecDeque<(ThreadId, StateInput)>,
    /// What the current transaction has deferred until unlocking.
    pub(super) effects: Vec<Effect>,
    /// Empty, and kept for its capacity.
    pub(super) action_buffer: Vec<Action>,
}

impl Table {
    pub(super) fn new(handlers: Handlers, ids: IdAllocator, router: Weak<dyn ReplyRouter>) -> Self {
        Self {
            threads: FxHashMap::default(),
            handlers,
            streams: Vec::new(),
            connection: None,
            is_closing: false,
            end_cause: None,
            lookup_count: 0,
            origins: OriginCache::default(),
            client: Weak::<()>::new(),
            memory_budget: MemoryBudget::new(),
            ids,
            router,
            now: Instant::now(),
            queued_inputs: VecDeque::new(),
            effects: Vec::new(),
            action_buffer: Vec::new(),
        }
    }

    pub(super) fn get_or_insert(&mut self, thread: &ThreadId) -> &mut ThreadEntry {
        let entry = self.threads.entry(thread.clone());
        entry.or_insert_with(|| Box::new(ThreadEntry::new(thread.clone(), self.now)))
    }

    pub(super) fn get_origin(&self, thread: &ThreadId) -> Option<ThreadOrigin> {
        self.origins.get(thread).cloned().or_else(|| {
            let header = self.threads.get(thread)?.state.snapshot()?;
            Some(ThreadOrigin::from_header(header))
        })
    }

    /// Runs `function` after unlocking. Every `tracing` call in a transaction goes through this.
    pub(super) fn run_after_unlock(&mut self, function: impl FnOnce() + Send + 'static) {
        self.effects.push(Effect::Run(Box::new(function)));
    }

    /// For a `value` that can own application code, whose destructor may lock the registry.
    pub(super) fn drop_after_unlock(&mut self, value: impl Send + 'static) {
        self.run_after_unlock(|| drop(value));
    }

    pub(super) fn set_connection(&mut self, connection: Option<Arc<Connection>>) {
        // A connection owns the application's layers.
        let previous = mem::replace(&mut self.connection, connection);
        self.drop_after_unlock(previous);
    }

    /// Queues `input` for `thread`, which ignores it if it has no state by then.
    pub(super) fn queue_input(&mut self, thread: &ThreadId, input: StateInput) {
        self.queued_inputs.push_back((thread.clone(), input));
    }

    pub(super) fn queue_for_all(&mut self, create_input: impl Fn() -> StateInput) {
        let threads = self.threads.keys();
        let inputs = threads.map(|thread| (thread.clone(), create_input()));
        self.queued_inputs.extend(inputs);
    }

    /// Queues an input for `thread` and for each of its sub-agents.
    pub(super) fn queue_for_subtree(
        &mut self,
        thread: &ThreadId,
        create_input: impl Fn() -> StateInput,
    ) {
        let entry = self.threads.get(thread);
        let sub_agents = entry.into_iter().flat_map(|entry| &entry.sub_agents);
        let subtree = [thread].into_iter().chain(sub_agents);
        let inputs = subtree.map(|thread| (thread.clone(), create_input()));
        self.queued_inputs.extend(inputs);
    }

    pub(super) fn install_callbacks(&mut self, thread: &ThreadId, callbacks: ThreadCallbacks) {
        let entry = self.get_or_insert(thread);
        let previous_handlers = entry.handlers.extend(callbacks.handlers);
        let previous_tools = callbacks.tools.map(|tools| {
            let previous_callable = entry.callable_tools.clone();
            entry.callable_tools.extend(tools.clone());
            (previous_callable, mem::replace(&mut entry.tools, tools))
        });
        self.drop_after_unlock((previous_handlers, previous_tools));
    }
}
