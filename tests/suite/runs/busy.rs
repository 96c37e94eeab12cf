//! Runs on a thread that already has a turn.

use dotcraft_client::{CancellationToken, Delivery, ErrorKind};
use dotcraft_testkit::{Gate, On, Release, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{ThreadQueueUpdated, TurnInterrupt, TurnStart},
};
use futures_util::future::join_all;

scenarios! {
    async fn a_thread_known_to_be_busy_is_refused_without_sending(world: World) {
        world.fake.expect::<TurnStart>().times(1);
        let thread = world.thread().await;
        let early = world.client().await.threads().resume(thread.id()).await.unwrap();
        let (first, gate) = world.occupy(&thread).await;
        let late = world.client().await.threads().resume(thread.id()).await.unwrap();
        early.client().threads().read(thread.id()).await.unwrap();

        for thread in [thread, early, late] {
            let error = thread.run("second").await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::TurnInProgress);
            assert_eq!((error.delivery(), error.turn_id()), (Delivery::NotSent, None));
        }
        gate.open();
        assert_eq!(first.await.unwrap().text(), "First.");
    }

    async fn of_several_simultaneous_starts_one_is_sent(world: World) {
        world.fake.script(Turn::new().hang()).expect::<TurnStart>().times(1);
        let thread = world.thread().await;

        let starts = join_all((0..5).map(|_| thread.run("Go.").start())).await;

        let refusals = starts.into_iter().filter_map(Result::err);
        let refusals: Vec<_> = refusals.map(|error| error.kind()).collect();
        assert_eq!(refusals, [ErrorKind::TurnInProgress; 4]);
    }

    async fn a_thread_under_maintenance_is_busy(world: World) {
        let thread = world.thread().await;
        world.fake.set_compacting(thread.id(), true);

        assert_eq!(thread.run("Go.").await.unwrap_err().kind(), ErrorKind::TurnInProgress);
    }

    async fn a_turn_that_wins_the_race_is_neither_taken_for_ours_nor_interrupted(world: World) {
        world.fake.expect::<TurnInterrupt>().never();
        for (cancelled, evidence_is_lost) in [(false, false), (true, false), (false, true)] {
            let thread = world.thread().await;
            let (token, sent) = (CancellationToken::new(), Gate::new());
            let rival = world.client().await.threads().resume(thread.id()).await.unwrap();
            world.fake.fault(On::request::<TurnStart>().hold(&sent));
            let run = tokio::spawn(thread.run("ours").cancel_on(token.clone()).into_future());
            sent.reached().await;
            let winner = world.half_way(rival.run("theirs"), Turn::new().hang()).await;
            if cancelled {
                token.cancel();
            }
            if evidence_is_lost {
                world.fake.fault(On::notification::<ThreadQueueUpdated>().always().discard());
            }

            sent.open();
            let error = run.await.unwrap().unwrap_err();

            let joins = world.since(Release::V0_12_0);
            let expected = match (joins, cancelled) {
                (true, false) => (ErrorKind::Joined, Delivery::Received, winner.handle().turn_id()),
                (true, true) => (ErrorKind::TurnCancelled, Delivery::Received, None),
                (false, false) => (ErrorKind::TurnInProgress, Delivery::NotSent, None),
                (false, true) => (ErrorKind::TurnCancelled, Delivery::NotSent, None),
            };
            assert_eq!((error.kind(), error.delivery(), error.turn_id().cloned()), expected);
            assert_eq!(error.partial_text(), "");
            assert_eq!(world.statuses(&thread), [TurnStatus::Running]);
        }
    }
}
