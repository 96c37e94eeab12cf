//! Runs the reads with which a view recovers what it has missed, one at a time.

use std::{
    mem, panic,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use futures_util::{FutureExt, Stream, StreamExt, stream};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, Sleep, sleep},
};

use crate::{
    backoff::Backoff,
    client::Client,
    connection::ConnectionState,
    error::{Error, ErrorKind, Result},
};

/// How often a view checks for what an older server does not announce: rollbacks and archiving.
pub(super) const POLL_INTERVAL: Duration = Duration::from_secs(15);

/// The most events in one change, so that a flood cannot keep the screen from being drawn.
pub(super) const MAX_EVENTS_PER_CHANGE: usize = 10_000;

const BACKOFF: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(30));

pub(super) struct ReadScheduler<T> {
    client: Client,
    connection: watch::Receiver<ConnectionState>,
    connection_changes: Pin<Box<dyn Stream<Item = ()> + Send + Sync>>,
    timer: Pin<Box<Sleep>>,
    /// At most one task, so that a read neither restarts nor stalls when the caller stops waiting.
    task: JoinSet<Result<T>>,
    is_next_read_delayed: bool,
    /// The consecutive reads that the server has refused. An outage does not increase the delay,
    /// since the next read waits for the reconnection anyway.
    refusal_count: u32,
    /// The error that has ended the view permanently.
    close_cause: Option<Error>,
}

pub(super) enum Wakeup<T> {
    ReadFinished(Result<T>),
    ConnectionChanged,
}

impl<T: Send + 'static> ReadScheduler<T> {
    pub(super) fn new(client: &Client) -> Self {
        let connection = client.watch_state();
        let watched = (client.clone(), connection.clone());
        let connection_changes = stream::unfold(watched, |(client, mut connection)| async {
            client.link().changed(&mut connection).await;
            Some(((), (client, connection)))
        });
        Self {
            client: client.clone(),
            connection,
            connection_changes: Box::pin(connection_changes),
            timer: Box::pin(sleep(Duration::ZERO)),
            task: JoinSet::new(),
            is_next_read_delayed: false,
            refusal_count: 0,
            close_cause: None,
        }
    }

    pub(super) fn is_reading(&self) -> bool {
        !self.task.is_empty()
    }

    pub(super) fn is_connected(&self) -> bool {
        !self.is_closed() && matches!(*self.connection.borrow(), ConnectionState::Ready)
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.close_cause.is_some()
    }

    /// Ends the view permanently, unless it has ended already.
    pub(super) fn close(&mut self, cause: Error) {
        self.close_cause.get_or_insert(cause);
    }

    /// Fails if the view or its client has ended.
    pub(super) fn check_open(&mut self) -> Result<()> {
        if let ConnectionState::Closed { cause } = self.client.state() {
            self.close(cause);
        }
        self.close_cause.clone().map_or(Ok(()), Err)
    }

    pub(super) fn start_read(&mut self, read: impl Future<Output = Result<T>> + Send + 'static) {
        let is_delayed = mem::take(&mut self.is_next_read_delayed);
        let delay = is_delayed.then(|| BACKOFF.delay(self.refusal_count.saturating_sub(1)));
        self.task.spawn(async move {
            if let Some(delay) = delay {
                sleep(delay).await;
            }
            read.await
        });
    }

    pub(super) fn delay_next_read(&mut self) {
        self.is_next_read_delayed = true;
    }

    /// Takes the `error` of a read that the view cannot do without, and returns it unless it is
    /// transient. The view is closed if no later read can succeed.
    pub(super) fn on_required_read_failed(&mut self, error: Error) -> Result<()> {
        self.delay_next_read();
        match error.kind() {
            // `check_open` reports it, after the caller has seen the last changes.
            ErrorKind::NotFound | ErrorKind::Closed | ErrorKind::TooLarge => self.close(error),
            _ if !error.is_transient() => {
                self.refusal_count = self.refusal_count.saturating_add(1);
                return Err(error);
            }
            _ => {}
        }
        Ok(())
    }

    /// Ready when the read has finished or the connection's state has changed.
    pub(super) fn poll_wakeup(&mut self, cx: &mut Context<'_>) -> Poll<Wakeup<T>> {
        let result = match self.task.poll_join_next(cx) {
            Poll::Ready(Some(Ok(result))) => result,
            Poll::Ready(Some(Err(error))) => match error.try_into_panic() {
                Ok(payload) => panic::resume_unwind(payload),
                Err(_) => Err(Error::closed()),
            },
            Poll::Ready(None) | Poll::Pending => {
                let change = self.connection_changes.poll_next_unpin(cx);
                return change.map(|_| Wakeup::ConnectionChanged);
            }
        };
        if result.is_ok() {
            self.refusal_count = 0;
        }
        Poll::Ready(Wakeup::ReadFinished(result))
    }

    /// Ready once `deadline` has passed.
    pub(super) fn poll_deadline(&mut self, cx: &mut Context<'_>, deadline: Instant) -> Poll<()> {
        if self.timer.deadline() != deadline {
            self.timer.as_mut().reset(deadline);
        }
        self.timer.poll_unpin(cx)
    }
}
