//! The methods that update a thread. Updates through one client are serialized.

use std::{sync::Arc, time::Duration};

use dotcraft_wire::{
    ClientRequest, ThreadArchiveParams, ThreadConfigUpdateParams, ThreadConfiguration, ThreadMode,
    ThreadModeSetParams, ThreadRenameParams, ThreadUnarchiveParams, methods,
};

use super::{ModelSettings, Thread, settings::prepare_config};
use crate::{
    Delivery, Result, Tool,
    registry::{Guard, ThreadCallbacks},
    state::StateInput,
    timeout::Deadline,
    tools::ToolSet,
};

impl Thread {
    /// Lets the agent call one more function, from the next turn on. It takes the place of a tool
    /// of the same name.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.add_tool(Tool::new("version", "The app's version.", |(), _| async { Ok("1.4.0") })).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) if the server would refuse the tool's name or schema.
    pub async fn add_tool(&self, tool: Tool) -> Result<()> {
        let (_lock, mut added) = (self.acquire_write_lock().await?, ToolSet::default());
        added.add_tool(tool);
        let mut tools = self.client().registry().tools(self.id());
        tools.extend(added);
        let resumed = self
            .client()
            .threads()
            .resume(self.id())
            .tools(tools)
            .await?;
        self.handle.dispatch(StateInput::Listen);
        drop(resumed);
        Ok(())
    }

    /// Sets the name that people see.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.rename("Flaky tests").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`TimedOut`](crate::ErrorKind::TimedOut), with nothing sent, while a previous update has no
    /// response. It can also fail [as any call](crate::Client::call).
    pub async fn rename(&self, name: impl Into<String>) -> Result<()> {
        let params = ThreadRenameParams::builder()
            .thread_id(self.id())
            .display_name(name)
            .build();
        self.apply_update::<methods::ThreadRename>(&params).await
    }

    /// Hides the thread from lists and refuses further turns.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.archive().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`TimedOut`](crate::ErrorKind::TimedOut), with nothing sent, while a previous update has no
    /// response. It can also fail [as any call](crate::Client::call).
    pub async fn archive(&self) -> Result<()> {
        let params = ThreadArchiveParams::new(self.id());
        self.apply_update::<methods::ThreadArchive>(&params).await
    }

    /// Undoes [`archive`](Self::archive). [`Threads::get`](crate::thread::Threads::get) gives a handle to
    /// an archived thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// client.threads().get("thread_1").await?.unarchive().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`TimedOut`](crate::ErrorKind::TimedOut), with nothing sent, while a previous update has no
    /// response. It can also fail [as any call](crate::Client::call).
    pub async fn unarchive(&self) -> Result<()> {
        let params = ThreadUnarchiveParams::new(self.id());
        self.apply_update::<methods::ThreadUnarchive>(&params).await
    }

