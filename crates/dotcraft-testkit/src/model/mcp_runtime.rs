//! Which MCP servers a thread has, and how they start.
//!
//! From 0.19.3 each thread starts its own instance of each server in the background, and a request
//! without a thread starts a temporary one. Before, a thread is opened with its servers started.

use std::{collections::BTreeSet, time::Duration};

use dotcraft_wire::{methods::McpServerStartupStatusUpdated, *};

use super::mcp_status::ServerView;
use crate::{
    McpServer, McpState, Message,
    rejection::{Outcome, Rejection, non_blank},
    state::{Instance, ServerState, TurnKey},
};

/// The server checks every 60 s for threads that have had no follower for 60 s.
const UNLOAD_DELAY: Duration = Duration::from_secs(90);

impl ServerState {
    /// The servers of a thread or of the workspace, by name.
    pub(super) fn list_server_views(&self, thread_id: Option<&ThreadId>) -> Vec<ServerView> {
        let thread = thread_id.and_then(|id| self.threads.get(id));
        let configured =
            thread.and_then(|it| it.header.configuration.as_ref()?.mcp_servers.as_ref());
        let added = thread.into_iter().flat_map(|it| &it.additional_mcp_servers);
        let own = (configured.into_iter().flatten().chain(added))
            .map(|config| (self.create_thread_server(config), thread_id.cloned()));
        let inherited = self
            .mcp
            .workspace_servers
            .values()
            .filter(|_| configured.is_none());
        let mut servers: Vec<_> = own
            .chain(inherited.map(|server| (server.clone(), None)))
            .collect();
        servers.sort_by_key(|(server, _)| server.name.to_lowercase());
        servers.dedup_by_key(|(server, _)| server.name.to_lowercase());
        let views = servers
            .into_iter()
            .zip(1..)
            .map(|((mut server, owner), generation)| {
                let instance = self
                    .mcp
                    .instances
                    .get(&(thread_id.cloned(), server.name.clone()));
                if instance.is_some_and(|instance| instance.is_starting) {
                    server.state = McpState::Starting;
                }
                ServerView {
                    server,
                    owner,
                    generation,
                }
            });
        views.collect()
    }

    /// Finds a server by its name in any case.
    pub(super) fn find_server_view(
        &self,
        thread: Option<&ThreadId>,
        name: &str,
    ) -> Option<ServerView> {
        self.list_server_views(thread)
            .into_iter()
            .find(|view| view.server.name.eq_ignore_ascii_case(name))
    }

    fn create_thread_server(&self, config: &ThreadMcpServerConfig) -> McpServer {
        let name = config.name.as_deref().unwrap_or_default();
        let mut server = self
            .mcp
            .thread_servers
            .get(name)
            .cloned()
            .unwrap_or_else(|| McpServer::new(name));
        server.is_http = config
            .transport
            .as_ref()
            .is_some_and(|transport| transport.as_str() != "stdio");
        if config.enabled == Some(false) {
            server.state = McpState::Disabled;
        } else if !server.is_http && non_blank(&config.command).is_none() {
            let error =
                format!("MCP server '{name}' has transport 'stdio' but no Command configured.");
            server.state = McpState::Failed(error);
        }
        server
    }

    /// Announces an instance's state: a thread's to its followers, and the workspace's to every
    /// connection, even before its handshake.
    fn announce_instance(&self, thread: Option<&ThreadId>, name: &str) {
        if let Some(view) = self.find_server_view(thread, name) {
            let update = Message::call(
                None,
                McpServerStartupStatusUpdated::NAME.into(),
                &view.to_update(thread, self.rules()),
            );
            let clients = thread.map_or_else(|| self.client_ids(), |id| self.feed_holders(id));
            clients
                .into_iter()
                .for_each(|client| self.notify(client, &update));
        }
    }

    fn start_instance(&mut self, thread: Option<&ThreadId>, server: &McpServer) {
        let (key, serial) = ((thread.cloned(), server.name.clone()), self.next_serial());
        let is_starting = server.state != McpState::Disabled;
        self.mcp.instances.insert(
            key.clone(),
            Instance {
                serial,
                is_starting,
            },
        );
        // A workspace server that starts at once stands for one that started before the test.
        if thread.is_some() || !is_starting || !server.startup_time.is_zero() {
            self.announce_instance(thread, &server.name);
        }
        let is_announced_as_starting = server.state == McpState::Starting && thread.is_some();
        let finish = move |server_state: &mut Self| {
            let instance = server_state.mcp.instances.get_mut(&key);
            if let Some(instance) = instance.filter(|it| it.serial == serial && it.is_starting) {
                instance.is_starting = false;
                if !is_announced_as_starting {
                    server_state.announce_instance(key.0.as_ref(), &key.1);
                }
            }
        };
        match server.startup_time {
            Duration::ZERO => finish(self),
            startup_time => self.after(startup_time, finish),
        }
    }

    /// Starts the servers that a thread has gained, and stops those that it has lost.
    pub(crate) fn sync_mcp_servers(&mut self, thread: &ThreadId) {
        if !self.rules().starts_mcp_lazily {
            return;
        }
        let views = self.list_server_views(Some(thread));
        self.mcp.instances.retain(|(owner, name), _| {
            owner.as_ref() != Some(thread) || views.iter().any(|view| view.server.name == *name)
        });
        for ServerView { server, .. } in views {
            if !self
                .mcp
                .instances
                .contains_key(&(Some(thread.clone()), server.name.clone()))
            {
                self.start_instance(Some(thread), &server);
            }
        }
    }

