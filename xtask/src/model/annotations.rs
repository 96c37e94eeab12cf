//! `schema/annotations/`: what we know and the contract does not say. The files explain their keys.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use semver::Version;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::tree::read_text;

pub(crate) const DIR: &str = "schema/annotations";

pub(crate) struct Annotations {
    pub(super) conflicts: BTreeMap<String, Resolution>,
    pub(super) docs: Docs,
    pub(super) domains: Vec<Domain>,
    pub(super) enums: BTreeMap<String, OpenEnum>,
    pub(super) fields: Fields,
    /// Rust names for methods and types whose own name is taken.
    pub(super) names: BTreeMap<String, String>,
    pub(super) reading: Reading,
    pub(super) requests: Requests,
}

impl Annotations {
    pub(crate) fn load(root: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Domains {
            #[serde(default)]
            domain: Vec<Domain>,
        }

        let dir = root.join(DIR);
        let mut domains = read::<Domains>(&dir.join("domains.toml"))?.domain;
        for domain in &mut domains {
            let page = dir.join(format!("domains/{}.md", domain.name));
            domain.page = page.exists().then(|| read_text(&page)).transpose()?;
        }
        Ok(Self {
            conflicts: read(&dir.join("conflicts.toml"))?,
            docs: read(&dir.join("docs.toml"))?,
            domains,
            enums: read(&dir.join("enums.toml"))?,
            fields: read(&dir.join("fields.toml"))?,
            names: read(&dir.join("names.toml"))?,
            reading: read(&dir.join("reading.toml"))?,
            requests: read(&dir.join("requests.toml"))?,
        })
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read_text(path)?).with_context(|| format!("in {}", path.display()))
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Resolution {
    MergeInto(String),
    Either(String),
    Follow(Version),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Docs {
    pub(super) methods: BTreeMap<String, String>,
    /// For any field of this name that has no description of its own.
    pub(super) fields: BTreeMap<String, String>,
    /// The type's description under `_`, and its fields' under their names.
    pub(super) types: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Domain {
    pub(crate) name: String,
    pub(crate) doc: String,
    /// The Markdown that opens its page.
    #[serde(skip)]
    pub(crate) page: Option<String>,
    pub(crate) tier: Tier,
    pub(super) methods: Vec<String>,
    pub(super) types: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tier {
    /// Compiled under any features.
    Always,
    /// Part of the default feature, `core`.
    Core,
    /// A feature of its own.
    #[default]
    Feature,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenEnum {
    pub(super) doc: String,
    #[serde(default)]
    pub(super) fields: Vec<String>,
    #[serde(default)]
    pub(super) values: Vec<String>,
    #[serde(default)]
    pub(super) notes: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Fields {
    pub(super) essential: Vec<String>,
    pub(super) three_state: Vec<String>,
    pub(super) unboxed: Vec<String>,
    pub(super) boxed: Vec<String>,
    pub(super) payload: Option<Payload>,
    pub(super) ids: BTreeMap<String, Vec<String>>,
    pub(super) unlisted: BTreeMap<String, Scalar>,
    pub(super) retype: BTreeMap<String, String>,
    pub(super) secrets: Secrets,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Scalar {
    Boolean,
    Integer,
    String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Payload {
    pub(super) field: String,
    pub(super) selected_by: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Secrets {
    pub(super) secret: Vec<String>,
    pub(super) harmless: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Reading {
    pub(super) text: Vec<String>,
    pub(super) except: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Requests {
    pub(super) required: BTreeMap<String, Vec<String>>,
    pub(super) required_inside: BTreeMap<String, Vec<String>>,
    pub(super) intended: BTreeMap<String, Vec<String>>,
    pub(super) flags: BTreeMap<String, String>,
}
