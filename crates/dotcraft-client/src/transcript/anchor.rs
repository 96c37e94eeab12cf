//! How far back history must be read to cover what a transcript has missed.

use dotcraft_wire::{SessionItem, TurnId};

use super::{
    rank::{Rank, Ranked},
    turn::TranscriptTurn,
};

/// The oldest item held of the oldest turn that may have changed.
pub(crate) struct Anchor {
    turn_id: TurnId,
    turn_rank: Rank,
    item_rank: Option<Rank>,
    last_turn_rank: Rank,
}

impl Anchor {
    pub(super) fn new(turn: &TranscriptTurn, last_turn: &TranscriptTurn) -> Self {
        Self {
            turn_id: turn.id().clone(),
            turn_rank: turn.rank(),
            item_rank: turn.entries.at(0).map(Ranked::rank),
            last_turn_rank: last_turn.rank(),
        }
    }

    /// Whether `item` belongs to a later turn than any that is held.
    pub(crate) fn is_after_last_turn(&self, item: &SessionItem) -> bool {
        self.last_turn_rank.precedes(Rank::of_turn_with(item))
    }

    /// Whether a read from newest to oldest can stop after `item`.
    pub(crate) fn is_reached_by(&self, item: &SessionItem) -> bool {
        match item.turn_id == self.turn_id {
            true => self
                .item_rank
                .is_some_and(|it| !it.precedes(Rank::of_item(item))),
            false => Rank::of_turn_with(item).precedes(self.turn_rank),
        }
    }
}
