//! `run`, when the agent repeats the answer to a secret question.

use dotcraft_client::wire::{ItemKind, UserInputRequestPayload, UserInputResponsePayload};
use dotcraft_testkit::{Approval, Turn};
use serde_json::json;

use crate::world::World;

trials! {
    [WebSocket] {
        a_secret_that_is_split_between_deltas_is_not_printed,
        a_secret_in_a_prompt_or_an_error_is_not_printed,
        an_earlier_message_with_the_same_text_is_printed_once,
    }
}

/// Adds the items of a secret question that was answered with `hunter2`.
fn add_secret_answer(turn: Turn) -> Turn {
    let question = json!({
        "id": "q", "header": "", "question": "Password?", "isOther": true, "isSecret": true, "options": [],
    });
    let request = json!({ "requestId": "r", "questions": [question] });
    let answers = json!({ "answers": { "q": { "answers": ["hunter2"] } } });
    let response = json!({ "requestId": "r", "response": answers });
    let request: UserInputRequestPayload = serde_json::from_value(request).unwrap();
    let response: UserInputResponsePayload = serde_json::from_value(response).unwrap();
    turn.then(|agent| async move {
        agent.item(ItemKind::UserInputRequest, request);
        agent.item(ItemKind::UserInputResponse, response);
    })
}

async fn a_secret_that_is_split_between_deltas_is_not_printed(world: &World) {
    let turn = add_secret_answer(Turn::new()).stream("It is hun");
    world.fake.script_by_default(turn.say("ter2, not hun"));

    for arguments in [&["run", "go"][..], &["run", "--quiet", "go"]] {
        let outcome = world.ctl(arguments).await;
        assert_eq!(outcome.ok(), "It is [redacted], not hun\n");
    }
    let outcome = world.ctl(&["run", "--json", "go"]).await;
    let output = outcome.ok();
    assert!(!output.contains("ter2"), "{output}");
    assert!(output.contains(r#""delta":"[redacted],"#), "{output}");
}

async fn a_secret_in_a_prompt_or_an_error_is_not_printed(world: &World) {
    let turn = add_secret_answer(Turn::new()).ask_approval(Approval::shell("login hunter2"));
    world
        .fake
        .script_by_default(turn.fail("bad password hunter2"));

    for mode in ["--json", "--quiet"] {
        let outcome = world.ctl(&["run", mode, "go"]).await;

        let output = outcome.stdout + &outcome.stderr;
        assert!(!output.contains("hunter2"), "{output}");
        assert!(
            output.contains("approval (shell): login [redacted]"),
            "{output}"
        );
        assert!(output.contains("bad password [redacted]"), "{output}");
    }
}

async fn an_earlier_message_with_the_same_text_is_printed_once(world: &World) {
    let turn = add_secret_answer(Turn::new().say("Hello hunter2."));
    world.fake.script(turn.say("Bye."));

    let outcome = world.ctl(&["run", "go"]).await;

    assert_eq!(outcome.ok(), "Hello hunter2.\n\nBye.\n");
}
