//! A turn as the model sees it: chat completion requests, and the responses to them.
//!
//! An [`Agent`](crate::Agent) that plays for a scripted model writes to a [`Session`]. The HTTP
//! server that feeds sessions needs the feature `real-server`.
#![cfg_attr(
    not(feature = "real-server"),
    allow(dead_code, unreachable_pub, unused_imports)
)]

mod confinement;
mod real_time;
mod request;
mod session;
mod tool_output;

pub use self::request::ModelRequest;
pub(crate) use self::{
    confinement::Confinement,
    real_time::{ClockGuard, sleep_in_real_time},
    request::find_element,
    session::{Output, Session},
    tool_output::ToolOutcome,
};
