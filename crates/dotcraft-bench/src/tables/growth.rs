//! Each feature at three sizes, ten times apart. A cost that grows with the size is a fault.

use anyhow::Result;

use super::{Bench, count, duration, megabytes};
use crate::{
    job::{FakeWork, Job, Reading, Work},
    measure::Meter,
    tally::Sample,
};

pub(super) const COLUMNS: &[&str] = &[
    "Time for each",
    "N",
    "At N ÷ 10",
    "At N",
    "At 10 N",
    "Peak memory at N",
];

pub(super) fn row(
    bench: &mut Bench<'_>,
    label: &str,
    usual: usize,
    measure: impl Fn(&Meter<'_>, usize) -> Result<Sample>,
) -> Result<()> {
    bench.row(label, |bench| {
        let (mut cells, mut memory) = (vec![count(usual)], None);
        for size in [usual / 10, usual, usual * 10] {
            let sample = measure(&bench.meter.one_round_if(size > usual), size)?;
            cells.push(duration(sample.seconds / size as f64));
            if size == usual {
                memory = sample.peak_bytes;
            }
        }
        cells.push(megabytes(memory));
        Ok(cells)
    })
}

fn jobs<const N: usize>(bench: &mut Bench<'_>, rows: [(&str, Work, usize); N]) -> Result<()> {
    rows.into_iter().try_for_each(|(label, work, usual)| {
        row(bench, label, usual, |meter, size| {
            meter.median(Job::new(work, size))
        })
    })
}

pub(super) fn client(bench: &mut Bench<'_>) -> Result<()> {
    use Reading::{
        Blocking, Buffered, Late, Patched, Raw, Recorded, Streamed, Subscribed, Typed, Viewed,
    };
    bench.table("Growth of the client", COLUMNS);
    jobs(
        bench,
        [
            ("Delta of a streamed run", Work::Reply(Streamed), 100_000),
            ("Delta of a buffered run", Work::Reply(Buffered), 100_000),
            (
                "Delta of a stream read after its turn",
                Work::Reply(Late),
                100_000,
            ),
            ("Delta of a subscription", Work::Reply(Subscribed), 100_000),
            ("Delta of a view", Work::Reply(Viewed), 100_000),
            (
                "Delta of a shared view's patches",
                Work::Reply(Patched),
                100_000,
            ),
            ("Delta of a blocking run", Work::Reply(Blocking), 100_000),
            ("Delta of `notifications`", Work::Reply(Typed), 100_000),
            ("Delta of `raw_notifications`", Work::Reply(Raw), 100_000),
            ("Delta of a recorded run", Work::Reply(Recorded), 100_000),
            ("Call, 64 in flight", Work::Calls { in_flight: 64 }, 64_000),
            (
                "Tool call, one at a time",
                Work::ToolCalls { at_once: false },
                1000,
            ),
            (
                "Tool call, all at once",
                Work::ToolCalls { at_once: true },
                1000,
            ),
            ("Approval", Work::Approvals, 1000),
            // 100,000 items would be over the limit of a decoded `turn/completed`.
            ("Item of one turn", Work::Items, 5000),
            // Escaped, 100 MB would be over the limit of a message.
            ("100 KB of one message", Work::Message, 50),
            ("Item of a history", Work::History, 100_000),
            ("Thread started", Work::Threads, 1000),
            (
                "Whole turn",
                Work::Turns {
                    deltas_per_message: 3,
                },
                200,
            ),
            ("Sub-agent of a job", Work::SubAgents, 10),
            ("Command of a turn and its report", Work::Report, 1000),
        ],
    )?;
    row(bench, "Delta of a replay", 10_000, |meter, size| {
        meter.once(Job::new(Work::Reply(Recorded), size))?;
        meter.median(Job::new(Work::Reply(Reading::Replayed), size))
    })
}

pub(super) fn features(bench: &mut Bench<'_>) -> Result<()> {
    bench.table("Growth of features, on the fake", COLUMNS);
    let rows = [
        ("Field of a tool's schema", FakeWork::Schema, 100),
        ("Element of a tool's arguments", FakeWork::Arguments, 1000),
        ("Element of typed output", FakeWork::Output, 1000),
        ("Turn with typed output", FakeWork::TypedTurns, 300),
        ("Turn with a key", FakeWork::KeyedTurns, 300),
        ("Item searched for a first key", FakeWork::KeySearch, 10_000),
        ("Thread of a list view, opened", FakeWork::ListView, 1000),
        ("Rename in a list view", FakeWork::ListChanges, 1000),
        ("Server of a Hub, listed", FakeWork::HubList, 50),
    ];
    jobs(
        bench,
        rows.map(|(label, work, usual)| (label, Work::Fake(work), usual)),
    )
}

pub(super) fn fake(bench: &mut Bench<'_>) -> Result<()> {
    bench.table("Growth of the fake server", COLUMNS);
    jobs(
        bench,
        [
            (
                "Start, connect and run a turn",
                Work::Fake(FakeWork::Starts),
                100,
            ),
            ("Turn of one thread", Work::Fake(FakeWork::Turns), 1000),
            ("Thread with a turn", Work::Fake(FakeWork::Threads), 1000),
            ("Delta", Work::Fake(FakeWork::Deltas), 100_000),
            ("Item of one turn", Work::Fake(FakeWork::Items), 10_000),
            ("Tool call", Work::Fake(FakeWork::ToolCalls), 1000),
            (
                "Thread, seeded and listed",
                Work::Fake(FakeWork::Listing),
                1000,
            ),
            (
                "Thread restored on reconnecting",
                Work::Fake(FakeWork::Reconnection),
                1000,
            ),
            (
                "Item of a history, seeded and read",
                Work::Fake(FakeWork::History),
                100_000,
            ),
        ],
    )
}
