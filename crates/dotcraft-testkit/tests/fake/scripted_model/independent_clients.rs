//! The model's output, read by programs that others wrote.

use std::io::Write;

use dotcraft_testkit::{ToolCall, Turn};
use serde_json::{Value, json};
use tokio::process::Command;

use super::{http::Conversation, start_model};
use crate::binary::{printed_url, program};

/// Returns false, and says so past the capture of the test's output, if the command fails.
async fn check_available(program: &str, arguments: &[&str]) -> bool {
    let output = Command::new(program).args(arguments).output().await;
    let is_available = output.is_ok_and(|it| it.status.success());
    if !is_available {
        let notice = format!(
            "skipped a test that needs `{program} {}`\n",
            arguments.join(" ")
        );
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_available
}

async fn read_stdout(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn the_openai_package_runs_a_script_file_on_the_model_command() {
    if !check_available("python3", &["-c", "import openai"]).await {
        return;
    }
    let steps = json!([
        { "reason": "Look it up." },
        { "callTool": { "name": "lookup", "arguments": { "id": 7 } } },
        { "say": "Found: {{answer}}" },
        { "usage": { "input": 120, "output": 8 } },
    ]);
    let turns = json!([{ "when": "ticket", "steps": steps }, { "when": "break", "steps": [{ "fail": "Unavailable." }] }]);
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, json!({ "version": 1, "turns": turns }).to_string()).unwrap();
    // Killing the model leaves its directory, so that is created inside this one.
    let directory = tempfile::tempdir().unwrap();
    let mut command = program(&["model", "--script", script.path().to_str().unwrap()]);
    let mut model = command.env("TMPDIR", directory.path()).spawn().unwrap();
    let url = printed_url(&mut model).await;

    let mut python = Command::new("python3");
    let stdout = read_stdout(python.args(["-c", include_str!("openai_client.py"), &url])).await;

    let expected = json!({
        "models": ["scripted-1"],
        "title": { "title": "Find the ticket." },
        "reasoning": "Look it up.",
        "call": ["lookup", { "id": 7 }, "tool_calls"],
        "reply": ["Found: 票 7", "stop", 128],
        "error": "Unavailable.",
    });
    assert_eq!(serde_json::from_str::<Value>(&stdout).unwrap(), expected);
}

#[tokio::test]
async fn a_javascript_engine_runs_the_code_mode_programs() {
    if !check_available("node", &["--version"]).await {
        return;
    }
    let prelude = r#"
        const text = (value) => process.stdout.write(value);
        const tools = {
            my_crm__find: async ({ query }) => `found ${query}`,
            typed: async () => ({ open: true }),
            broken: async () => { throw new Error("tool_input_invalid: $.id must be an integer."); },
        };"#;
    let query = "\"a\\b\"\n${c}`";
    let cases = [
        (
            ToolCall::new("find", json!({ "query": query })).namespace("my-crm"),
            format!("ok found {query}"),
        ),
        (
            ToolCall::new("typed", json!({})),
            r#"ok {"open":true}"#.to_owned(),
        ),
        (
            ToolCall::new("broken", json!({})),
            "failed $.id must be an integer.".to_owned(),
        ),
    ];
    for (call, expected) in cases {
        let turn = Turn::new()
            .call(call)
            .branch(Turn::new().stream("ok "), Turn::new().stream("failed "));
        let model = start_model(turn.say_answer()).await;
        let mut thread = Conversation::new(&model, &["CodeMode"]);

        let call = thread.send_input("Go.").await;
        let code = format!("{prelude}\n{}", call.get_call().1["code"].as_str().unwrap());
        let output =
            read_stdout(Command::new("node").args(["--input-type=module", "--eval", &code])).await;

        let result = format!("Script completed\nWall time 0.1 seconds\nOutput:\n{output}");
        assert_eq!(thread.send_result(&call, &result).await.text, expected);
    }
}
