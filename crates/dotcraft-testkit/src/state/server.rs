//! The whole state, and the lock through which the server's handles and tasks share it.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    pin::pin,
    sync::{Arc, OnceLock, Weak},
};

use dotcraft_transport::BoxTransport;
use dotcraft_wire::*;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{
    calls::{PendingCall, Terminal},
    channel::Channel,
    client::{Client, ClientId, ConnectionFilter},
    mcp::Mcp,
    thread::Thread,
    turn::TurnKey,
};
use crate::{
    Release, chat::Session, checks::Checks, fault::Faults, release::Rules, scripts::Scripts,
    traffic::Observers,
};

/// What it iterates or drops is ordered, so that a run on a paused clock repeats exactly.
pub(crate) struct ServerState {
    pub(crate) release: Release,
    /// The `serverInfo.version`, if not the release's own.
    pub(crate) announced_version: Option<String>,
    pub(crate) workspace: String,
    pub(crate) timeouts: bool,
    /// `thread/start` takes a `composition`, if the release has it.
    pub(crate) allows_composition: bool,
    pub(crate) connection_filter: ConnectionFilter,
    /// `None` stands for the built-in catalog.
    pub(crate) models: Option<Result<Vec<ModelCatalogItem>, (ModelListErrorCode, String)>>,
    /// The ids of the configured providers. `None` stands for any.
    pub(crate) providers: Option<Vec<String>>,
    /// The title that the model gives a thread without a name.
    pub(crate) generated_title: Option<String>,
    pub(crate) shared: Weak<Shared>,
    pub(crate) serial: u64,
    pub(crate) id_counts: HashMap<&'static str, u64>,
    pub(crate) clients: BTreeMap<ClientId, Client>,
    pub(crate) threads: BTreeMap<ThreadId, Thread>,
    /// The threads deleted since the last restart.
    pub(crate) deleted_threads: HashSet<ThreadId>,
    /// Apart from `threads`, because a client can subscribe to a thread that does not exist.
    pub(crate) channels: BTreeMap<ThreadId, Channel>,
    /// The matches of the last `thread/list`, so that paging does not filter and sort each time.
    pub(crate) listing: Option<Listing>,
    pub(crate) always_approved: HashSet<String>,
    /// The calls of dynamic tools that await a response, by `callId`.
    pub(crate) tool_calls: BTreeMap<String, PendingCall>,
    /// The content of the files that the agent has written, by path.
    pub(crate) files: HashMap<String, String>,
    pub(crate) terminals: Vec<Terminal>,
    pub(crate) mcp: Mcp,
}

impl ServerState {
    pub(crate) fn new(release: Release, shared: Weak<Shared>) -> Self {
        Self {
            release,
            announced_version: None,
            workspace: "/workspace".to_owned(),
            timeouts: true,
            allows_composition: false,
            connection_filter: Default::default(),
            models: None,
            providers: None,
            generated_title: None,
            shared,
            serial: 0,
            id_counts: HashMap::new(),
            clients: BTreeMap::new(),
            threads: BTreeMap::new(),
            deleted_threads: HashSet::new(),
            channels: BTreeMap::new(),
            listing: None,
            always_approved: HashSet::new(),
            tool_calls: BTreeMap::new(),
            files: HashMap::new(),
            terminals: Vec::new(),
            mcp: Default::default(),
        }
    }

    pub(crate) fn rules(&self) -> &'static Rules {
        self.release.rules()
    }

    /// A number that is larger than every one before it.
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// A new id, such as `thread_000001`.
    pub(crate) fn next_id(&mut self, prefix: &'static str) -> String {
        let count = self.id_counts.entry(prefix).or_default();
        *count += 1;
        format!("{prefix}_{count:06}")
    }

    /// Updates the state after `delay`, if the server still exists.
    pub(crate) fn after(
        &self,
        delay: std::time::Duration,
        update: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let (shared, sleep) = (self.shared.clone(), tokio::time::sleep(delay));
        tokio::spawn(async move {
            sleep.await;
            if let Some(shared) = shared.upgrade() {
                shared.update(update);
            }
        });
    }
}

/// The threads that match a filter, with their `activity`, newest first.
pub(crate) struct Listing {
    pub(crate) filter: ThreadListParams,
    pub(crate) matches: Vec<(u64, ThreadId)>,
}

/// The test's own code (scripts, stubs, predicates) never runs under one of these locks.
/// `server_state` is taken before `checks` and `scripts`.
pub(crate) struct Shared {
    server_state: Mutex<ServerState>,
    changed: Notify,
    pub(crate) checks: Mutex<Checks>,
    pub(crate) scripts: Mutex<Scripts<TurnContext>>,
    pub(crate) faults: Faults,
    pub(crate) observers: Observers,
    /// Serves each connection in place of the model, if a real server is behind this one.
    pub(crate) relay: OnceLock<Box<ServeConnection>>,
}

type ServeConnection = dyn Fn(Arc<Shared>, BoxTransport) -> BoxFuture<'static, Result<(), dotcraft_transport::Error>>
    + Send
    + Sync;

impl Shared {
    pub(crate) fn new(release: Release) -> Arc<Self> {
        Arc::new_cyclic(|shared| Self {
            server_state: Mutex::new(ServerState::new(release, shared.clone())),
            changed: Notify::new(),
            checks: Mutex::default(),
            scripts: Mutex::new(Scripts::new()),
            faults: Faults::default(),
            observers: Observers::default(),
            relay: OnceLock::new(),
        })
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&ServerState) -> T) -> T {
        read(&self.server_state.lock())
    }

    pub(crate) fn update<T>(&self, update: impl FnOnce(&mut ServerState) -> T) -> T {
        let result = update(&mut self.server_state.lock());
        self.changed.notify_waiters();
        result
    }

    /// Waits until `probe` finds something, trying again after each update.
    pub(crate) async fn until<T>(&self, mut probe: impl FnMut(&ServerState) -> Option<T>) -> T {
        loop {
            let changed = pin!(self.changed.notified());
            if let Some(found) = self.read(&mut probe) {
                return found;
            }
            changed.await;
        }
    }
}

/// The turn in which a script runs.
pub(crate) struct TurnContext {
    pub(crate) shared: Arc<Shared>,
    pub(crate) run: TurnKey,
    pub(crate) message: UserMessagePayload,
    /// Set if the script plays for a scripted model.
    pub(crate) session: Option<Arc<Session>>,
}
