//! What the parts of a thread's state share.

use std::time::Duration;

use dotcraft_wire::{ThreadId, TurnId};
use tokio::time::Instant;

use super::{Action, Call, Sequence, header::Header, write_queue::WriteQueue};
use crate::release::{Capability, Generation, Release};

pub(super) struct Context {
    pub(super) thread: ThreadId,
    /// The time of the input that is being handled.
    pub(super) now: Instant,
    pub(super) sequence: Sequence,
    /// `None` while there is no connection.
    pub(super) release: Option<Release>,
    pub(super) is_closing: bool,
    pub(super) has_feed: bool,
    pub(super) has_handles: bool,
    /// When a handler last worked for the thread, or a sub-agent made progress. A run is not idle
    /// during that time.
    pub(super) last_activity_at: Option<Instant>,
    /// The turns whose job waits for the answer to an asynchronous question.
    pub(super) turns_awaiting_answer: Vec<TurnId>,
    pub(super) header: Header,
    pub(super) writes: WriteQueue,
    /// When the next `thread/read` is due.
    pub(super) thread_read_at: Option<Instant>,
    /// When the lookup in flight began. A lookup is that read, and the search that may follow it.
    pub(super) lookup_began_at: Option<Sequence>,
    pub(super) actions: Vec<Action>,
}

impl Context {
    pub(super) fn new(thread: ThreadId, now: Instant) -> Self {
        Self {
            thread,
            now,
            sequence: Sequence::default(),
            release: None,
            is_closing: false,
            has_feed: false,
            has_handles: false,
            last_activity_at: None,
            turns_awaiting_answer: Vec::new(),
            header: Header::default(),
            writes: WriteQueue::default(),
            thread_read_at: None,
            lookup_began_at: None,
            actions: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn emit_action(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub(super) fn call(&mut self, call: Call) {
        self.emit_action(Action::Call(call));
    }

    /// Schedules a read of the thread and its queue, at most `max_delay` from now.
    pub(super) fn schedule_thread_read(&mut self, max_delay: Duration) {
        let deadline = self.now + max_delay;
        self.thread_read_at = Some(self.thread_read_at.map_or(deadline, |it| it.min(deadline)));
    }

    pub(super) fn is_connected(&self) -> bool {
        self.release.is_some()
    }

    pub(super) fn generation(&self) -> Option<Generation> {
        self.release.map(|it| it.generation)
    }

    /// Returns true if there is a connection, and its server certainly has `capability`.
    pub(super) fn has(&self, capability: Capability) -> bool {
        self.release.is_some_and(|it| it.has(capability))
    }

    /// Returns true if there is a connection, and its server may have `capability`.
    pub(super) fn may_have(&self, capability: Capability) -> bool {
        self.release.is_some_and(|it| it.may_have(capability))
    }
}
