//! The client decides nothing for others, and lets go of what it holds.

use dotcraft_client::{Client, Incoming, Thread};
use dotcraft_testkit::{Approval, Turn};
use dotcraft_transport::Request;
use dotcraft_wire::{
    ApprovalDecision, ApprovalResponseResult, ThreadId, methods::ItemApprovalRequest,
};
use serde_json::Value;
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tower::util::MapRequestLayer;

use super::{MINUTE, SECOND};
use crate::world::builder;

type Prompt = Incoming<ItemApprovalRequest>;

fn asks_approval() -> Turn {
    Turn::new()
        .ask_approval(Approval::shell("make"))
        .say_answer()
}

/// Resumes a thread as a user interface would, which keeps the approvals for a person.
async fn show(client: &Client, id: &ThreadId) -> (Thread, mpsc::UnboundedReceiver<Prompt>) {
    let (to_screen, screen) = mpsc::unbounded_channel();
    let resume = client.threads().resume(id);
    let thread = resume.on_incoming(move |prompt: Prompt| drop(to_screen.send(prompt)));
    (thread.await.unwrap(), screen)
}

fn accept(prompt: Prompt) {
    let decision = ApprovalResponseResult::new(ApprovalDecision::Accept);
    prompt.responder.respond(decision);
}

fn add_a_field(request: Request) -> Request {
    let mut params: Value = serde_json::from_str(request.params().get()).unwrap();
    params["traceparent"] = "00-1-2-01".into();
    Request::new(request.method().to_owned(), &params).unwrap()
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn an_onlooker_that_closes_its_view_decides_nothing_and_is_asked_again(world: World) {
        world.fake.disable_timeouts();
        let id = world.thread().await.id().clone();
        let (owner, _unanswered) = show(&world.client().await, &id).await;
        let onlooker = world.client().await;
        let (view, mut prompts) = show(&onlooker, &id).await;
        let _events = view.subscribe().await.unwrap();
        let run = world.begin(&owner, "Go.", asks_approval()).await;

        drop((prompts.recv().await.unwrap(), prompts, _events, view));
        sleep(MINUTE).await;
        assert!(!run.is_finished());

        let (view, mut prompts) = show(&onlooker, &id).await;
        let _events = view.subscribe().await.unwrap();
        accept(timeout(MINUTE, prompts.recv()).await.unwrap().unwrap());
        drop(_unanswered);
        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_prompt_is_cancelled_when_the_last_handle_goes(world: World) {
        world.fake.disable_timeouts();
        let other = world.thread().await;
        let client = world.client().await;
        let (thread, mut prompts) = show(&client, other.id()).await;
        let events = thread.subscribe().await.unwrap();
        world.fake.script(asks_approval());
        let patient = other.client().threads().resume(other.id()).on_approval(|_| async {
            sleep(10 * MINUTE).await;
            ApprovalDecision::Accept
        });
        let theirs = patient.await.unwrap().run("Go.").start().await.unwrap();
        let held = prompts.recv().await.unwrap();

        drop((thread, events));

        timeout(MINUTE, held.responder.cancelled()).await.unwrap();
        theirs.await.unwrap();
        world.fake.script(Turn::new().hang());
        let thread = client.threads().resume(other.id()).await.unwrap();
        let later = timeout(MINUTE, thread.run("Again.").idle_timeout(10 * SECOND)).await;
        assert!(later.unwrap().unwrap_err().is_stall());
    }

    async fn a_layer_that_rebuilds_requests_changes_nothing(world: World) {
        world.allow_field("traceparent");
        let client = world.connect(builder().layer(MapRequestLayer::new(add_a_field))).await;
        let thread = client.threads().start().await.unwrap();
        world.fake.script(asks_approval());

        let result = timeout(MINUTE, thread.run("Go.")).await.unwrap().unwrap();
        assert_eq!(result.text(), "decline");

        let mut events = thread.subscribe().catch_up().await.unwrap();
        timeout(MINUTE, events.try_next()).await.unwrap().unwrap().unwrap();
    }
}
