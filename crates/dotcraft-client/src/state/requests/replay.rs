//! Keeps running tool calls, shown prompts and their replies through a disconnect.
//!
//! Such a request is *detached* until the server replays it on a later connection. The replay takes
//! over its id, so the tool or the view that has it never notices.

use dotcraft_wire::ThreadResumeCurrentState;

use super::{
    dispatch::{ReplayStage, ReplayWait, Requests},
    table::{OpenRequest, Status},
};
use crate::{
    callbacks::RequestKind,
    state::{Call, Context, Id, Reply, timer::EVENT_DELAY},
    timeout::LATE_RESPONSE_TIMEOUT,
};

impl Requests {
    /// Returns the detached request that `message` replays.
    pub(crate) fn find_detached(&self, message: &OpenRequest) -> Option<Id> {
        let (turn, key) = (message.turn.as_ref()?, message.key.as_ref()?);
        let candidates = self.table.list_by_key(message.kind, turn, key);
        candidates
            .into_iter()
            .rfind(|id| self.table.detached.contains(id))
    }

    pub(in crate::state) fn on_disconnected(&mut self, cx: &mut Context) {
        for id in self.table.list_matching(|_| true) {
            let survives = self.table.get(id).is_some_and(|(request, status)| {
                let is_kept = match status {
                    Status::Shown | Status::Replied | Status::Declined => true,
                    Status::Offered => request.message.kind == RequestKind::ToolCall,
                    _ => false,
                };
                is_kept && request.is_replayable
            });
            if survives {
                self.table.detached.insert(id);
            } else {
                self.revoke_request(id, Reply::NoResponse, cx);
            }
        }
        self.record_activity(self.table.has_status(Status::Shown).then_some(cx.now));
        self.awaits_approval = false;
        self.replay_wait = None;
    }

    /// Notes the tool calls that the server is about to replay to a newly attached connection.
    pub(in crate::state) fn on_attached(&mut self, state: &ThreadResumeCurrentState) {
        let items = state.active_items.iter().flatten();
        let calls = items.filter_map(|item| item.dynamic_tool_call());
        self.replayed_call_ids = calls.map(|call| call.call_id.clone()).collect();
    }

    /// Revokes the detached requests once it is clear that they will not be replayed.
    pub(in crate::state) fn advance_replay_wait(
        &mut self,
        has_feed_failed: bool,
        cx: &mut Context,
    ) {
        if self.table.detached.is_empty() || cx.release.is_none() {
            self.replay_wait = None;
            return;
        }
        let wait = self.replay_wait.get_or_insert(ReplayWait {
            stage: ReplayStage::AwaitingFeed,
            expires_at: cx.now + LATE_RESPONSE_TIMEOUT,
        });
        match wait.stage {
            _ if has_feed_failed || wait.expires_at <= cx.now => self.revoke_detached(cx),
            ReplayStage::AwaitingFeed if cx.has_feed => {
                wait.stage = ReplayStage::AwaitingReplays(cx.now + EVENT_DELAY);
            }
            ReplayStage::AwaitingReplays(until) if until <= cx.now => {
                wait.stage = ReplayStage::Confirming;
                cx.call(Call::CheckPrompts {
                    prompts: self.table.detached.iter().copied().collect(),
                    is_prompted: false,
                });
            }
            _ => {}
        }
    }

    /// Applies the completion of a round trip that was made for request `id`.
    pub(super) fn on_round_trip(&mut self, id: Id, cx: &mut Context) {
        let stage = self.replay_wait.as_ref().map(|wait| wait.stage);
        if stage == Some(ReplayStage::Confirming) && self.table.detached.contains(&id) {
            self.revoke_request(id, Reply::NoResponse, cx);
        } else if let Some((_, Status::Declining)) = self.table.get(id) {
            self.table.set_status(id, Status::Declined);
        }
    }

    pub(in crate::state) fn revoke_detached(&mut self, cx: &mut Context) {
        while let Some(id) = self.table.detached.pop_first() {
            self.revoke_request(id, Reply::NoResponse, cx);
        }
        self.replay_wait = None;
    }
}
