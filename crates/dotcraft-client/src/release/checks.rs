//! Refuses what a server would silently ignore or misread, and nothing else.

use dotcraft_wire::{
    ApprovalPolicy, InputKind, InputPart, ReasoningEffort, ReasoningOutput, SenderContext, Speed,
    ThreadConfiguration, ThreadMode, TurnStartParams,
};

use super::{Capability, Generation, Release};
use crate::{Delivery, Error, Result};

impl Release {
    pub(crate) fn check_turn(self, params: &TurnStartParams) -> Result<()> {
        self.check_input(&params.input, params.sender.as_ref())?;
        if params.approval_policy.is_some() {
            self.require(
                Capability::TurnApprovalPolicy,
                "an approval policy for a run",
            )?;
        }
        if params.mode.is_some() {
            self.require(Capability::TurnMode, "a mode for a run")?;
        }
        if has_model_settings(params) {
            self.require(Capability::TurnModel, "a model for a run")?;
        }
        let mut settings = ThreadConfiguration::default();
        settings.approval_policy.clone_from(&params.approval_policy);
        settings.reasoning.clone_from(&params.reasoning);
        settings.speed.clone_from(&params.speed);
        self.check_config(&ThreadConfiguration::default(), &settings)
    }

    /// Refuses the parts of `input` and fields of `sender` that the server would silently drop.
    pub(crate) fn check_input(
        self,
        input: &[InputPart],
        sender: Option<&SenderContext>,
    ) -> Result<()> {
        for part in input {
            let is_dropped = match part.kind {
                InputKind::ContextRef => !self.has(Capability::ContextInput),
                InputKind::CommandRef => self.may_have(Capability::NoCommandInput),
                InputKind::Unknown(_) => !self.may_have_unknown_values(),
                _ => false,
            };
            if is_dropped {
                return Err(Error::unsupported(format_args!("`{}` input", part.kind)));
            }
        }
        match sender.is_some_and(|it| it.direct_target.is_some()) {
            true => self.require(Capability::DirectTarget, "a sender's `directTarget`"),
            false => Ok(()),
        }
    }

    /// Refuses the changes from `before` to `after` that the server certainly ignores.
    /// [`verify_applied`](Self::verify_applied) checks the other changes afterwards.
    pub(crate) fn check_config(
        self,
        before: &ThreadConfiguration,
        after: &ThreadConfiguration,
    ) -> Result<()> {
        // A setting that the server has reported is supported, whatever its version says.
        let reported = list_versioned_settings(before);
        for setting @ (name, capability) in list_versioned_settings(after) {
            if !reported.contains(&setting) {
                self.require(capability, &format!("the setting `{name}`"))?;
            }
        }

        let before = self.settings_to_verify(before);
        let mut after = self.settings_to_verify(after).into_iter();
        match after.find(|setting| !setting.may_be_supported && !before.contains(setting)) {
            Some(setting) => Err(Error::unsupported(setting.name)),
            None => Ok(()),
        }
    }

    /// Fails if a setting of `requested` is missing from the configuration that the server reports.
    pub(crate) fn verify_applied(
        self,
        requested: &ThreadConfiguration,
        reported: Option<&ThreadConfiguration>,
    ) -> Result<()> {
        let reported = reported.map_or_default(|it| self.settings_to_verify(it));
        let mut requested = self.settings_to_verify(requested).into_iter();
        match requested.find(|setting| !reported.contains(setting)) {
            Some(Setting { name, .. }) => Err(Error::unsupported(format_args!(
                "{name}: it was not applied"
            ))
            .with_delivery(Delivery::Received)),
            None => Ok(()),
        }
    }

    /// Returns true if the server may accept an enum value that `dotcraft-wire` does not name. All
    /// values of the releases before 0.10.3 are named.
    fn may_have_unknown_values(self) -> bool {
        self.generation != Generation::Subscribe
    }

