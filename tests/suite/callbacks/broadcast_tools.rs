//! From 0.24.0, a tool call goes to every client that follows its thread, and is sent again after a
//! resume.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use dotcraft_client::{Client, RunEvent, Thread, Tool};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    ThreadForkParams, ThreadId,
    methods::{ItemToolCall, ThreadFork, TurnStart},
};
use futures_util::TryStreamExt;
use serde_json::json;
use tokio::time::sleep;

use crate::world::World;

const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(3600);

/// A client whose thread has a `lookup` tool, which returns "found" once `gate` opens.
struct ToolOwner {
    client: Client,
    thread: Thread,
    gate: Gate,
    call_count: Arc<AtomicUsize>,
}

impl ToolOwner {
    async fn start(world: &World) -> Self {
        let (client, gate) = (world.client().await, Gate::new());
        let call_count = Arc::<AtomicUsize>::default();
        let state = (gate.clone(), call_count.clone());
        let tool = Tool::with_state(
            "lookup",
            "Looks up.",
            state,
            |(gate, count), (), _| async move {
                count.fetch_add(1, SeqCst);
                gate.pass().await;
                Ok("found")
            },
        );
        let thread = client.threads().start().tool(tool).await.unwrap();
        world.fake.script_by_default(create_calling_turn("lookup"));
        Self {
            client,
            thread,
            gate,
            call_count,
        }
    }

    fn call_count(&self) -> usize {
        self.call_count.load(SeqCst)
    }
}

fn create_calling_turn(tool: &str) -> Turn {
    Turn::new().call_tool(tool, json!({})).say_answer()
}

fn create_tool(name: &str, output: &'static str) -> Tool {
    Tool::new(name, "Looks up.", move |(), _| async move { Ok(output) })
}

async fn resume_on_new_client(world: &World, thread: &ThreadId) -> Thread {
    world.client().await.threads().resume(thread).await.unwrap()
}

