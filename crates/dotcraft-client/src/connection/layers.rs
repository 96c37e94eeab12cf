//! Carries each call's identity through the application's `tower` layers.
//!
//! The identity is a [`Call`] in the request's extensions, so it survives cloning and
//! [`Request::with_params`]. A layer that uses [`Request::new`] drops it. To restore it, an
//! [`Identify`] service sits below each layer, and the call is also stored in a task-local variable
//! while its layers run.

use std::{
    sync::{Arc, Weak},
    task::{Context, Poll},
};

use dotcraft_transport::{Peer, Request, Response};
use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use tower::{BoxError, Service, ServiceExt, service_fn, util::BoxCloneSyncService};

use super::tracker::{Provenance, Tracker, send_untracked};
use crate::request_info::{get_ids, is_read, reorder_tool_declarations};

/// What a [layer](crate::ClientBuilder::layer) wraps: the requests of one connection.
///
/// An error response from the server is a [`Response`] like any other.
pub type RequestService = BoxCloneSyncService<Request, Response, BoxError>;

pub(crate) type BoxLayer = Arc<dyn Fn(RequestService) -> RequestService + Send + Sync>;

/// The methods for which a tracked request has entered the layers.
type TrackedMethods = Arc<Mutex<FxHashSet<String>>>;

tokio::task_local! {
    /// The call whose layer is being polled.
    static CURRENT_CALL: Arc<Call>;
}

/// The identity of a request.
struct Call {
    method: String,
    tracker: Option<Arc<Tracker>>,
    provenance: Provenance,
}

impl Call {
    fn new(request: &Request, tracker: Option<&Arc<Tracker>>, provenance: Provenance) -> Arc<Self> {
        Arc::new(Self {
            method: request.method().to_owned(),
            tracker: tracker.cloned(),
            provenance,
        })
    }

    /// Returns the identity of `rebuilt`, which a layer built during this call with the same
    /// method. Returns `None` if its ids differ from those of the tracked request.
    fn adopt(self: Arc<Self>, rebuilt: &Request) -> Option<Arc<Self>> {
        let Some(tracker) = &self.tracker else {
            return Some(self);
        };
        let original = tracker.request();
        if original.params().get() == rebuilt.params().get() {
            return Some(self);
        }
        match get_ids(original) {
            None => Some(Call::new(rebuilt, Some(tracker), Provenance::Unverified)),
            ids => (ids == get_ids(rebuilt)).then_some(self),
        }
    }
}

/// The application's layers around one peer. They wrap a single connection, so that a retry cannot
/// send a request again on the next one.
pub(super) struct LayerStack {
    service: RequestService,
    tracked_methods: TrackedMethods,
}

impl LayerStack {
    /// `layers` is ordered outermost first.
    pub(super) fn new(peer: Peer, layers: &[BoxLayer]) -> Self {
        let tracked_methods = TrackedMethods::default();
        let identify = |inner| {
            RequestService::new(Identify {
                inner,
                cloned_during: Weak::new(),
                tracked_methods: tracked_methods.clone(),
            })
        };
        let base = service_fn(move |request| send(peer.clone(), request));
        let base = identify(RequestService::new(base));
        let service = (layers.iter().rev()).fold(base, |inner, layer| identify(layer(inner)));
        Self {
            service,
            tracked_methods,
        }
    }

    pub(super) async fn call(
        &self,
        mut request: Request,
        tracker: Option<&Arc<Tracker>>,
    ) -> Result<Response, BoxError> {
        let call = Call::new(&request, tracker, Provenance::Verified);
        if tracker.is_some() {
            self.tracked_methods.lock().insert(call.method.clone());
        }
        request.extensions_mut().insert(call.clone());
        let response = async { self.service.clone().oneshot(request).await };
        CURRENT_CALL.scope(call, response).await
    }
}

/// The innermost service.
fn send(peer: Peer, request: Request) -> BoxFuture<'static, Result<Response, BoxError>> {
    let request = reorder_tool_declarations(&request).unwrap_or(request);
    let call = request.extensions().get::<Arc<Call>>();
    match call.and_then(|it| Some((it.tracker.clone()?, it.provenance))) {
        Some((tracker, provenance)) => {
            let response = tracker.send(&peer, request, provenance);
            Box::pin(async { Ok(response?.await?) })
        }
        None => Box::pin(async move { Ok(send_untracked(&peer, &request, || {}).await?) }),
    }
}

/// Ensures that each request has a [`Call`], and makes that the current call while `inner` runs.
struct Identify {
    inner: RequestService,
    /// Stands in for `CURRENT_CALL` when a layer moves this clone to a task that it spawns.
    cloned_during: Weak<Call>,
    tracked_methods: TrackedMethods,
}

impl Identify {
    /// Returns `None` for a request that may be a copy of a tracked one but cannot be attributed
    /// to it. Sending that could duplicate input, or deliver input that was reported as not sent.
    fn identify(&self, request: &Request) -> Option<Arc<Call>> {
        let method = request.method();
        let attached = request.extensions().get::<Arc<Call>>();
        if let Some(call) = attached.filter(|it| it.method == method) {
            return Some(call.clone());
        }
        let untracked = || Call::new(request, None, Provenance::Verified);
        let current = CURRENT_CALL.try_get().ok();
        let call = match current.or_else(|| self.cloned_during.upgrade()) {
            Some(call) if call.method == method => call.adopt(request),
            None if self.tracked_methods.lock().contains(method) => None,
            // A request of the layer's own.
            _ => Some(untracked()),
        };
        call.or_else(|| is_read(method).then(untracked))
    }
}

impl Clone for Identify {
    fn clone(&self) -> Self {
        let current = CURRENT_CALL.try_with(Arc::downgrade);
        Self {
            inner: self.inner.clone(),
            cloned_during: current.unwrap_or_else(|_| self.cloned_during.clone()),
            tracked_methods: self.tracked_methods.clone(),
        }
    }
}

impl Service<Request> for Identify {
    type Response = Response;
    type Error = BoxError;
    type Future = BoxFuture<'static, Result<Response, BoxError>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let Some(call) = self.identify(&request) else {
            let message = format!(
                "a layer built a `{}` request that cannot be attributed to its call; \
                 use `Request::with_params` instead of `Request::new`",
                request.method()
            );
            return ready(Err(message.into())).boxed();
        };
        request.extensions_mut().insert(call.clone());
        let response = CURRENT_CALL.sync_scope(call.clone(), || self.inner.call(request));
        CURRENT_CALL.scope(call, response).boxed()
    }
}
