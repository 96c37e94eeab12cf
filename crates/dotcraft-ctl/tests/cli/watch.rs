//! `watch`, while another client works.

use dotcraft_client::{
    Client, Handlers, Prompt, Thread,
    wire::{
        ApprovalDecision, ThreadRollbackParams, UserInputAnswer, UserInputResponseResult, methods,
    },
};
use dotcraft_testkit::{Approval, Gate, Question, ThreadSeed, Turn};
use serde_json::{Value, json};
use tokio::{io::AsyncReadExt, process::Child};

use crate::world::{Outcome, World, parse_json_lines};

trials! {
    [WebSocket, Stdio] {
        a_thread_is_printed_and_then_streams_until_it_is_deleted,
    }
    [WebSocket] {
        json_has_the_transcript_and_then_only_what_is_new,
        a_secret_answer_that_the_agent_repeats_is_redacted,
        a_rollback_is_marked,
        a_gap_longer_than_the_window_is_not_marked_as_a_rollback,
        an_approval_is_left_to_the_client_whose_turn_it_is,
        the_list_shows_each_change_of_activity,
        an_unknown_thread_is_an_error,
    }
}

/// A running `watch`, and what it has printed.
struct Watcher(Child, Vec<u8>);

impl Watcher {
    fn start(world: &World, args: &[&str]) -> Self {
        Self(world.spawn(args), Vec::new())
    }

    /// Reads until the new output has `text`, and returns all of the output.
    async fn read_until(&mut self, text: &str) -> &str {
        let (stdout, start) = (self.0.stdout.as_mut().unwrap(), self.1.len());
        while !self.1[start..].ends_with(text.as_bytes()) {
            self.1.push(stdout.read_u8().await.unwrap());
        }
        std::str::from_utf8(&self.1).unwrap()
    }
}

async fn resume_seeded_thread(world: &World) -> Thread {
    let seed = ThreadSeed::new("ann").name("Notes").turn("Hi.", "Hello.");
    let id = world.fake.seed(seed);
    let client = Client::builder("other").connect_transport(world.fake.connect());
    client.await.unwrap().threads().resume(id).await.unwrap()
}

/// Scripts a turn that says "One ", and each further word once its gate is open.
fn script_gated_turn(world: &World) -> [Gate; 2] {
    let [two, end] = [Gate::new(), Gate::new()];
    let turn = Turn::new().stream("One ").wait(&two).stream("two.");
    world.fake.script(turn.wait(&end));
    [two, end]
}

async fn a_secret_answer_that_the_agent_repeats_is_redacted(world: &World) {
    let thread = resume_seeded_thread(world).await;
    let answer = |_| async {
        UserInputResponseResult::new([("q".into(), UserInputAnswer::new(["hunter2".into()]))])
    };
    thread
        .add_handlers(Handlers::new().on_user_input(answer))
        .unwrap();
    let turn = Turn::new().ask(Question::new("q", "Password?").secret());
    world.fake.script(
        turn.stream("It is hun")
            .stream("ter2, ")
            .say("as you said."),
    );
    let start_watcher = |flag| Watcher::start(world, &["watch", flag, thread.id().as_str()]);
    let mut watchers = Vec::from(["--yes", "--json"].map(start_watcher));
    for watcher in &mut watchers {
        watcher.read_until("Hello.").await;
    }

    thread.run("Ask.").await.unwrap();

    watchers.extend(["--yes", "--json"].map(start_watcher));
    for watcher in &mut watchers {
        let output = watcher.read_until("as you said.").await;
        assert!(
            output.contains("[redacted]") && !output.contains("hun"),
            "{output}"
        );
    }
}

async fn a_thread_is_printed_and_then_streams_until_it_is_deleted(world: &World) {
    let (thread, [two, end]) = (resume_seeded_thread(world).await, script_gated_turn(world));
    let mut watcher = Watcher::start(world, &["watch", thread.id().as_str()]);
    let history = watcher.read_until("idle]\n").await;
    assert_eq!(
        history,
        "userMessage: Hi.\nagentMessage: Hello.\n[active, idle]\n"
    );

    let run = thread.run("Count.").start().await.unwrap();
    watcher.read_until("agentMessage: One ").await;
    two.open();
    end.open();
    run.await.unwrap();
    let all = watcher.read_until("two.\n").await;
    let items: Vec<_> = all.lines().filter(|line| !line.starts_with('[')).collect();
    assert_eq!(
        items[2..],
        ["userMessage: Count.", "agentMessage: One two."]
    );

    thread.delete().await.unwrap();
    Outcome::from_child(watcher.0)
        .await
        .expect_failure(1, "deleted");
}

