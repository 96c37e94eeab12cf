use std::{
    fmt, io,
    path::{Path, PathBuf},
    process::ExitStatus,
    sync::Arc,
    time::Duration,
};

use super::redact::quote;
use crate::program::describe_missing;

pub(super) const HUB_STOPPING: &str = "hubStopping";
pub(super) const UNAUTHORIZED: &str = "unauthorized";
pub(super) const REQUEST_FAILED: &str = "hubRequestFailed";
const INVALID_REQUEST: &str = "invalidRequest";
const WORKSPACE_NOT_FOUND: &str = "workspaceNotFound";

/// Why a request to the Hub failed. It never holds a token.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HubError {
    /// The user's home directory is unknown.
    #[error("the home directory is unknown; name one with `Hub::home`")]
    NoHome,

    /// The workspace's path is empty or not Unicode.
    #[error("the workspace path {0:?} is empty or not Unicode")]
    InvalidWorkspace(PathBuf),

    /// The method or path of a raw request is malformed.
    #[error("invalid request to the Hub: {0}")]
    InvalidRequest(String),

    /// No Hub is running, and the program that would start one is missing.
    #[error(
        "no DotCraft Hub is running, and {}",
        describe_missing(program, install_directory.as_deref())
    )]
    #[non_exhaustive]
    NotInstalled {
        /// The program that was searched for.
        program: PathBuf,
        /// The directory that was searched after `PATH`, unless the application named a program.
        install_directory: Option<PathBuf>,
    },

    /// On Windows, no Hub is running in the directory that was given to [`Hub::home`](super::Hub::home).
    #[error(
        "no DotCraft Hub is running in {home:?}, and on Windows {program:?} would start one \
         in the user's own profile instead; start the Hub yourself, or leave out `Hub::home`"
    )]
    ForeignHome {
        /// The directory.
        home: PathBuf,
        /// The program that was not started.
        program: PathBuf,
    },

    /// A file or directory could not be created, or the Hub's program could not be run.
    #[error("could not use {path:?}")]
    File {
        /// The file or directory.
        path: PathBuf,
        /// What the operating system said.
        source: Arc<io::Error>,
    },

    /// The lock file of a live process is not safe to follow.
    #[error("the Hub's lock file {path:?} cannot be trusted: {reason}")]
    InvalidLock {
        /// The lock file.
        path: PathBuf,
        /// What is wrong with it.
        reason: &'static str,
    },

    /// The Hub that was started exited before any Hub responded.
    #[error("the Hub exited during startup ({status}){}{stderr}", if stderr.is_empty() { "" } else { ": " })]
    Exited {
        /// How it ended.
        status: ExitStatus,
        /// The last of what it wrote to standard error.
        stderr: String,
    },

    /// No Hub responded in time.
    #[error("no Hub responded within {waited:?}; {lock:?} {}", match owner {
        Some(pid) => format!("belongs to process {pid}"),
        None => "has no live owner".to_owned(),
    })]
    Unresponsive {
        /// The timeout.
        waited: Duration,
        /// The lock file.
        lock: PathBuf,
        /// The live process that the lock file names, if any.
        owner: Option<u32>,
    },

    /// A Hub that is shutting down has not ended in time.
    #[error("the Hub (process {pid}) is still stopping after {waited:?}")]
    StillStopping {
        /// The timeout.
        waited: Duration,
        /// Its process.
        pid: u32,
    },

    /// The Hub says that it has no event stream.
    #[error("this Hub offers no events")]
    NoEvents,

    /// A request to the Hub was interrupted or timed out.
    #[error("the request to the Hub failed")]
    Request(#[source] Arc<io::Error>),

    /// The Hub responded with an error.
    #[error("{message}{} [{code}, HTTP {status}]", suggest_remedy(code))]
    Refused {
        /// The HTTP status.
        status: u16,
        /// The Hub's code, such as `workspaceLocked`.
        code: String,
        /// The Hub's message and details.
        message: String,
    },

    /// The Hub's response or event is too large or does not decode, or a server has no WebSocket.
    #[error("invalid response from the Hub: {0}")]
    InvalidResponse(String),
}

fn suggest_remedy(code: &str) -> &'static str {
    match code {
        WORKSPACE_NOT_FOUND => {
            "; a workspace is a directory that contains `.craft`, which `dotcraft setup` creates"
        }
        _ => "",
    }
}

impl HubError {
    /// The Hub's own code for the error, or one in its style, such as `hubUnavailable`.
    pub fn code(&self) -> &str {
        match self {
            Self::Refused { code, .. } => code,
            Self::InvalidWorkspace(_) => WORKSPACE_NOT_FOUND,
            Self::InvalidRequest(_) => INVALID_REQUEST,
            Self::InvalidLock { .. } => "invalidHubLock",
            Self::InvalidResponse(_) => "invalidHubResponse",
            Self::NoEvents => "hubEventsUnsupported",
            Self::NoHome
            | Self::NotInstalled { .. }
            | Self::ForeignHome { .. }
            | Self::File { .. }
            | Self::Exited { .. }
            | Self::Unresponsive { .. }
            | Self::StillStopping { .. }
            | Self::Request(_) => "hubUnavailable",
        }
    }

    /// Whether trying again cannot help until someone changes the setup or the request.
    pub fn is_permanent(&self) -> bool {
        match self {
            Self::NoHome
            | Self::InvalidWorkspace(_)
            | Self::InvalidRequest(_)
            | Self::NotInstalled { .. }
            | Self::ForeignHome { .. }
            | Self::NoEvents
            | Self::InvalidLock { .. } => true,
            Self::File { source, .. } => matches!(
                source.kind(),
                io::ErrorKind::PermissionDenied
                    | io::ErrorKind::NotADirectory
                    | io::ErrorKind::ReadOnlyFilesystem
            ),
            Self::Refused { code, .. } => {
                [UNAUTHORIZED, WORKSPACE_NOT_FOUND, INVALID_REQUEST].contains(&code.as_str())
            }
            Self::Exited { .. }
            | Self::Unresponsive { .. }
            | Self::StillStopping { .. }
            | Self::Request(_)
            | Self::InvalidResponse(_) => false,
        }
    }

    pub(super) fn is_timeout(&self) -> bool {
        matches!(self, Self::Request(cause) if cause.kind() == io::ErrorKind::TimedOut)
    }

    pub(super) fn request(cause: impl Into<tower::BoxError>) -> Self {
        Self::Request(Arc::new(io::Error::other(cause)))
    }

    pub(super) fn invalid_response(cause: impl fmt::Display, hub_token: &str) -> Self {
        Self::InvalidResponse(quote(&cause.to_string(), Some(hub_token)))
    }

    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File {
            path: path.to_owned(),
            source: Arc::new(source),
        }
    }
}
