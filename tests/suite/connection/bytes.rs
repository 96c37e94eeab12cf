//! Odd bytes, and messages of odd sizes.

use std::assert_matches;

use dotcraft_client::{Delivery, ErrorKind, Input, transport};
use futures_util::FutureExt;
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, task::yield_now};

use super::{
    Written, ended,
    raw::{RawServer, delta, notification, response},
};
use crate::world::{builder, streamed_text};

scenarios! { on [v0_5_stdio v0_5_websocket v0_12_stdio v0_12_websocket ..]
    async fn what_is_not_a_message_is_logged_and_not_answered(world: World) {
        let (logs, _logging) = Written::logs();
        let (run, mut server) = RawServer::running(&world, builder()).await;

        for noise in ["DotCraft is ready", "", "  ", "\u{feff}"] {
            server.send(noise).await;
        }
        server.send(delta("t", "intact")).await;
        server.complete("t").await;

        server.assert_quiet(run.handle().thread().client()).await;
        assert_eq!(run.await.unwrap().text(), "intact");
        assert!(logs.text().contains("not JSON-RPC bytes=17"), "{}", logs.text());
    }

    async fn text_survives_any_split_and_a_lone_surrogate_is_replaced(world: World) {
        let (mut run, mut server) = RawServer::running(&world, builder()).await;

        for byte in server.frame(delta("t", "两🦀\u{2028}")) {
            server.socket.write([byte]).await;
            yield_now().await;
        }
        server.send(delta("t", r"\ud83d \ud83e\udd80")).await;
        server.complete("t").await;

        let text = "两🦀\u{2028}\u{fffd} 🦀";
        assert_eq!(streamed_text(&mut run).await.unwrap(), text);
        assert_eq!(run.await.unwrap().text(), text);
    }

    async fn a_message_without_end_fails_the_run_at_the_limit(world: World) {
        let (run, mut server) = RawServer::running(&world, builder().max_message(50_000)).await;
        let client = run.handle().thread().client().clone();

        let unfinished = &server.frame(delta("t", &"x".repeat(200_000)))[..150_000];
        let _refused = server.socket.stream.write_all(unfinished).await;

        for error in [run.await.unwrap_err(), ended(&client).await] {
            assert_eq!(error.kind(), ErrorKind::Disconnected);
            assert!(format!("{error:#}").contains("50000 bytes"), "{error}");
        }
    }

    async fn absurd_nesting_fails_its_own_call_alone(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let client = run.handle().thread().client().clone();
        let abyss = format!(r#"{{"a":{}{}}}"#, "[".repeat(50_000), "]".repeat(50_000));

        let (deep, ()) = tokio::join!(client.call_raw("test/deep", json!({})), async {
            let request = server.expect("test/deep").await;
            server.send(notification("future/event", &abyss)).await;
            server.send(notification("thread/updated", &abyss)).await;
            server.send(response(&request, &abyss)).await;
            server.send(delta("t", "intact")).await;
            server.complete("t").await;
        });

        assert_eq!(deep.unwrap_err().kind(), ErrorKind::Decode);
        assert_eq!(run.await.unwrap().text(), "intact");
    }

    async fn a_future_dropped_mid_read_loses_nothing(world: World) {
        let (mut run, mut server) = RawServer::running(&world, builder()).await;
        run.try_next().await.unwrap();

        let frame = server.frame(delta("t", "两"));
        let (last, rest) = frame.split_last().unwrap();
        for byte in rest {
            server.socket.write([*byte]).await;
            yield_now().await;
            assert!(run.try_next().now_or_never().is_none());
        }
        server.socket.write([*last]).await;
        server.complete("t").await;

        assert_eq!(streamed_text(&mut run).await.unwrap(), "两");
    }
}

scenarios! { on [v0_5_stdio v0_12_websocket ..]
    async fn a_future_dropped_mid_write_tears_no_frame(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder()).await;
        let text = "x".repeat(1 << 20);

        tokio::select! {
            _ = client.call_raw("test/large", json!({"text": text})) => unreachable!(),
            _ = tokio::io::AsyncBufReadExt::fill_buf(&mut server.socket.stream) => {}
        }

        let request = server.expect("test/large").await;
        assert!(request["params"]["text"] == *text);
        server.reply(&request, Value::Null).await;
        server.assert_quiet(&client).await;
    }
}

scenarios! { on [v0_12_websocket ..]
    async fn a_message_of_20_mib_is_accepted(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let text = "x".repeat(20 << 20);

        server.send(delta("t", &text)).await;
        server.complete("t").await;

        assert!(run.await.unwrap().text() == text);
    }

    async fn the_default_limit_is_128_mib(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;

        let length = (128_u64 << 20) + 1;
        server.socket.write([&[0x81, 127], &length.to_be_bytes()[..], &[b'x'; 128]].concat()).await;

        let error = run.await.unwrap_err();
        let cause = error.transport_error().unwrap();
        assert_matches!(cause, transport::Error::MessageTooLarge { limit } if *limit == 128 << 20);
    }

    async fn an_image_too_large_for_a_websocket_is_refused_with_the_remedy(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder()).await;
        let thread = server.start_thread(&client, "t").await;

        let error = thread.run(Input::image("image/png", vec![0; 3 << 20])).await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TooLarge, Delivery::NotSent));
        assert!(format!("{error:#}").contains("local image"), "{error}");
        server.assert_quiet(&client).await;
    }

    async fn pings_notice_a_peer_that_has_gone_silent(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder()).await;
        let mut call = Box::pin(client.call_raw("mcpServer/tool/call", json!({})));
        assert!((&mut call).now_or_never().is_none());
        server.expect("mcpServer/tool/call").await;

        tokio::time::pause();
        let error = call.await.unwrap_err();

        assert_matches!(error.transport_error(), Some(transport::Error::Unresponsive));
        assert_eq!(error.delivery(), Delivery::Unknown);
    }
}
