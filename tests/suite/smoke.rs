//! A turn from end to end.

use dotcraft_client::release::Generation;
use dotcraft_testkit::{Reply, Turn};

use crate::world::streamed_text;

scenarios! {
    async fn a_buffered_run_returns_the_reply(world: World) {
        world.fake.script(Turn::new().say("Two tests fail."));
        let thread = world.thread().await;

        let result = thread.run("Run the tests.").await.unwrap();

        assert_eq!(result.text(), "Two tests fail.");
        assert_eq!(result.thread_id(), thread.id());
        assert_eq!(result.items()[0].user_message().unwrap().text, "Run the tests.");
        assert_eq!(thread.client().generation() == Generation::Subscribe, world.subscribes());
    }

    async fn a_streamed_run_delivers_each_delta_once(world: World) {
        let thread = world.thread().await;
        for _ in 0..2 {
            world.fake.script(Turn::new().say(Reply::chunks(["两个", " tests", " ", "fail."])));
            let mut run = thread.run("Run the tests.").stream().await.unwrap();

            assert_eq!(streamed_text(&mut run).await.unwrap(), "两个 tests fail.");
            assert_eq!(run.await.unwrap().text(), "两个 tests fail.");
        }
    }
}
