//! Sends a recording's client side to the fake, and compares what the fake sends with the rest.
//!
//! The entries are played in order on a paused clock, and the fake runs until it is idle before
//! each. So it must have sent a message by the line at which the real server had.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use dotcraft_testkit::{
    Divergence, FakeServer,
    matching::{Bindings, Mismatch},
};
use dotcraft_transport::memory::MemoryTransport;
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until};

use super::{
    model::Model,
    normalize::normalize_message,
    ordering::{RuntimeFilter, Sequence, get_label, get_thread_id, is_same_sequence},
    recording::{Entry, Event, Recording},
    setup::configure_fake,
};

struct Connection {
    transport: MemoryTransport,
    /// The fake's messages that match no recorded one yet, each with the line at which it arrived.
    unmatched: Vec<(usize, Value)>,
    /// The methods of the client's requests, by id.
    request_methods: HashMap<String, String>,
    /// The ids of the fake's requests, by the recorded id.
    server_request_ids: HashMap<String, Value>,
    recorded_runtimes: RuntimeFilter,
    live_runtimes: RuntimeFilter,
}

impl Connection {
    fn describe_message(&self, message: &Value) -> String {
        match Sequence::of(message) {
            Sequence::Response(id) => {
                let method = self.request_methods.get(&id.to_string());
                format!("{} response", method.map_or("junk", String::as_str))
            }
            _ => get_label(message),
        }
    }

    fn create_unexpected(&self, number: u64, (line, message): (usize, Value)) -> Divergence {
        Divergence::new(
            line,
            number,
            &self.describe_message(&message),
            Mismatch::from_unexpected(message),
        )
    }
}

struct Playback {
    fake: FakeServer,
    model: Model,
    connections: BTreeMap<u64, Connection>,
    bindings: Bindings,
    /// The line of the last entry that was not a message from the server.
    input_line: usize,
    divergences: Vec<Divergence>,
}

/// Plays `recording` on a fake that `configure` has set up. Returns the divergences by line.
#[tokio::main(flavor = "current_thread", start_paused = true)]
pub(super) async fn play_recording(
    recording: &Arc<Recording>,
    configure: impl FnOnce(&FakeServer),
) -> Vec<Divergence> {
    let (fake, model) = (
        FakeServer::new(recording.release),
        Model::new(recording.clone()),
    );

    fake.script_by_default(model.create_turn());
    let bindings = configure_fake(&fake, recording);
    configure(&fake);
    let mut playback = Playback {
        fake,
        model,
        connections: BTreeMap::new(),
        bindings,
        input_line: 0,
        divergences: Vec::new(),
    };

    let start = Instant::now();
    for (index, entry) in recording.entries.iter().enumerate() {
        sleep_until(start + entry.elapsed()).await;
        playback.receive_until_idle().await;
        playback.play_entry(index, entry).await;
    }
    playback.receive_until_idle().await;
    while let Some(number) = playback.connections.keys().next().copied() {
        playback.close_connection(number);
    }
    playback
        .divergences
        .sort_by_key(|divergence| divergence.line);
    playback.divergences
}

impl Playback {
    async fn play_entry(&mut self, index: usize, entry: &Entry) {
        match entry.event {
            Event::Received => return self.expect_message(entry).await,
            Event::Note => return,
            Event::Sent => self.send_message(entry).await,
            Event::Model => self.answer_model_request(index, entry).await,
            Event::Opened => {
                let connection = Connection {
                    transport: self.fake.connect(),
                    unmatched: Vec::new(),
                    request_methods: HashMap::new(),
                    server_request_ids: HashMap::new(),
                    recorded_runtimes: RuntimeFilter::default(),
                    live_runtimes: RuntimeFilter::default(),
                };
                self.connections.insert(entry.connection, connection);
            }
            Event::Closed => {
                // In the recordings, the server closes a connection only by exiting.
                if entry.by.as_deref() == Some("server") {
                    self.fake.restart();
                }
                self.close_connection(entry.connection);
            }
        }
        self.input_line = entry.line;
    }

    async fn receive_until_idle(&mut self) {
        // The paused clock advances only when no task can run.
        sleep(Duration::from_millis(1)).await;
        for connection in self.connections.values_mut() {
            let transport = &mut connection.transport;
            while let Some(Some(Ok(frame))) =
                tokio::task::unconstrained(transport.next()).now_or_never()
            {
                let message = normalize_message(serde_json::from_slice(&frame).unwrap());
                if !connection.live_runtimes.is_repetition(&message) {
                    connection.unmatched.push((self.input_line, message));
                }
            }
        }
    }

