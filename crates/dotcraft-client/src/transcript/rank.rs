//! The order of turns and items.

use dotcraft_wire::{SessionItem, SessionTurn, Timestamp, TurnId};

/// The sort key of a turn or an item, for inserting one that arrives without its neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    /// The number in an id such as `item_007`. Servers count it up and never reuse a turn's, but the
    /// contract does not guarantee that format, so `time` is the fallback.
    number: Option<u64>,
    time: Timestamp,
}

impl Rank {
    pub(super) fn new(id: &str, time: Timestamp) -> Self {
        let digits = id.strip_prefix("item_").or(id.strip_prefix("turn_"));
        let number = digits.and_then(|digits| digits.parse().ok());
        Self { number, time }
    }

    pub(crate) fn of_item(item: &SessionItem) -> Self {
        Self::new(item.id.as_str(), item.created_at)
    }

    pub(crate) fn of_turn(turn: &SessionTurn) -> Self {
        Self::new(turn.id.as_str(), turn.started_at)
    }

    pub(crate) fn of_turn_id(id: &TurnId) -> Self {
        Self::new(id.as_str(), Timestamp::UNIX_EPOCH)
    }

    /// The rank of the turn that contains `item`.
    pub(crate) fn of_turn_with(item: &SessionItem) -> Self {
        Self::new(item.turn_id.as_str(), item.created_at)
    }

    /// Whether `item` is older than `other`, which may belong to another turn of the thread.
    pub(crate) fn is_before(item: &SessionItem, other: &SessionItem) -> bool {
        match item.turn_id == other.turn_id {
            true => Self::of_item(item).precedes(Self::of_item(other)),
            false => Self::of_turn_with(item).precedes(Self::of_turn_with(other)),
        }
    }

    pub(crate) fn precedes(self, other: Self) -> bool {
        match self.number.zip(other.number) {
            Some((number, other_number)) => number < other_number,
            None => self.time < other.time,
        }
    }
}

pub(super) trait Ranked {
    type Id: Clone + Eq + std::hash::Hash + std::fmt::Debug;

    fn id(&self) -> &Self::Id;
    fn rank(&self) -> Rank;
}
