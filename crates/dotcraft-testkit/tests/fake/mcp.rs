//! MCP servers.

use dotcraft_testkit::{Elicitation, McpCall, McpServer, McpState, Release, Turn};
use serde_json::json;

use crate::client::*;

const ELICITATION: &str = "mcpServer/elicitation/request";

fn form() -> Elicitation {
    Elicitation::form(
        "Name?",
        json!({ "type": "object", "properties": { "name": { "type": "string" } }, "required": ["name"] }),
    )
}

fn docs() -> McpServer {
    McpServer::new("docs")
        .resource("docs://a", "Text")
        .tool("echo", |call| async move {
            McpCall::text(call.arguments().to_string())
        })
        .tool("ask", |call| async move {
            match call.elicit(form()).await {
                Ok(response) => McpCall::text(response.action.unwrap().as_str()),
                Err(unavailable) => McpCall::error(unavailable.to_string()),
            }
        })
}

#[tokio::test(start_paused = true)]
async fn status_is_paged_and_announced() {
    for release in Release::ALL
        .into_iter()
        .filter(|release| *release < Release::V0_23_0)
    {
        let (fake, mut client, _) = setup(release).await;
        fake.add_mcp_server(docs().state(McpState::Starting))
            .add_mcp_server(McpServer::new("web"));
        let first = client
            .ok("mcpServerStatus/list", json!({ "limit": 0 }))
            .await;
        assert_eq!(each(&first["data"], "/startupState"), json!(["starting"]));
        let second = client
            .ok(
                "mcpServerStatus/list",
                json!({ "cursor": first["nextCursor"] }),
            )
            .await;
        assert_eq!(
            (
                each(&second["data"], "/name"),
                second["nextCursor"].is_null()
            ),
            (json!(["web"]), true)
        );
        for params in [json!({ "cursor": "x" }), json!({ "detail": "some" })] {
            assert_eq!(client.refused("mcpServerStatus/list", params).await, -32602);
        }
        client.ok("config/mcpServer/reload", "{}").await;

        client.drain().await;
        fake.set_mcp_state("docs", McpState::Failed("Crashed".into()));
        assert_eq!(
            client.next("mcpServer/startupStatus/updated").await["params"]["status"],
            "failed"
        );
        assert_eq!(
            client.ok("mcpServerStatus/list", "{}").await["data"][0]["lastError"],
            "Crashed"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn resources_are_read_and_an_unknown_tool_is_a_result() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.add_mcp_server(docs());
    let read = client
        .ok(
            "mcpServer/resource/read",
            json!({ "server": "docs", "uri": "docs://a" }),
        )
        .await;
    assert_eq!(read["contents"][0]["text"], "Text");
    let call = |tool| json!({ "threadId": thread, "server": "docs", "tool": tool, "arguments": { "a": 1 } });
    assert_eq!(
        client.ok("mcpServer/tool/call", call("echo")).await["content"][0]["text"],
        r#"{"a":1}"#
    );
    assert_eq!(
        client.ok("mcpServer/tool/call", call("nope")).await["isError"],
        true
    );
}

#[tokio::test(start_paused = true)]
async fn a_login_is_reported_to_its_requester_alone() {
    for release in Release::ALL {
        let (fake, mut client, _) = setup(release).await;
        let mut other = Client::connect(&fake).await;
        fake.add_mcp_server(docs().state(McpState::NeedsLogin));
        assert_eq!(
            client
                .refused("mcpServer/oauth/login", json!({ "name": "nope" }))
                .await,
            -32070
        );
        client
            .ok(
                "mcpServer/oauth/login",
                json!({ "name": "docs", "timeoutSecs": 5 }),
            )
            .await;
        assert_eq!(
            client.next("mcpServer/oauthLogin/completed").await["params"]["success"],
            false
        );

        client
            .ok("mcpServer/oauth/login", json!({ "name": "docs" }))
            .await;
        fake.complete_mcp_login("docs", Ok(())).await;
        assert_eq!(
            client.next("mcpServer/oauthLogin/completed").await["params"]["success"],
            true
        );
        assert_eq!(
            count(&other.drain().await, "mcpServer/oauthLogin/completed"),
            0
        );
        assert_eq!(
            client.ok("mcpServerStatus/list", "{}").await["data"][0]["authStatus"],
            "oAuth"
        );
        assert_eq!(
            client
                .refused("mcpServer/oauth/login", json!({ "name": "docs" }))
                .await,
            -32600
        );
    }
}

#[tokio::test(start_paused = true)]
async fn releases_treat_a_bad_answer_to_an_elicitation_differently() {
    let accept = |content| Some(json!({ "action": "accept", "content": content }));
    let cases = [
        (V0_5_9, accept(json!({ "name": "Ada" })), "accept"),
        (V0_5_9, accept(json!({ "name": 1 })), "decline"),
        (V0_5_9, None, "cancel"),
        (V0_9_9, None, "cancel"),
        (
            V0_14_4,
            accept(json!({ "name": "Ada", "age": 3 })),
            "mcp_elicitation_unavailable",
        ),
        (
            V0_14_4,
            Some(json!({ "action": "accept" })),
            "mcp_elicitation_unavailable",
        ),
        (V0_14_4, accept(json!({ "name": "Ada" })), "accept"),
        (V0_14_4, accept(json!({})), "mcp_elicitation_unavailable"),
        (
            V0_14_4,
            Some(json!({ "action": "decline", "content": {} })),
            "mcp_elicitation_unavailable",
        ),
    ];
    for (release, answer, outcome) in cases {
        let (fake, mut client, thread) = setup(release).await;
        fake.add_mcp_server(docs());
        let call = client
            .request(
                "mcpServer/tool/call",
                json!({ "threadId": thread, "server": "docs", "tool": "ask" }),
            )
            .await;
        let request = client.next(ELICITATION).await;
        assert_eq!(
            request["params"]["threadId"].is_string(),
            release >= V0_12_0
        );
        match answer {
            Some(answer) => client.answer(&request, answer).await,
            None => client.answer_with_error(&request).await,
        }
        assert_eq!(
            client.response(call).await["result"]["content"][0]["text"],
            outcome
        );
        assert_eq!(
            count(&client.drain().await, "serverRequest/resolved"),
            usize::from(release >= V0_12_0)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_end_of_a_turn_resolves_its_elicitation_by_the_numeric_id() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().elicit(
        "docs",
        Elicitation::url("Sign in", "https://example.invalid"),
    ));
    client.start(&thread, "go").await;
    let request = client.next(ELICITATION).await;
    client.interrupt(&thread).await;
    assert_eq!(
        client.next("serverRequest/resolved").await["params"]["requestId"],
        request["id"]
    );
}

#[tokio::test(start_paused = true)]
async fn before_0_12_an_elicitation_goes_to_the_newest_connection_whatever_it_declared() {
    for release in Release::ALL {
        let (fake, mut owner, thread) = setup(release).await;
        let mut newest = Client::over(fake.connect()).greet_with(json!({})).await;
        fake.script(Turn::new().elicit(
            "docs",
            Elicitation::url("Sign in", "https://example.invalid"),
        ));
        owner.start(&thread, "go").await;
        let asked = [owner.drain().await, newest.drain().await].map(|it| count(&it, ELICITATION));
        assert_eq!(asked, if release >= V0_12_0 { [1, 0] } else { [0, 1] });
    }
}

#[tokio::test(start_paused = true)]
async fn an_answer_must_keep_to_the_limits_and_choices_of_its_form() {
    let form = json!({ "type": "object", "properties": {
        "code": { "type": "string", "minLength": 2, "maxLength": 3 },
        "size": { "type": "string", "oneOf": [{ "const": "s", "title": "Small" }] },
        "count": { "type": "integer", "minimum": 1, "maximum": 9 },
        "tags": { "type": "array", "maxItems": 2, "items": { "type": "string", "enum": ["a", "b", "c"] } },
    } });
    let cases = [
        (
            json!({ "code": "🦀", "size": "s", "count": 9, "tags": ["a", "c"] }),
            true,
        ),
        (json!({ "code": "🦀🦀" }), false),
        (json!({ "size": "Small" }), false),
        (json!({ "count": 0 }), false),
        (json!({ "count": 1.5 }), false),
        (json!({ "tags": ["a", "a"] }), false),
        (json!({ "tags": ["d"] }), false),
        (json!({ "tags": ["a", "b", "c"] }), false),
    ];
    let (fake, mut client, thread) = setup(V0_14_4).await;
    for (content, is_taken) in cases {
        let ask = Turn::new().elicit("docs", Elicitation::form("Well?", form.clone()));
        fake.script(ask.branch(Turn::new().say("true"), Turn::new().say("false")));
        client.start(&thread, "go").await;
        let request = client.next(ELICITATION).await;
        client
            .answer(&request, json!({ "action": "accept", "content": content }))
            .await;
        assert_eq!(
            reply_text(&client.completed().await)[0],
            is_taken.to_string(),
            "{content}"
        );
    }
}
