//! Prompts that wait in a view.

use dotcraft_client::{Activity, ErrorKind, Prompt, RunHandle, Thread, ThreadView};
use dotcraft_testkit::{Approval, Question, Turn};
use dotcraft_wire::{
    ApprovalDecision, UserInputAnswer, UserInputResponseResult, methods::ItemApprovalRequest,
};

use super::until;
use crate::world::World;

impl World {
    /// Starts a turn that asks for an approval, and says how that went.
    async fn ask_to_build(&self, thread: &Thread) -> RunHandle {
        let turn = Turn::new().ask_approval(Approval::shell("make"));
        let (yes, no) = (Turn::new().say("Built."), Turn::new().say("Refused."));
        self.fake.script(turn.branch(yes, no));
        thread.run("Build.").start().await.unwrap()
    }
}

async fn next_prompt(view: &mut ThreadView) -> Prompt {
    until(view, |view| view.prompts().count() == 1).await;
    view.prompts().next().unwrap().clone()
}

fn accept(prompt: &Prompt) -> bool {
    match prompt {
        Prompt::Approval(approval) => approval.answer(ApprovalDecision::Accept),
        _ => panic!("not an approval"),
    }
}

scenarios! {
    async fn an_approval_waits_in_the_view_until_it_is_answered(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        let run = world.ask_to_build(&thread).await;

        while !view.changed().await.unwrap().prompts {}
        let prompt = next_prompt(&mut view).await;
        until(&mut view, |view| view.activity() == Activity::WaitingForApproval).await;

        assert!(accept(&prompt) && !accept(&prompt));
        assert_eq!(view.prompts().count(), 0);
        assert_eq!(run.await.unwrap().text(), "Built.");
        world.converge(&mut view).await;
    }

    async fn a_question_is_answered_from_the_view(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        world.fake.script(Turn::new().ask(Question::new("q", "Which?")).say_answer());
        let run = thread.run("Ask.").start().await.unwrap();

        let Prompt::Question(question) = next_prompt(&mut view).await else { panic!() };
        until(&mut view, |view| view.activity() == Activity::WaitingForAnswer).await;
        let answer = UserInputAnswer::new(vec!["This.".to_owned()]);
        question.answer(UserInputResponseResult::new([("q".to_owned(), answer)]));

        assert_eq!(run.await.unwrap().text(), "This.");
    }

    async fn a_late_view_gets_the_prompt_which_vanishes_when_answered_elsewhere(world: World) {
        let thread = world.thread().await;
        let mut owner = thread.view().await.unwrap();
        let run = world.ask_to_build(&thread).await;
        let prompt = next_prompt(&mut owner).await;
        let mut late = world.view_of(&thread).await;
        let stale = next_prompt(&mut late).await;

        accept(&prompt);

        until(&mut late, |view| view.prompts().count() == 0).await;
        assert!(!accept(&stale));
        assert_eq!(run.await.unwrap().text(), "Built.");
        world.converge(&mut late).await;
    }

    async fn the_stop_button_works_while_an_approval_waits(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        let run = world.ask_to_build(&thread).await;
        next_prompt(&mut view).await;

        view.interrupt().await.unwrap();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        world.converge(&mut view).await;
        assert_eq!(view.prompts().count(), 0);
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn closing_an_onlookers_view_decides_nothing(world: World) {
        let thread = world.thread().await;
        let mut owner = thread.view().await.unwrap();
        let other = world.client().await;
        let mut onlooker = other.threads().get(thread.id()).await.unwrap().view().await.unwrap();
        let run = world.ask_to_build(&thread).await;
        next_prompt(&mut onlooker).await;

        drop(onlooker);
        tokio::time::sleep(std::time::Duration::from_secs(60)).await;

        assert!(world.fake.replies::<ItemApprovalRequest>().iter().all(Result::is_err));
        assert!(accept(&next_prompt(&mut owner).await));
        assert_eq!(run.await.unwrap().text(), "Built.");
    }
}

scenarios! {
    on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_prompt_comes_back_after_an_outage(world: World) {
        let thread = world.thread_with(0).await;
        let mut view = thread.view().await.unwrap();
        let _run = world.ask_to_build(&thread).await;
        next_prompt(&mut view).await;

        world.while_away(&mut view, async {}).await;
        until(&mut view, ThreadView::is_connected).await;

        assert!(accept(&next_prompt(&mut view).await));
        super::until_last_is(&mut view, "Built.").await;
    }
}
