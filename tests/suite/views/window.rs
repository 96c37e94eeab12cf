//! A view evicts its oldest turns, and loads them again on request.

use dotcraft_wire::methods::ThreadItemsList;

use super::{texts, until};

scenarios! { on [v0_5_memory v0_28_memory]
    async fn a_view_stays_within_its_window_and_loads_evicted_turns_again(world: World) {
        let thread = world.thread_with(0).await;
        let mut view = thread.view().await.unwrap();
        view.set_window(40);

        for number in 0..130 {
            thread.run(number.to_string()).await.unwrap();
            world.converge(&mut view).await;
            assert!(texts(&view).len() <= 40);
        }
        assert!(texts(&view).len() >= 30 && view.has_older());

        while view.load_older().await.unwrap() {}
        thread.run("Last.").await.unwrap();
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 262);

        view.set_window(40);
        assert!(view.changed().await.unwrap().layout);
        assert_eq!(texts(&view).len(), 30);
    }

    async fn a_gap_longer_than_the_window_is_not_read_whole(world: World) {
        let thread = world.thread_with(1).await;
        let mut view = world.view_of(&thread).await;
        view.set_window(40);

        world.while_away(&mut view, async {
            for _ in 0..160 {
                thread.run("Go.").await.unwrap();
            }
        }).await;
        until(&mut view, |view| view.is_connected()).await;

        assert_eq!(texts(&view).len(), 30);
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 2);
        while view.load_older().await.unwrap() {}
        world.converge(&mut view).await;
        assert_eq!(texts(&view).len(), 322);
    }
}
