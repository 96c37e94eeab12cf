//! What a finished sub-agent costs, and whose its later tasks are.

use std::time::Duration;

use dotcraft_client::Thread;
use dotcraft_testkit::{Approval, Turn};
use dotcraft_wire::{
    ApprovalDecision, ThreadId,
    methods::{ItemApprovalRequest, ThreadResume},
};
use tokio::time::sleep;

use crate::world::World;

const MINUTE: Duration = Duration::from_secs(60);

fn list_sub_agents(world: &World) -> Vec<ThreadId> {
    let threads = world.fake.threads().into_iter();
    let sub_agents = threads.filter(|thread| thread.source.sub_agent.is_some());
    sub_agents.map(|thread| thread.id).collect()
}

/// Runs a turn whose sub-agent works for a second.
async fn run_sub_agent(world: &World, thread: &Thread) {
    let task = Turn::new().then(|_| sleep(Duration::from_secs(1)));
    world.fake.script(Turn::new().sub_agent("Help.", task));
    thread.run("Delegate.").await.unwrap();
    sleep(MINUTE).await;
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn finished_sub_agents_are_neither_followed_nor_resumed(world: World) {
        let thread = world.thread().await;
        for _ in 0..5 {
            run_sub_agent(&world, &thread).await;
        }

        let feed_counts = list_sub_agents(&world).into_iter().map(|id| world.fake.feed_count(&id));
        assert_eq!(feed_counts.collect::<Vec<_>>(), [0; 5]);
        let resume_count = world.fake.received::<ThreadResume>().len();
        world.fake.disconnect_all();
        sleep(MINUTE).await;
        assert_eq!(world.fake.received::<ThreadResume>().len(), resume_count + 1);
    }

    async fn a_task_from_another_clients_turn_is_not_ours_to_decline(world: World) {
        let thread = world.thread().await;
        run_sub_agent(&world, &thread).await;
        let other = world.client().await.threads();
        let approval = Turn::new().ask_approval(Approval::shell("make")).say_answer();
        world.fake.disable_timeouts().script(Turn::new().hang()).script(approval);
        let _run = other.resume(thread.id()).await.unwrap().run("Delegate again.").start().await.unwrap();

        // The other client stands in for the server, which gives the sub-agent its next task.
        let sub_agent = other.resume(list_sub_agents(&world).remove(0)).on_approval(|_| async {
            sleep(MINUTE).await;
            ApprovalDecision::Accept
        });
        let result = sub_agent.await.unwrap().run("Next task.").await.unwrap();

        assert_eq!(result.text(), "accept");
        assert!(world.fake.replies::<ItemApprovalRequest>()[0].is_ok());
    }
}
