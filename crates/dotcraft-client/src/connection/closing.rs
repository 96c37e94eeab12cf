//! Graceful shutdown: the request to close the client, and the work that must finish first.

use dotcraft_transport as transport;
use tokio_util::{
    sync::CancellationToken,
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};

use crate::Error;

/// See [`Closing::delay`].
pub(crate) type CloseDelay = TaskTrackerToken;

#[derive(Clone, Default)]
pub(crate) struct Closing {
    pub(crate) begun: CancellationToken,
    pending_work: TaskTracker,
}

impl Closing {
    pub(crate) fn has_begun(&self) -> bool {
        self.begun.is_cancelled()
    }

    /// A closing client keeps its connection while the token lives, up to its drain timeout.
    pub(crate) fn delay(&self) -> CloseDelay {
        self.pending_work.token()
    }

    /// Waits until every [`CloseDelay`] has been dropped.
    pub(super) async fn drain(&self) {
        self.pending_work.close();
        self.pending_work.wait().await;
    }

    /// The error for the users of a connection that ended with `cause`.
    pub(crate) fn loss(&self, cause: transport::Error) -> Error {
        if self.has_begun() {
            Error::closed()
        } else {
            Error::disconnected(cause)
        }
    }
}
