//! A lock for each identity, so that one user's slow start holds up no other's.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use dotcraft_wire::SessionIdentity;
use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

/// The channel, the user and the channel context.
type Key = (String, String, Option<String>);

#[derive(Clone, Default)]
pub(crate) struct IdentityLocks(Arc<Mutex<HashMap<Key, Slot>>>);

#[derive(Default)]
struct Slot {
    lock: Arc<AsyncMutex<()>>,
    /// How many hold the lock or wait for it.
    users: usize,
}

pub(super) struct IdentityGuard {
    locks: IdentityLocks,
    key: Key,
    /// `None` while it waits.
    held: Option<OwnedMutexGuard<()>>,
}

impl IdentityLocks {
    pub(super) async fn lock(&self, identity: &SessionIdentity) -> IdentityGuard {
        let identity = identity.clone();
        let key = (
            identity.channel_name,
            identity.user_id,
            identity.channel_context,
        );
        let lock = {
            let mut slots = self.0.lock();
            let slot = slots.entry(key.clone()).or_default();
            slot.users += 1;
            slot.lock.clone()
        };
        let mut guard = IdentityGuard {
            locks: self.clone(),
            key,
            held: None,
        };
        guard.held = Some(lock.lock_owned().await);
        guard
    }
}

impl Drop for IdentityGuard {
    fn drop(&mut self) {
        let key = std::mem::take(&mut self.key);
        if let Entry::Occupied(mut slot) = self.locks.0.lock().entry(key) {
            slot.get_mut().users -= 1;
            if slot.get().users == 0 {
                slot.remove();
            }
        }
    }
}
