//! What the fake Hub does not play: odd answers, and a Hub that is not what its lock file says.

use std::assert_matches;

use futures_util::StreamExt;

use super::*;
use crate::hub::{AppServerState, HubEventKind};

async fn answering(body: String) -> (Home, MockHub) {
    let (home, mock) = (Home::new(), MockHub::answering(200, body).await);
    home.lock(mock.lock());
    (home, mock)
}

#[tokio::test]
async fn a_list_keeps_what_is_unknown_and_loses_every_token() {
    let server = json!({
        "canonicalWorkspacePath": "/srv/Standard Bearer Game",
        "state": "hibernating",
        "endpoints": { "appServerWebSocket": SERVER_URL },
        "serviceStatus": { "dashboard": { "state": "allocated", "url": SERVER_URL, "reason": null } },
        "startedByHub": null,
        "recentStderr": format!("on {SERVER_URL} for {HUB_TOKEN}"),
        "novel": { "accessToken": "s3cret", "urls": [SERVER_URL], "size": 3 },
    });
    let (home, _mock) = answering(json!([server]).to_string()).await;

    let server = home.hub().list().await.unwrap().remove(0);

    let shown = format!("{server:?} {}", json!(server));
    assert!(!shown.contains("s3cret"), "{shown}");
    assert_eq!(server.state, AppServerState::Unknown("hibernating".into()));
    assert_eq!(server.state.to_string(), "hibernating");
    assert_eq!(
        server.canonical_workspace_path,
        Path::new("/srv/Standard Bearer Game")
    );
    assert_eq!(
        (&server.extra["novel"]["size"], server.endpoint()),
        (&json!(3), None)
    );
}

#[tokio::test]
async fn a_bad_event_is_one_error_and_the_stream_ends_when_the_hub_stops() {
    let running = json!({ "kind": "appserver.running", "data": { "endpoints": { "appServerWebSocket": SERVER_URL } } });
    let stream = [
        ": connected".to_owned(),
        format!("event: other\r\nretry: 5\r\nmood: fine\r\ndata: {running}"),
        format!("data: \"{}\"", "x".repeat(2 << 20)),
        format!("data: \"{SERVER_URL}\""),
        r#"data: {"kind":"茶.poured","at":"2027-01-04T10:00:00.1234567+00:00","workspacePath":null}"#.to_owned(),
        r#"data: {"kind":"hub.stopping"}"#.to_owned(),
        format!("data: {running}\n\n"),
    ];
    let (home, _mock) = answering(stream.join("\r\n\r\n")).await;

    let events: Vec<_> = home.hub().events().await.unwrap().unwrap().collect().await;

    let shown = format!("{events:?}");
    let [Ok(running), Err(too_large), Err(_), Ok(unknown), Ok(last)] = &events[..] else {
        panic!("{shown}");
    };
    assert!(!shown.contains("s3cret"), "{shown}");
    assert_eq!(
        running.endpoint(),
        Some(&Endpoint::parse(SERVER_URL).unwrap())
    );
    assert!(
        too_large.to_string().contains("1048576 bytes"),
        "{too_large}"
    );
    assert_eq!(
        (unknown.kind.to_string(), unknown.at.is_some()),
        ("茶.poured".into(), true)
    );
    assert_eq!(last.kind, HubEventKind::HubStopping);
}

#[tokio::test]
async fn events_are_not_asked_of_a_hub_without_them() {
    let home = Home::new();
    let mock = MockHub::raw(|_| (200, json!({ "pid": process::id() }).to_string())).await;
    home.lock(mock.lock());

    assert_matches!(home.hub().events().await, Err(HubError::NoEvents));
}

#[tokio::test]
async fn a_process_that_is_no_hub_counts_as_nothing_running() {
    let (home, stranger) = (Home::new(), MockHub::raw(|_| (404, "no".to_owned())).await);
    home.lock(stranger.lock());
    advance_clock(4);

    assert_eq!(home.hub().status().await.unwrap(), None);
}

#[tokio::test]
async fn a_hub_that_hangs_does_not_count_as_nothing_running() {
    let (home, silent) = (Home::new(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", silent.local_addr().unwrap());
    home.lock(lock(process::id(), &url, HUB_TOKEN));
    advance_clock(4);

    let error = home.hub().list().await.unwrap_err();

    assert_matches!(error, HubError::Unresponsive { .. });
}

#[tokio::test]
async fn a_shutdown_names_its_hub_and_reports_one_that_stays() {
    let (home, mock) = answering(json!({ "ok": true }).to_string()).await;
    advance_clock(32);

    let error = home.hub().shutdown().await.unwrap_err();

    assert_matches!(error, HubError::StillStopping { .. });
    let body = json!({ "expectedPid": process::id() }).to_string();
    assert_eq!(mock.requests.lock().last().unwrap().1, body);
}

#[tokio::test]
async fn a_raw_request_is_authenticated_and_its_response_is_redacted() {
    let (home, mock) = answering(json!({ "accepted": true, "url": SERVER_URL }).to_string()).await;
    let (hub, body) = (home.hub(), json!({ "title": "Done" }));

    let response = hub
        .request_raw("POST", "/v1/notifications/request?a=b", Some(&body))
        .await;

    let response = response.unwrap().unwrap();
    assert_eq!(response["accepted"], true);
    assert!(!response.to_string().contains("s3cret"), "{response}");
    let (head, sent_body) = mock.requests.lock().pop().unwrap();
    assert!(
        head.starts_with("post /v1/notifications/request?a=b "),
        "{head}"
    );
    assert!(head.contains("\r\nauthorization: bearer hub-s3cret\r\n"));
    assert_eq!(sent_body, body.to_string());
}

#[tokio::test]
async fn a_raw_request_with_a_malformed_method_or_path_is_not_sent() {
    let (home, mock) = answering("{}".to_owned()).await;
    let paths = [
        "",
        "v1/projects",
        "/v1/a b",
        "/v1/a\r\nX: y",
        "/v1/a#b",
        &mock.url,
    ];

    for (method, path) in paths
        .map(|path| ("GET", path))
        .into_iter()
        .chain([("G T", "/")])
    {
        let error = home
            .hub()
            .request_raw(method, path, None)
            .await
            .unwrap_err();
        assert_matches!(error, HubError::InvalidRequest(_), "{method} {path}");
    }

    assert!(mock.requests.lock().is_empty());
}

#[tokio::test]
async fn a_raw_request_starts_no_hub() {
    let response = Home::new()
        .hub()
        .request_raw("GET", "/v1/projects", None)
        .await;

    assert_eq!(response.unwrap(), None);
}
