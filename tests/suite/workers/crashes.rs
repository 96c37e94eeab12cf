//! The example worker is killed at every message of its connection, and started again.

#[expect(dead_code, reason = "the example has its own `main`")]
#[path = "../../../crates/dotcraft-client/examples/worker.rs"]
mod worker;

use std::time::Duration;

use dotcraft_testkit::{FakeServer, On, Release, Turn};
use serde_json::json;

use crate::world::builder;

/// Kills the worker at message number `message`, before it arrives or after, and starts it again.
/// Returns `None` if the first attempt had fewer messages.
async fn kill_at(fake: &FakeServer, message: usize, arrives: bool) -> Option<worker::Review> {
    let (id, request) = worker::JOBS[0];
    // With one transport and no second, nothing that the dying client does reaches the server.
    let run_worker = async || {
        let client = builder().connect_transport(fake.connect()).await?;
        worker::review_change(&client, id, request).await
    };
    let kill = fake.fault(match arrives {
        true => On::any().nth(message).then_disconnect(),
        false => On::any().nth(message).disconnect(),
    });
    let _ = run_worker().await;
    kill.disarm();

    let review = run_worker()
        .await
        .unwrap_or_else(|error| panic!("killed at {message}: {error:?}"));

    let threads = fake.threads().into_iter();
    let roots = threads.filter(|it| it.source.sub_agent.is_none());
    let turns = roots.flat_map(|thread| fake.turns(&thread.id));
    let items = turns.flat_map(|turn| turn.items.unwrap());
    let inputs = items.filter(|item| item.user_message().is_some_and(|it| it.text == request));
    assert_eq!(
        (inputs.count(), review.findings.len()),
        (1, 1),
        "killed at {message}"
    );
    (kill.hits() > 0).then_some(review)
}

/// Returns the review after a kill at each message in turn.
async fn kill_at_each_message(release: Release, agent: Turn, arrives: bool) -> Vec<worker::Review> {
    let mut reviews = Vec::new();
    loop {
        let fake = FakeServer::new(release);
        fake.script_by_default(agent.clone());
        match kill_at(&fake, reviews.len() + 1, arrives).await {
            Some(review) => reviews.push(review),
            None => return reviews,
        }
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_worker_that_is_killed_anywhere_runs_each_job_once(world: World) {
        world.fake.require("a disconnect at an exact frame");
        for (arrives, pause) in [(false, 0), (true, 0), (false, 2), (true, 2)] {
            let pause = Duration::from_secs(pause);
            let finding = json!({ "path": "a.rs", "comment": "Fine.", "is_blocking": false });
            let agent = Turn::new().pause(pause).call_tool("owner", json!({ "name": "parser" }));
            let agent = agent.submit(json!([finding])).pause(pause);

            let kill_count = kill_at_each_message(world.release(), agent, arrives).await.len();

            assert!(kill_count > 20, "the worker had only {kill_count} messages");
        }
    }
}

scenarios! { on [v0_28_memory]
    async fn a_worker_that_is_killed_anywhere_reports_its_sub_agent(world: World) {
        world.fake.require("a disconnect at an exact frame");
        let reviews = kill_at_each_message(world.release(), worker::create_agent(), true).await;

        assert!(reviews.len() > 40, "the worker had only {} messages", reviews.len());
        assert!(reviews.iter().all(|it| it.report.sub_agents.len() == 1));
        assert!(reviews.iter().all(|it| it.report.commands.len() == 1));
    }
}
