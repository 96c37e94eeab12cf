//! The result of a run.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use dotcraft_wire::{
    MessagePhase, Notification, SessionItem, SessionThread, SessionTurn, ThreadId, TokenUsageInfo,
    TriggerKind, TurnId, TurnNotification, TurnStatus, UserMessagePayload,
};
use rustc_hash::FxHashSet;

use crate::{
    transcript::{Transcript, join, reply_message},
    usage::sum_usage,
};

/// The turns of a run that has ended. Clones share it.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// let result = thread.run("What changed today?").await?;
/// println!("{} says: {}", result.turn_id(), result.final_answer());
/// println!("{} items, {:?}", result.items().len(), result.usage());
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct RunResult(Arc<Inner>);

struct Inner {
    /// The end of the last turn.
    end: TurnNotification,
    /// `None` if there is only one turn.
    totals: Option<Totals>,
    sub_agents: Vec<SubAgentResult>,
    has_unfinished_tasks: bool,
    usage: Option<TokenUsageInfo>,
    raw_events: Vec<Notification>,
    has_lost_tools: bool,
    is_stored: bool,
    is_server_restart: bool,
    /// Joined on demand, and only if there is more than one message.
    text: OnceLock<String>,
    final_answer: OnceLock<String>,
}

/// What the client knows of an ended turn that the turn itself does not show.
#[derive(Default)]
pub(crate) struct ObservedTurn {
    /// It is read only if the turn [lacks its items](lacks_items) or [may be a restart](may_be_restart).
    pub(crate) transcript: Transcript,
    pub(crate) streamed_usage: Option<TokenUsageInfo>,
    pub(crate) raw_events: Vec<Notification>,
    /// If the run's input joined the turn, its index among the items. The reply starts there.
    pub(crate) guidance_index: Option<usize>,
    pub(crate) has_lost_tools: bool,
    pub(crate) is_stored: bool,
}

/// What has become of the tasks of a job.
#[derive(Default)]
pub(crate) struct TaskSummary {
    pub(crate) sub_agents: Vec<SubAgentResult>,
    /// A task was stopped, is still running, or has not reported to the job.
    pub(crate) has_unfinished: bool,
}

/// The data of a run that has several turns.
struct Totals {
    earlier_turns: Vec<SessionTurn>,
    items: Vec<SessionItem>,
}

/// The part of a job that one sub-agent has done.
#[derive(Clone, Debug)]
pub struct SubAgentResult {
    path: Option<String>,
    nickname: Option<String>,
    result: RunResult,
}

impl SubAgentResult {
    /// `None` if there are no `turns`.
    pub(crate) fn new(
        header: &SessionThread,
        turns: impl Iterator<Item = SessionTurn>,
    ) -> Option<Self> {
        let turns =
            turns.map(|it| RunResult::new(TurnNotification::new(it), ObservedTurn::default()));
        let source = header.source.sub_agent.as_ref();
        Some(Self {
            path: source.and_then(|it| it.agent_path.clone()),
            nickname: source.and_then(|it| it.agent_nickname.clone()),
            result: RunResult::concat(&turns.collect::<Vec<_>>(), TaskSummary::default())?,
        })
    }

    /// Its place in the tree of agents, such as `/root/tests/unit`.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// The name that the server displays for it.
    pub fn nickname(&self) -> Option<&str> {
        self.nickname.as_deref()
    }

    /// Its thread, turns, answer and usage, without what it has inherited from its parent and
    /// without its own sub-agents. A turn that is still running has no items.
    pub fn result(&self) -> &RunResult {
        &self.result
    }
}

impl RunResult {
    /// The result of one turn.
    pub(crate) fn new(mut end: TurnNotification, observed: ObservedTurn) -> Self {
        let ObservedTurn {
            transcript,
            guidance_index,
            ..
        } = observed;
        let (mut text, mut final_answer) = (None, None);
        let mut is_server_restart = false;
        let items = || end.turn.items.iter().flatten();
        if may_be_restart(&end) {
            // A stop stores the message that was streaming, and a crash cannot.
            let unstored = list_unstored_messages(&end.turn, &transcript);
            is_server_restart = !unstored.is_empty() || end.turn.completed_at.is_none();
            text = Some(join_messages(
                items().skip(guidance_index.unwrap_or(0)).chain(unstored),
            ));
        } else if let Some(index) = guidance_index {
            text = Some(join_messages(items().skip(index)));
        }
        if guidance_index.is_some() && text.as_deref() == Some("") {
            final_answer = Some(String::new());
        }
        if lacks_items(&end.turn) {
            text = Some(transcript.reply_text(&end.turn.id));
            let last = transcript.reply_messages(&end.turn.id).next_back();
            let last = last.unwrap_or_default().to_owned();
            let items = transcript.into_completed_items(&end.turn.id);
            final_answer = final_answers(&items).next().is_none().then_some(last);
            end.turn.items = Some(items);
        }
        Self(Arc::new(Inner {
            // Old releases report a turn that did not complete without its usage.
            usage: end.turn.token_usage.clone().or(observed.streamed_usage),
            end,
            totals: None,
            sub_agents: Vec::new(),
            has_unfinished_tasks: false,
            raw_events: observed.raw_events,
            has_lost_tools: observed.has_lost_tools,
            is_stored: observed.is_stored,
            is_server_restart,
            text: text.map_or_default(OnceLock::from),
            final_answer: final_answer.map_or_default(OnceLock::from),
        }))
    }

