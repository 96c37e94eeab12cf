//! Methods on generated types that the contract cannot express.

use crate::{ItemDeltaNotification, TurnStatus};

impl ItemDeltaNotification {
    /// The text that this delta adds to its item.
    pub fn text(&self) -> &str {
        &self.delta
    }
}

impl TurnStatus {
    /// Whether the turn has ended: it completed, failed or was cancelled.
    ///
    /// An unknown status counts as not ended.
    ///
    /// ```
    /// # use dotcraft_wire::TurnStatus;
    /// assert!(TurnStatus::Failed.is_terminal());
    /// assert!(!TurnStatus::from("suspended").is_terminal());
    /// ```
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Cancelled)
    }
}
