//! A script as a list of steps.

use std::{fmt, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use serde_json::Value;

use super::{Agent, Approval, Plan, Question, Reply, ToolCall};
use crate::{Elicitation, Gate};

type Step = Arc<dyn Fn(Agent) -> BoxFuture<'static, ()> + Send + Sync>;

/// What the agent does in one turn, step by step. After the last step, the turn completes.
///
/// Most steps are the method of [`Agent`] that has the same name.
///
/// ```
/// # use dotcraft_testkit::{Approval, FakeServer, Turn};
/// let turn = Turn::new()
///     .call_tool("lookup_ticket", serde_json::json!({ "id": 7 }))
///     .ask_approval(Approval::shell("cargo test"))
///     .branch(Turn::new().say("All tests pass."), Turn::new().say("Then I will not."));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Turn {
    steps: Vec<Step>,
}

impl Turn {
    /// A turn that completes without a message.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs any async code. It is cloned each time that the turn is played.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().then(|agent| async move { assert_eq!(agent.input(), "Hello.") });
    /// ```
    pub fn then<F>(mut self, step: impl FnOnce(Agent) -> F + Clone + Send + Sync + 'static) -> Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        self.steps
            .push(Arc::new(move |agent| step.clone()(agent).boxed()));
        self
    }

    /// Streams one agent message.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().reason("A greeting.").stream("Hello, ").say("world.").echo();
    /// ```
    pub fn say(self, reply: impl Into<Reply>) -> Self {
        let reply = reply.into();
        self.then(|agent| async move { agent.say(reply).await })
    }

    /// Sends one delta of an agent message, and leaves the message open.
    pub fn stream(self, delta: impl Into<String>) -> Self {
        let delta = delta.into();
        self.then(|agent| async move { agent.stream(&delta).await })
    }

    /// Streams reasoning.
    pub fn reason(self, text: impl Into<String>) -> Self {
        let text = text.into();
        self.then(|agent| async move { agent.reason(&text).await })
    }

    /// Says `You said: ` and the turn's input.
    pub fn echo(self) -> Self {
        self.then(|agent| async move { agent.echo().await })
    }

    /// Says the text of the application's [latest answer](Agent::last_answer).
    ///
    /// ```
    /// # use dotcraft_testkit::{Question, Turn};
    /// let turn = Turn::new().ask(Question::new("db", "Which database?")).say_answer();
    /// ```
    pub fn say_answer(self) -> Self {
        self.then(|agent| async move {
            agent
                .say(
                    agent
                        .last_answer()
                        .map(|answer| answer.text)
                        .unwrap_or_default(),
                )
                .await;
        })
    }

    /// Calls one of the application's tools.
    pub fn call_tool(self, name: impl Into<String>, arguments: Value) -> Self {
        self.call(ToolCall::new(name, arguments))
    }

    /// Like [`call_tool`](Self::call_tool), for a tool that may be in a namespace.
    ///
    /// ```
    /// # use dotcraft_testkit::{ToolCall, Turn};
    /// # use serde_json::json;
    /// let turn = Turn::new().call(ToolCall::new("find", json!({ "id": 7 })).namespace("tickets"));
    /// ```
    pub fn call(self, call: ToolCall) -> Self {
        self.then(|agent| async move { agent.call_tool(call).map(drop).await })
    }

    /// Hands in the typed output of a run, by calling the tool that the client binds for it.
    /// `value` is serde's JSON, and is sent [in the declared form](ToolCall::in_declared_form).
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().submit(serde_json::json!({ "verdict": "approve" }));
    /// ```
    pub fn submit(self, value: Value) -> Self {
        self.call(ToolCall::submit(value))
    }

    /// Has a [sub-agent](Agent::sub_agent) play `turn` on a child thread, and waits for its end.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let child = Turn::new().call_tool("lookup", serde_json::json!({ "id": 7 })).say_answer();
    /// let turn = Turn::new().sub_agent("Find ticket 7.", child).say_answer();
    /// ```
    pub fn sub_agent(self, task: impl Into<String>, turn: Self) -> Self {
        let task = task.into();
        self.then(|agent| async move { agent.sub_agent(&task, turn).map(drop).await })
    }

