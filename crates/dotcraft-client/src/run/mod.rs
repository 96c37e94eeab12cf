//! The handles to a run: one input, followed to the end of its job.

mod builder;
mod event;
mod handle;
mod job;
mod output;
mod reply;
mod thread_methods;

pub use self::{
    builder::{Rejoin, RunBuilder, Submit, Submitted},
    event::RunEvent,
    handle::{Run, RunHandle},
    output::{Output, OutputBuilder, OutputHandle, OutputRun},
    reply::ReplyText,
};
pub use crate::run_result::SubAgentResult;
