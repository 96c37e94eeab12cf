//! `initialize` and `initialized`.

use dotcraft_wire::{methods::Initialize, *};

use super::call::Call;
use crate::{
    rejection::{Outcome, Rejection},
    state::{ClientId, ServerState},
};

impl ServerState {
    /// Whether the handshake is at a stage where the client may call `method`.
    pub(crate) fn admits(&self, id: ClientId, method: &str) -> Outcome {
        let has_sent_initialize = self.client(id).is_some_and(|client| client.hello.is_some());
        let ready = self.client(id).is_some_and(|client| client.ready);
        match (method == Initialize::NAME, has_sent_initialize) {
            (true, true) => Err(Rejection::already_initialized(
                "'initialize' was sent before.",
            )),
            (false, false) => Err(Rejection::not_initialized("Send 'initialize' first.")),
            (false, true) if !ready => Err(Rejection::invalid_request("Send 'initialized' first.")),
            _ => Ok(()),
        }
    }

    pub(super) fn store_initialize_params(&mut self, id: ClientId, hello: InitializeParams) {
        if let Some(client) = self.clients.get_mut(&id) {
            let opt_outs = hello
                .capabilities
                .iter()
                .flat_map(|it| &it.opt_out_notification_methods);
            client.opted_out = opt_outs.flatten().cloned().collect();
            client.hello = Some(hello);
        }
    }

    pub(super) fn initialize(
        &mut self,
        call: Call<Initialize>,
        params: InitializeParams,
    ) -> Outcome {
        let declared = params.capabilities.clone().unwrap_or_default();
        let supported = self.rules().app_binding_version;
        if declared
            .app_binding_version
            .is_some_and(|version| version != supported)
        {
            return Err(Rejection::app_binding_version(format!(
                "The server has version {supported}."
            )));
        }
        self.store_initialize_params(call.client, params);

        let modelled = ServerCapabilities::new(true)
            .with_approval_flow(true)
            .with_config_override(true)
            .with_dynamic_tool_rebind(true)
            .with_mcp_runtime(true)
            .with_mode_switch(true)
            .with_model_catalog_management(true)
            .with_request_user_input(true)
            .with_runtime_additional_context(true)
            .with_sub_agent_sessions(true)
            .with_thread_fork(true);
        let mut capabilities = self.with_stubbed_flags(modelled)?;
        capabilities.mcp_elicitation = declared.mcp_elicitation.filter(|declared| *declared);
        capabilities.thread_composition = self.offers_composition(call.client).then_some(true);
        self.release.fit_capabilities(&mut capabilities);
        let version = self.announced_version.as_deref();
        let version = version.unwrap_or(self.release.version());
        let info = ServerInfo::builder()
            .name("dotcraft-fake")
            .protocol_version("1")
            .version(version)
            .build();
        self.reply(call, &InitializeResult::new(capabilities, info))
    }

    pub(super) fn offers_composition(&self, id: ClientId) -> bool {
        self.rules().composition && self.client(id).is_some_and(|it| it.allows_composition)
    }

    fn with_stubbed_flags(&self, modelled: ServerCapabilities) -> Outcome<ServerCapabilities> {
        let mut flags = serde_json::json!(modelled);
        if let Some(shared) = self.shared.upgrade() {
            let checks = shared.checks.lock();
            let served = checks
                .stubbed_methods()
                .filter(|it| self.release.has_method(it));
            for flag in served.filter_map(|method| MethodInfo::find(method)?.flag) {
                flags[flag] = true.into();
            }
        }
        serde_json::from_value(flags).map_err(|cause| Rejection::internal(cause.to_string()))
    }

    pub(super) fn initialized(&mut self, id: ClientId) {
        self.clients
            .entry(id)
            .and_modify(|client| client.ready = client.hello.is_some());
    }
}
