//! Plays the tool calls in a reply of the model.

use std::{sync::Arc, time::Duration};

use dotcraft_testkit::{Agent, Gate, Question, Release, ShellCommand, SubAgent, ToolCall, Turn};
use dotcraft_wire::{SessionPlan, UserInputQuestion};
use futures_util::{
    FutureExt,
    future::{BoxFuture, join_all},
};
use serde_json::{Value, json};

use super::recording::Recording;

/// What the calls of one playback need.
#[derive(Clone)]
pub(super) struct Tools {
    pub(super) recording: Arc<Recording>,
    /// Holds the calls of dynamic tools.
    pub(super) gate: Gate,
    /// The script of a sub-agent's turn.
    pub(super) sub_agent_turn: Turn,
}

/// Stands for the shell: the output, exit code and duration of each recorded command.
fn create_command(text: &str) -> ShellCommand {
    let command = ShellCommand::new(text);
    match text {
        "true" => command,
        "echo hi" => command.output("hi\n"),
        "echo x" => command.output("x\n"),
        "echo out; exit 3" => command.output("out\n").exit_code(3),
        "echo out; echo err >&2; exit 3" => command.output_chunks(["out\nerr\n"]).exit_code(3),
        "sleep 2; echo built" => command.output("built\n").duration(Duration::from_secs(2)),
        "sleep 20" => command.wait(&Gate::new()),
        "seq 1 20000" => command.output(
            (1..=20_000)
                .map(|number| format!("{number}\n"))
                .collect::<String>(),
        ),
        _ => panic!("no output is defined for the command {text:?}"),
    }
}

