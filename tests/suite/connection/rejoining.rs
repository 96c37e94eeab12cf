//! Getting back to a turn that went on without us.

use std::assert_matches;

use dotcraft_client::{Delivery, ErrorKind, IfBusy, RunEvent};
use dotcraft_testkit::{Approval, Gate, On, Reply, Turn};
use dotcraft_wire::methods::{ItemApprovalRequest, TurnStart, TurnStarted};
use futures_util::TryStreamExt;

use super::{cut, eager, restore};
use crate::world::{builder, streamed_text, strip_materialized_parts};

scenarios! {
    async fn a_new_client_rejoins_the_turn_that_an_error_names(world: World) {
        let gate = Gate::new();
        world.fake.script(Turn::new().stream("One ").wait(&gate).say("two."));
        let first = world.connect(builder().reconnect(None)).await;
        let run = first.threads().start().await.unwrap().run("Count.").start().await.unwrap();
        gate.reached().await;
        world.fake.disconnect_all();
        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Disconnected, Delivery::Received));
        assert_eq!(error.partial_text(), "One ");

        let thread = world.client().await.threads().get(error.thread_id().unwrap()).await.unwrap();
        let mut run = thread.rejoin(error.turn_id().unwrap()).stream().await.unwrap();
        assert_eq!(run.try_next().await.unwrap(), Some(RunEvent::Gap));
        if !world.subscribes() {
            let Some(RunEvent::CurrentState(state)) = run.try_next().await.unwrap() else {
                panic!("the state of the turn follows the gap");
            };
            assert!(serde_json::json!(state).to_string().contains(r#""text":"One ""#));
        }
        gate.open();

        assert_eq!(streamed_text(&mut run).await.unwrap(), "two.");
        assert_eq!(run.await.unwrap().text(), "One two.");
    }

    async fn a_turn_that_has_ended_is_rejoined_to_its_stored_result(world: World) {
        world.fake.script(Turn::new().say("First.")).script(Turn::new().stream("Sec").fail("no credit"));
        let thread = world.thread().await;
        let completed = thread.run("One.").await.unwrap();
        let failed = thread.run("Two.").await.unwrap_err();
        thread.archive().await.unwrap();
        let thread = world.client().await.threads().get(thread.id()).await.unwrap();

        let run = thread.rejoin(completed.turn_id()).stream().await.unwrap();
        let handle = run.handle();
        let events: Vec<_> = run.try_collect().await.unwrap();
        assert_matches!(events[..], [RunEvent::Gap, RunEvent::Completed(_)]);
        let rejoined = handle.await.unwrap();
        assert_eq!(strip_materialized_parts(rejoined.items()), strip_materialized_parts(completed.items()));

        let error = thread.rejoin(failed.turn_id().unwrap()).await.unwrap_err();
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnFailed, "Sec"));
        assert!(format!("{error:#}").contains("no credit"), "{error}");
        assert_eq!(thread.rejoin("turn_999").await.unwrap_err().kind(), ErrorKind::NotFound);
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn an_automatic_rejoin_outlasts_a_long_outage(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate).say("Done."));
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();

        cut(&world.fake, thread.client()).await;
        gate.open();
        tokio::time::sleep(std::time::Duration::from_secs(3600)).await;
        restore(&world.fake, thread.client()).await;

        assert_eq!(run.await.unwrap().text(), "Done.");
    }

    async fn a_turn_that_died_with_its_server_ends_as_cancelled(world: World) {
        world.fake.script(Turn::new().hang());
        let run = world.thread().await.run("Go.").auto_rejoin().start().await.unwrap();

        world.fake.restart();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
    }

    async fn an_interrupt_during_an_outage_reaches_the_server_after_it(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();
        cut(&world.fake, thread.client()).await;

        run.interrupt();
        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        restore(&world.fake, thread.client()).await;

        world.fake.idle(thread.id()).await;
    }

    async fn a_queued_input_that_began_unseen_is_still_ours_to_refuse_prompts_in(world: World) {
        let (thread, first, second) = (world.thread().await, Gate::new(), Gate::new());
        world.fake.script(Turn::new().wait(&first));
        world.fake.script(Turn::new().wait(&second).ask_approval(Approval::shell("make")).say_answer());
        thread.run("First.").start().await.unwrap();
        let queued = thread.run("Second.").if_busy(IfBusy::Enqueue).auto_rejoin().start().await.unwrap();

        cut(&world.fake, thread.client()).await;
        first.open();
        restore(&world.fake, thread.client()).await;
        second.open();

        assert_eq!(queued.await.unwrap().text(), "decline");
        assert_eq!(world.fake.replies::<ItemApprovalRequest>().len(), 1);
    }

    async fn a_queued_input_that_ran_during_an_outage_is_found(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate));
        thread.run("First.").start().await.unwrap();
        let queued = thread.run("Second.").if_busy(IfBusy::Enqueue).auto_rejoin().start().await.unwrap();

        cut(&world.fake, thread.client()).await;
        gate.open();
        restore(&world.fake, thread.client()).await;

        assert_eq!(queued.await.unwrap().text(), "You said: Second.");
        assert_eq!(world.fake.turn_count(thread.id()), 2);
    }
}

scenarios! { on [v0_5_websocket v0_12_websocket ..]
    async fn a_result_over_the_size_limit_is_not_rejoined_for_ever(world: World) {
        let client = world.connect(eager().max_message(20_000)).await;
        let thread = client.threads().start().await.unwrap();
        world.fake.script(Turn::new().say(Reply::whole("x".repeat(30_000))));

        let error = tokio::select! {
            outcome = thread.run("Go.").auto_rejoin() => outcome.unwrap_err(),
            () = world.fake.wait_for_connection_attempts(10) => panic!("the run keeps rejoining"),
        };

        assert!(format!("{error:#}").contains("20000 bytes"), "{error}");
    }
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn a_turn_that_began_unseen_is_still_ours_to_refuse_prompts_in(world: World) {
        let (start, answer) = (On::notification::<TurnStarted>(), On::response::<TurnStart>());
        for (lost, automatic) in [(start.clone(), true), (start, false), (answer, false)] {
            let thread = world.thread().await;
            world.fake.script(Turn::new().ask_approval(Approval::shell("make")).say_answer());
            world.fake.fault(lost.disconnect());

            let run = thread.run("Go.");
            let result = if automatic {
                run.auto_rejoin().await
            } else {
                run.await.unwrap_err();
                thread.rejoin(&thread.turns().all().await.unwrap()[0].id).await
            };

            assert_eq!(result.unwrap().text(), "decline");
        }
    }
}
