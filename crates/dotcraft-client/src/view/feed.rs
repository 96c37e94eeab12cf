//! Where a view's events come from.

use std::{
    future::ready,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use dotcraft_wire::{ErrorCode, Notification, ThreadId, ThreadResumeCurrentState, methods};
use futures_util::{Stream, StreamExt, TryStreamExt, stream::SelectAll};

use crate::{
    client::Client,
    error::Result,
    events::{MemoryUsage, ThreadEvent},
    release::Generation,
    thread::{Subscription, Thread},
};

/// The notifications about threads that every connection receives. Each method's notifications are in
/// order, but not those of different methods.
pub(super) type Broadcasts =
    SelectAll<Pin<Box<dyn Stream<Item = Result<Notification>> + Send + Sync>>>;

pub(super) fn open_broadcasts(client: &Client) -> Broadcasts {
    let mut all = Broadcasts::new();
    // Not `raw_notifications`, which would turn every delta of every thread into JSON.
    macro_rules! listen {
        ($($method:ident),*) => {$(
            let stream = client.notifications::<methods::$method>().ignore_gaps();
            all.push(Box::pin(stream.map_ok(|it| Notification::$method(Box::new(it)))));
        )*};
    }
    listen!(
        ThreadStarted,
        ThreadUpdated,
        ThreadRenamed,
        ThreadDeleted,
        ThreadRolledBack
    );
    listen!(ThreadArchived, ThreadUnarchived, ThreadLifecycleChanged);
    listen!(ThreadRuntimeChanged, ThreadStatusChanged);
    all
}

/// The events of one thread.
pub(super) struct Feed {
    source: Source,
    /// The next event or the end, if it has been read ahead.
    next: Option<Option<Result<ThreadEvent>>>,
}

enum Source {
    Subscription(Box<Subscription>),
    /// An archived thread cannot be subscribed to.
    Broadcasts(ThreadId, Broadcasts),
}

impl Feed {
    pub(super) async fn open(thread: &Thread) -> Result<Self> {
        let subscribe = match thread.client().generation() {
            Generation::Attach => thread.subscribe().catch_up(),
            // Here catching up is a replay, whose events cannot be told from new ones.
            Generation::Subscribe => thread.subscribe(),
        };
        let source = match subscribe.await {
            Ok(subscription) => Source::Subscription(Box::new(subscription)),
            Err(error) if error.has_code(ErrorCode::THREAD_NOT_ACTIVE) => {
                Source::Broadcasts(thread.id().clone(), open_broadcasts(thread.client()))
            }
            Err(error) => return Err(error),
        };
        Ok(Self { source, next: None })
    }

    pub(super) fn is_subscribed(&self) -> bool {
        matches!(self.source, Source::Subscription(_))
    }

    /// The memory of a transcript to which every event so far was applied.
    pub(super) fn memory_usage(&self) -> MemoryUsage {
        match &self.source {
            Source::Subscription(subscription) => subscription.memory_usage(),
            Source::Broadcasts(..) => MemoryUsage::default(),
        }
    }

    /// The current state, if that is the next event.
    pub(super) fn take_state(&mut self) -> Option<Box<ThreadResumeCurrentState>> {
        match self.try_next() {
            Poll::Ready(Some(Ok(ThreadEvent::CurrentState(state)))) => return Some(state),
            Poll::Ready(other) => self.next = Some(other),
            Poll::Pending => {}
        }
        None
    }

    /// Ready when there is a next event, or the feed has ended.
    pub(super) fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.poll_next(cx).map(|next| self.next = Some(next))
    }

    /// The next event or the end, if either has arrived.
    #[inline]
    pub(super) fn try_next(&mut self) -> Poll<Option<Result<ThreadEvent>>> {
        self.poll_next(&mut Context::from_waker(Waker::noop()))
    }

    #[inline]
    fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<ThreadEvent>>> {
        match &mut self.source {
            _ if self.next.is_some() => Poll::Ready(self.next.take().flatten()),
            Source::Subscription(subscription) => subscription.poll_next_unpin(cx),
            Source::Broadcasts(thread, all) => {
                let is_own = |it: &Notification| ready(it.thread_id() == Some(thread));
                let own = all.by_ref().try_filter(is_own);
                own.map_ok(ThreadEvent::Notification).poll_next_unpin(cx)
            }
        }
    }
}
