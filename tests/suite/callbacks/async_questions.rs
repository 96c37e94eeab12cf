//! Questions that the agent asks without blocking its turn.

use std::{collections::BTreeMap, time::Duration};

use dotcraft_client::{
    Client, ConnectionState, Incoming, Prompt, Thread, ThreadView, callbacks::Pending,
};
use dotcraft_testkit::{Gate, On, Question, Turn};
use dotcraft_wire::{
    TurnStatus, UserInputAnswer, UserInputRequestParams, UserInputResponseResult,
    methods::{ItemToolRequestUserInput, TurnStartOrEnqueue},
};
use tokio::{sync::mpsc, time::sleep};

use crate::world::{World, builder};

type Inbox = mpsc::UnboundedReceiver<Incoming<ItemToolRequestUserInput>>;

/// On the paused clock, every task has run out of work before this elapses.
const QUIESCENCE: Duration = Duration::from_secs(600);

fn create_asking_turn() -> Turn {
    Turn::new().ask_async(Question::new("colour", "Which colour?").options(["Red", "Blue"]))
}

fn create_answer(request: &UserInputRequestParams, text: &str) -> UserInputResponseResult {
    let answer = UserInputAnswer::new(vec![text.to_owned()]);
    UserInputResponseResult::new(BTreeMap::from([(request.questions[0].id.clone(), answer)]))
}

fn respond(question: Incoming<ItemToolRequestUserInput>, text: &str) {
    question
        .responder
        .respond(create_answer(&question.params, text));
}

async fn connect_with_inbox(world: &World) -> (Client, Inbox) {
    let (sender, inbox) = mpsc::unbounded_channel();
    let builder = builder().on_incoming(move |question| _ = sender.send(question));
    (world.connect(builder).await, inbox)
}

async fn start_with_inbox(world: &World) -> (Thread, Inbox) {
    let (client, inbox) = connect_with_inbox(world).await;
    (client.threads().start().await.unwrap(), inbox)
}

async fn wait_for_question(view: &mut ThreadView) -> Pending<ItemToolRequestUserInput> {
    loop {
        if let Some(Prompt::Question(question)) = view.prompts().next() {
            return question.clone();
        }
        view.changed().await.unwrap();
    }
}