    /// The result that has the turns of `parts`, and also `tasks`. `None` without `parts`.
    pub(crate) fn concat(parts: &[Self], tasks: TaskSummary) -> Option<Self> {
        let TaskSummary {
            sub_agents,
            has_unfinished,
        } = tasks;
        let last = parts.last()?;
        if parts.len() == 1 && sub_agents.is_empty() && !has_unfinished {
            return Some(last.clone());
        }
        let mut earlier_turns = Vec::from_iter(parts.iter().flat_map(Self::turns).cloned());
        earlier_turns.pop();
        let all = sub_agents.iter().map(SubAgentResult::result).chain(parts);
        let usage = sum_usage(all.filter_map(Self::usage));
        let earlier_sub_agents = parts.iter().flat_map(Self::sub_agents).cloned();
        Some(Self(Arc::new(Inner {
            end: last.0.end.clone(),
            totals: (parts.len() > 1 || last.0.totals.is_some()).then(|| Totals {
                earlier_turns,
                items: parts.iter().flat_map(Self::items).cloned().collect(),
            }),
            sub_agents: earlier_sub_agents.chain(sub_agents).collect(),
            has_unfinished_tasks: has_unfinished || last.has_unfinished_tasks(),
            usage,
            raw_events: parts.iter().flat_map(Self::raw_events).cloned().collect(),
            has_lost_tools: parts.iter().any(Self::tools_lost),
            is_stored: parts.iter().all(Self::is_stored),
            is_server_restart: last.is_server_restart(),
            text: join_replies(parts.iter().map(Self::text)).into(),
            final_answer: last.final_answer().to_owned().into(),
        })))
    }

    /// The result of a run that has the turns of `earlier`, and then those of `self`.
    pub(crate) fn preceded_by(&self, earlier: &Self) -> Self {
        Self::concat(&[earlier.clone(), self.clone()], TaskSummary::default())
            .unwrap_or_else(|| self.clone())
    }

    /// The reply of all turns: the agent's messages joined by a blank line, without side messages. It is empty
    /// if the agent said nothing. If the input [steered](crate::IfBusy::Steer) a running turn, the
    /// reply starts after that input.
    pub fn text(&self) -> &str {
        joined(&self.0.text, self.messages())
    }

    /// The last turn's reply without the commentary that led up to it: the messages that the model
    /// marked as its final answer after the last result of a task, or else the last message.
    pub fn final_answer(&self) -> &str {
        let mut marked = final_answers(self.items()).peekable();
        let last = if marked.peek().is_none() {
            self.messages().last()
        } else {
            None
        };
        joined(&self.0.final_answer, marked.chain(last))
    }

    /// The thread that the turn ran on.
    pub fn thread_id(&self) -> &ThreadId {
        &self.turn().thread_id
    }

    /// The id of the last turn.
    pub fn turn_id(&self) -> &TurnId {
        &self.turn().id
    }

    /// Every turn of the run, in order.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &SessionTurn> {
        let earlier = self.0.totals.iter().flat_map(|it| &it.earlier_turns);
        earlier.chain([self.turn()])
    }

    /// The last turn, as it ended.
    pub fn turn(&self) -> &SessionTurn {
        &self.0.end.turn
    }

    /// How the last turn ended. Only with [`allow_failure`](crate::RunBuilder::allow_failure) can this
    /// be other than `Completed`.
    pub fn status(&self) -> &TurnStatus {
        &self.turn().status
    }

    /// Why the turn failed or was cancelled.
    pub fn failure(&self) -> Option<&str> {
        let end = &self.0.end;
        end.error
            .as_deref()
            .or(end.turn.error.as_deref())
            .or(end.reason.as_deref())
            .or(self
                .0
                .is_server_restart
                .then_some("the server restarted while it was running"))
    }

    /// Every item of every turn, in order. Those of sub-agents are in [`sub_agents`](Self::sub_agents).
    pub fn items(&self) -> &[SessionItem] {
        match &self.0.totals {
            Some(totals) => &totals.items,
            None => self.turn().items.as_deref().unwrap_or_default(),
        }
    }

    /// The sub-agents that have worked for the run, at any depth, each before its own.
    pub fn sub_agents(&self) -> &[SubAgentResult] {
        &self.0.sub_agents
    }

    /// The tokens and cost of all turns and sub-agents.
    pub fn usage(&self) -> Option<&TokenUsageInfo> {
        self.0.usage.as_ref()
    }

    /// The turn's notifications, if the run was asked to
    /// [collect](crate::RunBuilder::collect_raw_events) them.
    pub fn raw_events(&self) -> &[Notification] {
        &self.0.raw_events
    }

    /// Whether a lost connection took this client's tools from the turn. The server fails a turn's
    /// calls from then on, so the agent may have finished without them.
    ///
    /// From DotCraft 0.24.0 a turn keeps its tools, so this is true only if a call failed.
    ///
    /// For a turn that was found by its key or rejoined, it also says whether a call failed that way
    /// earlier, as when the process that began the turn has crashed.
    pub fn tools_lost(&self) -> bool {
        self.0.has_lost_tools
    }

    /// Whether the run's [key](crate::RunBuilder::key) was already on the server, so that the run
    /// sent nothing and this is the result of the earlier input.
    pub fn is_stored(&self) -> bool {
        self.0.is_stored
    }

    /// Whether the turn was cancelled because the server exited, and not because a client stopped it.
    ///
    /// The server stores both as `cancelled`. This is true if the stored turn has no completion time,
    /// or lacks a message that had streamed. If neither sign is there, a restart reads as a stop.
    pub fn is_server_restart(&self) -> bool {
        self.0.is_server_restart
    }

    pub(crate) fn has_unfinished_tasks(&self) -> bool {
        self.0.has_unfinished_tasks
    }

    fn messages(&self) -> impl Iterator<Item = &str> {
        self.items()
            .iter()
            .filter_map(reply_message)
            .map(|message| &*message.text)
    }
}

