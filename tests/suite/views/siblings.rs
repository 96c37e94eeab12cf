//! Several views of one thread on one client.

use std::{ptr, time::Duration};

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, On};
use dotcraft_wire::methods::ThreadItemsList;
use futures_util::FutureExt;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{roll_back, texts, until, until_last_is};

scenarios! { on [v0_5_memory v0_28_memory]
    async fn views_share_their_reads_and_their_items(world: World) {
        let thread = world.thread_with(60).await;
        let other_handle = thread.client().threads().get(thread.id()).await.unwrap();
        let (mut first, mut second) = tokio::try_join!(thread.view(), other_handle.view()).unwrap();

        thread.run("Go.").await.unwrap();
        assert!(first.load_older().await.unwrap());
        world.converge(&mut first).await;
        assert!(second.changed().await.unwrap().layout);

        assert_eq!(texts(&second).len(), 122);
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 2);
        let mut pairs = first.transcript().items().zip(second.transcript().items());
        assert!(pairs.all(|(a, b)| ptr::eq(a, b)));
    }

    async fn a_view_does_not_change_while_another_advances(world: World) {
        let thread = world.thread_with(0).await;
        let (mut fast, mut slow) = tokio::try_join!(thread.view(), thread.view()).unwrap();
        let (_run, [two, _three]) = world.count(&thread).await;
        until_last_is(&mut slow, "One ").await;

        two.open();
        until_last_is(&mut fast, "One two ").await;

        assert_eq!(texts(&slow), ["Count.", "First.", "One "]);
        drop(fast);
        assert_eq!(slow.changed().await.unwrap().items.len(), 1);
        assert_eq!(texts(&slow), ["Count.", "First.", "One two "]);
    }

    async fn a_further_view_opens_with_the_events_that_wait_for_a_read(world: World) {
        let (thread, gate) = (world.thread_with(60).await, Gate::new());
        let mut first = thread.view().await.unwrap();
        world.fake.fault(On::response::<ThreadItemsList>().hold(&gate));
        _ = first.load_older().now_or_never();
        gate.reached().await;
        thread.run("Go.").await.unwrap();

        let (second, ()) = tokio::join!(thread.view(), async {
            sleep(Duration::from_secs(1)).await;
            gate.open();
        });

        assert_eq!(texts(&second.unwrap()).last().unwrap(), "You said: Go.");
    }

    async fn each_view_reports_a_failed_read_once_and_continues(world: World) {
        let thread = world.thread_with(3).await;
        let mut views = [thread.view().await.unwrap(), thread.view().await.unwrap()];
        world.fake.fault(On::response::<ThreadItemsList>().edit(|message: &mut Value| {
            message["result"] = json!({ "data": 7 });
        }));

        roll_back(&thread, 2).await;

        for view in &mut views {
            let error = loop {
                if let Err(error) = view.changed().await {
                    break error;
                }
            };
            assert_eq!((error.kind(), view.is_closed()), (ErrorKind::Decode, false));
            until(view, |view| texts(view) == ["Q0", "A0"]).await;
        }
    }

    async fn a_view_of_a_deleted_thread_fails_even_if_another_is_held(world: World) {
        let thread = world.thread_with(1).await;
        let mut held = thread.view().await.unwrap();

        thread.delete().await.unwrap();
        while held.changed().await.is_ok() {}

        assert!(held.is_closed());
        assert_eq!(thread.view().await.unwrap_err().kind(), ErrorKind::NotFound);
    }
}
