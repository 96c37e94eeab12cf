//! A prompt that a view shows survives a reconnection.

use std::time::Duration;

use dotcraft_client::{Prompt, RunHandle, ThreadView};
use dotcraft_testkit::{Approval, Gate, On, Turn};
use dotcraft_wire::{
    ApprovalDecision,
    methods::{Initialize, ItemApprovalRequest},
};
use tokio::time::sleep;

use crate::world::World;

const MINUTE: Duration = Duration::from_secs(60);

/// Starts a turn that waits for an approval, and then for `end`.
async fn show_approval(world: &World, end: &Gate) -> (ThreadView, RunHandle, Prompt) {
    let thread = world.thread().await;
    let mut view = thread.view().await.unwrap();
    let turn = Turn::new().ask_approval(Approval::shell("make")).wait(end);
    world.fake.script(turn.say_answer());
    let run = thread.run("Build.").auto_rejoin().start().await.unwrap();
    while view.prompts().count() == 0 {
        view.changed().await.unwrap();
    }
    let prompt = view.prompts().next().unwrap().clone();
    (view, run, prompt)
}

/// Disconnects the client, which cannot reconnect until the returned gate opens.
async fn start_outage(world: &World) -> Gate {
    let gate = Gate::new();
    world.fake.fault(On::request::<Initialize>().hold(&gate));
    world.fake.disconnect_all();
    gate.reached().await;
    gate
}

fn accept_prompt(prompt: &Prompt) -> bool {
    matches!(prompt, Prompt::Approval(approval) if approval.answer(ApprovalDecision::Accept))
}

fn create_open_gate() -> Gate {
    let gate = Gate::new();
    gate.open();
    gate
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_held_prompt_stays_open_and_is_answered_after_the_reconnection(world: World) {
        let (view, run, prompt) = show_approval(&world, &create_open_gate()).await;

        let outage = start_outage(&world).await;
        assert!(prompt.is_open() && view.prompts().eq([&prompt]));
        outage.open();
        sleep(MINUTE).await;

        assert!(accept_prompt(&prompt) && !accept_prompt(&prompt));
        assert_eq!(run.await.unwrap().text(), "accept");
        assert_eq!(world.fake.replies::<ItemApprovalRequest>().len(), 1);
    }

    async fn an_answer_given_during_an_outage_is_delivered_once(world: World) {
        let (_view, run, prompt) = show_approval(&world, &create_open_gate()).await;
        let outage = start_outage(&world).await;

        assert!(accept_prompt(&prompt) && !accept_prompt(&prompt));
        outage.open();

        assert_eq!(run.await.unwrap().text(), "accept");
        assert_eq!(world.fake.replies::<ItemApprovalRequest>().len(), 1);
    }

    async fn an_answer_that_was_lost_with_its_connection_is_sent_again(world: World) {
        let (_view, run, prompt) = show_approval(&world, &create_open_gate()).await;
        world.fake.connection().await.go_silent();
        assert!(accept_prompt(&prompt));
        sleep(Duration::from_secs(1)).await;

        world.fake.disconnect_all();

        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_held_prompt_closes_if_it_was_answered_elsewhere_during_the_outage(world: World) {
        let (view, _run, prompt) = show_approval(&world, &Gate::new()).await;
        let outage = start_outage(&world).await;
        let resume = world.client().await.threads().resume(view.thread().id());
        let _other = resume.on_approval(|_| async { ApprovalDecision::Decline }).await.unwrap();
        sleep(Duration::from_secs(1)).await;
        assert!(prompt.is_open());

        outage.open();
        sleep(MINUTE).await;

        assert!(!prompt.is_open() && !accept_prompt(&prompt));
    }

    async fn a_held_prompt_closes_when_the_client_closes_during_an_outage(world: World) {
        let (view, _run, prompt) = show_approval(&world, &Gate::new()).await;
        let _outage = start_outage(&world).await;
        assert!(prompt.is_open());

        view.thread().client().close().await;

        assert!(!prompt.is_open());
    }
}
