use futures_util::{Sink, Stream};

use crate::Error;

/// One JSON-RPC message, without a line end.
pub type Frame = bytes::Bytes;

/// The largest incoming message that a transport accepts unless told otherwise: 128 MiB.
pub const DEFAULT_MAX_MESSAGE: usize = 128 << 20;

/// A connection that carries whole messages in both directions.
///
/// The stream ends when the other side closes the connection, and any error from it other than
/// [`Error::ResponseTooLarge`] is final. Both halves keep their progress between polls, so
/// dropping a future never tears a frame.
///
/// ```
/// # use dotcraft_transport::{BoxTransport, memory};
/// let transport: BoxTransport = Box::new(memory::pair().0);
/// assert_eq!(transport.max_outgoing(), None);
/// ```
pub trait Transport:
    Stream<Item = Result<Frame, Error>> + Sink<Frame, Error = Error> + Send + Unpin + 'static
{
    /// The largest message, in bytes, that the other side accepts, if it has a limit.
    fn max_outgoing(&self) -> Option<usize> {
        None
    }
}

/// A transport whose type is chosen at run time.
pub type BoxTransport = Box<dyn Transport>;

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn max_outgoing(&self) -> Option<usize> {
        (**self).max_outgoing()
    }
}
