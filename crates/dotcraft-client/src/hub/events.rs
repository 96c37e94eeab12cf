//! The Hub's event stream.

use std::{
    fmt,
    num::NonZeroUsize,
    pin::Pin,
    task::{Context, Poll, ready},
};

use dotcraft_transport::decode;
use futures_util::{Stream, StreamExt, stream::FusedStream};
use hyper::body::{Body as _, Bytes};
use sse_core::{SseDecoder, SseEvent};

use super::{
    api::Body,
    error::HubError,
    types::{HubEvent, HubEventKind},
};

const MAX_EVENT: NonZeroUsize = NonZeroUsize::new(1 << 20).expect("it is not zero");

/// The events of one Hub process, from [`Hub::events`](super::Hub::events).
///
/// The stream ends when that Hub stops, and does not reconnect. An event that is too large or does
/// not decode is an error, after which the stream goes on. A broken connection is an error too, and
/// the last item.
#[must_use = "dropping the stream ends the subscription"]
pub struct HubEvents {
    /// `None` once the stream has ended.
    body: Option<Body>,
    unread: Bytes,
    decoder: SseDecoder,
    hub_token: String,
}

impl HubEvents {
    pub(super) fn new(body: Body, hub_token: String) -> Self {
        Self {
            body: Some(body),
            unread: Bytes::new(),
            decoder: SseDecoder::with_limit(MAX_EVENT),
            hub_token,
        }
    }

    /// The next event, or `None` at the end. Nothing is lost if this future is dropped.
    ///
    /// # Errors
    ///
    /// [`HubError::InvalidResponse`] in place of one event, or [`HubError::Request`] if the
    /// connection broke.
    pub async fn try_next(&mut self) -> Result<Option<HubEvent>, HubError> {
        self.next().await.transpose()
    }

    fn decode_event(&mut self, data: &str) -> Result<HubEvent, HubError> {
        let token = &self.hub_token;
        let json =
            decode(data.as_bytes()).map_err(|cause| HubError::invalid_response(cause, token));
        let event = HubEvent::from_json(json?, token)?;
        // An older Hub does not shut down while a stream is open.
        if event.kind == HubEventKind::HubStopping {
            self.body = None;
        }
        Ok(event)
    }
}

impl Stream for HubEvents {
    type Item = Result<HubEvent, HubError>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = self.get_mut();
        while let Some(body) = &mut this.body {
            let item = match this.decoder.next(&mut this.unread) {
                Some(Ok(SseEvent::Message(message))) => this.decode_event(&message.data),
                Some(Ok(SseEvent::Retry(_))) => continue,
                Some(Err(_)) => Err(HubError::InvalidResponse(format!(
                    "an event is over the limit of {MAX_EVENT} bytes"
                ))),
                None => match ready!(Pin::new(&mut body.frames).poll_frame(cx)) {
                    Some(Ok(frame)) => {
                        this.unread = frame.into_data().unwrap_or_default();
                        continue;
                    }
                    end => {
                        this.body = None;
                        let cause = end.and_then(Result::err);
                        return Poll::Ready(cause.map(HubError::request).map(Err));
                    }
                },
            };
            return Poll::Ready(Some(item));
        }
        Poll::Ready(None)
    }
}

impl FusedStream for HubEvents {
    fn is_terminated(&self) -> bool {
        self.body.is_none()
    }
}

impl fmt::Debug for HubEvents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HubEvents").finish_non_exhaustive()
    }
}
