//! The command line.

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand, error::ErrorKind};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, value::RawValue};

pub(crate) type JsonObject = Map<String, Value>;

/// Try, script and debug a DotCraft AppServer.
#[derive(Parser)]
#[command(name = "dotcraftctl", version)]
pub(crate) struct Cli {
    /// Print one JSON object per line
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
    /// Accept every approval request
    #[arg(long, short, global = true, display_order = 100)]
    pub(crate) yes: bool,
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) server: Server,
}

#[derive(Args)]
#[command(next_help_heading = "Connection")]
pub(crate) struct Server {
    /// The workspace whose server to use [default: the current directory]
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) workspace: Option<PathBuf>,
    /// Connect to a ws:// or wss:// URL, with the token in DOTCRAFT_TOKEN
    #[arg(long, global = true)]
    pub(crate) url: Option<String>,
    /// Run `PROGRAM app-server` in the workspace
    #[arg(long, global = true, value_name = "PROGRAM")]
    pub(crate) stdio: Option<PathBuf>,
    /// Use a built-in fake server
    #[arg(long, global = true)]
    pub(crate) fake: bool,
    /// Record the connection, without known secrets
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a prompt: the reply goes to stdout, progress to stderr
    Run(Run),
    /// List the workspace's threads, most recently active first
    Threads {
        /// Include archived threads
        #[arg(long)]
        archived: bool,
    },
    /// List all items of a thread, oldest first
    History {
        /// The thread's id
        #[arg(value_parser = parse_name)]
        thread: String,
    },
    /// Follow a thread, or the list of threads, as it changes
    Watch {
        /// The thread's id [default: the workspace's list]
        #[arg(value_parser = parse_name)]
        thread: Option<String>,
    },
    /// List the models of a provider
    Models {
        /// The provider [default: the workspace's]
        #[arg(long, value_parser = parse_name)]
        provider: Option<String>,
    },
    /// Change a thread's model, and keep the rest of its configuration
    SetModel(SetModel),
    /// Inspect and use the server's MCP servers
    Mcp(Mcp),
    /// Inspect and manage the local Hub and its servers
    #[command(subcommand)]
    Hub(HubCommand),
    /// Call any method and print its result
    Call {
        /// The method, such as skills/list
        #[arg(value_parser = parse_name)]
        method: String,
        /// The params, which are sent as they are written
        #[arg(value_name = "JSON", default_value = "{}", value_parser = parse_json::<Box<RawValue>>)]
        params: Box<RawValue>,
    },
    /// Check a recording, or a file of JSON-RPC messages, against the contract
    Check {
        /// The file, with one message per line, or - for stdin
        file: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct Run {
    /// Continue this thread instead of starting one
    #[arg(long, value_name = "ID", value_parser = parse_name)]
    pub(crate) thread: Option<String>,
    /// Point the agent to a file; may be repeated
    #[arg(long = "file", value_name = "PATH")]
    pub(crate) files: Vec<PathBuf>,
    /// Attach an image; may be repeated
    #[arg(long = "image", value_name = "PATH")]
    pub(crate) images: Vec<PathBuf>,
    /// Stop the run once it and its sub-agents have spent this many tokens
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) token_budget: Option<u64>,
    /// Print only the reply, once the run has ended
    #[arg(long, short)]
    pub(crate) quiet: bool,
    /// Fail after this long without a connection
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub(crate) reconnect_for: u64,
    /// What to tell the agent, or - to read it from stdin
    pub(crate) prompt: String,
}

#[derive(Args)]
pub(crate) struct SetModel {
    /// The thread's id
    #[arg(value_parser = parse_name)]
    pub(crate) thread: String,
    /// The provider [default: the thread's]
    #[arg(long, value_parser = parse_name)]
    pub(crate) provider: Option<String>,
    /// The model, as `models` lists it
    #[arg(long, value_parser = parse_name)]
    pub(crate) model: String,
}

#[derive(Args)]
pub(crate) struct Mcp {
    /// Use the servers of this thread instead of the workspace's
    #[arg(long, global = true, value_name = "ID", value_parser = parse_name)]
    pub(crate) thread: Option<String>,
    #[command(subcommand)]
    pub(crate) command: McpCommand,
}

#[derive(Subcommand)]
pub(crate) enum McpCommand {
    /// List the servers with their state and tools
    Status,
    /// Print a resource
    Read {
        /// The server, as `mcp status` names it
        #[arg(value_parser = parse_name)]
        server: String,
        /// The resource
        #[arg(value_parser = parse_name)]
        uri: String,
    },
    /// Call a tool
    Call {
        /// The server, as `mcp status` names it
        #[arg(value_parser = parse_name)]
        server: String,
        /// The tool
        #[arg(value_parser = parse_name)]
        tool: String,
        /// The arguments, as an object
        #[arg(value_name = "JSON", default_value = "{}", value_parser = parse_json::<JsonObject>)]
        arguments: JsonObject,
    },
    /// Print the URL of an OAuth login, and wait for it to end
    Login {
        /// The server, as `mcp status` names it
        #[arg(value_parser = parse_name)]
        server: String,
        /// A scope to ask for; may be repeated
        #[arg(long = "scope", value_name = "SCOPE", value_parser = parse_name)]
        scopes: Vec<String>,
    },
    /// Rebuild the threads' MCP tools; the configuration file is not read
    Reload,
}

#[derive(Subcommand)]
pub(crate) enum HubCommand {
    /// Describe the Hub; fails if none is running
    Status,
    /// List the servers of all workspaces
    List,
    /// Stop the workspace's server, which disconnects all its clients
    Stop,
    /// Restart the workspace's server, or start it and the Hub
    Restart,
    /// Stop the Hub and all its servers, which disconnects all their clients
    Shutdown,
    /// Print the Hub's events until it stops
    Events,
}

impl Cli {
    /// Exits with status 2 on a usage error.
    pub(crate) fn from_args() -> Self {
        let cli = Self::parse();
        // Clap misses a conflict between an option before the command and one after it.
        let Server {
            workspace,
            url,
            stdio,
            fake,
            ..
        } = &cli.server;
        if u8::from(url.is_some()) + u8::from(stdio.is_some()) + u8::from(*fake) > 1 {
            create_usage_error("give only one of --url, --stdio and --fake").exit();
        }
        if url.is_some() && workspace.is_some() {
            create_usage_error("--workspace cannot be used with --url, whose server has its own")
                .exit();
        }
        cli
    }
}

/// An error that ends the program with status 2.
pub(crate) fn create_usage_error(message: &str) -> clap::Error {
    Cli::command().error(ErrorKind::ValueValidation, message)
}

/// Trims an id or name, which may have been pasted with white space.
fn parse_name(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("it is blank"),
        name => Ok(name.to_owned()),
    }
}

fn parse_json<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
}
