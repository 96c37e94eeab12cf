//! The first programs that users run.

#[expect(dead_code, reason = "the example has its own `main`")]
#[path = "../../crates/dotcraft-client/examples/quickstart.rs"]
mod quickstart;
#[expect(dead_code, reason = "the example has its own `main`")]
#[path = "../../crates/dotcraft-client/examples/tools.rs"]
mod tools;
#[expect(dead_code, reason = "the tutorial has its own `main`")]
mod tutorial {
    include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
}

use dotcraft_testkit::Turn;

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn the_quickstart_prints_the_reply(world: World) {
        world.fake.script(Turn::new().say("Hello, Rust."));
        let mut printed = Vec::new();

        quickstart::greet(&world.client().await, &mut printed).await.unwrap();

        assert_eq!(printed, b"Hello, Rust.\n");
    }

    async fn the_tools_example_gets_its_tool_called(world: World) {
        world.fake.script(tools::agent());

        let result = tools::ask(&world.client().await).await.unwrap();

        assert_eq!(result.text(), "Ticket 7 is open.");
    }
}
