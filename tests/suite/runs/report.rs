//! The report of a run, from the fake and from the recordings of real servers.

use std::{collections::BTreeMap, env, fs, path::Path};

use dotcraft_client::report::{FileChangeKind, Report};
use dotcraft_testkit::{Approval, FakeServer, Question, Release, ShellCommand, SubAgent, Turn};
use dotcraft_wire::{ApprovalDecision, SessionTurn, UserInputAnswer, UserInputResponseResult};
use serde_json::{Value, json};

use crate::world::builder;

fn create_working_turn() -> Turn {
    Turn::new()
        .write_file("a.txt", "one\ntwo\n")
        .exec(
            ShellCommand::new("make test")
                .output("1 failed")
                .exit_code(2),
        )
        .edit_file("a.txt", "two", "three")
        .ask_approval(Approval::file("write", "/etc/hosts"))
}

scenarios! { on [v0_5_memory v0_9_memory v0_28_memory]
    async fn a_report_has_files_commands_and_approvals(world: World) {
        world.fake.require("a stubbed output and exit code of a command");
        world.fake.script(create_working_turn());

        let report = world.thread().await.run("Go.").await.unwrap().report();

        let line_counts = if world.since(Release::V0_9_9) { " (+3 -1)" } else { "" };
        let expected = format!(
            "file: a.txt{line_counts}\ncommand: make test (exit code 2)\napproval: write [/etc/hosts] (decline)\n"
        );
        assert_eq!(report.to_string(), expected);
        assert_eq!(report.commands[0].output, "1 failed");
    }

    async fn a_secret_answer_is_redacted_wherever_the_agent_copies_it(world: World) {
        world.fake.script_fn(|agent| async move {
            let key = agent.ask(Question::new("key", "Key?").secret()).await.concat();
            let user = agent.ask(Question::new("user", "User?")).await.concat();
            agent.write_file(".env", &format!("USER={user}\nKEY={key}\n")).await;
            agent.ask_approval(Approval::shell(format!("echo {key}"))).await;
            agent.run_command(&format!("echo {user} {key}"), &key).await;
        });
        let builder = builder().on_user_input(|request| async move {
            let id = request.questions[0].id.clone();
            let answer = if id == "key" { "hunter2\nswordfish" } else { "ada" };
            UserInputResponseResult::new(BTreeMap::from([(id, UserInputAnswer::new(vec![answer.into()]))]))
        });
        let thread = world.connect(builder).await.threads().start().await.unwrap();

        let report = thread.run("Go.").await.unwrap().report();

        let text = format!("{report} {report:?} {}", json!(report));
        assert!(!text.contains("hunter2") && !text.contains("swordfish"), "{text}");
        // On a real server, the refused command precedes it.
        assert_eq!(report.commands[usize::from(crate::world::is_real_server())].command, "echo ada [redacted]\n[redacted]");
        assert_eq!(report.unanswered_questions, []);
    }

    async fn a_summary_has_the_last_entries_of_a_long_list(world: World) {
        world.fake.script((1..=23).fold(Turn::new(), |turn, number| turn.run_command(format!("step {number}"), "")));

        let summary = world.thread().await.run("Go.").await.unwrap().report().to_string();

        assert!(summary.starts_with("command: (3 earlier omitted)\ncommand: step 4 "), "{summary}");
        assert_eq!(summary.lines().count(), 21);
    }

    async fn a_refused_question_is_unanswered(world: World) {
        world.fake.script(Turn::new().ask(Question::new("db", "Which?").options(["A", "B"])));

        let report = world.thread().await.run("Go.").await.unwrap().report();

        assert_eq!(report.to_string(), "unanswered question: Which? (A / B)\n");
    }

    async fn a_failed_run_has_a_report_with_one_line_for_each_entry(world: World) {
        world.fake.script(Turn::new().run_command("a\n\x1b[2Jb", "").fail("out of quota"));

        let error = world.thread().await.run("Go.").await.unwrap_err();

        assert_eq!(error.result().unwrap().report().to_string(), "command: a  [2Jb (exit code 0)\n");
    }
}

scenarios! { on [v0_9_memory v0_28_memory]
    async fn a_report_has_the_work_and_outcome_of_each_sub_agent(world: World) {
        let nested = SubAgent::new("lint", "Lint.", Turn::new().run_command("lint", "").fail("out of quota"));
        let work = create_working_turn().spawn(nested.on_finish(Turn::new().say("One test fails.")));
        world.fake.script(Turn::new().run_command("ls", "").spawn(SubAgent::new("tests", "Test.", work)));

        let report = world.thread().await.run("Go.").await.unwrap().report();

        let commands = Vec::from_iter(report.commands.iter().map(|it| (&*it.command, it.sub_agent.as_deref())));
        assert_eq!(commands, [("ls", None), ("make test", Some("/root/tests")), ("lint", Some("/root/tests/lint"))]);
        assert_eq!((&*report.files[0].path, report.approvals[0].sub_agent.as_deref()), ("a.txt", Some("/root/tests")));
        let outcomes = Vec::from_iter(report.sub_agents.iter().map(ToString::to_string));
        assert_eq!(outcomes, ["/root/tests (completed): One test fails.", "/root/tests/lint (failed): out of quota"]);
    }

    async fn a_report_is_the_same_in_code_mode(world: World) {
        let mut reports = Vec::new();
        for is_code_mode in [false, true] {
            let turn = create_working_turn();
            let fake = FakeServer::new(world.release());
            fake.script(if is_code_mode { Turn::new().run_script("main()", turn) } else { turn });
            let client = builder().connect_transport(fake.connect()).await.unwrap();
            reports.push(client.threads().start().await.unwrap().run("Go.").await.unwrap().report());
        }

        assert_eq!(reports[0].files.len(), 1);
        assert_eq!(reports[0], reports[1]);
    }
}

