//! The model answers the requests that real servers have sent.

use std::{env, fs, path::Path};

use dotcraft_testkit::{Approval, Plan, Question, ScriptedModel, ShellCommand, SubAgent, Turn};
use dotcraft_wire::TodoStatus;
use serde_json::{Value, json};

use super::http::{Conversation, post_request};

/// The requests of each release with code mode `off` or `default`. Empty without `DOTCRAFT_SHARED`.
fn read_requests(code_mode: &str) -> Vec<(&'static str, Vec<Value>)> {
    let Some(shared) = env::var_os("DOTCRAFT_SHARED") else {
        eprintln!("skipped: DOTCRAFT_SHARED is not set");
        return Vec::new();
    };
    let releases = ["0.5.9", "0.9.9", "0.14.4", "0.28.0"].map(|release| {
        let path = Path::new(&shared).join(format!(
            "protocol/recordings/{release}/model-requests.ndjson"
        ));
        let text = fs::read_to_string(path).unwrap();
        let entries = text
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let requests = entries
            .filter(|it| it["codeMode"] == code_mode)
            .map(|mut it| it["request"].take());
        (release, requests.collect::<Vec<_>>())
    });
    releases
        .into_iter()
        .filter(|(_, requests)| !requests.is_empty())
        .collect()
}

/// Sends `requests` with the live call ids, and returns the text and the tool of each response.
async fn send_requests(model: &ScriptedModel, requests: &[Value]) -> Vec<String> {
    // Only the first request of a recording has the schemas, and the others just the names.
    let schemas = requests
        .iter()
        .map(|it| &it["tools"])
        .find(|it| it[0].is_object())
        .unwrap();
    let (mut call_ids, mut summaries) = (Vec::<Value>::new(), Vec::new());
    for request in requests {
        let mut text = request.to_string();
        for (id, number) in call_ids.iter().zip(1..) {
            text = text.replace(&format!("\"call_{number}\""), &id.to_string());
        }
        // The recording has only the length of this result.
        let spawned = json!(json!({ "agentPath": "/root/helper" }).to_string());
        let mut request: Value = serde_json::from_str(&text).unwrap();
        for message in request["messages"].as_array_mut().unwrap() {
            if message["role"] == "tool"
                && message["content"]
                    .as_str()
                    .unwrap()
                    .ends_with("characters]")
            {
                message["content"] = spawned.clone();
            }
        }
        if request["stream"] == true {
            request["tools"] = schemas.clone();
        }
        let completion = post_request(model, &request).await;
        let title = completion.json["choices"][0]["message"]["content"].as_str();
        let has_title =
            title.is_some_and(|it| serde_json::from_str::<Value>(it).unwrap()["title"].is_string());
        let tool = completion.call["function"]["name"]
            .as_str()
            .unwrap_or_default();
        summaries.push(if has_title {
            "title".to_owned()
        } else {
            format!("{}{tool}", completion.text)
        });
        call_ids.extend(completion.call.get("id").cloned());
    }
    summaries
}

#[tokio::test]
async fn each_release_gets_its_title_its_tool_call_and_its_sub_agent() {
    for (release, requests) in read_requests("off") {
        let model = ScriptedModel::start().await.unwrap();
        let helper = SubAgent::new("helper", "The task. #child", Turn::new().say("42."))
            .on_finish(Turn::new().say("Noted: ").say_answer());
        model.script(
            Turn::new()
                .say("Looking.")
                .call_tool("lookup", json!({ "id": 7 }))
                .say_answer(),
        );
        model.script(Turn::new().spawn(helper).say("Started."));

        let mut summaries = send_requests(&model, &requests).await;

        // The child's request races with its parent's.
        summaries[4..6].sort();
        let expected = [
            "title",
            "Looking.lookup",
            "Ticket 7.",
            "SpawnAgent",
            "42.",
            "Started.",
            "Noted: 42.",
        ];
        assert_eq!(
            summaries,
            expected[..if release == "0.5.9" { 6 } else { 7 }],
            "{release}"
        );
        let request = &model.requests()[1];
        assert_eq!(request.inputs(), ["First input. #first"]);
        assert_eq!(
            request.tool_schema("lookup").unwrap()["required"],
            json!(["id"])
        );
        assert!(request.tool_results()[0].contains("Ticket 7."));
        assert!(request.instructions().contains("<system-reminder>"));
    }
}

