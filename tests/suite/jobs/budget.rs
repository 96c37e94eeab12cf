//! A job's usage, and the budget that limits it.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, SubAgent, Turn};
use dotcraft_wire::{TokenUsageInfo, TurnStatus};
use tokio::time::sleep;

use super::{HOUR, MINUTE, SECOND, create_sub_agent};

/// A turn of `call_count` model calls, each of which takes a second and 100 tokens.
fn spend(call_count: usize) -> Turn {
    (0..call_count).fold(Turn::new(), |turn, _| {
        end_model_response(turn.pause(SECOND).report_usage(90, 10))
    })
}

/// A model reports its usage at the end of a response, which a call without an effect brings about.
fn end_model_response(turn: Turn) -> Turn {
    match crate::world::is_real_server() {
        true => turn.run_tool("GetGoal", serde_json::json!({}), ""),
        false => turn,
    }
}

fn get_total(usage: Option<&TokenUsageInfo>) -> i64 {
    usage.unwrap().total_tokens.unwrap()
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_budget_stops_a_turn(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(100));

        let error = thread.run("Go.").token_budget(250).allow_failure().await.unwrap_err();

        assert_eq!((error.kind(), get_total(error.usage())), (ErrorKind::BudgetExceeded, 300));
    }

    async fn a_budget_counts_a_sub_agent_that_works_during_the_turn(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(1).spawn(create_sub_agent("helper", spend(100))).hang());

        let error = thread.run("Go.").token_budget(450).await.unwrap_err();

        assert_eq!((error.kind(), get_total(error.usage())), (ErrorKind::BudgetExceeded, 500));
        assert_eq!(world.count_running_turns(), 0);
    }

    async fn a_budget_covers_the_reminders(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(2)).script(spend(100));

        let error = thread.run("Go.").token_budget(350).output::<u32>().await.unwrap_err();

        assert_eq!((error.kind(), get_total(error.usage())), (ErrorKind::BudgetExceeded, 400));
    }

    async fn a_spent_budget_sends_no_reminder(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(1));

        let error = thread.run("Go.").token_budget(100).output::<u32>().await.unwrap_err();

        assert_eq!((error.kind(), world.fake.turn_count(thread.id())), (ErrorKind::BudgetExceeded, 1));
    }

    async fn an_error_has_the_usage_of_a_running_turn(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(2).hang());

        let error = thread.run("Go.").idle_timeout(MINUTE).await.unwrap_err();

        assert_eq!((error.is_stall(), get_total(error.usage())), (true, 200));
    }
}

job_scenarios! {
    async fn usage_covers_the_job_and_no_inherited_turn(world: World) {
        let thread = world.thread().await;
        world.fake.script(spend(7));
        thread.run("Earlier.").await.unwrap();
        let helper = SubAgent::new("helper", "Help.", spend(3).report_cost(0.25).say("42"))
            .inherit_history(true)
            .on_finish(spend(2).report_cost(0.5));
        world.fake.script(spend(1).spawn(helper));

        let result = thread.run("Delegate.").token_budget(650).await.unwrap();

        assert_eq!(get_total(result.usage()), 600);
        let has_cost = world.since(dotcraft_testkit::Release::V0_23_0);
        assert_eq!(result.usage().unwrap().cost_usd, has_cost.then_some(0.75));
        let [helper] = result.sub_agents() else { panic!("{:?}", result.sub_agents()) };
        assert_eq!((helper.path(), helper.result().text()), (Some("/root/helper"), "42"));
        assert_eq!(get_total(helper.result().usage()), 300);
    }

    async fn a_budget_stops_sub_agents_that_outlive_the_turn(world: World) {
        let thread = world.thread().await;
        let outer = Turn::new().spawn(create_sub_agent("inner", spend(100)));
        let spawns = Turn::new().spawn(create_sub_agent("outer", outer));
        world.fake.script(spawns.spawn(create_sub_agent("other", spend(100))));

        let error = thread.run("Delegate.").token_budget(1000).await.unwrap_err();

        assert_eq!((error.kind(), get_total(error.usage())), (ErrorKind::BudgetExceeded, 1000));
        let sub_agents = error.result().unwrap().sub_agents();
        let cancelled = sub_agents.iter().filter(|it| *it.result().status() == TurnStatus::Cancelled);
        assert!(sub_agents.len() == 3 && cancelled.count() >= 2, "{sub_agents:?}");
        assert_eq!(world.count_running_turns(), 0);
    }

    async fn a_budget_is_settled_right_after_an_outage(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        let helper = create_sub_agent("helper", end_model_response(Turn::new().wait(&gate).report_usage(300, 0)).hang());
        world.fake.script(end_model_response(Turn::new().spawn(helper).wait(&gate).report_usage(300, 0)).hang());
        let run = thread.run("Delegate.").token_budget(500).auto_rejoin().start().await.unwrap();
        sleep(SECOND).await;

        world.fake.refuse_connections();
        world.fake.disconnect_all();
        gate.open();
        sleep(HOUR).await;
        world.fake.accept_connections();
        world.fake.connection().await;
        sleep(SECOND).await;

        assert!(run.is_finished());
        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::BudgetExceeded);
    }

    async fn a_run_can_end_with_its_first_turn(world: World) {
        let thread = world.thread().await;
        world.script_job();

        let result = thread.run("Delegate.").first_turn_only().timeout(MINUTE).await.unwrap();

        sleep(HOUR).await;
        assert_eq!((result.text(), world.count_running_turns()), ("Started.", 1));
    }
}
