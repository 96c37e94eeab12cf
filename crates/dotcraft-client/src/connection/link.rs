//! The client's link to its server, which outlives each connection.

use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use tokio::{
    runtime::Handle,
    sync::{Notify, Semaphore, watch},
};

use super::{Config, Connection, closing::Closing};
use crate::{Delivery, Error, ErrorKind, Result, events::Backlog, timeout::Deadline};

/// Whether a client can reach its server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ConnectionState {
    /// Calls go straight to the server.
    Ready,
    /// The connection was lost. Calls wait for the next one.
    #[non_exhaustive]
    Reconnecting {
        /// The number of the attempt that is next or in progress, from 1.
        attempt: u32,
        /// Why the connection, or the previous attempt, failed.
        cause: Error,
    },
    /// The client has ended permanently.
    #[non_exhaustive]
    Closed {
        /// The error that calls now get: [`ErrorKind::Closed`] if the application closed the
        /// client.
        cause: Error,
    },
}

pub(crate) struct Link {
    pub(crate) config: Config,
    pub(crate) state: watch::Sender<ConnectionState>,
    pub(crate) closing: Closing,
    pub(crate) backlog: Backlog,
    /// For work that a `Drop` begins, perhaps outside any runtime.
    pub(crate) runtime: Handle,
    /// The latest connection, which may have been lost since.
    connection: RwLock<Option<Arc<Connection>>>,
    /// Calls and views wait on this, since a `watch` channel wakes its receivers in a random order.
    changed: Notify,
    waiting: Semaphore,
    ended: OnceLock<Error>,
}

impl Link {
    pub(crate) fn new(config: Config) -> Self {
        Self {
            state: watch::Sender::new(ConnectionState::Ready),
            closing: Closing::default(),
            backlog: Backlog::new(config.max_backlog),
            runtime: Handle::current(),
            connection: RwLock::new(None),
            changed: Notify::new(),
            waiting: Semaphore::new(config.max_waiting.into()),
            ended: OnceLock::new(),
            config,
        }
    }

    pub(crate) fn latest_connection(&self) -> Option<Arc<Connection>> {
        self.connection.read().clone()
    }

    pub(crate) fn open_connection(&self) -> Option<Arc<Connection>> {
        self.latest_connection()
            .filter(|it| it.is_open() && !self.closing.has_begun())
    }

    /// Waits for the next connection as one of a limited number of calls.
    pub(crate) async fn next_connection(&self, deadline: Deadline) -> Result<Arc<Connection>> {
        self.check_alive()?;
        let Ok(_permit) = self.waiting.try_acquire() else {
            let limit = self.config.max_waiting;
            let message = format!("`max_waiting` ({limit}) exceeded while reconnecting");
            return Err(Error::not_sent(ErrorKind::QueueFull, message));
        };
        let connection = deadline.run(async {
            loop {
                let changed = self.changed.notified();
                self.check_alive()?;
                if let Some(connection) = self.open_connection() {
                    return Ok(connection);
                }
                changed.await;
            }
        });
        connection.await.unwrap_or_else(|| {
            let error = deadline.timeout_error("waiting to reconnect");
            let error = error.with_delivery(Delivery::NotSent);
            Err(match &*self.state.borrow() {
                ConnectionState::Reconnecting { cause, .. } => error.with_source(cause.clone()),
                _ => error,
            })
        })
    }

    pub(crate) fn check_alive(&self) -> Result<()> {
        let error = match self.ended.get() {
            Some(cause) => cause.clone(),
            None if self.closing.has_begun() => Error::closed(),
            None => return Ok(()),
        };
        Err(error.with_delivery(Delivery::NotSent))
    }

    /// Waits until the state is newer than the one that `seen` has marked.
    pub(crate) async fn changed(&self, seen: &mut watch::Receiver<ConnectionState>) {
        let changed = self.changed.notified();
        if !seen.borrow_and_update().has_changed() {
            changed.await;
            seen.mark_unchanged();
        }
    }

    pub(super) fn announce(&self, state: ConnectionState) {
        self.state.send_replace(state);
        self.changed.notify_waiters();
    }

    pub(super) fn publish(&self, connection: Arc<Connection>) {
        *self.connection.write() = Some(connection);
        self.announce(ConnectionState::Ready);
    }

    pub(super) fn end(&self, cause: Error) {
        let cause = self.ended.get_or_init(|| cause).clone();
        self.announce(ConnectionState::Closed { cause });
    }
}
