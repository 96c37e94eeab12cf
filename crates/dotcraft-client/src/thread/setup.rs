//! The handlers, tools and directories of a start, resume or fork.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use dotcraft_wire::{
    ClientRequest, RuntimeAdditionalContextEntry, SessionThread, ThreadConfiguration,
    ThreadMcpServerConfig, ThreadResumeParams,
};

use super::{Thread, handle::check_handlers};
use crate::{
    Client, Delivery, Error, ErrorKind, Handlers, Result,
    connection::Connection,
    registry::ThreadCallbacks,
    release::{Capability, Release},
    state::{Bindings, StateInput},
    timeout::LATE_RESPONSE_TIMEOUT,
    tools::ToolSet,
};

#[derive(Default)]
pub(super) struct Setup {
    pub(super) handlers: Handlers,
    pub(super) tools: Option<ToolSet>,
    pub(super) context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    pub(super) mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    pub(super) cwd: Option<PathBuf>,
    pub(super) roots: Option<Vec<PathBuf>>,
}

/// The requested properties of a new thread.
pub(super) struct ExpectedThread {
    pub(super) bindings: Bindings,
    pub(super) config: Option<ThreadConfiguration>,
    pub(super) is_ephemeral: bool,
    pub(super) is_empty: bool,
}

/// Adds a setup to the params of a start, resume or fork, which have these fields in common.
/// Returns the resulting bindings.
macro_rules! apply_setup {
    ($setup:ident, $params:ident, $client:expr, $connection:expr) => {{
        let (cwd, roots) = $setup.resolve_directories()?;
        $params.cwd = cwd.or($params.cwd);
        $params.runtime_workspace_roots = roots.or($params.runtime_workspace_roots);
        let given = $crate::state::Bindings {
            tools: $params.dynamic_tools,
            context: $params.additional_context,
            mcp_servers: $params.additional_mcp_servers,
        };
        let bindings = $setup.merge_bindings(given, $client, $connection)?;
        $crate::state::Bindings {
            tools: $params.dynamic_tools,
            context: $params.additional_context,
            mcp_servers: $params.additional_mcp_servers,
        } = bindings.clone();
        bindings
    }};
}
pub(super) use apply_setup;

impl Setup {
    /// Adds this setup's bindings to `given`. Fails if the server would reject or ignore one.
    pub(super) fn merge_bindings(
        &mut self,
        given: Bindings,
        client: &Client,
        connection: &Connection,
    ) -> Result<Bindings> {
        fn merge<T: Default + IntoIterator + Extend<T::Item>>(
            first: Option<T>,
            second: Option<T>,
        ) -> Option<T> {
            first.into_iter().chain(second).reduce(|mut all, more| {
                all.extend(more);
                all
            })
        }
        check_handlers(client, &self.handlers)?;
        let declarations = self
            .tools
            .as_mut()
            .map(|tools| tools.declare(connection.release))
            .transpose()?;
        let mut bindings = Bindings {
            tools: merge(given.tools, declarations),
            context: merge(given.context, self.context.take()),
            mcp_servers: merge(given.mcp_servers, self.mcp_servers.take()),
        };
        if bindings.context.is_some() {
            connection.require(|it| it.runtime_additional_context, "additional context")?;
        }
        if let Some(servers) = &mut bindings.mcp_servers {
            servers
                .iter_mut()
                .try_for_each(crate::mcp::prepare_server_config)?;
            connection
                .release
                .require(Capability::AdditionalMcpServers, "additional MCP servers")?;
        }
        Ok(bindings)
    }

    /// The working directory and the workspace roots.
    pub(super) fn resolve_directories(&self) -> Result<(Option<String>, Option<Vec<String>>)> {
        let roots = self
            .roots
            .as_ref()
            .map(|roots| roots.iter().map(|root| convert_path(root)).collect());
        Ok((
            self.cwd.as_deref().map(convert_path).transpose()?,
            roots.transpose()?,
        ))
    }

