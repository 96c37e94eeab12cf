//! Starting a server with `--stdio`.

use std::{path::Path, process::Stdio};

use tokio::process::Command;

use crate::{
    launch::install,
    world::{Outcome, PROGRAM, World},
};

trials! {
    [Stdio] {
        variables_of_a_managed_server_are_not_inherited,
        dotcraft_is_found_in_the_install_directory,
        a_missing_dotcraft_is_reported_with_the_search_path,
        a_server_that_exits_during_startup_is_reported_as_such,
        a_missing_workspace_is_reported_with_its_remedy,
    }
}

async fn list_threads_with_env(world: &World, name: &str, value: &str) -> Outcome {
    let mut command = world.command(&["threads"]);
    Outcome::from_child(command.env(name, value).spawn().unwrap()).await
}

async fn list_threads_with_home(world: &World, home: &Path) -> Outcome {
    let child = Command::new(PROGRAM)
        .args(["--stdio", "dotcraft", "threads"])
        .envs(world.env.clone())
        .envs(["HOME", "USERPROFILE"].map(|name| (name, home)))
        .current_dir(&world.directory)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    Outcome::from_child(child.unwrap()).await
}

async fn variables_of_a_managed_server_are_not_inherited(world: &World) {
    let outcome = list_threads_with_env(world, "DOTCRAFT_MANAGED_APP_SERVER", "1").await;

    outcome.ok();
}

async fn dotcraft_is_found_in_the_install_directory(world: &World) {
    let home = install(".craft/bin");

    list_threads_with_home(world, home.path()).await.ok();
}

async fn a_missing_dotcraft_is_reported_with_the_search_path(world: &World) {
    let outcome = list_threads_with_home(world, world.directory.path()).await;

    let directory = world.directory.path().join(".craft").join("bin");
    let expected = format!("\"dotcraft\" was not found on PATH or in {directory:?}; install");
    outcome.expect_failure(1, &expected);
}

async fn a_server_that_exits_during_startup_is_reported_as_such(world: &World) {
    let outcome = list_threads_with_env(world, "RELAY_ERROR", "invalid config.json").await;

    outcome.expect_failure(1, "exited during startup");
    outcome.expect_failure(1, "invalid config.json");
    assert!(!outcome.stderr.contains("initialize"), "{outcome:?}");
}

async fn a_missing_workspace_is_reported_with_its_remedy(world: &World) {
    let stderr = "DotCraft workspace not found: /srv/demo/.craft";

    let outcome = list_threads_with_env(world, "RELAY_ERROR", stderr).await;

    outcome.expect_failure(1, "has no `.craft` directory; run `dotcraft setup`");
}
