//! A thread's model, and how a configuration is prepared for the server.

use dotcraft_wire::{
    ReasoningConfig, ReasoningEffort, Speed, ThreadConfiguration, TurnStartParams,
};

use crate::{Error, Result, release::Release};

/// A model and its options. In an update, fields that are `None` stay unchanged.
///
/// Take the values from [`Models::list`](crate::models::Models::list): they differ between providers.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// let settings = ModelSettings::new().provider("acme").model("large").effort(wire::ReasoningEffort::High);
/// thread.update_model(settings).await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelSettings {
    /// The provider. A change of provider needs a model too.
    pub provider_id: Option<String>,
    /// The model's id at its provider.
    pub model: Option<String>,
    /// Whether and how hard the model reasons.
    pub reasoning: Option<ReasoningConfig>,
    /// The provider's speed tier.
    pub speed: Option<Speed>,
}

impl ModelSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the provider.
    #[must_use]
    pub fn provider(self, id: impl Into<String>) -> Self {
        Self {
            provider_id: Some(id.into()),
            ..self
        }
    }

    /// Sets the model.
    #[must_use]
    pub fn model(self, id: impl Into<String>) -> Self {
        Self {
            model: Some(id.into()),
            ..self
        }
    }

    /// Sets those parts of the reasoning configuration that `reasoning` has.
    #[must_use]
    pub fn reasoning(self, reasoning: ReasoningConfig) -> Self {
        Self {
            reasoning: Some(reasoning),
            ..self
        }
    }

    /// Turns reasoning on, with this effort.
    #[must_use]
    pub fn effort(mut self, effort: ReasoningEffort) -> Self {
        let reasoning = self.reasoning.take().unwrap_or_default();
        self.reasoning(reasoning.with_enabled(true).with_effort(effort))
    }

    /// Sets the speed.
    #[must_use]
    pub fn speed(self, speed: Speed) -> Self {
        Self {
            speed: Some(speed),
            ..self
        }
    }

    pub(super) fn of(config: ThreadConfiguration) -> Self {
        let ThreadConfiguration {
            provider_id,
            model,
            reasoning,
            speed,
            ..
        } = config;
        Self {
            provider_id,
            model,
            reasoning,
            speed,
        }
    }

    pub(super) fn apply(self, config: &mut ThreadConfiguration) -> Result<()> {
        if self.provider_id.is_some()
            && self.provider_id != config.provider_id
            && self.model.is_none()
        {
            return Err(Error::invalid(
                "a change of provider needs a model of that provider",
            ));
        }
        overwrite(&mut config.provider_id, self.provider_id);
        overwrite(&mut config.model, self.model);
        overwrite(&mut config.speed, self.speed);
        if let Some(mut change) = self.reasoning {
            set_implied_enabled(&mut change);
            let reasoning = config.reasoning.get_or_insert_default();
            overwrite(&mut reasoning.enabled, change.enabled);
            overwrite(&mut reasoning.effort, change.effort);
            overwrite(&mut reasoning.output, change.output);
            reasoning.extra.extend(change.extra);
        }
        Ok(())
    }

    pub(crate) fn apply_to_turn(self, params: &mut TurnStartParams) {
        Self {
            provider_id: params.provider_id,
            model: params.model,
            reasoning: params.reasoning,
            speed: params.speed,
        } = self;
        params.reasoning.iter_mut().for_each(set_implied_enabled);
    }
}

/// The server's default is `enabled: false`, under which an effort or output has no effect.
fn set_implied_enabled(reasoning: &mut ReasoningConfig) {
    if reasoning.effort.is_some() || reasoning.output.is_some() {
        reasoning.enabled.get_or_insert(true);
    }
}

fn overwrite<T>(field: &mut Option<T>, change: Option<T>) {
    *field = change.or(field.take());
}

/// Completes `config`, and fails if the server would ignore or misread a change from `before`.
pub(super) fn prepare_config(
    release: Release,
    before: &ThreadConfiguration,
    config: &mut ThreadConfiguration,
) -> Result<()> {
    if config.reasoning != before.reasoning {
        config.reasoning.iter_mut().for_each(set_implied_enabled);
    }
    if config.mcp_servers != before.mcp_servers {
        let mut servers = config.mcp_servers.iter_mut().flatten();
        servers.try_for_each(crate::mcp::prepare_server_config)?;
    }
    release.check_config(before, config)
}
