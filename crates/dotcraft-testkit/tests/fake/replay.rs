//! Replay, as a client that reads and writes plain JSON sees it.

use std::{env, fs, path::Path, process::Stdio, time::Duration};

use dotcraft_testkit::{Release, Replay};
use dotcraft_transport::{Lines, MemoryTransport, Transport};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    binary::{printed_url, program},
    websocket::dial,
};

/// Its first connection is lost after the response on line 4.
const RECORDING: &str = r#"{"dotcraftRecording":1}
{"connection":1,"elapsedMs":0,"event":"opened"}
{"connection":1,"elapsedMs":0,"event":"sent","message":{"id":1,"method":"turn/start","params":{"clientUserMessageId":"m-1","input":"Go.","note":"key=[redacted];"}}}
{"connection":1,"elapsedMs":5000,"event":"received","message":{"id":1,"result":{"clientUserMessageId":"m-1","text":"m-1"}}}
{"connection":1,"elapsedMs":5000,"event":"closed","by":"server"}
{"connection":2,"elapsedMs":6000,"event":"opened"}
{"connection":2,"elapsedMs":6000,"event":"received","message":{"id":1,"method":"item/approval/request","params":{"clientUserMessageId":"m-1"}}}
{"connection":2,"elapsedMs":6000,"event":"sent","message":{"id":1,"result":{"decision":"accept"}}}
{"connection":2,"elapsedMs":6000,"event":"closed"}
"#;

fn create_replay() -> Replay {
    Replay::from_reader(RECORDING.as_bytes()).unwrap()
}

fn create_request(input: &str) -> Value {
    json!({ "id": "a", "method": "turn/start", "params": { "clientUserMessageId": "live", "input": input, "note": "key=sesame;", "model": null } })
}

async fn receive_message(transport: &mut impl Transport) -> Value {
    serde_json::from_slice(&transport.next().await.unwrap().unwrap()).unwrap()
}

async fn call_method(transport: &mut impl Transport, request: Value) -> Value {
    transport.send(request.to_string().into()).await.unwrap();
    receive_message(transport).await
}

/// Plays the client's side of [`RECORDING`].
async fn play_client<T: Transport>(connect: impl AsyncFn() -> T, decision: &str) {
    let mut first = connect().await;
    let response = call_method(&mut first, create_request("Go.")).await;
    assert_eq!(
        response,
        json!({ "id": "a", "result": { "clientUserMessageId": "live", "text": "m-1" } })
    );
    assert!(first.next().await.is_none_or(|it| it.is_err()));
    drop(first);

    let mut second = connect().await;
    assert_eq!(
        receive_message(&mut second).await["params"]["clientUserMessageId"],
        "live"
    );
    let response = json!({ "id": 1, "result": { "decision": decision } });
    second.send(response.to_string().into()).await.unwrap();
    let _ = second.close().await;
}

async fn connect(replay: &Replay) -> MemoryTransport {
    replay.connector()().await.unwrap()
}

#[tokio::test(start_paused = true)]
async fn ids_are_mapped_across_a_reconnection_and_delays_are_kept_on_request() {
    for (replay, seconds) in [(create_replay(), 0), (create_replay().keep_delays(), 5)] {
        let start = Instant::now();

        play_client(async || connect(&replay).await, "accept").await;

        assert!(replay.connector()().await.is_err());
        replay.finish().await.unwrap();
        assert_eq!(start.elapsed().as_secs(), seconds);
    }
}

#[tokio::test]
async fn a_divergence_has_the_line_and_both_values_and_fails_the_request() {
    let replay = create_replay();

    let response = call_method(&mut connect(&replay).await, create_request("Stop.")).await;

    let expected =
        "line 3, connection 1: turn/start params.input\n  expected: \"Go.\"\n  actual:   \"Stop.\"";
    assert!(
        response["error"]["message"]
            .as_str()
            .unwrap()
            .ends_with(expected),
        "{response}"
    );
    assert_eq!(replay.verify().unwrap_err().to_string(), expected);
}

