//! Questions that the agent asks without blocking its turn, and the format of their answers.
//!
//! From 0.16.0, such a question is an `agentMessage` with `questions`. The server sends no request.
//! An answer is ordinary input, whose text identifies the question to every client.

use dotcraft_wire::{
    AgentDeliveryMode, ItemId, SessionItem, Timestamp, TurnId, UserDeliveryMode, UserMessagePayload,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Set in the id of each open question, which no request of the server has.
pub(crate) const QUESTION_ID_BIT: u64 = 1 << 63;

const TOOL_NAME: &str = "RequestUserInputAsync";
const MESSAGE_ID_PREFIX: &str = "dotcraft-answer:";
const OPENING_TAG: &str = "<send_user_message_question_reply>";
const CLOSING_TAG: &str = "</send_user_message_question_reply>";

pub(crate) struct AsyncQuestion<'a> {
    /// The `questionItemId` of an answer to it.
    pub(crate) id: String,
    pub(crate) text: &'a str,
    pub(crate) options: &'a [String],
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AsyncAnswer {
    pub(crate) question_item_id: String,
    pub(crate) question: String,
    pub(crate) answer: String,
}

/// Returns the questions that `item` asks.
pub(crate) fn list_questions(item: &SessionItem) -> impl Iterator<Item = AsyncQuestion<'_>> {
    let message = item.agent_message();
    let message = message.filter(|it| it.delivery_mode == Some(AgentDeliveryMode::Async));
    let questions = message.and_then(|it| it.questions.as_deref());
    let questions = questions.unwrap_or_default().iter().enumerate();
    questions.map(|(index, question)| AsyncQuestion {
        id: format_question_id(&item.turn_id, &item.id, index),
        text: &question.title,
        options: question.options.as_deref().unwrap_or_default(),
    })
}

fn format_question_id(turn: &TurnId, item: &ItemId, index: usize) -> String {
    json!([TOOL_NAME, turn, item, index]).to_string()
}

/// Returns the text of the input that carries `answers`.
pub(crate) fn format_answers(answers: &[AsyncAnswer]) -> String {
    let json = serde_json::to_string(answers).expect("a list of strings serializes");
    format!("{OPENING_TAG}\n{json}\n{CLOSING_TAG}")
}

/// Returns the answers in `item`, which has none unless it is a user message in that format.
pub(crate) fn parse_answers(item: &SessionItem) -> Vec<AsyncAnswer> {
    let parse = || {
        let text = item.user_message()?.text.trim();
        serde_json::from_str(text.strip_prefix(OPENING_TAG)?.strip_suffix(CLOSING_TAG)?).ok()
    };
    parse().unwrap_or_default()
}

/// Returns true if `item` starts a turn, and is neither an answer nor a notice of the server.
pub(crate) fn is_new_input(item: &SessionItem) -> bool {
    let is_new = |message: &UserMessagePayload| {
        message.trigger_kind.is_none() && message.delivery_mode != Some(UserDeliveryMode::Guidance)
    };
    item.user_message().is_some_and(is_new) && parse_answers(item).is_empty()
}

/// Returns true if `item` is new input after a question of `turn` that was asked at `asked_at`.
pub(crate) fn supersedes_questions(item: &SessionItem, turn: &TurnId, asked_at: Timestamp) -> bool {
    item.turn_id != *turn && item.created_at >= asked_at && is_new_input(item)
}

/// Returns the message id with which the job that ran `turn` answers the questions in `item`. It
/// makes the turn that the answer starts a part of that job, also for a later reader of the history.
pub(crate) fn format_message_id(turn: &TurnId, item: &ItemId) -> String {
    format!("{MESSAGE_ID_PREFIX}{turn}:{item}")
}

/// Returns the turn in the id of `message`, if that has the form of [`format_message_id`].
pub(crate) fn parse_asking_turn(message: &UserMessagePayload) -> Option<TurnId> {
    let ids = message
        .client_user_message_id
        .as_ref()?
        .strip_prefix(MESSAGE_ID_PREFIX)?;
    Some(ids.split_once(':')?.0.into())
}
