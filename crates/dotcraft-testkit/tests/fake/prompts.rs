//! Approvals and questions.

use std::time::Duration;

use dotcraft_testkit::{Approval, FakeServer, Question, Release, Turn};
use dotcraft_wire::{ThreadId, methods::ItemApprovalRequest};
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::client::*;

const APPROVAL: &str = "item/approval/request";

fn approval() -> Turn {
    Turn::new().ask_approval(Approval::shell("ls")).say_answer()
}

fn decision(decision: &str) -> Value {
    json!({ "decision": decision })
}

/// A turn that waits on an approval, which the client has received.
async fn waiting(release: Release) -> (FakeServer, Client, ThreadId, Value) {
    let (fake, mut client, thread) = setup(release).await;
    fake.script(approval());
    client.start(&thread, "go").await;
    let request = client.next(APPROVAL).await;
    client.drain().await;
    (fake, client, thread, request)
}

#[tokio::test(start_paused = true)]
async fn an_answer_resolves_the_approval_and_reaches_the_script() {
    for release in Release::ALL {
        let (fake, mut client, _, request) = waiting(release).await;
        assert_eq!(
            request["params"]["expiresAt"].is_string(),
            release == V0_5_9
        );
        client.answer(&request, decision("accept")).await;
        let resolved = client.next("item/approval/resolved").await;
        assert_eq!(
            resolved["params"]["item"]["payload"]["requestId"],
            request["params"]["requestId"]
        );
        assert_eq!(reply_text(&client.completed().await), json!(["accept"]));
        assert_eq!(
            fake.wait_for_reply::<ItemApprovalRequest>()
                .await
                .unwrap()
                .decision
                .as_str(),
            "accept"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn cancel_ends_the_turn() {
    for release in Release::ALL {
        let (_fake, mut client, _, request) = waiting(release).await;
        client.answer(&request, decision("cancel")).await;
        assert_eq!(
            reply_text(&client.next("turn/cancelled").await["params"]["turn"]),
            json!([])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_string_id_answers_nothing() {
    let (_fake, mut client, _, request) = waiting(V0_5_9).await;
    client
        .send(json!({ "id": request["id"].to_string(), "result": decision("accept") }))
        .await;
    assert!(client.drain().await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_open_approval_stalls_the_feed_only_on_0_5() {
    for release in Release::ALL {
        let (_fake, mut client, thread, request) = waiting(release).await;
        client.interrupt(&thread).await;
        let early = client.drain().await;
        assert_eq!(
            count(&early, "turn/cancelled"),
            usize::from(release >= V0_9_9)
        );
        assert_eq!(
            count(&early, "thread/runtimeChanged"),
            usize::from(release == V0_5_9)
        );
        client.answer(&request, decision("cancel")).await;
        assert_eq!(
            count(&client.drain().await, "turn/cancelled"),
            usize::from(release == V0_5_9)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn only_0_5_times_an_approval_out() {
    let (_fake, mut client, ..) = waiting(V0_5_9).await;
    let began = Instant::now();
    assert_eq!(reply_text(&client.completed().await), json!(["decline"]));
    assert_eq!(began.elapsed().as_secs_f64().round(), 300.0);

    let (_fake, mut client, ..) = waiting(V0_14_4).await;
    tokio::time::advance(Duration::from_secs(86_400)).await;
    assert!(client.drain().await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_bad_reply_declines_on_0_5() {
    let (_fake, mut client, _, request) = waiting(V0_5_9).await;
    client.answer_with_error(&request).await;
    assert_eq!(reply_text(&client.completed().await), json!(["decline"]));
}

#[tokio::test(start_paused = true)]
async fn a_bad_reply_leaves_a_later_releases_turn_blocked_until_a_resume() {
    let (_fake, mut client, thread, request) = waiting(V0_14_4).await;
    client.follow(&thread).await;
    assert_eq!(count(&client.drain().await, APPROVAL), 0);
    client.answer(&request, decision("perhaps")).await;
    assert!(client.drain().await.is_empty());

    client.follow(&thread).await;
    let again = client.next(APPROVAL).await;
    assert_eq!(
        (&again["id"], &again["params"]),
        (&json!(2), &request["params"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_disconnect_declines_on_0_5_and_waits_on_later_releases() {
    for release in Release::ALL {
        let (fake, client, thread, _) = waiting(release).await;
        let connection = fake.connection().await;
        drop(client);
        connection.closed().await;
        if release >= V0_9_9 {
            let mut client = Client::connect(&fake).await;
            client.follow(&thread).await;
            let request = client.next(APPROVAL).await;
            assert_eq!(request["id"], 1);
            client.answer(&request, decision("accept")).await;
        }
        fake.idle(&thread).await;
        let expected = if release >= V0_9_9 {
            "accept"
        } else {
            "decline"
        };
        assert_eq!(
            reply_text(&json!(fake.turns(&thread)[0])),
            json!([expected])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_observer_without_support_declines_only_on_0_5() {
    for release in Release::ALL {
        let (fake, _client, thread, _) = waiting(release).await;
        let mut observer = Client::over(fake.connect())
            .greet_with(json!({ "approvalSupport": false }))
            .await;
        observer.follow(&thread).await;
        assert_eq!(
            count(&observer.drain().await, "turn/completed"),
            usize::from(release == V0_5_9)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_starter_without_support_gets_the_fallback() {
    for release in Release::ALL {
        let fake = FakeServer::new(release);
        fake.script(approval().ask(Question::new("q", "Which?")).say_answer());
        let mut client = Client::over(fake.connect())
            .greet_with(json!({ "approvalSupport": false }))
            .await;
        let thread = client.start_thread(json!({})).await;
        assert_eq!(
            reply_text(&client.run(&thread, "go").await),
            json!(["decline", ""])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_first_answer_wins() {
    for release in Release::ALL {
        let (fake, mut first, thread, request) = waiting(release).await;
        let mut second = Client::connect(&fake).await;
        second.follow(&thread).await;
        let replayed = second.next(APPROVAL).await;
        second.answer(&replayed, decision("decline")).await;
        second.completed().await;
        first.answer(&request, decision("accept")).await;
        assert_eq!(reply_text(&first.completed().await), json!(["decline"]));
    }
}

#[tokio::test(start_paused = true)]
async fn the_policy_decides_unless_the_release_does_not_know_it() {
    let cases = [
        (V0_5_9, "AUTOAPPROVE", "turn/completed"),
        (V0_5_9, "interrupt", "turn/cancelled"),
        (V0_5_9, "deny", APPROVAL),
        (V0_14_4, "autoApprove", "turn/completed"),
        (V0_14_4, "deny", "turn/completed"),
        (V0_9_9, "deny", "turn/completed"),
        (V0_9_9, "interrupt", APPROVAL),
        (V0_14_4, "interrupt", APPROVAL),
    ];
    for (release, policy, last) in cases {
        let (fake, mut client, _) = setup(release).await;
        let thread = client
            .start_thread(json!({ "config": { "approvalPolicy": policy } }))
            .await;
        fake.script(approval());
        client.start(&thread, "go").await;
        assert_eq!(
            methods(&client.drain().await).last(),
            Some(&last),
            "{release} {policy}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_new_policy_resolves_a_pending_approval_after_0_5() {
    for release in Release::ALL {
        let (fake, mut client, thread, _) = waiting(release).await;
        let update = json!({ "threadId": thread, "config": { "approvalPolicy": "autoApprove" } });
        client.ok("thread/config/update", update).await;
        client.drain().await;
        assert_eq!(
            fake.thread(&thread).unwrap().runtime.busy,
            Some(release == V0_5_9)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_approval_for_the_session_is_not_asked_again() {
    let (fake, mut client, thread, request) = waiting(V0_14_4).await;
    client.answer(&request, decision("acceptForSession")).await;
    client.completed().await;
    fake.script(approval());
    assert_eq!(
        reply_text(&client.run(&thread, "again").await),
        json!(["accept"])
    );
}

#[tokio::test(start_paused = true)]
async fn a_question_gives_the_script_its_answers() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        fake.script_fn(|agent| async move {
            let answers = agent
                .ask(Question::new("colour", "Which?").options(["red", "blue"]))
                .await;
            agent.say(answers.concat()).await;
        });
        client.start(&thread, "go").await;
        let request = client.next("item/tool/requestUserInput").await;
        assert_eq!(
            request["params"]["isBlocking"].is_boolean(),
            release >= V0_9_9
        );
        client
            .answer(
                &request,
                json!({ "answers": { "colour": { "answers": ["blue"] } } }),
            )
            .await;
        client.next("item/tool/requestUserInput/resolved").await;
        assert_eq!(reply_text(&client.completed().await), json!(["blue"]));
    }
}

#[tokio::test(start_paused = true)]
async fn the_policy_of_a_turn_is_kept_from_0_14_and_ignored_before() {
    for (release, kept, is_waiting) in [(V0_12_0, "default", true), (V0_14_4, "deny", false)] {
        let (fake, mut client, thread, _) = waiting(release).await;
        let joining = merged(input(&thread, "more"), json!({ "approvalPolicy": "deny" }));
        client.ok("turn/start", joining).await;
        let header = json!(fake.thread(&thread));
        assert_eq!(header["configuration"]["approvalPolicy"], kept);
        assert_eq!(header["runtime"]["waitingOnApproval"], is_waiting);
    }
}

#[tokio::test(start_paused = true)]
async fn an_upgrade_keeps_a_stored_refusing_policy() {
    let (fake, mut client, _) = setup(V0_5_9).await;
    let thread = client
        .start_thread(json!({ "config": { "approvalPolicy": "interrupt" } }))
        .await;
    fake.restart_as(V0_9_9);
    assert_eq!(
        json!(fake.thread(&thread))["configuration"]["approvalPolicy"],
        "deny"
    );
}

#[tokio::test(start_paused = true)]
async fn on_0_5_a_turn_whose_starter_has_gone_has_its_approvals_declined() {
    for (release, is_waiting) in [(V0_5_9, false), (V0_9_9, true)] {
        let (fake, mut starter, thread) = setup(release).await;
        let (connection, gate) = (fake.connection().await, dotcraft_testkit::Gate::new());
        fake.script(Turn::new().wait(&gate).ask_approval(Approval::shell("ls")));
        starter.start(&thread, "go").await;
        drop(starter);
        connection.closed().await;
        let mut back = Client::connect(&fake).await;
        back.follow(&thread).await;
        gate.open();

        assert_eq!(count(&back.drain().await, APPROVAL), 1);
        assert_eq!(fake.thread(&thread).unwrap().runtime.busy, Some(is_waiting));
    }
}
