//! Records when each part of a thread's view last changed.

use dotcraft_wire::{ItemId, TurnId};
use rustc_hash::FxHashMap;

use super::journal::Journal;
use crate::transcript::{Changes, Entry, Transcript};

pub(super) type ItemKey = (TurnId, ItemId);

pub(super) struct ThreadJournal {
    pub(super) sequences: Sequences,
    pub(super) turns: Journal<TurnId>,
    pub(super) items: Journal<ItemKey>,
    pub(super) prompts: Journal<u64>,
    /// For each streaming item, the length of its text at each sequence number since the item last
    /// changed in another way.
    text_lengths: FxHashMap<ItemKey, Vec<(u64, usize)>>,
}

/// The sequence numbers of the last changes.
#[derive(Default)]
pub(super) struct Sequences {
    /// The header or the activity.
    pub(super) header: u64,
    /// Those, the connection, or whether there are older items.
    pub(super) status: u64,
    pub(super) plan: u64,
    pub(super) queue: u64,
    pub(super) context_usage: u64,
    pub(super) prompts: u64,
    pub(super) layout: u64,
    /// Turns or items were removed or reordered.
    pub(super) removal: u64,
}

impl ThreadJournal {
    pub(super) fn new() -> Self {
        Self {
            sequences: Sequences::default(),
            turns: Journal::new(),
            items: Journal::new(),
            prompts: Journal::new(),
            text_lengths: FxHashMap::default(),
        }
    }

    /// Records the `changes` that have been made to `transcript`.
    pub(super) fn record_changes(
        &mut self,
        transcript: &Transcript,
        changes: &Changes,
        has_removals: bool,
        sequence: u64,
    ) {
        let last = &mut self.sequences;
        for (has_changed, last_sequence) in [
            (changes.header, &mut last.header),
            (changes.header, &mut last.status),
            (changes.plan, &mut last.plan),
            (changes.queue, &mut last.queue),
            (changes.context_usage, &mut last.context_usage),
            (changes.prompts, &mut last.prompts),
            (changes.layout, &mut last.layout),
            (has_removals, &mut last.removal),
        ] {
            if has_changed {
                *last_sequence = sequence;
            }
        }

        let get_turn_ids = || transcript.turns().map(|turn| turn.header().id.clone());
        self.turns
            .record_changes(get_turn_ids, &changes.turns, has_removals, sequence);

        let get_keys = || {
            transcript
                .items()
                .map(|it| (it.turn_id.clone(), it.id.clone()))
        };
        for moved_key in self
            .items
            .record_changes(get_keys, &changes.items, has_removals, sequence)
        {
            self.text_lengths.remove(&moved_key);
        }
        if has_removals {
            self.text_lengths.retain(|key, _| self.items.contains(key));
        }
        for key in &changes.items {
            let entry = transcript.entry(&key.0, &key.1);
            let Some((_, text)) = entry.and_then(Entry::streaming_text) else {
                self.text_lengths.remove(key);
                continue;
            };
            let lengths = self.text_lengths.entry(key.clone()).or_default();
            if !entry.is_some_and(Entry::was_only_appended) {
                lengths.clear();
            }
            lengths.push((sequence, text.len()));
        }
    }

    /// Returns the changes after `sequence`, except for that of the connection.
    pub(super) fn get_changes(&self, sequence: u64) -> Changes {
        let last = &self.sequences;
        let (items, _) = self.items.get_changes(Some(sequence));
        let (turns, _) = self.turns.get_changes(Some(sequence));
        Changes {
            items: items.into_iter().cloned().collect(),
            turns: turns.into_iter().cloned().collect(),
            layout: sequence < last.layout,
            plan: sequence < last.plan,
            queue: sequence < last.queue,
            context_usage: sequence < last.context_usage,
            header: sequence < last.header,
            prompts: sequence < last.prompts,
            connection: false,
        }
    }

    /// Returns the length of an item's text at `sequence`, if it has only grown since then.
    pub(super) fn get_known_len(&self, key: &ItemKey, sequence: u64) -> Option<usize> {
        let lengths = self.text_lengths.get(key)?;
        let known_count = lengths.partition_point(|it| it.0 <= sequence);
        lengths[..known_count].last().map(|(_, len)| *len)
    }
}
