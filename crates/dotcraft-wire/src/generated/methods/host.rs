// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Files, terminals and programs on the host of the server, the client or a remote tool.

methods! {
    /// `command/exec`: Runs a program on the server's machine, without a thread or an approval, and
    /// gives its output.
    ///
    /// A request from the client. Capability: `commandExec`. Releases: 0.8.4 and later.
    CommandExec = "command/exec":
        ClientRequest(CommandExecParams) -> CommandExecResult;

    /// `ext/acp/fs/readTextFile`: Asks the editor for the text of a file.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.5.9 to 0.14.4.
    ExtAcpFsReadTextFile = "ext/acp/fs/readTextFile":
        ServerRequest(AcpFsReadTextFileParams) -> AcpFsReadTextFileResult;

    /// `ext/acp/fs/read_text_file`: Reads a text file through the client's editor.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.15.0 and later.
    AcpFsReadTextFile = "ext/acp/fs/read_text_file":
        ServerRequest(AcpFsReadTextFileParams) -> AcpFsReadTextFileResult;

    /// `ext/acp/fs/writeTextFile`: Asks the editor to write a text file.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.5.9 to 0.14.4.
    ExtAcpFsWriteTextFile = "ext/acp/fs/writeTextFile":
        ServerRequest(AcpFsWriteTextFileParams) -> AcpFsWriteTextFileResult;

    /// `ext/acp/fs/write_text_file`: Writes a text file through the client's editor.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.15.0 and later.
    AcpFsWriteTextFile = "ext/acp/fs/write_text_file":
        ServerRequest(AcpFsWriteTextFileParams) -> RpcEmpty;

    /// `ext/acp/terminal/create`: Asks the editor to run a command in a new terminal.
    ///
    /// A request from the server. Capability: `acpExtensions`.
    ExtAcpTerminalCreate = "ext/acp/terminal/create":
        ServerRequest(AcpTerminalCreateParams) -> AcpTerminalCreateResult;

    /// `ext/acp/terminal/getOutput`: Asks the editor for a terminal's output so far.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.5.9 to 0.14.4.
    ExtAcpTerminalGetOutput = "ext/acp/terminal/getOutput":
        ServerRequest(AcpTerminalGetOutputParams) -> AcpTerminalOutputResult;

    /// `ext/acp/terminal/kill`: Asks the editor to end a terminal's command.
    ///
    /// A request from the server. Capability: `acpExtensions`.
    ExtAcpTerminalKill = "ext/acp/terminal/kill":
        ServerRequest(AcpTerminalKillParams) -> RpcEmpty;

    /// `ext/acp/terminal/output`: Reads the output of a terminal in the client's editor.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.15.0 and later.
    ExtAcpTerminalOutput = "ext/acp/terminal/output":
        ServerRequest(AcpTerminalOutputParams) -> AcpTerminalOutputResult;

    /// `ext/acp/terminal/release`: Tells the editor that a terminal is no longer needed.
    ///
    /// A request from the server. Capability: `acpExtensions`.
    ExtAcpTerminalRelease = "ext/acp/terminal/release":
        ServerRequest(AcpTerminalReleaseParams) -> RpcEmpty;

    /// `ext/acp/terminal/waitForExit`: Asks the editor to answer when a terminal's command has
    /// ended.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.5.9 to 0.14.4.
    ExtAcpTerminalWaitForExit = "ext/acp/terminal/waitForExit":
        ServerRequest(AcpTerminalWaitForExitParams) -> AcpTerminalOutputResult;

    /// `ext/acp/terminal/wait_for_exit`: Waits for the command of a terminal in the client's editor
    /// to exit.
    ///
    /// A request from the server. Capability: `acpExtensions`. Releases: 0.15.0 and later.
    AcpTerminalWaitForExit = "ext/acp/terminal/wait_for_exit":
        ServerRequest(AcpTerminalWaitForExitParams) -> AcpTerminalWaitForExitResult;

    /// `ext/nodeRepl/cancel`: Asks the client to stop running a piece of JavaScript.
    ///
    /// A request from the server. Capability: `nodeRepl`. Releases: 0.5.9 to 0.14.4.
    ExtNodeReplCancel = "ext/nodeRepl/cancel":
        ServerRequest(NodeReplCancelParams) -> RpcEmpty;

    /// `ext/nodeRepl/evaluate`: Asks the client to run JavaScript in the thread's REPL.
    ///
    /// A request from the server. Capability: `nodeRepl`. Releases: 0.5.9 to 0.14.4.
    ExtNodeReplEvaluate = "ext/nodeRepl/evaluate":
        ServerRequest(NodeReplEvaluateParams) -> NodeReplEvaluateResult;

    /// `ext/nodeRepl/requestApproval`: Has the user approve an action of the JavaScript that the
    /// client is running.
    ///
    /// A request from the client. Capability: `nodeRepl`. Releases: 0.7.5 to 0.14.4.
    ExtNodeReplRequestApproval = "ext/nodeRepl/requestApproval":
        ClientRequest(NodeReplRequestApprovalParams) -> NodeReplRequestApprovalResult;

    /// `ext/nodeRepl/turnEnded`: Tells the client that hosts the Node REPL that a turn ended.
    ///
    /// A notification from the server. Capability: `nodeRepl`. Releases: 0.14.4.
    ExtNodeReplTurnEnded = "ext/nodeRepl/turnEnded":
        ServerNotification(NodeReplTurnEndedParams);

    /// `fs/changed`: Something changed at a watched path.
    ///
    /// A notification from the server. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsChanged = "fs/changed":
        ServerNotification(FsChangedNotification);

    /// `fs/copy`: Copies a file or a folder on the server's machine, overwriting a file at the
    /// destination.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsCopy = "fs/copy":
        ClientRequest(FsCopyParams) -> RpcEmpty;

    /// `fs/createDirectory`: Creates a folder on the server's machine, unless it exists.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.2 and later.
    FsCreateDirectory = "fs/createDirectory":
        ClientRequest(FsCreateDirectoryParams) -> RpcEmpty;

    /// `fs/getMetadata`: Tells what a path on the server's machine is, and when it was created and
    /// changed.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsGetMetadata = "fs/getMetadata":
        ClientRequest(FsGetMetadataParams) -> FsGetMetadataResult;

    /// `fs/readDirectory`: Lists what is directly in a folder on the server's machine.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsReadDirectory = "fs/readDirectory":
        ClientRequest(FsReadDirectoryParams) -> FsReadDirectoryResult;

    /// `fs/readFile`: Reads a whole file on the server's machine.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.2 and later.
    FsReadFile = "fs/readFile":
        ClientRequest(FsReadFileParams) -> FsReadFileResult;

    /// `fs/remove`: Deletes a file or a folder on the server's machine, by default with all that is
    /// in it.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsRemove = "fs/remove":
        ClientRequest(FsRemoveParams) -> RpcEmpty;

    /// `fs/unwatch`: Stops watching a path.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsUnwatch = "fs/unwatch":
        ClientRequest(FsUnwatchParams) -> RpcEmpty;

    /// `fs/watch`: Starts sending `fs/changed` for a file, or for what is directly in a folder.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.4 and later.
    FsWatch = "fs/watch":
        ClientRequest(FsWatchParams) -> FsWatchResult;

    /// `fs/writeFile`: Creates or overwrites a file on the server's machine, in a folder that
    /// exists.
    ///
    /// A request from the client. Capability: `fileSystem`. Releases: 0.8.2 and later.
    FsWriteFile = "fs/writeFile":
        ClientRequest(FsWriteFileParams) -> RpcEmpty;

    /// `remoteToolHost/connect`: Makes a thread's tools run in a workspace on a paired machine.
    ///
    /// A request from the client. Capability: `remoteToolHost`. Releases: 0.6.3 and later.
    RemoteToolHostConnect = "remoteToolHost/connect":
        ClientRequest(RemoteToolHostConnectParams) -> RemoteToolHostConnectResult;

    /// `remoteToolHost/disconnect`: Makes a thread's tools run on the server's machine again.
    ///
    /// A request from the client. Capability: `remoteToolHost`. Releases: 0.6.3 and later.
    RemoteToolHostDisconnect = "remoteToolHost/disconnect":
        ClientRequest(RemoteToolHostDisconnectParams) -> RemoteToolHostDisconnectResult;

    /// `remoteToolHost/list`: Lists the paired machines that can run tools, with their workspaces.
    ///
    /// A request from the client. Capability: `remoteToolHost`. Releases: 0.6.3 and later.
    RemoteToolHostList = "remoteToolHost/list":
        ClientRequest(RemoteToolHostListParams) -> RemoteToolHostListResult;

    /// `remoteToolHost/route/changed`: A thread gained, left or lost the remote machine that runs
    /// its tools.
    ///
    /// A notification from the server. Capability: `remoteToolHost`. Releases: 0.6.3 and later.
    RemoteToolHostRouteChanged = "remoteToolHost/route/changed":
        ServerNotification(RemoteToolHostRouteChangedNotification);

    /// `terminal/backgrounded`: A terminal's command now runs in the background.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`. Releases: 0.12.1 and
    /// later.
    TerminalBackgrounded = "terminal/backgrounded":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/clean`: Cleans up all background terminals of a thread.
    ///
    /// A request from the client. Capability: `backgroundTerminals`.
    TerminalClean = "terminal/clean":
        ClientRequest(TerminalCleanParams) -> TerminalCleanResult;

    /// `terminal/cleaned`: A terminal was cleaned up.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`.
    TerminalCleaned = "terminal/cleaned":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/completed`: A terminal's command ended.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`.
    TerminalCompleted = "terminal/completed":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/list`: Lists the terminals in which the agent's commands run.
    ///
    /// A request from the client. Capability: `backgroundTerminals`.
    TerminalList = "terminal/list":
        ClientRequest(TerminalListParams) -> TerminalListResult;

    /// `terminal/outputDelta`: A terminal's command has written more output.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`.
    TerminalOutputDelta = "terminal/outputDelta":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/read`: Reads a terminal's state and latest output.
    ///
    /// A request from the client. Capability: `backgroundTerminals`.
    TerminalRead = "terminal/read":
        ClientRequest(TerminalReadParams) -> TerminalReadResult;

    /// `terminal/stalled`: A terminal's command seems to be waiting for input.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`.
    TerminalStalled = "terminal/stalled":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/started`: A command began to run in a terminal.
    ///
    /// A notification from the server. Capability: `backgroundTerminals`.
    TerminalStarted = "terminal/started":
        ServerNotification(TerminalLifecycleNotification);

    /// `terminal/stop`: Ends a terminal's command.
    ///
    /// A request from the client. Capability: `backgroundTerminals`.
    TerminalStop = "terminal/stop":
        ClientRequest(TerminalStopParams) -> TerminalStopResult;

    /// `terminal/write`: Writes to the standard input of a terminal's command.
    ///
    /// A request from the client. Capability: `backgroundTerminals`.
    TerminalWrite = "terminal/write":
        ClientRequest(TerminalWriteParams) -> TerminalWriteResult;
}
