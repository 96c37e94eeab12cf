//! The operations with which a view keeps a transcript equal to the stored history.

use dotcraft_wire::{
    ItemId, SessionTurn, ThreadItemListEntry, ThreadResumeCurrentState, ThreadRuntimeState, TurnId,
};
use rustc_hash::FxHashSet;

use super::{
    anchor::Anchor,
    changes::Changes,
    entry::Entry,
    rank::{Rank, Ranked},
    reducer::Transcript,
    turn::TranscriptTurn,
};

/// The end of a thread's history. Each list is contiguous and newest first.
#[derive(Default)]
pub(crate) struct HistorySnapshot {
    /// The turns of `items`, and any later ones.
    pub(crate) turns: Vec<SessionTurn>,
    pub(crate) items: Vec<ThreadItemListEntry>,
    /// The current items of the latest turn, which `items` may not have yet.
    pub(crate) live_items: Vec<ThreadItemListEntry>,
    /// Whether the thread has nothing older.
    pub(crate) reaches_start: bool,
}

impl Transcript {
    /// Whether an event has reported a change whose details only history has.
    #[inline]
    pub(crate) fn needs_history(&self) -> bool {
        self.needs_history
    }

    /// The turns that an unannounced rollback can have dropped before a later turn started, oldest
    /// first. The last turn is left out, since history may not have it yet.
    pub(crate) fn unverified_turns(&self) -> impl Iterator<Item = &TranscriptTurn> {
        let end = self.turns.len().saturating_sub(1);
        let start = self.first_unverified_index().map_or(end, |it| it.min(end));
        self.turns.range(start..end)
    }

    pub(crate) fn mark_turns_verified(&mut self) {
        self.first_unverified_turn = None;
    }

    fn first_unverified_index(&self) -> Option<usize> {
        let next_index = self.turns.insertion_index(self.first_unverified_turn?);
        Some(next_index.saturating_sub(1))
    }

    /// Returns how far back a read must go for [`reconcile`](Self::reconcile): to the oldest turn
    /// that is unverified or has something unfinished, or else to the last.
    pub(crate) fn anchor(&self) -> Option<Anchor> {
        let last = self.turns.last()?;
        let is_unfinished =
            |it: &TranscriptTurn| !it.has_ended() || !it.entries().all(Entry::is_complete);
        let indices = [
            self.turns().position(is_unfinished),
            self.first_unverified_index(),
        ];
        let first = indices.into_iter().flatten().min();
        Some(Anchor::new(first.map_or(last, |it| &self.turns[it]), last))
    }

    /// Makes the transcript agree with `history`, which reaches back to the
    /// [`anchor`](Self::anchor) or else replaces every turn. Returns whether turns before those of
    /// `history` are still held.
    pub(crate) fn reconcile(
        &mut self,
        history: HistorySnapshot,
        runtime: &ThreadRuntimeState,
        state: Option<&ThreadResumeCurrentState>,
    ) -> bool {
        let earlier_count = self.remove_dropped_turns(&history, runtime, state);
        self.remove_lost_items(&history);
        self.apply_turns(&history.turns);
        self.apply_items(history.items);
        self.apply_items(history.live_items);
        if let Some(state) = state {
            self.put_state(state);
        }
        self.needs_history = false;
        self.mark_turns_verified();
        earlier_count > 0
    }

