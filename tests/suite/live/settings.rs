//! A thread's configuration, the model catalog and the list of MCP servers.

use dotcraft_client::{ErrorKind, ModelSettings};
use dotcraft_wire::{ApprovalPolicy, McpStatusDetail, ReasoningEffort, ThreadMode};

cases! {
    async fn the_mode_and_policy_outlast_a_change_of_the_model_settings(server: Server) {
        let thread = server.start().approval_policy(ApprovalPolicy::Prompt).await;
        let thread = server.own(thread.unwrap());
        thread.set_mode(ThreadMode::Plan).await.unwrap();
        let before = thread.model_settings().await.unwrap();

        let change = ModelSettings::new().effort(ReasoningEffort::Low);
        let after = thread.update_model(change).await.unwrap();

        assert_eq!((after.provider_id, after.model), (before.provider_id, before.model));
        let read = server.observer.threads().read(thread.id()).await.unwrap();
        let config = read.configuration.unwrap();
        assert_eq!(config.mode, Some(ThreadMode::Plan));
        assert_eq!(config.approval_policy, Some(ApprovalPolicy::Prompt));
        let reasoning = config.reasoning.unwrap();
        assert_eq!((reasoning.enabled, reasoning.effort), (Some(true), Some(ReasoningEffort::Low)));
    }

    async fn the_catalog_has_named_models_or_says_why_not(server: Server) {
        match server.client.models().list().await {
            Ok(models) => assert!(models.iter().all(|model| model.id.is_some()), "{models:?}"),
            Err(error) => assert!(error.model_catalog().is_some(), "{error}"),
        }
    }

    async fn a_made_up_mcp_server_is_neither_listed_nor_found(server: Server) {
        let thread = server.thread().await;
        let (mcp, name) = (server.client.mcp_runtime().thread(thread.id()), &server.user);

        let servers = mcp.status().detail(McpStatusDetail::ToolsAndAuthOnly).all().await.unwrap();

        assert!(servers.iter().all(|it| it.name.as_ref().is_some_and(|it| it != name)));
        assert_eq!(mcp.wait_until_ready(name).await.unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(mcp.login(name).await.unwrap_err().kind(), ErrorKind::NotFound);
    }
}