#[tokio::test]
async fn with_code_mode_each_release_gets_a_program() {
    for (release, mut requests) in read_requests("default") {
        let model = ScriptedModel::start().await.unwrap();
        model.script(
            Turn::new()
                .say("Looking.")
                .call_tool("lookup", json!({ "id": 7 }))
                .say_answer(),
        );
        // The recorded program printed the bare result, and ours prints it as JSON.
        let output = &mut requests[2]["messages"]
            .as_array_mut()
            .unwrap()
            .last_mut()
            .unwrap()["content"];
        *output = output
            .as_str()
            .unwrap()
            .replace("Ticket 7.", r#"{"value":"Ticket 7."}"#)
            .into();

        assert_eq!(
            send_requests(&model, &requests).await,
            ["title", "Looking.CodeMode", "Ticket 7."],
            "{release}"
        );
    }
}

/// Checks the member names and the enumerations, which are what differs between releases.
fn assert_matches_schema(value: &Value, schema: &Value, context: &str) {
    for name in schema["required"].as_array().into_iter().flatten() {
        assert!(
            value.get(name.as_str().unwrap()).is_some(),
            "{context}: {name} is missing"
        );
    }
    assert!(
        schema["enum"]
            .as_array()
            .is_none_or(|it| it.contains(value)),
        "{context}: {value}"
    );
    for (name, member) in value.as_object().into_iter().flatten() {
        let schema = schema["properties"]
            .get(name)
            .unwrap_or_else(|| panic!("{context}: {name} is unknown"));
        assert_matches_schema(member, schema, context);
    }
    for element in value.as_array().into_iter().flatten() {
        assert_matches_schema(element, &schema["items"], context);
    }
}

#[tokio::test]
async fn every_built_in_call_matches_the_schema_of_each_release() {
    let turns = [
        Turn::new().exec(
            ShellCommand::new("ls")
                .background()
                .working_directory("src"),
        ),
        Turn::new().write_file("a", "b"),
        Turn::new().edit_file("a", "b", "c"),
        Turn::new().ask_approval(Approval::shell("ls")),
        Turn::new().ask_approval(Approval::file("read", "a")),
        Turn::new().ask(Question::new("db", "Which?").options(["A", "B"]).secret()),
        Turn::new().update_plan(Plan::new("Plan").todo("Test", TodoStatus::InProgress)),
        Turn::new().spawn(
            SubAgent::new("helper", "Count.", Turn::new())
                .role("explorer")
                .inherit_history(true),
        ),
        Turn::new().complete_goal(),
        Turn::new().stream("Text").fail("Failed."),
        Turn::new().ask_async(Question::new("db", "Which?").options(["A", "B"])),
    ];
    for (release, requests) in read_requests("off") {
        let model = ScriptedModel::start().await.unwrap();
        // 0.5.9 cannot ask without blocking.
        for turn in &turns[..turns.len() - usize::from(release == "0.5.9")] {
            model.script(turn.clone());

            let completion = Conversation::with_tools(&model, requests[1]["tools"].clone())
                .send_input("Go.")
                .await;

            let ((name, arguments), request) =
                (completion.get_call(), model.requests().pop().unwrap());
            let schema = request
                .tool_schema(name)
                .unwrap_or_else(|| panic!("{release} has no {name}"));
            assert_matches_schema(&arguments, schema, &format!("{release} {name}"));
        }
    }
}
