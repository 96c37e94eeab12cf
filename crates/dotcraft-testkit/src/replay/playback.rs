//! The state of one replayed connection. It does no I/O.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use dotcraft_transport::{Frame, decode, is_secret_name};
use dotcraft_wire::{
    Method,
    methods::{
        SubagentChildrenList, ThreadItemsList, ThreadList, ThreadRead, ThreadTurnsList,
        ThreadUnsubscribe,
    },
};
use serde_json::{Value, json};

use super::recording::{Action, RecordedConnection};
use crate::matching::{Bindings, Divergence, Mismatch, remove_null_members};

/// How many expected messages a live one is compared with. Concurrent tasks reorder them.
const REORDER_WINDOW: usize = 256;

/// The reads that a client coalesces, so that their number depends on timing.
const COALESCED_READS: [&str; 5] = [
    SubagentChildrenList::NAME,
    ThreadItemsList::NAME,
    ThreadList::NAME,
    ThreadRead::NAME,
    ThreadTurnsList::NAME,
];

/// The members that a client generates, or derives from its machine.
const GENERATED_MEMBERS: [&str; 5] = [
    "clientUserMessageId",
    "userId",
    "workspacePath",
    "channelContext",
    "cwd",
];

/// Compares the client's messages with the recorded ones, on all connections.
pub(super) struct Matcher {
    bindings: Bindings,
    pub(super) ignored_members: Vec<String>,
}

impl Matcher {
    pub(super) fn new() -> Self {
        Self {
            bindings: Bindings::new(|member, _| GENERATED_MEMBERS.contains(&member)),
            ignored_members: vec!["clientInfo".to_owned()],
        }
    }

    /// Returns the first difference. Generated values are bound only if there is none.
    fn find_mismatch(&mut self, expected: &Value, actual: &Value) -> Option<Mismatch> {
        let mismatches = self.bindings.compare(expected, actual);
        let mismatch = mismatches.into_iter().find(|it| !self.is_ignored(it))?;
        self.bindings.undo_comparison();
        Some(mismatch)
    }

    fn is_ignored(&self, mismatch: &Mismatch) -> bool {
        let members = || mismatch.path.split(['.', '[']);
        let is_redacted = match (&mismatch.expected, &mismatch.actual) {
            (Some(Value::String(recorded)), Some(Value::String(live))) => {
                matches_redacted(recorded, live)
            }
            (Some(Value::Number(_)), Some(Value::Number(_))) => members().any(is_secret_name),
            _ => false,
        };
        is_redacted || members().any(|member| self.ignored_members.iter().any(|it| it == member))
    }
}

/// Whether `live` equals `recorded` outside its redacted parts.
fn matches_redacted(recorded: &str, live: &str) -> bool {
    let mut parts = Vec::from_iter(recorded.split("[redacted]")).into_iter();
    let Some((first, last)) = parts.next().zip(parts.next_back()) else {
        return false;
    };
    let middle = live
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    middle.is_some_and(|middle| {
        parts
            .try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))
            .is_some()
    })
}

/// What the connection does next.
pub(super) enum Next {
    Send {
        delay: Duration,
        frame: Frame,
    },
    Disconnect {
        delay: Duration,
    },
    /// Waits for a message that the recorded client sent after `delay`.
    Receive {
        delay: Duration,
    },
    /// Waits briefly for a request that the client need not send.
    ReceiveOptional,
    End,
}

/// A message of the client. The id of a request is taken out, since the client chooses it.
struct ClientMessage {
    json: Value,
    request_id: Option<Value>,
}

impl ClientMessage {
    fn parse(bytes: &[u8]) -> Self {
        let mut json = decode(bytes).unwrap_or_else(|_| json!(String::from_utf8_lossy(bytes)));
        remove_null_members(&mut json);
        let request = json.as_object_mut().filter(|it| it.contains_key("method"));
        let request_id = request.and_then(|members| members.remove("id"));
        Self { json, request_id }
    }

    /// Whether both call the same method, or respond to the same request.
    fn is_same_call(&self, other: &Self) -> bool {
        self.json["method"] == other.json["method"]
            && self.json["id"] == other.json["id"]
            && self.request_id.is_some() == other.request_id.is_some()
    }

