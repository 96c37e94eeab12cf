//! The model's side of one turn, which spans one request for each tool call.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use dotcraft_wire::{ServerRequest, ThreadId, TurnId};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};

use super::{Confinement, ModelRequest, ToolOutcome, sleep_in_real_time};

/// The reasoning that separates two consecutive messages, which a response cannot otherwise have.
const MESSAGE_SEPARATOR: &str = "…";

/// How long a script waits for its text to reach a client. None may be following the thread.
const DELIVERY_TIMEOUT: Duration = Duration::from_secs(2);

/// A part of a response. `Calls`, `Stop` and `Fail` end the response.
pub(crate) enum Output {
    Text(String),
    Reasoning(String),
    Usage {
        input_tokens: i64,
        output_tokens: i64,
    },
    /// The server runs them concurrently.
    Calls(Vec<Call>),
    Stop,
    Fail(String),
}

pub(crate) struct Call {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) arguments: Value,
}

pub(crate) struct Session {
    state: watch::Sender<State>,
    pub(crate) confinement: Confinement,
    /// Known only if a `TestServer` has seen the turn start.
    pub(crate) turn: std::sync::OnceLock<(ThreadId, TurnId)>,
}

struct State {
    request: ModelRequest,
    input_count: usize,
    /// The response to `request`, until it ends.
    response: Option<mpsc::UnboundedSender<Output>>,
    /// The output that waits for the next request.
    queue: VecDeque<Output>,
    /// The calls that the script has started since it last yielded. They share one response.
    staged_calls: Vec<Call>,
    /// The ids of the calls that ended the last response, until their results arrive.
    pending_calls: Vec<String>,
    /// The receivers of the results, in the order of the calls.
    result_senders: VecDeque<oneshot::Sender<(String, bool)>>,
    /// The script has written text, reasoning or usage since its last call.
    has_content: bool,
    is_message_open: bool,
    last_message: String,
    needs_separator: bool,
    guidance: Vec<String>,
    notices: VecDeque<String>,
    /// The length of the text that was written and has not passed the relay.
    undelivered_length: usize,
    /// The clients' responses to the server's requests for the current call, each with its method.
    client_responses: Vec<(String, Value)>,
    failure: Option<String>,
    is_ended: bool,
}

impl State {
    fn push(&mut self, output: Output) {
        self.push_staged_calls();
        self.queue.push_back(output);
        self.flush();
    }

    fn push_staged_calls(&mut self) {
        if !self.staged_calls.is_empty() {
            let calls = std::mem::take(&mut self.staged_calls);
            self.push(Output::Calls(calls));
        }
    }

    fn flush(&mut self) {
        while let Some(response) = &self.response
            && let Some(output) = self.queue.pop_front()
        {
            let call_ids = match &output {
                Output::Calls(calls) => calls.iter().map(|it| it.id.clone()).collect(),
                _ => Vec::new(),
            };
            if let Err(unsent) = response.send(output) {
                return self.queue.push_front(unsent.0);
            }
            if !call_ids.is_empty() {
                (self.pending_calls, self.response) = (call_ids, None);
            }
        }
    }

    fn is_flushed(&self) -> bool {
        self.queue.is_empty() && self.staged_calls.is_empty() && self.pending_calls.is_empty()
    }
}

/// Queues the staged calls when it is dropped, so that a call that nobody awaits is made too.
struct StagedCallGuard<'a>(&'a Session);

impl Drop for StagedCallGuard<'_> {
    fn drop(&mut self) {
        self.0.update(State::push_staged_calls);
    }
}

impl Session {
    pub(crate) fn new(
        request: ModelRequest,
        response: mpsc::UnboundedSender<Output>,
        confinement: Confinement,
    ) -> Self {
        let state = State {
            input_count: request.inputs().len(),
            request,
            response: Some(response),
            queue: VecDeque::new(),
            staged_calls: Vec::new(),
            pending_calls: Vec::new(),
            result_senders: VecDeque::new(),
            has_content: false,
            is_message_open: false,
            last_message: String::new(),
            needs_separator: false,
            guidance: Vec::new(),
            notices: VecDeque::new(),
            undelivered_length: 0,
            client_responses: Vec::new(),
            failure: None,
            is_ended: false,
        };
        Self {
            state: watch::Sender::new(state),
            confinement,
            turn: Default::default(),
        }
    }

    fn update<T>(&self, update: impl FnOnce(&mut State) -> T) -> T {
        let mut result = None;
        self.state.send_modify(|state| result = Some(update(state)));
        result.expect("`send_modify` calls its closure")
    }

