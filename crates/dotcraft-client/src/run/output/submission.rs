//! The tool through which the agent submits a value.

use std::borrow::Cow;

use dotcraft_wire::{DynamicToolCallPayload, SessionItem, ThreadId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{RunResult, Tool, ToolContext, ToolError, release::Release};

pub(super) const TOOL_NAME: &str = "submit_result";
const DESCRIPTION: &str = "Submits the result of the user's latest request. The application reads \
    only what you give this tool, so call it once the work is done, before you end your turn.";

/// The tool that accepts a `T` from the agent of `thread_id`.
pub(super) fn create_tool<T>(thread_id: ThreadId) -> Tool
where
    T: DeserializeOwned + JsonSchema + 'static,
{
    let accept = move |_: Submission<T>, call: ToolContext| {
        std::future::ready(match call.thread_id == thread_id {
            true => Ok("The result has been received."),
            false => Err(ToolError::from(
                "a sub-agent reports to its parent, not to this tool",
            )),
        })
    };
    Tool::new(TOOL_NAME, DESCRIPTION, accept).own_runs_only()
}

/// The last valid value that was submitted in `result`. It counts even if the server has failed
/// the call because the client was disconnected.
pub(super) fn find_value<T: DeserializeOwned>(
    tool: &Tool,
    result: &RunResult,
    release: Release,
) -> Option<T> {
    let decode = |call: &DynamicToolCallPayload| -> Option<Submission<T>> {
        tool.decode_stored(
            call.arguments.as_ref()?,
            call.success == Some(true),
            release,
        )
    };
    Some(list_calls(result).rev().find_map(decode)?.result)
}

pub(super) fn has_successful_call(result: &RunResult) -> bool {
    list_calls(result).any(|call| call.success == Some(true))
}

fn list_calls(result: &RunResult) -> impl DoubleEndedIterator<Item = &DynamicToolCallPayload> {
    let calls = result
        .items()
        .iter()
        .filter_map(SessionItem::dynamic_tool_call);
    calls.filter(|call| {
        call.tool_name == TOOL_NAME && call.namespace.as_deref().is_none_or(str::is_empty)
    })
}

/// The tool's arguments, which are an object for every `T`.
#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
struct Submission<T> {
    result: T,
}

impl<T: JsonSchema> JsonSchema for Submission<T> {
    fn schema_name() -> Cow<'static, str> {
        "Submission".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "properties": { "result": generator.subschema_for::<T>() },
            "required": ["result"],
        })
    }
}