    /// A client unsubscribes in the background when it drops a handle, or exits before it does.
    fn is_cleanup(&self) -> bool {
        self.json["method"] == ThreadUnsubscribe::NAME
    }

    fn is_read(&self) -> bool {
        COALESCED_READS
            .iter()
            .any(|method| self.json["method"] == *method)
    }

    fn is_optional(&self) -> bool {
        self.is_cleanup() || self.is_read()
    }
}

/// A recorded read, with the index of its response's step.
struct RecordedRead {
    request: Value,
    response_index: usize,
}

/// Pairs each read in `expected` with its response.
fn list_reads(
    connection: &RecordedConnection,
    expected: &BTreeMap<usize, ClientMessage>,
) -> Vec<RecordedRead> {
    let (mut pending, mut reads) = (HashMap::new(), Vec::new());
    for (index, step) in connection.steps.iter().enumerate() {
        if let Some(read) = expected.get(&index).filter(|it| it.is_read()) {
            pending.insert(read.request_id.as_ref().map(Value::to_string), &read.json);
        } else if !pending.is_empty()
            && let Action::Send(json) = &step.action
            && let Ok(message) = decode::<Value>(json.get().as_bytes())
            && message.get("method").is_none()
            && let Some(request) = pending.remove(&message.get("id").map(Value::to_string))
        {
            reads.push(RecordedRead {
                request: request.clone(),
                response_index: index,
            });
        }
    }
    reads
}

pub(super) struct Playback {
    connection: RecordedConnection,
    /// The index of the next step.
    cursor: usize,
    /// The recorded messages that the client has not sent yet, by the index of their step.
    expected: BTreeMap<usize, ClientMessage>,
    /// The live id of each request that awaits its response, by the recorded id.
    request_ids: HashMap<String, Value>,
    /// The method of each request of the server, by its id.
    server_methods: HashMap<String, String>,
    reads: Vec<RecordedRead>,
    /// The recorded ids of the skipped requests, whose responses are not sent.
    skipped_ids: HashSet<String>,
}

impl Playback {
    pub(super) fn new(connection: RecordedConnection) -> Self {
        let steps = connection.steps.iter().enumerate();
        let expected = steps.filter_map(|(index, step)| match &step.action {
            Action::Expect(json) => Some((index, ClientMessage::parse(json.get().as_bytes()))),
            _ => None,
        });
        let expected = expected.collect();
        Self {
            reads: list_reads(&connection, &expected),
            skipped_ids: HashSet::new(),
            expected,
            connection,
            cursor: 0,
            request_ids: HashMap::new(),
            server_methods: HashMap::new(),
        }
    }

    pub(super) fn advance(&mut self, matcher: &Matcher) -> Next {
        while let Some(step) = self.connection.steps.get(self.cursor) {
            let delay = step.delay;
            match self.expected.get(&self.cursor) {
                Some(message) if message.is_optional() => return Next::ReceiveOptional,
                Some(_) => return Next::Receive { delay },
                None => {}
            }
            self.cursor += 1;
            let frame = match &step.action {
                Action::Expect(_) => continue,
                Action::Disconnect => return Next::Disconnect { delay },
                Action::SendJunk => Frame::from_static(b"not JSON"),
                Action::Send(json) => {
                    let json = json.get().to_owned();
                    let Some(frame) = self.translate_message(json, matcher) else {
                        continue;
                    };
                    frame
                }
            };
            return Next::Send { delay, frame };
        }
        Next::End
    }

    /// Continues without the optional request that the replay is waiting for.
    pub(super) fn skip_request(&mut self) {
        let request_id = self
            .expected
            .remove(&self.cursor)
            .and_then(|it| it.request_id);
        self.skipped_ids
            .extend(request_id.as_ref().map(Value::to_string));
    }

    /// Puts the live ids into a message of the server. One without any is sent byte for byte.
    /// Returns `None` for the response to a skipped request.
    fn translate_message(&mut self, json: String, matcher: &Matcher) -> Option<Frame> {
        let mut message: Value = decode(json.as_bytes()).unwrap_or_default();
        let mut is_changed = matcher.bindings.translate_members(&mut message);
        match (
            message.get("id").map(Value::to_string),
            message["method"].as_str(),
        ) {
            (Some(id), Some(method)) => _ = self.server_methods.insert(id, method.to_owned()),
            (Some(id), None) if self.skipped_ids.remove(&id) => return None,
            (Some(id), None) if let Some(live_id) = self.request_ids.remove(&id) => {
                is_changed |= message["id"] != live_id;
                message["id"] = live_id;
            }
            _ => {}
        }
        Some(
            if is_changed {
                message.to_string()
            } else {
                json
            }
            .into(),
        )
    }

