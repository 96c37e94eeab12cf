//! One API for the fake and for a real server.

mod clock;
mod declarations;
mod direct;
mod mcp_host;
mod process;
mod real;
mod relay;
mod seeding;

use std::{collections::BTreeMap, env, ffi::OsString, fmt, future::Ready, io, path::PathBuf};

use dotcraft_transport::{Error, MemoryTransport, websocket::WebSocket};
use dotcraft_wire::{
    Method, RuntimeDynamicToolDeclaration, ServerRequest, ThreadId, ThreadMcpServerConfig,
};
use serde_json::Value;

use self::real::RealServer;
use crate::{
    Agent, Expectation, FakeServer, McpServer, Message, Release, ReplyError, Report, ScriptedModel,
    ThreadSeed, Traffic, Turn,
};

/// The server of a test: the program that `DOTCRAFT_BIN` names, or else the [fake](FakeServer).
///
/// ```
/// # use dotcraft_testkit::{TestServer, Turn};
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> std::io::Result<()> {
/// let server = TestServer::start().await?;
/// server.script_by_default(Turn::new().say("Hello."));
/// let connector = server.connector(); // Client::builder("app").connect_with(connector)
/// # Ok(()) }
/// ```
///
/// A real server gets a [`ScriptedModel`], a temporary home and workspace, and a loopback port. Of
/// the test's environment it inherits only `PATH`, `LD_LIBRARY_PATH` and `DOTNET_*`. **Scripted
/// commands really run there.**
///
/// If tokio's clock is paused, it advances only while a real server is idle: no request is pending,
/// and the server has been silent for a third of its startup time. The timers of the client and of
/// the scripts then cost no time, as on the fake. The server's own timers run in real time.
///
/// On drop, the server and its child processes are killed and the directory is removed. Its log is
/// printed, which the test harness shows if the test has failed.
///
/// # Panics
///
/// On drop, if [`verify`](Self::verify) finds a problem.
pub struct TestServer(Backend);

enum Backend {
    Fake(FakeServer),
    Real(Box<RealServer>),
}

/// The options of a [`TestServer`]. All but [`release`](Self::release) apply to a real server only.
///
/// ```
/// # use dotcraft_testkit::TestServer;
/// # async fn example() -> std::io::Result<()> {
/// let server = TestServer::builder()
///     .code_mode(false)
///     .setting("Permissions.DefaultApprovalPolicy", "deny")
///     .start()
///     .await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TestServerBuilder {
    program: Option<PathBuf>,
    release: Release,
    settings: Vec<(String, Value)>,
    variables: Vec<(OsString, OsString)>,
}

impl TestServerBuilder {
    /// Starts this program, whatever `DOTCRAFT_BIN` says.
    pub fn program(mut self, program: impl Into<PathBuf>) -> Self {
        self.program = Some(program.into());
        self
    }

    /// Sets the release that the fake plays. The default is the newest.
    pub fn release(mut self, release: Release) -> Self {
        self.release = release;
        self
    }

    /// Turns code mode on or off. By default it is as users have it: on from 0.8.1.
    pub fn code_mode(self, is_enabled: bool) -> Self {
        self.setting(
            "Tools.CodeMode.Mode",
            if is_enabled { "only" } else { "off" },
        )
    }

    /// Sets a member of the workspace's `config.json`. Dots separate the names in `path`.
    pub fn setting(mut self, path: impl Into<String>, value: impl Into<Value>) -> Self {
        self.settings.push((path.into(), value.into()));
        self
    }

    /// Adds a variable to the server's environment.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Starts the server, and waits until it accepts connections.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, exits, or does not respond. The error has its log.
    pub async fn start(self) -> io::Result<TestServer> {
        Ok(match self.program {
            Some(program) => TestServer(Backend::Real(Box::new(
                RealServer::start(&program, &self.settings, self.variables).await?,
            ))),
            None => FakeServer::new(self.release).into(),
        })
    }
}

impl TestServer {
    /// Starts the program that `DOTCRAFT_BIN` names, or the fake if that is unset or empty.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, exits, or does not respond. The error has its log.
    pub async fn start() -> io::Result<Self> {
        Self::builder().start().await
    }

    /// The default options. This reads `DOTCRAFT_BIN`.
    pub fn builder() -> TestServerBuilder {
        TestServerBuilder {
            program: env::var_os("DOTCRAFT_BIN")
                .filter(|it| !it.is_empty())
                .map(PathBuf::from),
            release: Release::default(),
            settings: Vec::new(),
            variables: Vec::new(),
        }
    }

    /// What clients connect to. In front of a real server it only relays, logs and holds scripts.
    /// The SDK's own suite controls single connections through it.
    #[doc(hidden)]
    pub fn frontend(&self) -> &FakeServer {
        match &self.0 {
            Backend::Fake(fake) => fake,
            Backend::Real(real) => &real.model.fake,
        }
    }

