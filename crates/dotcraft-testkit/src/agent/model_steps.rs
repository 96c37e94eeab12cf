//! The steps of a script as a model plays them: as text and tool calls in its responses.

use std::{collections::BTreeMap, panic::resume_unwind, sync::Arc};

use dotcraft_wire::{
    methods::{ItemApprovalRequest, ItemToolCall},
    *,
};
use serde_json::{Value, json};

use super::{Agent, Approval, Plan, Reply, ToolCall};
use crate::{
    chat::{Session, ToolOutcome},
    model::{approves, encode_arguments},
};

/// The panic payload that ends a script at a step which is already reported as unsupported.
pub(super) struct UnsupportedStep;

/// Options for a question that has fewer than the two that the server requires.
const FILLER_OPTIONS: [&str; 2] = ["Skip", "Decide for me"];

impl Agent {
    /// The session, if this agent plays for a scripted model and not for the fake.
    pub(crate) fn session(&self) -> Option<&Arc<Session>> {
        self.session.as_ref()
    }

    /// Fails the turn and the test, and ends the script.
    pub(super) fn reject_step(&self, step: &str, reason: &str) -> ! {
        let problem = format!("a scripted model cannot play the step `{step}`: {reason}");
        self.shared.update(|_| {
            self.shared
                .checks
                .lock()
                .add_unsupported_step(problem.clone())
        });
        self.fail(&problem);
        resume_unwind(Box::new(UnsupportedStep))
    }

    /// Rejects `step` unless this agent plays for the fake.
    pub(crate) fn require_fake(&self, step: &str) {
        if self.session.is_some() {
            self.reject_step(step, "it needs the fake");
        }
    }

    /// Waits until the text so far has been sent to the clients. On the fake it always has.
    pub(crate) async fn wait_for_delivery(&self) {
        if let Some(session) = self.session()
            && self.shared.relay.get().is_some()
        {
            session.wait_for_delivery().await;
        }
    }

