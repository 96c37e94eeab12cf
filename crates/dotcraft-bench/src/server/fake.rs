//! The testkit's servers on standard input and output, for work that times the client alone.

use std::env;

use anyhow::Result;
use dotcraft_client::transport::Lines;
use dotcraft_testkit::{Approval, FakeServer, Replay, SubAgent, Turn};
use tokio::{io, runtime::Builder};

use crate::job::{Job, Reading, Work};

/// Returns `None` if the work is not for the testkit.
pub(super) fn serve(job: Job) -> Option<Result<()>> {
    let turn = match job.work {
        Work::Reply(Reading::Replayed) => return Some(block_on(replay_recording())),
        // The first turn runs until the client has answered.
        Work::Queue { .. } => Turn::new().ask_approval(Approval::shell("cargo test")),
        Work::SubAgents => (0..job.size).fold(Turn::new(), |turn, index| {
            let helper = SubAgent::new(format!("helper_{index}"), "Help.", Turn::new().say("42"));
            turn.spawn(helper.on_finish(Turn::new().say_answer()))
        }),
        Work::Report => (0..job.size).fold(Turn::new(), |turn, index| {
            turn.run_command(format!("cargo test case_{index}"), "1 passed")
        }),
        _ => return None,
    };
    Some(block_on(async {
        let fake = FakeServer::default();
        fake.script(turn);
        Ok(fake.serve(Lines::new(io::stdin(), io::stdout())).await?)
    }))
}

async fn replay_recording() -> Result<()> {
    let replay = Replay::open(env::var(Job::RECORDING)?)?;
    replay.serve(Lines::new(io::stdin(), io::stdout())).await?;
    Ok(replay.verify()?)
}

fn block_on(future: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = Builder::new_current_thread().enable_time().build()?;
    runtime.block_on(future)
}
