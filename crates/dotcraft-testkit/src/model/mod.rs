//! What each request does to the server's state.
//!
//! A request is handled in a single synchronous step that queues its messages in their final order,
//! which makes the fake deterministic.

mod argument_encoding;
mod attribution;
mod built_in_calls;
mod call;
mod clients;
mod commands;
mod composition;
mod config;
mod declarations;
mod delivery;
mod dispatch;
mod elicitation;
mod files;
mod fork;
mod forms;
mod goals;
mod guard;
mod handshake;
mod headers;
mod history;
mod images;
mod input;
mod items;
mod lifecycle;
mod listing;
mod mcp;
mod mcp_runtime;
mod mcp_status;
mod models;
mod prompts;
mod queue;
mod read_state;
mod restart;
mod schema;
mod store;
mod stored_output;
mod sub_agents;
mod task_notices;
mod terminals;
mod threads;
mod tool_calls;
mod tool_results;
mod tools;
mod turns;
mod usage;

pub(crate) use self::{
    argument_encoding::encode_arguments,
    built_in_calls::ToolOutput,
    call::{check_required, decode_params},
    elicitation::elicit,
    items::merge_members,
    prompts::approves,
    sub_agents::SubAgentOptions,
    tool_results::{ToolFailure, record_result},
    tools::ToolTarget,
};
