//! Starts a Hub that outlives this process.

use std::{
    io,
    path::{self, Path, PathBuf},
    process::{Command, ExitStatus},
};

use tokio::fs;

use super::{
    detached::Detached,
    error::HubError,
    installation::Installation,
    lock::read_tail,
    redact::{MAX_QUOTE, quote},
};
use crate::program;

pub(super) struct Launch {
    process: Detached,
    log: PathBuf,
    /// Where this launch's part of the log begins.
    log_start: u64,
}

impl Launch {
    pub(super) async fn start(installation: &Installation) -> Result<Self, HubError> {
        let command = build_command(installation)?;
        let program = PathBuf::from(command.get_program());
        // There DotCraft asks the system for the profile directory, which no variable changes.
        if cfg!(windows) && !installation.is_own_home {
            let home = installation.home.clone();
            return Err(HubError::ForeignHome { home, program });
        }

        let not_installed = || HubError::NotInstalled {
            program: program.clone(),
            install_directory: is_default_program(installation)
                .then(|| program::get_install_directory(&installation.home)),
        };
        // Before the log is created, so that a machine without DotCraft gets no directory of it.
        if !program.exists() && which::which(&program).is_err() {
            return Err(not_installed());
        }

        // A file, since a pipe would break under the Hub when this process ends.
        let directory = installation.hub_directory();
        let log = directory.join("hub-startup.stderr.log");
        let opened = open_log(&directory, &log).await;
        let (stderr, log_start) = opened.map_err(HubError::at(&log))?;

        let process = Detached::spawn(command, stderr).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => not_installed(),
            _ => HubError::at(&program)(error),
        })?;
        tracing::debug!(pid = process.id(), "started a Hub");
        Ok(Self {
            process,
            log,
            log_start,
        })
    }

    pub(super) fn exit_status(&self) -> Option<ExitStatus> {
        self.process.exit_status()
    }

    /// The last of what this Hub wrote to standard error.
    pub(super) async fn read_stderr(&self, hub_token: Option<&str>) -> String {
        // Twice what is shown, so that a token at its start is still recognized.
        let tail = read_tail(&self.log, self.log_start, 2 * MAX_QUOTE as u64).await;
        quote(
            &String::from_utf8_lossy(&tail.unwrap_or_default()),
            hub_token,
        )
    }
}

pub(super) fn build_command(installation: &Installation) -> Result<Command, HubError> {
    let executable = &installation.executable;
    // The Hub runs in the home, so that it keeps no other directory in use.
    let absolute = || path::absolute(executable).map_err(HubError::at(executable));
    let is_dll = executable
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("dll"));

    let mut command = if is_dll {
        let mut dotnet = Command::new("dotnet");
        dotnet.arg(absolute()?);
        dotnet
    } else if executable.components().count() > 1 {
        Command::new(absolute()?)
    } else if is_default_program(installation)
        && let directory = program::get_install_directory(&installation.home)
        && let Some(path) = program::find_program(Some(&directory))
    {
        Command::new(path)
    } else {
        Command::new(executable)
    };
    program::remove_managed_variables(&mut command);
    command.arg("hub").current_dir(&installation.home);
    if !installation.is_own_home {
        command.env("HOME", &installation.home);
    }
    Ok(command)
}

fn is_default_program(installation: &Installation) -> bool {
    installation.executable == Path::new(program::PROGRAM_NAME)
}

/// Returns the log, open for appending, and its length.
async fn open_log(directory: &Path, log: &Path) -> io::Result<(std::fs::File, u64)> {
    fs::create_dir_all(directory).await?;
    let mut options = fs::File::options();
    options.append(true).create(true);
    #[cfg(unix)]
    options.mode(0o600);
    let file = options.open(log).await?;
    let length = file.metadata().await?.len();
    Ok((file.into_std().await, length))
}
