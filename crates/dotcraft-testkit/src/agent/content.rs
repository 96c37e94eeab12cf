//! The things that a script has the agent say and ask.

use dotcraft_wire::*;
use serde_json::Value;

use crate::Gate;

/// Splits text into deltas as a model might: a word, with the space after it.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(char::is_whitespace)
}

/// One agent message. A string converts into one that is streamed word by word.
///
/// ```
/// # use dotcraft_testkit::{Reply, Turn};
/// # use dotcraft_wire::MessagePhase;
/// let turn = Turn::new()
///     .say(Reply::new("Looking.").phase(MessagePhase::Commentary))
///     .say(Reply::whole("Still at it.").side())
///     .say(Reply::chunks(["Helo", " there."]).final_text("Hello there."));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reply {
    streamed: String,
    /// Where each delta ends in `streamed`.
    ends: Vec<usize>,
    final_text: Option<String>,
    phase: Option<MessagePhase>,
    delivery: Option<AgentDeliveryMode>,
}

impl Reply {
    /// A message that is streamed word by word.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self::chunks(words(text.as_ref()))
    }

    /// A message that is streamed in exactly these deltas. Empty ones are not sent.
    pub fn chunks(deltas: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let (mut streamed, mut ends) = (String::new(), Vec::new());
        for delta in deltas {
            streamed.push_str(delta.as_ref());
            ends.push(streamed.len());
        }
        Self {
            streamed,
            ends,
            final_text: None,
            phase: None,
            delivery: None,
        }
    }

    /// A message that arrives whole, without deltas.
    pub fn whole(text: impl Into<String>) -> Self {
        Self::new("").final_text(text)
    }

    /// Completes the message with this text, whatever its deltas said.
    pub fn final_text(self, text: impl Into<String>) -> Self {
        Self {
            final_text: Some(text.into()),
            ..self
        }
    }

    /// Gives the completed message a phase. Releases before 0.12.0 leave it out.
    pub fn phase(self, phase: MessagePhase) -> Self {
        Self {
            phase: Some(phase),
            ..self
        }
    }

    /// Makes it a side message, with `deliveryMode` `async`. 0.5.9 has none, and sends an
    /// ordinary message.
    pub fn side(self) -> Self {
        Self {
            delivery: Some(AgentDeliveryMode::Async),
            ..self
        }
    }

    pub(super) fn deltas(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len())
            .map(|n| &self.streamed[n.checked_sub(1).map_or(0, |n| self.ends[n])..self.ends[n]])
    }

    /// The deltas in which a model streams this message, or the reason why it cannot.
    pub(super) fn to_model_deltas(&self) -> Result<Vec<&str>, &'static str> {
        if self.phase.is_some() || self.delivery.is_some() {
            return Err("the server sets the phase and the delivery mode of a message");
        }
        match self.final_text.as_deref() {
            Some(text) if self.streamed.is_empty() => Ok(vec![text]),
            Some(text) if text != self.streamed => Err("the final text differs from the deltas"),
            _ => Ok(self.deltas().collect()),
        }
    }

    pub(super) fn empty_payload(&self) -> ItemPayload {
        let mut message = AgentMessagePayload::new("");
        message.delivery_mode = self.delivery.clone();
        message.into()
    }

    pub(super) fn finish(self, payload: &mut ItemPayload) {
        if let ItemPayload::AgentMessage(message) = payload {
            (message.phase, message.delivery_mode) = (self.phase, self.delivery);
            if let Some(text) = self.final_text {
                message.text = text;
            }
        }
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

/// A call of one of the application's tools. `(name, arguments)` converts into one.
///
/// ```
/// # use dotcraft_testkit::{ToolCall, Turn};
/// # use serde_json::json;
/// let turn = Turn::new().call(ToolCall::new("find", json!({ "id": 7 })).namespace("tickets"));
/// ```
///
/// # Routing
///
/// | | Up to 0.23.0 | 0.28.0 |
/// |---|---|---|
/// | A call goes to | The connection that last declared the tools | Every connection that follows the thread or has declared tools for it; the first result counts |
/// | A JSON-RPC error | Fails the call | Declines it; it fails when all have declined |
/// | A disconnect | Fails the call and the turn's later ones | The call waits, and a resume replays it; declining the replay leaves it pending |
/// | Declaring tools during a turn | The turn loses them | The turn keeps them |
/// | A fork | Has no tools | Inherits them, unless it declares its own |
/// | A schema | Needs `type` in each node, and `items` in each array | Is completed; unions and `$ref` are not validated |
/// | A member that is not in `properties` | Fails the call | Depends on `additionalProperties` |
///
/// Arguments are validated for types and required members only, so `enum` and `minimum` restrict
/// nothing. A tool that is named like a built-in one is accepted and never called.
///
/// An `approval` of kind `remoteResource` always prompts. `file` and `shell` prompt only if the target
/// is outside the thread's roots or the command contains `../`, and not if the target is omitted.
///
/// # Error codes
///
/// | Cause | The item's `errorCode` |
/// |---|---|
/// | The tool was not declared when the turn started | `tool_not_found`, in a `toolResult` |
/// | The turn has lost its tools | `dynamic_tool_disconnected` |
/// | The arguments violate the schema | `tool_input_invalid` |
/// | Its approval was declined | `tool_approval_rejected`, or `tool_access_denied` for a file |
/// | The client reported a failure | The client's own code |
/// | The client sent an error | `DynamicToolProtocolError`; on 0.28.0, `DynamicToolUnavailable` |
/// | The result was invalid or missing | `DynamicToolResultInvalid`, `DynamicToolDisconnected`, `DynamicToolTimeout`, `DynamicToolCancelled` |
#[derive(Clone, Debug)]
#[must_use]
pub struct ToolCall {
    pub(crate) namespace: Option<String>,
    pub(crate) name: String,
    pub(crate) arguments: Value,
    pub(super) in_declared_form: bool,
    pub(super) gate: Option<Gate>,
}

impl ToolCall {
    /// A call of the tool `name`.
    pub fn new(name: impl Into<String>, arguments: Value) -> Self {
        Self {
            namespace: None,
            name: name.into(),
            arguments,
            in_declared_form: false,
            gate: None,
        }
    }

    /// The call with which an agent hands in a run's typed output.
    pub(super) fn submit(value: Value) -> Self {
        Self::new("submit_result", serde_json::json!({ "result": value })).in_declared_form()
    }

    /// Converts the arguments from the JSON that serde writes to the forms that the tool declares,
    /// which is what a model would send. A `null` field is left out, a tuple becomes an object, and
    /// so on.
    ///
    /// ```
    /// # use dotcraft_testkit::{ToolCall, Turn};
    /// let arguments = serde_json::json!({ "place": ["a.rs", 7], "note": null });
    /// let turn = Turn::new().call(ToolCall::new("comment", arguments).in_declared_form());
    /// ```
    pub fn in_declared_form(self) -> Self {
        Self {
            in_declared_form: true,
            ..self
        }
    }

    /// Holds the call between the start of its item and its delivery, until `gate` is open.
    pub fn wait(self, gate: &Gate) -> Self {
        Self {
            gate: Some(gate.clone()),
            ..self
        }
    }

    /// Looks for the tool in a namespace.
    pub fn namespace(self, namespace: impl Into<String>) -> Self {
        Self {
            namespace: Some(namespace.into()),
            ..self
        }
    }
}

impl<N: Into<String>> From<(N, Value)> for ToolCall {
    fn from((name, arguments): (N, Value)) -> Self {
        Self::new(name, arguments)
    }
}

/// An operation for which the agent asks approval.
///
/// ```
/// # use dotcraft_testkit::{Approval, Turn};
/// let turn = Turn::new()
///     .ask_approval(Approval::shell("cargo test").scope_key("cargo"))
///     .ask_approval(Approval::file("write", "/etc/hosts").reason("To add a host."))
///     .ask_approval(Approval::new("remoteResource", "delete", "ticket 7"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Approval {
    pub(crate) kind: ApprovalType,
    pub(crate) operation: String,
    pub(crate) target: String,
    pub(crate) reason: String,
    pub(crate) scope_key: String,
    /// The tool call that needs it.
    pub(crate) call_id: Option<String>,
    pub(crate) shell: Option<ApprovalShellDetails>,
}

