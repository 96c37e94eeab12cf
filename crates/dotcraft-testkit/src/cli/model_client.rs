//! The agent of a `dotcraft-fake` whose workspace is configured with a scripted model.
//!
//! It calls the model and its tools in a loop, as DotCraft does with code mode off. So
//! `DOTCRAFT_BIN=dotcraft-fake` exercises the launcher, the relay and the model without DotCraft.

use std::{collections::HashMap, net::SocketAddr, sync::Arc, time::Duration};

use dotcraft_wire::{ThreadId, UserInputQuestion};
use futures_util::future::try_join_all;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::http_client::{Result, parse_loopback_url, post_json};
use crate::{
    Agent, FakeServer, Plan, Question, ShellCommand, SubAgent, ToolCall, Turn,
    scripted_model::PROVIDER_ID, state::Shared,
};

const BUILT_IN_TOOLS: [&str; 10] = [
    "EditFile",
    "Exec",
    "GetGoal",
    "ReadFile",
    "RequestUserInput",
    "RequestUserInputAsync",
    "SpawnAgent",
    "TodoWrite",
    "UpdateGoal",
    "WriteFile",
];

#[derive(Clone)]
pub(super) struct ModelClient {
    address: SocketAddr,
    shared: Arc<Shared>,
    histories: Arc<Mutex<HashMap<ThreadId, Vec<Value>>>>,
}

impl ModelClient {
    /// Returns `None` unless the workspace selects a scripted model on loopback. The fake never
    /// calls any other provider.
    pub(super) fn from_config(config: &Value, fake: &FakeServer) -> Option<Self> {
        let url = config["Providers"][PROVIDER_ID]["EndPoint"].as_str()?;
        let address = parse_loopback_url(url, "/v1")?;
        let is_selected = config["ProviderId"] == PROVIDER_ID;
        is_selected.then(|| Self {
            address,
            shared: fake.shared.clone(),
            histories: Arc::default(),
        })
    }

    pub(super) fn create_turn(&self) -> Turn {
        let client = self.clone();
        Turn::new().then(|agent| async move {
            if let Err(error) = client.run_turn(&agent).await {
                agent.fail(&error.to_string());
            }
        })
    }

    fn append_message(&self, agent: &Agent, message: Value) {
        self.histories
            .lock()
            .entry(agent.thread_id().clone())
            .or_default()
            .push(message);
    }

    fn append_inputs(&self, agent: &Agent, inputs: Vec<String>) {
        for input in inputs {
            self.append_message(agent, json!({ "role": "user", "content": input }));
        }
    }

    async fn run_turn(&self, agent: &Agent) -> Result<()> {
        // A turn that ended normally left a reply as the last message.
        let last = self
            .histories
            .lock()
            .get(agent.thread_id())
            .and_then(|it| it.last().cloned());
        if last.is_some_and(|it| it["role"] != "assistant" || it.get("tool_calls").is_some()) {
            self.append_inputs(
                agent,
                vec!["<system-reminder><turn_aborted></turn_aborted></system-reminder>".to_owned()],
            );
        }
        let parts = agent.user_message().materialized_input_parts.as_ref();
        let input = parts.map(|parts| parts.iter().filter_map(|it| it.text.as_deref()).collect());
        self.append_inputs(
            agent,
            vec![input.unwrap_or_else(|| agent.input().to_owned())],
        );
        loop {
            let mut connection = JoinSet::new();
            let reply = tokio::select! {
                reply = self.stream_reply(agent, &mut connection) => reply?,
                guidance = agent.wait_for_guidance() => {
                    connection.shutdown().await;
                    self.append_inputs(agent, guidance);
                    continue;
                }
            };
            self.append_message(agent, reply.clone());
            let Some(calls) = reply["tool_calls"].as_array() else {
                return Ok(());
            };
            let messages = calls.iter().map(|call| async move {
                let arguments = serde_json::from_str(get_text(&call["function"], "arguments"))?;
                let name = get_text(&call["function"], "name");
                let result = self.call_tool(agent, name, arguments).await?;
                Result::Ok(json!({ "role": "tool", "tool_call_id": call["id"], "content": result }))
            });
            for message in try_join_all(messages).await? {
                self.append_message(agent, message);
            }
            self.append_inputs(agent, agent.take_guidance());
        }
    }

    /// Sends the thread's history, streams the response into the turn, and returns it as a message.
    async fn stream_reply(
        &self,
        agent: &Agent,
        connections: &mut JoinSet<hyper::Result<()>>,
    ) -> Result<Value> {
        // The model reads from a schema only whether a question can be secret.
        let parameters = json!({ "properties": { "questions": { "items": { "properties": { "isSecret": {} } } } } });
        let tools = BUILT_IN_TOOLS.map(|name| json!({ "type": "function", "function": { "name": name, "parameters": parameters } }));
        let body = json!({ "messages": self.histories.lock().get(agent.thread_id()), "tools": tools, "stream": true });
        let mut response =
            post_json(self.address, "/v1/chat/completions", &body, connections).await?;
        if !response.status.is_success() {
            let body = response.read_object().await?.unwrap_or_default();
            return Err(get_text(&body["error"], "message").into());
        }

        let (mut reply, mut content) = (json!({ "role": "assistant" }), String::new());
        while let Some(chunk) = response.read_object().await? {
            let delta = &chunk["choices"][0]["delta"];
            if let Some(text) = delta["content"].as_str() {
                content.push_str(text);
                agent.stream(text).await;
            }
            if let Some(text) = delta["reasoning_content"].as_str() {
                agent.stream_reasoning(text).await;
            }
            if let Some(calls) = delta.get("tool_calls") {
                reply["tool_calls"] = calls.clone();
            }
            let tokens = ["prompt_tokens", "completion_tokens"]
                .map(|name| chunk["usage"][name].as_i64().unwrap_or(0));
            if tokens != [0, 0] {
                agent.report_usage(tokens[0], tokens[1]);
            }
        }
        reply["content"] = json!(content);
        Ok(reply)
    }

