//! The contract suite: the client against the fake and against independent peers.

#[macro_use]
mod world;

mod binary;
mod callbacks;
mod conformance;
mod connection;
mod examples;
mod isolation;
mod jobs;
mod live;
mod mcp_failures;
mod mcp_runtime;
mod mcp_startup;
mod promises;
mod releases;
mod run_spans;
mod runs;
mod smoke;
mod testkit;
mod threads;
mod views;
mod web_example;
mod workers;
