//! Waits for another process, which does not share tokio's paused clock.
//!
//! A paused clock does not advance by itself while a `spawn_blocking` task runs.

use std::{sync::mpsc, time::Duration};

use tokio::task::spawn_blocking;

/// Stops a paused clock until it is dropped.
pub(crate) struct ClockGuard {
    _sender: mpsc::Sender<()>,
}

impl ClockGuard {
    pub(crate) fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        spawn_blocking(move || receiver.recv());
        Self { _sender: sender }
    }
}

/// Sleeps in real time, during which a paused clock is stopped. Dropping the future ends the sleep.
pub(crate) async fn sleep_in_real_time(duration: Duration) {
    let (_sender, receiver) = mpsc::channel::<()>();
    let _ = spawn_blocking(move || receiver.recv_timeout(duration)).await;
}
