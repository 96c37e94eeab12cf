//! A view whose connection is lost.

use std::time::Duration;

use dotcraft_client::{Thread, ThreadView};
use dotcraft_testkit::{Gate, On, Release, Turn};
use dotcraft_wire::{
    ThreadStatus,
    methods::{ThreadItemsList, ThreadTurnsList},
};
use tokio::time::{sleep, timeout};

use super::{has_state, roll_back, texts, until, until_last_is};
use crate::world::World;

impl World {
    /// Cuts off the client that connected last while `work` is done.
    pub(super) async fn while_away(&self, view: &mut ThreadView, work: impl Future<Output = ()>) {
        self.fake.refuse_connections();
        self.fake.connections().last().unwrap().disconnect();
        until(view, |view| !view.is_connected()).await;
        work.await;
        self.fake.accept_connections();
    }
}

async fn run_turns(thread: &Thread, count: usize) {
    for n in 0..count {
        thread.run(n.to_string()).await.unwrap();
    }
}

scenarios! {
    on [v0_5_memory v0_5_websocket v0_9_memory v0_12_memory v0_12_websocket v0_14_memory v0_28_memory]

    async fn a_message_cut_in_the_middle_goes_on_and_is_whole_at_its_end(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = world.view_of(&thread).await;
        let gates = [Gate::new(), Gate::new(), Gate::new()];
        let words = ["One ", "two ", "three "].into_iter().zip(&gates);
        world.fake.script(words.fold(Turn::new().say("First."), |turn, (word, gate)| turn.stream(word).wait(gate)));
        let _run = thread.run("Count.").start().await.unwrap();
        until_last_is(&mut view, "One ").await;

        world.while_away(&mut view, async {
            gates[0].open();
            gates[1].reached().await;
        }).await;

        let is_whole = has_state(&view);
        let last = if is_whole { "One two " } else { "~One " };
        until(&mut view, |view| view.is_connected() && texts(view).last().unwrap() == last).await;
        assert_eq!(texts(&view), ["Q0", "A0", "Count.", "First.", last]);
        gates[1].open();
        until_last_is(&mut view, if is_whole { "One two three " } else { "~three " }).await;
        gates[2].open();
        world.fake.idle(thread.id()).await;
        world.converge(&mut view).await;
    }

    async fn pages_of_missed_turns_are_filled_in_without_reading_old_ones_again(world: World) {
        let thread = world.thread_with(300).await;
        let mut view = world.view_of(&thread).await;
        for _ in 0..3 {
            view.load_older().await.unwrap();
        }

        world.while_away(&mut view, run_turns(&thread, 60)).await;
        world.converge(&mut view).await;
        view.load_older().await.unwrap();

        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 620);
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 4 + 2 + 1);
    }

    async fn a_rollback_and_new_turns_replace_the_old(world: World) {
        let thread = world.thread_with(200).await;
        let mut view = world.view_of(&thread).await;
        view.load_older().await.unwrap();

        for (dropped, added) in [(3, 3), (2, 0), (60, 61), (150, 1)] {
            world.while_away(&mut view, async {
                roll_back(&thread, dropped).await;
                run_turns(&thread, added).await;
            }).await;
            world.converge(&mut view).await;
        }

        while view.load_older().await.unwrap() {}
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 100);
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn archiving_and_unarchiving_during_outages_show(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = world.view_of(&thread).await;

        world.while_away(&mut view, async { thread.archive().await.unwrap() }).await;
        until(&mut view, |view| view.header().status == ThreadStatus::Archived).await;
        world.while_away(&mut view, async {
            thread.unarchive().await.unwrap();
            run_turns(&thread, 1).await;
        }).await;

        world.converge(&mut view).await;
        assert_eq!(view.header().status, ThreadStatus::Active);
    }

    async fn a_server_that_comes_back_as_any_release_is_followed(world: World) {
        let thread = world.thread_with(60).await;
        let mut view = thread.view().await.unwrap();

        for release in Release::ALL {
            let _counting = world.count(&thread).await;
            until(&mut view, |view| texts(view).last().unwrap().ends_with("One ")).await;
            world.fake.restart_as(release);
            world.converge(&mut view).await;
        }

        while view.load_older().await.unwrap() {}
        world.converge(&mut view).await;
    }

    async fn a_cut_at_any_message_is_made_good(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = thread.view().await.unwrap();

        for n in 1..20 {
            world.fake.script(Turn::new().reason("Let me see.").say("One two.").say("Three."));
            let cut = world.fake.fault(On::sent().nth(n).disconnect());
            _ = thread.run("Go.").await;
            world.fake.idle(thread.id()).await;
            // The second cut falls into the catching up.
            let again = world.fake.fault(On::sent().nth(n % 7 + 1).disconnect());
            world.converge(&mut view).await;
            cut.disarm();
            again.disarm();
        }
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn any_mix_of_turns_rollbacks_cuts_and_slow_reads_ends_as_the_server_has_it(world: World) {
        let pause = Duration::from_millis(10);
        let turn = Turn::new().say("First.").stream("One ").pause(pause).stream("two.");
        world.fake.script_by_default(turn.pause(pause).say("Last."));
        for seed in 0..12 {
            let mut random = fastrand::Rng::with_seed(seed);
            let thread = world.thread_with([0, 3, 55, 110][random.usize(..4)]).await;
            let mut view = world.view_of(&thread).await;
            for _ in 0..25 {
                let turns = world.fake.turn_count(thread.id());
                match random.u8(..8) {
                    0 | 1 => _ = thread.run("Go.").start().await,
                    2 if turns > 0 => {
                        world.fake.idle(thread.id()).await;
                        let most = if random.bool() { turns } else { 1 };
                        roll_back(&thread, random.i64(1..=most as i64)).await;
                    }
                    3 if world.fake.connections().len() == 2 => world.fake.connections()[1].disconnect(),
                    4 => _ = timeout(pause, view.load_older()).await,
                    5 => {
                        // One page is served late, or arrives late, so that it disagrees with the rest.
                        let gate = Gate::new();
                        let pages = [
                            On::request::<ThreadItemsList>(), On::response::<ThreadItemsList>(),
                            On::request::<ThreadTurnsList>(), On::response::<ThreadTurnsList>(),
                        ];
                        let fault = world.fake.fault(random.choice(pages).unwrap().hold(&gate));
                        tokio::spawn(async move {
                            sleep(pause * 8).await;
                            fault.disarm();
                            gate.open();
                        });
                    }
                    _ => _ = timeout(pause * random.u32(..4), until(&mut view, |_| false)).await,
                }
            }

            _ = timeout(Duration::from_secs(40), until(&mut view, |_| false)).await;
            while view.load_older().await.unwrap() {}
            let stored = world.fake.turns(thread.id());
            let items = stored.iter().flat_map(|turn| turn.items.iter().flatten());
            assert!(view.transcript().items().eq(items), "seed {seed}: {:?}", texts(&view));
            let statuses = view.transcript().turns().map(|turn| &turn.header().status);
            assert!(statuses.eq(stored.iter().map(|turn| &turn.status)), "seed {seed}");
            view.thread().client().close().await;
            thread.client().close().await;
        }
    }
}

// Later releases interrupt the turn of a thread that is archived.
scenarios! { on [v0_5_memory v0_9_memory]
    async fn an_archived_threads_turn_that_ends_between_two_pages_shows_whole(world: World) {
        let (thread, goes_on, page) = (world.thread().await, Gate::new(), Gate::new());
        world.fake.script(Turn::new().wait(&goes_on).say("Late."));
        let run = thread.run("Go.").start().await.unwrap();
        thread.archive().await.unwrap();
        let other = world.client().await.threads().get(thread.id()).await.unwrap();
        world.fake.fault(On::request::<ThreadTurnsList>().hold(&page));
        let opening = tokio::spawn(async move { other.view().await });
        page.reached().await;
        sleep(Duration::from_secs(1)).await;
        goes_on.open();
        run.await.unwrap();
        page.open();

        until_last_is(&mut opening.await.unwrap().unwrap(), "Late.").await;
    }
}
