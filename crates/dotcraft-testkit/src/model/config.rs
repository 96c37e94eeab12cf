//! Thread configuration.

use std::fmt;

use dotcraft_wire::{methods::*, *};

use super::{
    call::Call,
    models::{DEFAULT_MODEL, PROVIDER},
};
use crate::{
    Message, Release,
    rejection::{Outcome, ensure, non_blank, required, utf16_len},
    release::{OUTPUTS, known},
    state::{ServerState, Thread},
};

const MAX_DEVELOPER_INSTRUCTIONS: usize = 32 << 10;

/// The configuration as `release` stores it, with defaults for what is missing.
pub(super) fn complete(release: Release, mut config: ThreadConfiguration) -> ThreadConfiguration {
    release.fit_config(&mut config);
    for server in config.mcp_servers.iter_mut().flatten() {
        server.enabled.get_or_insert(true);
        server.transport.get_or_insert_with(|| "stdio".into());
        server.command.get_or_insert_default();
        server.arguments.get_or_insert_default();
        server.env_vars.get_or_insert_default();
        server.environment_variables.get_or_insert_default();
        server.url.get_or_insert_default();
        server.headers.get_or_insert_default();
        server.env_http_headers.get_or_insert_default();
    }
    config.mode.get_or_insert(ThreadMode::Agent);
    config
        .approval_policy
        .get_or_insert(ApprovalPolicy::Default);
    config.model.get_or_insert_with(|| DEFAULT_MODEL.to_owned());
    config.override_base_prompt.get_or_insert(false);
    config.use_tool_profile_only.get_or_insert(false);
    config
}

/// Adds the defaults that the server stores when it creates a thread or a turn selects a model.
/// `thread/config/update` adds none.
pub(super) fn capture_model_defaults(
    release: Release,
    mut config: ThreadConfiguration,
) -> ThreadConfiguration {
    config
        .provider_id
        .get_or_insert_with(|| PROVIDER.to_owned());
    config.reasoning.get_or_insert_default();
    config.speed.get_or_insert(Speed::Standard);
    config
        .context_window
        .get_or_insert_with(|| ThreadContextWindowConfig::default().with_mode("default"));
    complete(release, config)
}

/// Whether a path is absolute on some system, since the server's may not be this one.
pub(super) fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/', ..] | [b'\\', b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}

/// Keeps the working directory and roots that a request names. A root that was the working directory
/// moves with it.
pub(super) fn relocate(
    mut config: ThreadConfiguration,
    cwd: Option<String>,
    roots: Option<Vec<String>>,
) -> Outcome<ThreadConfiguration> {
    if let Some(cwd) = non_blank(&cwd) {
        let before = config.cwd.replace(cwd.to_owned());
        let roots = config.runtime_workspace_roots.iter_mut().flatten();
        for root in roots.filter(|root| Some(&**root) == before.as_ref()) {
            cwd.clone_into(root);
        }
    }
    config.runtime_workspace_roots = roots.or(config.runtime_workspace_roots);
    let mut roots = config.runtime_workspace_roots.iter().flatten();
    ensure(
        roots.all(|root| is_absolute(root)),
        "Each of 'runtimeWorkspaceRoots' must be absolute.",
    )?;
    Ok(config)
}

/// A setting of one turn. Unlike one in a configuration, it is refused if it is unknown.
fn word<T: fmt::Display + From<&'static str>>(
    value: &Option<T>,
    words: &[&'static str],
    field: &str,
) -> Outcome<Option<T>> {
    let word = known(value, words);
    let detail = format!("'{field}' must be one of: {}.", words.join(", "));
    ensure(word.is_some() == value.is_some(), &detail)?;
    Ok(word)
}

impl Thread {
    /// Stores a configuration, which also holds the working directory and the roots.
    pub(super) fn configure(&mut self, config: ThreadConfiguration) {
        let header = &mut self.header;
        header.cwd = non_blank(&config.cwd)
            .or(non_blank(&config.workspace_override))
            .unwrap_or(&header.workspace_path)
            .to_owned();
        let roots = config.runtime_workspace_roots.clone();
        header.runtime_workspace_roots = roots.unwrap_or_else(|| vec![header.cwd.clone()]);
        header.configuration = Some(config);
    }
}

