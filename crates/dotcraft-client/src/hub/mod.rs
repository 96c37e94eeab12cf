//! Finds or starts the local Hub, and manages its AppServers.
//!
//! The Hub is a per-user process that runs one AppServer for each workspace and shares it among
//! clients. Neither ends when a client does.
//!
//! ```no_run
//! # async fn example() -> Result<(), dotcraft_client::hub::HubError> {
//! let hub = dotcraft_client::hub::Hub::new();
//! let endpoint = hub.ensure("path/to/workspace".as_ref(), "my-app", "1.0").await?;
//! println!("the AppServer listens on {endpoint}");
//! # Ok(()) }
//! ```

mod api;
#[cfg_attr(all(windows, feature = "windows-spawn"), path = "detached_isolated.rs")]
mod detached;
mod discovery;
mod error;
mod events;
mod installation;
mod launch;
mod lock;
mod redact;
#[cfg(test)]
mod tests;
mod types;

use std::{
    env, io,
    path::{self, Path, PathBuf},
    time::Duration,
};

use dotcraft_transport::websocket::Endpoint;
use serde_json::{Value, json};
use tokio::{fs, io::AsyncWriteExt};

use self::{
    api::{Api, Route},
    installation::Installation,
};
pub use self::{
    error::HubError,
    events::HubEvents,
    types::{AppServer, AppServerState, HubEvent, HubEventKind, HubStatus, ServiceStatus},
};
use crate::{input::path_text, program::PROGRAM_NAME};

const DEFAULT_STARTUP_TIMEOUT: Duration = Duration::from_secs(15);

/// A handle to the user's Hub. It holds no connection, and making one does no I/O.
///
/// Only [`ensure`](Self::ensure) and [`restart`](Self::restart) start a Hub. The other methods say
/// that nothing is running.
#[derive(Clone, Debug, Default)]
pub struct Hub {
    home: Option<PathBuf>,
    executable: Option<PathBuf>,
    startup_timeout: Option<Duration>,
}

impl Hub {
    /// The Hub of the current user, started as `dotcraft hub` if it is not running. The program is
    /// searched for on `PATH`, and then in `~/.craft/bin`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses `dir` in place of the user's home, also for a Hub that has to be started.
    ///
    /// On Windows a Hub cannot be started in another home. One that runs there is still found, and
    /// otherwise the error is [`HubError::ForeignHome`].
    #[must_use]
    pub fn home(mut self, dir: impl Into<PathBuf>) -> Self {
        self.home = Some(dir.into());
        self
    }

    /// Starts the Hub from this program, or through `dotnet` if it is a `.dll`. A Hub that is
    /// already running is used whatever its program.
    ///
    /// With the `windows-spawn` feature, a batch file is refused.
    #[must_use]
    pub fn executable(mut self, path: impl Into<PathBuf>) -> Self {
        self.executable = Some(path.into());
        self
    }

    /// Sets how long a Hub that this handle starts may take to respond, 15 s by default. After that
    /// the error is [`HubError::Unresponsive`], and the process is left running.
    #[must_use]
    pub fn startup_timeout(mut self, timeout: Duration) -> Self {
        self.startup_timeout = Some(timeout);
        self
    }

    /// Returns the endpoint of the workspace's AppServer, starting it and the Hub as needed.
    ///
    /// The port and token change whenever the AppServer starts, so call this again before each
    /// reconnection.
    ///
    /// # Errors
    ///
    /// If no Hub can be found or started, or the Hub cannot provide the AppServer.
    pub async fn ensure(
        &self,
        workspace: &Path,
        client_name: &str,
        client_version: &str,
    ) -> Result<Endpoint, HubError> {
        let body = json!({
            "workspacePath": resolve_workspace(workspace).await?,
            "client": { "name": client_name, "version": client_version },
            "startIfMissing": true,
        });
        let server = self.start_server("ensure", body).await?;
        server.endpoint().cloned().ok_or_else(|| {
            let (state, cause) = (server.state, server.last_error.unwrap_or_default());
            let text = format!("the AppServer has no WebSocket (state: {state}) {cause}");
            HubError::InvalidResponse(redact::quote(&text, None))
        })
    }

