//! Tools and handlers whose state panics in `Drop`.

use dotcraft_client::{Handlers, Tool};
use dotcraft_testkit::Turn;
use dotcraft_wire::ApprovalDecision;
use serde_json::json;

struct PanicsOnDrop;

impl Drop for PanicsOnDrop {
    fn drop(&mut self) {
        panic!("the destructor panics");
    }
}

fn create_panicking_tool(name: &str) -> Tool {
    let state = PanicsOnDrop;
    Tool::new(name, "Looks up.", move |(), _| {
        let _state = &state;
        async { Ok("old") }
    })
}

fn create_panicking_handlers() -> Handlers {
    let state = PanicsOnDrop;
    Handlers::new().on_approval(move |_| {
        let _state = &state;
        async { ApprovalDecision::Decline }
    })
}

scenarios! { on [v0_5_memory v0_12_memory ..]
    async fn replacing_a_tool_that_panics_in_drop_succeeds(world: World) {
        let threads = world.client().await.threads();
        let thread = threads.start().tool(create_panicking_tool("lookup")).await.unwrap();
        let replacement = Tool::new("lookup", "Looks up.", |(), _| async { Ok("new") });

        let resumed = threads.resume(thread.id()).tool(replacement).await.unwrap();

        world.fake.script(Turn::new().call_tool("lookup", json!({})).say_answer());
        assert_eq!(resumed.run("Go.").await.unwrap().text(), "new");
        assert_eq!(world.fake.connection_attempts(), 1);
    }

    async fn dropping_a_thread_whose_callbacks_panic_in_drop_affects_no_other_thread(world: World) {
        let threads = world.client().await.threads();
        let other = threads.start().await.unwrap();
        let start = threads.start().tool(create_panicking_tool("first"));
        let thread = start.tool(create_panicking_tool("second")).await.unwrap();
        thread.add_handlers(create_panicking_handlers()).unwrap();

        drop(thread);

        world.fake.script(Turn::new().say("Done."));
        assert_eq!(other.run("Go.").await.unwrap().text(), "Done.");
    }
}
