//! Gives messages the shape that a release has.

use std::{fmt, time::Duration};

use dotcraft_wire::{methods::*, *};
use serde_json::json;

use crate::{Message, Release};

/// Sets optional fields to `None`.
macro_rules! clear {
    ($value:ident: $($field:ident),+) => {{ $($value.$field = None;)+ }};
}

pub(crate) const OUTPUTS: [&str; 3] = ["none", "summary", "full"];

const SUB_AGENT_FLAGS: [&str; 5] = [
    "supportsClose",
    "supportsFollowupTask",
    "supportsResume",
    "supportsSendInput",
    "supportsSendMessage",
];

impl Release {
    /// The initiator of a client's turn whose input names no sender.
    pub(crate) fn create_initiator(self, client_name: &str) -> TurnInitiatorContext {
        let (channel, default_user) = match client_name {
            _ if !self.rules().names_origin => ("cli", client_name),
            "dotcraft-cli" => ("cli", "local"),
            "dotcraft-acp" => ("acp", "local"),
            "dotcraft-desktop" | "dotcraft-mobile" | "oratorio" => (client_name, "local"),
            _ => ("api", "local"),
        };
        TurnInitiatorContext::new(channel).with_user_id(default_user)
    }

    pub(crate) fn has_input_kind(self, kind: &InputKind) -> bool {
        match kind {
            InputKind::CommandRef => self.rules().command_ref,
            InputKind::ContextRef => self.rules().context_ref,
            _ => true,
        }
    }

    pub(crate) fn approval_timeout(self, config: &ThreadConfiguration) -> Option<Duration> {
        let seconds = config.approval_timeout_seconds.unwrap_or(300);
        let timeout = Duration::from_secs(seconds.unsigned_abs());
        self.rules().approvals_expire.then_some(timeout)
    }

    pub(crate) fn runtime_changed(self, thread: &SessionThread) -> Message {
        let (id, mut runtime) = (&thread.id, thread.runtime.clone());
        if !self.rules().broadcasts_queue_paused {
            clear!(runtime: queue_paused);
        }
        if self.has_method(ThreadRuntimeChanged::NAME) {
            let params = ThreadRuntimeChangedParams::default().with_thread_id(id);
            return Message::notification::<ThreadRuntimeChanged>(&params.with_runtime(runtime));
        }
        let params = ThreadStatusChangedNotification::default().with_thread_id(id);
        Message::notification::<ThreadStatusChanged>(&params.with_runtime(runtime))
    }

    /// The notification of a change of `status`.
    pub(crate) fn status_changed(self, thread: &SessionThread, previous: ThreadStatus) -> Message {
        let id = &thread.id;
        if !self.has_method(ThreadArchived::NAME) {
            let params = ThreadStatusChangedNotification::default().with_thread_id(id);
            let params = params
                .with_previous_status(previous)
                .with_new_status(thread.status.clone());
            Message::notification::<ThreadLifecycleChanged>(&params)
        } else if thread.status == ThreadStatus::Archived {
            Message::notification::<ThreadArchived>(&ThreadArchivedNotification::new(id))
        } else {
            Message::notification::<ThreadUnarchived>(&ThreadUnarchivedNotification::new(id))
        }
    }

    pub(crate) fn instruction_sources(self) -> Option<Vec<String>> {
        self.rules().instruction_sources.then(Vec::new)
    }

    pub(crate) fn fit_capabilities(self, capabilities: &mut ServerCapabilities) {
        capabilities.thread_subscriptions = (!self.rules().attaches).then_some(true);
        if self == Self::V0_5_9 {
            capabilities.inline_visualizations = capabilities.visualizations.take();
        }
    }

    pub(crate) fn fit_thread_start(self, params: &mut ThreadStartParams) {
        if !self.rules().ephemeral_start {
            clear!(params: ephemeral);
        }
        if !self.rules().composition {
            clear!(params: composition);
        }
        if !self.rules().checks_history_mode {
            params.history_mode = known(&params.history_mode, &["client"]);
        }
    }

