//! Ends the requests that no longer need this client's answer.

use dotcraft_transport::Id as RpcId;
use dotcraft_wire::{ErrorCode, Notification, SessionItem, ThreadRuntimeState, TurnId};

use super::{
    dispatch::{Requests, create_abstention},
    table::{OpenRequest, Status},
};
use crate::{
    callbacks::RequestKind,
    events::{ending_of, has_turn, runtime_of},
    release::Capability,
    state::{Action, Call, Context, Id, Reply},
};

impl Requests {
    pub(in crate::state) fn on_notification(
        &mut self,
        notification: &Notification,
        cx: &mut Context,
    ) {
        match notification {
            Notification::ItemApprovalResolved(resolved)
            | Notification::ItemToolRequestUserInputResolved(resolved)
            | Notification::ItemCompleted(resolved) => self.on_item_completed(&resolved.item, cx),
            Notification::ServerRequestResolved(resolved) => {
                let rpc_id = RpcId::Number(resolved.request_id);
                for id in self.table.list_matching(|it| it.rpc_id == rpc_id) {
                    // The `rpc_id` of a detached request belongs to an earlier connection.
                    if !self.table.detached.contains(&id) {
                        self.cancel_request(id, cx);
                    }
                }
            }
            other => {
                if let Some(end) = ending_of(other) {
                    self.on_turn_ended(&end.turn.id, cx);
                } else if let Some(runtime) = runtime_of(other) {
                    self.on_runtime_broadcast(runtime, cx);
                }
            }
        }
    }

    fn on_item_completed(&mut self, item: &SessionItem, cx: &mut Context) {
        let (kind, key) = if let Some(approval) = item.approval_response() {
            (RequestKind::Approval, &approval.request_id)
        } else if let Some(answer) = item.user_input_response() {
            (RequestKind::Question, &answer.request_id)
        } else if let Some(call) = item.dynamic_tool_call() {
            (RequestKind::ToolCall, &call.call_id)
        } else {
            return;
        };
        for id in self.table.list_by_key(kind, &item.turn_id, key) {
            self.cancel_request(id, cx);
        }
    }

    /// Broadcasts arrive even while the feed is blocked or closed. They are not ordered with it, so
    /// `runtime` may describe an earlier prompt, and only triggers a read.
    fn on_runtime_broadcast(&mut self, runtime: &ThreadRuntimeState, cx: &mut Context) {
        self.awaits_approval = runtime.waiting_on_approval == Some(true);
        let may_have_ended = !cx.has_feed && !has_turn(runtime);
        let prompts = self.table.list_matching(|request| {
            (request.expires && !self.awaits_approval) || (may_have_ended && request.turn.is_some())
        });
        if !prompts.is_empty() {
            self.unverified_approvals.clone_from(&prompts);
            cx.call(Call::CheckPrompts {
                prompts,
                is_prompted: true,
            });
        }
    }

    /// Applies the result of [`Call::CheckPrompts`]. Returns true if the server may be waiting for
    /// a later approval, which is then blocked in the feed behind one that is open here.
    pub(in crate::state) fn on_prompts_checked(
        &mut self,
        prompts: Vec<Id>,
        is_prompted: bool,
        runtime: &ThreadRuntimeState,
        cx: &mut Context,
    ) -> bool {
        let is_idle = runtime.running == Some(false) && !has_turn(runtime);
        let is_answered = is_prompted && runtime.waiting_on_approval != Some(true);
        for id in prompts {
            if is_idle || (is_answered && self.is_expiring(id)) {
                self.cancel_request(id, cx);
            } else {
                self.on_round_trip(id, cx);
            }
        }
        let mut unverified = self.unverified_approvals.iter();
        is_prompted && unverified.any(|id| self.is_expiring(*id))
    }

    fn is_expiring(&self, id: Id) -> bool {
        let request = self.table.get(id);
        request.is_some_and(|(request, _)| request.message.expires)
    }

    /// A server whose approvals expire blocks even the end of the turn until it has a reply.
    pub(in crate::state) fn on_interrupted(&mut self, turn: TurnId, cx: &mut Context) {
        let approvals = self.table.list_matching(|request| {
            request.kind == RequestKind::Approval && request.turn.as_ref() == Some(&turn)
        });
        for id in approvals {
            self.revoke_request(id, Reply::Cancel, cx);
        }
        self.interrupted_turn = Some(turn);
    }

    pub(in crate::state) fn on_turn_ended(&mut self, turn: &TurnId, cx: &mut Context) {
        self.cancel_matching(|request| request.turn.as_ref() == Some(turn), cx);
        self.interrupted_turn.take_if(|it| it == turn);
        self.replayed_call_ids.clear();
    }

    pub(in crate::state) fn cancel_matching(
        &mut self,
        predicate: impl Fn(&OpenRequest) -> bool,
        cx: &mut Context,
    ) {
        for id in self.table.list_matching(predicate) {
            self.cancel_request(id, cx);
        }
    }

    /// Ends the tool calls of other clients' turns, which would otherwise wait for this connection
    /// permanently. A call in our own turn stays open, for the process that resumes the thread.
    pub(in crate::state) fn on_closing(&mut self, cx: &mut Context) {
        for id in self
            .table
            .list_matching(|it| it.kind == RequestKind::ToolCall)
        {
            let request = self.table.get(id);
            if request.is_some_and(|(it, _)| it.is_replayable && !self.is_in_own_turn(it)) {
                self.cancel_request(id, cx);
            }
        }
    }

    /// Releases the prompts, since the events that would resolve them are about to stop.
    pub(in crate::state) fn on_unfollowed(&mut self, cx: &mut Context) {
        let errors_abstain = cx.has(Capability::PersistentPrompts);
        for id in self.table.list_matching(|it| it.kind.is_prompt()) {
            let Some((request, _)) = self.table.get(id) else {
                continue;
            };
            match request.message.kind {
                _ if self.is_in_own_turn(request) => self.cancel_request(id, cx),
                // The server sends it only once, and a later resume may install a handler for it.
                RequestKind::Approval if request.message.expires => {
                    self.table.set_status(id, Status::Parked);
                    cx.emit_action(Action::Revoke(id));
                }
                RequestKind::Question if !errors_abstain => {
                    self.revoke_request(id, Reply::NoResponse, cx);
                }
                // After an error, the server sends the prompt again on the next resume.
                _ => self.revoke_request(id, create_abstention(ErrorCode::INTERNAL_ERROR), cx),
            }
        }
    }
}
