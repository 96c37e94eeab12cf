//! The MCP servers, their running instances and their logins.

use std::collections::{BTreeMap, HashMap};

use dotcraft_wire::*;

use super::client::ClientId;
use crate::McpServer;

#[derive(Default)]
pub(crate) struct Mcp {
    pub(crate) workspace_servers: BTreeMap<String, McpServer>,
    /// How the servers behave that a thread's configuration or `additionalMcpServers` names.
    pub(crate) thread_servers: BTreeMap<String, McpServer>,
    /// By thread, which is `None` for the workspace, and by name.
    pub(crate) instances: BTreeMap<(Option<ThreadId>, String), Instance>,
    pub(crate) logins: BTreeMap<u64, Login>,
    /// The serial of each thread's latest unload timer.
    pub(crate) unload_timers: HashMap<ThreadId, u64>,
}

impl Mcp {
    pub(crate) fn find_definition(&mut self, name: &str) -> Option<&mut McpServer> {
        self.workspace_servers
            .get_mut(name)
            .or(self.thread_servers.get_mut(name))
    }
}

pub(crate) struct Instance {
    pub(crate) serial: u64,
    /// Its startup time has not elapsed.
    pub(crate) is_starting: bool,
}

pub(crate) struct Login {
    pub(crate) client: ClientId,
    pub(crate) server: String,
    pub(crate) thread: Option<ThreadId>,
}
