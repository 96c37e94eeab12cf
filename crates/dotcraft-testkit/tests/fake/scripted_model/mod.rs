//! The scripted model, as a server that calls it over HTTP sees it.

mod http;
mod independent_clients;
mod recorded;
mod reservations;

use dotcraft_testkit::{
    Approval, Elicitation, Gate, Question, Reply, ScriptedModel, ShellCommand, SubAgent, Turn,
};
use serde_json::json;

use self::http::{Conversation, open_request, post_request};

const REJECTED: &str = "tool_approval_rejected: Tool 'Exec' approval was rejected.";

async fn start_model(turn: Turn) -> ScriptedModel {
    let model = ScriptedModel::start().await.unwrap();
    model.script(turn);
    model
}

fn create_notice(task_id: &str) -> String {
    format!(
        "<task_notification>\n<task_id>{task_id}</task_id>\n<status>completed</status>\n<summary>Finished</summary>\n<result>\n42.\n</result>\n</task_notification>"
    )
}

#[tokio::test]
async fn reasoning_separates_two_messages_and_usage_adds_up() {
    let model = start_model(
        Turn::new()
            .report_usage(100, 1)
            .stream("O")
            .say("ne.")
            .say("Two.")
            .report_usage(20, 2),
    )
    .await;

    let completion = Conversation::new(&model, &[]).send_input("Go.").await;

    assert_eq!(
        (&*completion.text, &*completion.reasoning),
        ("One.Two.", "…")
    );
    assert_eq!(
        completion.usage,
        json!({ "prompt_tokens": 120, "completion_tokens": 3, "total_tokens": 123 })
    );
}

#[tokio::test]
async fn an_approval_runs_outside_the_workspace_and_selects_the_branch() {
    for (result, expected) in [("(no output)", "accept"), (REJECTED, "decline")] {
        let model = start_model(
            Turn::new()
                .ask_approval(Approval::shell("rm -r build"))
                .say_answer(),
        )
        .await;
        let mut thread = Conversation::new(&model, &["Exec"]);

        let call = thread.send_input("Go.").await;

        let directory = model.directory().join("outside");
        assert_eq!(
            call.get_call(),
            (
                "Exec",
                json!({ "command": "rm -r build", "workingDir": directory })
            )
        );
        assert_eq!(thread.send_result(&call, result).await.text, expected);
    }
}

#[tokio::test]
async fn a_question_gets_the_two_options_that_the_server_requires() {
    let model = start_model(Turn::new().ask(Question::new("db", "Which?")).say_answer()).await;
    let mut thread = Conversation::new(&model, &["RequestUserInput", "CodeMode"]);

    let call = thread.send_input("Go.").await;

    let (name, arguments) = call.get_call();
    assert_eq!(
        (
            name,
            arguments["questions"][0]["options"]
                .as_array()
                .unwrap()
                .len()
        ),
        ("RequestUserInput", 2)
    );
    let answers = r#"{"answers":{"db":{"answers":["SQLite"]}}}"#;
    assert_eq!(thread.send_result(&call, answers).await.text, "SQLite");
}

#[cfg(unix)]
#[tokio::test]
async fn paths_outside_the_workspace_are_mapped_into_the_temporary_directory() {
    let model = ScriptedModel::start().await.unwrap();
    let outside = model.directory().join("outside");
    let cases = [
        ("a/b.txt", "a/b.txt".into()),
        ("/workspace/a.txt", "./a.txt".into()),
        ("/example/a.txt", outside.join("example/a.txt")),
        ("../../a.txt", outside.join("a.txt")),
        ("/workspace/../a.txt", outside.join("workspace/a.txt")),
    ];
    for (path, expected) in cases {
        model.script(Turn::new().write_file(path, "x"));
        let call = Conversation::new(&model, &["WriteFile"])
            .send_input("Go.")
            .await;
        assert_eq!(call.get_call().1["path"], json!(expected), "{path}");
    }
}

#[tokio::test]
async fn a_step_that_a_model_cannot_play_fails_the_turn_and_the_test_by_name() {
    let cases = [
        (Turn::new().report_cost(0.5), "`report_cost`"),
        (
            Turn::new().elicit("crm", Elicitation::form("Who?", json!({}))),
            "`elicit`",
        ),
        (Turn::new().disconnect(), "`disconnect`"),
        (Turn::new().say(Reply::new("Aside.").side()), "`say`"),
        (
            Turn::new().ask_approval(Approval::new("remoteResource", "delete", "7")),
            "`ask_approval`",
        ),
        (
            Turn::new().exec(ShellCommand::new("make").wait(&Gate::new())),
            "`exec`",
        ),
        (
            Turn::new().run_command("ls /example", ""),
            r#""/example" is outside"#,
        ),
        (Turn::new().run_command("ls 'a/../..'", ""), "is outside"),
        (
            Turn::new().call_tool("Exec", json!({ "command": "echo >/example" })),
            "is outside",
        ),
        (
            Turn::new().run_tool("WebFetch", json!({}), ""),
            "other hosts",
        ),
    ];
    for (turn, expected) in cases {
        let model = start_model(turn.say("Not reached.")).await;

        let completion = Conversation::new(&model, &["Exec"]).send_input("Go.").await;

        assert_eq!(completion.status, 400);
        assert!(
            completion.json["error"]["message"]
                .as_str()
                .unwrap()
                .contains(expected),
            "{completion:?}"
        );
        let report = model.verify().unwrap_err();
        assert!(
            matches!(report.problems(), [problem] if problem.contains(expected)),
            "{report}"
        );
    }
}

