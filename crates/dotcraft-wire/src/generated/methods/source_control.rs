// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Git worktrees and reviews, Perforce and commit messages.

methods! {
    /// `sourceControl/changelist/create`: Creates a pending Perforce changelist.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlChangelistCreate = "sourceControl/changelist/create":
        ClientRequest(SourceControlChangelistCreateParams) -> SourceControlChangelistCreateResult;

    /// `sourceControl/changelist/list`: Lists the user's pending Perforce changelists.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlChangelistList = "sourceControl/changelist/list":
        ClientRequest(SourceControlChangelistListParams) -> SourceControlChangelistListResult;

    /// `sourceControl/changelist/prepare`: Moves a thread's opened files into a pending Perforce
    /// changelist, without submitting it.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlChangelistPrepare = "sourceControl/changelist/prepare":
        ClientRequest(SourceControlChangelistPrepareParams) -> SourceControlChangelistPrepareResult;

    /// `sourceControl/get`: Tells which version control system the workspace uses, and with what
    /// settings.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlGet = "sourceControl/get":
        ClientRequest(SourceControlGetParams) -> SourceControlSnapshot;

    /// `sourceControl/review/changed`: The files of a watched Git review may have changed.
    ///
    /// A notification from the server. Capability: `sourceControlManagement`. Releases: 0.18.0 and
    /// later.
    SourceControlReviewChanged = "sourceControl/review/changed":
        ServerNotification(SourceControlReviewChangedNotification);

    /// `sourceControl/review/diff`: Reads the unified diffs of 1 to 100 files of a Git review.
    ///
    /// A request from the client. Capability: `sourceControlManagement`. Releases: 0.18.0 and
    /// later.
    SourceControlReviewDiff = "sourceControl/review/diff":
        ClientRequest(SourceControlReviewDiffParams) -> SourceControlReviewDiffResult;

    /// `sourceControl/review/summary`: Lists the changed files of a thread's Git work tree, with
    /// line counts.
    ///
    /// A request from the client. Capability: `sourceControlManagement`. Releases: 0.18.0 and
    /// later.
    SourceControlReviewSummary = "sourceControl/review/summary":
        ClientRequest(SourceControlReviewSummaryParams) -> SourceControlReviewSummaryResult;

    /// `sourceControl/review/unwatch`: Ends a watch of a Git review.
    ///
    /// A request from the client. Capability: `sourceControlManagement`. Releases: 0.18.0 and
    /// later.
    SourceControlReviewUnwatch = "sourceControl/review/unwatch":
        ClientRequest(SourceControlReviewUnwatchParams) -> RpcEmpty;

    /// `sourceControl/review/watch`: Watches a Git work tree for changes, under an id that the
    /// client chooses.
    ///
    /// A request from the client. Capability: `sourceControlManagement`. Releases: 0.18.0 and
    /// later.
    SourceControlReviewWatch = "sourceControl/review/watch":
        ClientRequest(SourceControlReviewWatchParams) -> SourceControlReviewWatchResult;

    /// `sourceControl/test`: Tries a connection to Perforce without saving anything.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlTest = "sourceControl/test":
        ClientRequest(SourceControlTestParams) -> SourceControlTestResult;

    /// `sourceControl/threadTarget/get`: Tells which Perforce changelist a thread's work goes to.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlThreadTargetGet = "sourceControl/threadTarget/get":
        ClientRequest(SourceControlThreadTargetParams) -> SourceControlThreadTargetResult;

    /// `sourceControl/threadTarget/update`: Sets which Perforce changelist a thread's work goes to.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlThreadTargetUpdate = "sourceControl/threadTarget/update":
        ClientRequest(SourceControlThreadTargetUpdateParams) -> SourceControlThreadTargetResult;

    /// `sourceControl/update`: Chooses the workspace's version control system and saves its
    /// settings.
    ///
    /// A request from the client. Capability: `sourceControlManagement`.
    SourceControlUpdate = "sourceControl/update":
        ClientRequest(SourceControlUpdateParams) -> SourceControlSnapshot;

    /// `thread/worktree/handoff`: Moves an idle thread into a Git worktree, or back to the
    /// workspace's checkout.
    ///
    /// A request from the client. Capability: `gitWorktrees`.
    ThreadWorktreeHandoff = "thread/worktree/handoff":
        ClientRequest(ThreadWorktreeHandoffParams) -> ThreadWorktreeHandoffResponse;

    /// `thread/worktree/handoffProgress`: A step of moving a thread began or ended.
    ///
    /// A notification from the server. Capability: `gitWorktrees`. Releases: 0.9.2 and later.
    ThreadWorktreeHandoffProgress = "thread/worktree/handoffProgress":
        ServerNotification(ThreadWorktreeHandoffProgressNotification);

    /// `workspace/commitMessage/suggest`: Has the model write a commit message for chosen files,
    /// with a thread as background.
    ///
    /// A request from the client.
    WorkspaceCommitMessageSuggest = "workspace/commitMessage/suggest":
        ClientRequest(WorkspaceCommitMessageSuggestParams) -> WorkspaceCommitMessageSuggestResult;

    /// `worktree/cancelCreate`: Cancels the creation of a worktree, or a run of its setup script.
    ///
    /// A request from the client. Capability: `gitWorktrees`. Releases: 0.9.3 and later.
    WorktreeCancelCreate = "worktree/cancelCreate":
        ClientRequest(WorktreeCancelCreateParams) -> RpcEmpty;

    /// `worktree/createAndFork`: Creates a Git worktree, and forks a thread into it.
    ///
    /// A request from the client. Capability: `gitWorktrees`.
    WorktreeCreateAndFork = "worktree/createAndFork":
        ClientRequest(WorktreeCreateAndForkParams) -> WorktreeCreateAndForkResult;

    /// `worktree/createAndStart`: Creates a Git worktree, and starts a new thread in it.
    ///
    /// A request from the client. Capability: `gitWorktrees`.
    WorktreeCreateAndStart = "worktree/createAndStart":
        ClientRequest(WorktreeCreateAndStartParams) -> WorktreeCreateAndStartResult;

    /// `worktree/createProgress`: A step of creating a worktree began or ended.
    ///
    /// A notification from the server. Capability: `gitWorktrees`. Releases: 0.9.3 and later.
    WorktreeCreateProgress = "worktree/createProgress":
        ServerNotification(WorktreeCreateProgressNotification);

    /// `worktree/list`: Lists the Git worktrees that DotCraft manages in the workspace.
    ///
    /// A request from the client. Capability: `gitWorktrees`.
    WorktreeList = "worktree/list":
        ClientRequest(WorktreeListParams) -> WorktreeListResult;

    /// `worktree/remove`: Deletes a worktree that no active thread uses, and its branch.
    ///
    /// A request from the client. Capability: `gitWorktrees`. Releases: 0.9.2 and later.
    WorktreeRemove = "worktree/remove":
        ClientRequest(WorktreeRemoveParams) -> WorktreeRemoveResult;

    /// `worktree/restore`: Checks out a thread's missing worktree again, if its branch still
    /// exists.
    ///
    /// A request from the client. Capability: `gitWorktrees`. Releases: 0.17.0 and later.
    WorktreeRestore = "worktree/restore":
        ClientRequest(WorktreeRestoreParams) -> WorktreeRestoreResult;

    /// `worktree/runSetup`: Runs the setup script of a thread's worktree again.
    ///
    /// A request from the client. Capability: `gitWorktrees`. Releases: 0.9.3 and later.
    WorktreeRunSetup = "worktree/runSetup":
        ClientRequest(WorktreeRunSetupParams) -> WorktreeRunSetupResult;

    /// `worktree/setEnvironment`: Chooses the file with a worktree's setup and cleanup scripts,
    /// without running them.
    ///
    /// A request from the client. Capability: `gitWorktrees`. Releases: 0.9.3 and later.
    WorktreeSetEnvironment = "worktree/setEnvironment":
        ClientRequest(WorktreeSetEnvironmentParams) -> WorktreeSetEnvironmentResult;

    /// `worktree/setupOutput`: A worktree's setup script has written more output.
    ///
    /// A notification from the server. Capability: `gitWorktrees`. Releases: 0.9.3 and later.
    WorktreeSetupOutput = "worktree/setupOutput":
        ServerNotification(WorktreeSetupOutputNotification);

    /// `worktree/status`: Tells whether a thread's worktree has uncommitted changes or new commits.
    ///
    /// A request from the client. Capability: `gitWorktrees`.
    WorktreeStatus = "worktree/status":
        ClientRequest(WorktreeStatusParams) -> WorktreeStatusResult;
}
