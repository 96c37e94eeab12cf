//! What happens to the client, and to its calls, between two connections.

use std::{assert_matches, time::Duration};

use dotcraft_client::{ConnectionState, Delivery, ErrorKind, release::Generation};
use dotcraft_testkit::{Approval, Gate, On, Release, Turn};
use dotcraft_wire::{
    ApprovalDecision,
    methods::{Initialize, TurnStart},
};
use futures_util::future::join_all;
use tokio::time::Instant;

use super::{
    count_received, cut, eager, echo, echo_request, ended, reach, restore, serve_echo, settle,
};
use crate::world::builder;

scenarios! { on [v0_5_memory v0_5_websocket v0_9_memory v0_12_memory v0_12_websocket v0_14_memory v0_28_memory]
    async fn a_call_in_flight_fails_with_its_outcome_unknown_and_is_not_resent(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(eager()).await;
        world.fake.fault(echo_request().then_disconnect());

        let error = echo(&client, 1).await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Disconnected, Delivery::Unknown));
        assert!(format!("{error:#}").contains("unknown"), "{error}");
        assert_eq!(echo(&client, 2).await.unwrap(), 2);
        assert_eq!(count_received(&world.fake, "test/echo"), 2);
    }

    async fn a_turn_start_whose_answer_was_lost_is_not_resent(world: World) {
        let thread = world.connect(eager()).await.threads().start().await.unwrap();
        world.fake.fault(On::request::<TurnStart>().then_disconnect());

        let error = thread.run("Deploy.").await.unwrap_err();

        // Only a server that echoes the message id can show where the input went.
        let turns = thread.turns().all().await.unwrap();
        let expected = match world.since(Release::V0_9_9) {
            true => (ErrorKind::Disconnected, Delivery::Received, Some(&turns[0].id)),
            false => (ErrorKind::Disconnected, Delivery::Unknown, None),
        };
        assert_eq!((error.kind(), error.delivery(), error.turn_id()), expected);
        assert_eq!(turns.len(), 1);
        assert_eq!(count_received(&world.fake, "turn/start"), 1);
    }

    async fn the_generation_is_detected_anew_and_handlers_are_kept(world: World) {
        let client = world.connect(eager().on_approval(|_| async { ApprovalDecision::Accept })).await;
        let thread = client.threads().start().await.unwrap();

        for (release, generation) in [
            (Release::V0_12_0, Generation::Attach),
            (Release::V0_5_9, Generation::Subscribe),
            (Release::V0_12_0, Generation::Attach),
        ] {
            cut(&world.fake, &client).await;
            world.fake.restart_as(release);
            restore(&world.fake, &client).await;

            let allowed = Turn::new().say("Allowed.");
            world.fake.script(Turn::new().ask_approval(Approval::shell("make")).branch(allowed, Turn::new()));
            assert_eq!(thread.run("Build.").await.unwrap().text(), "Allowed.");
            assert_eq!(client.generation(), generation);
        }
        let greetings = world.fake.received::<Initialize>();
        assert!(greetings.len() == 4 && greetings.iter().all(|it| *it == greetings[0]));
    }

    async fn without_reconnection_the_client_ends_with_its_connection(world: World) {
        let client = world.connect(builder().reconnect(None)).await;
        let mut notifications = client.raw_notifications();

        world.fake.connection().await.disconnect();

        let later = ended(&client).await;
        let (call, stream) = (echo(&client, 1).await, notifications.try_next().await);
        for error in [later, call.unwrap_err(), stream.unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Disconnected);
        }
        assert_eq!(world.fake.connection_attempts(), 1);
    }
}