    pub(crate) fn fit_turn_start(self, params: &mut TurnStartParams) {
        if !self.rules().turn_settings {
            clear!(params: mode, model, provider_id, reasoning, speed);
        }
        if !self.rules().turn_policy {
            clear!(params: approval_policy);
        }
    }

    pub(crate) fn fit_turns_list(self, params: &mut ThreadTurnsListParams) {
        if !self.rules().items_view {
            clear!(params: items_view, summary_tools);
        }
    }

    pub(crate) fn fit_turns_page(self, page: &mut ThreadTurnsListResult) {
        if !self.rules().fields_of_0_9 {
            clear!(page: backwards_cursor);
        }
    }

    fn fit_parts(self, parts: &mut Vec<InputPart>) {
        parts.retain(|part| self.has_input_kind(&part.kind));
        for part in parts {
            if !self.rules().context_ref {
                clear!(part: context);
            }
            if !self.rules().command_ref {
                clear!(part: args_text, raw_text);
            }
        }
    }

    pub(crate) fn fit_queued(self, queued: &mut QueuedTurnInput) {
        self.fit_parts(&mut queued.native_input_parts);
        self.fit_parts(&mut queued.materialized_input_parts);
        if !self.rules().message_ids {
            clear!(queued: client_user_message_id);
        }
        if let Some(sender) = &mut queued.sender
            && !self.rules().fields_of_0_9
        {
            clear!(sender: direct_target);
        }
    }

    pub(crate) fn fit_runtime(self, runtime: &mut ThreadRuntimeState) {
        if !self.rules().cancellation_pauses_queue {
            clear!(runtime: queue_paused);
        }
    }

    /// Reads a header that any release may have stored.
    pub(crate) fn fit_header(self, header: &mut SessionThread) {
        if header.status == ThreadStatus::Paused && !self.has_method(ThreadPause::NAME) {
            header.status = ThreadStatus::Active;
        }
        if let Some(config) = &mut header.configuration
            && let Some(policy @ (ApprovalPolicy::Interrupt | ApprovalPolicy::Deny)) =
                &mut config.approval_policy
        {
            *policy = self.rules().refusing_policy.into();
        }
        for queued in &mut header.queued_inputs {
            self.fit_queued(queued);
        }
        if let Some(plan) = &mut header.plan {
            self.fit_plan(plan);
        }
        if let Some(source) = &mut header.source.sub_agent {
            self.fit_sub_agent(source);
        }
    }

    /// The flags are plain `bool`s in Rust, so only by way of JSON can they be left out.
    fn fit_sub_agent(self, source: &mut SubAgentThreadSource) {
        let mut json = json!(source);
        if let Some(members) = json.as_object_mut() {
            for flag in SUB_AGENT_FLAGS {
                match self.rules().sub_agent_flags {
                    true => members.insert(flag.to_owned(), true.into()),
                    false => members.remove(flag),
                };
            }
        }
        *source = serde_json::from_value(json).expect("a source decodes without its flags");
    }

    pub(crate) fn fit_plan(self, plan: &mut SessionPlan) {
        if self >= Self::V0_23_0 {
            plan.intro.get_or_insert_default();
        }
        if !self.rules().active_forms {
            let todos = plan.todos.iter_mut();
            todos.for_each(|todo| clear!(todo: active_form));
        }
    }

    pub(crate) fn fit_turn(self, turn: &mut SessionTurn) {
        if !self.rules().fields_of_0_9 {
            clear!(turn: http_status, provider_error);
        }
        if !self.rules().turn_triggers {
            clear!(turn: turn_trigger, root_thread_id, root_turn_id);
        }
    }

