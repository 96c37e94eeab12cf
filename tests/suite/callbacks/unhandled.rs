//! Prompts that have no handler are refused in our turns, and left to others in theirs.

use dotcraft_client::{Handlers, IfBusy, Input};
use dotcraft_testkit::{Gate, On, Question, Turn};
use dotcraft_wire::{
    ApprovalDecision::{Accept, Decline},
    TurnStartParams,
    methods::{
        Initialize, ItemApprovalRequest, ItemToolRequestUserInput, ThreadUnsubscribe,
        TurnCompleted, TurnStart,
    },
};

use super::{Inbox, asks_approval, settle};

scenarios! {
    async fn both_prompt_capabilities_are_declared_without_handlers(world: World) {
        let _client = world.client().await;

        let hello = world.fake.wait_for::<Initialize>().await.capabilities.unwrap();

        assert_eq!([hello.approval_support, hello.request_user_input_support], [Some(true); 2]);
        assert_ne!(hello.mcp_elicitation, Some(true));
    }

    async fn prompts_are_refused_in_a_turn_that_we_started(world: World) {
        world.fake.script(asks_approval().ask(Question::new("which", "Which?")));

        world.thread().await.run("Go.").await.unwrap();

        assert_eq!(world.decisions(), [Decline]);
        let reply = world.fake.wait_for_reply::<ItemToolRequestUserInput>().await;
        assert!(reply.unwrap().answers.is_empty());
    }

    async fn a_prompt_that_overtakes_the_start_of_our_turn_is_refused(world: World) {
        let asked = Gate::new();
        world.fake.script(asks_approval()).fault(On::response::<TurnStart>().hold(&asked));
        world.fake.fault(On::request::<ItemApprovalRequest>().then_open(&asked));

        world.thread().await.run("Go.").await.unwrap();

        assert_eq!(world.decisions(), [Decline]);
    }

    async fn prompts_are_refused_in_turns_that_we_enqueued(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate)).script_by_default(asks_approval());
        thread.run("first").start().await.unwrap();
        thread.enqueue("second").await.unwrap();
        let third = thread.run("third").if_busy(IfBusy::Enqueue).start().await.unwrap();

        gate.open();

        third.await.unwrap();
        assert_eq!(world.decisions(), [Decline, Decline]);
    }

    async fn prompts_are_refused_in_a_turn_started_by_a_typed_call(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread().await;

        let params = TurnStartParams::new(vec![Input::text("Go.").into()], thread.id());
        thread.client().call::<TurnStart>(params).await.unwrap();

        world.fake.idle(thread.id()).await;
        assert_eq!(world.decisions(), [Decline]);
    }

    async fn an_onlooker_stays_silent_and_still_sees_the_turn_end(world: World) {
        world.fake.disable_timeouts().script(Turn::new()).script(asks_approval());
        let thread = world.thread().await;
        let onlooker = world.onlooker(&thread).await;
        onlooker.run("An earlier turn of its own.").await.unwrap();
        let mut ends = onlooker.client().notifications::<TurnCompleted>();
        let mut inbox = Inbox::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let approval = inbox.next().await;

        settle(&onlooker).await;

        assert!(world.decisions().is_empty());
        super::accept(approval);
        assert_eq!(run.await.unwrap().text(), "accept");
        ends.try_next().await.unwrap().unwrap();
    }

    async fn an_onlooker_leaves_a_question_to_others_even_as_it_goes(world: World) {
        world.fake.script(Turn::new().ask(Question::new("which", "Which?")));
        let thread = world.thread().await;
        let onlooker = world.onlooker(&thread).await;
        let mut inbox = Inbox::<ItemToolRequestUserInput>::of(&thread);
        thread.run("Go.").start().await.unwrap();
        let question = inbox.next().await;
        settle(&onlooker).await;

        let _client = onlooker.client().clone();
        drop(onlooker);
        world.fake.wait_for::<ThreadUnsubscribe>().await;

        assert!(world.fake.replies::<ItemToolRequestUserInput>().iter().all(Result::is_err));
        assert!(!question.responder.is_cancelled());
    }

    async fn an_approval_left_alone_reaches_the_handler_of_a_later_resume(world: World) {
        world.fake.disable_timeouts().script(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let _unanswered = inbox.next().await;
        let onlooker = world.onlooker(&thread).await;
        settle(&onlooker).await;
        let threads = onlooker.client().threads();
        drop(onlooker);
        world.fake.wait_for::<ThreadUnsubscribe>().await;

        let _back = threads.resume(thread.id()).on_approval(|_| async { Accept }).await.unwrap();

        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_handler_that_is_added_later_gets_the_prompt_that_waits(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let onlooker = world.onlooker(&thread).await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let _unanswered = inbox.next().await;
        settle(&onlooker).await;

        onlooker.client().add_handlers(Handlers::new().on_approval(|_| async { Accept })).unwrap();

        assert_eq!(run.await.unwrap().text(), "accept");
    }
}

scenarios! {
    on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_prompt_is_refused_in_our_queued_turn_that_began_while_we_were_away(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate)).script(asks_approval());
        thread.run("first").start().await.unwrap();
        let queued = thread.run("second").if_busy(IfBusy::Enqueue).auto_rejoin();
        let queued = queued.start().await.unwrap();

        world.fake.disconnect_all();
        gate.open();

        assert_eq!(queued.await.unwrap().text(), "decline");
    }
}
