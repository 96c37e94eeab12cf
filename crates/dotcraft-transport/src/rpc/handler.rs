use std::{fmt, sync::Arc};

use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;

use super::{ErrorObject, Id, connection::Connection, encode};
use crate::{DecodeError, Error, Frame, footprint, log::log};

/// Receives what the other side sends on its own initiative.
///
/// Every method runs on the connection's one task, in wire order, and must not block: while it
/// runs, nothing is read or written. Hand slow work, with its [`Responder`], to another task.
///
/// The [crate's example](crate) implements one.
pub trait Handler: Send + 'static {
    /// A decoded notification.
    type Notification;

    /// Decodes a notification's params, straight from the frame when `method` came before them.
    ///
    /// Absent or null params read as `{}`. This may run more than once for a frame, and for a
    /// request whose id comes last, so it must have no side effects.
    ///
    /// # Errors
    ///
    /// If the params fail to deserialize. [`undecodable`](Self::undecodable) is then called.
    fn decode<'de, D: Deserializer<'de>>(
        method: &str,
        params: D,
    ) -> Result<Self::Notification, D::Error>;

    /// Takes a notification, which holds about `size` bytes of memory: the
    /// [`footprint`] of its frame.
    fn notification(&mut self, notification: Self::Notification, size: usize);

    /// Takes a notification with its frame, for a handler that has a use for that, or a quicker way
    /// to tell the size. By default it goes to [`notification`](Self::notification).
    #[inline]
    fn decoded(&mut self, notification: Self::Notification, frame: &str) {
        self.notification(notification, footprint(frame.as_bytes()));
    }

    /// Sees each frame first. A handler that can tell what it says from an earlier one takes it, and
    /// returns true. It is then not decoded.
    fn recognize(&mut self, frame: &str) -> bool {
        let _ = frame;
        false
    }

    /// Takes a notification that did not decode, or has [too many values](crate::check_footprint)
    /// to try. `params` is null if the frame is not valid JSON.
    fn undecodable(&mut self, method: &str, params: &RawValue, error: DecodeError) {
        let _ = params;
        log!(WARN, method, %error, "skipped a notification that does not decode");
    }

    /// Takes a request.
    fn request(&mut self, request: IncomingRequest);

    /// Takes a frame that is not JSON-RPC, such as a banner. Nothing is sent back for it.
    fn junk(&mut self, frame: &[u8]) {
        log!(
            WARN,
            bytes = frame.len(),
            "skipped input that is not JSON-RPC"
        );
    }

    /// Runs before a response reaches its call, for a handler that holds notifications back.
    fn before_response(&mut self) {}

    /// Runs after each batch of frames and before [`closed`](Self::closed). Waking consumers here,
    /// and not for each notification, saves a context switch per message.
    fn flush(&mut self) {}

    /// Runs in place of [`flush`](Self::flush) after a batch that was cut short to let other tasks
    /// run. Another batch follows at once, so costly work can wait for a later one.
    fn pause(&mut self) {
        self.flush();
    }

    /// Runs exactly once when the connection ends, even if its task is dropped, and before the
    /// calls that are still pending fail.
    fn closed(&mut self, cause: &Error) {
        let _ = cause;
    }
}

/// A request from the other side.
#[non_exhaustive]
pub struct IncomingRequest {
    /// The method's name.
    pub method: String,
    /// The params; `{}` if they were absent or null.
    pub params: Box<RawValue>,
    /// The way to answer.
    pub responder: Responder,
}

impl fmt::Debug for IncomingRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IncomingRequest")
            .field("method", &self.method)
            .field("id", self.responder.id())
            .finish_non_exhaustive()
    }
}

/// Answers one request, on the connection that it came from and no other.
///
/// An answer is queued at once, in order with the peer's other messages. Dropped unanswered, a
/// responder sends error -32603, so the other side is never left waiting by accident.
///
/// ```
/// # use dotcraft_transport::{ErrorObject, IncomingRequest};
/// # fn example(request: IncomingRequest) {
/// let IncomingRequest { method, params, responder, .. } = request;
/// println!("request {}: {method}", responder.id());
/// match method.as_str() {
///     "echo" => responder.respond(&params),
///     "forOthers" => responder.ignore(),
///     _ => responder.fail(ErrorObject::method_not_found(method)),
/// }
/// # }
/// ```
pub struct Responder {
    id: Id,
    /// `None` once answered.
    connection: Option<Arc<Connection>>,
}

impl Responder {
    pub(super) fn new(id: Id, connection: Arc<Connection>) -> Self {
        Self {
            id,
            connection: Some(connection),
        }
    }

    /// The request's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// Answers with `result`, or with error -32603 if that is too large or cannot be serialized.
    pub fn respond(mut self, result: &(impl Serialize + ?Sized)) {
        if let Err(error) = self.try_respond(result) {
            self.fail(ErrorObject::internal(error));
        }
    }

    /// Answers with `result`. After a success, the responder sends nothing more.
    ///
    /// ```
    /// # use dotcraft_transport::Responder;
    /// # fn example(mut responder: Responder, report: String) {
    /// if responder.try_respond(&report).is_err() {
    ///     responder.respond("The report is too large to send.");
    /// }
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutgoingTooLarge`] or [`Error::Encode`]. The request can then be answered again.
    pub fn try_respond(&mut self, result: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.send(encode::success(Some(&self.id), result))
    }

    /// Answers with `error`.
    pub fn fail(mut self, error: ErrorObject) {
        // If this cannot be sent, dropping sends a short error in its place.
        let _ = self.send(encode::failure(&self.id, &error));
    }

    /// Sends nothing, for a request that someone else answers.
    pub fn ignore(mut self) {
        self.connection = None;
    }

    fn send(&mut self, frame: serde_json::Result<Frame>) -> Result<(), Error> {
        if let Some(connection) = &self.connection
            && let Err(error @ Error::OutgoingTooLarge { .. }) = connection.send(frame?)
        {
            return Err(error);
        }
        // On a connection that has ended, nobody waits for the answer.
        self.connection = None;
        Ok(())
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        if self.connection.is_some() {
            let error = ErrorObject::internal("the request was dropped without an answer");
            let _ = self.send(encode::failure(&self.id, &error));
        }
    }
}

impl fmt::Debug for Responder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Responder")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
