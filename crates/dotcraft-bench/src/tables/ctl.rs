//! `dotcraftctl`, as a shell would run it.

use std::{
    env,
    io::Read,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use sha1_smol::Sha1;

use super::{Bench, DELTAS, duration, growth, percent, rate};
use crate::{
    job::{Job, Reading, Work},
    measure::time,
    server::thread_id,
    tally::{Sample, Stopwatch, Tally, age},
};

fn ctl() -> Result<Command> {
    let name = format!("dotcraftctl{}", env::consts::EXE_SUFFIX);
    Ok(Command::new(env::current_exe()?.with_file_name(name)))
}

fn ctl_against(job: Job) -> Result<Command> {
    let mut command = ctl()?;
    job.pass_to(command.arg("--stdio").arg(env::current_exe()?))?;
    Ok(command)
}

/// Gives `take` the reply as it comes out of `dotcraftctl run`.
fn pipe_run(job: Job, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut child = ctl_against(job)?
        .args(["run", "Fix the failing test."])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start dotcraftctl")?;
    let mut pipe = child.stdout.take().context("no pipe")?;
    let mut buffer = vec![0; 256 << 10];
    while let count @ 1.. = pipe.read(&mut buffer)? {
        take(&buffer[..count])?;
    }
    ensure!(child.wait()?.success(), "dotcraftctl run failed");
    Ok(())
}

/// Timed from the first byte to the exit, which leaves out the server's rendering.
fn piped_reply(job: Job) -> Result<(Sample, String)> {
    let (mut clock, mut text) = (None, Vec::new());
    pipe_run(job, |bytes| {
        clock.get_or_insert_with(Stopwatch::start);
        text.extend_from_slice(bytes);
        Ok(())
    })?;
    Ok((
        clock.context("no reply")?.stop(Tally::default()),
        String::from_utf8(text)?,
    ))
}

fn lone_delta_delay() -> Result<Sample> {
    let mut delay = None;
    let pause = Duration::from_millis(100);
    pipe_run(Job::new(Work::Paced { pause }, 1), |bytes| {
        delay = delay.or(age(&String::from_utf8_lossy(bytes)));
        Ok(())
    })?;
    Ok(Sample {
        seconds: delay.context("no reply")?.as_secs_f64(),
        ..Sample::default()
    })
}

pub(super) fn run(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "dotcraftctl run",
        &[
            "Into a pipe",
            "Deltas a second",
            "Of the library's rate",
            "A lone delta shows after",
        ],
    );
    bench.row("500,000 deltas, stdio", |Bench { meter, .. }| {
        let job = Job::new(Work::Reply(Reading::Streamed), DELTAS);
        let expected = meter.once(Job {
            hashed: true,
            ..job
        })?;
        let pipe = || {
            let (sample, text) = piped_reply(job)?;
            // The program ends the reply with a line end.
            let printed = Sha1::from(text.get(..expected.text_bytes).unwrap_or_default());
            ensure!(
                Some(printed.digest().to_string()) == expected.text_hash,
                "other text from dotcraftctl"
            );
            Ok(sample)
        };
        let [library, piped] = meter.alternate(|which| match which {
            0 => meter.once(job),
            _ => pipe(),
        })?;
        Ok(vec![
            rate(DELTAS, &piped),
            percent(library.seconds / piped.seconds),
            duration(meter.median_of(lone_delta_delay)?.seconds),
        ])
    })
}

pub(super) fn growth(bench: &mut Bench<'_>) -> Result<()> {
    bench.table("Growth of dotcraftctl", growth::COLUMNS);
    for (label, work, usual, arguments) in [
        (
            "Delta of `run --json`",
            Work::Reply(Reading::Streamed),
            100_000,
            &["run", "--json", "Go."][..],
        ),
        ("Sub-agent of `run`", Work::SubAgents, 10, &["run", "Go."]),
        (
            "Command of `run --json` and its report",
            Work::Report,
            1000,
            &["run", "--json", "Go."],
        ),
        (
            "Item of `history`",
            Work::History,
            10_000,
            &["history", &thread_id(0)],
        ),
        (
            "Item of `history --json`",
            Work::History,
            10_000,
            &["history", "--json", &thread_id(0)],
        ),
    ] {
        growth::row(bench, label, usual, |meter, size| {
            meter.median_of(|| time(ctl_against(Job::new(work, size))?.args(arguments)))
        })?;
    }
    growth::row(
        bench,
        "Delta of `run` on a replay",
        10_000,
        |meter, size| {
            let create_command = |reading| ctl_against(Job::new(Work::Reply(reading), size));
            let mut record = create_command(Reading::Streamed)?;
            time(
                record
                    .arg("--record")
                    .arg(meter.recording)
                    .args(["run", "Go."]),
            )?;
            let mut replay = create_command(Reading::Replayed)?;
            replay
                .env(Job::RECORDING, meter.recording)
                .args(["run", "Go."]);
            meter.median_of(|| time(&mut replay))
        },
    )?;
    growth::row(bench, "Message of `check`", 100_000, |meter, size| {
        meter.once(Job::new(Work::Reply(Reading::Recorded), size))?;
        meter.median_of(|| time(ctl()?.arg("check").arg(meter.recording)))
    })
}
