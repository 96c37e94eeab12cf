//! The life of threads, their list, and their configuration.

use dotcraft_testkit::{Approval, FakeServer, Question, Release, ThreadSeed, Turn};
use dotcraft_wire::{ModelListErrorCode, ThreadStatus, TurnStatus};
use serde_json::{Value, json};

use crate::client::*;

async fn list(client: &mut Client, params: Value) -> Value {
    client
        .ok(
            "thread/list",
            merged(json!({ "identity": identity() }), params),
        )
        .await
}

#[tokio::test(start_paused = true)]
async fn the_list_matches_user_and_context_but_not_the_channel() {
    for release in Release::ALL {
        let fake = FakeServer::new(release);
        fake.seed(ThreadSeed::new("me").name("Mine"));
        fake.seed(ThreadSeed::new("you").name("Yours"));
        fake.seed(
            ThreadSeed::new("me")
                .name("Archived")
                .status(ThreadStatus::Archived),
        );
        fake.seed(ThreadSeed::new("me").name("Internal").internal());
        let mut client = Client::connect(&fake).await;
        let cases = [
            (
                json!({ "identity": { "channelName": "other", "userId": "me" } }),
                json!(["Mine"]),
            ),
            (
                json!({ "identity": merged(identity(), json!({ "channelContext": "room" })) }),
                json!([]),
            ),
            (json!({ "channelName": "other" }), json!([])),
            (json!({ "scope": "workspace" }), json!(["Yours", "Mine"])),
            (
                json!({ "scope": "workspace", "query": "OUR" }),
                json!(["Yours"]),
            ),
            (
                json!({ "includeArchived": true, "includeInternal": true }),
                json!(["Internal", "Archived", "Mine"]),
            ),
        ];
        for (params, names) in cases {
            assert_eq!(
                each(&list(&mut client, params).await["data"], "/displayName"),
                names
            );
        }
        assert!(list(&mut client, json!({})).await["totalMatched"].is_null());
    }
}

#[tokio::test(start_paused = true)]
async fn older_list_cursors_shift_under_activity() {
    for (release, second_page) in [(V0_5_9, json!(["b", "a"])), (V0_14_4, json!(["a"]))] {
        let fake = FakeServer::new(release);
        fake.seed(ThreadSeed::new("me").name("a"));
        fake.seed(ThreadSeed::new("me").name("b"));
        let mut client = Client::connect(&fake).await;
        let cursor = list(&mut client, json!({ "limit": 1 })).await["nextCursor"].take();
        fake.seed(ThreadSeed::new("me").name("c"));
        assert_eq!(
            each(
                &list(&mut client, json!({ "cursor": cursor })).await["data"],
                "/displayName"
            ),
            second_page
        );
    }
}

