//! Reads history for a view, from the newest item backwards.

use dotcraft_wire::{
    SessionItem, SessionTurn, ThreadItemListEntry, ThreadResumeCurrentState, TurnId,
    methods::{ThreadItemsList, ThreadTurnsList},
};
use futures_util::future::try_join;

use super::window::Size;
use crate::{
    error::{ErrorKind, Result},
    paging::Paginator,
    thread::Thread,
    transcript::{Anchor, HistorySnapshot, Rank},
};

const ITEMS_PER_PAGE: u32 = 100;

/// Enough for a page of items, as long as each turn has its input and a reply.
const TURNS_PER_PAGE: u32 = ITEMS_PER_PAGE / 2 + 1;

/// Where a read of more than one page stops.
pub(super) struct ReadBound {
    pub(super) anchor: Anchor,
    /// With more than this much missed, the view would evict all that it holds, so the read need not
    /// reach `anchor`.
    pub(super) window: Size,
}

impl ReadBound {
    fn is_reached(&self, oldest: &SessionItem, size: Size) -> bool {
        self.anchor.is_reached_by(oldest)
            || size.exceeds(self.window) && self.anchor.is_after_last_turn(oldest)
    }
}

/// A position in a thread's history, from which older items and their turns are read.
#[derive(Clone)]
pub(super) struct HistoryCursor {
    items: Paginator<ThreadItemsList>,
    turns: Paginator<ThreadTurnsList>,
    /// Turns that were read ahead of their items.
    buffered_turns: Vec<SessionTurn>,
}

impl HistoryCursor {
    /// A cursor after the newest item.
    pub(super) fn new(thread: &Thread) -> Self {
        Self {
            items: thread.items().limit(ITEMS_PER_PAGE).into_paginator(),
            turns: thread.turns().limit(TURNS_PER_PAGE).into_paginator(),
            buffered_turns: Vec::new(),
        }
    }

    /// Reads one page of items, or as many as reach `bound`, and their turns. Returns them with the
    /// cursor to continue from, which is `None` at the start of the thread.
    pub(super) async fn read(
        mut self,
        thread: &Thread,
        bound: Option<&ReadBound>,
    ) -> Result<(HistorySnapshot, Option<Self>)> {
        let client = thread.client();
        let mut turns = std::mem::take(&mut self.buffered_turns);
        let mut items = Vec::new();
        let read_items = self.items.read_until(client, &mut items, |rows, bytes| {
            let size = Size::from((rows.len(), bytes));
            get_oldest(rows).is_some_and(|it| bound.is_none_or(|bound| bound.is_reached(it, size)))
        });
        let read_turns = async {
            if !self.turns.is_exhausted() && turns.len() < TURNS_PER_PAGE as usize {
                turns.extend(self.turns.fetch_next(client).await?);
            }
            Ok(())
        };
        try_join(read_items, read_turns).await?;

        let oldest = get_oldest(&items).filter(|_| !self.items.is_exhausted());
        let contains_oldest = |turn: &SessionTurn| oldest.is_some_and(|it| it.turn_id == turn.id);
        let is_older = |turn: &SessionTurn| {
            let precedes = |it| Rank::of_turn(turn).precedes(Rank::of_turn_with(it));
            !contains_oldest(turn) && oldest.is_some_and(precedes)
        };
        let reaches_oldest = |turns: &[SessionTurn], _| {
            turns
                .last()
                .is_some_and(|it| contains_oldest(it) || is_older(it))
        };
        self.turns
            .read_until(client, &mut turns, reaches_oldest)
            .await?;
        let older_index = turns.iter().position(is_older).unwrap_or(turns.len());
        self.buffered_turns = turns.split_off(older_index);
        let history = HistorySnapshot {
            turns,
            items,
            live_items: Vec::new(),
            reaches_start: self.items.is_exhausted(),
        };
        Ok((history, (!self.items.is_exhausted()).then_some(self)))
    }
}

/// Reads from the newest item. Stored history lags behind the latest turn, but a server that sends a
/// current `state` serves that turn's live items to a request that names the turn.
pub(super) async fn read_latest(
    thread: &Thread,
    bound: Option<&ReadBound>,
    state: Option<&ThreadResumeCurrentState>,
) -> Result<(HistorySnapshot, Option<HistoryCursor>)> {
    let read_stored = HistoryCursor::new(thread).read(thread, bound);
    let Some((turn_id, status)) =
        state.and_then(|it| Some((it.turn_id.as_ref()?, &it.turn_status)))
    else {
        return read_stored.await;
    };
    let mut live = LiveItems::new(thread, turn_id);
    let has_ended = status.as_ref().is_some_and(|it| it.is_terminal());
    let read_first_page = live.read_until(thread, |oldest| has_ended || oldest.is_some());
    let ((mut history, cursor), ()) = try_join(read_stored, read_first_page).await?;

    let is_stored_end = |it: &SessionTurn| it.id == *turn_id && it.status.is_terminal();
    let is_stored = live.rows.is_empty() && history.turns.iter().any(is_stored_end);
    let newest_stored = history.items.first().map(|row| &row.item);
    let overlaps = |oldest: Option<&SessionItem>| {
        is_stored
            || oldest
                .zip(newest_stored)
                .is_some_and(|(it, stored)| !Rank::is_before(stored, it))
    };
    live.read_until(thread, overlaps).await?;
    history.live_items = live.rows;
    Ok((history, cursor))
}

/// The items of one turn that have been read so far, newest first.
struct LiveItems {
    rows: Vec<ThreadItemListEntry>,
    /// `None` if the turn does not exist.
    paginator: Option<Paginator<ThreadItemsList>>,
}

impl LiveItems {
    fn new(thread: &Thread, turn_id: &TurnId) -> Self {
        let query = thread.items().turn(turn_id).limit(ITEMS_PER_PAGE);
        Self {
            rows: Vec::new(),
            paginator: Some(query.into_paginator()),
        }
    }

    /// Reads until `is_enough` accepts the oldest item so far.
    async fn read_until(
        &mut self,
        thread: &Thread,
        is_enough: impl Fn(Option<&SessionItem>) -> bool,
    ) -> Result<()> {
        let Some(paginator) = &mut self.paginator else {
            return Ok(());
        };
        let read = paginator.read_until(thread.client(), &mut self.rows, |rows, _| {
            is_enough(get_oldest(rows))
        });
        match read.await {
            // The turn has been rolled back, which an event is about to report.
            Err(error) if error.kind() == ErrorKind::NotFound => self.paginator = None,
            result => result?,
        }
        Ok(())
    }
}

/// Reads the headers of the last `turn_count` turns, or of more until one is not after `oldest`.
pub(super) async fn read_last_turns(
    thread: &Thread,
    turn_count: usize,
    oldest: Option<Rank>,
) -> Result<Vec<SessionTurn>> {
    let limit = u32::try_from(turn_count).unwrap_or(u32::MAX);
    let mut paginator = thread.turns().limit(limit).into_paginator();
    let mut turns = Vec::new();
    let is_enough = |it: &SessionTurn| oldest.is_none_or(|rank| !rank.precedes(Rank::of_turn(it)));
    let read = paginator.read_until(thread.client(), &mut turns, |turns, _| {
        turns.last().is_some_and(is_enough)
    });
    read.await?;
    Ok(turns)
}

fn get_oldest(rows: &[ThreadItemListEntry]) -> Option<&SessionItem> {
    rows.last().map(|row| &row.item)
}