    /// [Calls a tool of an MCP server](Agent::call_mcp_tool), after an approval.
    pub fn call_mcp_tool(
        self,
        server: impl Into<String>,
        tool: impl Into<String>,
        arguments: Value,
    ) -> Self {
        let (server, tool) = (server.into(), tool.into());
        self.then(|agent| async move {
            agent
                .call_mcp_tool(&server, &tool, arguments)
                .map(drop)
                .await
        })
    }

    /// Marks the thread's goal as reached, so that the server starts no more turns for it.
    pub fn complete_goal(self) -> Self {
        self.then(|agent| async move { agent.complete_goal() })
    }

    /// Asks for an approval.
    pub fn ask_approval(self, approval: Approval) -> Self {
        self.then(|agent| async move { agent.ask_approval(approval).map(drop).await })
    }

    /// Asks the user a question.
    pub fn ask(self, question: Question) -> Self {
        self.then(|agent| async move { agent.ask(question).map(drop).await })
    }

    /// Asks the user a question [without blocking](Agent::ask_async).
    pub fn ask_async(self, question: Question) -> Self {
        self.then(|agent| async move { agent.ask_async([question]).await })
    }

    /// Asks the user on behalf of an MCP server.
    ///
    /// ```
    /// # use dotcraft_testkit::{Elicitation, Turn};
    /// let turn = Turn::new().elicit("tickets", Elicitation::url("Sign in.", "https://example.com"));
    /// ```
    pub fn elicit(self, server: impl Into<String>, elicitation: Elicitation) -> Self {
        let server = server.into();
        self.then(|agent| async move { agent.elicit(&server, elicitation).map(drop).await })
    }

    /// Plays `yes` if the application's latest answer was [ok](crate::Answer::ok), else `no`.
    pub fn branch(self, yes: Self, no: Self) -> Self {
        self.then(|agent| async move {
            let ok = agent.last_answer().is_some_and(|answer| answer.ok);
            if ok { yes } else { no }.play(&agent).await;
        })
    }

    /// Runs one of the server's own tools.
    ///
    /// ```
    /// # use dotcraft_testkit::{Plan, Turn};
    /// # use dotcraft_wire::TodoStatus;
    /// # use serde_json::json;
    /// let turn = Turn::new()
    ///     .update_plan(Plan::new("Check").todo("Run the tests", TodoStatus::InProgress))
    ///     .run_tool("ReadFile", json!({ "path": "a.rs" }), "fn main() {}")
    ///     .run_command("cargo test", "ok\n")
    ///     .report_usage(120, 8);
    /// ```
    pub fn run_tool(
        self,
        name: impl Into<String>,
        arguments: Value,
        result: impl Into<String>,
    ) -> Self {
        let (name, result) = (name.into(), result.into());
        self.then(|agent| async move { agent.run_tool(&name, arguments, &result).await })
    }

    /// Streams the output of a shell command. The fake executes nothing; a real server runs it.
    pub fn run_command(self, command: impl Into<String>, output: impl Into<String>) -> Self {
        let (command, output) = (command.into(), output.into());
        self.then(|agent| async move { agent.run_command(&command, &output).await })
    }

    /// Writes a file in the fake's memory, and reports its diff.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().write_file("a.txt", "one\ntwo\n").edit_file("a.txt", "two", "three");
    /// ```
    pub fn write_file(self, path: impl Into<String>, content: impl Into<String>) -> Self {
        let (path, content) = (path.into(), content.into());
        self.then(|agent| async move { agent.write_file(&path, &content).await })
    }

