//! Against mock Hubs on loopback, each with a temporary home.

use std::{
    assert_matches, fs,
    path::{Path, PathBuf},
    process,
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
};

use super::{Endpoint, Hub, HubError, launch, lock::Lock};

const HUB_TOKEN: &str = "hub-s3cret";
const SERVER_URL: &str = "ws://127.0.0.1:9100/ws?token=server-s3cret";
/// Above the largest process id of any system.
const DEAD_PID: u32 = i32::MAX as u32;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        fs::create_dir_all(home.path().join(".craft/hub")).unwrap();
        Self(home)
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn lock(&self, content: impl AsRef<[u8]>) {
        fs::write(self.path(".craft/hub/hub.lock"), content).unwrap();
    }

    /// Fails with `NotInstalled` if it tries to start a Hub.
    fn hub(&self) -> Hub {
        let missing = self.path("no-such-dotcraft");
        Hub::new().home(self.0.path()).executable(missing)
    }
}

fn lock(pid: u32, url: &str, token: &str) -> String {
    json!({ "pid": pid, "apiBaseUrl": url, "token": token, "version": "0.12.0" }).to_string()
}

async fn ensure(hub: &Hub) -> Result<Endpoint, HubError> {
    hub.ensure(Path::new("project"), "my-app", "1.2").await
}

fn assert_no_token(error: &HubError) {
    let shown = format!("{error} {error:?}");
    assert!(!shown.contains("s3cret"), "{shown}");
}

struct MockHub {
    url: String,
    /// The head, in lower case, and the body of each request.
    requests: Arc<Mutex<Vec<(String, String)>>>,
}

impl MockHub {
    /// Answers each request with the status and body that `answer` gives for its head.
    async fn raw(mut answer: impl FnMut(&str) -> (u16, String) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (seen, elsewhere) = (requests.clone(), format!("{url}/elsewhere"));
        tokio::spawn(async move {
            loop {
                let mut stream = BufReader::new(listener.accept().await.unwrap().0);
                let mut head = String::new();
                while stream.read_line(&mut head).await.unwrap() > "\r\n".len() {}
                let head = head.to_lowercase();
                let length = head
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                let mut body = String::new();
                let mut rest = (&mut stream).take(length.unwrap_or(0));
                rest.read_to_string(&mut body).await.unwrap();

                let (status, answer) = answer(&head);
                seen.lock().push((head, body));
                // Chunked, as the real Hub's web server answers.
                let response = format!(
                    "HTTP/1.1 {status} X\r\nLocation: {elsewhere}\r\n\
                     Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{answer}\r\n0\r\n\r\n",
                    answer.len(),
                );
                let _ = stream.write_all(response.as_bytes()).await;
            }
        });
        Self { url, requests }
    }

    async fn answering(status: u16, body: String) -> Self {
        Self::raw(move |head| match is_status(head) {
            true => (200, status_body()),
            false => (status, body.clone()),
        })
        .await
    }

    async fn healthy() -> Self {
        Self::answering(200, running()).await
    }

    fn lock(&self) -> String {
        lock(process::id(), &self.url, HUB_TOKEN)
    }

    fn ensures(&self) -> usize {
        let requests = self.requests.lock();
        requests.iter().filter(|(head, _)| !is_status(head)).count()
    }

    async fn error(&self) -> HubError {
        let home = Home::new();
        home.lock(self.lock());
        let error = ensure(&home.hub()).await.unwrap_err();
        assert_no_token(&error);
        error
    }
}

/// Lets the next `seconds` pass quickly. A paused clock would time real requests out.
fn advance_clock(seconds: u32) {
    tokio::spawn(async move {
        for _ in 0..seconds * 10 {
            tokio::time::sleep(Duration::from_millis(1)).await;
            tokio::time::pause();
            tokio::time::advance(Duration::from_millis(100)).await;
            tokio::time::resume();
        }
    });
}

fn is_status(head: &str) -> bool {
    head.starts_with("get /v1/status ")
}

fn status_body() -> String {
    json!({ "pid": process::id(), "capabilities": { "events": true } }).to_string()
}

fn running() -> String {
    let endpoints = json!({ "appServerWebSocket": SERVER_URL, "dashboard": null });
    json!({ "state": "running", "pid": null, "endpoints": endpoints }).to_string()
}

