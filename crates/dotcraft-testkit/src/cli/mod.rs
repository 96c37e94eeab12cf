//! The `dotcraft-fake` program, for packages that build their own copy of it.

mod http_client;
mod mcp_client;
mod model_client;

use std::{
    error::Error,
    io::{Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{Args, Parser, Subcommand};
use dotcraft_transport::Lines;
use serde_json::Value;

use self::model_client::ModelClient;
use crate::{
    FakeHub, FakeServer, Release, Replay, ScriptFile, ScriptedModel,
    server::listen::{accept_loop, bind_socket, upgrade_stream},
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A fake DotCraft AppServer, Hub and model, to test applications against.
#[derive(Parser)]
#[command(name = "dotcraft-fake", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the AppServer protocol
    AppServer {
        /// stdio://, ws://HOST:PORT or ws+stdio://HOST:PORT; port 0 picks a free port
        #[arg(long, value_name = "URL", default_value = "stdio://", value_parser = Listen::parse)]
        listen: Listen,
        /// The token that WebSocket clients must give
        #[arg(long)]
        token: Option<String>,
        /// Play the server's side of this recording; exit with 1 if the client diverges from it
        #[arg(
            long,
            env = "DOTCRAFT_FAKE_REPLAY",
            value_name = "FILE",
            conflicts_with = "script"
        )]
        replay: Option<PathBuf>,
        #[command(flatten)]
        behaviour: Behaviour,
    },
    /// Run a Hub that starts a fake AppServer for each workspace
    Hub {
        /// The directory that holds .craft/hub [default: the user's home]
        #[arg(long, value_name = "DIRECTORY")]
        home: Option<PathBuf>,
        #[command(flatten)]
        behaviour: Behaviour,
    },
    /// Serve an OpenAI-compatible model for a real DotCraft on a free port, and print its base URL
    Model {
        /// A JSON file that says what the model does [default: quote each turn's input]
        #[arg(long, env = "DOTCRAFT_FAKE_SCRIPT", value_name = "FILE")]
        script: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Behaviour {
    /// The DotCraft release to play: 0.5.9, 0.9.9, 0.12.0, 0.14.4, 0.23.0 or 0.28.0
    #[arg(long, env = "DOTCRAFT_FAKE_RELEASE", default_value_t)]
    release: Release,
    /// A JSON file that says what the agent does [default: quote each turn's input]
    #[arg(long, env = "DOTCRAFT_FAKE_SCRIPT", value_name = "FILE")]
    script: Option<PathBuf>,
}

#[derive(Clone)]
struct Listen {
    stdio: bool,
    address: Option<String>,
}

impl Listen {
    fn parse(url: &str) -> std::result::Result<Self, &'static str> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or((url.trim(), ""));
        let address = rest.trim_end_matches('/').trim_end_matches("/ws");
        let has_port = address
            .rsplit_once(':')
            .is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        match scheme.to_ascii_lowercase().as_str() {
            "stdio" if address.is_empty() => Ok(Self {
                stdio: true,
                address: None,
            }),
            "ws" if has_port => Ok(Self {
                stdio: false,
                address: Some(address.to_owned()),
            }),
            "ws+stdio" if has_port => Ok(Self {
                stdio: true,
                address: Some(address.to_owned()),
            }),
            _ => Err("expected stdio://, ws://HOST:PORT or ws+stdio://HOST:PORT"),
        }
    }
}

/// Runs the program on the process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     dotcraft_testkit::cli::main()
/// }
/// ```
pub fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("dotcraft-fake: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::AppServer {
                listen,
                token,
                replay: Some(path),
                ..
            } => serve_replay(Replay::open(path)?, listen, token).await,
            Command::AppServer {
                listen,
                token,
                behaviour,
                ..
            } => {
                let is_scripted = behaviour.script.is_some();
                serve(behaviour.load()?(), is_scripted, listen, token).await
            }
            Command::Model { script } => serve_model(script).await,
            Command::Hub { home, behaviour } => run_hub(home, behaviour.load()?).await,
        }
    });
    // A read of stdin cannot be cancelled, and must not keep the process alive.
    runtime.shutdown_background();
    outcome
}

