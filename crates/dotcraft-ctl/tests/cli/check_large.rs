//! `check` on large inputs. These tests have no timeout, since their duration depends on the load
//! of the machine, and the command reads only a file.

use std::{env, fs, path::Path, process::Command};

use libtest_mimic::{Failed, Trial};
use serde_json::{Value, json};

use crate::world::{PROGRAM, parse_json_lines};

pub(crate) fn trials() -> Vec<Trial> {
    let has_recordings = env::var_os("DOTCRAFT_SHARED").is_some();
    vec![
        Trial::test(
            "check_large::what_check_remembers_has_limits",
            the_memory_of_check_is_bounded,
        ),
        Trial::test(
            "check_large::recorded_servers_have_no_fault_or_drift",
            recorded_servers_have_no_fault_or_drift,
        )
        .with_ignored_flag(!has_recordings),
    ]
}

fn the_memory_of_check_is_bounded() -> Result<(), Failed> {
    let requests = (0..=100_000).map(|id| format!("{{\"id\":{id},\"method\":\"x/y\"}}\n"));
    let params = Value::from_iter((0..=100_000).map(|it| (format!("new{it}"), 1)));
    let drifted = json!({ "method": "initialized", "params": params });
    for (input, expected) in [
        (
            String::from_iter(requests),
            "more requests are unanswered than the limit of 100000",
        ),
        (
            drifted.to_string(),
            "more kinds of drift than the limit of 100000",
        ),
    ] {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, input)?;
        let output = Command::new(PROGRAM)
            .arg("check")
            .arg(file.path())
            .output()?;
        let stderr = String::from_utf8(output.stderr)?;
        let actual = (output.status.code(), stderr.matches(expected).count());
        assert_eq!(actual, (Some(1), 1), "{stderr}");
    }
    Ok(())
}

fn recorded_servers_have_no_fault_or_drift() -> Result<(), Failed> {
    let shared = env::var_os("DOTCRAFT_SHARED").ok_or("DOTCRAFT_SHARED is not set")?;
    let (mut file_count, mut findings) = (0, Vec::new());
    for release in fs::read_dir(Path::new(&shared).join("protocol/recordings"))? {
        let release = release?.path();
        if !release.is_dir() {
            continue;
        }
        for file in fs::read_dir(release)? {
            let path = file?.path();
            if path.extension().is_some_and(|it| it == "jsonl") {
                findings.extend(list_server_findings(&path)?);
                file_count += 1;
            }
        }
    }
    assert!(file_count > 0 && findings.is_empty(), "{findings:#?}");
    Ok(())
}

/// The findings in a recording, except those in the client's messages, some of which are malformed
/// on purpose.
fn list_server_findings(path: &Path) -> Result<Vec<String>, Failed> {
    let entries = parse_json_lines(&fs::read_to_string(path)?);
    let output = Command::new(PROGRAM)
        .args(["check", "--json"])
        .arg(path)
        .output()?;
    let mut report = parse_json_lines(&String::from_utf8(output.stdout)?);

    let summary = report.pop().ok_or("the report is empty")?;
    let message_count = entries
        .iter()
        .filter(|it| it.get("message").is_some())
        .count();
    assert_eq!(summary["messages"], message_count, "{}", path.display());
    report.retain(|finding| {
        let line_number = finding["line"].as_u64().unwrap() as usize;
        entries[line_number - 1]["event"] != "sent"
    });
    Ok(Vec::from_iter(
        report.iter().map(|it| format!("{}: {it}", path.display())),
    ))
}
