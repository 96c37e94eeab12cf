// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Speech to text.

methods! {
    /// `transcription/create`: Transcribes a complete recording.
    ///
    /// A request from the client. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionCreate = "transcription/create":
        ClientRequest(TranscriptionCreateParams) -> TranscriptionResult;

    /// `transcription/stream/append`: Adds audio to a live transcription.
    ///
    /// A notification from the client. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamAppend = "transcription/stream/append":
        ClientNotification(TranscriptionStreamAppendNotification);

    /// `transcription/stream/cancel`: Discards a live transcription.
    ///
    /// A request from the client. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamCancel = "transcription/stream/cancel":
        ClientRequest(TranscriptionStreamParams) -> RpcEmpty;

    /// `transcription/stream/finish`: Ends the audio of a live transcription, and returns its final
    /// text.
    ///
    /// A request from the client. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamFinish = "transcription/stream/finish":
        ClientRequest(TranscriptionStreamParams) -> TranscriptionResult;

    /// `transcription/stream/start`: Opens a live transcription.
    ///
    /// A request from the client. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamStart = "transcription/stream/start":
        ClientRequest(TranscriptionStreamStartParams) -> TranscriptionStreamStartResult;

    /// `transcription/stream/stopRequested`: The provider accepts no more audio. Finish the stream.
    ///
    /// A notification from the server. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamStopRequested = "transcription/stream/stopRequested":
        ServerNotification(TranscriptionStreamStopRequestedNotification);

    /// `transcription/stream/updated`: The complete text of a live transcription so far, which
    /// replaces the previous text.
    ///
    /// A notification from the server. Capability: `transcription`. Releases: 0.25.0 and later.
    TranscriptionStreamUpdated = "transcription/stream/updated":
        ServerNotification(TranscriptionStreamUpdatedNotification);
}
