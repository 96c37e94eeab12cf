//! A job has its own turns and prompts, and none of another client's.

use dotcraft_client::{ErrorKind, IfBusy, Thread};
use dotcraft_testkit::{Approval, Gate, SubAgent, Turn};
use tokio::time::sleep;

use super::{MINUTE, SECOND, create_sub_agent};
use crate::world::World;

async fn resume_on_new_client(world: &World, thread: &Thread) -> Thread {
    let threads = world.client().await.threads();
    threads.resume(thread.id()).await.unwrap()
}

job_scenarios! {
    async fn two_clients_jobs_on_one_thread_stay_apart(world: World) {
        let (thread, gate) = (world.thread().await, world.script_job());
        let ours = thread.run("Delegate.").start().await.unwrap();
        sleep(SECOND).await;
        let helper = create_sub_agent("theirs", Turn::new().pause(SECOND).say("Theirs."));
        world.fake.script(Turn::new().spawn(helper));

        let other = resume_on_new_client(&world, &thread).await;
        assert_eq!(other.run("Delegate too.").await.unwrap().text(), "Theirs.");
        gate.open();

        assert_eq!(ours.await.unwrap().text(), "Started.\n\n42");
    }

    async fn a_stop_leaves_another_clients_sub_agent_running(world: World) {
        let (thread, gate) = (world.thread().await, world.script_job());
        let other = resume_on_new_client(&world, &thread).await;
        let theirs = other.run("Delegate.").start().await.unwrap();
        sleep(SECOND).await;
        world.fake.script(Turn::new().spawn(create_sub_agent("ours", Turn::new().hang())));

        let error = thread.run("Delegate too.").timeout(MINUTE).await.unwrap_err();

        assert_eq!((error.kind(), world.count_running_turns()), (ErrorKind::TimedOut, 1));
        assert!(!theirs.is_finished() && gate.arrivals() == 1);
    }

    async fn a_result_that_another_clients_turn_reads_fails_the_run(world: World) {
        let (thread, gate) = (world.thread().await, world.script_job());
        let ours = thread.run("Delegate.").start().await.unwrap();
        sleep(SECOND).await;
        world.fake.script(Turn::new().pause(MINUTE));
        let other = resume_on_new_client(&world, &thread).await;
        let theirs = other.run("Something else.").start().await.unwrap();

        gate.open();

        let error = ours.await.unwrap_err();
        assert_eq!(error.code(), "job_incomplete");
        assert!(error.to_string().contains(theirs.turn_id().unwrap().as_str()), "{error}");
    }

    async fn a_run_that_steers_does_not_take_over_the_job(world: World) {
        let thread = world.thread().await;
        let helper = create_sub_agent("helper", Turn::new().hang());
        world.fake.script(Turn::new().spawn(helper).wait_for_guidance().say("Noted."));
        let _theirs = thread.run("Delegate.").start().await.unwrap();

        let other = resume_on_new_client(&world, &thread).await;
        let result = other.run("Be brief.").if_busy(IfBusy::Steer).await.unwrap();

        assert_eq!(result.text(), "Noted.");
    }

    async fn unhandled_prompts_are_refused_throughout_the_job(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        let ask = || Turn::new().wait(&gate).ask_approval(Approval::shell("make")).say("Refused.");
        let helper = SubAgent::new("helper", "Help.", ask()).on_finish(ask());
        world.fake.script(Turn::new().spawn(helper));
        let run = thread.run("Delegate.").auto_rejoin().start().await.unwrap();
        sleep(SECOND).await;

        world.fake.disconnect_all();
        sleep(MINUTE).await;
        gate.open();

        assert_eq!(run.await.unwrap().final_answer(), "Refused.");
    }
}
