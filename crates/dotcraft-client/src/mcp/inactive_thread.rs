//! The error for an MCP request about a thread that has no MCP runtime.

use dotcraft_wire::{ErrorCode, ThreadId};

use crate::{Error, ErrorKind};

/// Replaces the "method not found" with which a server that has the MCP runtime responds if
/// `thread_id` has none.
pub(crate) fn map_inactive_thread_error(error: Error, thread_id: Option<&ThreadId>) -> Error {
    match thread_id {
        Some(thread_id) if error.has_code(ErrorCode::METHOD_NOT_FOUND) => {
            let message = format!(
                "thread {thread_id} has no MCP runtime: it is archived, paused or without tools"
            );
            Error::received(ErrorKind::Server, message)
        }
        _ => error,
    }
}
