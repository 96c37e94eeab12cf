//! Tracks whether the server is working, as far as its clients and its model can tell.

use std::time::Instant;

use tokio::sync::watch;

#[derive(Clone, Default)]
pub(crate) struct Activity(watch::Sender<ActivityState>);

#[derive(Clone, Copy, Default)]
pub(crate) struct ActivityState {
    /// How many operations the server has yet to complete.
    pub(crate) pending_count: usize,
    /// When the last message passed that further work of the server may follow.
    pub(crate) last_message_at: Option<Instant>,
}

/// An operation that the server has yet to complete, until this is dropped.
pub(crate) struct PendingOperation(Activity);

impl Activity {
    pub(crate) fn record_message(&self) {
        self.0
            .send_modify(|state| state.last_message_at = Some(Instant::now()));
    }

    pub(crate) fn begin_operation(&self) -> PendingOperation {
        self.0.send_modify(|state| state.pending_count += 1);
        PendingOperation(self.clone())
    }

    pub(crate) fn subscribe(&self) -> watch::Receiver<ActivityState> {
        self.0.subscribe()
    }
}

impl Drop for PendingOperation {
    fn drop(&mut self) {
        self.0.0.send_modify(|state| state.pending_count -= 1);
    }
}
