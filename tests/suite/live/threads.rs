//! A thread's life, its place in lists, and its queue.

use dotcraft_client::release::Generation;
use std::collections::BTreeSet;

use dotcraft_client::{ErrorKind, Pages, ThreadEvent};
use dotcraft_wire::{ErrorCode, Notification, ThreadId, ThreadStatus, methods::ThreadList};

use super::CONTEXT;
use crate::threads::{assert_unsupported, texts};

async fn listed(list: Pages<ThreadList>) -> Vec<ThreadId> {
    let rows = list.all().await.unwrap();
    rows.into_iter().map(|row| row.id).collect()
}

cases! {
    async fn a_started_thread_is_read_and_resumed_by_another_connection(server: Server) {
        let thread = server.own(server.start().name("发布 notes").await.unwrap());
        let threads = server.observer.threads();

        let read = threads.read(thread.id()).await.unwrap();
        let resumed = threads.resume(thread.id()).await.unwrap();

        for header in [&read, &thread.snapshot(), &resumed.snapshot()] {
            assert_eq!(&header.id, thread.id());
            assert_eq!(header.display_name.as_deref(), Some("发布 notes"));
            assert_eq!(header.user_id.as_ref(), Some(&server.user));
            assert_eq!(header.status, ThreadStatus::Active);
        }
    }

    async fn a_new_thread_has_no_history_and_a_bad_cursor_is_refused(server: Server) {
        let thread = server.thread().await;

        assert_eq!(thread.turns().all().await.unwrap(), []);
        assert_eq!(thread.items().ascending().all().await.unwrap(), []);
        let error = thread.items().cursor("garbage").page().await.unwrap_err();
        assert_eq!(error.server_error().unwrap().code, ErrorCode::INVALID_PARAMS);
    }

    async fn a_list_is_read_whole_or_by_page_and_keeps_contexts_apart(server: Server) {
        let mut ids = BTreeSet::new();
        for _ in 0..3 {
            ids.insert(server.thread().await.id().clone());
        }
        let in_room = server.own(server.start().channel_context(CONTEXT).await.unwrap());

        let whole = listed(server.list()).await;
        let first = server.list().limit(2).page().await.unwrap();
        let rest = server.list().cursor(first.next_cursor.unwrap()).page().await.unwrap();

        assert_eq!(BTreeSet::from_iter(whole.clone()), ids);
        assert_eq!(listed(server.list().limit(2)).await, whole);
        assert_eq!((first.data.len(), rest.data.len(), rest.next_cursor), (2, 1, None));
        assert_eq!(listed(server.list().channel_context(CONTEXT)).await, [in_room.id().clone()]);
    }

    async fn get_or_create_reuses_an_active_thread_and_not_an_archived_one(server: Server) {
        let open = async || {
            let thread = server.client.threads().get_or_create().user_id(&server.user);
            server.own(thread.await.unwrap())
        };

        let (first, second) = tokio::join!(open(), open());
        assert_eq!(first.id(), second.id());

        first.archive().await.unwrap();
        assert_ne!(open().await.id(), first.id());
    }

    async fn a_rename_shows_in_the_snapshot_and_after_a_refresh_elsewhere(server: Server) {
        let thread = server.thread().await;
        let elsewhere = server.observer.threads().get(thread.id()).await.unwrap();

        thread.rename("Renamed").await.unwrap();

        assert_eq!(thread.snapshot().display_name.as_deref(), Some("Renamed"));
        assert_eq!(elsewhere.refresh().await.unwrap().display_name.as_deref(), Some("Renamed"));
        assert_eq!(elsewhere.snapshot().display_name.as_deref(), Some("Renamed"));
    }

    async fn a_subscription_hears_what_another_connection_does(server: Server) {
        let thread = server.thread().await;
        let mut events = thread.subscribe().await.unwrap();

        let elsewhere = server.observer.threads().get(thread.id()).await.unwrap();
        elsewhere.rename("Renamed").await.unwrap();

        while !matches!(
            events.try_next().await.unwrap().unwrap(),
            ThreadEvent::Notification(Notification::ThreadRenamed(_))
        ) {}
        assert_eq!(thread.snapshot().display_name.as_deref(), Some("Renamed"));
    }

    async fn an_archived_thread_is_hidden_until_it_is_unarchived(server: Server) {
        let thread = server.thread().await;
        let (id, threads) = (thread.id().clone(), server.observer.threads());

        thread.archive().await.unwrap();
        assert_eq!(thread.snapshot().status, ThreadStatus::Archived);
        assert!(listed(server.list()).await.is_empty());
        assert!(listed(server.list().include_archived()).await.contains(&id));
        let error = threads.resume(&id).await.unwrap_err();
        assert_eq!(error.server_error().unwrap().code, ErrorCode::THREAD_NOT_ACTIVE);

        threads.get(&id).await.unwrap().unarchive().await.unwrap();
        assert_eq!(threads.resume(&id).await.unwrap().snapshot().status, ThreadStatus::Active);
        assert_eq!(listed(server.list()).await, [id]);
    }

    async fn a_deleted_thread_is_not_found(server: Server) {
        let thread = server.thread().await;
        let threads = server.observer.threads();

        thread.delete().await.unwrap();

        assert_eq!(threads.read(thread.id()).await.unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(threads.resume(thread.id()).await.unwrap_err().kind(), ErrorKind::NotFound);
        assert!(listed(server.list().include_archived()).await.is_empty());
    }

    async fn a_fork_is_a_thread_of_its_own(server: Server) {
        let thread = server.thread().await;

        let fork = server.own(thread.fork().name("Copy").await.unwrap());

        assert_ne!(fork.id(), thread.id());
        assert_eq!(fork.snapshot().forked_from_id.as_ref(), Some(thread.id()));
        assert_eq!(fork.snapshot().display_name.as_deref(), Some("Copy"));
        assert_ne!(thread.refresh().await.unwrap().display_name.as_deref(), Some("Copy"));
    }

    async fn an_ephemeral_thread_has_no_history_or_is_refused(server: Server) {
        let started = server.start().ephemeral().await;

        // Some of the releases that subscribe honour it, and all of those that attach.
        if started.is_err() && server.client.generation() == Generation::Subscribe {
            return assert_unsupported(started, "ephemeral");
        }
        let thread = server.own(started.unwrap());
        assert!(thread.snapshot().ephemeral);
        assert_eq!(thread.turns().all().await.unwrap_err().kind(), ErrorKind::Unsupported);
    }

    async fn the_queue_of_an_idle_thread_is_reordered_and_emptied(server: Server) {
        let thread = server.thread().await;
        let queue = thread.queue();
        let first = thread.enqueue("first").await.unwrap().id;
        let second = thread.enqueue("second").await.unwrap().id;

        assert_eq!(texts(queue.list().await), ["first", "second"]);
        assert_eq!(texts(queue.reorder([&second, &first]).await), ["second", "first"]);
        assert_eq!(texts(queue.remove(&second).await), ["first"]);
        assert_eq!(queue.remove(&first).await.unwrap(), []);
        assert_eq!(thread.turns().all().await.unwrap(), []);
    }
}
