//! Until it restarts, the server reports a deleted thread as an internal error.

use dotcraft_client::{Error, ErrorKind, Thread};
use dotcraft_testkit::{On, Turn};
use dotcraft_wire::methods::ThreadResume;
use serde_json::json;

use super::{cut, restore};
use crate::world::World;

/// Deletes `thread` without an event for its client, and gives each resume the server's error.
async fn delete_during_outage(world: &World, thread: &Thread) {
    let error = json!({
        "code": -32603,
        "message": "Internal error",
        "data": {"detail": format!("Thread '{}' is being permanently deleted.", thread.id())},
    });
    let responses = On::response::<ThreadResume>().always();
    world
        .fake
        .fault(responses.edit(move |message| message["error"] = error.clone()));

    cut(&world.fake, thread.client()).await;
    world.fake.accept_connections();
    let other = world.client().await.threads().get(thread.id()).await;
    other.unwrap().delete().await.unwrap();
    restore(&world.fake, thread.client()).await;
}

#[track_caller]
fn assert_not_found(error: Error) {
    assert_eq!(error.kind(), ErrorKind::NotFound, "{error:#}");
}

scenarios! { on [v0_5_memory v0_9_memory v0_14_memory ..]
    async fn calls_on_a_deleted_thread_fail_with_not_found(world: World) {
        let thread = world.thread().await;

        delete_during_outage(&world, &thread).await;

        assert_not_found(thread.client().threads().resume(thread.id()).await.unwrap_err());
        assert_not_found(thread.run("Go.").await.unwrap_err());
        assert_not_found(thread.subscribe().await.unwrap_err());
        assert_not_found(thread.view().await.unwrap_err());
    }

    async fn a_run_a_subscription_and_a_view_end_with_not_found(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();
        let (mut events, mut view) = tokio::try_join!(thread.subscribe(), thread.view()).unwrap();

        delete_during_outage(&world, &thread).await;

        assert_not_found(run.await.unwrap_err());
        assert_not_found(loop {
            match events.try_next().await {
                Ok(event) => assert!(event.is_some(), "the subscription ended without an error"),
                Err(error) => break error,
            }
        });
        assert_not_found(loop {
            if let Err(error) = view.changed().await {
                break error;
            }
        });
    }
}
