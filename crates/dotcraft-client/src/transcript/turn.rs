//! One turn and its items.

use std::borrow::Cow;

use dotcraft_wire::{
    ItemDeltaNotification, ItemId, ItemsView, SessionItem, SessionTurn, ThreadId, Timestamp,
    TurnId, TurnStatus, UsageDeltaNotification,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

use super::{
    change_log::ChangeLog,
    entry::{Entry, Source},
    order::Ordered,
    rank::{Rank, Ranked},
    secrets::{find_secret_ids, has_answers},
    streamed::Streamed,
    usage::add_usage_delta,
};

/// A turn of a [`Transcript`](crate::Transcript). It serializes as a turn with its `items`.
#[derive(Clone, Debug)]
pub struct TranscriptTurn {
    header: SessionTurn,
    /// Whether it was created from an item, because the turn's start was missed.
    is_placeholder: bool,
    pub(super) entries: Ordered<Entry>,
    /// The index of the entry that took the last delta, and most likely takes the next.
    streaming_index: usize,
    /// The items with answers whose questions are not among `entries`.
    unmatched_answers: Vec<ItemId>,
    /// The result of `measure_size`, until an entry changes.
    cached_size: Option<usize>,
}

impl TranscriptTurn {
    /// The turn's id, status, usage so far and error, without its items.
    ///
    /// If the turn's start was missed and history does not have it yet, `started_at` is an estimate.
    pub fn header(&self) -> &SessionTurn {
        &self.header
    }

    /// The items of the turn that the transcript has, oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.entries.iter()
    }

    pub(crate) fn entry_before(&self, id: &ItemId) -> Option<&Entry> {
        self.entries.get_previous(id)
    }

    pub(super) fn placeholder(thread_id: &ThreadId, id: &TurnId, started_at: Timestamp) -> Self {
        Self {
            header: SessionTurn::builder()
                .id(id)
                .thread_id(thread_id)
                .started_at(started_at)
                .status(TurnStatus::Running)
                .build(),
            is_placeholder: true,
            entries: Ordered::default(),
            streaming_index: 0,
            unmatched_answers: Vec::new(),
            cached_size: None,
        }
    }

    /// Makes this copy of `source` equal to it again, except for the entries.
    pub(super) fn copy_header_from(&mut self, source: &Self) {
        self.header.clone_from(&source.header);
        self.is_placeholder = source.is_placeholder;
    }

    /// Gives an id to the turn whose deltas had no `turnId`.
    pub(super) fn with_id(mut self, id: &TurnId) -> Self {
        self.header.id = id.clone();
        self.entries.iter_mut().for_each(|it| it.set_turn_id(id));
        self
    }

    /// Whether the server has sent the turn's header with a terminal status.
    pub(crate) fn has_ended(&self) -> bool {
        !self.is_placeholder && self.header.status.is_terminal()
    }

    /// Merges the header of `turn`, and any items that come with it.
    pub(super) fn merge(&mut self, turn: &SessionTurn, log: &mut ChangeLog) {
        if self.has_ended() && !turn.status.is_terminal() {
            return;
        }
        let mut header = turn.clone();
        header.items = None;
        header.items_view = None;
        header.item_count = None;
        header.token_usage = header.token_usage.or(self.header.token_usage.clone());
        if self.header != header {
            log.record_turn(&header.id);
        }
        self.header = header;
        self.is_placeholder = false;

        let items = turn.items.as_deref().unwrap_or_default();
        if turn.items_view == Some(ItemsView::Summary) {
            for item in items {
                self.put(Cow::Borrowed(item), Source::Stored, log);
            }
        } else if !items.is_empty() {
            self.put_range(items.iter().rev().map(Cow::Borrowed), log);
            if self.has_ended() {
                self.apply_final_order(items, log);
            }
        }
    }

    /// Removes the entries that are not among the turn's final `items`, and sorts the rest.
    fn apply_final_order(&mut self, items: &[SessionItem], log: &mut ChangeLog) {
        let ids = || items.iter().map(|item| &item.id);
        if ids().eq(self.entries.iter().map(Entry::id)) {
            return;
        }
        let indices: FxHashMap<_, _> = ids().zip(0..).collect();
        let ended_at = self.header.completed_at.unwrap_or(Timestamp::MAX);
        // A notice can be added to a turn after its end.
        let belongs = |it: &Entry| indices.contains_key(it.id()) || it.item().created_at > ended_at;
        self.retain_entries(belongs, log);
        let get_index = |it: &Entry| indices.get(it.id()).copied().unwrap_or(usize::MAX);
        log.record_layout(self.entries.sort_by_key(get_index));
    }

    pub(super) fn retain_entries(&mut self, keep: impl Fn(&Entry) -> bool, log: &mut ChangeLog) {
        log.record_layout(self.entries.retain(keep));
        self.cached_size = None;
    }

    /// Returns about how many bytes the turn holds.
    pub(super) fn measure_size(&mut self) -> usize {
        let entry_sizes = self.entries.iter_mut().map(Entry::measure_size);
        let measure = || size_of::<Self>() + entry_sizes.sum::<usize>();
        *self.cached_size.get_or_insert_with(measure)
    }

    /// Adds or updates an item that arrives without its neighbours.
    pub(super) fn put(&mut self, item: Cow<'_, SessionItem>, source: Source, log: &mut ChangeLog) {
        match self.entries.index_of(&item.id) {
            Some(index) => self.update(index, item, source, log),
            None => self.insert(vec![Entry::new(item.into_owned(), source)], None, log),
        }
        self.match_answers(log);
    }

    /// Adds or updates a contiguous range of stored `items`, which is newest first.
    pub(super) fn put_range<'a>(
        &mut self,
        items: impl Iterator<Item = Cow<'a, SessionItem>>,
        log: &mut ChangeLog,
    ) {
        let mut new_entries = Vec::new();
        let mut new_ids = FxHashSet::default();
        // The held item that follows `new_entries`.
        let mut next_id = None;
        for item in items {
            if let Some(index) = self.entries.index_of(&item.id) {
                let id = item.id.clone();
                self.update(index, item, Source::Stored, log);
                self.insert(std::mem::take(&mut new_entries), next_id.replace(id), log);
            } else if new_ids.insert(item.id.clone()) {
                new_entries.push(Entry::new(item.into_owned(), Source::Stored));
            }
        }
        self.insert(new_entries, next_id, log);
        self.match_answers(log);
    }

    fn update(
        &mut self,
        index: usize,
        item: Cow<'_, SessionItem>,
        source: Source,
        log: &mut ChangeLog,
    ) {
        let entry = &mut self.entries[index];
        let had_answers = has_answers(entry.item());
        if entry.merge(item, source) {
            self.cached_size = None;
            log.record_entry(entry);
            if !had_answers && has_answers(entry.item()) {
                self.unmatched_answers.push(entry.id().clone());
            }
        }
    }

    /// Inserts `entries`, which is newest first, before the item `next_id`, or else by rank.
    fn insert(&mut self, mut entries: Vec<Entry>, next_id: Option<ItemId>, log: &mut ChangeLog) {
        let Some(newest) = entries.first() else {
            return;
        };
        let rank = newest.rank();
        // The item has replaced the placeholder that collected its deltas without an `itemId`.
        if next_id.is_none()
            && let Some(content) = Streamed::from_kind(&newest.item().kind)
            && let placeholder_id = content.placeholder_id()
            && self.entries.get(&placeholder_id).is_some()
        {
            self.retain_entries(|it| *it.id() != placeholder_id, log);
        }
        for entry in &mut entries {
            log.record_entry(entry);
            if has_answers(entry.item()) {
                self.unmatched_answers.push(entry.id().clone());
            }
        }
        let next_index = next_id.and_then(|id| self.entries.index_of(&id));
        let index = next_index.unwrap_or_else(|| self.entries.insertion_index(rank));
        self.entries.insert_all(index, entries.into_iter().rev());
        self.cached_size = None;
    }

    /// Looks up the questions of `unmatched_answers`, to tell which answers are secret.
    fn match_answers(&mut self, log: &mut ChangeLog) {
        self.unmatched_answers.retain(|id| {
            let Some(index) = self.entries.index_of(id) else {
                return false;
            };
            let earlier_items = self.entries.range(0..index).rev().map(Entry::item);
            let secret_ids = find_secret_ids(self.entries[index].item(), earlier_items);
            let entry = &mut self.entries[index];
            entry.secret_ids = secret_ids;
            if entry.secret_ids.is_some() {
                log.record_entry(entry);
            }
            entry.secret_ids.is_none()
        });
    }

    #[inline]
    pub(super) fn append(
        &mut self,
        content: Streamed,
        delta: &ItemDeltaNotification,
        log: &mut ChangeLog,
    ) {
        let is_target = |entry: &Entry| match &delta.item_id {
            Some(id) => entry.id() == id,
            None => entry.accepts(content),
        };
        if !self.entries.at(self.streaming_index).is_some_and(is_target) {
            self.streaming_index = self.get_or_insert(content, delta.item_id.as_ref(), log);
        }
        let entry = &mut self.entries[self.streaming_index];
        if entry.append(content, delta) {
            self.cached_size = None;
            log.record_entry(entry);
        }
    }

    /// Returns the index of the entry that a delta with this item `id` continues.
    #[cold]
    fn get_or_insert(
        &mut self,
        content: Streamed,
        id: Option<&ItemId>,
        log: &mut ChangeLog,
    ) -> usize {
        let find_open = || self.entries.iter().rev().find(|it| it.accepts(content));
        let id = id.or_else(|| find_open().map(Entry::id));
        let id = id.cloned().unwrap_or_else(|| content.placeholder_id());
        self.entries.index_of(&id).unwrap_or_else(|| {
            let last_created_at = self.entries.last().map(|it| it.item().created_at);
            let created_at = last_created_at.unwrap_or(self.header.started_at);
            let mut entry = Entry::placeholder(self.id(), id, content, created_at);
            log.record_entry(&mut entry);
            let index = self.entries.insertion_index(entry.rank());
            self.entries.insert_all(index, [entry]);
            index
        })
    }

    /// Sets the status of a turn that is not known to have ended.
    pub(super) fn set_status(&mut self, status: &TurnStatus, log: &mut ChangeLog) {
        if !self.header.status.is_terminal() && self.header.status != *status {
            self.header.status = status.clone();
            log.record_turn(self.id());
        }
    }

    pub(super) fn add_usage(&mut self, delta: &UsageDeltaNotification, log: &mut ChangeLog) {
        if !self.has_ended() {
            add_usage_delta(self.header.token_usage.get_or_insert_default(), delta);
            log.record_turn(self.id());
        }
    }
}

impl Ranked for TranscriptTurn {
    type Id = TurnId;

    #[inline]
    fn id(&self) -> &TurnId {
        &self.header.id
    }

    fn rank(&self) -> Rank {
        Rank::of_turn(&self.header)
    }
}

impl Serialize for TranscriptTurn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            header: &'a SessionTurn,
            items: &'a Ordered<Entry>,
        }

        let json = Json {
            header: &self.header,
            items: &self.entries,
        };
        json.serialize(serializer)
    }
}
