//! Items, with the members and the member order of the real server. Text arguments are already escaped.

pub(super) const CREATED_AT: &str = "2027-01-09T10:15:42.1234567+00:00";
const COMPLETED_AT: &str = "2027-01-09T10:15:47.7654321+00:00";

pub(super) const COMMAND: &str = "cargo test --workspace";

pub(super) struct Item {
    pub(super) number: usize,
    kind: &'static str,
    /// The members of the payload in `item/started`, if they differ from `payload`.
    initial_payload: Option<String>,
    /// The members of the payload.
    payload: String,
}

impl Item {
    fn new(number: usize, kind: &'static str, payload: String) -> Self {
        Self {
            number,
            kind,
            initial_payload: None,
            payload,
        }
    }

    fn with_initial_payload(self, payload: impl Into<String>) -> Self {
        Self {
            initial_payload: Some(payload.into()),
            ..self
        }
    }

    pub(super) fn user_message(message_id: &str) -> Self {
        let text = r#""text":"Fix the failing test.""#;
        let parts = format!(r#"[{{"type":"text",{text}}}]"#);
        let payload = format!(
            r#""clientUserMessageId":"{message_id}",{text},"nativeInputParts":{parts},"materializedInputParts":{parts},"channelName":"api""#
        );
        Self::new(1, "userMessage", payload)
    }

    fn message(number: usize, kind: &'static str, text: &str) -> Self {
        Self::new(number, kind, format!(r#""text":"{text}""#)).with_initial_payload(r#""text":"""#)
    }

    pub(super) fn agent_message(number: usize, text: &str) -> Self {
        Self::message(number, "agentMessage", text)
    }

    pub(super) fn reasoning(number: usize, text: &str) -> Self {
        Self::message(number, "reasoningContent", text)
    }

    pub(super) fn with_phase(mut self, phase: &str) -> Self {
        self.payload += &format!(r#","phase":"{phase}""#);
        self
    }

    /// A call of the built-in tool that runs [`COMMAND`].
    pub(super) fn tool_call(number: usize) -> Self {
        let call_id = format_call_id(number);
        let payload = format!(r#"{EXEC_TOOL},"arguments":{{"command":"{COMMAND}"}},{call_id}"#);
        Self::new(number, "toolCall", payload)
            .with_initial_payload(format!("{EXEC_TOOL},{call_id}"))
    }

    pub(super) fn command_execution(number: usize, call_number: usize, output: &str) -> Self {
        let head =
            format!(r#""command":"{COMMAND}","workingDirectory":"/work/app","source":"host""#);
        let (call_id, length) = (format_call_id(call_number), output.len());
        let payload = format!(
            r#"{head},"status":"completed","aggregatedOutput":"{output}","sessionId":"term_{number:012x}","outputPath":"/work/app/.craft/terminals/term_{number:012x}.log","originalOutputChars":{length},"truncated":false,"exitCode":0,"durationMs":201,{call_id}"#
        );
        Self::new(number, "commandExecution", payload).with_initial_payload(format!(
            r#"{head},"status":"inProgress","aggregatedOutput":"",{call_id}"#
        ))
    }

    pub(super) fn tool_result(number: usize, call_number: usize, text: &str) -> Self {
        let call_id = format_call_id(call_number);
        let payload = format!(
            r#"{call_id},{EXEC_TOOL},"durationMs":238,"result":"{text}","contentItems":[{{"type":"text","text":"{text}"}}],"success":true"#
        );
        Self::new(number, "toolResult", payload)
    }

    pub(super) fn dynamic_tool_call(number: usize) -> Self {
        let head = format!(
            r#""toolName":"read_file","providerFlatName":"read_file","toolDefinitionId":"RuntimeDynamic:thread:read_file","runtimeBindingId":"dynamic:read_file","bindingRevision":1,"snapshotRevision":1,"source":{{"kind":"RuntimeDynamic","sourceId":"thread","origin":"thread","sourceToolId":"read_file"}},{},"arguments":{{"path":"src/config.rs"}}"#,
            format_call_id(number)
        );
        let payload = format!(
            r#"{head},"status":"completed","durationMs":56,"contentItems":[{{"type":"text","text":"src/config.rs"}}],"success":true"#
        );
        Self::new(number, "dynamicToolCall", payload)
            .with_initial_payload(format!(r#"{head},"status":"inProgress""#))
    }

    pub(super) fn approval_request(number: usize) -> Self {
        Self::new(number, "approvalRequest", format_approval(number))
    }

    pub(super) fn approval_response(number: usize) -> Self {
        let request = number - 1;
        let payload =
            format!(r#""requestId":"approval_{request}","approved":true,"decision":"accept""#);
        Self::new(number, "approvalResponse", payload)
    }

    pub(super) fn to_json(&self, turn_id: &str, is_completed: bool) -> String {
        let Self { number, kind, .. } = self;
        let initial_payload = self.initial_payload.as_ref().filter(|_| !is_completed);
        let payload = initial_payload.unwrap_or(&self.payload);
        let (status, end) = format_progress(is_completed, "started");
        format!(
            r#"{{"id":"item_{number:03}","turnId":"{turn_id}","type":"{kind}","status":"{status}","createdAt":"{CREATED_AT}"{end},"payloadKind":"{kind}","payload":{{{payload}}}}}"#
        )
    }
}

const EXEC_TOOL: &str = r#""toolName":"Exec","providerFlatName":"Exec","toolDefinitionId":"CoreNative:core-native:Exec","runtimeBindingId":"native:core-native:Exec:1","bindingRevision":1,"snapshotRevision":1,"source":{"kind":"CoreNative","sourceId":"core-native","origin":"native","sourceToolId":"Exec"},"presentation":{"presentationId":"core.shell","options":{"operation":"exec"}}"#;

/// Returns a `status`, and the `completedAt` member if there is one.
pub(super) fn format_progress(
    is_completed: bool,
    open_status: &'static str,
) -> (&'static str, String) {
    match is_completed {
        true => ("completed", format!(r#","completedAt":"{COMPLETED_AT}""#)),
        false => (open_status, String::new()),
    }
}

pub(super) fn format_call_id(number: usize) -> String {
    format!(r#""callId":"call_{number:024x}""#)
}

pub(super) fn format_approval(number: usize) -> String {
    format!(
        r#""requestId":"approval_{number}","approvalType":"shell","operation":"cargo test","target":"/work/app","scopeKey":"shell:cargo","reason":"Run the tests.""#
    )
}
