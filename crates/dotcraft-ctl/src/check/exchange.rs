//! Checks messages in their order, and matches each response to its request.

use std::collections::HashMap;

use dotcraft_client::{
    transport::record::Direction,
    wire::{self, Method, MethodInfo, ServerError, Shape, methods::Initialize},
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    contract::Signature,
    path::{Path, Segment},
    payload::Findings,
};

const MAX_PENDING_REQUESTS: usize = 100_000;

/// The pending requests of one connection, by id. Each side counts its own ids.
#[derive(Default)]
pub(super) struct Exchange(HashMap<String, Vec<PendingRequest>>);

struct PendingRequest {
    sender: Sender,
    method: String,
    /// `None` for an unknown method.
    result: Option<Shape>,
}

#[derive(PartialEq)]
enum Sender {
    Recorded(Direction),
    /// A plain file has no directions, but the contract says who sends a known method.
    ByContract(Option<wire::Direction>),
}

impl Exchange {
    /// Returns the message's method, if it is known, and the findings.
    pub(super) fn check(
        &mut self,
        message: &Value,
        direction: Option<Direction>,
    ) -> (Option<String>, Findings) {
        let has = |member| message.get(member).is_some();
        let mut findings = Findings::default();
        match &message["method"] {
            Value::String(method) => {
                return (
                    Some(method.clone()),
                    self.check_call(method, message, direction),
                );
            }
            Value::Null if has("result") || has("error") => {
                return self.check_response(message, direction);
            }
            Value::Null => findings.report_fault(
                &Path::ROOT,
                "not a JSON-RPC message: it has no method, result or error",
            ),
            _ => findings.report_fault(
                &Path::ROOT.join(Segment::Member("method")),
                "expected a string",
            ),
        }
        (None, findings)
    }

    fn check_call(
        &mut self,
        method: &str,
        message: &Value,
        direction: Option<Direction>,
    ) -> Findings {
        let signature = Signature::from_method(method);
        let (id, result) = (&message["id"], signature.and_then(|it| it.result));
        if direction.is_none() && method == Initialize::NAME {
            self.0.clear();
        }
        if !id.is_null() && self.0.len() >= MAX_PENDING_REQUESTS {
            self.0.clear();
            let mut findings = Findings::default();
            let message =
                format!("more requests are unanswered than the limit of {MAX_PENDING_REQUESTS}");
            findings.report_fault(&Path::ROOT, &message);
            return findings;
        }
        if !id.is_null() {
            let by_contract =
                || Sender::ByContract(MethodInfo::find(method).map(|info| info.direction));
            let sender = direction.map_or_else(by_contract, Sender::Recorded);
            let requests = self.0.entry(id.to_string()).or_default();
            requests.retain(|request| request.sender != sender);
            requests.push(PendingRequest {
                sender,
                method: method.to_owned(),
                result,
            });
        }

        let Some(signature) = signature else {
            let mut findings = Findings::default();
            findings.report_drift(
                &Path::ROOT.join(Segment::Member("method")),
                "unknown method",
            );
            return findings;
        };
        let mut findings = Findings::from_member(message, "params", signature.params);
        let id_path = &Path::ROOT.join(Segment::Member("id"));
        match (id, result) {
            (Value::Null, None) | (Value::String(_) | Value::Number(_), Some(_)) => {}
            (_, Some(_)) => {
                findings.report_fault(id_path, "a request needs a string or number as its id")
            }
            (_, None) => findings.report_fault(id_path, "a notification has no id"),
        }
        findings
    }

    fn check_response(
        &mut self,
        message: &Value,
        direction: Option<Direction>,
    ) -> (Option<String>, Findings) {
        let id = message["id"].to_string();
        let mut requests = self.0.remove(&id).unwrap_or_default();
        let candidates = requests.iter().enumerate().rev();
        let candidates = candidates
            .filter(|(_, it)| direction.is_none_or(|own| it.sender != Sender::Recorded(own)));
        let is_error = !message["error"].is_null();
        // Where both sides of a plain file wait on one id, the result goes to the request whose type
        // it matches best. An error matches both, so it completes neither.
        let is_undecided = is_error && candidates.clone().count() > 1;
        let answered = candidates
            .map(
                |(index, request)| match request.result.filter(|_| !is_error) {
                    Some(result) => (
                        index,
                        Some(Findings::from_member(message, "result", result)),
                    ),
                    None => (index, None),
                },
            )
            .min_by_key(|(_, findings)| findings.as_ref().map_or((0, 1), Findings::rank))
            .filter(|_| !is_undecided);
        let (method, findings) = answered
            .map(|(index, findings)| (requests.remove(index).method, findings))
            .unzip();
        if !requests.is_empty() {
            self.0.insert(id, requests);
        }

        let mut findings = findings.flatten().unwrap_or_default();
        if is_error {
            if let Err(error) = ServerError::deserialize(&message["error"]) {
                findings.report_fault(
                    &Path::ROOT.join(Segment::Member("error")),
                    &error.to_string(),
                );
            }
        } else if method.is_none() {
            findings.report_drift(
                &Path::ROOT.join(Segment::Member("result")),
                "not checked, as its request is not in the file",
            );
        }
        (method, findings)
    }
}
