//! Who gets a thread's events.

use dotcraft_testkit::{Approval, Gate, Release, Reply, Turn};
use serde_json::json;

use crate::client::*;

#[tokio::test(start_paused = true)]
async fn without_a_feed_only_releases_that_subscribe_stream_to_the_caller() {
    for (release, expected) in [(V0_5_9, 1), (V0_9_9, 1), (V0_12_0, 0), (V0_14_4, 0)] {
        let (fake, mut client, thread) = setup(release).await;
        client
            .ok("thread/unsubscribe", json!({ "threadId": thread }))
            .await;
        assert_eq!(fake.feed_count(&thread), 0);
        client.request("turn/start", input(&thread, "go")).await;
        let messages = client.drain().await;
        assert_eq!(methods(&messages)[0], "response");
        assert_eq!(count(&messages, "turn/completed"), expected);
    }
}

#[tokio::test(start_paused = true)]
async fn start_fork_and_resume_attach_from_0_12() {
    for release in Release::ALL {
        let (fake, _owner, thread) = setup(release).await;
        let mut client = Client::connect(&fake).await;
        let params = json!({ "identity": identity(), "threadId": thread });
        for method in ["thread/start", "thread/fork", "thread/resume"] {
            let id = client.ok(method, &params).await["thread"]["id"]
                .as_str()
                .unwrap()
                .into();
            assert_eq!(
                fake.connection().await.has_feed(&id),
                release >= V0_12_0,
                "{method}"
            );
        }
        assert_eq!(
            count(&client.drain().await, "thread/resumed"),
            usize::from(release < V0_12_0)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn on_a_subscription_events_overtake_the_response() {
    let (_fake, mut client, thread) = setup(V0_5_9).await;
    client.request("turn/start", input(&thread, "go")).await;
    assert_eq!(
        methods(&client.drain().await)[..5],
        [
            "turn/started",
            "thread/renamed",
            "item/started",
            "item/completed",
            "response"
        ]
    );
}

#[tokio::test(start_paused = true)]
async fn following_twice_gives_each_event_once() {
    for release in Release::ALL {
        let (_fake, mut client, thread) = setup(release).await;
        client.follow(&thread).await;
        client.start(&thread, "go").await;
        assert_eq!(count(&client.drain().await, "turn/completed"), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn subscribing_during_an_inline_turn_doubles_its_events() {
    let (fake, _owner, thread) = setup(V0_5_9).await;
    let (mut client, gate) = (Client::connect(&fake).await, Gate::new());
    fake.script(Turn::new().wait(&gate));
    client.start(&thread, "go").await;
    client.follow(&thread).await;
    gate.open();
    let messages = client.drain().await;
    assert_eq!(
        (
            count(&messages, "turn/started"),
            count(&messages, "turn/completed")
        ),
        (1, 2)
    );

    client.start(&thread, "again").await;
    assert_eq!(count(&client.drain().await, "turn/completed"), 1);
}

#[tokio::test(start_paused = true)]
async fn replay_repeats_the_last_32_events_before_the_response() {
    let (fake, mut owner, thread) = setup(V0_5_9).await;
    fake.script(Turn::new().say(Reply::chunks(["x"; 50])));
    owner.run(&thread, "go").await;
    let mut client = Client::connect(&fake).await;
    let params = json!({ "threadId": thread, "replayRecent": true });
    client.request("thread/subscribe", &params).await;
    let messages = client.drain().await;
    assert_eq!(count(&messages, "item/agentMessage/delta"), 30);
    assert_eq!(
        methods(&messages)[30..],
        ["item/completed", "turn/completed", "response"]
    );

    client.request("thread/subscribe", &params).await;
    assert_eq!(methods(&client.drain().await), ["response"]);
    client
        .ok("thread/subscribe", json!({ "threadId": "no_such_thread" }))
        .await;
}

#[tokio::test(start_paused = true)]
async fn the_resume_snapshot_meets_the_feed() {
    let (fake, mut owner, thread) = setup(V0_14_4).await;
    let gate = Gate::new();
    fake.script(
        Turn::new()
            .stream("One ")
            .wait(&gate)
            .say("two")
            .ask_approval(Approval::shell("ls")),
    );
    owner.start(&thread, "go").await;
    gate.reached().await;

    let mut client = Client::connect(&fake).await;
    let resumed = client
        .ok(
            "thread/resume",
            json!({ "threadId": thread, "initialTurnsPage": {} }),
        )
        .await;
    assert_eq!(
        each(&resumed["currentState"]["activeItems"], "/payload/text"),
        json!(["One "])
    );
    assert_eq!(resumed["currentState"]["turnStatus"], "running");
    assert_eq!(
        resumed["initialTurnsPage"]["data"][0]["itemsView"],
        "summary"
    );
    gate.open();
    assert_eq!(
        client.next("item/agentMessage/delta").await["params"]["delta"],
        "two"
    );

    let request = client.next("item/approval/request").await;
    let state = &client
        .ok("thread/resume", json!({ "threadId": thread }))
        .await["currentState"];
    assert_eq!(
        state["pendingRequests"][0]["requestId"],
        request["params"]["requestId"]
    );
    assert_eq!(state["turnStatus"], "waitingApproval");
}

#[tokio::test(start_paused = true)]
async fn a_bystander_hears_only_the_broadcasts() {
    for (release, runtime) in [
        (V0_5_9, "thread/runtimeChanged"),
        (V0_9_9, "thread/status/changed"),
        (V0_14_4, "thread/status/changed"),
    ] {
        let (fake, mut owner, thread) = setup(release).await;
        let mut bystander = Client::connect(&fake).await;
        bystander.drain().await;
        owner.run(&thread, "go").await;
        let received = bystander.drain().await;
        assert_eq!(methods(&received), ["thread/renamed"]);
        let runtimes: Vec<_> = received
            .iter()
            .filter(|it| it["method"] == runtime)
            .collect();
        assert_eq!(
            each(&json!(runtimes), "/params/runtime/busy"),
            json!([true, false])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_ephemeral_thread_is_private_from_0_12_and_unknown_to_0_5() {
    for release in Release::ALL {
        let (fake, mut bystander, _) = setup(release).await;
        let mut owner = Client::connect(&fake).await;
        let thread = owner.start_thread(json!({ "ephemeral": true })).await;
        assert_eq!(fake.thread(&thread).unwrap().ephemeral, release >= V0_9_9);
        assert_eq!(
            count(&bystander.drain().await, "thread/started"),
            usize::from(release < V0_12_0)
        );
    }
}
