//! The builder that starts, resumes or forks a thread.

use std::{fmt, mem, path::Path};

use dotcraft_wire::{
    AdditionalContextKind, ApprovalPolicy, RuntimeAdditionalContextEntry, ThreadConfiguration,
    ThreadForkParams, ThreadForkPoint, ThreadId, ThreadMcpServerConfig, ThreadMode,
    ThreadResumeParams, ThreadStartParams, methods,
};

use super::{
    ModelSettings, Thread,
    settings::prepare_config,
    setup::{ExpectedThread, Setup, apply_setup},
    start::{Start, start_thread},
};
use crate::{
    Client, Namespace, Result, Tool,
    callbacks::handler_methods,
    stream::{Work, future_by},
    tools::ToolSet,
};

/// Opens a [`Thread`] when awaited. `K` says how: [`Start`], [`Resume`] or [`Fork`].
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(client: Client) -> Result<()> {
/// let thread = client
///     .threads()
///     .start()
///     .user_id("me")
///     .channel_context("room-7")
///     .name("Release checks")
///     .approval_policy(wire::ApprovalPolicy::Prompt)
///     .cwd("/srv/project")
///     .context("app.page", "The user is looking at build 412.")
///     .tool(Tool::new("version", "The app's version.", |(), _| async { Ok("1.4.0") }))
///     .await?;
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`InvalidInput`](crate::ErrorKind::InvalidInput) for a tool that the server would reject, and
/// [`Unsupported`](crate::ErrorKind::Unsupported) for a setting that it would ignore or has not
/// kept. It can also fail [as any call](crate::Client::call).
#[must_use = "await the builder to open the thread"]
pub struct OpenThread<K> {
    kind: K,
    client: Client,
    setup: Setup,
    work: Work<Thread>,
}

/// Marks an [`OpenThread`] that continues a thread.
#[derive(Debug)]
pub struct Resume(ThreadResumeParams);

/// Marks an [`OpenThread`] that copies a thread.
#[derive(Debug)]
pub struct Fork(ThreadForkParams);

impl Resume {
    pub(super) fn new(thread: ThreadId) -> Self {
        Self(ThreadResumeParams::new(thread))
    }
}

impl Fork {
    pub(super) fn new(source: ThreadId) -> Self {
        Self(ThreadForkParams::new(source))
    }
}

impl<K> OpenThread<K> {
    pub(super) fn new(client: Client, kind: K) -> Self {
        Self {
            kind,
            client,
            setup: Setup::default(),
            work: Work::default(),
        }
    }

    /// Lets the agent call a function. On a resumed thread, the tools given here replace all
    /// that were bound before, from the next turn on. A running turn keeps its list of tools, but
    /// calls the new function of any that has the same name.
    pub fn tool(mut self, tool: Tool) -> Self {
        self.setup.tools.get_or_insert_default().add_tool(tool);
        self
    }

    /// Like [`tool`](Self::tool), for a group of them.
    pub fn namespace(mut self, namespace: Namespace) -> Self {
        self.setup
            .tools
            .get_or_insert_default()
            .add_namespace(namespace);
        self
    }

    pub(super) fn tools(mut self, tools: ToolSet) -> Self {
        self.setup.tools = Some(tools);
        self
    }

    /// Gives the thread an MCP server beside those of its configuration. Needs DotCraft 0.15.0.
    ///
    /// Each run waits until the server is ready, and fails with
    /// [`McpServerUnavailable`](crate::ErrorKind::McpServerUnavailable) if it cannot start.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let docs = wire::ThreadMcpServerConfig::default().with_name("docs").with_command("docs-server");
    /// let thread = client.threads().start().mcp_server(docs).await?;
    /// # Ok(()) }
    /// ```
    pub fn mcp_server(mut self, server: ThreadMcpServerConfig) -> Self {
        self.setup.mcp_servers.get_or_insert_default().push(server);
        self
    }

