//! The turns that a report is built from.

use dotcraft_wire::{SessionItem, SessionTurn};

/// The items of one turn.
pub(super) struct Source<'a> {
    pub(super) items: &'a [SessionItem],
    /// The path of the sub-agent that ran the turn.
    pub(super) sub_agent: Option<&'a str>,
}

impl<'a> Source<'a> {
    pub(super) fn new(turn: &'a SessionTurn, sub_agent: Option<&'a str>) -> Self {
        let items = turn.items.as_deref().unwrap_or_default();
        Self { items, sub_agent }
    }
}

/// Collects the entries that `extract` finds in each of `sources`, ordered by the creation time of
/// the item that each is paired with.
pub(super) fn collect_in_order<'a, T>(
    sources: &'a [Source<'a>],
    extract: impl Fn(&'a Source<'a>) -> Vec<(&'a SessionItem, T)>,
) -> Vec<T> {
    let mut entries = Vec::from_iter(sources.iter().flat_map(extract));
    entries.sort_by_key(|(item, _)| item.created_at);
    entries.into_iter().map(|(_, entry)| entry).collect()
}
