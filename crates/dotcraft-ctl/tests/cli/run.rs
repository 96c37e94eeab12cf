//! `run`, with pipes for its output.

use std::assert_matches;

use dotcraft_client::{
    Client,
    wire::{InputKind, TodoStatus, TurnStatus, methods},
};
use dotcraft_testkit::{Approval, Gate, Plan, Question, Release, Reply, ThreadSeed, Turn};
use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::world::{Outcome, Route, World, parse_json_lines};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

trials! {
    [WebSocket, Stdio, Hub] {
        the_reply_goes_to_stdout_and_progress_to_stderr,
        a_failed_turn_keeps_its_text_and_names_its_cause,
        a_thread_is_continued,
        without_a_terminal_approvals_are_declined_unless_yes,
        files_and_images_reach_the_server,
    }
    [WebSocket] {
        a_side_message_is_not_part_of_the_reply,
        an_outage_is_reported_and_times_out,
        the_approval_of_another_clients_turn_is_not_answered,
    }
    [WebSocket, Stdio] {
        a_single_delta_is_printed_at_once,
        a_closed_pipe_ends_it_quietly_and_stops_the_turn,
    }
    [WebSocket, Hub] {
        text_missed_while_reconnecting_is_printed_once,
        bad_input_is_refused_before_connecting,
    }
    [Stdio] {
        quiet_prints_only_the_final_text,
        json_has_the_events_and_then_the_result,
        the_report_is_summarized_and_is_complete_in_json,
        without_a_terminal_a_question_gets_no_answer,
        a_server_that_dies_fails_the_run,
    }
    [Unset] {
        a_prompt_reads_the_same_however_it_was_saved,
    }
}

async fn the_reply_goes_to_stdout_and_progress_to_stderr(world: &World) {
    let turn = Turn::new()
        .reason("Let me see")
        .update_plan(Plan::new("Fix").todo("Read", TodoStatus::InProgress))
        .say("First 界")
        .run_tool("ReadFile", json!({ "path": "a" }), "some\ntext")
        .say(Reply::whole("Second"))
        .say(Reply::chunks(["Th"]).final_text("Third"))
        .report_usage(10, 2);
    world.fake.script(turn);
    let outcome = world.ctl(&["run", "go"]).await;
    assert_eq!(outcome.ok(), "First 界\n\nSecond\n\nThird\n");
    let thread = &world.fake.threads()[0].id;
    let progress = [
        &*format!("thread: {thread}"),
        "plan: Fix",
        "  [>] Read",
        r#"tool: ReadFile {"path":"a"}"#,
        "result: ReadFile: some text",
        "usage: 10 tokens in, 2 out",
    ];
    assert_eq!(outcome.stderr.lines().collect::<Vec<_>>(), progress);
}

async fn a_side_message_is_not_part_of_the_reply(world: &World) {
    world
        .fake
        .script(Turn::new().say(Reply::new("By the way").side()).say("Done"));
    let outcome = world.ctl(&["run", "go"]).await;
    if world.fake.release() >= Release::V0_9_9 {
        assert_eq!(outcome.ok(), "Done\n");
        assert!(outcome.stderr.contains("aside: By the way"));
    } else {
        assert_eq!(outcome.ok(), "By the way\n\nDone\n");
    }
}

async fn a_single_delta_is_printed_at_once(world: &World) {
    let gate = Gate::new();
    world
        .fake
        .script(Turn::new().stream("a").wait(&gate).stream("b"));
    let mut child = world.spawn(&["run", "go"]);
    assert_eq!(
        child.stdout.as_mut().unwrap().read_u8().await.unwrap(),
        b'a'
    );
    gate.open();
    assert_eq!(Outcome::from_child(child).await.ok(), "b\n");
}

async fn text_missed_while_reconnecting_is_printed_once(world: &World) {
    let gate = Gate::new();
    world.fake.script(
        Turn::new()
            .stream("a")
            .wait(&gate)
            .disconnect()
            .stream("b")
            .stream("c"),
    );
    let mut child = world.spawn(&["run", "go"]);
    assert_eq!(
        child.stdout.as_mut().unwrap().read_u8().await.unwrap(),
        b'a'
    );
    gate.open();
    assert_eq!(Outcome::from_child(child).await.ok(), "bc\n");
}