impl Behaviour {
    /// Reads the script, and returns a function that makes servers which follow it.
    fn load(self) -> Result<impl Fn() -> FakeServer + Send + Sync + 'static> {
        let script = self.script.as_deref().map(read_script).transpose()?;
        Ok(move || {
            let fake = FakeServer::new(self.release);
            fake.standalone();
            script.iter().for_each(|script| script.apply(&fake));
            fake
        })
    }
}

fn read_script(path: &Path) -> Result<ScriptFile> {
    let read = || -> Result<ScriptFile> {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        file.take(ScriptFile::MAX_LEN as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(ScriptFile::parse(&bytes)?)
    };
    Ok(read().map_err(|cause| format!("{}: {cause}", path.display()))?)
}

async fn serve(
    fake: FakeServer,
    is_scripted: bool,
    listen: Listen,
    token: Option<String>,
) -> Result {
    let workspace = std::env::current_dir()?;
    fake.set_workspace(&workspace);
    let config = std::fs::read(workspace.join(".craft/config.json")).unwrap_or_default();
    let config: Value = serde_json::from_slice(&config).unwrap_or_default();
    if token.is_some() && config["AppServer"]["WebSocket"]["AllowThreadComposition"] == true {
        fake.allow_thread_composition();
    }
    if !is_scripted && let Some(client) = ModelClient::from_config(&config, &fake) {
        fake.script_by_default(client.create_turn());
        mcp_client::allow_mcp_servers(&fake);
    }
    if let Some(address) = &listen.address {
        let listener = fake.listen_on(address.as_str(), token.as_deref()).await;
        let url = listener
            .map_err(|cause| format!("cannot listen on {address}: {cause}"))?
            .url();
        match listen.stdio {
            true => writeln!(std::io::stderr(), "{url}")?,
            false => writeln!(std::io::stdout(), "{url}")?,
        }
    }
    match listen.stdio {
        true => Ok(fake
            .serve(Lines::new(tokio::io::stdin(), tokio::io::stdout()))
            .await?),
        false => std::future::pending().await,
    }
}

async fn serve_replay(replay: Replay, listen: Listen, token: Option<String>) -> Result {
    // The outcome is the exit status, and not a panic.
    let replay = Arc::new(replay.skip_verification_on_drop());
    match (listen.stdio, listen.address) {
        (true, Some(_)) => return Err("--replay takes stdio:// or ws://, not ws+stdio://".into()),
        (_, None) => {
            replay
                .serve(Lines::new(tokio::io::stdin(), tokio::io::stdout()))
                .await?
        }
        (false, Some(address)) => {
            let token = token.filter(|token| !token.is_empty());
            let socket = bind_socket(address.as_str(), token.is_some()).await;
            let socket = socket.map_err(|cause| format!("cannot listen on {address}: {cause}"))?;
            writeln!(std::io::stdout(), "ws://{}/ws", socket.local_addr()?)?;
            let serve_connections = accept_loop(socket, |stream| {
                let (replay, token) = (replay.clone(), token.clone());
                async move {
                    if let Some((socket, _)) =
                        upgrade_stream(stream, token.as_deref(), Release::default(), false).await
                    {
                        let _ = replay.serve(socket).await;
                    }
                }
            });
            tokio::select! {
                () = serve_connections => {}
                () = replay.wait_for_end() => {}
            }
        }
    }
    replay
        .find_failure()
        .map_or(Ok(()), |failure| Err(failure.into()))
}

async fn serve_model(script: Option<PathBuf>) -> Result {
    let script = script.as_deref().map(read_script).transpose()?;
    let model = ScriptedModel::start().await?;
    model.fake.standalone();
    if let Some(script) = script {
        script.apply_to_model(&model)?;
    }
    // The signals are caught so that the model's temporary directory is removed.
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    writeln!(std::io::stdout(), "{}", model.url())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}

async fn run_hub(
    home: Option<PathBuf>,
    make_server: impl Fn() -> FakeServer + Send + Sync + 'static,
) -> Result {
    let home = home
        .or_else(std::env::home_dir)
        .ok_or("there is no home directory; name one with --home")?;
    let hub = FakeHub::start_with(home, make_server).await?;
    writeln!(std::io::stdout(), "{}", hub.url())?;
    tokio::select! {
        () = hub.shutdown_requested() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}
