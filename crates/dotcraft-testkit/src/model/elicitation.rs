//! An MCP server's questions to the user.

use std::any::Any;

use dotcraft_wire::{methods::*, *};
use futures_util::{StreamExt, future::BoxFuture, stream::FuturesUnordered};
use serde_json::json;

use super::forms::fits_form;
use crate::{
    ElicitationUnavailable, Message, ReplyError,
    mcp::McpHost,
    state::{ClientId, ServerState, Shared, TurnKey},
};

impl ServerState {
    pub(crate) fn starter(&self, run: &TurnKey) -> Option<ClientId> {
        self.running(run)?.1.starter
    }

    fn elicitation_recipients(&self, thread: &ThreadId) -> Vec<ClientId> {
        if !self.rules().shares_elicitations {
            return self.newest_ready().into_iter().collect();
        }
        let capable_followers = |thread| {
            let mut clients = self.feed_holders(thread);
            clients.retain(|client| self.declares(*client, |it| it.mcp_elicitation));
            clients
        };
        let (own, parent) = (capable_followers(thread), self.thread(thread).ok());
        match parent.and_then(|thread| thread.parent()) {
            Some(parent) if own.is_empty() && self.rules().elicits_from_parent => {
                capable_followers(parent)
            }
            _ => own,
        }
    }
}

/// Tells those who were asked that the elicitation is over, however it ends.
struct Resolution<'a> {
    shared: &'a Shared,
    thread: ThreadId,
    requests: Vec<(ClientId, i64)>,
}

impl Drop for Resolution<'_> {
    fn drop(&mut self) {
        self.shared.read(|server_state| {
            for (client, id) in self
                .requests
                .iter()
                .filter(|_| server_state.rules().shares_elicitations)
            {
                let params = ServerRequestResolvedNotification::new(*id, &self.thread);
                server_state.notify(
                    *client,
                    &Message::notification::<ServerRequestResolved>(&params),
                );
            }
        });
    }
}

/// Asks on behalf of an MCP call on `thread`.
pub(crate) async fn elicit(
    shared: &Shared,
    thread: &ThreadId,
    params: McpServerElicitationRequestParams,
) -> Result<McpServerElicitationResponse, ElicitationUnavailable> {
    let mut params = params.with_thread_id(thread);
    let mut resolution = Resolution {
        shared,
        thread: thread.clone(),
        requests: Vec::new(),
    };
    let mut replies = FuturesUnordered::new();
    let shares = shared.update(|server_state| {
        server_state.release.fit_elicitation(&mut params);
        for client in server_state.elicitation_recipients(thread) {
            let asked = server_state.ask(client, McpServerElicitationRequest::NAME.into(), &params);
            resolution.requests.push((client, asked.id));
            replies.push(asked.reply::<McpServerElicitationResponse>());
        }
        server_state.rules().shares_elicitations
    });

    let only = |action| McpServerElicitationResponse::default().with_action(action);
    while let Some(reply) = replies.next().await {
        match reply {
            Ok(response) if is_valid(&params, &response) => return Ok(response),
            _ if shares => {}
            Ok(_) | Err(ReplyError::Invalid(_)) => return Ok(only(ElicitationAction::Decline)),
            Err(_) => return Ok(only(ElicitationAction::Cancel)),
        }
    }
    match shares {
        true => Err(ElicitationUnavailable),
        false => Ok(only(ElicitationAction::Decline)),
    }
}

fn is_valid(
    request: &McpServerElicitationRequestParams,
    response: &McpServerElicitationResponse,
) -> bool {
    match (&response.action, &request.requested_schema) {
        (Some(ElicitationAction::Accept), Some(form)) => fits_form(form, &json!(response.content)),
        (
            Some(
                ElicitationAction::Accept | ElicitationAction::Decline | ElicitationAction::Cancel,
            ),
            _,
        ) => response.content.is_none(),
        _ => false,
    }
}

impl McpHost for Shared {
    fn elicit<'a>(
        &'a self,
        thread: &'a ThreadId,
        params: McpServerElicitationRequestParams,
    ) -> BoxFuture<'a, Result<McpServerElicitationResponse, ElicitationUnavailable>> {
        Box::pin(elicit(self, thread, params))
    }

    fn report_panic(&self, source: &str, panic: &(dyn Any + Send)) {
        self.checks.lock().panicked(source, panic);
    }
}
