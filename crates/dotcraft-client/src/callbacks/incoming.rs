//! A request of the server with the means to answer it.

use std::{fmt, marker::PhantomData, sync::Arc};

use dotcraft_transport as transport;
use dotcraft_wire::{
    ErrorCode, OtherMessage, ServerError, ServerRequest, methods::ItemToolRequestUserInput,
};
use serde::Serialize;
use serde_json::{Value, value::RawValue};
use tokio_util::sync::CancellationToken;

use super::channel::{HandlerResult, ReplyChannel};
use crate::{Result, unwind::catch_panic};

/// The right to answer one request with a `T`, now or later.
///
/// Dropping it gives no answer. A prompt is then refused if its turn is this client's, and is
/// otherwise left to other clients. A tool call fails. An answer to a request that was
/// [cancelled](Self::cancelled) is discarded.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example() -> Result<()> {
/// use wire::{ApprovalDecision, ApprovalResponseResult, methods::ItemApprovalRequest};
///
/// fn decide(Incoming { params, responder, .. }: Incoming<ItemApprovalRequest>) {
///     match params.operation.as_str() {
///         _ if responder.is_cancelled() => {}
///         "read" => responder.respond(ApprovalResponseResult::new(ApprovalDecision::Accept)),
///         _ => responder.abstain(),
///     }
/// }
/// # Ok(()) }
/// ```
#[must_use = "dropping a responder gives up its request"]
pub struct Responder<T> {
    guard: ReplyGuard,
    result: PhantomData<fn(T)>,
}

/// Submits a failure if it is dropped before a result has been submitted.
struct ReplyGuard {
    channel: Arc<ReplyChannel>,
    is_submitted: bool,
}

impl ReplyGuard {
    fn submit_result(mut self, result: HandlerResult) {
        self.is_submitted = true;
        self.channel.submit_result(result);
    }
}

impl Drop for ReplyGuard {
    fn drop(&mut self) {
        if !self.is_submitted {
            self.channel
                .submit_result(HandlerResult::from_error(match std::thread::panicking() {
                    true => "the handler panicked",
                    false => "the handler gave no answer",
                }));
        }
    }
}

impl<T: Serialize> Responder<T> {
    /// Sends the answer. If it is too large for the connection, the request is refused instead.
    pub fn respond(self, result: T) {
        self.guard
            .submit_result(HandlerResult::from_answer(&result));
    }

    /// Reports that the handler failed. For a prompt or a tool call, that is the same as dropping
    /// the responder. Any other request gets `error`.
    pub fn fail(self, error: ServerError) {
        let method = &*self.guard.channel.method;
        catch_panic(|| tracing::warn!(method, %error, "a handler failed"));
        self.guard.submit_result(HandlerResult::Failure(error));
    }

    /// Leaves a prompt to other clients, even in a turn of this one.
    ///
    /// While it stays open, it is offered again whenever this client resumes the thread or adds
    /// handlers.
    pub fn abstain(self) {
        self.guard.submit_result(HandlerResult::Abstention);
    }

    /// Waits until an answer is no longer needed: someone else gave one, the turn ended, the
    /// connection was lost, or this client released the thread. The future outlives the responder,
    /// so a UI can close its dialog on it.
    pub fn cancelled(&self) -> impl Future<Output = ()> + Send + 'static + use<T> {
        self.cancellation().cancelled_owned()
    }

    /// Whether [`cancelled`](Self::cancelled) would return at once.
    pub fn is_cancelled(&self) -> bool {
        self.guard.channel.cancellation.is_cancelled()
    }

    pub(super) fn cancellation(&self) -> CancellationToken {
        self.guard.channel.cancellation.child_token()
    }

    /// Answers with the outcome of `work`, which is dropped if the request is cancelled first.
    pub(crate) async fn answer_with(self, work: impl Future<Output = Result<T, ServerError>>) {
        // Polled first, so that work which watches for the cancellation gets to see it.
        tokio::select! {
            biased;
            outcome = work => match outcome {
                Ok(result) => self.respond(result),
                Err(error) => self.fail(error),
            },
            () = self.cancelled() => {}
        }
    }
}

impl<T> fmt::Debug for Responder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Responder")
            .field("method", &self.guard.channel.method)
            .finish_non_exhaustive()
    }
}

/// A request of the server for the method `M`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Incoming<M: ServerRequest> {
    /// What the server asks.
    pub params: M::Params,
    /// The way to answer.
    pub responder: Responder<M::Result>,
}

impl Incoming<ItemToolRequestUserInput> {
    /// Closes the question as a person would by dismissing it: interrupts the turn if the
    /// question blocks it, and otherwise gives no answers.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// async fn close(question: Incoming<wire::methods::ItemToolRequestUserInput>) -> Result<()> {
    ///     question.dismiss().await
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the turn cannot be interrupted, [as any call](crate::Client::call).
    pub async fn dismiss(self) -> Result<()> {
        let channel = &self.responder.guard.channel;
        channel.dismiss_question(&self.params).await
    }
}

/// A request of the server as JSON.
#[non_exhaustive]
pub struct RawIncoming {
    /// What the server asks.
    pub params: Box<RawValue>,
    /// The way to answer.
    pub responder: Responder<Value>,
}

impl RawIncoming {
    pub(crate) fn new(channel: Arc<ReplyChannel>, params: Box<RawValue>) -> Self {
        let (is_submitted, result) = (false, PhantomData);
        let guard = ReplyGuard {
            channel,
            is_submitted,
        };
        let responder = Responder { guard, result };
        Self { params, responder }
    }

    /// The name of the method.
    pub fn method(&self) -> &str {
        &self.responder.guard.channel.method
    }

    /// If the params fail to deserialize, fails the request and its run, and returns `None`.
    pub(super) fn deserialize_params<M: ServerRequest>(self) -> Option<Incoming<M>> {
        match transport::decode(self.params.get().as_bytes()) {
            Ok(params) => {
                let (guard, result) = (self.responder.guard, PhantomData);
                let responder = Responder { guard, result };
                Some(Incoming { params, responder })
            }
            Err(cause) => {
                let error = ServerError::new(ErrorCode::INVALID_PARAMS, cause.to_string());
                let message = OtherMessage::new(M::NAME, self.params);
                self.responder
                    .guard
                    .channel
                    .report_undecodable(message, cause);
                self.responder.fail(error);
                None
            }
        }
    }
}

/// Leaves out the params, which may hold secrets.
impl fmt::Debug for RawIncoming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawIncoming")
            .field("method", &self.method())
            .finish_non_exhaustive()
    }
}
