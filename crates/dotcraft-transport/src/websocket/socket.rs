use std::{
    fmt, io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::io::{AsyncBufRead, BufReader};
use tokio_websockets::{
    ClientBuilder, CloseCode, Config, Limits, Message, ServerBuilder, WebSocketStream,
};

use super::{
    Options, SERVER_MAX_MESSAGE,
    keepalive::{Io, KeepAlive, Silence, Watched},
    size_filter::SizeFilter,
};
use crate::{Error, Frame, Transport, redact_tokens};

/// The size of a read, and the most that is gathered for a write.
const CHUNK: usize = 64 << 10;
/// A read buffer that grew for a message larger than this is not reused.
const LARGE_MESSAGE: usize = 2 << 20;

pub(super) type Socket = BufReader<Watched>;

/// The library alone reads 8 KiB at a time.
pub(super) fn buffered(io: impl Io + 'static) -> Socket {
    BufReader::with_capacity(CHUNK, Watched::new(io))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Client,
    Server,
}

/// An open WebSocket, from [`connect`](super::connect) or [`accept`](super::accept).
///
/// Binary messages are dropped. Pings are sent and answered while the stream is being polled.
pub struct WebSocket {
    stream: WebSocketStream<SizeFilter<Socket>>,
    role: Role,
    keep_alive: KeepAlive,
    /// Held over the next read, which then cannot reclaim its buffer and starts a small one.
    large_message: Option<Frame>,
    /// Why the input has ended.
    end: Option<Error>,
    close_sent: bool,
}

impl WebSocket {
    pub(super) fn new(socket: Socket, role: Role, options: &Options) -> Self {
        let config = Config::default().flush_threshold(CHUNK);
        let limits = Limits::default().max_payload_len(Some(options.max_message));
        let socket = SizeFilter::new(socket, options.max_message);
        let stream = match role {
            Role::Client => ClientBuilder::new()
                .config(config)
                .limits(limits)
                .take_over(socket),
            Role::Server => ServerBuilder::new()
                .config(config)
                .limits(limits)
                .serve(socket),
        };
        Self {
            stream,
            role,
            keep_alive: KeepAlive::new(options),
            large_message: None,
            end: None,
            close_sent: false,
        }
    }

    fn poll_frame(&mut self, cx: &mut Context<'_>) -> Poll<Result<Frame, Error>> {
        loop {
            let next = self.stream.poll_next_unpin(cx);
            self.large_message = None;
            let Poll::Ready(message) = next else {
                if let Some(error) = self.stream.get_mut().take_skipped() {
                    return Poll::Ready(Err(error));
                }
                let last_alive = self.stream.get_ref().socket.get_ref().last_alive;
                match ready!(self.keep_alive.poll(cx, last_alive)) {
                    Silence::Fatal => return Poll::Ready(Err(Error::Unresponsive)),
                    // The next read flushes it. It is refused only while closing.
                    Silence::NeedsPing => drop(self.stream.start_send_unpin(Message::ping(""))),
                }
                continue;
            };
            let message = message.ok_or(Error::Closed)?.map_err(convert)?;
            if let Some((code, reason)) = message.as_close() {
                return Poll::Ready(Err(close_cause(code, reason)));
            }
            let is_text = message.is_text();
            let frame = Frame::from(message.into_payload());
            if frame.len() > LARGE_MESSAGE {
                self.large_message = Some(frame.clone());
            }
            if is_text {
                return Poll::Ready(Ok(frame));
            }
        }
    }

    /// Reads to the end. Closing over unread input resets the connection, which can discard our
    /// close code before the other side has read it.
    fn poll_discard(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut socket = Pin::new(&mut self.stream.get_mut().socket);
        loop {
            match ready!(socket.as_mut().poll_fill_buf(cx))?.len() {
                0 => return Poll::Ready(Ok(())),
                count => socket.as_mut().consume(count),
            }
        }
    }
}

impl Transport for WebSocket {
    fn max_outgoing(&self) -> Option<usize> {
        (self.role == Role::Client).then_some(SERVER_MAX_MESSAGE)
    }
}

impl Stream for WebSocket {
    type Item = Result<Frame, Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.end.is_some() {
            return Poll::Ready(None);
        }
        let next = ready!(self.poll_frame(cx));
        if let Err(cause) = &next
            && !matches!(cause, Error::ResponseTooLarge { .. })
        {
            self.end = Some(cause.clone());
            // The library queues this by itself, except for a message whose fragments it joined.
            if let Error::MessageTooLarge { .. } = cause {
                let close = Message::close(Some(CloseCode::MESSAGE_TOO_BIG), "");
                let _ = self.stream.start_send_unpin(close);
            }
            // The close frame goes out even if nobody calls `close`.
            let _ = self.stream.poll_flush_unpin(cx);
        }
        Poll::Ready(match next {
            Err(Error::Closed) => None,
            next => Some(next),
        })
    }
}

impl Sink<Frame> for WebSocket {
    type Error = Error;

    fn poll_ready(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.stream.poll_ready_unpin(cx).map_err(convert)
    }

    fn start_send(mut self: Pin<&mut Self>, frame: Frame) -> Result<(), Error> {
        Error::check_outgoing(&frame, self.max_outgoing())?;
        let message = Message::text(frame);
        self.stream.start_send_unpin(message).map_err(convert)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.stream.poll_flush_unpin(cx).map_err(convert)
    }

    fn poll_close(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        if let Some(Error::Unresponsive) = self.end {
            return Poll::Ready(Ok(()));
        }
        if !self.close_sent {
            ready!(self.stream.poll_close_unpin(cx)).map_err(convert)?;
            self.close_sent = true;
        }
        if let Some(Error::MessageTooLarge { .. }) = self.end {
            ready!(self.poll_discard(cx))?;
        }
        Poll::Ready(Ok(()))
    }
}

impl fmt::Debug for WebSocket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WebSocket")
            .field("role", &self.role)
            .field("end", &self.end)
            .finish_non_exhaustive()
    }
}

fn close_cause(code: CloseCode, reason: &str) -> Error {
    match code {
        CloseCode::NORMAL_CLOSURE | CloseCode::GOING_AWAY | CloseCode::NO_STATUS_RECEIVED => {
            Error::Closed
        }
        _ => Error::ClosedAbnormally {
            code: code.into(),
            reason: redact_tokens(reason).into_owned(),
        },
    }
}

fn convert(error: tokio_websockets::Error) -> Error {
    match error {
        tokio_websockets::Error::AlreadyClosed => Error::Closed,
        tokio_websockets::Error::PayloadTooLong { max_len, .. } => {
            Error::MessageTooLarge { limit: max_len }
        }
        tokio_websockets::Error::Io(error) => error.into(),
        other => io::Error::new(io::ErrorKind::InvalidData, other).into(),
    }
}
