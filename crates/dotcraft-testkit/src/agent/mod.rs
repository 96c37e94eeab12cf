//! The scripted agent: what a turn does in place of a language model.

mod answer;
mod asking;
mod built_in;
mod command;
mod content;
mod mcp;
mod model_steps;
#[cfg(feature = "real-server")]
mod model_turn;
mod script;
mod sub_agent;
mod turn;

use std::{fmt, sync::Arc};

use dotcraft_wire::{methods::SystemEvent, *};

pub(crate) use self::script::Script;
pub use self::{
    answer::Answer,
    built_in::RunningTool,
    command::ShellCommand,
    content::{Approval, Plan, Question, Reply, ToolCall},
    sub_agent::SubAgent,
    turn::Turn,
};
use crate::{
    Connection,
    chat::Session,
    state::{Audience, Ending, ServerState, Shared, TurnContext, TurnKey},
};

/// Acts in one running turn, for a [script](crate::FakeServer::script_fn).
///
/// Clones act in the same turn, so calls can run concurrently. Once the turn has ended, nothing
/// that the agent does has an effect, and what it asks is never answered.
///
/// On a real server the agent is the model. `ScriptedModel` lists the steps that it can play there.
///
/// ```
/// # use dotcraft_testkit::FakeServer;
/// # async fn example(fake: &FakeServer) {
/// fake.script_fn(|agent| async move {
///     println!("{} of {}", agent.turn_id(), agent.thread_id());
///     assert_eq!(agent.input(), agent.user_message().text);
///     agent.reason("A short answer will do.").await;
///     agent.echo().await;
///     agent.report_usage(120, 8);
/// });
/// # }
/// ```
#[derive(Clone)]
pub struct Agent {
    shared: Arc<Shared>,
    run: TurnKey,
    state: Arc<State>,
    /// The `callId` of the `CodeMode` call that this agent's calls are nested in.
    script_call_id: Option<String>,
    /// Set if this agent plays for a scripted model. `run` then names no turn.
    session: Option<Arc<Session>>,
}

struct State {
    message: UserMessagePayload,
    last_answer: parking_lot::Mutex<Option<Answer>>,
    /// The server asks for one approval at a time.
    approvals: tokio::sync::Mutex<()>,
}

impl Agent {
    fn new(
        TurnContext {
            shared,
            run,
            message,
            session,
        }: TurnContext,
    ) -> Self {
        let state = State {
            last_answer: Answer::from_notice(&message).into(),
            message,
            approvals: Default::default(),
        };
        Self {
            shared,
            run,
            state: Arc::new(state),
            script_call_id: None,
            session,
        }
    }

    fn act<T>(&self, act: impl FnOnce(&mut ServerState, &TurnKey) -> T) -> T {
        assert!(
            self.session.is_none(),
            "a step must handle the model or call `require_fake`"
        );
        self.shared
            .update(|server_state| act(server_state, &self.run))
    }

    /// The thread of this turn.
    pub fn thread_id(&self) -> &ThreadId {
        if let Some(session) = self.session() {
            return &self.get_observed_turn(session, "thread_id").0;
        }
        &self.run.thread
    }

    /// This turn.
    pub fn turn_id(&self) -> &TurnId {
        if let Some(session) = self.session() {
            return &self.get_observed_turn(session, "turn_id").1;
        }
        &self.run.turn
    }

    /// The text of the turn's input. A reference reads as `@path` or `$skill`, and an image as nothing.
    pub fn input(&self) -> &str {
        &self.state.message.text
    }

    /// The turn's input in full.
    pub fn user_message(&self) -> &UserMessagePayload {
        &self.state.message
    }

    /// Whether the turn runs in plan mode, in which a model's questions block.
    pub fn is_in_plan_mode(&self) -> bool {
        self.require_fake("is_in_plan_mode");
        self.shared
            .read(|server_state| server_state.is_in_plan_mode(&self.run))
    }

    /// The connections that get this turn's events or have started it. On a real server, all
    /// connections.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Connection};
    /// # async fn example(agent: Agent) {
    /// agent.connections().iter().for_each(Connection::go_silent);
    /// # }
    /// ```
    pub fn connections(&self) -> Vec<Connection> {
        self.list_connections("connections")
    }