    async fn wait_until(&self, condition: impl FnMut(&State) -> bool) {
        let _ = self.state.subscribe().wait_for(condition).await;
    }

    /// The latest request.
    pub(crate) fn get_request(&self) -> ModelRequest {
        self.state.borrow().request.clone()
    }

    /// Whether `request` follows this session's last: it has the result of the pending call, or it
    /// adds input after the server has aborted the response, which is how a turn is steered.
    pub(crate) fn is_followed_by(&self, request: &ModelRequest) -> bool {
        let state = self.state.borrow();
        match (state.pending_calls.first(), &state.response) {
            (Some(call_id), _) => request.find_result(call_id).is_some(),
            (None, Some(response)) if response.is_closed() => {
                let inputs = request.inputs();
                inputs.len() > state.input_count && inputs.starts_with(&state.request.inputs())
            }
            _ => false,
        }
    }

    /// Whether `request`, which follows this session's last, belongs to a later turn.
    pub(crate) fn is_interrupted_in(&self, request: &ModelRequest) -> bool {
        let state = self.state.borrow();
        // Only releases that cannot steer have `WaitAgent`. They do not report an interruption.
        let is_unsteerable =
            request.has_tool("WaitAgent") && request.inputs().len() > state.input_count;
        is_unsteerable || request.is_interrupted_after(state.input_count)
    }

    /// Continues with the next request of the turn.
    pub(crate) fn resume(&self, request: ModelRequest, response: mpsc::UnboundedSender<Output>) {
        let inputs = request.inputs();
        self.update(|state| {
            for input in inputs.iter().skip(state.input_count).cloned() {
                match input.starts_with("<task_notification>") {
                    true => state.notices.push_back(input),
                    false => state.guidance.push(input),
                }
                state.needs_separator = false;
            }
            if state.pending_calls.len() > 1 {
                // They cannot be attributed to their calls.
                state.client_responses.clear();
            }
            for call_id in state.pending_calls.drain(..) {
                if let Some(sender) = state.result_senders.pop_front() {
                    let _ = sender.send(request.find_result(&call_id).unwrap_or_default());
                }
            }
            (state.request, state.input_count, state.response) =
                (request, inputs.len(), Some(response));
            state.flush();
        });
    }

    pub(crate) fn write_text(&self, delta: &str) {
        if delta.is_empty() {
            return;
        }
        self.update(|state| {
            if std::mem::take(&mut state.needs_separator) {
                state.push(Output::Reasoning(MESSAGE_SEPARATOR.to_owned()));
            }
            if !std::mem::replace(&mut state.is_message_open, true) {
                state.last_message.clear();
            }
            state.last_message.push_str(delta);
            state.undelivered_length += delta.len();
            state.has_content = true;
            state.push(Output::Text(delta.to_owned()));
        });
    }

    /// Called for each delta of this turn that passes the relay.
    pub(crate) fn on_text_delivered(&self, length: usize) {
        self.update(|state| {
            state.undelivered_length = state.undelivered_length.saturating_sub(length)
        });
    }

    /// Waits until the text so far has reached a client, as it has on the fake.
    pub(crate) async fn wait_for_delivery(&self) {
        tokio::select! {
            biased;
            () = self.wait_until(|state| state.undelivered_length == 0) => {}
            () = sleep_in_real_time(DELIVERY_TIMEOUT) => {}
        }
        self.update(|state| state.undelivered_length = 0);
    }

    pub(crate) fn end_message(&self) {
        self.update(|state| state.needs_separator |= std::mem::take(&mut state.is_message_open));
    }

    pub(crate) fn get_last_message(&self) -> String {
        self.state.borrow().last_message.clone()
    }

    pub(crate) fn write_reasoning(&self, delta: &str) {
        self.update(|state| {
            (
                state.has_content,
                state.is_message_open,
                state.needs_separator,
            ) = (true, false, false);
            state.push(Output::Reasoning(delta.to_owned()));
        });
    }

    pub(crate) fn write_usage(&self, input_tokens: i64, output_tokens: i64) {
        self.update(|state| {
            state.has_content = true;
            state.push(Output::Usage {
                input_tokens,
                output_tokens,
            })
        });
    }

