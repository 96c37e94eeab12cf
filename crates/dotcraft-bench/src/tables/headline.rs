//! The work that users feel most.

use std::time::Duration;

use anyhow::Result;

use super::{Bench, DELTAS, count, duration, kilobytes, megabytes, percent, rate};
use crate::{
    job::{Contender, FakeWork, Job, Reading, Release, Wire, Work},
    tally::Sample,
};

const STREAMED: Work = Work::Reply(Reading::Streamed);

/// The job on each wire.
fn variants(label: &str, job: Job) -> [(String, Job); 2] {
    [(Wire::Stdio, "stdio"), (Wire::WebSocket, "WebSocket")]
        .map(|(wire, name)| (format!("{label}, {name}"), Job { wire, ..job }))
}

fn contenders(job: Job) -> [Job; 3] {
    [Contender::Sdk, Contender::Jsonrpsee, Contender::Floor].map(|client| Job { client, ..job })
}

pub(super) fn beside_references(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Beside the references",
        &[
            "A second",
            "SDK",
            "jsonrpsee",
            "Floor",
            "× jsonrpsee",
            "Of the floor",
            "Events delivered",
        ],
    );
    let turns = |deltas_per_message, count| Job::new(Work::Turns { deltas_per_message }, count);
    let calls = |in_flight, count| Job::new(Work::Calls { in_flight }, count);
    let on_old_release = |job| Job {
        release: Release::Old,
        ..job
    };
    for (label, job) in [
        ("Deltas", Job::new(STREAMED, 200_000)),
        (
            "Deltas of 0.9.9",
            on_old_release(Job::new(STREAMED, 200_000)),
        ),
        (
            "Deltas of 100 threads",
            Job::new(Work::Runs { threads: 100 }, 200_000),
        ),
        ("Turns with 3 deltas a message", turns(3, 500)),
        (
            "Turns of 0.9.9 with 3 deltas a message",
            on_old_release(turns(3, 500)),
        ),
        ("Turns with 100 deltas a message", turns(100, 200)),
        ("Calls, 64 in flight", calls(64, 32_000)),
        ("Calls, one at a time", calls(1, 5_000)),
        ("Pages of 1 MB", Job::new(Work::Pages, 50)),
    ] {
        for (label, job) in variants(label, job) {
            bench.row(&label, |bench| {
                let samples = bench.meter.compare(contenders(job))?;
                let [sdk, jsonrpsee, floor] = &samples;
                let mut cells: Vec<_> = samples.iter().map(|it| rate(job.size, it)).collect();
                cells.push(format!("{:.2}", jsonrpsee.seconds / sdk.seconds));
                cells.push(percent(floor.seconds / sdk.seconds));
                cells.push(percent(sdk.events as f64 / floor.events as f64));
                Ok(cells)
            })?;
        }
    }
    Ok(())
}

pub(super) fn paced(bench: &mut Bench<'_>) -> Result<()> {
    const PACED: usize = 2000;
    bench.table(
        "At a model's pace",
        &[
            "One delta every 500 µs",
            "CPU: SDK",
            "jsonrpsee",
            "Floor",
            "Of jsonrpsee's",
            "Delay: SDK",
            "jsonrpsee",
            "Floor",
        ],
    );
    let pause = Duration::from_micros(500);
    let job = Job::new(Work::Paced { pause }, PACED);
    let in_task = variants(
        "In a task",
        Job {
            is_spawned: true,
            ..job
        },
    );
    for (label, job) in variants("On the main thread", job)
        .into_iter()
        .chain(in_task)
    {
        bench.row(&label, |bench| {
            let samples = bench.meter.in_turn(contenders(job))?;
            let cpu = |it: &Sample| duration(it.cpu_seconds.map(|all| all / PACED as f64));
            let delays = samples.iter().map(|it| duration(it.delay_seconds));
            let cpu_pair = samples[0].cpu_seconds.zip(samples[1].cpu_seconds);
            let ratio = cpu_pair.map_or_else(|| "n/a".into(), |(sdk, other)| percent(sdk / other));
            Ok(samples
                .iter()
                .map(cpu)
                .chain([ratio])
                .chain(delays)
                .collect())
        })?;
    }
    Ok(())
}

