//! A request's path to the peer: the timeout, the limit on calls in flight, retries on overload
//! and the application's layers.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use dotcraft_transport::{self as transport, CallError, Peer, Request, Response};
use dotcraft_wire::ErrorCode;
use futures_util::FutureExt;
use tokio::sync::Semaphore;

use super::{
    layers::{BoxLayer, LayerStack},
    tracker::{Provenance, Tracker, send_untracked},
};
use crate::{
    Backoff, Delivery, Error, ErrorKind, Result, request_info::create_span, timeout::Deadline,
    unwind::run_in_span,
};

const OVERLOAD_BACKOFF: Backoff = Backoff::new(Duration::from_millis(10), Duration::from_secs(2));
const OVERLOAD_RETRIES: u32 = 12;

pub(super) struct Channel {
    pub(super) peer: Peer,
    /// `None` without layers, which spares each call the boxing.
    layers: Option<LayerStack>,
}

impl Channel {
    pub(super) fn new(peer: Peer, layers: &[BoxLayer]) -> Result<Self> {
        let build = || (!layers.is_empty()).then(|| LayerStack::new(peer.clone(), layers));
        let layers = catch_unwind(AssertUnwindSafe(build))
            .map_err(|panic| Error::from_panic("building the layers", panic))?;
        Ok(Self { peer, layers })
    }

    /// Sends `request` and waits for its response, holding one of `permits` meanwhile.
    pub(super) async fn exchange(
        &self,
        request: &Request,
        tracker: Option<&Arc<Tracker>>,
        permits: Option<&Semaphore>,
        deadline: Deadline,
    ) -> Result<Response> {
        let method = request.method();
        let may_be_sent = AtomicBool::new(false);
        let attempts = async {
            let _permit = match permits {
                Some(permits) => Some(permits.acquire().await.map_err(|_| Error::closed())?),
                None => None,
            };
            let attempt = || self.attempt(request, tracker, &may_be_sent);
            (OVERLOAD_BACKOFF.retry(OVERLOAD_RETRIES, attempt, is_overloaded)).await
        };
        // Layers and tracing subscribers are application code.
        let attempts = async {
            let span = create_span(request);
            run_in_span(span, pin!(deadline.run(attempts))).await
        };
        let outcome = AssertUnwindSafe(attempts).catch_unwind().await;
        let delivery = Delivery::unless_unsent(may_be_sent.load(Relaxed));
        let outcome = match outcome {
            Ok(Some(outcome)) => outcome,
            Ok(None) => {
                let error =
                    deadline.timeout_error(format_args!("waiting for the response to `{method}`"));
                Err(error.with_delivery(delivery))
            }
            Err(panic) => Err(Error::from_panic(method, panic).with_delivery(delivery)),
        };
        let Some(tracker) = tracker else {
            return outcome;
        };
        // Whatever the layers report, the tracker knows whether the request was written.
        let outcome = outcome.and_then(|response| self.complete(tracker, response));
        outcome.map_err(|error| {
            error.with_delivery(Delivery::unless_unsent(tracker.close(&self.peer).is_some()))
        })
    }

    /// Runs the tracker's hook if the reader did not: a layer made `response` itself, or the
    /// request was [`Provenance::Unverified`]. A hook only runs while its connection is open.
    pub(super) fn complete(&self, tracker: &Tracker, response: Response) -> Result<Response> {
        if response.error().is_none()
            && let Some(hook) = tracker.take_hook()
        {
            if self.peer.is_closed() {
                let cause = transport::Error::Closed;
                let error = CallError { cause, sent: true };
                return Err(Error::from_call(tracker.request().method(), error));
            }
            hook(&response);
        }
        Ok(response)
    }

    /// Makes one attempt. `may_be_sent` stays accurate if the future is dropped.
    async fn attempt(
        &self,
        request: &Request,
        tracker: Option<&Arc<Tracker>>,
        may_be_sent: &AtomicBool,
    ) -> Result<Response> {
        let method = request.method();
        let from_call = |error| Error::from_call(method, error);
        may_be_sent.store(true, Relaxed);
        let outcome = match (&self.layers, tracker) {
            (None, None) => {
                let on_withdrawn = || may_be_sent.store(false, Relaxed);
                (send_untracked(&self.peer, request, on_withdrawn).await).map_err(from_call)
            }
            (None, Some(tracker)) => {
                let response = tracker.send(&self.peer, request.clone(), Provenance::Verified);
                response.map_err(from_call)?.await.map_err(from_call)
            }
            (Some(layers), _) => {
                // Boxed so that it does not enlarge the future of a call without layers.
                let outcome = Box::pin(layers.call(request.clone(), tracker)).await;
                outcome.map_err(|error| match error.downcast() {
                    Ok(error) => from_call(*error),
                    Err(error) => Error::new(ErrorKind::Middleware, format!("`{method}` failed"))
                        .with_source(error),
                })
            }
        };
        may_be_sent.store(!is_overloaded(&outcome), Relaxed);
        outcome
    }
}

fn is_overloaded(outcome: &Result<Response>) -> bool {
    let error = outcome.as_ref().ok().and_then(Response::error);
    error.is_some_and(|it| ErrorCode::from(it.code) == ErrorCode::SERVER_OVERLOADED)
}
