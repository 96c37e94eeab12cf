//! Keeps a copy of a transcript up to date, at a cost that follows the changes.

use dotcraft_wire::{ItemId, TurnId};

use super::{changes::Changes, reducer::Transcript};

impl Transcript {
    /// Makes this clone of `source` equal to it again, after `changes` that have not removed or
    /// reordered anything. For an item that has only had text appended, `get_known_len` returns the
    /// length of the text that the clone has.
    pub(crate) fn copy_changes(
        &mut self,
        source: &Self,
        changes: &Changes,
        get_known_len: impl Fn(&(TurnId, ItemId)) -> Option<usize>,
    ) {
        if changes.plan {
            self.plan.clone_from(&source.plan);
        }
        if changes.queue {
            self.queued_inputs.clone_from(&source.queued_inputs);
        }
        if changes.context_usage {
            self.context_usage.clone_from(&source.context_usage);
        }

        self.turns
            .insert_missing(&source.turns, changes.turns.iter());
        for index in changes
            .turns
            .iter()
            .filter_map(|id| source.turns.index_of(id))
        {
            self.turns[index].copy_header_from(&source.turns[index]);
        }
        for keys in changes.items.chunk_by(|a, b| a.0 == b.0) {
            let Some(turn_index) = source.turns.index_of(&keys[0].0) else {
                continue;
            };
            let source_entries = &source.turns[turn_index].entries;
            let entries = &mut self.turns[turn_index].entries;
            entries.insert_missing(source_entries, keys.iter().map(|(_, item_id)| item_id));
            for key in keys {
                if let Some(index) = source_entries.index_of(&key.1) {
                    entries[index].copy_from(&source_entries[index], get_known_len(key));
                }
            }
        }
    }
}