/// Returns the report of each release's recording of `scenario`, with the release's minor version.
/// Returns none unless `DOTCRAFT_SHARED` is set.
fn read_recorded_reports(scenario: &str) -> Vec<(u32, Report)> {
    let turns = read_recorded_turns(scenario).into_iter();
    turns
        .map(|(minor_version, turns)| (minor_version, Report::from_turns(&turns)))
        .collect()
}

fn read_recorded_turns(scenario: &str) -> Vec<(u32, Vec<SessionTurn>)> {
    let Some(root) = env::var_os("DOTCRAFT_SHARED") else {
        println!("skipped: DOTCRAFT_SHARED is not set");
        return Vec::new();
    };
    let releases = fs::read_dir(Path::new(&root).join("protocol/recordings")).unwrap();
    let recordings = Vec::from_iter(releases.map(Result::unwrap).filter_map(|release| {
        let text = fs::read_to_string(release.path().join(format!("{scenario}.jsonl"))).ok()?;
        let minor_version = release
            .file_name()
            .to_str()?
            .split('.')
            .nth(1)?
            .parse()
            .ok()?;
        Some((minor_version, parse_ended_turns(&text)))
    }));
    assert!(
        !recordings.is_empty(),
        "no release has the recording {scenario}"
    );
    recordings
}

fn parse_ended_turns(recording: &str) -> Vec<SessionTurn> {
    let entries = recording
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let ends = entries.filter(|entry| {
        let method = entry["message"]["method"].as_str();
        entry["connection"] == 1 && matches!(method, Some("turn/completed" | "turn/cancelled"))
    });
    ends.map(|end| serde_json::from_value(end["message"]["params"]["turn"].clone()).unwrap())
        .collect()
}

#[test]
fn recorded_commands_and_files_are_reported() {
    for (minor_version, report) in read_recorded_reports("turn-commands-and-files") {
        let expected_command = json!({
            "command": "echo out; echo err >&2; exit 3", "workingDirectory": "/example/ws",
            "status": "failed", "exitCode": 3, "output": "out\nerr", "isTruncated": false, "subAgent": null,
        });
        assert_eq!(json!(report.commands), json!([expected_command]));
        let [file] = &report.files[..] else {
            panic!("{report:?}")
        };
        assert_eq!(file.path, "a.txt");
        if minor_version == 5 {
            assert_eq!((file.kind, &file.diff), (None, &None));
            continue;
        }
        assert_eq!(
            (file.kind, file.additions, file.deletions),
            (Some(FileChangeKind::Add), Some(3), Some(1))
        );
        let diff = file.diff.as_ref().unwrap();
        assert!(
            diff.contains("+one\n+two\ndiff --git") && diff.ends_with("-two\n+three\n"),
            "{diff}"
        );
    }
}

#[test]
fn recorded_calls_of_a_script_are_reported() {
    for (_, report) in read_recorded_reports("turn-files-code-mode") {
        let expected = "file: a.txt (+1 -0)\n\
            command: echo out; exit 3 (exit code 3)\n\
            command: true (exit code 0)\n\
            approval: true [/example/outside] (accept)\n";
        assert_eq!(report.to_string(), expected);
        assert_eq!(
            Vec::from_iter(report.commands.iter().map(|it| &it.output)),
            ["out", ""]
        );
    }
}

#[test]
fn a_recorded_command_is_the_same_without_its_execution_item() {
    let summarize = |turns: &[SessionTurn]| {
        let commands = Report::from_turns(turns).commands.into_iter();
        Vec::from_iter(commands.map(|it| (it.command, it.status, it.exit_code, it.output)))
    };
    for scenario in ["turn-commands-and-files", "turn-files-code-mode"] {
        for (minor_version, mut turns) in read_recorded_turns(scenario) {
            let expected = summarize(&turns);

            for items in turns.iter_mut().filter_map(|it| it.items.as_mut()) {
                items.retain(|it| it.command_execution().is_none());
            }

            assert_eq!(
                summarize(&turns),
                expected,
                "{scenario} of 0.{minor_version}"
            );
        }
    }
}

#[test]
fn recorded_decisions_are_reported_and_declined_writes_are_not() {
    use ApprovalDecision::{Accept, Cancel, Decline};
    for (minor_version, report) in read_recorded_reports("approval-decisions") {
        let decisions = Vec::from_iter(report.approvals.into_iter().filter_map(|it| it.decision));
        assert_eq!(
            decisions[..3],
            [Accept, Decline, Cancel],
            "0.{minor_version}"
        );
        let paths = Vec::from_iter(report.files.into_iter().map(|it| it.path));
        assert_eq!(paths, ["/example/outside/accept.txt"], "0.{minor_version}");
    }
}

#[test]
fn a_recorded_async_question_is_unanswered() {
    for (minor_version, report) in read_recorded_reports("question-async") {
        // Earlier releases have only side messages.
        let [question] = &report.unanswered_questions[..] else {
            assert!(minor_version < 16, "{report:?}");
            continue;
        };
        assert_eq!(question.to_string(), "Which colour? (Red / Blue)");
        let expected = r#"<send_user_message_question_reply>
[{"questionItemId":"[\"RequestUserInputAsync\",\"turn_001\",\"item_004\",0]","question":"Which colour?","answer":"Red"}]
</send_user_message_question_reply>"#;
        assert_eq!(question.format_answer("Red"), expected);
    }
}
