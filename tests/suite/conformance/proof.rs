//! The audit finds each kind of violation, in each contract, and exempts no more than it is told to.

use dotcraft_client::Client;
use dotcraft_testkit::{FakeServer, On, Release, ThreadSeed};
use dotcraft_wire::{AgentMessagePayload, ItemKind, ThreadReadParams, methods::*};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;

use super::Audit;
use crate::world::{builder, play};

async fn audited(release: Release) -> (FakeServer, Audit, Client) {
    let fake = FakeServer::new(release);
    let audit = Audit::of(&fake);
    let client = builder().connect_transport(fake.connect()).await.unwrap();
    (fake, audit, client)
}

#[track_caller]
fn assert_each_contract_reports(audit: &Audit, words: &str) {
    let report = audit.report();
    let reports = |contract| {
        report
            .iter()
            .any(|it| it.contains(contract) && it.contains(words))
    };
    assert!(reports("our 0."), "{words}: {report:#?}");
    match std::env::var_os("DOTCRAFT_CONTRACTS") {
        Some(_) => assert!(reports("the published 0."), "{words}: {report:#?}"),
        None => eprintln!("skipped the published contract: DOTCRAFT_CONTRACTS is not set"),
    }
}

#[tokio::test]
async fn params_of_the_wrong_shape_are_violations() {
    let (_fake, audit, client) = audited(Release::V0_12_0).await;
    client.call_raw("thread/read", json!({})).await.unwrap_err();
    let params = json!({ "threadId": "t", "limit": "many" });
    client
        .call_raw("thread/turns/list", params)
        .await
        .unwrap_err();

    assert_each_contract_reports(&audit, r#""threadId" is a required property"#);
    assert_each_contract_reports(&audit, "ThreadTurnsListParams/limit");
}

#[tokio::test]
async fn fields_and_methods_of_another_release_are_violations_until_allowed() {
    for release in Release::ALL {
        let (_fake, audit, client) = audited(release).await;
        let params = json!({ "refresh": true });
        client.call_raw("model/list", params).await.unwrap();
        let _ = client
            .call_raw("turn/queue/start", json!({ "threadId": "t" }))
            .await;

        if release <= Release::V0_9_9 {
            assert_each_contract_reports(&audit, "unknown field `refresh`");
            audit.allow_field("refresh");
        }
        if release == Release::V0_5_9 {
            assert_each_contract_reports(&audit, "no such request from the client");
            audit.allow_method("turn/queue/start");
        }
        audit.assert_clean();
    }
}

#[tokio::test]
async fn a_method_in_the_wrong_direction_is_a_violation() {
    let (_fake, audit, client) = audited(Release::V0_12_0).await;
    let params = json!({ "threadId": "t" });
    client.notify_raw("thread/deleted", params).await.unwrap();
    client.models().list().await.unwrap();

    assert_each_contract_reports(&audit, "no such notification from the client");
}

#[tokio::test]
async fn a_result_whose_payload_does_not_fit_its_kind_is_a_violation() {
    let (fake, audit, client) = audited(Release::V0_12_0).await;
    let seed = ThreadSeed::new("me").item(ItemKind::ToolCall, AgentMessagePayload::new("Hello."));
    let _ = client.threads().items(fake.seed(seed)).page().await;

    assert_each_contract_reports(&audit, "ThreadItemsListResult/data/0/item/payload");
}

#[tokio::test]
async fn a_frame_without_the_json_rpc_version_is_a_violation() {
    let (fake, audit, _client) = audited(Release::V0_12_0).await;
    let mut transport = fake.connect();
    let frame = r#"{"id":1,"method":"model/list"}"#;
    transport.send(frame.into()).await.unwrap();
    transport.next().await.unwrap().unwrap();

    assert_eq!(
        audit.report(),
        ["`model/list`: a frame is not a JSON-RPC 2.0 message"]
    );
}

#[tokio::test]
async fn faults_raw_messages_and_extensions_are_not_violations() {
    let (fake, audit, client) = audited(Release::V0_12_0).await;
    let connection = fake.connection().await;
    connection.send_raw("junk");
    connection.notify_raw("turn/started", json!({ "turn": 7 }));
    connection
        .request_raw("item/tool/call", json!([]))
        .await
        .unwrap();
    fake.stub_raw("acme/ping", Ok);
    client.call_raw("acme/ping", json!({})).await.unwrap();
    fake.stub_raw("thread/read", |_| Ok(json!(7)));
    client.threads().read("t").await.unwrap_err();
    fake.fault(On::response::<ModelList>().edit(|it| it["result"] = json!(7)));
    client.models().list().await.unwrap_err();

    audit.assert_clean();
}

#[test]
#[should_panic(expected = "unknown field `colour`")]
fn a_violation_fails_its_scenario() {
    play("v0_12_websocket", &|world| {
        Box::pin(async move {
            let thread = world.thread().await;
            let mut params = ThreadReadParams::new(thread.id());
            params.extra.insert("colour".into(), "red".into());
            thread.client().call::<ThreadRead>(params).await.unwrap();
        })
    });
}
