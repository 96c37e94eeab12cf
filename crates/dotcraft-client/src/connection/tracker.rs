//! Observes a request below the application's layers, which may repeat it or stop waiting for it.

use std::{mem, sync::Arc};

use dotcraft_transport::{CallError, Error, Id, Peer, Request, Response, ResponseFuture};
use futures_util::{FutureExt, future::Shared};
use parking_lot::Mutex;

/// Receives a successful response in wire order, on the reader's task. It must not block.
pub(crate) type Hook = Arc<dyn Fn(&Response) + Send + Sync>;

type SharedResponse = Shared<ResponseFuture>;

/// Sends a call's request at most once, and knows whether it was written.
pub(super) struct Tracker {
    request: Request,
    state: Mutex<State>,
}

/// How certain it is that a request from the layers is the tracked one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Provenance {
    Verified,
    /// A layer built it during the call, with other params and no ids to compare, so it may be a
    /// request of the layer's own. Only the response that the layers return reaches the hook.
    Unverified,
}

struct State {
    /// Taken when it runs.
    hook: Option<Hook>,
    sent: Option<Sent>,
    is_closed: bool,
}

struct Sent {
    id: Id,
    response: SharedResponse,
    /// The params of a [`Provenance::Unverified`] request.
    unverified_params: Option<String>,
}

impl State {
    /// The request that was sent, unless it is known to have had no effect.
    fn outstanding(&self) -> Option<&Sent> {
        // Polling instead of peeking could consume the wakeup of a task that awaits the response.
        self.sent.as_ref().filter(|it| match it.response.peek() {
            Some(Ok(response)) => response.error().is_none(),
            Some(Err(error)) => error.sent,
            None => true,
        })
    }
}

impl Tracker {
    pub(super) fn new(request: Request, hook: Hook) -> Arc<Self> {
        let state = State {
            hook: Some(hook),
            sent: None,
            is_closed: false,
        };
        Arc::new(Self {
            request,
            state: Mutex::new(state),
        })
    }

    /// The request as it entered the layers.
    pub(super) fn request(&self) -> &Request {
        &self.request
    }

    /// Sends `request`. A retry shares the response of an earlier copy that may have had an effect.
    pub(super) fn send(
        self: &Arc<Self>,
        peer: &Peer,
        request: Request,
        provenance: Provenance,
    ) -> Result<SharedResponse, CallError> {
        let unverified_params =
            (provenance == Provenance::Unverified).then(|| request.params().get().to_owned());
        let mut state = self.state.lock();
        let earlier = state.outstanding();
        if let Some(earlier) = earlier.filter(|it| it.unverified_params == unverified_params) {
            return Ok(earlier.response.clone());
        }
        if state.is_closed {
            let cause = Error::Withdrawn;
            return Err(CallError { cause, sent: false });
        }
        let replaces_earlier = earlier.is_none_or(|it| it.unverified_params.is_some());
        let tracker = self.clone();
        let response = peer.request(&match provenance {
            Provenance::Verified => request.on_response(move |it| tracker.on_response(it)),
            Provenance::Unverified => request,
        });
        let (id, response) = (response.id(), response.shared());
        if replaces_earlier {
            state.sent = Some(Sent {
                id,
                response: response.clone(),
                unverified_params,
            });
        }
        Ok(response)
    }

    /// Runs the hook, if `response` is a success and the hook has not run yet.
    pub(super) fn on_response(&self, response: &Response) {
        if response.error().is_none()
            && let Some(hook) = self.take_hook()
        {
            hook(response);
        }
    }

    pub(super) fn take_hook(&self) -> Option<Hook> {
        self.state.lock().hook.take()
    }

    /// Whether the request that was sent, if any, is [`Provenance::Verified`].
    pub(super) fn is_verified(&self) -> bool {
        let state = self.state.lock();
        (state.sent.as_ref()).is_none_or(|it| it.unverified_params.is_none())
    }

    /// Prevents any further sending. Returns the response if the request was already written.
    pub(super) fn close(&self, peer: &Peer) -> Option<SharedResponse> {
        let mut state = self.state.lock();
        if !mem::replace(&mut state.is_closed, true) {
            state.sent.take_if(|it| peer.withdraw(&it.id));
        }
        state.outstanding().map(|it| it.response.clone())
    }
}

/// Sends a request that has no tracker. If the future is dropped before the request is written,
/// it withdraws the request and calls `on_withdrawn`.
pub(super) async fn send_untracked(
    peer: &Peer,
    request: &Request,
    on_withdrawn: impl Fn(),
) -> Result<Response, CallError> {
    struct WithdrawOnDrop<'a, F: Fn()>(&'a Peer, Option<Id>, F);

    impl<F: Fn()> Drop for WithdrawOnDrop<'_, F> {
        fn drop(&mut self) {
            let Self(peer, id, on_withdrawn) = self;
            if id.as_ref().is_some_and(|id| peer.withdraw(id)) {
                on_withdrawn();
            }
        }
    }

    let response = peer.request(request);
    let mut guard = WithdrawOnDrop(peer, Some(response.id()), on_withdrawn);
    let outcome = response.await;
    guard.1.take();
    outcome
}
