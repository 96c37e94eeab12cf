//! Which script a turn plays, and the task that plays it.

use std::{
    panic::{AssertUnwindSafe, Location},
    sync::Arc,
};

use dotcraft_wire::{ThreadId, UserMessagePayload};
use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::{Agent, Turn, model_steps::UnsupportedStep};
use crate::{
    scripts::{self, CallReaction, ScriptFactory},
    state::{Ending, Shared, TurnContext, TurnKey},
};

pub(crate) type Script = scripts::Script<TurnContext>;

impl Script {
    #[track_caller]
    pub(crate) fn new<F>(play: impl FnOnce(Agent) -> F + Send + 'static) -> Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        Self {
            origin: Location::caller(),
            play: Box::new(|context| play(Agent::new(context)).boxed()),
        }
    }

    pub(crate) fn from_turn(turn: Turn, origin: &'static Location<'static>) -> Self {
        Self {
            origin,
            ..Self::new(|agent| async move { turn.play(&agent).await })
        }
    }

    pub(crate) fn create_factory(turn: Turn) -> ScriptFactory<TurnContext> {
        Arc::new(move || Self::from_turn(turn.clone(), Location::caller()))
    }

    pub(crate) fn take_next(
        shared: &Shared,
        thread: &ThreadId,
        input: &UserMessagePayload,
    ) -> Self {
        let script = shared.scripts.lock().take_next(thread, input);
        script.unwrap_or_else(|| Self::from_turn(Turn::new().echo(), Location::caller()))
    }

    /// Plays the script, and returns false if it panicked.
    pub(super) async fn play(self, agent: &Agent) -> bool {
        let Self { origin, play } = self;
        let context = TurnContext {
            shared: agent.shared.clone(),
            run: agent.run.clone(),
            message: agent.user_message().clone(),
            session: agent.session.clone(),
        };
        let played = AssertUnwindSafe(async { play(context).await })
            .catch_unwind()
            .await;
        if let Err(panic) = &played
            && !panic.is::<UnsupportedStep>()
        {
            agent
                .shared
                .checks
                .lock()
                .panicked(&format!("the script at {origin}"), &**panic);
        }
        played.is_ok()
    }
}

impl Agent {
    /// Plays `script`, or else the next one, in a task, until it ends or `stopped` resolves.
    pub(crate) fn launch(
        shared: Arc<Shared>,
        run: TurnKey,
        message: UserMessagePayload,
        script: Option<Script>,
        stopped: oneshot::Receiver<()>,
    ) {
        let script = script.unwrap_or_else(|| Script::take_next(&shared, &run.thread, &message));
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = stopped => {}
                () = Self::new(TurnContext { shared, run, message, session: None }).play_turn(script) => {}
            }
        });
    }

    /// Plays `script`, and then one more for each notice of a task that arrived meanwhile.
    async fn play_turn(mut self, mut script: Script) {
        self.wait_for_mcp_servers().await;
        while script.play(&self).await {
            let notice = self.act(|server_state, run| {
                let notice = server_state.take_notice(run);
                if notice.is_none() {
                    server_state.end_turn(run, Ending::Completed);
                }
                notice
            });
            let Some(notice) = notice else { return };
            script = Script::take_next(&self.shared, &self.run.thread, &notice);
            self = Self::new(TurnContext {
                shared: self.shared,
                run: self.run,
                message: notice,
                session: None,
            });
        }
        self.fail("The script panicked.");
    }

    /// Sets what a scripted model plays on each notice of the task that the call `call_id` started.
    pub(super) fn set_call_reaction(&self, call_id: String, task_id: &str, reaction: Turn) {
        let reaction = CallReaction {
            call_id,
            task_id: task_id.to_owned(),
            create_script: Script::create_factory(reaction),
        };
        self.shared.scripts.lock().call_reactions.push(reaction);
    }

    /// Sets what this thread plays on each notice of the task `task_id`.
    pub(super) fn set_reaction(&self, task_id: &str, reaction: Option<Turn>) {
        let task = (self.run.thread.clone(), task_id.to_owned());
        // The old reaction is dropped outside the lock, since it may own the test's values.
        let _replaced = match reaction {
            Some(reaction) => self
                .shared
                .scripts
                .lock()
                .reactions
                .insert(task, Script::create_factory(reaction)),
            None => self.shared.scripts.lock().reactions.remove(&task),
        };
    }
}
