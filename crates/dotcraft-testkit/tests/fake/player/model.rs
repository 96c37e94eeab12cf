//! The agent's script: the server's loop around a model, whose replies are a recording's `model`
//! entries.

use std::{future::pending, sync::Arc, time::Duration};

use dotcraft_testkit::{Agent, Gate, Release, Turn};
use dotcraft_wire::{ProviderErrorKind, ThreadId};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{calls::Tools, recording::Recording};

/// The model of one playback. Clones are the same model.
#[derive(Clone)]
pub(super) struct Model {
    recording: Arc<Recording>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// The requests that wait for the player to reach their entry, oldest first.
    requests: Vec<Request>,
    /// The replies that are held, oldest first.
    held_replies: Vec<(ThreadId, oneshot::Sender<()>)>,
}

struct Request {
    marker: Option<String>,
    entry_index: oneshot::Sender<usize>,
}

/// The word after the first `#`, which selects the model's script.
fn find_marker(input: &str) -> Option<String> {
    let (_, rest) = input.split_once('#')?;
    Some(
        rest.chars()
            .take_while(|it| it.is_ascii_alphanumeric() || *it == '-')
            .collect(),
    )
}

/// A reply's text is a string or a list of chunks.
fn get_chunks(text: &Value) -> Vec<&str> {
    let chunks = text
        .as_array()
        .map_or(std::slice::from_ref(text), Vec::as_slice);
    chunks.iter().filter_map(Value::as_str).collect()
}

impl Model {
    pub(super) fn new(recording: Arc<Recording>) -> Self {
        Self {
            recording,
            state: Arc::default(),
        }
    }

    /// Answers the oldest request for the script of this `model` entry. Returns false if there is
    /// none.
    pub(super) fn answer_request(&self, entry_index: usize) -> bool {
        let script = &self.recording.entries[entry_index].script;
        let requests = &mut self.state.lock().requests;
        requests.retain(|request| !request.entry_index.is_closed());
        // An input without a marker continues an earlier script of its thread.
        let position = requests
            .iter()
            .position(|request| request.marker == *script);
        let position = position.or_else(|| requests.iter().position(|it| it.marker.is_none()));
        position.is_some_and(|position| {
            requests
                .remove(position)
                .entry_index
                .send(entry_index)
                .is_ok()
        })
    }

    /// Continues the oldest held reply whose thread `is_selected`. Returns false if there is none.
    pub(super) fn release_reply(&self, is_selected: impl Fn(&ThreadId) -> bool) -> bool {
        let held = &mut self.state.lock().held_replies;
        held.retain(|(_, release)| !release.is_closed());
        let position = held
            .iter()
            .position(|(thread_id, _)| is_selected(thread_id));
        position.is_some_and(|position| held.remove(position).1.send(()).is_ok())
    }

    /// The script of every turn.
    pub(super) fn create_turn(&self) -> Turn {
        let model = self.clone();
        Turn::new().then(|agent| model.play_turn(agent))
    }

    /// Requests replies until one has no tool calls and no guidance is waiting.
    async fn play_turn(self, agent: Agent) {
        let mut marker = find_marker(agent.input());
        loop {
            let (sender, entry_index) = oneshot::channel();
            let request = Request {
                marker: marker.clone(),
                entry_index: sender,
            };
            self.state.lock().requests.push(request);
            let Ok(entry_index) = entry_index.await else {
                return;
            };
            let reply = &self.recording.entries[entry_index].reply;

            // Guidance cancels the request to the model.
            let guidance = tokio::select! {
                biased;
                () = self.stream_reply(&agent, reply) => {
                    self.finish_reply(&agent, entry_index).await;
                    agent.take_guidance()
                }
                guidance = agent.wait_for_guidance() => guidance,
            };
            if guidance.is_empty() && reply["calls"].is_null() {
                return;
            }
            marker = guidance
                .iter()
                .rev()
                .find_map(|text| find_marker(text))
                .or(marker);
        }
    }

    async fn stream_reply(&self, agent: &Agent, reply: &Value) {
        if let Some(seconds) = reply["delay"].as_f64() {
            tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
        }
        self.wait_if_held(agent, &reply["before"]).await;
        if reply["status"].is_number() {
            agent.fail_at_provider(ProviderErrorKind::BadRequest, "Scripted failure.");
            // The end of the turn drops this future.
            return pending().await;
        }
        // The model opens each stream with empty content.
        agent.stream("").await;
        for chunk in get_chunks(&reply["reasoning"]) {
            agent.stream_reasoning(chunk).await;
        }
        for chunk in get_chunks(&reply["text"]) {
            agent.stream(chunk).await;
        }
        if !self.is_held_in_call(reply) {
            self.wait_if_held(agent, &reply["gate"]).await;
        }
        for chunk in get_chunks(&reply["after"]) {
            agent.stream(chunk).await;
        }
    }

    async fn finish_reply(&self, agent: &Agent, entry_index: usize) {
        let reply = &self.recording.entries[entry_index].reply;
        let get_tokens = |index: usize, default| reply["usage"][index].as_i64().unwrap_or(default);
        agent.report_usage(get_tokens(0, 100), get_tokens(1, 10));
        // The older releases take a reply without content for a failure of the provider.
        if *reply == json!({}) && self.recording.release < Release::V0_12_0 {
            agent.set_error_code("agent_empty_response");
            agent.fail_at_provider(ProviderErrorKind::Other, "The reply is empty.");
        }
        let tools = Tools {
            recording: self.recording.clone(),
            sub_agent_turn: self.create_turn(),
            gate: Gate::new(),
        };
        let hold_calls = async {
            if self.is_held_in_call(reply) {
                self.wait_if_held(agent, &reply["gate"]).await;
            }
            tools.gate.open();
        };
        tokio::join!(biased; hold_calls, tools.play_calls(agent, &reply["calls"]));
    }

    /// The older releases start a dynamic tool's item while the reply is still streaming.
    fn is_held_in_call(&self, reply: &Value) -> bool {
        reply["calls"].is_array() && self.recording.release < Release::V0_14_4
    }

    async fn wait_if_held(&self, agent: &Agent, flag: &Value) {
        if flag == "held" {
            let (release, released) = oneshot::channel();
            self.state
                .lock()
                .held_replies
                .push((agent.thread_id().clone(), release));
            let _ = released.await;
        }
    }
}