/// Returns the `answer` members in the thread's input, once nothing more happens.
async fn list_stored_answers(world: &World, thread: &Thread) -> Vec<String> {
    sleep(QUIESCENCE).await;
    let items = world
        .fake
        .turns(thread.id())
        .into_iter()
        .flat_map(|it| it.items)
        .flatten();
    let answers = items.filter_map(|item| {
        let (_, rest) = item.user_message()?.text.split_once(r#""answer":""#)?;
        Some(rest.split('"').next()?.to_owned())
    });
    answers.collect()
}

async fn disconnect(world: &World, client: &Client) {
    let mut states = client.watch_state();
    world.fake.refuse_connections();
    world.fake.disconnect_all();
    states
        .wait_for(|it| matches!(it, ConnectionState::Reconnecting { .. }))
        .await
        .unwrap();
}

scenarios! { on [v0_23_memory v0_28_memory]
    async fn the_turn_of_an_answer_can_submit_a_typed_runs_value(world: World) {
        let (thread, mut inbox) = start_with_inbox(&world).await;
        world.fake.script(create_asking_turn()).script(Turn::new().submit(serde_json::json!(7)));
        let run = thread.run("Count.").output::<u32>().reminders(0).start().await.unwrap();
        let question = inbox.recv().await.unwrap();
        sleep(QUIESCENCE).await;

        respond(question, "Red");

        assert_eq!(*run.await.unwrap().value(), 7);
    }

    async fn an_answer_is_steered_into_the_running_turn(world: World) {
        world.fake.script(create_asking_turn().wait_for_guidance().say("Red it is."));
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").start().await.unwrap();

        let question = inbox.recv().await.unwrap();
        let asked = &question.params.questions[0];
        assert_eq!((&*asked.question, &*asked.options[1].label), ("Which colour?", "Blue"));
        assert_eq!(question.params.is_blocking, Some(false));
        respond(question, "Red");

        let result = run.await.unwrap();
        assert_eq!((result.text(), result.turns().count()), ("Red it is.", 1));
        assert_eq!(result.report().unanswered_questions, []);
        assert_eq!(list_stored_answers(&world, &thread).await, ["Red"]);
    }

    async fn a_run_waits_for_its_handler_and_follows_the_turn_of_the_answer(world: World) {
        world.fake.script(create_asking_turn().say("Waiting."));
        world.fake.script(Turn::new().say("Blue it is."));
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").key("paint").idle_timeout(QUIESCENCE / 10).start().await.unwrap();
        let question = inbox.recv().await.unwrap();

        sleep(QUIESCENCE).await;
        respond(question, "Blue");

        let result = run.await.unwrap();
        assert_eq!((result.final_answer(), result.turns().count()), ("Blue it is.", 2));
        assert_eq!(result.report().unanswered_questions, []);

        let (other, mut inbox) = connect_with_inbox(&world).await;
        let resumed = other.threads().resume(thread.id()).await.unwrap();
        let stored = resumed.run("Paint.").key("paint").await.unwrap();
        assert_eq!(stored.final_answer(), "Blue it is.");
        assert!(inbox.try_recv().is_err());
    }

    async fn an_answer_that_the_turn_never_reads_starts_a_turn_of_the_run(world: World) {
        world.fake.require("guidance at the exact end of a turn");
        let gate = Gate::new();
        world.fake.script(create_asking_turn().stream("Waiting.").wait(&gate));
        world.fake.script(Turn::new().say("Red it is."));
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").start().await.unwrap();

        let question = inbox.recv().await.unwrap();
        gate.reached().await;
        respond(question, "Red");
        sleep(QUIESCENCE).await;
        gate.open();

        let result = run.await.unwrap();
        assert_eq!(result.turns().count(), world.fake.turn_count(thread.id()));
        assert_eq!(result.report().unanswered_questions, []);
        assert_eq!(list_stored_answers(&world, &thread).await, ["Red"]);
    }

    async fn a_question_without_an_answer_is_in_the_report(world: World) {
        world.fake.script_by_default(create_asking_turn().say("Done."));
        let unhandled = world.thread().await;
        let start = world.client().await.threads().start();
        let dismissing = start.on_user_input(|_| async { UserInputResponseResult::new(BTreeMap::new()) });
        let start = world.client().await.threads().start();
        let failing = start.on_user_input(|_| async { Err::<UserInputResponseResult, _>("no") });

        for thread in [unhandled, dismissing.await.unwrap(), failing.await.unwrap()] {
            let report = thread.run("Paint.").await.unwrap().report();

            assert_eq!(report.to_string(), "unanswered question: Which colour? (Red / Blue)\n");
            assert_eq!(list_stored_answers(&world, &thread).await, [""; 0]);
        }
    }

    async fn a_stop_cancels_the_handler_and_sends_nothing(world: World) {
        for turn in [create_asking_turn().hang(), create_asking_turn()] {
            world.fake.script(turn);
            let (thread, mut inbox) = start_with_inbox(&world).await;
            let run = thread.run("Paint.").allow_failure().start().await.unwrap();
            let question = inbox.recv().await.unwrap();
            sleep(QUIESCENCE).await;

            run.interrupt();
            question.responder.cancelled().await;
            respond(question, "Red");

            assert_eq!(run.await.unwrap().report().unanswered_questions.len(), 1);
            assert_eq!(list_stored_answers(&world, &thread).await, [""; 0]);
        }
    }

    async fn a_stop_ends_the_turn_of_the_answer(world: World) {
        world.fake.script(create_asking_turn());
        world.fake.script(Turn::new().hang());
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").start().await.unwrap();
        let question = inbox.recv().await.unwrap();
        sleep(QUIESCENCE).await;
        respond(question, "Red");
        sleep(QUIESCENCE).await;

        run.interrupt();

        run.await.unwrap_err();
        assert_eq!(world.fake.turns(thread.id())[1].status, TurnStatus::Cancelled);
    }

    async fn in_another_clients_turn_only_a_view_gets_the_question(world: World) {
        world.fake.script(create_asking_turn());
        let owner = world.thread().await;
        let (client, mut inbox) = connect_with_inbox(&world).await;
        let mut view = client.threads().resume(owner.id()).await.unwrap().view().await.unwrap();
        let mut owner_view = owner.view().await.unwrap();

        let result = owner.run("Paint.").await.unwrap();
        let question = wait_for_question(&mut view).await;
        let owner_question = wait_for_question(&mut owner_view).await;
        assert!(question.answer(create_answer(question.params(), "Blue")));

        assert_eq!(list_stored_answers(&world, &owner).await, ["Blue"]);
        assert!(!owner_question.is_open() && !question.answer(create_answer(question.params(), "Red")));
        assert!(inbox.try_recv().is_err());
        assert_eq!(result.report().unanswered_questions.len(), 1);
    }

    async fn a_view_that_opens_later_shows_the_question_until_new_input(world: World) {
        world.fake.script(create_asking_turn());
        let owner = world.thread().await;
        owner.run("Paint.").await.unwrap();
        let thread = world.client().await.threads().resume(owner.id()).await.unwrap();

        let mut view = thread.view().await.unwrap();
        let question = wait_for_question(&mut view).await;
        assert_eq!(view.activity(), dotcraft_client::Activity::Idle);
        owner.run("Never mind.").await.unwrap();
        sleep(QUIESCENCE).await;

        assert!(!question.is_open());
    }

    async fn a_view_does_not_reopen_an_answered_or_dismissed_question(world: World) {
        world.fake.script(create_asking_turn());
        world.fake.script(create_asking_turn());
        let thread = world.thread().await;
        let report = thread.run("Paint.").await.unwrap().report();
        thread.run(report.unanswered_questions[0].format_answer("Red")).await.unwrap();
        let thread = world.client().await.threads().resume(thread.id()).await.unwrap();
        let mut view = thread.view().await.unwrap();

        let question = wait_for_question(&mut view).await;
        assert_eq!(question.params().turn_id, "turn_002");
        question.dismiss().await.unwrap();
        world.fake.disconnect_all();

        let shown = tokio::time::timeout(QUIESCENCE, async {
            while view.prompts().any(Prompt::is_open) {
                view.changed().await.unwrap();
            }
            wait_for_question(&mut view).await
        });
        assert!(shown.await.is_err());
    }

    async fn an_answer_given_during_an_outage_is_sent_once(world: World) {
        world.fake.script(create_asking_turn());
        world.fake.script(Turn::new().say("Red it is."));
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").auto_rejoin().start().await.unwrap();
        let question = inbox.recv().await.unwrap();
        sleep(QUIESCENCE).await;

        disconnect(&world, thread.client()).await;
        respond(question, "Red");
        sleep(QUIESCENCE).await;
        world.fake.fault(On::request::<TurnStartOrEnqueue>().then_disconnect());
        world.fake.accept_connections();

        assert_eq!(run.await.unwrap().final_answer(), "Red it is.");
        assert_eq!(list_stored_answers(&world, &thread).await, ["Red"]);
        assert!(inbox.try_recv().is_err());
    }

    async fn a_question_asked_during_an_outage_reaches_the_handler(world: World) {
        let gate = Gate::new();
        world.fake.script(Turn::new().wait(&gate).then(|agent| async move { create_asking_turn().play(&agent).await }));
        world.fake.script(Turn::new().say("Red it is."));
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").auto_rejoin().start().await.unwrap();

        disconnect(&world, thread.client()).await;
        gate.open();
        sleep(QUIESCENCE).await;
        world.fake.accept_connections();
        respond(inbox.recv().await.unwrap(), "Red");

        assert_eq!(run.await.unwrap().final_answer(), "Red it is.");
    }

    async fn a_question_that_was_answered_during_an_outage_is_not_answered_again(world: World) {
        world.fake.script(create_asking_turn());
        let (thread, mut inbox) = start_with_inbox(&world).await;
        let run = thread.run("Paint.").auto_rejoin().start().await.unwrap();
        let question = inbox.recv().await.unwrap();
        sleep(QUIESCENCE).await;
        let stored_turns = world.fake.turns(thread.id());
        let unanswered = dotcraft_client::report::Report::from_turns(&stored_turns).unanswered_questions;

        disconnect(&world, thread.client()).await;
        respond(question, "Red");
        // The paused clock does not advance meanwhile, so the first client does not reconnect.
        world.fake.accept_connections();
        let other = world.client().await.threads().resume(thread.id()).await.unwrap();
        other.run(unanswered[0].format_answer("Blue")).await.unwrap();

        assert_eq!(run.await.unwrap().turns().count(), 1);
        assert_eq!(list_stored_answers(&world, &thread).await, ["Blue"]);
    }
}
