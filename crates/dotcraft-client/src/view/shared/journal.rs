//! Records when each element of a list last changed.

use std::{collections::BTreeMap, hash::Hash};

use rustc_hash::FxHashMap;

/// The number of removed keys that are remembered beyond one for each present key.
const EXTRA_TOMBSTONE_COUNT: usize = 1024;

const FIRST_POSITION: u64 = u64::MAX / 2;

pub(super) struct Journal<K> {
    records: FxHashMap<K, Record>,
    /// Every key of `records`, by its `Record::stamp`.
    keys_by_stamp: BTreeMap<Stamp, K>,
    /// Counts up, to give each stamp and each position a unique number.
    counter: u64,
    /// Counts down from the same start, for the positions of keys that are added at the front.
    front_position: u64,
    /// Removals up to this sequence number have been forgotten.
    min_sequence: u64,
}

/// The sequence number of a change, and a tiebreaker.
type Stamp = (u64, u64);

struct Record {
    stamp: Stamp,
    /// Increases along the list. `None` for a key that was removed.
    position: Option<u64>,
}

impl<K: Clone + Eq + Hash> Journal<K> {
    pub(super) fn new() -> Self {
        Self {
            records: FxHashMap::default(),
            keys_by_stamp: BTreeMap::new(),
            counter: FIRST_POSITION,
            front_position: FIRST_POSITION,
            min_sequence: 0,
        }
    }

    /// Records that `key` has changed. A key that is new is taken to be at the end of the list.
    pub(super) fn record_change(&mut self, key: &K, sequence: u64) {
        let position = self.records.get(key).and_then(|it| it.position);
        self.write(key, sequence, position.or(Some(self.counter)));
    }

    /// Records that `key` has left the list, which now has `present_count` keys.
    pub(super) fn record_removal(&mut self, key: &K, present_count: usize, sequence: u64) {
        self.write(key, sequence, None);
        self.prune_tombstones(present_count);
    }

    /// Records the `changed_keys` of the list that `get_keys` returns, and returns the keys that have
    /// moved. It visits the whole list only if it `has_removals`, or has new keys between old ones.
    pub(super) fn record_changes<I: DoubleEndedIterator<Item = K>>(
        &mut self,
        get_keys: impl Fn() -> I,
        changed_keys: &[K],
        has_removals: bool,
        sequence: u64,
    ) -> Vec<K> {
        let new_count = changed_keys.iter().filter(|it| !self.contains(it)).count();
        let prefix: Vec<_> = get_keys()
            .take(new_count)
            .take_while(|it| !self.contains(it))
            .collect();
        let mut suffix = get_keys().rev().take(new_count - prefix.len());
        let mut moved_keys = Vec::new();
        if has_removals || suffix.any(|it| self.contains(&it)) {
            moved_keys = self.record_order(get_keys().collect(), sequence);
        } else {
            for key in prefix.iter().rev() {
                self.front_position -= 1;
                self.write(key, sequence, Some(self.front_position));
            }
        }
        for key in changed_keys {
            self.record_change(key, sequence);
        }
        moved_keys
    }

    /// Records that the list now consists of `keys`. Returns those that are new, or have moved
    /// relative to the others.
    pub(super) fn record_order(&mut self, keys: Vec<K>, sequence: u64) -> Vec<K> {
        let first_position = self.counter;
        self.counter += keys.len() as u64;
        let mut moved_keys = Vec::new();
        // From the end, so that a move to the front marks only the key that moved.
        let mut next_position = u64::MAX;
        for (index, key) in keys.iter().enumerate().rev() {
            let position = Some(first_position + index as u64);
            match self.records.get_mut(key) {
                Some(record) if record.position.is_some_and(|it| it < next_position) => {
                    next_position = record.position.unwrap_or(next_position);
                    record.position = position;
                }
                _ => {
                    self.write(key, sequence, position);
                    moved_keys.push(key.clone());
                }
            }
        }

        let is_removed = |it: &Record| it.position.is_some_and(|it| it < first_position);
        let removed = self.records.iter().filter(|(_, record)| is_removed(record));
        let mut removed: Vec<_> = removed
            .map(|(key, it)| (it.position, key.clone()))
            .collect();
        removed.sort_by_key(|(position, _)| *position);
        for (_, key) in removed {
            self.write(&key, sequence, None);
        }
        self.prune_tombstones(keys.len());
        moved_keys
    }

