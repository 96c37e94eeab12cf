//! History whose pages are over the client's `max_message`.

use dotcraft_client::{ErrorKind, Thread};
use dotcraft_testkit::{Gate, ThreadSeed, Turn};
use dotcraft_wire::methods::ThreadItemsList;
use serde_json::json;

use super::texts;
use crate::world::{World, builder};

const MAX_MESSAGE: usize = 100_000;

/// Opens a thread with one turn, whose messages after the first two have the given lengths.
async fn open_thread(world: &World, lengths: &[usize]) -> Thread {
    let seed = ThreadSeed::new("ann").turn("Q", "A");
    let add_message = |seed: ThreadSeed, length: &usize| seed.say("x".repeat(*length));
    let thread_id = world
        .fake
        .seed(lengths.iter().fold(seed, add_message))
        .await;
    let client = world.connect(builder().max_message(MAX_MESSAGE)).await;
    client.threads().get(thread_id).await.unwrap()
}

scenarios! { on [v0_5_stdio v0_12_stdio v0_12_websocket ..]
    async fn every_reader_requests_fewer_items_when_a_page_is_over_the_limit(world: World) {
        let thread = open_thread(&world, &[30_000; 20]).await;

        let mut view = thread.view().await.unwrap();
        while view.load_older().await.unwrap() {}

        assert_eq!(texts(&view).len(), 22);
        assert_eq!(thread.items().all().await.unwrap().len(), 22);
        assert!(thread.items().page().await.unwrap().next_cursor.is_some());
        assert_eq!(thread.rejoin("turn_001").await.unwrap().items().len(), 22);
        assert_eq!(world.fake.connection_attempts(), 1);
    }

    async fn one_item_over_the_limit_fails_only_the_read_that_needs_it(world: World) {
        let (thread, gate) = (open_thread(&world, &[2 * MAX_MESSAGE]).await, Gate::new());
        world.fake.script(Turn::new().wait(&gate).say("Unaffected."));
        let other_thread = thread.client().threads().start().await.unwrap();
        let other_run = other_thread.run("Go.").start().await.unwrap();

        let errors = [
            thread.view().await.unwrap_err(),
            thread.items().all().await.unwrap_err(),
            thread.rejoin("turn_001").await.unwrap_err(),
        ];

        for error in errors {
            assert_eq!(error.kind(), ErrorKind::TooLarge, "{error:#}");
            assert!(format!("{error:#}").contains("100000 bytes"), "{error:#}");
        }
        // A reader tries at most five limits, from 500 down to 1. The rejoin also reads two small items.
        assert!(world.fake.received::<ThreadItemsList>().len() <= 3 * 5 + 4);
        gate.open();
        assert_eq!(other_run.await.unwrap().text(), "Unaffected.");
        assert_eq!(world.fake.connection_attempts(), 1);
    }
}

scenarios! { on [v0_12_memory ..]
    async fn later_pages_are_sized_by_the_bytes_of_earlier_ones(world: World) {
        let thread = world.thread().await;
        world.fake.stub_raw("thread/items/list", |params| {
            let item = json!({
                "id": "item_001", "turnId": "turn_001", "type": "agentMessage", "status": "completed",
                "createdAt": "2026-01-01T00:00:00Z", "payload": { "text": "x".repeat(3 << 20) },
            });
            Ok(match params.get("cursor") {
                None => json!({ "data": [{ "turnId": "turn_001", "item": item }], "nextCursor": "c" }),
                Some(_) => json!({ "data": [] }),
            })
        });

        thread.items().all().await.unwrap();

        let requests = world.fake.received::<ThreadItemsList>();
        assert_eq!(requests.iter().map(|it| it.limit).collect::<Vec<_>>(), [Some(100), Some(5)]);
    }
}
