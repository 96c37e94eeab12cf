//! A bounded queue of events whose sender never waits.

use std::{
    collections::VecDeque,
    mem,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
};

use parking_lot::Mutex;

use super::{
    backlog::Backlog,
    batch::Batch,
    envelope::{Envelope, Events},
    event::ThreadEvent,
    memory_usage::MemoryUsage,
};
use crate::error::{Error, Result};

/// A consumer with this many events waiting has fallen behind, and gets its deltas merged.
const MERGE_THRESHOLD: usize = 8192;

struct State {
    queue: VecDeque<Envelope>,
    event_count: usize,
    bytes: usize,
    backlog: Backlog,
    merges_deltas: bool,
    waker: Option<Waker>,
    /// Once set, no more events are accepted.
    is_closed: bool,
    /// What the consumer gets after the last event.
    error: Option<Error>,
}

impl State {
    fn push(&mut self, mut envelope: Envelope) {
        if self.merges_deltas {
            let events = MERGE_THRESHOLD.saturating_sub(self.event_count);
            let bytes = (self.backlog.max_stream_bytes / 2).saturating_sub(self.bytes);
            if (events == 0 || bytes == 0)
                && let Some(last) = self.queue.back_mut()
                && let Some(next) = envelope.event.notification()
            {
                let before = last.bytes();
                if last.merge(next) {
                    self.bytes += last.bytes() - before;
                    return;
                }
            }
            envelope.merge_down_to(events, bytes);
        }
        self.event_count += envelope.count();
        self.bytes += envelope.bytes();
        // A consumer that keeps up never has a second one waiting.
        if self.queue.is_empty() {
            self.queue.reserve_exact(1);
        }
        self.queue.push_back(envelope);
    }
}

pub(crate) fn mailbox(backlog: &Backlog, merges_deltas: bool) -> (Sender, Receiver) {
    let state = Arc::new(Mutex::new(State {
        queue: VecDeque::new(),
        event_count: 0,
        bytes: 0,
        backlog: backlog.clone(),
        merges_deltas,
        waker: None,
        is_closed: false,
        error: None,
    }));
    (
        Sender(state.clone()),
        Receiver {
            state,
            taken: VecDeque::new(),
            taken_bytes: 0,
            unpacked: Events::default(),
            memory_usage: MemoryUsage::default(),
        },
    )
}

#[derive(Clone)]
pub(crate) struct Sender(Arc<Mutex<State>>);

impl Sender {
    /// Returns whether the mailbox is still open.
    #[inline]
    pub(crate) fn send(&self, envelope: Envelope, batch: &mut Batch) -> bool {
        let state = &mut *self.0.lock();
        if state.is_closed {
            return false;
        }
        let held = state.bytes;
        match state.backlog.check(held, envelope.bytes()) {
            Ok(()) => state.push(envelope),
            Err(error) => {
                state.is_closed = true;
                state.error = Some(error);
            }
        }
        state.backlog.add(state.bytes - held);
        if let Some(waker) = state.waker.take() {
            batch.wake_later(waker);
        }
        !state.is_closed
    }

    /// Ends the stream after the events that it holds.
    pub(crate) fn close(&self, error: Option<Error>) {
        let mut state = self.0.lock();
        if !mem::replace(&mut state.is_closed, true) {
            state.error = error;
            let waker = state.waker.take();
            drop(state);
            waker.into_iter().for_each(Waker::wake);
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.0.lock().is_closed
    }
}

pub(crate) struct Receiver {
    state: Arc<Mutex<State>>,
    /// Taken from the queue all at once, so that the lock is not contended for each event.
    taken: VecDeque<Envelope>,
    taken_bytes: usize,
    unpacked: Events,
    /// The memory of a transcript to which every event so far was applied.
    pub(crate) memory_usage: MemoryUsage,
}

impl Receiver {
    #[inline]
    pub(crate) fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<ThreadEvent>>> {
        loop {
            if let Some(event) = self.unpacked.next() {
                return Poll::Ready(Some(Ok(event)));
            }
            match ready!(self.poll_recv(cx)?) {
                Some(envelope) => {
                    self.memory_usage.apply(&envelope);
                    self.unpacked = envelope.unpack();
                }
                None => return Poll::Ready(None),
            }
        }
    }