    /// Forgets the oldest removals, so that memory is proportional to `present_count`.
    fn prune_tombstones(&mut self, present_count: usize) {
        let max_count = 2 * present_count + EXTRA_TOMBSTONE_COUNT;
        if self.records.len() <= max_count {
            return;
        }
        let excess_count = self.records.len() - max_count + EXTRA_TOMBSTONE_COUNT / 2;
        let is_tombstone = |_: &Stamp, key: &mut K| self.records[&*key].position.is_none();
        let tombstones = self.keys_by_stamp.extract_if(.., is_tombstone);
        for ((sequence, _), key) in tombstones.take(excess_count).collect::<Vec<_>>() {
            self.records.remove(&key);
            self.min_sequence = sequence;
        }
    }

    /// Returns the present keys that have changed after `sequence` in the order of the list, and
    /// the keys that were removed after it. With `None`, every present key has changed.
    pub(super) fn get_changes(&self, sequence: Option<u64>) -> (Vec<&K>, Vec<&K>) {
        let start = (sequence.map_or(0, |it| it + 1), 0);
        let (mut changed, mut removed) = (Vec::new(), Vec::new());
        for key in self.keys_by_stamp.range(start..).map(|(_, key)| key) {
            match self.records[key].position {
                Some(_) => changed.push(key),
                None => removed.extend(sequence.and(Some(key))),
            }
        }
        changed.sort_by_cached_key(|key| self.records[*key].position);
        (changed, removed)
    }

    pub(super) fn contains(&self, key: &K) -> bool {
        self.records
            .get(key)
            .is_some_and(|it| it.position.is_some())
    }

    /// The oldest sequence number for which `get_changes` is complete.
    pub(super) fn min_sequence(&self) -> u64 {
        self.min_sequence
    }

    fn write(&mut self, key: &K, sequence: u64, position: Option<u64>) {
        let stamp = (sequence, self.counter);
        self.counter += 1;
        if let Some(previous) = self.records.insert(key.clone(), Record { stamp, position }) {
            self.keys_by_stamp.remove(&previous.stamp);
        }
        self.keys_by_stamp.insert(stamp, key.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_turn_any_earlier_list_into_the_current_one() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut journal = Journal::new();
            let mut lists: Vec<Vec<u8>> = vec![Vec::new()];
            for sequence in 1..8 {
                let mut list: Vec<u8> = (0..12).filter(|_| random.u8(..4) > 0).collect();
                let index = random.usize(..list.len().max(1));
                list[index..].rotate_left(usize::from(random.bool()));
                let previous = lists.last().unwrap();
                let has_removals = random.bool();
                if !has_removals {
                    list.clone_from(previous);
                    for key in (0..3).map(|number| 12 + 3 * sequence as u8 + number) {
                        let indices = [0, random.usize(..=list.len()), list.len()];
                        list.insert(indices[random.usize(..3)], key);
                    }
                }
                let new_keys: Vec<_> = list
                    .iter()
                    .copied()
                    .filter(|it| !previous.contains(it))
                    .collect();
                journal.record_changes(|| list.iter().copied(), &new_keys, has_removals, sequence);
                lists.push(list);
            }

            let expected = lists.last().unwrap();
            for (sequence, list) in (0..).zip(&lists) {
                let mut list = list.clone();
                let (changed, removed) = journal.get_changes(Some(sequence));
                list.retain(|key| !removed.contains(&key));
                for key in changed {
                    list.retain(|it| it != key);
                    let previous = expected.iter().take_while(|it| *it != key).last();
                    let index = previous.and_then(|it| list.iter().position(|key| key == it));
                    list.insert(index.map_or(0, |it| it + 1), *key);
                }
                assert_eq!(&list, expected, "seed {seed}, from {sequence}");
            }
        }
    }

    #[test]
    fn keys_at_either_end_are_recorded_without_visiting_the_rest() {
        let mut journal = Journal::new();
        journal.record_order((1..1000).collect(), 0);
        let visit_count = std::cell::Cell::new(0);
        let get_keys = || (0..=1000).inspect(|_| visit_count.update(|count| count + 1));

        journal.record_changes(get_keys, &[0, 1000], false, 1);

        assert_eq!(visit_count.get(), 3);
        assert!(
            journal
                .get_changes(None)
                .0
                .into_iter()
                .copied()
                .eq(0..=1000)
        );
    }

    #[test]
    fn old_removals_are_forgotten() {
        let mut journal = Journal::new();
        for sequence in 1..5000 {
            journal.record_order(vec![sequence], sequence);
            assert!(journal.records.len() <= 2 + EXTRA_TOMBSTONE_COUNT);
        }

        let min_sequence = journal.min_sequence();
        let (_, removed) = journal.get_changes(Some(min_sequence));
        assert!(removed.into_iter().copied().eq(min_sequence..4999));
    }
}
