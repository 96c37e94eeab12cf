//! The one error type of the client.

use std::{any::Any, error::Error as StdError, fmt, iter, sync::Arc, time::Duration};

use dotcraft_transport::{self as transport, CallError, ErrorObject};
use dotcraft_wire::{ErrorCode, ServerError};

/// A result whose error is the client's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

macro_rules! error_kinds {
    ($($(#[$doc:meta])* $kind:ident = $code:literal,)*) => {
        /// What went wrong, for a program to branch on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* #[doc = concat!("\n\nCode: `", $code, "`.")] $kind,)*
        }

        impl ErrorKind {
            /// A name for this kind that never changes between releases.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$kind => $code,)*
                }
            }
        }
    };
}

error_kinds! {
    /// No connection could be opened.
    Connect = "connect",
    /// The server refused the token.
    Unauthorized = "unauthorized",
    /// The local Hub could not provide a server.
    Hub = "hub",
    /// The connection was lost. A turn that was running goes on, unless its server has exited.
    Disconnected = "disconnected",
    /// The application closed the client.
    Closed = "closed",
    /// A timeout elapsed.
    TimedOut = "timed_out",
    /// Too many calls already wait for a reconnection.
    QueueFull = "queue_full",
    /// The server stayed overloaded through every retry.
    Overloaded = "overloaded",
    /// The server returned an error that has no kind of its own; see [`Error::server_error`].
    Server = "server",
    /// The thread, turn or MCP server does not exist.
    NotFound = "not_found",
    /// This server cannot do what was asked.
    Unsupported = "unsupported",
    /// An argument was refused before anything was sent.
    InvalidInput = "invalid_input",
    /// The message is larger than the server accepts, or a run or a view has gathered too much.
    TooLarge = "too_large",
    /// A message failed to deserialize.
    Decode = "decode",
    /// The server broke a rule of the protocol.
    Protocol = "protocol",
    /// A `tower` layer of the application failed the call, or panicked.
    Middleware = "middleware",
    /// The turn failed; see [`Error::turn`].
    TurnFailed = "turn_failed",
    /// The turn was cancelled, by this client or another.
    TurnCancelled = "turn_cancelled",
    /// The thread is busy, and the input was not delivered.
    TurnInProgress = "turn_in_progress",
    /// Another turn began an instant earlier and the server added the input to it. The input was
    /// delivered, so do not send it again.
    Joined = "joined",
    /// The awaited input left the queue without running.
    QueuedInputRemoved = "queued_input_removed",
    /// The queue stopped, as after a failed turn, so the awaited input was taken out of it.
    QueuePaused = "queue_paused",
    /// The agent handed in no [typed output](crate::RunBuilder::output), though it was reminded;
    /// see [`Error::partial_text`].
    NoOutput = "no_output",
    /// The run has spent its [token budget](crate::RunBuilder::token_budget), and was stopped.
    BudgetExceeded = "budget_exceeded",
    /// A sub-agent, workflow or task of the run has ended, but its result has reached none of the
    /// run's turns. [`Error::result`] has those turns, and the sub-agents' own answers.
    JobIncomplete = "job_incomplete",
    /// The consumer of this stream fell too far behind.
    Lagged = "lagged",
    /// A [stream of notifications](crate::notifications::Notifications) may have missed some while the
    /// connection was down. The stream continues.
    Gap = "gap",
    /// The model provider could not list its models; see [`Error::model_catalog`].
    ModelCatalog = "model_catalog",
    /// An MCP tool reported `isError`; see [`Error::mcp_tool_output`].
    McpToolFailed = "mcp_tool_failed",
    /// An OAuth login to an MCP server did not succeed.
    McpLoginFailed = "mcp_login_failed",
    /// An MCP server will not become ready; see [`Error::mcp_server_status`].
    McpServerUnavailable = "mcp_server_unavailable",
}

impl ErrorKind {
    fn is_transient(self) -> bool {
        matches!(
            self,
            Self::Connect
                | Self::Disconnected
                | Self::TimedOut
                | Self::QueueFull
                | Self::Overloaded
                | Self::Middleware
                | Self::TurnInProgress
        )
    }
}

/// Whether a failed request can have had an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Delivery {
    /// No part of it took effect, so sending it again is safe.
    NotSent,
    /// It may or may not have reached the server.
    Unknown,
    /// The server received it.
    Received,
}

impl Delivery {
    pub(crate) fn unless_unsent(may_be_sent: bool) -> Self {
        if may_be_sent {
            Self::Unknown
        } else {
            Self::NotSent
        }
    }
}

/// An error of the client: a [kind](Self::kind), its cause, and what a failed run had produced.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// if let Err(error) = thread.run("Deploy.").await {
///     match (error.kind(), error.delivery()) {
///         (ErrorKind::TurnFailed, _) => eprintln!("it failed after: {}", error.partial_text()),
///         (_, Delivery::NotSent) => eprintln!("safe to try again: {error:#}"),
///         _ => eprintln!("{} in {:?}: {error:#}", error.code(), error.turn_id()),
///     }
/// }
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Error(Box<Inner>);

