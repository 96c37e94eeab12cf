//! The transport over a child's pipes, without a client on top.

#[expect(dead_code, reason = "the transport's own tests use the rest")]
#[path = "../../../crates/dotcraft-transport/tests/transport/support.rs"]
mod support;

use std::{assert_matches, process::ExitStatus, time::Duration};

use dotcraft_transport::{ChildProcess, Error, Request};
use futures_util::{FutureExt, SinkExt, StreamExt};
use tempfile::TempDir;
use tokio::{process::Command, runtime, time};

use self::support::{Event, delta, probe, request, result};
use super::puppet::{Grandchild, Lookout, puppet};

fn spawn(steps: &[&[&str]]) -> ChildProcess {
    ChildProcess::spawn(puppet(steps)).unwrap()
}

/// A wrapper that starts a process of its own, and then takes these steps.
fn wrapper(then: &[&str]) -> (ChildProcess, Grandchild) {
    let lookout = Lookout::new();
    let child = spawn(&[&["start", &lookout.port], then]);
    (child, lookout.grandchild())
}

fn exit(error: Error) -> (ExitStatus, String) {
    match error {
        Error::Exited { status, stderr } => (status, stderr),
        other => panic!("expected an exit, got {other}"),
    }
}

#[tokio::test]
async fn banners_and_megabytes_of_stderr_do_not_stop_a_call() {
    require_programs!();
    let (peer, mut events) = probe(spawn(&[
        &["times", "1000000", "err", "log\n"],
        &["out", "\u{feff}DotCraft\r\n\r\n", "read"],
        &["out", "{\"id\":1,\"result\":\"ready\"}\r\n", "read"],
    ]));

    assert_eq!(result(peer.request(&request("initialize"))).await, "ready");
    assert_matches!(events.next().await, Event::Junk(banner) if banner == b"DotCraft");
}

#[tokio::test]
async fn an_exit_fails_every_call_with_the_status_and_the_tail_of_stderr() {
    require_programs!();
    let (peer, _events) = probe(spawn(&[
        &["read", "read", "times", "20000", "err", "early\r\n"],
        &["err", "\x1b[31mno .craft at /ws?token=s3cret\r\n"],
        &["exit", "7"],
    ]));

    for call in [peer.request(&request("a")), peer.request(&request("b"))] {
        let error = call.await.unwrap_err();
        assert!(error.sent);
        let (status, stderr) = exit(error.cause);
        assert_eq!(status.code(), Some(7));
        assert!(stderr.ends_with("early\n[31mno .craft at /ws?token=[redacted]"));
        assert!(stderr.len() <= 8 << 10);
    }
}

#[tokio::test]
async fn what_was_written_before_an_exit_is_delivered() {
    require_programs!();
    let line = delta("x") + "\n";
    let (peer, mut events) = probe(spawn(&[&["times", "5000", "out", &line, "exit", "1"]]));

    for _ in 0..5000 {
        assert_eq!(events.delta().await, "x");
    }
    assert_eq!(exit(peer.closed().await).0.code(), Some(1));
}

/// On Windows a pipe is read by a thread of the blocking pool, which may be slow to get its turn.
#[test]
fn what_was_written_before_an_exit_outlasts_a_busy_blocking_pool() {
    require_programs!();
    let mut runtime = runtime::Builder::new_current_thread();
    let runtime = runtime.max_blocking_threads(1).enable_all().build();
    runtime.unwrap().block_on(async {
        let mut child = spawn(&[&["out", "last words\n"]]);
        child.close().await.unwrap();
        let (release, released) = std::sync::mpsc::channel::<()>();
        tokio::task::spawn_blocking(move || released.recv());
        time::pause();

        let mut first = child.next().now_or_never();
        time::advance(Duration::from_secs(1)).await;
        first = first.or_else(|| child.next().now_or_never());
        drop(release);

        let first = match first {
            Some(first) => first,
            None => child.next().await,
        };
        assert_eq!(first.unwrap().unwrap(), "last words");
    });
}

