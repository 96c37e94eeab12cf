#![doc = include_str!("../README.md")]

mod async_question;
mod backoff;
#[cfg(feature = "blocking")]
pub mod blocking;
mod builder;
pub mod callbacks;
mod client;
mod connect;
mod connection;
#[cfg(feature = "websocket")]
mod endpoint_options;
mod error;
mod error_detail;
mod events;
#[cfg(feature = "hub")]
pub mod hub;
pub mod input;
#[cfg(feature = "jsonrpsee")]
mod jsonrpsee;
pub mod mcp;
mod members;
pub mod models;
pub mod notifications;
pub mod pages;
mod paging;
#[cfg(any(feature = "hub", feature = "process"))]
mod program;
mod registry;
pub mod release;
pub mod report;
mod request_info;
pub mod run;
mod run_result;
#[cfg(feature = "process")]
mod spawn;
mod state;
mod stream;
pub mod thread;
mod timeout;
pub mod tools;
pub mod transcript;
pub mod transport;
mod unwind;
mod usage;
pub mod view;
mod weak_map;

pub use dotcraft_wire as wire;
pub use tokio_util::sync::CancellationToken;

#[cfg(feature = "jsonrpsee")]
pub use self::jsonrpsee::JsonRpsee;
pub use self::{
    backoff::Backoff,
    builder::ClientBuilder,
    callbacks::{Handlers, Incoming, Prompt, Responder},
    client::Client,
    connection::{ConnectionState, RequestService},
    error::{Delivery, Error, ErrorKind, Result},
    events::ThreadEvent,
    input::Input,
    mcp::McpContent,
    pages::Pages,
    run::{OutputBuilder, ReplyText, Run, RunBuilder, RunEvent, RunHandle, Submitted},
    run_result::RunResult,
    state::IfBusy,
    thread::{ModelSettings, Queue, Thread},
    tools::{Json, Namespace, Tool, ToolContext, ToolError, ToolOutput, Typed},
    transcript::{Entry, Transcript},
    view::{Activity, ThreadListView, ThreadView},
};
