//! The transitions into and out of `Running`.

use std::time::Duration;

use dotcraft_wire::{SessionTurn, ThreadResumeCurrentState, TurnId, TurnNotification};

use crate::{
    Delivery, Error, ErrorKind, Result,
    events::Envelope,
    release::Capability,
    run_result::{has_lost_tools, lacks_items},
    state::{
        Call, Context,
        job::Job,
        run::{
            RunState,
            caller::Caller,
            input::{InputState, Tracking},
            turn::{FollowedTurn, PollKind, TurnEnd},
        },
        timer::{CONFIRMATION_TIMEOUT, EVENT_DELAY},
    },
};

impl RunState {
    /// Begins the run's job with the turn `id`, which has the input. A turn that the input has only
    /// joined is another client's, and so are its tasks.
    pub(super) fn enter_turn(
        &mut self,
        id: &TurnId,
        is_own: bool,
        earlier_events: Option<Vec<Envelope>>,
        cx: &mut Context,
    ) {
        let follows_tasks = is_own && !self.options.is_first_turn_only;
        let mut job = Job::new(id.clone(), is_own, follows_tasks, cx.now);
        if earlier_events.is_none() {
            job.on_events_missed();
        }
        self.job = Some(Box::new(job));
        for envelope in self.follow_turn(id, is_own, earlier_events, cx) {
            if let Some(signal) = self.deliver(envelope, cx) {
                self.apply(signal, cx);
            }
        }
    }

    /// Follows the turn `id` from now on, and returns the events to deliver first. `earlier_events`
    /// is `None` if some of its events were missed.
    pub(super) fn follow_turn(
        &mut self,
        id: &TurnId,
        is_own: bool,
        earlier_events: Option<Vec<Envelope>>,
        cx: &mut Context,
    ) -> Vec<Envelope> {
        let is_behind = earlier_events.is_none();
        let (_, mut tracking) = self.input.take_parts();
        tracking.may_have_lost_tools &= is_behind;
        let mut turn = FollowedTurn::new(id.clone(), is_own, cx.now);
        match self.caller.get_mut() {
            Some(caller) if is_behind => caller.on_events_missed(),
            None if is_behind => turn.force_poll(cx.now),
            _ => {}
        }
        self.set_input(InputState::Running(turn, tracking), cx);
        self.report_deferred_disconnect(cx);
        if !self.caller.is_reported() {
            self.last_event_at = cx.now;
            self.caller.accept();
            self.emit_acceptance(None, cx);
        }
        earlier_events.unwrap_or_default()
    }

    pub(super) fn on_feed_resumed(
        &mut self,
        current_state: Option<&ThreadResumeCurrentState>,
        turn_without_tools: Option<&TurnId>,
        cx: &mut Context,
    ) {
        let caller = self.caller.get_mut().filter(|it| it.is_behind());
        // The job may have changed between a read and the opening of the feed.
        if let Some(job) = &mut self.job {
            job.mark_stale();
        }
        let (turn, tracking, caller) = match (&mut self.input, caller) {
            (InputState::Running(turn, tracking), Some(caller)) => (turn, tracking, caller),
            (InputState::Waiting(..), Some(caller)) => return caller.catch_up(None, false, cx),
            _ => return,
        };
        let current_state = current_state.filter(|it| it.turn_id.as_ref() == Some(&turn.id));
        let has_lost_tools = !cx.has(Capability::ToolCallBroadcast)
            && (tracking.may_have_lost_tools || turn_without_tools == Some(&turn.id));
        caller.catch_up(current_state, has_lost_tools, cx);
        // Unless the turn is known to be running, its terminal event may have been missed.
        let status = current_state.and_then(|it| it.turn_status.as_ref());
        if status.is_none_or(|it| TurnEnd::of(it).is_some()) {
            turn.force_poll(cx.now);
        }
        self.accept_input(None, cx);
    }

