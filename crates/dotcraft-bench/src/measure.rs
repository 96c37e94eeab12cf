//! Runs jobs in processes of their own, and takes medians.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};

use crate::{job::Job, tally::Sample};

pub(crate) struct Meter<'a> {
    pub(crate) rounds: u8,
    /// Where a job that records its connection does so.
    pub(crate) recording: &'a Path,
}

impl Meter<'_> {
    /// Long work is steady by itself.
    pub(crate) fn one_round_if(&self, is_long: bool) -> Self {
        let rounds = if is_long { 1 } else { self.rounds };
        Self { rounds, ..*self }
    }

    pub(crate) fn once(&self, job: Job) -> Result<Sample> {
        let output = output(job.command("client")?.env(Job::RECORDING, self.recording))?;
        Ok(serde_json::from_slice(&output)?)
    }

    pub(crate) fn median(&self, job: Job) -> Result<Sample> {
        self.median_of(|| self.once(job))
    }

    pub(crate) fn median_of(&self, mut round: impl FnMut() -> Result<Sample>) -> Result<Sample> {
        self.alternate(|_| round()).map(|[median]| median)
    }

    /// Lets `N` measurements take turns, so that whatever else the machine does hits all alike.
    pub(crate) fn alternate<const N: usize>(
        &self,
        mut measure: impl FnMut(usize) -> Result<Sample>,
    ) -> Result<[Sample; N]> {
        let mut samples = [const { Vec::new() }; N];
        for _ in 0..self.rounds {
            for (which, samples) in samples.iter_mut().enumerate() {
                samples.push(measure(which)?);
            }
        }
        Ok(samples.map(median))
    }

    /// Checks that the jobs consume the same text, then times them.
    pub(crate) fn compare<const N: usize>(&self, jobs: [Job; N]) -> Result<[Sample; N]> {
        let hash = |job| {
            anyhow::Ok(
                self.once(Job {
                    hashed: true,
                    ..job
                })?
                .text_hash,
            )
        };
        let expected = hash(jobs[0])?;
        for &job in &jobs[1..] {
            ensure!(hash(job)? == expected, "other text from {job:?}");
        }
        self.in_turn(jobs)
    }

    /// Times jobs that consume equally much text.
    pub(crate) fn in_turn<const N: usize>(&self, jobs: [Job; N]) -> Result<[Sample; N]> {
        let mut text_bytes = None;
        self.alternate(|which| {
            let job = jobs[which];
            let sample = self.once(job)?;
            let expected = *text_bytes.get_or_insert(sample.text_bytes);
            ensure!(sample.text_bytes == expected, "other text from {job:?}");
            Ok(sample)
        })
    }
}

/// The median of each time, with the worst memory and the fewest events of any round.
fn median(mut samples: Vec<Sample>) -> Sample {
    let middle = |figure: fn(&Sample) -> Option<f64>| {
        let mut figures: Vec<_> = samples.iter().filter_map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures.get(figures.len() / 2).copied()
    };
    Sample {
        seconds: middle(|it| Some(it.seconds)).unwrap_or_default(),
        cpu_seconds: middle(|it| it.cpu_seconds),
        delay_seconds: middle(|it| it.delay_seconds),
        peak_bytes: samples.iter().filter_map(|it| it.peak_bytes).max(),
        events: samples.iter().map(|it| it.events).min().unwrap_or(0),
        ..samples.swap_remove(0)
    }
}

/// Times a command from its start to its exit.
pub(crate) fn time(command: &mut Command) -> Result<Sample> {
    let started = Instant::now();
    output(command)?;
    Ok(Sample {
        seconds: started.elapsed().as_secs_f64(),
        ..Sample::default()
    })
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stdin(Stdio::null()).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {complaint}");
    Ok(output.stdout)
}
