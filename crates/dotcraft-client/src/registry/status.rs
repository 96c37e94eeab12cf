//! The status of a run, shared with its handles.

use dotcraft_wire::{QueuedTurnInput, TurnId};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;

use crate::{Result, RunResult};

#[derive(Default)]
pub(crate) struct RunStatus {
    status: Mutex<Status>,
    changed: Notify,
}

#[derive(Default)]
pub(crate) struct Status {
    /// The server has the input, or the turn to rejoin has been attached to.
    pub(crate) is_accepted: bool,
    /// This run sent the input, as opposed to finding it on the server.
    pub(crate) was_sent: bool,
    pub(crate) queued: Option<Box<QueuedTurnInput>>,
    pub(crate) turn: Option<TurnId>,
    pub(crate) outcome: Option<Result<RunResult>>,
}

impl RunStatus {
    pub(crate) fn get(&self) -> MutexGuard<'_, Status> {
        self.status.lock()
    }

    pub(super) fn update(&self, edit: impl FnOnce(&mut Status)) {
        edit(&mut self.get());
        self.changed.notify_waiters();
    }

    /// Waits until `ready` returns `Some`, which it must once there is an outcome.
    pub(crate) async fn wait<T>(&self, ready: impl Fn(&Status) -> Option<T>) -> T {
        loop {
            let changed = self.changed.notified();
            if let Some(output) = ready(&self.get()) {
                return output;
            }
            changed.await;
        }
    }
}
