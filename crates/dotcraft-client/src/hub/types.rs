//! What the Hub reports. It has no published contract, so all but the essentials may be missing.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use dotcraft_transport::websocket::Endpoint;
use dotcraft_wire::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{error::HubError, redact::redact_json};

const WEBSOCKET: &str = "appServerWebSocket";

/// A running Hub.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HubStatus {
    /// The id of its process.
    pub pid: u32,
    /// Its release of DotCraft.
    pub hub_version: Option<String>,
    /// When it started.
    pub started_at: Option<Timestamp>,
    /// The directory of its lock file.
    pub state_path: Option<PathBuf>,
    /// Where its HTTP API listens.
    pub api_base_url: Option<String>,
    /// The program that it runs from.
    pub binary_path: Option<PathBuf>,
    /// What it offers, such as `events`; see [`supports`](Self::supports).
    #[serde(default)]
    pub capabilities: Map<String, Value>,
    /// Members that this version of the crate does not know.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

impl HubStatus {
    /// Whether the Hub has a capability, such as `events` or `notifications`.
    pub fn supports(&self, capability: &str) -> bool {
        self.capabilities.get(capability) == Some(&Value::Bool(true))
    }

    pub(super) fn from_json(json: Value, hub_token: &str) -> Result<Self, HubError> {
        decode(json, hub_token)
    }
}

/// The AppServer of one workspace, as the Hub knows it.
///
/// Tokens are replaced with `[redacted]` in every field. To connect, use
/// [`endpoint`](Self::endpoint).
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AppServer {
    /// The workspace, as a client once named it.
    #[serde(default)]
    pub workspace_path: PathBuf,
    /// The workspace as events name it: absolute, with symbolic links left as they are.
    #[serde(default)]
    pub canonical_workspace_path: PathBuf,
    /// Whether it runs.
    pub state: AppServerState,
    /// The id of its process.
    pub pid: Option<u32>,
    /// URLs by service. A server that has stopped keeps its former ones.
    #[serde(default)]
    pub endpoints: BTreeMap<String, String>,
    /// The state of each service, such as `dashboard`.
    #[serde(default)]
    pub service_status: BTreeMap<String, ServiceStatus>,
    /// Its release of DotCraft.
    pub server_version: Option<String>,
    /// False if something else started it. The Hub does not stop such a server.
    #[serde(default)]
    pub started_by_hub: bool,
    /// How its process ended.
    pub exit_code: Option<i32>,
    /// Why it last failed.
    pub last_error: Option<String>,
    /// The last of what it wrote to standard error.
    pub recent_stderr: Option<String>,
    /// Members that this version of the crate does not know.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
    #[serde(skip)]
    endpoint: Option<Endpoint>,
}

impl AppServer {
    /// Its WebSocket, with the token. `None` unless it is running.
    pub fn endpoint(&self) -> Option<&Endpoint> {
        self.endpoint.as_ref()
    }

    /// The process id, if the server is running and the Hub started it.
    pub(super) fn managed_pid(&self) -> Option<u32> {
        self.pid
            .filter(|_| self.state == AppServerState::Running && self.started_by_hub)
    }

    /// The process id, if the server is running and the Hub reports that it did not start it.
    pub(super) fn external_pid(&self) -> Option<u32> {
        self.pid
            .filter(|_| self.state == AppServerState::Running && !self.started_by_hub)
    }

    pub(super) fn from_json(mut json: Value, hub_token: &str) -> Result<Self, HubError> {
        json.get_mut("endpoints").into_iter().for_each(remove_nulls);
        let endpoint = parse_endpoint(&json);
        let mut server: Self = decode(json, hub_token)?;
        server.endpoint = endpoint.filter(|_| server.state == AppServerState::Running);
        Ok(server)
    }
}

/// Where an [`AppServer`] is in its life.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum AppServerState {
    /// It was never started, or was stopped on request.
    Stopped,
    /// It is not usable yet.
    Starting,
    /// It takes connections.
    Running,
    /// It fails the health checks that older Hubs make.
    Unhealthy,
    /// It is on its way down.
    Stopping,
    /// It crashed or failed to start.
    Exited,
    /// A state that this version of the crate does not know.
    #[serde(untagged)]
    Unknown(String),
}

