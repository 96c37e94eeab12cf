//! Lets a test on a real server pause tokio's clock.
//!
//! A paused clock jumps to the next timer as soon as every task waits, even if they wait for the
//! server. So it is stopped while the server works. The timers of the client and of the scripts
//! then cost no time and fire in the same order as on the fake. The server's own run in real time.

use std::{sync::Weak, time::Duration};

use tokio::{sync::watch, time::Instant};

use super::process::ServerProcess;
use crate::{
    chat::{ClockGuard, sleep_in_real_time},
    scripted_model::ActivityState,
};

/// How long a server that makes no progress stops the clock.
const PROGRESS_TIMEOUT: Duration = Duration::from_secs(60);
const MIN_QUIET_PERIOD: Duration = Duration::from_millis(50);
const MAX_QUIET_PERIOD: Duration = Duration::from_secs(2);

/// Returns how long a server must be silent to count as idle. Its `startup_time` shows how fast
/// the program and the machine are.
pub(super) fn compute_quiet_period(startup_time: Duration) -> Duration {
    (startup_time / 3).clamp(MIN_QUIET_PERIOD, MAX_QUIET_PERIOD)
}

/// Stops a paused clock from each activity until the server is idle again.
pub(super) async fn pace_clock(
    mut activity: watch::Receiver<ActivityState>,
    process: Weak<ServerProcess>,
    quiet_period: Duration,
) {
    let mut last_settled_message = None;
    while activity.changed().await.is_ok() {
        let _guard = ClockGuard::new();
        loop {
            let state = *activity.borrow_and_update();
            let wait_until_idle = async {
                if state.pending_count > 0 {
                    std::future::pending().await
                } else if state.last_message_at != last_settled_message {
                    wait_for_silence(&process, quiet_period).await;
                }
            };
            tokio::select! {
                biased;
                Ok(()) = activity.changed() => continue,
                () = wait_until_idle => {}
                () = sleep_in_real_time(PROGRESS_TIMEOUT) => {}
            }
            last_settled_message = state.last_message_at;
            break;
        }
    }
}

/// On a busy machine, silence may mean that the server has not been scheduled. A round trip after
/// each half of `quiet_period` shows that it has.
async fn wait_for_silence(process: &Weak<ServerProcess>, quiet_period: Duration) {
    let started_at = Instant::now();
    for _ in 0..2 {
        sleep_in_real_time(quiet_period / 2).await;
        let is_paused = started_at.elapsed().is_zero();
        if is_paused && let Some(process) = process.upgrade() {
            let _ = process.connect().await;
        }
    }
}
