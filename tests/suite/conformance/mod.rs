//! Holds every frame of a scenario to the contract of the release that is being played.

mod contract;
mod proof;
mod recorded;
mod sources;

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use dotcraft_testkit::{FakeServer, MessageKind, TestServer, Traffic};
use dotcraft_wire::MethodInfo;
use serde_json::Value;

use self::contract::{Call, Contract, Violation};

/// The violations of the contract in the traffic of one server.
#[derive(Clone, Default)]
pub(crate) struct Audit(Arc<Mutex<Findings>>);

#[derive(Default)]
struct Findings {
    /// Each with its method.
    violations: BTreeSet<(String, Violation)>,
    allowed_methods: BTreeSet<String>,
    allowed_fields: BTreeSet<String>,
}

impl Audit {
    pub(crate) fn of(fake: &FakeServer) -> Self {
        let audit = Self::default();
        let observer = audit.clone();
        fake.observe(move |traffic| observer.examine(traffic, traffic.release.version()));
        audit
    }

    /// An audit that exempts the ways in which real servers violate their own contracts.
    fn allow_known_deviations() -> Self {
        let audit = Self::default();
        // 0.5.9 announces this extension, and 0.14.4 sends a null `activeForm`.
        audit.allow_field("welcomeSuggestions");
        audit.allow_method("plan/updated");
        audit
    }

    /// Uses the contract of the server's own version, which may be between two releases of the fake.
    pub(crate) fn of_real_server(server: &TestServer) -> Self {
        let audit = Self::allow_known_deviations();
        let (observer, version) = (audit.clone(), server.version().to_owned());
        server.observe(move |traffic| observer.examine(traffic, &version));
        audit
    }

    fn examine(
        &self,
        Traffic {
            message,
            from_client,
            ..
        }: Traffic<'_>,
        version: &str,
    ) {
        if !message.is_raw() {
            self.examine_json(
                &message.json(),
                message.method(),
                message.kind(),
                from_client,
                version,
            );
        }
    }

    fn examine_json(
        &self,
        json: &Value,
        method: &str,
        kind: MessageKind,
        from_client: bool,
        version: &str,
    ) {
        let violations = find_violations(json, method, kind, from_client, version).into_iter();
        let violations = violations.map(|violation| (method.to_owned(), violation));
        self.0.lock().unwrap().violations.extend(violations);
    }

    pub(crate) fn allow_method(&self, method: &str) {
        self.0.lock().unwrap().allowed_methods.insert(method.into());
    }

    pub(crate) fn allow_field(&self, name: &str) {
        self.0.lock().unwrap().allowed_fields.insert(name.into());
    }

    /// One line for each violation that is not allowed.
    fn report(&self) -> Vec<String> {
        let findings = self.0.lock().unwrap();
        let allowed = |method: &String, violation: &Violation| {
            let field = violation.unknown_field.as_ref();
            findings.allowed_methods.contains(method)
                || field.is_some_and(|field| findings.allowed_fields.contains(field))
        };
        let violations = findings.violations.iter();
        violations
            .filter(|(method, violation)| !allowed(method, violation))
            .map(|(method, violation)| format!("`{method}`: {}", violation.text))
            .collect()
    }

    pub(crate) fn assert_clean(&self) {
        let report = self.report().join("\n");
        assert!(
            report.is_empty(),
            "frames break the contract (if on purpose, see `World::allow_method` and `allow_field`):\n{report}"
        );
    }
}

fn find_violations(
    json: &Value,
    method: &str,
    kind: MessageKind,
    from_client: bool,
    version: &str,
) -> Vec<Violation> {
    if !is_json_rpc(json) {
        return vec![Violation::new("a frame is not a JSON-RPC 2.0 message")];
    }
    let is_response = kind == MessageKind::Response;
    // The model's own calls are typed, so only a test can have named a method of no release.
    let is_extension = MethodInfo::find(method).is_none() && (from_client || is_response);
    if is_extension || json.get("error").is_some() {
        return Vec::new();
    }
    let call = Call {
        method: method.to_owned(),
        is_request: kind != MessageKind::Notification,
        by_client: from_client != is_response,
    };
    let check = |contract: &Contract| match is_response {
        true => contract.check_result(&call, &json["result"]),
        false => contract.check_params(&call, &json["params"]),
    };
    let contracts = sources::contracts(version);
    contracts.iter().flat_map(check).collect()
}

fn is_json_rpc(json: &Value) -> bool {
    let (id, error) = (json.get("id"), json.get("error"));
    let bodies = ["method", "result", "error"].map(|member| json.get(member));
    json["jsonrpc"] == "2.0"
        && bodies.iter().flatten().count() == 1
        && json.get("method").map_or(id.is_some(), Value::is_string)
        && error.is_none_or(|error| error["code"].is_i64() && error["message"].is_string())
}
