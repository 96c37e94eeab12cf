//! The reply of a run, as it is printed and as it is reported.

use dotcraft_client::{IfBusy, ReplyText, Run};
use dotcraft_testkit::{On, Reply, Turn};
use dotcraft_wire::methods::ItemAgentMessageDelta;

/// Returns the text that `ReplyText` gives for `run`, and the text of its result.
async fn print_reply(mut run: Run) -> (String, String) {
    let (mut reply, mut printed) = (ReplyText::new(), String::new());
    while let Some(event) = run.try_next().await.unwrap() {
        printed += reply.push(&event);
    }
    let text = run.await.unwrap().text().to_owned();
    (printed + &reply.finish(&text), text)
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn the_reply_of_a_steering_run_begins_after_its_input(world: World) {
        let thread = world.thread().await;
        let first = world.half_way(thread.run("Go."), Turn::new().wait_for_guidance().say_answer()).await;
        let other = world.client().await.threads().resume(thread.id()).await.unwrap();

        let run = other.run("Left.").if_busy(IfBusy::Steer).stream().await.unwrap();

        assert_eq!(print_reply(run).await, ("Left.".into(), "Left.".into()));
        assert_eq!(first.await.unwrap().text(), "So far\n\nLeft.");
    }

    async fn a_surrogate_pair_that_is_split_between_deltas_is_one_character(world: World) {
        world.fake.fault(On::notification::<ItemAgentMessageDelta>().always().rewrite(|message| {
            let frame = String::from_utf8_lossy(message.frame());
            frame.replace("HIGH", r"\uD83E").replace("LOW", r"\uDD80").into_bytes()
        }));
        let chunks = ["a", "b", "cHIGH", "LOWHIGH", "LOWdHIGH", "e"];
        let expected = "abc🦀🦀d\u{fffd}e";
        world.fake.script(Turn::new().say(Reply::chunks(chunks).final_text(expected)));

        let run = world.thread().await.run("Go.").stream().await.unwrap();

        assert_eq!(print_reply(run).await, (expected.into(), expected.into()));
    }
}
