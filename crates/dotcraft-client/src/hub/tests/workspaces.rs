//! Workspace paths that are missing, or that name one directory in two ways.

use super::*;

#[tokio::test]
async fn a_missing_craft_directory_is_reported_with_its_remedy() {
    let error = json!({
        "code": "workspaceNotFound",
        "message": "DotCraft workspace not found.",
        "details": { "craftPath": "/srv/demo/.craft" },
    });
    let mock = MockHub::answering(404, json!({ "error": error }).to_string()).await;

    assert_eq!(
        mock.error().await.to_string(),
        "DotCraft workspace not found (craftPath: /srv/demo/.craft); a workspace is a directory \
         that contains `.craft`, which `dotcraft setup` creates [workspaceNotFound, HTTP 404]"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_symbolic_link_is_resolved_in_every_request() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    home.lock(mock.lock());
    let (hub, link) = (home.hub(), home.path("link"));
    fs::create_dir(home.path("target")).unwrap();
    std::os::unix::fs::symlink(home.path("target"), &link).unwrap();

    hub.ensure(&link, "my-app", "1.2").await.unwrap();
    hub.lookup(&link).await.unwrap();
    hub.restart(&link).await.unwrap();
    hub.stop(&link).await.unwrap();

    let requests = mock.requests.lock();
    let resolved = requests
        .iter()
        .filter(|(head, body)| head.contains("%2ftarget ") || body.contains("/target\""));
    assert_eq!(resolved.count(), 4, "{requests:#?}");
}

/// Another application opened the workspace as `/srv/link`. Under its real path, the Hub reports
/// the same process as one that it did not start.
#[tokio::test]
async fn a_server_started_under_another_path_is_listed_once_and_stopped() {
    let describe = |path: &str, started_by_hub: bool| {
        json!({
            "canonicalWorkspacePath": path,
            "state": "running",
            "pid": 7,
            "startedByHub": started_by_hub,
        })
    };
    let list = json!([describe("/srv/link", true), describe("/srv/real", false)]);
    let mut stop_responses =
        [describe("/srv/real", false), json!({ "state": "stopped" })].into_iter();
    let mock = MockHub::raw(move |head| match head.split(' ').nth(1) {
        Some("/v1/status") => (200, status_body()),
        Some("/v1/appservers") => (200, list.to_string()),
        _ => (200, stop_responses.next().unwrap().to_string()),
    })
    .await;
    let home = Home::new();
    home.lock(mock.lock());

    let servers = home.hub().list().await.unwrap();
    let stopped = home.hub().stop("/srv/real").await.unwrap().unwrap();

    assert_eq!((servers.len(), servers[0].started_by_hub), (1, true));
    assert_eq!(stopped.state.to_string(), "stopped");
    let expected = json!({ "workspacePath": "/srv/link" }).to_string();
    assert_eq!(mock.requests.lock().last().unwrap().1, expected);
}
