//! The registry's lock, and the effects that run after it is released.

use std::{
    mem,
    pin::pin,
    sync::{Arc, Weak, atomic::AtomicBool},
};

use dotcraft_wire::ThreadId;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::AbortOnDropHandle;

use super::{
    calls::{CallExecutor, CallReport},
    effect::{Effect, PendingCall},
    entry::ThreadEntry,
    requests, sub_agents,
    table::{IdAllocator, Table},
    transaction::Transaction,
};
use crate::{
    Handlers,
    connection::{Connection, Link},
    events::Batch,
    state::{Id, Outcome, StateInput},
    unwind::{catch_panic, run_in_span},
};

/// Clones share one registry.
#[derive(Clone)]
pub(crate) struct Registry(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub(super) link: Arc<Link>,
    pub(super) ids: IdAllocator,
    /// Whether there are client-wide streams. Outside the lock, since it is read for every delta.
    pub(super) has_streams: AtomicBool,
    table: Mutex<Table>,
}

impl Registry {
    pub(crate) fn new(link: Arc<Link>, handlers: Handlers) -> Self {
        let ids = IdAllocator::default();
        Self(Arc::new_cyclic(|router: &Weak<Shared>| Shared {
            link,
            ids: ids.clone(),
            has_streams: AtomicBool::new(false),
            table: Mutex::new(Table::new(handlers, ids, router.clone())),
        }))
    }

    /// Gives `input` to the state of `thread`, if there is one.
    pub(crate) fn dispatch(&self, thread: &ThreadId, input: StateInput) {
        self.transact(|transaction| transaction.dispatch(thread, input));
    }

    pub(super) fn read_entry<T>(
        &self,
        thread: &ThreadId,
        read: impl FnOnce(&ThreadEntry) -> Option<T>,
    ) -> Option<T> {
        read(self.0.table.lock().threads.get(thread)?)
    }

    pub(super) fn transact<T>(&self, body: impl FnOnce(&mut Transaction<'_>) -> T) -> T {
        self.transact_in_batch(&mut Batch::default(), body)
    }

    /// Runs `body` under the lock, and then its effects. Consumers wake when `batch` finishes.
    #[inline]
    pub(super) fn transact_in_batch<T>(
        &self,
        batch: &mut Batch,
        body: impl FnOnce(&mut Transaction<'_>) -> T,
    ) -> T {
        let mut table = self.0.table.lock();
        table.now = batch.time();
        let mut transaction = Transaction {
            table: &mut table,
            batch,
            link: &self.0.link,
            spawn_timer: &|thread, deadline| self.spawn_timer(thread, deadline),
        };
        let output = body(&mut transaction);
        transaction.dispatch_queued_inputs();
        let effects = mem::take(&mut table.effects);
        drop(table);
        for effect in effects {
            catch_panic(|| self.run_effect(effect));
        }
        output
    }

    fn spawn_timer(&self, thread: ThreadId, deadline: Instant) -> AbortOnDropHandle<()> {
        let registry = self.clone();
        AbortOnDropHandle::new(self.0.link.runtime.spawn(async move {
            sleep_until(deadline).await;
            registry.transact(|transaction| transaction.on_timeout(&thread));
        }))
    }

    fn run_effect(&self, effect: Effect) {
        let runtime = &self.0.link.runtime;
        match effect {
            Effect::Run(function) => function(),
            Effect::Spawn(task) => _ = runtime.spawn(task),
            Effect::Call(pending) => {
                let PendingCall {
                    connection,
                    thread,
                    call,
                    cancellation,
                    span,
                } = *pending;
                let mut executor = self.create_executor(connection, thread);
                executor.cancellation = cancellation;
                runtime.spawn(async move {
                    let call = pin!(executor.execute_call(call));
                    match span {
                        Some(span) => run_in_span(span, call).await,
                        None => call.await,
                    }
                });
            }
            Effect::LookUp {
                connection,
                thread,
                request,
            } => _ = runtime.spawn(self.clone().look_up_origin(connection, thread, request)),
        }
    }

    fn create_executor(&self, connection: Arc<Connection>, thread: ThreadId) -> CallExecutor {
        let (registry, call_connection, call_thread) =
            (self.clone(), connection.clone(), thread.clone());
        CallExecutor {
            connection,
            thread,
            timeout_policy: self.0.link.config.timeout_policy,
            cancellation: None,
            on_report: Arc::new(move |report| {
                registry.on_call_report(&call_connection, &call_thread, report);
            }),
        }
    }

    fn on_call_report(&self, connection: &Arc<Connection>, thread: &ThreadId, report: CallReport) {
        self.transact(|transaction| match report {
            CallReport::Outcome(outcome) => {
                // A state forgets its calls on disconnect, except for those that carry input.
                let current = transaction.table.connection.as_ref();
                if current.is_some_and(|current| Arc::ptr_eq(current, connection))
                    || matches!(outcome, Outcome::Sent(..) | Outcome::SendTimedOut(..))
                {
                    transaction.dispatch(thread, StateInput::Outcome(outcome));
                }
            }
            CallReport::Interrupted(sub_agent, turn) => {
                transaction.dispatch(&sub_agent, StateInput::UntrackedInterruptAccepted(turn));
            }
            CallReport::SubAgents(headers) => {
                for header in &headers {
                    sub_agents::on_header(transaction.table, header);
                }
            }
        });
    }

    async fn look_up_origin(
        self,
        connection: Arc<Connection>,
        thread: ThreadId,
        request: Option<(ThreadId, Id)>,
    ) {
        let header = self
            .create_executor(connection, thread.clone())
            .read_header()
            .await;
        self.transact(|transaction| {
            transaction.table.lookup_count -= 1;
            let is_found = header.as_ref().is_some_and(|header| header.id == thread);
            if let Some(header) = &header {
                sub_agents::on_header(transaction.table, header);
            }
            transaction.dispatch_queued_inputs();
            if let Some((thread, id)) = request {
                requests::offer_request(transaction.table, &thread, id, is_found);
            }
        });
    }
}
