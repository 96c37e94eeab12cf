//! A thread's tools work in every turn that begins while it has a handle.

use dotcraft_client::RunEvent;
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::methods::{ThreadRead, ThreadResume, ThreadSubscribe};
use futures_util::TryStreamExt;
use serde_json::json;
use tokio::time::sleep;

use super::SECOND;
use crate::{
    connection::{cut, lookup_tool, restore},
    world::builder,
};

fn looks_up(after: &Gate) -> Turn {
    Turn::new()
        .wait(after)
        .call_tool("lookup", json!({}))
        .say_answer()
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn opening_a_thread_again_leaves_its_running_turn_the_tools(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let open = || client.threads().get_or_create().tool(lookup_tool());
        let run = world.begin(&open().await.unwrap(), "Go.", looks_up(&gate)).await;

        let again = open().await.unwrap();
        gate.open();

        let result = run.await.unwrap();
        assert_eq!((result.text(), result.tools_lost()), ("found", false));
        world.fake.script(looks_up(&gate));
        assert_eq!(again.run("Again.").await.unwrap().text(), "found");
    }

    async fn tools_that_wait_to_be_sent_spare_a_turn_that_begins_meanwhile(world: World) {
        let client = world.connect(builder().max_in_flight(1)).await;
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
        let (elsewhere, slot, gate) = (world.elsewhere(&thread).await, Gate::new(), Gate::new());
        let read = world.fake.fault(On::response::<ThreadRead>().hold(&slot));

        let (_, again, run) = tokio::join!(
            thread.refresh(),
            async {
                read.triggered().await;
                client.threads().resume(thread.id()).tool(lookup_tool()).await
            },
            async {
                sleep(SECOND).await;
                let run = world.begin(&elsewhere, "Go.", looks_up(&gate)).await;
                sleep(SECOND).await;
                slot.open();
                run
            },
        );
        gate.open();

        again.unwrap();
        assert_eq!(run.await.unwrap().text(), "found");
    }

    async fn tools_outlast_an_archiving_while_a_resume_is_answered(world: World) {
        let elsewhere = world.thread().await;
        let (client, gate) = (world.client().await, Gate::new());
        let slow = match world.subscribes() {
            true => On::request::<ThreadSubscribe>(),
            false => On::response::<ThreadResume>(),
        };
        world.fake.fault(slow.hold(&gate));

        let resume = client.threads().resume(elsewhere.id()).tool(lookup_tool());
        let (thread, ()) = tokio::join!(resume, async {
            sleep(SECOND).await;
            elsewhere.archive().await.unwrap();
            elsewhere.unarchive().await.unwrap();
            gate.open();
        });

        let run = world.begin(&thread.unwrap(), "Go.", looks_up(&gate)).await;
        assert_eq!(run.await.unwrap().text(), "found");
    }

    async fn tools_work_after_unarchiving(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
        thread.archive().await.unwrap();
        thread.unarchive().await.unwrap();
        gate.open();

        let run = world.begin(&thread, "Go.", looks_up(&gate)).await;

        assert_eq!(run.await.unwrap().text(), "found");
    }
}

// From 0.24.0 a turn keeps its tools: see `callbacks::broadcast_tools`.
scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_23_memory]
    async fn a_run_says_when_a_reconnection_has_taken_its_tools(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
        world.fake.script(looks_up(&gate));
        let run = thread.run("Go.").auto_rejoin().stream().await.unwrap();
        let handle = run.handle();

        cut(&world.fake, &client).await;
        restore(&world.fake, &client).await;
        gate.open();

        let events: Vec<_> = run.try_collect().await.unwrap();
        assert_eq!(events.iter().filter(|it| matches!(it, RunEvent::ToolsLost)).count(), 1);
        let result = handle.await.unwrap();
        assert!(result.tools_lost());
        assert_ne!(result.text(), "found");
        world.fake.script(looks_up(&gate));
        let next = thread.run("Again.").await.unwrap();
        assert_eq!((next.text(), next.tools_lost()), ("found", false));
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_stored_result_says_that_a_crash_took_its_tools(world: World) {
        let (crashed, gate) = (world.client().await, Gate::new());
        let thread = crashed.threads().start().tool(lookup_tool()).await.unwrap();
        world.fake.script(Turn::new().call_tool("lookup", json!({}))).script(looks_up(&gate));
        thread.run("Whole.").key("whole").await.unwrap();
        thread.run("Cut.").key("cut").start().await.unwrap();
        crashed.close().await;
        sleep(SECOND).await;
        gate.open();
        sleep(SECOND).await;

        let thread = world.client().await.threads().resume(thread.id()).await.unwrap();

        assert!(thread.run("Cut.").key("cut").await.unwrap().tools_lost());
        assert!(!thread.run("Whole.").key("whole").await.unwrap().tools_lost());
    }
}
