//! The Hub.

use std::{fs, io::ErrorKind, net::TcpListener, path::Path};

use dotcraft_testkit::{FakeHub, FakeServer};
use serde_json::{Value, json};
use tempfile::tempdir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{
    client::*,
    websocket::{dial, http},
};

pub(crate) fn read_lock(home: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(home.join(".craft/hub/hub.lock")).ok()?).ok()
}

/// Calls the Hub that `lock` describes.
pub(crate) async fn api(lock: &Value, route: &str, body: &Value) -> (u16, Value) {
    let address = lock["apiBaseUrl"]
        .as_str()
        .unwrap()
        .strip_prefix("http://")
        .unwrap()
        .parse()
        .unwrap();
    http(
        address,
        route,
        lock["token"].as_str().unwrap(),
        &body.to_string(),
    )
    .await
}

async fn connect(server: &Value) -> Client {
    Client::over(
        dial(server["endpoints"]["appServerWebSocket"].as_str().unwrap())
            .await
            .unwrap(),
    )
    .greet()
    .await
}

#[tokio::test]
async fn a_server_is_shared_and_keeps_its_threads_under_a_new_token() {
    let (home, fake) = (tempdir().unwrap(), FakeServer::default());
    let _hub = FakeHub::start(home.path(), &fake).await.unwrap();
    let (lock, target) = (
        read_lock(home.path()).unwrap(),
        json!({ "workspacePath": home.path() }),
    );
    let only_look = merged(target.clone(), json!({ "startIfMissing": false }));
    assert_eq!(
        api(&lock, "POST /v1/appservers/ensure", &only_look).await.1["state"],
        "stopped"
    );

    let first = api(&lock, "POST /v1/appservers/ensure", &target).await.1;
    assert_eq!(
        api(&lock, "POST /v1/appservers/ensure", &target).await.1,
        first
    );
    let mut client = connect(&first).await;
    let thread = client.start_thread(json!({})).await;

    let second = api(&lock, "POST /v1/appservers/restart", &target).await.1;
    client.until_closed().await;
    assert_ne!(first["endpoints"], second["endpoints"]);
    connect(&second).await.follow(&thread).await;

    let path: String = home
        .path()
        .to_str()
        .unwrap()
        .bytes()
        .map(|byte| format!("%{byte:02X}"))
        .collect();
    assert_eq!(
        api(
            &lock,
            &format!("GET /v1/appservers/by-workspace?path={path}"),
            &Value::Null
        )
        .await
        .1,
        second
    );
    api(&lock, "POST /v1/appservers/stop", &target).await;
    assert_eq!(
        each(
            &api(&lock, "GET /v1/appservers", &Value::Null).await.1,
            "/state"
        ),
        json!(["stopped"])
    );
}

#[tokio::test]
async fn it_refuses_a_wrong_token_and_a_missing_workspace() {
    let (home, bare) = (tempdir().unwrap(), tempdir().unwrap());
    let _hub = FakeHub::start_with(home.path(), FakeServer::default)
        .await
        .unwrap();
    let lock = read_lock(home.path()).unwrap();
    let stranger = merged(lock.clone(), json!({ "token": "wrong" }));
    assert_eq!(
        api(&stranger, "GET /v1/status", &Value::Null).await.1["pid"],
        lock["pid"]
    );
    let cases = [
        (
            &stranger,
            json!({ "workspacePath": home.path() }),
            401,
            "unauthorized",
        ),
        (
            &lock,
            json!({ "workspacePath": " " }),
            400,
            "workspaceNotFound",
        ),
        (
            &lock,
            json!({ "workspacePath": bare.path() }),
            404,
            "workspaceNotFound",
        ),
    ];
    for (lock, body, status, code) in cases {
        let response = api(lock, "POST /v1/appservers/ensure", &body).await;
        assert_eq!(
            (response.0, &response.1["error"]["code"]),
            (status, &json!(code))
        );
    }
    let malformed = api(&lock, "POST /v1/appservers/ensure", &json!("text")).await;
    assert_eq!(malformed, (400, Value::Null));
    let (status, body) = api(&lock, "POST /v1/shutdown", &json!({ "expectedPid": 0 })).await;
    assert_eq!(
        (status, &body["error"]["code"]),
        (409, &json!("hubIdentityMismatch"))
    );
}

#[tokio::test]
async fn it_never_takes_the_lock_of_a_live_hub() {
    let home = tempdir().unwrap();
    let start = || FakeHub::start_with(home.path(), FakeServer::default);
    let first = start().await.unwrap();
    assert_eq!(start().await.unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(read_lock(home.path()).unwrap()["token"], first.token());
    drop(first);
    assert!(read_lock(home.path()).is_none());

    let path = home.path().join(".craft/hub/hub.lock");
    fs::write(
        &path,
        json!({ "pid": std::process::id(), "version": "0.12.0" }).to_string(),
    )
    .unwrap();
    assert_eq!(start().await.unwrap_err().kind(), ErrorKind::AlreadyExists);
    fs::write(&path, "{ \"pid\": ").unwrap();
    start().await.unwrap();

    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", port.local_addr().unwrap());
    let real = json!({ "pid": std::process::id(), "version": "0.12.0", "apiBaseUrl": url });
    fs::write(&path, real.to_string()).unwrap();
    assert_eq!(start().await.unwrap_err().kind(), ErrorKind::AlreadyExists);
    drop(port);
    start().await.unwrap();
}

#[tokio::test]
async fn a_notification_becomes_an_event_until_the_hub_stops() {
    let home = tempdir().unwrap();
    let hub = FakeHub::start(&home, &FakeServer::default()).await.unwrap();
    let lock = read_lock(home.path()).unwrap();
    let mut events = TcpStream::connect(&hub.url()["http://".len()..])
        .await
        .unwrap();
    // HTTP/1.0 has no chunks.
    let request = format!(
        "GET /v1/events HTTP/1.0\r\nAuthorization: Bearer {}\r\n\r\n",
        hub.token()
    );
    events.write_all(request.as_bytes()).await.unwrap();
    events.read_u8().await.unwrap();
    let notify = async |body| api(&lock, "POST /v1/notifications/request", &body).await;

    assert_eq!(
        notify(json!({ "title": " " })).await.1["error"]["code"],
        "invalidNotification"
    );
    assert_eq!(
        notify(json!({ "title": "Done", "severity": "loud" }))
            .await
            .0,
        200
    );
    hub.begin_stopping();

    let mut text = String::new();
    events.read_to_string(&mut text).await.unwrap();
    assert!(
        text.contains("\r\n\r\n: connected\n\nevent: notification.requested\n"),
        "{text}"
    );
    let data = text.lines().filter_map(|line| line.strip_prefix("data: "));
    let data: Value = data.map(|it| it.parse::<Value>().unwrap()).collect();
    assert_eq!(
        each(&data, "/kind"),
        json!(["notification.requested", "hub.stopping"])
    );
    assert_eq!(
        data[0]["data"],
        json!({ "title": "Done", "kind": "notification", "severity": "info" })
    );
    let (status, body) = api(&lock, "POST /v1/appservers/ensure", &json!({})).await;
    assert_eq!(
        (status, &body["error"]["code"]),
        (503, &json!("hubStopping"))
    );
}
