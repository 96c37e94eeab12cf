//! Small messages that decode to much. Each case must end within the stated limits.

use std::{error::Error as _, future::pending, iter};

use dotcraft_client::{Client, Error, ErrorKind, Thread, Tool, transport::Frame};
use dotcraft_testkit::{Gate, On, Release, Turn};
use dotcraft_wire::methods::TurnStart;
use futures_util::{FutureExt, future::join_all};
use serde_json::{Value, json};

use super::Scale;

const MIB: u64 = 1 << 20;

/// An array that takes about this many MiB once decoded, which is 90 times its length.
fn rows(mib: usize) -> String {
    format!("[{}]", vec![r#"{"a":1}"#; mib * 1490].join(","))
}

fn item(turn: &str, id: usize, kind: &str, payload: &str) -> String {
    format!(
        r#"{{"id":"item_{id}","turnId":"{turn}","type":"{kind}","status":"completed",
        "createdAt":"2026-01-01T00:00:00Z","completedAt":"2026-01-01T00:00:01Z",
        "payloadKind":"{kind}","payload":{payload}}}"#
    )
}

fn notification(method: &str, params: &str) -> Frame {
    format!(r#"{{"method":"{method}","params":{params}}}"#).into()
}

/// The result of a tool, in the thread's first turn.
fn tool_result(thread: &Thread, id: usize, content: &str) -> Frame {
    let payload = format!(
        r#"{{"callId":"c","providerFlatName":"t","toolName":"t","result":"","success":true,
        "structuredContent":{content}}}"#
    );
    let (thread, item) = (thread.id(), item("turn_001", id, "toolResult", &payload));
    let params = format!(r#"{{"threadId":"{thread}","turnId":"turn_001","item":{item}}}"#);
    notification("item/completed", &params)
}

#[track_caller]
fn assert_names(error: &Error, kind: ErrorKind, limit: &str) {
    let causes = iter::successors(error.source(), |&it| it.source());
    let text = causes.fold(error.to_string(), |text, it| format!("{text}: {it}"));
    assert_eq!(error.kind(), kind, "{text}");
    assert!(text.contains(limit), "{text}");
}

impl Scale {
    /// With a thread whose turns say nothing and never end.
    fn with_thread() -> (Self, Thread) {
        let scale = Self::new(Release::default());
        scale.fake.script_by_default(Turn::new().hang());
        let thread = scale.client.threads().start().into_future();
        let thread = scale.runtime.block_on(thread).unwrap();
        (scale, thread)
    }

    /// Returns once the client has read the frame.
    async fn send(&self, frame: Frame) {
        self.fake.send_raw(frame);
        self.client.call_raw("test/echo", json!({})).await.unwrap();
    }

    /// The connection has to outlive the work, which may hold this many MiB at most.
    fn assert_within(&self, mib: u64, work: impl Future<Output = ()>) {
        let peak = self.weigh(work).bytes_max / MIB;
        assert!(peak <= mib, "{peak} MiB were held");
        assert_eq!(self.fake.connection_attempts(), 1);
    }
}

#[test]
fn a_notification_past_the_limit_fails_its_run_and_is_never_decoded() {
    let (scale, thread) = Scale::with_thread();
    let frame = tool_result(&thread, 9, &rows(300));

    scale.assert_within(40, async {
        let mut all = scale.client.raw_notifications();
        let run = thread.run("Go.").start().await.unwrap();
        scale.send(frame).await;
        scale.client.call_raw("test/echo", json!({})).await.unwrap();
        let outcome = run.into_future().now_or_never();
        let error = outcome.expect("the run goes on").unwrap_err();
        assert_names(&error, ErrorKind::Decode, "limit of 256 MiB");
        let error = loop {
            if let Err(error) = all.try_next().await {
                break error;
            }
        };
        assert_names(&error, ErrorKind::Decode, "limit of 256 MiB");
    });
}