impl Approval {
    /// An approval of any type.
    pub fn new(
        kind: impl Into<ApprovalType>,
        operation: impl Into<String>,
        target: impl Into<String>,
    ) -> Self {
        let (kind, operation, target) = (kind.into(), operation.into(), target.into());
        let reason = format!("The agent asks for approval: {operation} ({target})");
        Self {
            scope_key: format!("{kind}:{operation}:{target}"),
            kind,
            operation,
            target,
            reason,
            call_id: None,
            shell: None,
        }
    }

    /// The approval that the server asks for before it runs a command outside the workspace.
    pub(super) fn outside_workspace(command: &str, directory: &str) -> Self {
        let reason = "Working directory is outside the workspace boundary.".to_owned();
        let prefix = command.split_whitespace().map(str::to_owned).collect();
        let details = ApprovalShellDetails::new(vec![reason], vec![prefix], false);
        Self {
            shell: Some(details),
            ..Self::new(ApprovalType::Shell, command, directory)
        }
    }

    /// Running a shell command, which is the approval's `operation`, in the working directory.
    pub fn shell(command: impl Into<String>) -> Self {
        Self::new(ApprovalType::Shell, command, ".")
    }

    /// A file operation: `read`, `write`, `edit` or `list`.
    pub fn file(operation: impl Into<String>, path: impl Into<String>) -> Self {
        Self::new(ApprovalType::File, operation, path)
    }

