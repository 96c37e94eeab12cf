//! An OpenAI-compatible model that plays scripts.

mod activity;
mod http;
mod router;

use std::{fmt, io, net::Ipv4Addr, path::Path, sync::Arc};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{net::TcpListener, task::JoinHandle};

pub(crate) use self::{
    activity::{ActivityState, PendingOperation},
    router::Router,
};
use crate::{
    Agent, FakeServer, Report, Turn,
    chat::{Confinement, ModelRequest},
    server::listen::accept_loop,
};

/// The id of the provider in the configuration that [`ScriptedModel::create_config`] returns.
pub(crate) const PROVIDER_ID: &str = "scripted";

/// An OpenAI-compatible model on a loopback port, which plays the same [`Turn`] scripts as the fake.
///
/// [`TestServer`](crate::TestServer) starts DotCraft with one. Use it directly for a server that you
/// start yourself.
///
/// ```
/// # use dotcraft_testkit::{ScriptedModel, Turn};
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> std::io::Result<()> {
/// let model = ScriptedModel::start().await?;
/// model.script_by_default(Turn::new().say("Hello."));
/// let config = model.create_config(); // Write this to WORKSPACE/.craft/config.json.
/// assert_eq!(config["Providers"]["scripted"]["EndPoint"], model.url());
/// # Ok(()) }
/// ```
///
/// | Step | The model |
/// |---|---|
/// | `say`, `stream`, `echo`, `reason` | Streams it. The reasoning `…` separates two consecutive messages. |
/// | `call_tool`, `submit`, `call_mcp_tool`, `run_tool` | Calls the tool, from a `CodeMode` program if the request does not offer it directly. Calls that start together share one response. |
/// | `exec`, `run_command`, `write_file`, `edit_file` | Calls the built-in tool, **which really runs**. A scripted output, exit code or duration is ignored. |
/// | `ask_approval` | Runs the command, or reads, writes or edits the file, outside the workspace. |
/// | `ask`, `ask_async` | Calls the release's tool for it. A question is padded to the two options that the server requires. |
/// | `spawn`, `sub_agent` | Calls `SpawnAgent`, and plays the child's script when a request has its task. |
/// | `update_plan`, `complete_goal` | Calls `TodoWrite` or `UpdateGoal`. |
/// | `report_usage` | Adds to the usage that the current response reports at its end. |
/// | `wait`, `pause`, `hang`, `wait_for_guidance` | Keeps the response open. The server takes guidance at once, also where no step waits for it. |
/// | `fail` | Responds with HTTP 400. After text or usage, it first ends the response with a call of `GetGoal`. |
///
/// Any other step, such as `elicit` or `report_cost`, fails the turn and the test with its name.
///
/// A path outside the workspace is mapped into a temporary directory, and a command that names an
/// absolute path or `..` is rejected. This is not a sandbox.
///
/// A request that is not streamed is the server's own, for a title or a summary, and uses no script.
///
/// # Panics
///
/// On drop, if [`verify`](Self::verify) finds a problem.
pub struct ScriptedModel {
    pub(crate) router: Arc<Router>,
    url: String,
    listener: JoinHandle<()>,
    directory: TempDir,
    /// Holds the scripts and the problems. It serves no connection unless a `TestServer` relays.
    pub(crate) fake: FakeServer,
}

impl ScriptedModel {
    /// Listens on a free loopback port.
    ///
    /// # Errors
    ///
    /// If no port is free, or the temporary directory cannot be created.
    pub async fn start() -> io::Result<Self> {
        let fake = FakeServer::default();
        // The server compares paths after it has resolved symbolic links.
        let parent = std::env::temp_dir();
        let parent = if cfg!(unix) {
            parent.canonicalize()?
        } else {
            parent
        };
        let directory = TempDir::with_prefix_in("dotcraft-test-", parent)?;
        let confinement = Confinement {
            root: directory.path().to_owned(),
        };
        std::fs::create_dir(confinement.get_outside_directory())?;

        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}/v1", socket.local_addr()?);
        let router = Arc::new(Router::new(fake.shared.clone(), confinement));
        let listener = tokio::spawn(accept_loop(socket, {
            let router = router.clone();
            move |stream| http::serve_connection(router.clone(), stream)
        }));
        Ok(Self {
            router,
            url,
            listener,
            directory,
            fake,
        })
    }

    /// The base URL, `http://127.0.0.1:PORT/v1`. Any API key is accepted.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The temporary directory. Its subdirectory `outside` stands for everything outside the
    /// workspace.
    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    /// A `.craft/config.json` that selects this model. It turns off the dashboard, retries, and
    /// whatever would call the model or another host unasked. It suits every release.
    pub fn create_config(&self) -> Value {
        let provider = json!({
            "Protocol": "openai-chat-completions",
            "EndPoint": self.url,
            "ApiKey": "unused",
            "StreamMaxRetries": 0,
        });
        let mut config = json!({
            "Providers": { PROVIDER_ID: provider },
            "ProviderId": PROVIDER_ID,
            "ProviderPreferences": { PROVIDER_ID: { "Model": http::MODEL_ID } },
            "Plugins": { "DisableDefaultPluginRegistry": true },
            "Memory": { "AutoConsolidateEnabled": false },
            "Compaction": { "AutoCompactEnabled": false },
        });
        for section in [
            "Automations",
            "Cron",
            "DashBoard",
            "Dreams",
            "Memory",
            "Tracing",
            "WelcomeSuggestions",
        ] {
            config[section]["Enabled"] = json!(false);
        }
        config
    }

    /// Scripts the next turn, as [`FakeServer::script`] does.
    #[track_caller]
    pub fn script(&self, turn: Turn) -> &Self {
        self.fake.script(turn);
        self
    }

    /// Scripts the next turn as async code, as [`FakeServer::script_fn`] does.
    #[track_caller]
    pub fn script_fn<F>(&self, script: impl FnOnce(Agent) -> F + Send + 'static) -> &Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        self.fake.script_fn(script);
        self
    }

    /// Sets what a turn does when no script is left. By default it [echoes](Agent::echo).
    pub fn script_by_default(&self, turn: Turn) -> &Self {
        self.fake.script_by_default(turn);
        self
    }

    /// The requests of turns, oldest first: one for each turn, and one after each tool call.
    pub fn requests(&self) -> Vec<ModelRequest> {
        self.router.list_requests()
    }

    /// Checks that every scripted turn has begun, no script has panicked, and every step could be
    /// played. What it reports does not fail the test again on drop.
    ///
    /// # Errors
    ///
    /// A [`Report`] that lists each problem.
    pub fn verify(&self) -> Result<(), Report> {
        self.fake.verify()
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        self.listener.abort();
        self.router.end_turns();
    }
}

impl fmt::Debug for ScriptedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ScriptedModel").field(&self.url).finish()
    }
}
