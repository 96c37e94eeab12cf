//! Offers requests to the application, and turns its results, or their absence, into replies.

use std::{mem, time::Duration};

use dotcraft_wire::{ErrorCode, ServerError, TurnId};
use rustc_hash::FxHashSet;
use tokio::time::Instant;

use super::table::{OpenRequest, Request, RequestTable, Status, UnhandledReason};
use crate::{
    callbacks::{HandlerResult, RequestKind},
    release::Capability,
    state::{Action, Call, Context, Id, Reply},
};

/// How long a tool call stays [`Status::Pending`] or [`Status::Unclaimed`].
const TOOL_CALL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Requests {
    pub(super) table: RequestTable,
    /// The turn that this client's input has opened.
    own_turn: Option<TurnId>,
    /// The turn of this sub-agent that one of our turns has requested.
    delegated_turn: Option<TurnId>,
    is_watched: bool,
    /// When a handler or view last finished with a request.
    pub(super) last_activity: Option<Instant>,
    pub(super) interrupted_turn: Option<TurnId>,
    /// The latest runtime broadcast had `waitingOnApproval`.
    pub(super) awaits_approval: bool,
    /// The approvals that were open when a broadcast last lacked `waitingOnApproval`.
    pub(super) unverified_approvals: Vec<Id>,
    /// The `callId`s of the tool calls that were in progress when the feed opened.
    pub(super) replayed_call_ids: FxHashSet<String>,
    /// Set while connected, for as long as there are detached requests.
    pub(super) replay_wait: Option<ReplayWait>,
}

/// The wait for the server to replay the detached requests.
pub(super) struct ReplayWait {
    pub(super) stage: ReplayStage,
    /// When the wait ends even if the feed has not opened.
    pub(super) expires_at: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReplayStage {
    AwaitingFeed,
    /// The feed is open, and replays follow its opening until this instant.
    AwaitingReplays(Instant),
    /// A round trip is in progress, after which no replay can still be in transit.
    Confirming,
}

impl Requests {
    pub(crate) fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    pub(crate) fn is_own_turn(&self, turn: &TurnId) -> bool {
        [&self.own_turn, &self.delegated_turn]
            .into_iter()
            .any(|own| own.as_ref() == Some(turn))
    }

    pub(super) fn is_in_own_turn(&self, request: &Request) -> bool {
        let turn = request.message.turn.as_ref();
        turn.is_some_and(|turn| self.is_own_turn(turn))
    }

    /// The turn that the newest open request names.
    pub(in crate::state) fn get_newest_turn(&self) -> Option<&TurnId> {
        self.table.get_newest()?.message.turn.as_ref()
    }

    /// When a handler or view last had a request, which is `now` if one still does.
    pub(crate) fn get_last_activity(&self, now: Instant) -> Option<Instant> {
        // A detached prompt does not count, so that an idle timeout holds through an outage.
        let is_shown = self.table.has_status(Status::Shown) && self.table.detached.is_empty();
        if is_shown || self.table.has_status(Status::Offered) {
            Some(now)
        } else {
            self.last_activity
        }
    }

    pub(in crate::state) fn record_activity(&mut self, at: Option<Instant>) {
        self.last_activity = self.last_activity.max(at);
    }

    pub(in crate::state) fn next_deadline(&self) -> Option<Instant> {
        let tool_calls = [Status::Pending, Status::Unclaimed].map(|status| {
            let (oldest, _) = self.table.get(self.table.iter_status(status).next()?)?;
            Some(oldest.received_at + TOOL_CALL_TIMEOUT)
        });
        let replay = self.replay_wait.as_ref().map(|wait| match wait.stage {
            ReplayStage::AwaitingReplays(until) => until,
            ReplayStage::AwaitingFeed | ReplayStage::Confirming => wait.expires_at,
        });
        tool_calls.into_iter().chain([replay]).flatten().min()
    }

    // Inputs

