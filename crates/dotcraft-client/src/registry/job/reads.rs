//! The reads of a thread's history that tracing a job needs.

use std::pin::pin;

use dotcraft_wire::{
    SessionItem, SessionTurn, SortDirection, ThreadItemsListParams, ThreadTurnsListParams, TurnId,
    methods::{ThreadItemsList, ThreadTurnsList},
};
use futures_util::TryStreamExt;

use crate::{Result, paging::Paginator, registry::history::History};

impl History<'_> {
    /// The turns from the newest back to the first that `is_last` accepts, which is included.
    pub(super) async fn list_turns_until(
        self,
        is_last: impl Fn(&SessionTurn) -> bool,
    ) -> Result<Vec<SessionTurn>> {
        let params = ThreadTurnsListParams::new(self.thread);
        let (mut paginator, mut turns) = (Paginator::<ThreadTurnsList>::new(params), Vec::new());
        paginator
            .read_until(&self, &mut turns, |turns, _| turns.iter().any(&is_last))
            .await?;
        if let Some(index) = turns.iter().position(&is_last) {
            turns.truncate(index + 1);
        }
        Ok(turns)
    }

    pub(super) async fn read_first_item(self, turn_id: &TurnId) -> Result<Option<SessionItem>> {
        let params = ThreadItemsListParams::new(self.thread)
            .with_turn_id(turn_id)
            .with_sort_direction(SortDirection::Ascending)
            .with_limit(1);
        let rows = Paginator::<ThreadItemsList>::new(params).into_stream(self);
        Ok(pin!(rows).try_next().await?.map(|row| row.item))
    }
}
