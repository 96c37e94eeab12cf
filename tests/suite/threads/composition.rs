//! Threads with their own system prompt and list of built-in tools.

use dotcraft_client::{ErrorKind, Tool, hub::Hub};
use dotcraft_testkit::{FakeHub, FakeServer, Release};
use dotcraft_wire::methods::ThreadStart;
use serde_json::json;

use super::assert_refused;
use crate::world::builder;

scenarios! { on [v0_23_memory v0_28_memory]
    async fn instructions_are_appended_to_the_system_prompt(world: World) {
        world.fake.allow_thread_composition();
        let start = world.client().await.threads().start().instructions("Be brief.");

        start.system_prompt("You triage.").built_in_tools(["ReadFile"]).await.unwrap();

        let params = world.fake.received::<ThreadStart>().remove(0);
        let expected = json!({"systemPrompt": "You triage.", "appendSystemPrompt": "Be brief.", "tools": ["ReadFile"]});
        assert_eq!((json!(params.composition), params.config), (expected, None));
    }

    async fn what_a_composition_excludes_is_refused_before_sending(world: World) {
        world.fake.allow_thread_composition();
        let threads = world.client().await.threads();
        let start = || threads.start().system_prompt("You triage.");
        let tool = Tool::new("version", "The version.", |(), _| async { Ok("1") });

        assert_refused(start().tool(tool).await, ErrorKind::InvalidInput, "`tool`");
        assert_refused(start().context("page", "7").await, ErrorKind::InvalidInput, "`context`");
        let existing = threads.get_or_create().built_in_tools(["ReadFile"]).await;
        assert_refused(existing, ErrorKind::InvalidInput, "`get_or_create`");

        assert!(world.fake.received::<ThreadStart>().is_empty());
    }

    async fn an_unknown_built_in_tool_is_named_in_the_error(world: World) {
        world.fake.allow_thread_composition();

        let error = world.client().await.threads().start().built_in_tools(["ReadFiles"]).await.unwrap_err();

        assert!(format!("{error:#}").contains("'ReadFiles'"), "{error:#}");
    }

    async fn a_typed_run_fails_at_once_and_leaves_a_composed_thread_usable(world: World) {
        world.fake.allow_thread_composition();
        let thread = world.client().await.threads().start().system_prompt("You triage.").await.unwrap();
        let started_at = tokio::time::Instant::now();

        let error = thread.run("Count.").output::<u32>().await.unwrap_err();

        assert!(format!("{error:#}").contains("composed"), "{error:#}");
        assert!(started_at.elapsed().as_secs() < 10, "{:?}", started_at.elapsed());
        assert!(thread.fork().await.is_err());
        assert_eq!(thread.run("Hello.").await.unwrap().text(), "You said: Hello.");
    }
}

scenarios! { on [v0_5_memory v0_14_memory v0_28_memory]
    async fn a_server_that_offers_no_composition_is_not_sent_one(world: World) {
        let started = world.client().await.threads().start().built_in_tools(["ReadFile"]).await;

        assert_refused(started, ErrorKind::Unsupported, "AllowThreadComposition");
        assert!(world.fake.threads().is_empty());
    }
}

#[tokio::test]
async fn a_server_of_the_hub_offers_composition_from_its_first_release() {
    for (release, expected_error) in [
        (Release::V0_14_4, Some(ErrorKind::Unsupported)),
        (Release::V0_28_0, None),
    ] {
        let (home, fake) = (tempfile::tempdir().unwrap(), FakeServer::new(release));
        std::fs::create_dir(home.path().join(".craft")).unwrap();
        let _hub = FakeHub::start(&home, &fake).await.unwrap();
        let hub = Hub::new()
            .home(home.path())
            .executable(home.path().join("absent"));
        let client = builder().hub(hub).connect_local(&home).await.unwrap();

        let started = client.threads().start().system_prompt("You triage.").await;

        assert_eq!(
            started.err().map(|error| error.kind()),
            expected_error,
            "{release}"
        );
    }
}
