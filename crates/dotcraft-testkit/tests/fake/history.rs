//! Paging through turns and items.

use dotcraft_testkit::{Gate, Release, ThreadSeed, Turn};
use serde_json::{Value, json};

use crate::client::*;

fn turns(count: usize) -> ThreadSeed {
    (1..=count).fold(ThreadSeed::new("me"), |seed, n| {
        seed.turn(format!("q{n}"), format!("a{n}"))
    })
}

/// What `pointer` finds in the rows of each page.
async fn pages(client: &mut Client, method: &str, mut params: Value, pointer: &str) -> Value {
    let mut pages = Vec::new();
    loop {
        let mut page = client.ok(method, &params).await;
        pages.push(each(&page["data"], pointer));
        params["cursor"] = page["nextCursor"].take();
        if params["cursor"].is_null() {
            return pages.into();
        }
    }
}

#[tokio::test(start_paused = true)]
async fn pages_run_in_either_direction_across_turns() {
    for release in Release::ALL {
        let (fake, mut client, _) = setup(release).await;
        let thread = fake.seed(turns(3));
        let query = |more| merged(json!({ "threadId": thread }), more);
        let cases = [
            (
                json!({ "limit": 3 }),
                json!([["a3", "q3", "a2"], ["q2", "a1", "q1"]]),
            ),
            (
                json!({ "limit": 5, "sortDirection": "ascending" }),
                json!([["q1", "a1", "q2", "a2", "q3"], ["a3"]]),
            ),
            (
                json!({ "limit": 1, "turnId": "turn_002" }),
                json!([["a2"], ["q2"]]),
            ),
        ];
        for (params, expected) in cases {
            assert_eq!(
                pages(
                    &mut client,
                    "thread/items/list",
                    query(params),
                    "/item/payload/text"
                )
                .await,
                expected
            );
        }
        let ids = pages(
            &mut client,
            "thread/turns/list",
            query(json!({ "limit": 2 })),
            "/id",
        )
        .await;
        assert_eq!(ids, json!([["turn_003", "turn_002"], ["turn_001"]]));
    }
}