    pub(crate) fn add_mcp_server(&mut self, server: McpServer) -> Option<McpServer> {
        self.mcp
            .instances
            .retain(|(_, name), _| *name != server.name);
        let replaced = self
            .mcp
            .workspace_servers
            .insert(server.name.clone(), server.clone());
        if !self.rules().starts_mcp_lazily {
            self.start_instance(None, &server);
        }
        let followed = self
            .threads
            .keys()
            .filter(|id| !self.feed_holders(id).is_empty());
        for thread in followed.cloned().collect::<Vec<_>>() {
            self.sync_mcp_servers(&thread);
        }
        replaced
    }

    pub(crate) fn define_thread_mcp_server(&mut self, server: McpServer) -> Option<McpServer> {
        self.mcp.thread_servers.insert(server.name.clone(), server)
    }

    pub(crate) fn set_mcp_state(&mut self, name: &str, state: McpState) -> Outcome {
        let server = self
            .mcp
            .find_definition(name)
            .ok_or_else(|| Rejection::mcp_server_not_found(name))?;
        server.state = state;
        for (thread, _) in self.mcp.instances.keys().filter(|(_, it)| it == name) {
            self.announce_instance(thread.as_ref(), name);
        }
        Ok(())
    }

    /// Runs `action` once none of the servers `names` is starting.
    pub(super) fn when_mcp_started(
        &mut self,
        thread: Option<ThreadId>,
        names: Vec<String>,
        action: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let (Some(shared), true) = (self.shared.upgrade(), self.rules().starts_mcp_lazily) else {
            return action(self);
        };
        thread.iter().for_each(|id| self.sync_mcp_servers(id));
        let is_temporary = thread.is_none();
        let list_selected = move |server_state: &Self| {
            let mut views = server_state.list_server_views(thread.as_ref());
            views.retain(|view| {
                names
                    .iter()
                    .any(|name| view.server.name.eq_ignore_ascii_case(name))
            });
            views
        };
        let delay = list_selected(self)
            .iter()
            .filter(|_| is_temporary)
            .map(|it| it.server.startup_time)
            .max();
        let delay = delay.unwrap_or_default();
        let has_started = move |server_state: &Self| {
            list_selected(server_state)
                .iter()
                .all(|view| view.server.state != McpState::Starting)
        };
        if delay.is_zero() && has_started(self) {
            return action(self);
        }
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            shared
                .until(|server_state| has_started(server_state).then_some(()))
                .await;
            shared.update(action);
        });
    }

    pub(crate) fn is_mcp_starting(&self, thread: &ThreadId) -> bool {
        self.rules().starts_mcp_lazily
            && self
                .list_server_views(Some(thread))
                .iter()
                .any(|view| view.server.state == McpState::Starting)
    }

    /// Gives a turn the tools of the servers that are ready now.
    pub(crate) fn snapshot_mcp_servers(&mut self, run: &TurnKey) {
        let views = self.list_server_views(Some(&run.thread)).into_iter();
        let ready = views.filter(|view| view.server.state == McpState::Ready);
        let names: BTreeSet<_> = ready.map(|view| view.server.name).collect();
        if let Some((_, active)) = self.running_mut(run) {
            active.work.mcp_servers = names;
        }
    }

    /// Unloads a thread that is idle and unfollowed after [`UNLOAD_DELAY`]. Only the loss of its
    /// `additionalMcpServers` shows that, so other threads get no timer.
    pub(super) fn schedule_unload(&mut self, id: &ThreadId) {
        let has_servers = self
            .threads
            .get(id)
            .is_some_and(|it| !it.additional_mcp_servers.is_empty());
        if !has_servers || !self.timeouts || !self.feed_holders(id).is_empty() {
            return;
        }
        let (id, serial) = (id.clone(), self.next_serial());
        self.mcp.unload_timers.insert(id.clone(), serial);
        self.after(UNLOAD_DELAY, move |server_state| {
            if server_state.mcp.unload_timers.get(&id) == Some(&serial)
                && !server_state.unload_thread(&id)
            {
                server_state.schedule_unload(&id);
            }
        });
    }

    /// Returns false if the thread is followed, is busy, or does not exist.
    pub(crate) fn unload_thread(&mut self, id: &ThreadId) -> bool {
        let is_followed = !self.feed_holders(id).is_empty();
        let Some(thread) = self
            .threads
            .get_mut(id)
            .filter(|it| !is_followed && it.active.is_none())
        else {
            return false;
        };
        thread.additional_mcp_servers.clear();
        self.mcp
            .instances
            .retain(|(owner, _), _| owner.as_ref() != Some(id));
        true
    }

    pub(super) fn restart_mcp(&mut self) {
        self.mcp.logins.clear();
        self.mcp.instances.clear();
        self.threads
            .values_mut()
            .for_each(|thread| thread.additional_mcp_servers.clear());
        for server in self.mcp.workspace_servers.clone().into_values() {
            self.add_mcp_server(server);
        }
    }
}
