//! The end of a client.

use std::{sync::Arc, time::Duration};

use dotcraft_client::{CancellationToken, Delivery, ErrorKind, Handlers, IfBusy};
use dotcraft_testkit::{Approval, Gate, On, Turn};
use dotcraft_wire::{
    ApprovalDecision, TurnStatus,
    methods::{ThreadResume, TurnInterrupt, TurnStart},
};
use futures_util::{FutureExt, StreamExt};
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::{cut, echo, echo_response, ended, lookup_tool, serve_echo, settle};
use crate::world::builder;

scenarios! {
    async fn an_interrupt_just_before_closing_reaches_the_server(world: World) {
        for by_token in [false, true] {
            let (thread, token) = (world.thread().await, CancellationToken::new());
            world.fake.script(Turn::new().hang());
            let run = thread.run("Go.").cancel_on(token.clone()).start().await.unwrap();

            if by_token { token.cancel() } else { run.interrupt() }
            thread.client().close().await;

            assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Cancelled);
            assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        }
    }

    async fn closing_ends_runs_and_streams_and_leaves_the_turn_running(world: World) {
        let thread = world.thread().await;
        let client = thread.client();
        world.fake.script(Turn::new().hang());
        let (subscription, notifications) = (thread.subscribe().await.unwrap(), client.raw_notifications());
        let run = thread.run("Go.").auto_rejoin().start().await.unwrap();

        tokio::join!(client.close(), client.close());

        assert!(subscription.all(async |event| event.is_ok()).await);
        assert!(notifications.all(async |event| event.is_ok()).await);
        let (run, call) = (run.await.unwrap_err(), echo(client, 1).await.unwrap_err());
        for error in [run, call, thread.run("More.").await.unwrap_err(), ended(client).await] {
            assert_eq!(error.kind(), ErrorKind::Closed);
        }
        assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Running);
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_run_cancelled_before_its_turn_is_known_is_interrupted_despite_closing(world: World) {
        let (thread, token, gate) = (world.thread().await, CancellationToken::new(), Gate::new());
        world.fake.script(Turn::new().hang());
        world.fake.fault(On::response::<TurnStart>().hold(&gate));
        tokio::spawn(thread.run("Go.").cancel_on(token.clone()).into_future());
        gate.reached().await;

        token.cancel();
        tokio::join!(thread.client().close(), settle().map(|()| gate.open()));

        assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Cancelled);
    }

    async fn a_queued_input_cancelled_just_before_closing_leaves_the_queue(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().hang());
        thread.run("First.").start().await.unwrap();
        let queued = thread.run("Second.").if_busy(IfBusy::Enqueue).start().await.unwrap();

        queued.interrupt();
        thread.client().close().await;

        assert_eq!(world.fake.thread(thread.id()).unwrap().queued_inputs, []);
    }

    async fn an_interrupt_just_before_the_client_is_dropped_reaches_the_server(world: World) {
        world.fake.script(Turn::new().hang());
        let run = world.thread().await.run("Go.").start().await.unwrap();

        run.interrupt();
        drop(run);

        world.fake.connection().await.closed().await;
        assert_eq!(world.fake.received::<TurnInterrupt>().len(), 1);
    }

    async fn closing_lets_calls_in_flight_finish_and_takes_no_more(world: World) {
        for method in ["test/echo", "mcpServer/tool/call"] {
            let (client, gate) = (world.client().await, Gate::new());
            world.fake.stub_raw(method, |_| Ok(json!({}))).fault(On::sent().method(method).hold(&gate));
            let params = json!({"threadId": "t", "server": "s", "tool": "n"});

            let (answer, (), refused) = tokio::join!(biased; client.call_raw(method, params), client.close(), async {
                sleep(Duration::from_secs(1)).await;
                gate.open();
                echo(&client, 2).await.unwrap_err()
            });

            assert_eq!(answer.unwrap(), json!({}));
            assert_eq!((refused.kind(), refused.delivery()), (ErrorKind::Closed, Delivery::NotSent));
        }
    }

    async fn closing_waits_a_few_seconds_for_an_answer_and_not_at_all_for_a_turn(world: World) {
        serve_echo(&world.fake);
        world.fake.script(Turn::new().hang()).fault(echo_response().discard());
        let (thread, client, began) = (world.thread().await, world.client().await, Instant::now());
        thread.run("Go.").start().await.unwrap();

        thread.client().close().await;
        assert_eq!(began.elapsed().as_secs(), 0);

        let error = tokio::join!(biased; echo(&client, 1), client.close()).0.unwrap_err();
        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Closed, Delivery::Unknown));
        assert_eq!(began.elapsed().as_secs(), 5);
    }

    async fn closing_during_an_outage_fails_the_waiting_calls_and_ends_the_retries(world: World) {
        let client = world.client().await;
        cut(&world.fake, &client).await;

        let error = tokio::join!(biased; echo(&client, 1), client.close()).0.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Closed, Delivery::NotSent));
        sleep(Duration::from_secs(600)).await;
        assert_eq!(world.fake.connection_attempts(), 1);
    }

    async fn closing_during_a_recovery_closes_the_new_connection(world: World) {
        let thread = world.thread().await;
        let stuck = world.fake.fault(On::response::<ThreadResume>().discard());
        world.fake.disconnect_all();
        stuck.triggered().await;

        thread.client().close().await;

        settle().await;
        assert_eq!(world.fake.connections().len(), 0);
    }

    async fn a_handler_may_close_the_client_that_it_holds(world: World) {
        let (thread, witness) = (world.thread().await, Arc::new(()));
        let held = (thread.clone(), witness.clone());
        let handlers = Handlers::new().on_approval(move |_| {
            let (thread, _witness) = held.clone();
            async move { thread.client().close().map(|()| ApprovalDecision::Decline).await }
        });
        thread.add_handlers(handlers).unwrap();
        world.fake.script(Turn::new().ask_approval(Approval::shell("make")));

        assert_eq!(thread.run("Go.").await.unwrap_err().kind(), ErrorKind::Closed);

        settle().await;
        assert_eq!(Arc::strong_count(&witness), 1);
    }

    async fn a_dropped_client_leaves_no_task_and_no_memory_behind(world: World) {
        let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
        world.fake.disable_timeouts();
        for during_outage in [false, true] {
            // Only the client's configuration holds a layer, so it lives as long as anything does.
            let witness = Arc::new(());
            let held = witness.clone();
            let layer = tower::layer::layer_fn(move |inner| (inner, held.clone()).0);
            let builder = builder().layer(layer).on_approval(|_| std::future::pending::<ApprovalDecision>());
            let client = world.connect(builder).await;
            let thread = client.threads().start().tool(lookup_tool()).await.unwrap();
            world.fake.script(Turn::new().ask_approval(Approval::shell("make")));
            let subscription = thread.subscribe().await.unwrap();
            let run = thread.run("Go.").auto_rejoin().stream().await.unwrap();
            settle().await;
            if during_outage {
                cut(&world.fake, &client).await;
            }

            drop((client, thread, subscription, run));

            settle().await;
            assert_eq!(world.fake.connections().len(), 0);
            world.fake.test_server().restart();
            settle().await;
            assert_eq!(Arc::strong_count(&witness), 1);
            // The model and the relay of a real server have tasks of their own.
            assert!(tasks() == 0 || crate::world::is_real_server(), "{} tasks are left", tasks());
        }
    }
}
