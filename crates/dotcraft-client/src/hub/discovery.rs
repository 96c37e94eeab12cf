//! Finds the running Hub, waits for one to exit, or starts one.

use std::{
    collections::BTreeMap,
    process::ExitStatus,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::OnceCell,
    time::{Instant, sleep},
};

use super::{
    api::Api, error::HubError, installation::Installation, launch::Launch, lock::Lock,
    types::HubStatus,
};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// How long a live Hub may take to finish starting or stopping.
const OWNER_TIMEOUT: Duration = Duration::from_secs(30);
/// How long an unresponsive lock owner is assumed to be a Hub, and not a process that reused its id.
const STALE_LOCK_TIMEOUT: Duration = Duration::from_secs(3);

type Attempt = OnceCell<Result<Api, HubError>>;

/// The attempts in progress, which concurrent clients share so that they start one Hub.
static ATTEMPTS: Mutex<BTreeMap<Installation, Weak<Attempt>>> = Mutex::new(BTreeMap::new());

impl Installation {
    /// Returns the API of the process that the lock file names, if that process is alive.
    async fn read_owner(&self) -> Result<Option<Api>, HubError> {
        let path = self.lock_path();
        let lock = Lock::read(&path).await.filter(Lock::has_live_owner);
        let api = lock.as_ref().map(Lock::api).transpose();
        api.map_err(|reason| HubError::InvalidLock { path, reason })
    }

    fn timeout_error(&self, waited: Duration, owner: Option<&Api>) -> HubError {
        HubError::Unresponsive {
            waited,
            lock: self.lock_path(),
            owner: owner.map(|owner| owner.pid),
        }
    }

    /// The Hub that is running, if there is one.
    pub(super) async fn find(&self) -> Result<Option<(Api, HubStatus)>, HubError> {
        let since = Instant::now();
        while let Some(owner) = self.read_owner().await? {
            match owner.get_status().await {
                Ok(status) => return Ok(Some((owner, status))),
                Err(_) if since.elapsed() < STALE_LOCK_TIMEOUT => sleep(POLL_INTERVAL).await,
                // Something has the port and hangs, which is not the same as nothing running.
                Err(error) if error.is_timeout() => {
                    return Err(self.timeout_error(STALE_LOCK_TIMEOUT, Some(&owner)));
                }
                Err(_) => break,
            }
        }
        Ok(None)
    }

    /// Waits until `hub` has released the lock file, which is the last thing that it does.
    pub(super) async fn wait_for_exit(&self, hub: &Api) -> Result<(), HubError> {
        let since = Instant::now();
        while self
            .read_owner()
            .await?
            .is_some_and(|it| it.token == hub.token)
        {
            if since.elapsed() >= OWNER_TIMEOUT {
                return Err(HubError::StillStopping {
                    waited: OWNER_TIMEOUT,
                    pid: hub.pid,
                });
            }
            sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }

    pub(super) async fn find_or_start(&self) -> Result<Api, HubError> {
        let attempt = self.join_attempt();
        attempt.get_or_init(|| self.run_attempt()).await.clone()
    }

    fn join_attempt(&self) -> Arc<Attempt> {
        let mut attempts = ATTEMPTS.lock();
        attempts.retain(|_, attempt| attempt.upgrade().is_some_and(|it| !it.initialized()));
        let slot = attempts.entry(self.clone()).or_default();
        let attempt = slot.upgrade().unwrap_or_default();
        *slot = Arc::downgrade(&attempt);
        attempt
    }

    async fn run_attempt(&self) -> Result<Api, HubError> {
        let replacement = match self.wait_for_owner().await? {
            OwnerState::Responsive(api) => return Ok(api),
            OwnerState::Absent(replacement) => replacement,
        };
        let launch = match replacement {
            Some(launch) => launch,
            None => Launch::start(self).await?,
        };
        let since = Instant::now();
        loop {
            // Before the lock is read: ours may have left because another Hub has just taken it.
            let exit = launch.exit_status();
            let owner = self.read_owner().await?;
            let is_timed_out = since.elapsed() >= self.startup_timeout;
            match (&owner, exit) {
                (Some(api), _) if api.get_status().await.is_ok() => return Ok(api.clone()),
                // A Hub exits with success beside another, and an older one that is still starting
                // has not filled in the lock file yet.
                (None, Some(status)) if is_timed_out || !status.success() => {
                    return Err(self.exit_error(&launch, status).await);
                }
                _ if is_timed_out => {
                    return Err(self.timeout_error(self.startup_timeout, owner.as_ref()));
                }
                _ => sleep(POLL_INTERVAL).await,
            }
        }
    }

    /// Waits for as long as the lock file names a live process that does not respond.
    ///
    /// That is a Hub which is starting or stopping, or any process that got a dead Hub's id. A new
    /// Hub can tell: it replaces a stale file, and exits beside a live Hub. So one is started.
    async fn wait_for_owner(&self) -> Result<OwnerState, HubError> {
        let since = Instant::now();
        let mut replacement = None;
        while let Some(owner) = self.read_owner().await? {
            if owner.get_status().await.is_ok() {
                return Ok(OwnerState::Responsive(owner));
            }
            if since.elapsed() >= OWNER_TIMEOUT {
                if let Some(Ok(launch)) = &replacement
                    && let Some(status) = Launch::exit_status(launch).filter(|it| !it.success())
                {
                    return Err(self.exit_error(launch, status).await);
                }
                return Err(self.timeout_error(OWNER_TIMEOUT, Some(&owner)));
            }
            if replacement.is_none() && since.elapsed() >= STALE_LOCK_TIMEOUT {
                // A failure is not final, since the owner may still respond.
                replacement = Some(Launch::start(self).await);
            }
            sleep(POLL_INTERVAL).await;
        }
        let replacement = replacement.and_then(Result::ok);
        Ok(OwnerState::Absent(
            replacement.filter(|it| it.exit_status().is_none()),
        ))
    }

    async fn exit_error(&self, launch: &Launch, status: ExitStatus) -> HubError {
        let lock = Lock::read(&self.lock_path()).await;
        let stderr = launch.read_stderr(lock.as_ref().map(|it| &*it.token)).await;
        HubError::Exited { status, stderr }
    }
}

enum OwnerState {
    Responsive(Api),
    /// The lock file has no live owner. A Hub that was started meanwhile may be about to take it.
    Absent(Option<Launch>),
}
