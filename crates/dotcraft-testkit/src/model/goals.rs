//! A thread's goal, for which the server starts turns until it is reached or its budget is spent.

use dotcraft_wire::{methods::*, *};
use serde_json::json;

use super::{
    call::Call,
    items::{from_json, merge_members},
};
use crate::{
    Message,
    rejection::{Outcome, non_blank, required},
    state::{ServerState, TurnKey},
};

const CONTINUATION: &str = "Goal continuation";

impl ServerState {
    pub(super) fn set_goal(
        &mut self,
        call: Call<ThreadGoalSet>,
        params: ThreadGoalSetParams,
    ) -> Outcome {
        let id = required(params.thread_id.clone(), "threadId")?;
        let now = Timestamp::now().as_second();
        let goal = &mut self.thread_mut(&id)?.header.goal;
        if goal.is_none() {
            required(non_blank(&params.objective), "objective")?;
        }
        let goal = goal.get_or_insert_with(|| {
            from_json(json!({
                "threadId": id, "objective": "", "status": "active", "tokensUsed": 0, "timeUsedSeconds": 0,
                "createdAt": now, "updatedAt": now,
            }))
        });
        merge_members(goal, json!(params));
        let result = from_json(json!({ "goal": goal }));
        self.reply(call, &result)?;
        self.announce_goal(&id, None);
        Ok(())
    }

    pub(super) fn get_goal(
        &mut self,
        call: Call<ThreadGoalGet>,
        params: ThreadGoalGetParams,
    ) -> Outcome {
        let goal = &self
            .thread(&required(params.thread_id, "threadId")?)?
            .header
            .goal;
        self.reply_json(call, json!({ "goal": goal }))
    }

    pub(super) fn clear_goal(
        &mut self,
        call: Call<ThreadGoalClear>,
        params: ThreadGoalClearParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let was_set = self.thread_mut(&id)?.header.goal.take().is_some();
        self.reply_json(call, json!({ "cleared": was_set }))?;
        if was_set {
            self.broadcast(&Message::notification::<ThreadGoalCleared>(&from_json(
                json!({ "threadId": id }),
            )));
        }
        Ok(())
    }

    fn announce_goal(&self, id: &ThreadId, turn: Option<&TurnId>) -> Option<()> {
        let mut params =
            from_json(json!({ "threadId": id, "goal": self.threads.get(id)?.header.goal }));
        merge_members(&mut params, json!({ "turnId": turn }));
        self.broadcast(&Message::notification::<ThreadGoalUpdated>(&params));
        Some(())
    }

    /// The goal as JSON, if it is active.
    fn find_active_goal(&self, id: &ThreadId) -> Option<serde_json::Value> {
        Some(json!(self.threads.get(id)?.header.goal.as_ref()?))
            .filter(|goal| goal["status"] == "active")
    }

    fn update_goal(&mut self, run: &TurnKey, members: serde_json::Value) -> Option<()> {
        self.running(run)?;
        merge_members(
            self.threads.get_mut(&run.thread)?.header.goal.as_mut()?,
            members,
        );
        self.announce_goal(&run.thread, Some(&run.turn))
    }

    pub(super) fn charge_goal(&mut self, run: &TurnKey, tokens: i64) -> Option<()> {
        let goal = self.find_active_goal(&run.thread)?;
        let tokens_used = goal["tokensUsed"].as_i64()?.saturating_add(tokens);
        let is_spent = goal["tokenBudget"]
            .as_i64()
            .is_some_and(|budget| tokens_used >= budget);
        self.update_goal(
            run,
            json!({ "tokensUsed": tokens_used, "status": is_spent.then_some("budgetLimited") }),
        )
    }

    pub(crate) fn complete_goal(&mut self, run: &TurnKey) -> Option<()> {
        self.update_goal(run, json!({ "status": "complete" }))
    }

    /// Starts the next turn for an active goal, if the thread is idle after a completed turn.
    pub(super) fn continue_goal(&mut self, id: &ThreadId) -> Option<()> {
        self.find_active_goal(id)?;
        let thread = self.threads.get(id)?;
        thread.check_active().and(thread.check_idle()).ok()?;
        let mut input = self.create_server_input(id, CONTINUATION)?;
        (input.trigger_kind, input.trigger_label) =
            (Some(TriggerKind::Goal), Some(CONTINUATION.to_owned()));
        input.trigger_ref_id = Some(format!("goal_of_{id}"));
        if !self.rules().goal_turns_have_input {
            input.native_input_parts.clear();
        }
        let run = self.create_turn(None, input, None).ok()?;
        self.launch(&run);
        Some(())
    }
}
