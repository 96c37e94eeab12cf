//! Getting a connection, keeping it, and what goes over it.

mod bursts;
mod bytes;
mod child_process;
mod closing;
mod cuts;
mod deleted_threads;
mod delivery;
mod dropped_fields;
mod ecosystem;
mod errors;
mod hub;
mod hub_management;
mod late_answers;
mod layers;
mod load;
mod message_size;
mod minimal;
mod notifications;
mod process;
mod proxy;
mod puppet;
mod raw;
mod reconnecting;
mod recovery;
mod rejoining;
mod round_trips;
mod secrets;
mod time_limits;
mod upgrade_request;
mod versions;
mod ways_in;

use std::{
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use dotcraft_client::{Backoff, Client, ClientBuilder, ConnectionState, Error, Result, Tool};
use dotcraft_testkit::On;
use serde_json::{Value, json};
use tracing::subscriber::DefaultGuard;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::world::{Server, builder};

/// A client that reconnects without a delay, for tests on the real clock.
fn eager() -> ClientBuilder {
    builder().reconnect(Backoff::new(Duration::ZERO, Duration::ZERO))
}

/// Has the fake answer `test/echo`, which no contract has, with its params.
fn serve_echo(fake: &Server) {
    fake.stub_raw("test/echo", Ok);
}

async fn echo(client: &Client, number: usize) -> Result<usize> {
    let answer = client.call_raw("test/echo", json!({"n": number})).await?;
    Ok(serde_json::from_value(answer["n"].clone()).unwrap())
}

fn echo_request() -> On {
    On::received().method("test/echo")
}

fn echo_response() -> On {
    On::sent().method("test/echo")
}

pub(crate) fn count_received(fake: &Server, method: &str) -> usize {
    let messages = fake.received_messages();
    messages.iter().filter(|it| it.method() == method).count()
}

pub(crate) fn lookup_tool() -> Tool {
    let schema = json!({"type": "object"});
    Tool::with_schema("lookup", "Looks up.", schema, |_: Value, _| async {
        Ok("found")
    })
}

/// Cuts the connection, and returns once the client has noticed. It stays out until [`restore`].
pub(crate) async fn cut(fake: &Server, client: &Client) {
    fake.refuse_connections();
    fake.disconnect_all();
    reach(client, |it| !matches!(it, ConnectionState::Ready)).await;
}

pub(crate) async fn restore(fake: &Server, client: &Client) {
    fake.accept_connections();
    reach(client, |it| matches!(it, ConnectionState::Ready)).await;
}

async fn reach(client: &Client, wanted: impl FnMut(&ConnectionState) -> bool) -> ConnectionState {
    client.watch_state().wait_for(wanted).await.unwrap().clone()
}

/// Waits for the client to end, and returns why it did.
async fn ended(client: &Client) -> Error {
    match reach(client, |it| matches!(it, ConnectionState::Closed { .. })).await {
        ConnectionState::Closed { cause, .. } => cause,
        _ => unreachable!(),
    }
}

/// On the paused clock, returns once no task has anything left to do.
async fn settle() {
    tokio::time::sleep(Duration::from_millis(1)).await;
}

/// A writer whose clones share what was written.
#[derive(Clone, Default)]
struct Written(Arc<Mutex<Vec<u8>>>);

impl Written {
    /// Collects what is logged on this thread at any level, with a line for each span that closes.
    fn logs() -> (Self, DefaultGuard) {
        let logs = Self::default();
        let writer = logs.clone();
        let subscriber = tracing_subscriber::fmt()
            .with_max_level(tracing::Level::TRACE)
            .with_span_events(FmtSpan::CLOSE)
            .with_writer(move || writer.clone());
        // With a single subscriber, tracing lets a thread that has none disable a call site for all.
        static SECOND: std::sync::OnceLock<tracing::Dispatch> = std::sync::OnceLock::new();
        SECOND.get_or_init(|| tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new()));
        (logs, tracing::subscriber::set_default(subscriber.finish()))
    }

    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl io::Write for Written {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
