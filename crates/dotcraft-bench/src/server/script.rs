//! Renders what the server will write, before any clock starts.

use super::{
    agent_turn::render_turn,
    frames::{self, DeltaKind, Turn, thread_id},
    item::Item,
};
use crate::{
    job::{Job, Release, Work},
    link::Framing,
    text::{Prose, escape},
};

/// This many different deltas are written again and again, which keeps the server in its cache.
const DELTA_BLOCK: usize = 10_000;
/// The number of the first item after the user's message.
pub(super) const FIRST_ITEM: usize = 2;
pub(crate) const PAGE_ROWS: usize = 100;

/// Writes `bytes` a number of times, then waits for `answers` responses or `turn/start` requests.
pub(super) struct Step {
    pub(super) bytes: Vec<u8>,
    pub(super) times: usize,
    pub(super) answers: usize,
}

struct Script {
    release: Release,
    framing: Framing,
    prose: Prose,
    steps: Vec<Step>,
    pending: Vec<u8>,
}

/// Everything that follows the opening of the job's turns.
pub(super) fn turns(job: Job) -> Vec<Step> {
    let mut script = Script::new(job);
    let turn = Turn::new(job.release, thread_id(0), 0);
    match job.work {
        Work::Reply(_) => script.replies(1, job.size),
        Work::Runs { threads } => script.replies(threads, job.size),
        Work::Turns { deltas_per_message } => script.whole_turns(job.size, deltas_per_message),
        Work::ToolCalls { at_once } => {
            script.tool_calls(&turn, job.size, if at_once { job.size } else { 1 });
        }
        Work::Approvals => script.approvals(&turn, job.size),
        Work::Items => {
            let items = script.items(job.size, 200);
            script.whole_items(&turn, items);
        }
        Work::Message => {
            let text = script.text(100_000).repeat(job.size);
            script.whole_items(&turn, vec![Item::agent_message(FIRST_ITEM, &text)]);
        }
        _ => {}
    }
    script.step(1, 0);
    script.steps
}

/// The rows of every page of history.
pub(super) fn rows(job: Job) -> String {
    let text_bytes = if job.work == Work::Pages { 9_200 } else { 200 };
    frames::rows(&Script::new(job).items(PAGE_ROWS, text_bytes))
}

impl Script {
    fn new(job: Job) -> Self {
        Self {
            release: job.release,
            framing: Framing::of_server(job.wire),
            prose: Prose::new(),
            steps: Vec::new(),
            pending: Vec::new(),
        }
    }

    fn send(&mut self, message: String) {
        self.framing.begin(&mut self.pending, message.len());
        self.pending.extend_from_slice(message.as_bytes());
        self.framing.end(&mut self.pending);
    }

    fn step(&mut self, times: usize, answers: usize) {
        let bytes = std::mem::take(&mut self.pending);
        self.steps.push(Step {
            bytes,
            times,
            answers,
        });
    }

    fn text(&mut self, bytes: usize) -> String {
        escape(&self.prose.text(bytes), self.release)
    }

    /// An agent at work: a message, a tool call and its result, over and over.
    fn items(&mut self, count: usize, text_bytes: usize) -> Vec<Item> {
        let item = |number| match (number - FIRST_ITEM) % 3 {
            0 => Item::agent_message(number, &self.text(text_bytes / 2)),
            1 => Item::tool_call(number),
            _ => Item::tool_result(number, number - 1, &self.text(text_bytes * 3 / 2)),
        };
        (FIRST_ITEM..).take(count).map(item).collect()
    }

    fn whole_items(&mut self, turn: &Turn, items: Vec<Item>) {
        for item in &items {
            self.send(turn.item_started(item));
            self.send(turn.item_completed(item));
        }
        self.send(turn.completed(items));
    }

    fn whole_turns(&mut self, count: usize, deltas_per_message: usize) {
        for index in 0..count {
            let turn = Turn::new(self.release, thread_id(0), index);
            for frame in render_turn(&turn, self.release, deltas_per_message, &mut self.prose) {
                self.send(frame);
            }
            self.step(1, 1);
        }
    }

    /// Deals the deltas out in turn, so that no two neighbours belong to one thread.
    fn replies(&mut self, threads: usize, deltas: usize) {
        let mut replies: Vec<_> = (0..threads)
            .map(|index| (Turn::new(self.release, thread_id(index), 0), String::new()))
            .collect();
        for (turn, _) in &replies {
            self.send(turn.item_started(&Item::agent_message(FIRST_ITEM, "")));
        }
        self.step(1, 0);

        let block = deltas.min(DELTA_BLOCK);
        for index in 0..block {
            let (turn, text) = &mut replies[index % threads];
            let delta = escape(&self.prose.delta(), self.release);
            self.send(turn.delta(DeltaKind::Message, FIRST_ITEM, &delta));
            text.push_str(&delta);
        }
        self.step(deltas / block, 0);

        for (turn, text) in replies {
            let message = Item::agent_message(FIRST_ITEM, &text.repeat(deltas / block));
            self.send(turn.item_completed(&message));
            self.send(turn.completed(vec![message]));
        }
    }

    fn tool_calls(&mut self, turn: &Turn, count: usize, together: usize) {
        let numbers: Vec<_> = (FIRST_ITEM..).take(count).collect();
        let mut items = Vec::new();
        for group in numbers.chunks(together) {
            for &number in group {
                self.send(turn.item_started(&Item::dynamic_tool_call(number)));
                self.send(turn.call_tool(number));
            }
            self.step(1, group.len());
            for &number in group {
                let item = Item::dynamic_tool_call(number);
                self.send(turn.item_completed(&item));
                items.push(item);
            }
        }
        self.send(turn.completed(items));
    }

    fn approvals(&mut self, turn: &Turn, count: usize) {
        let mut items = Vec::new();
        for number in (FIRST_ITEM..).step_by(2).take(count) {
            let request = Item::approval_request(number);
            let response = Item::approval_response(number + 1);
            self.send(turn.item_started(&request));
            self.send(turn.ask_approval(number));
            self.step(1, 1);
            self.send(turn.approval_resolved(&response));
            self.send(turn.item_completed(&request));
            items.extend([request, response]);
        }
        self.send(turn.completed(items));
    }
}
