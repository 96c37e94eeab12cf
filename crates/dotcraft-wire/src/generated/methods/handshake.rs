// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The handshake.

methods! {
    /// `initialize`: Opens the session. It must be the first request, and fixes the capabilities
    /// for the life of the connection.
    ///
    /// A request from the client.
    Initialize = "initialize":
        ClientRequest(InitializeParams) -> InitializeResult;

    /// `initialized`: Completes the handshake, after the response to `initialize` has arrived.
    ///
    /// A notification from the client.
    Initialized = "initialized":
        ClientNotification(RpcEmpty);
}
