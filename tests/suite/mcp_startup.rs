//! MCP servers that start slowly, and those that the application adds to a thread.

use std::time::Duration;

use dotcraft_client::{CancellationToken, Delivery, ErrorKind, Thread};
use dotcraft_testkit::{McpCall, McpServer, McpState, Turn};
use dotcraft_wire::{ApprovalPolicy, McpTransport, ThreadMcpServerConfig, methods::*};
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::{mcp_failures::assert_error, world::World};

fn create_server(startup_seconds: u64) -> McpServer {
    McpServer::new("docs")
        .startup_time(Duration::from_secs(startup_seconds))
        .tool("echo", async |_| McpCall::text("Echo"))
}

fn create_config() -> ThreadMcpServerConfig {
    ThreadMcpServerConfig::default().with_name("docs")
}

/// Starts a thread with `server` added. Each of its turns replies with the result of `echo`.
async fn start_thread_with(world: &World, server: McpServer) -> Thread {
    let turn = Turn::new().call_mcp_tool("docs", "echo", json!({}));
    world
        .fake
        .require("a held startup of an MCP server, or a jump of the server's clock")
        .define_thread_mcp_server(server);
    world.fake.script_by_default(turn.say_answer());
    let start = world.client().await.threads().start();
    let start = start.approval_policy(ApprovalPolicy::AutoApprove);
    start
        .mcp_server(create_config().with_command("docs"))
        .await
        .unwrap()
}

scenarios! { on [v0_23_memory v0_28_memory]
    async fn a_run_waits_for_an_added_server_and_for_no_other(world: World) {
        world.fake.add_mcp_server(McpServer::new("hung").state(McpState::Starting)).await;
        let thread = start_thread_with(&world, create_server(3)).await;

        assert_eq!(thread.run("Go.").await.unwrap().text(), "Echo");
    }

    async fn a_run_fails_unsent_if_an_added_server_fails(world: World) {
        let server = create_server(3).state(McpState::Failed("No such command.".into()));
        let thread = start_thread_with(&world, server).await;

        let error = thread.run("Go.").await.unwrap_err();

        assert_eq!((error.delivery(), error.thread_id()), (Delivery::NotSent, Some(thread.id())));
        assert_error(Err::<(), _>(error), ErrorKind::McpServerUnavailable, "No such command.");
        assert_eq!(world.fake.turn_count(thread.id()), 0);
    }

    async fn the_timeout_and_token_of_a_run_end_its_wait_for_an_added_server(world: World) {
        let thread = start_thread_with(&world, create_server(0).state(McpState::Starting)).await;
        let (start, token) = (Instant::now(), CancellationToken::new());

        let timed_out = thread.run("Go.").timeout(Duration::from_secs(5)).await;
        let (cancelled, ()) = tokio::join!(thread.run("Go.").cancel_on(token.clone()), async {
            sleep(Duration::from_secs(5)).await;
            token.cancel();
        });

        assert_eq!(timed_out.unwrap_err().kind(), ErrorKind::TimedOut);
        assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert_eq!((start.elapsed().as_secs(), world.fake.turn_count(thread.id())), (10, 0));
    }

    async fn added_servers_are_sent_again_after_the_thread_unloads(world: World) {
        let thread = start_thread_with(&world, create_server(0)).await;
        thread.unsubscribe().await.unwrap();
        sleep(Duration::from_secs(120)).await;
        assert!(world.fake.additional_mcp_servers(thread.id()).is_empty());

        assert_eq!(thread.run("Go.").await.unwrap().text(), "Echo");
    }

    async fn a_server_with_only_a_url_uses_http(world: World) {
        let remote = create_config().with_url("http://127.0.0.1:1/mcp");
        let start = world.client().await.threads().start().mcp_server(remote.clone());

        start.configure(|it| it.mcp_servers = Some(vec![remote])).await.unwrap();

        let params = world.fake.received::<ThreadStart>().remove(0);
        for servers in [params.additional_mcp_servers, params.config.unwrap().mcp_servers] {
            assert_eq!(servers.unwrap()[0].transport, Some(McpTransport::StreamableHttp));
        }
    }

    async fn a_server_without_a_name_is_refused(world: World) {
        let unnamed = ThreadMcpServerConfig::default().with_command("docs");

        let started = world.client().await.threads().start().mcp_server(unnamed).await;

        assert_error(started, ErrorKind::InvalidInput, "`name`");
    }

    async fn waiting_for_one_server_ignores_a_hung_one(world: World) {
        world.fake.add_mcp_server(McpServer::new("hung").state(McpState::Starting)).await;
        world.fake.add_mcp_server(create_server(0)).await;
        let (mcp, start) = (world.client().await.mcp_runtime(), Instant::now());

        mcp.wait_until_ready("docs").await.unwrap();

        assert_eq!(start.elapsed().as_secs(), 0);
    }

    async fn a_server_may_start_for_longer_than_an_ordinary_call(world: World) {
        world.fake.add_mcp_server(create_server(36)).await;
        let mcp = world.client().await.mcp_runtime();

        mcp.wait_until_ready("docs").await.unwrap();
        mcp.status().all().await.unwrap();
    }
}
