//! What a client consumed, and what that cost.

use std::{
    fs,
    time::{Duration, Instant, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};
use sha1_smol::Sha1;

use crate::job::{Job, Work};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub(crate) seconds: f64,
    /// Of all the process's threads.
    pub(crate) cpu_seconds: Option<f64>,
    /// The median time from the server's write to the application, of paced deltas.
    pub(crate) delay_seconds: Option<f64>,
    /// The pieces of text that the application was given.
    pub(crate) events: usize,
    pub(crate) text_bytes: usize,
    pub(crate) text_hash: Option<String>,
    /// Without `code_bytes`.
    pub(crate) peak_bytes: Option<usize>,
    /// The mapped part of this program, which holds three clients and two servers.
    pub(crate) code_bytes: Option<usize>,
}

impl Sample {
    /// The time of one of several repeats.
    pub(crate) fn per(self, repeats: u32) -> Self {
        Self {
            seconds: self.seconds / f64::from(repeats),
            ..self
        }
    }
}

/// What one task has consumed.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    events: usize,
    bytes: usize,
    hash: Option<Box<Sha1>>,
    delays: Option<Vec<Duration>>,
}

impl Tally {
    pub(crate) fn new(job: Job) -> Self {
        Self {
            hash: job.hashed.then(Box::default),
            delays: matches!(job.work, Work::Paced { .. } | Work::Readers { .. }).then(Vec::new),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, text: &str) {
        self.events += 1;
        self.bytes += text.len();
        if let Some(hash) = &mut self.hash {
            hash.update(text.as_bytes());
        }
        if let Some(delays) = &mut self.delays {
            delays.extend(age(text));
        }
    }

    /// Takes in the tally of another task. Its hash counts, and not its text.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.events += other.events;
        self.bytes += other.bytes;
        if let (Some(delays), Some(other)) = (&mut self.delays, &other.delays) {
            delays.extend(other);
        }
        if let (Some(hash), Some(other)) = (&mut self.hash, &other.hash) {
            hash.update(&other.digest().bytes());
        }
    }

    pub(crate) fn events(&self) -> usize {
        self.events
    }

    /// Whether the pieces add up to `text`.
    pub(crate) fn spells(&self, text: &str) -> bool {
        let hash_fits = |hash: &Sha1| hash.digest() == Sha1::from(text).digest();
        self.bytes == text.len() && self.hash.as_deref().is_none_or(hash_fits)
    }
}

pub(crate) struct Stopwatch {
    cpu_seconds: Option<f64>,
    started: Instant,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self {
            cpu_seconds: cpu_seconds(),
            started: Instant::now(),
        }
    }

    pub(crate) fn stop(self, tally: Tally) -> Sample {
        let seconds = self.started.elapsed().as_secs_f64();
        let cpu_seconds = cpu_seconds().zip(self.cpu_seconds);
        let code_bytes = memory("RssFile:");
        let mut delays = tally.delays.unwrap_or_default();
        delays.sort();
        Sample {
            seconds,
            cpu_seconds: cpu_seconds.map(|(now, before)| now - before),
            delay_seconds: delays.get(delays.len() / 2).map(Duration::as_secs_f64),
            events: tally.events,
            text_bytes: tally.bytes,
            text_hash: tally.hash.map(|hash| hash.digest().to_string()),
            peak_bytes: memory("VmHWM:")
                .zip(code_bytes)
                .map(|(all, code)| all.saturating_sub(code)),
            code_bytes,
        }
    }
}

/// Puts the time before a text.
pub(crate) fn stamp(text: &str) -> String {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{} {text}", now.as_nanos())
}

/// How long ago a text was stamped.
pub(crate) fn age(text: &str) -> Option<Duration> {
    let stamped = Duration::from_nanos(text.split_once(' ')?.0.parse().ok()?);
    UNIX_EPOCH.elapsed().ok()?.checked_sub(stamped)
}

/// How long the threads of this process have run. Only Linux tells.
fn cpu_seconds() -> Option<f64> {
    // The figure of a running thread is brought up to date when it yields.
    std::thread::yield_now();
    let nanoseconds = fs::read_dir("/proc/self/task").ok()?.map(|thread| {
        let figures = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        figures.split_once(' ')?.0.parse::<f64>().ok()
    });
    Some(nanoseconds.sum::<Option<f64>>()? / 1e9)
}

/// A figure of this process's memory. Only Linux tells.
fn memory(label: &str) -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, after) = status.split_once(label)?;
    let kibibytes: usize = after.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}
