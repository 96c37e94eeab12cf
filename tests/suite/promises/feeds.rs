//! A feed is opened and closed even if a layer rejects the first attempts.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::SeqCst},
};

use dotcraft_client::{ClientBuilder, RequestService, transport::Request};
use dotcraft_wire::methods::ThreadResume;
use tokio::time::sleep;
use tower::{BoxError, ServiceExt, layer::layer_fn, service_fn};

use super::HOUR;
use crate::{connection::lookup_tool, world::builder};

/// A client whose layer fails the first 20 requests of `method`.
fn build_rejecting_client(method: &'static str) -> ClientBuilder {
    let attempt_count = Arc::new(AtomicU32::new(0));
    builder().layer(layer_fn(move |inner: RequestService| {
        let attempt_count = attempt_count.clone();
        service_fn(move |request: Request| {
            let is_rejected = request.method() == method && attempt_count.fetch_add(1, SeqCst) < 20;
            let inner = inner.clone();
            async move {
                if is_rejected {
                    return Err(BoxError::from("the layer is overloaded"));
                }
                inner.oneshot(request).await
            }
        })
    }))
}

scenarios! { on [v0_5_memory v0_12_memory v0_28_memory]
    async fn an_unsubscribe_is_retried_until_it_is_sent(world: World) {
        let client = world.connect(build_rejecting_client("thread/unsubscribe")).await;
        let id = client.threads().start().await.unwrap().id().clone();

        sleep(HOUR).await;

        assert_eq!(world.fake.feed_count(&id), 0);
    }

    async fn the_resume_after_a_reconnection_is_retried_until_it_is_sent(world: World) {
        let client = world.connect(build_rejecting_client("thread/resume")).await;
        let thread = client.threads().start().tool(lookup_tool()).await.unwrap();

        world.fake.disconnect_all();
        sleep(HOUR).await;

        assert_eq!(world.fake.received::<ThreadResume>().len(), 1);
        assert_eq!(world.fake.bound_tools(thread.id()).len(), 1);
    }
}
