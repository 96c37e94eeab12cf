//! How a turn begins and ends.

use std::collections::BTreeSet;

use dotcraft_wire::{methods::*, *};
use serde_json::Value;
use tokio::sync::oneshot;

use super::{call::Call, input};
use crate::{
    Agent,
    agent::Script,
    rejection::{Outcome, Rejection, ensure},
    state::{Active, Audience, ClientId, Ending, ServerState, StreamKind, TurnKey, is_hidden},
};

impl ServerState {
    pub(super) fn start_turn(
        &mut self,
        call: Call<TurnStart>,
        mut params: TurnStartParams,
    ) -> Outcome {
        self.release.fit_turn_start(&mut params);
        let (rules, id) = (self.rules(), params.thread_id.clone());
        if !rules.continues_without_input {
            input::check_not_empty(&params.input)?;
        }
        let config = self.admit(&params)?;
        let input = self.submission(
            &id,
            params.input,
            params.sender,
            params.client_user_message_id,
        )?;
        let thread = self.thread(&id)?;
        let can_join = rules.joins_busy_turn && !thread.internal && thread.parent().is_none();
        if let Some(run) = thread.run().filter(|_| can_join && !thread.compacting) {
            input::check_not_empty(&input.native_input_parts)?;
            self.change_config(&id, config)?;
            self.reply(call, &TurnStartResult::new(self.accepted(&run)?))?;
            self.add_guidance(input)?;
            self.apply_policy_to_pending(&id);
            return Ok(());
        }
        thread.check_idle()?;
        self.change_config(&id, config)?;
        self.begin(call, input, TurnStartResult::new)
    }

    pub(super) fn start_or_enqueue(
        &mut self,
        call: Call<TurnStartOrEnqueue>,
        params: TurnStartOrEnqueueParams,
    ) -> Outcome {
        let id = params.thread_id;
        let message_id = params
            .client_user_message_id
            .filter(|_| self.rules().start_or_enqueue_message_id);
        let input = self.submission(&id, params.input, None, message_id)?;
        input::check_not_empty(&input.native_input_parts)?;
        let mut settings = TurnStartParams::new(Vec::new(), &id);
        (settings.model, settings.reasoning) = (params.model, params.reasoning);
        let config = self.admit(&settings)?;
        self.change_config(&id, config)?;

        let result = TurnStartOrEnqueueResult::default();
        if self.thread(&id)?.check_idle().is_ok() {
            return self.begin(call, input, |turn| result.with_turn(turn));
        }
        let (queued, _) = self.append(input)?;
        self.reply(call, &result.with_queued_input(queued))
    }

    /// Checks that a thread takes a turn like this, and returns the configuration for it.
    fn admit(&self, params: &TurnStartParams) -> Outcome<ThreadConfiguration> {
        let thread = self.thread(&params.thread_id)?;
        if thread.header.status == ThreadStatus::Archived {
            let detail = format!("Thread '{}' has no active runtime.", params.thread_id);
            return Err((self.rules().archived_thread_error)(detail));
        }
        thread.check_active()?;
        let has_messages = match &params.messages {
            None | Some(Value::Null) => false,
            Some(Value::Array(messages)) => !messages.is_empty(),
            Some(_) => return Err(Rejection::invalid_params("'messages' must be an array.")),
        };
        ensure(
            has_messages == (thread.header.history_mode == HistoryMode::Client),
            "'messages' goes with 'historyMode' 'client', and only with it.",
        )?;
        self.merge_settings(params)
    }

    /// Starts a turn on an idle thread, and places the response among its first events.
    fn begin<M: Request>(
        &mut self,
        call: Call<M>,
        input: QueuedTurnInput,
        result: impl FnOnce(SessionTurn) -> M::Result,
    ) -> Outcome {
        let (rules, client) = (self.rules(), call.client);
        let run = self.create_turn(Some(client), input, None)?;
        let result = result(self.accepted(&run)?);
        let has_feed = self.has_feed(client, &run.thread);
        if has_feed && rules.events_overtake_response {
            self.launch(&run);
            return self.reply(call, &result);
        }
        if !has_feed && rules.streams_inline {
            self.open_stream(client, &run.thread, StreamKind::Inline);
        }
        self.reply(call, &result)?;
        self.launch(&run);
        Ok(())
    }

