//! `Delivery::NotSent` is reported only when it is certain.

use std::time::Duration;

use dotcraft_client::{Delivery, ErrorKind};
use dotcraft_testkit::{Gate, On};
use dotcraft_wire::methods::ThreadResume;

use super::cut;

const SECOND: Duration = Duration::from_secs(1);

scenarios! { on [v0_9_memory v0_14_memory ..]
    async fn a_subscription_that_times_out_after_its_request_is_not_reported_as_unsent(world: World) {
        let id = world.thread().await.id().clone();
        let thread = world.client().await.threads().get(id).await.unwrap();
        world.fake.fault(On::request::<ThreadResume>().always().hold(&Gate::new()));

        let error = thread.with_timeout(SECOND).subscribe().await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::Unknown));
    }

    async fn a_call_that_times_out_before_the_reconnection_is_unsent(world: World) {
        let client = world.client().await;
        cut(&world.fake, &client).await;

        let error = client.with_timeout(SECOND).threads().start().await.unwrap_err();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::NotSent));
    }
}
