//! The parameters of a run.

use std::{sync::Arc, time::Duration};

use dotcraft_wire::{RuntimeDynamicToolDeclaration, TurnId, TurnStartParams};
use tokio::time::Instant;

use crate::timeout::TimeoutPolicy;

/// What a run begins with.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// Input to send.
    Input(Box<TurnStartParams>),
    /// An existing turn to rejoin.
    Turn(TurnId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RunOptions {
    pub(crate) if_busy: IfBusy,
    pub(crate) collect_raw: bool,
    pub(crate) allow_failure: bool,
    pub(crate) auto_rejoin: bool,
    pub(crate) deadline: Option<Instant>,
    pub(crate) idle_timeout: Option<Duration>,
    pub(crate) interrupt_on_stall: bool,
    pub(crate) is_first_turn_only: bool,
    pub(crate) token_budget: Option<u64>,
    /// What the earlier turns of a typed run have spent of `token_budget`.
    pub(crate) spent_tokens: u64,
    /// The message id is an idempotency key, and may have been sent before.
    pub(crate) is_keyed: bool,
    pub(crate) has_token: bool,
    pub(crate) is_streamed: bool,
    /// A tool that the run's turn must have in addition to the thread's own.
    pub(crate) tool: Option<Arc<RuntimeDynamicToolDeclaration>>,
    pub(crate) timeout_policy: TimeoutPolicy,
}

impl RunOptions {
    /// Returns true if a stop can be triggered even after the caller has dropped the run.
    pub(super) fn may_stop(&self) -> bool {
        self.has_token
            || self.deadline.is_some()
            || self.interrupt_on_stall
            || self.token_budget.is_some()
    }
}

/// What a run does when its thread already has a turn in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfBusy {
    /// Fails with [`ErrorKind::TurnInProgress`](crate::ErrorKind::TurnInProgress).
    #[default]
    Fail,
    /// Queues the input, and follows the turn that it later starts.
    Enqueue,
    /// Adds the input to the running turn, and follows that turn from the point where it reads the
    /// input. If the turn ends first, the input starts a turn of its own, which the run follows.
    /// Needs DotCraft 0.6.7.
    Steer,
}
