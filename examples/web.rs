//! A chat in the browser. It talks to the fake server, or to the one whose URL you give:
//! `cargo run --example web --features web [ws://127.0.0.1:9100/ws]`

use std::{env, net::Ipv4Addr, time::Duration};

use axum::{
    Json, Router,
    extract::{FromRequestParts, Path, Request, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    middleware::map_request_with_state,
    response::{self, Html, IntoResponse, Response, Sse, sse::Event},
    routing::{get, post},
};
use dotcraft_client::{
    Client, ErrorKind, IfBusy, Prompt,
    view::{Patches, SharedList, SharedView},
    wire::ApprovalDecision::{Accept, Decline},
};
use dotcraft_testkit::{Approval, FakeServer, Turn};
use futures_util::StreamExt;
use serde::Serialize;
use serde_json::json;
use tokio::net::TcpListener;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    // The page has buttons for approvals, but no form for the agent's questions.
    let builder = Client::builder("web");
    let builder = builder.capabilities(|it| it.request_user_input_support = Some(false));
    let fake = create_sample_server();
    let client = match env::args().nth(1) {
        Some(url) => builder.connect(url).await?,
        None => builder.connect_with(fake.connector()).await?,
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let host = listener.local_addr()?.to_string();
    println!("http://{host}/");
    Ok(axum::serve(listener, create_router(client, host).await?).await?)
}

pub(crate) async fn create_router(client: Client, host: String) -> dotcraft_client::Result<Router> {
    let list = client.threads().watch().await?.share();
    // In a frame, another site could trick the user into a click on "Allow".
    let no_frames = [(header::X_FRAME_OPTIONS, "DENY")];
    let stop_turn = async |View(view)| view.interrupt().await.map_err(to_response);
    let load_older = async |View(view)| view.load_older().await.map(Json).map_err(to_response);
    Ok(Router::new()
        .route("/", get((no_frames, Html(include_str!("web.html")))))
        .route("/threads", post(start_thread))
        .route("/threads/events", get(stream_list).with_state(list))
        .route("/threads/{id}/events", get(stream_thread))
        .route("/threads/{id}/messages", post(send_message))
        .route("/threads/{id}/answers", post(answer_approval))
        .route("/threads/{id}/stop", post(stop_turn))
        .route("/threads/{id}/older", post(load_older))
        .layer(map_request_with_state(host, check_site))
        .with_state(client))
}

/// `Origin` names the site that sends a request, and `Host` reveals DNS rebinding.
async fn check_site(State(host): State<String>, request: Request) -> Result<Request, StatusCode> {
    let (headers, origin) = (request.headers(), format!("http://{host}"));
    let is_own_site = headers.get(header::HOST).is_some_and(|it| *it == host)
        && headers.get(header::ORIGIN).is_none_or(|it| *it == origin);
    is_own_site.then_some(request).ok_or(StatusCode::FORBIDDEN)
}

async fn stream_list(State(list): State<SharedList>, headers: HeaderMap) -> impl IntoResponse {
    send_patches(list.patches(get_last_event_id(&headers)))
}

async fn stream_thread(View(view): View, headers: HeaderMap) -> impl IntoResponse {
    send_patches(view.patches(get_last_event_id(&headers)))
}

fn get_last_event_id(headers: &HeaderMap) -> Option<&str> {
    headers.get("last-event-id")?.to_str().ok()
}

fn send_patches<O: Serialize + 'static>(patches: Patches<O>) -> impl IntoResponse + use<O> {
    let events = patches.map(|patch| {
        let patch = patch.map_err(axum::Error::new)?;
        Event::default().id(patch.id.to_string()).json_data(patch)
    });
    Sse::new(events).keep_alive(Default::default())
}

async fn start_thread(State(client): State<Client>) -> response::Result<impl IntoResponse> {
    let thread = client.threads().start().await.map_err(to_response)?;
    Ok(Json(thread.id().clone()))
}

async fn send_message(View(view): View, Json(text): Json<String>) -> response::Result<()> {
    let run = view.thread().run(text).if_busy(IfBusy::Enqueue);
    let run = run.auto_rejoin().start().await.map_err(to_response)?;
    // While the view is open, the run's approvals wait even if every tab is closed.
    tokio::spawn(async move { (run.await, view) });
    Ok(())
}

async fn answer_approval(View(view): View, Json((id, allows)): Json<(String, bool)>) -> StatusCode {
    let decision = if allows { Accept } else { Decline };
    match view.prompt(&id) {
        Some(Prompt::Approval(approval)) if approval.answer(decision) => StatusCode::OK,
        _ => StatusCode::GONE,
    }
}

/// The view of the thread that the path names.
struct View(SharedView);

impl FromRequestParts<Client> for View {
    type Rejection = Response;

    /// A service with several users checks here that the thread is the user's.
    async fn from_request_parts(parts: &mut Parts, client: &Client) -> Result<Self, Response> {
        let id = Path::<String>::from_request_parts(parts, client).await;
        let Path(id) = id.map_err(IntoResponse::into_response)?;
        let view = async { client.threads().get(id).await?.shared_view().await };
        view.await.map(Self).map_err(to_response)
    }
}

fn to_response(error: dotcraft_client::Error) -> Response {
    let status = match error.kind() {
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::InvalidInput => StatusCode::BAD_REQUEST,
        _ if error.is_transient() => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_GATEWAY,
    };
    (status, error.to_string()).into_response()
}

/// A server whose agent searches the code, and then asks to run the tests.
fn create_sample_server() -> FakeServer {
    let stream_words = |turn: Turn, text: &str| {
        let add_word = |turn: Turn, word| turn.pause(Duration::from_millis(120)).stream(word);
        text.split_inclusive(' ').fold(turn, add_word)
    };
    let search = Turn::new().run_tool("grep", json!({ "pattern": "now()" }), "2 matches");
    let reply = "The test reads the clock twice, and fails when a second ends in between. \
        I have fixed that, and would like to run the tests.";
    let tests = Turn::new().run_command("cargo test", "test result: ok. 12 passed; 0 failed");
    let request = stream_words(search, reply).ask_approval(Approval::shell("cargo test"));
    let allowed = stream_words(tests, "All 12 tests pass.");
    let declined = stream_words(Turn::new(), "I will leave the tests to you.");
    let fake = FakeServer::default();
    fake.script_by_default(request.branch(allowed, declined));
    fake
}
