//! The restrictions that `get_or_create` applies to an existing thread.

use dotcraft_client::{ErrorKind, Result, Thread};
use dotcraft_wire::{ThreadConfiguration, ThreadMode, methods::ThreadConfigUpdate};
use serde_json::{Value, json};

use crate::world::World;

async fn get_or_create(world: &World, config: &Value) -> Result<Thread> {
    let config: ThreadConfiguration = serde_json::from_value(config.clone()).unwrap();
    let threads = world.client().await.threads();
    threads.get_or_create().configure(|it| *it = config).await
}

#[track_caller]
fn assert_configured(thread: &Thread, expected: &Value) {
    let actual = json!(thread.snapshot().configuration);
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(actual[name], *value, "{name}");
    }
}

scenarios! { on [v0_5_memory v0_14_memory ..]
    async fn an_existing_thread_gets_every_restriction(world: World) {
        let existing = world.thread().await;
        let restrictions = json!({
            "mode": "plan",
            "toolDenyList": ["Exec"],
            "toolAllowList": ["ReadFile"],
            "toolPolicy": { "allow": ["ReadFile"], "deny": ["WriteFile"], "agentControl": "disabled" },
            "mcpPolicy": { "servers": ["docs"], "tools": { "deny": ["delete*"] } },
            "pluginPolicy": { "allow": [] },
            "skillsPolicy": { "deny": ["deploy"] },
            "requireApprovalOutsideWorkspace": true,
        });

        let found = get_or_create(&world, &restrictions).await.unwrap();
        get_or_create(&world, &restrictions).await.unwrap();

        assert_eq!(found.id(), existing.id());
        assert_configured(&found, &restrictions);
        assert_eq!(world.fake.received::<ThreadConfigUpdate>().len(), 1);
    }

    async fn an_existing_thread_keeps_its_own_restrictions(world: World) {
        let own = json!({ "mode": "plan", "toolDenyList": ["Exec"], "toolPolicy": { "allow": ["A", "B"], "agentControl": "disabled" } });
        get_or_create(&world, &own).await.unwrap();

        let requested = json!({ "mode": "agent", "toolDenyList": ["WebFetch"], "toolPolicy": { "allow": ["B", "C"], "agentControl": "allowList" } });
        let found = get_or_create(&world, &requested).await.unwrap();

        let tool_policy = json!({ "allow": ["B"], "agentControl": "disabled" });
        assert_configured(&found, &json!({ "mode": ThreadMode::Plan, "toolDenyList": ["Exec", "WebFetch"], "toolPolicy": tool_policy }));
    }

    async fn a_restriction_that_cannot_be_applied_fails_the_call(world: World) {
        let existing = get_or_create(&world, &json!({ "toolAllowList": ["ReadFile"] })).await.unwrap();

        for (name, value) in [("toolAllowList", json!(["Exec"])), ("agentProfileId", json!("reviewer"))] {
            let error = get_or_create(&world, &json!({ name: value })).await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
            assert!(error.to_string().contains(name) && error.to_string().contains(existing.id().as_str()), "{error}");
        }
        assert!(world.fake.received::<ThreadConfigUpdate>().is_empty());
    }
}

scenarios! { on [v0_9_memory v0_28_memory]
    async fn instructions_are_stored_with_a_new_thread_and_replace_those_of_an_existing_one(world: World) {
        let threads = world.client().await.threads();

        let started = threads.get_or_create().instructions("Be brief.").await.unwrap();
        assert_configured(&started, &json!({ "developerInstructions": "Be brief." }));

        threads.get_or_create().instructions("Be thorough.").await.unwrap();
        let found = threads.get_or_create().await.unwrap();
        assert_eq!(found.id(), started.id());
        assert_configured(&found, &json!({ "developerInstructions": "Be thorough." }));
    }
}

scenarios! { on [v0_5_memory]
    async fn instructions_are_unsupported_where_the_server_would_ignore_them(world: World) {
        let start = world.client().await.threads().start().instructions("Be brief.");

        super::assert_unsupported(start.await, "developerInstructions");
    }
}
