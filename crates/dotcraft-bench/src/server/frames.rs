//! Messages, with the members and the member order of the real server. Text arguments are already
//! escaped.

use super::item::{CREATED_AT, Item, format_approval, format_call_id, format_progress};
use crate::job::Release;

pub(super) const EMPTY_PAGE: &str = r#"{"data":[],"nextCursor":null}"#;
pub(super) const STEERED: &str = r#"{"turnId":"turn_001"}"#;

/// The value of a server's members that 0.9.9 does not have.
fn if_new(release: Release, members: &str) -> &str {
    match release {
        Release::Old => "",
        Release::New => members,
    }
}

pub(crate) fn thread_id(index: usize) -> String {
    let scrambled = index.wrapping_mul(0x9e_3779) & 0xff_ffff;
    format!("thread_20270109_{scrambled:06x}")
}

pub(super) fn response<'a>(id: &'a str, result: &'a str) -> [&'a str; 5] {
    let head = r#"{"jsonrpc":"2.0","id":"#;
    [head, id, r#","result":"#, result, "}"]
}

fn notification(method: &str, params: &str) -> String {
    format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{params}}}"#)
}

pub(super) fn initialize_result(release: Release) -> String {
    let version = release.version();
    let subscriptions = match release {
        Release::Old => r#""threadSubscriptions":true,"#,
        Release::New => "",
    };
    format!(
        r#"{{"serverInfo":{{"name":"dotcraft","version":"{version}","protocolVersion":"1"}},"capabilities":{{"threadManagement":true,{subscriptions}"dynamicToolRebind":true,"approvalFlow":true}}}}"#
    )
}

