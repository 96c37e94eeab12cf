use std::{io, process::ExitStatus, sync::Arc};

/// Why a connection could not be made, has ended, or refused a message.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One side closed the connection.
    #[error("the connection is closed")]
    Closed,

    /// Reading or writing failed.
    #[error("the connection failed")]
    Io(#[source] Arc<io::Error>),

    /// The server's process could not be started.
    #[error("could not start {program:?}")]
    Spawn {
        /// The program, without its arguments.
        program: String,
        /// What the operating system said.
        source: Arc<io::Error>,
    },

    /// The server's process ended.
    #[error("the server ended ({status}){}{stderr}", if stderr.is_empty() { "" } else { ": " })]
    Exited {
        /// How it ended.
        status: ExitStatus,
        /// The last of what it wrote to standard error, with tokens removed.
        stderr: String,
    },

    /// An incoming message was over the limit. The connection has ended.
    #[error("an incoming message is over the limit of {limit} bytes (`max_message`)")]
    MessageTooLarge {
        /// The limit, in bytes.
        limit: usize,
    },

    /// A response was over the limit and was skipped. The connection stays open, and a
    /// [`Peer`](crate::Peer) fails only the call with this `id`.
    #[error("the response is over the limit of {limit} bytes (`max_message`)")]
    ResponseTooLarge {
        /// The id of the request.
        id: i64,
        /// The limit, in bytes.
        limit: usize,
    },

    /// A message was larger than the other side accepts and was not sent. The connection lives.
    #[error(
        "a message of {size} bytes is over the server's limit of {limit} bytes; \
         refer to large content by its path (such as a local image), or connect over stdio"
    )]
    OutgoingTooLarge {
        /// The message's size, in bytes.
        size: usize,
        /// The limit, in bytes.
        limit: usize,
    },

    /// A message could not be written as JSON and was not sent. The connection lives.
    #[error("could not write the message as JSON")]
    Encode(#[source] Arc<serde_json::Error>),

    /// A request was taken back before it was written. The connection lives.
    #[error("the request was withdrawn")]
    Withdrawn,

    /// A URL cannot be used. It is not repeated here, since it may hold a token.
    #[error("invalid server URL: {reason}")]
    InvalidUrl {
        /// What is wrong with it.
        reason: &'static str,
    },

    /// A header cannot be sent. Its value is not repeated here, since it may be a secret.
    #[error("invalid header: {reason}")]
    InvalidHeader {
        /// What is wrong with it.
        reason: String,
    },

    /// The server could not be reached, or the TLS or WebSocket handshake failed.
    #[error("could not connect to {endpoint}")]
    Connect {
        /// The URL, without its query.
        endpoint: String,
        /// The cause.
        source: Arc<io::Error>,
    },

    /// A connector can open no further connection, so a client stops reconnecting.
    #[error("{reason}")]
    PermanentlyUnavailable {
        /// Why another attempt cannot succeed.
        reason: String,
    },

    /// The server answered the WebSocket upgrade with HTTP 401.
    #[error("the server refused the connection: the token is missing or wrong")]
    Unauthorized,

    /// The server, or a proxy before it, answered the WebSocket upgrade with another HTTP status.
    #[error("{endpoint} answered with HTTP {status} instead of opening a WebSocket")]
    Rejected {
        /// The URL, without its query.
        endpoint: String,
        /// The HTTP status.
        status: u16,
    },

    /// The other side closed the WebSocket with a code that reports a fault.
    #[error("the other side closed the connection with code {code} {reason:?}")]
    ClosedAbnormally {
        /// The WebSocket close code.
        code: u16,
        /// The reason that came with it, often empty.
        reason: String,
    },

    /// The other side went silent and did not answer a ping.
    #[error("the other side stopped answering pings")]
    Unresponsive,
}

impl Error {
    pub(crate) fn check_outgoing(frame: &[u8], limit: Option<usize>) -> Result<(), Self> {
        match (frame.len(), limit) {
            (size, Some(limit)) if size > limit => Err(Self::OutgoingTooLarge { size, limit }),
            _ => Ok(()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Encode(Arc::new(error))
    }
}

/// Why a call got no response.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the request {}", if *sent { "may have been carried out" } else { "was not sent" })]
pub struct CallError {
    /// What happened to the connection or to the message.
    #[source]
    pub cause: Error,
    /// Whether the request may have reached the other side. If not, repeating it is safe.
    pub sent: bool,
}
