use std::{collections::BTreeMap, env, fs, path::Path};

use dotcraft_wire::ThreadConfiguration;
use serde_json::json;

use super::{Capability::*, Generation::*, *};

#[test]
fn a_capability_begins_exactly_at_its_tag() {
    for (generation, version, capability, may_have, has) in [
        (Subscribe, "0.6.9", DenyPolicy, false, false),
        (Subscribe, "0.7.0-beta.2", DenyPolicy, true, false),
        (Subscribe, "0.7.0", DenyPolicy, true, true),
        (Subscribe, " v0.7.0.0", DenyPolicy, true, true),
        (Subscribe, "0.9.3+3f2a-dirty", DenyPolicy, true, true),
        (Attach, "0.11.1", TurnMode, true, true),
        (Attach, "0.11.1", TurnModel, false, false),
        (Attach, "0.12.0-rc1", TurnModel, true, false),
        (Attach, "0.17.1", StartOrEnqueueMessageIds, false, false),
        (Attach, "0.14.4", AdditionalMcpServers, false, false),
        (Attach, "2.0.0", StartOrEnqueueMessageIds, true, true),
    ] {
        let release = Release::new(generation, version);
        let actual = (release.may_have(capability), release.has(capability));
        assert_eq!(actual, (may_have, has), "{capability:?} on {version}");
    }
}

#[test]
fn an_invalid_version_is_any_release_of_its_generation() {
    for version in ["", "dev", "1", "0.0.0", "0.99999.0", "0.٣.1"] {
        let [old, new] = [Subscribe, Attach].map(|it| Release::new(it, version));

        assert!(old.may_have(DenyPolicy) && !old.has(DenyPolicy));
        assert_eq!((old.max_item_page(), old.max_in_flight()), (100, 24));
        assert!(new.has(DenyPolicy) && !new.has(TurnApprovalPolicy));
    }
    assert!(!Release::new(Subscribe, "1.0.0").has(DenyPolicy));
}

#[test]
fn a_setting_is_refused_up_to_the_last_release_that_drops_it() {
    for (config, last_without, first_with) in [
        (
            json!({ "codeModeExcludedNamespaces": ["docs"] }),
            "0.12.1",
            "0.13.0",
        ),
        (json!({ "speed": "ultrafast" }), "0.12.1", "0.13.0"),
        (json!({ "autoCompactWindow": 200_000 }), "0.16.2", "0.17.0"),
        (
            json!({ "reasoning": { "effort": "persistent" } }),
            "0.18.3",
            "0.19.0",
        ),
        (
            json!({ "sharedMemory": { "id": "team" } }),
            "0.21.0",
            "0.22.0",
        ),
        (json!({ "goals": false }), "0.27.0", "0.27.1"),
    ] {
        let config: ThreadConfiguration = serde_json::from_value(config).unwrap();
        let empty = ThreadConfiguration::default();
        let is_accepted = |version, before| {
            Release::new(Attach, version)
                .check_config(before, &config)
                .is_ok()
        };

        assert!(!is_accepted(last_without, &empty), "{config:?}");
        assert!(is_accepted(first_with, &empty), "{config:?}");
        assert!(is_accepted("custom", &config), "{config:?}");
    }
}

#[test]
fn every_documented_capability_begins_at_an_imported_release() {
    for (capability, ..) in Capability::MANUAL_ENTRIES {
        let version = capability.first_version().to_string();
        assert!(
            dotcraft_wire::RELEASES.contains(&version.as_str()),
            "{capability:?}"
        );
    }
}

/// The rows of `column`, ordered by version.
fn group_entries(column: &str) -> BTreeMap<Version, Vec<&'static str>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (capability, entry_column, text) in Capability::MANUAL_ENTRIES {
        assert!(["enables", "removes", "before"].contains(entry_column));
        if *entry_column == column {
            let version = capability.first_version();
            groups.entry(version).or_default().push(*text);
        }
    }
    groups
}

/// Replaces the body of the Markdown table that starts with `header`.
fn replace_table(page: &str, header: &str, rows: impl Iterator<Item = String>) -> String {
    let header = format!("{header}\n|---|---|\n");
    let (before, table) = page.split_once(&header).expect(&header);
    let after = table.find("\n\n").map_or("", |end| &table[end + 1..]);
    format!("{before}{header}{}{after}", rows.collect::<String>())
}

#[test]
fn the_manual_lists_the_capabilities() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/releases.md");
    let actual = fs::read_to_string(&path).unwrap();

    let features = [("enables", ""), ("removes", "Before ")];
    let features = features.into_iter().flat_map(|(column, prefix)| {
        let groups = group_entries(column).into_iter();
        groups.map(move |(tag, texts)| format!("| {} | {prefix}{tag} |\n", texts.join("; ")))
    });
    let differences = group_entries("before").into_iter();
    let differences = differences.map(|(tag, texts)| format!("| {tag} | {} |\n", texts.join(" ")));
    let expected = replace_table(&actual, "| Feature | Needs |", features);
    let expected = replace_table(&expected, "| Before | What happens |", differences);

    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, expected).unwrap();
    } else {
        assert!(
            actual == expected,
            "docs/releases.md is stale: run this test with UPDATE_DOCS=1"
        );
    }
}
