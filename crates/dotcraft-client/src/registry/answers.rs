//! Executes [`Call::ReadAnswers`](crate::state::Call::ReadAnswers).

use std::pin::pin;

use dotcraft_wire::{
    SessionItem, ThreadItemsListParams, Timestamp, TurnId, methods::ThreadItemsList,
};
use futures_util::TryStreamExt;

use super::history::History;
use crate::{Result, async_question::supersedes_questions, paging::Paginator};

/// Returns the user messages since `asked_at`, oldest first. If one supersedes the questions of
/// `turn`, those before it are not read.
pub(super) async fn read_answers(
    history: History<'_>,
    turn: &TurnId,
    asked_at: Timestamp,
) -> Result<Vec<SessionItem>> {
    let paginator = Paginator::<ThreadItemsList>::new(ThreadItemsListParams::new(history.thread));
    let (mut newest_first, mut messages) = (pin!(paginator.into_stream(history)), Vec::new());
    while let Some(row) = newest_first.try_next().await?
        && row.item.created_at >= asked_at
    {
        let is_last = supersedes_questions(&row.item, turn, asked_at);
        messages.extend(Some(row.item).filter(|it| it.user_message().is_some()));
        if is_last {
            break;
        }
    }
    messages.reverse();
    Ok(messages)
}
