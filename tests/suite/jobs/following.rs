//! Which turns a job has, and what its stream and its result show of them.

use dotcraft_client::{ErrorKind, IfBusy, ReplyText, RunEvent};
use dotcraft_testkit::{Gate, ShellCommand, SubAgent, Turn};
use dotcraft_wire::methods::SubagentChildrenList;
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::{HOUR, MINUTE, SECOND, create_sub_agent};

fn say_after(delay: std::time::Duration, text: &str) -> Turn {
    Turn::new().pause(delay).say(text)
}

job_scenarios! {
    async fn a_run_ends_with_the_turn_that_its_sub_agent_wakes(world: World) {
        let thread = world.thread().await;
        let helper = create_sub_agent("helper", say_after(HOUR, "42"));
        world.fake.script(Turn::new().spawn(helper).say("Started."));
        let started_at = Instant::now();

        let result = thread.run("Delegate.").await.unwrap();

        assert_eq!((result.final_answer(), result.text()), ("42", "Started.\n\n42"));
        assert_eq!(result.turns().count(), 2);
        assert!(started_at.elapsed() < HOUR + SECOND / 2, "it waited for a timer");
    }

    async fn a_stream_continues_across_turns_without_a_gap(world: World) {
        let thread = world.thread().await;
        let spawn = |name, delay| Turn::new().spawn(create_sub_agent(name, say_after(delay, name)));
        let spawns = [spawn("first", SECOND), spawn("second", MINUTE)];
        world.fake.script_fn(|agent| async move {
            for spawn in spawns {
                spawn.play(&agent).await;
            }
            agent.say("Started.").await;
        });

        let mut run = thread.run("Delegate.").stream().await.unwrap();
        let (mut reply, mut text, mut completed_count) = (ReplyText::new(), String::new(), 0);
        while let Some(event) = run.try_next().await.unwrap() {
            assert_ne!(event, RunEvent::Gap);
            completed_count += usize::from(matches!(event, RunEvent::Completed(_)));
            text += reply.push(&event);
        }

        assert_eq!((&*text, completed_count), ("Started.\n\nfirst\n\nsecond", 3));
        assert_eq!(reply.finish(run.await.unwrap().text()), "");
    }

    async fn a_sub_agent_that_ends_during_its_parents_turn_wakes_nothing(world: World) {
        let thread = world.thread().await;
        let helper = create_sub_agent("helper", Turn::new().say("42"));
        world.fake.script(Turn::new().spawn(helper).say("Started.").pause(SECOND));
        let started_at = Instant::now();

        let result = thread.run("Delegate.").await.unwrap();

        assert_eq!((result.final_answer(), result.turns().count()), ("42", 1));
        assert!(started_at.elapsed() < 2 * SECOND, "it waited for a timer");
    }

    async fn a_sub_agent_with_work_of_its_own_reports_again(world: World) {
        let thread = world.thread().await;
        let inner = create_sub_agent("inner", say_after(HOUR, "42"));
        let outer = create_sub_agent("outer", Turn::new().pause(SECOND).spawn(inner).say("Passed on."));
        world.fake.script(Turn::new().spawn(outer).say("Started."));

        let result = thread.run("Delegate.").await.unwrap();

        assert_eq!(result.text(), "Started.\n\nPassed on.\n\n42");
    }

    async fn a_run_does_not_wait_for_a_background_command(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        let server = ShellCommand::new("sleep 600").background();
        let server = if crate::world::is_real_server() { server } else { server.wait(&gate) };
        world.fake.script(Turn::new().exec(server).say("Serving."));

        assert_eq!(thread.run("Serve.").await.unwrap().text(), "Serving.");
        assert!(world.fake.received::<SubagentChildrenList>().is_empty());
    }

    async fn a_sub_agents_output_is_progress(world: World) {
        let thread = world.thread().await;
        let output = (0..10).fold(Turn::new(), |turn, _| turn.pause(4 * SECOND).stream("x"));
        world.fake.script(Turn::new().spawn(create_sub_agent("helper", output)).say("Started."));

        let result = thread.run("Delegate.").idle_timeout(10 * SECOND).await.unwrap();

        assert_eq!(result.final_answer(), "xxxxxxxxxx");
    }

    async fn a_silent_sub_agent_stalls_the_run(world: World) {
        let thread = world.thread().await;
        world.script_job();

        let error = thread.run("Delegate.").idle_timeout(MINUTE).await.unwrap_err();

        assert!(error.is_stall(), "{error}");
        assert_eq!(error.partial_text(), "Started.");
    }

    async fn an_unchanged_progress_report_is_not_progress(world: World) {
        let thread = world.thread().await;
        world.fake.script_fn(|agent| async move {
            let entries = json!([{ "label": "helper", "isCompleted": false }]);
            let params = json!({ "threadId": agent.thread_id(), "turnId": agent.turn_id(), "entries": entries });
            for _ in 0..100 {
                agent.connections()[0].notify_raw("subagent/progress", params.clone());
                sleep(SECOND).await;
            }
        });

        let error = thread.run("Delegate.").idle_timeout(10 * SECOND).await.unwrap_err();

        assert!(error.is_stall(), "{error}");
    }

    async fn a_typed_run_reminds_only_after_its_job(world: World) {
        let thread = world.thread().await;
        let helper = SubAgent::new("helper", "Count.", say_after(MINUTE, "42"))
            .on_finish(Turn::new().submit(json!(42)));
        world.fake.script(Turn::new().spawn(helper).say("Started."));

        let output = thread.run("Count.").output::<u32>().await.unwrap();

        assert_eq!((*output.value(), world.fake.turn_count(thread.id())), (42, 2));
    }

    async fn a_run_of_another_type_fails_or_waits_while_a_typed_job_is_unfinished(world: World) {
        let thread = world.thread().await;
        let helper = SubAgent::new("helper", "Count.", say_after(MINUTE, "42"))
            .on_finish(Turn::new().submit(json!(42)));
        world.fake.script(Turn::new().spawn(helper)).script(Turn::new().submit(json!("many")));
        let count = thread.run("Count.").output::<u32>().reminders(0).start().await.unwrap();
        sleep(SECOND).await;

        let refused = thread.run("Guess.").output::<String>().await;
        let queued = thread.run("Guess.").if_busy(IfBusy::Enqueue).output::<String>().await;

        let count = count.await.unwrap();
        let mut calls = count.result().items().iter().filter_map(|it| it.dynamic_tool_call());
        assert_eq!((*count.value(), calls.next().unwrap().success), (42, Some(true)));
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::TurnInProgress);
        assert_eq!(queued.unwrap().value(), "many");
    }

    async fn a_typed_job_keeps_its_tool_while_another_run_uses_the_thread(world: World) {
        let thread = world.thread().await;
        let helper = SubAgent::new("helper", "Count.", say_after(MINUTE, "42"))
            .on_finish(Turn::new().submit(json!(42)));
        world.fake.script(Turn::new().spawn(helper)).script(Turn::new().say("Soon."));
        let typed = thread.run("Count.").output::<u32>().reminders(0).start().await.unwrap();
        sleep(SECOND).await;

        thread.run("When?").await.unwrap();

        assert_eq!(*typed.await.unwrap().value(), 42);
    }

    async fn a_woken_turn_that_fails_fails_the_run(world: World) {
        let thread = world.thread().await;
        let helper = SubAgent::new("helper", "Help.", say_after(SECOND, "42"))
            .on_finish(Turn::new().fail("The model is down."));
        world.fake.script(Turn::new().spawn(helper).say("Started."));

        let error = thread.run("Delegate.").await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::TurnFailed);
        assert_eq!(error.result().unwrap().turns().count(), 2);
    }
}

scenarios! { on [v0_5_memory]
    async fn a_run_does_not_wait_on_a_release_that_wakes_no_turn(world: World) {
        let thread = world.thread().await;
        world.script_job();

        assert_eq!(thread.run("Delegate.").await.unwrap().text(), "Started.");
    }
}
