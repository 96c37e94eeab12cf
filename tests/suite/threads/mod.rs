//! Threads, their history, settings and input. What needs no scripted agent is in `live`.

mod composition;
mod cursors;
mod history;
mod input;
mod models;
mod opening;
mod queue;
mod restrictions;
mod subscriptions;

use std::fmt::Debug;

use dotcraft_client::{Client, Delivery, ErrorKind, Result};
use dotcraft_testkit::On;
use dotcraft_wire::{QueuedTurnInput, methods::Initialize};

use crate::world::World;

/// Asserts that the client itself refused, and named the cause.
#[track_caller]
pub(crate) fn assert_refused(outcome: Result<impl Debug>, kind: ErrorKind, cause: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(
        (error.kind(), error.delivery()),
        (kind, Delivery::NotSent),
        "{error}"
    );
    assert!(format!("{error:#}").contains(cause), "{error}");
}

#[track_caller]
pub(crate) fn assert_unsupported(outcome: Result<impl Debug>, feature: &str) {
    assert_refused(outcome, ErrorKind::Unsupported, feature);
}

pub(crate) fn texts(queue: Result<Vec<QueuedTurnInput>>) -> Vec<String> {
    queue
        .unwrap()
        .into_iter()
        .map(|it| it.display_text)
        .collect()
}

/// A client to which the server does not declare one capability.
pub(crate) async fn client_without(world: &World, capability: &'static str) -> Client {
    world
        .fake
        .fault(On::response::<Initialize>().edit(move |response| {
            let capabilities = response["result"]["capabilities"].as_object_mut();
            capabilities.unwrap().remove(capability).unwrap();
        }));
    world.client().await
}
