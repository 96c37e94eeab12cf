//! Streams of notifications across reconnections.

use dotcraft_wire::methods::ThreadRenamed;

use super::{cut, restore};

scenarios! { on [v0_9_memory v0_14_memory ..]
    async fn a_stream_reports_a_gap_at_each_reconnection_and_continues(world: World) {
        let thread = world.thread().await;
        let mut renames = thread.client().notifications::<ThreadRenamed>();

        thread.rename("before").await.unwrap();
        cut(&world.fake, thread.client()).await;
        restore(&world.fake, thread.client()).await;
        thread.rename("after").await.unwrap();

        let mut next = async || renames.try_next().await.map(|it| it.unwrap().display_name);
        assert_eq!(next().await.unwrap().unwrap(), "before");
        assert_eq!(next().await.unwrap_err().code(), "gap");
        assert_eq!(next().await.unwrap().unwrap(), "after");
    }
}
