//! Typed runs that are started or streamed, and the turns in their errors.

use std::time::Duration;

use dotcraft_client::{ErrorKind, RunEvent};
use dotcraft_testkit::{Gate, Turn};
use dotcraft_wire::TurnStatus;
use futures_util::StreamExt;
use serde_json::json;

scenarios! { on [v0_5_memory v0_28_memory]
    async fn the_error_of_a_reminder_has_the_usage_and_items_of_every_turn(world: World) {
        let thread = world.thread().await;
        let first = Turn::new().say("Looks fine.").report_usage(900, 100);
        world.fake.script(first.clone()).script(Turn::new().report_usage(9, 1).fail("Down."));
        world.fake.script(first).script(Turn::new().say("Hm.").hang());
        let run = || thread.run("Go.").idle_timeout(Duration::from_secs(60)).output::<bool>();

        let (failed, stalled) = (run().await.unwrap_err(), run().await.unwrap_err());

        assert_eq!((failed.kind(), failed.usage().unwrap().total_tokens), (ErrorKind::TurnFailed, Some(1010)));
        assert_eq!((stalled.kind(), stalled.usage().unwrap().total_tokens), (ErrorKind::TimedOut, Some(1000)));
        assert_eq!((failed.partial_text(), stalled.partial_text()), ("Looks fine.", "Looks fine.\n\nHm."));
        let statuses = failed.result().unwrap().turns().map(|turn| turn.status.clone());
        assert!(statuses.eq([TurnStatus::Completed, TurnStatus::Failed]));
        for error in [failed, stalled] {
            let mut messages = error.result().unwrap().items().iter().filter_map(|item| item.agent_message());
            assert_eq!(messages.next().unwrap().text, "Looks fine.");
        }
    }

    async fn a_typed_stream_has_the_events_of_its_reminders_and_then_the_value(world: World) {
        world.fake.script(Turn::new().say("One.")).script(Turn::new().say("Two.").submit(json!(true)).fail("Down."));
        let mut run = world.thread().await.run("Go.").output::<bool>().stream().await.unwrap();

        let mut text = String::new();
        while let Some(event) = run.try_next().await.unwrap() {
            if let RunEvent::AgentMessageDelta(delta) = event {
                text.push_str(delta.text());
            }
        }

        assert_eq!((text.as_str(), run.text_so_far().as_str()), ("One.Two.", "One.\n\nTwo."));
        assert!(run.handle().is_finished() && run.await.unwrap().into_value());
    }

    async fn a_typed_stream_ends_with_the_error_of_its_run(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().fail("Down.")).script_by_default(Turn::new());

        for expected in [ErrorKind::TurnFailed, ErrorKind::NoOutput] {
            let run = thread.run("Go.").output::<bool>().stream().await.unwrap();
            let mut items = run.collect::<Vec<_>>().await;
            assert_eq!(items.pop().unwrap().unwrap_err().kind(), expected);
            assert!(items.iter().all(Result::is_ok));
        }
    }

    async fn a_started_typed_run_sends_reminders_without_being_awaited(world: World) {
        let (thread, reminded) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new()).script(Turn::new().wait(&reminded).submit(json!(true)));

        let run = thread.run("Go.").output::<bool>().start().await.unwrap();
        reminded.reached().await;

        assert!(!run.is_finished());
        reminded.open();
        assert!(run.result().await.unwrap().into_value());
        assert_eq!(run.turn_id(), Some(world.fake.turns(thread.id())[1].id.clone()));
    }

    async fn interrupting_a_typed_run_stops_its_current_turn_and_its_reminders(world: World) {
        for earlier_turn_count in [0, 1] {
            let (thread, gate) = (world.thread().await, Gate::new());
            (0..earlier_turn_count).for_each(|_| _ = world.fake.script(Turn::new()));
            world.fake.script(Turn::new().wait(&gate));
            let run = thread.run("Go.").output::<bool>().start().await.unwrap();
            gate.reached().await;

            run.interrupt();

            assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
            assert_eq!(world.fake.turn_count(thread.id()), earlier_turn_count + 1);
        }
    }
}

scenarios! { on [v0_28_memory]
    async fn a_key_finds_the_value_of_a_turn_that_then_failed(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().submit(json!(true)).fail("Down."));

        for _ in 0..2 {
            assert!(thread.run("Go.").key("job").output::<bool>().await.unwrap().into_value());
        }
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }
}
