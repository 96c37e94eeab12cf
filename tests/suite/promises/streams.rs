//! Feeds, subscriptions and reads.

use std::assert_matches;

use dotcraft_client::{RunEvent, ThreadEvent, thread::Subscription};
use dotcraft_testkit::{Approval, Gate, On, ThreadSeed, Turn};
use dotcraft_wire::{
    Notification,
    methods::{
        ItemAgentMessageDelta, ThreadItemsList, ThreadRead, ThreadResume, ThreadUnsubscribe,
    },
};
use futures_util::TryStreamExt;
use tokio::time::{sleep, timeout};

use super::{MINUTE, SECOND};

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_resume_that_is_dropped_leaves_no_feed(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let id = world.fake.seed(ThreadSeed::new("me")).await;
        world.fake.fault(On::request::<ThreadResume>().hold(&gate));

        timeout(SECOND, client.threads().resume(&id)).await.unwrap_err();
        sleep(SECOND).await;
        gate.open();

        sleep(MINUTE).await;
        assert_eq!(world.fake.feed_count(&id), 0);
    }

    async fn a_delta_too_damaged_to_name_its_thread_leaves_a_gap(world: World) {
        let thread = world.thread().await;
        let broken = br#"{"method":"item/agentMessage/delta","params":{"delta":"\q"#;
        let delta = On::notification::<ItemAgentMessageDelta>();
        world.fake.fault(delta.rewrite(|_| broken.to_vec()));
        world.fake.script(Turn::new().say("Lost.").pause(SECOND).say("Kept."));
        let mut subscription = thread.subscribe().await.unwrap();

        let run = thread.run("Go.").stream().await.unwrap();

        let events: Vec<_> = run.try_collect().await.unwrap();
        assert!(events.contains(&RunEvent::Gap));
        let gap = async {
            while !matches!(subscription.try_next().await.unwrap(), Some(ThreadEvent::Gap)) {}
        };
        timeout(SECOND, gap).await.unwrap();
    }

    async fn a_subscription_that_begins_during_an_unsubscribe_has_no_silent_hole(world: World) {
        let (theirs, sent, answered) = (world.thread().await, Gate::new(), Gate::new());
        let ours = world.elsewhere(&theirs).await;
        let _first = ours.subscribe().await.unwrap();
        world.fake.fault(On::request::<ThreadUnsubscribe>().hold(&sent));
        world.fake.fault(On::response::<ThreadUnsubscribe>().hold(&answered));
        let leaving = ours.clone();
        tokio::spawn(async move { leaving.unsubscribe().await });
        sent.reached().await;
        let subscribing = tokio::spawn(ours.subscribe().into_future());
        let counts = Turn::new().then(move |agent| async move {
            for n in 0..8 {
                sleep(SECOND).await;
                match n {
                    2 => sent.open(),
                    5 => answered.open(),
                    _ => {}
                }
                sleep(SECOND).await;
                agent.stream(&n.to_string()).await;
            }
        });
        world.begin(&theirs, "Count.", counts).await;

        let (mut events, mut since_gap) = (subscribing.await.unwrap().unwrap(), String::new());
        loop {
            match events.try_next().await.unwrap().unwrap() {
                ThreadEvent::Gap => since_gap.clear(),
                ThreadEvent::Notification(Notification::ItemAgentMessageDelta(delta)) => {
                    since_gap.push_str(delta.text());
                }
                ThreadEvent::Notification(Notification::TurnCompleted(_)) => break,
                _ => {}
            }
        }
        assert!(since_gap.len() >= 3 && "01234567".ends_with(&since_gap), "{since_gap}");
    }

    async fn a_subscription_outlasts_an_archiving_during_an_outage(world: World) {
        let ours = world.thread().await;
        let mut events = ours.subscribe().await.unwrap();
        let link = world.outage().await;
        let theirs = world.elsewhere(&ours).await;
        theirs.archive().await.unwrap();

        link.open();
        assert_matches!(events.try_next().await, Ok(Some(ThreadEvent::Gap)));

        theirs.unarchive().await.unwrap();
        sleep(SECOND).await;
        theirs.run("Go.").await.unwrap();
        turn_completes(&mut events).await;
    }

    async fn a_read_is_repeated_after_a_reconnection(world: World) {
        let id = world.fake.seed(ThreadSeed::new("me")).await;
        let client = world.client().await;
        world.fake.fault(On::request::<ThreadRead>().then_disconnect());

        assert_eq!(client.threads().read(&id).await.unwrap().id, id);
    }

    async fn a_history_stream_goes_on_after_a_reconnection(world: World) {
        let seed = (0..5).fold(ThreadSeed::new("me"), |seed, n| seed.turn(format!("{n}?"), "Yes."));
        let (id, client) = (world.fake.seed(seed).await, world.client().await);
        let items = client.threads().items(&id).ascending().limit(3);
        let whole = items.clone().all().await.unwrap();
        let cut = world.fake.fault(On::request::<ThreadItemsList>().nth(2).then_disconnect());

        let streamed: Vec<_> = items.stream().try_collect().await.unwrap();

        assert_eq!((cut.hits(), whole.len()), (1, 10));
        assert_eq!(streamed, whole);
    }
}

// 0.5 holds back a thread's events until its approval has a reply, and only a read shows when to give one.
scenarios! { on [v0_5_memory]
    async fn an_onlookers_events_go_on_though_a_read_gets_no_answer(world: World) {
        let theirs = world.thread().await;
        let mut events = world.elsewhere(&theirs).await.subscribe().await.unwrap();
        let unanswered = world.fake.fault(On::request::<ThreadRead>().always().discard());
        world.fake.disable_timeouts().script(Turn::new().ask_approval(Approval::shell("make")));
        theirs.run("Go.").await.unwrap();
        sleep(SECOND).await;

        unanswered.disarm();

        timeout(MINUTE, turn_completes(&mut events)).await.unwrap();
    }
}

async fn turn_completes(events: &mut Subscription) {
    while !matches!(
        events.try_next().await.unwrap().unwrap(),
        ThreadEvent::Notification(Notification::TurnCompleted(_))
    ) {}
}
