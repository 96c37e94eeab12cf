//! Layers that rebuild, delay or repeat requests, or that panic.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use dotcraft_client::{
    Client, ClientBuilder, Delivery, ErrorKind, Namespace, RequestService, Thread,
    transport::{Request, Response},
};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::methods::{TurnInterrupt, TurnStart};
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};
use tower::{BoxError, ServiceExt, layer::layer_fn, service_fn, util::MapRequestLayer};

use super::lookup_tool;
use crate::world::{World, builder};

const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(3600);

type Outcome = Result<Response, BoxError>;

/// A builder with one layer, which passes each request to `handle` with the inner service.
fn build_with_layer<F>(
    handle: impl Fn(RequestService, Request) -> F + Clone + Send + Sync + 'static,
) -> ClientBuilder
where
    F: Future<Output = Outcome> + Send + 'static,
{
    builder().layer(layer_fn(move |inner: RequestService| {
        let handle = handle.clone();
        service_fn(move |request| handle(inner.clone(), request))
    }))
}

async fn connect(world: &World, builder: ClientBuilder) -> Client {
    world.allow_field("traceparent");
    world.connect(builder).await
}

fn parse_params(request: &Request) -> Value {
    serde_json::from_str(request.params().get()).unwrap()
}

/// Builds a new request, without the extensions of `request` and with an added unique field.
fn rebuild(request: &Request) -> Request {
    static SEQUENCE: AtomicU64 = AtomicU64::new(0);
    let mut params = parse_params(request);
    params["traceparent"] = json!(SEQUENCE.fetch_add(1, Relaxed).to_string());
    Request::new(request.method().to_owned(), &params).unwrap()
}

/// Delays the requests of the user `slow`, so that later requests overtake them.
async fn rebuild_and_delay(inner: RequestService, request: Request) -> Outcome {
    if parse_params(&request)["identity"]["userId"] == "slow" {
        sleep(SECOND).await;
    }
    inner.oneshot(rebuild(&request)).await
}

fn get_user_id(thread: &Thread) -> String {
    thread.snapshot().user_id.clone().unwrap()
}

async fn assert_each_user_gets_their_thread(client: Client) {
    let start = |user| client.threads().start().user_id(user);

    let (slow, fast) = tokio::try_join!(start("slow"), start("fast")).unwrap();

    assert_eq!([&slow, &fast].map(get_user_id), ["slow", "fast"]);
    assert_eq!(slow.run("hi").await.unwrap().text(), "You said: hi");
}

/// Returns a builder whose layer panics on the first `method`, before or after it is sent.
fn build_with_panic(method: &'static str, after_sending: bool) -> ClientBuilder {
    let is_armed = Arc::new(AtomicBool::new(true));
    build_with_layer(move |inner, request| {
        let panics = request.method() == method && is_armed.swap(false, Relaxed);
        async move {
            if !panics {
                return inner.oneshot(request).await;
            }
            if after_sending {
                let _ = timeout(SECOND, inner.oneshot(request)).await;
            }
            panic!("a bug in the layer");
        }
    })
}

