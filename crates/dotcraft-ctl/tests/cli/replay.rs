//! A recording that `--record` wrote, played back by the testkit.

use dotcraft_client::transport::Lines;
use dotcraft_testkit::{Approval, Replay, Turn};
use serde_json::json;
use tokio::net::TcpListener;

use crate::world::{Outcome, World};

trials! {
    [Stdio] {
        a_run_with_a_tool_call_and_an_approval_replays_to_the_same_output,
    }
}

async fn a_run_with_a_tool_call_and_an_approval_replays_to_the_same_output(world: &World) {
    let turn = Turn::new()
        .run_tool("ReadFile", json!({ "path": "Makefile" }), "all:")
        .ask_approval(Approval::shell("make"))
        .branch(Turn::new().say("Built."), Turn::new().say("Not built."));
    world.fake.script(turn);
    let recorded = world
        .ctl(&["run", "go", "--yes", "--record", "run.jsonl"])
        .await;

    let replay = Replay::from_reader(world.read("run.jsonl").as_bytes()).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut command = world.command(&["run", "go", "--yes"]);
    command.env("RELAY_TO", listener.local_addr().unwrap().to_string());
    let serve = async {
        let (reader, writer) = listener.accept().await.unwrap().0.into_split();
        replay.serve(Lines::new(reader, writer)).await.unwrap();
    };
    let (replayed, ()) = tokio::join!(Outcome::from_child(command.spawn().unwrap()), serve);

    replay.verify().unwrap();
    assert!(
        recorded.ok().contains("Built.") && recorded.stderr.contains("ReadFile"),
        "{recorded:?}"
    );
    assert_eq!(
        (replayed.ok(), &replayed.stderr),
        (recorded.ok(), &recorded.stderr)
    );
}
