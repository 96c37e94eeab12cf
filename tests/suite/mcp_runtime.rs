//! Inspecting and using MCP servers without the model.

use std::{future::ready, time::Duration};

use dotcraft_client::{
    ErrorKind, McpContent, Result,
    mcp::{McpRuntime, McpToolOutput},
};
use dotcraft_testkit::{Elicitation, Gate, McpCall, McpServer, McpState, On, Release, ThreadSeed};
use dotcraft_wire::{methods::*, *};
use serde_json::{Value, from_value, json};

use crate::{
    threads::{assert_refused, assert_unsupported, client_without},
    world::{World, builder},
};

async fn runtime_with(world: &World, server: McpServer) -> McpRuntime {
    world.fake.add_mcp_server(server).await;
    world.client().await.mcp_runtime()
}

fn docs() -> McpServer {
    McpServer::new("docs")
        .resource("docs://intro", "Welcome.")
        .tool("echo", async |call| {
            McpCall::text("Echoed.").with_structured_content(call.arguments().clone())
        })
}

/// Calls a tool that returns `result`.
async fn output_of(world: &World, result: Value) -> Result<McpToolOutput> {
    let server = docs().tool("fixed", move |_| ready(from_value(result.clone()).unwrap()));
    let (mcp, thread) = (runtime_with(world, server).await, world.thread().await);
    mcp.call_tool(thread.id(), "docs", "fixed", ()).await
}

