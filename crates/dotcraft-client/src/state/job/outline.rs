//! The facts about a turn that decide whether it belongs to a job, and which tasks it has started.

use dotcraft_wire::{
    ItemId, SessionItem, SessionTurn, Timestamp, TriggerKind, TurnId, TurnStatus, UserDeliveryMode,
    UserMessagePayload,
};

use crate::{
    async_question::{list_questions, parse_asking_turn},
    run_result::{is_task_notice, lacks_items},
};

#[derive(Clone)]
pub(crate) struct TurnOutline {
    /// It has items only if it is an ended turn of a sub-agent.
    pub(crate) turn: SessionTurn,
    pub(crate) has_ended: bool,
    /// The fields below reflect every item of the turn so far.
    pub(crate) is_complete: bool,
    pub(crate) opener: Opener,
    pub(crate) notices: Vec<Notice>,
    pub(crate) calls: ToolCalls,
}

/// The input that started a turn.
#[derive(Clone, PartialEq)]
pub(crate) enum Opener {
    /// No item of the turn has been seen.
    Unknown,
    /// The end of the task with this id.
    Notice(String),
    /// A message from the sub-agent with this path.
    Message(String),
    /// The answer with which the job that ran this turn has answered a question of it.
    Answer(TurnId),
    /// A goal, or the end of a background command. Neither belongs to a client.
    Server,
    Other,
}

/// The input with which the server tells a thread that one of its tasks has ended.
#[derive(Clone)]
pub(crate) struct Notice {
    item_id: ItemId,
    pub(crate) task_id: String,
    /// When a turn read it.
    pub(crate) read_at: Timestamp,
}

/// Which of the server's tools a turn has called.
#[derive(Clone, Copy, Default)]
pub(crate) struct ToolCalls {
    /// Any tool. One of a plugin can start a task.
    pub(crate) any: bool,
    pub(crate) starts_sub_agent: bool,
    pub(crate) starts_workflow: bool,
    pub(crate) stops_task: bool,
    pub(crate) asks_question: bool,
}

impl TurnOutline {
    pub(crate) fn new(turn: &SessionTurn) -> Self {
        let mut outline = Self {
            turn: copy_header(turn),
            has_ended: turn.status.is_terminal(),
            is_complete: false,
            opener: match turn.turn_trigger.as_deref() {
                Some("goal") => Opener::Server,
                _ => Opener::Unknown,
            },
            notices: Vec::new(),
            calls: ToolCalls::default(),
        };
        outline.add_items(turn);
        outline
    }

    /// Applies the state in which the turn has ended.
    pub(super) fn on_ended(&mut self, turn: &SessionTurn) {
        self.turn = copy_header(turn);
        self.has_ended = true;
        self.is_complete |= !lacks_items(turn);
        self.add_items(turn);
    }

    fn add_items(&mut self, turn: &SessionTurn) {
        turn.items.iter().flatten().for_each(|it| self.add_item(it));
    }

    /// The first call must be with the turn's first item. Adding an item again has no effect.
    pub(crate) fn add_item(&mut self, item: &SessionItem) {
        let message = item.user_message();
        if self.opener == Opener::Unknown {
            self.opener = message.map_or(Opener::Other, classify_opener);
        }
        if let Some(message) = message.filter(|it| is_task_notice(it))
            && self.notices.iter().all(|it| it.item_id != item.id)
        {
            self.notices.push(Notice {
                item_id: item.id.clone(),
                task_id: message.trigger_ref_id.clone().unwrap_or_default(),
                read_at: item.created_at,
            });
        }
        self.calls.asks_question |= list_questions(item).next().is_some();
        if let Some(call) = item.tool_call() {
            self.calls.any = true;
            match &*call.tool_name {
                "SpawnAgent" | "SendMessage" | "FollowupTask" => self.calls.starts_sub_agent = true,
                "Workflow" => self.calls.starts_workflow = true,
                "TaskStop" => self.calls.stops_task = true,
                _ => {}
            }
        }
    }

    /// A turn that a crash of the server has ended may have no completion time.
    pub(crate) fn ended_at(&self) -> Option<Timestamp> {
        let time = self.turn.completed_at.unwrap_or(self.turn.started_at);
        self.has_ended.then_some(time)
    }

    pub(crate) fn was_running_at(&self, time: Timestamp) -> bool {
        self.turn.started_at <= time && self.ended_at().is_none_or(|end| time <= end)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.turn.status == TurnStatus::Cancelled
    }
}

fn classify_opener(message: &UserMessagePayload) -> Opener {
    let source = || message.trigger_ref_id.clone().unwrap_or_default();
    match message.trigger_kind {
        _ if let Some(turn) = parse_asking_turn(message) => Opener::Answer(turn),
        _ if message.delivery_mode == Some(UserDeliveryMode::Guidance) => Opener::Other,
        _ if is_task_notice(message) => Opener::Notice(source()),
        Some(TriggerKind::SubagentMailbox) => Opener::Message(source()),
        Some(TriggerKind::Terminal | TriggerKind::Goal) => Opener::Server,
        _ => Opener::Other,
    }
}

/// The members of `turn` that a job reads, without a copy of its items.
fn copy_header(turn: &SessionTurn) -> SessionTurn {
    let mut header = SessionTurn::builder()
        .id(&turn.id)
        .started_at(turn.started_at)
        .status(turn.status.clone())
        .thread_id(&turn.thread_id)
        .build();
    header.completed_at = turn.completed_at;
    header.token_usage.clone_from(&turn.token_usage);
    header
}
