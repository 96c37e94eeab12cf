//! Keeps turns, or the items of a turn, in order and indexed by id.

use std::{
    collections::VecDeque,
    ops::{Index, IndexMut, Range},
};

use rustc_hash::FxHashMap;

use super::rank::{Rank, Ranked};

#[cfg(test)]
thread_local! {
    /// Counts the writes to `Ordered::slots`, so that tests can check complexity without a clock.
    pub(super) static INDEX_UPDATE_COUNT: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A list with a lookup by id that grows cheaply at both ends.
#[derive(Clone, Debug)]
pub(super) struct Ordered<T: Ranked> {
    values: VecDeque<Box<T>>,
    /// Each value's index plus `offset`, so that a change at the front updates no other slot.
    slots: FxHashMap<T::Id, usize>,
    offset: usize,
}

impl<T: Ranked> Ordered<T> {
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.range(0..self.len())
    }

    pub(super) fn range(
        &self,
        indices: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.values.range(indices).map(|value| &**value)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut().map(|value| &mut **value)
    }

    pub(super) fn into_values(self) -> impl Iterator<Item = T> {
        self.values.into_iter().map(|value| *value)
    }

    #[inline]
    pub(super) fn at(&self, index: usize) -> Option<&T> {
        self.values.get(index).map(|value| &**value)
    }

    #[inline]
    pub(super) fn last(&self) -> Option<&T> {
        self.values.back().map(|value| &**value)
    }

    pub(super) fn index_of(&self, id: &T::Id) -> Option<usize> {
        Some(self.slots.get(id)?.wrapping_sub(self.offset))
    }

    pub(super) fn get(&self, id: &T::Id) -> Option<&T> {
        self.at(self.index_of(id)?)
    }

    /// Returns the value before the one with this `id`.
    pub(super) fn get_previous(&self, id: &T::Id) -> Option<&T> {
        self.at(self.index_of(id)?.checked_sub(1)?)
    }

    /// Returns the index of the first value that comes after `rank`.
    pub(super) fn insertion_index(&self, rank: Rank) -> usize {
        match self.last() {
            Some(last) if rank.precedes(last.rank()) => {
                self.values.partition_point(|it| !rank.precedes(it.rank()))
            }
            _ => self.len(),
        }
    }

    /// Inserts `values`, whose ids are not in the list, at `index`. The cost is their number plus
    /// the distance from `index` to the nearer end.
    pub(super) fn insert_all(&mut self, index: usize, values: impl IntoIterator<Item = T>) {
        let previous_len = self.len();
        let tail_len = previous_len - index;
        self.values.rotate_right(tail_len);
        self.values.extend(values.into_iter().map(Box::new));
        self.values.rotate_left(tail_len);

        let count = self.len() - previous_len;
        if count == 0 {
            return;
        }
        if index < tail_len {
            self.offset = self.offset.wrapping_sub(count);
            self.update_slots(0..index + count);
        } else {
            self.update_slots(index..self.len());
        }
    }

    /// Inserts a clone of each value of `source` that has one of `ids` and is not in the list, at the
    /// index that it has there. The list is otherwise a copy of `source`, and `ids` are in its order.
    pub(super) fn insert_missing<'a>(&mut self, source: &Self, ids: impl Iterator<Item = &'a T::Id>)
    where
        T: Clone + 'a,
    {
        let missing_ids = ids.filter(|id| self.index_of(id).is_none());
        let indices: Vec<_> = missing_ids.filter_map(|id| source.index_of(id)).collect();
        for range in indices.chunk_by(|a, b| a + 1 == *b) {
            self.insert_all(range[0], range.iter().map(|&index| source[index].clone()));
        }
    }

    /// Returns whether any value was removed.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) -> bool {
        let previous_len = self.len();
        self.values.retain(|value| keep(value));
        if self.len() < previous_len {
            self.slots.clear();
            self.update_slots(0..self.len());
        }
        self.len() < previous_len
    }

    /// Returns whether any value moved.
    pub(super) fn sort_by_key(&mut self, key: impl Fn(&T) -> usize) -> bool {
        let is_sorted = self.iter().is_sorted_by_key(&key);
        if !is_sorted {
            self.values.make_contiguous().sort_by_key(|it| key(it));
            self.update_slots(0..self.len());
        }
        !is_sorted
    }

    fn update_slots(&mut self, indices: Range<usize>) {
        #[cfg(test)]
        INDEX_UPDATE_COUNT.set(INDEX_UPDATE_COUNT.get() + indices.len());
        for index in indices {
            let id = self.values[index].id().clone();
            self.slots.insert(id, index.wrapping_add(self.offset));
        }
    }
}

impl<T: Ranked> Default for Ordered<T> {
    fn default() -> Self {
        Self {
            values: VecDeque::new(),
            slots: FxHashMap::default(),
            offset: 0,
        }
    }
}

impl<T: Ranked> Index<usize> for Ordered<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.values[index]
    }
}

impl<T: Ranked> IndexMut<usize> for Ordered<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.values[index]
    }
}

impl<T: Ranked + serde::Serialize> serde::Serialize for Ordered<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
