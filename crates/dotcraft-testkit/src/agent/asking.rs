//! What the agent asks of the application.

use dotcraft_wire::*;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{Agent, Approval, Question, ToolCall, answer::Answer};
use crate::{
    Elicitation, ElicitationUnavailable,
    model::{self, ToolFailure, ToolTarget, approves},
    state::Invocation,
};

/// If the turn ends without an answer, this never returns, and the script is dropped.
async fn receive_answer<T>(receiver: oneshot::Receiver<T>) -> T {
    match receiver.await {
        Ok(answer) => answer,
        Err(_) => std::future::pending().await,
    }
}

impl Agent {
    /// The answer to whatever this turn asked last.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Question};
    /// # async fn example(agent: Agent) {
    /// agent.ask(Question::new("name", "What is your name?")).await;
    /// if let Some(answer) = agent.last_answer().filter(|answer| answer.ok) {
    ///     agent.say(format!("Hello, {}.", answer.text)).await;
    /// }
    /// # }
    /// ```
    pub fn last_answer(&self) -> Option<Answer> {
        self.state.last_answer.lock().clone()
    }

    pub(crate) fn remember(&self, ok: bool, text: String) {
        *self.state.last_answer.lock() = Some(Answer { ok, text });
    }

    /// Asks for an approval. The thread's policy or an earlier `acceptForSession` may decide
    /// without a prompt. The decision `cancel` ends the turn, and the script with it.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Approval};
    /// # use dotcraft_wire::ApprovalDecision;
    /// # async fn example(agent: Agent) {
    /// let decision = agent.ask_approval(Approval::shell("rm -r build")).await;
    /// assert_eq!(decision, ApprovalDecision::Decline);
    /// # }
    /// ```
    pub async fn ask_approval(&self, approval: Approval) -> ApprovalDecision {
        let _one_at_a_time = self.state.approvals.lock().await;
        if let Some(session) = self.session() {
            return self.ask_approval_as_model(session, approval).await;
        }
        let (sender, receiver) = oneshot::channel();
        self.act(|server_state, run| server_state.ask_approval(run, approval, sender));
        let decision = receive_answer(receiver).await;
        self.remember(approves(&decision), decision.to_string());
        decision
    }

    /// Asks the user one question, and returns the answers to it: none if the user gave none.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Question};
    /// # async fn example(agent: Agent) {
    /// let question = Question::new("db", "Which database?").options(["SQLite", "Postgres"]);
    /// assert_eq!(agent.ask(question).await, ["SQLite"]);
    /// # }
    /// ```
    pub async fn ask(&self, question: Question) -> Vec<String> {
        let id = question.0.id.clone();
        let mut response = self.ask_all([question], true).await;
        response
            .answers
            .remove(&id)
            .map(|answer| answer.answers)
            .unwrap_or_default()
    }

    /// Asks the user up to three questions at once. `blocking` is the `isBlocking` of 0.12.0 and
    /// later; the call waits either way.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Question};
    /// # async fn example(agent: Agent) {
    /// let questions = [Question::new("host", "Which host?"), Question::new("port", "Which port?")];
    /// let response = agent.ask_all(questions, true).await;
    /// assert_eq!(response.answers["port"].answers, ["5432"]);
    /// # }
    /// ```
    pub async fn ask_all(
        &self,
        questions: impl IntoIterator<Item = Question>,
        blocking: bool,
    ) -> UserInputResponseResult {
        let questions = questions.into_iter().map(|question| question.0).collect();
        let response = match self.session() {
            Some(session) => self.ask_as_model(session, questions).await,
            None => {
                let (sender, receiver) = oneshot::channel();
                self.act(|server_state, run| {
                    server_state.ask_input(run, questions, blocking, sender)
                });
                receive_answer(receiver).await
            }
        };
        let answers: Vec<_> = response
            .answers
            .values()
            .flat_map(|it| &it.answers)
            .map(String::as_str)
            .collect();
        self.remember(!answers.is_empty(), answers.join(", "));
        response
    }

