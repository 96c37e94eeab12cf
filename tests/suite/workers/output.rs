//! Answers of the application's type.

use std::time::Duration;

use dotcraft_client::{CancellationToken, Delivery, ErrorKind, IfBusy, Tool};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{ThreadResume, TurnStart},
};
use futures_util::future::try_join_all;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use tokio::time::Instant;

use crate::{connection::lookup_tool, threads::assert_refused};

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
struct Review {
    score: u8,
    verdict: Verdict,
    note: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Verdict {
    /// It can be merged.
    Approve,
    /// It needs more work.
    Reject { reason: String },
}

fn submits(score: i64) -> Turn {
    Turn::new().submit(json!({ "score": score, "verdict": "approve" }))
}

scenarios! {
    async fn a_value_comes_with_its_turn_and_the_threads_tools_keep_working(world: World) {
        let thread = world.client().await.threads().start().tool(lookup_tool()).await.unwrap();
        let value = json!({ "score": 3, "verdict": { "reject": { "reason": "No tests." } } });
        world.fake.script(Turn::new().call_tool("lookup", json!({})).say_answer().submit(value));

        let output = thread.run("Review this.").output::<Review>().await.unwrap();

        assert_eq!(output.result().text(), "found");
        let verdict = Verdict::Reject { reason: "No tests.".into() };
        assert_eq!(output.into_value(), Review { score: 3, verdict, note: None });
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn any_type_can_be_asked_for_and_the_tool_is_bound_only_while_needed(world: World) {
        let thread = world.thread().await;
        world.fake.script(submits(1)).script(submits(2)).script(Turn::new().submit(json!(["a"])));

        for score in [1, 2] {
            assert_eq!(thread.run("Go.").output::<Review>().await.unwrap().value().score, score);
        }
        assert_eq!(world.fake.received::<ThreadResume>().len(), 1);
        assert_eq!(*thread.run("Go.").output::<Vec<String>>().await.unwrap().value(), ["a"]);

        thread.run("Just talk.").await.unwrap();
        assert_eq!(world.fake.bound_tools(thread.id()).len(), 0);
    }

    async fn arguments_that_do_not_fit_go_back_with_the_fields_name(world: World) {
        let retry = json!({ "score": 9, "verdict": "approve" });
        world.fake.script(submits(-1).say_answer().submit(retry));

        let output = world.thread().await.run("Go.").output::<Review>().await.unwrap();

        assert!(output.result().text().contains("result.score"), "{}", output.result().text());
        assert_eq!(output.value().score, 9);
    }

    async fn an_agent_that_forgets_is_reminded_of_the_request(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().say("Looks fine.").report_usage(1000, 100));
        world.fake.script(submits(7).report_usage(10, 1));

        let output = thread.run("Review the cache.").output::<Review>().await.unwrap();

        assert_eq!(output.value().score, 7);
        assert_eq!(output.usage().unwrap().total_tokens, Some(1111));
        let reminder = &world.openers(thread.id())[1];
        assert!(reminder.contains("Review the cache.") && reminder.contains("submit_result"));
    }

    async fn after_the_last_reminder_the_error_has_what_the_agent_said(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().say("I cannot read the diff.")).script_by_default(Turn::new());

        let error = thread.run("Go.").output::<Review>().await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::NoOutput, Delivery::Received));
        assert_eq!(error.partial_text(), "I cannot read the diff.");
        assert_eq!(world.fake.turn_count(thread.id()), 3);
        thread.run("Go.").output::<Review>().reminders(0).await.unwrap_err();
        assert_eq!(world.fake.turn_count(thread.id()), 4);
    }

    async fn a_value_is_kept_if_its_turn_then_fails_and_a_failure_without_one_is_an_error(world: World) {
        let thread = world.thread().await;
        world.fake.script(submits(5).fail("Down.")).script(Turn::new().fail("Down."));

        let output = thread.run("Go.").output::<Review>().await.unwrap();
        let error = thread.run("Go.").allow_failure().output::<Review>().await.unwrap_err();

        assert_eq!((output.value().score, output.result().status()), (5, &TurnStatus::Failed));
        assert_eq!((error.kind(), world.fake.turn_count(thread.id())), (ErrorKind::TurnFailed, 2));
    }

    async fn the_deadline_and_the_token_cover_the_reminders(world: World) {
        let (thread, began, minute) = (world.thread().await, Instant::now(), Duration::from_secs(60));
        world.fake.script(Turn::new().pause(minute / 2)).script(Turn::new().hang());

        let error = thread.run("Go.").timeout(minute).output::<Review>().await.unwrap_err();
        assert_eq!((error.kind(), began.elapsed().as_secs()), (ErrorKind::TimedOut, 60));

        let (token, reminded) = (CancellationToken::new(), Gate::new());
        world.fake.script(Turn::new()).script(Turn::new().wait(&reminded));
        let run = tokio::spawn(thread.run("Go.").cancel_on(token.clone()).output::<Review>());
        reminded.reached().await;
        token.cancel();

        assert_eq!(run.await.unwrap().unwrap_err().kind(), ErrorKind::TurnCancelled);
        let statuses = world.fake.turns(thread.id()).into_iter().map(|turn| turn.status);
        assert!(statuses.skip(1).step_by(2).eq([TurnStatus::Cancelled, TurnStatus::Cancelled]));
    }

    async fn queued_runs_of_several_types_each_get_their_own_value(world: World) {
        let (thread, gate) = (world.client().await.threads().start().tool(lookup_tool()).await.unwrap(), Gate::new());
        world.fake.script(Turn::new().wait(&gate).call_tool("lookup", json!({})).say_answer());
        world.fake.script(submits(1)).script(submits(2)).script(Turn::new().submit(json!(true)));
        let busy = thread.run("Busy.").start().await.unwrap();
        let run = || thread.run("Go.").if_busy(IfBusy::Enqueue);

        let reviews = try_join_all([run().output::<Review>(), run().output()]);
        let (reviews, flag, ()) = tokio::join!(biased; reviews, run().output::<bool>(), async { gate.open() });

        assert_eq!(busy.await.unwrap().text(), "found");
        assert!(reviews.unwrap().iter().map(|it| it.value().score).eq([1, 2]));
        assert!(flag.unwrap().into_value());
    }

    async fn what_cannot_work_is_refused_with_the_remedy(world: World) {
        let clash = Tool::new("submit_result", "Submits.", |(), _| async { Ok(()) });
        let thread = world.client().await.threads().start().tool(clash).await.unwrap();

        assert_refused(thread.run("Go.").output::<bool>().await, ErrorKind::InvalidInput, "rename");
        let steering = world.thread().await.run("Go.").if_busy(IfBusy::Steer);
        assert_refused(steering.output::<bool>().await, ErrorKind::InvalidInput, "Enqueue");
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_key_finds_the_value_that_came_after_a_reminder(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new()).script(submits(4));
        thread.run("Go.").key("job").output::<Review>().await.unwrap();
        let elsewhere = world.client().await.threads().get(thread.id()).await.unwrap();

        let again = elsewhere.run("Go.").key("job").output::<Review>().await.unwrap();

        assert_eq!((again.value().score, world.fake.turn_count(thread.id())), (4, 2));
    }

    async fn a_sub_agent_cannot_hand_in_its_parents_value(world: World) {
        let parent = json!({ "score": 2, "verdict": "approve" });
        world.fake.script(Turn::new().sub_agent("Help.", submits(1).say_answer()).say_answer().submit(parent));

        let output = world.thread().await.run("Go.").output::<Review>().await.unwrap();

        assert_eq!(output.value().score, 2);
        assert!(output.result().text().contains("parent"), "{}", output.result().text());
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory]
    async fn a_reminder_that_is_lost_names_the_turn_that_did_the_work(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().say("Done."));
        world.fake.fault(On::request::<TurnStart>().nth(2).disconnect());

        let error = thread.run("Review.").auto_rejoin().output::<Review>().await.unwrap_err();

        assert_eq!(error.turn_id(), Some(&world.fake.turns(thread.id())[0].id));
        assert_eq!((error.partial_text(), error.delivery()), ("Done.", Delivery::Received));
    }
}

scenarios! { on [v0_14_memory ..]
    async fn the_usage_after_a_reminder_keeps_the_model_and_sums_the_cost(world: World) {
        let add_cost = |message: &mut serde_json::Value| {
            let usage = &mut message["params"]["turn"]["tokenUsage"];
            (usage["model"], usage["costUsd"]) = (json!("large"), json!(0.25));
        };
        world.fake.fault(On::notification::<dotcraft_wire::methods::TurnCompleted>().always().edit(add_cost));
        world.fake.script(Turn::new().report_usage(1000, 100)).script(submits(7).report_usage(10, 1));

        let output = world.thread().await.run("Go.").output::<Review>().await.unwrap();

        let usage = json!(output.usage());
        assert_eq!([&usage["model"], &usage["costUsd"], &usage["totalTokens"]], [&json!("large"), &json!(0.5), &json!(1111)]);
    }
}
