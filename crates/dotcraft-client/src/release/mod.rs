//! The differences between server releases.

// The client prefers a flag or field in the server's messages to its version. A `Capability` is
// for what must be known before a request is sent.

mod built_in_tools;
mod capability;
mod checks;
#[cfg(test)]
mod tests;
mod version;

use dotcraft_wire::InitializeResult;

use self::version::Version;
pub(crate) use self::{
    capability::Capability,
    checks::{has_settings, is_weaker},
};
use crate::{Error, Result};

/// How a client gets a thread's events from a server. It says nothing else about the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Generation {
    /// Before 0.10.3: a client subscribes to a thread.
    Subscribe,
    /// From 0.10.3: starting or resuming a thread attaches the client to it.
    Attach,
}

/// The range of releases that a server can be. It has one element if the version is valid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Release {
    pub(crate) generation: Generation,
    earliest: Version,
    latest: Version,
}

impl Release {
    pub(crate) fn of(server: &InitializeResult) -> Self {
        let generation = match server.capabilities.thread_subscriptions {
            Some(true) => Generation::Subscribe,
            _ => Generation::Attach,
        };
        Self::new(generation, &server.server_info.version)
    }

    pub(crate) fn new(generation: Generation, version: &str) -> Self {
        let last_to_subscribe = Version::new([0, 10, 2]);
        let first_to_attach = Capability::AttachedFeeds.first_version().to_prerelease();
        let possible = match generation {
            Generation::Subscribe => Version::new([0, 1, 0])..=last_to_subscribe,
            Generation::Attach => first_to_attach..=Version::new([u16::MAX, 0, 0]),
        };
        let version = Version::parse(version).map(|it| match generation {
            Generation::Subscribe if it.to_prerelease() == first_to_attach => last_to_subscribe,
            _ => it,
        });
        // An unversioned build reports 1.0.0 or 0.0.0.
        let version = version.filter(|it| possible.contains(it));
        Self {
            generation,
            earliest: version.unwrap_or(*possible.start()),
            latest: version.unwrap_or(*possible.end()),
        }
    }

    /// Returns true if the server certainly has `capability`.
    pub(crate) fn has(self, capability: Capability) -> bool {
        self.earliest >= capability.first_version()
    }

    /// Returns true unless the server certainly lacks `capability`. The result differs from
    /// [`has`](Self::has) only for an invalid version, or a pre-release of the capability's tag.
    pub(crate) fn may_have(self, capability: Capability) -> bool {
        self.latest >= capability.first_version().to_prerelease()
    }

    /// Fails with `Unsupported`, naming `feature`, unless the server certainly has `capability`.
    pub(crate) fn require(self, capability: Capability, feature: &str) -> Result<()> {
        match self.has(capability) {
            true => Ok(()),
            false => Err(Error::unsupported(format_args!(
                "{feature}; that needs DotCraft {} or later",
                capability.first_version()
            ))),
        }
    }

    /// Stays below the server's overload limit: 128 queued requests per connection, or 32 running
    /// requests for all connections.
    pub(crate) fn max_in_flight(self) -> u16 {
        match self.has(Capability::RequestQueue) {
            true => 96,
            false => 24,
        }
    }

    /// The size in bytes of the largest WebSocket message that the server is sure to accept.
    pub(crate) fn max_websocket_message(self) -> usize {
        match self.has(Capability::LargeMessages) {
            true => 16 << 20,
            false => 4 << 20,
        }
    }

    pub(crate) fn max_item_page(self) -> i64 {
        match self.may_have(Capability::SmallItemPages) {
            true => 100,
            false => 500,
        }
    }
}
