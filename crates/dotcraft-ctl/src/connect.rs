//! Connects to the server that the options select.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use dotcraft_client::{Client, ClientBuilder, ErrorKind, transport::record::Recorder};
use dotcraft_testkit::{FakeServer, McpCall, McpServer, Release, ThreadSeed};
use tokio::process::Command;

use crate::args::Server;

impl Server {
    /// Connects, runs `operation`, and closes the connection even if it fails.
    pub(crate) async fn with_client(
        &self,
        operation: impl AsyncFnOnce(&Client) -> Result<()>,
    ) -> Result<()> {
        let workspace = self.resolve_workspace()?;
        let describe_recording_error = || {
            let path = self.record.clone().unwrap_or_default();
            format!("cannot record to {}", path.display())
        };
        let recorder = self.record.as_ref().map(Recorder::create).transpose();
        let recorder = recorder.with_context(describe_recording_error)?;

        let mut builder = Client::builder("dotcraftctl").version(env!("CARGO_PKG_VERSION"));
        if let Some(recorder) = &recorder {
            builder = builder.record(recorder.clone());
        }
        let fake = self.fake.then(|| create_sample_server(&workspace));
        let client = match &fake {
            Some(fake) => builder.connect_transport(fake.connect()).await?,
            None => self.connect(builder, &workspace).await?,
        };
        let outcome = operation(&client).await;
        client.close().await;
        outcome?;
        recorder
            .iter()
            .try_for_each(Recorder::flush)
            .with_context(describe_recording_error)
    }

    /// Whether the server is known to see the same files as this program.
    pub(crate) fn is_local(&self) -> bool {
        self.url.is_none()
    }

    async fn connect(&self, mut builder: ClientBuilder, workspace: &Path) -> Result<Client> {
        if let Some(url) = &self.url {
            let token = env::var("DOTCRAFT_TOKEN").unwrap_or_default();
            if !token.trim().is_empty() {
                builder = builder.token(token.trim());
            }
            builder
                .connect(url)
                .await
                .map_err(|error| match error.kind() {
                    ErrorKind::Unauthorized => {
                        anyhow!("{error:#}; set DOTCRAFT_TOKEN to the server's `--token`")
                    }
                    _ => error.into(),
                })
        } else if self.stdio.as_deref() == Some(Path::new("dotcraft")) {
            Ok(builder.spawn_app_server(workspace).await?)
        } else if let Some(program) = &self.stdio {
            // A relative path is resolved against the current directory, not the workspace.
            let mut command = match program.components().count() {
                ..=1 => Command::new(program),
                _ => Command::new(path::absolute(program)?),
            };
            command.arg("app-server").current_dir(workspace);
            Ok(builder.spawn(command).await?)
        } else {
            check_hub_workspace(workspace).map_err(|error| anyhow!("{error}, or try --fake"))?;
            Ok(builder.connect_local(workspace).await?)
        }
    }

    pub(crate) fn resolve_workspace(&self) -> Result<PathBuf> {
        let directory = self.workspace.as_deref().unwrap_or(Path::new("."));
        ensure!(
            directory.is_dir(),
            "the workspace {} is not a directory",
            directory.display()
        );
        Ok(path::absolute(directory)?)
    }
}

/// The Hub would refuse it too, but only after having been started.
pub(crate) fn check_hub_workspace(workspace: &Path) -> Result<()> {
    ensure!(
        workspace.join(".craft").is_dir(),
        "{} is not a DotCraft workspace: it has no .craft directory; run `dotcraft setup` in it, \
         or name another with --workspace",
        workspace.display()
    );
    Ok(())
}

/// Returns a fake that has sample data for every command.
fn create_sample_server(workspace: &Path) -> FakeServer {
    let fake = FakeServer::new(Release::default());
    fake.standalone()
        .allow_unexpected_requests()
        .set_workspace(workspace);
    fake.seed(
        ThreadSeed::new("sample")
            .name("Sample")
            .turn("hello", "You said: hello"),
    );
    let server = McpServer::new("sample")
        .resource("sample://readme", "A resource of the fake server.\n")
        .tool("echo", |call| async move {
            McpCall::text(call.arguments().to_string())
        });
    fake.add_mcp_server(server);
    fake
}
