//! Streams of notifications for the whole client.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll, ready},
};

use dotcraft_wire::{Notification, ServerNotification};
use futures_util::Stream;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, ErrorKind, Result, ThreadEvent, events::Receiver, stream::stream_methods};

/// A notification as JSON.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct RawNotification {
    /// The name of its method.
    pub method: String,
    /// Its params.
    pub params: Value,
}

/// Leaves out the params, which may hold secrets.
impl fmt::Debug for RawNotification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawNotification")
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}

/// A stream of notifications, which ends with the client and does not keep it open.
///
/// It continues after two kinds of error item: [`ErrorKind::Gap`] follows each reconnection, since
/// notifications may have been missed, and [`ErrorKind::Decode`] replaces a notification that fails
/// to deserialize.
#[must_use = "a stream that is not read only fills up"]
pub struct Notifications<T> {
    receiver: Receiver,
    convert: fn(Notification) -> Option<Result<T>>,
    reports_gaps: bool,
}

pub(crate) fn typed<M: ServerNotification>(receiver: Receiver) -> Notifications<M::Params> {
    Notifications::new(receiver, |notification| match &notification {
        Notification::Other(_) => Some(convert(&notification)),
        _ => M::extract(&notification)
            .map(|it| it.map_err(|cause| Error::undecodable(M::NAME, cause))),
    })
}

pub(crate) fn raw(receiver: Receiver) -> Notifications<RawNotification> {
    Notifications::new(receiver, |notification| {
        let method = notification.method().to_owned();
        Some(convert(&notification).map(|params| RawNotification { method, params }))
    })
}

/// Deserializes from text, so that an error can name the JSON path.
fn convert<T: DeserializeOwned>(notification: &Notification) -> Result<T> {
    let method = notification.method();
    let json = serde_json::to_vec(&notification.params())
        .map_err(|cause| Error::undecodable(method, cause))?;
    dotcraft_transport::decode(&json).map_err(|cause| Error::undecodable(method, cause))
}

impl<T> Notifications<T> {
    fn new(receiver: Receiver, convert: fn(Notification) -> Option<Result<T>>) -> Self {
        Self {
            receiver,
            convert,
            reports_gaps: true,
        }
    }

    /// Omits the [`ErrorKind::Gap`] items, for a consumer that tolerates missed notifications.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let mut all = client.raw_notifications().ignore_gaps();
    /// while let Some(notification) = all.try_next().await? {
    ///     println!("{}", notification.method);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn ignore_gaps(self) -> Self {
        Self {
            reports_gaps: false,
            ..self
        }
    }

    stream_methods!(T);
}

impl<T> Stream for Notifications<T> {
    type Item = Result<T>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        while let Some(event) = ready!(self.receiver.poll_event(cx)?) {
            let item = match event {
                ThreadEvent::Notification(notification) => (self.convert)(notification),
                ThreadEvent::Undecodable { message, .. } => {
                    (self.convert)(Notification::Other(message))
                }
                ThreadEvent::Gap if self.reports_gaps => {
                    let message = "reconnected; notifications sent meanwhile were missed";
                    Some(Err(Error::received(ErrorKind::Gap, message)))
                }
                _ => None,
            };
            if item.is_some() {
                return Poll::Ready(item);
            }
        }
        Poll::Ready(None)
    }
}

impl<T> fmt::Debug for Notifications<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notifications").finish_non_exhaustive()
    }
}
