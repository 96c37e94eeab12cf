//! Reads text files, and makes files on disk match what was generated.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

/// Reads a file as if it had been saved with LF line ends and no byte order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?).with_context(|| format!("in {}", path.display()))
}

/// The files below `root/dir`, as sorted paths relative to `root` with `/` for a separator.
pub(crate) fn list_files(root: &Path, dir: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    if root.join(dir).exists() {
        for entry in WalkDir::new(root.join(dir)).follow_links(true) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let parts = entry.path().strip_prefix(root)?.iter();
                let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
                files.push(parts.join("/"));
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Generated files by path, and the directories that must hold nothing else.
#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) owned_dirs: Vec<&'static str>,
}

impl Tree {
    /// Each path that is not as it should be, with what is wrong.
    pub(crate) fn drift(&self, root: &Path) -> Result<Vec<(String, &'static str)>> {
        let mut drift = Vec::new();
        for (path, expected) in &self.files {
            match read_text(&root.join(path)) {
                Ok(found) if found == *expected => {}
                Ok(_) => drift.push((path.clone(), "differs")),
                Err(_) => drift.push((path.clone(), "is missing")),
            }
        }
        for dir in &self.owned_dirs {
            let found = list_files(root, dir)?.into_iter();
            let stale = found.filter(|path| !self.files.contains_key(path));
            drift.extend(stale.map(|path| (path, "is stale")));
        }
        Ok(drift)
    }

    /// Touches only the files that drifted, so that Cargo rebuilds nothing needlessly, and returns
    /// their number.
    pub(crate) fn write(&self, root: &Path) -> Result<usize> {
        let drift = self.drift(root)?;
        for (path, _) in &drift {
            let target = root.join(path);
            match self.files.get(path) {
                Some(text) => fs::create_dir_all(target.parent().unwrap_or(root))
                    .and_then(|()| fs::write(&target, text)),
                None => fs::remove_file(&target),
            }
            .with_context(|| format!("cannot update {}", target.display()))?;
        }
        Ok(drift.len())
    }
}
