//! Input that meets the end of a turn, a compaction, a disconnect or a restart.

use std::time::Duration;

use dotcraft_client::{Delivery, ErrorKind, IfBusy, RunEvent};
use dotcraft_testkit::{Gate, Message, MessageKind, On, Turn};
use dotcraft_wire::{ErrorCode, ServerError, methods::TurnSteer};
use tokio::time::sleep;

const MINUTE: Duration = Duration::from_secs(60);

fn carries_input(message: &Message) -> bool {
    matches!(
        message.method(),
        "turn/start" | "turn/startOrEnqueue" | "turn/enqueue"
    )
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn steering_that_is_refused_while_the_turn_is_failing_starts_its_own_turn(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate).fail("Down."));
        let first = thread.run("First.").start().await.unwrap();
        world.fake.stub::<TurnSteer>(|_| Err(ServerError::new(ErrorCode::INTERNAL_ERROR, "Internal error")));

        let run = tokio::spawn(thread.run("Left.").if_busy(IfBusy::Steer));
        sleep(MINUTE).await;
        gate.open();

        assert_eq!(first.await.unwrap_err().kind(), ErrorKind::TurnFailed);
        assert_eq!(run.await.unwrap().unwrap().text(), "You said: Left.");
        assert_eq!(world.fake.received::<TurnSteer>().len(), 1);
    }

    async fn steering_during_a_compaction_starts_its_own_turn(world: World) {
        let thread = world.thread().await;
        world.fake.set_compacting(thread.id(), true);

        let run = tokio::spawn(thread.run("Left.").if_busy(IfBusy::Steer));
        sleep(MINUTE).await;
        world.fake.set_compacting(thread.id(), false);

        assert_eq!(run.await.unwrap().unwrap().text(), "You said: Left.");
    }

    async fn a_disconnect_after_steering_was_accepted_names_the_steered_turn(world: World) {
        let thread = world.thread().await;
        let (first, _gate) = world.occupy(&thread).await;
        let run = thread.run("Left.").if_busy(IfBusy::Steer).start().await.unwrap();

        world.fake.disconnect_all();

        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Disconnected, Delivery::Received));
        assert_eq!(error.turn_id(), first.turn_id().as_ref());
    }

    async fn enqueued_input_whose_response_is_lost_is_found(world: World) {
        let thread = world.thread().await;
        world.fake.fault(On::received().kind(MessageKind::Request).matching(carries_input).then_disconnect());

        let error = thread.run("Go.").if_busy(IfBusy::Enqueue).await.unwrap_err();

        let result = thread.rejoin(error.turn_id().expect("the error names the turn")).await.unwrap();
        assert_eq!(result.text(), "You said: Go.");
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }

    async fn a_restart_in_mid_message_is_told_from_a_stop_and_keeps_the_text(world: World) {
        let thread = world.thread().await;
        let mut run = world.half_way(thread.run("Go.").auto_rejoin(), Turn::new().hang()).await;

        world.fake.restart();

        let error = loop {
            match run.try_next().await {
                Ok(event) => assert!(event.is_some_and(|it| !matches!(it, RunEvent::Completed(_)))),
                Err(error) => break error,
            }
        };
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnCancelled, "So far"));
        assert!(error.is_server_restart() && error.to_string().contains("the server restarted"), "{error}");
    }

    async fn a_stop_during_an_outage_is_not_reported_as_a_restart(world: World) {
        let thread = world.thread().await;
        let run = world.half_way(thread.run("Go.").auto_rejoin(), Turn::new().hang()).await;
        let link = world.outage().await;

        let other = world.client().await.threads().get(thread.id()).await.unwrap();
        other.interrupt(run.handle().turn_id().unwrap()).await.unwrap();
        link.open();

        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnCancelled, "So far"));
        assert!(!error.is_server_restart(), "{error}");
    }
}