#[tokio::test]
async fn an_ignored_member_may_differ() {
    let replay = create_replay().ignore("decision");
    play_client(async || connect(&replay).await, "decline").await;
    replay.finish().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_message_that_never_comes_is_a_divergence_and_not_a_hang() {
    let replay = create_replay().timeout(Duration::from_secs(1));
    let _idle_client = connect(&replay).await;

    let divergence = replay.finish().await.unwrap_err();

    assert_eq!(
        (divergence.line, &*divergence.location),
        (3, "turn/start missing")
    );
}

#[test]
#[should_panic = "line 3, connection 1: turn/start missing"]
fn dropping_an_unfinished_replay_fails_the_test() {
    create_replay();
}

#[test]
fn a_file_that_is_no_recording_is_rejected_with_its_line() {
    let cases = [
        ("", "has no connection"),
        ("\n{\"method\":\"initialized\"}", "line 2: not an entry"),
        (
            r#"{"connection":3,"event":"closed"}"#,
            "line 1: connection 3 has no `opened`",
        ),
        ("text", "line 1: not JSON"),
    ];
    for (text, expected) in cases {
        let error = Replay::from_reader(text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[tokio::test]
async fn the_program_replays_over_websocket_and_exits_with_the_outcome() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, RECORDING).unwrap();
    let arguments = [
        "app-server",
        "--listen",
        "ws://127.0.0.1:0",
        "--replay",
        file.path().to_str().unwrap(),
    ];
    for (decision, code, expected) in [
        ("accept", 0, ""),
        (
            "decline",
            1,
            "line 8, connection 2: item/approval/request response result.decision",
        ),
    ] {
        let mut child = program(&arguments).stderr(Stdio::piped()).spawn().unwrap();
        let url = printed_url(&mut child).await;

        play_client(async || dial(&url).await.unwrap(), decision).await;

        let output = child.wait_with_output().await.unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8(output.stderr).unwrap().contains(expected));
    }
}

#[tokio::test]
async fn the_program_replays_on_stdio() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, Vec::from_iter(RECORDING.lines().take(4)).join("\n")).unwrap();
    let mut command = program(&["app-server", "--replay", file.path().to_str().unwrap()]);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut transport = Lines::new(child.stdout.take().unwrap(), child.stdin.take().unwrap());

    assert_eq!(
        call_method(&mut transport, create_request("Go.")).await["id"],
        "a"
    );

    drop(transport);
    assert!(child.wait().await.unwrap().success());
}

#[tokio::test(start_paused = true)]
async fn a_recording_of_each_real_release_replays_byte_for_byte() {
    let Some(shared) = env::var_os("DOTCRAFT_SHARED") else {
        return eprintln!("skipped: DOTCRAFT_SHARED is not set");
    };
    for release in Release::ALL {
        let path = Path::new(&shared).join(format!(
            "protocol/recordings/{release}/approval-decisions.jsonl"
        ));
        let replay = Replay::open(&path).unwrap();
        let mut transports = Vec::new();
        for line in fs::read_to_string(&path).unwrap().lines() {
            let entry: Value = serde_json::from_str(line).unwrap();
            let index = entry["connection"].as_u64().unwrap_or(0).saturating_sub(1) as usize;
            match entry["event"].as_str() {
                Some("opened") => transports.push(connect(&replay).await),
                Some("sent") => transports[index]
                    .send(entry["message"].to_string().into())
                    .await
                    .unwrap(),
                Some("received") => {
                    let frame = transports[index].next().await.unwrap().unwrap();
                    assert!(line.contains(str::from_utf8(&frame).unwrap()), "{line}");
                }
                _ => {}
            }
        }
        drop(transports);
        replay.finish().await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_missing_read_is_skipped_and_an_extra_one_gets_the_nearest_response() {
    let recording = r#"{"connection":1,"event":"opened"}
{"connection":1,"event":"sent","message":{"id":1,"method":"thread/read","params":{"threadId":"t"}}}
{"connection":1,"event":"received","message":{"id":1,"result":"old"}}
{"connection":1,"event":"sent","message":{"id":2,"method":"thread/read","params":{"threadId":"t"}}}
{"connection":1,"event":"received","message":{"id":2,"result":"new"}}
{"connection":1,"event":"received","message":{"method":"turn/completed"}}"#;
    let replay = Replay::from_reader(recording.as_bytes()).unwrap();
    let mut transport = connect(&replay).await;
    let create_read =
        |thread| json!({ "id": 9, "method": "thread/read", "params": { "threadId": thread } });

    assert_eq!(
        receive_message(&mut transport).await["method"],
        "turn/completed"
    );
    assert_eq!(
        call_method(&mut transport, create_read("t")).await,
        json!({ "id": 9, "result": "new" })
    );

    assert!(call_method(&mut transport, create_read("other")).await["error"].is_object());
    assert_eq!(
        replay.verify().unwrap_err().location,
        "thread/read unexpected"
    );
}
