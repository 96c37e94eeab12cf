//! `run` at a terminal, and under signals.

use std::{fs::File, process::Stdio};

use dotcraft_client::wire::{TurnStatus, methods};
use dotcraft_testkit::{Approval, Gate, McpServer, On, Question, Reply, Turn};
use pty_process::{Command, Pty};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::Child,
};

use crate::world::{Outcome, PROGRAM, World, parse_json_lines};

const CTRL_C: &str = "\x03";

struct Terminal {
    pty: Pty,
    child: Child,
    screen: Vec<u8>,
}

impl Terminal {
    fn open(world: &World, args: &[&str]) -> Self {
        Self::with(world, args, |command| command)
    }

    fn with(world: &World, args: &[&str], adjust: impl FnOnce(Command) -> Command) -> Self {
        let (pty, device) = pty_process::open().unwrap();
        let command = Command::new(PROGRAM)
            .args(&world.args)
            .args(args)
            .envs(world.env.clone());
        let child = adjust(command.current_dir(&world.directory).kill_on_drop(true))
            .spawn(device)
            .unwrap();
        Self {
            pty,
            child,
            screen: Vec::new(),
        }
    }

    /// Types `keys` once the screen ends with `expected_suffix`.
    async fn type_after(&mut self, expected_suffix: &str, keys: &str) {
        loop {
            let byte = self.pty.read_u8().await;
            self.screen.push(byte.unwrap_or_else(|_| {
                panic!("no {expected_suffix:?} in {}", self.screen.escape_ascii())
            }));
            if self.screen.ends_with(expected_suffix.as_bytes()) {
                return self.pty.write_all(keys.as_bytes()).await.unwrap();
            }
        }
    }

    async fn wait_for_exit(mut self, code: i32) -> String {
        // Linux ends the output with an error.
        let _ = self.pty.read_to_end(&mut self.screen).await;
        let screen = String::from_utf8(self.screen)
            .unwrap()
            .replace("\r\n", "\n");
        assert_eq!(
            self.child.wait().await.unwrap().code(),
            Some(code),
            "{screen}"
        );
        screen
    }
}

fn send_signal(name: &str, child: &Child) {
    let kill = format!("kill -s {name} {}", child.id().unwrap());
    let status = std::process::Command::new("sh")
        .args(["-c", &kill])
        .status();
    assert!(status.unwrap().success());
}

trials! {
    [Stdio] {
        control_sequences_are_escaped,
        a_question_takes_the_number_of_an_option,
        a_server_continues_when_its_child_opens_the_terminal,
        sighup_is_ignored_without_a_terminal,
        a_second_ctrl_c_kills_the_server_and_ends_the_recording,
        an_interrupted_mcp_call_deletes_its_thread,
        termination_kills_the_server_even_while_stdout_is_blocked,
    }
    [WebSocket, Stdio, Hub] {
        approvals_are_asked_even_if_the_prompt_came_from_stdin,
        ctrl_c_interrupts_the_turn,
    }
}

async fn a_server_continues_when_its_child_opens_the_terminal(world: &World) {
    // `sh app-server` runs this script. Like git asking for a password, its child reads the terminal.
    let relay = std::env::current_exe().unwrap();
    world.write(
        "app-server",
        format!("(read line </dev/tty); exec {relay:?} app-server"),
    );

    let terminal = Terminal::open(world, &["run", "go", "--stdio", "/bin/sh"]);

    assert!(terminal.wait_for_exit(0).await.contains("You said: go"));
}

async fn control_sequences_are_escaped(world: &World) {
    let reply = Reply::chunks(["a\x1b", "[2J\r", "\nb\r", "\u{9b}\u{202e}"]);
    let turn = Turn::new()
        .say(reply)
        .run_tool("Read\x07", 0.into(), "\x1b]0;x\x07")
        .fail("\x1bc");
    world.fake.script(turn);
    let screen = Terminal::open(world, &["run", "go"]).wait_for_exit(1).await;
    assert!(
        screen.contains("a\\u{1b}[2J\nb\\r\\u{9b}\\u{202e}\ntool: "),
        "{screen}"
    );
    assert!(
        screen
            .bytes()
            .all(|byte| matches!(byte, b'\n' | b' '..=b'~')),
        "{screen:?}"
    );
}

