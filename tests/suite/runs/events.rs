//! The events of a streamed run.

use std::collections::BTreeSet;

use dotcraft_client::{ErrorKind, RunEvent};
use dotcraft_testkit::{Approval, Gate, On, Plan, Question, Reply, Turn};
use dotcraft_wire::{
    SubAgentProgressNotification, SystemEventKind,
    methods::{ItemAgentMessageDelta, SubagentProgress, TurnCompleted, TurnStart},
};
use futures_util::StreamExt;
use serde_json::json;

use super::events_of;
use crate::world::{World, builder, streamed_text};

fn method_of(event: &RunEvent) -> &'static str {
    match event {
        RunEvent::TurnStarted(_) => "turn/started",
        RunEvent::ItemStarted(_) => "item/started",
        RunEvent::ItemCompleted(_) => "item/completed",
        RunEvent::AgentMessageDelta(_) => "item/agentMessage/delta",
        RunEvent::ReasoningDelta(_) => "item/reasoning/delta",
        RunEvent::ToolArgumentsDelta(_) => "item/toolCall/argumentsDelta",
        RunEvent::CommandOutputDelta(_) => "item/commandExecution/outputDelta",
        RunEvent::ApprovalResolved(_) => "item/approval/resolved",
        RunEvent::UserInputResolved(_) => "item/tool/requestUserInput/resolved",
        RunEvent::UsageDelta(_) => "item/usage/delta",
        RunEvent::PlanUpdated(_) => "plan/updated",
        RunEvent::SubAgentProgress(_) => "subagent/progress",
        RunEvent::SystemEvent(_) => "system/event",
        RunEvent::Completed(_) => "turn/completed",
        RunEvent::Failed(_) => "turn/failed",
        RunEvent::Cancelled(_) => "turn/cancelled",
        other => panic!("{other:?} is not typed"),
    }
}

/// Makes the next turn overtake the response that starts it.
fn answer_after_the_turn(world: &World) {
    let ended = Gate::new();
    world.fake.fault(On::response::<TurnStart>().hold(&ended));
    world
        .fake
        .fault(On::notification::<TurnCompleted>().then_open(&ended));
}

fn many_messages() -> Turn {
    (0..50).fold(Turn::new(), |turn, _| turn.say("word"))
}

