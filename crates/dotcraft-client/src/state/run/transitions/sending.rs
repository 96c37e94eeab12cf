//! The transitions out of `Ready` and `Sending`.

use std::{mem, sync::Arc, time::Duration};

use dotcraft_wire::RuntimeDynamicToolDeclaration;

use crate::{
    Delivery, Error, ErrorKind, Result,
    release::{Capability, has_settings},
    state::{
        Action, Call, Context, IfBusy, Route, SendResponse,
        feed::Feed,
        input_location::InputIds,
        run::{
            RunState,
            caller::CallerState,
            input::{InputState, Locating, LookupState, Sending, Tracking},
            submission::Choice,
        },
        timer::{EVENT_DELAY, POLL_INTERVAL},
    },
};

impl RunState {
    /// Sends the input, unless something must happen first.
    pub(super) fn try_send(
        &mut self,
        feed: &mut Feed,
        is_key_new: bool,
        job_tool: Option<Arc<RuntimeDynamicToolDeclaration>>,
        cx: &mut Context,
    ) -> Result<()> {
        let (Some(release), InputState::Ready(submission)) = (cx.release, &mut self.input) else {
            return Ok(());
        };
        if cx.is_closing {
            return Err(Error::closed());
        }
        // A thread has one such tool at a time, and the earlier job keeps its own.
        let own_tool = self.options.tool.as_ref();
        let has_tool_conflict = own_tool.zip(job_tool.as_ref()).is_some_and(|(a, b)| a != b);
        feed.set_run_tool(&job_tool.or_else(|| own_tool.cloned()));
        submission.check_support(&self.options, release)?;
        if !feed.is_ready(cx.header.is_idle()) {
            return Ok(());
        }
        if mem::take(&mut submission.must_check_key) && !is_key_new {
            self.begin_key_check(cx);
            return Ok(());
        }
        if has_tool_conflict {
            return self.check_may_await_job(cx);
        }
        // The thread keeps a turn's settings, so sending them is an update like any other.
        if has_settings(&submission.params) && !cx.writes.try_lock(self.id) {
            return Ok(());
        }
        match submission.choose_route(&self.options, feed.binding.is_current(), cx)? {
            Choice::Send(route) => self.send_input(route, cx),
            // A read that will verify it is already in flight.
            Choice::VerifyActivity if cx.lookup_began_at > Some(self.moved_at) => {}
            Choice::VerifyActivity => cx.schedule_thread_read(Duration::ZERO),
            Choice::AwaitIdle => cx.schedule_thread_read(POLL_INTERVAL),
        }
        Ok(())
    }

    /// Fails unless the run can wait for the end of an earlier typed job. One that has asked a
    /// question cannot end before its answer is sent, which would wait behind this run's input.
    fn check_may_await_job(&self, cx: &Context) -> Result<()> {
        let may_wait = self.options.if_busy != IfBusy::Fail && cx.turns_awaiting_answer.is_empty();
        may_wait.ok_or_else(|| {
            let message = "the thread has an unfinished job with another output type";
            Error::not_sent(ErrorKind::TurnInProgress, message)
        })
    }

    fn begin_key_check(&mut self, cx: &mut Context) {
        let (Some(submission), mut tracking) = self.input.take_parts() else {
            return;
        };
        tracking
            .ids
            .message_id
            .clone_from(&submission.params.client_user_message_id);
        tracking.has_gap = true;
        self.set_input(InputState::CheckingKey(submission, tracking), cx);
        cx.schedule_thread_read(Duration::ZERO);
    }

