//! Serializes the updates of a thread, so that a delayed one cannot overwrite a later one.

use std::{collections::VecDeque, mem};

use super::Id;

/// A first-in, first-out lock. A writer holds it until the server has responded to its update.
#[derive(Default)]
pub(super) struct WriteQueue {
    writers: VecDeque<Id>,
    granted: Option<Id>,
}

impl WriteQueue {
    pub(super) fn is_empty(&self) -> bool {
        self.writers.is_empty()
    }

    /// Returns true if `writer` holds the lock or waits for it.
    pub(super) fn contains(&self, writer: Id) -> bool {
        self.writers.contains(&writer)
    }

    pub(super) fn push(&mut self, writer: Id) {
        self.writers.push_back(writer);
    }

    /// Returns true if `writer` holds the lock. Otherwise it waits for the lock from now on.
    pub(super) fn try_lock(&mut self, writer: Id) -> bool {
        if !self.contains(writer) {
            self.push(writer);
        }
        self.writers.front() == Some(&writer)
    }

    pub(super) fn remove(&mut self, writer: Id) {
        if let Some(index) = self.writers.iter().position(|it| *it == writer) {
            self.writers.remove(index);
        }
    }

    /// Returns the holder of the lock, if it has changed since the last call.
    pub(super) fn grant_lock(&mut self) -> Option<Id> {
        let holder = self.writers.front().copied();
        let previous = mem::replace(&mut self.granted, holder);
        holder.filter(|_| holder != previous)
    }
}
