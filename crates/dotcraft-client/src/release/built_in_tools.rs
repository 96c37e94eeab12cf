//! The server's own tools, which take precedence over a client's tool of the same name.

use super::{Release, version::Version};

const FIRST: [u16; 3] = [0, 0, 0];
const NEVER: [u16; 3] = [u16::MAX; 3];

/// The first tag that has the tools, the first tag that no longer has them, and their names as
/// `name` or `namespace.name`. Tools of the server's internal threads are not listed.
#[rustfmt::skip]
const BUILT_IN_TOOLS: &[([u16; 3], [u16; 3], &[&str])] = &[
    (FIRST, NEVER, &[
        "CreateGoal", "CreatePlan", "EditFile", "Exec", "FindFiles", "GetGoal", "GrepFiles", "LSP",
        "ListAgents", "ReadFile", "RequestUserInput", "SearchTools", "SendMessage", "SkillView",
        "SpawnAgent", "TodoWrite", "UpdateGoal", "WebFetch", "WebSearch", "Workflow", "WriteFile",
        "WriteStdin", "image_gen.imagegen",
    ]),
    (FIRST, [0, 6, 5], &["Cron"]),
    (FIRST, [0, 9, 0], &["CloseAgent", "FollowupTask", "WaitAgent"]),
    (FIRST, [0, 9, 2], &["UpdateTodos"]),
    (FIRST, [0, 9, 5], &["SkillManage"]),
    ([0, 6, 1], NEVER, &[
        "RemoteToolHost.Connect", "RemoteToolHost.Disconnect", "RemoteToolHost.List",
        "clock.CurrentTime",
    ]),
    ([0, 6, 1], [0, 9, 6], &["clock.Sleep"]),
    ([0, 6, 1], [0, 16, 0], &["SendUserMessageAsync"]),
    ([0, 6, 5], NEVER, &["RemoteToolHost.Transfer"]),
    ([0, 8, 0], [0, 8, 1], &["exec"]),
    ([0, 8, 1], NEVER, &["CodeMode"]),
    ([0, 8, 6], NEVER, &[
        "BoardCreateChannel", "BoardGetChannels", "BoardListThreads", "BoardPost", "BoardReadPost",
        "BoardReadThread", "BoardSearchPosts", "BoardSubscribe", "BoardUnsubscribe",
    ]),
    ([0, 9, 0], NEVER, &["SendChannelMessage", "TaskStop", "web.run"]),
    ([0, 9, 2], NEVER, &["CodeModeWait", "EnterWorktree", "ExitWorktree"]),
    ([0, 16, 0], NEVER, &["RequestUserInputAsync"]),
];

impl Release {
    /// Returns true unless the server certainly has no built-in tool `name` in `namespace`.
    pub(crate) fn may_have_built_in_tool(self, namespace: Option<&str>, name: &str) -> bool {
        let is_match = |tool: &&str| match tool.split_once('.') {
            Some((prefix, suffix)) => namespace == Some(prefix) && name == suffix,
            None => namespace.is_none() && name == *tool,
        };
        BUILT_IN_TOOLS.iter().any(|&(added, removed, tools)| {
            self.latest >= Version::new(added).to_prerelease()
                && self.earliest < Version::new(removed)
                && tools.iter().any(is_match)
        })
    }
}