    pub(crate) fn list_connections(&self, step: &str) -> Vec<Connection> {
        if self.shared.relay.get().is_none() {
            self.require_fake(step);
        }
        let mut clients = self.shared.read(|server_state| {
            if self.session.is_some() {
                return server_state.client_ids();
            }
            server_state
                .feed_holders(&self.run.thread)
                .into_iter()
                .chain(server_state.starter(&self.run))
                .collect::<Vec<_>>()
        });
        clients.sort_unstable();
        clients.dedup();
        clients
            .into_iter()
            .map(|client| Connection::new(self.shared.clone(), client))
            .collect()
    }

    /// Streams one agent message and completes it. It continues one that [`stream`](Self::stream)
    /// has begun.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// agent.stream("All tests ").await;
    /// agent.say("pass.").await;
    /// # }
    /// ```
    pub async fn say(&self, reply: impl Into<Reply>) {
        let reply = reply.into();
        if let Some(session) = self.session() {
            return self.say_as_model(session, reply).await;
        }
        let Some(index) = self
            .stream_text(
                ItemKind::AgentMessage,
                reply.empty_payload(),
                reply.deltas(),
            )
            .await
        else {
            return;
        };
        self.act(|server_state, run| {
            server_state.close_item(run, index, |payload| reply.finish(payload))
        });
    }

    /// Sends one delta of an agent message, and leaves the message open. The next item completes
    /// it as commentary, and the end of the turn as the final answer.
    pub async fn stream(&self, delta: &str) {
        if let Some(session) = self.session() {
            session.write_text(delta);
            return tokio::task::consume_budget().await;
        }
        self.stream_text(
            ItemKind::AgentMessage,
            AgentMessagePayload::new("").into(),
            [delta],
        )
        .await;
    }

    /// Streams reasoning, word by word.
    pub async fn reason(&self, text: &str) {
        if let Some(session) = self.session() {
            return content::words(text).for_each(|word| session.write_reasoning(word));
        }
        let empty = ReasoningContentPayload::new("").into();
        self.stream_text(ItemKind::ReasoningContent, empty, content::words(text))
            .await;
        self.act(ServerState::close_text);
    }

    /// Sends one delta of reasoning, and leaves the item open.
    pub async fn stream_reasoning(&self, delta: &str) {
        if let Some(session) = self.session() {
            return session.write_reasoning(delta);
        }
        let empty = ReasoningContentPayload::new("").into();
        self.stream_text(ItemKind::ReasoningContent, empty, [delta])
            .await;
    }

    /// Says `You said: ` and the turn's [input](Self::input).
    pub async fn echo(&self) {
        self.say(format!("You said: {}", self.input())).await;
    }

    async fn stream_text(
        &self,
        kind: ItemKind,
        empty: ItemPayload,
        deltas: impl IntoIterator<Item = &str>,
    ) -> Option<usize> {
        let index = self.act(|server_state, run| server_state.open_text(run, kind, empty))?;
        self.stream_into(index, deltas).await;
        Some(index)
    }

    async fn stream_into(&self, index: usize, deltas: impl IntoIterator<Item = &str>) {
        // A long stream yields now and then, so that it is sent as it goes and can be interrupted.
        for delta in deltas {
            self.act(|server_state, run| server_state.stream(run, index, delta));
            tokio::task::consume_budget().await;
        }
        tokio::task::consume_budget().await;
    }

    /// Adds a finished item of any kind.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use dotcraft_wire::{AgentMessagePayload, ItemKind};
    /// # async fn example(agent: Agent) {
    /// agent.item(ItemKind::AgentMessage, AgentMessagePayload::new("Done."));
    /// # }
    /// ```
    pub fn item(&self, kind: ItemKind, payload: impl Into<ItemPayload>) {
        self.require_fake("item");
        let payload = payload.into();
        self.act(|server_state, run| server_state.add_item(run, kind, payload));
    }

    /// Replaces the thread's plan.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Plan};
    /// # use dotcraft_wire::TodoStatus;
    /// # async fn example(agent: Agent) {
    /// agent.update_plan(Plan::new("Release").todo("Tag it", TodoStatus::Pending));
    /// # }
    /// ```
    pub fn update_plan(&self, plan: Plan) {
        if let Some(session) = self.session() {
            return self.update_plan_as_model(session, plan);
        }
        self.act(|server_state, run| server_state.update_plan(run, plan.0));
    }