async fn an_outage_is_reported_and_times_out(world: &World) {
    world.fake.script(Turn::new().stream("a").hang());
    let mut child = world.spawn(&["run", "--reconnect-for", "1", "go"]);
    child.stdout.as_mut().unwrap().read_u8().await.unwrap();

    world.fake.refuse_connections();
    world.fake.disconnect_all();

    let outcome = Outcome::from_child(child).await;
    outcome.expect_failure(1, "reconnecting for up to 1s");
    outcome.expect_failure(1, "dotcraftctl: timed out after 1s waiting to reconnect: ");
}

async fn quiet_prints_only_the_final_text(world: &World) {
    world.fake.script(
        Turn::new()
            .say(Reply::new("Draft").final_text("Final"))
            .report_usage(1, 1),
    );
    let outcome = world.ctl(&["run", "--quiet", "go"]).await;
    assert_eq!((outcome.ok(), &*outcome.stderr), ("Final\n", ""));
}

async fn json_has_the_events_and_then_the_result(world: &World) {
    let text = "a\x1b\u{9b}\u{202e}\n";
    world.fake.script(Turn::new().stream(text));
    let outcome = world.ctl(&["run", "--json", "go"]).await;
    assert!(outcome.ok().is_ascii() && !outcome.ok().contains('\x1b'));
    let lines = parse_json_lines(outcome.ok());
    let delta = lines
        .iter()
        .find(|line| line["method"] == "item/agentMessage/delta");
    assert_eq!(delta.unwrap()["params"]["delta"], text);
    let result = lines.last().unwrap();
    assert_eq!([&result["text"], &result["status"]], [text, "completed"]);
}

async fn the_report_is_summarized_and_is_complete_in_json(world: &World) {
    let turn = Turn::new()
        .write_file("a.txt", "one\n")
        .run_command("make", "built");
    world.fake.script_by_default(turn.fail("out of quota"));

    let text = world.ctl(&["run", "go"]).await;
    let json = world.ctl(&["run", "--json", "--quiet", "go"]).await;

    text.expect_failure(1, "\nfile: a.txt");
    text.expect_failure(1, "\ncommand: make (exit code 0)\n");
    let report = &parse_json_lines(json.expect_failure(1, "out of quota"))[0]["report"];
    assert_eq!(
        [
            &report["files"][0]["path"],
            &report["commands"][0]["output"]
        ],
        ["a.txt", "built"]
    );
}

async fn a_failed_turn_keeps_its_text_and_names_its_cause(world: &World) {
    world
        .fake
        .script(Turn::new().stream("so \x1b[1mfar").fail("quota\x1b[2J"));
    let outcome = world.ctl(&["run", "go"]).await;
    assert_eq!(
        outcome.expect_failure(1, "quota\\u{1b}[2J"),
        "so \x1b[1mfar\n"
    );
}

async fn a_thread_is_continued(world: &World) {
    let thread = world.fake.seed(ThreadSeed::new("someone").turn("one", "1"));
    let outcome = world
        .ctl(&["run", "--thread", thread.as_str(), "two"])
        .await;
    assert_eq!(outcome.ok(), "You said: two\n");
    assert_eq!(
        (world.fake.threads().len(), world.fake.turn_count(&thread)),
        (1, 2)
    );
}

async fn without_a_terminal_approvals_are_declined_unless_yes(world: &World) {
    let turn = Turn::new()
        .ask_approval(Approval::shell("make"))
        .say_answer();
    world.fake.script_by_default(turn);
    let outcome = world.ctl_with_stdin(&["run", "-"], "y\n").await;
    assert_eq!(outcome.ok(), "decline\n");
    assert!(outcome.stderr.contains("make") && outcome.stderr.contains("--yes"));
    assert_eq!(world.ctl(&["run", "--yes", "go"]).await.ok(), "accept\n");
}

async fn without_a_terminal_a_question_gets_no_answer(world: &World) {
    world.fake.script(
        Turn::new()
            .ask(Question::new("where", "Where to?"))
            .say("Done"),
    );
    assert_eq!(world.ctl(&["run", "--yes", "go"]).await.ok(), "Done\n");
    let replies = world.fake.replies::<methods::ItemToolRequestUserInput>();
    assert_matches!(&replies[..], [Ok(reply)] if reply.answers.is_empty());
}

