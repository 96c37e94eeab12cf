//! Pages whose cursors mislead.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::ThreadSeed;
use dotcraft_wire::{ThreadItemsListResult, methods::ThreadItemsList};

scenarios! {
    async fn paging_goes_on_past_a_page_that_is_empty_but_has_a_cursor(world: World) {
        let id = world.fake.seed(ThreadSeed::new("me").turn("q", "a").hidden_items(5).say("b")).await;
        let items = world.client().await.threads().items(id).limit(2);

        assert_eq!(items.all().await.unwrap().len(), 3);
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 4);
    }

    async fn activity_during_a_stream_of_threads_neither_repeats_nor_hides_one(world: World) {
        let mut seeded = Vec::new();
        for _ in 0..4 {
            seeded.push(world.fake.seed(ThreadSeed::new("me")).await);
        }
        let threads = world.client().await.threads();
        let mut list = threads.list().user_id("me").limit(2).stream();
        let mut listed = vec![list.try_next().await.unwrap().unwrap().id];

        threads.resume(&seeded[0]).await.unwrap().run("hi").await.unwrap();
        while let Some(thread) = list.try_next().await.unwrap() {
            listed.push(thread.id);
        }

        listed.reverse();
        assert_eq!(listed, seeded);
    }

    async fn a_cursor_that_comes_round_again_is_an_error(world: World) {
        world.fake.stub::<ThreadItemsList>(|params| {
            let next = if params.cursor.as_deref() == Some("a") { "b" } else { "a" };
            Ok(ThreadItemsListResult::new(Vec::new()).with_next_cursor(next))
        });

        let error = world.thread().await.items().all().await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Protocol);
    }
}
