//! A job's tasks that are not threads: workflows, and the tasks of plugins.

use std::sync::Arc;

use dotcraft_client::{ErrorKind, Thread};
use dotcraft_testkit::{Agent, FakeServer, Turn};
use dotcraft_wire::{ThreadRuntimeState, Timestamp};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{HOUR, MINUTE};
use crate::world::World;

const TASK_ID: &str = "run_1";

/// One task, which the fake lists and stops through stubs.
#[derive(Clone)]
struct StubbedTask {
    kind: &'static str,
    summary: Arc<Mutex<Value>>,
}

impl StubbedTask {
    fn new(fake: &FakeServer, kind: &'static str) -> Self {
        let task = Self {
            kind,
            summary: Arc::default(),
        };
        let (prefix, member) = match kind {
            "workflow" => ("workflow/run", "runs"),
            _ => ("backgroundTask", "tasks"),
        };
        let (listed, stopped) = (task.clone(), task.clone());
        fake.stub_raw(&format!("{prefix}/list"), move |_| {
            Ok(json!({ member: [*listed.summary.lock()] }))
        });
        fake.stub_raw(&format!("{prefix}/stop"), move |_| {
            stopped.summary.lock()["status"] = json!("stopped");
            Ok(json!({}))
        });
        let started = task.clone();
        fake.script_fn(|agent| async move { started.start(&agent).await });
        task
    }

    async fn start(&self, agent: &Agent) {
        *self.summary.lock() = json!({
            "runId": TASK_ID, "taskId": TASK_ID, "turnId": agent.turn_id(), "status": "running",
            "createdAt": Timestamp::now(),
        });
        let runtime = ThreadRuntimeState::default()
            .with_running(true)
            .with_has_background_work(true);
        let params = json!({ "threadId": agent.thread_id(), "runtime": runtime });
        agent.connections()[0].notify_raw("thread/status/changed", params);
        let tool = if self.kind == "workflow" {
            "Workflow"
        } else {
            "StartExport"
        };
        let turn = Turn::new()
            .run_tool(tool, json!({}), TASK_ID)
            .say("Started.");
        turn.play(agent).await;
    }

    fn send_notice(&self, world: &World, thread: &Thread, turn: Turn) {
        world
            .fake
            .script(turn)
            .frontend()
            .complete_task(thread.id(), self.kind, TASK_ID);
    }
}

async fn assert_run_follows_task(world: &World, kind: &'static str) {
    let task = StubbedTask::new(world.fake.require("a stubbed workflow or task"), kind);
    let thread = world.thread().await;
    let run = thread.run("Export.").start().await.unwrap();
    sleep(HOUR).await;

    task.summary.lock()["status"] = json!("completed");
    task.send_notice(world, &thread, Turn::new().say("Exported."));

    assert_eq!(run.await.unwrap().text(), "Started.\n\nExported.");
}

async fn assert_stop_ends_task(world: &World, kind: &'static str) {
    let task = StubbedTask::new(world.fake.require("a stubbed workflow or task"), kind);
    let thread = world.thread().await;
    let run = thread.run("Export.").timeout(MINUTE).start().await.unwrap();

    sleep(MINUTE + super::SECOND).await;
    assert_eq!(task.summary.lock()["status"], "stopped");
    task.send_notice(world, &thread, Turn::new().hang());

    let error = run.await.unwrap_err();
    assert_eq!(
        (error.kind(), error.stop_unconfirmed()),
        (ErrorKind::TimedOut, false)
    );
    assert_eq!(world.count_running_turns(), 0);
}

scenarios! { on [v0_28_memory]
    async fn a_run_follows_the_turn_that_its_workflow_wakes(world: World) {
        assert_run_follows_task(&world, "workflow").await;
    }

    async fn a_run_follows_the_turn_that_a_plugins_task_wakes(world: World) {
        assert_run_follows_task(&world, "task:export").await;
    }

    async fn a_stop_ends_a_workflow(world: World) {
        assert_stop_ends_task(&world, "workflow").await;
    }

    async fn a_stop_ends_a_plugins_task(world: World) {
        assert_stop_ends_task(&world, "task:export").await;
    }
}
