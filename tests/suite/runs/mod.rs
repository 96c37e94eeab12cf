//! Runs: one input, followed to the end of its turn.

mod busy;
mod contention;
mod events;
mod isolation;
mod lost_races;
mod options;
mod queued;
mod reply_text;
mod report;
mod results;
mod silence;
mod steering;
mod stopping;

use dotcraft_client::{Run, RunEvent, RunHandle, Thread, Tool};
use dotcraft_testkit::{Gate, Turn};
use dotcraft_wire::TurnStatus;

use crate::world::World;

impl World {
    /// Starts a turn that says "First." and ends once the gate is open.
    async fn occupy(&self, thread: &Thread) -> (RunHandle, Gate) {
        let gate = Gate::new();
        self.fake.script(Turn::new().wait(&gate).say("First."));
        (thread.run("first").start().await.unwrap(), gate)
    }

    /// Starts a turn that is in a tool call until the gate opens, and then plays `rest`. Guidance
    /// waits meanwhile, whereas a real server takes it at once during a response of the model.
    pub(crate) async fn start_blocked_turn(&self, gate: &Gate, rest: Turn) -> (Thread, RunHandle) {
        let tool = Tool::with_state("block", "Blocks.", gate.clone(), |gate, (), _| async move {
            gate.pass().await;
            Ok("Done.")
        });
        let thread = self
            .client()
            .await
            .threads()
            .start()
            .tool(tool)
            .await
            .unwrap();
        self.fake.script_fn(|agent| async move {
            agent.call_tool(("block", serde_json::json!({}))).await;
            rest.play(&agent).await;
        });
        let run = thread.run("first").allow_failure().start().await.unwrap();
        gate.reached().await;
        (thread, run)
    }

    /// Streams a turn that has said "So far", and goes on with `rest`.
    async fn half_way(&self, run: dotcraft_client::RunBuilder, rest: Turn) -> Run {
        self.fake.script_fn(|agent| async move {
            agent.stream("So far").await;
            rest.play(&agent).await;
        });
        let mut run = run.stream().await.unwrap();
        while !matches!(
            run.try_next().await.unwrap().unwrap(),
            RunEvent::AgentMessageDelta(_)
        ) {}
        run
    }

    /// The status of each turn that the server has for a thread.
    fn statuses(&self, thread: &Thread) -> Vec<TurnStatus> {
        let turns = self.fake.turns(thread.id());
        turns.into_iter().map(|turn| turn.status).collect()
    }
}

/// Reads the rest of a run that succeeds.
async fn events_of(run: &mut Run) -> Vec<RunEvent> {
    futures_util::TryStreamExt::try_collect(run).await.unwrap()
}
