//! The crate's public API against peers that write raw bytes and share none of its framing code.

mod arbitrary;
mod batches;
mod calls;
mod endpoint;
mod lines;
mod messages;
mod paths;
mod raw_socket;
mod record;
mod redaction;
mod support;
mod tls;
mod websocket;