    /// Describes the Hub, or returns `None` if none is running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// if let Some(status) = hub.status().await? {
    ///     println!("the Hub is process {}", status.pid);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the Hub hangs, or its lock file cannot be trusted.
    pub async fn status(&self) -> Result<Option<HubStatus>, HubError> {
        self.query(async |_, status| Ok(status)).await
    }

    /// Lists the servers that are up, and those that this Hub has started before, by path. The
    /// list is empty if no Hub is running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// for server in hub.list().await? {
    ///     println!("{} is {}", server.canonical_workspace_path.display(), server.state);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the Hub does not respond, or refuses.
    pub async fn list(&self) -> Result<Vec<AppServer>, HubError> {
        let servers = self.query(|api, _| async move { api.list().await }).await?;
        Ok(servers.unwrap_or_default())
    }

    /// Describes the server of one workspace, running or not. Returns `None` if no Hub is running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// let server = hub.lookup("path/to/workspace").await?;
    /// let is_up = server.is_some_and(|server| server.endpoint().is_some());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// With the [code](HubError::code) `workspaceNotFound` if the directory is no workspace.
    pub async fn lookup(&self, workspace: impl AsRef<Path>) -> Result<Option<AppServer>, HubError> {
        let workspace = &resolve_workspace(workspace.as_ref()).await?;
        self.query(|api, _| async move { api.lookup(workspace).await })
            .await
    }

    /// Stops the server of a workspace, which disconnects **all** its clients. Returns the server
    /// as it is afterwards, or `None` if no Hub is running.
    ///
    /// The Hub leaves a server that it did not start running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// if let Some(server) = hub.stop("path/to/workspace").await? {
    ///     println!("it is now {}", server.state);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`lookup`](Self::lookup).
    pub async fn stop(&self, workspace: impl AsRef<Path>) -> Result<Option<AppServer>, HubError> {
        let body = &json!({ "workspacePath": resolve_workspace(workspace.as_ref()).await? });
        self.query(|api, _| async move { api.change_server("stop", body).await })
            .await
    }

    /// Stops the server of a workspace if it runs, and starts it with a new port and token. The
    /// Hub is started too if need be.
    ///
    /// The Hub leaves a server that it did not start as it is.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// let server = hub.restart("path/to/workspace").await?;
    /// println!("it now runs {:?}", server.server_version);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`ensure`](Self::ensure).
    pub async fn restart(&self, workspace: impl AsRef<Path>) -> Result<AppServer, HubError> {
        let body = json!({ "workspacePath": resolve_workspace(workspace.as_ref()).await? });
        self.start_server("restart", body).await
    }

    /// Stops the Hub and **every** server that it has started, and waits until it is gone. Returns
    /// whether a Hub was running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// let was_running = hub.shutdown().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the Hub refuses, or [`HubError::StillStopping`] if it takes too long.
    pub async fn shutdown(&self) -> Result<bool, HubError> {
        // Not retried, because that could stop a successor of this Hub.
        let installation = self.installation()?;
        let Some((api, _)) = installation.find().await? else {
            return Ok(false);
        };
        api.shutdown().await?;
        installation.wait_for_exit(&api).await?;
        Ok(true)
    }

    /// Subscribes to the Hub's events, or returns `None` if no Hub is running.
    ///
    /// Nothing is missed once this returns, and nothing earlier is replayed. To keep a picture of
    /// the servers, subscribe first and then [`list`](Self::list) them.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// let Some(mut events) = hub.events().await? else { return Ok(()) };
    /// while let Some(event) = events.try_next().await? {
    ///     println!("{} {:?}", event.kind, event.workspace_path);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the Hub does not respond or refuses, or [`HubError::NoEvents`].
    pub async fn events(&self) -> Result<Option<HubEvents>, HubError> {
        self.query(|api, status| async move {
            if !status.supports("events") {
                return Err(HubError::NoEvents);
            }
            Ok(HubEvents::new(api.subscribe().await?, api.token))
        })
        .await
    }

