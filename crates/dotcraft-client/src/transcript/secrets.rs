//! Keeps the answers to secret questions out of serialized items.
//!
//! The server stores each answer in a `userInputResponse` item, and again in the result of the tool
//! that asked. Only the earlier `userInputRequest` item says which questions are secret.

use std::borrow::Cow;

use dotcraft_wire::{ItemKind, ItemPayload, SessionItem};

pub(super) const REDACTED: &str = "[redacted]";
pub(super) const QUESTION_TOOL: &str = "RequestUserInput";

/// Returns the answers to secret questions in `items`, which are those of one turn.
pub(crate) fn list_secret_answers(items: &[SessionItem]) -> impl Iterator<Item = &str> {
    items.iter().enumerate().flat_map(|(index, item)| {
        let answers = item.user_input_response().map(|it| &it.response.answers);
        // Every answer to an unknown question may be secret.
        let secret_ids = answers.map(|answers| {
            find_secret_ids(item, items[..index].iter().rev())
                .unwrap_or_else(|| answers.keys().cloned().collect())
        });
        Vec::from_iter(iter_secret_answers(item, secret_ids.as_deref()))
    })
}

/// Returns the answers in `item` to the questions in `secret_ids`.
pub(super) fn iter_secret_answers<'a>(
    item: &'a SessionItem,
    secret_ids: Option<&[String]>,
) -> impl Iterator<Item = &'a str> {
    let answers = item.user_input_response().map(|it| &it.response.answers);
    let secret_ids = secret_ids.unwrap_or_default().iter();
    secret_ids
        .filter_map(move |id| answers?.get(id))
        .flat_map(|it| &it.answers)
        .map(String::as_str)
}

/// Whether `item` can contain answers to the agent's questions.
pub(super) fn has_answers(item: &SessionItem) -> bool {
    item.kind == ItemKind::UserInputResponse || get_question_call_id(item).is_some()
}

/// Returns the call id of an item that holds the output of the question tool.
fn get_question_call_id(item: &SessionItem) -> Option<&str> {
    let (tool_name, call_id) = match item.payload.as_ref()? {
        ItemPayload::ToolResult(it) => (&it.tool_name, &it.call_id),
        ItemPayload::ToolExecution(it) => (&it.tool_name, &it.call_id),
        _ => return None,
    };
    (tool_name == QUESTION_TOOL).then_some(call_id)
}

/// Returns the ids of the secret questions whose answers `item` can contain, or `None` if
/// `earlier_items`, which is newest first, does not reach back to the questions.
pub(super) fn find_secret_ids<'a>(
    item: &SessionItem,
    earlier_items: impl Iterator<Item = &'a SessionItem>,
) -> Option<Box<[String]>> {
    let request_id = item.user_input_response().map(|it| &it.request_id);
    let call_id = get_question_call_id(item);
    let mut secret_ids = Vec::new();
    let mut has_request = false;
    for earlier_item in earlier_items {
        let is_origin = match &earlier_item.payload {
            Some(ItemPayload::UserInputRequest(request)) => {
                let secret_questions = request.questions.iter().filter(|it| it.is_secret);
                secret_ids.extend(secret_questions.map(|it| it.id.clone()));
                has_request = true;
                Some(&request.request_id) == request_id
            }
            Some(ItemPayload::ToolCall(call)) => Some(&*call.call_id) == call_id,
            _ => false,
        };
        if is_origin {
            // A call that failed before it asked has no answers either.
            let has_failed = item.tool_result().is_some_and(|it| !it.success);
            return (has_request || has_failed).then(|| secret_ids.into());
        }
    }
    None
}

/// Returns `item` without the answers to the questions in `secret_ids`, or without any answer if
/// that is `None`.
pub(super) fn redact_answers<'a>(
    item: &'a SessionItem,
    secret_ids: Option<&[String]>,
) -> Cow<'a, SessionItem> {
    if !has_answers(item) || secret_ids.is_some_and(<[_]>::is_empty) {
        return Cow::Borrowed(item);
    }
    let mut item = item.clone();
    match &mut item.payload {
        Some(ItemPayload::UserInputResponse(payload)) => {
            for (question_id, answer) in &mut payload.response.answers {
                if secret_ids.is_none_or(|ids| ids.contains(question_id)) {
                    answer.answers.fill(REDACTED.into());
                }
            }
        }
        Some(ItemPayload::ToolResult(result)) => {
            result.result = REDACTED.into();
            result.content_items = None;
            result.structured_content = None;
        }
        Some(ItemPayload::ToolExecution(execution)) => execution.result_preview = None,
        // A payload that failed to deserialize has no known structure.
        payload => *payload = None,
    }
    Cow::Owned(item)
}
