// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Automations, scheduled jobs and workflows.

methods! {
    /// `automation/create`: Saves a prompt that the agent is to run on a schedule.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationCreate = "automation/create":
        ClientRequest(AutomationCreateParams) -> AutomationReadResult;

    /// `automation/delete`: Deletes an automation that is not running, and keeps the threads of its
    /// runs.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationDelete = "automation/delete":
        ClientRequest(AutomationIdParams) -> AutomationDeleteResult;

    /// `automation/list`: Lists the workspace's automations.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationList = "automation/list":
        ClientRequest(RpcEmpty) -> AutomationListResult;

    /// `automation/presets/list`: Lists ready-made prompts and schedules to create an automation
    /// from.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationPresetsList = "automation/presets/list":
        ClientRequest(AutomationPresetsParams) -> AutomationPresetsResult;

    /// `automation/read`: Reads an automation, with the version that an update needs.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationRead = "automation/read":
        ClientRequest(AutomationIdParams) -> AutomationReadResult;

    /// `automation/run`: Queues a run of an automation now, without changing its schedule.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationRun = "automation/run":
        ClientRequest(AutomationIdParams) -> AutomationRunResult;

    /// `automation/run/updated`: A run of an automation changed.
    ///
    /// A notification from the server. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationRunUpdated = "automation/run/updated":
        ServerNotification(AutomationRunUpdatedNotification);

    /// `automation/runs/list`: Lists the runs of an automation.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationRunsList = "automation/runs/list":
        ClientRequest(AutomationIdParams) -> AutomationRunsResult;

    /// `automation/runs/read`: Marks runs of an automation as read or unread.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationRunsRead = "automation/runs/read":
        ClientRequest(AutomationRunReadParams) -> AutomationRunsResult;

    /// `automation/task/create`: Creates a task for the agent to do unattended, once or on a
    /// schedule.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskCreate = "automation/task/create":
        ClientRequest(AutomationTaskCreateParams) -> AutomationTaskCreateResult;

    /// `automation/task/delete`: Deletes an automation task.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskDelete = "automation/task/delete":
        ClientRequest(AutomationTaskDeleteParams) -> AutomationTaskDeleteResult;

    /// `automation/task/discardWorktree`: Throws away the worktree of an automation task.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskDiscardWorktree = "automation/task/discardWorktree":
        ClientRequest(AutomationTaskDiscardWorktreeParams) -> AutomationTaskDiscardWorktreeResult;

    /// `automation/task/list`: Lists the workspace's automation tasks.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskList = "automation/task/list":
        ClientRequest(AutomationTaskListParams) -> AutomationTaskListResult;

    /// `automation/task/read`: Reads an automation task in full.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskRead = "automation/task/read":
        ClientRequest(AutomationTaskReadParams) -> AutomationTask;

    /// `automation/task/run`: Makes an automation task due now.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskRun = "automation/task/run":
        ClientRequest(AutomationTaskRunParams) -> AutomationTaskRunResult;

    /// `automation/task/updateBinding`: Sets or removes the thread that an automation task runs in.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskUpdateBinding = "automation/task/updateBinding":
        ClientRequest(AutomationTaskUpdateBindingParams) -> AutomationTaskUpdateBindingResult;

    /// `automation/task/updated`: An automation task changed.
    ///
    /// A notification from the server. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTaskUpdated = "automation/task/updated":
        ServerNotification(AutomationTaskUpdatedNotification);

    /// `automation/template/delete`: Deletes one of the user's templates for automation tasks.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTemplateDelete = "automation/template/delete":
        ClientRequest(AutomationTemplateDeleteParams) -> AutomationTemplateDeleteResult;

    /// `automation/template/list`: Lists the built-in and the user's templates for automation
    /// tasks.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTemplateList = "automation/template/list":
        ClientRequest(AutomationTemplateListParams) -> AutomationTemplateListResult;

    /// `automation/template/save`: Creates or replaces one of the user's templates for automation
    /// tasks.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.5.9 to 0.6.4.
    AutomationTemplateSave = "automation/template/save":
        ClientRequest(AutomationTemplateSaveParams) -> AutomationTemplateSaveResult;

    /// `automation/update`: Replaces an automation's settings, unless someone else has changed them
    /// meanwhile.
    ///
    /// A request from the client. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationUpdate = "automation/update":
        ClientRequest(AutomationUpdateParams) -> AutomationReadResult;

    /// `automation/updated`: An automation was created, changed or deleted.
    ///
    /// A notification from the server. Capability: `automations`. Releases: 0.6.5 and later.
    AutomationUpdated = "automation/updated":
        ServerNotification(AutomationUpdatedNotification);

    /// `cron/enable`: Turns a scheduled job on or off.
    ///
    /// A request from the client. Capability: `cronManagement`. Releases: 0.5.9 to 0.6.4.
    CronEnable = "cron/enable":
        ClientRequest(CronEnableParams) -> CronEnableResult;

    /// `cron/list`: Lists the scheduled jobs.
    ///
    /// A request from the client. Capability: `cronManagement`. Releases: 0.5.9 to 0.6.4.
    CronList = "cron/list":
        ClientRequest(CronListParams) -> CronListResult;

    /// `cron/remove`: Deletes a scheduled job.
    ///
    /// A request from the client. Capability: `cronManagement`. Releases: 0.5.9 to 0.6.4.
    CronRemove = "cron/remove":
        ClientRequest(CronRemoveParams) -> CronRemoveResult;

    /// `cron/run`: Queues a scheduled job to run now.
    ///
    /// A request from the client. Capability: `cronManagement`. Releases: 0.5.9 to 0.6.4.
    CronRun = "cron/run":
        ClientRequest(CronRunParams) -> CronRunResult;

    /// `cron/stateChanged`: A scheduled job changed or was deleted.
    ///
    /// A notification from the server. Capability: `cronManagement`. Releases: 0.5.9 to 0.6.4.
    CronStateChanged = "cron/stateChanged":
        ServerNotification(CronStateChangedNotification);

    /// `heartbeat/trigger`: Runs the workspace's periodic heartbeat job now, and waits for its
    /// result.
    ///
    /// A request from the client. Capability: `heartbeatManagement`. Releases: 0.5.9 to 0.6.0.
    HeartbeatTrigger = "heartbeat/trigger":
        ClientRequest(RpcEmpty) -> HeartbeatTriggerResult;

    /// `workflow/run/list`: Reads a page of a thread's workflow runs, newest first.
    ///
    /// A request from the client. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunList = "workflow/run/list":
        ClientRequest(WorkflowRunListParams) -> WorkflowRunListResult;

    /// `workflow/run/pause`: Pauses a workflow run, and cancels its agents that are at work.
    ///
    /// A request from the client. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunPause = "workflow/run/pause":
        ClientRequest(WorkflowRunParams) -> WorkflowRunReadResult;

    /// `workflow/run/read`: Reads a workflow run, with its phases and agents.
    ///
    /// A request from the client. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunRead = "workflow/run/read":
        ClientRequest(WorkflowRunParams) -> WorkflowRunReadResult;

    /// `workflow/run/resume`: Starts a new workflow run that carries on from an earlier one.
    ///
    /// A request from the client. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunResume = "workflow/run/resume":
        ClientRequest(WorkflowRunResumeParams) -> WorkflowRunResumeResult;

    /// `workflow/run/stop`: Stops a workflow run that is running or paused.
    ///
    /// A request from the client. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunStop = "workflow/run/stop":
        ClientRequest(WorkflowRunParams) -> WorkflowRunReadResult;

    /// `workflow/run/updated`: A workflow run changed, and should be read again.
    ///
    /// A notification from the server. Capability: `extensions.dynamicWorkflows`.
    WorkflowRunUpdated = "workflow/run/updated":
        ServerNotification(WorkflowRunUpdatedNotification);
}
