//! A user waits for no round trip that the protocol does not force.

use std::time::Duration;

use dotcraft_client::{Client, RunEvent, Thread, transport::memory};
use dotcraft_testkit::{ThreadSeed, Turn};
use futures_util::{FutureExt, StreamExt};
use tokio::time::{Instant, sleep};

use super::lookup_tool;
use crate::world::{World, builder};

const ROUND_TRIP: Duration = Duration::from_millis(100);

/// A client each of whose messages takes a whole round trip to arrive.
async fn distant_client(world: &World) -> Client {
    world.fake.script_by_default(Turn::new().say("Done."));
    let (near, far) = memory::pair();
    let (to_client, from_client) = far.split();
    let (to_server, from_server) = world.fake.connect().split();
    let delayed = from_client.map(|frame| sleep(ROUND_TRIP).map(|()| frame));
    tokio::spawn(delayed.buffered(usize::MAX).forward(to_server));
    tokio::spawn(from_server.forward(to_client));
    builder().connect_transport(near).await.unwrap()
}

async fn round_trips(work: impl Future) -> u128 {
    let began = Instant::now();
    let _output = work.await;
    began.elapsed().as_millis() / ROUND_TRIP.as_millis()
}

async fn first_delta(thread: Thread) {
    let mut run = thread.run("Go.").stream().await.unwrap();
    while !matches!(
        run.try_next().await.unwrap().unwrap(),
        RunEvent::AgentMessageDelta(_)
    ) {}
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_new_thread_takes_a_start_and_a_turn_with_a_subscribe_between(world: World) {
        let start = distant_client(&world).await.threads().start().tool(lookup_tool());

        let count = round_trips(async { first_delta(start.await.unwrap()).await }).await;

        assert_eq!(count, if world.subscribes() { 3 } else { 2 });
    }

    async fn a_stored_thread_takes_a_resume_and_a_turn(world: World) {
        let stored = world.fake.seed(ThreadSeed::new("someone")).await;
        let resume = distant_client(&world).await.threads().resume(stored).tool(lookup_tool());

        assert_eq!(round_trips(async { first_delta(resume.await.unwrap()).await }).await, 2);
    }

    async fn the_next_turn_takes_one(world: World) {
        let client = distant_client(&world).await;
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
        thread.run("First.").await.unwrap();

        assert_eq!(round_trips(first_delta(thread)).await, 1);
    }

    async fn a_view_takes_one_to_listen_and_one_to_read(world: World) {
        let stored = world.thread().await;
        let client = distant_client(&world).await;
        stored.run("First.").await.unwrap();
        let thread = client.threads().get(stored.id()).await.unwrap();

        assert_eq!(round_trips(async { thread.view().await.unwrap() }).await, 2);
    }
}