fn context_usage(release: Release, tokens: usize) -> String {
    let window = if_new(release, r#""autoContextWindow":236000,"#);
    let percent_left = 1.0 - tokens as f64 / 236_000.0;
    format!(
        r#""contextUsage":{{"autoCompactThreshold":223000,{window}"contextWindow":236000,"errorThreshold":213000,"isEstimate":false,"percentLeft":{percent_left},"tokens":{tokens},"warningThreshold":203000}}"#
    )
}

fn runtime(release: Release, running_turn: Option<&str>) -> String {
    let is_running = running_turn.is_some();
    let turn = running_turn.map_or_default(|id| {
        format!(r#""activeTurnId":"{id}","activeTurnStartedAt":"{CREATED_AT}","#)
    });
    let background = if_new(release, r#""hasBackgroundWork":false,"queuePaused":false,"#);
    format!(
        r#""runtime":{{{turn}"busy":{is_running},{background}"running":{is_running},"waitingOnApproval":false,"waitingOnInput":false,"waitingOnPlanConfirmation":false}}"#
    )
}

pub(super) fn thread_result(release: Release, id: &str) -> String {
    let attachment = if_new(release, r#""attachedToThreadId":null,"#);
    let (runtime, usage) = (runtime(release, None), context_usage(release, 0));
    format!(
        r#"{{"thread":{{"id":"{id}","sessionId":"{id}","workspacePath":"/work/app","cwd":"/work/app","runtimeWorkspaceRoots":["/work/app"],"effectiveWorkspacePath":"/work/app","path":"/work/app/.craft/threads/active/{id}.jsonl",{attachment}"ephemeral":false,"worktree":null,"gitInfo":null,"userId":"local-user","originChannel":"sdk","status":"active","source":{{"kind":"user"}},"createdAt":"{CREATED_AT}","lastActiveAt":"{CREATED_AT}","historyMode":"server","configuration":{{"approvalPolicy":"default","mode":"agent","model":"model-1","overrideBasePrompt":false,"providerId":"provider","reasoning":{{"effort":"medium","enabled":false,"output":"full"}},"speed":"standard","useToolProfileOnly":false}},"metadata":{{}},{runtime},"queuedInputs":[],{usage}}}}}"#
    )
}

pub(super) fn rows(items: &[Item]) -> String {
    let row = |item: &Item| {
        let item = item.to_json("turn_001", true);
        format!(r#"{{"turnId":"turn_001","item":{item}}}"#)
    };
    items.iter().map(row).collect::<Vec<_>>().join(",")
}

pub(super) fn cursor(pages_left: usize) -> String {
    match pages_left {
        0 => "null".into(),
        _ => format!(r#""eyJhZnRlciI6{pages_left:08}""#),
    }
}

pub(super) fn page<'a>(id: &'a str, rows: &'a str, cursor: &'a str) -> Vec<&'a str> {
    let mut parts = response(id, "").to_vec();
    parts.splice(
        3..4,
        [r#"{"data":["#, rows, r#"],"nextCursor":"#, cursor, "}"],
    );
    parts
}

/// What a delta appends to.
#[derive(Clone, Copy)]
pub(super) enum DeltaKind {
    Message,
    Reasoning,
    Arguments,
    Output,
}

/// The messages of one turn.
pub(super) struct Turn {
    release: Release,
    thread_id: String,
    id: String,
}

impl Turn {
    pub(super) fn new(release: Release, thread_id: String, index: usize) -> Self {
        Self {
            release,
            thread_id,
            id: format!("turn_{:03}", index + 1),
        }
    }

    fn ids(&self) -> String {
        format!(r#""threadId":"{}","turnId":"{}""#, self.thread_id, self.id)
    }

    /// Both the result of `turn/start` and the params of the turn's notifications.
    pub(super) fn to_json(&self, is_completed: bool, items: &[Item]) -> String {
        let Self { thread_id, id, .. } = self;
        let (status, mut end) = format_progress(is_completed, "running");
        if is_completed {
            end += r#","tokenUsage":{"cacheHitRate":0,"cacheWriteInputTokens":0,"cachedInputTokens":0,"freshInputTokens":300,"inputTokens":300,"llmCallCount":3,"nonCachedInputTokens":300,"outputTokens":30,"reasoningOutputTokens":0,"totalTokens":330}"#;
        }
        let root =
            format!(r#""turnTrigger":"user","rootThreadId":"{thread_id}","rootTurnId":"{id}","#);
        let root = if_new(self.release, &root);
        let items: Vec<_> = items.iter().map(|item| item.to_json(id, true)).collect();
        format!(
            r#"{{"turn":{{"id":"{id}","threadId":"{thread_id}","status":"{status}","startedAt":"{CREATED_AT}"{end},"originChannel":"api","initiator":{{"channelName":"api","userId":"local"}},{root}"items":[{}]}}}}"#,
            items.join(",")
        )
    }

    /// What follows the response to `turn/start`, by which a client knows that the turn is its own.
    pub(super) fn opening(&self, message_id: &str) -> [String; 4] {
        let message = [Item::user_message(message_id)];
        [
            self.status_changed(true),
            notification("turn/started", &self.to_json(false, &message)),
            self.item_started(&message[0]),
            self.item_completed(&message[0]),
        ]
    }

    pub(super) fn completed(&self, mut items: Vec<Item>) -> String {
        items.insert(0, Item::user_message("0123456789abcdef0123456789abcdef"));
        notification("turn/completed", &self.to_json(true, &items))
    }

    pub(super) fn status_changed(&self, is_running: bool) -> String {
        let runtime = runtime(self.release, is_running.then_some(&self.id));
        let params = format!(r#"{{{runtime},"threadId":"{}"}}"#, self.thread_id);
        notification("thread/status/changed", &params)
    }

    pub(super) fn read_state_changed(&self) -> String {
        let Self { thread_id, id, .. } = self;
        let params = format!(
            r#"{{"threadId":"{thread_id}","readState":{{"firstUnread":{{"type":"turn","turnId":"{id}"}},"revision":"1613666c8ef24b029f4292836dbd7e5e"}}}}"#
        );
        notification("thread/readState/changed", &params)
    }

    /// What the server reports after the turn's model call with the number `call_count`.
    pub(super) fn usage(&self, call_count: usize) -> [String; 2] {
        let Self { thread_id, id, .. } = self;
        let (input, output) = (100 * call_count, 10 * call_count);
        let context = context_usage(self.release, input + output);
        let delta = format!(
            r#"{{"cacheWriteInputTokens":0,"cachedInputTokens":0,"contextInputTokens":100,{context},"freshInputTokens":100,"inputTokens":100,"llmCallDelta":1,"outputTokens":10,"reasoningOutputTokens":0,"requestTiming":{{"firstOutputLatencyMs":97.758,"generationMs":40.5028}},"threadId":"{thread_id}","totalInputTokens":{input},"totalOutputTokens":{output},"turnId":"{id}","turnInputTokens":{input},"turnLlmCalls":{call_count},"turnOutputTokens":{output}}}"#
        );
        let [last, total] = [(100, 10), (input, output)].map(|(input, output)| {
            format!(
                r#"{{"cacheWriteInputTokens":0,"cachedInputTokens":0,"inputTokens":{input},"outputTokens":{output},"reasoningOutputTokens":0,"totalTokens":{}}}"#,
                input + output
            )
        });
        let totals = format!(
            r#"{{"threadId":"{thread_id}","tokenUsage":{{"last":{last},"modelContextWindow":236000,"total":{total}}},"turnId":"{id}"}}"#
        );
        [
            notification("item/usage/delta", &delta),
            notification("thread/tokenUsage/updated", &totals),
        ]
    }

    fn item(&self, method: &str, item: &Item, is_completed: bool) -> String {
        let item = item.to_json(&self.id, is_completed);
        notification(method, &format!(r#"{{{},"item":{item}}}"#, self.ids()))
    }

    pub(super) fn item_started(&self, item: &Item) -> String {
        self.item("item/started", item, false)
    }

    pub(super) fn item_completed(&self, item: &Item) -> String {
        self.item("item/completed", item, true)
    }

    pub(super) fn approval_resolved(&self, item: &Item) -> String {
        self.item("item/approval/resolved", item, true)
    }

    pub(super) fn delta(&self, kind: DeltaKind, item: usize, text: &str) -> String {
        let (method, members) = match kind {
            DeltaKind::Message => ("item/agentMessage/delta", r#""deltaKind":"agentMessage","#),
            DeltaKind::Reasoning => ("item/reasoning/delta", r#""deltaKind":"reasoningContent","#),
            DeltaKind::Arguments => (
                "item/toolCall/argumentsDelta",
                &*format!(
                    r#""deltaKind":"toolCallArguments","toolName":"Exec",{},"#,
                    format_call_id(item)
                ),
            ),
            DeltaKind::Output => ("item/commandExecution/outputDelta", ""),
        };
        let ids = self.ids();
        let params = format!(r#"{{{ids},"itemId":"item_{item:03}",{members}"delta":"{text}"}}"#);
        notification(method, &params)
    }

    fn request(&self, id: usize, method: &str, members: &str) -> String {
        let ids = self.ids();
        format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{{{ids},{members}}}}}"#)
    }

    pub(super) fn call_tool(&self, item: usize) -> String {
        let call_id = format_call_id(item);
        let members =
            format!(r#"{call_id},"tool":"read_file","arguments":{{"path":"src/config.rs"}}"#);
        self.request(item, "item/tool/call", &members)
    }

    pub(super) fn ask_approval(&self, item: usize) -> String {
        let members = format!(r#""itemId":"item_{item:03}",{}"#, format_approval(item));
        self.request(item, "item/approval/request", &members)
    }
}
