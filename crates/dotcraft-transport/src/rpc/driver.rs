//! The one task of a connection, which polls both directions so that neither waits for the other.

use std::{
    collections::VecDeque,
    future::poll_fn,
    mem,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;

use super::{
    Handler, Response,
    connection::{Connection, Outbox, Outgoing},
    dispatch::{Dispatched, dispatch},
};
use crate::{DecodeError, Error, Frame, Transport};

/// How many bytes are read, or written, before the other direction and other tasks get a turn.
const BUDGET: usize = 256 << 10;
/// What a frame costs of the budget besides its length, so that tiny frames use it up too.
const FRAME_COST: usize = 128;
/// What a response costs on top of that. Woken a few at a time, the first callers have their next
/// requests at the other side while the rest are still being served.
const RESPONSE_COST: usize = BUDGET / 16;
/// Longer than a child process is given to exit.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long reading goes on after a write has failed.
const READ_DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Driver<T, H: Handler> {
    // Dropped in this order, so that `Session` can report the transport as released.
    transport: T,
    session: Session<H>,
    unflushed: bool,
    /// Whether the last turn left the writing to this one.
    deferred: bool,
    /// Whether the handler has been paused, and not flushed since.
    paused: bool,
}

/// What must be wound up however the task ends.
struct Session<H: Handler> {
    handler: H,
    connection: Arc<Connection>,
    /// Taken from the queue, but not yet given to the transport.
    unsent: VecDeque<Outgoing>,
    ended: bool,
}

/// Why the driver stops serving.
enum Stop {
    Requested,
    ReadEnded(Error),
    WriteFailed(Error),
}

impl<T: Transport, H: Handler> Driver<T, H> {
    pub(super) fn new(transport: T, handler: H, connection: Arc<Connection>) -> Self {
        Self {
            transport,
            session: Session {
                handler,
                connection,
                unsent: VecDeque::new(),
                ended: false,
            },
            unflushed: false,
            deferred: false,
            paused: false,
        }
    }

    pub(super) async fn run(mut self) {
        match poll_fn(|cx| self.poll_serve(cx)).await {
            Stop::Requested => {}
            Stop::ReadEnded(cause) => self.session.end(cause),
            // The other side is most likely gone. What it sent last, and the way the input ends
            // (an exit status, a close code), say more than a broken pipe.
            Stop::WriteFailed(error) => {
                let input = poll_fn(|cx| self.poll_read(cx, &mut 0));
                let cause = timeout(READ_DRAIN_TIMEOUT, input).await.unwrap_or(error);
                return self.session.end(cause);
            }
        }
        if !self.session.connection.is_aborted() {
            let _ = timeout(CLOSE_TIMEOUT, poll_fn(|cx| self.poll_close(cx))).await;
        }
    }

    fn poll_serve(&mut self, cx: &mut Context<'_>) -> Poll<Stop> {
        self.session.connection.driver_awake();
        let mut responses = 0;
        if let Poll::Ready(cause) = self.poll_read(cx, &mut responses) {
            return Poll::Ready(Stop::ReadEnded(cause));
        }

        // The callers just woken are about to call again. Letting them all run first gathers
        // their requests in one write; otherwise each would wake this task for a write of its own.
        if !mem::take(&mut self.deferred) && responses > 1 {
            self.deferred = true;
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }

        // A request can be withdrawn until it is collected, so only one write's worth is.
        let has_room = self.session.unsent.is_empty();
        let outbox = self.session.collect(if has_room { BUDGET } else { 0 }, cx);
        if outbox == Outbox::Closed {
            return Poll::Ready(Stop::Requested);
        }
        if let Err(error) = ready!(self.poll_write(cx)) {
            return Poll::Ready(Stop::WriteFailed(error));
        }
        if outbox == Outbox::More {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Dispatches one batch of frames, counting the responses. Ready when the input has ended.
    fn poll_read(&mut self, cx: &mut Context<'_>, responses: &mut usize) -> Poll<Error> {
        let Session {
            handler,
            connection,
            ..
        } = &mut self.session;
        let mut budget = Budget::default();
        while budget.remains(cx) {
            if connection.is_aborted() {
                return Poll::Ready(Error::Closed);
            }
            let Poll::Ready(next) = self.transport.poll_next_unpin(cx) else {
                if mem::take(&mut self.paused) || budget.spent > 0 {
                    handler.flush();
                }
                return Poll::Pending;
            };
            let frame = match next.unwrap_or(Err(Error::Closed)) {
                Ok(frame) => frame,
                Err(error @ Error::ResponseTooLarge { id, .. }) => {
                    if let Some(call) = connection.take_call(id) {
                        handler.before_response();
                        call.complete(Response::malformed(DecodeError::too_large(error)));
                    }
                    budget.spent += RESPONSE_COST;
                    continue;
                }
                Err(cause) => return Poll::Ready(cause),
            };
            budget.spend(&frame);
            if let Dispatched::Response = dispatch(&frame, handler, connection) {
                *responses += 1;
                budget.spent += RESPONSE_COST;
            }
        }
        self.paused = true;
        handler.pause();
        Poll::Pending
    }

    /// Ready when every collected frame is written and flushed.
    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        let mut budget = Budget::default();
        while !self.session.unsent.is_empty() {
            if !budget.remains(cx) {
                return Poll::Pending;
            }
            ready!(self.transport.poll_ready_unpin(cx))?;
            if let Some(Outgoing { frame, .. }) = self.session.unsent.pop_front() {
                budget.spend(&frame);
                self.unflushed = true;
                self.transport.start_send_unpin(frame)?;
            }
        }
        if self.unflushed {
            ready!(self.transport.poll_flush_unpin(cx))?;
            self.unflushed = false;
        }
        Poll::Ready(Ok(()))
    }

    /// Keeps reading meanwhile, since the other side may not read or exit while it cannot write.
    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.session.collect(usize::MAX, cx);
        if self.session.connection.is_aborted() {
            return Poll::Ready(Ok(()));
        }
        if !self.session.ended
            && let Poll::Ready(cause) = self.poll_read(cx, &mut 0)
        {
            self.session.end(cause);
        }
        if ready!(self.poll_write(cx)).is_err() {
            self.session.unsent.clear();
            self.unflushed = false;
        }
        self.transport.poll_close_unpin(cx)
    }
}

impl<H: Handler> Session<H> {
    fn collect(&mut self, bytes: usize, cx: &Context<'_>) -> Outbox {
        self.connection.collect(&mut self.unsent, bytes, cx.waker())
    }

    fn end(&mut self, cause: Error) {
        if mem::replace(&mut self.ended, true) {
            return;
        }
        let (cause, mut calls) = self.connection.end(cause, &mut self.unsent);
        self.handler.flush();
        self.handler.closed(&cause);

        // Answers and notifications may still go out. A request reported as not sent must not.
        self.unsent.retain(|outgoing| {
            if let Some(call) = outgoing.call.and_then(|id| calls.remove(&id)) {
                call.fail(cause.clone(), false);
            }
            outgoing.call.is_none()
        });
        for call in calls.into_values() {
            call.fail(cause.clone(), true);
        }
        let _ = self.connection.cause.set(cause);
    }
}

impl<H: Handler> Drop for Session<H> {
    fn drop(&mut self) {
        self.end(Error::Closed);
        // Still unset only if `Handler::closed` panicked.
        let _ = self.connection.cause.set(Error::Closed);
        let _ = self.connection.released.set(());
    }
}

#[derive(Default)]
struct Budget {
    spent: usize,
}

impl Budget {
    fn spend(&mut self, frame: &Frame) {
        self.spent += frame.len() + FRAME_COST;
    }

    /// Whether work may go on. If not, the task is scheduled to run again.
    fn remains(&self, cx: &Context<'_>) -> bool {
        if self.spent >= BUDGET {
            cx.waker().wake_by_ref();
        }
        self.spent < BUDGET
    }
}
