//! Floods of events and bursts of calls.

use std::time::Duration;

use dotcraft_client::{Delivery, ErrorKind, RunEvent};
use dotcraft_testkit::{Gate, Release};
use dotcraft_wire::{ErrorCode, ServerError};
use futures_util::future::{join_all, try_join_all};
use serde_json::json;

use super::{
    count_received, echo, echo_request,
    raw::{RawServer, delta},
    serve_echo, settle,
};
use crate::world::builder;

scenarios! { on [v0_12_stdio ..]
    async fn a_consumer_that_stalls_through_2_million_deltas_loses_no_text(world: World) {
        // The messages take 260 MB. A stream that held much more than their text would lag.
        let (mut run, mut server) = RawServer::running(&world, builder().max_backlog(4 << 20)).await;
        let client = run.handle().thread().client().clone();
        let other = server.start_thread(&client, "other").await;
        let digits = (0..10).flat_map(|digit| server.frame(delta("t", &digit.to_string())));
        let thousand = digits.collect::<Vec<_>>().repeat(100);

        for _ in 0..2_000 {
            server.socket.write(&thousand).await;
        }
        server.assert_quiet(&client).await;
        let other = server.start_run(&other).await;
        server.complete("other").await;
        other.await.unwrap();
        server.complete("t").await;

        let (mut text, mut events) = (String::new(), 0);
        while let Some(event) = run.try_next().await.unwrap() {
            events += 1;
            if let RunEvent::AgentMessageDelta(delta) = event {
                text.push_str(delta.text());
            }
        }
        assert!(text == "0123456789".repeat(200_000));
        assert!(events < 10_000, "{events} events were held");
        assert!(run.await.unwrap().text() == text);
    }
}

scenarios! { on [v0_5_stdio v0_12_websocket ..]
    async fn a_thousand_calls_that_are_answered_too_late_leave_the_connection_whole(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder().max_in_flight(1000)).await;
        let hasty = client.with_timeout(Duration::ZERO);

        // The second round needs every place that the first one took.
        for _ in 0..2 {
            for outcome in join_all((0..1000).map(|n| tokio::task::unconstrained(echo(&hasty, n)))).await {
                let error = outcome.unwrap_err();
                assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::Unknown));
            }
            for _ in 0..1000 {
                server.answer("test/echo", json!({"n": 0})).await;
            }
        }

        server.assert_quiet(&client).await;
    }
}

scenarios! {
    async fn a_burst_that_meets_overload_is_retried_and_runs_once(world: World) {
        serve_echo(&world.fake);
        let client = world.client().await;
        let overload = world.fake.fault(echo_request().nth(50).times(20).overload());

        let answers = try_join_all((0..300).map(|n| echo(&client, n))).await.unwrap();

        assert!(answers.into_iter().eq(0..300));
        assert_eq!((overload.hits(), count_received(&world.fake, "test/echo")), (20, 300));
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn calls_in_flight_stay_below_the_point_of_overload(world: World) {
        serve_echo(&world.fake);
        let (client, gate) = (world.client().await, Gate::new());
        world.fake.fault(echo_request().always().hold(&gate));

        let (answers, at_once) = tokio::join!(try_join_all((0..500).map(|n| echo(&client, n))), async {
            settle().await;
            let at_once = gate.arrivals();
            gate.open();
            at_once
        });

        let limits_each_connection = world.since(Release::V0_12_0);
        assert_eq!(at_once, if limits_each_connection { 96 } else { 24 });
        assert_eq!(answers.unwrap().len(), 500);
    }

    async fn lasting_overload_is_an_error_and_no_other_error_is_retried(world: World) {
        world.fake.stub_raw("test/echo", |_| Err(ServerError::new(ErrorCode::INTERNAL_ERROR, "no")));
        let client = world.client().await;

        assert_eq!(echo(&client, 1).await.unwrap_err().kind(), ErrorKind::Server);
        assert_eq!(count_received(&world.fake, "test/echo"), 1);

        world.fake.fault(echo_request().always().overload());
        let error = echo(&client, 2).await.unwrap_err();
        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Overloaded, Delivery::NotSent));
    }
}
