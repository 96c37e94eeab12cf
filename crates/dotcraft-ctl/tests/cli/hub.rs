//! The `hub` command.

use dotcraft_testkit::FakeHub;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use crate::world::{Outcome, World, parse_json_lines};

trials! {
    [Unset] {
        without_a_hub_nothing_is_started,
        a_server_is_restarted_listed_and_stopped,
        a_server_that_the_hub_did_not_start_is_a_failure,
        events_are_printed_until_the_hub_stops,
        shutdown_stops_the_hub_and_succeeds_without_one,
    }
}

async fn start_hub(world: &World) -> FakeHub {
    FakeHub::start(&world.directory, &world.fake).await.unwrap()
}

#[track_caller]
fn assert_no_token(output: &str) {
    assert_eq!(
        output.matches("token=").count(),
        output.matches("token=[redacted]").count(),
        "{output}"
    );
}

async fn without_a_hub_nothing_is_started(world: &World) {
    world
        .ctl(&["hub", "status"])
        .await
        .expect_failure(1, "no Hub is running");
    world
        .ctl(&["hub", "events"])
        .await
        .expect_failure(1, "no Hub is running");
    world
        .ctl(&["hub", "stop"])
        .await
        .expect_failure(0, "no Hub is running");
    world
        .ctl(&["hub", "restart"])
        .await
        .expect_failure(1, "no .craft directory");
    world
        .ctl(&["hub", "stop", "--fake"])
        .await
        .expect_failure(2, "local Hub");
    assert_eq!(world.ctl(&["hub", "list", "--json"]).await.ok(), "");

    assert!(!world.directory.path().join(".craft").exists());
}

async fn a_server_is_restarted_listed_and_stopped(world: &World) {
    let hub = start_hub(world).await;
    assert!(world.ctl(&["hub", "status"]).await.ok().contains(hub.url()));

    for (command, state) in [
        ("restart", "running"),
        ("list", "running"),
        ("stop", "stopped"),
    ] {
        let table = world.ctl(&["hub", command]).await;
        let json = world.ctl(&["hub", command, "--json"]).await;

        assert!(
            table.ok().lines().nth(1).unwrap().contains(state),
            "{table:?}"
        );
        assert_eq!(table.ok().contains("ws://127.0.0.1:"), state == "running");
        assert_eq!(parse_json_lines(json.ok())[0]["state"], state);
        assert_no_token(&format!("{table:?} {json:?}"));
    }
}

async fn a_server_that_the_hub_did_not_start_is_a_failure(world: &World) {
    let hub = start_hub(world).await;
    hub.start_external(&world.directory).await.unwrap();

    for command in ["stop", "restart"] {
        let outcome = world.ctl(&["hub", command]).await;
        assert!(
            outcome
                .expect_failure(1, "another program started")
                .contains("running")
        );
    }
}

async fn shutdown_stops_the_hub_and_succeeds_without_one(world: &World) {
    let _hub = start_hub(world).await;

    for expected in ["the Hub has stopped", "no Hub is running"] {
        assert_eq!(
            world
                .ctl(&["hub", "shutdown"])
                .await
                .expect_failure(0, expected),
            ""
        );
    }
}

async fn events_are_printed_until_the_hub_stops(world: &World) {
    let hub = start_hub(world).await;
    let mut listeners = [
        world.spawn(&["hub", "events"]),
        world.spawn(&["hub", "events", "--json"]),
    ];
    for listener in &mut listeners {
        listener.stderr.as_mut().unwrap().read_u8().await.unwrap();
    }

    world.ctl(&["hub", "restart"]).await.ok();
    hub.stop_servers().await;
    hub.begin_stopping();

    let [text, json] = listeners.map(Outcome::from_child);
    let (text, json) = (text.await, json.await);
    let kinds: Value = parse_json_lines(json.ok())
        .iter()
        .map(|it| it["kind"].clone())
        .collect();
    let expected = [
        "port.allocated",
        "appserver.starting",
        "appserver.running",
        "appserver.exited",
        "hub.stopping",
    ];
    assert_eq!(kinds, json!(expected));
    assert!(
        text.ok()
            .lines()
            .map(|it| it.split("  ").nth(1).unwrap())
            .eq(expected),
        "{text:?}"
    );
    assert_no_token(&format!("{text:?} {json:?}"));
}