/// Stands for the script engine: the calls that a recorded script makes, in concurrent groups.
fn parse_script(code: &str) -> Vec<Value> {
    if code.contains("Promise.all") {
        return vec![
            json!([["lookup", { "id": 1 }], ["typed", { "id": 2 }]]),
            json!([["Exec", { "command": "echo hi" }]]),
        ];
    }
    let calls = code.split("tools.").skip(1).map(|call| {
        let (name, rest) = call.split_once('(').unwrap();
        let arguments = rest.replace("{text: 'a'}", r#"{"text": "a"}"#);
        json!([[
            name,
            serde_json::Deserializer::from_str(&arguments)
                .into_iter::<Value>()
                .next()
                .unwrap()
                .unwrap()
        ]])
    });
    calls.collect()
}

impl Tools {
    /// Plays a list of `[name, arguments]` concurrently, as the server does.
    pub(super) fn play_calls<'a>(
        &'a self,
        agent: &'a Agent,
        calls: &'a Value,
    ) -> BoxFuture<'a, ()> {
        let mut calls: Vec<_> = calls.as_array().into_iter().flatten().collect();
        if calls.first().is_some_and(|call| call[0] == "SpawnAgent") {
            return self.spawn_sub_agents(agent, calls).boxed();
        }
        if calls.len() > 1 {
            calls.sort_by_cached_key(|call| {
                self.find_line("item/started", "/item/payload/toolName", &call[0])
            });
        }
        let calls = calls
            .into_iter()
            .map(|call| self.play_call(agent, call[0].as_str().unwrap(), &call[1]));
        join_all(calls).map(drop).boxed()
    }

    /// The line of the first `method` whose params have `value` at `pointer`. The order of
    /// concurrent calls is up to the server's scheduler, so it is taken from the recording.
    fn find_line(&self, method: &str, pointer: &str, value: &Value) -> Option<usize> {
        self.recording.entries.iter().position(|entry| {
            let message = entry.parse_message();
            message["method"] == method && message["params"].pointer(pointer) == Some(value)
        })
    }

    async fn spawn_sub_agents(&self, agent: &Agent, calls: Vec<&Value>) {
        let mut running = Vec::new();
        for call in calls {
            running.push((
                &call[1],
                agent.start_tool("SpawnAgent", call[1].clone()).await,
            ));
        }
        running.sort_by_cached_key(|(arguments, _)| {
            self.find_line(
                "thread/started",
                "/thread/displayName",
                &arguments["taskName"],
            )
        });
        for (arguments, _) in &running {
            let (name, task) = (
                arguments["taskName"].as_str().unwrap(),
                arguments["message"].as_str().unwrap(),
            );
            let sub_agent = SubAgent::new(name, task, self.sub_agent_turn.clone());
            let sub_agent = arguments["agentRole"]
                .as_str()
                .into_iter()
                .fold(sub_agent, SubAgent::role);
            let inherits_history = arguments["forkTurns"].as_str().map(|turns| turns == "all");
            agent.start_sub_agent(
                inherits_history
                    .into_iter()
                    .fold(sub_agent, SubAgent::inherit_history),
            );
        }
        running.sort_by_cached_key(|(arguments, _)| {
            self.find_line(
                "item/completed",
                "/item/payload/arguments/taskName",
                &arguments["taskName"],
            )
        });
        for (_, call) in running {
            call.complete("The sub-agent is running.");
        }
    }

    async fn play_call(&self, agent: &Agent, name: &str, arguments: &Value) {
        let get_text = |member: &str| arguments[member].as_str().unwrap();
        match name {
            "WriteFile" => {
                agent
                    .write_file(get_text("path"), get_text("content"))
                    .await
            }
            "EditFile" => {
                agent
                    .edit_file(get_text("path"), get_text("oldText"), get_text("newText"))
                    .await
            }
            "Exec" => {
                let members = arguments.as_object().unwrap().iter();
                let command = members.fold(
                    create_command(get_text("command")),
                    |command, (name, value)| match name.as_str() {
                        "workingDir" => command.working_directory(get_text(name)),
                        "runInBackground" => command.background(),
                        _ => command.argument(name, value.clone()),
                    },
                );
                agent.exec(command).await;
            }
            "CodeMode" => {
                let (tools, groups) = (self.clone(), parse_script(get_text("code")));
                let calls = Turn::new().then(|agent| async move {
                    for calls in &groups {
                        tools.play_calls(&agent, calls).await;
                    }
                });
                agent.run_script(get_text("code"), calls).await;
            }
            "TodoWrite" => {
                let call = agent.start_tool(name, arguments.clone()).await;
                agent.update_plan(self.create_plan(arguments).into());
                call.complete("The plan is updated.");
            }
            "RequestUserInput" => {
                let call = agent.start_tool(name, arguments.clone()).await;
                let mut question = arguments["questions"][0].clone();
                (question["isOther"], question["isSecret"]) = (json!(true), json!(false));
                let question: UserInputQuestion = serde_json::from_value(question).unwrap();
                call.complete(
                    json!(
                        agent
                            .ask_all([question.into()], agent.is_in_plan_mode())
                            .await
                    )
                    .to_string(),
                );
            }
            "RequestUserInputAsync" => {
                let question = &arguments["questions"][0];
                let options = question["options"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter_map(Value::as_str);
                agent
                    .ask_async([
                        Question::new("question", question["title"].as_str().unwrap())
                            .options(options),
                    ])
                    .await;
            }
            "SendUserMessageAsync" => {
                agent
                    .ask_async([Question::new("question", get_text("message"))])
                    .await
            }
            _ => match name
                .strip_prefix("mcp__")
                .and_then(|name| name.split_once("__"))
            {
                Some((server, tool)) => {
                    drop(agent.call_mcp_tool(server, tool, arguments.clone()).await)
                }
                None => drop(
                    agent
                        .call_tool(ToolCall::new(name, arguments.clone()).wait(&self.gate))
                        .await,
                ),
            },
        }
    }

    fn create_plan(&self, arguments: &Value) -> SessionPlan {
        let mut todo = arguments["todos"][0].clone();
        todo["priority"] = json!("medium");
        todo["id"] = json!(todo["id"].as_str().unwrap_or("todo-1"));
        let title = if self.recording.release == Release::V0_5_9 {
            "Task Tracking"
        } else {
            ""
        };
        let plan = json!({ "title": title, "overview": "", "content": "", "intro": arguments["intro"], "todos": [todo] });
        serde_json::from_value(plan).unwrap()
    }
}