pub(super) fn views(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Views",
        &[
            "A view",
            "Deltas a second",
            "Of a run's rate",
            "Opens on 100 items in",
            "On 100,000",
        ],
    );
    bench.row("Of one thread", |Bench { meter, .. }| {
        let streams = [STREAMED, Work::Reply(Reading::Viewed)];
        let [run, view] = meter.compare(streams.map(|work| Job::new(work, DELTAS)))?;
        let openings = [100, 100_000].map(|items| Job::new(Work::Fake(FakeWork::View), items));
        let [short, long] = meter.in_turn(openings)?;
        Ok(vec![
            rate(DELTAS, &view),
            percent(run.seconds / view.seconds),
            duration(short.seconds),
            duration(long.seconds),
        ])
    })
}

pub(super) fn queue(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Queued input",
        &[
            "On one thread",
            "CPU: runs",
            "`enqueue` calls",
            "Peak memory: runs",
            "`enqueue` calls",
        ],
    );
    for inputs in [100, 1000] {
        bench.row(&format!("{} inputs", count(inputs)), |bench| {
            let job = |as_runs| Job::new(Work::Queue { as_runs }, inputs);
            let meter = bench.meter.one_round_if(inputs > 100);
            let samples = meter.alternate::<2>(|which| meter.once(job(which == 0)))?;
            let cpu = samples.iter().map(|it| duration(it.cpu_seconds));
            Ok(cpu
                .chain(samples.iter().map(|it| megabytes(it.peak_bytes)))
                .collect())
        })?;
    }
    Ok(())
}

pub(super) fn memory(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Peak memory",
        &[
            "Streamed",
            "Text",
            "SDK",
            "jsonrpsee",
            "Floor",
            "Mapped code, not counted",
        ],
    );
    for (label, job) in variants("500,000 deltas", Job::new(STREAMED, DELTAS)) {
        bench.row(&label, |bench| {
            let [sdk, jsonrpsee, floor] = bench.meter.in_turn(contenders(job))?;
            Ok(vec![
                megabytes(sdk.text_bytes),
                megabytes(sdk.peak_bytes),
                megabytes(jsonrpsee.peak_bytes),
                megabytes(floor.peak_bytes),
                megabytes(sdk.code_bytes),
            ])
        })?;
    }
    Ok(())
}

pub(super) fn threads(bench: &mut Bench<'_>) -> Result<()> {
    /// Besides its deltas, a run gets `item/started`, `item/completed` and `turn/completed`.
    const OTHER_EVENTS: usize = 3;
    bench.table(
        "Threads at once",
        &[
            "Sharing 500,000 deltas",
            "Deltas a second",
            "Of one run's rate",
            "An event",
            "Deltas delivered",
            "Peak memory",
            "For each thread",
        ],
    );
    for threads in [10, 1000, 10_000] {
        bench.row(&format!("{} threads", count(threads)), |bench| {
            let job = Job::new(Work::Runs { threads }, DELTAS);
            // Each run checks its deltas against its reply.
            bench.meter.once(Job {
                hashed: true,
                ..job
            })?;
            let one_run = Job::new(Work::Runs { threads: 1 }, DELTAS);
            let [alone, sample] = bench.meter.in_turn([one_run, job])?;
            Ok(vec![
                rate(DELTAS, &sample),
                percent(alone.seconds / sample.seconds),
                duration(sample.seconds / (DELTAS + OTHER_EVENTS * threads) as f64),
                count(sample.events),
                megabytes(sample.peak_bytes),
                kilobytes(
                    sample
                        .peak_bytes
                        .filter(|_| threads >= 1000)
                        .map(|it| it / threads),
                ),
            ])
        })?;
    }
    Ok(())
}
