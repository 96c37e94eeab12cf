//! The contract: as DotCraft publishes it, and as `schema/` stores it.

pub(crate) mod changes;
mod consistency;
pub(crate) mod published;
pub(crate) mod ranges;
pub(crate) mod release;
pub(crate) mod shape;
pub(crate) mod source;
pub(crate) mod store;
