//! A server of one release, reached over one transport. Every frame between it and a client is
//! validated against the contract.

mod real;
mod server;
mod stored_state;

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use dotcraft_client::{Client, ClientBuilder, Run, RunEvent, Thread};
use dotcraft_testkit::{FakeServer, Release};
use dotcraft_transport::Lines;
use tokio::{net::TcpListener, process::Command};

pub(crate) use self::{
    real::{is_requested as is_real_server, report_outcome},
    server::Server,
    stored_state::strip_materialized_parts,
};
use crate::conformance::Audit;

/// Skips a test that spawns one of this package's programs, if the suite's binary was copied to
/// another machine without them.
macro_rules! require_programs {
    () => {
        if !std::path::Path::new(env!("CARGO_BIN_EXE_puppet")).exists() {
            return $crate::world::report_outcome(Err("it needs the suite's helper programs"));
        }
    };
}

/// Turns each `async fn name(world: World)` into a test for every release but 0.23.0 in memory,
/// and for 0.5.9 and 0.12.0 over every transport. With `DOTCRAFT_BIN` set, the test of the last setup
/// runs the scenario on that program, and the others do nothing. The program must be one of the
/// releases that the setups span, or a later one if the list ends with `..`.
macro_rules! scenarios {
    ($(async fn $name:ident($world:ident: World) $body:block)*) => {
        scenarios! { on [v0_5_memory v0_5_stdio v0_5_websocket v0_9_memory
            v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]
            $(async fn $name($world: World) $body)* }
    };
    (on $setups:tt $(async fn $name:ident($world:ident: World) $body:block)*) => {$(
        async fn $name($world: $crate::world::World) $body
        scenarios!(@tests $name $setups);
    )*};
    (@tests $name:ident [$($setup:ident)* ..]) => { scenarios!(@tests $name [$($setup)*] true); };
    (@tests $name:ident [$($setup:ident)*]) => { scenarios!(@tests $name [$($setup)*] false); };
    (@tests $name:ident [$($setup:ident)*] $applies_to_later_releases:literal) => {
        mod $name {
            const SCENARIO: $crate::world::Scenario<'_> = $crate::world::Scenario {
                setups: &[$(stringify!($setup)),*],
                applies_to_later_releases: $applies_to_later_releases,
                start: &|world| Box::pin(super::$name(world)),
            };
            $(
                #[test]
                fn $setup() {
                    SCENARIO.play(stringify!($setup));
                }
            )*
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wire {
    Memory,
    Stdio,
    WebSocket,
}

pub(crate) struct World {
    pub(crate) fake: Server,
    pub(crate) wire: Wire,
    audit: Audit,
}

pub(crate) type ScenarioFuture = std::pin::Pin<Box<dyn Future<Output = ()>>>;

/// Not generic: a copy of the runtime for each of thousands of tests takes minutes to compile.
pub(crate) struct Scenario<'a> {
    pub(crate) setups: &'a [&'a str],
    /// Whether it also holds for the releases after those of its setups.
    pub(crate) applies_to_later_releases: bool,
    pub(crate) start: &'a dyn Fn(World) -> ScenarioFuture,
}

impl Scenario<'_> {
    /// Runs the scenario in `setup`, which is one of its own.
    pub(crate) fn play(&self, setup: &str) {
        if !real::is_requested() {
            play(setup, self.start);
        } else if self.setups.last() == Some(&setup) {
            real::play(self);
        }
    }
}

/// Parses a name such as `v0_5_stdio`.
fn parse_setup(setup: &str) -> (Release, Wire) {
    let (release, wire) = setup.rsplit_once('_').unwrap();
    let release = match release {
        "v0_5" => Release::V0_5_9,
        "v0_9" => Release::V0_9_9,
        "v0_12" => Release::V0_12_0,
        "v0_14" => Release::V0_14_4,
        "v0_23" => Release::V0_23_0,
        "v0_28" => Release::V0_28_0,
        _ => panic!("the setup {setup} names no release"),
    };
    let wire = match wire {
        "memory" => Wire::Memory,
        "stdio" => Wire::Stdio,
        "websocket" => Wire::WebSocket,
        _ => panic!("the setup {setup} names no transport"),
    };
    (release, wire)
}

