//! Records the changes to a transcript.

use std::mem;

use dotcraft_wire::TurnId;

use super::{changes::Changes, entry::Entry};

/// Records nothing until the first `take`. A run never calls that, so it pays nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct ChangeLog(Option<Box<Changes>>);

impl ChangeLog {
    pub(super) fn record(&mut self, change: impl FnOnce(&mut Changes)) {
        if let Some(changes) = &mut self.0 {
            change(changes);
        }
    }

    #[inline]
    pub(super) fn record_entry(&mut self, entry: &mut Entry) {
        if let Some(changes) = &mut self.0
            && !mem::replace(&mut entry.is_logged, true)
        {
            let item = entry.item();
            changes.items.push((item.turn_id.clone(), item.id.clone()));
        }
    }

    pub(super) fn record_turn(&mut self, id: &TurnId) {
        self.record(|changes| {
            if changes.turns.last() != Some(id) {
                changes.turns.push(id.clone());
            }
        });
    }

    /// Records whether turns or entries were removed or reordered.
    pub(super) fn record_layout(&mut self, has_changed: bool) {
        self.record(|changes| changes.layout |= has_changed);
    }

    pub(super) fn has_layout(&self) -> bool {
        self.0.as_ref().is_some_and(|changes| changes.layout)
    }

    pub(super) fn take(&mut self) -> Changes {
        mem::take(self.0.get_or_insert_default())
    }
}
