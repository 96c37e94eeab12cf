//! The commands other than `run` and `check`.

use dotcraft_client::wire::{ModelCatalogItem, ModelListErrorCode, ThreadStatus, methods};
use dotcraft_testkit::{McpCall, McpServer, McpState, Question, ThreadSeed, Turn};
use serde_json::{Value, json};

use crate::world::{World, parse_json_lines};

fn add_docs_server(world: &World) {
    let docs = McpServer::new("docs")
        .resource("docs://intro", "Welcome")
        .raw_resource("docs://raw", json!({ "uri": "docs://raw", "blob": "AAEC" }))
        .tool("echo", |call| async move {
            McpCall::text(call.arguments().to_string())
        })
        .tool("broken", |_| async { McpCall::error("out of order") });
    world.fake.add_mcp_server(docs);
}

fn extract_column(lines: &str, pointer: &str) -> Vec<Value> {
    parse_json_lines(lines)
        .iter()
        .map(|line| line.pointer(pointer).unwrap().clone())
        .collect()
}

trials! {
    [WebSocket, Stdio, Hub] {
        threads_lists_those_of_every_user,
        history_has_all_pages_oldest_first,
        set_model_keeps_the_other_fields,
        mcp_servers_are_listed_read_and_reloaded,
        an_mcp_tool_is_called_without_leaving_a_thread,
        any_method_is_called,
        params_keep_the_order_of_their_members,
    }
    [Stdio] {
        a_message_of_several_lines_stays_in_its_column,
        tables_align_by_display_width_and_show_control_characters,
        history_shows_a_question_as_text,
        history_redacts_a_secret_answer,
        a_provider_that_cannot_list_models_is_a_failure,
        an_mcp_tool_is_called_on_a_thread_without_resuming_it,
    }
    [WebSocket, Stdio] {
        mcp_login_prints_the_url_and_the_outcome,
    }
}

async fn threads_lists_those_of_every_user(world: &World) {
    assert_eq!(world.ctl(&["threads", "--json"]).await.ok(), "");
    world.fake.seed(ThreadSeed::new("one").name("First"));
    world.fake.seed(ThreadSeed::new("two").name("Second"));
    world.fake.seed(
        ThreadSeed::new("two")
            .name("Old")
            .status(ThreadStatus::Archived),
    );
    assert_eq!(
        extract_column(world.ctl(&["threads", "--json"]).await.ok(), "/displayName"),
        ["Second", "First"]
    );
    assert_eq!(
        world
            .ctl(&["threads", "--archived"])
            .await
            .ok()
            .lines()
            .count(),
        4
    );
}

async fn history_has_all_pages_oldest_first(world: &World) {
    let texts: Vec<_> = (0..600).map(|number| number.to_string()).collect();
    let seed = texts.chunks(2).fold(ThreadSeed::new("me"), |seed, pair| {
        seed.turn(&pair[0], &pair[1])
    });
    let thread = world.fake.seed(seed);
    let outcome = world.ctl(&["history", thread.as_str(), "--json"]).await;
    assert_eq!(extract_column(outcome.ok(), "/payload/text"), texts);
    assert!(world.fake.received::<methods::ThreadResume>().is_empty());
    world
        .ctl(&["history", "nowhere"])
        .await
        .expect_failure(1, "-32010");
}

async fn a_message_of_several_lines_stays_in_its_column(world: &World) {
    let thread = world
        .fake
        .seed(ThreadSeed::new("me").turn("Hello", "One\r\nTwo"));
    let outcome = world.ctl(&["history", thread.as_str()]).await;
    let (column, lines) = (outcome.ok().find("CONTENT").unwrap(), outcome.ok().lines());
    assert_eq!(
        lines.map(|line| &line[column..]).collect::<Vec<_>>(),
        ["CONTENT", "Hello", "One", "Two"]
    );
}

async fn tables_align_by_display_width_and_show_control_characters(world: &World) {
    let model =
        |id: &str, owner: &str| ModelCatalogItem::default().with_id(id).with_owned_by(owner);
    world
        .fake
        .set_models([model("通义", "me"), model("e\u{301}\n", "\x1b[2J")]);
    let table = [
        "ID    DEFAULT  OWNER      NAME",
        "通义  -        me         -",
        "e\u{301}\\n   -        \\u{1b}[2J  -",
    ];
    assert_eq!(
        world
            .ctl(&["models"])
            .await
            .ok()
            .lines()
            .collect::<Vec<_>>(),
        table
    );
    assert_eq!(
        extract_column(world.ctl(&["models", "--json"]).await.ok(), "/id"),
        ["通义", "e\u{301}\n"]
    );
}

async fn a_provider_that_cannot_list_models_is_a_failure(world: &World) {
    world
        .fake
        .fail_models(ModelListErrorCode::from("Timeout"), "no route");
    assert_eq!(
        world.ctl(&["models"]).await.expect_failure(1, "no route"),
        ""
    );
}

async fn set_model_keeps_the_other_fields(world: &World) {
    let config = json!({ "providerId": "a", "model": "old", "agentInstructions": "Be brief", "toolAllowList": [] });
    let thread = world
        .fake
        .seed(ThreadSeed::new("me").config(serde_json::from_value(config).unwrap()));
    let configuration = || json!(world.fake.thread(&thread).unwrap().configuration);
    let mut expected = configuration();
    (expected["providerId"], expected["model"]) = ("b".into(), "new".into());
    let outcome = world
        .ctl(&[
            "set-model",
            thread.as_str(),
            "--provider",
            "b",
            "--model",
            "new",
            "--json",
        ])
        .await;
    assert_eq!(extract_column(outcome.ok(), "/model"), ["new"]);
    assert_eq!(configuration(), expected);
    assert!(world.fake.received::<methods::ThreadResume>().is_empty());
}