async fn json_has_the_transcript_and_then_only_what_is_new(world: &World) {
    let (thread, [two, end]) = (resume_seeded_thread(world).await, script_gated_turn(world));
    let mut watcher = Watcher::start(world, &["watch", "--json", thread.id().as_str()]);
    watcher.read_until("\n").await;

    let _run = thread.run("Count.").start().await.unwrap();
    watcher.read_until("One ").await;
    two.open();
    watcher.read_until("two.").await;
    end.open();
    watcher.read_until("One two.").await;
    let lines = parse_json_lines(watcher.read_until("\n").await);

    let first = &lines[0]["transcript"]["turns"][0]["items"];
    assert_eq!(first[1]["payload"]["text"], "Hello.");
    assert_eq!(lines[1]["activity"], "idle");
    let last: Vec<&Value> = lines
        .iter()
        .rev()
        .filter_map(|it| it.get("append"))
        .collect();
    let more = json!({ "turnId": "turn_002", "itemId": "item_002", "text": "two." });
    assert_eq!(last[0], &more);
    assert_eq!(lines.last().unwrap()["item"]["status"], "completed");
}

async fn a_rollback_is_marked(world: &World) {
    let thread = resume_seeded_thread(world).await;
    let mut watcher = Watcher::start(world, &["watch", thread.id().as_str()]);
    watcher.read_until("idle]\n").await;

    let params = ThreadRollbackParams::new(thread.id(), 1);
    let rollback = thread.client().call::<methods::ThreadRollback>(params);
    rollback.await.unwrap();
    thread.run("Again.").await.unwrap();

    watcher.read_until("[rolled back]\n").await;
    watcher.read_until("userMessage: Again.\n").await;
}

async fn a_gap_longer_than_the_window_is_not_marked_as_a_rollback(world: &World) {
    let thread = resume_seeded_thread(world).await;
    let mut watcher = Watcher::start(world, &["watch", thread.id().as_str()]);
    watcher.read_until("idle]\n").await;

    world.fake.refuse_connections();
    world.fake.connections()[1].disconnect();
    let long_turn = (0..2100).fold(Turn::new(), |turn, _| turn.say("More."));
    world.fake.script(long_turn);
    thread.run("Go on.").await.unwrap();
    thread.run("Last.").await.unwrap();
    world.fake.accept_connections();

    let output = watcher.read_until("userMessage: Last.\n").await;
    assert!(
        output.contains("[items skipped]\n") && !output.contains("[rolled back]"),
        "{output}"
    );
}

async fn an_approval_is_left_to_the_client_whose_turn_it_is(world: &World) {
    let thread = resume_seeded_thread(world).await;
    let mut view = thread.view().await.unwrap();
    let mut watcher = Watcher::start(world, &["watch", "--yes", thread.id().as_str()]);
    watcher.read_until("idle]\n").await;
    let turn = Turn::new().ask_approval(Approval::shell("make"));
    world
        .fake
        .script(turn.branch(Turn::new(), Turn::new().say("Refused.")));
    let _run = thread.run("Build.").start().await.unwrap();
    watcher.read_until("waiting for approval]\n").await;

    while view.prompts().count() == 0 {
        view.changed().await.unwrap();
    }
    let Some(Prompt::Approval(approval)) = view.prompts().next() else {
        panic!("not an approval")
    };
    assert!(approval.answer(ApprovalDecision::Decline));

    watcher.read_until("agentMessage: Refused.").await;
}

async fn the_list_shows_each_change_of_activity(world: &World) {
    let (thread, [two, end]) = (resume_seeded_thread(world).await, script_gated_turn(world));
    let mut watcher = Watcher::start(world, &["watch"]);
    watcher.read_until("\n").await;

    let _run = thread.run("Count.").start().await.unwrap();
    watcher.read_until("\n").await;
    two.open();
    end.open();
    watcher.read_until("\n").await;
    thread.delete().await.unwrap();

    let lines = watcher.read_until("removed\n").await.lines();
    let words: Vec<_> = lines
        .map(|it| it.split_whitespace().skip(1).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        words,
        [
            "active idle Notes",
            "active working Notes",
            "active idle Notes",
            "removed"
        ]
    );
}

async fn an_unknown_thread_is_an_error(world: &World) {
    assert_eq!(
        world
            .ctl(&["watch", "nope"])
            .await
            .expect_failure(1, "'nope'"),
        ""
    );
}
