//! What the open connections have declared to a real server, which has no method to read it back.

use std::collections::{BTreeSet, HashMap};

use dotcraft_wire::{Method, ThreadId, methods::*};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::state::ClientId;

pub(super) const TOOLS: &str = "dynamicTools";
pub(super) const CONTEXT: &str = "additionalContext";
pub(super) const MCP_SERVERS: &str = "additionalMcpServers";

#[derive(Default)]
pub(super) struct Declarations {
    feeds: BTreeSet<(ThreadId, ClientId)>,
    /// The last accepted value of each param, by thread and name, with the client that sent it.
    params: HashMap<(ThreadId, &'static str), (ClientId, Value)>,
}

impl Declarations {
    /// Applies a request that the server has accepted. `attaches` is true if opening a thread also
    /// opens its feed.
    pub(super) fn on_result(
        &mut self,
        client: ClientId,
        method: &str,
        params: &Value,
        result: &Value,
        attaches: bool,
    ) {
        let Some(thread_id) = result["thread"]["id"]
            .as_str()
            .or(params["threadId"].as_str())
            .map(ThreadId::from)
        else {
            return;
        };
        let opens_thread = matches!(
            method,
            ThreadStart::NAME | ThreadResume::NAME | ThreadFork::NAME
        );
        for name in [TOOLS, CONTEXT, MCP_SERVERS] {
            if opens_thread && !params[name].is_null() {
                self.params
                    .insert((thread_id.clone(), name), (client, params[name].clone()));
            }
        }
        if opens_thread && attaches || method == ThreadSubscribe::NAME {
            self.feeds.insert((thread_id, client));
        }
    }

    /// Applies `thread/unsubscribe` when it is sent, which is when a test sees it.
    pub(super) fn on_unsubscribe(&mut self, client: ClientId, params: &Value) {
        self.feeds.remove(&(
            params["threadId"].as_str().unwrap_or_default().into(),
            client,
        ));
    }

    pub(super) fn on_disconnect(&mut self, client: ClientId) {
        self.feeds.retain(|(_, holder)| *holder != client);
        self.params
            .retain(|(_, name), (sender, _)| *sender != client || *name == MCP_SERVERS);
    }

    pub(super) fn count_feeds(&self, thread_id: &ThreadId) -> usize {
        self.feeds.iter().filter(|(id, _)| id == thread_id).count()
    }

    pub(super) fn get_param<T: DeserializeOwned + Default>(
        &self,
        thread_id: &ThreadId,
        name: &'static str,
    ) -> T {
        let param = self.params.get(&(thread_id.clone(), name));
        param
            .and_then(|(_, value)| T::deserialize(value).ok())
            .unwrap_or_default()
    }
}