    /// Removes the turns that a rollback has dropped. Returns the number of turns that are held
    /// before those of `history`.
    fn remove_dropped_turns(
        &mut self,
        history: &HistorySnapshot,
        runtime: &ThreadRuntimeState,
        state: Option<&ThreadResumeCurrentState>,
    ) -> usize {
        // A rollback drops only the last turns. So if the read stopped at a turn that is held, which
        // is not after the anchor, every turn before it is still stored too.
        let stored_turns = &history.turns;
        let oldest = stored_turns.last().filter(|_| !history.reaches_start);
        let oldest_index = oldest.and_then(|it| self.turns.index_of(&it.id));
        let earlier_count = oldest_index.unwrap_or(0);
        let stored_ids: FxHashSet<_> = stored_turns.iter().map(|turn| &turn.id).collect();
        let latest_id = state.and_then(|it| it.turn_id.as_ref());
        let is_not_stored_yet = |turn: &TranscriptTurn| {
            let is_latest = match latest_id.or(runtime.active_turn_id.as_ref()) {
                Some(id) => id == turn.id(),
                None => runtime.running == Some(true) && !turn.has_ended(),
            };
            let newest_stored = stored_turns.first().map(Rank::of_turn);
            is_latest && newest_stored.is_none_or(|it| !turn.rank().precedes(it))
        };
        let mut indices = 0..;
        let has_removed = self.turns.retain(|turn| {
            indices.next() < Some(earlier_count)
                || stored_ids.contains(turn.id())
                || is_not_stored_yet(turn)
        });
        self.log.record_layout(has_removed);
        earlier_count
    }

    /// Removes the items that an ended turn no longer has, as after a crash of the server.
    fn remove_lost_items(&mut self, history: &HistorySnapshot) {
        let rows = history.items.iter().chain(&history.live_items);
        let stored_ids: FxHashSet<_> = rows.map(|it| (&it.item.turn_id, &it.item.id)).collect();
        let oldest = history.items.last().map(|row| &row.item);
        let is_stored = |entry: &Entry| {
            let item = entry.item();
            stored_ids.contains(&(&item.turn_id, &item.id))
                || oldest.is_some_and(|oldest| Rank::is_before(item, oldest))
        };
        for turn in history.turns.iter().filter(|it| it.status.is_terminal()) {
            if let Some(index) = self.turns.index_of(&turn.id) {
                self.turns[index].retain_entries(is_stored, &mut self.log);
            }
        }
    }

    /// The item count and the estimated bytes of each turn, oldest first. A last turn that is still
    /// running has 0 bytes, since its size changes with every event.
    pub(crate) fn measure_turns(&mut self) -> impl Iterator<Item = (usize, usize)> {
        let turn_count = self.turns.len();
        self.turns.iter_mut().zip(1..).map(move |(turn, number)| {
            let is_running = number == turn_count && !turn.has_ended();
            let bytes = if is_running { 0 } else { turn.measure_size() };
            (turn.entries.len(), bytes)
        })
    }

    pub(crate) fn evict_oldest_turns(&mut self, turn_count: usize) {
        let mut indices = 0..;
        let has_removed = self.turns.retain(|_| indices.next() >= Some(turn_count));
        self.log.record_layout(has_removed);
    }

    /// Whether turns or items were removed or reordered since the last `take_changes`.
    pub(crate) fn has_unreported_removals(&self) -> bool {
        self.log.has_layout()
    }

    /// Returns the changes since the previous call. They are recorded only from the first call on.
    pub(crate) fn take_changes(&mut self) -> Changes {
        let mut changes = self.log.take();
        let turns = &self.turns;
        changes.turns.retain(|id| turns.get(id).is_some());
        changes.turns.sort_by_cached_key(|id| turns.index_of(id));
        changes.turns.dedup();

        let locate = |(turn_id, item_id): &(TurnId, ItemId)| {
            let turn_index = turns.index_of(turn_id)?;
            Some((turn_index, turns[turn_index].entries.index_of(item_id)?))
        };
        changes.items.retain(|ids| locate(ids).is_some());
        changes.items.sort_by_cached_key(locate);
        changes.items.dedup();

        let indices: Vec<_> = changes.items.iter().filter_map(locate).collect();
        let is_new = |&&(turn, item): &&(usize, usize)| !turns[turn].entries[item].is_reported;
        let added_count = indices.iter().filter(is_new).count();
        changes.layout |= self
            .entries()
            .rev()
            .take(added_count)
            .any(|it| it.is_reported);
        for (turn_index, item_index) in indices {
            self.turns[turn_index].entries[item_index].mark_reported();
        }
        changes
    }
}
