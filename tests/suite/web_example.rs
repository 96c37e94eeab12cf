//! The routes of the `web` example.

#[expect(dead_code, reason = "the example has its own `main`")]
#[path = "../../examples/web.rs"]
mod web;

use std::time::Duration;

use axum::{
    Router,
    body::{Body, BodyDataStream, to_bytes},
    http::{Request, StatusCode, request::Builder},
    response::Response,
};
use dotcraft_testkit::{Approval, Gate, ThreadSeed, Turn};
use dotcraft_wire::methods::{ThreadStart, TurnStart};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::time::sleep;
use tower::ServiceExt;

use crate::world::World;

/// Nothing listens here: requests go straight to the router.
const HOST: &str = "127.0.0.1:4000";

struct Service(Router);

impl Service {
    async fn start(world: &World) -> Self {
        let router = web::create_router(world.client().await, HOST.to_owned());
        Self(router.await.unwrap())
    }

    async fn send(&self, request: Builder, body: Value) -> Response {
        let request = request.header("content-type", "application/json");
        let request = request.body(Body::from(body.to_string())).unwrap();
        self.0.clone().oneshot(request).await.unwrap()
    }

    async fn post(&self, path: &str, body: Value) -> Response {
        let request = Request::post(path).header("host", HOST);
        self.send(request.header("origin", format!("http://{HOST}")), body)
            .await
    }

    /// Returns the path of the new thread.
    async fn start_thread(&self) -> String {
        let body = self.post("/threads", Value::Null).await.into_body();
        let id: String = serde_json::from_slice(&to_bytes(body, 1000).await.unwrap()).unwrap();
        format!("/threads/{id}")
    }

    async fn send_message(&self, path: &str, text: &str) {
        let response = self.post(&format!("{path}/messages"), json!(text)).await;
        assert_eq!(response.status(), StatusCode::OK);
    }

    async fn open_events(&self, path: &str, last_id: Option<&str>) -> Events {
        let mut request = Request::get(format!("{path}/events")).header("host", HOST);
        if let Some(last_id) = last_id {
            request = request.header("last-event-id", last_id);
        }
        let response = self.send(request, Value::Null).await;
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events {
            frames: response.into_body().into_data_stream(),
            last_id: String::new(),
        }
    }
}

struct Events {
    frames: BodyDataStream,
    last_id: String,
}

impl Events {
    /// Skips keep-alive comments.
    async fn read_patch(&mut self) -> Value {
        loop {
            let frame = self.frames.next().await.unwrap().unwrap();
            let event = str::from_utf8(&frame).unwrap();
            let get_field = |name| event.lines().find_map(|line| line.strip_prefix(name));
            if let Some(data) = get_field("data: ") {
                self.last_id = get_field("id: ").unwrap().to_owned();
                return serde_json::from_str(data).unwrap();
            }
        }
    }

    /// Returns the first operation whose JSON contains `text`.
    async fn read_until(&mut self, text: &str) -> Value {
        loop {
            let patch = self.read_patch().await;
            let mut operations = patch["operations"].as_array().unwrap().iter();
            if let Some(operation) = operations.find(|it| it.to_string().contains(text)) {
                return operation.clone();
            }
        }
    }
}

