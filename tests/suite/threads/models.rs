//! The model catalog, and changing a thread's configuration.

use dotcraft_client::{ErrorKind, ModelSettings, Thread};
use dotcraft_testkit::{Gate, On, Release, ThreadSeed};
use dotcraft_wire::{methods::*, *};
use futures_util::future::try_join_all;
use serde_json::{Value, from_value, json};

use super::{assert_refused, assert_unsupported, client_without};
use crate::world::World;

async fn thread_with(world: &World, config: Value) -> Thread {
    let id = world
        .fake
        .seed(ThreadSeed::new("me").config(from_value(config).unwrap()))
        .await;
    world.client().await.threads().get(id).await.unwrap()
}

fn stored(world: &World, thread: &Thread) -> Value {
    json!(world.fake.thread(thread.id()).unwrap().configuration)
}

scenarios! {
    async fn the_catalog_of_a_provider_is_listed_with_either_form_of_window(world: World) {
        let window = if world.since(Release::V0_9_9) { json!(200_000) } else { json!({}) };
        let model: ModelCatalogItem = from_value(json!({ "id": "large", "contextWindow": window })).unwrap();
        world.fake.require("a stubbed model catalog").set_models([model.clone()]);
        let models = world.client().await.models().provider("acme").fresh();

        assert_eq!(models.list().await.unwrap(), [model]);
        assert_eq!(models.catalog().await.unwrap().provider_id.as_deref(), Some("acme"));
        let refresh = world.fake.received::<ModelList>()[0].refresh;
        assert_eq!(refresh, world.since(Release::V0_12_0).then_some(true));
    }

    async fn trouble_with_the_provider_is_an_error_and_an_empty_catalog_is_not(world: World) {
        let models = world.client().await.models();
        world.fake.require("a stubbed model catalog").fail_models(ModelListErrorCode::MissingApiKey, "No key is set.");
        let error = models.list().await.unwrap_err();
        world.fake.require("a stubbed model catalog").set_models([]);

        assert_eq!(error.kind(), ErrorKind::ModelCatalog);
        assert_eq!(error.model_catalog().unwrap().error_code, Some(ModelListErrorCode::MissingApiKey));
        assert!(error.to_string().contains("No key is set."), "{error}");
        assert_eq!(models.list().await.unwrap(), []);
        let without = client_without(&world, "modelCatalogManagement").await;
        assert_unsupported(without.models().list().await, "listing models");
    }

    async fn a_change_of_model_keeps_every_other_field_known_or_not(world: World) {
        world.allow_field("future");
        let config = json!({
            "mode": "plan", "approvalPolicy": "prompt", "toolAllowList": [],
            "providerId": "old", "model": "small", "speed": "standard",
            "reasoning": { "enabled": false, "effort": "low", "output": "summary", "future": u64::MAX },
            "mcpServers": [{ "name": "docs", "future": null }],
        });
        let thread = thread_with(&world, config).await;
        let mut config = stored(&world, &thread);
        assert_eq!(config["reasoning"]["future"], u64::MAX);

        let change = ModelSettings::new().provider("acme").model("large");
        let change = change.effort(ReasoningEffort::High).speed(Speed::Fast);
        let changed = thread.update_model(change).await.unwrap();

        for (path, value) in [
            ("/providerId", json!("acme")),
            ("/model", json!("large")),
            ("/speed", json!("fast")),
            ("/reasoning/enabled", json!(true)),
            ("/reasoning/effort", json!("high")),
        ] {
            *config.pointer_mut(path).unwrap() = value;
        }
        assert_eq!(stored(&world, &thread), config);
        assert_eq!(json!(thread.snapshot().configuration), config);
        assert_eq!(changed.model.as_deref(), Some("large"));
        assert_eq!(thread.model_settings().await.unwrap(), changed);
    }

    async fn an_update_builds_on_what_another_client_has_set(world: World) {
        let thread = world.thread().await;
        let other = world.client().await.threads().get(thread.id()).await.unwrap();

        other.set_mode(ThreadMode::Plan).await.unwrap();
        thread.update_model(ModelSettings::new().model("large")).await.unwrap();

        assert_eq!(stored(&world, &thread)["mode"], "plan");
    }

    async fn concurrent_updates_through_any_handles_all_take_effect(world: World) {
        let thread = world.thread().await;
        let deny = async |tool: String| {
            let handle = thread.client().threads().get(thread.id()).await?;
            handle.update_configuration(|it| it.tool_deny_list.get_or_insert_default().push(tool)).await
        };

        let updates = try_join_all((0..8).map(|n| deny(format!("tool{n}"))));
        tokio::try_join!(updates, thread.set_mode(ThreadMode::Plan)).unwrap();

        let config = stored(&world, &thread);
        assert_eq!(config["toolDenyList"].as_array().unwrap().len(), 8);
        assert_eq!(config["mode"], "plan");
    }

    async fn a_provider_without_a_model_is_refused(world: World) {
        let (thread, change) = (world.thread().await, ModelSettings::new().provider("acme"));
        let start = thread.client().threads().start().model(change.clone());

        assert_refused(thread.update_model(change).await, ErrorKind::InvalidInput, "needs a model");
        assert_refused(start.await, ErrorKind::InvalidInput, "needs a model");
    }

    async fn asking_for_an_effort_or_an_output_does_not_turn_reasoning_off(world: World) {
        for reasoning in [json!({ "effort": "high" }), json!({ "output": "summary" })] {
            let change = ModelSettings::new().reasoning(from_value(reasoning).unwrap());

            let changed = world.thread().await.update_model(change).await.unwrap();

            assert_eq!(changed.reasoning.unwrap().enabled, Some(true));
        }
    }

    async fn a_setting_that_the_server_would_ignore_or_misread_is_unsupported(world: World) {
        let (oldest, later) = (Release::V0_5_9..=Release::V0_5_9, Release::V0_9_9..=Release::V0_14_4);
        let attaching = Release::V0_12_0..=Release::V0_14_4;
        let foreign = [
            (&oldest, "`deny`", json!({ "approvalPolicy": "deny" })),
            (&oldest, "`max`", json!({ "reasoning": { "effort": "max" } })),
            (&oldest, "`terse`", json!({ "reasoning": { "output": "terse" } })),
            (&oldest, "`ultrafast`", json!({ "speed": "ultrafast" })),
            (&oldest, "developerInstructions", json!({ "developerInstructions": "Be brief." })),
            (&oldest, "oauth", json!({ "mcpServers": [{ "name": "docs", "oauth": {} }] })),
            (&later, "`interrupt`", json!({ "approvalPolicy": "interrupt" })),
            (&later, "approvalTimeoutSeconds", json!({ "approvalTimeoutSeconds": 60 })),
            (&later, "contextWindow", json!({ "contextWindow": { "mode": "max" } })),
            (&attaching, "preload", json!({ "skillsPolicy": { "preload": ["review"] } })),
            (&attaching, "allowManage", json!({ "skillsPolicy": { "allowManage": false } })),
        ];
        let thread = world.thread().await;

        for (_, name, config) in foreign.into_iter().filter(|row| row.0.contains(&world.release())) {
            let config: ThreadConfiguration = from_value(config).unwrap();
            let set = |it: &mut ThreadConfiguration| it.clone_from(&config);
            assert_unsupported(thread.client().threads().start().configure(set).await, name);
            assert_unsupported(thread.update_configuration(set).await, name);
            assert_unsupported(thread.fork().configuration(config).await, name);
        }
        assert_eq!(world.fake.threads().len(), 1);
        assert_eq!(world.fake.received::<ThreadConfigUpdate>(), []);
    }
}

