//! Selects the method that delivers a run's input, as the thread goes from busy to idle and back.

use std::sync::Arc;

use dotcraft_wire::{ErrorCode, TurnId, TurnStartParams};

use crate::{
    Error, ErrorKind, Result,
    events::has_turn,
    release::{Capability, Release, has_settings},
    state::{
        Context, IfBusy, Route, RunOptions,
        header::Activity,
        input_location::{InputDigest, InputLocation},
    },
};

/// Another attempt is needed only when the thread has gone from busy to idle, or back.
const MAX_ATTEMPTS: u8 = 8;

/// Input that may have to be sent, or sent again.
pub(super) struct Submission {
    pub(super) params: Arc<TurnStartParams>,
    /// The input has an idempotency key that has not been looked up yet.
    pub(super) must_check_key: bool,
    /// A `thread/read` has confirmed the thread's activity since the last attempt.
    pub(super) is_activity_verified: bool,
    attempt_count: u8,
    /// The last attempt that the server refused.
    refusal: Option<(Route, Error)>,
}

pub(super) enum Choice {
    Send(Route),
    /// The thread seems busy. Read it before acting on that.
    VerifyActivity,
    /// The input cannot be sent until the running turn has ended.
    AwaitIdle,
}

impl Submission {
    pub(super) fn new(params: Box<TurnStartParams>, options: &RunOptions) -> Self {
        Self {
            params: params.into(),
            must_check_key: options.is_keyed,
            is_activity_verified: false,
            attempt_count: 0,
            refusal: None,
        }
    }

    /// Refuses what the server would silently ignore or misread.
    pub(super) fn check_support(&self, options: &RunOptions, release: Release) -> Result<()> {
        release.check_turn(&self.params)?;
        if options.is_keyed {
            release.require(Capability::ClientMessageIds, "a key for a run")?;
        }
        if options.if_busy == IfBusy::Steer {
            release.require(
                Capability::ClientMessageIds,
                "a run that steers another turn",
            )?;
        }
        if options.if_busy != IfBusy::Fail && has_settings(&self.params) {
            return Err(Error::unsupported(
                "a model, mode or approval policy for input that may be queued or steered",
            ));
        }
        Ok(())
    }

    /// Fails if the input that has this run's key, at `location`, differs from this run's input.
    pub(super) fn check_key_conflict(
        &self,
        location: &InputLocation<'_>,
        digest: Option<InputDigest>,
    ) -> Result<()> {
        let (digest, holder) = match location {
            InputLocation::Queue(entry) => {
                (InputDigest::new(&entry.native_input_parts), &*entry.id)
            }
            InputLocation::Opened(turn) | InputLocation::Joined(turn) => (digest, turn.as_str()),
        };
        if digest.is_none() || digest == InputDigest::new(&self.params.input) {
            return Ok(());
        }
        let key = self
            .params
            .client_user_message_id
            .as_deref()
            .unwrap_or_default();
        Err(Error::invalid(format!(
            "key {key:?} was already used for different input, in {holder}; use a new key"
        )))
    }

    /// `has_tools_bound` is true if the server has the tools that the run's turn needs.
    pub(super) fn choose_route(
        &self,
        options: &RunOptions,
        has_tools_bound: bool,
        cx: &Context,
    ) -> Result<Choice> {
        if self.attempt_count == MAX_ATTEMPTS {
            return Err(create_busy_error());
        }
        // There is no turn to steer during a compaction, and the queue advances when that ends.
        if options.if_busy == IfBusy::Steer
            && self.is_activity_verified
            && cx.header.is_idle()
            && cx.header.is_in_maintenance()
        {
            return Ok(Choice::Send(Route::Enqueue));
        }
        let Activity::Busy(turn) = &cx.header.activity else {
            return Ok(Choice::Send(match self.can_start_or_enqueue(options, cx) {
                true => Route::StartOrEnqueue,
                false => Route::Start,
            }));
        };
        Ok(match (options.if_busy, turn) {
            // The run's tool can be bound only while the thread is idle.
            (IfBusy::Enqueue, _) if options.tool.is_some() && !has_tools_bound => Choice::AwaitIdle,
            (IfBusy::Enqueue, _) => Choice::Send(Route::Enqueue),
            (IfBusy::Steer, Some(turn)) => return self.choose_for_steering(turn),
            _ if !self.is_activity_verified => Choice::VerifyActivity,
            (IfBusy::Fail, _) if cx.header.runtime().is_some_and(has_turn) => {
                return Err(create_busy_error());
            }
            _ => Choice::Send(Route::Start),
        })
    }

    fn choose_for_steering(&self, turn: &TurnId) -> Result<Choice> {
        match &self.refusal {
            // The server refuses to steer a turn that is ending or compacting with an internal
            // error, while reads still show that turn as running.
            Some((Route::Steer(refused), error)) if refused == turn => {
                match error.has_code(ErrorCode::INTERNAL_ERROR) {
                    true => Ok(Choice::AwaitIdle),
                    false => Err(error.clone()),
                }
            }
            _ => Ok(Choice::Send(Route::Steer(turn.clone()))),
        }
    }

    /// `turn/startOrEnqueue` never joins another turn. It is used only where it carries the message
    /// id, without which a lost response would lose the turn. No release lets it carry a sender.
    fn can_start_or_enqueue(&self, options: &RunOptions, cx: &Context) -> bool {
        options.if_busy == IfBusy::Enqueue
            && cx.has(Capability::StartOrEnqueueMessageIds)
            && self.params.sender.is_none()
            && !self.params.input.is_empty()
    }

    /// Counts an attempt that had no effect.
    pub(super) fn prepare_retry(&mut self) {
        self.attempt_count += 1;
        self.is_activity_verified = false;
    }

    /// Prepares another attempt after the server's refusal, or fails if none can succeed.
    pub(super) fn on_refusal(
        &mut self,
        route: &Route,
        error: Error,
        options: &RunOptions,
        cx: &mut Context,
    ) -> Result<()> {
        match (route, error.kind()) {
            (Route::Start | Route::StartOrEnqueue, ErrorKind::TurnInProgress)
                if options.if_busy != IfBusy::Fail =>
            {
                cx.header.activity = Activity::Busy(cx.header.running_turn().cloned());
            }
            (Route::Steer(turn), ErrorKind::Server | ErrorKind::NotFound) => {
                if cx.header.running_turn() == Some(turn) {
                    cx.header.activity = Activity::Busy(None);
                }
            }
            _ if !cx.has(Capability::EmptyInput)
                && self.params.input.is_empty()
                && error.has_code(ErrorCode::INVALID_PARAMS) =>
            {
                return Err(Error::unsupported("a turn without input").with_source(error));
            }
            _ => return Err(error),
        }
        self.refusal = Some((route.clone(), error));
        self.prepare_retry();
        Ok(())
    }
}

fn create_busy_error() -> Error {
    Error::new(
        ErrorKind::TurnInProgress,
        "the thread already has a turn in progress",
    )
}