    fn close_connection(&mut self, number: u64) {
        let mut connection = self.connections.remove(&number).unwrap();
        for message in std::mem::take(&mut connection.unmatched) {
            self.divergences
                .push(connection.create_unexpected(number, message));
        }
    }

    async fn send_message(&mut self, entry: &Entry) {
        let connection = self.connections.get_mut(&entry.connection).unwrap();
        let mut message = entry.parse_message();
        let id = message["id"].to_string();
        let text = match (&entry.message, message["method"].as_str()) {
            (None, _) => "?".repeat(entry.junk_bytes),
            (Some(text), Some(method)) => {
                if message.get("id").is_some() {
                    connection.request_methods.insert(id, method.to_owned());
                }
                text.get().to_owned()
            }
            (Some(_), None) => {
                // A request that the fake did not send is a divergence already.
                let Some(live_id) = connection.server_request_ids.get(&id) else {
                    return;
                };
                message["id"] = live_id.clone();
                message.to_string()
            }
        };
        let frame = self.bindings.translate(&text).into();
        connection.transport.send(frame).await.unwrap();
    }

    async fn answer_model_request(&mut self, index: usize, entry: &Entry) {
        while !self.model.answer_request(index) {
            if !self.model.release_reply(|_| true) {
                let mismatch = Mismatch::from_missing(entry.reply.clone());
                return self.divergences.push(Divergence::new(
                    entry.line,
                    entry.connection,
                    "model request",
                    mismatch,
                ));
            }
            // The notice of a sub-agent that has just ended takes a timer tick more.
            self.receive_until_idle().await;
            self.receive_until_idle().await;
        }
    }

    /// The index of the first unmatched message that has the sequence and label of `expected`.
    fn find_match(&self, number: u64, expected: &Value) -> Option<usize> {
        self.connections[&number]
            .unmatched
            .iter()
            .position(|(_, live)| {
                is_same_sequence(expected, live, &self.bindings)
                    && get_label(expected) == get_label(live)
            })
    }

    /// A recording does not say when a held reply continued. That is taken to be at the first
    /// message of its thread that can only follow from it.
    fn release_reply_for(&self, expected: &Value) -> bool {
        let method = expected["method"].as_str().unwrap_or_default();
        let follows_from_reply = method.starts_with("item/")
            || method.starts_with("turn/")
            || method == "thread/tokenUsage/updated"
            || expected["params"]["runtime"]["running"] == false;
        let thread_id = get_thread_id(expected).filter(|_| follows_from_reply);
        let is_released = thread_id.is_some_and(|id| {
            self.model
                .release_reply(|held| *held == *self.bindings.translate(id))
        });
        // These may be the first sign that a sub-agent's reply has continued.
        let follows_from_child = method == "backgroundTask/changed"
            || expected["params"]["runtime"]["hasBackgroundWork"] == false;
        is_released
            || follows_from_child
                && self.model.release_reply(|held| {
                    self.fake
                        .thread(held)
                        .is_some_and(|it| it.parent_thread_id.is_some())
                })
    }

    async fn expect_message(&mut self, entry: &Entry) {
        let (number, mut expected) = (entry.connection, normalize_message(entry.parse_message()));
        if self
            .connections
            .get_mut(&number)
            .unwrap()
            .recorded_runtimes
            .is_repetition(&expected)
        {
            return;
        }
        while self.find_match(number, &expected).is_none() && self.release_reply_for(&expected) {
            self.receive_until_idle().await;
        }
        let index = self.find_match(number, &expected);
        let connection = self.connections.get_mut(&number).unwrap();
        let description = connection.describe_message(&expected);
        let create_divergence =
            |mismatch| Divergence::new(entry.line, number, &description, mismatch);
        let Some(index) = index else {
            return self
                .divergences
                .push(create_divergence(Mismatch::from_missing(expected)));
        };

        let (_, actual) = connection.unmatched.remove(index);
        let is_skipped =
            |(_, live): &mut (usize, Value)| is_same_sequence(&expected, live, &self.bindings);
        let skipped: Vec<_> = connection
            .unmatched
            .extract_if(..index, is_skipped)
            .collect();
        for message in skipped {
            self.divergences
                .push(connection.create_unexpected(number, message));
        }
        if expected.get("method").is_some() && expected.get("id").is_some() {
            let recorded_id = std::mem::replace(&mut expected["id"], actual["id"].clone());
            connection
                .server_request_ids
                .insert(recorded_id.to_string(), actual["id"].clone());
        }
        let mismatches = self.bindings.compare(&expected, &actual);
        self.divergences
            .extend(mismatches.into_iter().map(create_divergence));
    }
}
