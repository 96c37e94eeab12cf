//! Reads a contract directory as DotCraft publishes it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::consistency::{ManifestType, find_disagreements};
use super::release::{Definition, Kind, Release, Signature};
use super::shape::{as_any_json, without_module};
use super::source::find_contract;
use crate::report::format_bullets;
use crate::tree::{list_files, read_json, read_text};

const MANIFEST: &str = "appserver.manifest.json";
const HASH: &str = "contract.sha256";
/// The per-type files beside it refer to each other by paths that do not resolve.
const BUNDLE: &str = "schemas/appserver.schema.json";

const CHECK_OUT_AGAIN: &str = "Name an unmodified checkout of the release's tag.";

const BROKEN: &str = "The contract is broken: report it to DotCraft, and import another release.";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    types: Vec<ManifestType>,
    methods: Vec<Value>,
    #[serde(default)]
    item_payloads: Vec<ItemPayload>,
}

#[derive(Deserialize)]
struct ItemPayload {
    kind: String,
    r#type: String,
}

#[derive(Deserialize)]
pub(super) struct Bundle {
    #[serde(rename = "$defs")]
    pub(super) definitions: BTreeMap<String, Value>,
}

/// `source` is a checkout of DotCraft, or the contract's directory itself.
pub(crate) fn read(source: &Path) -> Result<Release> {
    let dir = &find_contract(source);
    for file in [MANIFEST, HASH, BUNDLE] {
        let path = dir.join(file);
        ensure!(
            path.is_file(),
            "{} is missing. {CHECK_OUT_AGAIN}",
            path.display()
        );
    }
    let manifest = read_manifest(&dir.join(MANIFEST))?;
    let mut release = Release::default();
    verify_hash(dir, &manifest, &mut release)?;

    let definitions = read_json::<Bundle>(&dir.join(BUNDLE))?.definitions;
    let disagreements = find_disagreements(&manifest.types, &definitions);
    ensure!(
        disagreements.is_empty(),
        "{MANIFEST} and {BUNDLE} disagree. {CHECK_OUT_AGAIN}\n{}",
        format_bullets(&disagreements)
    );
    add_types(definitions, &mut release);
    add_methods(manifest, &mut release)?;
    check_references(&release).with_context(|| format!("in {}", dir.join(BUNDLE).display()))?;
    Ok(release)
}

/// The hash covers the per-type files too, and some tags lack a few of those. It cannot match then,
/// so the only check that remains is the comparison of the manifest with the bundle.
fn verify_hash(dir: &Path, manifest: &Manifest, release: &mut Release) -> Result<()> {
    release.sha256 = read_text(&dir.join(HASH))?.trim().to_ascii_lowercase();
    let per_type_files = manifest.types.iter().flat_map(|it| &it.schema);
    let missing = Vec::from_iter(per_type_files.filter(|path| !dir.join(path).is_file()));
    if let [first, ..] = missing[..] {
        release.notes.push(format!(
            "{HASH} was not verified, because per-type files are missing ({}, such as {first}); \
             the manifest and the bundle agree",
            missing.len()
        ));
        return Ok(());
    }

    // File managers leave files of their own in directories that they have shown.
    let mut schemas = list_files(dir, "schemas")?;
    schemas.retain(|path| path.ends_with(".json") && !path.contains("/."));

    let mut hasher = Sha256::new();
    for path in [MANIFEST.to_owned()].iter().chain(&schemas) {
        for part in [path, &read_text(&dir.join(path))?] {
            hasher.update(part);
            hasher.update([0]);
        }
    }
    let actual = base16ct::lower::encode_string(&hasher.finalize());
    let stated = &release.sha256;
    ensure!(
        *stated == actual,
        "{} says {stated}, but the files hash to {actual}: one was changed, added or left out. \
         {CHECK_OUT_AGAIN}",
        dir.join(HASH).display(),
    );
    Ok(())
}

fn add_types(definitions: BTreeMap<String, Value>, release: &mut Release) {
    for (name, schema) in definitions {
        let definition = Definition::parse(&name, &schema, &mut release.notes);
        release.types.insert(name, definition);
    }

    // The tag becomes a constant of the member's struct, so there must be such a struct.
    let mut selectors = BTreeMap::new();
    let mut unreadable = Vec::new();
    for (name, definition) in &release.types {
        if let Definition::Union(union) = definition
            && let Some((_, member)) = union.members.iter().find(|&(value, member)| {
                let selector = (&union.tag, value);
                !matches!(
                    release.types.get(member),
                    Some(Definition::Object(_)) | None
                ) || *selectors.entry(member).or_insert(selector) != selector
            })
        {
            let construct = format!("the member `{member}` is not an object with one tag");
            release.notes.push(as_any_json(name, construct));
            unreadable.push((name.clone(), Definition::Any));
        }
    }
    release.types.extend(unreadable);
}

fn read_manifest(path: &Path) -> Result<Manifest> {
    let manifest: Value = read_json(path)?;
    let format_version = &manifest["formatVersion"];
    ensure!(
        *format_version == 1,
        "{} has the unknown formatVersion {format_version}. Extend xtask/src/schema/published.rs \
         to read it.",
        path.display(),
    );
    serde_json::from_value(manifest).with_context(|| format!("in {}", path.display()))
}

fn add_methods(manifest: Manifest, release: &mut Release) -> Result<()> {
    for entry in &manifest.methods {
        let name = &entry["name"];
        match parse_method(entry) {
            Ok((key, signature)) => ensure!(
                release.methods.insert(key, signature).is_none(),
                "{MANIFEST} lists the method {name} twice. {BROKEN}",
            ),
            Err(construct) => release.notes.push(format!(
                "the method {name} was left out, as it has an unknown construct: {construct}"
            )),
        }
    }
    for ItemPayload { kind, r#type } in manifest.item_payloads {
        release.item_payloads.insert(kind, without_module(&r#type));
    }
    Ok(())
}

fn parse_method(entry: &Value) -> Result<(String, Signature)> {
    let name = entry["name"].as_str().context("it has no name")?;
    let mut signature = Signature::deserialize(entry)?;
    match signature.kind {
        Kind::Notification => signature.result = None,
        Kind::Request => ensure!(signature.result.is_some(), "a request without `resultType`"),
    }
    for id in signature.types_mut() {
        *id = without_module(id);
    }
    Ok((name.to_owned(), signature))
}

pub(super) fn check_references(release: &Release) -> Result<()> {
    let check = |user: &str, name: &str| {
        ensure!(
            release.types.contains_key(name),
            "`{user}` uses the type `{name}`, which is not defined. {BROKEN}"
        );
        Ok(())
    };
    for (method, signature) in &release.methods {
        signature.types().try_for_each(|name| check(method, name))?;
    }
    for (user, definition) in &release.types {
        for name in definition.references() {
            check(user, name)?;
        }
    }
    let mut payloads = release.item_payloads.iter();
    payloads.try_for_each(|(kind, name)| check(kind, name))
}
