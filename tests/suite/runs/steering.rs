//! Input for a turn that is already running.

use dotcraft_client::{ErrorKind, IfBusy};
use dotcraft_testkit::{Approval, Gate, On, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{ItemApprovalRequest, TurnSteer},
};

use crate::world::streamed_text;

scenarios! {
    on [v0_9_memory v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]

    async fn a_handle_steers_its_turn(world: World) {
        world.fake.script(Turn::new().wait_for_guidance().say_answer());
        let run = world.thread().await.run("Go.").start().await.unwrap();

        run.steer("Left.").await.unwrap();

        assert_eq!(run.result().await.unwrap().text(), "Left.");
        assert!(run.steer("Too late.").await.unwrap_err().server_error().is_some());
    }

    async fn a_steering_run_follows_the_busy_turn_from_where_it_takes_the_input(world: World) {
        let thread = world.thread().await;
        let rest = Turn::new().wait_for_guidance().say_answer();
        let first = world.half_way(thread.run("Go."), rest).await;

        let mut run = thread.run("Left.").if_busy(IfBusy::Steer).stream().await.unwrap();

        assert_eq!(streamed_text(&mut run).await.unwrap(), "Left.");
        assert_eq!(run.await.unwrap().turn(), first.await.unwrap().turn());
    }

    async fn a_steering_run_starts_a_turn_if_the_busy_one_has_just_ended(world: World) {
        let (thread, sent) = (world.thread().await, Gate::new());
        let (first, gate) = world.occupy(&thread).await;
        world.fake.fault(On::request::<TurnSteer>().hold(&sent));
        let run = tokio::spawn(thread.run("Left.").if_busy(IfBusy::Steer).into_future());
        sent.reached().await;

        gate.open();
        first.await.unwrap();
        sent.open();

        assert_eq!(run.await.unwrap().unwrap().text(), "You said: Left.");
        assert_eq!(world.fake.turn_count(thread.id()), 2);
    }

    async fn interrupting_guidance_that_still_waits_spares_the_busy_turn(world: World) {
        let (thread, _busy) = world.start_blocked_turn(&Gate::new(), Turn::new()).await;
        let run = thread.run("Left.").if_busy(IfBusy::Steer).start().await.unwrap();

        run.interrupt();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert_eq!(world.statuses(&thread), [TurnStatus::Running]);
    }
}

scenarios! {
    on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn guidance_that_is_not_taken_in_runs_as_a_turn_of_ours(world: World) {
        world.fake.require("guidance at the exact end of a turn");
        let thread = world.thread().await;
        let (first, gate) = world.occupy(&thread).await;
        world.fake.script_by_default(Turn::new().ask_approval(Approval::shell("ls")).say_answer());
        first.steer("Right.").await.unwrap();
        let run = thread.run("Left.").if_busy(IfBusy::Steer).start().await.unwrap();

        gate.open();

        let result = run.await.unwrap();
        assert_eq!(result.items()[0].user_message().unwrap().text, "Left.");
        assert_eq!(result.text(), "decline");
        assert_eq!(world.fake.replies::<ItemApprovalRequest>().len(), 2);
    }
}

scenarios! {
    on [v0_5_memory v0_5_stdio v0_5_websocket]

    async fn a_server_before_0_6_cannot_be_steered(world: World) {
        world.fake.frontend().allow_unexpected_requests();
        world.allow_method("turn/steer");
        let (run, _gate) = world.occupy(&world.thread().await).await;

        assert_eq!(run.steer("Left.").await.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}
