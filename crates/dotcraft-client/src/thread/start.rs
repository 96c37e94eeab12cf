//! Starts a thread, or finds the existing one of `get_or_create`.

use dotcraft_wire::{
    SessionIdentity, ThreadConfiguration, ThreadId, ThreadListParams, ThreadResumeParams,
    ThreadStartParams, ThreadStatus, methods,
};

use super::{
    ModelSettings, Thread,
    restrictions::apply_restrictions,
    settings::prepare_config,
    setup::{ExpectedThread, Setup, apply_setup},
};
use crate::{Client, Delivery, Error, Result, connection::Connection, release::Capability};

/// Marks an [`OpenThread`](super::OpenThread) that starts a thread.
#[derive(Clone, Debug)]
pub struct Start {
    pub(super) params: ThreadStartParams,
    pub(super) model: ModelSettings,
    pub(super) instructions: Option<String>,
    reuses_existing: bool,
}

impl Start {
    pub(super) fn new(identity: SessionIdentity, reuses_existing: bool) -> Self {
        Self {
            params: ThreadStartParams::new(identity),
            model: ModelSettings::default(),
            instructions: None,
            reuses_existing,
        }
    }
}

pub(super) async fn start_thread(
    client: Client,
    Start {
        mut params,
        model,
        instructions,
        reuses_existing,
    }: Start,
    mut setup: Setup,
) -> Result<Thread> {
    let is_ephemeral = params.ephemeral == Some(true);
    if reuses_existing && is_ephemeral {
        return Err(Error::invalid(
            "`get_or_create` finds only stored threads; use `start` for an ephemeral one",
        ));
    }
    if reuses_existing && params.composition.is_some() {
        return Err(Error::invalid(
            "`get_or_create` cannot apply `system_prompt` or `built_in_tools` to an existing \
             thread; use `start`, and later `resume`",
        ));
    }
    let mut lock = None;
    if reuses_existing {
        let locked = async { Ok(client.creating().lock(&params.identity).await) };
        let message = "waiting for a previous `get_or_create` with this identity";
        lock = Some(
            client
                .timeout_policy
                .for_slow_method()
                .limit(locked, message)
                .await
                .map_err(|error| error.with_delivery(Delivery::NotSent))?,
        );
    }
    let connection = client.connection().await?;
    if is_ephemeral && !connection.release.may_have(Capability::EphemeralThreads) {
        return Err(Error::unsupported("ephemeral threads"));
    }
    if let Some(composition) = &mut params.composition {
        // The server rejects `developerInstructions` beside a composition.
        composition.append_system_prompt = instructions
            .clone()
            .or(composition.append_system_prompt.take());
    } else if instructions.is_some() {
        let config = params.config.get_or_insert_default();
        config.developer_instructions.clone_from(&instructions);
    }
    if model != ModelSettings::default() {
        model.apply(params.config.get_or_insert_default())?;
    }
    if let Some(config) = &mut params.config {
        prepare_config(connection.release, &ThreadConfiguration::default(), config)?;
    }
    let bindings = apply_setup!(setup, params, &client, &connection);
    if params.composition.is_some() {
        check_composition(&params, &connection)?;
    }

    if reuses_existing && let Some(id) = find_active_thread(&client, &params.identity).await? {
        let mut resume = ThreadResumeParams::new(id);
        (resume.cwd, resume.runtime_workspace_roots) = (params.cwd, params.runtime_workspace_roots);
        let thread = setup.resume(client, resume, bindings).await?;
        if let Some(requested) = &params.config {
            let applied = reconfigure(&thread, requested, instructions.is_some()).await;
            applied.map_err(|error| error.with_delivery(Delivery::Received))?;
        }
        return Ok(thread);
    }
    let expected = ExpectedThread {
        bindings,
        config: params.config.clone(),
        is_ephemeral,
        is_empty: true,
    };
    let extract_thread = move |result: dotcraft_wire::ThreadStartResult| {
        drop(lock);
        Some(result.thread)
    };
    setup
        .create::<methods::ThreadStart>(client, &params, expected, extract_thread)
        .await
}

/// Applies the restrictions of `requested` to an existing thread, and its instructions if
/// `has_instructions`. Sends nothing if the thread has them already.
async fn reconfigure(
    thread: &Thread,
    requested: &ThreadConfiguration,
    has_instructions: bool,
) -> Result<()> {
    let edit = |config: &mut ThreadConfiguration| {
        if has_instructions {
            (config.developer_instructions).clone_from(&requested.developer_instructions);
        }
        apply_restrictions(config, requested).map_err(|setting| {
            Error::invalid(format!(
                "the requested `{setting}` conflicts with that of the existing thread {}; update \
                 or archive that thread",
                thread.id()
            ))
        })
    };
    let current = thread.snapshot().configuration.clone().unwrap_or_default();
    let mut edited = current.clone();
    edit(&mut edited)?;
    if edited != current {
        thread.edit_configuration(edit).await?;
    }
    Ok(())
}

/// The most recently active thread of `identity` that is neither paused nor archived.
async fn find_active_thread(
    client: &Client,
    identity: &SessionIdentity,
) -> Result<Option<ThreadId>> {
    // The server ignores the identity's channel, and would list other applications' threads too.
    let params = ThreadListParams::new(identity.clone()).with_channel_name(&identity.channel_name);
    let list = client.call::<methods::ThreadList>(params).await;
    let threads = list
        .map_err(|error| error.with_delivery(Delivery::NotSent))?
        .data;
    let mut active = threads
        .into_iter()
        .filter(|thread| thread.status == ThreadStatus::Active);
    Ok(active.next().map(|thread| thread.id))
}

/// Fails if the server would ignore or reject the composition in `params`.
fn check_composition(params: &ThreadStartParams, connection: &Connection) -> Result<()> {
    connection.require(
        |it| it.thread_composition,
        "`system_prompt` or `built_in_tools`, which need DotCraft 0.17.0, and a connection through \
         the Hub or to a WebSocket server with a token and `AllowThreadComposition`",
    )?;
    let conflicts = [
        ("`tool` or `namespace`", params.dynamic_tools.is_some()),
        ("`context`", params.additional_context.is_some()),
        ("`mcp_server`", params.additional_mcp_servers.is_some()),
    ];
    match conflicts.into_iter().find(|(_, is_set)| *is_set) {
        Some((option, _)) => Err(Error::invalid(format!(
            "a thread with `system_prompt` or `built_in_tools` cannot also have {option}"
        ))),
        None => Ok(()),
    }
}