#[test]
fn a_result_past_the_limit_fails_its_call() {
    let scale = Scale::new(Release::default());
    let rows = |_| Ok(Value::from_iter([("rows", vec![json!({}); 400_000])]));
    scale.fake.stub_raw("test/rows", rows);

    scale.assert_within(40, async {
        let outcome = scale.client.call_raw("test/rows", json!({})).await;
        let error = outcome.map(drop).unwrap_err();
        assert_names(&error, ErrorKind::Decode, "limit of 256 MiB");
    });
}

#[test]
fn a_backlog_is_weighed_as_decoded() {
    let (scale, thread) = Scale::with_thread();
    let frame = tool_result(&thread, 9, &rows(16));

    scale.assert_within(320, async {
        let mut stalled = thread.subscribe().await.unwrap();
        for _ in 0..30 {
            scale.send(frame.clone()).await;
        }
        for _ in 0..30 {
            if let Err(error) = stalled.try_next().await {
                return assert_names(&error, ErrorKind::Lagged, "268435456 bytes");
            }
        }
        panic!("the stream has held it all");
    });
}

#[test]
fn many_stalled_streams_share_one_limit_and_a_stream_that_keeps_up_goes_on() {
    let builder = Client::builder("scale").max_backlog(8 << 20);
    let scale = Scale::with_client(Release::default(), builder);
    let thread = scale
        .runtime
        .block_on(scale.client.threads().start())
        .unwrap();
    let (large, small) = (
        tool_result(&thread, 9, &rows(2)),
        tool_result(&thread, 9, "1"),
    );

    scale.assert_within(40, async {
        let stalled = join_all((0..40).map(|_| thread.subscribe().into_future())).await;
        for _ in 0..3 {
            scale.send(large.clone()).await;
        }
        let mut lively = thread.subscribe().await.unwrap();
        scale.send(small).await;
        assert!(lively.try_next().await.unwrap().is_some());

        let last = stalled
            .into_iter()
            .next_back()
            .unwrap()
            .unwrap()
            .try_next()
            .await;
        assert_names(
            &last.map(drop).unwrap_err(),
            ErrorKind::Lagged,
            "25165824 bytes",
        );
    });
}

#[test]
fn a_run_stops_gathering_at_the_limit() {
    let (scale, thread) = Scale::with_thread();
    let content = rows(32);

    scale.assert_within(640, async {
        let run = thread.run("Go.").start().await.unwrap();
        for id in 10..32 {
            scale.send(tool_result(&thread, id, &content)).await;
        }
        let outcome = run.into_future().now_or_never();
        let error = outcome.expect("the run goes on").unwrap_err();
        assert_names(&error, ErrorKind::TooLarge, "limit of 512 MiB");
    });
}

#[test]
fn a_view_stops_gathering_at_the_limit() {
    let (scale, thread) = Scale::with_thread();
    let content = rows(32);

    scale.assert_within(640, async {
        let mut view = thread.view().await.unwrap();
        for id in 10..32 {
            scale.send(tool_result(&thread, id, &content)).await;
            if let Err(error) = view.changed().await {
                return assert_names(&error, ErrorKind::TooLarge, "limit of 512 MiB");
            }
        }
        panic!("the view has held it all");
    });
}

/// Starts a turn of a thread with a tool that takes any JSON and never returns.
async fn thread_with_a_tool(scale: &Scale) -> Thread {
    let hold = async |arguments: Value, _| {
        pending::<()>().await;
        Ok::<_, dotcraft_client::ToolError>(arguments.to_string())
    };
    let tool = Tool::with_schema("hold", "Holds.", json!({"type": "object"}), hold);
    scale.fake.script(Turn::new().hang());
    scale.client.threads().start().tool(tool).await.unwrap()
}

fn tool_call(thread: &Thread, id: usize, arguments: &str) -> Frame {
    let thread = thread.id();
    let params = format!(
        r#"{{"threadId":"{thread}","turnId":"turn_001","callId":"c{id}","tool":"hold",
        "arguments":{arguments}}}"#
    );
    format!(r#"{{"id":"r{id}","method":"item/tool/call","params":{params}}}"#).into()
}

