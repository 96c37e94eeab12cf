//! The limit on a message to the server over WebSocket: 4 MiB, and 16 MiB from 0.13.0.

use dotcraft_client::{Delivery, ErrorKind, Tool};
use dotcraft_testkit::Turn;
use serde_json::json;

use super::{echo, serve_echo};

scenarios! { on [v0_14_websocket v0_28_websocket]
    async fn a_tool_result_of_5_mb_is_delivered(world: World) {
        let dump = Tool::new("dump", "Dumps.", |(), _| async { Ok("x".repeat(5_000_000)) });
        let thread = world.client().await.threads().start().tool(dump).await.unwrap();
        world.fake.script(Turn::new().call_tool("dump", json!({})).say("Done."));

        let result = thread.run("Go.").await.unwrap();

        let call = result.items().iter().find_map(|it| it.dynamic_tool_call()).unwrap();
        assert_eq!(call.success, Some(true), "{:?}", call.error_message);
    }
}

scenarios! { on [v0_12_websocket v0_14_websocket]
    async fn a_message_over_the_limit_of_the_release_is_refused_locally(world: World) {
        serve_echo(&world.fake);
        let client = world.client().await;
        let limit = if world.since(dotcraft_testkit::Release::V0_14_4) { 16 << 20 } else { 4 << 20 };

        let error = client.call_raw("test/echo", ["x".repeat(limit)]).await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TooLarge, Delivery::NotSent));
        assert!(format!("{error:#}").contains(&format!("limit of {limit} bytes")), "{error:#}");
        assert_eq!(echo(&client, 1).await.unwrap(), 1);
    }
}
