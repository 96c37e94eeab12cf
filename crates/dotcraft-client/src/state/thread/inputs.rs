//! Routes each input to the parts of a thread's state that it concerns.

use std::sync::Arc;

use dotcraft_wire::{ErrorCode, Notification, ThreadResumeResult, ThreadStatus};

use super::ThreadState;
use crate::{
    Error, ErrorKind,
    events::{Envelope, has_work},
    release::{Capability, Generation},
    state::{
        Action, Id, OpenRequest, Outcome, StateInput,
        feed::ResumeRequest,
        run::{RunState, Signal},
        subscribers::Position,
        timer::EVENT_DELAY,
    },
};

impl ThreadState {
    /// Records what has happened. [`advance`](Self::advance) then takes the next step.
    pub(super) fn apply(&mut self, input: StateInput) {
        let cx = &mut self.cx;
        match input {
            StateInput::Event(envelope) => self.on_event(envelope),
            StateInput::EventsMissed if self.feed.may_be_open() => self.on_events_missed(),
            StateInput::EventsMissed => {}
            StateInput::Request(id, request) => self.on_request(id, request),
            StateInput::Outcome(outcome) => self.on_outcome(outcome),
            StateInput::Created {
                thread,
                bindings,
                is_empty,
            } => {
                cx.header.on_read(thread, cx.sequence);
                self.feed.on_created(bindings, cx);
                if is_empty {
                    self.runs.on_empty_history();
                }
            }
            StateInput::Header(thread, requested_at) => {
                cx.header.on_read(thread.into(), requested_at)
            }
            StateInput::UntrackedInputAccepted(id, message_id, response) => {
                self.runs
                    .add(id, RunState::for_untracked_input(id, message_id, cx), cx);
                self.runs.on_send_response(id, &response, cx);
            }
            StateInput::UntrackedInterruptAccepted(turn) => self.requests.on_interrupted(turn, cx),
            StateInput::SubAgent(event) => self.runs.step_started(cx, || Signal::SubAgent(&event)),
            StateInput::Deleted => self.on_deleted(),

            StateInput::Connected(release) => {
                cx.release = Some(release);
                self.feed.on_connect(release.generation);
                self.runs.step_all(cx, |_| Some(Signal::Connected));
            }
            StateInput::Disconnected {
                loss,
                keeps_bindings,
            } => self.on_disconnect(&loss, keeps_bindings),
            StateInput::Closing => cx.is_closing = true,
            StateInput::Ended(cause) => self.on_client_ended(&cause),
            StateInput::Timer => self.runs.fire_expired_timers(cx),

            StateInput::AddHandle(handle) => _ = self.handles.insert(handle),
            StateInput::Listen(handle) => self.listen(handle),
            StateInput::Unlisten(handle) => self.unlisten(handle),
            StateInput::DropHandle(handle) => {
                self.handles.remove(&handle);
                self.unlisten(handle);
            }
            StateInput::AwaitFeed(id) if !cx.is_connected() => {
                cx.emit_action(Action::Done(id, Ok(())))
            }
            StateInput::AwaitFeed(id) => self.feed.add_waiter(id),
            StateInput::Resume { id, handle, params } => {
                self.feed.request_resume(ResumeRequest {
                    waiter: id,
                    handle,
                    params,
                });
            }
            StateInput::Subscribe {
                id,
                handle,
                catch_up,
            } => self.subscribe(id, handle, catch_up),
            StateInput::Run(id, origin, options) => {
                self.runs
                    .add(id, RunState::new(id, origin, options, cx), cx)
            }
            StateInput::Stop(id) => self.runs.step(id, Signal::Stop, cx),
            StateInput::AcquireWriteLock(id) => cx.writes.push(id),
            StateInput::Dropped(id) if self.runs.get(id).is_some() => {
                self.runs.step(id, Signal::CallerDropped, cx)
            }
            StateInput::Dropped(id) => {
                cx.writes.remove(id);
                self.feed.remove_waiter(id, cx);
            }
            StateInput::StreamDropped(id) => {
                self.subscribers.remove(id);
                self.runs.step(id, Signal::StreamDropped, cx);
                cx.emit_action(Action::Done(id, Ok(())));
                cx.emit_action(Action::CloseStream(id, None));
            }
            StateInput::HandlerResult(id, result) if id.is_question() => {
                self.questions.on_handler_result(id, Some(result), cx)
            }
            StateInput::NoHandler(id) if id.is_question() => {
                self.questions.on_handler_result(id, None, cx)
            }
            StateInput::HandlerResult(id, result) => {
                self.requests.on_handler_result(id, result, cx)
            }
            StateInput::NoHandler(id) => self.requests.on_no_handler(id, cx),
            StateInput::QuestionFound(item) => self.questions.on_item(&item, false, cx),
            StateInput::HandlersAdded => {
                self.requests.on_handlers_added();
                self.questions.on_handlers_added();
            }
            StateInput::Watched(is_watched) => {
                self.requests.set_watched(is_watched, cx);
                self.questions.set_watched(is_watched);
            }
            StateInput::Delegated(turn) => self.requests.set_delegated_turn(turn, cx),
        }
    }

