//! The operations that handles perform on the registry.

use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, Weak, atomic::Ordering::Relaxed},
};

use dotcraft_transport::Request;
use dotcraft_wire::{SessionThread, ThreadId, ThreadReadResult, TurnId};
use tokio::sync::{oneshot, watch};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{
    entry::{RunEntry, ThreadCallbacks, Waiter},
    requests,
    shared::Registry,
    spans::create_run_span,
    status::RunStatus,
    turn_responses::TurnRequest,
};
use crate::{
    Error, Handlers, Prompt, Result, Tool,
    callbacks::RequestKind,
    connection::Hook,
    events::Sender,
    release::Release,
    state::{Id, Origin, RunOptions, StateInput},
    tools::ToolSet,
};

/// Represents a handle, run or waiter of the application, and notifies the state when dropped.
pub(crate) struct Guard {
    registry: Registry,
    pub(crate) thread: ThreadId,
    pub(crate) id: Id,
    on_drop: fn(Id) -> StateInput,
}

impl Guard {
    pub(crate) fn dispatch(&self, create_input: fn(Id) -> StateInput) {
        self.registry.dispatch(&self.thread, create_input(self.id));
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.dispatch(self.on_drop);
    }
}

/// The parameters of a new run.
pub(crate) struct Launch {
    pub(crate) origin: Origin,
    pub(crate) options: Box<RunOptions>,
    pub(crate) token: Option<CancellationToken>,
    pub(crate) tool: Option<Tool>,
    pub(crate) events: Option<Sender>,
}

impl Registry {
    pub(crate) fn create_guard(&self, thread: &ThreadId, on_drop: fn(Id) -> StateInput) -> Guard {
        Guard {
            registry: self.clone(),
            thread: thread.clone(),
            id: self.0.ids.allocate_id(),
            on_drop,
        }
    }

    /// Retains the state of `thread`, with its tools and handlers, until the guard is dropped.
    pub(crate) fn add_handle(&self, thread: &ThreadId) -> Guard {
        let handle = self.create_guard(thread, StateInput::DropHandle);
        let input = StateInput::AddHandle(handle.id);
        self.transact(|transaction| transaction.apply_inputs(thread, [input]));
        handle
    }

    /// Like [`add_handle`](Self::add_handle), but returns `None` unless a handle or run retains `thread`.
    pub(crate) fn add_handle_if_retained(&self, thread: &ThreadId) -> Option<Guard> {
        let handle = self.create_guard(thread, StateInput::DropHandle);
        let is_retained = self.transact(|transaction| {
            let entry = transaction.table.threads.get(thread);
            let is_retained = entry.is_some_and(|entry| entry.state.is_retained());
            if is_retained {
                transaction.dispatch(thread, StateInput::AddHandle(handle.id));
            }
            is_retained
        });
        is_retained.then_some(handle)
    }

    /// Sets the client that [`ToolContext::thread`](crate::ToolContext::thread) refers to.
    pub(crate) fn set_client(&self, client: Weak<dyn Any + Send + Sync>) {
        self.transact(|transaction| transaction.table.client = client);
    }

    /// Registers a thread that the server has just created, and returns its first handle.
    pub(crate) fn register_thread(
        &self,
        thread: &ThreadId,
        created: StateInput,
        callbacks: ThreadCallbacks,
    ) -> Guard {
        let handle = self.create_guard(thread, StateInput::DropHandle);
        let inputs = [
            StateInput::AddHandle(handle.id),
            created,
            StateInput::Listen(handle.id),
        ];
        self.transact(|transaction| {
            transaction.table.install_callbacks(thread, callbacks);
            transaction.apply_inputs(thread, inputs);
        });
        handle
    }

