//! The scripts that wait for their turns.
//!
//! They are generic over the context `C` that a script gets, which refers back to their owner.

use std::{
    collections::{HashMap, VecDeque},
    panic::Location,
    sync::Arc,
};

use dotcraft_wire::{ThreadId, UserMessagePayload};
use futures_util::future::BoxFuture;
use serde_json::Value;

/// The agent's part in one turn.
pub(crate) struct Script<C> {
    pub(crate) origin: &'static Location<'static>,
    pub(crate) play: Box<dyn FnOnce(C) -> BoxFuture<'static, ()> + Send>,
}

/// Creates a script each time that one is needed.
pub(crate) type ScriptFactory<C> = Arc<dyn Fn() -> Script<C> + Send + Sync>;

pub(crate) struct Scripts<C> {
    pub(crate) queue: VecDeque<Script<C>>,
    pub(crate) default: Option<ScriptFactory<C>>,
    /// What a thread does on the notice of a task, by the thread and the task's id.
    pub(crate) reactions: HashMap<(ThreadId, String), ScriptFactory<C>>,
    /// For a scripted model: the scripts of sub-agents that have not begun, each with its task.
    pub(crate) sub_agents: Vec<(String, Script<C>)>,
    /// For a scripted model, which knows no thread ids: the reactions to notices, oldest first.
    pub(crate) call_reactions: Vec<CallReaction<C>>,
    /// For a scripted model: the input schemas that clients declared, by tool name, oldest first.
    pub(crate) declared_schemas: HashMap<String, Vec<(ThreadId, Value)>>,
}

/// What a thread whose history has the call `call_id` does on a notice of the task `task_id`.
#[cfg_attr(not(feature = "real-server"), expect(dead_code))]
pub(crate) struct CallReaction<C> {
    pub(crate) call_id: String,
    pub(crate) task_id: String,
    pub(crate) create_script: ScriptFactory<C>,
}

impl<C> Scripts<C> {
    pub(crate) fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            default: None,
            reactions: HashMap::new(),
            sub_agents: Vec::new(),
            call_reactions: Vec::new(),
            declared_schemas: HashMap::new(),
        }
    }

    /// The script of the sub-agent whose task is `input`.
    #[cfg(feature = "real-server")]
    pub(crate) fn take_sub_agent(&mut self, input: &str) -> Option<Script<C>> {
        let index = self
            .sub_agents
            .iter()
            .position(|(task, _)| task.trim() == input.trim())?;
        Some(self.sub_agents.remove(index).1)
    }

    /// The reaction to `input` if it is a task's notice, else the next script, else the default.
    pub(crate) fn take_next(
        &mut self,
        thread: &ThreadId,
        input: &UserMessagePayload,
    ) -> Option<Script<C>> {
        let task = input
            .trigger_ref_id
            .clone()
            .map(|task_id| (thread.clone(), task_id));
        match task.and_then(|task| self.reactions.get(&task)) {
            Some(create_reaction) => Some(create_reaction()),
            None => self
                .queue
                .pop_front()
                .or_else(|| self.default.as_ref().map(|create| create())),
        }
    }
}
