//! Bounds the memory that accumulates from many messages, each of which is within its own limit.

use std::mem;

use dotcraft_wire::Notification;

use super::{envelope::Envelope, event::ending_of};
use crate::error::{Error, ErrorKind, Result};

const MAX_BYTES: usize = 512 << 20;

/// An estimate of the bytes that a run or a view holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct MemoryUsage {
    /// Turns that have ended, and values that are stored as they were received.
    retained: usize,
    /// The current turn's completed items.
    completed: usize,
    /// The current turn's started items and their deltas.
    unfinished: usize,
}

impl MemoryUsage {
    /// Counts an event that is applied to a transcript. There, an item's completion replaces its
    /// start and its deltas, and the end of a turn replaces the turn's items.
    #[inline]
    pub(crate) fn apply(&mut self, envelope: &Envelope) {
        let bytes = envelope.bytes();
        let added = match envelope.event.notification() {
            Some(Notification::ItemStarted(_)) => bytes,
            Some(
                Notification::ItemCompleted(_)
                | Notification::ItemApprovalResolved(_)
                | Notification::ItemToolRequestUserInputResolved(_),
            ) => {
                self.unfinished = self.unfinished.saturating_sub(bytes);
                self.completed = self.completed.saturating_add(bytes);
                return;
            }
            Some(end) if ending_of(end).is_some() => {
                let item_bytes = mem::take(&mut self.completed) + mem::take(&mut self.unfinished);
                return self.add(item_bytes.max(bytes));
            }
            _ => envelope.delta_len(),
        };
        self.unfinished = self.unfinished.saturating_add(added);
    }

    /// Counts `bytes` that no later event replaces.
    pub(crate) fn add(&mut self, bytes: usize) {
        self.retained = self.retained.saturating_add(bytes);
    }

    /// The bytes of the turn that has not ended yet.
    #[inline]
    pub(crate) fn current_turn_bytes(&self) -> usize {
        self.completed.saturating_add(self.unfinished)
    }

    /// Fails with an error that names `owner_name` if the usage is over the limit.
    #[inline]
    pub(crate) fn check(&self, owner_name: &str) -> Result<()> {
        let bytes = self.retained.saturating_add(self.current_turn_bytes());
        Self::check_bytes(bytes, owner_name)
    }

    /// Like `check`, for `bytes` that were counted elsewhere.
    #[inline]
    pub(crate) fn check_bytes(bytes: usize, owner_name: &str) -> Result<()> {
        (bytes <= MAX_BYTES).ok_or_else(|| limit_error(owner_name, bytes))
    }
}

#[cold]
fn limit_error(owner_name: &str, bytes: usize) -> Error {
    let limit = MAX_BYTES >> 20;
    let message = format!("{owner_name} holds {bytes} bytes, over the limit of {limit} MiB");
    Error::received(ErrorKind::TooLarge, message)
}