    pub(super) fn get_observed_turn<'a>(
        &self,
        session: &'a Session,
        step: &str,
    ) -> &'a (ThreadId, TurnId) {
        let reason = "the model is not told the id, and no `TestServer` saw the turn start";
        session
            .turn
            .get()
            .unwrap_or_else(|| self.reject_step(step, reason))
    }

    /// Queues a call for the script's `step`, with its paths confined to the temporary directory.
    pub(super) fn start_model_call<'a>(
        &self,
        session: &'a Session,
        step: &str,
        name: &str,
        mut arguments: Value,
    ) -> impl Future<Output = (String, ToolOutcome)> + use<'a> {
        if let Err(reason) = session.confinement.confine_call(name, &mut arguments) {
            self.reject_step(step, &reason);
        }
        session.start_call(name, arguments)
    }

    /// Calls a built-in tool. The answer changes only if the user or a policy decided on the call.
    pub(super) async fn call_built_in(
        &self,
        session: &Session,
        step: &str,
        name: &str,
        arguments: Value,
    ) -> (String, ToolOutcome) {
        let (call_id, outcome) = self.start_model_call(session, step, name, arguments).await;
        let is_approved = !outcome.is_refused();
        let observed = session
            .take_client_response::<ItemApprovalRequest>()
            .map(|it| it.decision)
            .filter(|it| approves(it) == is_approved);
        let inferred = match is_approved {
            true => (step == "ask_approval").then_some(ApprovalDecision::Accept),
            false => Some(ApprovalDecision::Decline),
        };
        if let Some(decision) = observed.or(inferred) {
            self.remember(is_approved, decision.to_string());
        }
        (call_id, outcome)
    }

    pub(super) async fn say_as_model(&self, session: &Session, reply: Reply) {
        let deltas = reply
            .to_model_deltas()
            .unwrap_or_else(|reason| self.reject_step("say", reason));
        for delta in deltas {
            session.write_text(delta);
            tokio::task::consume_budget().await;
        }
        session.end_message();
    }

    /// Provokes the approval with an operation outside the workspace.
    pub(super) async fn ask_approval_as_model(
        &self,
        session: &Session,
        approval: Approval,
    ) -> ApprovalDecision {
        let path = session.confinement.map_outside(&approval.target);
        let path = path.to_string_lossy();
        let (name, arguments) = match (&approval.kind, approval.operation.as_str()) {
            (ApprovalType::Shell, command) => (
                "Exec",
                json!({ "command": command, "workingDir": path.trim_end_matches(['/', '\\']) }),
            ),
            (ApprovalType::File, "read") => ("ReadFile", json!({ "path": path })),
            (ApprovalType::File, "write") => ("WriteFile", json!({ "path": path, "content": "" })),
            (ApprovalType::File, "edit") => (
                "EditFile",
                json!({ "path": path, "oldText": "old", "newText": "new" }),
            ),
            (kind, operation) => {
                let reason = format!(
                    "no built-in tool asks for the type {kind} with the operation {operation:?}"
                );
                self.reject_step("ask_approval", &reason)
            }
        };
        self.call_built_in(session, "ask_approval", name, arguments)
            .await;
        self.last_answer()
            .map_or(ApprovalDecision::Decline, |answer| {
                answer.text.as_str().into()
            })
    }

    pub(super) async fn ask_as_model(
        &self,
        session: &Session,
        questions: Vec<UserInputQuestion>,
    ) -> UserInputResponseResult {
        if !(1..=3).contains(&questions.len()) || questions.iter().any(|it| it.options.len() > 3) {
            self.reject_step(
                "ask",
                "the server takes 1 to 3 questions with at most 3 options each",
            );
        }
        let has_secrets = session
            .get_request()
            .tool_schema("RequestUserInput")
            .is_some_and(|schema| {
                schema
                    .pointer("/properties/questions/items/properties/isSecret")
                    .is_some()
            });
        let questions = questions.iter().map(|question| {
            let options = question
                .options
                .iter()
                .map(|it| (it.label.as_str(), it.description.as_str()));
            let fillers = FILLER_OPTIONS
                .into_iter()
                .skip(question.options.len())
                .map(|label| (label, ""));
            let options = options
                .chain(fillers)
                .map(|(label, description)| json!({ "label": label, "description": description }));
            let mut json = json!({
                "id": question.id,
                "header": question.header,
                "question": question.question,
                "options": Vec::from_iter(options),
            });
            if question.is_secret && has_secrets {
                json["isSecret"] = json!(true);
            }
            json
        });
        let arguments = json!({ "questions": Vec::from_iter(questions) });
        let (_, outcome) = self
            .start_model_call(session, "ask", "RequestUserInput", arguments)
            .await;
        // A sub-agent gets an error in place of answers.
        serde_json::from_str(&outcome.text)
            .unwrap_or_else(|_| UserInputResponseResult::new(BTreeMap::new()))
    }

    /// In code mode the request has no schemas, so those that clients declared are used too. The
    /// thread may have inherited the tool, or may not be known yet.
    fn find_schema(&self, session: &Session, name: &str) -> Option<Value> {
        let (request, scripts) = (session.get_request(), self.shared.scripts.lock());
        let declared = scripts
            .declared_schemas
            .get(name)
            .map_or(&[][..], Vec::as_slice);
        let thread = session.turn.get().map(|(thread, _)| thread);
        let own = declared
            .iter()
            .rfind(|(declarer, _)| Some(declarer) == thread);
        let latest = declared.last().map(|(_, schema)| schema);
        own.map(|(_, schema)| schema)
            .or(request.tool_schema(name))
            .or(latest)
            .cloned()
    }

    pub(super) async fn call_tool_as_model(
        &self,
        session: &Session,
        step: &str,
        call: ToolCall,
    ) -> DynamicToolCallResult {
        if call.gate.is_some() {
            self.reject_step(step, "`ToolCall::wait` needs the fake");
        }
        let name = match &call.namespace {
            Some(namespace) => format!("{namespace}__{}", call.name),
            None => call.name,
        };
        let schema = call
            .in_declared_form
            .then(|| self.find_schema(session, &name))
            .flatten();
        let arguments = match schema {
            Some(schema) => encode_arguments(&call.arguments, &schema),
            None => call.arguments,
        };
        let (_, outcome) = self.start_model_call(session, step, &name, arguments).await;
        self.remember(outcome.is_success, outcome.text.clone());
        // The client's own result also has the structured content, the images and the error code.
        let observed = session.take_client_response::<ItemToolCall>();
        if let Some(result) = observed.filter(|it| it.success == outcome.is_success) {
            return result;
        }
        let mut result = DynamicToolCallResult::new(outcome.is_success);
        result.error_code = outcome.error_code;
        match outcome.is_success {
            true => result.with_content_items(vec![
                DynamicToolContentItem::new(ToolContentKind::Text).with_text(outcome.text),
            ]),
            false => result.with_error_message(outcome.text),
        }
    }

    /// Calls `TodoWrite` with the arguments that the release's schema has.
    pub(super) fn update_plan_as_model(&self, session: &Session, Plan(plan): Plan) {
        let request = session.get_request();
        let has_property = |pointer: &str| {
            let schema = request.tool_schema("TodoWrite");
            schema.is_some_and(|it| it["properties"].pointer(pointer).is_some())
        };
        let todos = plan.todos.iter().map(|todo| {
            let mut json = json!({ "content": todo.content, "status": todo.status });
            if has_property("/todos/items/properties/id") {
                json["id"] = json!(todo.id);
            }
            json
        });
        let mut arguments = json!({ "todos": Vec::from_iter(todos) });
        for (name, value) in [("intro", plan.title.as_str()), ("scope", "new_task")] {
            if has_property(&format!("/{name}")) {
                arguments[name] = json!(value);
            }
        }
        drop(self.start_model_call(session, "update_plan", "TodoWrite", arguments));
    }

    pub(super) async fn ask_async_as_model(
        &self,
        session: &Session,
        questions: Vec<Value>,
        text: &str,
    ) {
        let request = session.get_request();
        let (name, arguments) = match request.has_tool("RequestUserInputAsync") {
            true => ("RequestUserInputAsync", json!({ "questions": questions })),
            false => ("SendUserMessageAsync", json!({ "message": text })),
        };
        if !request.has_tool(name) {
            self.reject_step("ask_async", "the server offers no tool for it");
        }
        self.start_model_call(session, "ask_async", name, arguments)
            .await;
    }
}