    /// Dispatches `input`, and waits for the state to report that `guard` is done.
    pub(crate) async fn wait(
        &self,
        guard: &Guard,
        input: StateInput,
        callbacks: ThreadCallbacks,
        events: Option<Sender>,
    ) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        self.transact(|transaction| {
            let entry = transaction.table.get_or_insert(&guard.thread);
            entry.waiters.insert(guard.id, Waiter { done, callbacks });
            entry
                .streams
                .extend(events.map(|sender| (guard.id, sender)));
            transaction.apply_inputs(&guard.thread, [input]);
        });
        outcome.await.unwrap_or_else(|_| Err(Error::closed()))
    }

    /// Waits until the feed is open or closed, as the handles require. Returns at once while
    /// disconnected.
    pub(crate) async fn await_feed(&self, thread: &ThreadId) -> Result<()> {
        let guard = self.create_guard(thread, StateInput::Dropped);
        let input = StateInput::AwaitFeed(guard.id);
        self.wait(&guard, input, ThreadCallbacks::default(), None)
            .await
    }

    pub(crate) fn launch(&self, guard: &Guard, run: Launch) -> Arc<RunStatus> {
        let (thread, id) = (&guard.thread, guard.id);
        let status = Arc::<RunStatus>::default();
        let watch_token = |token: CancellationToken| {
            let (registry, thread) = (self.clone(), thread.clone());
            let cancelled = token.clone().cancelled_owned();
            let watcher = self.0.link.runtime.spawn(async move {
                cancelled.await;
                registry.dispatch(&thread, StateInput::Stop(id));
            });
            (token, AbortOnDropHandle::new(watcher))
        };
        let port = Box::new(RunEntry {
            status: status.clone(),
            span: Arc::new(create_run_span(thread)),
            token: run.token.map(watch_token),
            tool: run.tool,
            send_guard: None,
        });
        self.transact(|transaction| {
            // Checked under the lock: the watcher's `Stop` is ignored if it precedes the run.
            let is_cancelled = port.token.as_ref().is_some_and(|(it, _)| it.is_cancelled());
            let entry = transaction.table.get_or_insert(thread);
            entry.runs.insert(id, port);
            entry.streams.extend(run.events.map(|sender| (id, sender)));
            let start = StateInput::Run(id, run.origin, run.options);
            let stop = is_cancelled.then_some(StateInput::Stop(id));
            transaction.apply_inputs(thread, [start].into_iter().chain(stop));
        });
        status
    }

    pub(crate) fn snapshot(&self, thread: &ThreadId) -> Option<Arc<SessionThread>> {
        self.read_entry(thread, |entry| entry.state.snapshot().cloned())
    }

    pub(crate) fn get_run_text(&self, run: &Guard) -> Option<String> {
        self.read_entry(&run.thread, |entry| entry.state.get_run_text(run.id))
    }

    pub(crate) fn running_turn(&self, thread: &ThreadId) -> Option<TurnId> {
        self.read_entry(thread, |entry| entry.state.running_turn().cloned())
    }

    /// The names of the enabled MCP servers that the application has added to `thread`.
    pub(crate) fn added_mcp_server_names(&self, thread: &ThreadId) -> Vec<String> {
        let names = self.read_entry(thread, |entry| {
            let servers = entry.state.added_mcp_servers().iter();
            let enabled = servers.filter(|it| it.enabled != Some(false));
            Some(enabled.filter_map(|it| it.name.clone()).collect())
        });
        names.unwrap_or_default()
    }

    pub(crate) fn tools(&self, thread: &ThreadId) -> ToolSet {
        self.read_entry(thread, |entry| Some(entry.tools.clone()))
            .unwrap_or_default()
    }

    /// Returns a hook that applies a `thread/read` response to the snapshot, in wire order.
    pub(crate) fn create_header_hook(&self, thread: &ThreadId) -> Hook {
        let requested_at = self.read_entry(thread, |entry| Some(entry.state.sequence()));
        let requested_at = requested_at.unwrap_or_default();
        let (registry, thread) = (self.clone(), thread.clone());
        Arc::new(move |response| {
            if let Ok(Ok(read)) = response.decode::<ThreadReadResult>() {
                registry.dispatch(
                    &thread,
                    StateInput::Header(Box::new(read.thread), requested_at),
                );
            }
        })
    }

    /// For a `request` that no run has sent: returns a hook that records which turn it starts,
    /// interrupts or rolls back.
    pub(crate) fn create_turn_hook(&self, request: &Request, release: Release) -> Option<Hook> {
        let (registry, request) = (self.clone(), TurnRequest::parse(request, release)?);
        Some(Arc::new(move |response| {
            let thread = &request.thread;
            match request.create_input(registry.0.ids.allocate_id(), response) {
                Some(
                    input @ (StateInput::UntrackedInterruptAccepted(_) | StateInput::Event(_)),
                ) => registry.dispatch(thread, input),
                Some(input) => registry.transact(|it| it.apply_inputs(thread, [input])),
                None => {}
            }
        }))
    }

    /// Adds `handlers` to `thread`, or to the whole client if that is `None`.
    pub(crate) fn add_handlers(&self, thread: Option<&ThreadId>, handlers: Handlers) {
        self.transact(|transaction| {
            let table = &mut *transaction.table;
            if let Some(thread) = thread {
                let tools = None;
                table.install_callbacks(thread, ThreadCallbacks { handlers, tools });
                table.queue_for_subtree(thread, || StateInput::HandlersAdded);
            } else {
                let previous_handlers = table.handlers.extend(handlers);
                table.drop_after_unlock(previous_handlers);
                table.queue_for_all(|| StateInput::HandlersAdded);
            }
        });
    }

    /// Returns the prompts of `thread` that no handler takes. They stay open while a receiver
    /// lives. Each prompt that is shown gets a greater key than all before it.
    pub(crate) fn watch_prompts(
        &self,
        thread: &ThreadId,
    ) -> watch::Receiver<BTreeMap<u64, Prompt>> {
        let (view, receiver) = self.transact(|transaction| {
            let table = &mut *transaction.table;
            let views = &mut table.get_or_insert(thread).views;
            let prompts = views.first().map_or_default(|view| view.borrow().clone());
            let (view, receiver) = watch::channel(prompts);
            views.push(view.clone());
            table.queue_for_subtree(thread, || StateInput::Watched(true));
            (view, receiver)
        });
        let (registry, thread) = (self.clone(), thread.clone());
        self.0.link.runtime.spawn(async move {
            view.closed().await;
            registry.remove_view(&thread, &view);
        });
        receiver
    }

    /// The kind of a prompt that a sub-agent of `thread` waits on. The receivers of
    /// [`watch_prompts`](Self::watch_prompts) are woken when that changes.
    pub(crate) fn find_sub_agent_prompt(&self, thread: &ThreadId) -> Option<RequestKind> {
        self.transact(|transaction| requests::find_sub_agent_prompt(transaction.table, thread))
    }

    fn remove_view(&self, thread: &ThreadId, view: &watch::Sender<BTreeMap<u64, Prompt>>) {
        self.transact(|transaction| {
            let table = &mut *transaction.table;
            let Some(entry) = table.threads.get_mut(thread) else {
                return;
            };
            entry.views.retain(|it| !it.same_channel(view));
            if entry.views.is_empty() {
                table.queue_for_subtree(thread, || StateInput::Watched(false));
            }
        });
    }

    /// Sends the notifications of `method`, or all if that is `None`, until the client ends.
    pub(crate) fn listen(&self, method: Option<&'static str>, sender: Sender) {
        self.transact(|transaction| {
            let table = &mut *transaction.table;
            table.streams.retain(|(_, sender)| sender.is_open());
            match &table.end_cause {
                Some(cause) => sender.close(cause.unless_closed().cloned()),
                None => table.streams.push((method, sender)),
            }
            self.0.has_streams.store(true, Relaxed);
        });
    }
}
