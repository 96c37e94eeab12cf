//! Programs that are not async.

use std::assert_matches;

use dotcraft_client::{
    ErrorKind, RunEvent, Tool,
    blocking::{Wait, WaitEach, block_on, unblock},
};
use dotcraft_testkit::{FakeServer, Turn};
use serde_json::json;

use crate::world::builder;

#[test]
fn a_program_without_a_runtime_asks_streams_and_serves_tools() {
    let fake = FakeServer::default();
    let url = block_on(fake.listen()).unwrap().unwrap();
    fake.script(Turn::new().call_tool("slow", json!({})).say_answer());
    let slow = Tool::new("slow", "Blocks.", |(), _| unblock(|| Ok("done")));

    let client = builder().connect(url).wait().unwrap();
    let thread = client.threads().start().tool(slow).wait().unwrap();
    assert_eq!(thread.run("Go.").wait().unwrap().text(), "done");

    let mut run = thread.run("a b").stream().wait().unwrap();
    let deltas = run.wait_each().filter_map(|event| match event.unwrap() {
        RunEvent::AgentMessageDelta(delta) => Some(delta.text().to_owned()),
        _ => None,
    });
    assert_eq!(deltas.collect::<String>(), run.wait().unwrap().text());
    assert_eq!(thread.turns().stream().wait_each().count(), 2);
    assert_eq!(
        thread.view().wait().unwrap().transcript().items().count(),
        5
    );
    block_on(client.close()).unwrap();
}

#[test]
fn waiting_works_on_the_blocking_threads_of_a_runtime() {
    let fake = FakeServer::default();
    let url = block_on(fake.listen()).unwrap().unwrap();
    let client = builder().connect(url).wait().unwrap();
    let start_thread = move || client.threads().start().wait();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();

    let in_unblock = block_on(unblock(start_thread.clone())).unwrap();
    let in_spawn_blocking = runtime.block_on(runtime.spawn_blocking(start_thread));

    in_unblock.unwrap();
    in_spawn_blocking.unwrap().unwrap();
}

scenarios! { on [v0_14_memory ..]
    async fn inside_a_runtime_waiting_is_an_error_and_sends_nothing(world: World) {
        let thread = world.thread().await;

        let error = thread.run("Go.").wait().unwrap_err();
        let rows: Vec<_> = thread.turns().stream().wait_each().collect();

        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(".await"), "{error}");
        assert_matches!(rows[..], [Err(_)]);
        assert_eq!(thread.turns().all().await.unwrap(), []);
    }
}