    /// Tells the agent something about the application for as long as this client has the thread.
    /// `key` is made of letters, digits and `._-`.
    pub fn context(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        let entry = RuntimeAdditionalContextEntry::builder()
            .kind(AdditionalContextKind::Application)
            .value(value)
            .build();
        self.setup
            .context
            .get_or_insert_default()
            .insert(key.into(), entry);
        self
    }

    /// The working directory, on the server's machine.
    pub fn cwd(mut self, directory: impl AsRef<Path>) -> Self {
        self.setup.cwd = Some(directory.as_ref().to_owned());
        self
    }

    /// The directories that count as inside the workspace. By default, only the working directory does.
    pub fn workspace_roots(mut self, roots: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.setup.roots = Some(
            roots
                .into_iter()
                .map(|root| root.as_ref().to_owned())
                .collect(),
        );
        self
    }

    handler_methods!(setup.handlers);
}

impl OpenThread<Start> {
    /// The user that the thread belongs to.
    pub fn user_id(mut self, user: impl Into<String>) -> Self {
        self.kind.params.identity.user_id = user.into();
        self
    }

    /// The channel that is recorded as the thread's origin.
    pub fn channel(mut self, name: impl Into<String>) -> Self {
        self.kind.params.identity.channel_name = name.into();
        self
    }

    /// Separates the threads of one user, for example by chat room or document.
    pub fn channel_context(mut self, context: impl Into<String>) -> Self {
        self.kind.params.identity.channel_context = Some(context.into());
        self
    }

    /// The display name.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.kind.params.display_name = Some(name.into());
        self
    }

    /// Edits the thread's configuration.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let thread = client.threads().start().configure(|it| it.tool_deny_list = Some(vec!["Exec".into()])).await?;
    /// # Ok(()) }
    /// ```
    pub fn configure(mut self, edit: impl FnOnce(&mut ThreadConfiguration)) -> Self {
        edit(self.kind.params.config.get_or_insert_default());
        self
    }

    /// What happens when the agent wants to do something that needs approval. If the server does
    /// not keep the policy, no thread is left and the call fails.
    pub fn approval_policy(self, policy: ApprovalPolicy) -> Self {
        self.configure(|config| config.approval_policy = Some(policy))
    }

    /// Whether the agent acts or only plans.
    pub fn mode(self, mode: ThreadMode) -> Self {
        self.configure(|config| config.mode = Some(mode))
    }

    /// The model, instead of the workspace's.
    pub fn model(mut self, settings: ModelSettings) -> Self {
        self.kind.model = settings;
        self
    }

    /// Instructions that the agent follows in every turn, in addition to the server's own prompt.
    /// They are stored with the thread. Needs DotCraft 0.6.2.
    pub fn instructions(mut self, text: impl Into<String>) -> Self {
        self.kind.instructions = Some(text.into());
        self
    }

    /// Replaces the server's whole system prompt, including its project instructions, skills and
    /// memory. [`instructions`](Self::instructions) are appended to it.
    ///
    /// This and [`built_in_tools`](Self::built_in_tools) make a *composed* thread, which cannot be
    /// changed later. It cannot have the application's tools, context or MCP servers, and so no
    /// typed output, and it cannot be forked or come from `get_or_create`.
    ///
    /// Needs DotCraft 0.17.0, and a connection through the Hub, or to a WebSocket server with a
    /// token and the setting `AppServer.WebSocket.AllowThreadComposition`.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let start = client.threads().start().system_prompt("You triage bug reports.");
    /// let thread = start.built_in_tools(["ReadFile", "GrepFiles"]).await?;
    /// # Ok(()) }
    /// ```
    #[doc(alias = "composition")]
    pub fn system_prompt(mut self, text: impl Into<String>) -> Self {
        self.kind
            .params
            .composition
            .get_or_insert_default()
            .system_prompt = Some(text.into());
        self
    }

    /// The exact names of the only tools that the agent has. With an empty list it has none. This
    /// has the requirements of [`system_prompt`](Self::system_prompt).
    pub fn built_in_tools(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        self.kind.params.composition.get_or_insert_default().tools = Some(names);
        self
    }

    /// Keeps the thread out of storage: it has no history to read.
    pub fn ephemeral(mut self) -> Self {
        self.kind.params.ephemeral = Some(true);
        self
    }

    /// Edits the params directly, for fields that have no method here.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let thread = client.threads().start().params(|it| it.display_name = Some("Notes".into())).await?;
    /// # Ok(()) }
    /// ```
    pub fn params(mut self, edit: impl FnOnce(&mut ThreadStartParams)) -> Self {
        edit(&mut self.kind.params);
        self
    }

    fn open(&mut self) -> impl Future<Output = Result<Thread>> + use<> {
        start_thread(
            self.client.clone(),
            self.kind.clone(),
            mem::take(&mut self.setup),
        )
    }
}

