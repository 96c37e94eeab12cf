//! Locates the `dotcraft` program, and prepares the environment of a process that runs it.

use std::{
    env,
    path::{self, Path, PathBuf},
    process::Command,
};

pub(crate) const PROGRAM_NAME: &str = "dotcraft";

/// Returns the directory into which DotCraft's installer puts the program.
pub(crate) fn get_install_directory(home: &Path) -> PathBuf {
    home.join(".craft").join("bin")
}

/// Returns the absolute path of `dotcraft` on `PATH`, or else in `install_directory`.
pub(crate) fn find_program(install_directory: Option<&Path>) -> Option<PathBuf> {
    let installed = || which::which(install_directory?.join(PROGRAM_NAME)).ok();
    path::absolute(which::which(PROGRAM_NAME).ok().or_else(installed)?).ok()
}

/// Formats the error for a `program` that is missing, with the locations that were searched.
pub(crate) fn describe_missing(program: &Path, install_directory: Option<&Path>) -> String {
    let locations = match install_directory {
        Some(directory) => format!(" on PATH or in {directory:?}"),
        None if program.components().count() == 1 => " on PATH".to_owned(),
        None => String::new(),
    };
    format!("{program:?} was not found{locations}; install DotCraft, or add its directory to PATH")
}

/// Removes the inherited `DOTCRAFT_MANAGED_*` variables, except those that `command` sets itself.
///
/// A Hub sets them for its servers, and an agent's shell inherits them. A server that is started
/// with them tries to bind the port of that agent's server.
pub(crate) fn remove_managed_variables(command: &mut Command) {
    for (name, _) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"DOTCRAFT_MANAGED_")
            && command.get_envs().all(|(explicit, _)| explicit != name)
        {
            command.env_remove(name);
        }
    }
}
