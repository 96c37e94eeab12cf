//! Where threads come from, which determines whose tools and handlers they use.

use dotcraft_wire::{SessionThread, ThreadId, TurnId};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_CACHED_THREADS: usize = 4096;

#[derive(Clone)]
pub(super) enum ThreadOrigin {
    Root,
    /// With the thread that it was copied from.
    Fork(ThreadId),
    SubAgent(SubAgentOrigin),
}

#[derive(Clone)]
pub(super) struct SubAgentOrigin {
    pub(super) parent: ThreadId,
    /// The turn of `parent` that spawned it.
    pub(super) parent_turn: Option<TurnId>,
    pub(super) root: ThreadId,
}

impl ThreadOrigin {
    pub(super) fn from_header(header: &SessionThread) -> Self {
        match (&header.source.sub_agent, &header.forked_from_id) {
            (Some(source), _) => Self::SubAgent(SubAgentOrigin {
                parent: source.parent_thread_id.clone(),
                parent_turn: source.parent_turn_id.clone(),
                root: source.root_thread_id.clone(),
            }),
            (None, Some(source)) => Self::Fork(source.clone()),
            (None, None) => Self::Root,
        }
    }

    /// The thread whose tools this one can inherit.
    pub(super) fn into_source(self) -> Option<ThreadId> {
        match self {
            Self::Root => None,
            Self::Fork(source) => Some(source),
            Self::SubAgent(origin) => Some(origin.parent),
        }
    }
}

/// A bounded cache. An origin that has been evicted is read again when a request needs it.
#[derive(Default)]
pub(super) struct OriginCache {
    origins: FxHashMap<ThreadId, ThreadOrigin>,
    /// The sub-agents whose next turn has been requested by a turn of ours.
    own_tasks: FxHashSet<ThreadId>,
}

impl OriginCache {
    pub(super) fn get(&self, thread: &ThreadId) -> Option<&ThreadOrigin> {
        self.origins.get(thread)
    }

    pub(super) fn insert(&mut self, thread: ThreadId, origin: ThreadOrigin) {
        if self.origins.len() == MAX_CACHED_THREADS {
            *self = Self::default();
        }
        self.origins.insert(thread, origin);
    }

    pub(super) fn add_own_task(&mut self, sub_agent: &ThreadId) {
        self.own_tasks.insert(sub_agent.clone());
    }

    pub(super) fn take_own_task(&mut self, sub_agent: &ThreadId) -> bool {
        self.own_tasks.remove(sub_agent)
    }

    /// After a disconnect, the next turn that is seen may be any later one.
    pub(super) fn clear_own_tasks(&mut self) {
        self.own_tasks.clear();
    }
}
