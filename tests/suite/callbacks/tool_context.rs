//! What a tool knows about its caller: whose turn it is, and a weak handle to its thread.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use dotcraft_client::{Thread, Tool, ToolContext, ToolError, thread::WeakThread};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::methods::TurnStart;
use serde_json::json;
use tokio::time::sleep;

use crate::world::World;

const SECOND: Duration = Duration::from_secs(1);

fn create_calling_turn() -> Turn {
    Turn::new().call_tool("lookup", json!({})).say_answer()
}

/// Returns `name`, and whether the turn is its client's own.
fn create_tool(name: &'static str) -> Tool {
    Tool::new(
        "lookup",
        "Looks up.",
        move |(), context: ToolContext| async move { Ok(format!("{name} {}", context.is_own_turn)) },
    )
}

async fn start_thread(world: &World, tool: Tool) -> Thread {
    world.fake.script_by_default(create_calling_turn());
    world
        .client()
        .await
        .threads()
        .start()
        .tool(tool)
        .await
        .unwrap()
}

async fn run_to_text(thread: &Thread) -> String {
    thread.run("Go.").await.unwrap().text().to_owned()
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_28_memory]
    async fn the_context_says_whose_turn_it_is(world: World) {
        let thread = start_thread(&world, create_tool("a")).await;
        let other = world.client().await.threads().resume(thread.id()).await.unwrap();

        assert_eq!(run_to_text(&thread).await, "a true");
        assert_eq!(run_to_text(&other).await, "a false");
    }

    async fn a_restricted_tool_runs_only_in_its_own_clients_turns(world: World) {
        let thread = start_thread(&world, create_tool("a").own_runs_only()).await;
        let other = world.client().await.threads().resume(thread.id()).await.unwrap();

        assert_eq!(run_to_text(&thread).await, "a true");
        assert_ne!(run_to_text(&other).await, "a false");
    }

    async fn a_call_that_overtakes_the_response_to_its_input_is_in_our_turn(world: World) {
        let (thread, gate) = (start_thread(&world, create_tool("a").own_runs_only()).await, Gate::new());
        world.fake.fault(On::response::<TurnStart>().hold(&gate));

        let (text, ()) = tokio::join!(run_to_text(&thread), async {
            sleep(SECOND).await;
            gate.open();
        });

        assert_eq!(text, "a true");
    }

    async fn a_tool_that_keeps_its_weak_handle_is_freed_with_the_thread(world: World) {
        let handle = Arc::new(OnceLock::<WeakThread>::new());
        let tool = Tool::with_state("lookup", "Looks up.", handle.clone(), |handle, (), context: ToolContext| async move {
            let thread = handle.get_or_init(|| context.thread()).upgrade().ok_or("no thread")?;
            Ok::<_, ToolError>(thread.id().to_string())
        });
        let thread = start_thread(&world, tool).await;
        let (client, id, weak) = (thread.client().clone(), thread.id().clone(), thread.downgrade());
        assert_eq!(run_to_text(&thread).await, id.as_str());
        assert!(weak.upgrade().is_some());

        drop(thread);
        sleep(SECOND).await;

        assert!(weak.upgrade().is_none() && handle.get().unwrap().upgrade().is_none());
        assert_eq!((Arc::strong_count(&handle), world.fake.feed_count(&id)), (1, 0));
        drop(client);
        sleep(SECOND).await;
        assert!(world.fake.connections().is_empty());
    }
}

scenarios! { on [v0_28_memory]
    async fn replicas_with_a_restricted_tool_each_answer_their_own_runs(world: World) {
        let first = start_thread(&world, create_tool("a").own_runs_only()).await;
        let resume = world.client().await.threads().resume(first.id());
        let second = resume.tool(create_tool("b").own_runs_only()).await.unwrap();

        assert_eq!(run_to_text(&first).await, "a true");
        assert_eq!(run_to_text(&second).await, "b true");
    }

    async fn the_call_of_a_sub_agent_of_our_turn_is_ours(world: World) {
        let thread = start_thread(&world, create_tool("a").own_runs_only()).await;
        world.fake.script(Turn::new().sub_agent("Help.", create_calling_turn()).say_answer());

        assert_eq!(run_to_text(&thread).await, "a true");
    }
}