#[tokio::test]
async fn a_running_hub_is_asked_for_the_absolute_workspace() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    home.lock(format!("\u{feff}{}\r\n", mock.lock()));

    let endpoint = ensure(&home.hub()).await.unwrap();

    assert_eq!(endpoint, Endpoint::parse(SERVER_URL).unwrap());
    let [(status, _), (head, body)] = &mock.requests.lock()[..] else {
        panic!("expected a status and an ensure request");
    };
    assert!(is_status(status) && !status.contains(HUB_TOKEN));
    assert!(head.starts_with("post /v1/appservers/ensure "));
    assert!(head.contains("\r\nauthorization: bearer hub-s3cret\r\n"));
    assert_eq!(
        serde_json::from_str::<Value>(body).unwrap(),
        json!({
            "workspacePath": std::env::current_dir().unwrap().join("project"),
            "client": { "name": "my-app", "version": "1.2" },
            "startIfMissing": true,
        })
    );
}

#[tokio::test]
async fn a_lock_without_a_live_owner_counts_as_none() {
    let mock = MockHub::healthy().await;
    let whole = mock.lock();
    let dead = [DEAD_PID, 0, u32::MAX].map(|pid| lock(pid, &mock.url, HUB_TOKEN));
    let partial = ["", &whole[..whole.len() / 2], r#"{"pid":1}"#].map(String::from);
    for content in dead.into_iter().chain(partial) {
        let home = Home::new();
        home.lock(&content);

        let error = ensure(&home.hub()).await.unwrap_err();

        let remedy = if cfg!(windows) {
            "start the Hub yourself"
        } else {
            "install DotCraft"
        };
        assert!(error.to_string().contains(remedy), "{error}");
        assert!(error.is_permanent());
        let left = fs::read_to_string(home.path(".craft/hub/hub.lock"));
        assert_eq!(left.unwrap(), content);
    }
    assert!(mock.requests.lock().is_empty());
}

#[test]
fn only_a_bare_loopback_url_is_trusted() {
    let trusts = |url| {
        let lock: Lock = serde_json::from_str(&lock(1, url, HUB_TOKEN)).unwrap();
        lock.api().is_ok()
    };
    for url in [
        "http://127.8.0.1:80",
        "http://localhost:1/",
        "http://[::1]:1",
    ] {
        assert!(trusts(url), "{url}");
    }
    for url in [
        "https://127.0.0.1:1",
        "http://127.0.0.1",
        "http://192.0.2.1:1",
        "http://localhost.example:1",
        "http://user@localhost:1",
        "http://localhost:1/v1",
        "http://localhost:1?a",
        "http://localhost:1#a",
        "localhost:1",
    ] {
        assert!(!trusts(url), "{url}");
    }
}

#[tokio::test]
async fn an_untrusted_lock_is_not_followed() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    home.lock(lock(process::id(), &format!("{}/x", mock.url), HUB_TOKEN));

    let error = ensure(&home.hub()).await.unwrap_err();

    assert_eq!(error.code(), "invalidHubLock");
    assert!(mock.requests.lock().is_empty());
}

#[tokio::test]
async fn a_hub_that_is_still_starting_is_awaited() {
    let mut answers = [
        (503, "{}".to_owned()),
        (200, status_body()),
        (200, running()),
    ]
    .into_iter();
    let mock = MockHub::raw(move |_| answers.next().unwrap()).await;
    let home = Home::new();
    home.lock(mock.lock());

    ensure(&home.hub()).await.unwrap();

    assert_eq!(mock.requests.lock().len(), 3);
}

