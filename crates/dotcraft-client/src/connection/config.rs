//! The options of a client that outlive its builder.

use dotcraft_wire::InitializeParams;

use super::layers::BoxLayer;
use crate::{Backoff, timeout::TimeoutPolicy};

/// See the methods of [`ClientBuilder`](crate::ClientBuilder).
pub(crate) struct Config {
    pub(crate) initialize: InitializeParams,
    pub(crate) reconnect: Option<Backoff>,
    pub(crate) rebind: bool,
    pub(crate) timeout_policy: TimeoutPolicy,
    pub(crate) max_in_flight: Option<u16>,
    pub(crate) max_waiting: u16,
    pub(crate) max_backlog: usize,
    /// The application's layers, outermost first.
    pub(crate) layers: Vec<BoxLayer>,
}