/// On the paused clock, returns once everything else has gone as far as it can.
async fn quiescence() {
    tokio::time::sleep(std::time::Duration::from_millis(1)).await;
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn an_abandoned_update_cannot_undo_the_next_one(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.fault(On::request::<ThreadConfigUpdate>().hold(&gate));
        tokio::select! {
            _ = thread.update_model(ModelSettings::new().model("large")) => unreachable!(),
            () = gate.reached() => {}
        }

        let next = thread.update_configuration(|it| it.approval_policy = Some(ApprovalPolicy::Prompt));
        let (next, ()) = tokio::join!(next, async { quiescence().await; gate.open() });

        next.unwrap();
        quiescence().await;
        assert_eq!(stored(&world, &thread)["approvalPolicy"], "prompt");
    }
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn an_update_does_not_undo_the_settings_of_a_concurrent_turn(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.fault(On::request::<ThreadConfigUpdate>().hold(&gate));

        let update = thread.update_model(ModelSettings::new().model("large"));
        let run = async { gate.reached().await; thread.run("Plan it.").mode(ThreadMode::Plan).await };
        let (update, run, ()) = tokio::join!(update, run, async { quiescence().await; gate.open() });

        update.and(run).unwrap();
        let config = stored(&world, &thread);
        assert_eq!([&config["model"], &config["mode"]], ["large", "plan"]);
    }
}
