//! The server of a scenario, which is the fake unless `DOTCRAFT_BIN` is set.

use std::{
    collections::BTreeMap,
    io,
    panic::{Location, resume_unwind},
    path::Path,
    sync::Arc,
};

use dotcraft_testkit::{
    Agent, ArmedFault, Connection, Expectation, FakeServer, Fault, McpServer, McpState, Message,
    Release, ReplyError, TestServer, ThreadSeed, Turn,
};
use dotcraft_transport::MemoryTransport;
use dotcraft_wire::{
    ClientRequest, Method, RuntimeDynamicToolDeclaration, ServerError, ServerRequest, ThreadId,
    ThreadMcpServerConfig,
};
use serde_json::Value;
use tokio::sync::watch;

/// A method either works on any server, or names what it injects and skips the scenario on a real
/// one.
#[derive(Clone)]
pub(crate) struct Server {
    pub(super) inner: Arc<TestServer>,
    /// The reason for which the scenario is skipped. A task would swallow the unwinding.
    pub(super) skip_reason: watch::Sender<Option<String>>,
}

/// Forwards each method to the value that the method `$target` returns.
macro_rules! delegate {
    ($target:ident $arguments:tt; $(fn $name:ident $(<$type:ident: $bound:ident>)? ($($argument:ident: $argument_type:ty),*) -> $output:ty;)*) => {$(
        #[track_caller]
        pub(crate) fn $name $(<$type: $bound>)? (&self, $($argument: $argument_type),*) -> $output {
            self.$target $arguments.$name $(::<$type>)? ($($argument),*)
        }
    )*};
}

impl Server {
    pub(super) fn new(inner: Arc<TestServer>) -> Self {
        Self {
            inner,
            skip_reason: watch::Sender::new(None),
        }
    }

    pub(crate) fn test_server(&self) -> &TestServer {
        &self.inner
    }

    /// What clients connect to: the fake, or the relay in front of a real server.
    pub(crate) fn frontend(&self) -> &FakeServer {
        self.inner.frontend()
    }

    pub(super) fn skip(&self, reason: String) -> ! {
        self.skip_reason.send_replace(Some(reason));
        resume_unwind(Box::new(()))
    }

    /// Returns the fake, or skips the scenario because it needs `feature`.
    #[track_caller]
    pub(crate) fn require(&self, feature: &str) -> &FakeServer {
        let location = Location::caller();
        self.inner
            .as_fake()
            .unwrap_or_else(|| self.skip(format!("it needs {feature} ({location})")))
    }

    #[track_caller]
    pub(crate) fn script(&self, turn: Turn) -> &Self {
        self.inner.script(turn);
        self
    }

    #[track_caller]
    pub(crate) fn script_fn<F>(&self, script: impl FnOnce(Agent) -> F + Send + 'static) -> &Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        self.inner.script_fn(script);
        self
    }

    pub(crate) fn script_by_default(&self, turn: Turn) -> &Self {
        self.inner.script_by_default(turn);
        self
    }

    /// A real server's timeouts do not expire within a scenario.
    pub(crate) fn disable_timeouts(&self) -> &Self {
        self.inner.as_fake().map(FakeServer::disable_timeouts);
        self
    }

    fn skip_if_unsupported<T>(&self, outcome: io::Result<T>) -> T {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                self.skip(error.to_string())
            }
            outcome => outcome.unwrap(),
        }
    }

    pub(crate) async fn seed(&self, thread: ThreadSeed) -> ThreadId {
        self.skip_if_unsupported(self.inner.seed(thread).await)
    }

    pub(crate) async fn add_mcp_server(&self, server: McpServer) {
        self.skip_if_unsupported(self.inner.add_mcp_server(server).await);
    }

    /// Restarts the server, for a scenario that goes on to use its threads.
    pub(crate) fn restart(&self) {
        let program = std::env::var_os("DOTCRAFT_BIN").unwrap_or_default();
        if Path::new(&program)
            .file_stem()
            .is_some_and(|it| it == "dotcraft-fake")
        {
            self.skip(
                "it needs threads that survive a restart, which dotcraft-fake does not store"
                    .to_owned(),
            );
        }
        self.inner.restart();
    }

    #[track_caller]
    pub(crate) fn fault(&self, fault: Fault) -> ArmedFault {
        self.require(fault.describe_action()).fault(fault)
    }

    delegate! { test_server();
        fn allow_thread_composition() -> &TestServer;
        fn feed_count(thread: &ThreadId) -> usize;
        fn bound_tools(thread: &ThreadId) -> Vec<RuntimeDynamicToolDeclaration>;
        fn bound_context(thread: &ThreadId) -> BTreeMap<String, String>;
        fn additional_mcp_servers(thread: &ThreadId) -> Vec<ThreadMcpServerConfig>;
    }

    delegate! { frontend();
        fn connect() -> MemoryTransport;
        fn connection() -> impl Future<Output = Connection>;
        fn connections() -> Vec<Connection>;
        fn disconnect_all() -> ();
        fn refuse_connections() -> ();
        fn refuse_next_connections(count: usize) -> ();
        fn accept_connections() -> ();
        fn connection_attempts() -> usize;
        fn wait_for_connection_attempts(count: usize) -> impl Future<Output = ()>;
        fn received<M: Method>() -> Vec<M::Params>;
        fn received_messages() -> Vec<Message>;
        fn wait_for<M: Method>() -> impl Future<Output = M::Params>;
        fn replies<M: ServerRequest>() -> Vec<Result<M::Result, ReplyError>>;
        fn wait_for_reply<M: ServerRequest>() -> impl Future<Output = Result<M::Result, ReplyError>>;
        fn expect<M: Method>() -> Expectation<M>;
    }

    delegate! { require("a stubbed response");
        fn stub<M: ClientRequest>(respond: impl Fn(M::Params) -> Result<M::Result, ServerError> + Send + Sync + 'static) -> &FakeServer;
        fn stub_raw(method: &str, respond: impl Fn(Value) -> Result<Value, ServerError> + Send + Sync + 'static) -> &FakeServer;
    }

    delegate! { require("another release");
        fn announce_version(version: &str) -> &FakeServer;
        fn restart_as(release: Release) -> ();
    }

    delegate! { require("a compaction that is held open");
        fn set_compacting(thread: &ThreadId, is_compacting: bool) -> ();
    }

    delegate! { require("an injected state of an MCP server");
        fn set_mcp_state(name: &str, state: McpState) -> ();
    }
}
