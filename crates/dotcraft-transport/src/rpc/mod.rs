//! The two-way JSON-RPC peer.
//!
//! A [`Peer`] and its [`Responder`]s queue frames in a `connection`. One `driver` task writes them
//! out, and hands each frame that it reads to `dispatch`, which parses its `envelope` and passes
//! it to the waiting call or the [`Handler`].

mod connection;
mod dispatch;
mod driver;
mod encode;
mod envelope;
mod handler;
mod message;
mod peer;
mod response;

pub use handler::{Handler, IncomingRequest, Responder};
pub use message::{ErrorObject, Id, Request};
pub use peer::{Peer, ResponseFuture, WeakPeer};
pub use response::Response;
