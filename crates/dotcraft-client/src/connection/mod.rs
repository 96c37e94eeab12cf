//! Calls to a server, over one connection after another. Knows nothing of threads.
//!
//! The `supervisor` opens each connection and publishes it on the `link`. A `call` passes through
//! the connection's `channel` and the application's `layers`. Below those, a `tracker` observes
//! each request whose effect the client must follow.

mod call;
mod channel;
mod closing;
mod codec;
mod config;
mod layers;
mod link;
mod supervisor;
mod tracker;

pub(crate) use self::{
    call::{Connection, Progress},
    closing::CloseDelay,
    codec::{decode, encode},
    config::Config,
    link::Link,
    supervisor::{Dialer, Observer, start},
    tracker::Hook,
};
pub use self::{layers::RequestService, link::ConnectionState};
