// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! A marker type for each method, which names its params, its result and its direction.
//!
//! A marker's name is the method's in Pascal case: `thread/start` is `ThreadStart`.
//! [`domains`](crate::domains) has the same markers by topic, with an example for each.

#[cfg(feature = "agents")]
mod agents;
#[cfg(feature = "apps")]
mod apps;
#[cfg(feature = "automations")]
mod automations;
#[cfg(feature = "background-tasks")]
mod background_tasks;
#[cfg(feature = "core")]
mod callbacks;
#[cfg(feature = "channels")]
mod channels;
#[cfg(feature = "config")]
mod config;
#[cfg(feature = "goals")]
mod goals;
#[cfg(feature = "core")]
mod handshake;
#[cfg(feature = "history")]
mod history;
#[cfg(feature = "host")]
mod host;
#[cfg(feature = "core")]
mod items;
#[cfg(feature = "mcp-config")]
mod mcp_config;
#[cfg(feature = "core")]
mod mcp_runtime;
#[cfg(feature = "memory")]
mod memory;
#[cfg(feature = "core")]
mod models;
#[cfg(feature = "plugins")]
mod plugins;
#[cfg(feature = "providers")]
mod providers;
#[cfg(feature = "source-control")]
mod source_control;
#[cfg(feature = "core")]
mod threads;
#[cfg(feature = "transcription")]
mod transcription;
#[cfg(feature = "core")]
mod turns;
#[cfg(feature = "ui")]
mod ui;
#[cfg(feature = "usage")]
mod usage;

#[cfg(feature = "agents")]
pub use self::agents::*;
#[cfg(feature = "apps")]
pub use self::apps::*;
#[cfg(feature = "automations")]
pub use self::automations::*;
#[cfg(feature = "background-tasks")]
pub use self::background_tasks::*;
#[cfg(feature = "core")]
pub use self::callbacks::*;
#[cfg(feature = "channels")]
pub use self::channels::*;
#[cfg(feature = "config")]
pub use self::config::*;
#[cfg(feature = "goals")]
pub use self::goals::*;
#[cfg(feature = "core")]
pub use self::handshake::*;
#[cfg(feature = "history")]
pub use self::history::*;
#[cfg(feature = "host")]
pub use self::host::*;
#[cfg(feature = "core")]
pub use self::items::*;
#[cfg(feature = "mcp-config")]
pub use self::mcp_config::*;
#[cfg(feature = "core")]
pub use self::mcp_runtime::*;
#[cfg(feature = "memory")]
pub use self::memory::*;
#[cfg(feature = "core")]
pub use self::models::*;
#[cfg(feature = "plugins")]
pub use self::plugins::*;
#[cfg(feature = "providers")]
pub use self::providers::*;
#[cfg(feature = "source-control")]
pub use self::source_control::*;
#[cfg(feature = "core")]
pub use self::threads::*;
#[cfg(feature = "transcription")]
pub use self::transcription::*;
#[cfg(feature = "core")]
pub use self::turns::*;
#[cfg(feature = "ui")]
pub use self::ui::*;
#[cfg(feature = "usage")]
pub use self::usage::*;

/// Calls `visitor` with the marker of the method `name`.
///
/// Gives `None` if there is no such method, or its feature is not enabled. See
/// [`MethodVisitor`](crate::MethodVisitor) for an example.
#[allow(unused_variables, clippy::match_single_binding)]
pub fn visit<V: crate::MethodVisitor>(name: &str, visitor: V) -> Option<V::Output> {
    match crate::MethodInfo::find(name)?.domain {
        #[cfg(feature = "core")]
        "handshake" => handshake::visit(name, visitor),
        #[cfg(feature = "core")]
        "items" => items::visit(name, visitor),
        #[cfg(feature = "core")]
        "turns" => turns::visit(name, visitor),
        #[cfg(feature = "core")]
        "callbacks" => callbacks::visit(name, visitor),
        #[cfg(feature = "core")]
        "threads" => threads::visit(name, visitor),
        #[cfg(feature = "core")]
        "models" => models::visit(name, visitor),
        #[cfg(feature = "core")]
        "mcp_runtime" => mcp_runtime::visit(name, visitor),
        #[cfg(feature = "goals")]
        "goals" => goals::visit(name, visitor),
        #[cfg(feature = "history")]
        "history" => history::visit(name, visitor),
        #[cfg(feature = "source-control")]
        "source_control" => source_control::visit(name, visitor),
        #[cfg(feature = "providers")]
        "providers" => providers::visit(name, visitor),
        #[cfg(feature = "config")]
        "config" => config::visit(name, visitor),
        #[cfg(feature = "mcp-config")]
        "mcp_config" => mcp_config::visit(name, visitor),
        #[cfg(feature = "plugins")]
        "plugins" => plugins::visit(name, visitor),
        #[cfg(feature = "agents")]
        "agents" => agents::visit(name, visitor),
        #[cfg(feature = "automations")]
        "automations" => automations::visit(name, visitor),
        #[cfg(feature = "background-tasks")]
        "background_tasks" => background_tasks::visit(name, visitor),
        #[cfg(feature = "apps")]
        "apps" => apps::visit(name, visitor),
        #[cfg(feature = "channels")]
        "channels" => channels::visit(name, visitor),
        #[cfg(feature = "host")]
        "host" => host::visit(name, visitor),
        #[cfg(feature = "memory")]
        "memory" => memory::visit(name, visitor),
        #[cfg(feature = "ui")]
        "ui" => ui::visit(name, visitor),
        #[cfg(feature = "transcription")]
        "transcription" => transcription::visit(name, visitor),
        #[cfg(feature = "usage")]
        "usage" => usage::visit(name, visitor),
        _ => None,
    }
}
