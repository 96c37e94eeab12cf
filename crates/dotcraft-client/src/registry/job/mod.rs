//! Executes [`Call::SyncJob`](crate::state::Call::SyncJob).

mod external;
mod ledger;
mod reads;
mod trace;

pub(super) use self::trace::sync_job;
