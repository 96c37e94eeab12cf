//! The side of a run that the application sees: its events, its text and its outcome.
//!
//! ```text
//!   Starting ── the server accepts the input ──▶ Attached
//!   Starting, Attached ── the application drops the run ──▶ Detached
//!   any ── the result or an error is emitted ──▶ Reported
//! ```

use std::{mem, time::Duration};

use dotcraft_wire::{
    Method, Notification, ThreadResumeCurrentState, TurnId, TurnNotification, methods::ThreadResume,
};
use tokio::time::Instant;

use super::turn::TurnEnd;
use crate::{
    Error, ErrorKind, Result, RunResult, ThreadEvent, Transcript,
    events::{Envelope, MemoryUsage},
    run_result::{ObservedTurn, TaskSummary, join_replies, lacks_items, may_be_restart},
    state::{
        Action, Context, Id, RunOptions,
        gap::CatchUp,
        timer::{CONFIRMATION_TIMEOUT, NextTimer},
    },
};

#[derive(Default)]
pub(super) enum CallerState {
    /// The caller waits for the server to accept the input.
    Starting(Box<Caller>),
    /// The caller waits for the outcome.
    Attached(Box<Caller>),
    /// The run was dropped. It still keeps the thread's feed, tools and handlers for its turn.
    Detached {
        caller: Box<Caller>,
        is_accepted: bool,
    },
    /// The outcome has been emitted, or there never was a caller.
    #[default]
    Reported,
}

impl CallerState {
    pub(super) fn get(&self) -> Option<&Caller> {
        match self {
            Self::Starting(caller) | Self::Attached(caller) | Self::Detached { caller, .. } => {
                Some(caller)
            }
            Self::Reported => None,
        }
    }

    #[inline]
    pub(super) fn get_mut(&mut self) -> Option<&mut Caller> {
        match self {
            Self::Starting(caller) | Self::Attached(caller) | Self::Detached { caller, .. } => {
                Some(caller)
            }
            Self::Reported => None,
        }
    }

    /// Moves to `Reported`, and returns the caller to report to.
    pub(super) fn take(&mut self) -> Option<Box<Caller>> {
        match mem::take(self) {
            Self::Starting(caller) | Self::Attached(caller) | Self::Detached { caller, .. } => {
                Some(caller)
            }
            Self::Reported => None,
        }
    }

    pub(super) fn is_reported(&self) -> bool {
        matches!(self, Self::Reported)
    }

    pub(super) fn awaits_acceptance(&self) -> bool {
        matches!(
            self,
            Self::Starting(_)
                | Self::Detached {
                    is_accepted: false,
                    ..
                }
        )
    }

    pub(super) fn accept(&mut self) {
        *self = match mem::take(self) {
            Self::Starting(caller) => Self::Attached(caller),
            Self::Detached { caller, .. } => Self::Detached {
                caller,
                is_accepted: true,
            },
            other => other,
        };
    }

    pub(super) fn detach(&mut self) {
        let is_accepted = !self.awaits_acceptance();
        if let Some(mut caller) = self.take() {
            caller.is_streamed = false;
            *self = Self::Detached {
                caller,
                is_accepted,
            };
        }
    }
}

#[derive(Default)]
pub(super) struct Caller {
    run: Id,
    pub(super) is_streamed: bool,
    continuity: Continuity,
    transcript: Transcript,
    raw_events: Option<Vec<Notification>>,
    memory_usage: MemoryUsage,
    has_lost_tools: bool,
    ended_turns: Vec<RunResult>,
    /// A message over the size limit has ended a connection during this run.
    has_overflowed: bool,
    /// Since when the run has been unable to start, for lack of a connection, feed or write lock.
    blocked_since: Option<Instant>,
    /// A disconnect that is reported once the input is located, or else at this deadline.
    pub(super) deferred_disconnect: Option<(Instant, Error)>,
}

/// Whether the caller has had every event of its turn.
#[derive(Clone, Copy, Default, PartialEq)]
enum Continuity {
    #[default]
    Complete,
    /// Events were missed. None is delivered until `Gap` has been.
    Behind,
    /// `Gap` was the last event.
    AtGap,
    /// Events have followed a `Gap`.
    AfterGap,
}

impl Caller {
    pub(super) fn new(run: Id, options: &RunOptions) -> Box<Self> {
        Box::new(Self {
            run,
            is_streamed: options.is_streamed,
            raw_events: options.collect_raw.then(Vec::new),
            ..Self::default()
        })
    }

    /// The reply of the turns that have ended, and of the running `turn`.
    pub(super) fn get_reply_text(&self, turn: Option<&TurnId>) -> String {
        let running = turn.map_or_default(|it| self.transcript.reply_text(it));
        if self.ended_turns.is_empty() {
            return running;
        }
        join_replies(
            self.ended_turns
                .iter()
                .map(RunResult::text)
                .chain([&*running]),
        )
    }

    pub(super) fn is_behind(&self) -> bool {
        self.continuity == Continuity::Behind
    }

    pub(super) fn has_missed_events(&self) -> bool {
        self.continuity != Continuity::Complete
    }

    pub(super) fn on_events_missed(&mut self) {
        self.continuity = Continuity::Behind;
    }

    /// A poll has shown the end of the turn, so its last events were missed.
    pub(super) fn on_end_missed(&mut self) {
        if self.continuity != Continuity::AtGap {
            self.on_events_missed();
        }
    }

    /// Delivers an event of the run's turn. Fails if the transcript exceeds its memory limit.
    #[inline]
    pub(super) fn deliver(&mut self, envelope: Envelope, cx: &mut Context) -> Result<()> {
        if self.continuity == Continuity::AtGap {
            self.continuity = Continuity::AfterGap;
        }
        self.record_and_emit(envelope, cx);
        self.memory_usage.check("the run")
    }

