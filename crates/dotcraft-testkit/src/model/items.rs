//! The items of a running turn, and its other events. Nothing here has an effect on an ended turn.

use dotcraft_wire::{methods::*, *};

use super::tool_results::{DeliveryFailure, ToolFailure, record_result};
use crate::{
    Message,
    state::{Audience, ClientId, Invocation, ServerState, TurnKey, TurnWork},
};

pub(super) fn from_json<T: serde::de::DeserializeOwned>(json: serde_json::Value) -> T {
    serde_json::from_value(json).expect("the fake's own JSON conforms to the contract")
}

fn audience(item: &SessionItem) -> Audience {
    match item.kind {
        ItemKind::CommandExecution => Audience::Commands,
        ItemKind::ToolExecution => Audience::ToolExecutions(true),
        _ => Audience::Everyone,
    }
}

/// Sets those of `members` in `target` that are not null.
pub(crate) fn merge_members<T: serde::Serialize + serde::de::DeserializeOwned>(
    target: &mut T,
    members: serde_json::Value,
) {
    let mut json = serde_json::json!(target);
    for (name, value) in members
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null())
    {
        json[name] = value.clone();
    }
    *target = from_json(json);
}

impl ServerState {
    /// The capabilities of the client that starts a turn decide which items it records. A turn that
    /// the server starts inherits them; the fake takes those of any connection.
    pub(super) fn create_turn_work(&self, starter: Option<ClientId>) -> TurnWork {
        let clients = starter.map_or_else(|| self.client_ids(), |id| vec![id]);
        let is_declared = |flag| clients.iter().any(|id| self.declares(*id, flag));
        TurnWork {
            has_command_items: is_declared(|it| it.command_execution_streaming),
            has_execution_items: is_declared(|it| it.tool_execution_lifecycle),
            ..TurnWork::default()
        }
    }

    pub(super) fn item(&mut self, run: &TurnKey, index: usize) -> Option<&mut SessionItem> {
        self.running_mut(run)?.0.items.get_mut(index)
    }

    pub(super) fn publish_item<M: Method<Params = ItemNotification>>(
        &mut self,
        run: &TurnKey,
        index: usize,
    ) {
        if let Some(item) = self.item(run, index) {
            let audience = audience(item);
            let params = ItemNotification::new(item.clone(), &run.thread).with_turn_id(&run.turn);
            self.publish::<M>(&run.thread, audience, &params);
        }
    }

    /// Starts an item, and returns its index. That closes the text being streamed.
    pub(crate) fn open_item(
        &mut self,
        run: &TurnKey,
        kind: ItemKind,
        payload: ItemPayload,
    ) -> Option<usize> {
        self.open_item_from(run, kind, payload, None)
    }

    /// Starts an item that belongs to a tool call.
    pub(super) fn open_invocation_item(
        &mut self,
        invocation: &Invocation,
        kind: ItemKind,
        payload: ItemPayload,
    ) -> Option<usize> {
        let script_call_id = invocation.script_call_id.as_deref();
        self.open_item_from(
            &invocation.run,
            kind,
            payload,
            script_call_id.filter(|_| self.rules().marks_nested_calls),
        )
    }

    fn open_item_from(
        &mut self,
        run: &TurnKey,
        kind: ItemKind,
        payload: ItemPayload,
        script_call_id: Option<&str>,
    ) -> Option<usize> {
        self.close_text(run);
        let release = self.release;
        let (turn, active) = self.running_mut(run)?;
        let index = turn.items.len();
        let item = turn.push(kind, payload);
        (item.status, item.completed_at) = (ItemStatus::Started, None);
        item.invocation_origin = script_call_id.map(|_| "codeMode".into());
        item.invocation_source_id = script_call_id.map(Into::into);
        release.fit_item(item);
        active.open_items.insert(index);
        self.publish_item::<ItemStarted>(run, index);
        Some(index)
    }

