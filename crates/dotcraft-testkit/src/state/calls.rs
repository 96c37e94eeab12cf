//! Tool calls and commands that are in progress.

use std::collections::BTreeSet;

use dotcraft_wire::*;
use serde_json::Value;
use tokio::sync::oneshot;

use super::{client::ClientId, turn::TurnKey};

/// Identifies one call of a tool of any kind.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    pub(crate) run: TurnKey,
    pub(crate) call_id: String,
    /// The `callId` of the `CodeMode` call whose script makes this call.
    pub(crate) script_call_id: Option<String>,
}

/// A call whose `toolCall` item is open.
pub(crate) struct OpenCall {
    pub(crate) invocation: Invocation,
    pub(crate) tool_name: String,
    pub(crate) arguments: Value,
    pub(crate) call_index: usize,
    pub(crate) execution_index: Option<usize>,
    /// The index of its `commandExecution` item, while that is open.
    pub(crate) command_index: Option<usize>,
}

pub(crate) struct PendingCall {
    pub(crate) run: TurnKey,
    pub(crate) params: DynamicToolCallParams,
    /// The threads whose clients get the call: its own, and those that it inherited tools from.
    pub(crate) threads: Vec<ThreadId>,
    pub(crate) recipients: BTreeSet<ClientId>,
    /// How many recipients have declined. One that has disconnected has not.
    pub(crate) declined_count: usize,
    pub(crate) result: oneshot::Sender<DynamicToolCallResult>,
}

/// A command that the agent has started.
#[derive(Clone)]
pub(crate) struct RunningCommand {
    pub(crate) invocation: Invocation,
    pub(crate) working_directory: String,
    /// The index of its item, which exists only if the client that started the turn asked for it.
    pub(crate) item_index: Option<usize>,
    pub(crate) command: String,
    pub(crate) session_id: String,
    pub(crate) output_path: String,
}

pub(crate) struct Terminal {
    pub(crate) command: RunningCommand,
    pub(crate) started_at: Timestamp,
    pub(crate) exit: Option<Exit>,
}

pub(crate) struct Exit {
    pub(crate) at: Timestamp,
    pub(crate) output: String,
    /// `None` if the command was killed.
    pub(crate) code: Option<i64>,
}