    /// Reads the thread's provider, model, reasoning and speed from the server.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// println!("{:?}", thread.model_settings().await?.model);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn model_settings(&self) -> Result<ModelSettings> {
        let config = self.refresh().await?.configuration;
        Ok(ModelSettings::of(config.unwrap_or_default()))
    }

    /// Changes the model from the next turn on, and keeps all else in the configuration. Returns
    /// the settings as they now are.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.update_model(ModelSettings::new().effort(wire::ReasoningEffort::High)).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) for another provider without a model.
    /// Otherwise as [`update_configuration`](Self::update_configuration).
    pub async fn update_model(&self, change: ModelSettings) -> Result<ModelSettings> {
        let config = self.edit_configuration(|config| change.apply(config));
        config.await.map(ModelSettings::of)
    }

    /// Reads the configuration, lets `edit` change it and writes it back, with the fields that
    /// this crate does not know. Returns it as it now is.
    ///
    /// Updates through one client are serialized. Against other clients, the last writer wins.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.update_configuration(|it| it.approval_policy = Some(wire::ApprovalPolicy::Prompt)).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if the server would ignore or misread a setting, such as the
    /// approval policy. The thread then has its former configuration.
    pub async fn update_configuration(
        &self,
        edit: impl FnOnce(&mut ThreadConfiguration),
    ) -> Result<ThreadConfiguration> {
        self.edit_configuration(|config| {
            edit(config);
            Ok(())
        })
        .await
    }

    /// Sets whether the agent acts or only plans, from the next turn on.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.set_mode(wire::ThreadMode::Plan).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`TimedOut`](crate::ErrorKind::TimedOut), with nothing sent, while a previous update has no
    /// response. It can also fail [as any call](crate::Client::call).
    pub async fn set_mode(&self, mode: ThreadMode) -> Result<()> {
        let connection = self.client().connection().await?;
        connection.require(|it| it.mode_switch, "changing a thread's mode")?;
        let params = ThreadModeSetParams::builder()
            .thread_id(self.id())
            .mode(mode)
            .build();
        self.apply_update::<methods::ThreadModeSet>(&params).await
    }

    pub(super) async fn edit_configuration(
        &self,
        edit: impl FnOnce(&mut ThreadConfiguration) -> Result<()>,
    ) -> Result<ThreadConfiguration> {
        let lock = self.acquire_write_lock().await?;
        let connection = self.client().connection().await?;
        connection.require(|it| it.config_override, "changing a thread's configuration")?;
        let unsent = |error: crate::Error| error.with_delivery(Delivery::NotSent);
        let before = self
            .refresh()
            .await
            .map_err(unsent)?
            .configuration
            .unwrap_or_default();
        let (mut config, release) = (before.clone(), connection.release);
        edit(&mut config)?;
        prepare_config(release, &before, &mut config)?;

        let update = |config| ThreadConfigUpdateParams::new(self.id(), config);
        self.send_update::<methods::ThreadConfigUpdate>(&lock, &update(config.clone()))
            .await?;
        let applied = match self.refresh().await {
            Ok(header) => header.configuration,
            // The update has succeeded, and has no setting that needs verifying.
            Err(_) if release.verify_applied(&config, None).is_ok() => None,
            Err(error) => return Err(error.with_delivery(Delivery::Received)),
        };
        if let Err(error) = release.verify_applied(&config, applied.as_ref()) {
            let _ = self
                .send_update::<methods::ThreadConfigUpdate>(&lock, &update(before))
                .await;
            return Err(error);
        }
        Ok(applied.unwrap_or(config))
    }

    /// Sends an update, and refreshes the snapshot so that it shows the update.
    async fn apply_update<M: ClientRequest>(&self, params: &M::Params) -> Result<()> {
        self.send_update::<M>(&self.acquire_write_lock().await?, params)
            .await?;
        // The update has succeeded, so a failed read must not fail it.
        let _ = self.refresh().await;
        Ok(())
    }

    async fn acquire_write_lock(&self) -> Result<Arc<Guard>> {
        let registry = self.client().registry();
        let lock = registry.create_guard(self.id(), StateInput::Dropped);
        let deadline = Deadline::after(self.client().timeout_policy.default_timeout());
        let granted = registry.wait(
            &lock,
            StateInput::AcquireWriteLock(lock.id),
            ThreadCallbacks::default(),
            None,
        );
        deadline
            .limit(
                granted,
                &format!(
                    "waiting for the response to a previous update of thread {}",
                    self.id()
                ),
            )
            .await
            .map_err(|error| error.with_delivery(Delivery::NotSent))?;
        Ok(Arc::new(lock))
    }

    /// Holds `lock` until the server responds, even if this future is dropped. Otherwise an
    /// abandoned update could arrive after the next one, and overwrite it.
    async fn send_update<M: ClientRequest>(
        &self,
        lock: &Arc<Guard>,
        params: &M::Params,
    ) -> Result<()> {
        let (connection, lock) = (self.client().connection().await?, lock.clone());
        let finish = move |_| {
            drop(lock);
            Ok(())
        };
        self.client()
            .call_to_completion::<M, ()>(connection, params, Duration::MAX, finish)
            .await
    }
}