#[test]
fn tool_arguments_past_the_limit_fail_their_run() {
    let scale = Scale::new(Release::default());
    let arguments = format!(r#"{{"rows":{}}}"#, rows(300));

    scale.assert_within(40, async {
        let thread = thread_with_a_tool(&scale).await;
        let run = thread.run("Go.").start().await.unwrap();
        scale.send(tool_call(&thread, 1, &arguments)).await;
        scale.client.call_raw("test/echo", json!({})).await.unwrap();
        let outcome = run.into_future().now_or_never();
        let error = outcome.expect("the run goes on").unwrap_err();
        assert_names(&error, ErrorKind::Decode, "limit of 256 MiB");
    });
}

#[test]
fn json_text_in_a_tools_arguments_is_weighed_before_it_is_parsed() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Arguments {
        value: Value,
    }
    let scale = Scale::new(Release::V0_23_0);
    let echo = Tool::new("echo", "Echoes.", async |it: Arguments, _| {
        Ok(it.value.is_array().to_string())
    });
    let call = Turn::new().call_tool("echo", json!({ "value": rows(300) }));
    scale.fake.script(call.say_answer());

    scale.assert_within(40, async {
        let thread = scale.client.threads().start().tool(echo).await.unwrap();
        let reply = thread.run("Go.").await.unwrap();
        assert!(
            reply.text().contains("limit of 256 MiB"),
            "{}",
            reply.text()
        );
    });
}

#[test]
fn events_that_come_before_the_answer_to_a_start_count_for_its_run() {
    let (scale, thread) = Scale::with_thread();
    let (content, never) = (rows(32), Gate::new());
    let start = scale.fake.fault(On::request::<TurnStart>().hold(&never));

    scale.assert_within(640, async {
        let (outcome, ()) = tokio::join!(thread.run("Go."), async {
            start.triggered().await;
            for id in 10..28 {
                scale.send(tool_result(&thread, id, &content)).await;
            }
        });
        assert_names(
            &outcome.unwrap_err(),
            ErrorKind::TooLarge,
            "limit of 512 MiB",
        );
    });
}

#[test]
fn requests_that_wait_for_their_handlers_are_refused_at_the_limit() {
    let scale = Scale::new(Release::default());
    let arguments = format!(r#"{{"rows":{}}}"#, rows(32));

    scale.assert_within(640, async {
        let thread = thread_with_a_tool(&scale).await;
        let _run = thread.run("Go.").start().await.unwrap();
        for id in 0..22 {
            scale.send(tool_call(&thread, id, &arguments)).await;
        }
    });

    let names_it = |it: &dotcraft_testkit::Message| {
        let text = String::from_utf8_lossy(it.frame());
        text.contains(r#""id":"r21""#) && text.contains("limit of 512 MiB")
    };
    assert!(scale.fake.received_messages().iter().any(names_it));
}

/// Ends a run with a turn of these messages, and returns the length of the reply.
fn length_of_reply(count: usize, text: &str) -> usize {
    let (scale, thread) = Scale::with_thread();
    let payload = format!(r#"{{"text":"{text}"}}"#);
    let items = Vec::from_iter((0..count).map(|id| item("turn_001", id, "agentMessage", &payload)));
    let (id, items) = (thread.id(), items.join(","));
    let turn = format!(
        r#"{{"turn":{{"id":"turn_001","threadId":"{id}","status":"completed",
        "startedAt":"2026-01-01T00:00:00Z","items":[{items}]}}}}"#
    );
    let mut length = 0;
    scale.assert_within(640, async {
        let run = thread.run("Go.").stream().await.unwrap();
        scale.fake.send_raw(notification("turn/completed", &turn));
        length = run.await.unwrap().text().len();
    });
    length
}

#[test]
#[ignore = "takes a minute without optimization"]
fn a_huge_text_and_a_huge_turn_are_within_the_limits() {
    assert_eq!(length_of_reply(1, &"x".repeat(100 << 20)), 100 << 20);
    assert_eq!(length_of_reply(300_000, "x"), 300_000 * 3 - 2);
}
