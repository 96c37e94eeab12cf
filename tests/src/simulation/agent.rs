//! The agent, which follows the script of the step whose input began its turn.

use std::{future::poll_fn, pin::pin, sync::Arc};

use dotcraft_testkit::{Agent, Approval, Question, SubAgent, ToolCall, Turn};
use serde_json::json;

use super::{
    fixture::Fixture,
    journal::Event,
    plan::{End, Prompt, Script, Step, Task},
};

pub(super) const TOOL: &str = "lookup";

pub(super) fn turn(fixture: &Arc<Fixture>) -> Turn {
    // The fixture holds the fake, which holds this.
    let fixture = Arc::downgrade(fixture);
    Turn::new().then(move |agent| async move {
        let fixture = fixture.upgrade().expect("the scenario is running");
        let thread = fixture
            .threads
            .iter()
            .position(|id| id == agent.thread_id());
        let thread = thread.expect("only the plan's threads get input");
        let step = Step::id_in(agent.input()).and_then(|id| fixture.plan.step(id));
        let step = step.expect("a step's input");
        let script = step.script().expect("it has input");
        fixture.log(Event::TurnStarted(thread, agent.turn_id().clone()));
        let runner = ScriptRunner {
            fixture: &fixture,
            agent,
            thread,
        };
        runner.say("first").await;
        if fixture
            .turns_ending
            .run_until_cancelled(runner.follow(step, script))
            .await
            .is_none()
        {
            runner.say("last").await;
        }
    })
}

/// A task for a sub-agent of `parent`, which is logged as such.
fn create_task(fixture: &Arc<Fixture>, thread: usize, parent: &Agent, asks_approval: bool) -> Turn {
    let (fixture, parent_turn) = (Arc::downgrade(fixture), parent.turn_id().clone());
    Turn::new().then(move |agent| {
        let fixture = fixture.upgrade().expect("the scenario is running");
        fixture.log(Event::Delegated {
            thread,
            parent_turn: parent_turn.clone(),
            sub_agent: agent.thread_id().clone(),
            turn: agent.turn_id().clone(),
        });
        async move {
            if asks_approval {
                let approval = agent.ask_approval(Approval::shell("make"));
                fixture.turns_ending.run_until_cancelled(approval).await;
            }
        }
    })
}

/// The work of a sub-agent that outlives its parent's turn.
fn create_work(fixture: &Arc<Fixture>, task: Task) -> Turn {
    let fixture = Arc::downgrade(fixture);
    Turn::new().then(move |agent| async move {
        let fixture = fixture.upgrade().expect("the scenario is running");
        let work = async {
            fixture.sleep(task.duration).await;
            end_turn(&agent, task.end).await;
        };
        fixture.turns_ending.run_until_cancelled(work).await;
    })
}

async fn end_turn(agent: &Agent, end: End) {
    match end {
        End::Completes => {}
        End::Fails => agent.fail("The model is down."),
        End::Hangs => std::future::pending().await,
    }
}

struct ScriptRunner<'a> {
    fixture: &'a Arc<Fixture>,
    agent: Agent,
    thread: usize,
}

impl ScriptRunner<'_> {
    async fn follow(&self, step: &Step, script: Script) {
        let Self { fixture, agent, .. } = self;
        self.pause(script).await;
        self.say("second").await;
        if let Some(task) = script.task {
            let asks_approval = script.delegates && script.prompt == Some(Prompt::Approval);
            agent
                .spawn(self.create_sub_agent(step.task_name(), task, asks_approval))
                .await;
        }
        if let Some(duration) = script.tool_duration {
            fixture.log(Event::ToolCalled(self.thread, agent.turn_id().clone()));
            let call = ToolCall::new(TOOL, json!({ "millis": duration.as_millis() as u64 }));
            // On several threads, the script can reach this step after its turn was cancelled.
            let has_turn_ended = || {
                let turns = fixture.fake.turns(agent.thread_id());
                turns
                    .iter()
                    .any(|it| it.id == *agent.turn_id() && it.status.is_terminal())
            };
            if !agent.call_tool(call).await.success && !has_turn_ended() {
                fixture.log(Event::ToolFailed(self.thread, agent.turn_id().clone()));
            }
        }
        fixture.log(Event::Progress(self.thread));
        match script.prompt {
            Some(Prompt::Approval) if script.delegates && script.task.is_some() => {}
            Some(Prompt::Approval) if script.delegates => self.delegate_approval().await,
            Some(Prompt::Approval) => drop(agent.ask_approval(Approval::shell("make")).await),
            Some(Prompt::Question) => drop(agent.ask(Question::new("q", "Go on?")).await),
            None => {}
        }
        self.say("third").await;
        self.pause(script).await;
        self.say("fourth").await;
        end_turn(agent, script.end).await;
    }

    /// A sub-agent that does `task`, and to whose notices this thread replies with two words.
    fn create_sub_agent(&self, name: String, task: Task, asks_approval: bool) -> SubAgent {
        let work = create_work(self.fixture, task);
        let work = match task.is_nested {
            true => Turn::new().spawn(SubAgent::new("inner", "Help.", work).on_finish(Turn::new())),
            false => work,
        };
        let approval = create_task(self.fixture, self.thread, &self.agent, asks_approval);
        let turn = approval.then(|agent| async move { work.play(&agent).await });
        let (fixture, thread) = (Arc::downgrade(self.fixture), self.thread);
        let reaction = Turn::new().then(move |agent| async move {
            let fixture = &fixture.upgrade().expect("the scenario is running");
            let number = fixture.journal.lock().len();
            let runner = ScriptRunner {
                fixture,
                agent,
                thread,
            };
            runner.say(&format!("woken{number}")).await;
            fixture
                .turns_ending
                .run_until_cancelled(fixture.sleep(task.duration))
                .await;
            runner.say(&format!("done{number}")).await;
        });
        SubAgent::new(name, "Help.", turn).on_finish(reaction)
    }

    async fn delegate_approval(&self) {
        let task = create_task(self.fixture, self.thread, &self.agent, true);
        let mut sub_agents = self.fixture.list_sub_agents(self.thread);
        sub_agents.retain(|it| it.path().starts_with("/root/task"));
        match sub_agents.first().filter(|it| it.is_idle()) {
            Some(idle) => {
                self.agent
                    .send_task(&idle.header.id, "Help again.", task)
                    .await
            }
            None => drop(self.agent.sub_agent("Help.", task).await),
        }
    }

    async fn pause(&self, script: Script) {
        self.fixture.sleep(script.pause).await;
        if script.takes_guidance {
            self.agent.take_guidance();
        }
    }

    async fn say(&self, word: &str) {
        self.fixture.log(Event::Progress(self.thread));
        let word = format!("{}:{word} ", self.agent.turn_id());
        let mut streaming = pin!(self.agent.stream(&word));
        poll_fn(|cx| {
            let _restart_lock = self.fixture.crashed_turns.lock();
            streaming.as_mut().poll(cx)
        })
        .await;
    }
}