    fn poll_recv(&mut self, cx: &mut Context<'_>) -> Poll<Option<Result<Envelope>>> {
        if self.taken.is_empty() {
            // A stream that keeps up allocates nothing, and an idle one holds almost no memory.
            self.taken.shrink_to(1);
            let mut state = self.state.lock();
            mem::swap(&mut self.taken, &mut state.queue);
            let consumed = mem::replace(&mut self.taken_bytes, mem::take(&mut state.bytes));
            state.backlog.release(consumed);
            state.event_count = 0;
            if self.taken.is_empty() {
                if state.is_closed {
                    return Poll::Ready(state.error.take().map(Err));
                }
                state.waker = Some(cx.waker().clone());
                return Poll::Pending;
            }
        }
        Poll::Ready(self.taken.pop_front().map(Ok))
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        let mut state = self.state.lock();
        state.is_closed = true;
        state.backlog.release(state.bytes + self.taken_bytes);
        mem::swap(&mut state.queue, &mut self.taken);
        state.queue = VecDeque::new();
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use dotcraft_wire::{ItemDeltaNotification, Notification};

    use super::*;

    /// The lengths of the deltas that come out after packs of one-byte deltas have gone in.
    fn receive_lengths(max_bytes: usize, merges_deltas: bool, packs: &[usize]) -> Vec<usize> {
        let (sender, mut receiver) = mailbox(&Backlog::new(max_bytes), merges_deltas);
        let delta = Notification::ItemAgentMessageDelta(
            ItemDeltaNotification::builder()
                .thread_id("t")
                .delta("x")
                .build(),
        );
        for &count in packs {
            let mut envelope = Envelope::new(ThreadEvent::Notification(delta.clone()), 100);
            assert!((1..count).all(|_| envelope.pack(&delta)));
            assert!(sender.send(envelope, &mut Batch::default()));
        }
        let mut cx = Context::from_waker(Waker::noop());
        let next = || match receiver.poll_event(&mut cx) {
            Poll::Ready(Some(Ok(ThreadEvent::Notification(
                Notification::ItemAgentMessageDelta(delta),
            )))) => Some(delta.text().len()),
            _ => None,
        };
        iter::from_fn(next).collect()
    }

    #[test]
    fn what_is_read_or_dropped_no_longer_counts() {
        let backlog = Backlog::new(usize::MAX);
        let (sender, mut receiver) = mailbox(&backlog, true);
        let send = || sender.send(ThreadEvent::Gap.into(), &mut Batch::default());
        let mut cx = Context::from_waker(Waker::noop());

        assert!(send() && backlog.total() > 0);
        while receiver.poll_event(&mut cx).is_ready() {}
        assert_eq!(backlog.total(), 0);

        assert!(send() && send() && receiver.poll_event(&mut cx).is_ready() && send());
        drop(receiver);
        assert_eq!(backlog.total(), 0);
    }

    #[test]
    fn packed_deltas_stay_apart_until_the_consumer_is_behind() {
        let lengths = receive_lengths(usize::MAX, true, &[MERGE_THRESHOLD - 2, 5, 10]);

        assert_eq!(lengths, [vec![1; MERGE_THRESHOLD - 1], vec![14]].concat());
    }

    #[test]
    fn packed_deltas_stay_apart_where_nothing_may_be_merged() {
        assert_eq!(
            receive_lengths(usize::MAX, false, &[MERGE_THRESHOLD, 5]),
            [1; MERGE_THRESHOLD + 5]
        );
    }

    #[test]
    fn packed_deltas_are_merged_once_half_the_backlog_is_used() {
        let half = size_of::<Envelope>() + 100 + 49 + 2 * size_of::<usize>();

        assert_eq!(receive_lengths(2 * half, true, &[50]), [1, 1, 48]);
        assert_eq!(receive_lengths(2 * half, true, &[50, 10]), [1, 1, 58]);
    }
}