    fn listen(&mut self, handle: Id) {
        self.listening_handles.extend(self.handles.get(&handle));
    }

    fn unlisten(&mut self, handle: Id) {
        self.listening_handles.remove(&handle);
        self.subscribers.close_for_handle(handle, &mut self.cx);
    }

    fn subscribe(&mut self, id: Id, handle: Id, catch_up: bool) {
        let is_replay = catch_up && self.cx.generation() == Some(Generation::Subscribe);
        // Only a newly opened feed replays, and reopening it would disturb its other consumers.
        if is_replay && (!self.subscribers.is_empty() || self.runs.need_feed()) {
            let feature = "replaying events while a run or another subscription follows the thread";
            return self
                .cx
                .emit_action(Action::Done(id, Err(Error::unsupported(feature))));
        }
        self.listen(handle);
        self.subscribers.add(id, handle, catch_up);
    }

    fn on_request(&mut self, id: Id, request: OpenRequest) {
        // Defer prompts received during `thread/resume` until that call's handlers are installed.
        let awaits_handlers = self.feed.has_resume_request() && !self.feed.is_open();
        let is_unfollowed =
            request.kind.is_prompt() && self.feed.may_be_open() && !self.needs_events();
        // `release_unused_resources` then hands the prompt back.
        self.was_followed |= is_unfollowed;
        self.requests
            .on_request(id, request, awaits_handlers || is_unfollowed, &mut self.cx);
    }

    fn on_event(&mut self, envelope: Envelope) {
        let notification = envelope.event.notification();
        let is_deleted = matches!(notification, Some(Notification::ThreadDeleted(_)));
        let is_repeated = notification.is_some_and(|it| self.cx.header.replace_progress_report(it));
        if let Some(notification) = notification {
            let cx = &mut self.cx;
            let queue_length = cx.header.queue().len();
            cx.header.on_event(notification, cx.sequence.increment());
            if cx.header.queue().len() < queue_length {
                cx.schedule_thread_read(EVENT_DELAY);
            }
            self.requests.on_notification(notification, cx);
            self.questions.on_notification(notification, cx);
            if let Notification::TurnStarted(_) = notification {
                self.turn_without_tools = None;
            }
            if let Some(is_archived) = parse_archiving(notification) {
                self.on_archiving(is_archived);
            }
        }
        let cx = &mut self.cx;
        if envelope.event.is_about_a_turn() && !is_repeated {
            cx.header.last_progress_at = Some(cx.now);
        }
        self.subscribers.deliver(&envelope, cx);
        self.runs.deliver(envelope, cx);
        if is_deleted {
            self.subscribers.fail_joining(&create_deleted_error(), cx);
            self.subscribers.close_all(None, cx);
            self.on_deleted();
        }
    }

    fn on_deleted(&mut self) {
        let cx = &mut self.cx;
        self.requests.cancel_matching(|_| true, cx);
        self.questions.close_all(cx);
        self.runs
            .step_all(cx, |_| Some(Signal::Abort(create_deleted_error())));
        self.feed.suspend();
    }

    fn on_disconnect(&mut self, error: &Error, keeps_bindings: bool) {
        let cx = &mut self.cx;
        cx.release = None;
        cx.has_feed = false;
        cx.header.is_stale = true;
        cx.header.has_broadcast_work = None;
        self.requests.on_disconnected(cx);
        self.questions.on_disconnect();
        self.subscribers.fail_joining(error, cx);
        self.subscribers.on_events_missed();
        self.runs
            .on_disconnect(error, self.feed.binding.has_tools(), cx);
        self.feed.on_disconnect(error, cx);
        if !keeps_bindings {
            self.feed.binding.clear();
        }
    }

    fn on_client_ended(&mut self, cause: &Error) {
        let cx = &mut self.cx;
        cx.release = None;
        cx.emit_action(Action::DropHandlers);
        self.requests.on_disconnected(cx);
        self.requests.revoke_detached(cx);
        self.questions.close_all(cx);
        self.subscribers.fail_joining(cause, cx);
        self.subscribers.close_all(cause.unless_closed(), cx);
        self.runs.step_all(cx, |_| Some(Signal::ClientEnded(cause)));
        self.feed.on_disconnect(cause, cx);
    }