    /// Reports the tokens of one model call. They add up to the turn's usage.
    pub fn report_usage(&self, input_tokens: i64, output_tokens: i64) {
        if let Some(session) = self.session() {
            return session.write_usage(input_tokens, output_tokens);
        }
        self.act(|server_state, run| server_state.report_usage(run, input_tokens, output_tokens));
    }

    /// Adds to the `costUsd` that the turn reports when it ends, from 0.17.1.
    pub fn report_cost(&self, cost_usd: f64) {
        self.require_fake("report_cost");
        self.act(|server_state, run| server_state.report_cost(run, cost_usd));
    }

    /// Sends a `system/event` of this turn.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use dotcraft_wire::SystemEventKind;
    /// # async fn example(agent: Agent) {
    /// agent.system_event(SystemEventKind::Compacting, "Compacting the history.");
    /// # }
    /// ```
    pub fn system_event(&self, kind: SystemEventKind, message: &str) {
        self.require_fake("system_event");
        let event = SystemEventNotification::default()
            .with_kind(kind)
            .with_message(message);
        self.notify::<SystemEvent>(
            event
                .with_thread_id(&self.run.thread)
                .with_turn_id(&self.run.turn),
        );
    }

    /// Sends any notification to those who get this turn's events, in order with them.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use dotcraft_wire::ThreadDeletedNotification;
    /// # use dotcraft_wire::methods::ThreadDeleted;
    /// # async fn example(agent: Agent) {
    /// agent.notify::<ThreadDeleted>(ThreadDeletedNotification::new(agent.thread_id()));
    /// # }
    /// ```
    pub fn notify<M: ServerNotification>(&self, params: M::Params) {
        self.require_fake("notify");
        self.act(|server_state, run| {
            if server_state.running(run).is_some() {
                server_state.publish::<M>(&run.thread, Audience::Everyone, &params);
            }
        });
    }

    /// Takes in the input that waits to steer this turn, and returns its texts. Input that no
    /// script takes in goes back to the queue when the turn ends.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// for text in agent.take_guidance() {
    ///     agent.say(format!("Noted: {text}")).await;
    /// }
    /// # }
    /// ```
    pub fn take_guidance(&self) -> Vec<String> {
        if let Some(session) = self.session() {
            return session.take_guidance();
        }
        self.act(ServerState::take_guidance)
    }

    /// Waits until a client has sent input to steer this turn, and [takes it in](Self::take_guidance).
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// assert_eq!(agent.wait_for_guidance().await, ["Skip the slow tests."]);
    /// # }
    /// ```
    pub async fn wait_for_guidance(&self) -> Vec<String> {
        match self.session() {
            Some(session) => session.wait_for_guidance().await,
            None => {
                self.shared
                    .until(|server_state| server_state.has_guidance(&self.run).then_some(()))
                    .await
            }
        }
        let guidance = self.take_guidance();
        self.remember(true, guidance.join("\n"));
        guidance
    }

    /// Sets the `code` that the turn's `error` item has if it fails. The default is `agent_error`.
    pub fn set_error_code(&self, code: &str) {
        self.require_fake("set_error_code");
        self.act(|server_state, run| server_state.set_error_code(run, code));
    }

    /// Ends the turn as failed. Text that was streamed stays.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// agent.fail("The model is unavailable.");
    /// # }
    /// ```
    pub fn fail(&self, error: &str) {
        if let Some(session) = self.session() {
            return session.fail(error);
        }
        self.act(|server_state, run| server_state.end_turn(run, Ending::Failed(error.to_owned())));
    }

    /// [Fails](Self::fail) the turn with a `providerError`, which 0.5.9 leaves out.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use dotcraft_wire::ProviderErrorKind;
    /// # async fn example(agent: Agent) {
    /// agent.fail_at_provider(ProviderErrorKind::RateLimitExceeded, "Slow down.");
    /// # }
    /// ```
    pub fn fail_at_provider(&self, cause: ProviderErrorKind, error: &str) {
        self.require_fake("fail_at_provider");
        self.act(|server_state, run| server_state.set_provider_error(run, cause));
        self.fail(error);
    }

    pub(crate) fn is_running(&self) -> bool {
        if let Some(session) = self.session() {
            return session.is_running();
        }
        self.shared
            .read(|server_state| server_state.running(&self.run).is_some())
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("thread", &self.run.thread)
            .field("turn", &self.run.turn)
            .finish()
    }
}
