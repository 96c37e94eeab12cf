//! Routes the server's requests to their handlers, or to the views that show them.

use std::{collections::BTreeMap, pin::pin, sync::Arc};

use dotcraft_transport::{DecodeError, IncomingRequest, Responder};
use dotcraft_wire::{
    Method, OtherMessage, ThreadId, UserInputRequestParams,
    methods::{ItemToolCall, ItemToolRequestUserInput},
};
use serde_json::value::{RawValue, to_raw_value};
use tokio_util::sync::CancellationToken;
use tracing::field;

use super::{
    effect::Effect,
    entry::{RequestPort, ThreadEntry},
    reply::{send_refusal, send_reply},
    spans::find_run_span,
    sub_agents,
    table::{NO_THREAD, Table},
};
use crate::{
    Prompt,
    callbacks::{
        Handler, HandlerResult, RawIncoming, ReplyChannel, RequestKind, create_tool_handler,
    },
    members::Members,
    state::{Id, OpenRequest, Reply, StateInput},
    tools::ToolOwner,
    unwind::run_in_span,
};

/// How many spawns and forks a tool is inherited through. It also ends a cycle of origins.
const MAX_ORIGIN_DEPTH: usize = 32;

/// Stores `request`, and queues it for its thread's state.
pub(super) fn receive_request(table: &mut Table, request: IncomingRequest) {
    let (method, params, responder) = (request.method, request.params, request.responder);
    let memory_permit = match table.memory_budget.reserve_memory(&params) {
        Ok(permit) => permit,
        Err(reason) => {
            send_refusal(&method, responder, &reason);
            return table.run_after_unlock(move || tracing::warn!("refused a request: {reason}"));
        }
    };
    let (members, kind) = (Members::of(&params), RequestKind::from_method(&method));
    let thread = members.thread_id().unwrap_or_else(|| NO_THREAD.into());
    let request = OpenRequest {
        kind,
        turn: members.turn_id(),
        key: members.get(match kind {
            RequestKind::ToolCall => "callId",
            _ => "requestId",
        }),
        rpc_id: responder.id().clone(),
        expires: kind == RequestKind::Approval && members.get::<String>("expiresAt").is_some(),
    };
    let new_id = table.ids.allocate_id();
    let entry = table.get_or_insert(&thread);
    let id = entry
        .state
        .requests()
        .find_detached(&request)
        .unwrap_or(new_id);
    let port = entry.requests.entry(id).or_insert_with(|| RequestPort {
        method: method.into(),
        params,
        responder: None,
        cancellation: None,
        view_key: None,
        _memory_permit: Some(memory_permit),
    });
    port.responder = Some(responder);
    table.queue_input(&thread, StateInput::Request(id, request));
}

/// Stores an asynchronous question as a request that needs no reply.
pub(super) fn store_question(entry: &mut ThreadEntry, id: Id, params: &UserInputRequestParams) {
    let port = RequestPort {
        method: ItemToolRequestUserInput::NAME.into(),
        params: to_raw_value(params).expect("wire types serialize"),
        responder: None,
        cancellation: None,
        view_key: None,
        _memory_permit: None,
    };
    entry.requests.insert(id, port);
}

/// Request ids restart on the next connection, so nothing of this one may be answered there.
pub(super) fn discard_responders(table: &mut Table) {
    let ports = table
        .threads
        .values_mut()
        .flat_map(|it| it.requests.values_mut());
    ports
        .filter_map(|port| port.responder.take())
        .for_each(Responder::ignore);
}

