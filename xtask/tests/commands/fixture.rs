use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::publish::publish;

/// A contract under construction.
#[derive(Clone)]
pub(crate) struct Contract {
    pub(crate) manifest: Value,
    pub(crate) types: Value,
}

impl Contract {
    /// One request, `note/read`, from `Query {id!}` to `Note {text!}`.
    pub(crate) fn new() -> Self {
        let empty = Self {
            manifest: json!({ "formatVersion": 1, "methods": [] }),
            types: json!({}),
        };
        empty
            .object("Query", json!({ "id": string() }), &["id"])
            .object("Note", json!({ "text": string() }), &["text"])
            .request("note/read", "Query", "Note")
    }

    pub(crate) fn object(self, name: &str, properties: Value, required: &[&str]) -> Self {
        let schema = json!({
            "title": name,
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": true,
        });
        self.define(name, schema)
    }

    pub(crate) fn define(mut self, name: &str, schema: Value) -> Self {
        self.types[name] = schema;
        self
    }

    /// Adds an optional field, or changes the type of a field.
    pub(crate) fn field(mut self, owner: &str, name: &str, schema: Value) -> Self {
        self.types[owner]["properties"][name] = schema;
        self
    }

    pub(crate) fn request(self, name: &str, params: &str, result: &str) -> Self {
        self.method(name, ["request", "clientToServer", params, result])
    }

    pub(crate) fn method(self, name: &str, [kind, direction, params, result]: [&str; 4]) -> Self {
        let mut contract = self.without(name);
        contract.methods().push(json!({
            "name": name,
            "kind": kind,
            "direction": direction,
            "paramsType": format!("core.{params}"),
            "resultType": format!("core.{result}"),
            "capability": null,
        }));
        contract
    }

    pub(crate) fn without(mut self, method: &str) -> Self {
        self.methods().retain(|it| it["name"] != method);
        self
    }

    fn methods(&mut self) -> &mut Vec<Value> {
        self.manifest["methods"].as_array_mut().unwrap()
    }

    pub(crate) fn publish(&self) -> TempDir {
        let dir = TempDir::new().unwrap();
        publish(dir.path(), &self.manifest, &self.types).unwrap();
        dir
    }
}

pub(crate) fn string() -> Value {
    json!({ "type": "string" })
}

pub(crate) fn integer() -> Value {
    json!({ "type": "integer" })
}

pub(crate) fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

pub(crate) fn nullable(schema: Value) -> Value {
    json!({ "anyOf": [schema, { "type": "null" }] })
}

pub(crate) struct Workspace(TempDir);

impl Workspace {
    /// No releases, and empty annotations.
    pub(crate) fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        for name in [
            "conflicts",
            "docs",
            "domains",
            "enums",
            "fields",
            "names",
            "reading",
            "requests",
        ] {
            workspace.annotate(name, "");
        }
        workspace.write(
            "crates/dotcraft-wire/Cargo.toml",
            "[features]\n# `cargo xtask codegen` writes everything below this line.\n",
        );
        workspace
    }

    /// With the given contracts as the releases 1.0.0, 2.0.0 and so on.
    pub(crate) fn with(contracts: &[Contract]) -> Self {
        let workspace = Self::new();
        for (contract, major) in contracts.iter().zip(1..) {
            workspace.import(contract, &format!("{major}.0.0")).unwrap();
        }
        workspace
    }

    /// Standard output if the command succeeded, and standard error if not.
    pub(crate) fn run(&self, args: &[&str]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        let output = command
            .arg("--root")
            .arg(self.0.path())
            .args(args)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() {
            Ok(text(output.stdout))
        } else {
            Err(text(output.stderr))
        }
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn import(&self, contract: &Contract, release: &str) -> Result<String, String> {
        self.import_dir(&contract.publish(), release)
    }

    pub(crate) fn import_dir(&self, dir: &TempDir, release: &str) -> Result<String, String> {
        self.run(&[
            "schema",
            "import",
            dir.path().to_str().unwrap(),
            "--release",
            release,
        ])
    }

    pub(crate) fn annotate(&self, name: &str, toml: &str) {
        self.write(&format!("schema/annotations/{name}.toml"), toml);
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        write(&self.0.path().join(path), text);
    }

    pub(crate) fn remove(&self, path: &str) {
        fs::remove_file(self.0.path().join(path)).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    pub(crate) fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// Every file's text, by its path within the workspace.
    pub(crate) fn snapshot(&self) -> BTreeMap<String, String> {
        let entries = WalkDir::new(self.0.path()).into_iter().map(Result::unwrap);
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| {
                let path = entry.path().strip_prefix(self.0.path()).unwrap();
                let path = path.to_str().unwrap();
                (path.to_owned(), self.read(path))
            })
            .collect()
    }
}

pub(crate) fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
