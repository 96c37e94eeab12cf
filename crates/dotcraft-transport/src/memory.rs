//! Two transports joined in memory, for tests and embedded servers.

use std::{
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::{Sink, Stream};
use tokio::sync::mpsc;

use crate::{Error, Frame, Transport};

/// Makes two transports, each of which receives what the other sends.
///
/// ```
/// # use futures_util::{SinkExt, StreamExt};
/// # use dotcraft_transport::memory;
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let (mut near, mut far) = memory::pair();
/// near.send("{}".into()).await?;
/// assert_eq!(far.next().await.unwrap()?, "{}");
/// # Ok(()) }
/// ```
pub fn pair() -> (MemoryTransport, MemoryTransport) {
    let (to_right, from_left) = mpsc::unbounded_channel();
    let (to_left, from_right) = mpsc::unbounded_channel();
    let end = |outgoing, incoming| MemoryTransport {
        outgoing: Some(outgoing),
        incoming,
    };
    (end(to_right, from_right), end(to_left, from_left))
}

/// One end of a [`pair`]. Frames are handed over without a copy, and sending never waits.
#[derive(Debug)]
pub struct MemoryTransport {
    outgoing: Option<mpsc::UnboundedSender<Frame>>,
    incoming: mpsc::UnboundedReceiver<Frame>,
}

impl Transport for MemoryTransport {}

impl Stream for MemoryTransport {
    type Item = Result<Frame, Error>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.incoming.poll_recv(cx).map(|frame| frame.map(Ok))
    }
}

impl Sink<Frame> for MemoryTransport {
    type Error = Error;

    fn poll_ready(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), Error>> {
        Poll::Ready(Ok(()))
    }

    fn start_send(self: Pin<&mut Self>, frame: Frame) -> Result<(), Error> {
        let outgoing = self.outgoing.as_ref().ok_or(Error::Closed)?;
        outgoing.send(frame).map_err(|_| Error::Closed)
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), Error>> {
        Poll::Ready(Ok(()))
    }

    fn poll_close(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.outgoing = None;
        Poll::Ready(Ok(()))
    }
}
