//! Options, and connections that cannot be made.

use dotcraft_client::wire::methods;

use crate::world::{Outcome, World};

trials! {
    [Unset] {
        every_command_works_with_the_built_in_fake,
        wrong_usage_exits_with_2,
        an_error_names_the_missing_resource,
    }
    [WebSocket] {
        a_wrong_token_is_refused_and_not_shown,
    }
    [Hub] {
        the_hub_is_asked_for_the_workspace,
    }
}

async fn every_command_works_with_the_built_in_fake(world: &World) {
    for (command, expected) in [
        ("--fake run hello", "You said: hello\n"),
        ("run hello --fake", "You said: hello\n"),
        ("threads --fake", "thread_000001"),
        ("--fake history thread_000001", "You said: hello"),
        ("--json --fake models", "\"fake-model\""),
        (
            "--fake set-model thread_000001 --provider fake --model fake-model-mini",
            "fake-model-mini",
        ),
        ("mcp --fake status", "tool echo"),
        ("mcp read sample sample://readme --fake", "A resource"),
        ("--fake mcp call sample echo", "{}"),
        ("--fake call model/list", "\"models\""),
    ] {
        let outcome = world.ctl(&command.split(' ').collect::<Vec<_>>()).await;
        assert!(outcome.ok().contains(expected), "{command}: {outcome:#?}");
    }
}

async fn wrong_usage_exits_with_2(world: &World) {
    for (command, cause) in [
        ("run", "required"),
        ("--fake run hello --stdio nothing", "only one"),
        (
            "--url ws://127.0.0.1:0 threads --workspace .",
            "cannot be used",
        ),
        ("--fake call model/list {", "EOF"),
        ("--fake mcp call sample echo [1]", "expected a map"),
    ] {
        world
            .ctl(&command.split(' ').collect::<Vec<_>>())
            .await
            .expect_failure(2, cause);
    }
}

async fn an_error_names_the_missing_resource(world: &World) {
    world
        .ctl(&["threads"])
        .await
        .expect_failure(1, "no .craft directory");
    std::fs::create_dir(world.directory.path().join(".craft")).unwrap();
    world
        .ctl(&["threads"])
        .await
        .expect_failure(1, "from the Hub");
    world
        .ctl(&["threads", "--stdio", "no-such-server"])
        .await
        .expect_failure(1, "no-such-server");
    world
        .ctl(&["threads", "--workspace", "nowhere"])
        .await
        .expect_failure(1, "nowhere");
    world
        .ctl(&["threads", "--fake", "--record", "nowhere/log"])
        .await
        .expect_failure(1, "nowhere/log");
}

async fn a_wrong_token_is_refused_and_not_shown(world: &World) {
    let child = world
        .command(&["threads"])
        .env("DOTCRAFT_TOKEN", "hunter2")
        .spawn()
        .unwrap();
    let outcome = Outcome::from_child(child).await;
    outcome.expect_failure(1, "the token is missing or wrong; set DOTCRAFT_TOKEN");
    assert!(!outcome.stderr.contains("hunter2"));
}

async fn the_hub_is_asked_for_the_workspace(world: &World) {
    std::fs::create_dir_all(world.directory.path().join("my project/.craft")).unwrap();
    world
        .ctl(&["--workspace", "my project", "run", "go"])
        .await
        .ok();
    assert!(
        world.fake.threads()[0]
            .workspace_path
            .ends_with("my project")
    );
    assert_eq!(
        world.fake.received::<methods::Initialize>()[0]
            .client_info
            .name,
        "dotcraftctl"
    );
}
