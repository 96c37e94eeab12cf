//! What a run returns.

use dotcraft_client::{Delivery, ErrorKind};
use dotcraft_testkit::{On, Reply, Turn};
use dotcraft_wire::{
    ItemKind, MessagePhase, TurnStatus,
    methods::{ItemCompleted, TurnCompleted},
};
use serde_json::{Value, json};

use crate::world::{World, builder, streamed_text};

fn leave_items_out_of_the_end(world: &World) {
    let strip = |message: &mut Value| message["params"]["turn"]["items"] = Value::Null;
    world
        .fake
        .fault(On::notification::<TurnCompleted>().edit(strip));
}

scenarios! {
    async fn the_result_has_the_ids_the_turn_its_items_and_its_usage(world: World) {
        let turn = Turn::new().reason("Hm.").report_usage(10, 2).say("Done.").report_usage(5, 1);
        world.fake.script(turn);
        let thread = world.thread().await;

        let result = thread.run("Go.").await.unwrap();

        let stored = world.fake.turns(thread.id()).remove(0);
        assert_eq!((result.thread_id(), result.turn_id()), (thread.id(), &stored.id));
        assert_eq!(world.fake.as_stored(result.turn()), stored);
        assert_eq!((result.status(), result.failure()), (&TurnStatus::Completed, None));
        let kinds: Vec<_> = result.items().iter().map(|item| item.kind.clone()).collect();
        assert_eq!(
            kinds,
            [ItemKind::UserMessage, ItemKind::ReasoningContent, ItemKind::AgentMessage]
        );
        let usage = result.usage().unwrap();
        assert_eq!((usage.input_tokens, usage.output_tokens), (Some(15), Some(3)));
        assert!(result.raw_events().is_empty());
    }

    async fn whitespace_only_deltas_are_part_of_the_reply(world: World) {
        world.fake.script(Turn::new().say(Reply::chunks(["\n", "a", " ", " ", "a", "\t\n"])));
        let mut run = world.thread().await.run("Go.").stream().await.unwrap();

        assert_eq!(streamed_text(&mut run).await.unwrap(), "\na  a\t\n");
        assert_eq!(run.await.unwrap().text(), "\na  a\t\n");
    }

    async fn messages_are_joined_by_a_blank_line_and_the_last_is_the_final_answer(world: World) {
        let turn = Turn::new().say("Looking.").run_tool("grep", json!({}), "1 match");
        world.fake.script(turn.say("Looking.").say("").say("Found it."));

        let result = world.thread().await.run("Go.").await.unwrap();

        assert_eq!(result.text(), "Looking.\n\nLooking.\n\nFound it.");
        assert_eq!(result.final_answer(), "Found it.");
    }

    async fn a_turn_without_a_message_succeeds_with_no_text(world: World) {
        world.fake.script(Turn::new().reason("Nothing to say."));

        let result = world.thread().await.run("Go.").await.unwrap();

        assert_eq!((result.text(), result.final_answer()), ("", ""));
    }

    async fn the_completed_text_replaces_the_deltas(world: World) {
        world.fake.script(Turn::new().say(Reply::new("A drafft").final_text("A draft")));

        assert_eq!(world.thread().await.run("Go.").await.unwrap().text(), "A draft");
    }

    async fn a_client_without_deltas_gets_the_whole_reply(world: World) {
        let builder = builder().capabilities(|it| it.streaming_support = Some(false));
        let thread = world.connect(builder).await.threads().start().await.unwrap();
        let mut run = thread.run("hi").stream().await.unwrap();

        assert_eq!(streamed_text(&mut run).await.unwrap(), "");
        assert_eq!(run.await.unwrap().text(), "You said: hi");
    }

    async fn an_end_without_items_falls_back_to_completed_items_then_deltas(world: World) {
        leave_items_out_of_the_end(&world);
        world.fake.fault(On::notification::<ItemCompleted>().nth(3).discard());
        let first = Reply::new("Onne.").final_text("One.");
        world.fake.script(Turn::new().say(first).say("And two."));

        let result = world.thread().await.run("Go.").await.unwrap();

        assert_eq!((result.text(), result.final_answer()), ("One.\n\nAnd two.", "And two."));
        assert_eq!(result.items().len(), 2);
    }

    async fn a_failed_turn_is_an_error_with_its_text_so_far(world: World) {
        world.fake.script(Turn::new().say("One.").stream("Tw").fail("The provider is down."));
        let thread = world.thread().await;

        let error = thread.run("Go.").await.unwrap_err();

        assert_eq!((error.kind(), error.code()), (ErrorKind::TurnFailed, "turn_failed"));
        assert!(error.to_string().contains("The provider is down."), "{error}");
        assert_eq!((error.partial_text(), error.delivery()), ("One.\n\nTw", Delivery::Received));
        let turn = error.turn().unwrap();
        assert_eq!(turn.status, TurnStatus::Failed);
        assert_eq!((error.thread_id(), error.turn_id()), (Some(thread.id()), Some(&turn.id)));
    }

    async fn a_lost_connection_is_an_error_with_the_text_so_far(world: World) {
        let thread = world.thread().await;
        let run = world.half_way(thread.run("Go."), Turn::new().hang()).await;
        let turn = run.handle().turn_id();

        world.fake.disconnect_all();
        let error = run.await.unwrap_err();

        assert_eq!((error.kind(), error.code()), (ErrorKind::Disconnected, "disconnected"));
        assert_eq!((error.partial_text(), error.turn_id()), ("So far", turn.as_ref()));
        assert_eq!(error.delivery(), Delivery::Received);
    }

    async fn a_run_ends_when_its_thread_is_deleted(world: World) {
        let thread = world.thread().await;
        let run = world.half_way(thread.run("Go."), Turn::new().hang()).await;

        thread.delete().await.unwrap();

        assert_eq!(run.await.unwrap_err().partial_text(), "So far");
    }
}

