//! The task that keeps a client connected.

use std::{sync::Arc, time::Duration};

use dotcraft_transport::{BoxTransport, Handler, Peer};
use futures_util::future::BoxFuture;
use tokio::time::{sleep, timeout};

use super::{Connection, ConnectionState, Link};
use crate::{Backoff, Error, ErrorKind, Result, unwind::catch_panic};

/// How long a closing client waits for pending responses, and for runs to stop.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the observer's recovery can delay the calls that wait for the connection.
const RECOVERY_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens the transport of each connection.
pub(crate) type Dialer = Box<dyn FnMut() -> BoxFuture<'static, Result<BoxTransport>> + Send>;

/// Reads the messages of each connection of a link, and is notified of the link's changes.
pub(crate) trait Observer: Send + Sync + 'static {
    fn reader(&self) -> impl Handler;

    /// Takes a new connection, and returns the work of restoring what the last one had.
    fn connected(&self, connection: Arc<Connection>) -> impl Future<Output = ()> + Send + 'static;

    /// The last chance to begin work that delays the close.
    fn closing(&self);

    fn ended(&self, cause: &Error);
}

/// Connects for the first time, without retries, and spawns the task that reconnects.
pub(crate) async fn start(
    link: Arc<Link>,
    dialer: Dialer,
    observer: impl Observer,
) -> Result<Arc<Connection>> {
    let mut supervisor = Supervisor {
        link,
        dialer,
        observer,
        peer: None,
        cause: Error::closed(),
    };
    let connection = supervisor.connect().await?;
    supervisor.observer.connected(connection.clone()).await;
    supervisor.link.publish(connection.clone());
    let first = connection.clone();
    tokio::spawn(async move {
        let mut supervisor = supervisor;
        supervisor.cause = supervisor.supervise(connection).await;
    });
    Ok(first)
}

struct Supervisor<O: Observer> {
    link: Arc<Link>,
    dialer: Dialer,
    observer: O,
    /// The latest connection's peer.
    peer: Option<Peer>,
    /// What has ended the client, once this is dropped.
    cause: Error,
}

impl<O: Observer> Supervisor<O> {
    /// Returns what ended the client.
    async fn supervise(&mut self, connection: Arc<Connection>) -> Error {
        let closing = self.link.closing.clone();
        if let Some(cause) = closing
            .begun
            .run_until_cancelled(self.stay_connected(connection))
            .await
        {
            return cause;
        }
        if let Some(peer) = self.peer.clone().filter(|it| !it.is_closed()) {
            self.observer.closing();
            let _ = timeout(DRAIN_TIMEOUT, closing.drain()).await;
            peer.close().await;
        }
        Error::closed()
    }

    async fn stay_connected(&mut self, mut connection: Arc<Connection>) -> Error {
        loop {
            // The observer has been told already, by the `closed` method of its reader.
            let cause = connection.wait_for_disconnect().await;
            let Some(backoff) = self.link.config.reconnect else {
                return cause;
            };
            connection = match self.reconnect(backoff, cause).await {
                Ok(next) => next,
                Err(fatal) => return fatal,
            };
        }
    }

    async fn reconnect(&mut self, backoff: Backoff, mut cause: Error) -> Result<Arc<Connection>> {
        let mut attempt = 1u32;
        loop {
            catch_panic(|| tracing::info!(attempt, ?cause, "reconnecting"));
            self.link
                .announce(ConnectionState::Reconnecting { attempt, cause });
            sleep(backoff.delay(attempt - 1)).await;
            cause = match self.restore().await {
                Ok(connection) => return Ok(connection),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => error,
            };
            attempt = attempt.saturating_add(1);
        }
    }

    /// The observer recovers before waiting calls are let through, so that they see the restored
    /// state. After `RECOVERY_TIMEOUT`, recovery continues in the background.
    async fn restore(&mut self) -> Result<Arc<Connection>> {
        let connection = self.connect().await?;
        let recovery = self.observer.connected(connection.clone());
        let closing = self.link.closing.begun.clone();
        let recovery = tokio::spawn(closing.run_until_cancelled_owned(recovery));
        let _ = timeout(RECOVERY_TIMEOUT, recovery).await;
        if !connection.is_open() {
            return Err(connection.wait_for_disconnect().await);
        }
        self.link.publish(connection.clone());
        Ok(connection)
    }

    async fn connect(&mut self) -> Result<Arc<Connection>> {
        let transport = (self.dialer)().await?;
        let peer = Peer::spawn(transport, self.observer.reader());
        let closing = self.link.closing.clone();
        let connection = Connection::handshake(peer.clone(), &self.link.config, closing).await;
        if connection.is_err() {
            // Its reader must be done before that of the next connection begins.
            peer.abort();
            peer.closed().await;
        }
        self.peer = Some(peer);
        connection.map(Arc::new)
    }
}

/// Also runs when a runtime shuts down, so that waiters elsewhere are not left hanging.
impl<O: Observer> Drop for Supervisor<O> {
    fn drop(&mut self) {
        self.observer.ended(&self.cause);
        self.link.end(self.cause.clone());
    }
}

/// Whether `error` ends the client instead of delaying the next attempt. Other errors that are not
/// transient, such as a proxy's HTTP 404, can pass when the server is redeployed.
fn is_fatal(error: &Error) -> bool {
    use ErrorKind::{Hub, InvalidInput, Unauthorized};
    use dotcraft_transport::Error::PermanentlyUnavailable;
    matches!(error.kind(), Hub | InvalidInput | Unauthorized) && !error.is_transient()
        || matches!(error.transport_error(), Some(PermanentlyUnavailable { .. }))
}
