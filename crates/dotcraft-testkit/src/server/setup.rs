//! Telling the fake what to do: scripts, stubs, and the state of its workspace.

use std::{path::Path, sync::Arc};

use dotcraft_wire::{
    ClientRequest, Method, ModelCatalogItem, ModelListErrorCode, ServerError, ThreadId,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::FakeServer;
use crate::{
    Agent, Expectation, McpServer, McpState, ThreadSeed, Turn, agent::Script, checks::Stub,
    rejection::Rejection,
};

impl FakeServer {
    /// Scripts one turn. Scripts are used in order, each by the next turn that begins on any
    /// thread. One that no turn has used fails the test.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Turn};
    /// # async fn example(fake: &FakeServer) {
    /// fake.script(Turn::new().say("The first reply."))
    ///     .script(Turn::new().fail("The second turn fails."));
    /// # }
    /// ```
    #[track_caller]
    pub fn script(&self, turn: Turn) -> &Self {
        self.script_fn(|agent| async move { turn.play(&agent).await })
    }

    /// Like [`script`](Self::script), with the agent's part as async code.
    ///
    /// The turn completes when the future does. The future is dropped if the turn ends first. A
    /// panic in it, such as a failed assertion, fails the turn and the test.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use serde_json::json;
    /// # async fn example(fake: &FakeServer) {
    /// fake.script_fn(|agent| async move {
    ///     let result = agent.call_tool(("lookup", json!({ "id": 7 }))).await;
    ///     assert!(result.success);
    ///     agent.say("Found it.").await;
    /// });
    /// # }
    /// ```
    #[track_caller]
    pub fn script_fn<F>(&self, script: impl FnOnce(Agent) -> F + Send + 'static) -> &Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let script = Script::new(script);
        self.shared.scripts.lock().queue.push_back(script);
        self
    }

    /// Sets what a turn does when no script is left. By default it [echoes](Agent::echo).
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Turn};
    /// # async fn example(fake: &FakeServer) {
    /// fake.script_by_default(Turn::new().say("Done."));
    /// # }
    /// ```
    pub fn script_by_default(&self, turn: Turn) -> &Self {
        let _replaced = self
            .shared
            .scripts
            .lock()
            .default
            .replace(Script::create_factory(turn));
        self
    }

    /// Answers the method `M` with `respond`, in place of the fake's own answer or an earlier stub.
    ///
    /// A request that lacks a required param is refused without calling `respond`. Clients that
    /// connect afterwards are told that the server has the method's capability.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::{ModelListResult, ServerError};
    /// # use dotcraft_wire::methods::ModelList;
    /// # async fn example(fake: &FakeServer) {
    /// fake.stub::<ModelList>(|params| match params.provider_id {
    ///     Some(_) => Ok(ModelListResult::default()),
    ///     None => Err(ServerError::new(-32602, "Name a provider.")),
    /// });
    /// # }
    /// ```
    pub fn stub<M: ClientRequest>(
        &self,
        respond: impl Fn(M::Params) -> Result<M::Result, ServerError> + Send + Sync + 'static,
    ) -> &Self {
        self.add_stub(M::NAME, false, respond)
    }

    /// Like [`stub`](Self::stub), for a method by name.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use serde_json::json;
    /// # async fn example(fake: &FakeServer) {
    /// fake.stub_raw("acme/ping", |params| Ok(json!({ "echo": params })));
    /// # }
    /// ```
    pub fn stub_raw(
        &self,
        method: &str,
        respond: impl Fn(Value) -> Result<Value, ServerError> + Send + Sync + 'static,
    ) -> &Self {
        self.add_stub(method, true, respond)
    }

    fn add_stub<P: DeserializeOwned, R: Serialize>(
        &self,
        method: &str,
        is_raw: bool,
        respond: impl Fn(P) -> Result<R, ServerError> + Send + Sync + 'static,
    ) -> &Self {
        let boxed = |rejection: Rejection| Box::new(rejection.into());
        let name = method.to_owned();
        let respond = Arc::new(move |params: &str| {
            crate::model::check_required(&name, params).map_err(boxed)?;
            let result = respond(crate::model::decode_params(params).map_err(boxed)?)?;
            serde_json::to_value(result)
                .map_err(|cause| boxed(Rejection::internal(cause.to_string())))
        });
        let stub = Stub { respond, is_raw };
        let _replaced = self.shared.checks.lock().set_stub(method, stub);
        self
    }

    /// Expects the application to call `M`, whether or not a stub answers it.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.expect::<TurnStart>().times(1);
    /// # }
    /// ```
    #[track_caller]
    pub fn expect<M: Method>(&self) -> Expectation<M> {
        Expectation::register(&self.shared.checks)
    }

    /// Lets a request that is neither modelled nor stubbed get `MethodNotFound` without failing
    /// the test.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.allow_unexpected_requests();
    /// # }
    /// ```
    pub fn allow_unexpected_requests(&self) -> &Self {
        self.shared.checks.lock().allow_unexpected = true;
        self
    }

    /// Sets the fake up to run outside a test, as in a demo. It stops keeping the messages that it
    /// receives, and prints problems to stderr in place of collecting them.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// let connect = fake.standalone().connector();
    /// # }
    /// ```
    pub fn standalone(&self) -> &Self {
        self.shared.checks.lock().standalone = true;
        self
    }

    /// Turns off the timeouts that 0.5.9 has on approvals and tool calls.
    ///
    /// Use this to leave a prompt open on tokio's paused clock, which otherwise jumps to the limit
    /// as soon as every task is waiting.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Release};
    /// FakeServer::new(Release::V0_5_9).disable_timeouts();
    /// ```
    pub fn disable_timeouts(&self) -> &Self {
        self.shared
            .update(|server_state| server_state.timeouts = false);
        self
    }

    /// Sets the `serverInfo.version` that later connections are told. The fake goes on behaving as
    /// its [release](Self::release) does. Restarting as another release resets the version.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Release};
    /// FakeServer::new(Release::V0_9_9).announce_version("0.9.3-beta+4f2a");
    /// ```
    pub fn announce_version(&self, version: impl Into<String>) -> &Self {
        let version = Some(version.into());
        self.shared
            .update(|server_state| server_state.announced_version = version);
        self
    }

    /// Sets the workspace that new threads belong to, `/workspace` by default. Nothing is read
    /// from it or written to it.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.set_workspace("/work/app");
    /// # }
    /// ```
    pub fn set_workspace(&self, path: impl AsRef<Path>) -> &Self {
        self.shared
            .update(|server_state| server_state.workspace = path.as_ref().display().to_string());
        self
    }

    /// Adds a thread with its history, as if it had been stored earlier.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, ThreadSeed};
    /// let fake = FakeServer::default();
    /// let thread = fake.seed(ThreadSeed::new("me").turn("Hello.", "Hi."));
    /// assert_eq!(fake.turn_count(&thread), 1);
    /// ```
    pub fn seed(&self, thread: ThreadSeed) -> ThreadId {
        self.shared.update(|server_state| server_state.seed(thread))
    }

    /// Begins or ends a compaction, during which a thread takes no turn. When it ends, the
    /// thread's queued input starts.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// fake.set_compacting(&thread, true);
    /// // The application finds the thread busy.
    /// fake.set_compacting(&thread, false);
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such thread.
    #[track_caller]
    pub fn set_compacting(&self, thread: &ThreadId, compacting: bool) {
        let found = self
            .shared
            .update(|server_state| server_state.set_compacting(thread, compacting).is_ok());
        assert!(found, "the fake has no thread {thread}");
    }

    /// Sets what `model/list` returns. A thread on one of these models is then refused any
    /// reasoning that the model does not offer.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ModelCatalogItem;
    /// # async fn example(fake: &FakeServer) {
    /// fake.set_models([ModelCatalogItem::new().with_id("small")]);
    /// # }
    /// ```
    pub fn set_models(&self, models: impl IntoIterator<Item = ModelCatalogItem>) -> &Self {
        let models = models.into_iter().collect();
        self.shared
            .update(|server_state| server_state.models = Some(Ok(models)));
        self
    }

    /// Lets `thread/start` take a `composition`, from 0.23.0, and announces the flag
    /// `threadComposition` to later connections. A composition has no effect on a script. A fake Hub's
    /// server needs no such call.
    ///
    /// ```
    /// dotcraft_testkit::FakeServer::default().allow_thread_composition();
    /// ```
    pub fn allow_thread_composition(&self) -> &Self {
        self.shared
            .update(|server_state| server_state.allows_composition = true);
        self
    }

    /// Sets the ids of the configured providers. A request that names another is refused. By
    /// default every id is accepted. The default provider is `fake`.
    ///
    /// ```
    /// dotcraft_testkit::FakeServer::default().set_providers(["fake", "openai"]);
    /// ```
    pub fn set_providers(&self, ids: impl IntoIterator<Item: Into<String>>) -> &Self {
        let ids = Some(ids.into_iter().map(Into::into).collect());
        self.shared
            .update(|server_state| server_state.providers = ids);
        self
    }

    /// Sets the title that the model generates for a thread without a name. Such a thread is
    /// named after its first input, and then renamed to `title`. By default it keeps the first.
    ///
    /// ```
    /// dotcraft_testkit::FakeServer::default().set_generated_title("Fix the build");
    /// ```
    pub fn set_generated_title(&self, title: impl Into<String>) -> &Self {
        let title = Some(title.into());
        self.shared
            .update(|server_state| server_state.generated_title = title);
        self
    }

    /// Makes `model/list` report a failure of the provider. As on the server, the request itself
    /// succeeds, and its result holds the error.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ModelListErrorCode;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fail_models(ModelListErrorCode::MissingApiKey, "Set an API key.");
    /// # }
    /// ```
    pub fn fail_models(&self, code: ModelListErrorCode, message: impl Into<String>) -> &Self {
        self.shared
            .update(|server_state| server_state.models = Some(Err((code, message.into()))));
        self
    }

    /// Adds an MCP server, or replaces the one of that name, and announces its status.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, McpServer};
    /// # async fn example(fake: &FakeServer) {
    /// fake.add_mcp_server(McpServer::new("docs").resource("docs://intro", "Welcome."));
    /// # }
    /// ```
    pub fn add_mcp_server(&self, server: McpServer) -> &Self {
        let _replaced = self
            .shared
            .update(|server_state| server_state.add_mcp_server(server));
        self
    }

    /// Defines how the server of this name behaves once a thread's `additionalMcpServers` or
    /// `mcpServers` names it. Without a definition, such a server is ready and offers nothing.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, McpServer, McpState};
    /// # async fn example(fake: &FakeServer) {
    /// fake.define_thread_mcp_server(McpServer::new("docs").state(McpState::Starting));
    /// # }
    /// ```
    pub fn define_thread_mcp_server(&self, server: McpServer) -> &Self {
        let _replaced = self
            .shared
            .update(|server_state| server_state.define_thread_mcp_server(server));
        self
    }

    /// Unloads a thread now, which drops its `additionalMcpServers`. The fake does so by itself 90 s
    /// after the last follower has left. Returns false if the thread is followed or runs a turn.
    pub fn unload_thread(&self, thread: &ThreadId) -> bool {
        self.shared
            .update(|server_state| server_state.unload_thread(thread))
    }

    /// Moves an MCP server to another state, and announces it.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, McpServer, McpState};
    /// let fake = FakeServer::default();
    /// fake.add_mcp_server(McpServer::new("docs").state(McpState::Starting));
    /// fake.set_mcp_state("docs", McpState::Failed("No such program.".into()));
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such server.
    #[track_caller]
    pub fn set_mcp_state(&self, name: &str, state: McpState) {
        let found = self
            .shared
            .update(|server_state| server_state.set_mcp_state(name, state).is_ok());
        assert!(found, "the fake has no MCP server {name:?}");
    }

    /// Plays the user in the browser: waits until an OAuth login to the MCP server `name` is under
    /// way, and ends it. After a success the server is ready.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, McpServer, McpState};
    /// # async fn example(fake: &FakeServer) {
    /// fake.add_mcp_server(McpServer::new("tickets").state(McpState::NeedsLogin));
    /// // The application begins a login.
    /// fake.complete_mcp_login("tickets", Err("access_denied")).await;
    /// # }
    /// ```
    pub async fn complete_mcp_login(&self, name: &str, outcome: Result<(), &str>) {
        let login = self
            .shared
            .until(|server_state| server_state.pending_login(name))
            .await;
        self.shared.update(|server_state| {
            server_state.complete_login(login, outcome.map_err(str::to_owned))
        });
    }
}
