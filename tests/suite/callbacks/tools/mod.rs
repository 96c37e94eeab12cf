//! Functions of the application that the agent calls.

mod arguments;
mod decoding;
mod names;
mod original_schemas;
mod schemas;

use std::sync::{Arc, Mutex};

use anyhow::Context;
use dotcraft_client::{
    Json, Namespace, Thread, Tool, ToolContext, ToolError, ToolOutput,
    thread::{OpenThread, Start},
};
use dotcraft_testkit::{ToolCall, Turn};
use dotcraft_wire::{
    DynamicToolCallParams, DynamicToolCallResult, ToolApprovalDescriptor,
    methods::{ItemToolCall, ThreadStart},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::world::World;

#[derive(Deserialize, Serialize, JsonSchema)]
struct Order {
    item: String,
    address: Address,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Address {
    /// Without the country.
    zip: u32,
}

fn order_tool() -> Tool {
    Tool::new("order", "Orders.", |order: Order, _| async {
        Ok(Json(order))
    })
}

fn constant(name: &str, output: impl Into<ToolOutput>) -> Tool {
    let output = output.into();
    Tool::new(name, "Answers.", move |(): (), _| {
        std::future::ready(Ok(output.clone()))
    })
}

/// A tool that never returns, and the contexts of its calls.
fn stuck_tool() -> (Tool, mpsc::UnboundedReceiver<ToolContext>) {
    let (calls, contexts) = mpsc::unbounded_channel();
    let tool = Tool::new("stuck", "Hangs.", move |(): (), context| {
        calls.send(context).unwrap();
        std::future::pending::<Result<(), ToolError>>()
    });
    (tool, contexts)
}

async fn panics((): (), _: ToolContext) -> Result<(), ToolError> {
    panic!("a fault in the tool")
}

impl World {
    async fn start(&self) -> OpenThread<Start> {
        self.client().await.threads().start()
    }

    /// A new thread with the tool, and the schema that the server was given.
    async fn declare(&self, tool: Tool) -> (Thread, Value) {
        let thread = self.start().await.tool(tool).await.unwrap();
        let start = serde_json::to_value(self.fake.received::<ThreadStart>().pop()).unwrap();
        (thread, start["dynamicTools"][0]["inputSchema"].clone())
    }

    /// The result of a call, as the server takes it after checking it.
    async fn call(&self, thread: &Thread, call: impl Into<ToolCall>) -> DynamicToolCallResult {
        self.call_each(thread, [call]).await.remove(0)
    }

    async fn call_each(
        &self,
        thread: &Thread,
        calls: impl IntoIterator<Item: Into<ToolCall>>,
    ) -> Vec<DynamicToolCallResult> {
        let calls: Vec<ToolCall> = calls.into_iter().map(Into::into).collect();
        let (sender, results) = tokio::sync::oneshot::channel();
        self.fake.script_fn(|agent| async move {
            let mut results = Vec::new();
            for call in calls {
                results.push(agent.call_tool(call).await);
            }
            sender.send(results).unwrap();
        });
        thread.run("Go.").await.unwrap();
        results.await.unwrap()
    }
}

fn text(result: &DynamicToolCallResult) -> &str {
    assert!(result.success, "{result:?}");
    result.content_items.as_ref().unwrap()[0]
        .text
        .as_ref()
        .unwrap()
}

fn failure(result: &DynamicToolCallResult) -> (&str, &str) {
    assert!(!result.success);
    (
        result.error_code.as_ref().unwrap(),
        result.error_message.as_ref().unwrap(),
    )
}

scenarios! {
    async fn a_typed_tool_gets_its_arguments_and_returns_text_and_data(world: World) {
        let thread = world.start().await.tool(order_tool()).await.unwrap();
        let order = json!({ "item": "茶", "address": { "zip": 7 } });

        let result = world.call(&thread, ("order", order.clone())).await;

        assert_eq!(serde_json::from_str::<Value>(text(&result)).unwrap(), order);
        assert_eq!(result.structured_content, Some(order));
    }

    async fn a_declaration_has_its_type_first_and_references_only_where_the_server_accepts_them(world: World) {
        let shop = Namespace::new("shop", "Shops.").tool(order_tool().defer_loading());
        let _thread = world.start().await.tool(order_tool()).namespace(shop).await.unwrap();

        let mut messages = world.fake.received_messages().into_iter();
        let start = messages.find(|it| it.params::<ThreadStart>().is_some()).unwrap();

        let frame = std::str::from_utf8(start.frame()).unwrap();
        assert_eq!(frame.matches(r#"{"type":"function","#).count(), 2, "{frame}");
        assert!(frame.contains(r#"{"type":"namespace","#), "{frame}");
        let has_references = world.since(dotcraft_testkit::Release::V0_28_0);
        assert_eq!(frame.contains("$ref"), has_references, "{frame}");
        let tools = &start.json()["params"]["dynamicTools"];
        let address = if has_references { "/$defs/Address" } else { "/properties/address" };
        let zip = &tools[0]["inputSchema"].pointer(address).unwrap()["properties"]["zip"];
        assert_eq!(zip["description"], "Without the country.");
        assert_eq!(tools[1]["tools"][0]["deferLoading"], true);
    }

    async fn bad_arguments_fail_the_call_and_name_the_field(world: World) {
        let thread = world.start().await.tool(order_tool()).await.unwrap();

        let result = world.call(&thread, ("order", json!({ "item": "tea", "address": { "zip": -7 } }))).await;

        let (code, message) = failure(&result);
        assert!(code == "InvalidArguments" && message.contains("address.zip"), "{result:?}");
    }

    async fn a_tool_without_arguments_runs(world: World) {
        let thread = world.start().await.tool(constant("ping", "pong")).await.unwrap();

        assert_eq!(text(&world.call(&thread, ("ping", json!({}))).await), "pong");
    }

    async fn tools_of_one_name_are_told_apart_by_namespace_and_thread(world: World) {
        let client = world.client().await;
        let group = |name| Namespace::new(name, "A group.").tool(constant("who", name));
        let start = client.threads().start().tool(constant("who", "top"));
        let thread = start.namespace(group("a")).namespace(group("b")).await.unwrap();
        let other = client.threads().start().tool(constant("who", "other")).await.unwrap();
        let who = || ToolCall::new("who", json!({}));

        assert_eq!(text(&world.call(&thread, who()).await), "top");
        assert_eq!(text(&world.call(&thread, who().namespace("a")).await), "a");
        assert_eq!(text(&world.call(&thread, who().namespace("b")).await), "b");
        assert_eq!(text(&world.call(&other, who()).await), "other");
    }

    async fn every_kind_of_output_is_one_that_the_server_accepts(world: World) {
        let picture = ToolOutput::text("A dot.").with_image("image/png", [1, 2, 3]);
        let start = world.start().await.tool(constant("unit", ())).tool(constant("blank", " \n"));
        let thread = start.tool(constant("picture", picture)).await.unwrap();

        for name in ["unit", "blank"] {
            assert_eq!(text(&world.call(&thread, (name, json!({}))).await), "(no output)");
        }
        let items = world.call(&thread, ("picture", json!({}))).await.content_items.unwrap();
        assert_eq!(items[1].data_base64.as_deref(), Some("AQID"));
    }

    async fn a_tool_that_fails_or_panics_gives_one_failed_result(world: World) {
        let coded = |(): (), _| async { Err::<(), _>(ToolError::new("Sold", "None left.")) };
        let parses = |(): (), _| async { Ok("x".parse::<u8>()?.to_string()) };
        let start = world.start().await.tool(Tool::new("coded", "Fails.", coded));
        let start = start.tool(Tool::new("parses", "Fails.", parses));
        let thread = start.tool(Tool::new("panics", "Fails.", panics)).await.unwrap();
        let call = async |name| world.call(&thread, (name, json!({}))).await;

        assert_eq!(failure(&call("coded").await), ("Sold", "None left."));
        let unparsed = ("AdapterToolCallFailed", "invalid digit found in string");
        assert_eq!(failure(&call("parses").await), unparsed);
        assert_eq!(failure(&call("panics").await).0, "AdapterToolCallFailed");
        assert_eq!(world.fake.replies::<ItemToolCall>().len(), 3);
    }

    async fn the_model_reads_each_cause_of_an_error_once(world: World) {
        fn parse() -> anyhow::Result<String> {
            Ok("x".parse::<u8>().context("cannot read the settings")?.to_string())
        }
        let repeats = |(), _| async { Ok(parse().map_err(|it| { let all = format!("{it:#}"); it.context(all) })?) };
        let tools = [
            Tool::new("fails", "Fails.", |(), _| async { Ok(parse()?) }),
            Tool::new("fails", "Fails.", async |(), _| Ok(parse()?.len().to_string())),
            Tool::new("fails", "Fails.", repeats),
        ];

        for tool in tools {
            let result = world.call(&world.declare(tool).await.0, ("fails", json!({}))).await;
            assert_eq!(failure(&result).1, "cannot read the settings: invalid digit found in string");
        }
    }

    async fn each_call_gets_the_shared_state(world: World) {
        let items = Arc::new(Mutex::new(Vec::new()));
        let add = Tool::with_state("add", "Adds.", items.clone(), |items, item: u8, _| async move {
            items.lock().unwrap().push(item);
            Ok(())
        });
        let (thread, _) = world.declare(add).await;

        world.call_each(&thread, [1, 2].map(|it| ("add", json!({ "value": it })))).await;

        assert_eq!(*items.lock().unwrap(), [1, 2]);
    }

    async fn a_call_of_an_unknown_tool_fails_or_is_declined(world: World) {
        let thread = world.thread().await;
        let params = DynamicToolCallParams::builder().arguments(json!({})).call_id("call").thread_id(thread.id()).tool("nope").turn_id("turn").build();

        let result = world.fake.require("an injected request").connection().await.request::<ItemToolCall>(params).await;

        // From 0.24.0 a JSON-RPC error declines the call, so that another client can run it.
        match world.since(dotcraft_testkit::Release::V0_28_0) {
            true => assert!(format!("{:?}", result.unwrap_err()).contains("-32601")),
            false => assert_eq!(failure(&result.unwrap()).0, "UnsupportedTool"),
        }
    }

    async fn a_tool_that_needs_approval_is_not_called_without(world: World) {
        let approval = ToolApprovalDescriptor::builder().kind("remoteResource").target_argument("item").build().with_operation("order");
        let thread = world.start().await.tool(order_tool().approval(approval)).await.unwrap();

        let result = world.call(&thread, ("order", json!({ "item": "tea", "address": { "zip": 7 } }))).await;

        assert_eq!(failure(&result).0, "tool_approval_rejected");
    }

    async fn calls_run_side_by_side(world: World) {
        let both = Arc::new(tokio::sync::Barrier::new(2));
        let meet = Tool::new("meet", "Meets.", move |(): (), _| {
            let both = both.clone();
            async move { Ok(both.wait().await.is_leader().to_string()) }
        });
        world.fake.script_fn(|agent| async move {
            let call = || agent.call_tool(("meet", json!({})));
            let (one, two) = tokio::join!(call(), call());
            assert_ne!(text(&one), text(&two));
        });

        world.start().await.tool(meet).await.unwrap().run("Go.").await.unwrap();
    }

    async fn the_context_has_the_ids_and_is_cancelled_with_the_turn_or_connection(world: World) {
        let (tool, mut contexts) = stuck_tool();
        let thread = world.start().await.tool(tool).await.unwrap();
        world.fake.script_by_default(Turn::new().call_tool("stuck", json!({})));
        for disconnects in [false, true] {
            let run = thread.run("Go.").start().await.unwrap();
            let context = contexts.recv().await.unwrap();

            let turn = world.fake.turns(thread.id()).pop().unwrap();
            assert_eq!((&context.thread_id, &context.turn_id), (thread.id(), &turn.id));
            // The history of a real server has no item that is in progress.
            if !crate::world::is_real_server() {
                let item = &turn.items.unwrap()[1];
                assert_eq!(context.call_id, item.dynamic_tool_call().unwrap().call_id);
            }
            assert!(!context.cancellation.is_cancelled());
            if disconnects { world.fake.disconnect_all() } else { run.interrupt() }
            run.await.unwrap_err();
            // From 0.24.0 a call survives a disconnect.
            let survives = disconnects && world.since(dotcraft_testkit::Release::V0_28_0);
            assert_eq!(context.cancellation.is_cancelled(), !survives);
        }
    }
}

scenarios! {
    on [v0_5_memory]

    async fn a_call_that_the_server_gives_up_on_is_cancelled(world: World) {
        world.fake.require("a jump of the server's clock");
        let (tool, mut contexts) = stuck_tool();
        world.fake.script(Turn::new().call_tool("stuck", json!({})).hang());
        let thread = world.start().await.tool(tool).await.unwrap();
        let run = thread.run("Go.").start().await.unwrap();

        contexts.recv().await.unwrap().cancellation.cancelled().await;

        assert!(!run.is_finished());
    }
}

scenarios! {
    on [v0_5_websocket v0_12_websocket ..]

    async fn json_that_fits_a_message_only_once_is_sent_once(world: World) {
        let rows = vec!["x".repeat(1024); 2253];
        let (thread, _) = world.declare(constant("big", Json(&rows))).await;

        let result = world.call(&thread, ("big", json!({}))).await;

        let expected = json!(rows).to_string();
        assert!(text(&result) == expected && result.structured_content.is_none());
    }

    async fn a_result_too_large_to_send_fails_the_call_and_not_the_connection(world: World) {
        world.skip_since(dotcraft_testkit::Release::V0_14_4);
        let thread = world.start().await.tool(constant("big", "x".repeat(4 << 20))).await.unwrap();

        let result = world.call(&thread, ("big", json!({}))).await;

        let (code, message) = failure(&result);
        assert!(code == "AdapterToolCallFailed" && message.contains("4194304"), "{message}");
        assert_eq!(world.fake.connection_attempts(), 1);
    }
}