scenarios! {
    async fn every_event_is_typed_and_gives_its_original_notification(world: World) {
        let turn = Turn::new()
            .reason("Hm.")
            .run_tool("grep", json!({ "for": "x" }), "1 match")
            .run_command("ls", "a\n")
            .ask_approval(Approval::shell("rm a"))
            .ask(Question::new("which", "Which?"))
            .update_plan(Plan::new("Tidy up"))
            .report_usage(3, 1)
            .then(|agent| async move {
                agent.system_event(SystemEventKind::Compacted, "Compacted.");
                let progress = SubAgentProgressNotification::default()
                    .with_thread_id(agent.thread_id())
                    .with_turn_id(agent.turn_id());
                agent.notify::<SubagentProgress>(progress);
            });
        world.fake.script(turn.say("Done."));
        let builder = builder().capabilities(|it| it.command_execution_streaming = Some(true));
        let thread = world.connect(builder).await.threads().start().await.unwrap();

        let mut events = events_of(&mut thread.run("Go.").stream().await.unwrap()).await;

        // It reports the thread's usage, not the run's, and so stays raw.
        events.retain(|event| !matches!(event, RunEvent::Raw(it) if it.method() == "thread/tokenUsage/updated"));
        let methods: Vec<_> = events.iter().map(method_of).collect();
        assert_eq!((methods[0], methods[methods.len() - 1]), ("turn/started", "turn/completed"));
        assert_eq!(BTreeSet::from_iter(&methods).len(), 14, "{methods:?}");
        for (event, method) in events.into_iter().zip(methods) {
            assert_eq!(event.into_notification().unwrap().method(), method);
        }
    }

    async fn a_stream_ends_with_the_terminal_event_and_then_the_error(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().fail("No.")).script(Turn::new().hang());
        let endings =
            [("turn/failed", ErrorKind::TurnFailed), ("turn/cancelled", ErrorKind::TurnCancelled)];
        for (method, kind) in endings {
            let run = thread.run("Go.").stream().await.unwrap();
            if kind == ErrorKind::TurnCancelled {
                run.handle().interrupt();
            }

            let mut events: Vec<_> = run.collect().await;

            assert_eq!(events.pop().unwrap().unwrap_err().kind(), kind);
            assert_eq!(method_of(&events.pop().unwrap().unwrap()), method);
        }
    }

    async fn an_unknown_notification_comes_raw_and_an_unknown_field_is_kept(world: World) {
        let mark = |message: &mut serde_json::Value| message["params"]["mood"] = json!("sunny");
        world.fake.fault(On::notification::<ItemAgentMessageDelta>().edit(mark));
        world.fake.script_fn(|agent| async move {
            let params = json!({ "threadId": agent.thread_id(), "turnId": agent.turn_id() });
            agent.connections()[0].notify_raw("item/hologram/delta", params);
            agent.say("Hi").await;
        });
        let mut run = world.thread().await.run("Go.").stream().await.unwrap();

        let events = events_of(&mut run).await;

        let RunEvent::Raw(raw) = &events[3] else { panic!("{events:?}") };
        assert_eq!(raw.method(), "item/hologram/delta");
        let delta = events[5].clone().into_notification().unwrap();
        assert_eq!(json!(delta.params())["mood"], "sunny");
    }

    async fn events_that_overtake_the_response_are_delivered_in_order(world: World) {
        let thread = world.thread().await;
        world.fake.script_by_default(Turn::new().say(Reply::chunks(["a", "b", "c"])));
        let usual = events_of(&mut thread.run("Go.").stream().await.unwrap()).await;
        answer_after_the_turn(&world);
        let mut run = thread.run("Go.").stream().await.unwrap();

        let early = events_of(&mut run).await;

        let methods = |events: &[RunEvent]| events.iter().map(method_of).collect::<Vec<_>>();
        assert_eq!(methods(&early), methods(&usual));
        let deltas = early.iter().filter_map(|event| match event {
            RunEvent::AgentMessageDelta(delta) => Some(delta.text()),
            _ => None,
        });
        assert_eq!(deltas.collect::<Vec<_>>(), ["a", "b", "c"]);
        assert_eq!(run.await.unwrap().text(), "abc");
    }

    async fn a_plan_without_a_turn_id_reaches_the_run_of_its_thread_alone(world: World) {
        let client = world.client().await;
        let (thread, other) = (client.threads().start().await, client.threads().start().await);
        let gate = Gate::new();
        world.fake.script(Turn::new().wait(&gate));
        let mut bystander = other.unwrap().run("Wait.").stream().await.unwrap();
        world.fake.script(Turn::new().update_plan(Plan::new("Tidy up")));
        let plans = |events: Vec<RunEvent>| {
            events.iter().filter(|it| matches!(it, RunEvent::PlanUpdated(_))).count()
        };

        let mut run = thread.unwrap().run("Plan.").stream().await.unwrap();

        assert_eq!(plans(events_of(&mut run).await), 1);
        gate.open();
        assert_eq!(plans(events_of(&mut bystander).await), 0);
    }

    async fn a_stream_that_lags_ends_alone_and_the_result_is_still_to_be_had(world: World) {
        world.fake.script(many_messages());
        let client = world.connect(builder().max_backlog(2000)).await;
        let thread = client.threads().start().await.unwrap();
        let mut run = thread.run("Go.").stream().await.unwrap();
        run.handle().await.unwrap();

        let error = streamed_text(&mut run).await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Lagged);
        assert!(run.try_next().await.unwrap().is_none());
        assert_eq!(run.await.unwrap().text(), ["word"; 50].join("\n\n"));
        assert_eq!(thread.run("more").await.unwrap().text(), "You said: more");
    }

    async fn the_backlog_limit_does_not_fail_a_turn_that_overtakes_its_response(world: World) {
        world.fake.script(many_messages());
        answer_after_the_turn(&world);
        let client = world.connect(builder().max_backlog(2000)).await;

        let result = client.threads().start().await.unwrap().run("Go.").await.unwrap();

        assert_eq!(result.text(), ["word"; 50].join("\n\n"));
    }
}
