//! Busy threads: the queue and steering.

use dotcraft_testkit::{Gate, Release, ThreadSeed, Turn};
use serde_json::json;

use crate::client::*;

#[tokio::test(start_paused = true)]
async fn queued_input_runs_after_the_turn_in_its_order() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let gate = Gate::new();
        fake.script(Turn::new().wait(&gate));
        client.start(&thread, "first").await;
        let mut ids = Vec::new();
        for text in ["a", "b", "c"] {
            let queued =
                client.ok("turn/enqueue", input(&thread, text)).await["queuedInput"].take();
            assert_eq!(queued["readyAfterTurnId"], "turn_001");
            ids.push(queued["id"].clone());
        }
        client
            .ok(
                "turn/queue/remove",
                json!({ "threadId": thread, "queuedInputId": ids[1] }),
            )
            .await;
        let order = |ids| json!({ "threadId": thread, "orderedQueuedInputIds": ids });
        assert_eq!(
            client
                .refused("turn/queue/reorder", order([&ids[2], &ids[2]]))
                .await,
            -32602
        );
        client
            .ok("turn/queue/reorder", order([&ids[2], &ids[0]]))
            .await;
        gate.open();
        client.completed().await;
        for id in [&ids[2], &ids[0]] {
            assert_eq!(
                payloads(&client.completed().await, "userMessage")[0]["queuedInputId"],
                *id
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn input_queued_on_an_idle_thread_starts_nothing() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let queued = client.ok("turn/enqueue", input(&thread, "stranded")).await;
        assert!(queued["queuedInput"]["readyAfterTurnId"].is_null());
        assert_eq!(methods(&client.drain().await), ["thread/queue/updated"]);
        assert_eq!(fake.turn_count(&thread), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_cancellation_pauses_the_queue_until_it_is_started() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().hang());
    client.start(&thread, "first").await;
    client.ok("turn/enqueue", input(&thread, "next")).await;
    assert_eq!(
        client
            .refused("turn/queue/start", json!({ "threadId": thread }))
            .await,
        -32012
    );
    client.interrupt(&thread).await;
    assert_eq!(
        fake.thread(&thread).unwrap().runtime.queue_paused,
        Some(true)
    );

    assert_eq!(
        client
            .ok("turn/queue/start", json!({ "threadId": thread }))
            .await["turnId"],
        "turn_002"
    );
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["You said: next"])
    );
    assert_eq!(
        fake.thread(&thread).unwrap().runtime.queue_paused,
        Some(false)
    );
}

#[tokio::test(start_paused = true)]
async fn a_start_on_a_busy_thread_joins_its_turn_from_0_12() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let gate = Gate::new();
    fake.script(Turn::new().wait(&gate).wait_for_guidance().say_answer());
    client.start(&thread, "first").await;
    client.drain().await;
    client
        .request(
            "turn/start",
            merged(
                input(&thread, "more"),
                json!({ "clientUserMessageId": "mine" }),
            ),
        )
        .await;
    let messages = client.drain().await;
    assert_eq!(methods(&messages), ["response", "thread/queue/updated"]);
    assert_eq!(messages[0]["result"]["turn"]["id"], "turn_001");
    let entry = &messages[1]["params"]["queuedInputs"][0];
    assert_eq!(
        (&entry["status"], &entry["clientUserMessageId"]),
        (&json!("guidancePending"), &json!("mine"))
    );

    gate.open();
    let turn = client.completed().await;
    assert_eq!(
        payloads(&turn, "userMessage")[1]["deliveryMode"],
        "guidance"
    );
    assert_eq!(reply_text(&turn), json!(["more"]));
    assert_eq!(fake.turn_count(&thread), 1);
}

#[tokio::test(start_paused = true)]
async fn guidance_that_is_not_taken_in_gets_a_turn_of_its_own() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let gate = Gate::new();
    fake.script(Turn::new().wait(&gate));
    client.start(&thread, "first").await;
    let steer = |turn| merged(input(&thread, "late"), json!({ "expectedTurnId": turn }));
    assert_eq!(
        client.refused("turn/steer", steer("turn_002")).await,
        -32603
    );
    client.ok("turn/steer", steer("turn_001")).await;
    gate.open();
    client.completed().await;
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["You said: late"])
    );
}

