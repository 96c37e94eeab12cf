//! What a user sends to a turn.

use dotcraft_wire::*;

use crate::{
    rejection::{Outcome, Rejection, ensure, non_blank},
    state::ServerState,
};

const MAX_IMAGE_BYTES: usize = 64 << 20;
const BUILT_IN_COMMANDS: [&str; 7] = ["help", "new", "stop", "debug", "init", "heartbeat", "cron"];

impl ServerState {
    /// Checks input, and gives it the shape in which it waits in a queue, whether or not it will.
    pub(super) fn submission(
        &mut self,
        thread: &ThreadId,
        mut parts: Vec<InputPart>,
        sender: Option<SenderContext>,
        client_id: Option<String>,
    ) -> Outcome<QueuedTurnInput> {
        // A sender without these still decodes, since the type also occurs in results.
        let members = ["senderId", "senderName", "senderRole"];
        ensure(
            sender
                .iter()
                .all(|it| !members.iter().any(|name| it.lacks(name))),
            "'sender' needs 'senderId', 'senderName' and 'senderRole'.",
        )?;
        // The server drops what it does not understand, and says nothing.
        parts.retain(|part| self.release.has_input_kind(&part.kind) && display(part).is_some());
        parts.iter().try_for_each(check)?;
        for part in parts
            .iter_mut()
            .filter(|part| part.kind == InputKind::FileRef)
        {
            part.display_path = part.display_path.take().or_else(|| part.path.clone());
        }
        let text: String = parts.iter().filter_map(display).collect();
        let (id, status) = (self.next_id("queued"), QueuedInputStatus::Queued);
        let mut input = QueuedTurnInput::builder()
            .created_at(Timestamp::now())
            .display_text(text)
            .id(id)
            .materialized_input_parts(parts.iter().map(materialize).collect::<Vec<_>>())
            .native_input_parts(parts)
            .status(status)
            .thread_id(thread)
            .build();
        (input.sender, input.client_user_message_id) = (sender, client_id);
        self.release.fit_queued(&mut input);
        Ok(input)
    }

    /// A [`submission`](Self::submission) for the queue, which needs something to keep.
    pub(super) fn queued_submission(
        &mut self,
        thread: &ThreadId,
        parts: Vec<InputPart>,
        sender: Option<SenderContext>,
        client_id: Option<String>,
    ) -> Outcome<QueuedTurnInput> {
        check_not_empty(&parts)?;
        let input = self.submission(thread, parts, sender, client_id)?;
        match input.native_input_parts.is_empty() {
            true => Err(Rejection::internal("No part of the input is usable.")),
            false => Ok(input),
        }
    }
}

pub(super) fn check_not_empty(parts: &[InputPart]) -> Outcome {
    ensure(!parts.is_empty(), "'input' must have at least one part.")
}

/// How a part reads in the user's message. `None` if its type is unknown or its key field blank.
fn display(part: &InputPart) -> Option<String> {
    Some(match part.kind {
        InputKind::Text => part.text.clone().filter(|text| !text.is_empty())?,
        InputKind::FileRef => format!(
            "@{}",
            non_blank(&part.display_path).or(non_blank(&part.path))?
        ),
        InputKind::SkillRef => format!("${}", non_blank(&part.name)?),
        InputKind::CommandRef => {
            let name = non_blank(&part.name)?.trim_start_matches('/');
            format!("/{name} {}", non_blank(&part.args_text).unwrap_or_default())
                .trim_end()
                .to_owned()
        }
        InputKind::Image => non_blank(&part.url).map(|_| String::new())?,
        InputKind::LocalImage => non_blank(&part.path).map(|_| String::new())?,
        InputKind::ContextRef => part.context.as_ref().map(|_| String::new())?,
        _ => return None,
    })
}

/// A part as the model gets it: a reference becomes text.
fn materialize(part: &InputPart) -> InputPart {
    match part.kind {
        InputKind::FileRef | InputKind::SkillRef | InputKind::CommandRef => {
            InputPart::new(InputKind::Text).with_text(display(part).unwrap_or_default())
        }
        _ => part.clone(),
    }
}