    /// Completes an item, after `finish` has given it its final payload.
    pub(crate) fn close_item(
        &mut self,
        run: &TurnKey,
        index: usize,
        finish: impl FnOnce(&mut ItemPayload),
    ) {
        let release = self.release;
        let Some((turn, active)) = self.running_mut(run) else {
            return;
        };
        if !active.open_items.remove(&index) {
            return;
        }
        active.open_text.take_if(|open| *open == index);
        let item = &mut turn.items[index];
        (item.status, item.completed_at) = (ItemStatus::Completed, Some(Timestamp::now()));
        let arguments = active.work.streamed_arguments.remove(&index);
        if let (Some(json), Some(ItemPayload::DynamicToolCall(call))) =
            (arguments, &mut item.payload)
        {
            call.arguments = serde_json::from_str(&json).ok();
        }
        if let Some(payload) = &mut item.payload {
            finish(payload);
        }
        release.fit_item(item);
        self.publish_item::<ItemCompleted>(run, index);
    }

    /// Starts and completes an item, and returns its index.
    pub(crate) fn add_item(
        &mut self,
        run: &TurnKey,
        kind: ItemKind,
        payload: ItemPayload,
    ) -> Option<usize> {
        let index = self.open_item(run, kind, payload)?;
        self.close_item(run, index, |_| {});
        Some(index)
    }

    /// The message or reasoning being streamed if it is of this kind, else a new one.
    pub(crate) fn open_text(
        &mut self,
        run: &TurnKey,
        kind: ItemKind,
        empty: ItemPayload,
    ) -> Option<usize> {
        let (turn, active) = self.running_mut(run)?;
        if let Some(index) = active
            .open_text
            .filter(|index| turn.items[*index].kind == kind)
        {
            return Some(index);
        }
        let index = self.open_item(run, kind, empty)?;
        self.running_mut(run)?.1.open_text = Some(index);
        Some(index)
    }

    pub(crate) fn close_text(&mut self, run: &TurnKey) {
        self.close_text_as(run, MessagePhase::Commentary);
    }

    pub(super) fn close_text_as(&mut self, run: &TurnKey, phase: MessagePhase) {
        if let Some(index) = self.running(run).and_then(|(_, active)| active.open_text) {
            self.close_item(run, index, |payload| {
                if let ItemPayload::AgentMessage(message) = payload {
                    message.phase = Some(phase);
                }
            });
        }
    }

    /// Completes what is still open when a turn ends: text as far as it came, calls as failed.
    pub(super) fn close_open_items(&mut self, run: &TurnKey, is_completed: bool) {
        self.close_text_as(
            run,
            if is_completed {
                MessagePhase::FinalAnswer
            } else {
                "partial_answer".into()
            },
        );
        const MESSAGE: &str = "The call was cancelled.";
        let sent_calls = self.cancel_tool_calls(run);
        let Some((turn, active)) = self.running_mut(run) else {
            return;
        };
        let mut open = active.open_items.clone();
        // These complete with the built-in call that they belong to.
        open.retain(|index| {
            !matches!(
                turn.items[*index].kind,
                ItemKind::ToolCall | ItemKind::ToolExecution | ItemKind::CommandExecution
            )
        });
        let has_timeout = self.rules().tool_timeout.is_some();
        for index in open {
            self.close_item(run, index, |payload| {
                let result = match &*payload {
                    ItemPayload::DynamicToolCall(call)
                        if sent_calls.contains(&call.call_id) && !has_timeout =>
                    {
                        DeliveryFailure::Cancelled.into_result(MESSAGE)
                    }
                    _ => ToolFailure::Cancelled.into_result(MESSAGE),
                };
                record_result(payload, &result);
            });
        }
        self.fail_built_in_calls(run, ToolFailure::Cancelled, MESSAGE);
    }

