//! Questions to the user, from the agent and from MCP servers.

use std::collections::BTreeMap;

use dotcraft_client::{ErrorKind, Handlers};
use dotcraft_testkit::{Elicitation, McpCall, McpServer, Question, Release, Turn};
use dotcraft_wire::{
    ElicitationAction, McpServerElicitationResponse, UserInputAnswer, UserInputResponseResult,
    methods::{ItemToolRequestUserInput, McpServerElicitationRequest},
};
use serde_json::{Map, json};

use super::{Inbox, settle};
use crate::world::{World, builder, is_real_server};

async fn create_eliciting_turn(world: &World) -> Turn {
    let schema = json!({ "type": "object", "properties": { "name": { "type": "string" } } });
    let form = Elicitation::form("Who?", schema);
    if !is_real_server() {
        return Turn::new().elicit("crm", form).say_answer();
    }
    // On a real server, only an MCP tool elicits.
    let answer = tokio::sync::watch::Sender::new(String::new());
    let sender = answer.clone();
    let crm = McpServer::new("crm")
        .read_only("ask")
        .tool("ask", move |call| {
            let (form, sender) = (form.clone(), sender.clone());
            async move {
                let content = call.elicit(form).await.ok().and_then(|it| it.content);
                sender.send_replace(content.map_or_default(|it| json!(it).to_string()));
                McpCall::text("Asked.")
            }
        });
    world.fake.add_mcp_server(crm).await;
    Turn::new()
        .call_mcp_tool("crm", "ask", json!({}))
        .then(move |agent| {
            let text = answer.borrow().clone();
            async move { _ = agent.say(text).await }
        })
}

fn name(action: ElicitationAction, name: &str) -> McpServerElicitationResponse {
    let content = Map::from_iter([("name".to_owned(), json!(name))]);
    serde_json::from_value(json!({ "action": action, "content": content })).unwrap()
}

