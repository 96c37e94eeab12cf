//! The steps of a script file, and what the agent does for each.

use std::{fmt, time::Duration};

use dotcraft_wire::{MessagePhase, TodoStatus};
use futures_util::{FutureExt, future::BoxFuture};
use serde::{
    Deserialize, Deserializer,
    de::{Error as _, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::{Map, Value, json};

use crate::{
    Agent, Approval, Connection, Elicitation, Plan, Question, Reply, ShellCommand, SubAgent,
    ToolCall, Turn,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "camelCase")]
pub(super) enum Step {
    Say(String),
    Message {
        chunks: Vec<String>,
        phase: Option<MessagePhase>,
        #[serde(default)]
        side: bool,
    },
    Stream(String),
    Reason(String),
    CallTool {
        name: String,
        namespace: Option<String>,
        #[serde(default)]
        arguments: Map<String, Value>,
    },
    Submit(Value),
    SubAgent {
        task: String,
        steps: Vec<Step>,
    },
    Spawn(Spawn),
    Exec(Exec),
    WriteFile {
        path: String,
        content: String,
    },
    #[serde(rename_all = "camelCase")]
    EditFile {
        path: String,
        old_text: String,
        new_text: String,
    },
    RunScript {
        code: String,
        steps: Vec<Step>,
    },
    CallMcpTool {
        server: String,
        tool: String,
        #[serde(default)]
        arguments: Map<String, Value>,
    },
    AskAsync {
        question: String,
        #[serde(default)]
        options: Vec<String>,
    },
    CostUsd(f64),
    Goal(GoalChange),
    AskApproval {
        #[serde(rename = "type")]
        kind: Option<String>,
        operation: String,
        target: Option<String>,
        reason: Option<String>,
    },
    Ask {
        id: String,
        question: String,
        #[serde(default)]
        options: Vec<String>,
    },
    Elicit(Elicit),
    If {
        answer: Option<String>,
        #[serde(default)]
        then: Vec<Step>,
        #[serde(default, rename = "else")]
        otherwise: Vec<Step>,
    },
    RunTool {
        name: String,
        #[serde(default)]
        arguments: Map<String, Value>,
        result: String,
    },
    RunCommand {
        command: String,
        output: String,
    },
    Plan {
        title: String,
        #[serde(default)]
        todos: Vec<Todo>,
    },
    Usage {
        input: u32,
        output: u32,
    },
    SleepMs(u32),
    WaitFor(Awaited),
    Notify {
        method: String,
        #[serde(default)]
        params: Map<String, Value>,
    },
    SendRaw(String),
    Connection(ConnectionFault),
    Fail(String),
}

/// As derived, except that a second key is named instead of passing for bad JSON.
impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneKey;

        impl<'de> Visitor<'de> for OneKey {
            type Value = Step;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a step, which is an object with one key")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Step, A::Error> {
                let step = Step::deserialize(MapAccessDeserializer::new(&mut map))?;
                match map.next_key::<String>()? {
                    Some(key) => Err(A::Error::custom(format!(
                        "a step has one key; `{key}` is a second"
                    ))),
                    None => Ok(step),
                }
            }
        }

        deserializer.deserialize_map(OneKey)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Elicit {
    server: Option<String>,
    message: String,
    schema: Option<Value>,
    url: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Todo {
    content: String,
    status: Option<TodoStatus>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Awaited {
    Guidance,
    Interrupt,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum ConnectionFault {
    Close,
    Silent,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum GoalChange {
    Complete,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Spawn {
    name: String,
    task: String,
    steps: Vec<Step>,
    inherit_history: Option<bool>,
    on_finish: Option<Vec<Step>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Exec {
    command: String,
    #[serde(default)]
    output: String,
    #[serde(default)]
    exit_code: i64,
    working_directory: Option<String>,
    #[serde(default)]
    duration_ms: u32,
    #[serde(default)]
    background: bool,
    on_finish: Option<Vec<Step>>,
}

fn create_turn(steps: &[Step]) -> Turn {
    let steps = steps.to_vec();
    Turn::new().then(|agent| async move { play(&steps, &agent).await })
}

impl Spawn {
    fn to_sub_agent(&self, agent: &Agent) -> SubAgent {
        let sub_agent = SubAgent::new(
            &self.name,
            expand_placeholders(&self.task, agent),
            create_turn(&self.steps),
        );
        let sub_agent = self
            .inherit_history
            .into_iter()
            .fold(sub_agent, SubAgent::inherit_history);
        self.on_finish
            .as_deref()
            .map(create_turn)
            .into_iter()
            .fold(sub_agent, SubAgent::on_finish)
    }
}

impl Exec {
    fn to_command(&self) -> ShellCommand {
        let command = ShellCommand::new(&self.command)
            .output(&self.output)
            .exit_code(self.exit_code)
            .duration(Duration::from_millis(self.duration_ms.into()));
        let command = self
            .working_directory
            .iter()
            .fold(command, ShellCommand::working_directory);
        let command = if self.background {
            command.background()
        } else {
            command
        };
        self.on_finish
            .as_deref()
            .map(create_turn)
            .into_iter()
            .fold(command, ShellCommand::on_finish)
    }
}

impl Elicit {
    pub(super) fn elicitation(&self) -> Elicitation {
        let empty = || json!({ "type": "object", "properties": {} });
        match &self.url {
            Some(url) => Elicitation::url(&self.message, url),
            None => Elicitation::form(&self.message, self.schema.clone().unwrap_or_else(empty)),
        }
    }
}

pub(super) fn play<'a>(steps: &'a [Step], agent: &'a Agent) -> BoxFuture<'a, ()> {
    async move {
        for step in steps {
            if !agent.is_running() {
                return;
            }
            step.play(agent).await;
        }
    }
    .boxed()
}

/// Fills in `{{input}}` and `{{answer}}`. What is filled in is not looked at again.
fn expand_placeholders(text: &str, agent: &Agent) -> String {
    let answer = agent
        .last_answer()
        .map(|answer| answer.text)
        .unwrap_or_default();
    let parts: Vec<_> = text
        .split("{{input}}")
        .map(|part| part.replace("{{answer}}", &answer))
        .collect();
    parts.join(agent.input())
}

impl Step {
    async fn play(&self, agent: &Agent) {
        let each_connection =
            |step, act: &dyn Fn(&Connection)| agent.list_connections(step).iter().for_each(act);
        match self {
            Self::Say(text) => agent.say(expand_placeholders(text, agent)).await,
            Self::Message {
                chunks,
                phase,
                side,
            } => {
                let reply = phase
                    .clone()
                    .into_iter()
                    .fold(Reply::chunks(chunks), Reply::phase);
                agent.say(if *side { reply.side() } else { reply }).await;
            }
            Self::Stream(text) => agent.stream(&expand_placeholders(text, agent)).await,
            Self::Reason(text) => agent.reason(&expand_placeholders(text, agent)).await,
            Self::CallTool {
                name,
                namespace,
                arguments,
            } => {
                let call = ToolCall::new(name, arguments.clone().into());
                agent
                    .call_tool(namespace.iter().fold(call, ToolCall::namespace))
                    .await;
            }
            Self::Submit(value) => drop(agent.submit(value.clone()).await),
            Self::SubAgent { task, steps } => drop(
                agent
                    .sub_agent(&expand_placeholders(task, agent), create_turn(steps))
                    .await,
            ),
            Self::Spawn(spawn) => drop(agent.spawn(spawn.to_sub_agent(agent)).await),
            Self::Exec(exec) => agent.exec(exec.to_command()).await,
            Self::WriteFile { path, content } => agent.write_file(path, content).await,
            Self::EditFile {
                path,
                old_text,
                new_text,
            } => agent.edit_file(path, old_text, new_text).await,
            Self::RunScript { code, steps } => agent.run_script(code, create_turn(steps)).await,
            Self::CallMcpTool {
                server,
                tool,
                arguments,
            } => drop(
                agent
                    .call_mcp_tool(server, tool, arguments.clone().into())
                    .await,
            ),
            Self::AskAsync { question, options } => {
                agent
                    .ask_async([Question::new("question", question).options(options)])
                    .await
            }
            Self::CostUsd(cost_usd) => agent.report_cost(*cost_usd),
            Self::Goal(GoalChange::Complete) => agent.complete_goal(),
            Self::AskApproval {
                kind,
                operation,
                target,
                reason,
            } => {
                let approval = Approval::new(
                    kind.as_deref().unwrap_or("shell"),
                    operation,
                    target.as_deref().unwrap_or("."),
                );
                agent
                    .ask_approval(reason.iter().fold(approval, Approval::reason))
                    .await;
            }
            Self::Ask {
                id,
                question,
                options,
            } => {
                agent
                    .ask(Question::new(id, question).options(options))
                    .await;
            }
            Self::Elicit(elicit) => {
                let _ = agent
                    .elicit(
                        elicit.server.as_deref().unwrap_or("fake"),
                        elicit.elicitation(),
                    )
                    .await;
            }
            Self::If {
                answer: expected,
                then,
                otherwise,
            } => {
                let holds = agent.last_answer().is_some_and(|answer| {
                    expected.as_ref().map_or(answer.ok, |it| *it == answer.text)
                });
                play(if holds { then } else { otherwise }, agent).await;
            }
            Self::RunTool {
                name,
                arguments,
                result,
            } => agent.run_tool(name, arguments.clone().into(), result).await,
            Self::RunCommand { command, output } => agent.run_command(command, output).await,
            Self::Plan { title, todos } => {
                agent.update_plan(todos.iter().fold(Plan::new(title), |plan, todo| {
                    plan.todo(
                        &todo.content,
                        todo.status.clone().unwrap_or(TodoStatus::Pending),
                    )
                }))
            }
            Self::Usage { input, output } => agent.report_usage((*input).into(), (*output).into()),
            Self::SleepMs(millis) => {
                tokio::time::sleep(Duration::from_millis((*millis).into())).await
            }
            Self::WaitFor(Awaited::Guidance) => drop(agent.wait_for_guidance().await),
            Self::WaitFor(Awaited::Interrupt) => std::future::pending().await,
            Self::Notify { method, params } => {
                each_connection("notify", &|it| it.notify_raw(method, params.clone().into()))
            }
            Self::SendRaw(text) => each_connection("sendRaw", &|it| it.send_raw(text.clone())),
            Self::Connection(ConnectionFault::Close) => {
                each_connection("connection", &Connection::disconnect)
            }
            Self::Connection(ConnectionFault::Silent) => {
                each_connection("connection", &Connection::go_silent)
            }
            Self::Fail(error) => agent.fail(&expand_placeholders(error, agent)),
        }
    }
}
