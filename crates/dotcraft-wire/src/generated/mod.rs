// Generated from schema/ by `cargo xtask codegen`. Do not edit.

#[allow(unused_imports)]
pub(crate) mod builders;
pub mod domains;
#[cfg(feature = "core")]
pub(crate) mod messages;
pub mod methods;
pub(crate) mod table;
// A field has a description only where its name does not say it all.
#[allow(missing_docs)]
pub(crate) mod types;
