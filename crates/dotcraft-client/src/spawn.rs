//! Runs a server as a child process.

use std::{
    env,
    path::{Path, PathBuf},
};

use dotcraft_transport::{self as transport, ChildProcess};
use tokio::process::Command;

use crate::{Client, ClientBuilder, Error, ErrorKind, Result, program};

impl ClientBuilder {
    /// Runs `dotcraft app-server` in `workspace`. The server exits with the client.
    ///
    /// The program is searched for on `PATH`, and then in `~/.craft/bin`. Unless the configuration
    /// has `"DashBoard": {"Enabled": false}`, the server opens its dashboard on 127.0.0.1:8080,
    /// by default without a password.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let client = Client::builder("my-app").spawn_app_server("path/to/workspace").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`spawn`](Self::spawn).
    pub async fn spawn_app_server(self, workspace: impl AsRef<Path>) -> Result<Client> {
        let workspace = workspace.as_ref();
        if !workspace.is_dir() {
            let message = format!("the workspace {workspace:?} is not a directory");
            return Err(Error::not_sent(ErrorKind::Connect, message));
        }
        let directory = env::home_dir().map(|home| program::get_install_directory(&home));
        let Some(path) = program::find_program(directory.as_deref()) else {
            let message =
                program::describe_missing(program::PROGRAM_NAME.as_ref(), directory.as_deref());
            return Err(Error::not_sent(ErrorKind::Connect, message));
        };
        let mut command = Command::new(path);
        command.arg("app-server").current_dir(workspace);
        self.spawn(command).await
    }

    /// Runs a command that speaks the protocol on its standard input and output. Its process
    /// tree is terminated with the client. It does not inherit the `DOTCRAFT_MANAGED_*` variables,
    /// with which a Hub configures its own servers.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let mut command = std::process::Command::new("dotcraft-fake");
    /// command.arg("app-server");
    /// let client = Client::builder("my-app").spawn(command).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Connect`](ErrorKind::Connect) if the program cannot be started.
    /// [`Disconnected`](ErrorKind::Disconnected), with the tail of its standard error, if it exits
    /// during the handshake.
    pub async fn spawn(self, command: impl Into<Command>) -> Result<Client> {
        let mut command = command.into();
        program::remove_managed_variables(command.as_std_mut());
        let path = PathBuf::from(command.as_std().get_program());
        let child = ChildProcess::spawn(command)?.max_message(self.max_message);
        let connected = self.connect_transport(child).await;
        connected.map_err(|error| map_startup_error(error, &path))
    }
}

/// Reports an exit of `program` during the handshake as such, and not as a failed `initialize`.
fn map_startup_error(error: Error, program: &Path) -> Error {
    let Some(exit @ transport::Error::Exited { stderr, .. }) = error.transport_error() else {
        return error;
    };
    let message = if stderr.contains("DotCraft workspace not found") {
        "the workspace has no `.craft` directory; run `dotcraft setup` in it".to_owned()
    } else {
        format!("the server {program:?} exited during startup")
    };
    Error::not_sent(ErrorKind::Disconnected, message).with_source(exit.clone())
}
