//! A job survives an outage and a crash of the application.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, SubAgent, Turn};
use serde_json::json;
use tokio::time::sleep;

use super::{HOUR, MINUTE, SECOND};

job_scenarios! {
    async fn a_turn_that_was_woken_during_an_outage_is_found(world: World) {
        let (thread, gate) = (world.thread().await, world.script_job());
        let run = thread.run("Delegate.").auto_rejoin().start().await.unwrap();
        sleep(SECOND).await;

        world.fake.refuse_connections();
        world.fake.disconnect_all();
        gate.open();
        sleep(MINUTE).await;
        world.fake.accept_connections();

        assert_eq!(run.await.unwrap().text(), "Started.\n\n42");
    }

    async fn an_error_names_the_turn_from_which_to_rejoin_the_job(world: World) {
        let (thread, gate) = (world.thread().await, world.script_job());
        let run = thread.run("Delegate.").start().await.unwrap();
        sleep(SECOND).await;
        world.fake.disconnect_all();
        let error = run.await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Disconnected);

        let rejoined = thread.rejoin(error.turn_id().unwrap()).start().await.unwrap();
        sleep(MINUTE).await;
        gate.open();

        assert_eq!(rejoined.await.unwrap().text(), "Started.\n\n42");
    }

    async fn a_key_finds_a_job_in_progress_and_a_finished_one(world: World) {
        let (crashed, gate) = (world.thread().await, world.script_job());
        crashed.run("Delegate.").key("job").start().await.unwrap();
        sleep(SECOND).await;
        crashed.client().close().await;
        let thread = world.client().await.threads().resume(crashed.id()).await.unwrap();

        let run = thread.run("Delegate.").key("job").start().await.unwrap();
        sleep(HOUR).await;
        gate.open();
        assert_eq!(run.await.unwrap().text(), "Started.\n\n42");

        world.fake.script(Turn::new().say("Unrelated."));
        thread.run("Something else.").await.unwrap();
        let stored = thread.run("Delegate.").key("job").await.unwrap();
        assert_eq!((stored.text(), stored.is_stored()), ("Started.\n\n42", true));
    }

    async fn a_typed_run_that_finds_its_key_serves_the_submission(world: World) {
        let (crashed, gate) = (world.thread().await, Gate::new());
        let helper = SubAgent::new("helper", "Count.", Turn::new().wait(&gate))
            .on_finish(Turn::new().submit(json!(42)));
        world.fake.script(Turn::new().spawn(helper));
        crashed.run("Count.").key("job").output::<u32>().start().await.unwrap();
        sleep(SECOND).await;
        crashed.client().close().await;
        let thread = world.client().await.threads().resume(crashed.id()).await.unwrap();
        let run = thread.run("Count.").key("job").output::<u32>().start().await.unwrap();
        sleep(SECOND).await;

        gate.open();

        let output = run.await.unwrap();
        let call = output.result().items().iter().find_map(|it| it.dynamic_tool_call());
        assert_eq!((*output.value(), call.unwrap().success), (42, Some(true)));
    }

    async fn a_sub_agent_that_a_restart_ends_fails_the_run(world: World) {
        let thread = world.thread().await;
        world.script_job();
        let run = thread.run("Delegate.").auto_rejoin().start().await.unwrap();
        sleep(SECOND).await;

        world.fake.restart();

        let error = run.await.unwrap_err();
        assert_eq!(error.code(), "job_incomplete");
        assert!(error.to_string().contains("/root/helper"), "{error}");
    }
}
