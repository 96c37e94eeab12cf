//! Checks the enabled types against the contract: as DotCraft published it if `DOTCRAFT_CONTRACTS`
//! names a directory of contracts, and otherwise as `schema/` has it.

mod examples;
mod instance;
#[cfg(feature = "full")]
#[path = "../api/log.rs"]
mod log;
mod recordings;
mod source;

use std::collections::{BTreeMap, HashMap};

use dotcraft_wire::MethodInfo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::instance::Generator;
use crate::source::Source;

const SEED: u64 = 0x5eed;
const INSTANCES_PER_TYPE: usize = 25;

/// Decodes JSON to some type, and encodes it again.
type Recode = fn(&str) -> Result<Value, serde_json::Error>;

fn recode<T: DeserializeOwned + Serialize>(json: &str) -> Result<Value, serde_json::Error> {
    serde_json::from_str(&serde_json::to_string(&serde_json::from_str::<T>(json)?)?)
}

macro_rules! types {
    ($($(#[$cfg:meta])? { $($type:ident $(= $name:literal)?,)* })*) => {
        /// The enabled types, by their names in the contract.
        fn enabled_types() -> BTreeMap<&'static str, Recode> {
            let mut types = BTreeMap::<_, Recode>::new();
            $($(#[$cfg])? {
                $(types.insert([$($name,)? stringify!($type)][0], recode::<dotcraft_wire::$type>);)*
            })*
            types
        }
    };
}

include!("generated_types.rs");

#[test]
fn instances_of_every_type_round_trip_without_loss() {
    let types = enabled_types();
    let merged = Source::merged();
    let mut seen_definitions = HashMap::<_, Vec<_>>::new();
    let mut checked = 0;
    for source in Source::load_all() {
        for (name, definition) in &source.definitions {
            let seen_versions = seen_definitions.entry(name.clone()).or_default();
            if seen_versions.iter().rev().any(|it| it == definition) {
                continue;
            }
            seen_versions.push(definition.clone());
            let Some(recode) = types.get(name.as_str()) else {
                if cfg!(feature = "full") {
                    panic!("{name} of {} has no Rust type", source.label);
                }
                continue;
            };
            let mut generator = Generator::new(&source, &merged, SEED + checked);
            for _ in 0..INSTANCES_PER_TYPE {
                let instance = generator.named(name, 0);
                let input = instance.to_string();
                let outcome = recode(&input)
                    .map_err(|error| error.to_string())
                    .and_then(|output| instance.compare(&output));
                assert_eq!(outcome, Ok(()), "{name} of {}: {input}", source.label);
            }
            checked += 1;
        }
    }
    assert!(checked > 0);
    println!("{checked} distinct definitions");
}

#[cfg(feature = "core")]
#[test]
fn every_kind_of_item_gets_a_typed_payload() {
    let merged = Source::merged();
    for source in Source::load_all() {
        assert!(!source.item_payloads.is_empty());
        let mut generator = Generator::new(&source, &merged, SEED);
        for kind in source.item_payloads.keys() {
            for _ in 0..INSTANCES_PER_TYPE {
                let input = generator.item(kind, 0).to_string();
                let item: dotcraft_wire::SessionItem = serde_json::from_str(&input).unwrap();
                let found = item.payload.and_then(|payload| payload.kind());
                assert_eq!(found, Some(kind.into()), "{input}");
            }
        }
    }
}

#[test]
fn the_method_table_agrees_with_each_published_manifest() {
    let Some(releases) = source::list_published_releases() else {
        return println!("skipped: DOTCRAFT_CONTRACTS is not set");
    };
    assert!(!releases.is_empty());
    for (release, dir) in releases {
        let manifest = source::read_json(&dir.join("appserver.manifest.json"));
        let published = manifest["methods"].as_array().unwrap();
        for method in published {
            let info = MethodInfo::find(method["name"].as_str().unwrap()).unwrap();
            let ours = format!("{:?} {:?}", info.kind, info.direction);
            let theirs = format!("{} {}", method["kind"], method["direction"]).replace('"', "");
            assert!(ours.eq_ignore_ascii_case(&theirs), "{info:?}");
            assert!(info.releases.contains(&release.as_str()), "{info:?}");
            if info.releases.last() == Some(&release.as_str()) {
                assert_eq!(info.capability, method["capability"].as_str());
            }
        }
        let listed = MethodInfo::ALL.iter();
        let listed = listed.filter(|info| info.releases.contains(&release.as_str()));
        assert_eq!(listed.count(), published.len());
    }
}
