//! Work that a transaction defers until the registry is unlocked.

use std::sync::Arc;

use dotcraft_wire::ThreadId;
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;
use tracing::Span;

use crate::{
    connection::Connection,
    state::{Call, Id},
};

pub(super) enum Effect {
    /// Runs a destructor or a `tracing` call, either of which can execute application code.
    Run(Box<dyn FnOnce() + Send>),
    Spawn(BoxFuture<'static, ()>),
    Call(Box<PendingCall>),
    /// Reads the header of `thread` to find its origin, and then offers `request` again.
    LookUp {
        connection: Arc<Connection>,
        thread: ThreadId,
        request: Option<(ThreadId, Id)>,
    },
}

pub(super) struct PendingCall {
    pub(super) connection: Arc<Connection>,
    pub(super) thread: ThreadId,
    pub(super) call: Call,
    /// Cancelling it prevents the request from being sent, unless it has been written already.
    pub(super) cancellation: Option<CancellationToken>,
    /// The span of the run that the call is made for.
    pub(super) span: Option<Arc<Span>>,
}
