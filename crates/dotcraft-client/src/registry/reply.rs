//! Encodes replies to the server's requests, and bounds the memory of those that are open.

use std::{collections::BTreeMap, sync::Arc};

use dotcraft_transport::{Error as TransportError, ErrorObject, Responder, footprint};
use dotcraft_wire::{
    ApprovalDecision, ApprovalResponseResult, DynamicToolCallResult, ElicitationAction,
    McpServerElicitationResponse, UserInputResponseResult,
};
use serde_json::value::RawValue;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{ToolError, callbacks::RequestKind, state::Reply};

/// The memory that the server's open requests may use once decoded. One permit is one KiB.
pub(super) struct MemoryBudget(Arc<Semaphore>);

impl MemoryBudget {
    const LIMIT_KIB: usize = 512 << 10;

    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(Self::LIMIT_KIB)))
    }

    /// Fails with the reason for refusing the request that has `params`.
    pub(super) fn reserve_memory(&self, params: &RawValue) -> Result<OwnedSemaphorePermit, String> {
        // A single oversized request is admitted, so that its run reports the decoding error.
        let size_kib = footprint(params.get().as_bytes())
            .div_ceil(1024)
            .min(Self::LIMIT_KIB);
        let permit = self.0.clone().try_acquire_many_owned(size_kib as u32);
        permit.map_err(|_| {
            let limit_mib = Self::LIMIT_KIB >> 10;
            format!("unanswered requests have reached their limit of {limit_mib} MiB")
        })
    }
}

/// Fails if a result is too large for the connection. A refusal has then been sent in its place.
pub(super) fn send_reply(
    method: &str,
    mut responder: Responder,
    reply: Reply,
) -> Result<(), TransportError> {
    match reply {
        Reply::Result(result) => {
            if let Err(error) = responder.try_respond(&result) {
                send_refusal(method, responder, &error.to_string());
                return Err(error);
            }
        }
        Reply::Refusal(reason) => send_refusal(method, responder, &reason),
        Reply::UnknownTool => {
            let error = ToolError::new("UnsupportedTool", "the application has no such tool");
            responder.respond(&DynamicToolCallResult::from(error));
        }
        Reply::ToolUnavailable => {
            let error = ToolError::new(
                "DynamicToolUnavailable",
                "no connected client has this tool",
            );
            responder.respond(&DynamicToolCallResult::from(error));
        }
        Reply::Cancel => responder.respond(&ApprovalResponseResult::new(ApprovalDecision::Cancel)),
        Reply::Error(error) => {
            let mut object = ErrorObject::new(error.code.into(), error.message);
            object.data = error.data.and_then(|data| serde_json::to_value(data).ok());
            responder.fail(object);
        }
        Reply::NoResponse => responder.ignore(),
    }
    Ok(())
}

/// Refuses in the form that `method` defines. A JSON-RPC error would leave the turn blocked.
pub(super) fn send_refusal(method: &str, responder: Responder, reason: &str) {
    match RequestKind::from_method(method) {
        RequestKind::Approval => {
            responder.respond(&ApprovalResponseResult::new(ApprovalDecision::Decline));
        }
        RequestKind::Question => responder.respond(&UserInputResponseResult::new(BTreeMap::new())),
        RequestKind::Elicitation => responder.respond(
            &McpServerElicitationResponse::default().with_action(ElicitationAction::Decline),
        ),
        RequestKind::ToolCall => {
            responder.respond(&DynamicToolCallResult::from(ToolError::from(reason)));
        }
        RequestKind::Other => responder.fail(ErrorObject::internal(reason)),
    }
}
