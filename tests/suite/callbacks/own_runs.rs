//! Prompt handlers that are restricted to their client's runs.

use dotcraft_client::{Client, Handlers};
use dotcraft_testkit::{Approval, Gate, On, SubAgent, Turn};
use dotcraft_wire::{ApprovalDecision, methods::TurnStart};
use tokio::time::{Duration, sleep};

use crate::world::World;

async fn connect_accepting(world: &World) -> Client {
    let client = world.client().await;
    let handlers = Handlers::new().on_approval(|_| async { ApprovalDecision::Accept });
    client.add_handlers(handlers.own_runs_only()).unwrap();
    client
}

fn create_asking_turn() -> Turn {
    Turn::new()
        .ask_approval(Approval::shell("make"))
        .say_answer()
}

scenarios! { on [v0_9_memory v0_28_memory]
    async fn a_restricted_handler_ignores_another_clients_turn(world: World) {
        world.fake.script(create_asking_turn());
        let start = world.client().await.threads().start().on_approval(|_| async {
            sleep(Duration::from_secs(60)).await;
            ApprovalDecision::Decline
        });
        let owner = start.await.unwrap();
        let _follower = connect_accepting(&world).await.threads().resume(owner.id()).await.unwrap();

        assert_eq!(owner.run("Go.").await.unwrap().text(), "decline");
    }

    async fn a_restricted_handler_answers_for_sub_agents_and_woken_turns(world: World) {
        let gate = Gate::new();
        let work = Turn::new().wait(&gate).ask_approval(Approval::shell("test")).say_answer();
        let sub_agent = SubAgent::new("tests", "Test.", work).on_finish(create_asking_turn());
        world.fake.script(Turn::new().spawn(sub_agent));
        let thread = connect_accepting(&world).await.threads().start().await.unwrap();
        let run = thread.run("Go.").start().await.unwrap();
        sleep(Duration::from_secs(60)).await;
        gate.open();

        let result = run.await.unwrap();

        assert_eq!([result.sub_agents()[0].result().text(), result.final_answer()], ["accept"; 2]);
    }

    async fn a_restricted_handler_gets_a_prompt_that_precedes_the_response(world: World) {
        world.fake.script(create_asking_turn());
let gate = Gate::new();
        world.fake.fault(On::response::<TurnStart>().hold(&gate));
        let thread = connect_accepting(&world).await.threads().start().await.unwrap();

        let run = tokio::spawn(thread.run("Go.").into_future());

        sleep(Duration::from_secs(5)).await;
        gate.open();

        assert_eq!(run.await.unwrap().unwrap().text(), "accept");
    }
}
