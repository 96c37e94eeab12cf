//! Keeps the calls of the server's built-in tools inside a temporary directory.
//!
//! A script that was written for the fake may name any path, and a real server acts on it. This
//! prevents accidents. It is not a sandbox: a command can still compute a path.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use serde_json::{Value, json};

/// The fake's default workspace.
const FAKE_WORKSPACE: &str = "/workspace";

#[derive(Clone, Debug)]
pub(crate) struct Confinement {
    /// The temporary directory. Paths in it are left unchanged.
    pub(crate) root: PathBuf,
}

impl Confinement {
    /// The directory that stands for everything outside the workspace.
    pub(crate) fn get_outside_directory(&self) -> PathBuf {
        self.root.join("outside")
    }

    /// The path in the outside directory that stands for `path`.
    pub(crate) fn map_outside(&self, path: &str) -> PathBuf {
        let names = Path::new(path)
            .components()
            .filter(|it| matches!(it, Component::Normal(_)));
        self.get_outside_directory().join(PathBuf::from_iter(names))
    }

    fn is_confined(&self, path: &str) -> bool {
        let is_relative = !path.starts_with(['/', '\\', '~']) && !Path::new(path).is_absolute();
        !path.split(['/', '\\']).any(|name| name == "..")
            && (is_relative || Path::new(path).starts_with(&self.root))
    }

    fn map_path(&self, path: &str) -> PathBuf {
        match Path::new(path).strip_prefix(FAKE_WORKSPACE) {
            _ if self.is_confined(path) => path.into(),
            Ok(relative) if self.is_confined(&relative.to_string_lossy()) => {
                Path::new(".").join(relative)
            }
            _ => self.map_outside(path),
        }
    }

    /// Rewrites the paths in the arguments of the tool `name`.
    ///
    /// # Errors
    ///
    /// The reason, if the call could act outside the temporary directory.
    pub(crate) fn confine_call(&self, name: &str, arguments: &mut Value) -> Result<(), String> {
        match name {
            "ReadFile" | "WriteFile" | "EditFile" | "FindFiles" | "GrepFiles" => {
                if let Some(path) = arguments["path"].as_str() {
                    arguments["path"] = json!(self.map_path(path).to_string_lossy());
                }
            }
            "Exec" => {
                let command = arguments["command"].as_str().unwrap_or_default();
                let mut words =
                    command.split(|it: char| it.is_whitespace() || "\"'`=<>|;&(){},".contains(it));
                if let Some(path) = words.find(|it| *it != "/dev/null" && !self.is_confined(it)) {
                    return Err(format!(
                        "the command would really run, and {path:?} is outside the temporary directory"
                    ));
                }
                if let Some(directory) = arguments["workingDir"].as_str() {
                    let directory = self.map_path(directory);
                    if directory.is_absolute() {
                        fs::create_dir_all(&directory).map_err(|cause| {
                            format!("cannot create {}: {cause}", directory.display())
                        })?;
                    }
                    arguments["workingDir"] = json!(directory.to_string_lossy());
                }
            }
            "WebFetch" | "WebSearch" => {
                return Err(format!("`{name}` would connect to other hosts"));
            }
            "CodeMode" | "Workflow" | "WriteStdin" => {
                return Err(format!(
                    "the paths that `{name}` would use cannot be checked"
                ));
            }
            _ => {}
        }
        Ok(())
    }
}