scenarios! { on [v0_5_memory v0_28_memory]
    async fn two_tabs_stream_a_reply_and_one_resumes_with_only_the_new_text(world: World) {
        let service = Service::start(&world).await;
        let path = service.start_thread().await;
        let (mut first, mut second) = (service.open_events(&path, None).await, service.open_events(&path, None).await);
        let gate = Gate::new();
        world.fake.script(Turn::new().stream("One ").wait(&gate).stream("two.\n\n").hang());

        service.send_message(&path, "Count.").await;
        sleep(Duration::from_secs(1)).await;
        first.read_until("One ").await;
        gate.open();
        second.read_until("two.").await;

        let patch = service.open_events(&path, Some(&first.last_id)).await.read_patch().await;
        let [operation] = &patch["operations"].as_array().unwrap()[..] else { panic!("{patch}") };
        assert_eq!((&patch["isSnapshot"], &operation["text"]), (&json!(false), &json!("two.\n\n")));
        let patch = service.open_events(&path, Some("stale")).await.read_patch().await;
        assert!(patch["isSnapshot"] == true && patch.to_string().contains("One two."), "{patch}");
    }

    async fn an_approval_waits_without_any_tab_and_is_answered_once(world: World) {
        let service = Service::start(&world).await;
        let path = service.start_thread().await;
        let turn = Turn::new().ask_approval(Approval::shell("make"));
        world.fake.script(turn.branch(Turn::new().say("Built."), Turn::new().say("Refused.")));
        service.send_message(&path, "Build.").await;
        sleep(Duration::from_secs(60)).await;

        let mut events = service.open_events(&path, None).await;
        let prompt = events.read_until("addPrompt").await;

        let (answers_path, answer) = (format!("{path}/answers"), json!([prompt["promptId"], true]));
        for expected in [StatusCode::OK, StatusCode::GONE] {
            assert_eq!(service.post(&answers_path, answer.clone()).await.status(), expected);
        }
        events.read_until("Built.").await;
    }

    async fn the_list_shows_a_running_turn_which_the_stop_route_cancels(world: World) {
        let service = Service::start(&world).await;
        let mut list = service.open_events("/threads", None).await;
        let path = service.start_thread().await;
        let mut events = service.open_events(&path, None).await;
        world.fake.script(Turn::new().hang());

        service.send_message(&path, "Go.").await;
        let operation = list.read_until(r#""activity":"working""#).await;
        service.post(&format!("{path}/stop"), Value::Null).await;

        assert!(path.ends_with(operation["thread"]["id"].as_str().unwrap()));
        events.read_until(r#""status":"cancelled""#).await;
    }

    async fn older_items_arrive_on_the_stream(world: World) {
        let add_turn = |seed: ThreadSeed, number| seed.turn(format!("Q{number}."), "A");
        let path = format!("/threads/{}", world.fake.seed((0..60).fold(ThreadSeed::new("ann"), add_turn)).await);
        let service = Service::start(&world).await;
        let mut events = service.open_events(&path, None).await;
        assert!(!events.read_patch().await.to_string().contains("Q0."));

        service.post(&format!("{path}/older"), Value::Null).await;

        assert_eq!(events.read_until("Q0.").await["op"], "putItem");
    }

    async fn another_site_can_neither_post_nor_frame_the_page(world: World) {
        let service = Service::start(&world).await;
        let path = format!("{}/messages", service.start_thread().await);
        let requests = [
            Request::post(&path).header("host", HOST).header("origin", "http://127.0.0.1:4001"),
            Request::post("/threads").header("host", HOST).header("origin", "null"),
            Request::post(&path).header("host", "127.0.0.2:4000"),
            Request::get("/threads/events").header("host", "127.0.0.2:4000"),
        ];

        for request in requests {
            assert_eq!(service.send(request, json!("Go.")).await.status(), StatusCode::FORBIDDEN);
        }

        assert_eq!((world.fake.received::<ThreadStart>().len(), world.fake.received::<TurnStart>().len()), (1, 0));
        let page = service.send(Request::get("/").header("host", HOST), Value::Null).await;
        assert_eq!(page.headers()["x-frame-options"], "DENY");
    }

    async fn an_unknown_thread_or_decision_is_a_client_error(world: World) {
        let service = Service::start(&world).await;
        let path = service.start_thread().await;

        let unknown_thread = service.post("/threads/unknown/messages", json!("Go.")).await;
        let unknown_decision = service.post(&format!("{path}/answers"), json!(["1", "maybe"])).await;

        assert_eq!(unknown_thread.status(), StatusCode::NOT_FOUND);
        assert_eq!(unknown_decision.status(), StatusCode::UNPROCESSABLE_ENTITY);
    }
}