/// Prints the state as the Hub spells it.
impl fmt::Display for AppServerState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One service of an [`AppServer`].
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct ServiceStatus {
    /// `allocated`, `disabled`, `unavailable`, `external` or `restartRequired`.
    pub state: Option<String>,
    /// Where it listens.
    pub url: Option<String>,
    /// Why it is in that state.
    pub reason: Option<String>,
}

/// Something that happened in the Hub. As in an [`AppServer`], tokens are redacted.
///
/// The `data` of [`NotificationRequested`](HubEventKind::NotificationRequested) contains the text
/// of an agent's reply, from any workspace. Do not log it where conversations must not appear.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HubEvent {
    /// What happened.
    pub kind: HubEventKind,
    /// When.
    pub at: Option<Timestamp>,
    /// The canonical path of the workspace that it concerns.
    pub workspace_path: Option<PathBuf>,
    /// The details, which each kind lists.
    #[serde(default)]
    pub data: Value,
    /// Members that this version of the crate does not know.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
    #[serde(skip)]
    endpoint: Option<Endpoint>,
}

impl HubEvent {
    /// For [`AppServerRunning`](HubEventKind::AppServerRunning), the WebSocket with its token.
    pub fn endpoint(&self) -> Option<&Endpoint> {
        self.endpoint.as_ref()
    }

    pub(super) fn from_json(json: Value, hub_token: &str) -> Result<Self, HubError> {
        let endpoint = parse_endpoint(&json["data"]);
        let mut event: Self = decode(json, hub_token)?;
        event.endpoint = endpoint.filter(|_| event.kind == HubEventKind::AppServerRunning);
        Ok(event)
    }
}

/// The kind of a [`HubEvent`], with the members of its `data`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub enum HubEventKind {
    /// A server that is about to start got a port: `service`, `port`.
    #[serde(rename = "port.allocated")]
    PortAllocated,
    /// A server is starting: `endpoints`, which do not work yet.
    #[serde(rename = "appserver.starting")]
    AppServerStarting,
    /// A server is ready: `pid`, `endpoints`, and `external` if the Hub did not start it.
    #[serde(rename = "appserver.running")]
    AppServerRunning,
    /// A server has ended: `stopped` on request, otherwise `exitCode`, `stderr` or `error`.
    #[serde(rename = "appserver.exited")]
    AppServerExited,
    /// A server failed an older Hub's health check: `pid`, `error`.
    #[serde(rename = "appserver.unhealthy")]
    AppServerUnhealthy,
    /// A program wants the user notified: `title`, `body`, `kind`, `severity` and more.
    #[serde(rename = "notification.requested")]
    NotificationRequested,
    /// The list of recent projects has changed.
    #[serde(rename = "projects.changed")]
    ProjectsChanged,
    /// The Hub is shutting down: `pid`. This is the last event.
    #[serde(rename = "hub.stopping")]
    HubStopping,
    /// A kind that this version of the crate does not know.
    #[serde(untagged)]
    Unknown(String),
}

/// Prints the kind as the Hub spells it.
impl fmt::Display for HubEventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

fn parse_endpoint(json: &Value) -> Option<Endpoint> {
    Endpoint::parse(json["endpoints"][WEBSOCKET].as_str()?).ok()
}

fn decode<T: DeserializeOwned>(mut json: Value, hub_token: &str) -> Result<T, HubError> {
    remove_nulls(&mut json);
    redact_json(&mut json, hub_token);
    serde_path_to_error::deserialize(json)
        .map_err(|cause| HubError::invalid_response(cause, hub_token))
}

/// The Hub writes `null` for a member without a value.
fn remove_nulls(json: &mut Value) {
    if let Value::Object(members) = json {
        members.retain(|_, value| !value.is_null());
    }
}