    /// Answers a read with the nearest recorded response to an equal one. Returns `None` if there is
    /// none, or if the recording has that read before the next message that the client must send.
    fn answer_extra_read(&self, read: &ClientMessage, matcher: &mut Matcher) -> Option<Frame> {
        let mut is_equal = |recorded: &Value| {
            recorded["method"] == read.json["method"]
                && matcher.find_mismatch(recorded, &read.json).is_none()
        };
        let mut upcoming = self
            .expected
            .values()
            .take(REORDER_WINDOW)
            .take_while(|it| it.is_optional());
        if upcoming.any(|it| is_equal(&it.json)) {
            return None;
        }
        let equal_reads = self.reads.iter().filter(|it| is_equal(&it.request));
        let index = equal_reads
            .map(|it| it.response_index)
            .min_by_key(|index| index.abs_diff(self.cursor))?;
        let Action::Send(json) = &self.connection.steps[index].action else {
            return None;
        };
        let mut response: Value = decode(json.get().as_bytes()).ok()?;
        matcher.bindings.translate_members(&mut response);
        response["id"] = read.request_id.clone()?;
        Some(response.to_string().into())
    }

    /// Matches a frame of the client. Returns the response to it, if the recording has none.
    pub(super) fn on_frame(
        &mut self,
        frame: &[u8],
        matcher: &mut Matcher,
    ) -> Result<Option<Frame>, Box<Divergence>> {
        let actual = ClientMessage::parse(frame);
        if actual.is_read()
            && let Some(response) = self.answer_extra_read(&actual, matcher)
        {
            return Ok(Some(response));
        }
        let candidates = self.expected.iter().take(REORDER_WINDOW);
        let mut first_mismatch = None;
        for (&index, expected) in candidates.filter(|(_, it)| it.is_same_call(&actual)) {
            let Some(mismatch) = matcher.find_mismatch(&expected.json, &actual.json) else {
                let recorded_id = expected.request_id.as_ref().map(Value::to_string);
                self.request_ids.extend(recorded_id.zip(actual.request_id));
                self.expected.remove(&index);
                return Ok(None);
            };
            first_mismatch.get_or_insert((index, mismatch));
        }
        if actual.is_cleanup() {
            let response = json!({ "jsonrpc": "2.0", "id": actual.request_id, "result": {} });
            return Ok(Some(response.to_string().into()));
        }
        let description = self.describe_message(&actual.json);
        let (index, mismatch) = first_mismatch.unwrap_or_else(|| {
            let next = self.expected.first_key_value();
            let mismatch = Mismatch {
                expected: next.map(|(_, expected)| expected.json.clone()),
                ..Mismatch::from_unexpected(actual.json)
            };
            (next.map_or(self.cursor, |(index, _)| *index), mismatch)
        });
        Err(self.create_divergence(index, &description, mismatch))
    }

    /// The first message that the client must send and has not.
    pub(super) fn find_missing(&self) -> Option<Box<Divergence>> {
        let mut expected = self.expected.iter();
        let (index, message) = expected.find(|(_, it)| !it.is_optional())?;
        let mismatch = Mismatch::from_missing(message.json.clone());
        Some(self.create_divergence(*index, &self.describe_message(&message.json), mismatch))
    }

    fn describe_message(&self, message: &Value) -> String {
        match (
            message["method"].as_str(),
            self.server_methods.get(&message["id"].to_string()),
        ) {
            (Some(method), _) => method.to_owned(),
            (None, Some(method)) => format!("{method} response"),
            (None, None) => "message".to_owned(),
        }
    }

    fn create_divergence(
        &self,
        index: usize,
        description: &str,
        mismatch: Mismatch,
    ) -> Box<Divergence> {
        let RecordedConnection { number, steps } = &self.connection;
        let line = steps
            .get(index)
            .or(steps.last())
            .map_or(1, |step| step.line);
        Box::new(Divergence::new(line, *number, description, mismatch))
    }
}
