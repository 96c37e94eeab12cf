//! A turn keeps its script, in whatever order and form a real server sends its requests.

use dotcraft_testkit::{TestServer, Turn};
use serde_json::json;

use super::http::Conversation;
use crate::client::{Client, input};

/// Starts one turn for each input, on a server that leaves the requests to the model to the test.
async fn start_turns(turns: impl IntoIterator<Item = (Option<&str>, Turn)>) -> TestServer {
    let script = tempfile::NamedTempFile::new().unwrap();
    let waiting = json!([{ "repeat": true, "steps": [{ "waitFor": "interrupt" }] }]);
    std::fs::write(
        &script,
        json!({ "version": 1, "turns": waiting }).to_string(),
    )
    .unwrap();
    let builder = TestServer::builder().program(env!("CARGO_BIN_EXE_dotcraft-fake"));
    let server = builder
        .env("DOTCRAFT_FAKE_SCRIPT", script.path())
        .start()
        .await
        .unwrap();
    let mut client = Client::over(server.connector()().await.unwrap())
        .greet()
        .await;
    for (text, turn) in turns {
        server.script(turn);
        let thread = client.start_thread(json!({})).await;
        let params = text.map_or(json!({ "threadId": thread, "input": [] }), |text| {
            input(&thread, text)
        });
        client.ok("turn/start", params).await;
    }
    server
}

#[tokio::test]
async fn requests_that_overtake_each_other_get_the_scripts_of_their_turns() {
    let turns =
        ["Q1", "Q10", "Q2"].map(|text| (Some(text), Turn::new().say(format!("For {text}."))));
    let server = start_turns(turns).await;

    for text in ["Q2", "Q10", "Q1"] {
        let completion = Conversation::new(server.model().unwrap(), &[])
            .send_input(text)
            .await;
        assert_eq!(completion.text, format!("For {text}."));
    }
}

#[tokio::test]
async fn guidance_may_be_in_the_first_request() {
    let server = start_turns([(Some("Go."), Turn::new().wait_for_guidance().say_answer())]).await;
    let mut thread = Conversation::new(server.model().unwrap(), &[]);

    thread.push_input("Go.");

    assert_eq!(thread.send_input("Faster.").await.text, "Faster.");
}

#[tokio::test]
async fn a_turn_may_have_no_input() {
    let server = start_turns([(None, Turn::new().say("Continuing."))]).await;

    assert_eq!(
        Conversation::new(server.model().unwrap(), &[])
            .send()
            .await
            .text,
        "Continuing."
    );
}
