//! Sub-agents: child threads whose turns may outlive the turn that started them.

use dotcraft_wire::{methods::*, *};
use serde_json::json;

use super::{
    call::Call,
    items::{from_json, merge_members},
    task_notices::TaskNotice,
};
use crate::{
    Message,
    agent::Script,
    rejection::{Outcome, required},
    state::{Audience, Ending, ServerState, Thread, TurnKey},
};

/// The `kind` of a sub-agent's source and of its notices, and the channel of its thread.
const SUB_AGENT: &str = "subagent";

pub(crate) struct SubAgentOptions {
    pub(crate) name: String,
    pub(crate) role: String,
    /// Whether it gets its parent's history and tools. `None` is the release's default.
    pub(crate) inherits_history: Option<bool>,
}

impl Thread {
    pub(super) fn parent(&self) -> Option<&ThreadId> {
        Some(&self.header.source.sub_agent.as_ref()?.parent_thread_id)
    }

    /// Such as `/root/helper`.
    pub(crate) fn agent_path(&self) -> &str {
        let source = self.header.source.sub_agent.as_ref();
        source
            .and_then(|it| it.agent_path.as_deref())
            .unwrap_or("/root")
    }
}

impl ServerState {
    /// Creates a child thread, which no client follows.
    pub(crate) fn create_sub_agent(
        &mut self,
        run: &TurnKey,
        options: SubAgentOptions,
    ) -> Option<ThreadId> {
        let (release, name) = (self.release, &options.name);
        let (parent, _) = self.running(run)?;
        let ancestry = parent.header.source.sub_agent.as_ref();
        let mut source: SubAgentThreadSource = from_json(json!({
            "parentThreadId": run.thread,
            "parentTurnId": run.turn,
            "rootThreadId": ancestry.map_or(&run.thread, |it| &it.root_thread_id),
            "depth": ancestry.map_or(0, |it| it.depth) + 1,
            "agentPath": format!("{}/{name}", parent.agent_path()),
            "taskName": name,
            "agentNickname": name,
            "agentRole": options.role,
        }));
        if self.rules().sub_agent_flags {
            merge_members(
                &mut source,
                json!({ "profileName": "native", "runtimeType": "native" }),
            );
        }
        let mut identity = parent.identity().with_channel_context(run.thread.as_str());
        SUB_AGENT.clone_into(&mut identity.channel_name);
        let inherits_history = options
            .inherits_history
            .unwrap_or(self.rules().sub_agents_inherit_history);
        let inherited =
            inherits_history.then(|| (parent.history_until_input(), parent.inherit_tools()));

        let child = self.create_thread(&identity, parent.config());
        child.header.source = ThreadSource::new(SUB_AGENT).with_sub_agent(source);
        child.header.parent_thread_id = Some(run.thread.clone());
        child
            .header
            .metadata
            .insert("channelContext".to_owned(), run.thread.to_string());
        child.header.display_name = Some(options.name);
        if let Some((turns, tools)) = inherited {
            child.inherit(turns);
            // The copy of the running turn is a turn of the child's own.
            if let Some(turn) = child.turns.last_mut().map(|turn| &mut turn.header)
                && turn.turn_trigger.take().is_some()
            {
                (turn.root_thread_id, turn.root_turn_id) =
                    (Some(turn.thread_id.clone()), Some(turn.id.clone()));
            }
            child.tools = tools;
        }
        child.reload(release);
        let id = child.header.id.clone();
        self.thread_mut(&run.thread).ok()?.children.push(id.clone());
        self.announce_start(&id, None).ok()?;
        if inherits_history && self.rules().records_tool_surface {
            let metadata = &mut self.thread_mut(&id).ok()?.header.metadata;
            metadata.insert(
                "dotcraft.subagent.toolSurface".to_owned(),
                "UserTopLevel".to_owned(),
            );
        }
        let edge = json!({ "parentThreadId": run.thread, "childThreadId": id });
        self.broadcast(&Message::call(
            None,
            self.rules().graph_changed_method.into(),
            &edge,
        ));
        Some(id)
    }

    /// Starts a turn of an idle sub-agent for its parent's turn `run`, which cancels it if it is
    /// cancelled itself. With `is_awaited`, the parent gets no notice of its end.
    pub(crate) fn start_task(
        &mut self,
        run: &TurnKey,
        child: &ThreadId,
        task: &str,
        script: Script,
        is_awaited: bool,
    ) -> Option<TurnKey> {
        self.running(run)?;
        self.thread(child)
            .ok()
            .filter(|it| it.parent() == Some(&run.thread))?
            .check_idle()
            .ok()?;
        let mut input = self.create_server_input(child, task)?;
        let source = self.thread(child).ok()?.header.source.sub_agent.as_ref()?;
        input.trigger_kind = Some(TriggerKind::SubagentInput);
        (input.trigger_label, input.trigger_ref_id) =
            (source.task_name.clone(), source.agent_path.clone());
        let child_run = self.create_turn(None, input, None).ok()?;
        self.running_mut(run)?
            .1
            .work
            .child_turns
            .push(child_run.clone());
        self.running_mut(&child_run)?.1.work.is_awaited = is_awaited;
        self.launch_script(&child_run, Some(script));
        Some(child_run)
    }