    /// Adds to an open item, and sends the piece. The server sends no empty pieces.
    pub(crate) fn stream(&mut self, run: &TurnKey, index: usize, piece: &str) {
        let Some(item) = self
            .item(run, index)
            .filter(|item| item.completed_at.is_none())
        else {
            return;
        };
        if piece.is_empty() {
            return;
        }
        let params = ItemDeltaNotification::builder()
            .thread_id(&run.thread)
            .delta(piece)
            .build()
            .with_turn_id(&run.turn)
            .with_item_id(&item.id);
        item.status = ItemStatus::Streaming;
        let (thread, streaming) = (&run.thread, Audience::Streaming);
        match &mut item.payload {
            Some(ItemPayload::AgentMessage(message)) => {
                message.text.push_str(piece);
                let params = params.with_delta_kind(DeltaKind::AgentMessage);
                self.publish::<ItemAgentMessageDelta>(thread, streaming, &params);
            }
            Some(ItemPayload::ReasoningContent(reasoning)) => {
                reasoning.text.push_str(piece);
                let params = params.with_delta_kind(DeltaKind::ReasoningContent);
                self.publish::<ItemReasoningDelta>(thread, streaming, &params);
            }
            Some(ItemPayload::CommandExecution(command)) => {
                command.aggregated_output.push_str(piece);
                self.publish::<ItemCommandExecutionOutputDelta>(
                    thread,
                    Audience::Commands,
                    &params,
                );
            }
            _ => {}
        }
    }

    /// Sends a call's arguments in two deltas. The item has them only once it completes.
    pub(crate) fn stream_arguments(
        &mut self,
        run: &TurnKey,
        index: usize,
        json: &str,
    ) -> Option<()> {
        let item = self.item(run, index)?;
        let (call_id, tool_name) = match item.payload.as_ref()? {
            ItemPayload::ToolCall(call) => (&call.call_id, &call.tool_name),
            ItemPayload::McpToolCall(call) => (&call.call_id, &call.provider_flat_name),
            ItemPayload::DynamicToolCall(call) => (&call.call_id, &call.provider_flat_name),
            _ => return None,
        };
        let create_delta = |delta: &str| {
            ItemDeltaNotification::builder()
                .thread_id(&run.thread)
                .delta(delta)
                .build()
                .with_turn_id(&run.turn)
                .with_item_id(&item.id)
                .with_delta_kind(DeltaKind::ToolCallArguments)
                .with_tool_name(tool_name)
        };
        let (head, tail) = json.split_at(json.floor_char_boundary(json.len() / 2));
        let deltas = [create_delta(head).with_call_id(call_id), create_delta(tail)];
        for delta in deltas {
            self.publish::<ItemToolCallArgumentsDelta>(&run.thread, Audience::Streaming, &delta);
        }
        let streamed = &mut self.running_mut(run)?.1.work.streamed_arguments;
        streamed.insert(index, json.to_owned());
        Some(())
    }

    pub(crate) fn update_plan(&mut self, run: &TurnKey, mut plan: SessionPlan) {
        if self.running(run).is_none() {
            return;
        }
        self.release.fit_plan(&mut plan);
        let todos = plan.todos.iter().cloned().map(|todo| {
            let mut planned = PlanTodo::default()
                .with_id(todo.id)
                .with_content(todo.content);
            planned.active_form = todo.active_form;
            planned
                .with_priority(todo.priority)
                .with_status(todo.status)
        });
        let mut params = PlanUpdatedNotification::default()
            .with_thread_id(&run.thread)
            .with_title(&plan.title)
            .with_overview(&plan.overview)
            .with_content(&plan.content)
            .with_todos(todos.collect::<Vec<_>>());
        params.intro = plan.intro.clone();
        self.broadcast(&Message::notification::<PlanUpdated>(&params));
        self.threads
            .entry(run.thread.clone())
            .and_modify(|thread| thread.header.plan = Some(plan));
    }
}