    /// The turn in a response, the same for a start and a join: running, and without items.
    fn accepted(&self, run: &TurnKey) -> Outcome<SessionTurn> {
        let turn = self.thread(&run.thread)?.turns.last();
        let turn = turn.ok_or_else(|| Rejection::internal("No turn."))?;
        let mut turn = turn.header.clone().with_items(Vec::new());
        turn.status = TurnStatus::Running;
        Ok(turn)
    }

    /// Stores a running turn. Its feed hears nothing before [`launch`](Self::launch).
    pub(super) fn create_turn(
        &mut self,
        starter: Option<ClientId>,
        input: QueuedTurnInput,
        delivery: Option<UserDeliveryMode>,
    ) -> Outcome<TurnKey> {
        let id = input.thread_id.clone();
        let attribution = self.attribute_turn(starter, &input, delivery.is_some())?;
        // A release that needs input records it even if it understood no part of it.
        let has_message =
            !input.native_input_parts.is_empty() || !self.rules().continues_without_input;
        let work = self.create_turn_work(starter);
        let thread = self.thread_mut(&id)?;
        thread.load();
        let turn = thread.push_turn(TurnStatus::Running);
        attribution.apply(&mut turn.header);
        if has_message {
            let message = input::user_message(input, delivery, &turn.header);
            turn.push(ItemKind::UserMessage, message.into());
        }
        let run = TurnKey {
            thread: id.clone(),
            turn: turn.header.id.clone(),
        };
        thread.active = Some(Active {
            run: run.clone(),
            starter,
            config: thread.config(),
            tools: thread.tools.binding.clone(),
            work,
            open_items: BTreeSet::new(),
            open_text: None,
            script: None,
        });
        self.touch(&id);
        self.refresh_runtime(&id);
        self.refresh_background_work(&id);
        Ok(run)
    }

    /// Announces a new turn, and sets the next script going.
    pub(super) fn launch(&mut self, run: &TurnKey) {
        self.launch_script(run, None);
    }

    /// Like [`launch`](Self::launch), for a turn that may bring a script of its own.
    pub(super) fn launch_script(&mut self, run: &TurnKey, script: Option<Script>) {
        let (keep_going, stopped) = oneshot::channel();
        let Some((turn, active)) = self.running_mut(run) else {
            return;
        };
        active.script = Some(keep_going);
        let started = TurnNotification::new(turn.with_items(true));
        let message = turn
            .items
            .first()
            .and_then(|item| item.user_message())
            .cloned();

        self.publish::<TurnStarted>(&run.thread, Audience::Everyone, &started);
        if let Some(message) = &message {
            let _ = self.generate_title(&run.thread, &message.text);
            if let Some(mut item) = self.item(run, 0).cloned() {
                (item.status, item.completed_at) = (ItemStatus::Started, None);
                let params = ItemNotification::new(item, &run.thread).with_turn_id(&run.turn);
                self.publish::<ItemStarted>(&run.thread, Audience::Everyone, &params);
            }
            self.publish_item::<ItemCompleted>(run, 0);
        }
        self.admit_queued_notices(run);
        if let Some(shared) = self.shared.upgrade() {
            let message = message.unwrap_or_else(|| UserMessagePayload::new(""));
            Agent::launch(shared, run.clone(), message, script, stopped);
        }
    }

    pub(super) fn interrupt_turn(
        &mut self,
        call: Call<TurnInterrupt>,
        params: TurnInterruptParams,
    ) -> Outcome {
        let run = self.named_run(&params.thread_id, &params.turn_id)?;
        self.reply(call, &RpcEmpty::default())?;
        self.end_turn(&run, Ending::Cancelled("Cancelled by request"));
        Ok(())
    }

    /// The running turn, if it is the one that a request names.
    pub(super) fn named_run(&self, thread: &ThreadId, turn: &TurnId) -> Outcome<TurnKey> {
        let thread = self.thread(thread)?;
        if thread.turn_index(turn).is_none() {
            return Err(Rejection::turn_not_found(format!(
                "There is no turn '{turn}'."
            )));
        }
        let run = thread.run().filter(|run| run.turn == *turn);
        run.ok_or_else(|| Rejection::turn_not_running(format!("The turn '{turn}' has finished.")))
    }