async fn the_approval_of_another_clients_turn_is_not_answered(world: &World) {
    let asked = Gate::new();
    world.fake.script(
        Turn::new()
            .ask_approval(Approval::shell("make"))
            .say_answer(),
    );
    let gate = asked.clone();
    let other = Client::builder("other").on_approval(move |_| {
        let gate = gate.clone();
        async move {
            gate.pass().await;
            dotcraft_client::wire::ApprovalDecision::AcceptForSession
        }
    });
    let other = other.connect_transport(world.fake.connect()).await.unwrap();
    let thread = other.threads().start().await.unwrap();
    let run = thread.run("theirs").start().await.unwrap();
    asked.reached().await;

    let outcome = world
        .ctl(&["run", "--yes", "--thread", thread.id().as_str(), "ours"])
        .await;
    outcome.expect_failure(1, "busy");
    asked.open();
    assert_eq!(run.await.unwrap().text(), "acceptForSession");
}

async fn files_and_images_reach_the_server(world: &World) {
    let paths = [
        world.write("notes.txt", "\u{feff}Remember\r\n"),
        world.write("shot", PNG),
    ];
    world
        .ctl(&["run", "--file", "notes.txt", "--image", "shot", "look"])
        .await
        .ok();
    let input = world.fake.received::<methods::TurnStart>().remove(0).input;
    let (file, image) = (&input[1], input.last().unwrap());
    let is_path = |sent: &Option<String>, index: usize| {
        let sent = std::path::Path::new(sent.as_ref().unwrap());
        sent.is_absolute() && sent.canonicalize().unwrap() == paths[index].canonicalize().unwrap()
    };
    assert_eq!(file.kind, InputKind::FileRef);
    match world.route {
        Route::WebSocket => assert!(input[2].text.as_ref().unwrap().ends_with(":\n\nRemember\n")),
        _ => assert!(is_path(&file.path, 0)),
    }
    match world.route {
        Route::Hub => assert!(is_path(&image.path, 1)),
        _ => assert_eq!(
            image.url.as_deref(),
            Some("data:image/png;base64,iVBORw0KGgo=")
        ),
    }
}

async fn bad_input_is_refused_before_connecting(world: &World) {
    world.write("notes.txt", "text");
    world
        .ctl(&["run", "--file", "gone.txt", "go"])
        .await
        .expect_failure(1, "gone.txt");
    world
        .ctl(&["run", "--image", "gone.png", "go"])
        .await
        .expect_failure(1, "gone.png");
    world
        .ctl(&["run", "--image", "notes.txt", "go"])
        .await
        .expect_failure(1, "not an image");
    world
        .ctl_with_stdin(&["run", "-"], b"caf\xe9")
        .await
        .expect_failure(1, "UTF-8");
    world
        .ctl_with_stdin(&["run", "-"], " \r\n")
        .await
        .expect_failure(2, "blank");
    assert_eq!(world.fake.connection_attempts(), 0);
}

async fn a_prompt_reads_the_same_however_it_was_saved(world: &World) {
    let saved = "\u{feff}\r\nun\r\ncafé\r\n\r\n";
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for stdin in [Vec::from(saved), utf16] {
        let outcome = world.ctl_with_stdin(&["--fake", "run", "-"], stdin).await;
        assert_eq!(outcome.ok(), "You said: un\ncafé\n");
    }
}

async fn a_closed_pipe_ends_it_quietly_and_stops_the_turn(world: &World) {
    world.fake.script(Turn::new().stream("a").hang());
    let thread = world.fake.seed(ThreadSeed::new("someone"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = world.command(&["run", "--record", "log", "--thread", thread.as_str(), "go"]);
    let outcome = Outcome::from_child(command.stdout(writer).spawn().unwrap()).await;
    assert_eq!((outcome.ok(), &*outcome.stderr), ("", ""));
    assert_eq!(world.fake.turns(&thread)[0].status, TurnStatus::Cancelled);
    assert_eq!(
        parse_json_lines(&world.read("log")).last().unwrap()["event"],
        "closed"
    );
}

async fn a_server_that_dies_fails_the_run(world: &World) {
    world.fake.script(Turn::new().stream("a").hang());
    let mut child = world.spawn(&["run", "go"]);
    child.stdout.as_mut().unwrap().read_u8().await.unwrap();
    world.fake.disconnect_all();
    assert_eq!(
        Outcome::from_child(child)
            .await
            .expect_failure(1, "dotcraftctl: "),
        "\n"
    );
}
