//! `tower`, `tracing` and `jsonrpsee`.

use std::{
    assert_matches,
    sync::{Arc, Mutex},
    time::Duration,
};

use dotcraft_client::{Client, Delivery, ErrorKind};
use dotcraft_testkit::{Gate, Turn};
use dotcraft_transport::Request;
use futures_util::{FutureExt, future::try_join_all};
use jsonrpsee::{
    core::{ClientError, RpcResult, client::ClientT, params::BatchRequestBuilder},
    proc_macros::rpc,
    rpc_params,
    server::{Server, ServerHandle},
    types::ErrorObjectOwned,
};
use serde_json::json;
use tower::{limit::ConcurrencyLimitLayer, timeout::TimeoutLayer, util::MapRequestLayer};

use super::{Written, cut, echo, echo_request, lookup_tool, raw, restore, serve_echo, settle};
use crate::world::builder;

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn layers_see_every_request_of_every_connection_from_the_outside_in(world: World) {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let witness = |name: &'static str| {
            let seen = seen.clone();
            MapRequestLayer::new(move |request: Request| {
                seen.lock().unwrap().push(format!("{name} {}", request.method()));
                request
            })
        };
        let client = world.connect(builder().layer(witness("outer")).layer(witness("inner"))).await;
        let _thread = client.threads().start().await.unwrap();

        cut(&world.fake, &client).await;
        restore(&world.fake, &client).await;

        let methods = ["initialize", "thread/start", "initialize", "thread/resume"];
        let expected = methods.map(|method| [format!("outer {method}"), format!("inner {method}")]);
        assert_eq!(*seen.lock().unwrap(), expected.concat());
    }

    async fn towers_own_layers_hold_back_and_fail_calls(world: World) {
        let limits = builder().layer(TimeoutLayer::new(Duration::from_secs(1))).layer(ConcurrencyLimitLayer::new(2));
        let (client, gate) = (world.connect(limits).await, Gate::new());
        world.fake.fault(echo_request().always().hold(&gate));

        let calls = try_join_all((0..5).map(|n| echo(&client, n)));
        let (outcome, at_once) = tokio::join!(calls, settle().map(|()| gate.arrivals()));

        let error = outcome.unwrap_err();
        assert_eq!((at_once, error.kind()), (2, ErrorKind::Middleware));
        assert!(std::error::Error::source(&error).unwrap().is::<tower::timeout::error::Elapsed>());
    }

    async fn a_lost_connection_keeps_its_kind_through_layers(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(builder().layer(TimeoutLayer::new(Duration::from_secs(1)))).await;
        world.fake.fault(echo_request().then_disconnect());

        let error = echo(&client, 1).await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Disconnected, Delivery::Unknown));
    }

    async fn spans_name_the_method_the_thread_and_the_turn(world: World) {
        let (logs, _logging) = Written::logs();
        let thread = world.client().await.threads().start().tool(lookup_tool()).await.unwrap();
        world.fake.script(Turn::new().call_tool("lookup", json!({})).hang());
        let run = thread.run("Go.").start().await.unwrap();
        settle().await;
        run.interrupt();
        run.result().await.unwrap_err();
        settle().await;

        let ids = format!("thread={} turn={}", thread.id(), run.turn_id().unwrap());
        for span in [
            format!("run{{thread={} ", thread.id()),
            format!(" turn={} outcome=", run.turn_id().unwrap()),
            format!(r#"request{{method="turn/start" thread={}"#, thread.id()),
            format!(r#"request{{method="turn/interrupt" {ids}}}"#),
            format!(r#"callback{{method="item/tool/call" {ids}}}"#),
        ] {
            assert!(logs.text().contains(&span), "{span} is not in {}", logs.text());
        }
    }
}

#[rpc(client, server, namespace = "ext", namespace_separator = "/")]
trait Calculator {
    #[method(name = "divide", param_kind = map)]
    fn divide(&self, dividend: u32, divisor: u32) -> RpcResult<u32>;

    #[method(name = "zero")]
    fn zero(&self) -> RpcResult<u32>;
}

impl CalculatorServer for () {
    fn divide(&self, dividend: u32, divisor: u32) -> RpcResult<u32> {
        let by_zero = || ErrorObjectOwned::owned(-32050, "by zero", Some(json!({"of": dividend})));
        dividend.checked_div(divisor).ok_or_else(by_zero)
    }

    fn zero(&self) -> RpcResult<u32> {
        Ok(0)
    }
}

async fn connect_to_jsonrpsee() -> (Client, ServerHandle) {
    let mut methods = ().into_rpc();
    methods
        .register_method("initialize", |_, _, _| raw::greeting(false))
        .unwrap();
    let server = Server::builder().build("127.0.0.1:0").await.unwrap();
    let url = server.local_addr().unwrap().to_string();
    let handle = server.start(methods);
    (
        builder().reconnect(None).connect(url).await.unwrap(),
        handle,
    )
}

#[tokio::test]
async fn the_client_speaks_with_a_jsonrpsee_server() {
    let (client, server) = connect_to_jsonrpsee().await;
    let divide = |dividend: u32, divisor: u32| {
        client.call_raw(
            "ext/divide",
            json!({"dividend": dividend, "divisor": divisor}),
        )
    };

    let quotients = try_join_all((0..500).map(|n| divide(n * 3, 3)))
        .await
        .unwrap();
    assert!(quotients.into_iter().eq(0..500));
    let refusal = divide(1, 0).await.unwrap_err();
    assert_eq!(refusal.server_error().unwrap().message, "by zero");
    assert_eq!(
        client.threads().start().await.unwrap_err().kind(),
        ErrorKind::Unsupported
    );

    server.stop().unwrap();
    assert_eq!(super::ended(&client).await.kind(), ErrorKind::Disconnected);
}

#[tokio::test]
async fn an_rpc_trait_calls_extension_methods_over_the_clients_connection() {
    let (client, _server) = connect_to_jsonrpsee().await;
    let calculator = client.jsonrpsee();

    assert_eq!(calculator.divide(6, 3).await.unwrap(), 2);
    assert_eq!(calculator.zero().await.unwrap(), 0);
    let Err(ClientError::Call(refusal)) = calculator.divide(6, 0).await else {
        panic!("the server's error is passed on");
    };
    assert_eq!(
        (refusal.code(), refusal.data().unwrap().get()),
        (-32050, r#"{"of":6}"#)
    );

    let mut batch = BatchRequestBuilder::new();
    for divisor in [2, 0, 4] {
        batch.insert("ext/divide", rpc_params![8, divisor]).unwrap();
    }
    let answers = calculator.batch_request::<u32>(batch).await.unwrap();
    assert!(
        answers
            .into_iter()
            .map(Result::ok)
            .eq([Some(4), None, Some(2)])
    );

    client.close().await;
    assert_matches!(calculator.zero().await, Err(ClientError::Transport(_)));
}