    /// Sets the explanation for the user.
    pub fn reason(self, reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            ..self
        }
    }

    /// Sets what `acceptForSession` and `acceptAlways` cover. By default that is the same type,
    /// operation and target.
    pub fn scope_key(self, key: impl Into<String>) -> Self {
        Self {
            scope_key: key.into(),
            ..self
        }
    }
}

/// A question for the user.
///
/// ```
/// # use dotcraft_testkit::{Question, Turn};
/// let turn = Turn::new()
///     .ask(Question::new("db", "Which database?").options(["SQLite", "Postgres"]))
///     .ask(Question::new("password", "What is its password?").secret());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Question(pub(super) UserInputQuestion);

impl Question {
    /// A question that takes free text. The application's answer is keyed by `id`.
    pub fn new(id: impl Into<String>, question: impl Into<String>) -> Self {
        let id = id.into();
        Self(
            UserInputQuestion::builder()
                .header(id.clone())
                .id(id)
                .is_other(true)
                .is_secret(false)
                .options(Vec::new())
                .question(question.into())
                .build(),
        )
    }

    /// Offers these answers.
    pub fn options(mut self, labels: impl IntoIterator<Item: Into<String>>) -> Self {
        self.0.options = labels
            .into_iter()
            .map(|label| {
                UserInputOption::builder()
                    .description("")
                    .label(label.into())
                    .build()
            })
            .collect();
        self
    }

    /// Marks the answer as a secret.
    pub fn secret(mut self) -> Self {
        self.0.is_secret = true;
        self
    }
}

impl From<UserInputQuestion> for Question {
    fn from(question: UserInputQuestion) -> Self {
        Self(question)
    }
}

/// A thread's plan.
///
/// ```
/// # use dotcraft_testkit::{Plan, Turn};
/// # use dotcraft_wire::TodoStatus;
/// let plan = Plan::new("Release")
///     .todo("Run the tests", TodoStatus::Completed)
///     .todo("Tag the commit", TodoStatus::Pending);
/// let turn = Turn::new().update_plan(plan);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Plan(pub(super) SessionPlan);

impl Plan {
    /// A plan without steps.
    pub fn new(title: impl Into<String>) -> Self {
        Self(
            SessionPlan::builder()
                .content("")
                .overview("")
                .title(title.into())
                .todos(Vec::new())
                .build(),
        )
    }

    /// Adds a step.
    pub fn todo(mut self, content: impl Into<String>, status: TodoStatus) -> Self {
        let id = format!("todo_{}", self.0.todos.len() + 1);
        self.0.todos.push(
            SessionPlanTodo::builder()
                .content(content.into())
                .id(id)
                .priority(TodoPriority::Medium)
                .status(status)
                .build(),
        );
        self
    }
}

impl From<SessionPlan> for Plan {
    fn from(plan: SessionPlan) -> Self {
        Self(plan)
    }
}
