//! A view while its connection lasts.

use std::time::Duration;

use dotcraft_client::{Activity, ErrorKind};
use dotcraft_testkit::{Gate, On, Plan, Reply, Turn};
use dotcraft_wire::{ThreadStatus, TodoStatus, TurnStatus, methods::ThreadItemsList};
use futures_util::FutureExt;
use serde_json::json;
use tokio::time::timeout;

use super::{has_state, roll_back, texts, until, until_last_is};

scenarios! {
    async fn another_clients_turn_shows_with_its_plan_and_usage(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = world.view_of(&thread).await;
        assert_eq!(texts(&view), ["Q0", "A0"]);
        let turn = Turn::new()
            .reason("Let me see.")
            .update_plan(Plan::new("Fix").todo("Read", TodoStatus::InProgress))
            .run_tool("grep", json!({ "pattern": "x" }), "1 match")
            .run_command("ls", "a b")
            .report_usage(10, 2);
        world.fake.script(turn.say("Done."));

        thread.run("Go.").await.unwrap();
        world.converge(&mut view).await;

        let transcript = view.transcript();
        assert_eq!(transcript.plan(), world.fake.thread(thread.id()).unwrap().plan.as_ref());
        assert_eq!(transcript.plan().unwrap().todos[0].content, "Read");
        // A model's `TodoWrite` sets no title.
        assert!(transcript.plan().unwrap().title == "Fix" || crate::world::is_real_server());
        let usage = &transcript.turns().last().unwrap().header().token_usage;
        assert_eq!(usage.as_ref().unwrap().input_tokens, Some(10));
    }

    async fn a_view_opened_in_mid_message_streams_on_and_is_whole_at_its_end(world: World) {
        let thread = world.thread_with(1).await;
        let (_run, [two, three]) = world.count(&thread).await;

        let mut view = world.view_of(&thread).await;

        assert_eq!(view.activity(), Activity::Working);
        let is_whole = has_state(&view);
        if is_whole {
            assert_eq!(texts(&view), ["Q0", "A0", "Count.", "First.", "One "]);
        }
        two.open();
        until_last_is(&mut view, if is_whole { "One two " } else { "~two " }).await;
        three.open();
        world.converge(&mut view).await;
        until(&mut view, |view| view.activity() == Activity::Idle).await;
        assert_eq!(texts(&view), ["Q0", "A0", "Count.", "First.", "One two three."]);
    }

    async fn a_view_shares_its_client_with_a_run_and_can_stop_it(world: World) {
        let thread = world.thread_with(0).await;
        let mut view = thread.view().await.unwrap();
        let (run, _gates) = world.count(&thread).await;
        let mut second = thread.view().await.unwrap();
        thread.enqueue("Later.").await.unwrap();
        until(&mut view, |view| view.transcript().queue().len() == 1).await;
        assert_eq!(texts(&view), ["Count.", "First.", "One "]);
        assert_eq!(view.running_turn(), run.turn_id().as_ref());

        view.interrupt().await.unwrap();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        for view in [&mut view, &mut second] {
            world.converge(view).await;
            let turn = view.transcript().turns().next().unwrap();
            assert_eq!(turn.header().status, TurnStatus::Cancelled);
        }
    }

    async fn a_rollback_shows_by_the_next_turn_however_deep_it_goes(world: World) {
        let thread = world.thread_with(80).await;
        let mut view = world.view_of(&thread).await;

        for turns in [2, 70] {
            roll_back(&thread, turns).await;
            thread.run("Again.").await.unwrap();
            world.converge(&mut view).await;
        }

        while view.load_older().await.unwrap() {}
        world.converge(&mut view).await;
        assert_eq!(view.transcript().turns().len(), 10);
    }

    async fn renaming_and_archiving_show_and_deleting_ends_the_view(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = world.view_of(&thread).await;

        thread.rename("Notes").await.unwrap();
        until(&mut view, |view| view.header().display_name.as_deref() == Some("Notes")).await;
        thread.archive().await.unwrap();
        until(&mut view, |view| view.header().status == ThreadStatus::Archived).await;
        thread.unarchive().await.unwrap();
        thread.run("Back.").await.unwrap();
        world.converge(&mut view).await;
        thread.delete().await.unwrap();

        while view.changed().await.is_ok() {}
        assert_eq!(view.changed().await.unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!((view.is_connected(), texts(&view).len()), (false, 4));
    }

    async fn views_can_be_shared_and_moved_to_a_task(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = thread.view().await.unwrap();
        let mut list = thread.client().threads().list().whole_workspace().watch().await.unwrap();
        let screen = tokio::spawn(async move {
            view.load_older().await.unwrap();
            view.interrupt().await.unwrap();
            (view.changed().await.unwrap().header, list.changed().await.unwrap().threads.len())
        });

        thread.rename("Notes").await.unwrap();

        assert_eq!(screen.await.unwrap(), (true, 1));
    }

    async fn closing_the_client_ends_the_view(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = thread.view().await.unwrap();

        thread.client().close().await;

        assert!(view.changed().await.unwrap().connection);
        assert_eq!(view.changed().await.unwrap_err().kind(), ErrorKind::Closed);
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_burst_is_one_change_that_names_only_its_items(world: World) {
        let thread = world.thread_with(3).await;
        let mut view = thread.view().await.unwrap();
        world.fake.script(Turn::new().say(Reply::chunks(["x"; 500])));
        thread.run("Go.").await.unwrap();

        let changes = view.changed().await.unwrap();

        let changed = changes.items.iter().map(|(turn, item)| view.transcript().entry(turn, item));
        let lengths: Vec<_> = changed.map(|entry| entry.unwrap().text().len()).collect();
        assert_eq!((lengths, changes.turns.len(), changes.layout), (vec![3, 500], 1, false));
        assert!(timeout(Duration::from_secs(1), view.changed()).await.is_err());
    }

    async fn a_rollback_shows_without_a_next_turn(world: World) {
        let thread = world.thread_with(3).await;
        let mut view = world.view_of(&thread).await;

        roll_back(&thread, 2).await;

        while !view.changed().await.unwrap().layout {}
        assert_eq!(texts(&view), ["Q0", "A0"]);
    }

    async fn a_view_of_an_archived_thread_goes_live_once_it_is_unarchived(world: World) {
        let thread = world.thread_with(1).await;
        thread.archive().await.unwrap();
        let mut view = world.view_of(&thread).await;
        assert_eq!((&view.header().status, texts(&view).len()), (&ThreadStatus::Archived, 2));

        thread.unarchive().await.unwrap();
        until(&mut view, |view| view.header().status == ThreadStatus::Active && view.is_connected()).await;
        let _counting = world.count(&thread).await;

        until_last_is(&mut view, "One ").await;
    }

    async fn a_view_that_falls_too_far_behind_catches_up_from_history(world: World) {
        let thread = world.thread_with(60).await;
        let slow = world.connect(crate::world::builder().max_backlog(2000)).await;
        let mut view = slow.threads().get(thread.id()).await.unwrap().view().await.unwrap();

        // Events wait while the view reads history.
        let gate = Gate::new();
        world.fake.fault(On::response::<ThreadItemsList>().hold(&gate));
        _ = view.load_older().now_or_never();
        gate.reached().await;

        for _ in 0..70 {
            thread.run("More.").await.unwrap();
        }
        gate.open();
        world.converge(&mut view).await;

        assert_eq!(texts(&view).len(), 120 + 140);
        assert!(world.fake.received::<ThreadItemsList>().len() > 2);
    }

    async fn waits_that_are_always_cut_short_lose_nothing(world: World) {
        let thread = world.thread_with(120).await;
        let mut view = world.view_of(&thread).await;
        let gate = Gate::new();
        roll_back(&thread, 1).await;
        world.fake.script(Turn::new().stream("One ").wait(&gate));
        let _run = thread.run("Go.").start().await.unwrap();

        while view.has_older() || texts(&view).last().unwrap() != "One " {
            _ = view.changed().now_or_never();
            tokio::task::yield_now().await;
            _ = view.load_older().now_or_never();
            tokio::task::yield_now().await;
        }

        gate.open();
        world.fake.idle(thread.id()).await;
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 240);
    }
}
