//! Starting, resuming, finding and forking threads.

use dotcraft_client::{ErrorKind, ModelSettings, Thread, Tool};
use dotcraft_testkit::{Gate, On, ThreadSeed, Turn};
use dotcraft_wire::{methods::*, *};
use serde_json::json;

use super::{assert_refused, assert_unsupported, client_without};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Nothing {}

fn clock() -> Tool {
    Tool::new("clock", "Tells the time.", async |_: Nothing, _| Ok("noon"))
}

async fn replies(thread: &Thread) -> Vec<String> {
    let items = thread.items().ascending().all().await.unwrap();
    let messages = items.iter().filter_map(|row| row.item.agent_message());
    messages.map(|message| message.text.clone()).collect()
}

scenarios! {
    async fn a_thread_starts_with_everything_that_it_is_given(world: World) {
        world.fake.require("a stubbed provider and model");
        let thread = world.client().await.threads().start()
            .user_id("me")
            .channel("my-app")
            .cwd("/workspace/app")
            .workspace_roots(["/workspace/app", "/workspace/lib"])
            .context("app.page", "Settings")
            .approval_policy(ApprovalPolicy::AutoApprove)
            .mode(ThreadMode::Plan)
            .model(ModelSettings::new().provider("acme").model("large").speed(Speed::Fast))
            .configure(|config| config.agent_instructions = Some("Be brief.".into()))
            .await.unwrap();

        let stored = world.fake.thread(thread.id()).unwrap();
        let mut snapshot = (*thread.snapshot()).clone();
        // Only a response has the path of the thread's file.
        snapshot.path = None;
        assert_eq!(snapshot, stored);
        assert_eq!((stored.user_id.as_deref(), &*stored.origin_channel), (Some("me"), "my-app"));
        assert_eq!(stored.cwd, "/workspace/app");
        assert_eq!(stored.runtime_workspace_roots, ["/workspace/app", "/workspace/lib"]);
        assert_eq!(world.fake.bound_context(thread.id())["app.page"], "Settings");
        let mut configuration = stored.configuration.unwrap();
        // A default that only 0.5.9 has.
        configuration.context_window = None;
        assert_eq!(json!(configuration), json!({
            "approvalPolicy": "autoApprove", "mode": "plan", "agentInstructions": "Be brief.",
            "providerId": "acme", "model": "large", "speed": "fast",
            "cwd": "/workspace/app", "runtimeWorkspaceRoots": ["/workspace/app", "/workspace/lib"],
            "overrideBasePrompt": false, "useToolProfileOnly": false,
            "reasoning": { "effort": "medium", "enabled": false, "output": "full" },
        }));
    }

    async fn a_resume_keeps_tools_and_context_unless_told_to_clear_them(world: World) {
        let threads = world.client().await.threads();
        let thread = threads.start().tool(clock()).context("page", "Home").await.unwrap();
        let id = thread.id();
        let bound = || (world.fake.bound_tools(id).len(), world.fake.bound_context(id).len());

        let resumed = threads.resume(id).cwd("/workspace/other").await.unwrap();
        assert_eq!((bound(), &*resumed.snapshot().cwd), ((1, 1), "/workspace/other"));
        threads.resume(id).clear_context().await.unwrap();
        assert_eq!(bound(), (1, 0));
        threads.resume(id).clear_tools().await.unwrap();
        assert_eq!(bound(), (0, 0));
    }

    async fn reading_a_thread_opens_no_feed_and_a_run_on_it_does(world: World) {
        let id = world.fake.seed(ThreadSeed::new("me")).await;
        let thread = world.client().await.threads().get(&id).await.unwrap();
        assert_eq!(world.fake.feed_count(&id), 0);

        world.fake.script(Turn::new().say("Here."));
        assert_eq!(thread.run("Hello?").await.unwrap().text(), "Here.");
    }

    async fn a_list_is_filtered_by_user_channel_and_text_newest_first(world: World) {
        let bot = SessionIdentity::builder().channel_name("bot").user_id("me").build();
        world.fake.seed(ThreadSeed::new("me").name("Budget")).await;
        world.fake.seed(ThreadSeed::with_identity(bot).name("Holiday")).await;
        world.fake.seed(ThreadSeed::new("you").name("Yours")).await;
        let mine = world.client().await.threads().list().user_id("me");

        for (list, expected) in [
            (mine.clone(), &["Holiday", "Budget"][..]),
            (mine.clone().channel("bot"), &["Holiday"]),
            (mine.clone().query("budg"), &["Budget"]),
            (mine.whole_workspace(), &["Yours", "Holiday", "Budget"]),
        ] {
            let rows = list.all().await.unwrap();
            assert_eq!(Vec::from_iter(rows.into_iter().filter_map(|it| it.display_name)), expected);
        }
    }

    async fn get_or_create_binds_tools_to_the_newest_thread_of_its_channel(world: World) {
        world.fake.seed(ThreadSeed::new("me")).await;
        let newest = world.fake.seed(ThreadSeed::new("me")).await;
        world.fake.seed(ThreadSeed::with_identity(SessionIdentity::builder().channel_name("other-app").user_id("me").build())).await;
        world.fake.script(Turn::new().call_tool("clock", json!({})).say_answer());

        let threads = world.client().await.threads();
        let thread = threads.get_or_create().user_id("me").tool(clock()).await.unwrap();

        assert_eq!(thread.id(), &newest);
        assert_eq!(thread.run("When?").await.unwrap().text(), "noon");
    }

    async fn get_or_create_for_one_user_does_not_wait_for_another(world: World) {
        let (threads, gate) = (world.client().await.threads(), Gate::new());
        world.fake.fault(On::request::<ThreadStart>().hold(&gate));
        let slow = tokio::spawn(threads.get_or_create().user_id("slow").into_future());
        gate.reached().await;

        let quick = threads.get_or_create().user_id("quick").await.unwrap();

        gate.open();
        assert_ne!(slow.await.unwrap().unwrap().id(), quick.id());
    }

    async fn get_or_create_never_hands_out_a_stored_thread_as_an_ephemeral_one(world: World) {
        world.fake.seed(ThreadSeed::new("me")).await;
        let open = world.client().await.threads().get_or_create().user_id("me").ephemeral();

        assert_refused(open.await, ErrorKind::InvalidInput, "ephemeral");
    }

    async fn a_fork_copies_history_up_to_a_point_and_then_goes_its_own_way(world: World) {
        let id = world.fake.seed(ThreadSeed::new("me").turn("1?", "one").turn("2?", "two")).await;
        let source = world.client().await.threads().get(&id).await.unwrap();
        let point = ThreadForkPoint::new(&world.fake.turns(&id)[0].id);
        world.fake.script(Turn::new().call_tool("clock", json!({})).say_answer());

        let whole = source.fork().await.unwrap();
        let early = source.fork().at(point).tool(clock()).await.unwrap();
        early.run("When?").await.unwrap();

        assert_eq!(replies(&whole).await, ["one", "two"]);
        assert_eq!(replies(&early).await, ["one", "noon"]);
        assert_eq!(replies(&source).await, ["one", "two"]);
    }

    async fn an_ephemeral_fork_runs_with_its_own_configuration(world: World) {
        let config = ThreadConfiguration::default().with_mode(ThreadMode::Plan);
        let fork = world.thread().await.fork().configuration(config).ephemeral().await.unwrap();
        world.fake.script(Turn::new().say("A plan."));

        assert_eq!(fork.run("Plan it.").await.unwrap().text(), "A plan.");
        assert_eq!(fork.snapshot().configuration.as_ref().unwrap().mode, Some(ThreadMode::Plan));
        assert_eq!(fork.items().all().await.unwrap_err().kind(), ErrorKind::Unsupported);
    }

    async fn a_thread_runs_again_once_it_is_unarchived(world: World) {
        let thread = world.thread().await;
        thread.archive().await.unwrap();
        let error = thread.run("Hello?").await.unwrap_err();
        assert_eq!(error.server_error().unwrap().code, ErrorCode::THREAD_NOT_ACTIVE);

        thread.unarchive().await.unwrap();
        world.fake.script(Turn::new().say("Back."));
        assert_eq!(thread.run("Hello?").await.unwrap().text(), "Back.");
    }

    async fn what_the_server_does_not_declare_is_unsupported(world: World) {
        let id = &world.fake.seed(ThreadSeed::new("me")).await;
        let without = async |capability| client_without(&world, capability).await.threads();

        assert_unsupported(without("threadFork").await.fork(id).await, "forking");
        let resume = without("dynamicToolRebind").await.resume(id).tool(clock());
        assert_unsupported(resume.await, "binding tools");
        let start = without("runtimeAdditionalContext").await.start().context("page", "Home");
        assert_unsupported(start.await, "additional context");
        let thread = without("modeSwitch").await.get(id).await.unwrap();
        assert_unsupported(thread.set_mode(ThreadMode::Plan).await, "mode");
        let thread = without("configOverride").await.get(id).await.unwrap();
        assert_unsupported(thread.update_model(ModelSettings::new()).await, "configuration");
        assert_eq!(world.fake.threads().len(), 1);
    }
}

scenarios! { on [v0_5_memory v0_5_stdio v0_5_websocket]
    async fn a_paused_thread_is_passed_over_by_get_or_create_and_woken_by_resume(world: World) {
        let paused = world.fake.seed(ThreadSeed::new("me").status(ThreadStatus::Paused)).await;
        let threads = world.client().await.threads();

        assert_ne!(threads.get_or_create().user_id("me").await.unwrap().id(), &paused);
        assert_eq!(threads.resume(paused).await.unwrap().snapshot().status, ThreadStatus::Active);
    }
}
