//! Protocol facts about a request, for code that otherwise treats requests as opaque.

use std::collections::BTreeMap;

use dotcraft_transport::Request;
use dotcraft_wire::{Method, RuntimeDynamicToolDeclaration, methods::TurnInterrupt};
use serde_json::value::{RawValue, to_raw_value};
use tracing::{Span, field};

use crate::{members::Members, timeout::is_open_ended};

/// The params that say which thread, turn or input a request is about.
const ID_PARAMS: [&str; 5] = [
    "threadId",
    "turnId",
    "queuedInputId",
    "clientUserMessageId",
    "expectedTurnId",
];

/// Returns the values of `ID_PARAMS`, or `None` if the request has none of them.
pub(crate) fn get_ids(request: &Request) -> Option<[Option<String>; ID_PARAMS.len()]> {
    let params = Members::of(request.params());
    let ids = ID_PARAMS.map(|name| params.get(name));
    ids.iter().any(Option::is_some).then_some(ids)
}

/// Returns a copy of `request` in which each tool declaration starts with `type`, or `None` if it
/// declares no tools. The server requires that order, which a layer loses by parsing the params
/// into a `serde_json::Value`.
pub(crate) fn reorder_tool_declarations(request: &Request) -> Option<Request> {
    const TOOLS: &str = "dynamicTools";
    let text = Some(request.params().get()).filter(|it| it.contains(TOOLS))?;
    let mut params: BTreeMap<String, Box<RawValue>> = serde_json::from_str(text).ok()?;
    let tools = params.get_mut(TOOLS)?;
    let declarations: Vec<RuntimeDynamicToolDeclaration> =
        serde_json::from_str(tools.get()).ok()?;
    *tools = to_raw_value(&declarations).ok()?;
    request.clone().with_params(&params).ok()
}

/// Whether `method` is known to have no side effects. Its cursors are valid on any connection.
pub(crate) fn is_read(method: &str) -> bool {
    matches!(
        method,
        "thread/read"
            | "thread/list"
            | "thread/turns/list"
            | "thread/items/list"
            | "model/list"
            | "mcpServerStatus/list"
            | "mcpServer/resource/read"
    )
}

/// Whether `method` counts towards `max_in_flight`. Calls that wait for a person must not starve
/// the others, and nothing may delay an interrupt.
pub(crate) fn needs_permit(method: &str) -> bool {
    !is_open_ended(method) && method != TurnInterrupt::NAME
}

pub(crate) fn create_span(request: &Request) -> Span {
    let span = tracing::debug_span!(
        "request",
        method = request.method(),
        thread = field::Empty,
        turn = field::Empty
    );
    Members::record_ids(&span, request.params());
    span
}