    #[inline]
    fn record_and_emit(&mut self, envelope: Envelope, cx: &mut Context) {
        self.memory_usage.apply(&envelope);
        if may_affect_result(&envelope.event) {
            self.transcript.apply_event(&envelope.event);
        }
        self.emit(envelope, cx);
    }

    #[inline]
    fn emit(&mut self, envelope: Envelope, cx: &mut Context) {
        if let Some(raw_events) = &mut self.raw_events {
            self.memory_usage.add(envelope.unpacked_bytes());
            let events = envelope.clone().unpack();
            raw_events.extend(events.filter_map(ThreadEvent::into_notification));
        }
        if self.is_streamed {
            cx.emit_action(Action::Deliver(self.run, envelope));
        }
    }

    /// Emits `Gap` if events were missed, then `current_state`, and `ToolsLost` at most once a run.
    /// Delivery then resumes.
    pub(super) fn catch_up(
        &mut self,
        current_state: Option<&ThreadResumeCurrentState>,
        has_lost_tools: bool,
        cx: &mut Context,
    ) {
        let catch_up = CatchUp {
            has_missed_events: self.is_behind(),
            current_state,
            has_lost_tools: has_lost_tools && !self.has_lost_tools,
        };
        self.has_lost_tools |= has_lost_tools;
        if self.is_behind() {
            self.continuity = Continuity::AtGap;
        }
        for event in catch_up.into_events() {
            self.record_and_emit(event.into(), cx);
        }
    }

    /// Returns true if the caller keeps waiting after the disconnect that `error` describes.
    /// `can_defer` is true if a reconnection could still show which turn has the input.
    pub(super) fn survives_disconnect(
        &mut self,
        error: &Error,
        auto_rejoin: bool,
        can_defer: bool,
        now: Instant,
    ) -> bool {
        // A second oversized message is probably this turn's, and rejoining would loop.
        if error.is_overflow() && mem::replace(&mut self.has_overflowed, true) {
            return false;
        }
        if can_defer && !auto_rejoin {
            let deadline = now + CONFIRMATION_TIMEOUT;
            self.deferred_disconnect
                .get_or_insert((deadline, error.clone()));
        }
        auto_rejoin || can_defer
    }

    /// Limits the wait before a run can start to the timeout of the call that it waits for.
    pub(super) fn check_start_timeout(
        &mut self,
        is_pending_start: bool,
        options: &RunOptions,
        timer: &mut NextTimer,
        cx: &Context,
    ) -> Result<()> {
        let blocked_since = self.blocked_since.take().unwrap_or(cx.now);
        let blocker = is_pending_start.then(|| self.find_blocker(options, cx));
        let Some((activity, timeout)) = blocker.flatten() else {
            return Ok(());
        };
        self.blocked_since = Some(blocked_since);
        if timer.check_deadline(blocked_since.checked_add(timeout)) {
            let message = format!("timed out after {timeout:?} waiting {activity}");
            return Err(Error::new(ErrorKind::TimedOut, message));
        }
        Ok(())
    }

    /// What keeps the run from starting, and the timeout for that.
    fn find_blocker(&self, options: &RunOptions, cx: &Context) -> Option<(&'static str, Duration)> {
        let timeout_policy = options.timeout_policy;
        if !cx.is_connected() {
            Some(("to reconnect", timeout_policy.default_timeout()))
        } else if !cx.has_feed {
            Some((
                "for the thread to resume",
                timeout_policy.of(ThreadResume::NAME),
            ))
        } else if cx.writes.contains(self.run) {
            Some((
                "for the response to a previous update of the thread",
                timeout_policy.default_timeout(),
            ))
        } else {
            None
        }
    }

    /// Emits the terminal event, and keeps the turn for the result. `guidance_index` is that of the
    /// run's input among the turn's items, if the input joined the turn.
    pub(super) fn end_turn(
        &mut self,
        params: Box<TurnNotification>,
        end: TurnEnd,
        guidance_index: Option<usize>,
        is_stored: bool,
        cx: &mut Context,
    ) {
        let mut transcript = mem::take(&mut self.transcript);
        let streamed_turn = transcript.turn(&params.turn.id);
        let streamed_usage = streamed_turn.and_then(|turn| turn.header().token_usage.clone());
        if !lacks_items(&params.turn) && !may_be_restart(&params) {
            // The turn has the same content, so free this copy before the turn is cloned.
            transcript = Transcript::default();
        }
        if self.is_streamed || self.raw_events.is_some() {
            let notification = end.to_notification(params.clone());
            self.emit(ThreadEvent::Notification(notification).into(), cx);
        }
        let observed = ObservedTurn {
            transcript,
            streamed_usage,
            raw_events: self.raw_events.as_mut().map_or_default(mem::take),
            guidance_index,
            has_lost_tools: self.has_lost_tools,
            is_stored,
        };
        self.ended_turns.push(RunResult::new(*params, observed));
        self.continuity = Continuity::Complete;
    }

    /// The result of the turns that have ended. `None` if none has.
    pub(super) fn into_result(self, tasks: TaskSummary) -> Option<RunResult> {
        RunResult::concat(&self.ended_turns, tasks)
    }
}

/// A result needs completed items and the agent's messages, but no other unfinished item.
#[inline]
fn may_affect_result(event: &ThreadEvent) -> bool {
    use Notification::*;
    match event.notification() {
        Some(ItemStarted(started)) => started.item.agent_message().is_some(),
        Some(
            ItemReasoningDelta(_)
            | ItemToolCallArgumentsDelta(_)
            | ItemCommandExecutionOutputDelta(_),
        ) => false,
        _ => true,
    }
}