#[tokio::test]
async fn a_failure_after_text_is_an_http_error_of_the_next_request() {
    let model = start_model(
        Turn::new()
            .stream("Let me ")
            .fail("Unavailable.")
            .say("Not reached."),
    )
    .await;
    let mut thread = Conversation::new(&model, &["GetGoal"]);

    let first = thread.send_input("Go.").await;
    let second = thread.send_result(&first, "{}").await;

    assert_eq!((&*first.text, first.get_call().0), ("Let me ", "GetGoal"));
    assert_eq!(
        (second.status, &second.json["error"]["message"]),
        (400, &json!("Unavailable."))
    );
}

#[tokio::test]
async fn concurrent_threads_with_equal_input_each_keep_their_script() {
    let model = ScriptedModel::start().await.unwrap();
    let mut threads = Vec::new();
    for index in 0..3 {
        model.script(
            Turn::new()
                .call_tool("lookup", json!({}))
                .say(format!("Script {index}.")),
        );
        let mut thread = Conversation::new(&model, &["lookup"]);
        let call = thread.send_input("Go.").await;
        threads.push((index, thread, call));
    }
    for (index, mut thread, call) in threads.into_iter().rev() {
        assert_eq!(
            thread.send_result(&call, "[]").await.text,
            format!("Script {index}.")
        );
    }
}

#[tokio::test]
async fn input_after_an_aborted_response_steers_unless_the_turn_was_interrupted() {
    for (is_interrupted, expected) in [(false, "Faster."), (true, "You said: Faster.")] {
        let model = start_model(
            Turn::new()
                .stream("So far")
                .wait_for_guidance()
                .say_answer(),
        )
        .await;
        let mut thread = Conversation::new(&model, &[]);
        thread.push_input("Go.");
        let (response, connection) = open_request(&model, &thread.body).await;
        drop(response);
        connection.await.unwrap().unwrap();

        thread.push_message(json!({ "role": "assistant", "content": "So far" }));
        if is_interrupted {
            let marker = "<system-reminder>\n<turn_aborted>\n</turn_aborted>\n</system-reminder>";
            thread.push_message(json!({ "role": "user", "content": marker }));
        }

        assert_eq!(thread.send_input("Faster.").await.text, expected);
    }
}

#[tokio::test]
async fn a_notice_plays_the_reaction_in_the_running_turn_or_in_a_new_one() {
    let build = ShellCommand::new("make").on_finish(Turn::new().say("Built."));
    let helper = SubAgent::new("helper", "Count.", Turn::new().say("42."))
        .on_finish(Turn::new().say_answer());
    let model = start_model(Turn::new().exec(build).spawn(helper).say("Started.")).await;
    let mut parent = Conversation::new(&model, &["Exec", "SpawnAgent"]);

    let exec = parent.send_input("Go.").await;
    let spawn = parent
        .send_result(&exec, "Session ID: term_1\nStatus: running")
        .await;
    parent.push_result(&spawn, r#"{"agentPath":"/root/helper"}"#);
    // The child inherits the history, in which the parent's call has its result.
    let child = parent.clone().send_input("Count.").await;
    let same_turn = parent.send_input(&create_notice("term_1")).await;
    let new_turn = parent.send_input(&create_notice("/root/helper")).await;

    assert_eq!(
        [child.text, same_turn.text, new_turn.text],
        ["42.", "Started.Built.", "42."]
    );
}

#[tokio::test]
async fn a_program_that_yields_is_awaited() {
    let model = start_model(Turn::new().call_tool("lookup", json!({})).say_answer()).await;
    let mut thread = Conversation::new(&model, &["CodeMode", "CodeModeWait"]);

    let program = thread.send_input("Go.").await;
    let wait = thread
        .send_result(
            &program,
            "Script running with cell ID 7\nWall time 10.0 seconds\nOutput:\n",
        )
        .await;
    let output = "Script completed\nWall time 0.1 seconds\nOutput:\n{\"value\":\"Found.\"}";

    assert_eq!(wait.get_call(), ("CodeModeWait", json!({ "cell_id": "7" })));
    assert_eq!(thread.send_result(&wait, output).await.text, "Found.");
}

#[tokio::test]
async fn a_malformed_request_is_rejected_and_uses_no_script() {
    let model = start_model(Turn::new().say("Hello.")).await;

    let rejected = post_request(&model, &json!({ "stream": true })).await;

    assert_eq!(
        (rejected.status, &rejected.json["error"]["message"]),
        (400, &json!("`messages` must be an array"))
    );
    assert_eq!(
        Conversation::new(&model, &[]).send_input("Go.").await.text,
        "Hello."
    );
}
