//! Threads that are started with their own system prompt or list of built-in tools.

use std::collections::HashSet;

use dotcraft_wire::{ThreadCompositionParams, ThreadConfiguration, ThreadStartParams};

use crate::{
    rejection::{Outcome, Rejection, ensure},
    state::{ClientId, ServerState, Thread},
};

impl ServerState {
    pub(super) fn check_composition(
        &self,
        client: ClientId,
        params: &ThreadStartParams,
    ) -> Outcome {
        let Some(composition) = &params.composition else {
            return Ok(());
        };
        if !self.offers_composition(client) {
            return Err(Rejection::unsupported(
                "This connection does not allow thread composition.",
            ));
        }
        ensure(
            composition.extra.is_empty() && *composition != ThreadCompositionParams::default(),
            "'composition' needs 'systemPrompt', 'appendSystemPrompt' or 'tools', and takes nothing else.",
        )?;
        let has_bindings = params.additional_context.is_some()
            || params.dynamic_tools.is_some()
            || params.additional_mcp_servers.is_some();
        ensure(
            !has_bindings && !params.config.as_ref().is_some_and(has_own_prompt),
            "'composition' excludes an agent profile, instructions, additional context, dynamic tools and additional MCP servers.",
        )?;
        let mut names = HashSet::new();
        composition.tools.iter().flatten().try_for_each(|name| {
            ensure(
                self.rules().has_built_in_tool(name) && names.insert(name),
                &format!("The built-in tool '{name}' is unknown or is listed twice."),
            )
        })
    }
}

fn has_own_prompt(config: &ThreadConfiguration) -> bool {
    config.agent_profile_id.is_some()
        || config.agent_instructions.is_some()
        || config.developer_instructions.is_some()
        || config.role_instructions.is_some()
}

impl Thread {
    /// Refuses `feature` on a composed thread. The real server does so with an internal error.
    pub(super) fn check_not_composed(&self, feature: &str) -> Outcome {
        match self.is_composed {
            true => Err(Rejection::internal(format!(
                "A composed thread does not support {feature}."
            ))),
            false => Ok(()),
        }
    }
}
