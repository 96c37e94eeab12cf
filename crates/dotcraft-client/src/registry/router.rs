//! Applies the results of handlers and views to their thread's state.

use std::sync::Arc;

use dotcraft_transport::DecodeError;
use dotcraft_wire::{
    ErrorCode, Method, OtherMessage, ThreadId, TurnId, TurnInterruptParams, methods::TurnInterrupt,
};
use futures_util::future::BoxFuture;
use serde::de::IgnoredAny;

use super::shared::{Registry, Shared};
use crate::{
    Error, Result,
    callbacks::{HandlerResult, ReplyChannel, ReplyRouter},
    connection::{decode, encode},
    state::{Id, StateInput},
};

impl ReplyRouter for Shared {
    fn submit_result(self: Arc<Self>, channel: &ReplyChannel, result: HandlerResult) -> bool {
        let id = Id(channel.request_id);
        Registry(self).transact(|transaction| {
            let entry = transaction.table.threads.get(&channel.thread);
            let is_open = entry.is_some_and(|entry| entry.requests.contains_key(&id))
                && !channel.cancellation.is_cancelled();
            if is_open {
                transaction.dispatch(&channel.thread, StateInput::HandlerResult(id, result));
            }
            is_open
        })
    }

    fn report_undecodable(self: Arc<Self>, message: OtherMessage, cause: DecodeError) {
        Registry(self).transact(|transaction| transaction.on_undecodable(message, cause));
    }

    fn interrupt_turn(
        self: Arc<Self>,
        thread: ThreadId,
        turn: TurnId,
    ) -> BoxFuture<'static, Result<()>> {
        let registry = Registry(self);
        Box::pin(async move {
            let link = &registry.0.link;
            let connection = link.open_connection().ok_or_else(Error::closed)?;
            let params = TurnInterruptParams::builder()
                .thread_id(thread)
                .turn_id(turn)
                .build();
            let request = encode(TurnInterrupt::NAME, &params)?;
            let hook = registry.create_turn_hook(&request, connection.release);
            let deadline = link.config.timeout_policy.for_method(TurnInterrupt::NAME);
            let response = connection.send(&request, hook.as_ref(), deadline).await?;
            match decode::<IgnoredAny>(TurnInterrupt::NAME, &response) {
                Err(error) if !error.has_code(ErrorCode::TURN_NOT_RUNNING) => Err(error),
                _ => Ok(()),
            }
        })
    }
}