#[derive(Clone)]
struct Inner {
    kind: ErrorKind,
    message: String,
    delivery: Delivery,
    is_transient: bool,
    is_stall: bool,
    stop_unconfirmed: bool,
    source: Option<Arc<dyn StdError + Send + Sync>>,
    payload: Option<Arc<dyn Any + Send + Sync>>,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The stable [code](ErrorKind::code) of this error's kind.
    pub fn code(&self) -> &'static str {
        self.0.kind.code()
    }

    /// Whether the request, or a run's input, can have reached the server.
    pub fn delivery(&self) -> Delivery {
        self.0.delivery
    }

    /// Whether the same call may succeed later with no change to it or to the setup: the server
    /// was unreachable, overloaded, slow or busy, or a layer failed the call.
    ///
    /// This says whether a retry can help, and [`delivery`](Self::delivery) whether it is safe.
    ///
    /// ```
    /// # use dotcraft_client::{Delivery, Error};
    /// fn should_retry(error: &Error) -> bool {
    ///     error.is_transient() && error.delivery() == Delivery::NotSent
    /// }
    /// ```
    #[doc(alias = "is_retryable")]
    pub fn is_transient(&self) -> bool {
        // A response over the size limit would end the next connection too.
        self.0.is_transient && !self.is_overflow()
    }

    /// Whether this [`TimedOut`](ErrorKind::TimedOut) is a run's
    /// [idle timeout](crate::RunBuilder::idle_timeout), and not a deadline.
    #[doc(alias = "is_idle_timeout")]
    pub fn is_stall(&self) -> bool {
        self.0.is_stall
    }

    /// Whether a run was told to stop, and ended before the server had confirmed that. Its turn may
    /// still be running. The client retries the stop until it is closed.
    pub fn stop_unconfirmed(&self) -> bool {
        self.0.stop_unconfirmed
    }

    /// The server's own error, if it returned one.
    pub fn server_error(&self) -> Option<&ServerError> {
        self.0.source.as_deref()?.downcast_ref()
    }

    /// The transport's error, such as the exit status and last output of a spawned server.
    pub fn transport_error(&self) -> Option<&transport::Error> {
        self.source()?.downcast_ref()
    }

    /// The payload, if it has the type `T`.
    pub(crate) fn payload<T: Any>(&self) -> Option<&T> {
        self.0.payload.as_deref()?.downcast_ref()
    }

    /// An error with [`Delivery::Unknown`]. Only code that is certain may claim `NotSent`.
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Inner {
            kind,
            message: message.into(),
            delivery: Delivery::Unknown,
            is_transient: kind.is_transient(),
            is_stall: false,
            stop_unconfirmed: false,
            source: None,
            payload: None,
        }))
    }

    /// An error for an operation of which no part took effect.
    pub(crate) fn not_sent(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::new(kind, message).with_delivery(Delivery::NotSent)
    }

    /// An error for a request that the server received.
    pub(crate) fn received(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::new(kind, message).with_delivery(Delivery::Received)
    }

    pub(crate) fn with_source(mut self, source: impl Into<tower::BoxError>) -> Self {
        self.0.source = Some(source.into().into());
        self
    }

    pub(crate) fn with_delivery(mut self, delivery: Delivery) -> Self {
        self.0.delivery = delivery;
        self
    }

    pub(crate) fn with_payload(mut self, payload: impl Any + Send + Sync) -> Self {
        self.0.payload = Some(Arc::new(payload));
        self
    }

    /// Overrides the default of its kind for [`is_transient`](Self::is_transient).
    pub(crate) fn with_transient(mut self, is_transient: bool) -> Self {
        self.0.is_transient = is_transient;
        self
    }

    pub(crate) fn with_unconfirmed_stop(mut self) -> Self {
        self.0.stop_unconfirmed = true;
        self.0.message += ", but the stop was not confirmed";
        self
    }

    pub(crate) fn stall(limit: Duration) -> Self {
        let message = format!("the run has made no progress for {limit:?}");
        let mut error = Self::new(ErrorKind::TimedOut, message);
        error.0.is_stall = true;
        error
    }

    pub(crate) fn closed() -> Self {
        Self::new(ErrorKind::Closed, "the client is closed")
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::not_sent(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn unsupported(what: impl fmt::Display) -> Self {
        Self::not_sent(
            ErrorKind::Unsupported,
            format!("this server does not support {what}"),
        )
    }

    pub(crate) fn undecodable(method: &str, cause: impl Into<tower::BoxError>) -> Self {
        Self::received(ErrorKind::Decode, format!("cannot decode `{method}`")).with_source(cause)
    }

    pub(crate) fn disconnected(cause: transport::Error) -> Self {
        Self::new(ErrorKind::Disconnected, "the connection was lost").with_source(cause)
    }

    /// `what` names the operation during which application code panicked.
    pub(crate) fn from_panic(what: &str, panic: Box<dyn Any + Send>) -> Self {
        let message = (panic.downcast_ref::<String>().map(String::as_str))
            .or_else(|| panic.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Self::new(ErrorKind::Middleware, format!("panic in {what}")).with_source(message)
    }

    pub(crate) fn from_call(method: &str, CallError { cause, sent }: CallError) -> Self {
        let kind = match cause {
            transport::Error::OutgoingTooLarge { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::Disconnected,
        };
        let (message, delivery) = if sent {
            let message =
                format!("the connection was lost, so the outcome of `{method}` is unknown");
            (message, Delivery::Unknown)
        } else {
            (format!("`{method}` was not sent"), Delivery::NotSent)
        };
        Self::new(kind, message)
            .with_delivery(delivery)
            .with_source(cause)
    }

    pub(crate) fn from_server(method: &str, object: ErrorObject) -> Self {
        let mut error = ServerError::new(ErrorCode::from(object.code), object.message);
        error.data = object
            .data
            .and_then(|data| serde_json::from_value(data).ok());
        let (kind, delivery) = match error.code {
            ErrorCode::SERVER_OVERLOADED => (ErrorKind::Overloaded, Delivery::NotSent),
            ErrorCode::TURN_IN_PROGRESS => (ErrorKind::TurnInProgress, Delivery::NotSent),
            ErrorCode::METHOD_NOT_FOUND | ErrorCode::UNSUPPORTED => {
                (ErrorKind::Unsupported, Delivery::Received)
            }
            ErrorCode::THREAD_NOT_FOUND
            | ErrorCode::TURN_NOT_FOUND
            | ErrorCode::MCP_SERVER_NOT_FOUND => (ErrorKind::NotFound, Delivery::Received),
            _ if is_thread_deleted(&error) => (ErrorKind::NotFound, Delivery::Received),
            _ => (ErrorKind::Server, Delivery::Received),
        };
        Self::new(kind, format!("`{method}` failed"))
            .with_delivery(delivery)
            .with_source(error)
    }

    /// Returns `None` for `Closed`: closing the client ends its streams without an error.
    pub(crate) fn unless_closed(&self) -> Option<&Self> {
        (self.kind() != ErrorKind::Closed).then_some(self)
    }

    /// Whether a message over the size limit ended the connection.
    pub(crate) fn is_overflow(&self) -> bool {
        matches!(
            self.transport_error(),
            Some(transport::Error::MessageTooLarge { .. })
        )
    }

    /// Whether this response to `turn/interrupt` shows that the turn has ended or was removed.
    pub(crate) fn is_turn_gone(&self) -> bool {
        self.has_code(ErrorCode::TURN_NOT_RUNNING) || self.kind() == ErrorKind::NotFound
    }

    pub(crate) fn has_code(&self, code: ErrorCode) -> bool {
        self.server_error().is_some_and(|error| error.code == code)
    }
}

/// From a thread's deletion until the server restarts, most methods report it as an internal error
/// that only its text identifies.
fn is_thread_deleted(error: &ServerError) -> bool {
    error.detail().is_some_and(|detail| {
        detail.starts_with("Thread '") && detail.contains("' is being permanently deleted")
    })
}

/// A failure to open a transport.
impl From<transport::Error> for Error {
    fn from(cause: transport::Error) -> Self {
        let kind = match cause {
            transport::Error::Unauthorized => ErrorKind::Unauthorized,
            transport::Error::InvalidUrl { .. } | transport::Error::InvalidHeader { .. } => {
                ErrorKind::InvalidInput
            }
            _ => ErrorKind::Connect,
        };
        let is_transient = match cause {
            transport::Error::Spawn { .. } | transport::Error::PermanentlyUnavailable { .. } => {
                false
            }
            transport::Error::Rejected { status, .. } => matches!(status, 408 | 429 | 500..),
            _ => kind.is_transient(),
        };
        Self::not_sent(kind, "cannot connect")
            .with_transient(is_transient)
            .with_source(cause)
    }
}

/// `{}` prints the error's own message, and `{:#}` adds each of its causes.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        if let Some(refusal) = self.server_error() {
            write!(f, ": {refusal}")?;
        }
        let first = self.source().filter(|_| f.alternate());
        iter::successors(first, |&cause| cause.source()).try_for_each(|it| write!(f, ": {it}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.0.kind)
            .field("message", &format!("{self:#}"))
            .field("delivery", &self.0.delivery)
            .finish_non_exhaustive()
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        // `Display` already includes a `ServerError` in the message.
        let source = self.0.source.as_deref()?;
        (!source.is::<ServerError>()).then_some(source)
    }
}
