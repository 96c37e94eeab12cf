//! The transports that a client connects over, and the messages that a layer sees.
//!
//! These come from `dotcraft-transport`. Depend on that crate for its JSON-RPC peer.

#[cfg(feature = "process")]
pub use dotcraft_transport::ChildProcess;
#[cfg(feature = "record")]
pub use dotcraft_transport::record;
pub use dotcraft_transport::{
    BoxTransport, CallError, DecodeError, Error, ErrorObject, Frame, Lines, MemoryTransport,
    Request, Response, Transport, memory,
};

/// The client side of a WebSocket.
#[cfg(feature = "websocket")]
pub mod websocket {
    #[cfg(feature = "tls")]
    pub use dotcraft_transport::websocket::rustls;
    pub use dotcraft_transport::websocket::{Endpoint, Options, WebSocket, connect};
}