/// Returns true for a cancellation that was read from the history. A stop's event has a reason.
pub(crate) fn may_be_restart(end: &TurnNotification) -> bool {
    end.turn.status == TurnStatus::Cancelled && end.reason.is_none()
}

/// A turn always has its user message, so an empty list also means that the items were left out.
pub(crate) fn lacks_items(turn: &SessionTurn) -> bool {
    turn.items.as_ref().is_none_or(Vec::is_empty)
}

/// Whether the server has failed a call because the client that offered the tool was gone.
pub(crate) fn has_lost_tools(turn: &SessionTurn) -> bool {
    // Before 0.24.0: gone before the call, or during it. From 0.24.0: no client answered.
    const ERROR_CODES: [&str; 3] = [
        "dynamic_tool_disconnected",
        "DynamicToolDisconnected",
        "DynamicToolUnavailable",
    ];
    let items = turn.items.iter().flatten();
    items
        .filter_map(|item| item.dynamic_tool_call()?.error_code.as_deref())
        .any(|code| ERROR_CODES.contains(&code))
}

/// Returns true for the input that reports the end of a sub-agent, a workflow or a plugin's task.
pub(crate) fn is_task_notice(message: &UserMessagePayload) -> bool {
    message.trigger_kind.as_ref().is_some_and(|kind| {
        matches!(kind, TriggerKind::Subagent | TriggerKind::Workflow)
            || kind.as_str().starts_with("task:")
    })
}

/// Joins the replies of consecutive turns.
pub(crate) fn join_replies<'a>(replies: impl IntoIterator<Item = &'a str>) -> String {
    join(replies.into_iter().filter(|it| !it.is_empty()))
}

fn join_messages<'a>(items: impl Iterator<Item = &'a SessionItem>) -> String {
    join(items.filter_map(reply_message).map(|it| &*it.text))
}

/// The messages with text that have streamed into `transcript`, and that `turn` lacks.
fn list_unstored_messages<'a>(
    turn: &SessionTurn,
    transcript: &'a Transcript,
) -> Vec<&'a SessionItem> {
    let stored_ids: FxHashSet<_> = turn.items.iter().flatten().map(|item| &item.id).collect();
    let entries = transcript
        .turn(&turn.id)
        .into_iter()
        .flat_map(|it| it.entries());
    let unstored = entries
        .map(|entry| entry.item())
        .filter(|item| !stored_ids.contains(&item.id));
    unstored
        .filter(|item| reply_message(item).is_some_and(|it| !it.text.is_empty()))
        .collect()
}

/// An answer that precedes the result of a task is preliminary.
fn final_answers(items: &[SessionItem]) -> impl Iterator<Item = &str> {
    let last_notice = items
        .iter()
        .rposition(|it| it.user_message().is_some_and(is_task_notice));
    let messages = items[last_notice.unwrap_or(0)..]
        .iter()
        .filter_map(reply_message);
    messages
        .filter(|message| message.phase == Some(MessagePhase::FinalAnswer))
        .map(|message| &*message.text)
}

fn joined<'a>(cache: &'a OnceLock<String>, mut messages: impl Iterator<Item = &'a str>) -> &'a str {
    if let Some(text) = cache.get() {
        return text;
    }
    match (messages.next(), messages.next()) {
        (Some(first), Some(second)) => {
            cache.get_or_init(|| join([first, second].into_iter().chain(messages)))
        }
        (only, _) => only.unwrap_or_default(),
    }
}

impl fmt::Debug for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunResult")
            .field("thread_id", self.thread_id())
            .field("turn_id", self.turn_id())
            .field("status", self.status())
            .field("text", &self.text())
            .finish_non_exhaustive()
    }
}
