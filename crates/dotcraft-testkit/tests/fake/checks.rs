//! Stubs, expectations and the report.

use dotcraft_testkit::{FakeServer, On, Turn};
use dotcraft_wire::{ModelListResult, ServerError, methods::*};
use serde_json::json;

use crate::client::*;

fn report(fake: &FakeServer) -> String {
    fake.verify().unwrap_err().to_string()
}

#[tokio::test(start_paused = true)]
async fn stubs_answer_by_type_or_by_name() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    fake.stub::<ModelList>(|params| match params.provider_id {
        Some(provider) => Ok(ModelListResult::default().with_protocol(provider)),
        None => Err(ServerError::new(-32099, "Which?")),
    });
    fake.stub_raw("acme/echo", Ok);
    assert_eq!(
        client.ok("model/list", json!({ "providerId": "p" })).await,
        json!({ "protocol": "p" })
    );
    assert_eq!(client.refused("model/list", "{}").await, -32099);
    assert_eq!(
        client
            .refused("model/list", json!({ "providerId": 1 }))
            .await,
        -32602
    );
    assert_eq!(
        client.ok("acme/echo", json!({ "a": 1 })).await,
        json!({ "a": 1 })
    );
    assert_eq!(
        Client::over(fake.connect())
            .refused("acme/echo", "{}")
            .await,
        -32002
    );
}

#[tokio::test(start_paused = true)]
async fn a_handshake_that_a_stub_refuses_opens_nothing() {
    let fake = FakeServer::new(V0_14_4);
    fake.stub::<Initialize>(|_| Err(ServerError::new(-32603, "Not yet")));
    let mut client = Client::over(fake.connect());
    let hello = json!({ "clientInfo": { "name": "test", "version": "1" } });
    assert_eq!(client.refused("initialize", &hello).await, -32603);
    assert_eq!(client.refused("model/list", "{}").await, -32002);
    assert_eq!(client.refused("initialize", &hello).await, -32603);
}

#[tokio::test(start_paused = true)]
async fn a_stubbed_handshake_still_opens_the_connection() {
    let fake = FakeServer::default();
    fake.stub_raw("initialize", |_| Ok(json!({ "odd": true })));
    let mut client = Client::connect(&fake).await;
    assert_eq!(client.server, json!({ "odd": true }));
    client.ok("model/list", "{}").await;
}

#[tokio::test(start_paused = true)]
async fn received_calls_can_be_read_and_awaited() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    for name in ["a", "b"] {
        client
            .request(
                "thread/rename",
                json!({ "threadId": thread, "displayName": name }),
            )
            .await;
    }
    for name in ["a", "b"] {
        assert_eq!(
            fake.wait_for::<ThreadRename>().await.display_name.unwrap(),
            name
        );
    }
    assert_eq!(fake.thread(&thread).unwrap().display_name.unwrap(), "b");
    assert_eq!(fake.received::<ThreadRename>().len(), 2);
    assert_eq!(fake.received_messages()[1].method(), "initialized");
}

#[tokio::test(start_paused = true)]
async fn a_standalone_server_keeps_no_messages() {
    let fake = FakeServer::default();
    Client::connect(fake.standalone())
        .await
        .ok("model/list", "{}")
        .await;
    assert!(fake.received_messages().is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_report_names_each_problem_once() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    fake.expect::<ThreadStart>().times(1);
    fake.expect::<ThreadDelete>().never();
    fake.expect::<ThreadStart>()
        .matching(|params| params.ephemeral == Some(true));
    fake.script(Turn::new());
    assert_eq!(client.refused("skills/list", "{}").await, -32601);

    let report = fake.verify().unwrap_err();
    let [unexpected, unmet, unplayed] = report.problems() else {
        panic!("{report}")
    };
    assert!(unexpected.starts_with(r#"unexpected request "skills/list""#));
    assert!(unmet.starts_with(r#"expected at least 1 of "thread/start""#));
    assert!(unmet.contains(file!()) && unmet.ends_with("but got 0 and 1 that did not match"));
    assert!(unplayed.contains(file!()) && unplayed.ends_with("never ran"));
    assert!(report.to_string().contains("3. Request thread/start"));
    assert!(fake.verify().is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_panic_in_a_script_a_stub_or_a_fault_is_reported() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script_fn(|agent| async move { assert_eq!(agent.input(), "other") });
    client.start(&thread, "go").await;
    client.next("turn/failed").await;
    assert!(report(&fake).contains(r#"right: "other""#));

    fake.stub_raw("a/b", |_| panic!("in the stub"));
    assert_eq!(client.refused("a/b", "{}").await, -32603);
    assert!(report(&fake).contains("in the stub"));

    fake.fault(On::received().edit(|_| panic!("in the fault")));
    client.request("model/list", "{}").await;
    client.until_closed().await;
    assert!(report(&fake).contains("in the fault"));
}

#[tokio::test]
#[should_panic(expected = r#"expected exactly 1 of "turn/start""#)]
async fn the_test_fails_although_a_task_still_holds_a_clone() {
    let fake = FakeServer::default();
    fake.expect::<TurnStart>().times(1);
    let clone = fake.clone();
    tokio::spawn(async move { clone.wait_for::<TurnStart>().await });
}

#[tokio::test]
#[should_panic(expected = "never ran")]
async fn the_test_fails_although_a_task_has_dropped_the_original() {
    let original = FakeServer::default();
    let fake = original.clone();
    fake.script(Turn::new());
    tokio::spawn(async move { drop(original) }).await.unwrap();
}

#[test]
#[should_panic(expected = "the test's own failure")]
fn a_failing_test_does_not_panic_twice() {
    let fake = FakeServer::default();
    fake.expect::<TurnStart>();
    panic!("the test's own failure");
}

#[tokio::test(start_paused = true)]
async fn a_request_without_a_needed_param_is_refused_stubbed_or_not() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    assert_eq!(client.refused("skills/read", "{}").await, -32602);

    fake.stub_raw("skills/read", Ok).stub_raw("mcp/upsert", Ok);
    fake.stub::<SkillsView>(|_| Ok(Default::default()));
    for (method, params, missing) in [
        ("skills/read", json!({}), "'name'"),
        ("skills/view", json!({ "name": null }), "'name'"),
        ("mcp/upsert", json!({}), "'server'"),
        ("mcp/upsert", json!({ "server": {} }), "'server.name'"),
    ] {
        let error = &client.call(method, params).await["error"];
        assert_eq!(error["code"], -32602);
        assert_eq!(error["data"]["detail"], format!("{missing} is required."));
    }
    client.ok("skills/view", json!({ "name": "a" })).await;
    client
        .ok("mcp/upsert", json!({ "server": { "name": "a" } }))
        .await;
}

#[tokio::test(start_paused = true)]
async fn a_stub_turns_on_its_flag_if_the_release_has_the_method() {
    for (release, runs_commands) in [(V0_5_9, json!(null)), (V0_14_4, json!(true))] {
        let fake = FakeServer::new(release);
        fake.stub_raw("skills/list", Ok)
            .stub_raw("command/exec", Ok);
        let hello = json!({ "clientInfo": { "name": "n", "version": "1" } });
        let answer = Client::over(fake.connect()).ok("initialize", hello).await;
        let flags = &answer["capabilities"];
        assert_eq!(flags["skillsManagement"], true);
        assert_eq!(flags["commandExec"], runs_commands);
        assert_eq!(flags["pluginManagement"], json!(null));
    }
}