async fn mcp_servers_are_listed_read_and_reloaded(world: &World) {
    add_docs_server(world);
    world
        .fake
        .add_mcp_server(McpServer::new("down").state(McpState::Failed("crashed".into())));
    let status = world.ctl(&["mcp", "status"]).await;
    for detail in ["tool echo", "resource docs://intro", "error: crashed"] {
        assert!(status.ok().contains(detail), "{status:#?}");
    }
    assert_eq!(
        world
            .ctl(&["mcp", "read", "docs", "docs://intro"])
            .await
            .ok(),
        "Welcome"
    );
    assert_eq!(
        world.ctl(&["mcp", "read", "docs", "docs://raw"]).await.ok(),
        "\0\x01\x02"
    );
    let outcome = world
        .ctl(&["mcp", "read", "docs", "docs://raw", "--json"])
        .await;
    assert_eq!(extract_column(outcome.ok(), "/blob"), ["AAEC"]);
    assert_eq!(
        extract_column(world.ctl(&["mcp", "reload", "--json"]).await.ok(), "/name"),
        ["docs", "down"]
    );
    assert_eq!(
        world
            .fake
            .received::<methods::ConfigMcpServerReload>()
            .len(),
        1
    );
}

async fn an_mcp_tool_is_called_without_leaving_a_thread(world: &World) {
    add_docs_server(world);
    assert_eq!(
        world
            .ctl(&["mcp", "call", "docs", "echo", r#"{"a":1}"#])
            .await
            .ok(),
        "{\"a\":1}\n"
    );
    let outcome = world
        .ctl(&["mcp", "call", "docs", "broken", "--json"])
        .await;
    assert_eq!(
        extract_column(outcome.expect_failure(1, "out of order"), "/isError"),
        [true]
    );
    assert_eq!(world.fake.received::<methods::ThreadDelete>().len(), 2);
    assert!(world.fake.threads().is_empty());
}

async fn an_mcp_tool_is_called_on_a_thread_without_resuming_it(world: &World) {
    add_docs_server(world);
    let thread = world.fake.seed(ThreadSeed::new("me"));
    world
        .ctl(&["mcp", "call", "docs", "echo", "--thread", thread.as_str()])
        .await
        .ok();
    assert_eq!(
        world.fake.received::<methods::McpServerToolCall>()[0].thread_id,
        Some(thread)
    );
    assert!(world.fake.received::<methods::ThreadResume>().is_empty());
    assert_eq!(world.fake.threads().len(), 1);
}

async fn mcp_login_prints_the_url_and_the_outcome(world: &World) {
    world
        .fake
        .add_mcp_server(McpServer::new("open").login_ends(Ok(())));
    world
        .fake
        .add_mcp_server(McpServer::new("shut").login_ends(Err("denied")));
    assert!(
        world
            .ctl(&["mcp", "login", "open"])
            .await
            .ok()
            .starts_with("http")
    );
    world
        .ctl(&["mcp", "login", "shut", "--json"])
        .await
        .expect_failure(1, "denied");
}

async fn any_method_is_called(world: &World) {
    world
        .fake
        .stub_raw("acme/echo", Ok)
        .allow_unexpected_requests();
    assert_eq!(
        world
            .ctl(&["call", "acme/echo", r#"{ "a": [1] }"#])
            .await
            .ok(),
        "{\"a\":[1]}\n"
    );
    assert_eq!(world.ctl(&["call", "acme/echo"]).await.ok(), "{}\n");
    world
        .ctl(&["call", "acme/other"])
        .await
        .expect_failure(1, "-32601");
}

async fn params_keep_the_order_of_their_members(world: &World) {
    let start = async |members: &str| {
        let params = format!(
            r#"{{"identity": {{"channelName": "sdk", "userId": "me"}},
                "dynamicTools": [{{{members}, "description": "Looks", "inputSchema": {{"type": "object"}}}}]}}"#
        );
        world.ctl(&["call", "thread/start", &params]).await
    };
    start(r#""type": "function", "name": "look""#).await.ok();
    start(r#""name": "look", "type": "function""#)
        .await
        .expect_failure(1, "must be the first member");
}

async fn history_shows_a_question_as_text(world: &World) {
    world
        .fake
        .script(Turn::new().ask(Question::new("q", "Which one?")));
    world.ctl(&["run", "go"]).await.ok();
    let history = world.ctl(&["history", "thread_000001"]).await;
    assert!(history.ok().contains("  Which one?\n"), "{history:?}");
}

async fn history_redacts_a_secret_answer(world: &World) {
    use dotcraft_client::{
        Client,
        wire::{UserInputAnswer, UserInputResponseResult},
    };
    world.fake.script(
        Turn::new()
            .ask(Question::new("q", "Password?").secret())
            .say_answer(),
    );
    let builder = Client::builder("app").on_user_input(|_| async {
        UserInputResponseResult::new([(
            "q".to_owned(),
            UserInputAnswer::new(vec!["hunter2".to_owned()]),
        )])
    });
    let client = builder
        .connect_transport(world.fake.connect())
        .await
        .unwrap();
    let thread = client.threads().start().await.unwrap();
    let result = thread.run("Ask.").await.unwrap();
    assert!(json!(result.items()).to_string().contains("hunter2"));

    let text = world.ctl(&["history", thread.id().as_str()]).await;
    let json = world
        .ctl(&["history", thread.id().as_str(), "--json"])
        .await;

    assert!(!text.ok().contains("hunter2"), "{text:?}");
    assert!(
        json.ok().contains("[redacted]") && !json.ok().contains("hunter2"),
        "{json:?}"
    );
}