scenarios! { on [v0_9_memory v0_14_memory ..]
    async fn concurrent_starts_through_a_rebuilding_layer_get_their_own_threads(world: World) {
        let client = connect(&world, build_with_layer(rebuild_and_delay)).await;

        assert_each_user_gets_their_thread(client).await;
    }

    async fn a_layer_can_rebuild_requests_in_a_task_of_its_own(world: World) {
        let builder = build_with_layer(|inner, request| async {
            tokio::spawn(rebuild_and_delay(inner, request)).await?
        });

        assert_each_user_gets_their_thread(connect(&world, builder).await).await;
    }

    async fn a_thread_that_a_layer_starts_for_itself_is_not_given_to_the_caller(world: World) {
        let builder = build_with_layer(|inner, request| async move {
            if request.method() == "thread/start" {
                let mut params = parse_params(&request);
                params["identity"]["userId"] = json!("audit");
                inner.clone().oneshot(Request::new("thread/start", &params)?).await?;
            }
            rebuild_and_delay(inner, request).await
        });

        assert_each_user_gets_their_thread(connect(&world, builder).await).await;
    }

    async fn with_params_keeps_the_identity_and_the_extensions(world: World) {
        #[derive(Clone)]
        struct Tenant(&'static str);
        let outer = build_with_layer(|inner, mut request| {
            request.extensions_mut().insert(Tenant("acme"));
            let mut params = parse_params(&request);
            params["traceparent"] = json!("1");
            inner.oneshot(request.with_params(&params).unwrap())
        });
        let builder = outer.layer(MapRequestLayer::new(|request: Request| {
            assert_eq!(request.extensions().get::<Tenant>().unwrap().0, "acme");
            request
        }));

        assert_each_user_gets_their_thread(connect(&world, builder).await).await;
    }

    async fn tools_work_through_a_layer_that_sorts_the_members_of_params(world: World) {
        let client = connect(&world, build_with_layer(rebuild_and_delay)).await;
        let namespace = Namespace::new("notes", "Notes.").tool(lookup_tool());
        world.fake.script(Turn::new().call_tool("lookup", json!({})).say_answer());

        client.threads().start().namespace(namespace).await.unwrap();
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();

        assert_eq!(thread.run("Go.").await.unwrap().text(), "found");
    }

    async fn a_layer_that_rebuilds_each_retry_sends_input_once(world: World) {
        let builder = build_with_layer(|inner, request| async move {
            match timeout(SECOND, inner.clone().oneshot(rebuild(&request))).await {
                Ok(outcome) => outcome,
                Err(_) => inner.oneshot(rebuild(&request)).await,
            }
        });
        let thread = connect(&world, builder).await.threads().start().await.unwrap();
        let gate = Gate::new();
        world.fake.fault(On::request::<TurnStart>().hold(&gate));

        let (result, ()) = tokio::join!(thread.run("hi"), async {
            sleep(2 * SECOND).await;
            gate.open();
        });

        assert_eq!(result.unwrap().text(), "You said: hi");
        assert_eq!(world.fake.received::<TurnStart>().len(), 1);
    }

    async fn a_request_whose_identity_is_lost_is_refused_unsent(world: World) {
        // One worker for all calls rebuilds the requests, so nothing links them to their callers.
        let layer = layer_fn(|inner: RequestService| {
            let (queue, mut jobs) = mpsc::unbounded_channel::<(Request, oneshot::Sender<_>)>();
            tokio::spawn(async move {
                while let Some((request, reply)) = jobs.recv().await {
                    let is_input = request.method() == "turn/start";
                    let request = if is_input { rebuild(&request) } else { request };
                    let _ = reply.send(inner.clone().oneshot(request).await);
                }
            });
            service_fn(move |request| {
                let (reply, outcome) = oneshot::channel::<Outcome>();
                queue.send((request, reply)).unwrap();
                async { outcome.await? }
            })
        });
        let thread = connect(&world, builder().layer(layer)).await.threads().start().await.unwrap();

        let error = thread.run("hi").await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Middleware, Delivery::NotSent));
        assert!(format!("{error:#}").contains("with_params"), "{error:#}");
        assert_eq!(world.fake.received::<TurnStart>(), []);
    }

    async fn a_panic_before_sending_fails_that_run_only(world: World) {
        let client = world.connect(build_with_panic("turn/start", false)).await;
        let thread = client.threads().start().await.unwrap();

        let error = timeout(HOUR, thread.run("first")).await.unwrap().unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Middleware, Delivery::NotSent));
        assert!(format!("{error:#}").contains("a bug in the layer"), "{error:#}");
        assert_eq!(thread.run("second").await.unwrap().text(), "You said: second");
    }

    async fn a_stop_reaches_a_turn_whose_layer_panicked_after_sending(world: World) {
        let client = world.connect(build_with_panic("turn/start", true)).await;
        let (thread, gate) = (client.threads().start().await.unwrap(), Gate::new());
        world.fake.script(Turn::new().hang()).fault(On::request::<TurnStart>().hold(&gate));

        let error = thread.run("first").timeout(5 * SECOND).await.unwrap_err();
        gate.open();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::Middleware, Delivery::Unknown));
        world.fake.wait_for::<TurnInterrupt>().await;
    }

    async fn a_panic_in_a_plain_call_or_while_building_a_layer_is_an_error(world: World) {
        let client = world.connect(build_with_panic("model/list", false)).await;
        let broken = layer_fn(|_: RequestService| -> RequestService { panic!("a bug") });

        let call = client.models().list().await;
        let connection = builder().layer(broken).connect_with(world.fake.frontend().connector()).await;

        assert_eq!(call.unwrap_err().kind(), ErrorKind::Middleware);
        assert_eq!(connection.unwrap_err().kind(), ErrorKind::Middleware);
        client.models().list().await.unwrap();
    }
}
