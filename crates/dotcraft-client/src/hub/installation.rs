//! The locations of a Hub's files and program.

use std::{path::PathBuf, time::Duration};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Installation {
    pub(super) home: PathBuf,
    /// Whether `home` is the user's home directory, which a Hub uses by default.
    pub(super) is_own_home: bool,
    pub(super) executable: PathBuf,
    /// How long a Hub that we have started may take to respond.
    pub(super) startup_timeout: Duration,
}

impl Installation {
    pub(super) fn hub_directory(&self) -> PathBuf {
        self.home.join(".craft").join("hub")
    }

    pub(super) fn lock_path(&self) -> PathBuf {
        self.hub_directory().join("hub.lock")
    }
}
