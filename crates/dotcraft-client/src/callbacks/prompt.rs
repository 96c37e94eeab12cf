//! A prompt as a value, which a screen can show for as long as it waits.

use std::{fmt, sync::Arc};

use dotcraft_transport::{DecodeError, decode};
use dotcraft_wire::{
    ServerRequest,
    methods::{ItemApprovalRequest, ItemToolRequestUserInput, McpServerElicitationRequest},
};
use serde_json::value::RawValue;
use tokio_util::sync::CancellationToken;

use super::{
    channel::{HandlerResult, ReplyChannel},
    handlers::Answer,
    kind::RequestKind,
};
use crate::{Result, async_question::QUESTION_ID_BIT};

/// Something that the agent waits for a person to answer.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(view: ThreadView) -> Result<()> {
/// for prompt in view.prompts() {
///     match prompt {
///         Prompt::Approval(approval) => _ = approval.answer(wire::ApprovalDecision::Decline),
///         Prompt::Question(question) => question.dismiss().await?,
///         _ => {}
///     }
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prompt {
    /// May it run a command, change a file, or the like?
    Approval(Pending<ItemApprovalRequest>),
    /// Its questions to the user.
    Question(Pending<ItemToolRequestUserInput>),
    /// An MCP server's question.
    Elicitation(Pending<McpServerElicitationRequest>),
}

impl Prompt {
    pub(crate) fn new(channel: Arc<ReplyChannel>, params: &RawValue) -> Result<Self, DecodeError> {
        match RequestKind::from_method(&channel.method) {
            RequestKind::Approval => Pending::new(channel, params).map(Self::Approval),
            RequestKind::Question => Pending::new(channel, params).map(Self::Question),
            _ => Pending::new(channel, params).map(Self::Elicitation),
        }
    }

    /// Whether the turn is paused until it is answered. That is false for a question that the agent
    /// has asked without waiting, which can outlive its turn, and whose answer is sent as input.
    pub fn blocks_turn(&self) -> bool {
        !matches!(self, Self::Question(it) if it.channel.request_id & QUESTION_ID_BIT != 0)
    }

    /// Whether it still waits for an answer.
    pub fn is_open(&self) -> bool {
        !self.cancellation().is_cancelled()
    }

    /// Cancelled once the prompt no longer waits.
    pub(crate) fn cancellation(&self) -> &CancellationToken {
        match self {
            Self::Approval(it) => &it.channel.cancellation,
            Self::Question(it) => &it.channel.cancellation,
            Self::Elicitation(it) => &it.channel.cancellation,
        }
    }
}

/// A prompt of the method `M`, to answer at any time. Clones share it, and are equal. Dropping one
/// decides nothing.
pub struct Pending<M: ServerRequest> {
    params: Arc<M::Params>,
    channel: Arc<ReplyChannel>,
}

impl<M: ServerRequest> Pending<M> {
    fn new(channel: Arc<ReplyChannel>, params: &RawValue) -> Result<Self, DecodeError> {
        let params = Arc::new(decode(params.get().as_bytes())?);
        Ok(Self { params, channel })
    }

    /// What is asked.
    pub fn params(&self) -> &M::Params {
        &self.params
    }

    /// Sends the answer. Returns `false`, and sends nothing, if the prompt is no longer open.
    pub fn answer(&self, answer: impl Answer<M::Result>) -> bool {
        let result = answer
            .into_result()
            .map_or_else(HandlerResult::Failure, |it| HandlerResult::from_answer(&it));
        self.channel.submit_result(result)
    }

    /// Whether it still waits for an answer.
    pub fn is_open(&self) -> bool {
        !self.channel.cancellation.is_cancelled()
    }
}

impl Pending<ItemToolRequestUserInput> {
    /// Closes the question as a person would by dismissing it: interrupts the turn if the
    /// question blocks it, and otherwise gives no answers.
    ///
    /// # Errors
    ///
    /// If the turn cannot be interrupted, [as any call](crate::Client::call).
    pub async fn dismiss(&self) -> Result<()> {
        self.channel.dismiss_question(&self.params).await
    }
}

impl<M: ServerRequest> Clone for Pending<M> {
    fn clone(&self) -> Self {
        Self {
            params: self.params.clone(),
            channel: self.channel.clone(),
        }
    }
}

impl<M: ServerRequest> PartialEq for Pending<M> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.params, &other.params)
    }
}

impl<M: ServerRequest> fmt::Debug for Pending<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pending").field(&self.params).finish()
    }
}
