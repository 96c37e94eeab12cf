//! Which of a turn's messages make up its reply.

use dotcraft_wire::{AgentDeliveryMode, AgentMessagePayload, SessionItem};

/// The text between two messages of a reply.
pub(crate) const SEPARATOR: &str = "\n\n";

pub(crate) fn is_side_message(message: &AgentMessagePayload) -> bool {
    message.delivery_mode == Some(AgentDeliveryMode::Async)
}

/// The message of `item`, if it is part of the reply.
pub(crate) fn reply_message(item: &SessionItem) -> Option<&AgentMessagePayload> {
    item.agent_message()
        .filter(|message| !is_side_message(message) && !message.text.is_empty())
}

pub(crate) fn join<'a>(messages: impl Iterator<Item = &'a str>) -> String {
    messages.collect::<Vec<_>>().join(SEPARATOR)
}
