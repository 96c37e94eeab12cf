//! Turns and items, by page and as streams.

use dotcraft_client::{ErrorKind, Thread};
use dotcraft_testkit::{Release, ThreadSeed};
use dotcraft_wire::{methods::*, *};

use super::assert_unsupported;
use crate::world::World;

/// A thread whose turn `n` has the items `q{n}` and `a{n}`.
async fn thread_of(world: &World, turns: usize) -> Thread {
    let add = |seed: ThreadSeed, n| seed.turn(format!("q{n}"), format!("a{n}"));
    let id = world
        .fake
        .seed((0..turns).fold(ThreadSeed::new("me"), add))
        .await;
    world.client().await.threads().get(id).await.unwrap()
}

fn texts(rows: &[ThreadItemListEntry]) -> Vec<&str> {
    let texts = rows.iter().map(
        |ThreadItemListEntry { item, .. }| match item.user_message() {
            Some(message) => &*message.text,
            None => &item.agent_message().unwrap().text,
        },
    );
    texts.collect()
}

scenarios! {
    async fn turns_come_newest_first_and_a_cursor_continues_them(world: World) {
        let thread = thread_of(&world, 3).await;
        let ids = |turns: Vec<SessionTurn>| Vec::from_iter(turns.into_iter().map(|turn| turn.id));
        let stored = ids(world.fake.turns(thread.id()));

        let first = thread.turns().limit(2).page().await.unwrap();
        let rest = thread.turns().cursor(first.next_cursor.unwrap()).page().await.unwrap();

        assert_eq!(ids(first.data), [stored[2].clone(), stored[1].clone()]);
        assert_eq!((ids(rest.data), rest.next_cursor), (stored[..1].to_vec(), None));
        assert_eq!(ids(thread.turns().ascending().limit(1).all().await.unwrap()), stored);
    }

    async fn items_keep_their_direction_and_turn_across_pages(world: World) {
        let thread = thread_of(&world, 3).await;
        let middle = &world.fake.turns(thread.id())[1].id;

        let descending = thread.items().limit(4).all().await.unwrap();
        let of_turn = thread.items().turn(middle).ascending().limit(1).all().await.unwrap();

        assert_eq!(texts(&descending), ["a2", "q2", "a1", "q1", "a0", "q0"]);
        assert_eq!(texts(&of_turn), ["q1", "a1"]);
        assert!(of_turn.iter().all(|row| row.turn_id == *middle));
    }

    async fn a_stream_fetches_each_page_only_when_it_is_needed(world: World) {
        let thread = thread_of(&world, 2).await;
        let mut items = thread.items().ascending().limit(2).stream();
        // The stream alone keeps the client open.
        drop(thread);

        let (mut rows, mut fetched) = (Vec::new(), Vec::new());
        while let Some(row) = items.try_next().await.unwrap() {
            rows.push(row);
            fetched.push(world.fake.received::<ThreadItemsList>().len());
        }

        assert_eq!(texts(&rows), ["q0", "a0", "q1", "a1"]);
        assert_eq!(fetched, [1, 1, 2, 2]);
    }

    async fn a_long_history_is_read_in_the_largest_pages_of_the_release(world: World) {
        let thread = thread_of(&world, 101).await;

        assert_eq!(thread.items().all().await.unwrap().len(), 202);
        assert_eq!(thread.turns().all().await.unwrap().len(), 101);

        let item_pages = world.fake.received::<ThreadItemsList>().len();
        assert_eq!(item_pages, if world.since(Release::V0_9_9) { 3 } else { 1 });
        assert_eq!(world.fake.received::<ThreadTurnsList>().len(), 2);
    }

    async fn a_limit_past_the_largest_page_works_on_every_release(world: World) {
        let thread = thread_of(&world, 2).await;

        assert_eq!(thread.items().limit(500).page().await.unwrap().data.len(), 4);
        assert_eq!(thread.items().limit(9000).all().await.unwrap().len(), 4);
        assert_eq!(thread.turns().limit(500).page().await.unwrap().data.len(), 2);
        let threads = thread.client().threads().list().user_id("me");
        assert_eq!(threads.limit(500).all().await.unwrap().len(), 1);
    }

    async fn a_stream_over_a_missing_thread_ends_with_not_found(world: World) {
        let mut turns = world.client().await.threads().turns("thread_missing").stream();

        assert_eq!(turns.try_next().await.unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(turns.try_next().await.unwrap(), None);
    }

    async fn turns_with_a_summary_need_0_9_9(world: World) {
        let turns = thread_of(&world, 1).await.turns();
        let turns = turns.params(|params| params.items_view = Some("summary".into()));

        if !world.since(Release::V0_9_9) {
            assert_unsupported(turns.clone().page().await, "summary");
            assert_unsupported(turns.all().await, "summary");
        } else {
            assert_eq!(turns.all().await.unwrap()[0].items.as_ref().unwrap().len(), 2);
        }
    }
}