async fn approvals_are_asked_even_if_the_prompt_came_from_stdin(world: &World) {
    let ask = |turn: Turn, command| turn.ask_approval(Approval::shell(command)).say_answer();
    world
        .fake
        .script(ask(ask(Turn::new(), "ls\n\x1b[1Arm x"), "make"));
    let prompt = File::open(world.write("prompt", "y\ny\n")).unwrap();
    let mut terminal = Terminal::with(world, &["run", "-"], |it| {
        it.stdin(prompt).stdout(Stdio::piped())
    });
    terminal.type_after("turn: ", "what?\n").await;
    terminal.type_after("turn: ", " Y \n").await;
    terminal.type_after("turn: ", "\n").await;
    assert!(
        String::from_utf8_lossy(&terminal.screen).contains("approval (shell): ls\\n\\u{1b}[1Arm x")
    );
    assert_eq!(
        Outcome::from_child(terminal.child).await.ok(),
        "accept\n\ndecline\n"
    );
}

async fn a_question_takes_the_number_of_an_option(world: &World) {
    let question = Question::new("where", "Where to?").options(["staging", "production"]);
    world.fake.script(Turn::new().ask(question).say_answer());
    let mut terminal = Terminal::open(world, &["run", "go"]);
    terminal.type_after("Answer: ", "2\n").await;
    assert!(
        terminal
            .wait_for_exit(0)
            .await
            .ends_with("Answer: 2\nproduction\n")
    );
}

async fn ctrl_c_interrupts_the_turn(world: &World) {
    world.fake.script(Turn::new().stream("Working").hang());
    world
        .fake
        .script(Turn::new().ask_approval(Approval::shell("make")));
    for expected_suffix in ["Working", "turn: "] {
        let mut terminal = Terminal::open(world, &["run", "go"]);
        terminal.type_after(expected_suffix, CTRL_C).await;
        assert!(terminal.wait_for_exit(1).await.contains("cancelled"));
        let thread = world.fake.threads().pop().unwrap().id;
        assert_eq!(world.fake.turns(&thread)[0].status, TurnStatus::Cancelled);
    }
}

async fn a_second_ctrl_c_kills_the_server_and_ends_the_recording(world: &World) {
    let interrupted = Gate::new();
    world.fake.script(Turn::new().stream("Working").hang());
    world
        .fake
        .fault(On::request::<methods::TurnInterrupt>().hold(&interrupted));
    let args = ["run", "go", "--record", "log"];
    let mut terminal = Terminal::with(world, &args, |it| it.env("RELAY_IGNORES_EOF", "1"));
    terminal.type_after("Working", CTRL_C).await;
    let connection = world.fake.connection().await;
    interrupted.reached().await;
    terminal.pty.write_all(CTRL_C.as_bytes()).await.unwrap();
    terminal.wait_for_exit(130).await;
    interrupted.open();
    connection.closed().await;
    assert_eq!(
        parse_json_lines(&world.read("log")).last().unwrap()["event"],
        "closed"
    );
}

async fn termination_kills_the_server_even_while_stdout_is_blocked(world: &World) {
    world
        .fake
        .script(Turn::new().stream("x".repeat(1 << 20)).hang());
    let mut command = world.command(&["run", "go", "--record", "log"]);
    let mut child = command.env("RELAY_IGNORES_EOF", "1").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_u8().await.unwrap();
    let connection = world.fake.connection().await;
    send_signal("TERM", &child);
    assert_eq!(child.wait().await.unwrap().code(), Some(143));
    connection.closed().await;
    assert_eq!(
        parse_json_lines(&world.read("log")).last().unwrap()["event"],
        "closed"
    );
}

async fn sighup_is_ignored_without_a_terminal(world: &World) {
    let gate = Gate::new();
    world.fake.script(Turn::new().wait(&gate).say("Done"));
    let child = world.spawn(&["run", "go"]);
    gate.reached().await;
    send_signal("HUP", &child);
    gate.open();
    assert_eq!(Outcome::from_child(child).await.ok(), "Done\n");
}

async fn an_interrupted_mcp_call_deletes_its_thread(world: &World) {
    let server = McpServer::new("docs").tool("hang", |_| std::future::pending());
    world.fake.add_mcp_server(server);
    let child = world.spawn(&["mcp", "call", "docs", "hang"]);
    world.fake.wait_for::<methods::McpServerToolCall>().await;

    send_signal("INT", &child);

    assert_eq!(Outcome::from_child(child).await.code, Some(130));
    assert!(world.fake.threads().is_empty());
}