#[tokio::test(start_paused = true)]
async fn each_release_announces_the_life_of_a_thread_in_its_own_words() {
    let old = ["thread/statusChanged", "thread/statusChanged"];
    let new = ["thread/archived", "thread/unarchived"];
    for (release, notices) in [(V0_5_9, old), (V0_9_9, new), (V0_14_4, new)] {
        let (fake, mut client, thread) = setup(release).await;
        for method in [
            "thread/rename",
            "thread/archive",
            "thread/unarchive",
            "thread/delete",
        ] {
            client
                .ok(
                    method,
                    json!({ "threadId": thread, "displayName": "Named" }),
                )
                .await;
        }
        let mut expected = vec!["thread/renamed", notices[0], notices[1]];
        expected.extend((release >= V0_9_9).then_some("thread/deleted"));
        assert_eq!(methods(&client.drain().await), expected);
        assert!(fake.threads().is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_paused_thread_takes_input_again_after_a_resume() {
    let (_fake, mut client, thread) = setup(V0_5_9).await;
    client
        .ok("thread/pause", json!({ "threadId": thread }))
        .await;
    for method in ["turn/start", "turn/enqueue"] {
        assert_eq!(client.refused(method, input(&thread, "go")).await, -32011);
    }
    assert_eq!(
        client
            .ok("thread/resume", json!({ "threadId": thread }))
            .await["thread"]["status"],
        "active"
    );
    client.run(&thread, "go").await;
}

#[tokio::test(start_paused = true)]
async fn a_fork_copies_the_history_up_to_its_point_and_adds_a_notice() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    let parent = fake.seed(ThreadSeed::new("me").turn("q1", "a1").turn("q2", "a2"));
    let cases = [
        (Value::Null, 5),
        (json!({ "turnId": "turn_001" }), 3),
        (json!({ "turnId": "turn_001", "position": "before" }), 1),
        (json!({ "turnId": "turn_002", "itemId": "item_001" }), 4),
    ];
    for (point, items) in cases {
        let child = client
            .ok(
                "thread/fork",
                json!({ "threadId": parent, "forkPoint": point }),
            )
            .await["thread"]
            .take();
        assert_eq!(child["forkedFromId"], parent.as_str());
        let turns = fake.turns(&child["id"].as_str().unwrap().into());
        assert!(
            turns
                .iter()
                .all(|turn| child["id"] == turn.thread_id.as_str())
        );
        assert_eq!(
            turns
                .into_iter()
                .flat_map(|turn| turn.items)
                .flatten()
                .count(),
            items
        );
    }
}

#[tokio::test(start_paused = true)]
async fn an_update_replaces_the_whole_configuration() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        client
            .ok(
                "thread/mode/set",
                json!({ "threadId": thread, "mode": "plan" }),
            )
            .await;
        assert_eq!(
            count(&client.drain().await, "thread/settings/updated"),
            usize::from(release >= V0_12_0)
        );
        let config = json!({ "model": "m", "reasoning": { "effort": "max" }, "developerInstructions": "Be brief" });
        client
            .ok(
                "thread/config/update",
                json!({ "threadId": thread, "config": config }),
            )
            .await;
        client.next("thread/updated").await;
        let config = json!(fake.thread(&thread).unwrap().configuration);
        assert_eq!(
            (&config["mode"], &config["model"]),
            (&json!("agent"), &json!("m"))
        );
        assert_eq!(
            config["developerInstructions"].is_string(),
            release >= V0_9_9
        );
        let effort = if release >= V0_9_9 { "max" } else { "medium" };
        assert_eq!(
            config["reasoning"],
            json!({ "effort": effort, "enabled": false, "output": "full" })
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_settings_of_a_turn_stick_from_0_12_and_are_ignored_before() {
    for (release, model, effort) in [
        (V0_5_9, "fake-model", "low"),
        (V0_9_9, "fake-model", "low"),
        (V0_14_4, "big", "high"),
    ] {
        let (fake, mut client, _) = setup(release).await;
        let thread = client
            .start_thread(
                json!({ "config": { "reasoning": { "enabled": true, "effort": "low" } } }),
            )
            .await;
        let settings = json!({ "model": "big", "reasoning": { "effort": "high" }, "cwd": "/elsewhere", "clientUserMessageId": "a" });
        client
            .ok("turn/start", merged(input(&thread, "go"), settings))
            .await;
        let message = payloads(&client.completed().await, "userMessage");
        assert_eq!(
            message[0]["clientUserMessageId"].is_string(),
            release >= V0_9_9
        );
        let header = json!(fake.thread(&thread));
        assert_eq!(
            (&header["cwd"], &header["configuration"]["model"]),
            (&json!("/elsewhere"), &json!(model))
        );
        let reasoning = &header["configuration"]["reasoning"];
        assert_eq!(
            (&reasoning["enabled"], &reasoning["effort"]),
            (&json!(true), &json!(effort))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn trouble_with_the_provider_is_a_result() {
    for release in Release::ALL {
        let (fake, mut client, _) = setup(release).await;
        let catalog = client.ok("model/list", json!({})).await;
        assert_eq!(
            catalog["models"][0]["isDefault"].is_boolean(),
            release >= V0_9_9
        );
        fake.fail_models(ModelListErrorCode::MissingApiKey, "No key");
        let failed = client.ok("model/list", json!({})).await;
        assert_eq!(
            (&failed["success"], &failed["errorCode"]),
            (&json!(false), &json!("MissingApiKey"))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_restart_as_another_release_keeps_threads_and_cancels_turns() {
    for (before, after) in [(V0_5_9, V0_14_4), (V0_14_4, V0_5_9)] {
        let (fake, mut client, thread) = setup(before).await;
        fake.script(
            Turn::new()
                .ask_approval(Approval::shell("ls"))
                .ask(Question::new("q", "Well?"))
                .hang(),
        );
        client.start(&thread, "go").await;
        let approval = client.next("item/approval/request").await;
        client
            .answer(&approval, json!({ "decision": "accept" }))
            .await;
        let question = client.next("item/tool/requestUserInput").await;
        client.answer(&question, json!({ "answers": {} })).await;
        client.drain().await;
        fake.restart_as(after);
        assert_eq!(count(&client.until_closed().await, "turn/cancelled"), 0);
        assert_eq!(fake.turns(&thread)[0].status, TurnStatus::Cancelled);

        let mut client = Client::connect(&fake).await;
        assert_eq!(client.server["serverInfo"]["version"], after.version());
        let items = client
            .ok("thread/items/list", json!({ "threadId": thread }))
            .await
            .to_string();
        assert_eq!(
            (items.contains("expiresAt"), items.contains("isBlocking")),
            (after == V0_5_9, after >= V0_12_0)
        );
        client.follow(&thread).await;
        assert_eq!(client.run(&thread, "again").await["id"], "turn_002");
    }
}

#[tokio::test(start_paused = true)]
async fn a_fork_of_a_busy_thread_has_the_running_turn_as_a_cancelled_one() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().stream("Half").hang());
    client.start(&thread, "go").await;
    client.drain().await;
    let fork = client
        .ok("thread/fork", json!({ "threadId": thread }))
        .await;

    let turns = json!(fake.turns(&fork["thread"]["id"].as_str().unwrap().into()));
    assert_eq!(each(&turns, "/status"), json!(["cancelled"]));
    assert_eq!(
        each(&turns[0]["items"], "/status"),
        json!(vec!["completed"; 3])
    );
    assert_eq!(
        payloads(&turns[0], "systemNotice")[0]["sourceThreadId"],
        thread.as_str()
    );
}

#[tokio::test(start_paused = true)]
async fn the_working_directory_is_part_of_the_configuration() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    let thread = client
        .start_thread(json!({ "cwd": "/a", "runtimeWorkspaceRoots": ["/a", "/lib"] }))
        .await;
    let place = || {
        let header = fake.thread(&thread).unwrap();
        json!([header.cwd, header.runtime_workspace_roots])
    };
    client
        .ok("thread/resume", json!({ "threadId": thread, "cwd": "/b" }))
        .await;
    assert_eq!(place(), json!(["/b", ["/b", "/lib"]]));

    client
        .ok(
            "thread/config/update",
            json!({ "threadId": thread, "config": {} }),
        )
        .await;
    assert_eq!(place(), json!(["/workspace", ["/workspace"]]));
}

#[tokio::test(start_paused = true)]
async fn archiving_interrupts_a_turn_from_0_14() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        fake.script(Turn::new().hang());
        client.start(&thread, "go").await;
        client
            .ok("thread/archive", json!({ "threadId": thread }))
            .await;
        let is_cancelled = fake.turns(&thread)[0].status == TurnStatus::Cancelled;
        assert_eq!(is_cancelled, release >= V0_14_4);
    }
}

#[tokio::test(start_paused = true)]
async fn additional_mcp_servers_are_kept_from_0_23() {
    for (release, kept) in [(V0_14_4, 0), (Release::V0_23_0, 1)] {
        let (fake, mut client, _) = setup(release).await;
        let thread = client
            .start_thread(json!({ "additionalMcpServers": [{ "name": "docs" }] }))
            .await;
        assert_eq!(fake.additional_mcp_servers(&thread).len(), kept);
    }
}

#[tokio::test(start_paused = true)]
async fn an_announced_version_lasts_until_an_upgrade() {
    let fake = FakeServer::new(V0_9_9);
    fake.announce_version("0.9.3-beta");
    for (release, version) in [(V0_9_9, "0.9.3-beta"), (V0_12_0, "0.12.0")] {
        fake.restart_as(release);
        assert_eq!(
            Client::connect(&fake).await.server["serverInfo"]["version"],
            version
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_id_is_not_reused_after_a_rollback() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        client.run(&thread, "first").await;
        client
            .ok(
                "thread/rollback",
                json!({ "threadId": thread, "numTurns": 1 }),
            )
            .await;
        client.run(&thread, "second").await;
        assert_eq!(fake.turns(&thread)[0].id, "turn_002");
    }
}
