// Generated from schema/ by `cargo xtask codegen`. Do not edit.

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
mod common;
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
pub use self::common::*;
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