    /// Asks without blocking: an agent message with `deliveryMode` `async`, which has the
    /// `questions` from 0.16.0. No request is sent, and an answer would be ordinary input.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Question};
    /// # async fn example(agent: Agent) {
    /// agent.ask_async([Question::new("db", "Which database?").options(["SQLite"])]).await;
    /// # }
    /// ```
    pub async fn ask_async(&self, questions: impl IntoIterator<Item = Question>) {
        let (mut texts, mut described) = (Vec::new(), Vec::new());
        for Question(question) in questions {
            let options: Vec<_> = question
                .options
                .iter()
                .map(|option| &option.label)
                .collect();
            texts.push(
                options
                    .iter()
                    .fold(question.question.clone(), |text, option| {
                        format!("{text}\n- {option}")
                    }),
            );
            described.push(json!({ "title": question.question, "options": options }));
        }
        let text = texts.join("\n\n");
        if let Some(session) = self.session() {
            return self.ask_async_as_model(session, described, &text).await;
        }
        let mut message = AgentMessagePayload::new(&text)
            .with_delivery_mode(AgentDeliveryMode::Async)
            .with_phase(MessagePhase::FinalAnswer);
        let rules = self.shared.read(|server_state| server_state.rules());
        let call = if rules.has_built_in_tool("RequestUserInputAsync") {
            let arguments = json!({ "questions": described });
            model::merge_members(&mut message, arguments.clone());
            self.start_tool("RequestUserInputAsync", arguments).await
        } else {
            self.start_tool("SendUserMessageAsync", json!({ "message": text }))
                .await
        };
        self.item(ItemKind::AgentMessage, message);
        call.complete(r#"{"accepted":true}"#);
    }

    /// Asks the user on behalf of the MCP server `server`.
    ///
    /// ```
    /// # use dotcraft_testkit::{Agent, Elicitation};
    /// # async fn example(agent: Agent) -> Result<(), Box<dyn std::error::Error>> {
    /// let sign_in = Elicitation::url("Sign in.", "https://example.com/login");
    /// println!("{:?}", agent.elicit("tickets", sign_in).await?.action);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If no client is left that could answer.
    pub async fn elicit(
        &self,
        server: &str,
        elicitation: Elicitation,
    ) -> Result<McpServerElicitationResponse, ElicitationUnavailable> {
        self.require_fake("elicit");
        let params = elicitation
            .0
            .with_server_name(server)
            .with_turn_id(&self.run.turn);
        let response = model::elicit(&self.shared, &self.run.thread, params).await;
        let accepted = response
            .as_ref()
            .ok()
            .filter(|it| it.action == Some(ElicitationAction::Accept));
        let content = accepted.and_then(|it| serde_json::to_string(it.content.as_ref()?).ok());
        self.remember(accepted.is_some(), content.unwrap_or_default());
        response
    }

    /// Calls one of the application's tools. Whatever goes wrong, such as a tool that is not
    /// bound, an invalid result or a lost connection, is a failed result, and the turn goes on.
    ///
    /// Before 0.24.0 the call goes to the connection that last declared the tools. From 0.24.0 it
    /// goes to every connection that follows the thread or has declared tools for it: the first
    /// result wins, an error response declines, and a lost connection leaves the call pending
    /// until a `thread/resume` replays it.
    ///
    /// As on the server, arguments that violate the tool's schema fail the call before it is sent,
    /// with `tool_input_invalid`. A tool that is not declared, or has the name of a built-in one,
    /// is recorded as a `toolCall` and a failed `toolResult`.
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use serde_json::json;
    /// # async fn example(agent: Agent) {
    /// let result = agent.call_tool(("lookup", json!({ "id": 7 }))).await;
    /// assert!(result.success, "{:?}", result.error_message);
    /// # }
    /// ```
    pub async fn call_tool(&self, call: impl Into<ToolCall>) -> DynamicToolCallResult {
        let call = call.into();
        if let Some(session) = self.session() {
            return self.call_tool_as_model(session, "call_tool", call).await;
        }
        let result = match self
            .shared
            .read(|server_state| server_state.resolve_tool(&self.run, &call))
        {
            ToolTarget::Dynamic => self.call_dynamic_tool(call).await,
            ToolTarget::BuiltIn => {
                let message = format!(
                    "The built-in tool '{}' was called, not a dynamic tool.",
                    call.name
                );
                self.reject_call(call, ToolFailure::InputInvalid, message)
                    .await
            }
            ToolTarget::Unknown => {
                let message = format!("No client has bound the tool '{}'.", call.name);
                self.reject_call(call, ToolFailure::NotFound, message).await
            }
        };
        let texts: Vec<_> = result
            .content_items
            .iter()
            .flatten()
            .filter_map(|item| item.text.as_deref())
            .collect();
        let error = result.error_message.clone().filter(|_| !result.success);
        self.remember(result.success, error.unwrap_or_else(|| texts.join("\n")));
        result
    }

    /// Calls the tool `submit_result` with `{"result": value}`, which is how an agent hands in the
    /// typed output of a run. `value` is serde's JSON, and is sent
    /// [in the declared form](ToolCall::in_declared_form).
    ///
    /// ```
    /// # use dotcraft_testkit::Agent;
    /// # use serde_json::json;
    /// # async fn example(agent: Agent) {
    /// assert!(agent.submit(json!({ "verdict": "approve" })).await.success);
    /// # }
    /// ```
    pub async fn submit(&self, value: Value) -> DynamicToolCallResult {
        self.call_tool(ToolCall::submit(value)).await
    }

    async fn reject_call(
        &self,
        call: ToolCall,
        failure: ToolFailure,
        message: String,
    ) -> DynamicToolCallResult {
        self.start_tool(&call.name, call.arguments)
            .await
            .fail(failure.code(), &message);
        failure.into_result(message)
    }

    async fn call_dynamic_tool(&self, mut call: ToolCall) -> DynamicToolCallResult {
        if call.in_declared_form
            && let Some(arguments) = self
                .shared
                .read(|server_state| server_state.encode_arguments(&self.run, &call))
        {
            call.arguments = arguments;
        }
        let invocation = self.create_invocation();
        let Some(index) =
            self.act(|server_state, _| server_state.open_tool_call(&invocation, &call))
        else {
            return std::future::pending().await;
        };
        if let Some(gate) = &call.gate {
            gate.pass().await;
        }
        let result = match self.authorize_call(&invocation, &call).await {
            Ok(()) => {
                let (sender, receiver) = oneshot::channel();
                self.act(|server_state, _| server_state.send_tool_call(&invocation, call, sender));
                receive_answer(receiver).await
            }
            Err((failure, message)) => failure.into_result(message),
        };
        self.act(|server_state, run| {
            server_state.close_item(run, index, |payload| model::record_result(payload, &result))
        });
        result
    }

    async fn authorize_call(
        &self,
        invocation: &Invocation,
        call: &ToolCall,
    ) -> Result<(), (ToolFailure, String)> {
        let Some(mut guard) = self
            .shared
            .read(|server_state| server_state.check_tool_call(&self.run, call))?
        else {
            return Ok(());
        };
        guard.approval.call_id = Some(invocation.call_id.clone());
        approves(&self.ask_approval(guard.approval).await)
            .ok_or_else(|| (guard.refusal, "The call was not approved.".to_owned()))
    }
}