#[tokio::test(start_paused = true)]
async fn a_live_owner_that_never_answers_is_given_up_on_if_no_hub_can_be_started() {
    let (home, silent) = (Home::new(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", silent.local_addr().unwrap());
    home.lock(lock(process::id(), &url, HUB_TOKEN));

    let error = ensure(&home.hub()).await.unwrap_err();

    assert_matches!(error, HubError::Unresponsive { waited, owner, .. }
            if waited == Duration::from_secs(30) && owner == Some(process::id()));
    assert_eq!(
        (error.code(), error.is_permanent()),
        ("hubUnavailable", false)
    );
}

#[tokio::test]
async fn a_refused_token_makes_it_read_the_lock_again() {
    let (home, successor) = (Home::new(), MockHub::healthy().await);
    let (path, new_lock) = (home.path(".craft/hub/hub.lock"), successor.lock());
    let leaving = MockHub::raw(move |head| {
        if is_status(head) {
            return (200, status_body());
        }
        fs::write(&path, &new_lock).unwrap();
        (401, "no".to_owned())
    })
    .await;
    home.lock(leaving.lock());

    ensure(&home.hub()).await.unwrap();

    assert_eq!((leaving.ensures(), successor.ensures()), (1, 1));
}

#[tokio::test]
async fn a_hub_that_stops_under_a_request_is_looked_for_again() {
    let stopping = json!({ "error": { "code": "hubStopping" } }).to_string();
    // It says so and still answers for its status, or it fails and is gone.
    for (refusal, later_status) in [((503, stopping), 200), ((500, "no".to_owned()), 503)] {
        let (home, successor) = (Home::new(), MockHub::healthy().await);
        let path = home.path(".craft/hub/hub.lock");
        let new_lock = lock(process::id(), &successor.url, "next-s3cret");
        let mut status = 200;
        let leaving = MockHub::raw(move |head| {
            if is_status(head) {
                return (status, status_body());
            }
            status = later_status;
            fs::write(&path, &new_lock).unwrap();
            refusal.clone()
        })
        .await;
        home.lock(leaving.lock());

        ensure(&home.hub()).await.unwrap();

        assert_eq!((leaving.ensures(), successor.ensures()), (1, 1));
    }
}

#[tokio::test]
async fn refusals_keep_their_code_and_lose_their_tokens() {
    for (status, code, permanent, requests) in [
        (401, "unauthorized", true, 2),
        (404, "workspaceNotFound", true, 1),
        (409, "workspaceLocked", false, 1),
        (500, "appServerStartFailed", false, 1),
    ] {
        let details = json!({ "recentStderr": format!("on {SERVER_URL}"), "token": "s3cret" });
        let message = format!("it broke for {HUB_TOKEN}");
        let body = json!({ "error": { "code": code, "message": message, "details": details } });
        let mock = MockHub::answering(status, body.to_string()).await;

        let error = mock.error().await;

        assert_eq!((error.code(), error.is_permanent()), (code, permanent));
        assert!(error.to_string().contains("it broke"), "{error}");
        assert_eq!(mock.ensures(), requests);
    }
}

#[tokio::test]
async fn secrets_in_the_details_of_an_error_are_redacted() {
    let stderr = r#"invalid config: {"Token": "s3cret", "ApiKey": "s3cret"}"#;
    let details = json!({ "recentStderr": stderr, "settings": { "password": ["s3cret"] } });
    let body = json!({ "error": { "code": "appServerStartFailed", "details": details } });
    let mock = MockHub::answering(500, body.to_string()).await;

    let error = mock.error().await;

    assert!(error.to_string().contains("invalid config"), "{error}");
}

#[tokio::test]
async fn unusable_answers_name_their_cause() {
    let exited = json!({ "state": "exited", "endpoints": {}, "lastError": "no provider" });
    for (status, body, cause) in [
        (200, exited.to_string(), "(state: exited) no provider"),
        (200, "<html>".to_owned(), "expected value"),
        (200, " ".repeat(17 << 20), "16777216 bytes"),
        (307, "moved".to_owned(), "HTTP 307"),
    ] {
        let mock = MockHub::answering(status, body).await;

        let error = mock.error().await;

        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(mock.ensures(), 1);
    }
}

#[tokio::test]
async fn the_chat_workspace_is_created_and_then_left_alone() {
    let home = Home::new();

    let workspace = home.hub().default_chat_workspace().await.unwrap();

    assert_eq!(workspace, home.path(".craft/workspaces/chats"));
    for directory in ["memory", "skills", "security"] {
        assert!(workspace.join(".craft").join(directory).is_dir());
    }
    let config = workspace.join(".craft/config.json");
    assert_eq!(fs::read_to_string(&config).unwrap(), "{}\n");

    fs::write(&config, "mine").unwrap();
    home.hub().default_chat_workspace().await.unwrap();
    assert_eq!(fs::read_to_string(&config).unwrap(), "mine");
}

#[tokio::test]
async fn a_missing_program_leaves_the_home_unchanged() {
    let home = TempDir::new().unwrap();
    let hub = Hub::new().home(home.path());

    let error = ensure(&hub.executable(home.path().join("no-such-dotcraft"))).await;

    assert!(matches!(error, Err(HubError::NotInstalled { .. })));
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn a_dll_is_started_through_dotnet() {
    let installation = Hub::new()
        .home("home")
        .executable("DotCraft.DLL")
        .installation();
    let command = launch::build_command(&installation.unwrap()).unwrap();

    let dll = std::path::absolute("DotCraft.DLL").unwrap();
    assert_eq!(command.get_program(), "dotnet");
    assert!(command.get_args().eq([dll.as_os_str(), "hub".as_ref()]));
}

mod management;
#[cfg(unix)]
mod starting;
mod workspaces;
