// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Long-term memory and its consolidation.

methods! {
    /// `dreams/apply`: Makes the result of a consolidation the memory in use.
    ///
    /// A request from the client. Capability: `dreams`. Releases: 0.5.9 to 0.16.2.
    DreamsApply = "dreams/apply":
        ClientRequest(DreamsRunIdParams) -> DreamsRunResult;

    /// `dreams/archive`: Hides a consolidation from the usual list.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsArchive = "dreams/archive":
        ClientRequest(DreamsRunIdParams) -> DreamsRunResult;

    /// `dreams/cancel`: Asks a running consolidation to stop.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsCancel = "dreams/cancel":
        ClientRequest(DreamsRunIdParams) -> DreamsRunResult;

    /// `dreams/create`: Starts a consolidation of one memory store, with threads and instructions
    /// of the caller's choice.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsCreate = "dreams/create":
        ClientRequest(DreamsCreateParams) -> DreamsRunResult;

    /// `dreams/discard`: Rejects the result of a consolidation, and leaves the memory as it is.
    ///
    /// A request from the client. Capability: `dreams`. Releases: 0.5.9 to 0.16.2.
    DreamsDiscard = "dreams/discard":
        ClientRequest(DreamsRunIdParams) -> DreamsRunResult;

    /// `dreams/get`: Reads a consolidation, with what it would change.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsGet = "dreams/get":
        ClientRequest(DreamsRunIdParams) -> DreamsGetResult;

    /// `dreams/list`: Lists the consolidations of memory.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsList = "dreams/list":
        ClientRequest(DreamsListParams) -> DreamsListResult;

    /// `dreams/run`: Starts consolidating memory now, in the background.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsRun = "dreams/run":
        ClientRequest(DreamsRunParams) -> DreamsStatusResult;

    /// `dreams/status`: Tells whether memory is being consolidated, how the last run went and when
    /// the next is due.
    ///
    /// A request from the client. Capability: `dreams`.
    DreamsStatus = "dreams/status":
        ClientRequest(DreamsStatusParams) -> DreamsStatusResult;

    /// `memory/listStores`: Lists the folders in which long-term memory is kept.
    ///
    /// A request from the client. Capability: `memoryManagement`. Releases: 0.13.2 and later.
    MemoryListStores = "memory/listStores":
        ClientRequest(RpcEmpty) -> MemoryListStoresResult;

    /// `memory/reset`: Erases the workspace's long-term memory.
    ///
    /// A request from the client. Capability: `memoryManagement`.
    MemoryReset = "memory/reset":
        ClientRequest(RpcEmpty) -> MemoryResetResult;
}