    /// `id` is that of a detached request if `message` replays it.
    pub(in crate::state) fn on_request(
        &mut self,
        id: Id,
        message: OpenRequest,
        is_parked: bool,
        cx: &mut Context,
    ) {
        if self.table.detached.remove(&id) {
            return self.on_replay(id, message, cx);
        }
        let is_replayable = match message.kind {
            _ if message.key.is_none() || message.turn.is_none() => false,
            RequestKind::ToolCall => cx.may_have(Capability::ToolCallBroadcast),
            RequestKind::Approval | RequestKind::Question => {
                cx.may_have(Capability::PersistentPrompts) && !message.expires
            }
            RequestKind::Elicitation | RequestKind::Other => false,
        };
        let key = message.key.as_ref();
        let was_in_progress = key.is_some_and(|key| self.replayed_call_ids.remove(key));
        let is_interrupted = message.kind == RequestKind::Approval
            && message.turn.is_some()
            && message.turn == self.interrupted_turn;
        let expires = message.expires;
        if expires {
            for superseded in mem::take(&mut self.unverified_approvals) {
                self.cancel_request(superseded, cx);
            }
        }
        let request = Request {
            message,
            received_at: cx.now,
            is_replayable,
            may_be_replay: is_replayable && (was_in_progress || !cx.has_feed),
            reply: None,
            was_unhandled: false,
        };
        let status = if is_parked {
            Status::Parked
        } else {
            Status::Pending
        };
        self.table.insert(id, request, status);
        if is_interrupted {
            self.send_reply(id, Reply::Cancel, cx);
        } else if expires && !self.awaits_approval {
            // An approval that was blocked behind another can arrive after its turn has ended.
            cx.call(Call::CheckPrompts {
                prompts: vec![id],
                is_prompted: false,
            });
        }
    }

    fn on_replay(&mut self, id: Id, message: OpenRequest, cx: &mut Context) {
        let Some(request) = self.table.get_mut(id) else {
            return;
        };
        request.message = message;
        request.may_be_replay = true;
        if let Some(reply) = request.reply.clone() {
            cx.emit_action(Action::Reply(id, reply));
        } else if let Some((_, Status::Declined)) = self.table.get(id) {
            self.decline_call(id, cx);
        }
    }

    pub(in crate::state) fn on_no_handler(&mut self, id: Id, cx: &mut Context) {
        // A tool that is restricted to our own turns takes the call once its turn proves to be ours.
        if let Some(request) = self.table.get_mut(id)
            && request.message.kind == RequestKind::ToolCall
            && !mem::replace(&mut request.was_unhandled, true)
        {
            return self.table.set_status(id, Status::Pending);
        }
        self.resolve_unhandled(id, UnhandledReason::NoHandler, cx);
    }

    pub(in crate::state) fn on_handler_result(
        &mut self,
        id: Id,
        result: HandlerResult,
        cx: &mut Context,
    ) {
        let Some((request, status)) = self.table.get(id) else {
            return;
        };
        self.last_activity = Some(cx.now);
        if status == Status::Shown {
            cx.emit_action(Action::Revoke(id));
        }
        let kind = request.message.kind;
        // A tool must not run twice, and a person must not be asked twice.
        let keeps_reply =
            request.is_replayable && (kind == RequestKind::ToolCall || status == Status::Shown);
        let reply = match (result, kind) {
            (HandlerResult::Answer(result), _) => Reply::Result(result),
            (HandlerResult::Failure(error), RequestKind::ToolCall) => Reply::Refusal(error.message),
            (HandlerResult::Failure(error), RequestKind::Other) => Reply::Error(error),
            (HandlerResult::Failure(_), _) => {
                return self.resolve_unhandled(id, UnhandledReason::NoAnswer, cx);
            }
            (HandlerResult::Abstention, _) => {
                return self.resolve_unhandled(id, UnhandledReason::Abstained, cx);
            }
        };
        match self.table.get_mut(id).filter(|_| keeps_reply) {
            Some(request) => {
                request.reply = Some(reply.clone());
                self.table.set_status(id, Status::Replied);
                cx.emit_action(Action::Reply(id, reply));
            }
            None => self.send_reply(id, reply, cx),
        }
    }

