//! A confirmed write is never undone by an earlier one.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Gate, On};
use dotcraft_wire::{
    ApprovalPolicy, ThreadRenameParams,
    methods::{ThreadConfigUpdate, ThreadRename},
};
use tokio::time::sleep;
use tower::layer::util::Identity;

use super::{MINUTE, SECOND};
use crate::world::builder;

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_write_that_timed_out_does_not_undo_the_next(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        let set = |policy| {
            let thread = thread.clone();
            async move { thread.update_configuration(|it| it.approval_policy = Some(policy)).await }
        };
        world.fake.fault(On::request::<ThreadConfigUpdate>().hold(&gate));
        assert_eq!(set(ApprovalPolicy::AutoApprove).await.unwrap_err().kind(), ErrorKind::TimedOut);

        let second = tokio::spawn(set(ApprovalPolicy::Prompt));
        sleep(10 * SECOND).await;
        gate.open();
        second.await.unwrap().unwrap();
        sleep(MINUTE).await;

        let stored = world.fake.thread(thread.id()).unwrap().configuration.unwrap();
        assert_eq!(stored.approval_policy, Some(ApprovalPolicy::Prompt));
    }

    async fn under_a_layer_a_plain_call_is_not_taken_for_a_change_like_it(world: World) {
        let (client, gate) = (world.connect(builder().layer(Identity::new())).await, Gate::new());
        let thread = client.threads().start().await.unwrap();
        world.fake.fault(On::response::<ThreadRename>().hold(&gate));
        let first = thread.clone();
        tokio::spawn(async move { first.rename("First").await });
        gate.reached().await;

        let second = ThreadRenameParams::builder().thread_id(thread.id()).display_name("Second");
        let (renamed, ()) = tokio::join!(client.call::<ThreadRename>(second.build()), async { gate.open() });

        renamed.unwrap();
        assert_eq!(world.fake.thread(thread.id()).unwrap().display_name.unwrap(), "Second");
    }
}