#[tokio::test(start_paused = true)]
async fn limits_have_defaults_and_are_not_clamped() {
    for (release, most_items) in [(V0_5_9, 500), (V0_9_9, 100), (V0_12_0, 100), (V0_14_4, 100)] {
        let (fake, mut client, _) = setup(release).await;
        let thread = fake.seed(turns(300));
        for (method, default, most) in [
            ("thread/turns/list", 20, 100),
            ("thread/items/list", 100, most_items),
        ] {
            for (limit, rows) in [(None, default), (Some(most), most)] {
                let page = client
                    .ok(method, json!({ "threadId": thread, "limit": limit }))
                    .await;
                assert_eq!(page["data"].as_array().unwrap().len(), rows as usize);
            }
            for limit in [-1, 0, most + 1] {
                assert_eq!(
                    client
                        .refused(method, json!({ "threadId": thread, "limit": limit }))
                        .await,
                    -32602
                );
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_cursor_is_good_for_its_own_query_only() {
    let (fake, mut client, other) = setup(V0_14_4).await;
    let mut params = json!({ "threadId": fake.seed(turns(3)), "limit": 1 });
    params["cursor"] = client.ok("thread/items/list", &params).await["nextCursor"].take();
    let changes = [
        json!({ "threadId": other }),
        json!({ "turnId": "turn_003" }),
        json!({ "sortDirection": "ascending" }),
        json!({ "sortDirection": "Descending" }),
        json!({ "cursor": "garbage" }),
    ];
    for change in changes {
        assert_eq!(
            client
                .refused("thread/items/list", merged(params.clone(), change))
                .await,
            -32602
        );
    }
    assert_eq!(client.refused("thread/turns/list", &params).await, -32602);
}

#[tokio::test(start_paused = true)]
async fn hidden_items_leave_a_page_empty_with_a_cursor() {
    let (fake, mut client, _) = setup(V0_5_9).await;
    let params = json!({ "threadId": fake.seed(turns(1).hidden_items(2)), "limit": 2 });
    let texts = pages(
        &mut client,
        "thread/items/list",
        params,
        "/item/payload/text",
    )
    .await;
    assert_eq!(texts, json!([[], ["a1", "q1"]]));
}

#[tokio::test(start_paused = true)]
async fn a_cursor_survives_a_rollback_as_a_boundary() {
    for release in Release::ALL {
        let (fake, mut client, _) = setup(release).await;
        let thread = fake.seed(turns(5));
        let mut params = json!({ "threadId": thread, "limit": 1 });
        params["cursor"] = client.ok("thread/turns/list", &params).await["nextCursor"].take();
        client
            .ok(
                "thread/rollback",
                json!({ "threadId": thread, "numTurns": 3 }),
            )
            .await;
        // It has the index that a removed turn had, and is beyond the cursor all the same.
        client.follow(&thread).await;
        client.run(&thread, "later").await;
        assert_eq!(
            pages(&mut client, "thread/turns/list", params, "/id").await,
            json!([["turn_002"], ["turn_001"]])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_cursors_of_a_resume_begin_at_its_snapshot() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    let thread = fake.seed(turns(2));
    let resumed = client
        .ok("thread/resume", json!({ "threadId": thread }))
        .await;
    client.run(&thread, "later").await;
    let from = |cursor: &str| json!({ "threadId": thread, "cursor": resumed[cursor] });
    let texts = pages(
        &mut client,
        "thread/items/list",
        from("itemsBackwardsCursor"),
        "/item/payload/text",
    )
    .await;
    assert_eq!(texts, json!([["a2", "q2", "a1", "q1"]]));
    let onwards = merged(
        from("turnsBackwardsCursor"),
        json!({ "sortDirection": "ascending" }),
    );
    assert_eq!(
        pages(&mut client, "thread/turns/list", onwards, "/id").await,
        json!([["turn_002", "turn_003"]])
    );
}

#[tokio::test(start_paused = true)]
async fn turns_are_summarised_from_0_9_9() {
    for (release, items) in [(V0_5_9, 0), (V0_9_9, 3), (V0_14_4, 3)] {
        let (fake, mut client, _) = setup(release).await;
        let thread = fake.seed(turns(1).say("last"));
        let page = client
            .ok(
                "thread/turns/list",
                json!({ "threadId": thread, "itemsView": "summary" }),
            )
            .await;
        assert_eq!(
            page["data"][0]["items"].as_array().map_or(0, Vec::len),
            items
        );
    }
}

#[tokio::test(start_paused = true)]
async fn stored_history_trails_a_running_turn() {
    let (input, finished) = (json!(["go"]), json!(["go", "One"]));
    let live = json!(["go", "One", "Tw"]);
    for (release, of_thread, of_turn) in [
        (V0_5_9, &input, &input),
        (V0_9_9, &finished, &finished),
        (V0_14_4, &finished, &live),
    ] {
        let (fake, mut client, thread) = setup(release).await;
        let gate = Gate::new();
        fake.script(Turn::new().say("One").stream("Tw").wait(&gate).say("o"));
        client.start(&thread, "go").await;
        gate.reached().await;
        let texts = async |client: &mut Client, turn: Option<&str>| {
            let params =
                json!({ "threadId": thread, "turnId": turn, "sortDirection": "ascending" });
            pages(client, "thread/items/list", params, "/item/payload/text").await[0].take()
        };
        assert_eq!(&texts(&mut client, None).await, of_thread);
        assert_eq!(&texts(&mut client, Some("turn_001")).await, of_turn);

        gate.open();
        client.completed().await;
        assert_eq!(texts(&mut client, None).await, json!(["go", "One", "Two"]));
    }
}