    /// Replaces the first `old_text` in a file, and reports its diff.
    pub fn edit_file(
        self,
        path: impl Into<String>,
        old_text: impl Into<String>,
        new_text: impl Into<String>,
    ) -> Self {
        let (path, old_text, new_text) = (path.into(), old_text.into(), new_text.into());
        self.then(|agent| async move { agent.edit_file(&path, &old_text, &new_text).await })
    }

    /// Makes the tool calls in `calls` [from a code-mode script](Agent::run_script).
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let calls = Turn::new().run_command("ls", "a.rs\n");
    /// let turn = Turn::new().run_script("await tools.Exec({ command: 'ls' })", calls);
    /// ```
    pub fn run_script(self, code: impl Into<String>, calls: Self) -> Self {
        let code = code.into();
        self.then(|agent| async move { agent.run_script(&code, calls).await })
    }

    /// Replaces the thread's plan.
    pub fn update_plan(self, plan: Plan) -> Self {
        self.then(|agent| async move { agent.update_plan(plan) })
    }

    /// Reports the tokens of one model call.
    pub fn report_usage(self, input_tokens: i64, output_tokens: i64) -> Self {
        self.then(move |agent| async move { agent.report_usage(input_tokens, output_tokens) })
    }

    /// Adds to the turn's `costUsd`.
    pub fn report_cost(self, cost_usd: f64) -> Self {
        self.then(move |agent| async move { agent.report_cost(cost_usd) })
    }

    /// Lets time pass, as a slow model does. On tokio's paused clock this costs nothing.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// # use std::time::Duration;
    /// let turn = Turn::new().stream("Let me ").pause(Duration::from_secs(2)).say("see.");
    /// ```
    pub fn pause(self, duration: Duration) -> Self {
        self.then(move |_| tokio::time::sleep(duration))
    }

    /// Waits until `gate` is open.
    ///
    /// ```
    /// # use dotcraft_testkit::{Gate, Turn};
    /// let gate = Gate::new();
    /// let turn = Turn::new().stream("Let me ").wait(&gate).say("see.");
    /// ```
    pub fn wait(self, gate: &Gate) -> Self {
        let gate = gate.clone();
        self.then(|agent| async move {
            agent.wait_for_delivery().await;
            gate.pass().await
        })
    }

    /// Waits for input that steers the turn, and takes it in.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().wait_for_guidance().say_answer();
    /// ```
    pub fn wait_for_guidance(self) -> Self {
        self.then(|agent| async move { agent.wait_for_guidance().map(drop).await })
    }

    /// Keeps the turn running until it is interrupted.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().stream("This will take a while").hang();
    /// ```
    pub fn hang(self) -> Self {
        self.then(|_| std::future::pending())
    }

    /// Closes the connections that follow the turn, which goes on.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().stream("Before ").disconnect().say("and after.");
    /// ```
    pub fn disconnect(self) -> Self {
        self.then(|agent| async move {
            agent.wait_for_delivery().await;
            agent
                .list_connections("disconnect")
                .iter()
                .for_each(crate::Connection::disconnect)
        })
    }

    /// Ends the turn as failed.
    ///
    /// ```
    /// # use dotcraft_testkit::Turn;
    /// let turn = Turn::new().stream("Let me ").fail("The model is unavailable.");
    /// ```
    pub fn fail(self, error: impl Into<String>) -> Self {
        let error = error.into();
        self.then(|agent| async move { agent.fail(&error) })
    }

    /// Has `agent` take the steps, for as long as its turn runs.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Turn};
    /// # async fn example(fake: &FakeServer) {
    /// let ending = Turn::new().say("Done.").report_usage(120, 8);
    /// fake.script_fn(|agent| async move {
    ///     assert_eq!(agent.input(), "Hello.");
    ///     ending.play(&agent).await;
    /// });
    /// # }
    /// ```
    pub async fn play(&self, agent: &Agent) {
        for step in &self.steps {
            if !agent.is_running() {
                return;
            }
            step(agent.clone()).await;
        }
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("steps", &self.steps.len())
            .finish()
    }
}
