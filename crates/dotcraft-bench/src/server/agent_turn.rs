//! A whole turn of a coding agent: it reasons, runs two commands and replies.

use super::{
    frames::{DeltaKind, Turn},
    item::{COMMAND, Item},
    script::FIRST_ITEM,
};
use crate::{
    job::Release,
    text::{Prose, escape},
};

const COMMAND_COUNT: usize = 2;
const OUTPUT_BYTES: usize = 200;

struct Renderer<'a> {
    turn: &'a Turn,
    release: Release,
    prose: &'a mut Prose,
    delta_count: usize,
    frames: Vec<String>,
    items: Vec<Item>,
}

/// Returns the frames that follow the turn's opening. Each message has `delta_count` deltas.
pub(super) fn render_turn(
    turn: &Turn,
    release: Release,
    delta_count: usize,
    prose: &mut Prose,
) -> Vec<String> {
    let mut renderer = Renderer {
        turn,
        release,
        prose,
        delta_count,
        frames: Vec::new(),
        items: Vec::new(),
    };
    renderer.add_text(DeltaKind::Reasoning, Item::reasoning);
    for call_count in 1..=COMMAND_COUNT {
        renderer.add_message("commentary");
        renderer.add_command(call_count);
    }
    renderer.add_message("final_answer");

    let Renderer {
        mut frames, items, ..
    } = renderer;
    frames.extend(turn.usage(COMMAND_COUNT + 1));
    frames.extend([
        turn.read_state_changed(),
        turn.status_changed(false),
        turn.completed(items),
    ]);
    frames
}

impl Renderer<'_> {
    fn next_number(&self) -> usize {
        FIRST_ITEM + self.items.len()
    }

    fn start_item(&mut self, item: &Item, kind: DeltaKind, deltas: &[String]) {
        let turn = self.turn;
        self.frames.push(turn.item_started(item));
        (self.frames).extend(deltas.iter().map(|it| turn.delta(kind, item.number, it)));
    }

    fn add_text(&mut self, kind: DeltaKind, create_item: impl Fn(usize, &str) -> Item) {
        let deltas: Vec<_> = (0..self.delta_count)
            .map(|_| escape(&self.prose.delta(), self.release))
            .collect();
        let item = create_item(self.next_number(), &deltas.concat());
        self.start_item(&item, kind, &deltas);
        self.frames.push(self.turn.item_completed(&item));
        self.items.push(item);
    }

    fn add_message(&mut self, phase: &str) {
        let release = self.release;
        self.add_text(DeltaKind::Message, |number, text| match release {
            Release::Old => Item::agent_message(number, text),
            Release::New => Item::agent_message(number, text).with_phase(phase),
        });
    }

    fn add_command(&mut self, call_count: usize) {
        let (turn, number) = (self.turn, self.next_number());
        let output = escape(&self.prose.text(OUTPUT_BYTES), self.release);
        let call = Item::tool_call(number);
        let execution = Item::command_execution(number + 1, number, &output);
        let result = Item::tool_result(number + 2, number, &output);

        let arguments = [r#"{"command": "#, &format!(r#""{COMMAND}"}}"#)];
        let arguments = arguments.map(|it| escape(it, self.release));
        self.start_item(&call, DeltaKind::Arguments, &arguments);
        self.frames.extend(turn.usage(call_count));
        self.start_item(&execution, DeltaKind::Output, &[output]);
        self.frames.extend([
            turn.item_completed(&execution),
            turn.item_completed(&call),
            turn.item_started(&result),
            turn.item_completed(&result),
        ]);
        self.items.extend([call, execution, result]);
    }
}
