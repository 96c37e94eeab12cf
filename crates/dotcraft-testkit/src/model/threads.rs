//! Starting, resuming and reading a thread.

use dotcraft_wire::{methods::*, *};

use super::{
    call::Call,
    config,
    headers::{HeaderView, create_notification},
};
use crate::{
    Message,
    rejection::{Outcome, ensure},
    state::{Audience, ClientId, Outbound, ServerState, is_hidden},
};

impl ServerState {
    /// Responds to the request that created a thread, and then sends its caller `thread/started`.
    pub(super) fn reply_with_new_thread<M: Request>(
        &mut self,
        call: Call<M>,
        header: &SessionThread,
        result: &M::Result,
    ) -> Outcome {
        let client = call.client;
        // The caller of a fork also gets the broadcast.
        self.announce_start(
            &header.id,
            header.forked_from_id.is_none().then_some(client),
        )?;
        self.attach(client, &header.id);
        self.reply(call, result)?;
        // This copy ignores the client's opt-outs.
        let started = create_notification::<ThreadStarted>(header.clone());
        self.send(client, Outbound::Message(started));
        self.sync_mcp_servers(&header.id);
        Ok(())
    }

    /// The fake knows no channel adapters, and only they may name a chat.
    fn check_no_chat(&self, chat: Option<ChannelChat>) -> Outcome {
        ensure(
            chat.is_none() || !self.rules().fields_of_0_9,
            "'chat' is accepted only from a channel adapter.",
        )
    }

    pub(super) fn start_thread(
        &mut self,
        call: Call<ThreadStart>,
        mut params: ThreadStartParams,
    ) -> Outcome {
        self.release.fit_thread_start(&mut params);
        self.check_composition(call.client, &params)?;
        let history = params.history_mode.unwrap_or(HistoryMode::Server);
        let known = matches!(history, HistoryMode::Server | HistoryMode::Client);
        ensure(known, "'historyMode' must be 'server' or 'client'.")?;
        self.check_no_chat(params.chat)?;
        let bindings = self.check_bindings(
            call.client,
            params.dynamic_tools,
            params.additional_context,
            params.additional_mcp_servers,
        )?;
        let config = self.check_config(params.config.unwrap_or_default())?;
        let config = config::relocate(config, params.cwd, params.runtime_workspace_roots)?;

        let thread = self.create_thread(&params.identity, config);
        thread.header.display_name = params.display_name;
        thread.header.ephemeral = params.ephemeral == Some(true);
        thread.header.history_mode = history;
        thread.is_composed = params.composition.is_some();
        thread.header.source.spawned_from_thread_id = params.spawned_from_thread_id;
        bindings.apply(thread);

        let id = thread.header.id.clone();
        let mut result = ThreadStartResult::new(self.get_header(&id, HeaderView::Opened)?);
        result.instruction_sources = self.release.instruction_sources();
        result.composition_applied = params.composition.map(|_| true);
        self.reply_with_new_thread(call, &result.thread, &result)
    }

    pub(super) fn resume_thread(
        &mut self,
        call: Call<ThreadResume>,
        params: ThreadResumeParams,
    ) -> Outcome {
        let (client, id, attaches) = (call.client, params.thread_id, self.rules().attaches);
        let thread = self.thread(&id)?;
        if thread.header.status != ThreadStatus::Paused {
            thread.check_active()?;
        }
        if params
            .dynamic_tools
            .as_ref()
            .is_some_and(|it| !it.is_empty())
        {
            thread.check_not_composed("dynamic tools")?;
        }
        self.check_no_chat(params.chat)?;
        let bindings = self.check_bindings(
            client,
            params.dynamic_tools,
            params.additional_context,
            params.additional_mcp_servers,
        )?;
        let config = config::relocate(thread.config(), params.cwd, params.runtime_workspace_roots)?;
        let first_page = params.initial_turns_page.filter(|_| attaches);
        let first_page = first_page
            .map(|page| self.initial_turns_page(client, &id, page))
            .transpose()?;

        self.set_status(&id, ThreadStatus::Active)?;
        self.change_config(&id, config)?;
        let thread = self.thread_mut(&id)?;
        bindings.apply(thread);

        let is_newly_loaded = thread.load();
        let header = self.get_header(&id, HeaderView::Broadcast)?;
        if attaches && is_newly_loaded {
            self.announce(&id, &self.release.runtime_changed(&header));
        }
        let channel = header.origin_channel.clone();
        let resumed = ThreadNotification::new(header).with_resumed_by(channel);
        self.publish::<ThreadResumed>(&id, Audience::Everyone, &resumed);

        let mut result = ThreadResumeResult::new(self.get_header(&id, HeaderView::Opened)?);
        result.instruction_sources = self.release.instruction_sources();
        result.initial_turns_page = first_page;
        self.attach(client, &id);
        if attaches {
            self.add_snapshot(client, &mut result)?;
        }
        self.reply(call, &result)?;
        if !self.has_feed(client, &id) {
            let name = self.client(client).map_or("", |client| client.name());
            let resumed = ThreadNotification::new(result.thread).with_resumed_by(name);
            self.notify(client, &Message::notification::<ThreadResumed>(&resumed));
        }
        self.replay_prompts(client, &id);
        self.replay_tool_calls(client, &id);
        self.sync_mcp_servers(&id);
        Ok(())
    }

    /// Describes the moment at which a feed begins.
    fn add_snapshot(&self, client: ClientId, result: &mut ThreadResumeResult) -> Outcome {
        let thread = self.thread(&result.thread.id)?;
        let mut state = ThreadResumeCurrentState::new(0, self.pending_requests(&thread.header.id));
        if let Some(turn) = thread.turns.last() {
            let hidden_too = self.declares(client, |it| it.tool_execution_lifecycle);
            let is_shown = |item: &&SessionItem| hidden_too || !is_hidden(item);
            let open = turn
                .items
                .iter()
                .filter(|item| item.completed_at.is_none())
                .filter(is_shown);
            let open: Vec<_> = open.cloned().collect();
            state.active_items = (!open.is_empty()).then_some(open);
            state.item_count = turn.items.iter().filter(is_shown).count() as i64;
            let streamed = thread
                .active
                .iter()
                .flat_map(|active| &active.work.streamed_arguments);
            let streamed =
                streamed.map(|(index, json)| (turn.items[*index].id.to_string(), json.clone()));
            state.tool_arguments =
                Some(std::collections::BTreeMap::from_iter(streamed)).filter(|it| !it.is_empty());
            state.turn_id = Some(turn.header.id.clone());
            state.turn_status = Some(turn.header.status.clone());
        }
        if !thread.header.ephemeral {
            let is_settled = thread.active.is_none() && state.active_items.is_none();
            result.items_revision = self.get_items_revision(thread).filter(|_| is_settled);
            (result.turns_backwards_cursor, result.items_backwards_cursor) =
                thread.backwards_cursors().unzip();
        }
        result.current_state = Some(state);
        Ok(())
    }

    pub(super) fn read_thread(
        &mut self,
        call: Call<ThreadRead>,
        params: ThreadReadParams,
    ) -> Outcome {
        self.read_stored_thread(&params.thread_id)?;
        let header = self.get_header(&params.thread_id, HeaderView::Read)?;
        self.reply(call, &ThreadReadResult::new(header))
    }
}
