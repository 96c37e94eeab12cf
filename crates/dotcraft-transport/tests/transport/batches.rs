//! When a handler is told that a batch of frames is over.

use dotcraft_transport::{Handler, IncomingRequest, Peer, memory};
use futures_util::SinkExt;
use serde::{Deserialize, Deserializer, de::IgnoredAny};
use tokio::sync::mpsc;

use crate::support::delta;

struct Log(mpsc::UnboundedSender<&'static str>);

impl Handler for Log {
    type Notification = IgnoredAny;

    fn decode<'de, D: Deserializer<'de>>(_: &str, params: D) -> Result<IgnoredAny, D::Error> {
        IgnoredAny::deserialize(params)
    }

    fn notification(&mut self, _: IgnoredAny, _: usize) {}

    fn request(&mut self, _: IncomingRequest) {}

    fn flush(&mut self) {
        let _ = self.0.send("flush");
    }

    fn pause(&mut self) {
        let _ = self.0.send("pause");
    }
}

#[tokio::test(start_paused = true)]
async fn a_pause_is_followed_by_a_flush_even_if_nothing_more_comes() {
    let (near, mut far) = memory::pair();
    let (log, mut told) = mpsc::unbounded_channel();
    let _peer = Peer::spawn(near, Log(log));
    let larger_than_a_batch = delta(&"x".repeat(1 << 20));
    far.send(larger_than_a_batch.into()).await.unwrap();

    let both = async { [told.recv().await, told.recv().await] };
    let both = tokio::time::timeout(std::time::Duration::from_secs(1), both).await;
    assert_eq!(both, Ok([Some("pause"), Some("flush")]));
}
