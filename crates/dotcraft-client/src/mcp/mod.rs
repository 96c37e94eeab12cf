//! The MCP servers that the AppServer is configured with.

mod added;
mod config;
mod content;
mod inactive_thread;
mod login;
mod login_attempts;
mod name;
mod runtime;
mod status;

pub(crate) use self::{
    added::wait_for_added_servers, config::prepare_server_config,
    inactive_thread::map_inactive_thread_error, login_attempts::Logins,
};
pub use self::{
    content::{McpContent, McpMedia, McpResource, McpResourceLink, McpToolOutput},
    login::{Login, PendingLogin},
    runtime::McpRuntime,
};