impl ServerState {
    /// Reads a whole configuration that a client has sent.
    pub(super) fn check_config(&self, config: ThreadConfiguration) -> Outcome<ThreadConfiguration> {
        let config = complete(self.release, config);
        let timeout = config.approval_timeout_seconds;
        ensure(
            timeout.is_none_or(|seconds| (1..=86_400).contains(&seconds)),
            "'approvalTimeoutSeconds' must be between 1 and 86400.",
        )?;
        let instructions = config.developer_instructions.as_deref();
        ensure(
            instructions.map_or(0, utf16_len) <= MAX_DEVELOPER_INSTRUCTIONS,
            "'developerInstructions' may have at most 32768 characters.",
        )?;
        self.check_provider(&config)?;
        self.check_reasoning(&config)?;
        relocate(config, None, None)
    }

    /// The thread's configuration with the settings of a `turn/start` merged in, field by field.
    pub(super) fn merge_settings(&self, params: &TurnStartParams) -> Outcome<ThreadConfiguration> {
        let (release, mut config) = (self.release, self.thread(&params.thread_id)?.config());
        ensure(
            matches!(
                params.mode,
                None | Some(ThreadMode::Agent | ThreadMode::Plan)
            ),
            "'mode' must be 'agent' or 'plan'.",
        )?;
        let is_named = |name: &Option<String>| name.is_none() || non_blank(name).is_some();
        ensure(
            is_named(&params.provider_id) && is_named(&params.model),
            "'providerId' and 'model' must not be blank.",
        )?;
        if params.model.is_some() {
            config = capture_model_defaults(release, config);
        }
        let same_provider =
            params.provider_id.is_none() || params.provider_id == config.provider_id;
        ensure(
            same_provider || params.model.is_some(),
            "Changing 'providerId' needs 'model'.",
        )?;
        config.provider_id = params.provider_id.clone().or(config.provider_id);
        config.model = params.model.clone().or(config.model);
        config.mode = params.mode.clone().or(config.mode);
        config.speed = word(&params.speed, self.rules().speeds, "speed")?.or(config.speed);
        let policy = word(
            &params.approval_policy,
            &release.policies(),
            "approvalPolicy",
        )?;
        config.approval_policy = policy.or(config.approval_policy);
        if let Some(asked) = &params.reasoning {
            let effort = word(&asked.effort, self.rules().efforts, "reasoning.effort")?;
            let output = word(&asked.output, &OUTPUTS, "reasoning.output")?;
            let reasoning = config.reasoning.get_or_insert_default();
            reasoning.enabled = asked.enabled.or(reasoning.enabled);
            reasoning.effort = effort.or(reasoning.effort.take());
            reasoning.output = output.or(reasoning.output.take());
            release.fit_config(&mut config);
            self.check_reasoning(&config)?;
        }
        self.check_provider(&config)?;
        let roots = params.runtime_workspace_roots.clone();
        relocate(config, params.cwd.clone(), roots)
    }

    /// Stores a configuration and announces it, unless it is the one that the thread has.
    pub(super) fn change_config(&mut self, id: &ThreadId, config: ThreadConfiguration) -> Outcome {
        let thread = self.thread_mut(id)?;
        if thread.header.configuration.as_ref() == Some(&config) {
            return Ok(());
        }
        let changes_mode = thread.config().mode != config.mode;
        thread.configure(config);
        if changes_mode {
            self.announce_mode(id)?;
        }
        self.announce_update(id)
    }

    fn announce_mode(&self, id: &ThreadId) -> Outcome {
        if self.release.has_method(ThreadSettingsUpdated::NAME) {
            let mode = self.thread(id)?.config().mode.unwrap_or(ThreadMode::Agent);
            let params = ThreadSettingsUpdatedNotification::builder()
                .thread_id(id)
                .mode(mode)
                .build();
            self.announce(id, &Message::notification::<ThreadSettingsUpdated>(&params));
        }
        Ok(())
    }

    pub(super) fn update_config(
        &mut self,
        call: Call<ThreadConfigUpdate>,
        params: ThreadConfigUpdateParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let config = self.check_config(required(params.config, "config")?)?;
        self.thread_mut(&id)?.configure(config);
        self.announce_mode(&id)?;
        self.announce_update(&id)?;
        self.reply(call, &RpcEmpty::default())?;
        self.apply_policy_to_pending(&id);
        Ok(())
    }

    pub(super) fn set_mode(
        &mut self,
        call: Call<ThreadModeSet>,
        params: ThreadModeSetParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let mode = required(params.mode, "mode")?;
        ensure(
            matches!(mode, ThreadMode::Agent | ThreadMode::Plan) || !self.rules().checks_mode,
            "'mode' must be 'agent' or 'plan'.",
        )?;
        self.thread_mut(&id)?
            .header
            .configuration
            .get_or_insert_default()
            .mode = Some(mode);
        self.announce_mode(&id)?;
        if self.rules().announces_mode {
            self.announce_update(&id)?;
        }
        self.reply(call, &RpcEmpty::default())
    }
}
