//! One test of an application, run in the three ways that the testkit has.

use std::time::Duration;

use dotcraft_client::{Client, ClientBuilder, Result, Tool, transport::record::Recorder};
use dotcraft_testkit::{Approval, FakeServer, Gate, Release, Replay, SubAgent, TestServer, Turn};
use dotcraft_wire::ApprovalDecision;
use serde_json::{Value, json};

use crate::world::builder;

const REPLY: &str = "Ticket 7 is stale.\n\nacceptForSession\n\nClosed.";

/// The application under test.
async fn triage(client: &Client, ticket: u32) -> Result<String> {
    let lookup = Tool::with_schema(
        "lookup",
        "Finds a ticket.",
        json!({ "type": "object" }),
        async |_: Value, _| Ok("Ticket 7 is stale."),
    );
    let start = client.threads().start().tool(lookup);
    let thread = start
        .on_approval(|_| async { ApprovalDecision::AcceptForSession })
        .await?;
    let result = thread
        .run(format!("Triage ticket {ticket}."))
        .auto_rejoin()
        .await?;
    Ok(result.text().to_owned())
}

fn create_turn() -> Turn {
    Turn::new()
        .call_tool("lookup", json!({}))
        .say_answer()
        .ask_approval(Approval::shell("close-ticket 7"))
        .say_answer()
}

/// Runs the application through a lost connection.
async fn run_with_disconnection(server: &TestServer, builder: ClientBuilder) {
    let gate = Gate::new();
    server.script(create_turn().wait(&gate).say("Closed."));
    let client = builder.connect_with(server.connector()).await.unwrap();
    let disconnect = async {
        gate.reached().await;
        server.disconnect_all();
        server.wait_for_connection_attempts(2).await;
        gate.open();
    };

    assert_eq!(
        tokio::join!(triage(&client, 7), disconnect).0.unwrap(),
        REPLY
    );
    client.close().await;
}

#[tokio::test]
async fn a_test_passes_on_a_program_that_calls_the_scripted_model() {
    require_programs!();
    for release in Release::ALL {
        let server = TestServer::builder().program(env!("CARGO_BIN_EXE_fake-server"));
        let server = server
            .env("DOTCRAFT_FAKE_RELEASE", release.version())
            .start()
            .await
            .unwrap();

        run_with_disconnection(&server, builder()).await;

        assert!(server.model().unwrap().requests()[1].tool_results()[0].contains("is stale"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_recording_with_a_reconnection_is_a_regression_test() {
    for release in Release::ALL {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("bug.jsonl");
        let recording_builder = builder().record(Recorder::create(&path).unwrap());
        run_with_disconnection(&FakeServer::new(release).into(), recording_builder).await;

        let replay = Replay::open(&path).unwrap();
        let client = builder().connect_with(replay.connector()).await.unwrap();
        assert_eq!(triage(&client, 7).await.unwrap(), REPLY, "{release}");
        drop(replay);

        let replay = Replay::open(&path).unwrap();
        let client = builder().connect_with(replay.connector()).await.unwrap();
        let error = triage(&client, 8).await.unwrap_err();
        let divergence = replay.verify().unwrap_err();
        assert!(
            format!("{error:#}").contains("Triage ticket 7."),
            "{error:#}"
        );
        assert_eq!(divergence.actual, Some(json!("Triage ticket 8.")));
    }
}

fn create_job(delays_ms: &[u64]) -> Turn {
    let spawns = delays_ms.iter().fold(Turn::new(), |turn, delay_ms| {
        let name = format!("helper_{delay_ms}");
        let child = Turn::new()
            .pause(Duration::from_millis(*delay_ms))
            .ask_approval(Approval::shell("make"));
        let child = child.report_usage(100, 10).say(&*name);
        turn.spawn(SubAgent::new(&name, &name, child).on_finish(Turn::new().say_answer()))
    });
    spawns.say("Started.")
}

async fn run_job(client: &Client, has_budget: bool) -> Result<String> {
    let start = client
        .threads()
        .start()
        .on_approval(|_| async { ApprovalDecision::Accept });
    let run = start.await?.run("Go.").auto_rejoin();
    let result = if has_budget {
        run.token_budget(10_000)
    } else {
        run
    }
    .await?;
    Ok(result.text().to_owned())
}

#[tokio::test(start_paused = true)]
async fn a_job_replays_although_the_client_coalesces_its_reads_differently() {
    for delays_ms in [&[300][..], &[300, 1200], &[0, 1, 300]] {
        for has_budget in [false, true] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let fake = FakeServer::default();
            fake.script(create_job(delays_ms));
            let recording_builder = builder().record(Recorder::create(file.path()).unwrap());
            let client = recording_builder
                .connect_with(fake.connector())
                .await
                .unwrap();
            let expected = run_job(&client, has_budget).await.unwrap();
            client.close().await;

            for keeps_delays in [false, true] {
                let replay = Replay::open(file.path()).unwrap();
                let replay = if keeps_delays {
                    replay.keep_delays()
                } else {
                    replay
                };
                let client = builder().connect_with(replay.connector()).await.unwrap();

                let actual =
                    tokio::time::timeout(Duration::from_secs(3600), run_job(&client, has_budget))
                        .await;

                let case = format!("{delays_ms:?}, budget {has_budget}, delays {keeps_delays}");
                assert_eq!(replay.verify(), Ok(()), "{case}");
                assert_eq!(actual.expect(&case).unwrap(), expected, "{case}");
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_divergence_ends_a_run_that_would_rejoin() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let recording_builder = builder().record(Recorder::create(file.path()).unwrap());
    run_with_disconnection(&FakeServer::default().into(), recording_builder).await;
    let recording = std::fs::read_to_string(&file)
        .unwrap()
        .replace("acceptForSession", "decline");
    let replay = Replay::from_reader(recording.as_bytes()).unwrap();
    let client = builder().connect_with(replay.connector()).await.unwrap();

    let outcome = tokio::time::timeout(Duration::from_secs(3600), triage(&client, 7)).await;

    assert_eq!(
        replay.verify().unwrap_err().expected,
        Some(json!("decline"))
    );
    let error = outcome.unwrap().unwrap_err();
    let message = format!("{error:#}");
    let expected =
        "cannot connect: the replay has ended, because the client diverged from the recording";
    assert!(message.ends_with(expected), "{message}");
    assert!(!error.is_transient(), "{error:?}");
}
