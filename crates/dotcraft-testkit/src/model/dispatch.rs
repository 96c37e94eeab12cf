//! From a received message to the function that handles it.

use std::marker::PhantomData;

use dotcraft_wire::{ErrorCode, Method, MethodInfo, Request, ServerError, methods::*};
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{
    call::{Call, check_required, decode_params},
    declarations,
};
use crate::{
    Message, MessageKind,
    rejection::{Outcome, Rejection, ensure},
    state::{ClientId, Outbound, ServerState, Shared},
};

impl ServerState {
    pub(crate) fn receive(&mut self, client: ClientId, message: &Message) {
        let error = match message.kind {
            MessageKind::Response => return self.take_reply(client, message),
            MessageKind::Notification if message.method == Initialized::NAME => {
                return self.initialized(client);
            }
            MessageKind::Notification => return,
            MessageKind::Junk => ServerError::new(ErrorCode::PARSE_ERROR, "Parse error"),
            MessageKind::Request => match self.handle(client, message) {
                Ok(()) => return,
                Err(rejection) => rejection.into(),
            },
        };
        self.send(client, Outbound::Message(message.answer::<()>(Err(&error))));
    }

    pub(crate) fn answer_for_stub(
        &mut self,
        client: ClientId,
        request: &Message,
        response: Message,
    ) {
        if let Some(hello) = request.params::<Initialize>()
            && response.outcome::<IgnoredAny>().is_ok()
        {
            self.store_initialize_params(client, hello);
        }
        self.send(client, Outbound::Message(response));
    }

    /// Sends the result. It cannot fail, and returns an `Outcome` so that a handler can end on it.
    pub(super) fn reply<M: Request>(&self, call: Call<M>, result: &M::Result) -> Outcome {
        let response = Message::response(&call.id, M::NAME.into(), Ok(result));
        self.send(call.client, Outbound::Message(response));
        Ok(())
    }

    /// Like [`reply`](Self::reply), for a result that has explicit nulls.
    pub(super) fn reply_json<M: Request>(
        &self,
        call: Call<M>,
        result: serde_json::Value,
    ) -> Outcome {
        self.respond(call, Ok(result));
        Ok(())
    }

    /// Sends the result or the error of a request whose handler has returned.
    pub(super) fn respond<M: Request>(
        &self,
        call: Call<M>,
        outcome: Outcome<impl serde::Serialize>,
    ) {
        let outcome = outcome.map_err(ServerError::from);
        let response = Message::response(&call.id, M::NAME.into(), outcome.as_ref());
        self.send(call.client, Outbound::Message(response));
    }

    fn handle(&mut self, client: ClientId, request: &Message) -> Outcome {
        let method = request.method();
        self.admits(client, method)?;
        if MethodInfo::find(method).is_some() && !self.release.has_method(method) {
            // This does not fail the test, since clients try a method to learn whether it is there.
            return Err(Rejection::method_not_found(method));
        }
        let Some(envelope) = request.envelope() else {
            return Ok(());
        };
        let (id, params) = (envelope.id.unwrap_or(RawValue::NULL), envelope.params());
        check_required(method, params)?;

        macro_rules! route {
            ($($method:ident => $handler:ident,)+) => {
                match method {
                    $($method::NAME => {
                        let call = Call::<$method> { client, id: id.to_owned(), method: PhantomData };
                        let decoded = decode_params(params)?;
                        check_as_written(method, params)?;
                        return self.$handler(call, decoded);
                    })+
                    _ => {}
                }
            };
        }
        route! {
            Initialize => initialize,
            ThreadStart => start_thread,
            ThreadResume => resume_thread,
            ThreadFork => fork_thread,
            ThreadRead => read_thread,
            ThreadList => list_threads,
            SubagentChildrenList => list_sub_agents,
            ThreadSubscribe => subscribe,
            ThreadUnsubscribe => unsubscribe,
            ThreadRename => rename_thread,
            ThreadPause => pause_thread,
            ThreadArchive => archive_thread,
            ThreadUnarchive => unarchive_thread,
            ThreadDelete => delete_thread,
            ThreadRollback => roll_back,
            ThreadTurnsList => list_turns,
            ThreadItemsList => list_items,
            ThreadImageRead => read_image,
            ThreadConfigUpdate => update_config,
            ThreadModeSet => set_mode,
            ModelList => list_models,
            TurnStart => start_turn,
            TurnStartOrEnqueue => start_or_enqueue,
            TurnInterrupt => interrupt_turn,
            TurnSteer => steer_turn,
            TurnEnqueue => enqueue,
            TurnQueueRemove => remove_queued,
            TurnQueueReorder => reorder_queue,
            TurnQueueUpdate => update_queued,
            TurnQueueStart => start_queued,
            McpServerStatusList => list_mcp_servers,
            McpServerResourceRead => read_mcp_resource,
            McpServerToolCall => call_mcp_tool,
            McpServerOauthLogin => begin_login,
            ConfigMcpServerReload => reload_mcp_servers,
            TerminalList => list_terminals,
            TerminalStop => stop_terminal,
            ThreadGoalSet => set_goal,
            ThreadGoalGet => get_goal,
            ThreadGoalClear => clear_goal,
        }
        if let Some(shared) = self.shared.upgrade() {
            shared.checks.lock().unexpected(method);
        }
        Err(Rejection::method_not_found(method))
    }
}

/// The checks that need the params as they were written.
fn check_as_written(method: &str, params: &str) -> Outcome {
    match method {
        ThreadStart::NAME | ThreadResume::NAME | ThreadFork::NAME => {
            declarations::check_tag_order(params)
        }
        ThreadRead::NAME => check_no_paging(params),
        _ => Ok(()),
    }
}

/// `thread/read` does not ignore the members that it has lost.
fn check_no_paging(params: &str) -> Outcome {
    let params: serde_json::Map<_, _> = decode_params(params)?;
    let pages = ["includeTurns", "turnLimit", "cursor"]
        .iter()
        .any(|name| params.contains_key(*name));
    ensure(
        !pages,
        "'thread/read' returns no turns. Use 'thread/turns/list'.",
    )
}

impl Shared {
    /// Handles one message from a client.
    pub(crate) fn receive(&self, client: ClientId, message: Message) {
        let stub = match message.kind {
            MessageKind::Request => self.checks.lock().stub(&message.method),
            _ => None,
        };
        let stubbed = stub
            .filter(|_| {
                self.read(|server_state| server_state.admits(client, &message.method).is_ok())
            })
            .map(|stub| stub.answer(&message, &self.checks));

        // Logged and handled in one step, so that a test never sees one without the other.
        self.update(|server_state| {
            if !server_state.is_receiving(client) {
                return;
            }
            self.checks.lock().log(&message);
            match stubbed {
                Some(response) => server_state.answer_for_stub(client, &message, response),
                None => server_state.receive(client, &message),
            }
        });
    }
}
