//! A shell script plays the Hub's process.

use std::{assert_matches, os::unix::fs::PermissionsExt};

use futures_util::future::join_all;

use super::*;

/// A Hub is started as `<executable> hub` in the home, so `sh` runs the file `hub` there.
fn scripted(home: &Home, script: &str) -> Hub {
    fs::write(home.path("hub"), script).unwrap();
    home.hub().executable("sh")
}

#[tokio::test]
async fn concurrent_callers_start_one_hub_in_their_home() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    fs::remove_dir_all(home.path(".craft")).unwrap();
    // It exits, like a Hub that loses a race, and leaves a lock with another live owner.
    let script = format!(
        "echo $$ >> starts; echo '{}' > \"$HOME/.craft/hub/hub.lock\"",
        mock.lock()
    );
    let hubs = [(); 8].map(|()| scripted(&home, &script));

    let outcomes = join_all(hubs.iter().map(ensure)).await;

    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
    assert_eq!(mock.ensures(), 8);
    let starts = fs::read_to_string(home.path("starts")).unwrap();
    let pid: u32 = starts.trim().parse().expect("one start");
    // A zombie would count as alive for ever.
    while process_alive::state(pid.into()).is_alive() {
        tokio::task::yield_now().await;
    }
    let log = fs::metadata(home.path(".craft/hub/hub-startup.stderr.log")).unwrap();
    assert_eq!(log.permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_started_hub_leads_its_own_process_group() {
    let home = Home::new();
    let hub = scripted(&home, "kill -s 0 -- -$$ && exit 42");

    let error = ensure(&hub).await.unwrap_err();

    assert_matches!(error, HubError::Exited { status, .. } if status.code() == Some(42));
}

#[tokio::test]
async fn a_hub_that_exits_is_reported_with_its_own_log_alone() {
    let home = Home::new();
    fs::write(home.path(".craft/hub/hub-startup.stderr.log"), "earlier\n").unwrap();
    home.lock(lock(DEAD_PID, "http://127.0.0.1:1", HUB_TOKEN));
    let hub = scripted(
        &home,
        &format!("echo 'no port for {HUB_TOKEN} at {SERVER_URL}' >&2; exit 3"),
    );

    let error = ensure(&hub).await.unwrap_err();

    assert_no_token(&error);
    let HubError::Exited { status, stderr } = error else {
        panic!("{error}");
    };
    assert_eq!(status.code(), Some(3));
    assert!(stderr.starts_with("no port for [redacted]"), "{stderr}");
}

#[tokio::test(start_paused = true)]
async fn a_started_hub_that_never_responds_fails_after_the_startup_timeout() {
    let home = Home::new();
    // Runs until the temporary home is removed.
    let hub = scripted(&home, "while [ -e \"$HOME/hub\" ]; do sleep 1; done");

    let slow_hub = hub.clone().startup_timeout(Duration::from_secs(90));

    for (hub, expected_seconds) in [(hub, 15), (slow_hub, 90)] {
        let started_at = tokio::time::Instant::now();
        let error = ensure(&hub).await.unwrap_err();

        assert_eq!(started_at.elapsed().as_secs(), expected_seconds);
        assert_matches!(error, HubError::Unresponsive { waited, owner: None, .. }
            if waited.as_secs() == expected_seconds);
    }
}

/// A lock file left by a Hub whose id this process has got, and whose port `url` is.
fn leave_stale_lock(home: &Home, url: &str) {
    home.lock(lock(process::id(), url, "stale-s3cret"));
}

#[tokio::test]
async fn a_live_process_that_is_no_hub_is_replaced_and_gets_no_token() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    let stranger = MockHub::raw(|_| (200, json!({ "pid": 1 }).to_string())).await;
    leave_stale_lock(&home, &stranger.url);
    let hub = scripted(
        &home,
        &format!("echo '{}' > .craft/hub/hub.lock", mock.lock()),
    );
    advance_clock(4);

    ensure(&hub).await.unwrap();

    assert_eq!((stranger.ensures(), mock.ensures()), (0, 1));
}

#[tokio::test]
async fn a_hub_that_exits_beside_a_stopping_one_is_started_again() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    let (path, first) = (home.path(".craft/hub/hub.lock"), home.path("first"));
    // It gives up its lock only when the first new Hub has come and gone.
    let stopping = MockHub::raw(move |_| {
        let pid = fs::read_to_string(&first)
            .ok()
            .and_then(|it| it.trim().parse::<u32>().ok());
        if pid.is_some_and(|pid| !process_alive::state(pid.into()).is_alive()) {
            fs::remove_file(&path).unwrap();
        }
        (503, "no".to_owned())
    })
    .await;
    leave_stale_lock(&home, &stopping.url);
    let script = format!(
        "if [ -e first ]; then echo '{}' > .craft/hub/hub.lock; else echo $$ > first; fi",
        mock.lock()
    );
    advance_clock(4);

    ensure(&scripted(&home, &script)).await.unwrap();
}

#[tokio::test]
async fn a_hub_that_has_not_filled_in_its_lock_yet_is_awaited() {
    let (home, mock) = (Home::new(), MockHub::healthy().await);
    home.lock("");
    let hub = scripted(&home, "exit 0");
    advance_clock(6);
    let fill_in = async {
        tokio::time::sleep(Duration::from_secs(5)).await;
        home.lock(mock.lock());
    };

    tokio::join!(ensure(&hub), fill_in).0.unwrap();
}
