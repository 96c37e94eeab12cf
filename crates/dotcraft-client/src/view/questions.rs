//! Finds the asynchronous questions that were asked before a view opened, or during an outage.
//!
//! The server replays a request that is still open, but not such a question.

use dotcraft_wire::{SessionItem, TurnStatus};
use rustc_hash::FxHashSet;

use crate::{
    Entry, Thread, Transcript,
    async_question::{is_new_input, list_questions, parse_answers},
    state::StateInput,
};

/// Gives the state of `thread` the items of `transcript` whose questions are still open.
pub(super) fn restore_questions(thread: &Thread, transcript: &Transcript) {
    for item in list_open_items(transcript).into_iter().rev() {
        let input = StateInput::QuestionFound(Box::new(item.clone()));
        thread.client().registry().dispatch(thread.id(), input);
    }
}

/// Returns the items since the last new input that have an unanswered question, newest first.
fn list_open_items(transcript: &Transcript) -> Vec<&SessionItem> {
    let (mut open_items, mut answered_ids) = (Vec::new(), FxHashSet::default());
    for turn in transcript.turns().rev() {
        let is_aborted = matches!(
            turn.header().status,
            TurnStatus::Cancelled | TurnStatus::Failed
        );
        for item in turn.entries().rev().map(Entry::item) {
            if is_new_input(item) {
                return open_items;
            }
            answered_ids.extend(
                parse_answers(item)
                    .into_iter()
                    .map(|it| it.question_item_id),
            );
            if !is_aborted && list_questions(item).any(|it| !answered_ids.contains(&it.id)) {
                open_items.push(item);
            }
        }
    }
    open_items
}
