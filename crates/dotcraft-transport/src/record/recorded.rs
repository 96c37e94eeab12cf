use std::{
    collections::VecDeque,
    fmt,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use futures_util::{Sink, SinkExt, Stream, StreamExt};
use parking_lot::Mutex;

use super::{format::Direction, log::Log};
use crate::{Error, Frame, Transport};

/// How many frames, and how many bytes, are read ahead to be recorded in one write.
const AHEAD_FRAMES: usize = 512;
const AHEAD_BYTES: usize = 128 << 10;

/// A transport that is being recorded, from [`Recorder::wrap`](super::Recorder::wrap).
pub struct Recorded<T> {
    transport: T,
    log: Arc<Mutex<Log>>,
    connection: u64,
    /// Recorded, but not yet passed on. `None` is the end of the stream.
    ahead: VecDeque<Option<Result<Frame, Error>>>,
    /// This side has begun to close the transport.
    is_closing: bool,
    /// The stream ended or failed before this side began to close it.
    is_closed_by_server: bool,
}

impl<T: Transport> Recorded<T> {
    pub(super) fn new(transport: T, log: Arc<Mutex<Log>>) -> Self {
        let connection = log.lock().open_connection();
        Self {
            transport,
            log,
            connection,
            ahead: VecDeque::new(),
            is_closing: false,
            is_closed_by_server: false,
        }
    }

    fn read_ahead(&mut self, cx: &mut Context<'_>) {
        let mut bytes = 0;
        while self.ahead.len() < AHEAD_FRAMES
            && bytes < AHEAD_BYTES
            && let Poll::Ready(next) = self.transport.poll_next_unpin(cx)
        {
            match self.ahead.push_back_mut(next) {
                Some(Ok(frame)) => bytes += frame.len(),
                Some(Err(Error::ResponseTooLarge { .. })) => break,
                Some(Err(_)) | None => {
                    self.is_closed_by_server |= !self.is_closing;
                    break;
                }
            }
        }
        let mut log = self.log.lock();
        for frame in self.ahead.iter().flatten().flatten() {
            log.write_frame(self.connection, Direction::Received, frame);
        }
        log.flush();
    }
}

impl<T: Transport> Transport for Recorded<T> {
    fn max_outgoing(&self) -> Option<usize> {
        self.transport.max_outgoing()
    }
}

impl<T: Transport> Stream for Recorded<T> {
    type Item = Result<Frame, Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if self.ahead.is_empty() {
            self.read_ahead(cx);
        }
        self.ahead.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}

impl<T: Transport> Sink<Frame> for Recorded<T> {
    type Error = Error;

    fn poll_ready(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.transport.poll_ready_unpin(cx)
    }

    fn start_send(mut self: Pin<&mut Self>, frame: Frame) -> Result<(), Error> {
        self.transport.start_send_unpin(frame.clone())?;
        let mut log = self.log.lock();
        log.write_frame(self.connection, Direction::Sent, &frame);
        Ok(())
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.log.lock().flush();
        self.transport.poll_flush_unpin(cx)
    }

    fn poll_close(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.is_closing = true;
        self.log.lock().flush();
        self.transport.poll_close_unpin(cx)
    }
}

impl<T> Drop for Recorded<T> {
    fn drop(&mut self) {
        self.log
            .lock()
            .close_connection(self.connection, self.is_closed_by_server);
    }
}

impl<T> fmt::Debug for Recorded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorded")
            .field("connection", &self.connection)
            .finish_non_exhaustive()
    }
}
