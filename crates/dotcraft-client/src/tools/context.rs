//! The origin of a tool call.

use std::{any::Any, sync::Weak};

use dotcraft_wire::{ThreadId, TurnId};
use tokio_util::sync::CancellationToken;

/// Where a tool call comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ToolContext {
    /// The thread whose agent is calling.
    pub thread_id: ThreadId,
    /// The turn that the call is part of.
    pub turn_id: TurnId,
    /// Identifies this call among the turn's items.
    pub call_id: String,
    /// Whether this client started or enqueued the turn. For a sub-agent's call, whether such a
    /// turn gave the sub-agent its task.
    pub is_own_turn: bool,
    /// Fires when the result is no longer needed. The tool's future is dropped just after, so this
    /// is for work that it has handed to another task or thread.
    pub cancellation: CancellationToken,
    pub(crate) owner: ToolOwner,
}

/// The thread that was given a tool, from which `ToolContext::thread` makes a weak handle.
#[derive(Clone, Debug)]
pub(crate) struct ToolOwner {
    /// Its type is erased, since the client is defined above this module.
    pub(crate) client: Weak<dyn Any + Send + Sync>,
    pub(crate) thread: ThreadId,
}
