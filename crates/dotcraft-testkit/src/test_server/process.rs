//! A `dotcraft app-server` process in a temporary directory.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use dotcraft_transport::{
    Error, log_tail,
    websocket::{self, Endpoint, Options, WebSocket},
};
use parking_lot::Mutex;
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use serde_json::Value;
use tokio::process::Command;

use crate::chat::sleep_in_real_time;

const STARTUP_TIMEOUT: Duration = Duration::from_secs(120);
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The time that one attempt to connect may take. Another process may have taken the port.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_LOG_LENGTH: usize = 16 << 10;
/// How often a server is started again because its port was taken before it could bind it.
const MAX_RESPAWN_COUNT: usize = 3;

/// The variables that the server inherits, besides `DOTNET_*`. It needs them to start and to find
/// a shell.
const INHERITED_VARIABLES: [&str; 5] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "SYSTEMROOT",
    "PATHEXT",
    "COMSPEC",
];

pub(super) struct ServerProcess {
    program: PathBuf,
    root: PathBuf,
    variables: Vec<(OsString, OsString)>,
    child: Mutex<Option<Child>>,
}

struct Child {
    process: Box<dyn ChildWrapper>,
    endpoint: Endpoint,
    is_listening: bool,
}

impl ServerProcess {
    /// Creates the home and the workspace in `root`, and starts `program`.
    pub(super) fn spawn(
        program: &Path,
        root: &Path,
        config: &Value,
        variables: Vec<(OsString, OsString)>,
    ) -> io::Result<Self> {
        // A bare name is looked up in `PATH`. Any other path is relative to the test's directory.
        let is_bare_name = program.components().count() == 1;
        let program = if is_bare_name {
            program.to_owned()
        } else {
            std::path::absolute(program)?
        };
        let process = Self {
            program,
            root: root.to_owned(),
            variables,
            child: Mutex::new(None),
        };
        for directory in ["home", "tmp", "workspace/.craft"] {
            fs::create_dir_all(root.join(directory))?;
        }
        process.write_config(config)?;
        process.restart()?;
        Ok(process)
    }

    /// Writes the workspace's configuration, which the server reads when it starts.
    pub(super) fn write_config(&self, config: &Value) -> io::Result<()> {
        fs::write(
            self.get_workspace().join(".craft/config.json"),
            format!("{config:#}"),
        )
    }

    pub(super) fn get_workspace(&self) -> PathBuf {
        self.root.join("workspace")
    }

    pub(super) fn get_id(&self) -> Option<u32> {
        self.child.lock().as_ref()?.process.id()
    }

    /// Kills the server if it runs, and starts it on a new port.
    pub(super) fn restart(&self) -> io::Result<()> {
        self.kill();
        // Releases before 0.10.0 do not report the port that they chose for port 0.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let token = format!("{:032x}", fastrand::u128(..));
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.root.join("server.log"))?;
        let inherited = env::vars_os().filter(|(name, _)| {
            let name = name.to_string_lossy().to_uppercase();
            name.starts_with("DOTNET_") || INHERITED_VARIABLES.contains(&name.as_str())
        });

        let mut command = Command::new(&self.program);
        // With `ws+stdio`, the server also exits if the test's process dies, which closes its stdin.
        command
            .args([
                "app-server",
                "--listen",
                &format!("ws+stdio://{address}"),
                "--token",
                &token,
            ])
            .current_dir(self.get_workspace())
            .env_clear()
            .envs(inherited)
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.root.join("home"))))
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.root.join("tmp"))))
            .envs(self.variables.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(log.try_clone()?)
            .stderr(log);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let process = command.spawn().map_err(|cause| {
            io::Error::new(
                cause.kind(),
                format!("cannot start {}: {cause}", self.program.display()),
            )
        })?;
        let endpoint = Endpoint::parse(&format!("ws://{address}/ws"))
            .map_err(io::Error::other)?
            .with_token(token);
        *self.child.lock() = Some(Child {
            process,
            endpoint,
            is_listening: false,
        });
        Ok(())
    }

    /// Kills the server and the processes that it started, and waits for its exit.
    pub(super) fn kill(&self) {
        let Some(mut child) = self.child.lock().take() else {
            return;
        };
        // Fails only if no process is left.
        let _ = child.process.start_kill();
        let deadline = Instant::now() + EXIT_TIMEOUT;
        while matches!(child.process.inner_mut().try_wait(), Ok(None)) && Instant::now() < deadline
        {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Connects to the server, and waits for it if it is still starting.
    pub(super) async fn connect(&self) -> io::Result<WebSocket> {
        let mut options = Options::default();
        (options.ping_interval, options.connect_timeout) = (Duration::MAX, CONNECT_TIMEOUT);
        let (deadline, mut respawn_count) = (Instant::now() + STARTUP_TIMEOUT, 0);
        loop {
            let (endpoint, status, was_listening) = match &mut *self.child.lock() {
                Some(child) => (
                    child.endpoint.clone(),
                    child.process.inner_mut().try_wait()?,
                    child.is_listening,
                ),
                None => return Err(io::Error::other(Error::Closed)),
            };
            if let Some(status) = status {
                let is_port_taken = self
                    .read_log()
                    .to_lowercase()
                    .contains("address already in use");
                if was_listening || !is_port_taken || respawn_count == MAX_RESPAWN_COUNT {
                    return Err(self.create_error(&format!("ended with {status}")));
                }
                respawn_count += 1;
                self.restart()?;
                continue;
            }
            match websocket::connect(&endpoint, &options).await {
                Ok(socket) => {
                    self.child
                        .lock()
                        .iter_mut()
                        .for_each(|child| child.is_listening = true);
                    return Ok(socket);
                }
                Err(cause) if Instant::now() > deadline => {
                    return Err(self.create_error(&format!(
                        "accepted no connection in {STARTUP_TIMEOUT:?}: {cause}"
                    )));
                }
                Err(_) => sleep_in_real_time(POLL_INTERVAL).await,
            }
        }
    }

    pub(super) fn create_error(&self, failure: &str) -> io::Error {
        io::Error::other(format!(
            "{} {failure}. Its log:\n{}",
            self.program.display(),
            self.read_log()
        ))
    }

    /// The end of the server's output and of each of its log files.
    pub(super) fn read_log(&self) -> String {
        let files = fs::read_dir(self.root.join("workspace/.craft/logs"))
            .into_iter()
            .flatten()
            .flatten();
        let paths = [self.root.join("server.log")]
            .into_iter()
            .chain(files.map(|file| file.path()));
        let tails = paths.filter_map(|path| Some(log_tail(&fs::read(path).ok()?, MAX_LOG_LENGTH)));
        Vec::from_iter(tails).join("\n")
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.kill();
    }
}
