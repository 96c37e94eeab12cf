//! The model catalog.

use dotcraft_wire::{methods::ModelList, *};
use serde_json::json;

use super::call::Call;
use crate::{
    rejection::{Outcome, ensure},
    state::ServerState,
};

pub(super) const PROVIDER: &str = "fake";
pub(super) const DEFAULT_MODEL: &str = "fake-model";

fn built_in_models() -> Vec<ModelCatalogItem> {
    let catalog = json!([
        {
            "id": DEFAULT_MODEL,
            "ownedBy": PROVIDER,
            "isDefault": true,
            "reasoning": {
                "supportsDisable": true,
                "supportedEfforts": [{ "effort": "low" }, { "effort": "medium" }, { "effort": "high" }],
                "defaultEffort": "medium",
                "supportedOutputs": ["none", "summary", "full"],
                "defaultOutput": "full",
            },
            "speed": { "supportedModes": ["standard", "fast"], "defaultMode": "standard" },
        },
        { "id": "fake-model-mini", "ownedBy": PROVIDER, "isDefault": false },
    ]);
    serde_json::from_value(catalog).expect("the built-in catalog fits the contract")
}

impl ServerState {
    pub(super) fn list_models(
        &mut self,
        call: Call<ModelList>,
        params: ModelListParams,
    ) -> Outcome {
        let provider = params.provider_id.unwrap_or_else(|| PROVIDER.to_owned());
        let mut result = ModelListResult::default();
        let models = match self.find_provider_error(&provider) {
            Some(message) => Err(("ProviderNotConfigured".into(), message)),
            None => {
                result = result
                    .with_provider_id(provider)
                    .with_protocol("openai-chat-completions");
                self.models.clone().unwrap_or_else(|| Ok(built_in_models()))
            }
        };
        let result = match models {
            Ok(mut models) => {
                models
                    .iter_mut()
                    .for_each(|model| self.release.fit_model(model));
                result.with_success(true).with_models(models)
            }
            Err((code, message)) => result
                .with_success(false)
                .with_models(Vec::new())
                .with_error_code(code)
                .with_error_message(message),
        };
        self.reply(call, &result)
    }

    fn find_provider_error(&self, provider_id: &str) -> Option<String> {
        let is_configured = self.providers.as_ref()?.iter().any(|it| it == provider_id);
        (!is_configured).then(|| format!("Model provider '{provider_id}' is not configured."))
    }

    pub(super) fn check_provider(&self, config: &ThreadConfiguration) -> Outcome {
        let message = config
            .provider_id
            .as_deref()
            .and_then(|id| self.find_provider_error(id));
        message.map_or(Ok(()), |message| {
            Err((self.rules().unknown_provider_error)(message))
        })
    }

    /// Refuses reasoning that the model cannot do. Only a catalog that the test has set counts,
    /// since the built-in models stand for any.
    pub(super) fn check_reasoning(&self, config: &ThreadConfiguration) -> Outcome {
        let mut models = self.models.iter().flatten().flatten();
        let model = models.find(|model| model.id == config.model);
        let abilities = model.and_then(|model| model.reasoning.as_ref());
        let (Some(abilities), Some(reasoning)) = (abilities, &config.reasoning) else {
            return Ok(());
        };
        if reasoning.enabled != Some(true) {
            let can = abilities.supports_disable != Some(false);
            return ensure(can, "The model cannot do without reasoning.");
        }
        // `ultra` is the server's own, and stands for one of the provider's efforts.
        let mut offered = abilities.supported_efforts.iter().flatten();
        ensure(
            reasoning.effort == Some(ReasoningEffort::Ultra)
                || offered.any(|option| option.effort == reasoning.effort),
            "The model does not have this reasoning effort.",
        )
    }
}
