//! Notices a peer that has gone silent without closing.
//!
//! Life is measured in bytes, not in pongs: a pong can wait behind a large message for longer than
//! any timeout, and so can our ping.

use std::{
    io::{self, IoSlice},
    mem,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{Instant, Sleep, sleep},
};

use super::Options;

pub(super) trait Io: AsyncRead + AsyncWrite + Send {}

impl<T: AsyncRead + AsyncWrite + Send> Io for T {}

/// A byte stream that notes when the other side last showed life.
pub(super) struct Watched {
    io: Pin<Box<dyn Io>>,
    pub(super) last_alive: Instant,
    write_blocked: bool,
}

impl Watched {
    pub(super) fn new(io: impl Io + 'static) -> Self {
        Self {
            io: Box::pin(io),
            last_alive: Instant::now(),
            write_blocked: false,
        }
    }
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.io.as_mut().poll_read(cx, buffer))?;
        self.last_alive = Instant::now();
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = self.io.as_mut().poll_write_vectored(cx, slices);
        // A write only fills a local buffer, but a full one empties only if the other side reads.
        if mem::replace(&mut self.write_blocked, written.is_pending()) && written.is_ready() {
            self.last_alive = Instant::now();
        }
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.io.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.io.as_mut().poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.io.as_mut().poll_shutdown(cx)
    }
}

pub(super) enum Silence {
    NeedsPing,
    Fatal,
}

/// One timer that is moved only when it fires, so traffic costs it nothing.
pub(super) struct KeepAlive {
    timer: Pin<Box<Sleep>>,
    ping_interval: Duration,
    pong_timeout: Duration,
    /// The last sign of life before the latest ping.
    pinged_after: Option<Instant>,
}

impl KeepAlive {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            timer: Box::pin(sleep(options.ping_interval)),
            ping_interval: options.ping_interval,
            pong_timeout: options.pong_timeout,
            pinged_after: None,
        }
    }

    pub(super) fn poll(&mut self, cx: &mut Context<'_>, last_alive: Instant) -> Poll<Silence> {
        loop {
            ready!(self.timer.as_mut().poll(cx));
            if self.pinged_after == Some(last_alive) {
                return Poll::Ready(Silence::Fatal);
            }
            let left = self.ping_interval.saturating_sub(last_alive.elapsed());
            if left.is_zero() {
                self.pinged_after = Some(last_alive);
                self.timer.set(sleep(self.pong_timeout));
                return Poll::Ready(Silence::NeedsPing);
            }
            self.timer.set(sleep(left));
        }
    }
}