    /// A request can arrive before the response that makes its turn ours.
    pub(in crate::state) fn set_own_turn(&mut self, turn: Option<&TurnId>, cx: &mut Context) {
        if self.own_turn.as_ref() != turn {
            self.own_turn = turn.cloned();
            self.on_ownership_changed(cx);
        }
    }

    pub(in crate::state) fn set_delegated_turn(&mut self, turn: TurnId, cx: &mut Context) {
        self.delegated_turn = Some(turn);
        self.on_ownership_changed(cx);
    }

    fn on_ownership_changed(&mut self, cx: &mut Context) {
        // A tool that is restricted to our own turns may now take these.
        self.move_to_pending(Status::Unclaimed);
        // So may a handler that is restricted in the same way.
        for id in self
            .table
            .list_by_status(Status::Unhandled(UnhandledReason::NoHandler))
        {
            if self
                .table
                .get(id)
                .is_some_and(|(it, _)| self.is_in_own_turn(it))
            {
                self.table.set_status(id, Status::Pending);
            }
        }
        self.resolve_all_unhandled(cx);
    }

    pub(in crate::state) fn set_watched(&mut self, is_watched: bool, cx: &mut Context) {
        self.is_watched = is_watched;
        if !is_watched {
            for id in self.table.list_by_status(Status::Shown) {
                self.last_activity = Some(cx.now);
                cx.emit_action(Action::Revoke(id));
                self.resolve_unhandled(id, UnhandledReason::NoHandler, cx);
            }
        }
        self.resolve_all_unhandled(cx);
    }

    pub(in crate::state) fn unpark_requests(&mut self) {
        self.move_to_pending(Status::Parked);
    }

    pub(in crate::state) fn on_handlers_added(&mut self) {
        self.move_to_pending(Status::Parked);
        self.move_to_pending(Status::Unclaimed);
        for reason in UNHANDLED_REASONS {
            self.move_to_pending(Status::Unhandled(reason));
        }
    }

    fn move_to_pending(&mut self, status: Status) {
        for id in self.table.list_by_status(status) {
            self.table.set_status(id, Status::Pending);
        }
    }

    // Actions

    /// Offers the pending requests, and ends the unclaimed calls that have timed out.
    /// `may_be_own_turn` returns true for a turn that input of ours may turn out to have opened.
    pub(in crate::state) fn advance(
        &mut self,
        may_be_own_turn: impl Fn(&TurnId, &Context) -> bool,
        cx: &mut Context,
    ) {
        let now = cx.now;
        let is_expired = |request: &Request| request.received_at + TOOL_CALL_TIMEOUT <= now;
        for id in self.table.list_by_status(Status::Pending) {
            let must_wait = self.table.get(id).is_some_and(|(request, _)| {
                request.was_unhandled
                    && !self.is_in_own_turn(request)
                    && !is_expired(request)
                    && request
                        .message
                        .turn
                        .as_ref()
                        .is_some_and(|turn| may_be_own_turn(turn, cx))
            });
            if !must_wait {
                self.table.set_status(id, Status::Offered);
                cx.emit_action(Action::Offer(id));
            }
        }
        for id in self.table.list_by_status(Status::Unclaimed) {
            match self.table.get(id) {
                // The server would wait permanently for the lost connection, and our run with it.
                Some((request, _)) if is_expired(request) && self.is_in_own_turn(request) => {
                    self.send_reply(id, Reply::ToolUnavailable, cx);
                }
                Some((request, _)) if is_expired(request) => self.decline_call(id, cx),
                _ => {}
            }
        }
    }

    fn resolve_all_unhandled(&mut self, cx: &mut Context) {
        for reason in UNHANDLED_REASONS {
            for id in self.table.list_by_status(Status::Unhandled(reason)) {
                self.resolve_unhandled(id, reason, cx);
            }
        }
    }

