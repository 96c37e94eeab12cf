//! A fake server, a temporary directory, and the ways for `dotcraftctl` to reach them.

use std::{
    env,
    ffi::OsString,
    fs, io, net,
    path::PathBuf,
    process::{self, Stdio},
    thread,
    time::Duration,
};

use dotcraft_client::transport::Lines;
use dotcraft_testkit::{FakeHub, FakeServer, Release};
use libtest_mimic::Trial;
use serde_json::Value;
use tempfile::TempDir;
use tokio::{
    io::AsyncWriteExt,
    net::TcpListener,
    process::{Child, Command},
};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_dotcraftctl");

/// Fails a test that hangs.
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    /// The test's arguments say where to connect, if anywhere.
    Unset,
    WebSocket,
    Stdio,
    Hub,
}

/// Declares `trials()`, which runs each test on its routes, against both generations.
macro_rules! trials {
    ($($routes:tt { $($test:ident,)+ })+) => {
        pub(crate) fn trials() -> Vec<libtest_mimic::Trial> {
            use $crate::world::Route::*;
            let mut trials = Vec::new();
            $($(for route in $routes {
                let name = concat!(module_path!(), "::", stringify!($test));
                trials.extend($crate::world::create_trials(route, name, $test));
            })+)+
            trials
        }
    };
}

pub(crate) fn create_trials(
    route: Route,
    name: &str,
    test: impl AsyncFn(&World) + Copy + Send + 'static,
) -> impl Iterator<Item = Trial> {
    let releases = [Release::V0_12_0, Release::V0_5_9];
    let count = if route == Route::Unset {
        1
    } else {
        releases.len()
    };
    releases
        .into_iter()
        .take(count)
        .map(move |release| create_trial(route, release, name, test))
}

pub(crate) fn create_trial(
    route: Route,
    release: Release,
    name: &str,
    test: impl AsyncFn(&World) + Send + 'static,
) -> Trial {
    Trial::test(format!("{name}::{route:?}::{release}"), move || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        Ok(runtime.block_on(async {
            let world = World::new(release, route).await;
            tokio::time::timeout(TEST_TIMEOUT, test(&world)).await
        })?)
    })
}

pub(crate) struct World {
    pub(crate) fake: FakeServer,
    pub(crate) route: Route,
    pub(crate) args: Vec<OsString>,
    pub(crate) env: Vec<(&'static str, OsString)>,
    _hub: Option<FakeHub>,
    /// The working directory, and the home.
    pub(crate) directory: TempDir,
}

impl World {
    async fn new(release: Release, route: Route) -> Self {
        let (fake, directory) = (FakeServer::new(release), TempDir::new().unwrap());
        // With this `PATH`, no test can start a real Hub.
        let mut env =
            Vec::from(["HOME", "USERPROFILE", "PATH"].map(|name| (name, directory.path().into())));
        let (mut args, mut hub) = (Vec::new(), None);
        match route {
            Route::Unset => {}
            Route::WebSocket => {
                let listener = fake.listen_on("127.0.0.1:0", Some("sesame")).await.unwrap();
                args = vec!["--url".into(), listener.url().into()];
                env.push(("DOTCRAFT_TOKEN", "sesame\r\n".into()));
            }
            Route::Stdio => {
                let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
                args = vec!["--stdio".into(), env::current_exe().unwrap().into()];
                env.push((
                    "RELAY_TO",
                    listener.local_addr().unwrap().to_string().into(),
                ));
                let fake = fake.clone();
                tokio::spawn(async move {
                    while let Ok((socket, _)) = listener.accept().await {
                        socket.set_nodelay(true).unwrap();
                        let (reader, writer) = socket.into_split();
                        tokio::spawn(fake.serve(Lines::new(reader, writer)));
                    }
                });
            }
            Route::Hub => hub = Some(FakeHub::start(directory.path(), &fake).await.unwrap()),
        }
        Self {
            fake,
            route,
            args,
            env,
            _hub: hub,
            directory,
        }
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(&self.args).args(args).envs(self.env.clone());
        command.current_dir(&self.directory).kill_on_drop(true);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn spawn(&self, args: &[&str]) -> Child {
        self.command(args).spawn().unwrap()
    }

    pub(crate) async fn ctl(&self, args: &[&str]) -> Outcome {
        Outcome::from_child(self.spawn(args)).await
    }

    pub(crate) async fn ctl_with_stdin(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.spawn(args);
        child
            .stdin
            .take()
            .unwrap()
            .write_all(stdin.as_ref())
            .await
            .unwrap();
        Outcome::from_child(child).await
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.directory.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.directory.path().join(name)).unwrap()
    }
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) async fn from_child(child: Child) -> Self {
        let output = child.wait_with_output().await.unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self {
            code: output.status.code(),
            stdout,
            stderr,
        }
    }

    /// The stdout of a success.
    #[track_caller]
    pub(crate) fn ok(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:#?}");
        &self.stdout
    }

    /// The stdout of a failure that names `cause` once.
    #[track_caller]
    pub(crate) fn expect_failure(&self, code: i32, cause: &str) -> &str {
        assert_eq!(
            (self.code, self.stderr.matches(cause).count()),
            (Some(code), 1),
            "{self:#?}"
        );
        &self.stdout
    }
}

pub(crate) fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// What the test binary does as a spawned server: it joins its stdio to the test's fake. With
/// `RELAY_IGNORES_EOF` it ignores the end of its input, and must be killed.
///
/// With `RELAY_ERROR` it prints that text and exits, as it does with a variable of a Hub's server.
pub(crate) fn relay() {
    let managed = env::vars().find(|(name, _)| name.starts_with("DOTCRAFT_MANAGED_"));
    if let Some(error) = env::var("RELAY_ERROR").ok().or(managed.map(|it| it.0)) {
        eprintln!("{error}");
        process::exit(1);
    }
    let mut socket = net::TcpStream::connect(env::var("RELAY_TO").unwrap()).unwrap();
    socket.set_nodelay(true).unwrap();
    let mut reader = socket.try_clone().unwrap();
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut socket);
        if env::var_os("RELAY_IGNORES_EOF").is_none() {
            process::exit(0);
        }
    });
    let _ = io::copy(&mut reader, &mut io::stdout());
}
