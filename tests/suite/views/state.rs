//! The activity, usage and contents that a view reports.

use dotcraft_client::{Activity, ErrorKind, Input, Prompt};
use dotcraft_testkit::{Approval, Gate, On, Question, Turn};
use dotcraft_wire::{
    ApprovalDecision, UserInputAnswer, UserInputResponseResult,
    methods::{ThreadItemsList, ThreadRead, ThreadStatusChanged, ThreadUpdated},
};
use serde_json::{Value, json};

use super::{texts, until};

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn interrupt_stops_a_turn_that_the_view_has_not_shown_yet(world: World) {
        let thread = world.thread().await;
        let view = thread.view().await.unwrap();
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").start().await.unwrap();

        view.interrupt().await.unwrap();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
    }

    async fn interrupt_stops_the_current_turn_when_the_view_shows_an_earlier_one(world: World) {
        let thread = world.thread_with(0).await;
        let mut view = world.view_of(&thread).await;
        let (first, gates) = world.count(&thread).await;
        until(&mut view, |view| view.running_turn().is_some()).await;
        gates.iter().for_each(|gate| gate.open());
        first.await.unwrap();
        world.fake.script(Turn::new().hang());
        let second = thread.run("Go.").start().await.unwrap();

        view.interrupt().await.unwrap();

        assert_eq!(second.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
    }

    async fn a_rollback_by_the_views_own_client_shows_at_once(world: World) {
        let thread = world.thread_with(3).await;
        let mut view = thread.view().await.unwrap();
        let started_at = tokio::time::Instant::now();

        super::roll_back(&thread, 2).await;

        until(&mut view, |view| texts(view) == ["Q0", "A0"]).await;
        assert!(started_at.elapsed().as_secs() < 1);
    }

    async fn a_new_turn_is_never_shown_next_to_turns_that_were_rolled_back(world: World) {
        for (turn_count, expected) in [(2, &["Again."][..]), (3, &["Q0", "A0", "Again."])] {
            let thread = world.thread_with(turn_count).await;
            let mut view = world.view_of(&thread).await;
            world.fake.script(Turn::new().hang());

            super::roll_back(&thread, 2).await;
            let _run = thread.run("Again.").start().await.unwrap();

            until(&mut view, |view| texts(view).iter().any(|it| it == "Again.")).await;
            assert_eq!(texts(&view), expected);
        }
    }

    async fn a_secret_answer_is_not_in_the_serialized_transcript(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        world.fake.script(Turn::new().ask(Question::new("q", "Password?").secret()).say("Thanks."));
        let run = thread.run("Ask.").start().await.unwrap();
        until(&mut view, |view| view.prompts().count() == 1).await;
        let Some(Prompt::Question(question)) = view.prompts().next() else { panic!("expected a question") };
        let answer = UserInputAnswer::new(vec!["hunter2".to_owned()]);
        question.answer(UserInputResponseResult::new([("q".to_owned(), answer)]));
        run.await.unwrap();
        world.converge(&mut view).await;

        for view in [&view, &world.view_of(&thread).await] {
            let json = serde_json::to_string(view.transcript()).unwrap();
            assert!(json.contains("[redacted]") && !json.contains("hunter2"), "{json}");
        }
    }

    async fn a_stored_copy_does_not_replace_the_whole_output_of_a_command(world: World) {
        let thread = world.thread_with(0).await;
        let mut view = world.view_of(&thread).await;
        let output = "x".repeat(108_000);
        world.fake.script(Turn::new().run_command("seq", &output));
        thread.run("Go.").await.unwrap();
        world.converge(&mut view).await;
        world.fake.fault(On::response::<ThreadItemsList>().always().edit(|message: &mut Value| {
            for row in message["result"]["data"].as_array_mut().unwrap() {
                if let Some(output) = row.pointer_mut("/item/payload/aggregatedOutput") {
                    *output = "x".repeat(65_536).into();
                }
            }
        }));

        world.while_away(&mut view, async {}).await;
        until(&mut view, |view| view.is_connected()).await;

        assert!(texts(&view).contains(&output));
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn the_approval_of_a_sub_agent_shows_in_the_activity(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        let task = Turn::new().ask_approval(Approval::shell("make"));
        world.fake.script(Turn::new().sub_agent("Build.", task).hang());
        let _run = thread.run("Go.").start().await.unwrap();

        until(&mut view, |view| view.prompts().count() == 1).await;

        assert_eq!(view.activity(), Activity::WaitingForApproval);
    }

    async fn the_approval_of_a_sub_agent_shows_in_the_activity_while_a_handler_has_it(world: World) {
        for opens_late in [false, true] {
            let gate = Gate::new();
            let handler_gate = gate.clone();
            let builder = crate::world::builder().on_approval(move |_| {
                let gate = handler_gate.clone();
                async move {
                    gate.pass().await;
                    ApprovalDecision::Accept
                }
            });
            let thread = world.connect(builder).await.threads().start().await.unwrap();
            let task = Turn::new().ask_approval(Approval::shell("make")).hang();
            world.fake.script(Turn::new().sub_agent("Build.", task).hang());
            let early_view = if opens_late { None } else { Some(thread.view().await.unwrap()) };
            let _run = thread.run("Go.").start().await.unwrap();
            gate.reached().await;
            let mut view = match early_view {
                Some(view) => view,
                None => thread.view().await.unwrap(),
            };

            until(&mut view, |view| view.activity() == Activity::WaitingForApproval).await;
            assert_eq!(view.prompts().count(), 0);
            gate.open();
            until(&mut view, |view| view.activity() == Activity::Working).await;
        }
    }
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn the_context_window_follows_a_change_of_model(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = thread.view().await.unwrap();
        let get_window = |view: &dotcraft_client::ThreadView| view.transcript().context_usage()?.context_window;
        let notify = |model: &str, context_usage: Option<Value>| {
            let mut header = json!(world.fake.thread(thread.id()).unwrap());
            header["configuration"] = json!({ "model": model });
            header["contextUsage"] = json!(context_usage);
            world.fake.frontend().notify::<ThreadUpdated>(serde_json::from_value(json!({ "thread": header })).unwrap());
        };

        notify("small", Some(json!({ "contextWindow": 8000 })));
        until(&mut view, |view| get_window(view) == Some(8000)).await;

        // A notification without `contextUsage` makes the view read the header.
        world.fake.fault(On::response::<ThreadRead>().always().edit(|message: &mut Value| {
            message["result"]["thread"]["contextUsage"] = json!({ "contextWindow": 4000 });
        }));
        notify("smaller", None);
        until(&mut view, |view| get_window(view) == Some(4000)).await;
    }

    // The server reads the runtime state when it sends the broadcast, so both broadcasts of a short
    // turn can say that nothing runs.
    async fn a_list_counts_a_turn_that_no_broadcast_shows_as_running(world: World) {
        let thread = world.thread().await;
        thread.run("First.").await.unwrap();
        let mut list = world.client().await.threads().watch().await.unwrap();
        let idle = json!(list.threads()[0].runtime);
        world.fake.fault(On::notification::<ThreadStatusChanged>().always().edit(move |message: &mut Value| {
            message["params"]["runtime"] = idle.clone();
        }));

        thread.run("Second.").await.unwrap();

        while list.threads()[0].turn_count != Some(2) {
            list.changed().await.unwrap();
        }
    }
}

scenarios! { on [v0_28_memory]
    async fn the_image_that_a_stored_item_refers_to_can_be_read(world: World) {
        let thread = world.thread().await;
        thread.run([Input::text("Look."), Input::image("image/png", b"pixels")]).await.unwrap();
        let view = world.view_of(&thread).await;

        let message = view.transcript().items().next().unwrap().user_message().unwrap();
        let image = message.native_input_parts.as_ref().unwrap()[1].image_ref.as_ref().unwrap();

        assert_eq!(view.thread().read_image(image).await.unwrap(), b"pixels");
    }
}
