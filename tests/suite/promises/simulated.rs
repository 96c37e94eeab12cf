//! The first seeds of the simulation. `cargo xtask soak` plays many more.

use std::{ops::Range, thread};

use dotcraft_testkit::Release;
use dotcraft_tests::simulation::{Report, Runtime};

/// The seeds that are played twice.
const REPLAYED_SEEDS: Range<u64> = 0..250;

fn play_seeds(seeds: Range<u64>, runtime: Runtime) {
    for report in seeds.map(|seed| Report::from_seed(seed, runtime)) {
        check_guarantees(report);
    }
}

fn check_guarantees(report: Report) {
    assert!(report.failed_check().is_none(), "{}", report.shrink());
}

#[test]
fn every_guarantee_holds_on_a_paused_clock() {
    play_seeds(REPLAYED_SEEDS.end..400, Runtime::Paused);
}

#[test]
fn every_guarantee_holds_on_several_threads() {
    thread::scope(|scope| {
        for seed in 0..16 {
            scope.spawn(move || play_seeds(seed..seed + 1, Runtime::Threaded));
        }
    });
}

/// Every layer, fault and action, as a report prints it.
const SCENARIO_KINDS: &str = "Rebuild Timeout OneAtATime Retry Spawn Rewrite Panic \
    Disconnect Stall Restart LoseRequest LoseResponse DelayRequest DelayResponse Overload \
    Resume Get DropHandle StartThread Run Enqueue Rejoin Interrupt RemoveQueued Subscribe View \
    Unsubscribe Read History Configure Rename Archive Close Steer Question is_nested";

#[test]
fn every_kind_of_scenario_keeps_the_guarantees_and_replays_exactly() {
    let mut uncovered: Vec<_> = SCENARIO_KINDS.split_whitespace().collect();
    uncovered.extend(Release::ALL.map(Release::version));
    uncovered.extend(["calls the tool", "delegates turn"]);
    for seed in REPLAYED_SEEDS {
        let [report, replay] = [(); 2].map(|()| Report::from_seed(seed, Runtime::Paused));
        let [first, second] = [&report, &replay].map(|it| format!("{it:#}"));

        check_guarantees(report);
        assert!(first == second, "{first}\n\nand then:\n\n{second}");
        uncovered.retain(|kind| !first.contains(kind));
    }
    assert!(uncovered.is_empty(), "no seed has {uncovered:?}");
}
