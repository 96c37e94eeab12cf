//! One connection, from its handshake on, and the ways to make a call on it.

use std::{future::pending, sync::Arc, time::Duration};

use dotcraft_transport::{CallError, Peer, Request, Response};
use dotcraft_wire::{
    ClientRequest, InitializeResult, Method, RpcEmpty, ServerCapabilities,
    methods::{Initialize, Initialized},
};
use futures_util::FutureExt;
use serde::Serialize;
use tokio::sync::Semaphore;

use super::{
    Config,
    channel::Channel,
    closing::Closing,
    decode, encode,
    tracker::{Hook, Tracker},
};
use crate::{
    Delivery, Error, ErrorKind, Result,
    release::Release,
    request_info::needs_permit,
    timeout::{Deadline, TimeoutPolicy},
};

/// A connection whose handshake is done. Once it is lost, every call on it fails.
pub(crate) struct Connection {
    pub(crate) server: Arc<InitializeResult>,
    pub(crate) release: Release,
    channel: Channel,
    in_flight: Semaphore,
    closing: Closing,
}

/// What [`Connection::call_to_completion`] reports. Only `TimedOut` is followed by another report.
pub(crate) enum Progress<'a> {
    /// A successful response, in wire order.
    Response(&'a Response),
    /// The caller should stop waiting, but the server has the request.
    TimedOut(Error),
    Failed(Error),
}

impl Connection {
    pub(super) async fn handshake(peer: Peer, config: &Config, closing: Closing) -> Result<Self> {
        let channel = Channel::new(peer, &config.layers)?;
        let request = encode(Initialize::NAME, &config.initialize)?;
        let deadline = config.timeout_policy.for_slow_method();
        let response = channel.exchange(&request, None, None, deadline).await?;
        let server = decode(Initialize::NAME, &response)?;
        let release = Release::of(&server);
        channel
            .peer
            .lower_max_outgoing(release.max_websocket_message());
        let max_in_flight = config.max_in_flight.unwrap_or(release.max_in_flight());
        let connection = Self {
            server: Arc::new(server),
            release,
            channel,
            in_flight: Semaphore::new(max_in_flight.into()),
            closing,
        };
        connection.notify(Initialized::NAME, &RpcEmpty::default())?;
        Ok(connection)
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.peer().is_closed()
    }

    /// Waits for this connection to end.
    pub(crate) async fn wait_for_disconnect(&self) -> Error {
        self.closing.loss(self.peer().closed().await)
    }

    fn peer(&self) -> &Peer {
        &self.channel.peer
    }

    /// Fails unless the server has declared `capability`. `what` names the feature in the error.
    pub(crate) fn require(
        &self,
        capability: impl FnOnce(&ServerCapabilities) -> Option<bool>,
        what: &str,
    ) -> Result<()> {
        match capability(&self.server.capabilities) {
            Some(true) => Ok(()),
            _ => Err(Error::unsupported(what)),
        }
    }

    pub(crate) fn notify(&self, method: &str, params: &impl Serialize) -> Result<()> {
        let unsent = |cause| Error::from_call(method, CallError { cause, sent: false });
        self.peer().notify(method, params).map_err(unsent)
    }

    pub(crate) async fn call<M: ClientRequest>(
        &self,
        params: &M::Params,
        timeouts: TimeoutPolicy,
    ) -> Result<M::Result> {
        decode(M::NAME, &self.request(M::NAME, params, timeouts).await?)
    }

    /// Makes a call, and leaves its response undecoded.
    pub(crate) async fn request(
        &self,
        method: &'static str,
        params: &impl Serialize,
        timeouts: TimeoutPolicy,
    ) -> Result<Response> {
        let request = encode(method, params)?;
        self.send(&request, None, timeouts.for_method(method)).await
    }

    /// Makes a call. `hook` runs even if the response arrives after this future has ended.
    pub(crate) async fn send(
        &self,
        request: &Request,
        hook: Option<&Hook>,
        deadline: Deadline,
    ) -> Result<Response> {
        let tracker = hook.map(|hook| Tracker::new(request.clone(), hook.clone()));
        self.exchange(request, tracker.as_ref(), deadline).await
    }

    /// Makes a call whose effect the client must follow. After `deadline`, or after a layer fails
    /// the call, it waits up to `late_timeout` more for the response. Once `cancelled` is ready,
    /// a request that has not been written is withdrawn.
    pub(crate) async fn call_to_completion(
        &self,
        request: Request,
        deadline: Deadline,
        late_timeout: Duration,
        cancelled: impl Future,
        report: impl Fn(Progress<'_>) + Send + Sync + 'static,
    ) {
        let report = Arc::new(report);
        let on_response = report.clone();
        let hook = move |response: &Response| on_response(Progress::Response(response));
        let tracker = Tracker::new(request, Arc::new(hook));
        let method = tracker.request().method();
        let get_error = |outcome: Result<Response>| match outcome {
            Ok(response) => Some(Error::from_server(method, response.error()?.clone())),
            Err(error) => Some(error),
        };
        let withdrawn = async {
            cancelled.await;
            match tracker.close(self.peer()) {
                None => Err(Error::not_sent(
                    ErrorKind::Closed,
                    "the call was cancelled before it was sent",
                )),
                Some(_) => pending().await,
            }
        };
        let outcome = tokio::select! {
            biased;
            outcome = withdrawn => outcome,
            outcome = self.exchange(tracker.request(), Some(&tracker), deadline) => outcome,
        };
        let Some(error) = get_error(outcome) else {
            return;
        };
        let Some(late_response) = tracker.close(self.peer()) else {
            return report(Progress::Failed(error));
        };

        // The response to an unverified request may not be the caller's, so the caller fails first.
        let error = error.with_delivery(Delivery::Unknown);
        let outcome = match late_response.clone().now_or_never() {
            Some(outcome) if tracker.is_verified() => Some(outcome),
            _ => {
                report(Progress::TimedOut(error.clone()));
                Deadline::after(late_timeout).run(late_response).await
            }
        };
        let outcome = match outcome {
            Some(Ok(response)) => self.channel.complete(&tracker, response),
            Some(Err(cause)) => Err(Error::from_call(method, cause)),
            None => Err(error),
        };
        if let Some(error) = get_error(outcome) {
            drop(tracker.take_hook());
            report(Progress::Failed(self.map_close_error(error)));
        }
    }

    async fn exchange(
        &self,
        request: &Request,
        tracker: Option<&Arc<Tracker>>,
        deadline: Deadline,
    ) -> Result<Response> {
        let _delay = self.closing.delay();
        let permits = needs_permit(request.method()).then_some(&self.in_flight);
        let outcome = (self.channel.exchange(request, tracker, permits, deadline)).await;
        // The reader must report a disconnect before any call does.
        if outcome.is_err() && !self.is_open() {
            Box::pin(self.peer().closed()).await;
        }
        outcome.map_err(|error| self.map_close_error(error))
    }

    /// Turns `Disconnected` into `Closed` if the application is closing the client.
    fn map_close_error(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Disconnected if self.closing.has_begun() => {
                Error::closed().with_delivery(error.delivery())
            }
            _ => error,
        }
    }
}
