//! A chat window in the terminal. It talks to the fake server, or to the one whose URL you give:
//!
//! ```sh
//! cargo run --example tui --features tui [ws://127.0.0.1:9100/ws]
//! ```

use std::{env, mem, thread, time::Duration};

use anyhow::Result;
use dotcraft_client::{
    Activity, Client, Entry, IfBusy, Prompt, RunResult, ThreadListView, ThreadView,
    wire::{ApprovalDecision, ItemPayload},
};
use dotcraft_testkit::{Approval, FakeServer, ThreadSeed, Turn};
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
    prelude::*,
    widgets::{Block, List, ListState, Padding, Paragraph},
};
use tokio::{sync::mpsc, task::JoinSet};

const KEYS: &str = " Enter send · Esc stop · Tab next thread · ^N new · PgUp/PgDn scroll · ^C quit";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // This window asks for approvals, but has no form for the agent's questions.
    let builder = Client::builder("tui");
    let builder = builder.capabilities(|it| it.request_user_input_support = Some(false));
    let fake = sample_server();
    let client = match env::args().nth(1) {
        Some(url) => builder.connect(url).await?,
        None => builder.connect_transport(fake.connect()).await?,
    };
    let list = client.threads().list().whole_workspace().watch().await?;
    let thread = match list.threads().first() {
        Some(latest) => client.threads().get(&latest.id).await?,
        None => client.threads().start().await?,
    };
    let app = App {
        list,
        view: thread.view().await?,
        hidden: Vec::new(),
        runs: JoinSet::new(),
        input: String::new(),
        scroll: 0,
        is_at_top: false,
        error: None,
    };
    let outcome = app.run(&mut ratatui::init()).await;
    ratatui::restore();
    outcome
}

struct App {
    list: ThreadListView,
    view: ThreadView,
    /// Views stay open when we look away, so that their prompts wait for us.
    hidden: Vec<ThreadView>,
    runs: JoinSet<dotcraft_client::Result<RunResult>>,
    input: String,
    /// How many lines are below the window.
    scroll: usize,
    is_at_top: bool,
    error: Option<String>,
}

impl App {
    async fn run(mut self, terminal: &mut DefaultTerminal) -> Result<()> {
        let (sender, mut events) = mpsc::unbounded_channel();
        thread::spawn(move || while sender.send(event::read()).is_ok() {});
        loop {
            terminal.draw(|frame| self.draw(frame))?;
            let outcome = tokio::select! {
                changed = self.list.changed() => changed.map(|_| Ok(()))?,
                changed = self.view.changed(), if self.error.is_none() => changed.map(drop),
                Some(run) = self.runs.join_next() => run?.map(drop),
                Some(event) = events.recv() => match event? {
                    Event::Key(key) if key == control('c') => return Ok(()),
                    Event::Key(key) if key.is_press() => self.press(key).await,
                    _ => Ok(()),
                },
            };
            self.error = outcome.err().map(|it| it.to_string()).or(self.error);
        }
    }

