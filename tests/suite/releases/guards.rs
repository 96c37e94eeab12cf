//! A thread never ends up with a weaker setting than was asked for.

use dotcraft_client::{Delivery, ErrorKind, Result, Thread};
use dotcraft_testkit::{Approval, On, Release, Turn};
use dotcraft_wire::{
    ApprovalPolicy::{self, AutoApprove, Deny, Interrupt, Prompt},
    ThreadConfiguration, TurnStatus,
    methods::ThreadStart,
};

use crate::{threads::assert_unsupported, world::World};

fn stored_policy(world: &World, thread: &Thread) -> Option<ApprovalPolicy> {
    world
        .fake
        .thread(thread.id())?
        .configuration?
        .approval_policy
}

/// The word with which this release refuses, and the one that it misreads.
fn words(world: &World) -> (ApprovalPolicy, ApprovalPolicy) {
    if world.since(Release::V0_9_9) {
        (Deny, Interrupt)
    } else {
        (Interrupt, Deny)
    }
}

#[track_caller]
fn assert_not_applied(outcome: Result<impl std::fmt::Debug>) {
    let error = outcome.unwrap_err();
    assert_eq!(
        (error.kind(), error.delivery()),
        (ErrorKind::Unsupported, Delivery::Received)
    );
    assert!(error.to_string().contains("was not applied"), "{error}");
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn the_right_refusing_policy_is_kept_and_the_wrong_one_is_not_sent(world: World) {
        let ((right, wrong), threads) = (words(&world), world.client().await.threads());

        let thread = threads.start().approval_policy(right.clone()).await.unwrap();
        assert_unsupported(threads.start().approval_policy(wrong).await, "approval policy");

        assert_eq!(stored_policy(&world, &thread), Some(right));
        assert_eq!(world.fake.received::<ThreadStart>().len(), 1);
    }

    async fn a_setting_that_the_server_drops_fails_the_start_and_leaves_no_thread(world: World) {
        let client = world.client().await;
        let forget = |json: &mut serde_json::Value| json["params"]["config"] = serde_json::json!({});
        world.fake.fault(On::request::<ThreadStart>().always().edit(forget));
        let start = || client.threads().start();

        assert_not_applied(start().approval_policy(Prompt).await);
        assert_not_applied(start().configure(|it| it.tool_deny_list = Some(vec!["Exec".into()])).await);

        assert_eq!(world.fake.threads(), []);
    }

    async fn a_thread_that_is_found_is_tightened_but_never_loosened(world: World) {
        let threads = world.client().await.threads();
        let thread = threads.start().approval_policy(AutoApprove).await.unwrap();

        for asked in [Prompt, AutoApprove] {
            let found = threads.get_or_create().approval_policy(asked).await.unwrap();
            assert_eq!((found.id(), stored_policy(&world, &thread)), (thread.id(), Some(Prompt)));
        }
    }
}

scenarios! { on [v0_5_memory v0_9_memory]
    async fn where_the_version_cannot_tell_the_policy_is_read_back(world: World) {
        for version in ["0.7.0-beta.1", "dev", "1.0.0"] {
            world.fake.announce_version(version);
            let ((right, wrong), threads) = (words(&world), world.client().await.threads());
            let thread = threads.start().approval_policy(right.clone()).await.unwrap();
            let before = world.fake.threads().len();

            assert_not_applied(threads.start().approval_policy(wrong.clone()).await);
            let config = ThreadConfiguration::default().with_approval_policy(wrong.clone());
            assert_not_applied(thread.fork().configuration(config).await);
            assert_not_applied(thread.update_configuration(|it| it.approval_policy = Some(wrong)).await);

            assert_eq!((stored_policy(&world, &thread), world.fake.threads().len()), (Some(right), before));
        }
    }

    async fn a_server_of_unknown_version_is_asked_only_for_what_every_release_gives(world: World) {
        world.fake.announce_version("nightly");
        let thread = world.thread().await;
        let turn = thread.run("Go.").await;

        world.allow_field("clientUserMessageId");
        assert_eq!(thread.items().all().await.unwrap().len(), turn.unwrap().items().len());
        assert_unsupported(thread.run("Go.").key("job").await, "a key");
    }
}

scenarios! { on [v0_5_memory]
    async fn an_ephemeral_thread_that_the_server_stored_is_deleted(world: World) {
        world.fake.announce_version("0.9.3");
        world.allow_field("ephemeral");

        let error = world.client().await.threads().start().ephemeral().await.unwrap_err();

        assert_eq!((error.kind(), world.fake.threads()), (ErrorKind::Unsupported, vec![]));
    }
}

scenarios! { on [v0_12_memory]
    async fn a_policy_for_one_run_is_not_sent_where_it_would_be_ignored(world: World) {
        for version in ["0.12.0", "0.12.1", "custom"] {
            world.fake.announce_version(version);
            let run = world.thread().await.run("Go.").approval_policy(Deny);

            assert_unsupported(run.await, "0.13.0");
        }
    }

    async fn a_turn_whose_policy_the_server_ignored_is_stopped(world: World) {
        world.fake.announce_version("0.15.0");
        world.allow_field("approvalPolicy");
        world.fake.script(Turn::new().hang());
        let thread = world.thread().await;

        assert_not_applied(thread.run("Go.").approval_policy(Deny).await);

        assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Cancelled);
    }
}

scenarios! { on [v0_14_memory ..]
    async fn a_policy_for_one_run_decides_its_approvals(world: World) {
        let thread = world.client().await.threads().start().approval_policy(AutoApprove).await.unwrap();
        world.fake.script(Turn::new().ask_approval(Approval::shell("make")).say_answer());

        let result = thread.run("Go.").approval_policy(Deny).await.unwrap();

        assert_eq!((result.text(), stored_policy(&world, &thread)), ("decline", Some(Deny)));
    }
}
