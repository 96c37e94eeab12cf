//! All that a client knows of one thread, as a state machine without task, lock, clock or I/O.
//!
//! [`ThreadState::handle`] takes [`StateInput`]s and emits [`Action`]s. An input first records a
//! fact. Then each part compares its actual state with the desired one, and emits the next action.
//! So a stop that could not be sent is still pending after a reconnection, and nothing is lost when
//! a caller stops waiting.

mod action;
mod binding;
mod call;
mod context;
mod feed;
mod gap;
mod header;
mod id;
mod input;
mod input_location;
mod job;
mod options;
mod questions;
mod requests;
mod retry;
mod run;
mod runs;
mod subscribers;
#[cfg(test)]
mod tests;
mod thread;
mod timer;
mod write_queue;

use self::context::Context;
pub use self::options::IfBusy;
pub(crate) use self::{
    action::{Acceptance, Action, Reply},
    binding::Bindings,
    call::{Call, Outcome, Route, Search, SearchResult, SendResponse},
    id::{Id, Sequence},
    input::StateInput,
    input_location::InputObservation,
    job::{JobProgress, JobQuery, JobSnapshot, Opener, SubAgentEvent, SubAgentTurns, TurnOutline},
    options::{Origin, RunOptions},
    requests::OpenRequest,
    run::TurnEnd,
    thread::{OwnTurn, ThreadState},
    timer::NOTICE_TIMEOUT,
};
