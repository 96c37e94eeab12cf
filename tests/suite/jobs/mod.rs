//! Jobs: a run follows the turns that its sub-agents, workflows and tasks wake.

/// Scenarios for the releases that wake a thread when a sub-agent ends.
macro_rules! job_scenarios {
    ($($scenarios:tt)*) => {
        scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory] $($scenarios)* }
    };
}

mod budget;
mod following;
mod ownership;
mod recovery;
mod stopping;
mod tasks;

use std::time::Duration;

use dotcraft_client::Thread;
use dotcraft_testkit::{Gate, SubAgent, Turn};
use dotcraft_wire::TurnStatus;

use crate::world::World;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

/// A sub-agent that plays `turn`, and whose last message its parent then repeats.
fn create_sub_agent(name: &str, turn: Turn) -> SubAgent {
    SubAgent::new(name, "Help.", turn).on_finish(Turn::new().say_answer())
}

impl World {
    /// Scripts a turn that says "Started." and leaves a sub-agent that says "42" after the gate.
    fn script_job(&self) -> Gate {
        let gate = Gate::new();
        let helper = create_sub_agent("helper", Turn::new().wait(&gate).say("42"));
        self.fake.script(Turn::new().spawn(helper).say("Started."));
        gate
    }

    fn list_turn_statuses(&self, thread: &Thread) -> Vec<TurnStatus> {
        let turns = self.fake.turns(thread.id());
        turns.into_iter().map(|turn| turn.status).collect()
    }

    fn count_running_turns(&self) -> usize {
        let threads = self.fake.threads();
        let turns = threads.iter().flat_map(|it| self.fake.turns(&it.id));
        turns.filter(|turn| !turn.status.is_terminal()).count()
    }
}