/// Runs a scenario on the fake. In memory the clock is paused, so that timers cost nothing there.
pub(crate) fn play(setup: &str, scenario: &dyn Fn(World) -> ScenarioFuture) {
    let (release, wire) = parse_setup(setup);
    let timeout = Duration::from_secs(if wire == Wire::Memory { 24 * 3600 } else { 120 });
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime
        .enable_all()
        .start_paused(wire == Wire::Memory)
        .build()
        .unwrap()
        .block_on(async {
            let fake = FakeServer::new(release);
            let audit = Audit::of(&fake);
            let world = World {
                audit: audit.clone(),
                fake: Server::new(Arc::new(fake.clone().into())),
                wire,
            };
            tokio::time::timeout(timeout, scenario(world))
                .await
                .expect("the scenario hangs");
            drop(fake);
            audit.assert_clean();
        });
}

impl World {
    pub(crate) fn release(&self) -> Release {
        self.fake.inner.release()
    }

    /// Whether the first release with some behaviour is the one being played, or an earlier one.
    pub(crate) fn since(&self, release: Release) -> bool {
        self.release() >= release
    }

    /// Exempts one scenario from the `..` of its setups, from `release` on.
    pub(crate) fn skip_since(&self, release: Release) {
        if is_real_server() && self.since(release) {
            self.fake
                .skip(format!("it is not for {}", self.fake.inner.version()));
        }
    }

    /// Whether a feed comes from `thread/subscribe`, and not from opening the thread.
    pub(crate) fn subscribes(&self) -> bool {
        !self.since(Release::V0_12_0)
    }

    /// Exempts one method from the contract, for a scenario that misuses it on purpose. Faults,
    /// the fake's `_raw` methods and the client's calls of methods in no release need no exemption.
    pub(crate) fn allow_method(&self, method: &str) {
        self.audit.allow_method(method);
    }

    /// Lets a field that the release does not have appear in any message.
    pub(crate) fn allow_field(&self, name: &str) {
        self.audit.allow_field(name);
    }

    /// Connects a further client. Over stdio it cannot reconnect.
    pub(crate) async fn connect(&self, builder: ClientBuilder) -> Client {
        let server = &self.fake.inner;
        let client = match self.wire {
            Wire::Memory => builder.connect_with(server.connector()).await,
            Wire::WebSocket => builder.connect(server.listen().await.unwrap()).await,
            Wire::Stdio => {
                let fake = server.frontend().clone();
                let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
                let mut relay = Command::new(env!("CARGO_BIN_EXE_stdio-relay"));
                relay.arg(listener.local_addr().unwrap().port().to_string());
                tokio::spawn(async move {
                    let (socket, _) = listener.accept().await.unwrap();
                    socket.set_nodelay(true).unwrap();
                    let (reader, writer) = socket.into_split();
                    tokio::spawn(fake.serve(Lines::new(reader, writer)));
                });
                builder.spawn(relay).await
            }
        };
        client.unwrap()
    }

    pub(crate) async fn client(&self) -> Client {
        self.connect(builder()).await
    }

    /// A new thread on a new client.
    pub(crate) async fn thread(&self) -> Thread {
        self.client().await.threads().start().await.unwrap()
    }
}

pub(crate) fn builder() -> ClientBuilder {
    Client::builder("contract-suite")
}

/// Reads a run to its end, and returns the text of its deltas.
pub(crate) async fn streamed_text(run: &mut Run) -> dotcraft_client::Result<String> {
    let mut text = String::new();
    while let Some(event) = run.try_next().await? {
        if let RunEvent::AgentMessageDelta(delta) = event {
            text.push_str(delta.text());
        }
    }
    Ok(text)
}
