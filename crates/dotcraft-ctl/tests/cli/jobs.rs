//! `run`, when the work outlives the first turn.

use dotcraft_client::wire::TurnStatus;
use dotcraft_testkit::{Approval, Gate, Question, Release, SubAgent, Turn};
use libtest_mimic::Trial;
use tokio::io::AsyncReadExt;

use crate::world::{Outcome, Route, World, create_trial, parse_json_lines};

pub(crate) fn trials() -> Vec<Trial> {
    macro_rules! create_trials {
        ($($test:ident,)+) => {
            vec![$(create_trial(Route::Stdio, Release::V0_28_0, concat!(module_path!(), "::", stringify!($test)), $test)),+]
        };
    }
    create_trials![
        run_waits_for_a_sub_agent_and_prints_the_woken_turn,
        a_spent_token_budget_fails_the_run,
        an_unanswered_async_question_is_printed,
    ]
}

async fn run_waits_for_a_sub_agent_and_prints_the_woken_turn(world: &World) {
    let gate = Gate::new();
    let work = Turn::new()
        .wait(&gate)
        .ask_approval(Approval::shell("make"))
        .say_answer();
    let woken_turn = Turn::new()
        .ask_approval(Approval::shell("deploy"))
        .say_answer();
    let sub_agent = SubAgent::new("build", "Build.", work).on_finish(woken_turn);
    world
        .fake
        .script(Turn::new().spawn(sub_agent).say("Started."));
    let mut child = world.spawn(&["run", "--yes", "go"]);
    child
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut [0; "Started.".len()])
        .await
        .unwrap();
    let thread = world
        .fake
        .threads()
        .into_iter()
        .map(|it| it.id)
        .min()
        .unwrap();
    while world.fake.turns(&thread)[0].status != TurnStatus::Completed {
        tokio::task::yield_now().await;
    }

    gate.open();

    let outcome = Outcome::from_child(child).await;
    assert_eq!(outcome.ok(), "\n\naccept\n");
    assert!(
        outcome
            .stderr
            .contains("\nsub-agent: /root/build (completed): accept\n"),
        "{outcome:?}"
    );
}

async fn a_spent_token_budget_fails_the_run(world: &World) {
    world.fake.script(Turn::new().report_usage(900, 200).hang());

    let outcome = world
        .ctl(&["run", "--json", "--quiet", "--token-budget", "1000", "go"])
        .await;

    let result = parse_json_lines(outcome.expect_failure(1, "budget of 1000")).remove(0);
    assert_eq!(
        (&result["status"], &result["usage"]["inputTokens"]),
        (&"cancelled".into(), &900.into())
    );
    world
        .ctl(&["run", "--token-budget", "0", "go"])
        .await
        .expect_failure(2, "invalid value '0'");
}

async fn an_unanswered_async_question_is_printed(world: &World) {
    let question = Question::new("colour", "Which colour?").options(["Red", "Blue"]);
    world
        .fake
        .script_by_default(Turn::new().ask_async(question).say("Done."));

    let outcome = world.ctl(&["run", "go"]).await;
    let quiet = world.ctl(&["run", "--quiet", "go"]).await;

    assert_eq!([outcome.ok(), quiet.ok()], ["Done.\n"; 2]);
    assert!(
        outcome
            .stderr
            .contains("\nunanswered question: Which colour? (Red / Blue)\n"),
        "{outcome:?}"
    );
    assert!(quiet.stderr.contains("Which colour?"), "{quiet:?}");
}