    pub(crate) fn set_provider_error(&mut self, run: &TurnKey, cause: ProviderErrorKind) {
        let release = self.release;
        if let Some((turn, _)) = self.running_mut(run) {
            turn.header.http_status = match cause {
                ProviderErrorKind::BadRequest => Some(400),
                ProviderErrorKind::Unauthorized => Some(401),
                ProviderErrorKind::RateLimitExceeded => Some(429),
                ProviderErrorKind::InternalServerError => Some(500),
                _ => None,
            };
            turn.header.provider_error = Some(cause);
            release.fit_turn(&mut turn.header);
        }
    }

    pub(crate) fn set_error_code(&mut self, run: &TurnKey, code: &str) {
        if let Some((_, active)) = self.running_mut(run) {
            active.work.error_code = Some(code.to_owned());
        }
    }

    /// Ends a turn, unless it has ended already.
    pub(crate) fn end_turn(&mut self, run: &TurnKey, ending: Ending) {
        let Some((_, active)) = self.running(run) else {
            return;
        };
        let (id, is_awaited) = (&run.thread, active.work.is_awaited);
        let error_code = active
            .work
            .error_code
            .clone()
            .unwrap_or_else(|| "agent_error".to_owned());
        self.abandon_prompts(run);
        self.close_open_items(run, matches!(ending, Ending::Completed));
        if let Ending::Cancelled(reason) = ending {
            self.cancel_child_turns(run, reason);
        }
        self.complete_usage(run, &ending);
        if let Ending::Failed(error) = &ending {
            self.add_item(
                run,
                ItemKind::Error,
                ErrorPayload::builder()
                    .code(error_code)
                    .fatal(true)
                    .message(error)
                    .build()
                    .into(),
            );
        }
        self.return_guidance(id);

        let Ok(thread) = self.thread_mut(id) else {
            return;
        };
        let Some(turn) = thread.turns.last_mut() else {
            return;
        };
        turn.header.completed_at = Some(Timestamp::now());
        (turn.header.status, turn.header.error) = match &ending {
            Ending::Completed => (TurnStatus::Completed, None),
            Ending::Failed(error) => (TurnStatus::Failed, Some(error.clone())),
            Ending::Cancelled(_) => (TurnStatus::Cancelled, None),
        };
        let views = match turn.items.iter().any(is_hidden) {
            true => [true, false]
                .map(|all| (Audience::ToolExecutions(all), turn.with_items(all)))
                .into(),
            false => vec![(Audience::Everyone, turn.with_items(true))],
        };
        thread.active = None;

        self.touch(id);
        self.refresh_runtime(id);
        self.mark_last_turn_unread(id);

        for (audience, turn) in views {
            let end = TurnNotification::new(turn);
            match &ending {
                Ending::Completed => self.publish::<TurnCompleted>(id, audience, &end),
                Ending::Failed(error) => {
                    self.publish::<TurnFailed>(id, audience, &end.with_error(error))
                }
                Ending::Cancelled(reason) => {
                    self.publish::<TurnCancelled>(id, audience, &end.with_reason(*reason))
                }
            }
        }
        self.end_inline_streams(id);
        self.refresh_background_work(id);
        if !is_awaited {
            self.notify_parent(run, &ending);
        }
        if let Ending::Completed = ending {
            self.advance_queue(id);
            self.continue_goal(id);
        }
    }

    pub(super) fn cancel_running_turn(&mut self, id: &ThreadId, reason: &'static str) {
        if let Some(run) = self.threads.get(id).and_then(|thread| thread.run()) {
            self.end_turn(&run, Ending::Cancelled(reason));
        }
    }

    pub(crate) fn set_compacting(&mut self, id: &ThreadId, compacting: bool) -> Outcome {
        self.thread_mut(id)?.compacting = compacting;
        self.refresh_runtime(id);
        let kind = if compacting {
            SystemEventKind::Compacting
        } else {
            SystemEventKind::Compacted
        };
        let event = SystemEventNotification::default()
            .with_thread_id(id)
            .with_kind(kind);
        self.publish::<SystemEvent>(id, Audience::Everyone, &event);
        self.advance_queue(id);
        Ok(())
    }
}
