//! Applies the connection's life cycle to every thread.

use std::{mem, sync::Arc};

use dotcraft_transport::Handler;
use dotcraft_wire::{Method, ThreadId, ThreadReadParams, methods::ThreadRead};
use futures_util::{StreamExt, stream};

use super::{reader::Reader, shared::Registry};
use crate::{
    Error,
    connection::{Connection, Observer, encode},
    state::StateInput,
    unwind::catch_panic,
};

/// Limits the threads that are resumed at once after a reconnection, so that other calls proceed.
const MAX_CONCURRENT_RECOVERIES: usize = 64;

impl Observer for Registry {
    fn reader(&self) -> impl Handler {
        Reader::new(self.clone())
    }

    fn connected(&self, connection: Arc<Connection>) -> impl Future<Output = ()> + Send + 'static {
        let threads = self.transact(|transaction| {
            // The reader of a closed connection has already reported the disconnect.
            if !connection.is_open() {
                return Vec::new();
            }
            transaction.table.set_connection(Some(connection.clone()));
            transaction.broadcast_gap();
            // A state gets `Connected` with its next input. Threads with runs are recovered first.
            let threads = transaction.table.threads.iter();
            let mut threads: Vec<_> = threads
                .map(|(id, entry)| (!entry.state.has_runs(), id.clone()))
                .collect();
            threads.sort_unstable();
            threads
        });
        let registry = self.clone();
        stream::iter(threads).for_each_concurrent(MAX_CONCURRENT_RECOVERIES, move |(_, thread)| {
            recover_thread(registry.clone(), connection.clone(), thread)
        })
    }

    fn closing(&self) {
        self.transact(|transaction| {
            transaction.table.is_closing = true;
            transaction.stop_cancelled_runs();
            transaction.table.queue_for_all(|| StateInput::Closing);
        });
    }

    fn ended(&self, cause: &Error) {
        self.transact(|transaction| {
            transaction.table.set_connection(None);
            transaction.stop_cancelled_runs();
            let table = &mut *transaction.table;
            table.end_cause = Some(cause.clone());
            for (_, sender) in table.streams.drain(..) {
                sender.close(cause.unless_closed().cloned());
            }
            table.queue_for_all(|| StateInput::Ended(cause.clone()));
            // Handlers can own handles of this client, which would be a reference cycle.
            let handlers = mem::take(&mut table.handlers);
            table.drop_after_unlock(handlers);
        });
    }
}

/// Reopens the feed of `thread`, or refreshes its snapshot if no handle needs the feed.
async fn recover_thread(registry: Registry, connection: Arc<Connection>, thread: ThreadId) {
    // This is the state's first input on `connection`, so `Transaction::apply_inputs` prepends
    // `Connected`. That sends the pending stops, ahead of the resume.
    if let Err(error) = registry.await_feed(&thread).await {
        catch_panic(|| tracing::warn!(%thread, ?error, "failed to recover the thread"));
    }
    if registry.read_entry(&thread, |entry| Some(entry.state.is_stale())) == Some(true)
        && let Ok(request) = encode(ThreadRead::NAME, &ThreadReadParams::new(&thread))
    {
        let deadline = registry
            .0
            .link
            .config
            .timeout_policy
            .for_method(request.method());
        let hook = registry.create_header_hook(&thread);
        let _ = connection.send(&request, Some(&hook), deadline).await;
    }
}
