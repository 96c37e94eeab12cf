//! One release's methods and types, as validators.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{LazyLock, OnceLock},
};

use jsonschema::{ValidationError, Validator, error::ValidationErrorKind};
use serde_json::{Map, Value, json};

/// A method as one side uses it.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) method: String,
    pub(super) is_request: bool,
    pub(super) by_client: bool,
}

/// The names of a method's types.
pub(super) struct Signature {
    pub(super) params: String,
    pub(super) result: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Violation {
    pub(super) text: String,
    pub(super) unknown_field: Option<String>,
}

impl Violation {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            unknown_field: None,
        }
    }
}

/// A contract as it was read.
pub(super) struct ParsedContract {
    pub(super) methods: HashMap<Call, Signature>,
    pub(super) types: Map<String, Value>,
    /// The name of the payload's type, for each kind of item.
    pub(super) payloads: BTreeMap<String, String>,
}

pub(super) struct Contract {
    name: String,
    methods: HashMap<Call, Signature>,
    types: HashMap<String, (Value, OnceLock<Validator>)>,
}

impl Contract {
    pub(super) fn new(name: String, parsed: ParsedContract) -> Self {
        let ParsedContract {
            methods,
            mut types,
            payloads,
        } = parsed;
        types.values_mut().for_each(tighten);
        // The schemas leave a payload open, and a table beside them says what it is.
        let rule = |(kind, name)| {
            let payload = or_null(json!({ "$ref": format!("#/$defs/{name}") }));
            json!({
                "if": { "properties": { "type": { "const": kind } } },
                "then": { "properties": { "payload": payload } },
            })
        };
        let kinds: Vec<_> = payloads.keys().cloned().collect();
        types["SessionItem"]["properties"]["type"]["enum"] = kinds.into();
        types["SessionItem"]["allOf"] = payloads.into_iter().map(rule).collect();

        let types = types
            .into_iter()
            .map(|(name, schema)| (name, (schema, OnceLock::new())));
        Self {
            name,
            methods,
            types: types.collect(),
        }
    }

    pub(super) fn check_params(&self, call: &Call, params: &Value) -> Vec<Violation> {
        static NO_PARAMS: LazyLock<Value> = LazyLock::new(|| json!({}));
        let Some(signature) = self.methods.get(call) else {
            let kind = if call.is_request {
                "request"
            } else {
                "notification"
            };
            let side = if call.by_client { "client" } else { "server" };
            let text = format!("{} has no such {kind} from the {side}", self.name);
            return vec![Violation::new(text)];
        };
        self.check(
            &signature.params,
            if params.is_null() { &NO_PARAMS } else { params },
        )
    }

    /// A request that the release lacks is a violation of its own, so its result is not one more.
    pub(super) fn check_result(&self, call: &Call, result: &Value) -> Vec<Violation> {
        let name = self.methods.get(call).and_then(|it| it.result.as_ref());
        name.map(|name| self.check(name, result))
            .unwrap_or_default()
    }

    fn check(&self, name: &str, instance: &Value) -> Vec<Violation> {
        let validator = self.types[name].1.get_or_init(|| self.compile(name));
        if validator.is_valid(instance) {
            return Vec::new();
        }
        let describe = |error: ValidationError<'_>| {
            let place = format!("{name}{} in {}", error.instance_path(), self.name);
            let ValidationErrorKind::AdditionalProperties { unexpected } = error.kind() else {
                return vec![Violation::new(format!(
                    "{place}: {:.300}",
                    error.to_string()
                ))];
            };
            let unknown = |field: &String| Violation {
                text: format!("{place}: unknown field `{field}`"),
                unknown_field: Some(field.clone()),
            };
            unexpected.iter().map(unknown).collect()
        };
        validator.iter_errors(instance).flat_map(describe).collect()
    }

    /// Compiles only what the type can reach, which is a small part of the contract.
    fn compile(&self, name: &str) -> Validator {
        let (mut reached, mut pending) = (Map::new(), vec![name.to_owned()]);
        while let Some(name) = pending.pop() {
            if !reached.contains_key(&name) {
                let mut schema = self.types[&name].0.clone();
                visit(&mut schema, &mut |schema| {
                    if let Some(target) = schema.get_mut("$ref") {
                        let name = type_name(target);
                        *target = format!("#/$defs/{name}").into();
                        pending.push(name);
                    }
                });
                reached.insert(name, schema);
            }
        }
        let schema = json!({ "$ref": format!("#/$defs/{name}"), "$defs": reached });
        let options = jsonschema::draft202012::options().should_validate_formats(true);
        options.build(&schema).unwrap()
    }
}

/// The last part of `file.json#/$defs/Name` or `module.Name`.
pub(super) fn type_name(reference: &Value) -> String {
    let mut parts = reference.as_str().unwrap().rsplit(['/', '.']);
    parts.next().unwrap().to_owned()
}

/// Calls `change` with a schema and then with each schema inside it.
pub(super) fn visit(schema: &mut Value, change: &mut impl FnMut(&mut Map<String, Value>)) {
    let Value::Object(schema) = schema else {
        return;
    };
    change(schema);
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                fields.values_mut().for_each(|it| visit(it, change));
            }
            (_, Value::Array(schemas)) => schemas.iter_mut().for_each(|it| visit(it, change)),
            (_, value) => visit(value, change),
        }
    }
}

/// Forbids unknown fields, which the schemas allow and a server silently ignores.
fn tighten(schema: &mut Value) {
    // A null member can be omitted, even if it is required.
    if let Some(mut required) = schema["required"].as_array().cloned() {
        required.retain(|name| {
            schema["properties"][name.as_str().unwrap()]["anyOf"][1]["type"] != "null"
        });
        schema["required"] = required.into();
    }
    visit(schema, &mut |schema| {
        if schema.contains_key("properties") {
            schema.insert("additionalProperties".into(), false.into());
        }
        if let Some(Value::Array(choices)) = schema.get("anyOf") {
            let rule = match &choices[..] {
                [only] => only.clone(),
                [value, null] if null["type"] == "null" => or_null(value.clone()),
                _ => return,
            };
            schema.remove("anyOf");
            schema.insert("allOf".into(), json!([rule]));
        }
    });
}

/// Unlike `anyOf`, this reports an error at the field that has it.
fn or_null(schema: Value) -> Value {
    json!({ "if": { "type": "null" }, "else": schema })
}