    pub(crate) fn fit_item(self, item: &mut SessionItem) {
        let rules = self.rules();
        match &mut item.payload {
            Some(ItemPayload::AgentMessage(message)) => {
                message.delivery_mode.take_if(|_| !rules.side_messages);
                message.phase.take_if(|_| !rules.fields_of_0_12);
            }
            Some(ItemPayload::UserMessage(message)) => {
                let parts = [
                    &mut message.native_input_parts,
                    &mut message.materialized_input_parts,
                ];
                for parts in parts.into_iter().flatten() {
                    self.fit_parts(parts);
                }
                if !rules.message_ids {
                    clear!(message: client_user_message_id);
                }
            }
            Some(ItemPayload::ApprovalRequest(request)) => {
                if !rules.fields_of_0_9 {
                    clear!(request: target_label);
                }
                request.call_id.take_if(|_| !rules.approvals_name_call);
                request.shell.take_if(|_| !rules.shell_approval_details);
                let expires_at = request.expires_at.unwrap_or(item.created_at);
                request.expires_at = rules.approvals_expire.then_some(expires_at);
            }
            Some(ItemPayload::UserInputRequest(request)) => {
                request.is_blocking = self.is_blocking(request.is_blocking);
            }
            _ => {}
        }
    }

    pub(crate) fn is_blocking(self, blocking: Option<bool>) -> Option<bool> {
        let blocking = blocking.unwrap_or(true);
        self.rules().fields_of_0_9.then_some(blocking)
    }

    pub(crate) fn fit_elicitation(self, params: &mut McpServerElicitationRequestParams) {
        if !self.rules().shares_elicitations {
            clear!(params: thread_id, turn_id);
        }
    }

    pub(crate) fn fit_model(self, model: &mut ModelCatalogItem) {
        // The context window became a number of tokens in the release that added
        // `developerInstructions`, so that rule stands for both.
        let counts = self.rules().developer_instructions;
        model
            .context_window
            .take_if(|window| matches!(window, ModelContextWindow::Tokens(_)) != counts);
        if !self.rules().fields_of_0_9 {
            clear!(model: display_name, is_default);
        }
        if !self.rules().fields_of_0_12 {
            clear!(model: default_protocol, input_modalities);
            clear!(model: max_output_tokens, pricing, supported_protocols);
            if let Some(reasoning) = &mut model.reasoning {
                clear!(reasoning: default_enabled);
            }
        }
    }

    pub(crate) fn policies(self) -> [&'static str; 4] {
        let refusing = self.rules().refusing_policy;
        ["default", "prompt", "autoApprove", refusing]
    }

    pub(crate) fn fit_config(self, config: &mut ThreadConfiguration) {
        let rules = self.rules();
        config.extra.clear();
        if !rules.approvals_expire {
            clear!(config: approval_timeout_seconds);
        }
        match rules.developer_instructions {
            true => clear!(config: context_window),
            false => clear!(config: developer_instructions),
        }
        if !rules.memory_settings {
            clear!(config: auto_compact_window, shared_memory);
        }
        if !rules.goals_setting {
            clear!(config: goals);
        }
        if !rules.code_mode_namespaces {
            clear!(config: code_mode_excluded_namespaces);
        }
        if rules.fields_of_0_9 {
            let policies = config.skills_policy.iter_mut();
            policies.for_each(|policy| clear!(policy: allow_manage, preload));
        } else {
            let servers = config.mcp_servers.iter_mut().flatten();
            servers.for_each(|server| clear!(server: oauth));
        }

        // The server ignores case, and silently replaces a word that it does not know.
        config.approval_policy = known(&config.approval_policy, &self.policies());
        config.speed = known(&config.speed, rules.speeds);
        if let Some(reasoning) = &mut config.reasoning {
            reasoning.enabled.get_or_insert(false);
            reasoning.effort =
                known(&reasoning.effort, rules.efforts).or(Some(ReasoningEffort::Medium));
            reasoning.output = known(&reasoning.output, &OUTPUTS).or(Some(ReasoningOutput::Full));
        }
    }
}

/// The one of `words` that `value` spells, in any case.
pub(crate) fn known<T: fmt::Display + From<&'static str>>(
    value: &Option<T>,
    words: &[&'static str],
) -> Option<T> {
    let value = value.as_ref()?.to_string();
    let word = words.iter().find(|word| word.eq_ignore_ascii_case(&value));
    word.map(|word| T::from(word))
}