    fn as_real(&self) -> Option<&RealServer> {
        match &self.0 {
            Backend::Fake(_) => None,
            Backend::Real(real) => Some(real),
        }
    }

    /// The fake, for faults, stubs and stored state. `None` on a real server.
    pub fn as_fake(&self) -> Option<&FakeServer> {
        self.as_real().is_none().then(|| self.frontend())
    }

    /// The model of a real server, which has the [requests](ScriptedModel::requests).
    pub fn model(&self) -> Option<&ScriptedModel> {
        self.as_real().map(|real| &real.model)
    }

    /// The workspace of a real server.
    pub fn workspace(&self) -> Option<PathBuf> {
        self.as_real().map(|real| real.process.get_workspace())
    }

    /// The process id of a real server.
    pub fn process_id(&self) -> Option<u32> {
        self.as_real()?.process.get_id()
    }

    /// The end of a real server's output and log files. It is empty for the fake.
    pub fn read_log(&self) -> String {
        self.as_real()
            .map_or_default(|real| real.process.read_log())
    }

    /// The server's version, such as `0.27.1`.
    pub fn version(&self) -> &str {
        self.as_real()
            .map_or(self.release().version(), |real| &real.version)
    }

    /// The newest [`Release`] that is not newer than the server.
    pub fn release(&self) -> Release {
        self.frontend().release()
    }

    /// Scripts the next turn. See [`FakeServer::script`].
    #[track_caller]
    pub fn script(&self, turn: Turn) -> &Self {
        self.frontend().script(turn);
        self
    }

    /// Scripts the next turn as async code. See [`FakeServer::script_fn`].
    #[track_caller]
    pub fn script_fn<F>(&self, script: impl FnOnce(Agent) -> F + Send + 'static) -> &Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        self.frontend().script_fn(script);
        self
    }

    /// Sets what a turn does when no script is left. By default it [echoes](Agent::echo).
    pub fn script_by_default(&self, turn: Turn) -> &Self {
        self.frontend().script_by_default(turn);
        self
    }

    /// Adds a thread with its history. A real server runs each turn on a connection that is not
    /// logged, and there a thread with turns and without a name is called `Seeded thread`.
    ///
    /// # Errors
    ///
    /// If a real server fails. [`io::ErrorKind::Unsupported`] if the thread is internal or paused,
    /// or a turn is not one input and one reply, since only the fake can store that.
    pub async fn seed(&self, thread: ThreadSeed) -> io::Result<ThreadId> {
        match &self.0 {
            Backend::Fake(fake) => Ok(fake.seed(thread)),
            Backend::Real(real) => real.seed(&thread).await,
        }
    }

    /// Adds an MCP server to the workspace. A real server connects to it over HTTP on loopback.
    ///
    /// # Errors
    ///
    /// If a real server does not start it. [`io::ErrorKind::Unsupported`] unless it is ready at
    /// once, since only the fake plays the other [states](crate::McpState).
    pub async fn add_mcp_server(&self, server: McpServer) -> io::Result<()> {
        match &self.0 {
            Backend::Fake(fake) => _ = fake.add_mcp_server(server),
            Backend::Real(real) => real.add_mcp_server(server).await?,
        }
        Ok(())
    }

    /// How many connections get a thread's events. A real server does not report this, so there it
    /// counts the open connections whose requests have opened a feed and not closed it.
    pub fn feed_count(&self, thread: &ThreadId) -> usize {
        match &self.0 {
            Backend::Fake(fake) => fake.feed_count(thread),
            Backend::Real(real) => real.declarations.lock().count_feeds(thread),
        }
    }

    /// The tools that an open connection has bound to a thread. On a real server, those of the last
    /// request that it accepted.
    pub fn bound_tools(&self, thread: &ThreadId) -> Vec<RuntimeDynamicToolDeclaration> {
        match &self.0 {
            Backend::Fake(fake) => fake.bound_tools(thread),
            Backend::Real(real) => real
                .declarations
                .lock()
                .get_param(thread, declarations::TOOLS),
        }
    }

    /// Like [`bound_tools`](Self::bound_tools), for the additional context by key.
    pub fn bound_context(&self, thread: &ThreadId) -> BTreeMap<String, String> {
        let Some(real) = self.as_real() else {
            return self.frontend().bound_context(thread);
        };
        let entries: BTreeMap<String, Value> = real
            .declarations
            .lock()
            .get_param(thread, declarations::CONTEXT);
        let texts = entries
            .into_iter()
            .filter_map(|(key, entry)| Some((key, entry["value"].as_str()?.to_owned())));
        texts.collect()
    }

    /// The `additionalMcpServers` that a thread was last given.
    pub fn additional_mcp_servers(&self, thread: &ThreadId) -> Vec<ThreadMcpServerConfig> {
        match &self.0 {
            Backend::Fake(fake) => fake.additional_mcp_servers(thread),
            Backend::Real(real) => real
                .declarations
                .lock()
                .get_param(thread, declarations::MCP_SERVERS),
        }
    }

