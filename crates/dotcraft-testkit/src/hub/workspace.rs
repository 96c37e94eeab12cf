//! The AppServer of one workspace.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::events::Events;
use crate::{FakeServer, Listener};

const WEBSOCKET: &str = "appServerWebSocket";

pub(super) struct Workspace {
    /// As it was first named.
    path: PathBuf,
    canonical: PathBuf,
    /// It keeps its threads while it is stopped.
    server: FakeServer,
    listener: Option<Listener>,
    /// Stays when the server stops, as in the real Hub.
    url: Option<String>,
    has_crashed: bool,
    is_external: bool,
}

/// The key of a workspace, which is a directory with a `.craft` directory in it. Symbolic links are not
/// resolved.
pub(super) fn canonical(path: &Path) -> Option<PathBuf> {
    let mut canonical = PathBuf::new();
    for component in path::absolute(path).ok()?.components() {
        match component {
            path::Component::ParentDir => _ = canonical.pop(),
            component => canonical.push(component),
        }
    }
    canonical.join(".craft").is_dir().then_some(canonical)
}

/// Describes a workspace whose server has never run.
pub(super) fn describe_unstarted(path: &Path, canonical: &Path) -> Value {
    json!({
        "workspacePath": path.to_string_lossy(),
        "canonicalWorkspacePath": canonical.to_string_lossy(),
        "state": "stopped",
        "pid": null,
        "endpoints": {},
        "serviceStatus": {},
        "serverVersion": null,
        "startedByHub": false,
        "exitCode": null,
        "lastError": null,
        "recentStderr": null,
    })
}

impl Workspace {
    pub(super) fn new(path: &Path, canonical: &Path, server: FakeServer) -> Self {
        server.set_workspace(path);
        Self {
            path: path.to_owned(),
            canonical: canonical.to_owned(),
            server,
            listener: None,
            url: None,
            has_crashed: false,
            is_external: false,
        }
    }

    pub(super) async fn start(&mut self, events: &Events) -> io::Result<()> {
        let pid = std::process::id();
        if self.is_external {
            let data =
                json!({ "pid": pid, "endpoints": { WEBSOCKET: self.url }, "external": true });
            events.publish("appserver.running", Some(&self.canonical), data);
        } else if self.listener.is_none() {
            let port = self.listen().await?;
            let endpoints = json!({ WEBSOCKET: self.url });
            for (kind, data) in [
                (
                    "port.allocated",
                    json!({ "service": WEBSOCKET, "port": port }),
                ),
                ("appserver.starting", json!({ "endpoints": endpoints })),
                (
                    "appserver.running",
                    json!({ "pid": pid, "endpoints": endpoints }),
                ),
            ] {
                events.publish(kind, Some(&self.canonical), data);
            }
        }
        Ok(())
    }

    /// Starts the server as if another program had.
    pub(super) async fn start_externally(&mut self) -> io::Result<()> {
        self.end_process().await;
        self.is_external = true;
        self.listen().await?;
        Ok(())
    }

    pub(super) async fn stop(&mut self, events: &Events) {
        if !self.is_external {
            self.end_process().await;
            self.has_crashed = false;
            events.publish(
                "appserver.exited",
                Some(&self.canonical),
                json!({ "stopped": true }),
            );
        }
    }

    pub(super) async fn crash(&mut self, events: &Events) {
        if self.listener.is_some() {
            self.end_process().await;
            self.has_crashed = true;
            let data = json!({ "pid": std::process::id(), "exitCode": 1, "stderr": self.stderr() });
            events.publish("appserver.exited", Some(&self.canonical), data);
        }
    }

    pub(super) fn describe(&self) -> Value {
        let mut server = describe_unstarted(&self.path, &self.canonical);
        if let Some(url) = &self.url {
            let state = if self.is_external {
                "external"
            } else {
                "allocated"
            };
            server["endpoints"][WEBSOCKET] = json!(url);
            server["serviceStatus"][WEBSOCKET] =
                json!({ "state": state, "url": url, "reason": null });
            server["serverVersion"] = json!(self.server.release().version());
            server["startedByHub"] = json!(!self.is_external);
        }
        if self.listener.is_some() {
            server["state"] = json!("running");
            server["pid"] = json!(std::process::id());
        } else if self.has_crashed {
            server["state"] = json!("exited");
            server["exitCode"] = json!(1);
            server["recentStderr"] = json!(self.stderr());
        }
        server
    }

    /// Has the token, as a real server's output can.
    fn stderr(&self) -> Option<String> {
        self.url.as_ref().map(|url| format!("Listening on {url}"))
    }

    /// Returns the port.
    async fn listen(&mut self) -> io::Result<u16> {
        let token = create_token();
        let listener = self
            .server
            .bind_listener("127.0.0.1:0", Some(&token), !self.is_external)
            .await?;
        self.url = Some(listener.url_with_token());
        Ok(self.listener.insert(listener).address().port())
    }

    async fn end_process(&mut self) {
        self.is_external = false;
        if let Some(listener) = self.listener.take() {
            listener.stop().await;
            self.server.restart();
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.listener.iter().for_each(Listener::abort);
    }
}

/// A token in Base64, like the real Hub's, so that a client fails if it does not escape it in a URL.
pub(super) fn create_token() -> String {
    BASE64_STANDARD.encode(std::array::from_fn::<u8, 32, _>(|_| fastrand::u8(..)))
}
