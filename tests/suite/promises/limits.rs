//! The caller's limits hold through an outage, and what has run out of time is not sent later.

use dotcraft_client::{Delivery, ErrorKind};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_transport::Lines;
use dotcraft_wire::methods::TurnStart;
use futures_util::future::join_all;
use serde_json::json;
use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    time::{Instant, sleep, timeout},
};

use super::{HOUR, MINUTE, SECOND};
use crate::{
    connection::{count_received, cut},
    world::builder,
};

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn the_idle_limit_ends_a_run_whose_server_is_gone(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").auto_rejoin().idle_timeout(MINUTE).start().await.unwrap();
        let began = Instant::now();

        cut(&world.fake, thread.client()).await;

        let error = timeout(HOUR, run).await.unwrap().unwrap_err();
        assert_eq!((error.is_stall(), began.elapsed().as_secs()), (true, 60));
    }

    async fn a_reconnection_is_no_progress_for_the_idle_limit(world: World) {
        let (thread, fake) = (world.thread().await, world.fake.clone());
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").auto_rejoin().idle_timeout(MINUTE).start().await.unwrap();
        let began = Instant::now();

        tokio::spawn(async move {
            loop {
                sleep(40 * SECOND).await;
                fake.disconnect_all();
            }
        });

        let error = timeout(HOUR, run).await.unwrap().unwrap_err();
        assert_eq!((error.is_stall(), began.elapsed().as_secs()), (true, 60));
    }

    async fn a_run_that_times_out_waiting_for_a_slot_is_never_sent(world: World) {
        let (client, gate) = (world.connect(builder().max_in_flight(1)).await, Gate::new());
        let thread = client.threads().start().await.unwrap();
        thread.run("Warm up.").await.unwrap();
        world.fake.stub_raw("test/echo", Ok).fault(On::received().method("test/echo").hold(&gate));
        let occupant = tokio::spawn(async move { client.call_raw("test/echo", json!({})).await });
        gate.reached().await;

        let error = thread.run("Go.").timeout(SECOND).await.unwrap_err();
        gate.open();
        occupant.await.unwrap().unwrap();
        sleep(MINUTE).await;

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::NotSent));
        assert_eq!(world.fake.received::<TurnStart>().len(), 1);
    }
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn calls_that_time_out_before_they_are_written_are_never_sent(world: World) {
        world.fake.stub_raw("test/echo", Ok);
        let (ours, theirs) = io::duplex(1 << 16);
        let (mut requests, responses) = io::split(theirs);
        let (mut relayed, read_by_fake) = io::duplex(1 << 16);
        tokio::spawn(world.fake.frontend().serve(Lines::new(read_by_fake, responses)));
        let jam = Gate::new();
        let cleared = jam.clone();
        // Lets the handshake through, and stops reading in the first large call.
        tokio::spawn(async move {
            io::copy(&mut (&mut requests).take(1 << 12), &mut relayed).await?;
            cleared.pass().await;
            io::copy(&mut requests, &mut relayed).await?;
            relayed.shutdown().await
        });
        let client = builder().connect_io(ours).await.unwrap();
        let (hasty, params) = (client.with_timeout(SECOND), json!({"text": "x".repeat(1 << 17)}));

        let outcomes = join_all((0..300).map(|_| hasty.call_raw("test/echo", &params))).await;
        jam.open();
        client.call_raw("test/echo", json!({})).await.unwrap();

        let errors = outcomes.into_iter().map(Result::unwrap_err);
        let written = errors.filter(|error| error.delivery() != Delivery::NotSent).count();
        assert!(written < 10, "{written} calls do not say that they were not sent");
        assert_eq!(count_received(&world.fake, "test/echo"), written + 1);
    }
}
