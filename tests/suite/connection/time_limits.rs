//! How long calls may take.

use std::time::Duration;

use dotcraft_client::{Client, Delivery, ErrorKind};
use dotcraft_testkit::{Gate, On};
use dotcraft_wire::methods::Initialize;
use futures_util::FutureExt;
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use super::{cut, echo, echo_response, serve_echo};
use crate::world::{Server, builder};

const HOUR: Duration = Duration::from_secs(3600);

/// After how many seconds an unanswered call gives up, if it does within an hour.
async fn measure_timeout(fake: &Server, client: &Client, method: &'static str) -> Option<u64> {
    fake.fault(On::received().method(method).discard());
    let began = Instant::now();
    let outcome = timeout(HOUR, client.call_raw(method, json!({}))).await;
    let error = outcome.ok()?.unwrap_err();
    assert_eq!(
        (error.kind(), error.delivery()),
        (ErrorKind::TimedOut, Delivery::Unknown)
    );
    assert!(format!("{error:#}").contains(method), "{error}");
    Some(began.elapsed().as_secs())
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn each_method_has_a_limit_that_fits_it_unless_a_call_has_its_own(world: World) {
        let methods = ["thread/list", "thread/resume", "mcpServer/tool/call"];
        methods.iter().for_each(|method| world.allow_method(method));
        let default = world.client().await;
        let tight = world.connect(builder().timeout(Duration::from_secs(2))).await;
        for (client, expected) in [
            (default.clone(), [Some(30), Some(300), None]),
            (tight, [Some(2), Some(300), None]),
            (default.with_timeout(Duration::from_secs(7)), [Some(7); 3]),
            (default.with_timeout(Duration::MAX), [None; 3]),
        ] {
            for (method, seconds) in methods.into_iter().zip(expected) {
                assert_eq!(measure_timeout(&world.fake, &client, method).await, seconds, "{method}");
            }
        }
    }

    async fn a_cold_start_may_take_minutes(world: World) {
        let (gate, began) = (Gate::new(), Instant::now());
        world.fake.fault(On::response::<Initialize>().hold(&gate));

        tokio::join!(world.client(), sleep(Duration::from_secs(240)).map(|()| gate.open()));

        assert_eq!(began.elapsed().as_secs(), 240);
    }

    async fn a_thread_takes_a_limit_for_its_calls(world: World) {
        let (thread, began) = (world.thread().await, Instant::now());
        world.fake.fault(On::received().discard());

        let error = thread.with_timeout(Duration::from_secs(3)).refresh().await.unwrap_err();

        assert_eq!((error.kind(), began.elapsed().as_secs()), (ErrorKind::TimedOut, 3));
        thread.refresh().await.unwrap();
    }

    async fn the_wait_for_a_connection_counts_towards_the_limit(world: World) {
        serve_echo(&world.fake);
        let client = world.client().await;
        let lost = world.fake.fault(echo_response().discard());
        cut(&world.fake, &client).await;
        world.fake.refuse_next_connections(4);
        let began = Instant::now();

        let error = echo(&client, 1).await.unwrap_err();

        assert_eq!((error.kind(), lost.hits(), began.elapsed().as_secs()), (ErrorKind::TimedOut, 1, 30));
    }

    async fn calls_that_wait_for_a_person_do_not_crowd_out_the_rest(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(builder().max_in_flight(1)).await;
        world.fake.fault(On::received().method("mcpServer/tool/call").discard());

        tokio::select! {
            biased;
            _ = client.call_raw("mcpServer/tool/call", json!({})) => unreachable!(),
            answer = echo(&client, 1) => assert_eq!(answer.unwrap(), 1),
        }
    }
}