    async fn press(&mut self, key: KeyEvent) -> dotcraft_client::Result<()> {
        self.error = None;
        let threads = self.view.thread().client().threads();
        let prompt = self.view.prompts().next().cloned();
        match (key.code, prompt) {
            _ if key == control('n') => self.show(threads.start().await?.view().await?),
            (_, Some(Prompt::Approval(it))) if key == control('y') => {
                it.answer(ApprovalDecision::Accept);
            }
            (_, Some(Prompt::Approval(it))) if key == control('d') => {
                it.answer(ApprovalDecision::Decline);
            }
            (KeyCode::Tab, _) => {
                let next = self
                    .selected()
                    .map_or(0, |it| (it + 1) % self.list.threads().len());
                let Some(next) = self.list.threads().get(next) else {
                    return Ok(());
                };
                let view = match self
                    .hidden
                    .iter()
                    .position(|it| *it.thread().id() == next.id)
                {
                    Some(position) => self.hidden.swap_remove(position),
                    None => threads.get(&next.id).await?.view().await?,
                };
                self.show(view);
            }
            (KeyCode::Enter, _) if !self.input.trim().is_empty() => {
                let run = self.view.thread().run(mem::take(&mut self.input));
                self.runs
                    .spawn(run.if_busy(IfBusy::Enqueue).allow_failure().into_future());
                self.scroll = 0;
            }
            (KeyCode::Esc, _) => self.view.interrupt().await?,
            (KeyCode::PageUp, _) => {
                if self.is_at_top {
                    self.view.load_older().await?;
                }
                self.scroll += 10;
            }
            (KeyCode::PageDown, _) => self.scroll = self.scroll.saturating_sub(10),
            (KeyCode::Backspace, _) => _ = self.input.pop(),
            (KeyCode::Char(typed), _) if key != control(typed) => self.input.push(typed),
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, view: ThreadView) {
        self.hidden.push(mem::replace(&mut self.view, view));
        self.scroll = 0;
    }

    fn selected(&self) -> Option<usize> {
        let id = self.view.thread().id();
        self.list.threads().iter().position(|it| it.id == *id)
    }

    fn draw(&mut self, frame: &mut Frame) {
        use Constraint::{Fill, Length};
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(frame.area());
        let [left, right] = Layout::horizontal([Length(26), Fill(1)]).areas(body);
        let [chat, bottom] = Layout::vertical([Fill(1), Length(3)]).areas(right);
        frame.render_widget(KEYS.dark_gray(), keys);

        let rows = self.list.threads().iter().map(|thread| {
            let name = thread.display_name.as_deref().unwrap_or(thread.id.as_str());
            Text::from_iter([Span::from(name), badge(Activity::from(thread))])
        });
        let list = List::new(rows)
            .highlight_symbol("▌")
            .repeat_highlight_symbol(true);
        let mut selection = ListState::default().with_selected(self.selected());
        frame.render_stateful_widget(list.block(pane("Threads")), left, &mut selection);

        let status = match self.view.is_connected() {
            true => badge(self.view.activity()),
            false => "reconnecting".red(),
        };
        let block = pane(self.view.header().display_name.as_deref().unwrap_or("Chat"));
        let block = block.title(Line::from_iter([" ".into(), status, " ".into()]).right_aligned());
        let (width, height) = (block.inner(chat).width, block.inner(chat).height.into());
        // Only what can be seen is laid out, from the end upwards.
        let entries = self.view.transcript().entries().rev();
        let upwards = entries.flat_map(|entry| lines(entry, width).into_iter().rev());
        let upwards: Vec<_> = upwards.take(self.scroll + height + 1).collect();
        self.is_at_top = upwards.len() <= self.scroll + height;
        self.scroll = self.scroll.min(upwards.len().saturating_sub(height));
        let seen = upwards.into_iter().skip(self.scroll).take(height).rev();
        frame.render_widget(Paragraph::new(Text::from_iter(seen)).block(block), chat);

        let queued = self.view.transcript().queue().len();
        let (title, line) = match (&self.error, self.view.prompts().next()) {
            (Some(error), _) => ("Error: press any key".into(), error.clone().red()),
            (_, Some(Prompt::Approval(it))) => {
                let what = format!("{} ({})", it.params().operation, it.params().target);
                ("Allow? ^Y yes · ^D no".into(), what.yellow().bold())
            }
            _ if queued > 0 => (
                format!("{queued} queued"),
                format!("{}▏", self.input).into(),
            ),
            _ => ("Message".into(), format!("{}▏", self.input).into()),
        };
        let block = pane(&title);
        let overflow = line
            .width()
            .saturating_sub(block.inner(bottom).width.into());
        let shift = if line.content.ends_with('▏') {
            overflow as u16
        } else {
            0
        };
        frame.render_widget(Paragraph::new(line).scroll((0, shift)).block(block), bottom);
    }
}

fn control(letter: char) -> KeyEvent {
    KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

fn pane(title: &str) -> Block<'static> {
    let block = Block::bordered().border_style(Style::new().dark_gray());
    block
        .title(format!(" {title} ").reset().bold())
        .padding(Padding::horizontal(1))
}

fn badge(activity: Activity) -> Span<'static> {
    match activity {
        Activity::Idle => activity.to_string().dark_gray(),
        Activity::Working => activity.to_string().green(),
        _ => activity.to_string().yellow(),
    }
}

fn lines(entry: &Entry, width: u16) -> Vec<Line<'static>> {
    let text = [if entry.is_partial() { "…" } else { "" }, entry.text()].concat();
    let (text, style) = match &entry.item().payload {
        Some(ItemPayload::UserMessage(_)) => (format!("\n> {text}"), Style::new().cyan().bold()),
        Some(ItemPayload::AgentMessage(_)) => (text, Style::new()),
        Some(ItemPayload::ReasoningContent(_)) => (text, Style::new().dark_gray().italic()),
        Some(ItemPayload::CommandExecution(it)) => {
            (format!("$ {}\n{text}", it.command), Style::new().green())
        }
        Some(ItemPayload::ToolCall(it)) => (format!("• {}", it.tool_name), Style::new().magenta()),
        Some(ItemPayload::Error(it)) => (it.message.clone(), Style::new().red()),
        _ => return Vec::new(),
    };
    let wrapped = textwrap::wrap(text.trim_end(), usize::from(width));
    wrapped
        .iter()
        .map(|line| Line::styled(line.to_string(), style))
        .collect()
}

/// A server with three threads, whose agent answers any message by offering to run the tests.
fn sample_server() -> FakeServer {
    let fake = FakeServer::default();
    let add = |seed: ThreadSeed, n| seed.turn(format!("And {n} squared?"), format!("{}.", n * n));
    fake.seed((1..=500).fold(ThreadSeed::new("you").name("Squares"), add));
    fake.seed(ThreadSeed::new("you").name("Release notes"));
    let answer = "It reads the clock twice, and fails when a second ends in between.";
    fake.seed(
        ThreadSeed::new("you")
            .name("Flaky test")
            .turn("Why does `expiry` fail?", answer),
    );

    let slowly = |turn: Turn, text: &str| {
        let word = |turn: Turn, word| turn.pause(Duration::from_millis(120)).stream(word);
        text.split_inclusive(' ').fold(turn, word)
    };
    let tests = Turn::new().run_command("cargo test", "test result: ok. 12 passed; 0 failed");
    let turn = Turn::new().reason("The tests will show whether that holds.");
    let turn = slowly(
        turn,
        "I have made the change, and would like to run the tests now.",
    );
    fake.script_by_default(turn.ask_approval(Approval::shell("cargo test")).branch(
        slowly(tests, "All 12 tests pass."),
        slowly(Turn::new(), "Very well, I will leave that to you."),
    ));
    fake
}