    fn on_outcome(&mut self, outcome: Outcome) {
        let cx = &mut self.cx;
        match outcome {
            Outcome::Resumed(Ok(result)) => self.on_resume_succeeded(*result),
            Outcome::Resumed(Err(error)) => {
                if let Err(error) = self.feed.on_resume_failed(error, cx) {
                    self.on_feed_failed(&error);
                }
            }
            Outcome::Subscribed(outcome) => self.feed.on_subscribe_response(outcome),
            Outcome::Unsubscribed(outcome) => self.feed.on_unsubscribe_response(&outcome, cx),
            Outcome::Sent(id, Ok(response)) => self.runs.on_send_response(id, &response, cx),
            Outcome::Sent(id, Err(error)) => self.runs.step(id, Signal::SendFailed(error), cx),
            Outcome::SendTimedOut(id, error) => self.runs.step(id, Signal::SendTimedOut(error), cx),
            Outcome::StartedQueued(id, outcome) => {
                self.runs.step(id, Signal::StartQueuedResponse(outcome), cx)
            }
            Outcome::Removed(id, outcome) => {
                self.runs.step(id, Signal::RemoveResponse(outcome), cx)
            }
            Outcome::Interrupted(id, turn, outcome) => {
                if outcome
                    .as_ref()
                    .err()
                    .is_none_or(|it| it.has_code(ErrorCode::TURN_NOT_RUNNING))
                {
                    self.requests.on_interrupted(turn, cx);
                }
                self.runs.step(id, Signal::InterruptResponse(&outcome), cx);
            }
            Outcome::Read(Ok(thread)) => {
                let thread = Arc::from(thread);
                cx.header.on_read(
                    Arc::clone(&thread),
                    cx.lookup_began_at.unwrap_or(cx.sequence),
                );
                self.runs.on_thread_read(Ok(&thread), cx);
            }
            Outcome::Read(Err(error)) => self.runs.on_thread_read(Err(&error), cx),
            Outcome::Searched(outcome) => self.runs.on_search_response(&outcome, cx),
            Outcome::End(id, outcome) => {
                if let Ok(Some(ended)) = &outcome {
                    self.requests.on_turn_ended(&ended.turn.id, cx);
                    self.questions.on_turn_ended(&ended.turn, false, cx);
                }
                self.runs.step(id, Signal::PollResponse(outcome), cx);
            }
            Outcome::JobSynced(id, outcome) => self.runs.step(id, Signal::JobSynced(outcome), cx),
            Outcome::AnswersRead(ids, messages) => {
                self.questions.on_answers_read(&ids, &messages, cx)
            }
            Outcome::PromptsChecked {
                prompts,
                is_prompted,
                runtime,
            } => {
                if self
                    .requests
                    .on_prompts_checked(prompts, is_prompted, &runtime, cx)
                {
                    self.feed.request_resubscribe();
                }
            }
        }
    }

    /// Applies the `thread/resume` response in wire order: `current_state` is valid only there.
    fn on_resume_succeeded(&mut self, result: ThreadResumeResult) {
        let is_retained = self.is_retained();
        let cx = &mut self.cx;
        let current_state = result.current_state.as_ref();
        let is_attached = cx.generation() == Some(Generation::Attach);
        // Before 0.10.3, events that are newer than the response can precede it.
        let requested_at = self.feed.resume_sent_at().filter(|_| !is_attached);
        cx.header
            .on_read(result.thread.into(), requested_at.unwrap_or(cx.sequence));
        if let Some(current_state) = current_state {
            cx.header.latest_turn.clone_from(&current_state.turn_id);
            if !self.feed.is_open() {
                self.requests.on_attached(current_state);
            }
        }
        self.must_list_sub_agents |=
            !self.feed.is_open() && cx.header.runtime().is_some_and(has_work);
        let resumed = self.feed.on_resume_succeeded();
        if resumed.has_restored_tools && !cx.has(Capability::ToolCallBroadcast) {
            self.turn_without_tools = cx.header.running_turn().cloned();
        }
        if let Some(request) = resumed.request.filter(|_| is_retained) {
            cx.emit_action(Action::Install(request.waiter));
            self.listen(request.handle);
        }
        if is_attached {
            self.cx.has_feed = true;
            self.catch_up(
                &[Position::Joining, Position::CatchingUp, Position::Behind],
                current_state,
            );
        }
    }
}

/// `Some(true)` if `notification` reports an archiving, and `Some(false)` for an unarchiving.
fn parse_archiving(notification: &Notification) -> Option<bool> {
    let archived = Some(ThreadStatus::Archived);
    match notification {
        Notification::ThreadArchived(_) => Some(true),
        Notification::ThreadUnarchived(_) => Some(false),
        Notification::ThreadLifecycleChanged(it) if it.new_status == archived => Some(true),
        Notification::ThreadLifecycleChanged(it) if it.previous_status == archived => Some(false),
        _ => None,
    }
}

fn create_deleted_error() -> Error {
    Error::received(ErrorKind::NotFound, "the thread was deleted")
}
