//! The floor: one thread that reads large chunks and parses each frame once into a borrowed struct.
//! It keeps nothing, routes nothing and wakes nobody.

use std::{borrow::Cow, collections::HashMap, net::TcpStream};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, de::IgnoredAny};

use super::steering;
use crate::{
    job::{Job, Wire, Work},
    link::{self, Framing, Input, Output},
    server::{GO, Process, thread_id},
    tally::{Sample, Stopwatch, Tally},
};

#[derive(Deserialize)]
struct Response<T> {
    id: usize,
    result: T,
}

#[derive(Deserialize)]
struct Notification<'a> {
    method: &'a str,
    params: Event<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event<'a> {
    thread_id: &'a str,
    turn_id: &'a str,
    item_id: &'a str,
    #[serde(borrow)]
    delta: Cow<'a, str>,
    item: Option<Box<Item<'a>>>,
    turn: Option<Box<Turn<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Steered<'a> {
    turn_id: &'a str,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a> {
    data: Vec<Row<'a>>,
    next_cursor: Option<&'a str>,
}

#[derive(Deserialize)]
struct Row<'a> {
    #[serde(borrow)]
    item: Item<'a>,
}

#[derive(Deserialize)]
struct Turn<'a> {
    #[serde(borrow)]
    items: Vec<Item<'a>>,
}

#[derive(Deserialize)]
struct Item<'a> {
    #[serde(borrow)]
    payload: Payload<'a>,
}

#[derive(Deserialize)]
struct Payload<'a> {
    #[serde(borrow, default, alias = "result")]
    text: Cow<'a, str>,
}

struct Floor(Input, Output);

pub(super) fn run(job: Job) -> Result<Sample> {
    let mut server = Process::spawn(job)?;
    let (input, output) = match job.wire {
        Wire::Stdio => {
            let pipes = server.0.stdout.take().zip(server.0.stdin.take());
            let (reader, writer) = pipes.context("no pipes")?;
            link::split(reader, writer, Framing::Lines)
        }
        Wire::WebSocket => {
            let socket = TcpStream::connect(server.address()?)?;
            link::websocket(socket, Framing::WebSocketClient)?
        }
    };
    let mut floor = Floor(input, output);
    floor.call(0, "initialize", "{}")?;
    floor.next::<IgnoredAny>()?;

    let (mut clock, mut tally) = (Stopwatch::start(), Tally::new(job));
    let params = format!(r#"{{"threadId":"{}"}}"#, thread_id(0));
    match job.work {
        Work::Reply(_) | Work::Paced { .. } => floor.reply(&params, &mut tally)?,
        Work::Turns { .. } => {
            (0..job.size).try_for_each(|_| floor.reply(&params, &mut tally))?;
        }
        Work::Runs { threads } => clock = floor.runs(threads, &mut tally)?,
        Work::Pages => floor.pages(&params, &mut tally)?,
        Work::Calls { in_flight } => floor.calls(job.size / in_flight, in_flight, &mut tally)?,
        other => bail!("{other:?} is not for this client"),
    }
    Ok(clock.stop(tally))
}

impl Floor {
    fn call(&mut self, id: usize, method: &str, params: &str) -> Result<()> {
        let head = format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":"#);
        Ok(self.1.send(&[&head, params, "}"])?)
    }

    fn next<'a, T: Deserialize<'a>>(&'a mut self) -> Result<T> {
        let frame = self.0.next(&mut self.1)?.context("the server has gone")?;
        Ok(serde_json::from_str(frame)?)
    }

    fn reply(&mut self, params: &str, tally: &mut Tally) -> Result<()> {
        self.call(0, "turn/start", params)?;
        self.next::<IgnoredAny>()?;
        self.read_turn(|delta| tally.add(&delta.delta))
    }

    /// Reads until a turn completes.
    fn read_turn(&mut self, mut on_delta: impl FnMut(&Event<'_>)) -> Result<()> {
        loop {
            let Notification { method, params } = &self.next()?;
            match (*method, &params.turn) {
                ("item/agentMessage/delta", _) => on_delta(params),
                ("turn/completed", Some(turn)) if !turn.items.is_empty() => return Ok(()),
                _ => {}
            }
        }
    }

    /// Returns a stopwatch that was started when every turn had begun.
    fn runs(&mut self, thread_count: usize, total: &mut Tally) -> Result<Stopwatch> {
        let ids = (0..thread_count).map(thread_id);
        let mut tallies: HashMap<_, _> = ids.clone().map(|id| (id, total.clone())).collect();
        for id in ids.clone() {
            self.call(0, "turn/start", &format!(r#"{{"threadId":"{id}"}}"#))?;
            // The response, and the turn's opening.
            (0..5).try_for_each(|_| self.next::<IgnoredAny>().map(drop))?;
        }
        let clock = Stopwatch::start();
        self.1
            .send(&[r#"{"jsonrpc":"2.0","method":""#, GO, r#""}"#])?;
        for _ in 0..thread_count {
            self.read_turn(|delta| {
                if let Some(tally) = tallies.get_mut(delta.thread_id) {
                    tally.add(&delta.delta);
                }
            })?;
        }
        ids.for_each(|id| total.merge(&tallies[&id]));
        Ok(clock)
    }

    fn pages(&mut self, params: &str, tally: &mut Tally) -> Result<()> {
        loop {
            self.call(0, "thread/items/list", params)?;
            let page = self.next::<Response<Page<'_>>>()?.result;
            for Row { item } in &page.data {
                tally.add(&item.payload.text);
            }
            if page.next_cursor.is_none() {
                return Ok(());
            }
        }
    }

    /// A call's id is the number of its caller.
    fn calls(&mut self, each: usize, callers: usize, total: &mut Tally) -> Result<()> {
        let params = serde_json::to_string(&steering())?;
        let mut tallies = vec![total.clone(); callers];
        for caller in 0..callers {
            self.call(caller, "turn/steer", &params)?;
        }
        for _ in 0..each * callers {
            let Response::<Steered<'_>> { id: caller, result } = self.next()?;
            tallies[caller].add(result.turn_id);
            if tallies[caller].events() < each {
                self.call(caller, "turn/steer", &params)?;
            }
        }
        tallies.iter().for_each(|tally| total.merge(tally));
        Ok(())
    }
}