/// Starts the handler of request `id`. If `may_look_up`, a thread of unknown origin is read first.
pub(super) fn offer_request(table: &mut Table, thread: &ThreadId, id: Id, may_look_up: bool) {
    let Some(request) = table
        .threads
        .get(thread)
        .and_then(|it| it.requests.get(&id))
    else {
        return;
    };
    let (method, params) = (request.method.clone(), request.params.clone());
    let handler = if RequestKind::from_method(&method) == RequestKind::ToolCall {
        match find_tool_handler(table, thread, &params) {
            Ok(ToolLookup::Found(handler)) => Some(handler),
            Ok(ToolLookup::Absent) => None,
            Ok(ToolLookup::Restricted) => {
                return table.queue_input(thread, StateInput::NoHandler(id));
            }
            Err(unknown) => {
                let request = Some((thread.clone(), id));
                if may_look_up
                    && table
                        .threads
                        .values()
                        .any(|it| !it.callable_tools.is_empty())
                    && sub_agents::start_lookup(table, &unknown, request)
                {
                    return;
                }
                None
            }
        }
    } else {
        let entry = &table.threads[thread];
        let ancestor = entry.ancestor().and_then(|id| table.threads.get(id));
        let handlers = [Some(entry), ancestor]
            .into_iter()
            .flatten()
            .map(|it| &it.handlers)
            .find(|it| it.get(&method).is_some())
            .unwrap_or(&table.handlers);
        let handler = handlers.get(&method).cloned();
        // An asynchronous question is offered only in this client's runs.
        if handlers.is_for_own_runs_only(&method)
            && !id.is_question()
            && !is_in_own_turn(table, thread, &params)
        {
            return table.queue_input(thread, StateInput::NoHandler(id));
        }
        handler
    };
    let Some(handler) = handler.or_else(|| table.handlers.get(&method).cloned()) else {
        return table.queue_input(thread, StateInput::NoHandler(id));
    };
    if let Some(channel) = open_channel(table, thread, id, None) {
        let run_span = find_run_span(table, thread, &params);
        let task = async move {
            let task = pin!(run_handler(handler, channel, params));
            match run_span {
                Some(span) => run_in_span(span, task).await,
                None => task.await,
            }
        };
        table.effects.push(Effect::Spawn(Box::pin(task)));
        notify_ancestor_views(table, thread, &method);
    }
}

/// Returns true if the request with `params` is known to be of one of this client's turns.
fn is_in_own_turn(table: &mut Table, thread: &ThreadId, params: &RawValue) -> bool {
    Members::of(params).turn_id().is_some_and(|turn| {
        table.threads[thread].state.requests().is_own_turn(&turn)
            || sub_agents::claim_turn(table, thread, &turn)
    })
}

enum ToolLookup {
    Found(Handler),
    /// The tool takes calls only in this client's own turns, and the turn is not known to be one.
    Restricted,
    Absent,
}

/// Searches `caller`, and then the threads that it was spawned by or forked from, for the tool that
/// `params` names. Fails with the id of a thread whose origin is unknown.
fn find_tool_handler(
    table: &mut Table,
    caller: &ThreadId,
    params: &RawValue,
) -> Result<ToolLookup, ThreadId> {
    let members = Members::of(params);
    let is_own_turn = is_in_own_turn(table, caller, params);
    let namespace = members.get::<String>("namespace");
    let name = members.get::<String>("tool").unwrap_or_default();
    let mut thread = caller.clone();
    for _ in 0..MAX_ORIGIN_DEPTH {
        if let Some(entry) = table.threads.get(&thread) {
            if let Some(tool) = entry.callable_tools.get(namespace.as_deref(), &name) {
                let client = table.client.clone();
                let owner = ToolOwner { client, thread };
                let handler = create_tool_handler(tool, owner, is_own_turn);
                return Ok(handler.map_or(ToolLookup::Restricted, ToolLookup::Found));
            }
            if let Some(handler) = entry.handlers.get(ItemToolCall::NAME) {
                return Ok(ToolLookup::Found(handler.clone()));
            }
        }
        match table.get_origin(&thread).ok_or(thread)?.into_source() {
            Some(source) => thread = source,
            None => break,
        }
    }
    Ok(ToolLookup::Absent)
}

async fn run_handler(handler: Handler, channel: Arc<ReplyChannel>, params: Box<RawValue>) {
    // First, so that its destructor replies if the subscriber panics.
    let incoming = RawIncoming::new(channel, params);
    let span = tracing::debug_span!(
        "callback",
        method = incoming.method(),
        thread = field::Empty,
        turn = field::Empty
    );
    Members::record_ids(&span, &incoming.params);
    run_in_span(span, pin!(async { handler(incoming).await })).await;
}

