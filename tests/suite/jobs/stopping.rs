//! A stop ends the whole job.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{On, SubAgent, Turn};
use dotcraft_wire::{TurnStatus, methods::TurnInterrupt};
use serde_json::json;
use tokio::time::sleep;

use super::{HOUR, MINUTE, SECOND};
use crate::world::World;

/// A sub-agent that never ends, and whose parent never ends the turn that a stop wakes.
fn create_hanging_sub_agent(name: &str) -> SubAgent {
    SubAgent::new(name, "Help.", Turn::new().hang()).on_finish(Turn::new().hang())
}

fn script_hanging_job(world: &World) {
    let turn = Turn::new().spawn(create_hanging_sub_agent("helper"));
    world.fake.script(turn.say("Started."));
}

job_scenarios! {
    async fn a_deadline_ends_the_sub_agent_and_the_turn_that_it_wakes(world: World) {
        let thread = world.thread().await;
        script_hanging_job(&world);

        let error = thread.run("Delegate.").timeout(MINUTE).await.unwrap_err();

        assert_eq!((error.kind(), error.stop_unconfirmed()), (ErrorKind::TimedOut, false));
        assert_eq!(world.count_running_turns(), 0);
        sleep(HOUR).await;
        assert_eq!(world.list_turn_statuses(&thread), [TurnStatus::Completed, TurnStatus::Cancelled]);
    }

    async fn a_stop_ends_sub_agents_at_any_depth(world: World) {
        let thread = world.thread().await;
        let outer = Turn::new().spawn(create_hanging_sub_agent("inner"));
        let outer = SubAgent::new("outer", "Help.", outer).on_finish(Turn::new().hang());
        let spawns = Turn::new().spawn(create_hanging_sub_agent("other")).spawn(outer);
        world.fake.script(spawns);
        let run = thread.run("Delegate.").start().await.unwrap();
        sleep(MINUTE).await;

        run.interrupt();

        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.stop_unconfirmed()), (ErrorKind::TurnCancelled, false));
        assert_eq!(world.count_running_turns(), 0);
        sleep(HOUR).await;
        assert_eq!(world.count_running_turns(), 0);
    }

    async fn a_stopped_job_fails_even_if_its_last_turn_completes(world: World) {
        let thread = world.thread().await;
        world.script_job();

        let error = thread.run("Delegate.").allow_failure().timeout(MINUTE).await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::TimedOut);
    }

    async fn a_value_from_a_stopped_job_is_no_result(world: World) {
        let thread = world.thread().await;
        let helper = SubAgent::new("helper", "Check.", Turn::new().hang())
            .on_finish(Turn::new().submit(json!(true)));
        world.fake.script(Turn::new().submit(json!(true)).spawn(helper));

        let error = thread.run("Is it safe?").timeout(MINUTE).output::<bool>().await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::TimedOut);
    }

    async fn a_stop_reaches_a_sub_agent_after_an_outage(world: World) {
        let thread = world.thread().await;
        script_hanging_job(&world);
        let run = thread.run("Delegate.").start().await.unwrap();
        sleep(SECOND).await;
        world.fake.refuse_connections();
        world.fake.disconnect_all();
        assert_eq!(run.result().await.unwrap_err().kind(), ErrorKind::Disconnected);

        run.interrupt();
        sleep(MINUTE).await;
        world.fake.accept_connections();
        sleep(HOUR).await;

        assert_eq!(world.count_running_turns(), 0);
    }

    async fn a_stop_that_is_refused_is_unconfirmed_and_repeated(world: World) {
        let thread = world.thread().await;
        script_hanging_job(&world);
        let refusal = world.fake.fault(On::request::<TurnInterrupt>().always().overload());

        let error = thread.run("Delegate.").timeout(MINUTE).await.unwrap_err();

        assert!(error.stop_unconfirmed(), "{error}");
        refusal.disarm();
        sleep(HOUR).await;
        assert_eq!(world.count_running_turns(), 0);
    }
}
