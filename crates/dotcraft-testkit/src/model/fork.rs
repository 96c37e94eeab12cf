//! Threads that begin as a copy of another.

use dotcraft_wire::{methods::*, *};
use serde_json::json;

use super::{call::Call, config, headers::HeaderView, items::from_json};
use crate::{
    rejection::{Outcome, ensure, non_blank, required},
    state::{ServerState, StoredTurn, Thread},
};

impl StoredTurn {
    /// Ends the copy of a turn that had not ended where it was cut off.
    fn cut_off(&mut self, status: TurnStatus) {
        let now = Timestamp::now();
        self.header.status = status;
        self.header.completed_at.get_or_insert(now);
        for item in &mut self.items {
            item.status = ItemStatus::Completed;
            item.completed_at.get_or_insert(now);
        }
    }
}

impl Thread {
    /// The turns up to a fork point. One that runs or is copied in part becomes `cancelled`.
    fn history_until(&self, point: Option<ThreadForkPoint>) -> Outcome<Vec<StoredTurn>> {
        let mut turns = self.turns.clone();
        if let Some(running) = turns.last_mut().filter(|_| self.active.is_some()) {
            running.cut_off(TurnStatus::Cancelled);
        }
        let Some(point) = point else {
            return Ok(turns);
        };
        let index = self.turn_index(&required(point.turn_id, "forkPoint.turnId")?);
        let index = required(index, "forkPoint.turnId of one of the thread's turns")?;
        let position = point.position.unwrap_or(ForkPosition::After);
        let known = matches!(position, ForkPosition::After | ForkPosition::Before);
        ensure(known, "'forkPoint.position' must be 'after' or 'before'.")?;
        let inclusive = position == ForkPosition::After;

        let mut keeps_turn = inclusive;
        if let Some(item) = point.item_id {
            let turn = &mut turns[index];
            let found = turn.items.iter().position(|it| it.id == item);
            let found = required(found, "forkPoint.itemId of an item of that turn")?;
            let count = found + usize::from(inclusive);
            if count < turn.items.len() {
                turn.items.truncate(count);
                turn.cut_off(TurnStatus::Cancelled);
            }
            keeps_turn = count > 0;
        }
        turns.truncate(index + usize::from(keeps_turn));
        Ok(turns)
    }

    /// The history that a sub-agent inherits. Of the running turn, that is only the input.
    pub(super) fn history_until_input(&self) -> Vec<StoredTurn> {
        let mut turns = self.turns.clone();
        if let Some(running) = turns.last_mut() {
            running.items.truncate(1);
            running.header.token_usage = None;
            running.cut_off(TurnStatus::Completed);
        }
        turns
    }

    pub(super) fn inherit(&mut self, turns: Vec<StoredTurn>) {
        self.last_turn_number = turns.last().map_or(0, |turn| turn.number);
        self.turns = turns;
        for turn in &mut self.turns {
            turn.header.thread_id = self.header.id.clone();
        }
    }

    /// Adds a notice where the copied history ends, in a turn of its own if there is none.
    fn mark_fork(&mut self, parent: &ThreadId) {
        let notice: SystemNoticePayload = from_json(json!({
            "kind": "forked", "sourceThreadId": parent, "trigger": "", "mode": "",
            "tokensBefore": 0, "tokensAfter": 0, "percentLeftAfter": 0, "clearedToolResults": 0,
        }));
        if self.turns.is_empty() {
            self.push_turn(TurnStatus::Running)
                .cut_off(TurnStatus::Completed);
        }
        if let Some(turn) = self.turns.last_mut() {
            turn.push(ItemKind::SystemNotice, notice.into());
        }
    }

    pub(super) fn identity(&self) -> SessionIdentity {
        let header = &self.header;
        let user = header.user_id.clone().unwrap_or_default();
        let mut identity = SessionIdentity::builder()
            .channel_name(&header.origin_channel)
            .user_id(user)
            .build();
        identity.channel_context = header.channel_context.clone();
        identity.with_workspace_path(&header.workspace_path)
    }
}

impl ServerState {
    pub(super) fn fork_thread(
        &mut self,
        call: Call<ThreadFork>,
        params: ThreadForkParams,
    ) -> Outcome {
        let (release, ephemeral) = (self.release, params.ephemeral == Some(true));
        ensure(
            !params.extra.contains_key("excludeTurns"),
            "'excludeTurns' is no longer supported.",
        )?;
        let is_aside = [params.side_chat, params.prompt_suggestion].contains(&Some(true));
        ensure(
            ephemeral || !is_aside || !self.rules().fields_of_0_9,
            "'sideChat' and 'promptSuggestion' need 'ephemeral'.",
        )?;
        let parent = self.thread(&required(params.thread_id, "threadId")?)?;
        parent.check_not_composed("forks")?;
        let bindings = self.check_bindings(
            call.client,
            params.dynamic_tools,
            params.additional_context,
            params.additional_mcp_servers,
        )?;
        let config = match params.config {
            Some(config) => self.check_config(config)?,
            None => parent.config(),
        };
        let config = config::relocate(config, params.cwd, params.runtime_workspace_roots)?;
        let turns = parent.history_until(params.fork_point)?;
        let mut identity = params.identity.unwrap_or_else(|| parent.identity());
        let tools = bindings.fork_tools(parent);
        let parent = parent.header.clone();
        identity.channel_context = identity.channel_context.or(parent.channel_context);
        let name = non_blank(&params.display_name).map(str::to_owned);

        let thread = self.create_thread(&identity, config);
        thread.header.display_name = name.or(parent.display_name);
        thread.header.ephemeral = ephemeral;
        thread.header.history_mode = parent.history_mode;
        thread.inherit(turns);
        thread.mark_fork(&parent.id);
        thread.header.forked_from_id = Some(parent.id);
        thread.reload(release);
        thread.tools = tools;
        bindings.apply(thread);

        let id = thread.header.id.clone();
        let header = self.get_header(&id, HeaderView::Opened)?;
        let mut result = ThreadForkResult::default().with_thread(header.clone());
        result.instruction_sources = release.instruction_sources();
        self.reply_with_new_thread(call, &header, &result)
    }
}
