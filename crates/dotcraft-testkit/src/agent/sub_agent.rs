//! The agent's sub-agents and goals.

use std::panic::Location;

use dotcraft_wire::ThreadId;
use futures_util::FutureExt;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{Agent, Script, Turn};
use crate::{chat::Session, model::SubAgentOptions};

/// A sub-agent that works in the background, and may outlive the turn that spawns it.
///
/// When its turn ends, the parent gets an input with `triggerKind` `subagent`, from 0.9.9. A running
/// turn takes that as guidance after its script, and an idle thread starts a turn for it. Either
/// way the parent then plays [`on_finish`](Self::on_finish), or else the fake's next script.
///
/// ```
/// # use dotcraft_testkit::{Gate, SubAgent, Turn};
/// let gate = Gate::new();
/// let helper = SubAgent::new("helper", "Count the files.", Turn::new().wait(&gate).say("12"))
///     .on_finish(Turn::new().say_answer());
/// let turn = Turn::new().spawn(helper).say("I started a helper.");
/// ```
///
/// An idle parent starts that turn 1 ms later, and `hasBackgroundWork` is already false in between.
/// If the parent's queue is paused, the input becomes guidance at the start of the next turn, and
/// no script is played for it.
///
/// # The child thread
///
/// Its header has `source.subAgent.parentThreadId`, every connection gets its `thread/started`, and
/// `subagent/children/list` lists it. It has its parent's configuration, and its parent's tools
/// only if it [inherits the history](Self::inherit_history).
///
/// | The child's | Go to |
/// |---|---|
/// | Tool calls | The same connections as the parent's, with the child's thread id |
/// | Events and approvals | The child's followers. The parent's get only its `thread/tokenUsage/updated` |
/// | Elicitations | As for any thread. From 0.14.4, the parent's followers if the child has none |
/// | Questions | Nobody |
///
/// Interrupting a turn interrupts the sub-agents that it started. A child is archived and deleted
/// with its parent, and cannot be steered, archived or deleted by itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct SubAgent {
    name: String,
    task: String,
    turn: Turn,
    role: Option<String>,
    inherits_history: Option<bool>,
    on_finish: Option<Turn>,
    origin: &'static Location<'static>,
}

impl SubAgent {
    /// A sub-agent that gets `task` as its input, and plays `turn`. Its path, which is the
    /// `triggerRefId` of its notices, is its parent's and then `name`: `/root/helper`.
    #[track_caller]
    pub fn new(name: impl Into<String>, task: impl Into<String>, turn: Turn) -> Self {
        Self {
            name: name.into(),
            task: task.into(),
            turn,
            role: None,
            inherits_history: None,
            on_finish: None,
            origin: Location::caller(),
        }
    }

    /// Sets its `agentRole`.
    pub fn role(self, role: impl Into<String>) -> Self {
        Self {
            role: Some(role.into()),
            ..self
        }
    }

    /// Sets whether it gets its parent's history, and with that its dynamic tools. By default it
    /// does before 0.17.0.
    pub fn inherit_history(self, inherits_history: bool) -> Self {
        Self {
            inherits_history: Some(inherits_history),
            ..self
        }
    }

    /// Sets what the parent does on each notice. The sub-agent's last message is the
    /// [answer](Agent::last_answer).
    pub fn on_finish(self, turn: Turn) -> Self {
        Self {
            on_finish: Some(turn),
            ..self
        }
    }
}

impl Agent {
    /// Calls the tool `SpawnAgent`, and returns the id of the child thread without waiting for it.
    ///
    /// The child's events and approvals go only to the child's followers, and it cannot ask
    /// questions. It is cancelled if this turn is.
    ///
    /// A model is not told the id, so on a real server the result is the child's path instead.
    pub async fn spawn(&self, sub_agent: SubAgent) -> ThreadId {
        let mut arguments = json!({ "message": sub_agent.task, "taskName": sub_agent.name });
        if let Some(inherits_history) = sub_agent.inherits_history {
            arguments["forkTurns"] = json!(if inherits_history { "all" } else { "none" });
        }
        if let Some(role) = &sub_agent.role {
            arguments["agentRole"] = json!(role);
        }
        if let Some(session) = self.session() {
            return self.spawn_as_model(session, sub_agent, arguments).await;
        }
        let result = json!({ "taskName": sub_agent.name, "status": "running" });
        let call = self.start_tool("SpawnAgent", arguments).await;
        let Some(child) = self.start_sub_agent(sub_agent) else {
            return std::future::pending().await;
        };
        call.complete(result.to_string());
        child
    }

    async fn spawn_as_model(
        &self,
        session: &Session,
        sub_agent: SubAgent,
        arguments: Value,
    ) -> ThreadId {
        let script = Script::from_turn(sub_agent.turn, sub_agent.origin);
        self.shared
            .scripts
            .lock()
            .sub_agents
            .push((sub_agent.task, script));
        let (call_id, outcome) = self
            .call_built_in(session, "spawn", "SpawnAgent", arguments)
            .await;
        let result: Value = serde_json::from_str(&outcome.text).unwrap_or_default();
        let Some(path) = result["agentPath"].as_str() else {
            panic!("`SpawnAgent` failed: {}", outcome.text);
        };
        if let Some(reaction) = sub_agent.on_finish {
            self.set_call_reaction(call_id, path, reaction);
        }
        path.into()
    }