    /// Lets `thread/start` take a `composition`. A real server [restarts](Self::restart) for it.
    ///
    /// # Panics
    ///
    /// If the configuration cannot be written, or the program cannot be started again.
    #[track_caller]
    pub fn allow_thread_composition(&self) -> &Self {
        self.frontend().allow_thread_composition();
        if let Some(real) = self.as_real() {
            real.store_setting("AppServer.WebSocket.AllowThreadComposition", true.into())
                .expect("failed to write the configuration");
            self.restart();
        }
        self
    }

    /// A function that opens a connection each time it is called, for `ClientBuilder::connect_with`.
    pub fn connector(
        &self,
    ) -> impl Fn() -> Ready<Result<MemoryTransport, Error>> + Clone + Send + Sync + use<> {
        self.frontend().connector()
    }

    /// Returns a WebSocket URL on loopback that needs no token and survives a restart.
    ///
    /// # Errors
    ///
    /// If no port is free.
    pub async fn listen(&self) -> io::Result<String> {
        self.frontend().listen().await
    }

    /// Opens a connection to a real server that bypasses the relay, so that it is not logged,
    /// counted or closed. The SDK's own suite reads the server's state through it.
    #[doc(hidden)]
    pub async fn connect_directly(&self) -> Option<io::Result<WebSocket>> {
        Some(self.as_real()?.process.connect().await)
    }

    /// Closes every connection. Turns keep running.
    pub fn disconnect_all(&self) {
        self.frontend().disconnect_all();
    }

    /// Closes each new connection at once, until [`accept_connections`](Self::accept_connections).
    pub fn refuse_connections(&self) {
        self.frontend().refuse_connections();
    }

    /// Stops refusing connections.
    pub fn accept_connections(&self) {
        self.frontend().accept_connections();
    }

    /// How many connections have been tried, refused ones included.
    pub fn connection_attempts(&self) -> usize {
        self.frontend().connection_attempts()
    }

    /// Waits until `count` connections have been tried.
    pub async fn wait_for_connection_attempts(&self, count: usize) {
        self.frontend().wait_for_connection_attempts(count).await;
    }

    /// Kills the server and starts it again on the same workspace. Running scripts are dropped. A
    /// new connection waits until the server is ready.
    ///
    /// # Panics
    ///
    /// If the program cannot be started again.
    #[track_caller]
    pub fn restart(&self) {
        if let Some(real) = self.as_real() {
            real.process
                .restart()
                .expect("failed to restart the server");
            real.model.router.end_turns();
        }
        self.frontend().restart();
    }

    /// The params of each call of `M` that clients have sent, oldest first.
    pub fn received<M: Method>(&self) -> Vec<M::Params> {
        self.frontend().received::<M>()
    }

    /// Every message that clients have sent, oldest first.
    pub fn received_messages(&self) -> Vec<Message> {
        self.frontend().received_messages()
    }

    /// Waits for a call of `M`, and returns each once. A real server may not have handled it yet.
    pub async fn wait_for<M: Method>(&self) -> M::Params {
        self.frontend().wait_for::<M>().await
    }

    /// The clients' responses to the server's requests of the method `M`.
    pub fn replies<M: ServerRequest>(&self) -> Vec<Result<M::Result, ReplyError>> {
        self.frontend().replies::<M>()
    }

    /// Waits for a response to a request of the method `M`, and returns each once.
    ///
    /// # Errors
    ///
    /// If the client responded with an error, or with a result of another type.
    pub async fn wait_for_reply<M: ServerRequest>(&self) -> Result<M::Result, ReplyError> {
        self.frontend().wait_for_reply::<M>().await
    }

    /// Expects clients to call `M`. See [`FakeServer::expect`].
    #[track_caller]
    pub fn expect<M: Method>(&self) -> Expectation<M> {
        self.frontend().expect::<M>()
    }

    /// Shows `observer` each message in either direction.
    pub fn observe(&self, observer: impl Fn(Traffic<'_>) + Send + Sync + 'static) -> &Self {
        self.frontend().observe(observer);
        self
    }

    /// Waits until a script reaches a step that a model cannot play, and returns the problem. A
    /// harness can use this to skip such a test. On the fake it never returns.
    pub async fn wait_for_unsupported_step(&self) -> String {
        let shared = &self.frontend().shared;
        shared
            .until(|_| shared.checks.lock().unsupported_step.clone())
            .await
    }

    /// Checks what [`FakeServer::verify`] checks, and that the model could play every step.
    ///
    /// # Errors
    ///
    /// A [`Report`] that lists each problem.
    pub fn verify(&self) -> Result<(), Report> {
        self.frontend().verify()
    }
}

impl From<FakeServer> for TestServer {
    fn from(fake: FakeServer) -> Self {
        Self(Backend::Fake(fake))
    }
}

impl fmt::Debug for TestServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestServer")
            .field("version", &self.version())
            .field("process_id", &self.process_id())
            .finish_non_exhaustive()
    }
}
