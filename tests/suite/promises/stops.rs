//! A stop reaches the server for as long as the client lives.

use dotcraft_client::{CancellationToken, ErrorKind};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::methods::{TurnInterrupt, TurnStart};
use tokio::time::sleep;

use super::{MINUTE, SECOND};
use crate::connection::cut;

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_deadline_interrupts_the_turn_of_a_run_that_has_stalled(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());

        let run = thread.run("Go.").timeout(100 * SECOND).idle_timeout(10 * SECOND);
        assert!(run.await.unwrap_err().is_stall());

        sleep(80 * SECOND).await;
        assert_eq!(world.fake.received::<TurnInterrupt>(), []);
        world.assert_interrupted(&thread).await;
    }

    async fn a_deadline_interrupts_the_turn_of_a_run_that_lost_its_connection(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").timeout(100 * SECOND).start().await.unwrap();

        world.fake.disconnect_all();
        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::Disconnected);

        sleep(100 * SECOND).await;
        world.assert_interrupted(&thread).await;
    }

    async fn a_handle_interrupts_the_turn_of_a_run_that_has_failed(world: World) {
        let thread = world.thread().await;
        let run = world.begin(&thread, "Go.", Turn::new().hang()).await;
        world.fake.disconnect_all();
        assert_eq!(run.result().await.unwrap_err().kind(), ErrorKind::Disconnected);

        run.interrupt();

        world.assert_interrupted(&thread).await;
    }

    async fn a_stop_that_the_server_never_confirmed_says_so(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();
        cut(&world.fake, thread.client()).await;

        run.interrupt();
        thread.client().close().await;

        let error = run.await.unwrap_err();
        assert!(error.stop_unconfirmed() && error.to_string().contains("not confirmed"), "{error}");
    }

    async fn a_deadline_says_whether_its_stop_was_confirmed(world: World) {
        for outage in [false, true] {
            let thread = world.thread().await;
            world.fake.script(Turn::new().hang());
            let run = thread.run("Go.").auto_rejoin().timeout(MINUTE).start().await.unwrap();
            if outage {
                cut(&world.fake, thread.client()).await;
            }

            let error = run.await.unwrap_err();

            assert_eq!((error.kind(), error.stop_unconfirmed()), (ErrorKind::TimedOut, outage));
            assert!(!error.is_stall());
        }
    }
}

// Earlier releases refuse a start on a busy thread.
scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn a_stop_reaches_an_ephemeral_turn_whose_events_were_lost(world: World) {
        for moment in [On::request::<TurnStart>(), On::response::<TurnStart>()] {
            let thread = world.client().await.threads().start().ephemeral().await.unwrap();
            world.fake.script(Turn::new().hang()).fault(moment.then_disconnect());

            thread.run("Go.").timeout(3 * SECOND).await.unwrap_err();

            world.assert_interrupted(&thread).await;
        }
    }

    async fn cancelling_withdraws_input_that_has_joined_another_clients_turn(world: World) {
        let (ours, sent, ends) = (world.thread().await, Gate::new(), Gate::new());
        let (theirs, token) = (world.elsewhere(&ours).await, CancellationToken::new());
        world.fake.fault(On::request::<TurnStart>().hold(&sent));
        let run = tokio::spawn(ours.run("ours").cancel_on(token.clone()).into_future());
        sent.reached().await;
        let first = world.begin(&theirs, "theirs", Turn::new().wait(&ends)).await;

        token.cancel();
        sent.open();
        run.await.unwrap().unwrap_err();
        sleep(MINUTE).await;
        ends.open();

        first.await.unwrap();
        sleep(MINUTE).await;
        assert_eq!(world.inputs_taken(&ours), ["theirs"]);
    }
}
