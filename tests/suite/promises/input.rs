//! What a run says about its input is true.

use dotcraft_client::{Delivery, ErrorKind, IfBusy};
use dotcraft_testkit::{FakeServer, Gate, On, Release, Turn};
use dotcraft_wire::methods::{ThreadStart, TurnStart};
use tokio::{runtime, time::sleep};

use super::{HOUR, MINUTE, SECOND};
use crate::{views::roll_back, world::builder};

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn input_that_was_reported_as_paused_never_runs(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.begin(&thread, "A", Turn::new().wait(&gate).fail("Down.")).await;
        let queued = thread.run("B").if_busy(IfBusy::Enqueue).start().await.unwrap();
        gate.open();
        assert_eq!(queued.await.unwrap_err().kind(), ErrorKind::QueuePaused);

        sleep(HOUR).await;
        thread.run("C").await.unwrap();

        sleep(MINUTE).await;
        assert_eq!(world.inputs_taken(&thread), ["A", "C"]);
    }

    async fn a_thread_that_was_started_is_never_reported_as_not_sent(world: World) {
        let client = world.client().await;
        world.fake.fault(On::response::<ThreadStart>().then_disconnect());

        let delivery = client.threads().start().await.err().map(|error| error.delivery());

        assert_eq!(world.fake.threads().len(), 1);
        assert_ne!(delivery, Some(Delivery::NotSent));
    }
}

// 0.5 neither echoes a message id nor steers.
scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_run_finds_its_turn_when_the_answer_to_its_start_is_lost(world: World) {
        let thread = world.thread().await;
        let slow = Turn::new().then(|_| sleep(10 * SECOND)).echo();
        world.fake.script(slow).fault(On::request::<TurnStart>().then_disconnect());

        let result = thread.run("Go.").auto_rejoin().timeout(MINUTE).await.unwrap();

        assert_eq!(result.text(), "You said: Go.");
        assert_eq!(world.inputs_taken(&thread), ["Go."]);
    }
}

#[test]
fn a_turn_that_was_started_is_not_reported_as_not_sent_when_the_runtime_goes() {
    let runtime = || {
        runtime::Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build()
    };
    for release in Release::ALL {
        let (fake, clients) = (FakeServer::new(release), runtime().unwrap());
        fake.script(Turn::new().hang());
        let run = clients.block_on(async {
            let client = builder().connect_transport(fake.connect()).await.unwrap();
            let thread = client.threads().start().await.unwrap();
            thread.run("Go.").start().await.unwrap()
        });

        drop(clients);

        let outcome = async { tokio::time::timeout(HOUR, run).await };
        let error = runtime().unwrap().block_on(outcome).unwrap().unwrap_err();
        assert_eq!(error.delivery(), Delivery::Received, "{release:?}");
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_run_whose_turn_is_rolled_back_during_an_outage_is_not_found(world: World) {
        for pause in [SECOND / 10, MINUTE] {
            let (thread, gate) = (world.thread().await, Gate::new());
            world.fake.script(Turn::new().wait(&gate).say("Ours."));
            let run = thread.run("Go.").auto_rejoin().stream().await.unwrap();
            sleep(SECOND).await;
            let link = world.outage().await;
            gate.open();
            let other = world.elsewhere(&thread).await;
            world.fake.idle(thread.id()).await;
            roll_back(&other, 1).await;
            let theirs = world.begin(&other, "Other.", Turn::new().pause(pause).say("Theirs.")).await;
            sleep(SECOND).await;
            link.open();

            assert_eq!(run.await.unwrap_err().kind(), ErrorKind::NotFound);
            assert_eq!(theirs.await.unwrap().text(), "Theirs.");
            thread.client().close().await;
        }
    }
}
