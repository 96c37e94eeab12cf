//! The fake, as a client that reads and writes plain JSON sees it.

mod background;
#[cfg(feature = "cli")]
mod binary;
mod built_in_tools;
mod checks;
mod client;
mod error_details;
mod faults;
mod feeds;
mod history;
#[cfg(feature = "hub")]
mod hub;
mod mcp;
mod mcp_startup;
mod player;
mod prompts;
mod queue;
mod rejections;
#[cfg(feature = "cli")]
mod replay;
mod schemas;
#[cfg(feature = "cli")]
mod script_file;
#[cfg(feature = "cli")]
mod scripted_model;
mod sub_agents;
#[cfg(feature = "cli")]
mod test_server;
mod threads;
mod tool_delivery;
mod tools;
mod turns;
#[cfg(feature = "websocket")]
mod websocket;