    fn send_input(&mut self, route: Route, cx: &mut Context) {
        let (Some(mut submission), _) = self.input.take_parts() else {
            return;
        };
        if !cx.may_have(Capability::ClientMessageIds) {
            Arc::make_mut(&mut submission.params).client_user_message_id = None;
        }
        let params = submission.params.clone();
        let message_id = params.client_user_message_id.clone();
        let tracking = Tracking {
            ids: InputIds {
                message_id,
                queue_id: None,
            },
            route: Some(route.clone()),
            previous_turn: cx.header.latest_turn.clone(),
            ..Tracking::default()
        };
        let sending = Sending {
            submission,
            tracking,
            is_timed_out: false,
            is_cancelled: false,
        };
        self.set_input(InputState::Sending(sending), cx);
        cx.emit_action(Action::Install(self.id));
        cx.call(Call::Send {
            run: self.id,
            route,
            params,
            timeout_policy: self.options.timeout_policy,
        });
    }

    /// Does nothing if events have located the input before the response.
    pub(super) fn on_send_response(&mut self, response: &SendResponse, cx: &mut Context) {
        if !matches!(self.input, InputState::Sending(_) | InputState::Locating(_)) {
            return;
        }
        let mut locating = self.take_as_locating(Delivery::Received);
        match response {
            SendResponse::Opened(_) | SendResponse::Steered => {}
            SendResponse::Queued(entry) => locating.tracking.ids.queue_id = Some(entry.id.clone()),
            SendResponse::OpenedOrJoined(turn) => locating.returned_turn = Some(turn.clone()),
        }
        self.set_input(InputState::Locating(locating), cx);
        if let SendResponse::Steered = response {
            self.accept_input(None, cx);
        }
        if let SendResponse::Steered | SendResponse::OpenedOrJoined(_) = response {
            // An event normally locates the input before this read is due.
            cx.schedule_thread_read(EVENT_DELAY);
        }
    }

    pub(super) fn on_send_timed_out(&mut self, error: Error, cx: &mut Context) {
        if let InputState::Sending(sending) = &mut self.input {
            sending.is_timed_out = true;
            self.fail_caller(error, cx);
        }
    }

    pub(super) fn on_send_failed(&mut self, error: Error, cx: &mut Context) {
        let InputState::Sending(Sending {
            submission,
            tracking,
            ..
        }) = &mut self.input
        else {
            return;
        };
        if error.server_error().is_none() && error.delivery() != Delivery::NotSent {
            return self.on_response_lost(error, cx);
        }
        let outcome = match (&self.caller, &tracking.route, error.kind()) {
            _ if let Some(stop) = self.stop.get() => {
                Err(stop.error.clone().with_delivery(error.delivery()))
            }
            (CallerState::Detached { .. } | CallerState::Reported, ..) | (_, None, _) => Err(error),
            // The connection was lost, or the request cancelled, before it was written.
            (_, _, ErrorKind::Disconnected | ErrorKind::Closed) => {
                submission.prepare_retry();
                Ok(())
            }
            (_, Some(route), _) => submission.on_refusal(route, error, &self.options, cx),
        };
        match outcome {
            Ok(()) => self.return_to_ready(cx),
            Err(error) => {
                let delivery = error.delivery();
                self.abort(error, delivery, cx);
            }
        }
    }

    /// The input may have reached the server, so it is looked up and never sent again.
    fn on_response_lost(&mut self, error: Error, cx: &mut Context) {
        let mut locating = self.take_as_locating(error.delivery());
        locating.tracking.has_gap = true;
        let has_message_id = locating.tracking.ids.message_id.is_some();
        self.set_input(InputState::Locating(locating), cx);
        if !has_message_id {
            self.fail_caller(error, cx);
            return self.set_input(InputState::Done, cx);
        }
        cx.schedule_thread_read(Duration::ZERO);
        match error.kind() {
            ErrorKind::Disconnected => self.fail_unless_rejoining(&error, cx),
            _ => self.fail_caller(error, cx),
        }
    }

    fn take_as_locating(&mut self, delivery: Delivery) -> Locating {
        let (submission, tracking) = self.input.take_parts();
        Locating {
            submission,
            tracking,
            delivery,
            returned_turn: None,
            lookup: LookupState::default(),
        }
    }
}
