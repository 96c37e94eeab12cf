//! The Hub's HTTP API.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::StreamExt;
use http_body_util::{BodyExt, Limited, StreamBody};
use hyper::{
    Request, StatusCode,
    body::{Bytes, Frame, Incoming},
    header::AUTHORIZATION,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};
use tokio::net::TcpStream;

use super::{
    lock::VERSION,
    state::Hub,
    workspace::{Workspace, canonical, describe_unstarted},
};
use crate::http::{
    HttpResponse, create_empty_response, create_json_response, create_response, serve_requests,
};

const MAX_BODY: usize = 1 << 20;

enum Failure {
    /// With the Hub's error code and a message.
    Refused(StatusCode, &'static str, String),
    /// The web server's own answer, which has no body.
    Bare(StatusCode),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    #[serde(default)]
    workspace_path: String,
    start_if_missing: Option<bool>,
}

/// Answers one request.
pub(super) async fn serve(hub: Arc<Hub>, stream: TcpStream) {
    let _open = hub.requests.read().await;
    let handle_request = async |request| {
        let response = hub.route(request).await;
        response.unwrap_or_else(Failure::into_response)
    };
    serve_requests(stream, false, handle_request).await;
}

impl Hub {
    async fn route(&self, request: Request<Incoming>) -> Result<HttpResponse, Failure> {
        let (head, body) = request.into_parts();
        let offered = head.headers.get(AUTHORIZATION);
        let is_authorized = offered.is_some_and(|it| *it == format!("Bearer {}", self.token));
        let answer = match (head.method.as_str(), head.uri.path()) {
            ("GET", "/v1/status") => self.status(),
            (_, "/v1/appservers/ensure" | "/v1/appservers/restart") if self.events.is_closed() => {
                let status = StatusCode::SERVICE_UNAVAILABLE;
                return refuse(status, "hubStopping", "The Hub is stopping.");
            }
            _ if !is_authorized => {
                let status = StatusCode::UNAUTHORIZED;
                return refuse(status, "unauthorized", "The token is missing or wrong.");
            }
            ("GET", "/v1/events") => {
                let chunks = self.events.subscribe().map(|it| Ok(Frame::data(it)));
                return Ok(create_response(
                    "text/event-stream",
                    StreamBody::new(chunks),
                ));
            }
            ("GET", "/v1/appservers") => {
                let workspaces = self.workspaces.lock().await;
                workspaces.values().map(Workspace::describe).collect()
            }
            ("GET", "/v1/appservers/by-workspace") => {
                let mut query = form_urlencoded::parse(head.uri.query().unwrap_or("").as_bytes());
                let path = query.find(|(name, _)| name == "path").unwrap_or_default().1;
                self.describe(&path).await?
            }
            ("POST", "/v1/appservers/ensure") => {
                let target: Target = decode(&read(body).await?)?;
                if target.start_if_missing != Some(false) {
                    self.start(&target.workspace_path).await?;
                }
                self.describe(&target.workspace_path).await?
            }
            ("POST", route @ ("/v1/appservers/stop" | "/v1/appservers/restart")) => {
                let path = decode::<Target>(&read(body).await?)?.workspace_path;
                self.stop(&path).await?;
                if route.ends_with("restart") {
                    self.start(&path).await?;
                }
                self.describe(&path).await?
            }
            ("POST", "/v1/notifications/request") => self.notify(decode(&read(body).await?)?)?,
            ("POST", "/v1/shutdown") => self.shut_down(&read(body).await?)?,
            _ => return Err(Failure::Bare(StatusCode::NOT_FOUND)),
        };
        Ok(create_json_response(StatusCode::OK, &answer))
    }

    fn status(&self) -> Value {
        json!({
            "hubVersion": VERSION,
            "pid": std::process::id(),
            "startedAt": self.started_at,
            "statePath": self.directory.display().to_string(),
            "apiBaseUrl": self.url,
            "binaryPath": std::env::current_exe().ok().map(|path| path.display().to_string()),
            "capabilities": {
                "appServerManagement": true,
                "portManagement": true,
                "events": true,
                "notifications": true,
                "tray": false,
            },
        })
    }

