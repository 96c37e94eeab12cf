use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{ErrorObject, encode};
use crate::{DecodeError, Frame, check_footprint, json};

/// The answer to a request, with its result not yet decoded.
///
/// The caller decodes it, so that a large result holds up no other message.
///
/// ```
/// # use dotcraft_transport::{ErrorObject, Response};
/// let success = Response::success(&[1, 2])?;
/// assert_eq!(success.decode::<Vec<u8>>()?, Ok(vec![1, 2]));
///
/// let failure = Response::failure(ErrorObject::internal("out of memory"));
/// assert_eq!(failure.error().map(|error| error.code), Some(-32603));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Response(Body);

#[derive(Clone)]
enum Body {
    /// The whole message.
    Success(Frame),
    Failure(Arc<ErrorObject>),
    Malformed(Arc<DecodeError>),
}

#[derive(Deserialize)]
struct Success<T> {
    result: T,
}

impl Response {
    /// A successful response, for a layer or a test that answers in the server's place.
    ///
    /// # Errors
    ///
    /// If `result` cannot be written as JSON.
    pub fn success(result: &(impl Serialize + ?Sized)) -> Result<Self, serde_json::Error> {
        encode::success(None, result).map(Self::from_frame)
    }

    /// A failed response, for a layer or a test that answers in the server's place.
    pub fn failure(error: ErrorObject) -> Self {
        Self(Body::Failure(Arc::new(error)))
    }

    pub(super) fn from_frame(frame: Frame) -> Self {
        Self(Body::Success(frame))
    }

    pub(super) fn malformed(error: DecodeError) -> Self {
        Self(Body::Malformed(Arc::new(error)))
    }

    /// The error that the other side answered with, if any.
    pub fn error(&self) -> Option<&ErrorObject> {
        match &self.0 {
            Body::Failure(error) => Some(error),
            Body::Success(_) | Body::Malformed(_) => None,
        }
    }

    /// The [`footprint`](crate::footprint) of a successful response, and 0 for any other.
    pub fn footprint(&self) -> usize {
        match &self.0 {
            Body::Success(frame) => crate::footprint(frame),
            Body::Failure(_) | Body::Malformed(_) => 0,
        }
    }

    /// Decodes the result, or returns the error that the other side answered with.
    ///
    /// # Errors
    ///
    /// If the response is malformed, has [too many values](check_footprint), or its result fails
    /// to deserialize to `T`. The path starts at the result.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<Result<T, ErrorObject>, DecodeError> {
        let text = match &self.0 {
            Body::Success(frame) => check_footprint(frame).map(|()| json::utf8(frame))?,
            Body::Failure(error) => return Ok(Err(ErrorObject::clone(error))),
            Body::Malformed(error) => return Err(DecodeError::clone(error)),
        };
        let success = json::parse::<Success<T>>(&text, |text| {
            serde_json::from_str(text).map_or(text, |it: Success<&RawValue>| it.result.get())
        });
        success.map(|it| Ok(it.result))
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut response = f.debug_struct("Response");
        match &self.0 {
            Body::Success(frame) => response.field("bytes", &frame.len()),
            Body::Failure(error) => response.field("code", &error.code),
            Body::Malformed(error) => response.field("malformed", error),
        }
        .finish_non_exhaustive()
    }
}
