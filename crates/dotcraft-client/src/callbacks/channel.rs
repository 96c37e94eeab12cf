//! The path from a handler or view back to the client.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use dotcraft_transport::DecodeError;
use dotcraft_wire::{
    ErrorCode, OtherMessage, ServerError, ThreadId, TurnId, UserInputRequestParams,
    UserInputResponseResult,
};
use futures_util::future::BoxFuture;
use serde::Serialize;
use serde_json::value::RawValue;
use tokio_util::sync::CancellationToken;

use crate::{Error, Result};

/// The application's decision on a request.
pub(crate) enum HandlerResult {
    Answer(Box<RawValue>),
    Failure(ServerError),
    Abstention,
}

impl HandlerResult {
    pub(super) fn from_answer(answer: &impl Serialize) -> Self {
        serde_json::value::to_raw_value(answer)
            .map_or_else(|error| Self::from_error(error.to_string()), Self::Answer)
    }

    pub(crate) fn from_error(message: impl Into<String>) -> Self {
        Self::Failure(ServerError::new(ErrorCode::INTERNAL_ERROR, message.into()))
    }
}

/// The client's end of every [`ReplyChannel`].
pub(crate) trait ReplyRouter: Send + Sync {
    /// Returns false, and discards `result`, if `channel` has been cancelled.
    fn submit_result(self: Arc<Self>, channel: &ReplyChannel, result: HandlerResult) -> bool;

    /// Fails the run that `message` belongs to.
    fn report_undecodable(self: Arc<Self>, message: OtherMessage, cause: DecodeError);

    fn interrupt_turn(
        self: Arc<Self>,
        thread: ThreadId,
        turn: TurnId,
    ) -> BoxFuture<'static, Result<()>>;
}

/// Identifies one request for as long as one handler, or the thread's views, may decide it.
pub(crate) struct ReplyChannel {
    /// Weak, so that a responder which the application keeps does not retain the client's state.
    pub(crate) router: Weak<dyn ReplyRouter>,
    pub(crate) thread: ThreadId,
    pub(crate) request_id: u64,
    pub(crate) method: Arc<str>,
    /// Cancelled when the request is revoked from the application.
    pub(crate) cancellation: CancellationToken,
}

impl ReplyChannel {
    /// Returns whether the request was still open.
    pub(super) fn submit_result(&self, result: HandlerResult) -> bool {
        let router = self.router.upgrade();
        router.is_some_and(|router| router.submit_result(self, result))
    }

    pub(super) fn report_undecodable(&self, message: OtherMessage, cause: DecodeError) {
        if let Some(router) = self.router.upgrade() {
            router.report_undecodable(message, cause);
        }
    }

    /// Interrupts the turn if `question` blocks it, and otherwise replies with no answers.
    pub(super) async fn dismiss_question(&self, question: &UserInputRequestParams) -> Result<()> {
        if question.is_blocking == Some(true) && !self.cancellation.is_cancelled() {
            let router = self.router.upgrade().ok_or_else(Error::closed)?;
            let (thread, turn) = (question.thread_id.clone(), question.turn_id.clone());
            return router.interrupt_turn(thread, turn).await;
        }
        let no_answers = UserInputResponseResult::new(BTreeMap::new());
        self.submit_result(HandlerResult::from_answer(&no_answers));
        Ok(())
    }
}
