//! The tools, context and MCP servers that this connection binds to a thread, and loses with it.

use std::{collections::BTreeMap, sync::Arc};

use dotcraft_wire::{
    RuntimeAdditionalContextEntry, RuntimeDynamicToolDeclaration, ThreadMcpServerConfig,
    ThreadResumeParams,
};

/// As a change, `None` keeps the current value and an empty value clears it.
#[derive(Clone, Default)]
pub(crate) struct Bindings {
    pub(crate) tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    pub(crate) context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    pub(crate) mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
}

impl Bindings {
    pub(super) fn update(&mut self, change: Self) {
        let tools = change.tools.or(self.tools.take());
        let context = change.context.or(self.context.take());
        let mcp_servers = change.mcp_servers.or(self.mcp_servers.take());
        self.tools = tools.filter(|it| !it.is_empty());
        self.context = context.filter(|it| !it.is_empty());
        self.mcp_servers = mcp_servers.filter(|it| !it.is_empty());
    }

    fn is_empty(&self) -> bool {
        self.tools.is_none() && self.context.is_none() && self.mcp_servers.is_none()
    }
}

/// What is to be bound, and how the server's binding compares with it.
#[derive(Default)]
pub(super) struct Binding {
    pub(super) desired: Bindings,
    /// A tool that the next run's turn has beside the thread's own.
    run_tool: Option<Arc<RuntimeDynamicToolDeclaration>>,
    pub(super) status: SyncStatus,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum SyncStatus {
    /// This connection has bound nothing.
    #[default]
    Lost,
    /// The server has other tools than those desired.
    Outdated,
    /// The server may have dropped the binding while no feed was there to say so.
    Unverified,
    Current,
}

impl Binding {
    pub(super) fn is_current(&self) -> bool {
        self.status == SyncStatus::Current
    }

    pub(super) fn has_tools(&self) -> bool {
        self.desired.tools.is_some() || self.run_tool.is_some()
    }

    fn is_empty(&self) -> bool {
        self.desired.is_empty() && self.run_tool.is_none()
    }

    /// Returns true if the thread's own tools cannot be bound until the running turn ends.
    pub(super) fn awaits_idle(&self) -> bool {
        self.status == SyncStatus::Outdated && !self.desired.is_empty()
    }

    /// Returns true if a resume must bind now. `is_idle` is false while a turn could lose its tools.
    pub(super) fn is_due(&self, is_idle: bool) -> bool {
        match self.status {
            SyncStatus::Lost => !self.is_empty(),
            SyncStatus::Outdated | SyncStatus::Unverified => is_idle,
            SyncStatus::Current => false,
        }
    }

    pub(super) fn set_run_tool(&mut self, tool: &Option<Arc<RuntimeDynamicToolDeclaration>>) {
        if self.run_tool != *tool {
            self.run_tool.clone_from(tool);
            if self.status != SyncStatus::Lost {
                self.status = SyncStatus::Outdated;
            }
        }
    }

    pub(super) fn mark_unverified(&mut self) {
        if self.status == SyncStatus::Current && !self.is_empty() {
            self.status = SyncStatus::Unverified;
        }
    }

    pub(super) fn clear(&mut self) {
        (self.desired, self.run_tool) = Default::default();
    }

    /// Adds to `params` what can be bound now. Returns the change that `params` requested, and the
    /// new status if the resume succeeds. `turn_keeps_tools` is true from 0.24.0, where a new
    /// declaration does not affect a running turn.
    pub(super) fn prepare_resume(
        &self,
        params: &mut ThreadResumeParams,
        has_feed: bool,
        is_idle: bool,
        turn_keeps_tools: bool,
    ) -> (Bindings, Option<SyncStatus>) {
        let change = Bindings {
            tools: params.dynamic_tools.take(),
            context: params.additional_context.clone(),
            mcp_servers: params.additional_mcp_servers.clone(),
        };
        let mut desired = self.desired.clone();
        desired.update(change.clone());
        if matches!(self.status, SyncStatus::Lost | SyncStatus::Unverified) {
            params.additional_context = change.context.clone().or(desired.context);
            params.additional_mcp_servers = change.mcp_servers.clone().or(desired.mcp_servers);
        }

        // Unchanged tools are bound again on request, since another client may have replaced them.
        let is_due = matches!(self.status, SyncStatus::Outdated | SyncStatus::Unverified)
            || change.tools.is_some();
        // A change of `run_tool` makes the status `Outdated`, and waits even if the turn keeps its
        // tools: queued input may need the previous one.
        let is_safe = (is_idle && has_feed) || (turn_keeps_tools && self.is_current());
        if self.status == SyncStatus::Lost || (is_due && is_safe) {
            let mut tools = desired.tools.unwrap_or_default();
            tools.extend(self.run_tool.as_deref().cloned());
            // An empty list clears the server's tools, so it is sent only if that was asked for.
            let clears = change.tools.is_some() || self.status == SyncStatus::Outdated;
            params.dynamic_tools = (clears || !tools.is_empty()).then_some(tools);
            return (change, Some(SyncStatus::Current));
        }
        let is_outdated = desired.tools != self.desired.tools || (is_due && !has_feed);
        (change, is_outdated.then_some(SyncStatus::Outdated))
    }
}