#[tokio::test(start_paused = true)]
async fn release_0_5_refuses_a_busy_thread_and_steers_through_the_queue() {
    let (fake, mut client, thread) = setup(V0_5_9).await;
    fake.script(Turn::new().wait_for_guidance().say_answer());
    client.start(&thread, "first").await;
    assert_eq!(
        client.refused("turn/start", input(&thread, "more")).await,
        -32012
    );
    let id = client.ok("turn/enqueue", input(&thread, "more")).await["queuedInput"]["id"].take();
    let update = |turn| json!({ "threadId": thread, "queuedInputId": id, "status": "guidancePending", "expectedTurnId": turn });
    assert_eq!(
        client
            .refused("turn/queue/update", update("turn_009"))
            .await,
        -32603
    );
    client.ok("turn/queue/update", update("turn_001")).await;
    assert_eq!(reply_text(&client.completed().await), json!(["more"]));
    assert_eq!(
        client
            .refused("turn/queue/update", update("turn_001"))
            .await,
        -32010
    );
}

#[tokio::test(start_paused = true)]
async fn maintenance_refuses_turns_and_its_end_moves_the_queue() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        fake.set_compacting(&thread, true);
        assert_eq!(
            client.refused("turn/start", input(&thread, "now")).await,
            -32012
        );
        client.ok("turn/enqueue", input(&thread, "later")).await;
        fake.set_compacting(&thread, false);
        assert_eq!(
            reply_text(&client.completed().await),
            json!(["You said: later"])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_busy_internal_thread_is_not_joined() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    let thread = fake
        .script(Turn::new().hang())
        .seed(ThreadSeed::new("me").internal());
    client.start(&thread, "first").await;
    assert_eq!(
        client.refused("turn/start", input(&thread, "more")).await,
        -32012
    );
}

#[tokio::test(start_paused = true)]
async fn the_queue_is_paused_exactly_while_the_latest_turn_is_a_cancelled_one() {
    let (fake, mut client, thread) = setup(V0_9_9).await;
    let paused = || fake.thread(&thread).unwrap().runtime.queue_paused.unwrap();
    fake.script(Turn::new().hang())
        .script(Turn::new().fail("Down"));
    client.start(&thread, "first").await;
    client.interrupt(&thread).await;
    assert!(paused());
    assert_eq!(
        client
            .refused("turn/queue/start", json!({ "threadId": thread }))
            .await,
        -32603
    );

    client.start(&thread, "second").await;
    client.next("turn/failed").await;
    assert!(!paused());
    client
        .ok(
            "thread/rollback",
            json!({ "threadId": thread, "numTurns": 1 }),
        )
        .await;
    assert!(paused());
}

#[tokio::test(start_paused = true)]
async fn guidance_goes_back_to_the_queue_only_by_the_name_of_its_turn() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let id = client.ok("turn/enqueue", input(&thread, "more")).await["queuedInput"]["id"].take();
    fake.script(Turn::new().hang());
    client.start(&thread, "first").await;
    let update = |status, turn: Option<&str>| json!({ "threadId": thread, "queuedInputId": id, "status": status, "expectedTurnId": turn });
    client
        .ok(
            "turn/queue/update",
            update("guidancePending", Some("turn_001")),
        )
        .await;

    assert_eq!(
        client
            .refused("turn/queue/update", update("queued", None))
            .await,
        -32602
    );
    assert_eq!(
        client
            .refused("turn/queue/update", update("queued", Some("turn_002")))
            .await,
        -32603
    );
    client.drain().await;
    for announcements in [1, 0] {
        client
            .ok("turn/queue/update", update("queued", Some("turn_001")))
            .await;
        assert_eq!(
            count(&client.drain().await, "thread/queue/updated"),
            announcements
        );
    }
}

#[tokio::test(start_paused = true)]
async fn start_or_enqueue_starts_an_idle_thread_and_queues_on_a_busy_one() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let gate = Gate::new();
    fake.script(Turn::new().wait(&gate));
    let started = client
        .ok("turn/startOrEnqueue", input(&thread, "first"))
        .await;
    let next = merged(input(&thread, "next"), json!({ "model": "big" }));
    let queued = client.ok("turn/startOrEnqueue", next).await;

    assert_eq!(
        (&started["turn"]["id"], &started["queuedInput"]),
        (&json!("turn_001"), &json!(null))
    );
    assert_eq!(
        (&queued["turn"], &queued["queuedInput"]["status"]),
        (&json!(null), &json!("queued"))
    );
    assert_eq!(json!(fake.thread(&thread))["configuration"]["model"], "big");
    gate.open();
    client.completed().await;
    assert_eq!(
        reply_text(&client.completed().await),
        json!(["You said: next"])
    );
}
