//! Child threads that a turn starts.

use dotcraft_testkit::{Approval, Elicitation, FakeServer, Question, Release, Turn};
use dotcraft_wire::{ThreadId, ThreadStatus, TurnStatus};
use serde_json::{Value, json};

use crate::{client::*, tools::*};

/// A thread with a tool, whose turn waits on a sub-agent. Returns the child's header.
async fn spawned(release: Release, child: Turn) -> (FakeServer, Client, ThreadId, Value) {
    let (fake, mut client, parent) = setup(release).await;
    client
        .ok("thread/resume", resume(&parent, &function(json!({}))))
        .await;
    fake.script(Turn::new().sub_agent("Look.", child).say_answer());
    client.start(&parent, "go").await;
    let header = client.next("thread/started").await["params"]["thread"].take();
    (fake, client, parent, header)
}

fn id(header: &Value) -> ThreadId {
    header["id"].as_str().unwrap().into()
}

#[tokio::test(start_paused = true)]
async fn a_child_calls_its_parents_tools_under_its_own_id() {
    for release in Release::ALL {
        let turn = Turn::new().call_tool("look", json!({})).say_answer();
        let (_fake, mut client, parent, child) = spawned(release, turn).await;
        let source = &child["source"]["subAgent"];
        assert_eq!(source["parentThreadId"], parent.as_str());
        assert_eq!(source["supportsClose"].is_boolean(), release < V0_14_4);

        let call = client.next("item/tool/call").await;
        assert_eq!(call["params"]["threadId"], child["id"]);
        client.answer(&call, text("Seen")).await;
        let turn = client.completed().await;
        assert_eq!(turn["threadId"], parent.as_str());
        assert_eq!(reply_text(&turn), json!(["Seen"]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_childs_approval_reaches_only_those_who_follow_the_child() {
    for release in Release::ALL {
        let turn = Turn::new().ask_approval(Approval::shell("ls")).say_answer();
        let (_fake, mut client, parent, child) = spawned(release, turn).await;
        assert_eq!(count(&client.drain().await, "item/approval/request"), 0);

        client.follow(&id(&child)).await;
        let request = client.next("item/approval/request").await;
        assert_eq!(request["params"]["threadId"], child["id"]);
        client
            .answer(&request, json!({ "decision": "accept" }))
            .await;
        assert_eq!(client.completed().await["threadId"], child["id"]);
        let turn = client.completed().await;
        assert_eq!(turn["threadId"], parent.as_str());
        assert_eq!(reply_text(&turn), json!(["accept"]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_child_is_managed_through_its_parent() {
    let (fake, mut client, parent, child) = spawned(V0_14_4, Turn::new().hang()).await;
    let child = id(&child);
    let params = merged(
        input(&child, "more"),
        json!({ "expectedTurnId": "turn_002" }),
    );
    assert_eq!(client.refused("turn/start", &params).await, -32012);
    for method in [
        "turn/steer",
        "thread/archive",
        "thread/unarchive",
        "thread/delete",
    ] {
        assert_eq!(client.refused(method, &params).await, -32602);
    }
    for (included, listed) in [(false, 1), (true, 2)] {
        let params = json!({ "identity": identity(), "includeSubAgents": included, "limit": 10 });
        assert_eq!(
            client.ok("thread/list", params).await["totalMatched"],
            listed
        );
    }

    client.interrupt(&parent).await;
    assert_eq!(fake.turns(&child)[1].status, TurnStatus::Cancelled);
    client
        .ok("thread/archive", json!({ "threadId": parent }))
        .await;
    assert_eq!(fake.thread(&child).unwrap().status, ThreadStatus::Archived);
    client
        .ok("thread/delete", json!({ "threadId": parent }))
        .await;
    assert!(fake.threads().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_childs_question_is_put_to_nobody() {
    let turn = Turn::new().ask(Question::new("q", "Which?")).say("Guessed");
    let (_fake, mut client, ..) = spawned(V0_14_4, turn).await;
    assert_eq!(reply_text(&client.completed().await), json!(["Guessed"]));
}

#[tokio::test(start_paused = true)]
async fn a_childs_elicitation_reaches_the_parents_followers_from_0_14() {
    for (release, asked) in [(V0_12_0, 0), (V0_14_4, 1)] {
        let turn = Turn::new().elicit(
            "docs",
            Elicitation::url("Sign in", "https://example.invalid"),
        );
        let (_fake, mut client, ..) = spawned(release, turn).await;
        assert_eq!(
            count(&client.drain().await, "mcpServer/elicitation/request"),
            asked
        );
    }
}
