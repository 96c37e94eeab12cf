//! Runs the commands on small contracts, in temporary workspaces.

mod codegen;
mod compatibility;
mod diff;
mod fixture;
mod import;
mod imports;
mod publish;
mod refusals;
mod sources;