    /// The settings of `config` that some release ignores or misreads, or that restrict the agent.
    fn settings_to_verify(self, config: &ThreadConfiguration) -> Vec<Setting> {
        use ReasoningEffort::{ExtraHigh, High, Low, Medium, Ultra};

        let mut settings = Vec::new();
        let mut add = |name: String, may_be_supported| {
            settings.push(Setting {
                name,
                may_be_supported,
            })
        };
        let is_extensible = self.may_have_unknown_values();

        match &config.approval_policy {
            None | Some(ApprovalPolicy::Default) => {}
            Some(policy) => add(
                format!("the approval policy `{policy}`"),
                match policy {
                    ApprovalPolicy::Prompt | ApprovalPolicy::AutoApprove => true,
                    ApprovalPolicy::Interrupt => !self.has(Capability::DenyPolicy),
                    _ => self.may_have(Capability::DenyPolicy),
                },
            ),
        }
        let reasoning = config.reasoning.as_ref();
        match reasoning.and_then(|it| it.effort.as_ref()) {
            None | Some(ReasoningEffort::None | Low | Medium | High | ExtraHigh | Ultra) => {}
            Some(effort) => add(
                format!("the reasoning effort `{effort}`"),
                match effort {
                    ReasoningEffort::Persistent => self.may_have(Capability::PersistentEffort),
                    ReasoningEffort::Max => self.may_have(Capability::MaxEffort),
                    _ => is_extensible,
                },
            ),
        }
        if let Some(output @ ReasoningOutput::Unknown(_)) =
            reasoning.and_then(|it| it.output.as_ref())
        {
            add(format!("the reasoning output `{output}`"), is_extensible);
        }
        match &config.speed {
            None | Some(Speed::Standard | Speed::Fast) => {}
            Some(speed) => add(
                format!("the speed `{speed}`"),
                match speed {
                    Speed::Ultrafast => self.may_have(Capability::UltrafastSpeed),
                    _ => is_extensible,
                },
            ),
        }

        let skills = config.skills_policy.as_ref();
        let has_oauth = config
            .mcp_servers
            .iter()
            .flatten()
            .any(|it| it.oauth.is_some());
        let instructions = config.developer_instructions.as_deref().unwrap_or_default();
        #[rustfmt::skip]
        let fields = [
            ("developerInstructions", !instructions.trim().is_empty(), self.may_have(Capability::DeveloperInstructions)),
            ("contextWindow", config.context_window.is_some(), !self.has(Capability::NoContextWindow)),
            ("approvalTimeoutSeconds", config.approval_timeout_seconds.is_some(), !self.has(Capability::PersistentPrompts)),
            ("mcpServers.oauth", has_oauth, self.may_have(Capability::McpOauth)),
            ("skillsPolicy.preload", skills.is_some_and(|it| it.preload.is_some()), !self.has(Capability::NoSkillsPreload)),
            ("skillsPolicy.allowManage", skills.is_some_and(|it| it.allow_manage.is_some()), !self.has(Capability::NoSkillsAllowManage)),
            ("mode", config.mode == Some(ThreadMode::Plan), true),
            ("requireApprovalOutsideWorkspace", config.require_approval_outside_workspace == Some(true), true),
            ("useToolProfileOnly", config.use_tool_profile_only == Some(true), true),
            ("toolAllowList", is_filled(&config.tool_allow_list), true),
            ("toolDenyList", is_filled(&config.tool_deny_list), true),
            ("toolPolicy", config.tool_policy.is_some(), true),
            ("mcpPolicy", config.mcp_policy.is_some(), true),
            ("pluginPolicy", config.plugin_policy.is_some(), true),
            ("skillsPolicy", skills.is_some(), true),
        ];
        for (field, _, may_be_supported) in fields.into_iter().filter(|(_, is_set, _)| *is_set) {
            add(format!("the setting `{field}`"), may_be_supported);
        }
        settings
    }
}

/// The settings of `config` that earlier releases silently drop. They cannot be verified
/// afterwards, because a server that supports them can normalize or reset them.
fn list_versioned_settings(config: &ThreadConfiguration) -> Vec<(&'static str, Capability)> {
    #[rustfmt::skip]
    let settings = [
        ("codeModeExcludedNamespaces", is_filled(&config.code_mode_excluded_namespaces), Capability::CodeModeExclusions),
        ("autoCompactWindow", config.auto_compact_window.is_some(), Capability::AutoCompactWindow),
        ("sharedMemory", config.shared_memory.is_some(), Capability::SharedMemory),
        ("goals", config.goals == Some(false), Capability::GoalsSetting),
    ];
    (settings.into_iter())
        .filter_map(|(name, is_set, capability)| is_set.then_some((name, capability)))
        .collect()
}

fn is_filled(list: &Option<Vec<String>>) -> bool {
    list.as_ref().is_some_and(|it| !it.is_empty())
}

#[derive(PartialEq)]
struct Setting {
    name: String,
    may_be_supported: bool,
}

/// Returns true if `params` carries settings, which the thread keeps after the turn.
pub(crate) fn has_settings(params: &TurnStartParams) -> bool {
    has_model_settings(params) || params.mode.is_some() || params.approval_policy.is_some()
}

fn has_model_settings(params: &TurnStartParams) -> bool {
    params.provider_id.is_some()
        || params.model.is_some()
        || params.reasoning.is_some()
        || params.speed.is_some()
}

/// Returns true if the approval policy of `config` is less restrictive than `policy`.
pub(crate) fn is_weaker(config: Option<&ThreadConfiguration>, policy: &ApprovalPolicy) -> bool {
    let strength = |policy: Option<&ApprovalPolicy>| match policy {
        Some(ApprovalPolicy::AutoApprove) => 0,
        Some(ApprovalPolicy::Prompt) => 2,
        Some(ApprovalPolicy::Deny | ApprovalPolicy::Interrupt) => 3,
        _ => 1,
    };
    let actual = config.and_then(|it| it.approval_policy.as_ref());
    match policy {
        ApprovalPolicy::Unknown(_) => actual != Some(policy),
        _ => strength(actual) < strength(Some(policy)),
    }
}