    async fn describe(&self, path: &str) -> Result<Value, Failure> {
        let key = locate(path)?;
        Ok(match self.workspaces.lock().await.get(&key) {
            Some(workspace) => workspace.describe(),
            None => describe_unstarted(Path::new(path), &key),
        })
    }

    async fn start(&self, path: &str) -> Result<(), Failure> {
        let mut workspace = self.workspace(Path::new(path), locate(path)?).await;
        workspace.start(&self.events).await.or_else(|cause| {
            let status = StatusCode::INTERNAL_SERVER_ERROR;
            refuse(status, "portUnavailable", cause.to_string())
        })
    }

    async fn stop(&self, path: &str) -> Result<(), Failure> {
        let key = locate(path)?;
        if let Some(workspace) = self.workspaces.lock().await.get_mut(&key) {
            workspace.stop(&self.events).await;
        }
        Ok(())
    }

    fn notify(&self, notification: Map<String, Value>) -> Result<Value, Failure> {
        let mut notification = Value::Object(notification);
        let text = |name| notification[name].as_str().unwrap_or_default().trim();
        if text("title").is_empty() {
            return refuse(
                StatusCode::BAD_REQUEST,
                "invalidNotification",
                "The title is blank.",
            );
        }
        let is_severity = |known: &&str| known.eq_ignore_ascii_case(text("severity"));
        let severity = ["success", "warning", "error"]
            .into_iter()
            .find(is_severity);
        let workspace = notification["workspacePath"].as_str().map(PathBuf::from);
        if text("kind").is_empty() {
            notification["kind"] = json!("notification");
        }
        notification["severity"] = json!(severity.unwrap_or("info"));
        self.events
            .publish("notification.requested", workspace.as_deref(), notification);
        Ok(json!({ "accepted": true }))
    }

    fn shut_down(&self, body: &[u8]) -> Result<Value, Failure> {
        let body: Map<String, Value> = if body.is_empty() {
            Map::new()
        } else {
            decode(body)?
        };
        if body
            .get("expectedPid")
            .is_some_and(|pid| *pid != std::process::id())
        {
            return refuse(
                StatusCode::CONFLICT,
                "hubIdentityMismatch",
                "This is another Hub.",
            );
        }
        self.events.close();
        self.shutdown.open();
        Ok(json!({ "ok": true }))
    }
}

impl Failure {
    fn into_response(self) -> HttpResponse {
        match self {
            Self::Refused(status, code, message) => {
                let error = json!({ "code": code, "message": message, "details": null });
                create_json_response(status, &json!({ "error": error }))
            }
            Self::Bare(status) => create_empty_response(status),
        }
    }
}

fn refuse<T>(
    status: StatusCode,
    code: &'static str,
    message: impl Into<String>,
) -> Result<T, Failure> {
    Err(Failure::Refused(status, code, message.into()))
}

async fn read(body: Incoming) -> Result<Bytes, Failure> {
    let body = Limited::new(body, MAX_BODY).collect().await;
    Ok(body
        .map_err(|_| Failure::Bare(StatusCode::BAD_REQUEST))?
        .to_bytes())
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body).map_err(|_| Failure::Bare(StatusCode::BAD_REQUEST))
}

fn locate(path: &str) -> Result<PathBuf, Failure> {
    const CODE: &str = "workspaceNotFound";
    if path.trim().is_empty() {
        return refuse(
            StatusCode::BAD_REQUEST,
            CODE,
            "The workspace path is blank.",
        );
    }
    match canonical(Path::new(path)) {
        Some(canonical) => Ok(canonical),
        None => refuse(
            StatusCode::NOT_FOUND,
            CODE,
            format!("There is no workspace at '{path}'."),
        ),
    }
}
