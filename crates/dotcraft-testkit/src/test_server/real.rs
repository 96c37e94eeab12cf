//! Starts a real server with its model and its relay.

use std::{
    ffi::OsString,
    io,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use dotcraft_transport::Error;
use futures_util::FutureExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{
    clock::{compute_quiet_period, pace_clock},
    declarations::Declarations,
    direct::DirectConnection,
    mcp_host,
    process::ServerProcess,
    relay::Relay,
};
use crate::{McpServer, McpState, Release, ScriptedModel, chat::sleep_in_real_time};

const MCP_POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct RealServer {
    pub(super) process: Arc<ServerProcess>,
    pub(super) version: String,
    pub(super) declarations: Arc<Mutex<Declarations>>,
    config: Mutex<Value>,
    /// The clock's pacer and the MCP servers.
    tasks: Mutex<JoinSet<()>>,
    pub(super) model: ScriptedModel,
}

impl RealServer {
    pub(super) async fn start(
        program: &Path,
        settings: &[(String, Value)],
        variables: Vec<(OsString, OsString)>,
    ) -> io::Result<Self> {
        let model = ScriptedModel::start().await?;
        let mut config = model.create_config();
        for (path, value) in settings {
            apply_setting(&mut config, path, value.clone());
        }
        let started_at = Instant::now();
        let process = Arc::new(ServerProcess::spawn(
            program,
            model.directory(),
            &config,
            variables,
        )?);
        let version = read_version(&process).await?;
        model.fake.restart_as(find_nearest_release(&version));

        // The references are weak because the model owns the value that stores this closure.
        let (weak_process, weak_router) = (Arc::downgrade(&process), Arc::downgrade(&model.router));
        let declarations = Arc::<Mutex<Declarations>>::default();
        let relay_declarations = declarations.clone();
        let _ = model
            .fake
            .shared
            .relay
            .set(Box::new(move |shared, transport| {
                match weak_process.upgrade().zip(weak_router.upgrade()) {
                    Some((process, router)) => {
                        Relay::new(shared, router, relay_declarations.clone())
                            .run(transport, process)
                            .boxed()
                    }
                    None => std::future::ready(Err(Error::Closed)).boxed(),
                }
            }));
        let quiet_period = compute_quiet_period(started_at.elapsed());
        let mut tasks = JoinSet::new();
        tasks.spawn(pace_clock(
            model.router.activity.subscribe(),
            Arc::downgrade(&process),
            quiet_period,
        ));
        Ok(Self {
            process,
            version,
            declarations,
            config: Mutex::new(config),
            tasks: Mutex::new(tasks),
            model,
        })
    }

    /// Serves `server`, adds it to the workspace, and waits until it has started.
    pub(super) async fn add_mcp_server(&self, server: McpServer) -> io::Result<()> {
        let unsupported = match server.state {
            McpState::Ready if server.startup_time.is_zero() => None,
            McpState::Ready | McpState::Starting => Some("a held startup"),
            McpState::NeedsLogin => Some("a stubbed OAuth login"),
            McpState::Failed(_) | McpState::Disabled => Some("a stubbed failure"),
        };
        if let Some(feature) = unsupported {
            let message = format!("a real server cannot be given an MCP server with {feature}");
            return Err(io::Error::new(io::ErrorKind::Unsupported, message));
        }
        let name = server.name.clone();
        let (url, serve) = mcp_host::listen(server, self.model.fake.shared.clone()).await?;
        self.tasks.lock().spawn(serve);

        let (mut connection, _) = DirectConnection::open(&self.process).await?;
        let config =
            json!({ "name": name, "enabled": true, "transport": "streamableHttp", "url": url });
        connection
            .call(
                "mcp/upsert",
                json!({ "scope": "workspace", "server": config }),
            )
            .await?;
        loop {
            let page = connection
                .call("mcpServerStatus/list", json!({ "limit": 500 }))
                .await?;
            let mut statuses = page["data"].as_array().into_iter().flatten();
            let status = statuses
                .find(|it| it["name"] == name)
                .unwrap_or(&Value::Null);
            match status["startupState"].as_str() {
                Some("ready") => return Ok(()),
                Some("starting") => sleep_in_real_time(MCP_POLL_INTERVAL).await,
                _ => {
                    return Err(self.process.create_error(&format!(
                        "did not start the MCP server {name:?}: {status}"
                    )));
                }
            }
        }
    }

    /// Changes the configuration for the next start of the server.
    pub(super) fn store_setting(&self, path: &str, value: Value) -> io::Result<()> {
        let mut config = self.config.lock();
        apply_setting(&mut config, path, value);
        self.process.write_config(&config)
    }
}

impl Drop for RealServer {
    fn drop(&mut self) {
        self.process.kill();
        // The test harness shows this only if the test fails, be it by a panic or by an error.
        let log = self.process.read_log();
        if !log.trim().is_empty() {
            eprintln!("---- the log of DotCraft {} ----\n{log}", self.version);
        }
    }
}

fn apply_setting(config: &mut Value, path: &str, value: Value) {
    let member = path.split('.').fold(config, |section, name| {
        if !section.is_object() {
            *section = json!({});
        }
        &mut section[name]
    });
    *member = value;
}

/// Returns `serverInfo.version` without its build suffix.
async fn read_version(process: &ServerProcess) -> io::Result<String> {
    let (_, result) = DirectConnection::open(process).await?;
    let version = result["serverInfo"]["version"]
        .as_str()
        .and_then(|it| it.split('+').next());
    version
        .map(str::to_owned)
        .ok_or_else(|| process.create_error("did not respond to `initialize` with its version"))
}

/// The newest release that is not newer than `version`.
fn find_nearest_release(version: &str) -> Release {
    let parse = |version: &str| {
        Vec::from_iter(
            version
                .split(['.', '-'])
                .map_while(|it| it.parse::<u64>().ok()),
        )
    };
    let earlier = Release::ALL
        .into_iter()
        .filter(|it| parse(it.version()) <= parse(version));
    earlier.max().unwrap_or(Release::ALL[0])
}
