#![doc = include_str!("../README.md")]

mod error;
mod footprint;
mod json;
mod lines;
mod log;
pub mod memory;
mod oversized;
#[cfg(feature = "process")]
mod process;
#[cfg(feature = "record")]
pub mod record;
mod redact;
mod rpc;
mod transport;
#[cfg(feature = "websocket")]
pub mod websocket;

pub use error::{CallError, Error};
pub use footprint::{MAX_STRUCTURE, check_footprint, footprint};
pub use json::{DecodeError, decode};
pub use lines::Lines;
pub use memory::MemoryTransport;
#[cfg(feature = "process")]
pub use process::ChildProcess;
pub use redact::{is_secret_name, log_tail, redact_tokens};
pub use rpc::{
    ErrorObject, Handler, Id, IncomingRequest, Peer, Request, Responder, Response, ResponseFuture,
    WeakPeer,
};
pub use transport::{BoxTransport, DEFAULT_MAX_MESSAGE, Frame, Transport};
