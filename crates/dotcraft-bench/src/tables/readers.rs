//! Shared views with many readers, at a model's pace.

use anyhow::Result;

use super::{Bench, count, duration, megabytes, percent};
use crate::job::{Job, Work};

const DELTAS_PER_THREAD: usize = 100;

pub(super) fn print_table(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Readers of shared views",
        &[
            "20 deltas a second on each thread",
            "CPU for a delta",
            "For each reader",
            "Delay",
            "Deltas delivered unmerged",
            "Peak memory",
        ],
    );
    for (thread_count, reader_count) in [(100, 1), (100, 10), (100, 100), (1000, 1), (1000, 10)] {
        let label = format!("{} threads with {reader_count} each", count(thread_count));
        bench.row(&label, |bench| {
            let work = Work::Readers {
                thread_count,
                reader_count,
            };
            let sample = bench.meter.median(Job::new(work, DELTAS_PER_THREAD))?;
            let delta_count = (thread_count * DELTAS_PER_THREAD) as f64;
            let delivery_count = delta_count * reader_count as f64;
            Ok(vec![
                duration(sample.cpu_seconds.map(|it| it / delta_count)),
                duration(sample.cpu_seconds.map(|it| it / delivery_count)),
                duration(sample.delay_seconds),
                percent(sample.events as f64 / delivery_count),
                megabytes(sample.peak_bytes),
            ])
        })?;
    }
    Ok(())
}