scenarios! { on [v0_12_memory v0_14_memory v0_28_memory]
    async fn the_state_shows_each_attempt_and_the_delays_grow_and_start_over(world: World) {
        let client = world.client().await;
        let mut states = client.watch_state();

        for refusals in [9, 1] {
            world.fake.refuse_next_connections(refusals);
            world.fake.disconnect_all();
            states.changed().await.unwrap();
            for failures in 0..=refusals {
                let state = states.borrow_and_update().clone();
                let ConnectionState::Reconnecting { attempt, cause, .. } = state else {
                    panic!("{state:?}");
                };
                assert_eq!((attempt as usize, cause.kind()), (failures + 1, ErrorKind::Disconnected));
                let began = Instant::now();
                states.changed().await.unwrap();
                let nominal = (250 << failures).min(30_000);
                assert!((nominal * 8 / 10..=nominal * 12 / 10 + 1).contains(&began.elapsed().as_millis()));
            }
            assert_matches!(*states.borrow_and_update(), ConnectionState::Ready);
        }
    }

    async fn calls_wait_for_the_next_connection_up_to_a_bound(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(builder().max_waiting_calls(3)).await;

        // The second outage needs the places that were taken in the first.
        for _ in 0..2 {
            cut(&world.fake, &client).await;
            let calls = join_all((0..4).map(|n| echo(&client, n)));
            let (mut answers, ()) = tokio::join!(biased; calls, restore(&world.fake, &client));

            let refused = answers.pop().unwrap().unwrap_err();
            assert_eq!((refused.kind(), refused.delivery()), (ErrorKind::QueueFull, Delivery::NotSent));
            assert!(answers.into_iter().map(Result::unwrap).eq(0..3));
        }
    }

    async fn a_call_that_gave_up_waiting_names_the_cause_and_is_never_sent(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(builder().max_waiting_calls(1)).await;
        cut(&world.fake, &client).await;

        for _ in 0..2 {
            let error = echo(&client, 1).await.unwrap_err();
            assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::NotSent));
            assert!(format!("{error:#}").contains("the connection is closed"), "{error}");
        }

        restore(&world.fake, &client).await;
        settle().await;
        assert_eq!(count_received(&world.fake, "test/echo"), 0);
    }

    async fn a_call_that_still_waited_for_its_turn_is_known_not_to_have_been_sent(world: World) {
        let (client, gate) = (world.connect(builder().max_in_flight(1)).await, Gate::new());
        world.fake.fault(echo_request().hold(&gate));

        let (first, second, ()) = tokio::join!(biased; echo(&client, 1), echo(&client, 2), async {
            gate.reached().await;
            world.fake.disconnect_all();
        });

        assert_eq!(first.unwrap_err().delivery(), Delivery::Unknown);
        assert_eq!(second.unwrap_err().delivery(), Delivery::NotSent);
    }

    async fn a_handshake_that_hangs_is_given_up_and_tried_again(world: World) {
        let client = world.client().await;
        world.fake.fault(On::request::<Initialize>().go_silent());

        world.fake.disconnect_all();

        reach(&client, |state| {
            matches!(state, ConnectionState::Reconnecting { cause, .. } if cause.kind() == ErrorKind::TimedOut)
        })
        .await;
        restore(&world.fake, &client).await;
        assert_eq!(world.fake.connection_attempts(), 3);
    }

    async fn a_hundred_reconnections_leave_no_task_or_connection_behind(world: World) {
        let thread = world.thread().await;
        let _subscription = thread.subscribe().await.unwrap();
        let tasks = || tokio::runtime::Handle::current().metrics().num_alive_tasks();
        settle().await;
        let before = tasks();

        for _ in 0..100 {
            cut(&world.fake, thread.client()).await;
            restore(&world.fake, thread.client()).await;
        }

        tokio::time::sleep(Duration::from_secs(10)).await;
        assert_eq!((tasks(), world.fake.connections().len()), (before, 1));
    }
}

/// On real threads, where a call can meet the loss of its connection at any step.
#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn calls_that_race_with_disconnections_run_at_most_once_and_say_so_truthfully() {
    let fake = dotcraft_testkit::FakeServer::default();
    fake.stub_raw("test/echo", Ok);
    let client = eager().connect(fake.listen().await.unwrap()).await.unwrap();
    for nth in (20..600).step_by(37) {
        fake.fault(echo_request().nth(nth).then_disconnect());
    }

    let callers = (0..8).map(|caller| {
        let client = client.clone();
        tokio::spawn(async move {
            let mut outcomes = Vec::new();
            for n in caller * 100..(caller + 1) * 100 {
                outcomes.push(echo(&client, n).await);
            }
            outcomes
        })
    });
    let outcomes = join_all(callers).await.into_iter().flat_map(Result::unwrap);

    let mut executions = [0; 800];
    for message in fake.received_messages() {
        if let Some(n) = message.json()["params"]["n"].as_u64() {
            executions[n as usize] += 1;
        }
    }
    for (n, outcome) in outcomes.enumerate() {
        match outcome.map_err(|error| (error.kind(), error.delivery())) {
            Ok(answer) => assert_eq!((answer, executions[n]), (n, 1)),
            Err((ErrorKind::Disconnected, Delivery::NotSent)) => assert_eq!(executions[n], 0),
            Err((ErrorKind::Disconnected, Delivery::Unknown)) => assert!(executions[n] <= 1),
            Err(other) => panic!("{other:?}"),
        }
    }
    assert!(fake.connection_attempts() > 10);
}
