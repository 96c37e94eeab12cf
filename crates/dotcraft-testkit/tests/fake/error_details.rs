//! The errors that share the code -32603, so that a client must match their detail.

use dotcraft_testkit::{Release, Turn};
use serde_json::{Value, json};

use crate::client::*;

async fn get_detail(client: &mut Client, method: &str, params: &Value) -> String {
    let error = client.call(method, params).await["error"].take();
    assert_eq!(error["code"], -32603, "{method}");
    error["data"]["detail"].as_str().unwrap().to_owned()
}

#[tokio::test(start_paused = true)]
async fn a_deleted_thread_is_an_internal_error_until_a_restart() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let params = json!({ "threadId": thread });
        client.ok("thread/delete", &params).await;

        let detail = get_detail(&mut client, "thread/resume", &params).await;
        assert_eq!(
            detail,
            format!("Thread '{thread}' is being permanently deleted.")
        );
        assert_eq!(client.refused("thread/read", &params).await, -32010);

        fake.restart();
        let mut client = Client::connect(&fake).await;
        assert_eq!(client.refused("thread/resume", &params).await, -32010);
    }
}

#[tokio::test(start_paused = true)]
async fn a_refused_steer_says_whether_another_turn_is_running() {
    let (fake, mut client, thread) = setup(Release::V0_28_0).await;
    let params = merged(
        input(&thread, "more"),
        json!({ "expectedTurnId": "turn_001" }),
    );
    client.run(&thread, "first").await;
    let detail = get_detail(&mut client, "turn/steer", &params).await;
    assert_eq!(
        detail,
        format!("Thread '{thread}' has no active turn to steer.")
    );

    fake.script(Turn::new().hang());
    client.start(&thread, "second").await;
    let detail = get_detail(&mut client, "turn/steer", &params).await;
    assert_eq!(
        detail,
        "Expected active turn id 'turn_001' but found 'turn_002'."
    );
}
