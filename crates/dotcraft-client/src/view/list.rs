//! The list of threads, kept current.

use std::{
    fmt,
    future::poll_fn,
    mem,
    task::{Context, Poll, ready},
    time::Duration,
};

use dotcraft_wire::{Notification, ThreadId, ThreadSummary, methods::ThreadList};
use futures_util::{FutureExt, StreamExt};
use rustc_hash::FxHashMap;
use tokio::time::Instant;

use super::{
    feed::{Broadcasts, open_broadcasts},
    read_scheduler::{MAX_EVENTS_PER_CHANGE, POLL_INTERVAL, ReadScheduler, Wakeup},
};
use crate::{
    error::Result, events::HeaderUpdate, pages::Pages, release::Generation, thread::Threads,
};

const MIN_READ_INTERVAL: Duration = Duration::from_millis(200);

/// The list of threads, kept current without attaching to any.
/// [`Threads::watch`](crate::thread::Threads::watch) opens one.
///
/// ```
/// # async fn show(client: dotcraft_client::Client) -> dotcraft_client::Result<()> {
/// use dotcraft_client::Activity;
///
/// let mut list = client.threads().watch().await?;
/// loop {
///     for thread in list.threads() {
///         println!("{:?}: {}", thread.display_name, Activity::from(thread));
///     }
///     list.changed().await?;
/// }
/// # }
/// ```
pub struct ThreadListView {
    query: Pages<ThreadList>,
    threads: Vec<ThreadSummary>,
    indices: FxHashMap<ThreadId, usize>,
    broadcasts: Broadcasts,
    /// Reads the list, and measures how long that took.
    reads: ReadScheduler<(Vec<ThreadSummary>, Duration)>,
    is_connected: bool,
    /// Only the server knows which threads match the query, their order and their turn counts. So
    /// any broadcast that may change those leads to a read.
    is_stale: bool,
    last_read_at: Instant,
    /// The time from the end of one read of a stale list to the start of the next.
    read_interval: Duration,
    changes: ListChanges,
}

/// What has changed in a list of threads since the previous call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListChanges {
    /// The threads that are new or have changed, in the order of the list.
    pub threads: Vec<ThreadId>,
    /// The threads that have left the list.
    pub removed: Vec<ThreadId>,
    /// Threads were added, removed or moved.
    pub layout: bool,
    /// Whether the view is connected.
    pub connection: bool,
}

impl Threads {
    /// Opens a [`ThreadListView`]: the [`list`](Self::list), kept current.
    /// For other threads than the user's, narrow the list and call [`Pages::watch`].
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let list = client.threads().watch().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the list cannot be read.
    pub async fn watch(&self) -> Result<ThreadListView> {
        self.list().watch().await
    }
}

impl Pages<ThreadList> {
    /// Opens a [`ThreadListView`]: this list, kept current.
    ///
    /// ```
    /// # async fn example(client: dotcraft_client::Client) -> dotcraft_client::Result<()> {
    /// let all_threads = client.threads().list().whole_workspace().watch().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the list cannot be read.
    pub async fn watch(self) -> Result<ThreadListView> {
        let mut view = ThreadListView {
            threads: Vec::new(),
            indices: FxHashMap::default(),
            broadcasts: open_broadcasts(self.client()),
            reads: ReadScheduler::new(self.client()),
            is_connected: true,
            is_stale: false,
            last_read_at: Instant::now(),
            read_interval: MIN_READ_INTERVAL,
            changes: ListChanges::default(),
            query: self,
        };
        view.replace_threads(view.query.clone().all().await?);
        view.take_changes();
        Ok(view)
    }
}

impl ThreadListView {
    /// The threads, most recently active first. [`Activity::from`](crate::Activity) says what each
    /// is doing.
    pub fn threads(&self) -> &[ThreadSummary] {
        &self.threads
    }

    /// One thread, if it is in the list.
    pub fn get(&self, id: &ThreadId) -> Option<&ThreadSummary> {
        self.threads.get(self.index_of(id)?)
    }

    pub(super) fn index_of(&self, id: &ThreadId) -> Option<usize> {
        self.indices.get(id).copied()
    }

    /// Whether the view follows the server. If not, it shows the last known state, and catches up
    /// by itself.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Whether the view has ended permanently, so that [`changed`](Self::changed) fails from now on.
    pub fn is_closed(&self) -> bool {
        self.reads.is_closed()
    }

    /// Waits until something has changed, and says what. It is cancel safe.
    ///
    /// ```
    /// # async fn log(mut list: dotcraft_client::ThreadListView) -> dotcraft_client::Result<()> {
    /// for id in list.changed().await?.threads {
    ///     println!("{:?}", list.get(&id));
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Permanently, once the client has ended. [`is_closed`](Self::is_closed) is then true. Also when
    /// the server refuses to give the list, and then the next call tries again. An outage is no error.
    pub async fn changed(&mut self) -> Result<ListChanges> {
        poll_fn(|cx| self.poll_changed(cx)).await
    }

