//! The causes that the client reports for failed MCP requests and logins.

use std::{fmt::Debug, time::Duration};

use dotcraft_client::{ErrorKind, Result, Thread, mcp::McpRuntime};
use dotcraft_testkit::{McpCall, McpServer, McpState, Release};
use dotcraft_wire::methods::McpServerOauthLogin;
use serde_json::json;

use crate::world::World;

async fn start_thread_with_docs(world: &World) -> (McpRuntime, Thread) {
    let docs = McpServer::new("docs")
        .tool("crash", async |_| McpCall::protocol_error())
        .tool("quota", async |_| {
            McpCall::protocol_error().with_structured_content(json!({ "retryAfter": 30 }))
        })
        .tool("large", async |_| {
            McpCall::text("x".repeat(3 << 20)).with_structured_content(json!(1))
        });
    world.fake.add_mcp_server(docs).await;
    let thread = world.thread().await;
    (thread.client().mcp_runtime(), thread)
}

/// Also adds a server that has failed and one that needs a login.
async fn start_thread(world: &World) -> (McpRuntime, Thread) {
    let tickets = McpServer::new("tickets").state(McpState::NeedsLogin);
    let broken = McpServer::new("broken").state(McpState::Failed("No such command.".into()));
    for server in [tickets, broken] {
        world.fake.add_mcp_server(server).await;
    }
    start_thread_with_docs(world).await
}

#[track_caller]
pub(crate) fn assert_error(result: Result<impl Debug>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

scenarios! { on [v0_5_memory v0_14_memory v0_28_memory]
    async fn a_failed_call_without_content_reports_the_cause_from_the_status(world: World) {
        let (mcp, thread) = start_thread(&world).await;
        for (server, tool, kind, cause) in [
            ("wiki", "crash", ErrorKind::NotFound, "no MCP server `wiki`"),
            ("DOCS", "crash", ErrorKind::NotFound, "exact name `docs`"),
            ("docs", "missing", ErrorKind::NotFound, "no tool `missing`"),
            ("broken", "crash", ErrorKind::McpServerUnavailable, "No such command."),
            ("tickets", "crash", ErrorKind::McpServerUnavailable, "not logged in"),
            ("docs", "crash", ErrorKind::McpToolFailed, "protocol error"),
        ] {
            assert_error(mcp.call_tool(thread.id(), server, tool, ()).await, kind, cause);
        }
    }

    async fn a_failed_call_without_text_shows_its_structured_content(world: World) {
        let (mcp, thread) = start_thread_with_docs(&world).await;

        let result = mcp.call_tool(thread.id(), "docs", "quota", ()).await;

        assert_error(result, ErrorKind::McpToolFailed, r#"failed: {"retryAfter":30}"#);
    }

    async fn a_result_over_the_limit_says_that_it_is_truncated(world: World) {
        let (mcp, thread) = start_thread_with_docs(&world).await;

        let output = mcp.call_tool(thread.id(), "docs", "large", ()).await.unwrap();

        assert!(output.is_truncated());
        assert_error(output.structured::<Option<u8>>(), ErrorKind::TooLarge, "truncated");
    }

    async fn a_failed_read_tells_an_unknown_server_from_an_unavailable_one(world: World) {
        let (mcp, thread) = start_thread(&world).await;
        for mcp in [mcp.clone(), mcp.thread(thread.id())] {
            for (server, kind, cause) in [
                ("wiki", ErrorKind::NotFound, "no MCP server `wiki`"),
                ("broken", ErrorKind::McpServerUnavailable, "No such command."),
                ("docs", ErrorKind::Server, "docs://missing"),
            ] {
                assert_error(mcp.read_resource(server, "docs://missing").await, kind, cause);
            }
        }
    }

    async fn server_names_match_in_any_case(world: World) {
        let (mcp, _thread) = start_thread(&world).await;

        mcp.wait_until_ready("DOCS").await.unwrap();
        let login = mcp.login("TICKETS").await.unwrap();
        world.fake.require("a stubbed OAuth login").complete_mcp_login("tickets", Ok(())).await;

        login.await.unwrap();
    }

    async fn the_timeout_of_an_abandoned_login_does_not_fail_its_retry(world: World) {
        let (mcp, _thread) = start_thread(&world).await;
        drop(mcp.login("tickets").timeout(Duration::from_secs(3)).await.unwrap());
        let retry = mcp.login("tickets").await.unwrap();

        tokio::time::sleep(Duration::from_secs(10)).await;
        world.fake.require("a stubbed OAuth login").complete_mcp_login("tickets", Ok(())).await;

        retry.await.unwrap();
    }

    async fn overlapping_logins_each_get_their_own_failure(world: World) {
        let (mcp, _thread) = start_thread(&world).await;
        let begin = |seconds| mcp.login("tickets").timeout(Duration::from_secs(seconds));
        let (first, second, third) = (begin(60).await, begin(3).await, begin(60).await);

        assert_error(second.unwrap().await, ErrorKind::McpLoginFailed, "canceled");
        world.fake.require("a stubbed OAuth login").complete_mcp_login("tickets", Err("access_denied")).await;

        assert_error(third.unwrap().await, ErrorKind::McpLoginFailed, "access_denied");
        assert_error(first.unwrap().await, ErrorKind::McpLoginFailed, "canceled");
    }

    async fn scopes_are_refused_where_the_server_would_ignore_them(world: World) {
        let (mcp, _thread) = start_thread(&world).await;

        let login = mcp.login("tickets").scopes(["read"]).await;

        if world.since(Release::V0_23_0) {
            assert!(login.unwrap().authorization_url().ends_with("scope=read"));
        } else {
            assert_error(login, ErrorKind::Unsupported, "DotCraft 0.16.0");
            assert!(world.fake.received::<McpServerOauthLogin>().is_empty());
        }
    }
}

scenarios! { on [v0_14_memory v0_28_memory]
    async fn requests_for_an_archived_thread_say_that_it_is_archived(world: World) {
        let (mcp, thread) = start_thread(&world).await;
        let mcp = mcp.thread(thread.id());

        thread.archive().await.unwrap();

        assert_error(mcp.status().all().await, ErrorKind::Server, "archived");
        assert_error(mcp.wait_until_ready("docs").await, ErrorKind::Server, "archived");
        assert_error(mcp.read_resource("docs", "docs://a").await, ErrorKind::Server, "archived");
        assert_error(mcp.login("tickets").await, ErrorKind::Server, "archived");
    }
}