fn open_channel(
    table: &mut Table,
    thread: &ThreadId,
    id: Id,
    view_key: Option<u64>,
) -> Option<Arc<ReplyChannel>> {
    let request = table.threads.get_mut(thread)?.requests.get_mut(&id)?;
    let cancellation = CancellationToken::new();
    request.cancellation = Some(cancellation.clone());
    request.view_key = view_key;
    Some(Arc::new(ReplyChannel {
        router: table.router.clone(),
        thread: thread.clone(),
        request_id: id.0,
        method: request.method.clone(),
        cancellation,
    }))
}

/// Edits the prompts in the views of `thread`, or else in those of its ancestor.
fn edit_shown_prompts(table: &Table, thread: &ThreadId, edit: impl Fn(&mut BTreeMap<u64, Prompt>)) {
    let entry = table.threads.get(thread);
    let ancestor = entry.and_then(|entry| table.threads.get(entry.ancestor()?));
    let viewed = entry.filter(|entry| !entry.views.is_empty()).or(ancestor);
    for view in viewed.iter().flat_map(|entry| &entry.views) {
        view.send_modify(&edit);
    }
}

/// Wakes the views of the ancestor of `thread`, if a request of `method` can change their activity.
fn notify_ancestor_views(table: &Table, thread: &ThreadId, method: &str) {
    if RequestKind::from_method(method).is_prompt()
        && let Some(ancestor) = table.threads.get(thread).and_then(|it| it.ancestor())
    {
        edit_shown_prompts(table, ancestor, |_| {});
    }
}

/// Returns the kind of a prompt that a sub-agent of `thread` waits on, in a handler or in a view.
pub(super) fn find_sub_agent_prompt(table: &Table, thread: &ThreadId) -> Option<RequestKind> {
    let sub_agents = table.threads.get(thread)?.sub_agents.iter();
    let ports = sub_agents
        .filter_map(|id| table.threads.get(id))
        .flat_map(|it| it.requests.values());
    let offered = ports.filter(|it| it.cancellation.is_some());
    offered
        .map(|it| RequestKind::from_method(&it.method))
        .find(|it| it.is_prompt())
}

/// Adds request `id` to the views. Fails, and gives the request up, if it does not deserialize.
pub(super) fn show_prompt(
    table: &mut Table,
    thread: &ThreadId,
    id: Id,
) -> Result<(), (OtherMessage, DecodeError)> {
    let key = table.ids.allocate_id().0;
    let Some(channel) = open_channel(table, thread, id, Some(key)) else {
        return Ok(());
    };
    let request = &table.threads[thread].requests[&id];
    match Prompt::new(channel, &request.params) {
        Ok(prompt) => {
            edit_shown_prompts(table, thread, |prompts| {
                _ = prompts.insert(key, prompt.clone())
            });
            Ok(())
        }
        Err(cause) => {
            let method = &*request.method;
            let reason = format!("failed to deserialize the params of `{method}`: {cause}");
            let message = OtherMessage::new(method, request.params.clone());
            let result = HandlerResult::from_error(reason);
            table.queue_input(thread, StateInput::HandlerResult(id, result));
            Err((message, cause))
        }
    }
}

/// Cancels the handler of request `id`, or removes it from the views.
pub(super) fn revoke_request(table: &mut Table, thread: &ThreadId, id: Id) {
    let Some(request) = table.get_or_insert(thread).requests.get_mut(&id) else {
        return;
    };
    if let Some(cancellation) = request.cancellation.take() {
        cancellation.cancel();
    }
    let method = request.method.clone();
    if let Some(key) = request.view_key.take() {
        edit_shown_prompts(table, thread, |prompts| _ = prompts.remove(&key));
    }
    notify_ancestor_views(table, thread, &method);
}

pub(super) fn reply_to_request(table: &mut Table, thread: &ThreadId, id: Id, reply: Reply) {
    let Some(request) = table.get_or_insert(thread).requests.remove(&id) else {
        return;
    };
    let method = request.method;
    notify_ancestor_views(table, thread, &method);
    if let Some(responder) = request.responder
        && let Err(error) = send_reply(&method, responder, reply)
    {
        table.run_after_unlock(move || {
            tracing::warn!(method = &*method, %error, "failed to send a handler's result");
        });
    }
}
