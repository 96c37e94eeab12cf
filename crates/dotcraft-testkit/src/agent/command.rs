//! The agent's shell commands.

use std::{sync::Arc, time::Duration};

use serde_json::{Map, Value, json};

use super::{Agent, Approval, Turn};
use crate::{Gate, chat::Session, state::RunningCommand};

/// A shell command, with the output and exit code that it is to have. The fake executes
/// nothing. A real server runs the command, which then has its own output and exit code.
///
/// ```
/// # use dotcraft_testkit::{Gate, ShellCommand, Turn};
/// let gate = Gate::new();
/// let tests = ShellCommand::new("cargo test").output("1 failed\n").exit_code(101).wait(&gate);
/// let turn = Turn::new().exec(tests);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ShellCommand {
    command: String,
    output_chunks: Vec<String>,
    exit_code: i64,
    working_directory: Option<String>,
    duration: Duration,
    gate: Option<Gate>,
    is_background: bool,
    other_arguments: Map<String, Value>,
    on_finish: Option<Turn>,
}

impl ShellCommand {
    /// A command that prints nothing and exits with 0 at once.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            output_chunks: Vec::new(),
            exit_code: 0,
            working_directory: None,
            duration: Duration::ZERO,
            gate: None,
            is_background: false,
            other_arguments: Map::new(),
            on_finish: None,
        }
    }

    /// Sets the output, which is streamed line by line when the command starts.
    pub fn output(self, output: impl Into<String>) -> Self {
        let output: String = output.into();
        self.output_chunks(output.split_inclusive('\n'))
    }

    /// Sets the output, which is streamed in exactly these deltas.
    pub fn output_chunks(self, chunks: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            output_chunks: chunks.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Sets the exit code. Any but 0 fails the `commandExecution` item, though not the tool call.
    pub fn exit_code(self, exit_code: i64) -> Self {
        Self { exit_code, ..self }
    }

    /// Sets the working directory. One outside the workspace needs an approval.
    pub fn working_directory(self, directory: impl Into<String>) -> Self {
        Self {
            working_directory: Some(directory.into()),
            ..self
        }
    }

    /// Adds an argument to the call of `Exec`, such as `yieldTimeMs`. It has no other effect.
    pub fn argument(mut self, name: impl Into<String>, value: Value) -> Self {
        self.other_arguments.insert(name.into(), value);
        self
    }

    /// Keeps the command running for `duration`.
    pub fn duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Keeps the command running until `gate` is open.
    pub fn wait(self, gate: &Gate) -> Self {
        Self {
            gate: Some(gate.clone()),
            ..self
        }
    }

    /// Runs it in the background: the call returns at once. From 0.9.9 the item completes when the
    /// command exits, even after its turn, and the thread gets a notice as from a
    /// [`SubAgent`](crate::SubAgent). The command does not count as `hasBackgroundWork`.
    pub fn background(self) -> Self {
        Self {
            is_background: true,
            ..self
        }
    }

    /// Runs it in the [background](Self::background), and sets what the thread does on its notice.
    pub fn on_finish(self, turn: Turn) -> Self {
        Self {
            on_finish: Some(turn),
            ..self.background()
        }
    }

    async fn wait_for_exit(&self) {
        if !self.duration.is_zero() {
            tokio::time::sleep(self.duration).await;
        }
        if let Some(gate) = &self.gate {
            gate.pass().await;
        }
    }
}

impl Agent {
    /// Calls the tool `Exec`. If the client that started the turn declared
    /// `commandExecutionStreaming`, the call has a `commandExecution` item that streams the output.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, ShellCommand};
    /// # async fn example(agent: Agent) {
    /// agent.exec(ShellCommand::new("make").output("No targets.\n").exit_code(2)).await;
    /// # }
    /// ```
    pub async fn exec(&self, command: ShellCommand) {
        let mut arguments = json!(command.other_arguments);
        arguments["command"] = json!(command.command);
        let directory = command.working_directory.as_deref();
        if let Some(directory) = directory {
            arguments["workingDir"] = json!(directory);
        }
        if command.is_background {
            arguments["runInBackground"] = json!(true);
        }
        if let Some(session) = self.session() {
            return self.exec_as_model(session, command, arguments).await;
        }
        let call = self.start_tool("Exec", arguments).await;
        let Some(running) = self.act(|server_state, _| {
            server_state.start_command(&call.invocation, &command.command, directory)
        }) else {
            return;
        };
        if !directory.is_none_or(|directory| self.is_in_workspace(directory))
            && !call
                .ask_approval(
                    self.create_shell_approval(&command.command, &running.working_directory),
                )
                .await
        {
            return;
        }
        if command.is_background {
            return self.detach_command(running, command);
        }
        if let Some(index) = running.item_index {
            for chunk in &command.output_chunks {
                self.stream_into(index, [chunk.as_str()]).await;
            }
        }
        command.wait_for_exit().await;
        self.act(|server_state, _| {
            server_state.finish_command(
                &running,
                &command.output_chunks.concat(),
                command.exit_code,
            )
        });
    }

    async fn exec_as_model(&self, session: &Session, command: ShellCommand, arguments: Value) {
        if command.gate.is_some() {
            self.reject_step("exec", "`ShellCommand::wait` needs the fake");
        }
        let (call_id, outcome) = self.call_built_in(session, "exec", "Exec", arguments).await;
        // A direct call has the terminal's id in its first line, and one in code mode in an object.
        let json: Value = serde_json::from_str(&outcome.text).unwrap_or_default();
        let first_line = outcome.text.lines().next().unwrap_or_default();
        let task_id = json["sessionId"]
            .as_str()
            .or(first_line.strip_prefix("Session ID: "));
        if let Some((task_id, reaction)) = task_id.zip(command.on_finish) {
            self.set_call_reaction(call_id, task_id, reaction);
        }
    }

    fn create_shell_approval(&self, command: &str, directory: &str) -> Approval {
        let scope = match self
            .shared
            .read(|server_state| server_state.rules().shell_approval_details)
        {
            true => sha1_smol::Sha1::from(format!("{directory}\0{command}"))
                .digest()
                .to_string(),
            false => "*".to_owned(),
        };
        Approval::outside_workspace(command, directory).scope_key(format!("shell:{scope}"))
    }

    fn detach_command(&self, running: RunningCommand, mut command: ShellCommand) {
        self.set_reaction(&running.session_id, command.on_finish.take());
        self.act(|server_state, _| server_state.detach_command(&running));
        let shared = Arc::downgrade(&self.shared);
        tokio::spawn(async move {
            command.wait_for_exit().await;
            shared.upgrade()?.update(|server_state| {
                server_state.exit_terminal(
                    &running.session_id,
                    &command.output_chunks.concat(),
                    Some(command.exit_code),
                )
            })
        });
    }

    /// [Runs](Self::exec) a command that prints `output` and succeeds.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # async fn example(agent: Agent) {
    /// agent.run_command("cargo test", "running 2 tests\nok\n").await;
    /// # }
    /// ```
    pub async fn run_command(&self, command: &str, output: &str) {
        self.exec(ShellCommand::new(command).output(output)).await;
    }
}

impl Turn {
    /// Runs a shell command that has an exit code, takes time, or needs an approval.
    pub fn exec(self, command: ShellCommand) -> Self {
        self.then(|agent| async move { agent.exec(command).await })
    }
}
