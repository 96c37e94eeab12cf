//! How much history the search for a key reads.

use std::time::Duration;

use dotcraft_testkit::ThreadSeed;
use dotcraft_wire::methods::ThreadItemsList;

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn only_the_first_new_key_reads_history_on_a_handle_from_get(world: World) {
        let seed = (0..600).fold(ThreadSeed::new("ann"), |seed, _| seed.turn("Q", "A"));
        let thread = world.client().await.threads().get(world.fake.seed(seed).await).await.unwrap();
        thread.run("Go.").key("job-1").await.unwrap();
        let request_count = world.fake.received::<ThreadItemsList>().len();

        for key in ["job-2", "job-3"] {
            tokio::time::sleep(Duration::from_secs(60)).await;
            thread.run("Go.").key(key).await.unwrap();
        }

        assert_eq!(world.fake.received::<ThreadItemsList>().len(), request_count);
    }
}