scenarios! { on [v0_28_memory]
    async fn a_second_follower_declines_and_the_owners_result_counts(world: World) {
        let owner = ToolOwner::start(&world).await;
        let follower = resume_on_new_client(&world, owner.thread.id()).await;
        let _view = follower.view().await.unwrap();

        for thread in [&owner.thread, &follower] {
            let run = thread.run("Go.").start().await.unwrap();
            sleep(SECOND).await;
            owner.gate.open();
            assert_eq!(run.await.unwrap().text(), "found");
        }
        assert!(world.fake.replies::<ItemToolCall>()[0].is_err());
    }

    async fn a_follower_that_comes_and_goes_during_a_call_does_not_end_it(world: World) {
        let owner = ToolOwner::start(&world).await;
        let run = owner.thread.run("Go.").start().await.unwrap();
        owner.gate.reached().await;

        drop(resume_on_new_client(&world, owner.thread.id()).await);
        let _follower = resume_on_new_client(&world, owner.thread.id()).await;
        sleep(HOUR).await;
        owner.gate.open();

        assert_eq!(run.await.unwrap().text(), "found");
    }

    async fn a_client_that_reconnects_in_its_own_turn_leaves_a_slow_tool_to_its_owner(world: World) {
        let owner = ToolOwner::start(&world).await;
        let follower = resume_on_new_client(&world, owner.thread.id()).await;
        let run = follower.run("Go.").auto_rejoin().start().await.unwrap();
        sleep(SECOND).await;

        world.fake.connections()[1].disconnect();
        sleep(HOUR).await;
        owner.gate.open();

        assert_eq!(run.await.unwrap().text(), "found");
    }

    async fn a_tool_that_runs_through_a_disconnect_runs_once(world: World) {
        let owner = ToolOwner::start(&world).await;
        let run = owner.thread.run("Go.").auto_rejoin().start().await.unwrap();
        owner.gate.reached().await;

        for _ in 0..2 {
            world.fake.disconnect_all();
            sleep(HOUR).await;
        }
        owner.gate.open();

        let result = run.await.unwrap();
        assert_eq!((result.text(), result.tools_lost(), owner.call_count()), ("found", false, 1));
    }

    async fn a_result_from_the_outage_answers_the_replayed_call(world: World) {
        let owner = ToolOwner::start(&world).await;
        let run = owner.thread.run("Go.").auto_rejoin().start().await.unwrap();
        owner.gate.reached().await;

        world.fake.refuse_connections();
        world.fake.disconnect_all();
        sleep(SECOND).await;
        owner.gate.open();
        sleep(SECOND).await;
        world.fake.accept_connections();

        assert_eq!((run.await.unwrap().text(), owner.call_count()), ("found", 1));
    }

    async fn a_result_that_was_lost_with_its_connection_is_sent_again(world: World) {
        let owner = ToolOwner::start(&world).await;
        let run = owner.thread.run("Go.").auto_rejoin().start().await.unwrap();
        owner.gate.reached().await;

        world.fake.connection().await.go_silent();
        owner.gate.open();
        sleep(SECOND).await;
        world.fake.disconnect_all();

        assert_eq!((run.await.unwrap().text(), owner.call_count()), ("found", 1));
    }

    async fn a_tool_whose_turn_has_ended_during_the_outage_is_cancelled(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let tool = Tool::with_state("lookup", "Looks up.", gate.clone(), |gate, (), context| async move {
            tokio::spawn(async move {
                context.cancellation.cancelled().await;
                gate.open();
            });
            std::future::pending::<Result<(), dotcraft_client::ToolError>>().await
        });
        let thread = client.threads().start().tool(tool).await.unwrap();
        world.fake.script(create_calling_turn("lookup"));
        let _run = thread.run("Go.").start().await.unwrap();
        sleep(SECOND).await;

        world.fake.restart();

        gate.pass().await;
    }

    async fn a_replayed_call_that_nobody_can_answer_does_not_hang_our_run(world: World) {
        let crashed = ToolOwner::start(&world).await;
        crashed.thread.run("Go.").key("job").start().await.unwrap();
        crashed.gate.reached().await;
        crashed.client.close().await;
        let thread = resume_on_new_client(&world, crashed.thread.id()).await;
        sleep(SECOND).await;

        let result = thread.run("Go.").key("job").timeout(HOUR).await.unwrap();

        assert_ne!(result.text(), "found");
    }

    async fn a_follower_that_leaves_does_not_fail_a_replayed_call(world: World) {
        let owner = ToolOwner::start(&world).await;
        let follower = resume_on_new_client(&world, owner.thread.id()).await;
        world.fake.fault(On::response::<ItemToolCall>().disconnect());
        follower.run("Go.").await.unwrap_err();
        sleep(5 * SECOND).await;

        drop(follower);
        sleep(SECOND).await;
        owner.gate.open();

        let turn = world.fake.turns(owner.thread.id()).remove(0);
        assert_eq!(owner.thread.rejoin(turn.id).await.unwrap().text(), "found");
    }

    async fn lost_input_does_not_delay_the_tool_in_another_clients_turn(world: World) {
        let owner = ToolOwner::start(&world).await;
        let follower = resume_on_new_client(&world, owner.thread.id()).await;
        owner.gate.open();
        world.fake.fault(On::request::<TurnStart>().disconnect());
        owner.thread.run("Lost.").await.unwrap_err();

        let result = follower.run("Go.").timeout(10 * SECOND).await.unwrap();

        assert_eq!(result.text(), "found");
    }

    async fn an_owner_that_closes_does_not_hang_another_clients_run(world: World) {
        let owner = ToolOwner::start(&world).await;
        let follower = resume_on_new_client(&world, owner.thread.id()).await;
        let run = follower.run("Go.").timeout(HOUR).start().await.unwrap();
        owner.gate.reached().await;

        owner.client.close().await;

        assert_ne!(run.await.unwrap().text(), "found");
    }

    async fn tools_are_not_lost_by_a_reconnection_before_the_call(world: World) {
        let (owner, call) = (ToolOwner::start(&world).await, Gate::new());
        owner.gate.open();
        world.fake.script(Turn::new().wait(&call).call_tool("lookup", json!({})).say_answer());
        let run = owner.thread.run("Go.").auto_rejoin().stream().await.unwrap();
        let handle = run.handle();

        world.fake.disconnect_all();
        sleep(HOUR).await;
        call.open();

        let events: Vec<_> = run.try_collect().await.unwrap();
        assert!(!events.iter().any(|event| matches!(event, RunEvent::ToolsLost)));
        let result = handle.await.unwrap();
        assert_eq!((result.text(), result.tools_lost()), ("found", false));
    }

    async fn tools_are_lost_if_a_call_has_failed_during_the_outage(world: World) {
        let (owner, call, end) = (ToolOwner::start(&world).await, Gate::new(), Gate::new());
        world.fake.script(Turn::new().wait(&call).call_tool("lookup", json!({})).wait(&end));
        let run = owner.thread.run("Go.").auto_rejoin().start().await.unwrap();

        world.fake.refuse_connections();
        world.fake.disconnect_all();
        sleep(SECOND).await;
        call.open();
        end.reached().await;
        world.fake.accept_connections();
        sleep(HOUR).await;
        end.open();

        assert!(run.await.unwrap().tools_lost());
    }

    async fn tools_are_declared_at_once_during_a_turn(world: World) {
        let owner = ToolOwner::start(&world).await;
        let run = owner.thread.run("Go.").start().await.unwrap();
        owner.gate.reached().await;

        owner.thread.add_tool(create_tool("other", "")).await.unwrap();

        assert_eq!(world.fake.bound_tools(owner.thread.id()).len(), 2);
        owner.gate.open();
        assert_eq!(run.await.unwrap().text(), "found");
    }

    async fn the_owner_answers_in_a_fork_that_another_client_has_made(world: World) {
        let owner = ToolOwner::start(&world).await;
        owner.gate.open();
        let other = world.client().await;
        let forked = other.call::<ThreadFork>(ThreadForkParams::new(owner.thread.id())).await;
        let fork = other.threads().resume(forked.unwrap().thread.unwrap().id).await.unwrap();

        assert_eq!(fork.run("Go.").await.unwrap().text(), "found");
    }
}