scenarios! {
    on [v0_9_memory v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]

    async fn side_messages_are_left_out_of_the_reply(world: World) {
        let thread = world.thread().await;
        for end_has_items in [true, false] {
            if !end_has_items {
                leave_items_out_of_the_end(&world);
            }
            let side = || Reply::new("By the way.").side();
            world.fake.script(Turn::new().say("One.").say(side()).say("Two.").say(side()));

            let result = thread.run("Go.").await.unwrap();

            assert_eq!((result.text(), result.final_answer()), ("One.\n\nTwo.", "Two."));
            assert_eq!(result.items().len(), 5);
        }
    }
}

scenarios! {
    on [v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]

    async fn the_final_answer_is_what_the_model_marked_as_such(world: World) {
        let marked = |text| Reply::new(text).phase(MessagePhase::FinalAnswer);
        let comment = |text| Reply::new(text).phase(MessagePhase::Commentary);
        let turn = Turn::new().say(comment("Hm.")).say(marked("A.")).say(marked("B."));
        world.fake.script(turn.say(comment("Bye.")));

        let result = world.thread().await.run("Go.").await.unwrap();

        assert_eq!(result.text(), "Hm.\n\nA.\n\nB.\n\nBye.");
        assert_eq!(result.final_answer(), "A.\n\nB.");
    }
}

#[test]
fn error_codes_never_change() {
    use ErrorKind::*;
    let codes = [
        (Connect, "connect"),
        (Unauthorized, "unauthorized"),
        (Hub, "hub"),
        (Disconnected, "disconnected"),
        (Closed, "closed"),
        (TimedOut, "timed_out"),
        (QueueFull, "queue_full"),
        (Overloaded, "overloaded"),
        (Server, "server"),
        (NotFound, "not_found"),
        (Unsupported, "unsupported"),
        (InvalidInput, "invalid_input"),
        (TooLarge, "too_large"),
        (Decode, "decode"),
        (Protocol, "protocol"),
        (Middleware, "middleware"),
        (TurnFailed, "turn_failed"),
        (TurnCancelled, "turn_cancelled"),
        (TurnInProgress, "turn_in_progress"),
        (Joined, "joined"),
        (QueuedInputRemoved, "queued_input_removed"),
        (QueuePaused, "queue_paused"),
        (Lagged, "lagged"),
        (ModelCatalog, "model_catalog"),
        (McpToolFailed, "mcp_tool_failed"),
        (McpLoginFailed, "mcp_login_failed"),
        (McpServerUnavailable, "mcp_server_unavailable"),
    ];
    for (kind, code) in codes {
        assert_eq!(kind.code(), code);
    }
}