    /// Sends an authenticated request to a route that has no method here. Returns the JSON of the
    /// response with its tokens redacted, `null` for an empty body, or `None` if no Hub is running.
    ///
    /// ```no_run
    /// # async fn example(hub: dotcraft_client::hub::Hub) -> Result<(), dotcraft_client::hub::HubError> {
    /// let body = serde_json::json!({ "title": "The build has finished." });
    /// hub.request_raw("POST", "/v1/notifications/request", Some(&body)).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`HubError::InvalidRequest`] if `method` is no HTTP method, or `path` is not a
    /// percent-encoded path that starts with `/`. Also if the Hub does not respond, or refuses.
    pub async fn request_raw(
        &self,
        method: &str,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Option<Value>, HubError> {
        let route = &Route::parse(method, path)?;
        self.query(|api, _| async move { api.request_raw(route, body).await })
            .await
    }

    /// Creates the workspace for chats that belong to no project, and returns its path.
    ///
    /// What it already holds is left as it is.
    ///
    /// # Errors
    ///
    /// If the home is unknown or cannot be written.
    pub async fn default_chat_workspace(&self) -> Result<PathBuf, HubError> {
        let mut workspace = self.installation()?.home;
        workspace.extend([".craft", "workspaces", "chats"]);
        let craft = workspace.join(".craft");
        for directory in ["memory", "skills", "security"].map(|name| craft.join(name)) {
            let created = fs::create_dir_all(&directory).await;
            created.map_err(HubError::at(&directory))?;
        }
        let config = craft.join("config.json");
        let written = write_if_absent(&config, b"{}\n").await;
        written.map_err(HubError::at(&config))?;
        Ok(workspace)
    }

    /// Sends `request` to the running Hub, or returns `None` if there is none.
    async fn query<T, F>(
        &self,
        request: impl Fn(Api, HubStatus) -> F,
    ) -> Result<Option<T>, HubError>
    where
        F: Future<Output = Result<T, HubError>>,
    {
        let installation = self.installation()?;
        let attempt = || async {
            match installation.find().await? {
                Some((api, status)) => request(api, status).await.map(Some),
                None => Ok(None),
            }
        };
        match attempt().await {
            // Another Hub has taken over since the lock was read.
            Err(error) if error.code() == error::UNAUTHORIZED => attempt().await,
            outcome => outcome,
        }
    }

    /// Sends `action`, which starts a server. Starts the Hub first if necessary.
    async fn start_server(&self, action: &str, body: Value) -> Result<AppServer, HubError> {
        let installation = self.installation()?;
        let api = installation.find_or_start().await?;
        let error = match api.change_server(action, &body).await {
            Ok(server) => return Ok(server),
            Err(error) => error,
        };
        // The Hub can stop at any moment, and does not always get to say so.
        match error.code() {
            error::HUB_STOPPING => installation.wait_for_exit(&api).await?,
            error::UNAUTHORIZED => {}
            _ if api.get_status().await.is_err_and(|it| !it.is_timeout()) => {}
            _ => return Err(error),
        }
        let successor = installation.find_or_start().await?;
        successor.change_server(action, &body).await
    }

    fn installation(&self) -> Result<Installation, HubError> {
        let home = self.home.clone().or_else(env::home_dir);
        let home = home.and_then(|home| path::absolute(home).ok());
        Ok(Installation {
            home: home.ok_or(HubError::NoHome)?,
            is_own_home: self.home.is_none() || self.home == env::home_dir(),
            executable: self
                .executable
                .clone()
                .unwrap_or_else(|| PROGRAM_NAME.into()),
            startup_timeout: self.startup_timeout.unwrap_or(DEFAULT_STARTUP_TIMEOUT),
        })
    }
}

/// Returns the absolute path of `workspace` without symbolic links, because the Hub has another
/// working directory and identifies a workspace by the text of its path.
pub(crate) async fn resolve_workspace(workspace: &Path) -> Result<String, HubError> {
    let resolved = fs::canonicalize(workspace).await.ok();
    resolved
        .and_then(|path| path_text(&path))
        // On Windows, a network drive resolves to a verbatim path, which the Hub does not normalize.
        .filter(|text| !text.starts_with(r"\\?\"))
        // The Hub reports a directory that does not exist.
        .or_else(|| path_text(&path::absolute(workspace).ok()?))
        .ok_or_else(|| HubError::InvalidWorkspace(workspace.to_owned()))
}

async fn write_if_absent(path: &Path, content: &[u8]) -> io::Result<()> {
    match fs::File::create_new(path).await {
        Ok(mut file) => {
            file.write_all(content).await?;
            file.flush().await
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}