scenarios! {
    async fn a_handler_answers_the_agents_question(world: World) {
        let question = Question::new("db", "Which?").options(["SQLite", "Postgres"]);
        world.fake.script(Turn::new().ask(question).say_answer());
        let builder = builder().on_user_input(|request| async move {
            let question = &request.questions[0];
            let answer = UserInputAnswer::new(vec![question.options[1].label.clone()]);
            UserInputResponseResult::new(BTreeMap::from([(question.id.clone(), answer)]))
        });

        assert_eq!(world.thread_on(builder).await.run("Go.").await.unwrap().text(), "Postgres");
    }

    async fn a_failing_handler_gives_the_question_no_answers(world: World) {
        world.fake.script(Turn::new().ask(Question::new("db", "Which?")));
        let builder =
            builder().on_user_input(|_| async { Err::<UserInputResponseResult, _>("no") });

        world.thread_on(builder).await.run("Go.").await.unwrap();

        let reply = world.fake.wait_for_reply::<ItemToolRequestUserInput>().await;
        assert!(reply.unwrap().answers.is_empty());
    }

    async fn dismissing_a_question_interrupts_the_turn_only_if_it_blocks(world: World) {
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemToolRequestUserInput>::of(&thread);
        for blocking in [false, true] {
            // A real server's questions block in plan mode.
            if blocking && is_real_server() {
                thread.set_mode(dotcraft_wire::ThreadMode::Plan).await.unwrap();
            }
            world.fake.script_fn(move |agent| async move {
                agent.ask_all([Question::new("db", "Which?")], blocking).await;
            });
            let run = thread.run("Go.").start().await.unwrap();

            inbox.next().await.dismiss().await.unwrap();

            let says_so = world.since(Release::V0_9_9);
            let expected = (blocking && says_so).then_some(ErrorKind::TurnCancelled);
            assert_eq!(run.await.err().map(|error| error.kind()), expected);
        }
    }

    async fn a_handler_fills_in_an_mcp_servers_form(world: World) {
        world.fake.script(create_eliciting_turn(&world).await);
        let builder =
            builder().on_elicitation(|_| async { name(ElicitationAction::Accept, "Ada") });

        let result = world.thread_on(builder).await.run("Go.").await.unwrap();

        assert_eq!(result.text(), r#"{"name":"Ada"}"#);
    }

    async fn an_elicitation_is_refused_in_a_form_that_the_server_takes(world: World) {
        world.fake.script_by_default(create_eliciting_turn(&world).await);
        let thread = world.thread_on(builder().mcp_elicitation()).await;
        let refusers = [
            Handlers::new().on_elicitation(|_| async { name(ElicitationAction::Decline, "Ada") }),
            Handlers::new().on_elicitation(|_| async { ElicitationAction::Decline }),
            Handlers::new().on_elicitation(|_| async { Err::<ElicitationAction, _>("no") }),
        ];

        for handlers in refusers {
            thread.client().add_handlers(handlers).unwrap();
            thread.run("Go.").await.unwrap();

            let reply = world.fake.wait_for_reply::<McpServerElicitationRequest>().await.unwrap();
            assert_eq!((reply.action, reply.content), (Some(ElicitationAction::Decline), None));
        }
    }

    async fn an_elicitation_handler_that_would_never_be_called_is_refused(world: World) {
        let handlers = || Handlers::new().on_elicitation(|_| async { ElicitationAction::Accept });
        let undeclared = world.client().await.add_handlers(handlers()).unwrap_err();
        let thread = world.thread_on(builder().mcp_elicitation()).await;
        let per_thread = thread.add_handlers(handlers()).map_err(|error| error.kind());

        assert_eq!(undeclared.kind(), ErrorKind::InvalidInput);
        let names_the_thread = world.since(Release::V0_12_0);
        assert_eq!(per_thread.err(), (!names_the_thread).then_some(ErrorKind::Unsupported));
    }

    async fn an_elicitation_that_no_client_handles_does_not_block_the_turn(world: World) {
        world.fake.script_by_default(create_eliciting_turn(&world).await.say("Done."));
        let thread = world.thread().await;
        let declared = world.onlooker(&thread).await;

        assert_eq!(declared.run("Go.").await.unwrap().text(), "Done.");
        assert_eq!(thread.run("Go.").await.unwrap().text(), "Done.");
    }
}

scenarios! {
    on [v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]

    async fn an_elicitation_answered_elsewhere_is_cancelled(world: World) {
        world.fake.script(create_eliciting_turn(&world).await.hang());
        let thread = world.thread_on(builder().mcp_elicitation()).await;
        let other = world.onlooker(&thread).await;
        let mut ours = Inbox::<McpServerElicitationRequest>::of(&thread);
        let mut theirs = Inbox::<McpServerElicitationRequest>::of(&other);
        thread.run("Go.").start().await.unwrap();
        let elicitation = ours.next().await;

        theirs.next().await.responder.respond(name(ElicitationAction::Accept, "Ada"));

        elicitation.responder.cancelled().await;
    }

    async fn an_onlooker_does_not_decline_an_elicitation_that_names_no_turn(world: World) {
        let unlink = |message: &mut serde_json::Value| message["params"]["turnId"] = json!(null);
        let request = dotcraft_testkit::On::request::<McpServerElicitationRequest>();
        world.fake.script(create_eliciting_turn(&world).await).fault(request.always().edit(unlink));
        let thread = world.thread_on(builder().mcp_elicitation()).await;
        let onlooker = world.onlooker(&thread).await;
        let mut inbox = Inbox::<McpServerElicitationRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();
        let elicitation = inbox.next().await;

        settle(&onlooker).await;
        elicitation.responder.respond(name(ElicitationAction::Accept, "Ada"));

        assert_eq!(run.await.unwrap().text(), r#"{"name":"Ada"}"#);
    }
}