    /// Returns the result as the server words it for a model.
    async fn call_tool(&self, agent: &Agent, name: &str, arguments: Value) -> Result<String> {
        let get_argument = |name| get_text(&arguments, name);
        let list = |name: &str| arguments[name].as_array().cloned().unwrap_or_default();
        let mut result = "Done.".to_owned();
        agent.remember(true, String::new());
        match name {
            "Exec" => {
                // No command runs, but `sleep` takes its time.
                let seconds = get_argument("command")
                    .strip_prefix("sleep ")
                    .and_then(|it| it.parse().ok());
                let command = ShellCommand::new(get_argument("command"))
                    .duration(Duration::from_secs(seconds.unwrap_or(0)));
                let command = arguments["workingDir"]
                    .as_str()
                    .into_iter()
                    .fold(command, ShellCommand::working_directory);
                let is_background = arguments["runInBackground"] == true;
                agent
                    .exec(if is_background {
                        command.background()
                    } else {
                        command
                    })
                    .await;
                let terminal = self
                    .shared
                    .read(|it| it.terminals.last().map(|it| it.command.session_id.clone()));
                result = terminal
                    .filter(|_| is_background)
                    .map_or(result, |id| format!("Session ID: {id}"));
            }
            "WriteFile" => {
                agent
                    .write_file(get_argument("path"), get_argument("content"))
                    .await
            }
            "EditFile" => {
                agent
                    .edit_file(
                        get_argument("path"),
                        get_argument("oldText"),
                        get_argument("newText"),
                    )
                    .await
            }
            "RequestUserInput" => {
                let questions = list("questions").into_iter().map(|mut question| {
                    question["isOther"] = json!(true);
                    question["isSecret"] = json!(question["isSecret"] == true);
                    serde_json::from_value::<UserInputQuestion>(question).map(Question::from)
                });
                let questions = questions.collect::<serde_json::Result<Vec<_>>>()?;
                return Ok(serde_json::to_string(
                    &agent.ask_all(questions, agent.is_in_plan_mode()).await,
                )?);
            }
            "RequestUserInputAsync" => {
                let questions = Vec::from_iter(list("questions").iter().map(|question| {
                    let options = question["options"].as_array().into_iter().flatten();
                    Question::new("question", get_text(question, "title"))
                        .options(options.filter_map(Value::as_str))
                }));
                agent.ask_async(questions).await;
            }
            "SpawnAgent" => {
                let sub_agent = SubAgent::new(
                    get_argument("taskName"),
                    get_argument("message"),
                    self.create_turn(),
                );
                let inherits_history = arguments["forkTurns"].as_str().map(|it| it == "all");
                let child = agent
                    .spawn(
                        inherits_history
                            .into_iter()
                            .fold(sub_agent, SubAgent::inherit_history),
                    )
                    .await;
                let path = self
                    .shared
                    .read(|it| it.thread(&child).ok().map(|it| it.agent_path().to_owned()));
                result = json!({ "agentPath": path }).to_string();
            }
            "TodoWrite" => agent.update_plan(
                list("todos")
                    .iter()
                    .fold(Plan::new(get_argument("intro")), |plan, todo| {
                        plan.todo(get_text(todo, "content"), get_text(todo, "status").into())
                    }),
            ),
            "UpdateGoal" => agent.complete_goal(),
            _ if let Some((server, tool)) = name
                .strip_prefix("mcp__")
                .and_then(|it| it.split_once("__")) =>
            {
                agent.call_mcp_tool(server, tool, arguments.clone()).await;
                return Ok(agent.last_answer().map_or_default(|answer| answer.text));
            }
            _ if BUILT_IN_TOOLS.contains(&name) => {
                agent.run_tool(name, arguments.clone(), &result).await
            }
            _ => {
                let call = match name.split_once("__") {
                    Some((namespace, name)) => ToolCall::new(name, arguments).namespace(namespace),
                    None => ToolCall::new(name, arguments),
                };
                let result = agent.call_tool(call).await;
                let text = agent.last_answer().map_or_default(|answer| answer.text);
                return Ok(match result.error_code {
                    _ if result.success => json!([{ "$type": "text", "text": text }]).to_string(),
                    Some(code) if code.contains('_') || code.starts_with("DynamicTool") => {
                        format!("{code}: {text}")
                    }
                    _ => text,
                });
            }
        }
        let is_refused = agent.last_answer().is_some_and(|answer| !answer.ok);
        Ok(if is_refused {
            format!("tool_approval_rejected: Tool '{name}' approval was rejected.")
        } else {
            result
        })
    }
}

fn get_text<'a>(object: &'a Value, name: &str) -> &'a str {
    object[name].as_str().unwrap_or_default()
}
