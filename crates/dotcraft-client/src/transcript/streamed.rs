//! The kinds of content that arrive as deltas.

use dotcraft_wire::{
    AgentMessagePayload, CommandExecutionPayload, CommandSource, ItemDeltaNotification, ItemId,
    ItemKind, ItemPayload, ReasoningContentPayload, ToolCallPayload, ToolStatus,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Streamed {
    Message,
    Reasoning,
    Arguments,
    Output,
}

impl Streamed {
    /// The content that an item of this `kind` streams.
    #[inline]
    pub(super) fn from_kind(kind: &ItemKind) -> Option<Self> {
        match kind {
            ItemKind::AgentMessage => Some(Self::Message),
            ItemKind::ReasoningContent => Some(Self::Reasoning),
            ItemKind::ToolCall | ItemKind::McpToolCall => Some(Self::Arguments),
            ItemKind::CommandExecution => Some(Self::Output),
            _ => None,
        }
    }

    /// The kind that is assumed for an item whose start was missed.
    pub(super) fn placeholder_kind(self) -> ItemKind {
        match self {
            Self::Message => ItemKind::AgentMessage,
            Self::Reasoning => ItemKind::ReasoningContent,
            Self::Arguments => ItemKind::ToolCall,
            Self::Output => ItemKind::CommandExecution,
        }
    }

    /// The id that is used for an item whose deltas have no `itemId`.
    pub(crate) fn placeholder_id(self) -> ItemId {
        self.placeholder_kind().as_str().into()
    }

    pub(super) fn placeholder_payload(self, delta: &ItemDeltaNotification) -> ItemPayload {
        match self {
            Self::Message => AgentMessagePayload::new("").into(),
            Self::Reasoning => ReasoningContentPayload::new("").into(),
            Self::Arguments => {
                let call_id = delta.call_id.as_deref().unwrap_or_default();
                let tool_name = delta.tool_name.as_deref().unwrap_or_default();
                ToolCallPayload::builder()
                    .call_id(call_id)
                    .provider_flat_name(tool_name)
                    .tool_name(tool_name)
                    .build()
                    .into()
            }
            Self::Output => CommandExecutionPayload::builder()
                .aggregated_output("")
                .command("")
                .source(CommandSource::Host)
                .status(ToolStatus::InProgress)
                .working_directory("")
                .build()
                .into(),
        }
    }
}
