//! A fake of the Hub, the per-user process that starts and shares one AppServer per workspace.

mod events;
mod lock;
mod routes;
mod state;
mod workspace;

use std::{
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use dotcraft_wire::Timestamp;
use tokio::{
    net::TcpListener,
    sync::{MappedMutexGuard, MutexGuard},
    task::JoinHandle,
    time::timeout,
};

use self::{
    events::Events,
    lock::Lock,
    state::Hub,
    workspace::{Workspace, create_token},
};
use crate::{FakeServer, Gate, server::listen::accept_loop};

/// How long a shutdown waits for the requests that are open.
const DRAIN: Duration = Duration::from_secs(5);

/// A Hub whose AppServers are [`FakeServer`]s. Dropping it stops them and removes its lock file.
///
/// ```
/// # use dotcraft_testkit::{FakeHub, FakeServer};
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> std::io::Result<()> {
/// let (home, fake) = (tempfile::tempdir()?, FakeServer::default());
/// let hub = FakeHub::start(&home, &fake).await?;
/// assert!(home.path().join(".craft/hub/hub.lock").exists());
/// println!("{} wants the token {}", hub.url(), hub.token());
/// # Ok(()) }
/// ```
pub struct FakeHub {
    hub: Arc<Hub>,
    task: JoinHandle<()>,
}

impl FakeHub {
    /// Starts a Hub that gives `server` to every workspace, and writes its lock file under `home`.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::AlreadyExists`] if another Hub, fake or real, runs there. It also fails if
    /// the lock file cannot be written, or no port is free.
    pub async fn start(home: impl AsRef<Path>, server: &FakeServer) -> io::Result<Self> {
        let server = server.clone();
        Self::start_with(home, move || server.clone()).await
    }

    /// Like [`start`](Self::start), with a server of its own for each workspace.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeHub, FakeServer, Release};
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let home = tempfile::tempdir()?;
    /// let hub = FakeHub::start_with(&home, || FakeServer::new(Release::V0_12_0)).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`start`](Self::start).
    pub async fn start_with(
        home: impl AsRef<Path>,
        make_server: impl Fn() -> FakeServer + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let socket = TcpListener::bind("127.0.0.1:0").await?;
        let hub = Arc::new(Hub {
            url: format!("http://{}", socket.local_addr()?),
            token: create_token(),
            started_at: Timestamp::now(),
            directory: home.as_ref().join(".craft").join("hub"),
            make_server: Box::new(make_server),
            lock: Default::default(),
            workspaces: Default::default(),
            events: Events::new(),
            requests: Default::default(),
            shutdown: Gate::new(),
            ended: Gate::new(),
        });
        *hub.lock.lock() = Some(Lock::acquire(
            &hub.directory,
            &hub.url,
            &hub.token,
            hub.started_at,
        )?);
        let task = tokio::spawn(hub.clone().run(socket));
        Ok(Self { hub, task })
    }

    /// The base URL of its HTTP API.
    pub fn url(&self) -> &str {
        &self.hub.url
    }

    /// The bearer token of its HTTP API.
    pub fn token(&self) -> &str {
        &self.hub.token
    }

    /// Stops every AppServer, as if its process had died. The next `ensure` starts it again with
    /// its threads, on another port and with another token.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeHub, FakeServer};
    /// # async fn example(fake: &FakeServer, hub: FakeHub) {
    /// hub.stop_servers().await;
    /// fake.connection().await; // The application has asked the Hub again.
    /// # }
    /// ```
    pub async fn stop_servers(&self) {
        for workspace in self.hub.workspaces.lock().await.values_mut() {
            workspace.crash(&self.hub.events).await;
        }
    }

    /// Starts the server of a workspace as if another program had. The Hub hands it to clients,
    /// but neither stops nor restarts it.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeHub;
    /// # async fn example(hub: FakeHub) -> Result<(), Box<dyn std::error::Error>> {
    /// hub.start_external("path/to/workspace").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the directory has no `.craft` directory, or no port is free.
    pub async fn start_external(&self, workspace: impl AsRef<Path>) -> io::Result<()> {
        let path = workspace.as_ref();
        let key = workspace::canonical(path).ok_or_else(|| {
            let cause = format!("{} has no .craft directory", path.display());
            io::Error::new(io::ErrorKind::NotFound, cause)
        })?;
        self.hub.workspace(path, key).await.start_externally().await
    }

    /// Plays a Hub that is slow to stop. It ends its event streams, and answers `ensure` and
    /// `restart` with `hubStopping` until it is dropped.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeHub;
    /// # async fn example(hub: FakeHub) {
    /// hub.begin_stopping();
    /// // The application finds the Hub stopping.
    /// drop(hub);
    /// # }
    /// ```
    pub fn begin_stopping(&self) {
        self.hub.events.close();
    }

    /// Waits until a client has asked the Hub to shut down, and it has done so.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeHub;
    /// # async fn example(hub: FakeHub) {
    /// hub.shutdown_requested().await;
    /// # }
    /// ```
    pub async fn shutdown_requested(&self) {
        self.hub.ended.pass().await;
    }
}

impl Hub {
    /// Serves until a shutdown, which closes the listener first and removes the lock file last.
    async fn run(self: Arc<Self>, socket: TcpListener) {
        let drained = async {
            self.shutdown.pass().await;
            drop(timeout(DRAIN, self.requests.write()).await);
        };
        tokio::select! {
            () = accept_loop(socket, |stream| routes::serve(self.clone(), stream)) => {}
            () = drained => {}
        }
        for workspace in self.workspaces.lock().await.values_mut() {
            workspace.stop(&self.events).await;
        }
        self.lock.lock().take();
        self.ended.open();
    }

    async fn workspace(&self, path: &Path, key: PathBuf) -> MappedMutexGuard<'_, Workspace> {
        MutexGuard::map(self.workspaces.lock().await, |all| {
            let new = |key: &PathBuf| Workspace::new(path, key, (self.make_server)());
            all.entry(key).or_insert_with_key(new)
        })
    }
}

impl Drop for FakeHub {
    fn drop(&mut self) {
        self.task.abort();
        self.hub.lock.lock().take();
        // Here rather than in the task, so that a server's report reaches the test.
        if let Ok(mut workspaces) = self.hub.workspaces.try_lock() {
            workspaces.clear();
        }
    }
}

impl fmt::Debug for FakeHub {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FakeHub")
            .field("url", &self.hub.url)
            .finish_non_exhaustive()
    }
}