    pub(super) fn poll_changed(&mut self, cx: &mut Context<'_>) -> Poll<Result<ListChanges>> {
        loop {
            self.apply_events();
            let changes = self.take_changes();
            if changes != ListChanges::default() {
                return Poll::Ready(Ok(changes));
            }
            ready!(self.poll_progress(cx))?;
        }
    }

    /// Ready when a broadcast has arrived, a read has started or ended, or the connection has changed.
    fn poll_progress(&mut self, cx: &mut Context<'_>) -> Poll<Result<()>> {
        self.reads.check_open()?;
        if let Poll::Ready(wakeup) = self.reads.poll_wakeup(cx) {
            return Poll::Ready(self.on_wakeup(wakeup));
        }
        if self.reads.is_reading() {
            return Poll::Pending;
        }
        if let Some(deadline) = self.next_read_at()
            && self.reads.poll_deadline(cx, deadline).is_ready()
        {
            self.start_read();
        } else if let Some(event) = ready!(self.broadcasts.poll_next_unpin(cx)) {
            self.on_event(event);
        } else {
            // The broadcasts end with the client, which `poll_wakeup` is about to report.
            return Poll::Pending;
        }
        Poll::Ready(Ok(()))
    }

    fn next_read_at(&self) -> Option<Instant> {
        let interval = match self.query.client().generation() {
            _ if !self.is_connected => return None,
            _ if self.is_stale => self.read_interval,
            Generation::Subscribe => POLL_INTERVAL,
            Generation::Attach => return None,
        };
        Some(self.last_read_at + interval)
    }

    fn start_read(&mut self) {
        let query = self.query.clone();
        self.is_stale = false;
        self.reads.start_read(async move {
            let started_at = Instant::now();
            Ok((query.all().await?, started_at.elapsed()))
        });
    }

    fn on_wakeup(&mut self, wakeup: Wakeup<(Vec<ThreadSummary>, Duration)>) -> Result<()> {
        match wakeup {
            Wakeup::ReadFinished(Ok((threads, elapsed))) => {
                self.last_read_at = Instant::now();
                // However long the list and busy the server, reading takes a fifth of the time.
                self.read_interval = (elapsed * 4).clamp(MIN_READ_INTERVAL, POLL_INTERVAL);
                self.replace_threads(threads);
            }
            Wakeup::ReadFinished(Err(error)) => {
                self.is_stale = true;
                self.reads.on_required_read_failed(error)?;
            }
            Wakeup::ConnectionChanged => self.is_stale = true,
        }
        Ok(())
    }

    fn apply_events(&mut self) {
        if self.reads.is_reading() {
            return;
        }
        for _ in 0..MAX_EVENTS_PER_CHANGE {
            match self.broadcasts.next().now_or_never() {
                Some(Some(event)) => self.on_event(event),
                _ => return,
            }
        }
    }

    fn on_event(&mut self, event: Result<Notification>) {
        let Ok(notification) = event else {
            self.broadcasts = open_broadcasts(self.query.client());
            self.is_stale = true;
            return;
        };
        let index = notification.thread_id().and_then(|id| self.indices.get(id));
        let update = HeaderUpdate::from_notification(&notification);
        // Even an unchanged runtime state can mean a new turn: the server reads the state when it
        // sends the broadcast, by which time a short turn has ended.
        self.is_stale |= index.is_some() || !matches!(update, Some(HeaderUpdate::Runtime(_)));
        if let Some((update, &index)) = update.zip(index)
            && update.apply_to_summary(&mut self.threads[index])
        {
            self.changes.threads.push(self.threads[index].id.clone());
        }
    }

    fn replace_threads(&mut self, threads: Vec<ThreadSummary>) {
        let changed = threads.iter().filter(|it| self.get(&it.id) != Some(it));
        let changed_ids: Vec<_> = changed.map(|thread| thread.id.clone()).collect();
        self.changes.threads.extend(changed_ids);
        let previous = mem::replace(&mut self.threads, threads);
        let ids = || self.threads.iter().map(|thread| &thread.id);
        if !ids().eq(previous.iter().map(|thread| &thread.id)) {
            self.indices = ids().cloned().zip(0..).collect();
            let previous_ids = previous.into_iter().map(|thread| thread.id);
            let removed_ids = previous_ids.filter(|id| !self.indices.contains_key(id));
            self.changes.removed.extend(removed_ids);
            self.changes.layout = true;
        }
    }

    fn take_changes(&mut self) -> ListChanges {
        let is_connected = self.reads.is_connected();
        let mut changes = mem::take(&mut self.changes);
        changes.connection = mem::replace(&mut self.is_connected, is_connected) != is_connected;
        changes.threads.retain(|id| self.indices.contains_key(id));
        changes.threads.sort_by_key(|id| self.indices.get(id));
        changes.threads.dedup();
        changes
    }
}

impl fmt::Debug for ThreadListView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadListView")
            .field("threads", &self.threads.len())
            .field("is_connected", &self.is_connected)
            .finish_non_exhaustive()
    }
}
