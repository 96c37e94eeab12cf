//! A sub-agent has the tools and handlers of the thread that spawned it.

use std::{future::pending, time::Duration};

use dotcraft_client::Thread;
use dotcraft_testkit::{Approval, Gate, On, Turn};
use dotcraft_wire::{
    ApprovalDecision,
    methods::{SubagentChildrenList, ThreadRead, ThreadStarted},
};
use serde_json::json;
use tokio::time::sleep;

use crate::{connection::lookup_tool, world::World};

const SECOND: Duration = Duration::from_secs(1);

fn delegates(child: Turn) -> Turn {
    Turn::new().sub_agent("Help.", child).say_answer()
}

fn looks_up() -> Turn {
    Turn::new().call_tool("lookup", json!({})).say_answer()
}

fn asks_approval() -> Turn {
    Turn::new()
        .ask_approval(Approval::shell("make"))
        .say_answer()
}

async fn accepting(world: &World) -> Thread {
    let start = world.client().await.threads().start();
    start
        .on_approval(|_| async { ApprovalDecision::Accept })
        .await
        .unwrap()
}

async fn undecided(world: &World) -> Thread {
    let start = world.client().await.threads().start();
    start
        .on_approval(|_| pending::<ApprovalDecision>())
        .await
        .unwrap()
}

fn feeds(world: &World) -> usize {
    world
        .fake
        .threads()
        .iter()
        .map(|it| world.fake.feed_count(&it.id))
        .sum()
}

scenarios! { on [v0_9_memory v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]
    async fn a_sub_agent_at_any_depth_calls_the_tools_that_it_inherits(world: World) {
        let thread = world.client().await.threads().start().tool(lookup_tool()).await.unwrap();
        world.fake.script(delegates(looks_up())).script(delegates(delegates(looks_up())));

        for _ in 0..2 {
            assert_eq!(thread.run("Go.").await.unwrap().text(), "found");
        }
    }

    async fn a_sub_agent_that_was_not_announced_is_looked_up(world: World) {
        let thread = world.client().await.threads().start().tool(lookup_tool()).await.unwrap();
        world.fake.script(delegates(looks_up())).fault(On::notification::<ThreadStarted>().always().discard());

        assert_eq!(thread.run("Go.").await.unwrap().text(), "found");
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn the_approval_of_a_sub_agent_that_was_not_announced_is_answered(world: World) {
        world.fake.disable_timeouts().script(delegates(asks_approval()));
        world.fake.fault(On::notification::<ThreadStarted>().always().discard());

        assert_eq!(accepting(&world).await.run("Go.").await.unwrap().text(), "accept");
    }

    async fn sub_agents_that_began_during_an_outage_are_found_at_any_depth(world: World) {
        let (thread, gate) = (accepting(&world).await, Gate::new());
        // The first attempt to find them gets no answer.
        world.fake.fault(On::request::<SubagentChildrenList>().discard());
        let turn = Turn::new().wait(&gate).sub_agent("Help.", delegates(asks_approval()));
        world.fake.disable_timeouts().script(turn.say_answer());
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();
        let link = world.outage().await;
        gate.open();
        sleep(SECOND).await;

        link.open();

        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_handler_that_comes_after_the_sub_agent_is_asked(world: World) {
        world.fake.disable_timeouts().script_by_default(delegates(asks_approval()));
        for is_following in [false, true] {
            let (theirs, ours) = (undecided(&world).await, world.client().await.threads());
            let _held = match is_following {
                true => ours.resume(theirs.id()).await.unwrap(),
                false => ours.get(theirs.id()).await.unwrap(),
            };
            let run = theirs.run("Go.").start().await.unwrap();
            sleep(SECOND).await;

            let resume = ours.resume(theirs.id()).on_approval(|_| async { ApprovalDecision::Accept });
            let _resumed = resume.await.unwrap();

            assert_eq!(run.await.unwrap().text(), "accept");
        }
    }

    async fn a_thread_that_is_no_sub_agent_is_looked_up_only_once(world: World) {
        world.fake.script_by_default(asks_approval());
        let (theirs, _idle) = (accepting(&world).await, world.thread().await);

        for _ in 0..3 {
            theirs.run("Go.").await.unwrap();
            sleep(SECOND).await;
        }

        assert_eq!(world.fake.received::<ThreadRead>().len(), 1);
    }

    async fn a_sub_agents_approval_reaches_its_ancestors_handler_or_is_refused(world: World) {
        world.fake.disable_timeouts().script_by_default(delegates(asks_approval()));
        let handled = accepting(&world).await;
        let unhandled = handled.client().threads().start().await.unwrap();

        assert_eq!(handled.run("Go.").await.unwrap().text(), "accept");
        assert_eq!(unhandled.run("Go.").await.unwrap().text(), "decline");

        drop((handled, unhandled));
        sleep(SECOND).await;
        assert_eq!(feeds(&world), 0);
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_job_that_is_found_by_its_key_refuses_its_sub_agents_approval(world: World) {
        world.fake.script(delegates(asks_approval()));
        let crashed = undecided(&world).await;
        crashed.run("Go.").key("job").start().await.unwrap();
        sleep(SECOND).await;
        crashed.client().close().await;
        let thread = world.client().await.threads().resume(crashed.id()).await.unwrap();
        sleep(SECOND).await;

        assert_eq!(thread.run("Go.").key("job").await.unwrap().text(), "decline");
    }

    async fn the_approval_of_an_earlier_sub_agent_is_refused_if_our_turn_went_back_to_it(world: World) {
        world.fake.script(delegates(Turn::new()));
        let earlier = world.thread().await;
        earlier.run("First.").await.unwrap();
        let child = world.fake.threads().into_iter().find(|it| it.id != *earlier.id()).unwrap();
        earlier.client().close().await;
        let thread = world.client().await.threads().resume(earlier.id()).await.unwrap();
        world.fake.script(Turn::new().hang()).script(asks_approval());
        let _run = thread.run("Second.").start().await.unwrap();

        // This plays the server's part, which gives the sub-agent its next task.
        let tasks = world.client().await.threads().resume(child.id);
        let tasks = tasks.on_approval(|_| pending::<ApprovalDecision>()).await.unwrap();

        assert_eq!(tasks.run("Next task.").await.unwrap().text(), "decline");
    }
}
