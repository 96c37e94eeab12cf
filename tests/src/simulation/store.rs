//! What the fake server has stored of one thread: the truth that the checks go by.

use dotcraft_client::wire::{
    ItemId, SessionItem, SessionThread, SessionTurn, ThreadId, TurnId, UserDeliveryMode,
};
use dotcraft_testkit::FakeServer;

use super::plan::Step;

pub(super) struct Stored {
    pub header: SessionThread,
    pub turns: Vec<SessionTurn>,
}

/// Where a step's input is.
#[derive(Clone, Debug, Default)]
pub(super) struct InputOutcome {
    /// How many turns and queue entries have it.
    pub copies: usize,
    pub queued: bool,
    pub turn: Option<TurnId>,
    pub running: bool,
    /// Whether it began its turn at once, without waiting in the queue.
    pub started: bool,
    /// Whether its turn was already running when it took the input in.
    pub joined: bool,
    /// The turns that the sub-agent of its turn has woken.
    pub woken_turns: Vec<TurnId>,
    /// The turns of that sub-agent, and of its own.
    pub sub_agent_turns: Vec<(ThreadId, TurnId)>,
    /// Whether any of the turns in those two lists is running.
    pub is_job_running: bool,
}

impl Stored {
    pub(super) fn read(fake: &FakeServer, thread: &ThreadId) -> Self {
        // Input only moves from the queue to a turn, so this order cannot miss it.
        let header = fake.thread(thread).expect("no step deletes a thread");
        let turns = fake.turns(thread);
        Self { header, turns }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.turns.iter().all(|turn| turn.status.is_terminal())
    }

    pub(super) fn turn(&self, id: &TurnId) -> Option<&SessionTurn> {
        self.turns.iter().find(|turn| turn.id == *id)
    }

    /// The `agentPath` of a sub-agent, and otherwise empty.
    pub(super) fn path(&self) -> &str {
        let source = self.header.source.sub_agent.as_ref();
        source
            .and_then(|it| it.agent_path.as_deref())
            .unwrap_or_default()
    }

    /// The turns that it has not inherited from its parent.
    pub(super) fn list_own_turns(&self) -> impl Iterator<Item = &SessionTurn> {
        self.turns
            .iter()
            .filter(|it| it.started_at >= self.header.created_at)
    }

    /// `sub_agents` are those of this thread, at any depth.
    pub(super) fn locate_input(&self, step: &Step, sub_agents: &[Self]) -> InputOutcome {
        let text = step.text();
        let queue = self.header.queued_inputs.iter();
        let copies = queue.filter(|entry| entry.display_text == text).count();
        let mut input = InputOutcome {
            copies,
            queued: copies > 0,
            ..InputOutcome::default()
        };
        for turn in &self.turns {
            let messages = items(turn).filter_map(SessionItem::user_message);
            for message in messages.filter(|message| message.text == text) {
                input.copies += 1;
                input.turn = Some(turn.id.clone());
                input.running = !turn.status.is_terminal();
                input.started = message.queued_input_id.is_none();
                input.joined = message.delivery_mode == Some(UserDeliveryMode::Guidance);
            }
        }
        let path = format!("/root/{}", step.task_name());
        for turn in &self.turns {
            let opener = items(turn).next().and_then(SessionItem::user_message);
            if opener.is_some_and(|it| it.trigger_ref_id.as_ref() == Some(&path)) {
                input.woken_turns.push(turn.id.clone());
                input.is_job_running |= !turn.status.is_terminal();
            }
        }
        let is_of_job = |it: &&Self| it.path().trim_suffix("/inner") == path;
        for sub_agent in sub_agents.iter().filter(is_of_job) {
            let turns = sub_agent.list_own_turns();
            input
                .sub_agent_turns
                .extend(turns.map(|it| (sub_agent.header.id.clone(), it.id.clone())));
            input.is_job_running |= !sub_agent.is_idle();
        }
        input
    }

    /// What the agent has said, word by word, each with its turn.
    pub(super) fn words(&self) -> Vec<(&TurnId, &str)> {
        let turns = self.turns.iter();
        turns
            .flat_map(|turn| words(turn).map(|word| (&turn.id, word)))
            .collect()
    }

    /// The rows of the history, oldest first.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&SessionTurn, &ItemId)> {
        let turns = self.turns.iter();
        turns.flat_map(|turn| items(turn).map(move |item| (turn, &item.id)))
    }

    /// The `requestId` of the prompt that the latest turn waits on.
    pub(super) fn open_prompt(&self) -> Option<&str> {
        let turn = self.turns.last().filter(|it| !it.status.is_terminal())?;
        items(turn)
            .filter(|item| item.completed_at.is_none())
            .find_map(|item| {
                let approval = item.approval_request().map(|it| it.request_id.as_str());
                approval.or(item.user_input_request().map(|it| it.request_id.as_str()))
            })
    }
}

fn items(turn: &SessionTurn) -> impl Iterator<Item = &SessionItem> {
    turn.items.iter().flatten()
}

pub(super) fn words(turn: &SessionTurn) -> impl Iterator<Item = &str> {
    let messages = items(turn).filter_map(SessionItem::agent_message);
    messages.flat_map(|message| message.text.split_whitespace())
}
