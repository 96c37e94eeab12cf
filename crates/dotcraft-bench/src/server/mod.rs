//! A server that does as little as it can while a client is being timed.

mod agent_turn;
mod fake;
mod frames;
mod item;
mod script;

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) use self::{frames::thread_id, script::PAGE_ROWS};
use self::{
    frames::{DeltaKind, Turn},
    item::Item,
    script::{FIRST_ITEM, Step},
};
use crate::{
    job::{Job, Wire, Work},
    link::{self, Framing, Output},
    tally::stamp,
    text::{Prose, escape},
};

/// The notification that starts [`Work::Runs`] or [`Work::Readers`], once every run has started.
pub(crate) const GO: &str = "bench/go";

/// The time between two deltas of one thread in [`Work::Readers`].
const MODEL_DELTA_INTERVAL: Duration = Duration::from_millis(50);

/// A server process, which ends with this value.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn spawn(job: Job) -> Result<Self> {
        let mut command = job.command("app-server")?;
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok(Self(command.spawn()?))
    }

    /// Where a WebSocket server listens.
    pub(crate) fn address(&mut self) -> Result<SocketAddr> {
        let mut line = String::new();
        BufReader::new(self.0.stdout.take().context("no pipe")?).read_line(&mut line)?;
        Ok(line.trim().parse()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Deserialize)]
struct Incoming<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    method: Option<&'a str>,
    #[serde(default)]
    params: Params<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params<'a> {
    thread_id: &'a str,
    client_user_message_id: &'a str,
}

struct Server {
    job: Job,
    output: Output,
    /// By reference, since freeing a large step would take time from the client.
    steps: std::slice::Iter<'static, Step>,
    answers_due: usize,
    rows: String,
    pages_left: usize,
    threads: usize,
    /// The number of earlier turns of [`Work::Turns`].
    turn_index: usize,
}

pub(crate) fn serve(job: Job) -> Result<()> {
    if let Some(outcome) = fake::serve(job) {
        return outcome;
    }
    let (steps, rows) = (script::turns(job).leak(), script::rows(job));
    let (mut input, output) = match job.wire {
        Wire::Stdio => link::split(io::stdin().lock(), raw_stdout()?, Framing::Lines),
        Wire::WebSocket => {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            println!("{}", listener.local_addr()?);
            link::websocket(listener.accept()?.0, Framing::WebSocketServer)?
        }
    };
    let mut server = Server {
        job,
        output,
        steps: steps.iter(),
        answers_due: 0,
        rows,
        pages_left: match job.work {
            Work::History => job.size / PAGE_ROWS,
            Work::Pages => job.size,
            _ => 0,
        },
        threads: 0,
        turn_index: 0,
    };
    while let Some(message) = input.next(&mut server.output)? {
        server.take(serde_json::from_str(message)?)?;
    }
    Ok(())
}

/// Standard output without the search for line ends.
fn raw_stdout() -> io::Result<impl Write> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(std::fs::File::from)
}

impl Server {
    fn take(&mut self, Incoming { id, method, params }: Incoming<'_>) -> Result<()> {
        match (id, method) {
            (Some(id), Some(method)) => self.answer(id.get(), method, &params),
            (None, Some(GO)) => match self.job.work {
                Work::Readers { thread_count, .. } => {
                    let turns: Vec<_> = (0..thread_count)
                        .map(|index| Turn::new(self.job.release, thread_id(index), 0))
                        .collect();
                    self.pace(&turns, MODEL_DELTA_INTERVAL / u32::try_from(thread_count)?)
                }
                _ => self.play(),
            },
            (Some(_), None) => {
                self.answers_due -= 1;
                self.play()
            }
            (None, _) => Ok(()),
        }
    }

    fn answer(&mut self, id: &str, method: &str, params: &Params<'_>) -> Result<()> {
        let result = match method {
            "turn/steer" => frames::STEERED,
            "initialize" => &frames::initialize_result(self.job.release),
            "thread/start" => {
                self.threads += 1;
                &frames::thread_result(self.job.release, &thread_id(self.threads - 1))
            }
            "thread/resume" | "thread/read" => {
                &frames::thread_result(self.job.release, params.thread_id)
            }
            "thread/turns/list" => frames::EMPTY_PAGE,
            "thread/items/list" if self.pages_left == 0 => frames::EMPTY_PAGE,
            "thread/items/list" => {
                self.pages_left -= 1;
                let cursor = frames::cursor(self.pages_left);
                return Ok(self.output.send(&frames::page(id, &self.rows, &cursor))?);
            }
            "turn/start" => return self.start_turn(id, params),
            _ => "{}",
        };
        Ok(self.output.send(&frames::response(id, result))?)
    }

    fn start_turn(&mut self, id: &str, params: &Params<'_>) -> Result<()> {
        let turn = Turn::new(
            self.job.release,
            params.thread_id.to_owned(),
            self.turn_index,
        );
        self.output
            .send(&frames::response(id, &turn.to_json(false, &[])))?;
        for message in turn.opening(params.client_user_message_id) {
            self.output.send(&[&message])?;
        }
        match self.job.work {
            Work::Runs { .. } | Work::Readers { .. } => Ok(()),
            Work::Paced { pause } => self.pace(&[turn], pause),
            Work::Turns { .. } => {
                self.turn_index += 1;
                self.answers_due = 0;
                self.play()
            }
            _ => self.play(),
        }
    }

    /// Goes on with the script, up to where it waits for the client.
    fn play(&mut self) -> Result<()> {
        while self.answers_due == 0
            && let Some(step) = self.steps.next()
        {
            for _ in 0..step.times {
                self.output.write_framed(&step.bytes)?;
            }
            self.answers_due = step.answers;
        }
        Ok(())
    }

    /// Streams a reply in each of `turns`, round-robin, with `pause` between any two deltas.
    fn pace(&mut self, turns: &[Turn], pause: Duration) -> Result<()> {
        let unwritten = Item::agent_message(FIRST_ITEM, "");
        for turn in turns {
            self.output.send(&[&turn.item_started(&unwritten)])?;
        }
        let (mut prose, mut deadline) = (Prose::new(), Instant::now());
        let mut flush_and_sleep = |output: &mut Output| {
            deadline += pause;
            output
                .flush()
                .map(|()| thread::sleep(deadline - Instant::now()))
        };
        let mut texts = vec![String::new(); turns.len()];
        for _ in 0..self.job.size {
            for (turn, text) in turns.iter().zip(&mut texts) {
                let words = escape(&prose.delta(), self.job.release);
                flush_and_sleep(&mut self.output)?;
                let delta = stamp(&words);
                self.output
                    .send(&[&turn.delta(DeltaKind::Message, FIRST_ITEM, &delta)])?;
                *text += &delta;
            }
        }
        for (turn, text) in turns.iter().zip(&texts) {
            flush_and_sleep(&mut self.output)?;
            let message = Item::agent_message(FIRST_ITEM, text);
            self.output.send(&[&turn.item_completed(&message)])?;
            self.output.send(&[&turn.completed(vec![message])])?;
        }
        Ok(())
    }
}
