//! Locates the contract and the release number of a directory that a maintainer names.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use semver::Version;

/// The contract's directory within DotCraft's repository.
const ARTIFACTS: &str = "src/DotCraft.Protocol/Artifacts/AppServer";

/// `source` is a checkout of DotCraft, or the contract's directory itself.
pub(super) fn find_contract(source: &Path) -> PathBuf {
    match source.join(ARTIFACTS) {
        nested if nested.is_dir() => nested,
        _ => source.to_owned(),
    }
}

/// The tag of a Git checkout, or the name of any other directory.
///
/// The version in DotCraft's project file is not used, because commits between tags have one too.
pub(crate) fn find_release(source: &Path) -> Result<Version> {
    let name = if source.join(".git").exists() {
        read_tag(source)
    } else {
        let path = source.canonicalize()?;
        let name = path.file_name().unwrap_or_default();
        Ok(name.to_string_lossy().into_owned())
    };
    let version =
        name.and_then(|it| parse_release(&it).with_context(|| format!("{it:?} is not a version")));
    version.with_context(|| {
        let source = source.display();
        format!("cannot determine the release of {source}; check out a tag, or pass --release")
    })
}

fn read_tag(checkout: &Path) -> Result<String> {
    let output = Command::new("git")
        .args(["describe", "--tags", "--exact-match", "--match", "v[0-9]*"])
        .current_dir(checkout)
        .output()
        .context("cannot run git")?;
    let error = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git describe: {}", error.trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// Parses a version, with or without the `v` of a Git tag.
pub(crate) fn parse_release(text: &str) -> Result<Version, semver::Error> {
    text.trim().trim_start_matches(['v', 'V']).parse()
}