fn check(part: &InputPart) -> Outcome {
    match part.kind {
        InputKind::Image => check_image(part.url.as_deref().unwrap_or_default().trim()),
        InputKind::CommandRef => {
            let name = part
                .name
                .as_deref()
                .unwrap_or_default()
                .trim_start_matches('/');
            ensure(
                !BUILT_IN_COMMANDS.contains(&name),
                "A built-in command cannot be a 'commandRef'.",
            )
        }
        InputKind::ContextRef => ensure(
            part.context.as_deref().is_some_and(is_complete),
            "A 'contextRef' lacks its 'id', or a field that its 'kind' needs.",
        ),
        _ => Ok(()),
    }
}

/// Kinds whose rules are not known pass.
fn is_complete(context: &InputContext) -> bool {
    let given = |fields: &[&Option<String>]| fields.iter().all(|field| field.is_some());
    let has_source = match context.kind.as_str() {
        "pastedText" => {
            non_blank(&context.path).is_some() && given(&[&context.file_name, &context.preview])
        }
        "responseAnnotation" => {
            (context.thread_id.is_some() && context.turn_id.is_some() && context.item_id.is_some())
                && given(&[&context.selected_text, &context.comment])
        }
        "pageReference" => {
            let selection = context.selection_kind.as_deref();
            matches!(selection, Some("text" | "element" | "region"))
                && given(&[
                    &context.url,
                    &context.title,
                    &context.text,
                    &context.comment,
                ])
        }
        _ => true,
    };
    has_source && !context.id.trim().is_empty()
}

fn check_image(url: &str) -> Outcome {
    if is_web_url(url) {
        return Err(Rejection::remote_image(
            "Send the image as a base64 data URL.",
        ));
    }
    let (head, data) = url.split_once(',').unwrap_or_default();
    let head = head.to_ascii_lowercase();
    let mut parameters = head.split(';').map(str::trim);
    let subtype = parameters
        .next()
        .and_then(|it| it.strip_prefix("data:image/"));
    let is_image = subtype.is_some_and(|it| !it.is_empty()) && parameters.any(|it| it == "base64");
    let size = decoded_size(data).filter(|size| is_image && *size > 0);
    ensure(
        size.is_some(),
        "An image 'url' must be a base64 'data:image/' URL.",
    )?;
    ensure(
        size <= Some(MAX_IMAGE_BYTES),
        "An image may have at most 64 MiB.",
    )
}

pub(super) fn is_web_url(url: &str) -> bool {
    let scheme = url.split_once(':').map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

/// .NET skips white space in base64.
pub(super) fn decoded_size(base64: &str) -> Option<usize> {
    use base64::{Engine, prelude::BASE64_STANDARD};
    let base64: String = base64.split_ascii_whitespace().collect();
    BASE64_STANDARD.decode(base64).ok().map(|bytes| bytes.len())
}

/// The item that input becomes. `delivery` is absent for input that did not wait in the queue.
pub(super) fn user_message(
    input: QueuedTurnInput,
    delivery: Option<UserDeliveryMode>,
    turn: &SessionTurn,
) -> UserMessagePayload {
    let mut message = UserMessagePayload::new(input.display_text)
        .with_native_input_parts(input.native_input_parts)
        .with_materialized_input_parts(input.materialized_input_parts);
    message.client_user_message_id = input.client_user_message_id;
    message.queued_input_id = delivery.is_some().then_some(input.id);
    message.delivery_mode = delivery;
    (message.trigger_kind, message.trigger_status) = (input.trigger_kind, input.trigger_status);
    (message.trigger_label, message.trigger_ref_id) = (input.trigger_label, input.trigger_ref_id);
    message.channel_name = turn.origin_channel.clone();
    message.channel_context = turn
        .initiator
        .as_ref()
        .and_then(|it| it.channel_context.clone());
    if message.trigger_kind == Some(TriggerKind::SubagentInput) {
        (message.native_input_parts, message.materialized_input_parts) = (None, None);
    }
    if let Some(sender) = input.sender {
        message.sender_id = Some(sender.sender_id);
        message.sender_name = Some(sender.sender_name);
        message.sender_role = Some(sender.sender_role);
        message.group_id = sender.group_id;
    }
    message
}