impl OpenThread<Resume> {
    /// Unbinds the tools that this client had bound. By default they are kept.
    pub fn clear_tools(mut self) -> Self {
        self.setup.tools = Some(ToolSet::default());
        self
    }

    /// Removes the context that this client had given. By default it is kept.
    pub fn clear_context(mut self) -> Self {
        self.setup.context = Some(Default::default());
        self
    }

    /// Edits the params directly, for fields that have no method here.
    pub fn params(mut self, edit: impl FnOnce(&mut ThreadResumeParams)) -> Self {
        edit(&mut self.kind.0);
        self
    }

    fn open(&mut self) -> impl Future<Output = Result<Thread>> + use<> {
        let (client, mut params) = (self.client.clone(), self.kind.0.clone());
        let mut setup = mem::take(&mut self.setup);
        async move {
            let connection = client.connection().await?;
            let bindings = apply_setup!(setup, params, &client, &connection);
            setup.resume(client, params, bindings).await
        }
    }
}

impl OpenThread<Fork> {
    /// Copies the history only up to this point.
    pub fn at(mut self, point: ThreadForkPoint) -> Self {
        self.kind.0.fork_point = Some(point);
        self
    }

    /// The display name.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.kind.0.display_name = Some(name.into());
        self
    }

    /// The configuration of the copy, instead of the original's.
    pub fn configuration(mut self, config: ThreadConfiguration) -> Self {
        self.kind.0.config = Some(config);
        self
    }

    /// Keeps the copy out of storage: it has no history to read.
    pub fn ephemeral(mut self) -> Self {
        self.kind.0.ephemeral = Some(true);
        self
    }

    /// Edits the params directly, for fields that have no method here.
    pub fn params(mut self, edit: impl FnOnce(&mut ThreadForkParams)) -> Self {
        edit(&mut self.kind.0);
        self
    }

    fn open(&mut self) -> impl Future<Output = Result<Thread>> + use<> {
        let (client, mut params) = (self.client.clone(), self.kind.0.clone());
        let mut setup = mem::take(&mut self.setup);
        async move {
            let connection = client.connection().await?;
            connection.require(|it| it.thread_fork, "forking a thread")?;
            if let (None, None, Some(source)) =
                (&setup.tools, &params.dynamic_tools, &params.thread_id)
            {
                let inherited = client.registry().tools(source);
                setup.tools = (!inherited.is_empty()).then_some(inherited);
            }
            if let Some(config) = &mut params.config {
                prepare_config(connection.release, &ThreadConfiguration::default(), config)?;
            }
            let expected = ExpectedThread {
                bindings: apply_setup!(setup, params, &client, &connection),
                config: params.config.clone(),
                is_ephemeral: params.ephemeral == Some(true),
                is_empty: false,
            };
            setup
                .create::<methods::ThreadFork>(client, &params, expected, |it| it.thread)
                .await
        }
    }
}

future_by!(OpenThread<Start>, open -> Thread);
future_by!(OpenThread<Resume>, open -> Thread);
future_by!(OpenThread<Fork>, open -> Thread);

impl<K: fmt::Debug> fmt::Debug for OpenThread<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OpenThread").field(&self.kind).finish()
    }
}
