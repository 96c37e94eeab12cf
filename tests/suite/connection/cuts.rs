//! The connection is cut at every message of a turn with a tool call and an approval.

use std::time::Duration;

use dotcraft_client::{Delivery, Error, ErrorKind, Run, RunEvent, RunResult, Thread};
use dotcraft_testkit::{Approval, Fault, On, Turn};
use dotcraft_wire::{ApprovalDecision, TurnStatus};
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::{count_received, eager, lookup_tool};
use crate::world::{Wire, World, builder, strip_materialized_parts};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rejoining {
    Automatic,
    Manual,
}

/// One way for a turn to go wrong. The seed decides the rest.
#[derive(Clone, Copy, Debug)]
struct Case {
    rejoining: Rejoining,
    message: usize,
    /// Whether that message gets through before the cut.
    arrives: bool,
    seed: u64,
}

scenarios! { on [v0_5_memory v0_5_websocket v0_9_memory v0_12_memory v0_12_websocket v0_14_memory v0_28_memory]
    async fn an_automatic_rejoin_survives_a_cut_at_any_message(world: World) {
        cut_everywhere(&world, Rejoining::Automatic).await;
    }

    async fn a_manual_rejoin_survives_a_cut_at_any_message(world: World) {
        cut_everywhere(&world, Rejoining::Manual).await;
    }
}

async fn cut_everywhere(world: &World, rejoining: Rejoining) {
    let mut seeds = fastrand::Rng::with_seed(rejoining as u64);
    let rounds: &[bool] = match world.wire {
        Wire::Memory => &[false, true, false, true],
        _ => &[rejoining == Rejoining::Manual],
    };
    for &arrives in rounds {
        let mut message = 1;
        while play(
            world,
            Case {
                rejoining,
                message,
                arrives,
                seed: seeds.u64(..),
            },
        )
        .await
        {
            message += 1;
        }
        assert!(message > 25, "the turn had only {message} messages");
    }
}

impl Case {
    fn cut_at(self, message: usize) -> Fault {
        match self.arrives {
            true => On::any().nth(message).then_disconnect(),
            false => On::any().nth(message).disconnect(),
        }
    }
}

/// With pauses, the client can be back at any point of the turn, or after its end.
fn script(rng: &mut fastrand::Rng, longest_pause: u64) -> Turn {
    let mut pause = |turn: Turn| match rng.u64(..=longest_pause) {
        0 => turn,
        millis => turn.then(move |_| sleep(Duration::from_millis(millis))),
    };
    let turn = pause(Turn::new().stream("Let me ")).say("look.");
    let turn = pause(turn).call_tool("lookup", json!({})).say_answer();
    let turn = pause(turn)
        .ask_approval(Approval::shell("make"))
        .say_answer();
    pause(turn.stream("All ")).say("done.")
}

/// Returns whether the turn was long enough for the cut.
async fn play(world: &World, case: Case) -> bool {
    // Shown if the test fails.
    println!("{case:?}");
    let mut rng = fastrand::Rng::with_seed(case.seed);
    fastrand::seed(case.seed);
    let is_paused = world.wire == Wire::Memory;
    let fake = &world.fake;
    fake.script_by_default(script(&mut rng, if is_paused { 400 } else { 0 }));
    let builder = if is_paused { builder() } else { eager() };
    let client = world
        .connect(builder.on_approval(|_| async { ApprovalDecision::Accept }))
        .await;
    let thread = client.threads().start().tool(lookup_tool()).await.unwrap();

    let starts = count_received(fake, "turn/start");
    let first = fake.fault(case.cut_at(case.message));
    // Perhaps during the handshake, the recovery or the rejoin.
    let second = fake.fault(case.cut_at(case.message + rng.usize(1..30)));
    let began = Instant::now();
    let result = see_through(&thread, case.rejoining).await;
    first.disarm();
    second.disarm();

    // Longer would mean that only the idle timer had saved the run.
    assert!(!is_paused || began.elapsed() < Duration::from_secs(10));
    assert!(count_received(fake, "turn/start") <= starts + 1);
    match (&fake.turns(thread.id())[..], result) {
        ([], None) => {}
        ([stored], Some(result)) => {
            let items = stored.items.iter().flatten();
            let messages: Vec<_> = items
                .filter_map(|it| Some(&*it.agent_message()?.text))
                .collect();
            assert_eq!(stored.status, TurnStatus::Completed);
            assert_eq!(messages.len(), 4);
            assert_eq!(result.text(), messages.join("\n\n"));
            assert_eq!(
                Some(strip_materialized_parts(result.items())),
                stored.items.as_deref().map(strip_materialized_parts)
            );
        }
        other => panic!("{other:?}"),
    }
    client.close().await;
    first.hits() > 0
}

/// What a careful application does. `None` if the input never arrived.
async fn see_through(thread: &Thread, rejoining: Rejoining) -> Option<RunResult> {
    let automatic = rejoining == Rejoining::Automatic;
    let run = thread.run("Go.");
    let mut run = if automatic { run.auto_rejoin() } else { run }
        .stream()
        .await;
    let (mut known, mut is_rejoin) = (None, false);
    loop {
        let error = match read(run, is_rejoin).await {
            Ok(result) => return Some(result),
            Err(error) => error,
        };
        assert_eq!(error.kind(), ErrorKind::Disconnected, "{error}");
        assert!(!automatic || error.turn_id().is_none(), "{error}");
        known = error.turn_id().cloned().or(known);
        while known.is_none() {
            // The answer to `turn/start` was lost, so only the history can tell.
            assert_eq!(error.delivery(), Delivery::Unknown);
            match thread.turns().all().await {
                Ok(turns) => known = Some(turns.first()?.id.clone()),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Disconnected),
            }
        }
        let rejoin = thread.rejoin(known.clone().unwrap());
        run = if automatic {
            rejoin.auto_rejoin()
        } else {
            rejoin
        }
        .stream()
        .await;
        is_rejoin = true;
    }
}

/// Checks that a stream either has all of the reply, or says that it has not.
async fn read(run: Result<Run, Error>, is_rejoin: bool) -> Result<RunResult, Error> {
    let mut run = run?;
    let (mut text, mut gap, mut ends) = (String::new(), false, 0);
    while let Some(event) = run.try_next().await? {
        match event {
            RunEvent::AgentMessageDelta(delta) => text.push_str(delta.text()),
            RunEvent::Gap => gap = true,
            RunEvent::Completed(_) => ends += 1,
            _ => {}
        }
    }
    let result = run.await?;
    assert_eq!(ends, 1);
    assert!(
        gap || (!is_rejoin && text == result.text().replace("\n\n", "")),
        "{text:?}"
    );
    Ok(result)
}