    fn into_callbacks(self) -> ThreadCallbacks {
        let Self {
            handlers, tools, ..
        } = self;
        ThreadCallbacks { handlers, tools }
    }

    /// Creates a thread, and registers it even if the caller is cancelled, so that its feed is
    /// released. `extract_thread` is kept alive until the response.
    pub(super) async fn create<M: ClientRequest>(
        self,
        client: Client,
        params: &M::Params,
        expected: ExpectedThread,
        extract_thread: impl FnOnce(M::Result) -> Option<SessionThread> + Send + 'static,
    ) -> Result<Thread> {
        let ExpectedThread {
            bindings,
            config,
            is_ephemeral,
            is_empty,
        } = expected;
        let (connection, registry) = (client.connection().await?, client.registry().clone());
        let release = connection.release;
        let adopt = move |result| {
            let missing_thread = || {
                Error::received(
                    ErrorKind::Protocol,
                    format!("`{}` returned no thread", M::NAME),
                )
            };
            let thread = Arc::new(extract_thread(result).ok_or_else(missing_thread)?);
            let id = thread.id.clone();
            let created = StateInput::Created {
                thread,
                bindings,
                is_empty,
            };
            Ok(registry.register_thread(&id, created, self.into_callbacks()))
        };
        let handle = client
            .call_to_completion::<M, _>(connection, params, LATE_RESPONSE_TIMEOUT, adopt)
            .await?;
        let thread = Thread::new(client, handle)?;
        if let Err(error) = verify_created(&thread, config, is_ephemeral, release).await {
            let _ = thread.delete().await;
            return Err(error.with_delivery(Delivery::Received));
        }
        // The thread exists even if this fails. Its first run retries.
        let _ = thread.await_feed().await;
        Ok(thread)
    }

    pub(super) async fn resume(
        self,
        client: Client,
        mut params: ThreadResumeParams,
        bindings: Bindings,
    ) -> Result<Thread> {
        if bindings.tools.is_some() {
            let what = "binding tools to an existing thread";
            client.latest().require(|it| it.dynamic_tool_rebind, what)?;
        }
        Bindings {
            tools: params.dynamic_tools,
            context: params.additional_context,
            mcp_servers: params.additional_mcp_servers,
        } = bindings;
        let registry = client.registry();
        let handle = registry.add_handle(&params.thread_id);
        let waiter = registry.create_guard(&handle.thread, StateInput::Dropped);
        let input = StateInput::Resume {
            id: waiter.id,
            handle: handle.id,
            params: Box::new(params),
        };
        let deadline = client.timeout_policy.for_slow_method();
        let resumed = deadline.run(registry.wait(&waiter, input, self.into_callbacks(), None));
        let timeout_error = || {
            deadline
                .timeout_error("waiting for the response to `thread/resume`")
                .with_delivery(Delivery::Unknown)
        };
        resumed.await.ok_or_else(timeout_error)??;
        Thread::new(client, handle)
    }
}

/// Fails if the server has silently ignored `is_ephemeral` or a setting in `config`.
async fn verify_created(
    thread: &Thread,
    config: Option<ThreadConfiguration>,
    is_ephemeral: bool,
    release: Release,
) -> Result<()> {
    let header = thread.snapshot();
    if is_ephemeral && !header.ephemeral && !header.lacks("ephemeral") {
        return Err(Error::unsupported("ephemeral threads"));
    }
    let Some(sent) = config else {
        return Ok(());
    };
    match (
        release.verify_applied(&sent, header.configuration.as_ref()),
        &header.configuration,
    ) {
        (Err(_), None) => {
            release.verify_applied(&sent, thread.refresh().await?.configuration.as_ref())
        }
        (outcome, _) => outcome,
    }
}

fn convert_path(path: &Path) -> Result<String> {
    let text = crate::input::path_text(path);
    text.ok_or_else(|| Error::invalid(format!("the path {path:?} is not valid Unicode")))
}
