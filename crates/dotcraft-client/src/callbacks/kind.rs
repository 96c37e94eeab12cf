//! The classes of server requests that the client treats differently.

use dotcraft_wire::{
    Method,
    methods::{
        ItemApprovalRequest, ItemToolCall, ItemToolRequestUserInput, McpServerElicitationRequest,
    },
};

/// What the server requests, which determines the form of a refusal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RequestKind {
    Approval,
    Question,
    Elicitation,
    ToolCall,
    Other,
}

impl RequestKind {
    pub(crate) fn from_method(method: &str) -> Self {
        match method {
            ItemApprovalRequest::NAME => Self::Approval,
            ItemToolRequestUserInput::NAME => Self::Question,
            McpServerElicitationRequest::NAME => Self::Elicitation,
            ItemToolCall::NAME => Self::ToolCall,
            _ => Self::Other,
        }
    }

    /// Returns true for a request that a person answers, through any client of the thread.
    pub(crate) fn is_prompt(self) -> bool {
        matches!(self, Self::Approval | Self::Question | Self::Elicitation)
    }
}