scenarios! {
    async fn status_has_resources_only_in_full_detail(world: World) {
        let (mcp, thread) = (runtime_with(&world, docs()).await, world.thread().await);

        let full = mcp.status().all().await.unwrap().remove(0);
        let brief = mcp.status().thread(thread.id()).detail(McpStatusDetail::ToolsAndAuthOnly);
        let brief = brief.all().await.unwrap().remove(0);

        assert_eq!(json!(full.resources)[0]["uri"], "docs://intro");
        assert_eq!(brief.resources.unwrap_or_default(), Vec::<Value>::new());
        assert!(brief.tools.unwrap().contains_key("echo"));
        let asked = world.fake.received::<McpServerStatusList>();
        assert_eq!([asked[0].thread_id.as_ref(), asked[1].thread_id.as_ref()], [None, Some(thread.id())]);
    }

    async fn status_is_read_by_page_or_all_at_once(world: World) {
        world.fake.add_mcp_server(McpServer::new("a")).await;
        world.fake.add_mcp_server(McpServer::new("b")).await;
        let status = runtime_with(&world, docs()).await.status().limit(2);
        let names = |rows: Vec<McpServerRuntimeStatus>| Vec::from_iter(rows.into_iter().filter_map(|it| it.name));

        let first = status.clone().page().await.unwrap();
        let rest = status.clone().cursor(first.next_cursor.unwrap()).page().await.unwrap();

        assert_eq!(names(first.data.unwrap()), ["a", "b"]);
        assert_eq!(names(rest.data.unwrap()), ["docs"]);
        assert_eq!(names(status.all().await.unwrap()), ["a", "b", "docs"]);
    }

    async fn a_resource_is_read_as_text_or_bytes(world: World) {
        let logo = json!({ "uri": "docs://logo", "mimeType": "image/png", "blob": "iVBOR/8=" });
        let mcp = runtime_with(&world, docs().raw_resource("docs://logo", logo)).await;

        let text = mcp.read_resource("docs", "docs://intro").await.unwrap();
        let binary = mcp.read_resource("docs", "docs://logo").await.unwrap();
        let missing = mcp.read_resource("wiki", "docs://intro").await.unwrap_err();

        assert_eq!(text[0].text.as_deref(), Some("Welcome."));
        assert_eq!(binary[0].bytes().unwrap(), b"\x89PNG\xff");
        assert_eq!(missing.kind(), ErrorKind::NotFound);
    }

    async fn a_tool_takes_and_returns_the_callers_types(world: World) {
        #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        struct Query {
            words: Vec<String>,
        }
        let (mcp, thread) = (runtime_with(&world, docs()).await, world.thread().await);
        let call = |arguments: Value| mcp.call_tool(thread.id(), "docs", "echo", arguments);
        let query = Query { words: vec!["thread".into()] };

        let output = mcp.call_tool(thread.id(), "docs", "echo", &query).await.unwrap();
        let mismatch = call(json!({ "words": [7] })).await.unwrap().structured::<Query>().unwrap_err();

        assert_eq!((output.structured::<Query>().unwrap(), &*output.text()), (query, "Echoed."));
        assert_eq!(mismatch.kind(), ErrorKind::Decode);
        assert!(format!("{mismatch:#}").contains("words[0]"), "{mismatch}");
        assert_refused(call(json!(["thread"])).await, ErrorKind::InvalidInput, "JSON object");
        assert_eq!(world.fake.turn_count(thread.id()), 0);
    }

    async fn content_is_typed_and_what_is_unknown_is_kept(world: World) {
        world.fake.require("injected content that is not valid in MCP");
        let content = json!([
            { "type": "text", "text": "One." },
            { "type": "image", "data": "iVBOR/8=", "mimeType": "image/png" },
            { "type": "audio", "data": "not base64", "mimeType": "audio/wav" },
            { "type": "resource", "resource": { "uri": "docs://a", "text": "A." } },
            { "type": "resource_link", "uri": "docs://b", "name": "b" },
            { "type": "hologram" },
            { "type": "text", "text": "Two." },
        ]);

        let output = output_of(&world, json!({ "content": content })).await.unwrap();

        use McpContent::*;
        let [_, Image(image), Audio(audio), Resource(resource), ResourceLink(link), Other(other), _] = output.content() else {
            panic!("{output:?}");
        };
        assert_eq!(output.text(), "One.\nTwo.");
        assert_eq!(image.bytes().unwrap(), b"\x89PNG\xff");
        assert_eq!(audio.bytes().unwrap_err().kind(), ErrorKind::Decode);
        assert_eq!((resource.text.as_deref(), &*link.uri, other), (Some("A."), "docs://b", &content[5]));
        assert_eq!(output.structured::<Option<u8>>().unwrap(), None);
        assert_eq!(output.structured::<u8>().unwrap_err().kind(), ErrorKind::Decode);
    }

    async fn a_result_with_is_error_is_an_error_that_keeps_the_output(world: World) {
        let result = McpCall::error("The index is down.").with_structured_content(json!(503));

        let error = output_of(&world, json!(result)).await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::McpToolFailed);
        assert!(error.to_string().contains("The index is down."), "{error}");
        assert_eq!(error.mcp_tool_output().unwrap().structured::<u16>().unwrap(), 503);
    }

    async fn a_tool_can_ask_the_user_even_if_the_client_has_no_handle_to_the_thread(world: World) {
        world.fake.add_mcp_server(docs().tool("ask", async |call| {
            match call.elicit(Elicitation::url("Sign.", "https://sign.invalid/")).await {
                Ok(answer) => McpCall::text("Asked.").with_structured_content(json!(answer)),
                Err(unavailable) => McpCall::error(unavailable.to_string()),
            }
        })).await;
        let thread = world.fake.seed(ThreadSeed::new("me")).await;
        let accept = McpServerElicitationResponse::default().with_action(ElicitationAction::Accept);
        let client = world.connect(builder().on_elicitation(move |_| ready(accept.clone()))).await;

        let output = client.mcp_runtime().call_tool(&thread, "docs", "ask", ()).await.unwrap();

        assert_eq!(output.structured::<Value>().unwrap()["action"], "accept");
    }

    async fn a_login_gives_its_url_and_then_the_outcome_for_its_own_server(world: World) {
        world.fake.add_mcp_server(McpServer::new("wiki").state(McpState::NeedsLogin)).await;
        let thread = world.thread().await;
        let mcp = runtime_with(&world, docs().state(McpState::NeedsLogin)).await.thread(thread.id());

        let login = mcp.login("docs").timeout(Duration::from_secs(60)).await.unwrap();
        let other = mcp.login("wiki").await.unwrap();
        world.fake.require("a stubbed OAuth login").complete_mcp_login("wiki", Err("Access denied.")).await;
        world.fake.require("a stubbed OAuth login").complete_mcp_login("docs", Ok(())).await;

        assert!(login.authorization_url().starts_with("https://"));
        assert!(!format!("{login:?}").contains(login.authorization_url()));
        login.await.unwrap();
        let error = other.await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::McpLoginFailed);
        assert!(error.to_string().contains("Access denied."), "{error}");
        assert_eq!(
            json!(world.fake.received::<McpServerOauthLogin>()[0]),
            json!({ "name": "docs", "threadId": thread.id(), "timeoutSecs": 60.0 })
        );
        assert_eq!(mcp.login("docs").await.unwrap_err().server_error().unwrap().code, ErrorCode::INVALID_REQUEST);
    }

    async fn a_completion_that_overtakes_the_response_is_not_missed(world: World) {
        let (mcp, gate) = (runtime_with(&world, docs().login_ends(Ok(()))).await, Gate::new());
        let held = world.fake.fault(On::response::<McpServerOauthLogin>().hold(&gate));
        world.fake.fault(On::notification::<McpServerOauthLoginCompleted>().then_open(&gate));

        mcp.login("docs").await.unwrap().await.unwrap();

        assert_eq!(held.hits(), 1);
    }

    async fn a_lost_connection_fails_an_open_login_but_not_a_completed_one(world: World) {
        world.fake.add_mcp_server(McpServer::new("wiki").login_ends(Ok(()))).await;
        let mcp = runtime_with(&world, docs().state(McpState::NeedsLogin)).await;
        let (completed, open) = (mcp.login("wiki").await.unwrap(), mcp.login("docs").await.unwrap());

        world.fake.disconnect_all();

        assert_eq!(open.await.unwrap_err().kind(), ErrorKind::Disconnected);
        completed.await.unwrap();
    }

    async fn startup_updates_follow_a_reload(world: World) {
        world.fake.add_mcp_server(docs()).await;
        world.fake.expect::<ConfigMcpServerReload>();
        // From 0.19.3, only the followers of a thread get updates.
        let thread = world.thread().await;
        let client = thread.client();
        client.mcp_runtime().thread(thread.id()).wait_until_ready("docs").await.unwrap();
        let mut updates = client.mcp_runtime().startup_updates();

        client.mcp_runtime().reload().await.unwrap();

        for (state, status) in [
            (McpState::Starting, McpStartupStatus::Starting),
            (McpState::Failed("No such command.".into()), McpStartupStatus::Failed),
        ] {
            world.fake.set_mcp_state("docs", state);
            let update = updates.try_next().await.unwrap().unwrap();
            assert_eq!((update.name.as_deref(), update.status), (Some("docs"), Some(status)));
        }
    }

    async fn waiting_ends_when_a_starting_server_is_ready(world: World) {
        let mcp = runtime_with(&world, docs().state(McpState::Starting)).await;

        let (status, ()) = tokio::join!(mcp.wait_until_ready("docs"), async {
            world.fake.wait_for::<McpServerStatusList>().await;
            world.fake.set_mcp_state("docs", McpState::Ready);
        });

        assert!(status.unwrap().tools.unwrap().contains_key("echo"));
    }

    async fn waiting_fails_with_the_reason_when_a_server_will_not_be_ready(world: World) {
        let mcp = runtime_with(&world, docs()).await;
        for (state, cause) in [
            (McpState::Failed("No such command.".into()), "No such command."),
            (McpState::NeedsLogin, "authentication is required"),
            (McpState::Disabled, "disabled"),
        ] {
            world.fake.set_mcp_state("docs", state);

            let error = mcp.wait_until_ready("docs").await.unwrap_err();

            assert_eq!(error.kind(), ErrorKind::McpServerUnavailable);
            assert!(error.to_string().contains(cause), "{error}");
            assert!(json!(error.mcp_server_status()).to_string().contains(cause));
        }
    }

    async fn a_server_without_the_runtime_supports_none_of_it(world: World) {
        world.fake.add_mcp_server(docs()).await;
        let mcp = client_without(&world, "mcpRuntime").await.mcp_runtime();

        assert_unsupported(mcp.status().page().await, "MCP runtime");
        assert_unsupported(mcp.wait_until_ready("docs").await, "MCP runtime");
        assert_unsupported(mcp.read_resource("docs", "docs://intro").await, "MCP runtime");
        assert_unsupported(mcp.call_tool("thread", "docs", "echo", ()).await, "MCP runtime");
        assert_unsupported(mcp.login("docs").await, "MCP runtime");
        assert_unsupported(mcp.reload().await, "MCP runtime");
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn waiting_notices_at_once_what_is_announced_and_later_what_is_not(world: World) {
        let mcp = runtime_with(&world, docs()).await;
        for is_announced in [true, false] {
            world.fake.set_mcp_state("docs", McpState::Starting);
            let began = tokio::time::Instant::now();

            let (status, ()) = tokio::join!(mcp.wait_until_ready("docs"), async {
                tokio::time::sleep(Duration::from_millis(10)).await;
                if !is_announced {
                    world.fake.fault(On::notification::<McpServerStartupStatusUpdated>().discard());
                }
                world.fake.set_mcp_state("docs", McpState::Ready);
            });

            status.unwrap();
            // From 0.19.3 the status request itself waits for the server.
            let is_immediate = is_announced || world.since(Release::V0_23_0);
            assert_eq!(began.elapsed() < Duration::from_millis(100), is_immediate);
        }
    }

    async fn waiting_for_a_server_that_never_starts_times_out(world: World) {
        let mcp = runtime_with(&world, docs().state(McpState::Starting)).await;

        assert_eq!(mcp.wait_until_ready("docs").await.unwrap_err().kind(), ErrorKind::TimedOut);
    }

    async fn a_tool_and_a_login_may_take_an_hour(world: World) {
        let hour = || tokio::time::sleep(Duration::from_secs(3600));
        let server = docs().state(McpState::NeedsLogin).tool("slow", move |_| async move {
            hour().await;
            McpCall::text("Done.")
        });
        let (mcp, thread) = (runtime_with(&world, server).await, world.thread().await);

        let (login, ()) = tokio::join!(mcp.login("docs").await.unwrap().completed(), async {
            hour().await;
            world.fake.require("a stubbed OAuth login").complete_mcp_login("docs", Ok(())).await;
        });

        login.unwrap();
        assert_eq!(mcp.call_tool(thread.id(), "docs", "slow", ()).await.unwrap().text(), "Done.");
    }
}
