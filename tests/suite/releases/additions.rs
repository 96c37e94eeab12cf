//! What 0.13 and 0.14 add.

use dotcraft_client::{ErrorKind, IfBusy};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    ThreadMcpServerConfig,
    methods::{ThreadResume, TurnStartOrEnqueue},
};

use crate::{
    connection::{cut, restore},
    threads::assert_unsupported,
};

fn server(name: &str) -> ThreadMcpServerConfig {
    ThreadMcpServerConfig::default()
        .with_name(name)
        .with_command("serve")
}

scenarios! { on [v0_23_memory v0_28_memory]
    async fn additional_mcp_servers_go_with_a_start_resume_or_fork_and_a_reconnection(world: World) {
        let threads = world.client().await.threads();
        let started = threads.start().mcp_server(server("a")).await.unwrap();
        let forked = started.fork().mcp_server(server("b")).await.unwrap();
        assert_eq!(world.fake.additional_mcp_servers(started.id()), [server("a")]);
        assert_eq!(world.fake.additional_mcp_servers(forked.id()), [server("b")]);
        drop(forked);
        threads.resume(started.id()).mcp_server(server("c")).await.unwrap();

        cut(&world.fake, started.client()).await;
        restore(&world.fake, started.client()).await;

        let sent = world.fake.received::<ThreadResume>().into_iter().map(|it| it.additional_mcp_servers);
        assert!(sent.eq([Some(vec![server("c")]), Some(vec![server("c")])]));
    }
}

scenarios! { on [v0_14_memory]
    async fn start_or_enqueue_is_not_used_where_it_has_no_message_id(world: World) {
        world.fake.expect::<TurnStartOrEnqueue>().never();

        let run = world.thread().await.run("Go.").if_busy(IfBusy::Enqueue);

        assert_eq!(run.await.unwrap().text(), "You said: Go.");
    }
}

scenarios! { on [v0_28_memory]
    async fn queued_input_that_loses_a_race_waits_and_does_not_join(world: World) {
        let (thread, sent, ends) = (world.thread().await, Gate::new(), Gate::new());
        let rival = world.client().await.threads().resume(thread.id()).await.unwrap();
        world.fake.fault(On::request::<TurnStartOrEnqueue>().hold(&sent));
        let run = tokio::spawn(thread.run("ours").if_busy(IfBusy::Enqueue).start());
        sent.reached().await;
        world.fake.script(Turn::new().wait(&ends));
        rival.run("theirs").start().await.unwrap();

        sent.open();
        let run = run.await.unwrap().unwrap();
        ends.open();

        assert!(run.queued_input().is_some());
        assert_eq!(run.await.unwrap().text(), "You said: ours");
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory]
    async fn additional_mcp_servers_are_not_sent_where_they_would_be_ignored(world: World) {
        let thread = world.thread().await;
        let threads = thread.client().threads();

        assert_unsupported(threads.start().mcp_server(server("a")).await, "MCP servers");
        assert_unsupported(threads.resume(thread.id()).mcp_server(server("a")).await, "MCP servers");
        assert_eq!(thread.fork().mcp_server(server("a")).await.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}