    /// The server repeats this notification on a timer while the turn runs. The fake sends it once.
    pub(crate) fn publish_sub_agent_progress(&mut self, run: &TurnKey, label: &str) {
        let entry = json!({
            "label": label, "isCompleted": false, "inputTokens": 0, "outputTokens": 0, "freshInputTokens": 0,
            "cachedInputTokens": 0, "cacheWriteInputTokens": 0, "reasoningOutputTokens": 0,
        });
        let params =
            from_json(json!({ "threadId": run.thread, "turnId": run.turn, "entries": [entry] }));
        self.publish::<SubagentProgress>(&run.thread, Audience::Everyone, &params);
    }

    /// Cancels the sub-agents' turns that `run` started. Those of earlier turns continue.
    pub(super) fn cancel_child_turns(&mut self, run: &TurnKey, reason: &'static str) {
        let Some((_, active)) = self.running_mut(run) else {
            return;
        };
        active.work.is_cancelled = true;
        let children = active.work.child_turns.clone();
        for child in children {
            self.end_turn(&child, Ending::Cancelled(reason));
        }
    }

    /// Updates `hasBackgroundWork` of a thread's ancestors after its turn has started or ended.
    pub(super) fn refresh_background_work(&mut self, child: &ThreadId) -> Option<()> {
        let parent = self.threads.get(child)?.parent()?.clone();
        let children = self
            .threads
            .get(&parent)?
            .children
            .iter()
            .filter_map(|id| self.threads.get(id));
        let has_work = children
            .into_iter()
            .any(|child| child.active.is_some() || child.has_background_work);
        self.threads.get_mut(&parent)?.has_background_work = has_work;
        if self.rules().announces_task_changes {
            self.broadcast(&Message::call(
                None,
                "backgroundTask/changed".into(),
                &json!({ "threadId": parent }),
            ));
        }
        self.refresh_runtime(&parent);
        self.refresh_background_work(&parent)
    }

    /// Tells a sub-agent's parent that the turn `child` has ended.
    pub(super) fn notify_parent(&mut self, child: &TurnKey, ending: &Ending) -> Option<()> {
        let thread = self.threads.get(&child.thread)?;
        let (parent, label) = (
            thread.parent()?.clone(),
            thread.header.source.sub_agent.as_ref()?.task_name.clone()?,
        );
        let (status, outcome) = match ending {
            Ending::Completed => ("completed", "finished"),
            Ending::Failed(_) => ("failed", "failed"),
            Ending::Cancelled(_) => ("cancelled", "was stopped by the user"),
        };
        let (summary, (_, result)) = (
            format!("Subagent {label} {outcome}"),
            self.find_task_result(child)?,
        );
        let notice = TaskNotice {
            kind: SUB_AGENT,
            task_id: thread.agent_path().to_owned(),
            label,
            status,
            display_text: summary.clone(),
            summary,
            detail: (!result.is_empty()).then(|| format!("<result>\n{result}\n</result>")),
        };
        self.deliver_notice(&parent, notice);
        Some(())
    }

    /// A thread that the server does not know has no children, and is no error.
    pub(super) fn list_sub_agents(
        &mut self,
        call: Call<SubagentChildrenList>,
        params: SubAgentChildrenListParams,
    ) -> Outcome {
        let parent = params
            .parent_thread_id
            .as_ref()
            .map(|it| it.as_str().trim());
        let parent = ThreadId::from(required(
            parent.filter(|it| !it.is_empty()),
            "parentThreadId",
        )?);
        let ids = self.thread(&parent).into_iter().flat_map(|it| &it.children);
        let children = ids.rev().filter_map(|id| {
            let header = &self.thread(id).ok()?.header;
            let mut members = json!(header.source.sub_agent.as_ref()?);
            members.as_object_mut()?.remove("rootThreadId");
            let edge = from_json::<ThreadSpawnEdge>(members)
                .with_child_thread_id(id)
                .with_status(SpawnEdgeStatus::Open)
                .with_created_at(header.created_at)
                .with_updated_at(header.created_at);
            let mut child = SubAgentChild::new().with_edge(edge);
            child.thread = params.include_threads().then(|| header.clone());
            Some(child)
        });
        let result = SubAgentChildrenListResult::new().with_data(children.collect::<Vec<_>>());
        self.reply(call, &result)
    }

    /// A thread and then its sub-agents, at any depth.
    pub(super) fn with_descendants(&self, root: &ThreadId) -> Vec<ThreadId> {
        let children = self.thread(root).into_iter().flat_map(|it| &it.children);
        let descendants = children.flat_map(|child| self.with_descendants(child));
        [root.clone()].into_iter().chain(descendants).collect()
    }

    /// Whether a sub-agent's turn completed, and its last message. `None` while it runs.
    pub(crate) fn find_task_result(&self, child: &TurnKey) -> Option<(bool, String)> {
        if self.running(child).is_some() {
            return None;
        }
        let thread = self.thread(&child.thread).ok();
        let turn = thread.and_then(|it| it.turns.get(it.turn_index(&child.turn)?));
        let mut items = turn.into_iter().flat_map(|turn| turn.items.iter().rev());
        let text = items.find_map(|item| Some(item.agent_message()?.text.clone()));
        let completed = turn.is_some_and(|turn| turn.header.status == TurnStatus::Completed);
        Some((completed, text.unwrap_or_default()))
    }
}
