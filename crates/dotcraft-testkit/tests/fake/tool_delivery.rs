//! Who gets the call of a dynamic tool from 0.24.0, and which response counts.

use dotcraft_testkit::{
    FakeServer, Gate,
    Release::{V0_23_0, V0_28_0},
    Turn,
};
use dotcraft_wire::ThreadId;
use serde_json::{Value, json};

use crate::{client::*, tools::*};

/// A thread whose every turn calls the tool that the returned client has declared.
async fn declare_tool() -> (FakeServer, Client, ThreadId) {
    let (fake, mut owner, thread) = setup(V0_28_0).await;
    owner
        .ok("thread/resume", resume(&thread, &function(json!({}))))
        .await;
    fake.script_by_default(Turn::new().call_tool("look", json!({})).say_answer());
    (fake, owner, thread)
}

async fn connect_follower(fake: &FakeServer, thread: &ThreadId) -> Client {
    let mut follower = Client::connect(fake).await;
    follower.follow(thread).await;
    follower
}

async fn receive_call(client: &mut Client) -> Value {
    client.next("item/tool/call").await
}

#[tokio::test(start_paused = true)]
async fn a_followers_failed_result_ends_the_call_and_its_error_only_declines() {
    let (fake, mut owner, thread) = declare_tool().await;
    let mut follower = connect_follower(&fake, &thread).await;
    for (declines, expected) in [(false, "Not here."), (true, "Seen")] {
        owner.start(&thread, "go").await;
        let call = receive_call(&mut follower).await;
        let failure = json!({ "success": false, "errorCode": "No", "errorMessage": "Not here." });
        match declines {
            true => follower.answer_with_error(&call).await,
            false => follower.answer(&call, failure).await,
        }
        follower.drain().await;
        let call = receive_call(&mut owner).await;
        owner.answer(&call, text("Seen")).await;
        assert_eq!(reply_text(&owner.completed().await), json!([expected]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_declarer_that_unsubscribed_gets_the_call_which_fails_when_all_decline() {
    let (fake, mut owner, thread) = declare_tool().await;
    owner
        .ok("thread/unsubscribe", json!({ "threadId": thread }))
        .await;
    let mut follower = connect_follower(&fake, &thread).await;
    follower.start(&thread, "go").await;
    for client in [&mut owner, &mut follower] {
        let call = receive_call(client).await;
        client.answer_with_error(&call).await;
    }
    assert_eq!(
        error_code(&follower.completed().await),
        "DynamicToolUnavailable"
    );
}

#[tokio::test(start_paused = true)]
async fn a_call_is_replayed_once_per_connection_and_stays_pending_when_the_replay_is_declined() {
    let (fake, mut owner, thread) = declare_tool().await;
    owner.start(&thread, "go").await;
    let original = receive_call(&mut owner).await;
    drop(owner);

    let mut second = connect_follower(&fake, &thread).await;
    let replayed = receive_call(&mut second).await;
    assert_eq!(replayed["params"], original["params"]);
    second.answer_with_error(&replayed).await;
    second.follow(&thread).await;
    let messages = second.drain().await;
    assert_eq!(
        (
            count(&messages, "item/tool/call"),
            count(&messages, "turn/completed")
        ),
        (0, 0)
    );

    let mut third = connect_follower(&fake, &thread).await;
    let replayed = receive_call(&mut third).await;
    third.answer(&replayed, text("Seen")).await;
    assert_eq!(reply_text(&third.completed().await), json!(["Seen"]));
}

#[tokio::test(start_paused = true)]
async fn a_running_turn_keeps_tools_that_are_declared_again_and_any_connection_clears_them() {
    let (fake, mut owner, thread) = declare_tool().await;
    let gate = Gate::new();
    fake.script(Turn::new().wait(&gate).call_tool("look", json!({})));
    owner.start(&thread, "go").await;
    owner
        .ok("thread/resume", resume(&thread, &function(json!({}))))
        .await;
    gate.open();
    receive_call(&mut owner).await;

    let mut other = Client::connect(&fake).await;
    other.ok("thread/resume", resume(&thread, "")).await;
    assert!(fake.bound_tools(&thread).is_empty());
}

#[tokio::test(start_paused = true)]
async fn archiving_keeps_the_tools() {
    let (_fake, mut owner, thread) = declare_tool().await;
    for method in ["thread/archive", "thread/unarchive", "thread/resume"] {
        owner.ok(method, json!({ "threadId": thread })).await;
    }
    owner.start(&thread, "go").await;
    receive_call(&mut owner).await;
}

#[tokio::test(start_paused = true)]
async fn a_fork_copies_the_declarations_and_its_calls_reach_the_sources_clients() {
    for (release, expected_count) in [(V0_23_0, 0), (V0_28_0, 1)] {
        let (fake, mut owner, thread) = setup(release).await;
        owner
            .ok("thread/resume", resume(&thread, &function(json!({}))))
            .await;
        let mut other = Client::connect(&fake).await;
        let fork = other.ok("thread/fork", json!({ "threadId": thread })).await;
        fake.script(Turn::new().call_tool("look", json!({})));
        other
            .start(&fork["thread"]["id"].as_str().unwrap().into(), "go")
            .await;
        for client in [&mut owner, &mut other] {
            assert_eq!(
                count(&client.drain().await, "item/tool/call"),
                expected_count
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_tool_named_like_a_built_in_one_is_accepted_and_never_called() {
    let (fake, mut client, thread) = setup(V0_28_0).await;
    client
        .ok(
            "thread/resume",
            resume(&thread, &function(json!({ "name": "ReadFile" }))),
        )
        .await;
    fake.script(Turn::new().call_tool("ReadFile", json!({})));
    let turn = client.run(&thread, "go").await;
    assert_eq!(
        each(&turn["items"], "/type"),
        json!(["userMessage", "toolCall", "toolResult"])
    );
}

#[tokio::test(start_paused = true)]
async fn schemas_are_completed_and_additional_properties_obeyed() {
    let union = json!({ "properties": { "a": { "anyOf": [{ "type": "string" }] } } });
    let open = json!({ "properties": {}, "additionalProperties": { "minimum": 0 } });
    for (schema, arguments, is_valid) in [
        (&union, json!({ "a": 1 }), true),
        (&union, json!({ "b": 1 }), false),
        (&open, json!({ "b": 1 }), true),
        (&open, json!({ "b": "one" }), false),
        (&json!({}), json!({ "b": null }), true),
    ] {
        let (fake, mut client, thread) = setup(V0_28_0).await;
        client
            .ok(
                "thread/resume",
                resume(&thread, &function(json!({ "inputSchema": schema }))),
            )
            .await;
        fake.script(Turn::new().call_tool("look", arguments.clone()));
        client.start(&thread, "go").await;
        assert_eq!(
            count(&client.drain().await, "item/tool/call") == 1,
            is_valid,
            "{schema} {arguments}"
        );
    }
}