    /// Decides what happens to a request that no handler has answered.
    fn resolve_unhandled(&mut self, id: Id, reason: UnhandledReason, cx: &mut Context) {
        use UnhandledReason::{Abstained, NoAnswer, NoHandler};
        let Some((request, _)) = self.table.get(id) else {
            return;
        };
        let (kind, is_own) = (request.message.kind, self.is_in_own_turn(request));
        let has_turn = request.message.turn.is_some();
        let reply = match (reason, kind) {
            // Its replay is handled as a new request.
            _ if self.table.detached.contains(&id) => Reply::NoResponse,
            (_, RequestKind::ToolCall) if request.may_be_replay => {
                return self.table.set_status(id, Status::Unclaimed);
            }
            (_, RequestKind::ToolCall) if request.is_replayable => {
                return self.decline_call(id, cx);
            }
            (NoHandler, RequestKind::ToolCall) => Reply::UnknownTool,
            (_, RequestKind::ToolCall) => Reply::Refusal("the tool returned no result".into()),
            (_, RequestKind::Other) => create_abstention(ErrorCode::METHOD_NOT_FOUND),
            (NoAnswer, _) if is_own || !has_turn => Reply::Refusal(String::new()),
            (NoHandler | Abstained, _) if self.is_watched => {
                self.table.set_status(id, Status::Shown);
                return cx.emit_action(Action::Show(id));
            }
            (NoHandler, _) if is_own => Reply::Refusal(String::new()),
            _ if kind == RequestKind::Elicitation || !has_turn => {
                create_abstention(ErrorCode::METHOD_NOT_FOUND)
            }
            _ => return self.table.set_status(id, Status::Unhandled(reason)),
        };
        self.send_reply(id, reply, cx);
    }

    /// Leaves a broadcast tool call to the other clients. A failed result would end it for them too.
    fn decline_call(&mut self, id: Id, cx: &mut Context) {
        let decline = create_abstention(ErrorCode::METHOD_NOT_FOUND);
        if !self
            .table
            .get(id)
            .is_some_and(|(it, _)| self.is_in_own_turn(it))
        {
            return self.send_reply(id, decline, cx);
        }
        // Once the decline has arrived, a disconnect of ours cannot be what keeps the call open, so
        // its replay must not time out while another client is running the tool.
        self.table.set_status(id, Status::Declining);
        cx.emit_action(Action::Reply(id, decline));
        cx.call(Call::CheckPrompts {
            prompts: vec![id],
            is_prompted: false,
        });
    }

    /// Revokes a request that this client will not answer. Some servers wait for a reply even so.
    pub(super) fn cancel_request(&mut self, id: Id, cx: &mut Context) {
        let Some((request, status)) = self.table.get(id) else {
            return;
        };
        // A declined replay stays open permanently, since the lost connection never declines. But
        // if this client lacks the tool, another may be running it.
        let must_fail = request.may_be_replay && status == Status::Offered;
        let reply = match request.message.kind {
            RequestKind::ToolCall if request.is_replayable && !must_fail => {
                create_abstention(ErrorCode::INTERNAL_ERROR)
            }
            _ => Reply::Refusal("the call was cancelled".into()),
        };
        self.revoke_request(id, reply, cx);
    }

    /// Takes a request from its handler or views, and replies unless that has been done.
    pub(super) fn revoke_request(&mut self, id: Id, reply: Reply, cx: &mut Context) {
        match self.table.get(id) {
            None => return,
            Some((_, Status::Replied | Status::Declining | Status::Declined)) => {
                return self.table.remove(id);
            }
            Some((_, Status::Offered | Status::Shown)) => self.last_activity = Some(cx.now),
            Some(_) => {}
        }
        cx.emit_action(Action::Revoke(id));
        self.send_reply(id, reply, cx);
    }

    fn send_reply(&mut self, id: Id, reply: Reply, cx: &mut Context) {
        self.table.remove(id);
        cx.emit_action(Action::Reply(id, reply));
    }
}

const UNHANDLED_REASONS: [UnhandledReason; 3] = [
    UnhandledReason::NoHandler,
    UnhandledReason::NoAnswer,
    UnhandledReason::Abstained,
];

/// A JSON-RPC error, which the server does not count as an answer.
pub(super) fn create_abstention(code: ErrorCode) -> Reply {
    Reply::Error(ServerError::new(
        code,
        "this client does not answer the request",
    ))
}
