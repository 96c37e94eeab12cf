//! The message ids of a thread, so that a new idempotency key needs no search of the history.

use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct KeyCache {
    /// `None` unless it has every message id of the thread.
    message_ids: Option<FxHashSet<String>>,
    /// A run on this thread has had a key. Until then, no id is stored.
    pub(super) is_enabled: bool,
}

impl KeyCache {
    /// Returns true if `key` has certainly never been sent.
    pub(super) fn is_new(&self, key: &str) -> bool {
        self.message_ids
            .as_ref()
            .is_some_and(|it| !it.contains(key))
    }

    pub(super) fn insert(&mut self, message_id: Option<&str>) {
        match (&mut self.message_ids, message_id) {
            _ if !self.is_enabled => self.invalidate(),
            (Some(ids), Some(id)) if !ids.contains(id) => _ = ids.insert(id.to_owned()),
            _ => {}
        }
    }

    /// Replaces the cache with `message_ids`, which must be all those of the thread.
    pub(super) fn fill<'a>(&mut self, message_ids: impl IntoIterator<Item = &'a str>) {
        self.message_ids = Some(message_ids.into_iter().map(str::to_owned).collect());
    }

    pub(super) fn invalidate(&mut self) {
        self.message_ids = None;
    }
}
