//! Seeded crowds of runs on one thread, with requests and responses delayed at random.

use std::time::Duration;

use dotcraft_client::{Delivery, ErrorKind, IfBusy, Result, RunResult, Thread};
use dotcraft_testkit::{Approval, Gate, MessageKind, On, Release, Turn};
use dotcraft_wire::{SessionItem, UserDeliveryMode};
use fastrand::Rng;
use futures_util::future::join_all;
use tokio::time::sleep;

use crate::world::World;

const SEEDS: u64 = 10;
const RUNS: usize = 6;

fn moment(rng: &mut Rng) -> Duration {
    Duration::from_millis(rng.u64(..40))
}

/// What the agent does follows from the input, whichever turn takes that.
fn moody_agent() -> Turn {
    Turn::new().then(|agent| async move {
        let mut rng = Rng::with_seed(agent.input().parse().unwrap());
        sleep(moment(&mut rng)).await;
        if rng.bool() {
            agent.take_guidance();
        }
        if rng.u8(..4) == 0 {
            agent.ask_approval(Approval::shell("ls")).await;
        }
        agent.echo().await;
        sleep(moment(&mut rng)).await;
        if rng.u8(..8) == 0 {
            agent.fail("Down.");
        }
    })
}

fn delay_some_calls(world: &World, rng: &mut Rng) {
    for _ in 0..6 {
        // Only a subscription can overtake a response.
        let on = match world.subscribes() && rng.bool() {
            true => On::sent().kind(MessageKind::Response),
            false => On::received().kind(MessageKind::Request),
        };
        let (gate, delay) = (Gate::new(), moment(rng));
        world.fake.fault(on.nth(rng.usize(1..12)).hold(&gate));
        tokio::spawn(async move {
            gate.reached().await;
            sleep(delay).await;
            gate.open();
        });
    }
}

async fn contend(world: &World, thread: &Thread, input: &str, mut rng: Rng) -> Result<RunResult> {
    let modes = [IfBusy::Fail, IfBusy::Enqueue, IfBusy::Steer];
    let steers = world.since(Release::V0_9_9);
    let mode = modes[rng.usize(..if steers { 3 } else { 2 })];
    sleep(2 * moment(&mut rng)).await;
    let run = thread.run(input).if_busy(mode);
    match rng.u8(..4) {
        0 => run.timeout(2 * moment(&mut rng)).await,
        _ => run.await,
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn every_contending_run_ends_and_tells_the_truth_about_its_input(world: World) {
        world.fake.disable_timeouts().script_by_default(moody_agent());
        let clients = [world.client().await, world.client().await];
        for seed in 0..SEEDS {
            let mut rng = Rng::with_seed(seed);
            let first = clients[0].threads().start().await.unwrap();
            let threads = [clients[1].threads().resume(first.id()).await.unwrap(), first];
            let inputs: Vec<_> = (0..RUNS).map(|_| rng.u64(..).to_string()).collect();
            delay_some_calls(&world, &mut rng);

            let runs = inputs.iter().map(|input| {
                contend(&world, &threads[rng.usize(..2)], input, rng.fork())
            });
            let all = tokio::time::timeout(Duration::from_secs(20), join_all(runs));
            let outcomes = all.await.unwrap_or_else(|_| panic!("seed {seed} hangs"));

            let turns = world.fake.turns(threads[0].id());
            let queue = world.fake.thread(threads[0].id()).unwrap().queued_inputs;
            for (input, outcome) in inputs.iter().zip(outcomes) {
                let is_ours =
                    |item: &&SessionItem| item.user_message().is_some_and(|it| it.text == *input);
                let items = turns.iter().flat_map(|turn| turn.items.iter().flatten());
                let taken = items.filter(is_ours).count();
                let queued = queue.iter().filter(|entry| entry.display_text == *input).count();
                let context = format!("seed {seed}: taken {taken}, queued {queued}, {outcome:?}");
                assert!(taken + queued <= 1, "{context}");
                match outcome {
                    Ok(result) => {
                        let message = result.items().iter().find(is_ours).expect(&context);
                        let mode = &message.user_message().unwrap().delivery_mode;
                        let guided = *mode == Some(UserDeliveryMode::Guidance);
                        assert!(guided || result.text().ends_with(input), "{context}");
                    }
                    Err(error) if error.delivery() == Delivery::NotSent => {
                        assert_eq!(taken + queued, 0, "{context}");
                    }
                    Err(error) => match (error.kind(), error.turn()) {
                        (_, Some(turn)) => {
                            turn.items.iter().flatten().find(is_ours).expect(&context);
                        }
                        (ErrorKind::Joined, _) => {
                            assert_eq!(taken + queued, 1, "{context}");
                        }
                        (ErrorKind::TimedOut | ErrorKind::QueuePaused, _) => {
                            assert_eq!(taken + queued, 0, "{context}");
                        }
                        _ => panic!("{context}"),
                    },
                }
            }
        }
    }
}
