//! Compiles and runs the code in the README and the manual, and holds the [`simulation`].
//!
//! A page's example is an `async fn` that takes what it needs. A comment after its block passes it to
//! [`run`], which supplies that from a fake server.

pub mod simulation;

use std::fmt::Debug;

use dotcraft_client::{Client, Thread, wire::McpServerToolCallResult};
use dotcraft_testkit::{FakeServer, McpCall, McpServer, Release, Turn};
use serde_json::json;

macro_rules! pages {
    ($directory:expr => $($name:ident = $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!($directory, "/", $path))]
        mod $name {}
    )*};
}

pages! { "../.." =>
    readme = "README.md",
    schema = "schema/README.md",
}

pages! { env!("OUT_DIR") =>
    callbacks = "callbacks.md",
    connections = "connections.md",
    deployment = "deployment.md",
    extending = "extending.md",
    fake_server = "fake-server.md",
    hub = "hub.md",
    mcp = "mcp.md",
    recording = "recording.md",
    runs = "runs.md",
    testing = "testing.md",
    threads = "threads.md",
    tools = "tools.md",
    views = "views.md",
    wire = "wire.md",
    workers = "workers.md",
}

/// What an example can ask for.
pub trait Fixture: Sized {
    /// Makes it from a fake server.
    fn from_fake(fake: &FakeServer) -> impl Future<Output = Self>;
}

/// The server's URL.
impl Fixture for String {
    async fn from_fake(fake: &FakeServer) -> Self {
        fake.listen().await.expect("the fake listens")
    }
}

impl Fixture for Client {
    async fn from_fake(fake: &FakeServer) -> Self {
        Client::builder("manual")
            .connect_transport(fake.connect())
            .await
            .expect("the fake accepts")
    }
}

/// A thread that has one turn behind it.
impl Fixture for Thread {
    async fn from_fake(fake: &FakeServer) -> Self {
        let thread = Client::from_fake(fake)
            .await
            .threads()
            .start()
            .await
            .expect("a thread starts");
        thread.run("Hello.").await.expect("a turn runs");
        thread
    }
}

/// Runs an example against each release.
pub fn run<A: Fixture, T, E: Debug>(example: impl AsyncFn(A) -> Result<T, E>) {
    run_since(Release::V0_5_9, example);
}

/// Runs an example against `first` and each later release.
pub fn run_since<A: Fixture, T, E: Debug>(
    first: Release,
    example: impl AsyncFn(A) -> Result<T, E>,
) {
    for release in Release::ALL.into_iter().filter(|it| *it >= first) {
        run_on(FakeServer::new(release), &example);
    }
}

/// Runs an example against each release, with an agent that plays `turn` every time.
pub fn run_with<A: Fixture, T, E: Debug>(turn: Turn, example: impl AsyncFn(A) -> Result<T, E>) {
    for fake in Release::ALL.map(FakeServer::new) {
        fake.script_by_default(turn.clone());
        run_on(fake, &example);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn run_on<A: Fixture, T, E: Debug>(
    fake: FakeServer,
    example: &impl AsyncFn(A) -> Result<T, E>,
) {
    let docs = McpServer::new("docs")
        .resource("docs://getting-started", "Start here.")
        .tool("search", search);
    fake.add_mcp_server(docs)
        .add_mcp_server(McpServer::new("tickets").login_ends(Ok(())));
    fake.stub_raw("acme/ping", Ok);
    example(A::from_fake(&fake).await)
        .await
        .expect("the example succeeds");
}

async fn search(_: McpCall) -> McpServerToolCallResult {
    McpCall::text("One page matches.").with_structured_content(json!({ "pages": ["threads"] }))
}