    /// Spawns a sub-agent whose notice has no effect, and waits until its script has ended.
    async fn run_sub_agent_as_model(&self, task: &str, turn: Turn) -> ThreadId {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let turn = turn.then(|child| async move {
            let _ = sender.send(child.session().map_or_default(|it| it.get_last_message()));
        });
        let name = self
            .shared
            .update(|server_state| server_state.next_id("task"));
        let sub_agent = SubAgent::new(name, task, turn).inherit_history(true);
        let child = self.spawn(sub_agent.on_finish(Turn::new())).await;
        let last_message = receiver.recv().await;
        self.remember(last_message.is_some(), last_message.unwrap_or_default());
        child
    }

    /// [Spawns](Self::spawn) a sub-agent without the call of `SpawnAgent`, for a script that makes
    /// that call itself. Returns `None` if this turn has ended.
    pub fn start_sub_agent(&self, sub_agent: SubAgent) -> Option<ThreadId> {
        self.require_fake("start_sub_agent");
        let SubAgent {
            name,
            task,
            turn,
            role,
            inherits_history,
            on_finish,
            origin,
        } = sub_agent;
        let role = role.unwrap_or_else(|| "default".to_owned());
        let options = SubAgentOptions {
            name: name.clone(),
            role,
            inherits_history,
        };
        let (child, path) = self.act(|server_state, run| {
            let child = server_state.create_sub_agent(run, options)?;
            let path = server_state.thread(&child).ok()?.agent_path().to_owned();
            Some((child, path))
        })?;
        self.set_reaction(&path, on_finish);
        let script = Script::from_turn(turn, origin);
        self.act(|server_state, run| {
            server_state.publish_sub_agent_progress(run, &name);
            server_state.start_task(run, &child, &task, script, false)
        });
        Some(child)
    }

    /// Hands `task` to a new sub-agent, which plays `turn`, and waits for its end. Returns the
    /// child's id. The child's last message becomes the [answer](Self::last_answer).
    ///
    /// The child has this thread's history, configuration and tools. Its tool calls name the child,
    /// and go to this thread's clients. Unlike one that is [spawned](Self::spawn), it adds no item
    /// to this turn and sends no notice. So do not use both in one turn: a run would expect one.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Turn};
    /// # async fn example(agent: Agent) {
    /// let child = agent.sub_agent("Count the files.", Turn::new().say("12")).await;
    /// agent.send_task(&child, "Now the directories.", Turn::new().say("3")).await;
    /// # }
    /// ```
    #[track_caller]
    pub fn sub_agent(&self, task: &str, turn: Turn) -> impl Future<Output = ThreadId> + Send {
        let origin = Location::caller();
        async move {
            if self.session().is_some() {
                return self.run_sub_agent_as_model(task, turn).await;
            }
            let script = Script::from_turn(turn, origin);
            let child = self.act(|server_state, run| {
                let name = server_state.next_id("task");
                let options = SubAgentOptions {
                    name,
                    role: "default".to_owned(),
                    inherits_history: Some(true),
                };
                server_state.create_sub_agent(run, options)
            });
            let Some(child) = child else {
                return std::future::pending().await;
            };
            self.run_task(&child, task, script).await;
            child
        }
    }

    /// Has an existing sub-agent of this thread play `turn`, and waits for its end. If `child` is
    /// busy or is no such sub-agent, the [answer](Self::last_answer) is not ok.
    #[track_caller]
    pub fn send_task(
        &self,
        child: &ThreadId,
        task: &str,
        turn: Turn,
    ) -> impl Future<Output = ()> + Send {
        self.require_fake("send_task");
        self.run_task(child, task, Script::from_turn(turn, Location::caller()))
    }

    async fn run_task(&self, child: &ThreadId, task: &str, script: Script) {
        let (completed, text) = match self
            .act(|server_state, run| server_state.start_task(run, child, task, script, true))
        {
            Some(turn) => {
                self.shared
                    .until(|server_state| server_state.find_task_result(&turn))
                    .await
            }
            None => (
                false,
                format!("{child} is not an idle sub-agent of this thread."),
            ),
        };
        self.remember(completed, text);
    }

    /// Marks the thread's goal as reached. While a goal is active and within its token budget, each
    /// completed turn starts another.
    pub fn complete_goal(&self) {
        if let Some(session) = self.session() {
            return drop(self.start_model_call(
                session,
                "complete_goal",
                "UpdateGoal",
                json!({ "status": "complete" }),
            ));
        }
        self.act(|server_state, run| server_state.complete_goal(run));
    }
}

impl Turn {
    /// Starts a sub-agent in the background, and goes on.
    pub fn spawn(self, sub_agent: SubAgent) -> Self {
        self.then(|agent| async move { agent.spawn(sub_agent).map(drop).await })
    }
}
