//! A fork has the tools of its source.

use dotcraft_client::{Thread, Tool};
use dotcraft_testkit::Turn;
use serde_json::json;

use crate::world::World;

fn create_tool(name: &str, output: &'static str) -> Tool {
    Tool::new(name, "Looks up.", move |(), _| async move { Ok(output) })
}

async fn call_lookup(world: &World, thread: &Thread) -> String {
    world
        .fake
        .script(Turn::new().call_tool("lookup", json!({})).say_answer());
    thread.run("Go.").await.unwrap().text().to_owned()
}

async fn start_thread_with_tool(world: &World) -> Thread {
    let start = world.client().await.threads().start();
    start.tool(create_tool("lookup", "source")).await.unwrap()
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_fork_keeps_the_tools_of_its_source_after_that_is_dropped(world: World) {
        let source = start_thread_with_tool(&world).await;

        let fork = source.fork().await.unwrap();
        drop(source);

        assert_eq!(call_lookup(&world, &fork).await, "source");
    }

    async fn the_tools_given_to_a_fork_replace_those_of_its_source(world: World) {
        let source = start_thread_with_tool(&world).await;

        let fork = source.fork().tool(create_tool("lookup", "fork")).await.unwrap();

        assert_eq!(call_lookup(&world, &fork).await, "fork");
        assert_eq!(call_lookup(&world, &source).await, "source");
    }
}
