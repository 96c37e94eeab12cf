//! One acquisition of the registry's lock: inputs go to states, and their actions are executed.

use std::{iter, mem};

use dotcraft_transport::DecodeError;
use dotcraft_wire::{OtherMessage, ThreadId};
use tokio::time::Instant;
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use tracing::field;

use super::{
    effect::{Effect, PendingCall},
    requests, spans, sub_agents,
    table::Table,
};
use crate::{
    Error, ThreadEvent,
    connection::Link,
    events::{Batch, Envelope},
    state::{Action, Call, Id, StateInput},
    tools::ToolSet,
};

pub(super) struct Transaction<'a> {
    pub(super) table: &'a mut Table,
    pub(super) batch: &'a mut Batch,
    pub(super) link: &'a Link,
    /// Spawns a task that calls [`on_timeout`](Self::on_timeout) for a thread at a deadline.
    pub(super) spawn_timer: &'a dyn Fn(ThreadId, Instant) -> AbortOnDropHandle<()>,
}

impl Transaction<'_> {
    // Inputs

    /// Gives `inputs` to the state of `thread`, which is created if necessary, and then advances it.
    pub(super) fn apply_inputs(
        &mut self,
        thread: &ThreadId,
        inputs: impl IntoIterator<Item = StateInput>,
    ) {
        let table = &mut *self.table;
        let (now, mut actions) = (table.now, mem::take(&mut table.action_buffer));
        let release = table.connection.as_ref().map(|it| it.release);
        let closing = table.is_closing.then_some(StateInput::Closing);
        let ended = table.end_cause.clone().map(StateInput::Ended);
        let activity = sub_agents::get_last_related_activity(table, thread);
        let state = &mut table.get_or_insert(thread).state;
        state.record_activity(activity);
        let connected = release.filter(|_| !state.is_connected());
        let connected = connected.map(StateInput::Connected).into_iter();
        state.handle(
            connected.chain(inputs).chain(ended.or(closing)),
            now,
            &mut actions,
        );
        self.execute_actions(thread, actions);
        self.update_timer_and_evict(thread);
        sub_agents::on_state_changed(self.table, thread);
    }

    /// Gives `input` to the state of `thread`, if there is one.
    pub(super) fn dispatch(&mut self, thread: &ThreadId, input: StateInput) {
        if self.table.threads.contains_key(thread) {
            self.apply_inputs(thread, [input]);
        }
    }

    #[inline]
    pub(super) fn dispatch_queued_inputs(&mut self) {
        while let Some((thread, input)) = self.table.queued_inputs.pop_front() {
            self.dispatch(&thread, input);
        }
    }

    /// Stops the runs whose tokens are cancelled, without waiting for their watcher tasks.
    pub(super) fn stop_cancelled_runs(&mut self) {
        let threads = self.table.threads.iter();
        let runs = threads.flat_map(|(thread, entry)| {
            entry.list_cancelled_runs().map(|run| (thread.clone(), run))
        });
        for (thread, run) in runs.collect::<Vec<_>>() {
            self.dispatch(&thread, StateInput::Stop(run));
        }
    }

    /// Sends an event to the client-wide streams that accept `method`, and removes closed ones.
    pub(super) fn broadcast_event(&mut self, method: &str, create_event: impl Fn() -> Envelope) {
        self.table.streams.retain(|(filter, sender)| {
            filter.is_some_and(|it| it != method) || sender.send(create_event(), self.batch)
        });
    }

    /// Notifies the client's streams of a reconnection. None exists before the first connection.
    pub(super) fn broadcast_gap(&mut self) {
        for (_, sender) in &self.table.streams {
            sender.send(ThreadEvent::Gap.into(), self.batch);
        }
    }

    #[inline]
    pub(super) fn deliver_event(&mut self, thread: &ThreadId, envelope: Envelope) {
        if !envelope.is_delta() {
            return self.dispatch(thread, StateInput::Event(envelope));
        }
        let table = &mut *self.table;
        let mut actions = mem::take(&mut table.action_buffer);
        if let Some(entry) = table.threads.get_mut(thread) {
            entry.state.handle_delta(envelope, table.now, &mut actions);
        }
        self.execute_actions(thread, actions);
    }

    /// Returns whether `message` names its thread.
    pub(super) fn on_undecodable(&mut self, message: OtherMessage, cause: DecodeError) -> bool {
        let error = Error::undecodable(message.method(), cause);
        let logged = error.clone();
        self.table.run_after_unlock(move || {
            tracing::warn!(error = ?logged, "failed to deserialize a message");
        });
        let (method, size) = (message.method().to_owned(), message.params().get().len());
        let envelope = Envelope::new(ThreadEvent::Undecodable { message, error }, size);
        self.broadcast_event(&method, || envelope.clone());
        let Some(thread) = envelope.event.thread_id().map(|it| it.into_owned()) else {
            return false;
        };
        self.table.queue_input(&thread, StateInput::Event(envelope));
        true
    }

    pub(super) fn on_timeout(&mut self, thread: &ThreadId) {
        let Some(entry) = self.table.threads.get_mut(thread) else {
            return;
        };
        entry.timer = None;
        self.dispatch(thread, StateInput::Timer);
    }

    // Actions

    fn execute_actions(&mut self, thread: &ThreadId, mut actions: Vec<Action>) {
        for action in actions.drain(..) {
            self.execute_action(thread, action);
        }
        self.table.action_buffer = actions;
    }

    fn execute_action(&mut self, thread: &ThreadId, action: Action) {
        let table = &mut *self.table;
        let Some(entry) = table.threads.get_mut(thread) else {
            return;
        };
        match action {
            Action::Call(call) => self.start_call(thread, call),
            Action::CancelSend(run) => {
                if let Some(port) = entry.runs.get_mut(&run) {
                    port.send_guard = None;
                }
            }
            Action::CancelResume => entry.resume_guard = None,
            Action::Done(id, outcome) => {
                if let Some(waiter) = entry.waiters.remove(&id) {
                    let _ = waiter.done.send(outcome);
                    if entry.waiters.is_empty() {
                        entry.waiters.shrink_to_fit();
                    }
                    table.drop_after_unlock(waiter.callbacks);
                }
            }
            Action::Install(id) => self.install_callbacks(thread, id),
            Action::DropHandlers => {
                let callbacks = (
                    mem::take(&mut entry.handlers),
                    mem::take(&mut entry.tools),
                    mem::take(&mut entry.callable_tools),
                );
                for child in mem::take(&mut entry.sub_agents) {
                    sub_agents::release_sub_agent(table, &child);
                }
                table.drop_after_unlock(callbacks);
            }

            Action::Deliver(id, envelope) => {
                let stream = entry.streams.get(&id);
                if !stream.is_some_and(|it| it.send(envelope, self.batch)) {
                    table.queue_input(thread, StateInput::StreamDropped(id));
                }
            }
            Action::Publish(streams, envelope) => {
                for (envelope, id) in iter::repeat_n(envelope, streams.len()).zip(streams) {
                    self.execute_action(thread, Action::Deliver(id, envelope));
                }
            }
            Action::CloseStream(id, error) => entry.close_stream(id, error),
            Action::Accept(run, acceptance) => {
                let Some(port) = entry.runs.get(&run) else {
                    return;
                };
                let traced_turn = acceptance.turn.clone().filter(|_| !port.span.is_disabled());
                port.status.update(|status| {
                    status.is_accepted = true;
                    status.was_sent = acceptance.was_sent;
                    status.turn = acceptance.turn;
                    status.queued = acceptance.queue_entry.or(status.queued.take());
                });
                if let Some(turn) = traced_turn {
                    let span = port.span.clone();
                    table.run_after_unlock(move || _ = span.record("turn", field::display(turn)));
                }
            }
            Action::Finish(run, outcome) => {
                // The outcome is set first, so that a consumer finds it when the stream ends.
                let error = outcome.as_ref().err().cloned();
                let mut traced = None;
                if let Some(port) = entry.runs.get(&run) {
                    traced =
                        (!port.span.is_disabled()).then(|| (port.span.clone(), outcome.clone()));
                    port.status.update(|status| status.outcome = Some(outcome));
                }
                entry.close_stream(run, error);
                if let Some((span, outcome)) = traced {
                    table.run_after_unlock(move || spans::record_outcome(span, &outcome));
                }
            }
            Action::RemoveRun(run) => {
                let port = entry.runs.remove(&run);
                table.drop_after_unlock(port);
            }
            Action::Delegate(sub_agent, turn) => {
                table.queue_input(&sub_agent, StateInput::Delegated(turn))
            }

            Action::OpenQuestion(id, params) => requests::store_question(entry, id, &params),
            Action::Offer(id) => requests::offer_request(table, thread, id, true),
            Action::Show(id) => {
                if let Err((message, cause)) = requests::show_prompt(table, thread, id) {
                    self.on_undecodable(message, cause);
                }
            }
            Action::Revoke(id) => requests::revoke_request(table, thread, id),
            Action::Reply(id, reply) => requests::reply_to_request(table, thread, id, reply),
        }
    }

    /// Activates the callbacks that came with the waiter or run `id`.
    fn install_callbacks(&mut self, thread: &ThreadId, id: Id) {
        let table = &mut *self.table;
        let entry = table.get_or_insert(thread);
        if let Some(waiter) = entry.waiters.get_mut(&id) {
            let callbacks = mem::take(&mut waiter.callbacks);
            table.install_callbacks(thread, callbacks);
            table.queue_for_subtree(thread, || StateInput::HandlersAdded);
        } else if let Some(tool) = entry.runs.get_mut(&id).and_then(|it| it.tool.take()) {
            let previous_tools = entry.callable_tools.clone();
            let mut added_tools = ToolSet::default();
            added_tools.add_tool(tool);
            entry.callable_tools.extend(added_tools);
            table.drop_after_unlock(previous_tools);
        }
    }

    fn start_call(&mut self, thread: &ThreadId, call: Call) {
        let Some(connection) = self.table.connection.clone() else {
            return;
        };
        let entry = self.table.get_or_insert(thread);
        let port = call.run().and_then(|run| entry.runs.get_mut(&run));
        let span = port.as_ref().map(|port| port.span.clone());
        let guard = match call {
            Call::Send { .. } => port.map(|port| &mut port.send_guard),
            Call::Resume { .. } => Some(&mut entry.resume_guard),
            _ => None,
        };
        let cancellation = guard.map(|guard| {
            let token = CancellationToken::new();
            *guard = Some(token.clone().drop_guard());
            token
        });
        self.table.effects.push(Effect::Call(Box::new(PendingCall {
            connection,
            thread: thread.clone(),
            call,
            cancellation,
            span,
        })));
    }

    fn update_timer_and_evict(&mut self, thread: &ThreadId) {
        let table = &mut *self.table;
        let Some(entry) = table.threads.get_mut(thread) else {
            return;
        };
        if entry.state.is_unused() && entry.parent_link.is_none() {
            let entry = table.threads.remove(thread);
            return table.drop_after_unlock(entry);
        }
        let delays_close =
            table.is_closing && entry.state.is_connected() && entry.state.has_pending_stop();
        entry.close_delay = delays_close.then(|| self.link.closing.delay());

        match entry.state.next_deadline() {
            None => entry.timer = None,
            Some(deadline) if entry.timer.as_ref().is_none_or(|(at, _)| deadline < *at) => {
                entry.timer = Some((deadline, (self.spawn_timer)(thread.clone(), deadline)));
            }
            // An earlier timer is set, and its expiry sets the next.
            Some(_) => {}
        }
    }
}
