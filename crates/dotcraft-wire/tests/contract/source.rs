//! Where the schemas come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, mem};

use serde_json::Value;

/// The types of one release, or of all releases merged.
pub(crate) struct Source {
    pub(crate) label: String,
    pub(crate) definitions: BTreeMap<String, Value>,
    /// The payload's type for each kind of item.
    pub(crate) item_payloads: BTreeMap<String, String>,
}

impl Source {
    /// The published contracts if they are available, and otherwise the merged one. They are
    /// loaded one at a time.
    pub(crate) fn load_all() -> Box<dyn Iterator<Item = Self>> {
        match list_published_releases() {
            Some(releases) => Box::new(releases.into_iter().map(Self::published)),
            None => Box::new([Self::merged()].into_iter()),
        }
    }

    fn published((label, dir): (String, PathBuf)) -> Self {
        let manifest = read_json(&dir.join("appserver.manifest.json"));
        let payloads = manifest["itemPayloads"].as_array().unwrap().iter();
        let entry = |it: &Value| {
            (
                it["kind"].as_str().unwrap().into(),
                type_name(&it["type"]).into(),
            )
        };
        Self {
            label,
            definitions: definitions(&dir.join("schemas/appserver.schema.json")),
            item_payloads: payloads.map(entry).collect(),
        }
    }

    pub(crate) fn merged() -> Self {
        let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../schema/contract");
        let files = list_directory(&dir.join("types")).into_values();
        let items = read_json(&dir.join("items.json"));
        let payloads = items.as_object().unwrap().iter();
        Self {
            label: "schema/".to_owned(),
            definitions: files.flat_map(|file| definitions(&file)).collect(),
            item_payloads: payloads
                .map(|(kind, forms)| (kind.clone(), type_name(&forms[0]["payload"]).to_owned()))
                .collect(),
        }
    }
}

pub(crate) fn protocol_dir() -> Option<PathBuf> {
    Some(Path::new(&env::var_os("DOTCRAFT_SHARED")?).join("protocol"))
}

pub(crate) fn list_published_releases() -> Option<BTreeMap<String, PathBuf>> {
    Some(list_directory(env::var_os("DOTCRAFT_CONTRACTS")?.as_ref()))
}

/// The name at the end of a `$ref`, or of a manifest's `module.Name`.
pub(crate) fn type_name(reference: &Value) -> &str {
    let text = reference.as_str().unwrap();
    text.rsplit(['/', '.']).next().unwrap()
}

pub(crate) fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn definitions(bundle: &Path) -> BTreeMap<String, Value> {
    let definitions = mem::take(read_json(bundle)["$defs"].as_object_mut().unwrap());
    definitions.into_iter().collect()
}

pub(crate) fn list_directory(dir: &Path) -> BTreeMap<String, PathBuf> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), entry.path()))
        .collect()
}
