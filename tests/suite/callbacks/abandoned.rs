//! Prompts whose answer is no longer wanted, and those that only seem so.

use std::collections::BTreeMap;

use dotcraft_client::{ErrorKind, Handlers};
use dotcraft_testkit::{Approval, Gate, On, Question, Turn};
use dotcraft_wire::{
    ApprovalDecision::{Accept, Cancel, Decline},
    UserInputResponseResult,
    methods::{
        ItemApprovalRequest, ItemToolRequestUserInput, ThreadRuntimeChanged, ThreadTurnsList,
    },
};

use super::{Inbox, accept, asks_approval, settle};
use crate::world::World;

/// Fails the test if a stalled feed is only got over by a timer.
fn forbid_timers(world: &World) {
    world.fake.disable_timeouts();
    world.fake.expect::<ThreadTurnsList>().never();
}

fn asks_approvals(count: usize) -> Turn {
    let ask = |turn: Turn, n| turn.ask_approval(Approval::shell(format!("step {n}")));
    (0..count).fold(Turn::new(), ask).say_answer()
}

scenarios! {
    async fn an_approval_answered_elsewhere_is_cancelled_and_still_gets_a_reply(world: World) {
        forbid_timers(&world);
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let other = world.onlooker(&thread).await;
        let (mut ours, mut theirs) = (Inbox::of(&thread), Inbox::of(&other));
        let run = thread.run("Go.").start().await.unwrap();
        let approval = ours.next().await;

        theirs.accept_next().await;

        assert_eq!(run.await.unwrap().text(), "accept");
        assert!(approval.responder.is_cancelled());
        accept(approval);
        settle(&thread).await;
        assert_eq!(world.decisions(), [Accept, Decline]);
    }

    async fn an_approval_answered_elsewhere_makes_way_for_the_next(world: World) {
        forbid_timers(&world);
        world.fake.script(asks_approvals(2));
        let thread = world.thread().await;
        let other = world.onlooker(&thread).await;
        let (mut ours, mut theirs) = (Inbox::of(&thread), Inbox::of(&other));
        let run = thread.run("Go.").start().await.unwrap();
        let first = ours.next().await;

        theirs.accept_next().await;

        first.responder.cancelled().await;
        ours.accept_next().await;
        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn our_interrupt_answers_an_open_approval_and_drops_its_handler(world: World) {
        forbid_timers(&world);
        world.fake.script(asks_approval());
        let (thread, (asked, mut handlers)) = (world.thread().await, tokio::sync::mpsc::channel(1));
        let undecided = Handlers::new().on_approval(move |_| {
            let (alive, dropped) = tokio::sync::oneshot::channel::<()>();
            asked.try_send(dropped).unwrap();
            async move {
                let _alive = alive;
                std::future::pending::<dotcraft_wire::ApprovalDecision>().await
            }
        });
        thread.add_handlers(undecided).unwrap();
        let run = thread.run("Go.").start().await.unwrap();
        let dropped = handlers.recv().await.unwrap();

        run.interrupt();

        assert!(run.await.unwrap_err().turn().is_some());
        dropped.await.unwrap_err();
        settle(&thread).await;
        assert_eq!(world.decisions(), [Cancel]);
    }

    async fn anothers_interrupt_gets_past_an_approval_that_we_hold(world: World) {
        forbid_timers(&world);
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let approval = inbox.next().await;
        let other = world.client().await.threads().get(thread.id()).await.unwrap();

        other.interrupt(&approval.params.turn_id).await.unwrap();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert!(approval.responder.is_cancelled());
        settle(&thread).await;
        assert_eq!(world.decisions(), [Decline]);
    }

    async fn interrupting_a_finished_turn_spares_the_approval_of_the_next(world: World) {
        let thread = world.thread().await;
        let finished = thread.run("first").await.unwrap();
        world.fake.script(asks_approval());
        let mut inbox = Inbox::of(&thread);
        let run = thread.run("second").start().await.unwrap();
        let approval = inbox.next().await;

        thread.interrupt(finished.turn_id()).await.unwrap();
        accept(approval);

        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_question_is_cancelled_by_anothers_answer_and_by_the_turns_end(world: World) {
        let ask = |id| Question::new(id, "Which?");
        world.fake.script(Turn::new().ask(ask("one")).ask(ask("two")));
        let thread = world.thread().await;
        let other = world.onlooker(&thread).await;
        let mut ours = Inbox::<ItemToolRequestUserInput>::of(&thread);
        let mut theirs = Inbox::<ItemToolRequestUserInput>::of(&other);
        let run = thread.run("Go.").start().await.unwrap();
        let first = ours.next().await;

        theirs.next().await.responder.respond(UserInputResponseResult::new(BTreeMap::new()));
        let second = ours.next().await;

        assert!(first.responder.is_cancelled() && !second.responder.is_cancelled());
        run.interrupt();
        second.responder.cancelled().await;
    }

    async fn a_lost_connection_cancels_the_handler(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        thread.run("Go.").start().await.unwrap();
        let approval = inbox.next().await;

        world.fake.disconnect_all();

        approval.responder.cancelled().await;
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_late_answer_does_not_go_out_on_the_next_connection(world: World) {
        world.fake.script_by_default(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::of(&thread);
        thread.run("Go.").start().await.unwrap();
        let stale = inbox.next().await;
        world.fake.restart();
        stale.responder.cancelled().await;
        let run = thread.run("Again.").start().await.unwrap();
        let same_id = inbox.next().await;

        accept(stale);
        settle(&thread).await;

        assert!(world.decisions().is_empty());
        drop(same_id);
        assert_eq!(run.await.unwrap().text(), "decline");
    }
}

scenarios! {
    on [v0_5_memory v0_5_stdio v0_5_websocket]

    async fn broadcasts_about_earlier_approvals_do_not_decline_a_live_one(world: World) {
        let late = Gate::new();
        world.fake.script(asks_approvals(3));
        world.fake.fault(On::notification::<ThreadRuntimeChanged>().always().hold(&late));
        let thread = world.thread().await;
        let mut inbox = Inbox::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        inbox.accept_next().await;
        inbox.accept_next().await;
        let live = inbox.next().await;

        late.open();
        settle(&thread).await;
        accept(live);

        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn an_approval_that_arrives_after_its_turn_has_ended_gets_a_reply(world: World) {
        let late = Gate::new();
        world.fake.script(asks_approval()).fault(On::request::<ItemApprovalRequest>().hold(&late));
        forbid_timers(&world);
        let thread = world.thread().await;
        let _inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        late.reached().await;

        run.interrupt();
        world.fake.idle(thread.id()).await;
        settle(&thread).await;
        late.open();

        assert!(run.await.unwrap_err().turn().is_some());
        assert_eq!(world.decisions().len(), 1);
    }
}

scenarios! {
    on [v0_5_memory]

    async fn an_approval_that_expires_is_cancelled(world: World) {
        world.fake.require("a jump of the server's clock");
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let approval = inbox.next().await;

        assert_eq!(run.await.unwrap().text(), "decline");
        assert!(approval.responder.is_cancelled());
    }
}