    /// A turn that is not running needs no interrupt, so that refusal confirms the stop too.
    pub(super) fn on_interrupt_response(&mut self, outcome: &Result<()>, cx: &mut Context) {
        let InputState::Running(turn, _) = &mut self.input else {
            return;
        };
        let poll_delay = match outcome {
            // The terminal event normally arrives before this poll.
            Ok(()) => CONFIRMATION_TIMEOUT - EVENT_DELAY,
            // The turn has a result of its own, which the caller must get before `Stop::report_at`.
            Err(error) if error.is_turn_gone() => Duration::ZERO,
            Err(_) => return turn.interrupt.on_failure(cx.now),
        };
        turn.force_poll(cx.now + poll_delay);
        if !(self.job.as_ref()).is_some_and(|it| it.follows_tasks && it.has_tasks()) {
            self.stop.confirm();
        }
    }

    pub(super) fn on_terminal_event(
        &mut self,
        params: Box<TurnNotification>,
        end: TurnEnd,
        cx: &mut Context,
    ) {
        // A turn that ends without its items is built from its events. After a gap they must be read.
        if let InputState::Running(turn, _) = &mut self.input
            && end == TurnEnd::Completed
            && lacks_items(&params.turn)
            && self.caller.get().is_some_and(Caller::has_missed_events)
        {
            turn.poll_in_flight = Some(PollKind::Forced);
            return cx.call(Call::ReadItems(self.id, params));
        }
        self.on_turn_ended(params, end, cx);
    }

    pub(super) fn on_poll_response(
        &mut self,
        outcome: Result<Option<Box<TurnNotification>>>,
        cx: &mut Context,
    ) {
        let InputState::Running(turn, _) = &mut self.input else {
            return;
        };
        turn.on_poll_response(outcome.as_ref().is_err_and(Error::is_transient), cx.now);
        match outcome {
            Ok(None) => {}
            Ok(Some(params)) => {
                if let Some(caller) = self.caller.get_mut() {
                    caller.on_end_missed();
                }
                let end = TurnEnd::of(&params.turn.status).unwrap_or(TurnEnd::Completed);
                self.on_turn_ended(params, end, cx);
            }
            // The next poll may succeed, and the turn may well be running.
            Err(error) if error.is_transient() => {}
            Err(error) if error.kind() == ErrorKind::Decode => self.fail_caller(error, cx),
            // The turn was rolled back, or its thread deleted.
            Err(error) => self.abort(error, Delivery::Received, cx),
        }
    }

    fn on_turn_ended(&mut self, params: Box<TurnNotification>, end: TurnEnd, cx: &mut Context) {
        // The end may come from a poll, or precede the response that named the turn.
        if cx.header.running_turn() == Some(&params.turn.id) {
            cx.header
                .on_turn_ended(&params.turn.id, end == TurnEnd::Completed);
        }
        self.accept_input(None, cx);
        let (_, tracking) = self.input.take_parts();
        if let Some(job) = &mut self.job {
            job.on_turn_ended(&params.turn);
        }
        if let Some(caller) = self.caller.get_mut() {
            caller.catch_up(None, were_tools_lost(&params.turn, &tracking, cx), cx);
            let guidance_index = tracking.ids.find_guidance_index(&params.turn);
            let is_stored = self.options.is_keyed && tracking.route.is_none();
            caller.end_turn(params, end, guidance_index, is_stored, cx);
        }
        self.wait_or_finish(end, tracking, cx);
    }
}

/// From 0.24.0 a turn keeps its tools, and only a call during the outage fails. That, and a loss
/// before another run's crash, shows in the items alone.
fn were_tools_lost(turn: &SessionTurn, tracking: &Tracking, cx: &Context) -> bool {
    let may_be_lost = tracking.may_have_lost_tools;
    (may_be_lost && !cx.has(Capability::ToolCallBroadcast))
        || ((may_be_lost || tracking.route.is_none()) && has_lost_tools(turn))
}
