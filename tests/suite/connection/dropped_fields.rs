//! A server whose update has stopped sending a field that the contract requires.

use std::{error::Error, iter::successors};

use dotcraft_client::wire::{ApprovalDecision, methods::ItemApprovalRequest};
use dotcraft_testkit::{Approval, ArmedFault, On, Turn};
use serde_json::Value;

use crate::world::{World, builder};

/// Removes `member`, at any depth, from all that the fake sends.
fn drop_member(world: &World, member: &'static str) -> ArmedFault {
    fn remove(json: &mut Value, member: &str) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(|it| remove(it, member)),
            Value::Object(members) => {
                members.remove(member);
                members.values_mut().for_each(|it| remove(it, member));
            }
            _ => {}
        }
    }

    let carriers = On::sent().matching(move |message| message.json().to_string().contains(member));
    let fault = carriers.always().edit(move |json| remove(json, member));
    world.fake.fault(fault)
}

async fn assert_a_turn_runs_without(member: &'static str, world: &World) {
    let dropped = drop_member(world, member);
    let turn = Turn::new().ask_approval(Approval::shell("make"));
    world.fake.script(turn.say("Built."));
    let accepting = builder().on_approval(|_| async { ApprovalDecision::Accept });
    let client = world.connect(accepting).await;

    let thread = client.threads().start().await.unwrap();
    let result = thread.run("Build it.").await.unwrap();

    assert_eq!(result.text(), "Built.");
    let replies = world.fake.replies::<ItemApprovalRequest>();
    assert_eq!(
        replies[0].as_ref().unwrap().decision,
        ApprovalDecision::Accept
    );
    assert!(dropped.hits() > 0);
}

scenarios! {
    async fn a_turn_runs_without_a_history_mode(world: World) {
        assert_a_turn_runs_without("historyMode", &world).await;
    }

    async fn a_turn_runs_without_a_protocol_version(world: World) {
        assert_a_turn_runs_without("protocolVersion", &world).await;
    }

    async fn a_turn_runs_without_a_scope_key(world: World) {
        assert_a_turn_runs_without("scopeKey", &world).await;
    }

    async fn a_thread_without_a_status_is_an_error_that_names_it(world: World) {
        let client = world.client().await;
        drop_member(&world, "status");

        let error = client.threads().start().await.unwrap_err();

        let mut chain = successors(Some(&error as &dyn Error), |&it| it.source());
        assert!(chain.any(|it| it.to_string().contains("missing field `status`")), "{error:?}");
    }
}
