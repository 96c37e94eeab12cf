//! Starting the Hub, which the test binary emulates under the name `dotcraft`.

use std::{env, fs, path, process};

use dotcraft_testkit::{FakeHub, FakeServer, Release};
use tempfile::TempDir;
use tokio::{
    io::{self, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};

use crate::world::{Outcome, World};

/// The variable with the address to which a Hub connects. It runs until that side disconnects.
pub(crate) const REPORT_TO: &str = "HUB_REPORTS_TO";

trials! {
    [Unset] {
        a_started_hub_outlives_the_program_and_holds_none_of_its_pipes,
        a_hub_that_exits_is_reported_with_its_log,
        a_hub_that_is_not_installed_is_reported,
        the_hub_is_started_from_the_install_directory,
    }
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn emulate_hub() {
    let Ok(mut test) = TcpStream::connect(env::var(REPORT_TO).unwrap()).await else {
        eprintln!("nobody to report to");
        process::exit(3);
    };
    let fake = FakeServer::new(Release::default());
    fake.standalone();
    let home = env::home_dir().unwrap();
    let _hub = FakeHub::start(home, &fake).await.unwrap();
    let _ = io::copy(&mut test, &mut io::sink()).await;
}

/// Creates a home directory with the test binary as `dotcraft` in its subdirectory `bin_directory`.
pub(crate) fn install(bin_directory: &str) -> TempDir {
    // A link needs the same file system. A copy could not be run while a fork had it open.
    let home = TempDir::new_in(path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap()).unwrap();
    let bin_directory = home.path().join(bin_directory);
    fs::create_dir_all(&bin_directory).unwrap();
    let program = bin_directory.join(format!("dotcraft{}", env::consts::EXE_SUFFIX));
    fs::hard_link(env::current_exe().unwrap(), program).unwrap();
    home
}

/// Returns when the program has exited and its output has ended.
async fn run(world: &World, path: &TempDir, report_to: &str) -> Outcome {
    fs::create_dir_all(world.directory.path().join(".craft")).unwrap();
    let mut command = world.command(&["run", "go"]);
    command.env("PATH", path.path()).env(REPORT_TO, report_to);
    Outcome::from_child(command.spawn().unwrap()).await
}

async fn a_started_hub_outlives_the_program_and_holds_none_of_its_pipes(world: &World) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (path, address) = (install(""), listener.local_addr().unwrap().to_string());

    assert_eq!(run(world, &path, &address).await.ok(), "You said: go\n");

    // This one has no `dotcraft` to start.
    assert_eq!(world.ctl(&["run", "on"]).await.ok(), "You said: on\n");
    let (mut hub, _) = listener.accept().await.unwrap();
    hub.shutdown().await.unwrap();
    let _ = io::copy(&mut hub, &mut io::sink()).await;
}

async fn a_hub_that_exits_is_reported_with_its_log(world: &World) {
    let outcome = run(world, &install(""), "").await;

    outcome.expect_failure(1, "nobody to report to");
    outcome.expect_failure(1, ": 3");
}

async fn a_hub_that_is_not_installed_is_reported(world: &World) {
    let outcome = run(world, &world.directory, "").await;

    outcome.expect_failure(1, "install DotCraft");
    outcome.expect_failure(1, "on PATH or in");
}

async fn the_hub_is_started_from_the_install_directory(world: &World) {
    let home = install(".craft/bin");
    let mut command = world.command(&["hub", "restart"]);
    command.envs(["HOME", "USERPROFILE"].map(|name| (name, home.path())));
    fs::create_dir(world.directory.path().join(".craft")).unwrap();

    let outcome = Outcome::from_child(command.env(REPORT_TO, "").spawn().unwrap()).await;

    outcome.expect_failure(1, "nobody to report to");
}
