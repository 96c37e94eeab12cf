//! Identifiers and sequence numbers.

use crate::async_question::QUESTION_ID_BIT;

/// Identifies a handle, run, subscription, waiter or server request within one client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id(pub(crate) u64);

impl Id {
    /// The id of the asynchronous question with this `number` in its thread. The state allocates
    /// it, outside the range of the registry's ids.
    pub(super) fn for_question(number: u64) -> Self {
        Self(QUESTION_ID_BIT | number)
    }

    pub(crate) fn is_question(self) -> bool {
        self.0 & QUESTION_ID_BIT != 0
    }
}

/// Orders what happens to one thread's state. Two instants can be equal; two of these never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sequence(u64);

impl Sequence {
    /// Increments this counter and returns its new value.
    pub(super) fn increment(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}
