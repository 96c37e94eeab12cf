//! Calls of dynamic tools that await a client's response.

use std::collections::BTreeSet;

use dotcraft_wire::{methods::ItemToolCall, *};
use serde_json::json;
use tokio::sync::oneshot;

use super::{
    items::from_json,
    tool_results::{DeliveryFailure, validate_result},
};
use crate::{
    Message, ReplyError, ToolCall,
    state::{ClientId, Invocation, PendingCall, ServerState, TurnKey, Waiter},
};

impl ServerState {
    /// Starts the `dynamicToolCall` item of a call, and returns its index.
    pub(crate) fn open_tool_call(
        &mut self,
        invocation: &Invocation,
        call: &ToolCall,
    ) -> Option<usize> {
        let (run, name) = (&invocation.run, &call.name);
        let qualify = |separator: &str| match &call.namespace {
            Some(namespace) => format!("{namespace}{separator}{name}"),
            None => name.clone(),
        };
        let (source_id, tool_id) = (format!("thread:{}", run.thread), qualify("/"));
        let mut payload: DynamicToolCallPayload = from_json(json!({
            "callId": invocation.call_id,
            "toolName": name,
            "providerFlatName": qualify("__"),
            "toolDefinitionId": format!("RuntimeDynamic:{source_id}:{tool_id}"),
            "runtimeBindingId": format!("dynamic:{}:{tool_id}", run.thread),
            "bindingRevision": 1,
            "snapshotRevision": 1,
            "source": { "kind": "RuntimeDynamic", "sourceId": source_id, "origin": "thread", "sourceToolId": tool_id },
            "status": "inProgress",
        }));
        let is_streamed =
            self.rules().streams_dynamic_arguments && invocation.script_call_id.is_none();
        payload.namespace = call.namespace.clone();
        payload.arguments = (!is_streamed).then(|| call.arguments.clone());
        let index =
            self.open_invocation_item(invocation, ItemKind::DynamicToolCall, payload.into())?;
        if is_streamed {
            self.stream_arguments(run, index, &call.arguments.to_string());
        }
        Some(index)
    }

    /// Sends `item/tool/call`. If the turn ends before there is a result, `result` is dropped.
    pub(crate) fn send_tool_call(
        &mut self,
        Invocation { run, call_id, .. }: &Invocation,
        call: ToolCall,
        result: oneshot::Sender<DynamicToolCallResult>,
    ) {
        let Some((thread, _)) = self.running(run) else {
            return;
        };
        let threads = thread.list_tool_threads();
        let recipients = match self.rules().broadcasts_tool_calls {
            true => {
                let followers = threads.iter().flat_map(|id| self.feed_holders(id));
                followers.chain(self.list_declarers(&threads)).collect()
            }
            false => BTreeSet::from_iter(self.find_tool_owner(run)),
        };
        let mut params = DynamicToolCallParams::builder()
            .thread_id(&run.thread)
            .turn_id(&run.turn)
            .arguments(call.arguments)
            .call_id(call_id)
            .tool(call.name)
            .build();
        params.namespace = call.namespace;
        let pending = PendingCall {
            run: run.clone(),
            params,
            threads,
            recipients: BTreeSet::new(),
            declined_count: 0,
            result,
        };
        self.tool_calls.insert(call_id.clone(), pending);
        if recipients.is_empty() {
            return self.fail_tool_call(
                call_id,
                DeliveryFailure::Unavailable,
                "No client is connected.",
            );
        }
        for client in recipients {
            self.offer_tool_call(call_id, client);
        }
        if let Some(timeout) = self.rules().tool_timeout.filter(|_| self.timeouts) {
            let call_id = call_id.clone();
            self.after(timeout, move |server_state| {
                server_state.fail_tool_call(
                    &call_id,
                    DeliveryFailure::Timeout,
                    "The client did not respond in time.",
                );
            });
        }
    }

    /// Sends a pending call to a connection, unless that connection has had it.
    fn offer_tool_call(&mut self, call_id: &str, id: ClientId) {
        if let (Some(call), Some(client)) =
            (self.tool_calls.get_mut(call_id), self.clients.get_mut(&id))
            && call.recipients.insert(id)
        {
            let waiter = Waiter::ToolCall(call_id.to_owned());
            client.request(ItemToolCall::NAME.into(), &call.params, waiter);
        }
    }

    /// Sends the pending calls of a thread to a connection that has resumed it.
    pub(super) fn replay_tool_calls(&mut self, client: ClientId, thread: &ThreadId) {
        if !self.rules().broadcasts_tool_calls {
            return;
        }
        let calls = self
            .tool_calls
            .iter()
            .filter(|(_, call)| call.threads.contains(thread));
        for call_id in calls.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.offer_tool_call(&call_id, client);
        }
    }

    pub(super) fn on_tool_response(&mut self, call_id: &str, response: &Message) {
        let rules = self.rules();
        let (failure, cause) = match response.outcome() {
            Ok(result) => return self.complete_tool_call(call_id, validate_result(result, rules)),
            Err(cause @ ReplyError::Invalid(_)) => (DeliveryFailure::ResultInvalid, cause),
            Err(cause) if !rules.broadcasts_tool_calls => (DeliveryFailure::ProtocolError, cause),
            Err(cause) => {
                let Some(call) = self.tool_calls.get_mut(call_id) else {
                    return;
                };
                call.declined_count += 1;
                if call.declined_count < call.recipients.len() {
                    return;
                }
                (DeliveryFailure::Unavailable, cause)
            }
        };
        self.fail_tool_call(call_id, failure, &cause.to_string());
    }

    pub(super) fn on_tool_recipient_lost(&mut self, call_id: &str) {
        let failure = match self.rules() {
            rules if rules.broadcasts_tool_calls => return,
            // A release with a timeout cannot distinguish a closed connection from it.
            rules if rules.tool_timeout.is_some() => DeliveryFailure::Timeout,
            _ => DeliveryFailure::Disconnected,
        };
        self.fail_tool_call(
            call_id,
            failure,
            "The client disconnected before it responded.",
        );
    }

    fn fail_tool_call(&mut self, call_id: &str, failure: DeliveryFailure, message: &str) {
        self.complete_tool_call(call_id, failure.into_result(message));
    }

    /// The first result wins: later responses find no pending call.
    fn complete_tool_call(&mut self, call_id: &str, result: DynamicToolCallResult) {
        if let Some(call) = self.tool_calls.remove(call_id) {
            let _ = call.result.send(result);
        }
    }

    /// Drops the pending calls of a turn that is ending, and returns their ids.
    pub(super) fn cancel_tool_calls(&mut self, run: &TurnKey) -> Vec<String> {
        let calls = self.tool_calls.extract_if(.., |_, call| call.run == *run);
        calls.map(|(call_id, _)| call_id).collect()
    }
}
