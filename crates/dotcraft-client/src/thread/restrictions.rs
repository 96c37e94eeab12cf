//! Applies the restrictions that `get_or_create` was given to the configuration of an existing thread.

use std::collections::HashSet;

use dotcraft_wire::{AgentControlAccess, ThreadConfiguration, ThreadMode};

use crate::release::is_weaker;

type Names = Option<Vec<String>>;

/// Adds each restriction of `requested` to `config`, and removes none that `config` has.
///
/// # Errors
///
/// The wire name of a setting whose two values cannot be combined.
pub(super) fn apply_restrictions(
    config: &mut ThreadConfiguration,
    requested: &ThreadConfiguration,
) -> Result<(), &'static str> {
    // The server resolves a profile into restrictions only when it creates a thread.
    if differs(&config.agent_profile_id, &requested.agent_profile_id) {
        return Err("agentProfileId");
    }
    if requested.use_tool_profile_only == Some(true) {
        if differs(&config.tool_profile, &requested.tool_profile) {
            return Err("toolProfile");
        }
        config.use_tool_profile_only = Some(true);
    }
    if let Some(policy) = &requested.approval_policy
        && is_weaker(Some(config), policy)
    {
        config.approval_policy = Some(policy.clone());
    }
    apply_if(&mut config.mode, &requested.mode, ThreadMode::Plan);
    apply_if(&mut config.goals, &requested.goals, false);
    apply_if(
        &mut config.require_approval_outside_workspace,
        &requested.require_approval_outside_workspace,
        true,
    );
    restrict_tools(config, requested)?;
    restrict_extensions(config, requested);
    Ok(())
}

fn restrict_tools(
    config: &mut ThreadConfiguration,
    requested: &ThreadConfiguration,
) -> Result<(), &'static str> {
    add_denied(&mut config.tool_deny_list, &requested.tool_deny_list);
    // Unlike the other allow lists, this one allows every tool if it is empty.
    if requested.tool_allow_list.iter().flatten().next().is_some() {
        config.tool_allow_list.take_if(|names| names.is_empty());
        retain_allowed(&mut config.tool_allow_list, &requested.tool_allow_list);
        if config.tool_allow_list.as_ref().is_some_and(Vec::is_empty) {
            return Err("toolAllowList");
        }
    }
    let access = &mut config.agent_control_tool_access;
    restrict_agent_control(access, &requested.agent_control_tool_access);
    retain_allowed(
        &mut config.allowed_agent_control_tools,
        &requested.allowed_agent_control_tools,
    );
    if let Some(requested) = &requested.tool_policy {
        let policy = config.tool_policy.get_or_insert_default();
        retain_allowed(&mut policy.allow, &requested.allow);
        add_denied(&mut policy.deny, &requested.deny);
        restrict_agent_control(&mut policy.agent_control, &requested.agent_control);
        retain_allowed(
            &mut policy.allowed_agent_control_tools,
            &requested.allowed_agent_control_tools,
        );
    }
    Ok(())
}

/// Restricts MCP servers, plugins and skills.
fn restrict_extensions(config: &mut ThreadConfiguration, requested: &ThreadConfiguration) {
    // A thread without its own list has all servers of the workspace.
    match (&mut config.mcp_servers, &requested.mcp_servers) {
        (Some(servers), Some(allowed)) => {
            servers.retain(|server| allowed.iter().any(|it| it.name == server.name));
        }
        (servers @ None, allowed) => servers.clone_from(allowed),
        (Some(_), None) => {}
    }
    if let Some(requested) = &requested.mcp_policy {
        let policy = config.mcp_policy.get_or_insert_default();
        retain_allowed(&mut policy.servers, &requested.servers);
        if let Some(requested) = &requested.tools {
            let tools = policy.tools.get_or_insert_default();
            retain_allowed(&mut tools.allow, &requested.allow);
            add_denied(&mut tools.deny, &requested.deny);
        }
    }
    if let Some(requested) = &requested.plugin_policy {
        let policy = config.plugin_policy.get_or_insert_default();
        retain_allowed(&mut policy.allow, &requested.allow);
        add_denied(&mut policy.deny, &requested.deny);
    }
    if let Some(requested) = &requested.skills_policy {
        let policy = config.skills_policy.get_or_insert_default();
        retain_allowed(&mut policy.allow, &requested.allow);
        add_denied(&mut policy.deny, &requested.deny);
        apply_if(&mut policy.allow_manage, &requested.allow_manage, false);
    }
}

fn differs(current: &Option<String>, requested: &Option<String>) -> bool {
    requested.is_some() && current != requested
}

/// Sets `current` to `restrictive` if that is the `requested` value.
fn apply_if<T: PartialEq>(current: &mut Option<T>, requested: &Option<T>, restrictive: T) {
    if requested.as_ref() == Some(&restrictive) {
        *current = Some(restrictive);
    }
}

fn add_denied(current: &mut Names, requested: &Names) {
    let denied = HashSet::<_>::from_iter(current.iter().flatten());
    let added = requested.iter().flatten().filter(|it| !denied.contains(it));
    for name in Vec::from_iter(added.cloned()) {
        current.get_or_insert_default().push(name);
    }
}

/// Intersects two allow lists, where `None` allows everything.
fn retain_allowed(current: &mut Names, requested: &Names) {
    if let Some(requested) = requested {
        let allowed = HashSet::<_>::from_iter(requested);
        let names = current.get_or_insert_with(|| requested.clone());
        names.retain(|name| allowed.contains(name));
    }
}

fn restrict_agent_control<T: AsRef<str> + Clone>(current: &mut Option<T>, requested: &Option<T>) {
    let get_strength = |access: &Option<T>| {
        let levels = [AgentControlAccess::AllowList, AgentControlAccess::Disabled];
        let access = access.as_ref()?.as_ref();
        levels
            .iter()
            .position(|it| it.as_str().eq_ignore_ascii_case(access))
    };
    if get_strength(requested) > get_strength(current) {
        current.clone_from(requested);
    }
}