    /// Queues a call as it is. The future has its id and result, and never resolves if the turn
    /// ends first.
    fn start_raw_call(
        &self,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = (String, String, bool)> + use<'_> {
        // The history of a thread may hold the calls of an earlier process.
        static CALL_COUNT: AtomicU64 = AtomicU64::new(0);
        let id = format!(
            "call_{}_{}",
            std::process::id(),
            CALL_COUNT.fetch_add(1, Ordering::Relaxed)
        );
        let (sender, receiver) = oneshot::channel();
        self.update(|state| {
            (
                state.has_content,
                state.is_message_open,
                state.needs_separator,
            ) = (false, false, false);
            state.result_senders.push_back(sender);
            state.staged_calls.push(Call {
                id: id.clone(),
                name: name.to_owned(),
                arguments,
            });
        });
        let guard = StagedCallGuard(self);
        async move {
            tokio::task::yield_now().await;
            drop(guard);
            match receiver.await {
                Ok((result, has_images)) => (id, result, has_images),
                Err(_) => std::future::pending().await,
            }
        }
    }

    /// Queues a call of the tool `name`: directly if the request offers it, and otherwise in code
    /// mode if that is on. The future has the id of the model's call and the outcome.
    pub(crate) fn start_call(
        &self,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = (String, ToolOutcome)> + use<'_> {
        let request = self.get_request();
        let is_direct = request.has_tool(name) || !request.has_tool("CodeMode");
        let call = match is_direct {
            true => self.start_raw_call(name, arguments),
            false => self.start_raw_call(
                "CodeMode",
                serde_json::json!({ "code": ToolOutcome::create_program(name, &arguments) }),
            ),
        };
        async move {
            let (id, mut result, has_images) = call.await;
            if is_direct {
                return (id, ToolOutcome::from_direct_result(result, has_images));
            }
            // A program that runs for 10 s, or whose turn is steered, yields before its result.
            while let Some(rest) = result.strip_prefix("Script running with cell ID ") {
                let arguments = serde_json::json!({ "cell_id": rest.split_whitespace().next() });
                result = self.start_raw_call("CodeModeWait", arguments).await.1;
            }
            (id, ToolOutcome::from_program_output(&result))
        }
    }

    /// Stores a client's response to a request of this turn. The model gets only a summary of it.
    pub(crate) fn add_client_response(&self, method: &str, result: Value) {
        self.update(|state| state.client_responses.push((method.to_owned(), result)));
    }

    /// Returns the first response to `M` since the last call of this function.
    pub(crate) fn take_client_response<M: ServerRequest>(&self) -> Option<M::Result> {
        let responses = self.update(|state| std::mem::take(&mut state.client_responses));
        let (_, result) = responses
            .into_iter()
            .find(|(method, _)| method == M::NAME)?;
        serde_json::from_value(result).ok()
    }

    pub(crate) fn add_guidance(&self, inputs: impl IntoIterator<Item = String>) {
        self.update(|state| state.guidance.extend(inputs));
    }

    pub(crate) fn take_guidance(&self) -> Vec<String> {
        self.update(|state| std::mem::take(&mut state.guidance))
    }

    pub(crate) async fn wait_for_guidance(&self) {
        self.wait_until(|state| !state.guidance.is_empty()).await;
    }

    /// Waits until the queued calls have returned, and takes the next notice of a background task.
    pub(crate) async fn take_notice(&self) -> Option<String> {
        self.wait_until(State::is_flushed).await;
        self.update(|state| state.notices.pop_front())
    }

    /// Stops the script. [`finish`](Self::finish) then fails the request.
    pub(crate) fn fail(&self, error: &str) {
        self.update(|state| _ = state.failure.get_or_insert_with(|| error.to_owned()));
    }

    /// Stops the script and closes the response, because the server has ended the turn.
    pub(crate) fn end(&self) {
        self.update(|state| (state.is_ended, state.response) = (true, None));
    }

    pub(crate) fn is_running(&self) -> bool {
        let state = self.state.borrow();
        !state.is_ended && state.failure.is_none()
    }

    pub(crate) async fn wait_for_failure(&self) {
        self.wait_until(|state| state.failure.is_some()).await;
    }

    pub(crate) async fn wait_for_end(&self) {
        self.wait_until(|state| state.is_ended).await;
    }

    /// Ends the last response.
    pub(crate) async fn finish(&self) {
        let (failure, has_content) =
            self.update(|state| (state.failure.clone(), state.has_content));
        // The server shows the message of an HTTP error only, and that must precede any content. So
        // a call without an effect ends this response, and the next one fails.
        let request = self.get_request();
        if failure.is_some()
            && has_content
            && (request.has_tool("GetGoal") || request.has_tool("CodeMode"))
        {
            self.start_call("GetGoal", serde_json::json!({})).await;
        }
        self.update(|state| state.push(failure.map_or(Output::Stop, Output::Fail)));
        self.wait_until(State::is_flushed).await;
    }
}
