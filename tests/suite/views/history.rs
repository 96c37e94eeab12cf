//! How much history a view reads.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, On, ThreadSeed, Turn};
use dotcraft_wire::methods::{ThreadItemsList, ThreadRead, ThreadTurnsList};
use serde_json::{Value, json};

use super::{has_state, texts, until_last_is};

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn opening_reads_one_page_side_by_side_however_long_the_thread_is(world: World) {
        world.fake.require("a held message");
        let thread = world.thread_with(5000).await;
        let gate = Gate::new();
        world.fake.fault(On::response::<ThreadItemsList>().hold(&gate));
        world.fake.fault(On::response::<ThreadTurnsList>().hold(&gate));
        world.fake.fault(On::response::<ThreadRead>().hold(&gate));

        let (view, ()) = tokio::join!(thread.view(), async {
            world.fake.wait_for::<ThreadItemsList>().await;
            world.fake.wait_for::<ThreadTurnsList>().await;
            world.fake.wait_for::<ThreadRead>().await;
            gate.open();
        });

        let view = view.unwrap();
        assert_eq!((texts(&view).len(), view.transcript().turns().len()), (100, 50));
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 1);
        assert_eq!(world.fake.received::<ThreadTurnsList>().len(), 1);
    }

    async fn older_items_come_a_page_at_a_time_while_a_turn_runs(world: World) {
        let thread = world.thread_with(130).await;
        let mut view = world.view_of(&thread).await;
        let (_run, gates) = world.count(&thread).await;

        assert!(view.load_older().await.unwrap());
        let changes = view.changed().await.unwrap();
        assert!(changes.layout && changes.items.len() >= 100);
        assert!(view.load_older().await.unwrap());
        assert!(!view.has_older() && !view.load_older().await.unwrap());

        until_last_is(&mut view, "One ").await;
        gates.iter().for_each(Gate::open);
        world.fake.idle(thread.id()).await;
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 263);
    }

    async fn pages_that_end_in_mid_turn_or_are_empty_leave_no_hole(world: World) {
        let long = (0..150).fold(ThreadSeed::new("ann").turn("Q", "A"), |seed, n| seed.say(n.to_string()));
        let id = world.fake.seed(long.hidden_items(250).turn("Q", "A").hidden_items(120)).await;
        let thread = world.client().await.threads().get(id).await.unwrap();

        let mut view = thread.view().await.unwrap();
        assert_eq!(texts(&view), ["Q", "A"]);
        while view.load_older().await.unwrap() {}

        let numbers = (0..150).map(|n| n.to_string());
        let ends = || ["Q", "A"].map(String::from);
        let expected: Vec<_> = ends().into_iter().chain(numbers).chain(ends()).collect();
        assert_eq!(texts(&view), expected);
    }

    async fn a_running_turn_longer_than_a_page_has_no_hole(world: World) {
        let thread = world.thread_with(60).await;
        let gate = Gate::new();
        let long = (0..230).fold(Turn::new(), |turn, n| turn.say(n.to_string()));
        world.fake.script(long.wait(&gate));
        let _run = thread.run("Go.").start().await.unwrap();
        gate.reached().await;

        let mut view = world.view_of(&thread).await;
        if has_state(&view) {
            world.converge(&mut view).await;
        }
        gate.open();
        world.fake.idle(thread.id()).await;
        world.converge(&mut view).await;

        while view.load_older().await.unwrap() {}
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 351);
    }

    async fn a_failed_page_leaves_the_view_as_it_was(world: World) {
        let mut view = world.thread_with(60).await.view().await.unwrap();
        world.fake.fault(On::response::<ThreadItemsList>().edit(|message: &mut Value| {
            message["result"] = json!({ "data": 7 });
        }));

        assert_eq!(view.load_older().await.unwrap_err().kind(), ErrorKind::Decode);

        assert!(view.load_older().await.unwrap());
        assert_eq!(texts(&view).len(), 120);
    }

    async fn a_cursor_that_comes_back_is_an_error_and_no_hang(world: World) {
        let thread = world.thread_with(1).await;
        world.fake.stub_raw("thread/items/list", |_| Ok(json!({ "data": [], "nextCursor": "c" })));

        assert_eq!(thread.view().await.unwrap_err().kind(), ErrorKind::Protocol);
    }
}

scenarios! {
    on [v0_12_memory v0_14_memory v0_28_memory]

    async fn an_ephemeral_thread_has_a_view_of_what_happens_from_then_on(world: World) {
        let thread = world.client().await.threads().start().ephemeral().await.unwrap();
        let mut view = thread.view().await.unwrap();

        thread.run("Hi.").await.unwrap();

        until_last_is(&mut view, "You said: Hi.").await;
        assert!(!view.has_older());
    }
}
