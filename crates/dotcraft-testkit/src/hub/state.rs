//! What the Hub's tasks share.

use std::{collections::BTreeMap, path::PathBuf};

use dotcraft_wire::Timestamp;
use tokio::sync::{Mutex, RwLock};

use super::{events::Events, lock::Lock, workspace::Workspace};
use crate::{FakeServer, Gate};

pub(super) struct Hub {
    pub(super) url: String,
    pub(super) token: String,
    pub(super) started_at: Timestamp,
    pub(super) directory: PathBuf,
    pub(super) lock: parking_lot::Mutex<Option<Lock>>,
    pub(super) make_server: Box<dyn Fn() -> FakeServer + Send + Sync>,
    /// The workspaces whose server has run, by canonical path.
    pub(super) workspaces: Mutex<BTreeMap<PathBuf, Workspace>>,
    pub(super) events: Events,
    /// Each open request holds it for reading.
    pub(super) requests: RwLock<()>,
    pub(super) shutdown: Gate,
    pub(super) ended: Gate,
}
