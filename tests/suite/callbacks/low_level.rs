//! Any method, notification and request of the server, by type or raw.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, On, ReplyError};
use dotcraft_wire::{
    ErrorCode, ServerError, ThreadReadParams, UiResourceContent, UiResourceReadParams,
    UiResourceReadResult,
    methods::{ItemResourceRead, ThreadRead, TurnCompleted},
};
use serde_json::{Value, json};

use crate::world::builder;

fn code_of<T: std::fmt::Debug>(reply: Result<T, ReplyError>) -> ErrorCode {
    match reply {
        Err(ReplyError::Error(error)) => error.code,
        other => panic!("{other:?}"),
    }
}

scenarios! {
    async fn any_method_is_called_by_type_or_by_name(world: World) {
        world.fake.stub_raw("future/echo", Ok);
        let thread = world.thread().await;
        let client = thread.client();

        let read = client.call::<ThreadRead>(ThreadReadParams::new(thread.id())).await.unwrap();
        let echo = client.call_raw("future/echo", json!({ "n": 1 })).await.unwrap();
        let missing = client.call::<ThreadRead>(ThreadReadParams::new("nope")).await.unwrap_err();

        assert_eq!((&read.thread.id, echo), (thread.id(), json!({ "n": 1 })));
        assert_eq!(missing.kind(), ErrorKind::NotFound);
        assert_eq!(missing.server_error().unwrap().code, ErrorCode::THREAD_NOT_FOUND);
    }

    async fn any_notification_is_streamed_by_type_or_raw(world: World) {
        let thread = world.thread().await;
        let mut ends = thread.client().notifications::<TurnCompleted>();
        let result = thread.run("Go.").await.unwrap();
        thread.refresh().await.unwrap();
        let mut raw = thread.client().raw_notifications();

        world.fake.connection().await.notify_raw("future/news", json!({ "n": 1 }));

        assert_eq!(&ends.try_next().await.unwrap().unwrap().turn, result.turn());
        let news = raw.try_next().await.unwrap().unwrap();
        assert_eq!((&*news.method, news.params), ("future/news", json!({ "n": 1 })));
        thread.client().close().await;
        assert!(ends.try_next().await.unwrap().is_none());
    }

    async fn any_request_is_handled_by_type(world: World) {
        let builder = builder().on_request::<ItemResourceRead, _>(|params| async move {
            let uri = params.uri.ok_or(ServerError::new(ErrorCode::INVALID_REQUEST, "no uri"))?;
            let content = UiResourceContent::default().with_uri(uri);
            Ok(UiResourceReadResult::default().with_contents(vec![content]))
        });
        let _client = world.connect(builder).await;
        let server = world.fake.require("an injected request").connection().await;
        let params = UiResourceReadParams::default;

        let read = server.request::<ItemResourceRead>(params().with_uri("ui://a")).await.unwrap();
        let failed = server.request::<ItemResourceRead>(params()).await;
        let mismatch = server.request_raw("item/resource/read", json!({ "uri": 7 })).await;

        assert_eq!(read.contents.unwrap()[0].uri.as_deref(), Some("ui://a"));
        assert_eq!(code_of(failed), ErrorCode::INVALID_REQUEST);
        assert_eq!(code_of(mismatch), ErrorCode::INVALID_PARAMS);
    }

    async fn any_request_is_handled_by_name(world: World) {
        let builder = builder().on_raw_incoming("future/drop", drop);
        let builder = builder.on_raw_incoming("future/echo", |incoming| {
            let params: Value = serde_json::from_str(incoming.params.get()).unwrap();
            let answer = json!([incoming.method(), params]);
            incoming.responder.respond(answer);
        });
        let _client = world.connect(builder).await;
        let server = world.fake.require("an injected request").connection().await;

        let echo = server.request_raw("future/echo", json!({ "n": 1 })).await.unwrap();
        let dropped = server.request_raw("future/drop", json!({})).await;

        assert_eq!(echo, json!(["future/echo", { "n": 1 }]));
        assert_eq!(code_of(dropped), ErrorCode::INTERNAL_ERROR);
    }

    async fn an_unknown_request_with_the_id_of_our_call_gets_method_not_found(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.fault(On::response::<ThreadRead>().hold(&gate));
        let server = world.fake.require("an injected request").connection().await;
        let ask_with_every_id = async {
            world.fake.wait_for::<ThreadRead>().await;
            let ours = world.fake.received_messages().pop().unwrap().json()["id"].as_i64();
            for _ in 0..ours.unwrap() {
                let reply = server.request_raw("future/unknown", json!({})).await;
                assert_eq!(code_of(reply), ErrorCode::METHOD_NOT_FOUND);
            }
            gate.open();
        };

        let (read, ()) = tokio::join!(thread.refresh(), ask_with_every_id);

        assert_eq!(&read.unwrap().id, thread.id());
    }
}