#[tokio::test]
async fn an_exit_is_reported_even_if_the_write_fails_first() {
    require_programs!();
    let (peer, _events) = probe(spawn(&[&["peek", "err", "why\n", "exit", "2"]]));

    let call = peer.request(&Request::new("large", &"x".repeat(1 << 20)).unwrap());

    let (status, stderr) = exit(call.await.unwrap_err().cause);
    assert_eq!((status.code(), &*stderr), (Some(2), "why"));
}

#[tokio::test]
async fn an_exit_is_reported_while_a_grandchild_holds_the_pipes() {
    require_programs!();
    let (child, grandchild) = wrapper(&["read", "exit", "3"]);
    let (peer, _events) = probe(child);

    let error = peer.request(&request("exit")).await.unwrap_err();

    assert_eq!(exit(error.cause).0.code(), Some(3));
    grandchild.assert_gone();
}

/// On Windows no process can leave the job.
#[cfg(unix)]
#[tokio::test]
async fn an_exit_is_reported_while_a_process_outside_the_group_holds_the_pipes() {
    require_programs!();
    let lookout = Lookout::new();
    let (peer, _events) = probe(spawn(&[&["start-apart", &lookout.port, "exit", "3"]]));
    let _outsider = lookout.grandchild();

    assert_eq!(exit(peer.closed().await).0.code(), Some(3));
}

#[tokio::test]
async fn closing_lets_the_server_finish() {
    require_programs!();
    let (peer, _events) = probe(spawn(&[
        &["drain", "times", "100", "out", "\n"],
        &["out", r#"{"id":1,"result":"saved"}"#],
    ]));
    let call = peer.request(&request("save"));

    peer.close().await;

    assert_eq!(result(call).await, "saved");
    assert_matches!(peer.closed().await, Error::Closed);
}

#[tokio::test]
async fn closing_kills_a_tree_that_stays() {
    require_programs!();
    let (mut child, grandchild) = wrapper(&["wait"]);
    time::pause();

    assert!(child.close().now_or_never().is_none());
    time::advance(Duration::from_secs(4)).await;
    child.close().await.unwrap();

    grandchild.assert_gone();
}

#[tokio::test]
async fn dropping_kills_the_tree() {
    require_programs!();
    let (child, grandchild) = wrapper(&["wait"]);

    drop(child);

    grandchild.assert_gone();
}

/// On Windows the runtime would otherwise wait for ever, for the threads that read the pipes.
#[test]
fn a_runtime_that_shuts_down_kills_the_tree() {
    require_programs!();
    let mut runtime = runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().unwrap();
    let (_child, grandchild) = runtime.block_on(async {
        let started = wrapper(&["wait"]);
        tokio::task::yield_now().await;
        started
    });

    let shutdown = std::thread::spawn(|| drop(runtime));

    grandchild.assert_gone();
    shutdown.join().unwrap();
}

#[tokio::test]
async fn a_message_over_the_limit_names_it() {
    require_programs!();
    let child = spawn(&[&["times", "1000000", "out", "y", "drain"]]);
    let (peer, _events) = probe(child.max_message(1000));

    assert_matches!(peer.closed().await, Error::MessageTooLarge { limit: 1000 });
}

#[tokio::test]
async fn a_failure_to_start_names_its_cause_and_no_argument() {
    require_programs!();
    let directory = TempDir::new().unwrap();
    let mut missing_program = Command::new(directory.path().join("dotcraft"));
    missing_program.args(["--token", "s3cret"]);
    let mut missing_directory = puppet(&[]);
    missing_directory.current_dir(directory.path().join("workspace"));

    for (command, cause) in [
        (missing_program, "dotcraft"),
        (missing_directory, "workspace"),
    ] {
        let error = ChildProcess::spawn(command).unwrap_err();
        assert!(!format!("{error:?}").contains("s3cret"));
        let message = format!("{:#}", anyhow::Error::new(error));
        assert!(message.contains(cause), "{message}");
    }
}

#[tokio::test]
async fn debug_output_shows_no_argument() {
    require_programs!();
    let child = spawn(&[&["read", "out", "s3cret"]]);

    assert!(!format!("{child:?}").contains("s3cret"));
}
