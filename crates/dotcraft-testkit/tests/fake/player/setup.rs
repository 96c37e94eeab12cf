//! Configures the fake as the recorded server was configured.

use dotcraft_testkit::{FakeServer, matching::Bindings};
use dotcraft_wire::ModelCatalogItem;

use super::{
    mcp::add_mcp_servers,
    recording::{Entry, Recording},
};

/// Whether `recorded` is a cursor or a random id, such as `thread_20270109_q4xk6s`. The ids of turns
/// and items are sequence numbers, which must be equal.
fn is_generated(member: &str, recorded: &str) -> bool {
    let is_hash = member == "scopeKey" && recorded.len() > 64;
    let is_id = member == "id" || member.ends_with("Id") || is_hash;
    let is_sequential = recorded.starts_with("turn_") || recorded.starts_with("item_");
    let is_random = recorded.len() > 5 && recorded.contains(|it: char| it.is_ascii_digit());
    member.ends_with("Cursor") || is_id && !is_sequential && is_random
}

/// Returns the bindings of the recorded server's default provider and model.
pub(super) fn configure_fake(fake: &FakeServer, recording: &Recording) -> Bindings {
    let mut bindings = Bindings::new(is_generated);
    bindings.insert("scripted", "fake");
    bindings.insert("scripted-1", "fake-model");
    bindings.insert("scripted-2", "fake-model-mini");
    fake.set_workspace("/example/ws")
        .allow_unexpected_requests()
        .set_providers(["fake"])
        .set_generated_title("A title");
    if recording.scenario == "thread-composition" {
        fake.allow_thread_composition();
    }

    add_mcp_servers(fake, &recording.scenario);

    // The catalog comes from the provider, so the first one that was listed is an input.
    let entries = recording.entries.iter().filter(|entry| {
        entry
            .message
            .as_ref()
            .is_some_and(|it| it.get().contains("\"models\""))
    });
    let mut messages = entries.map(Entry::parse_message);
    if let Some(message) = messages.find(|message| message["result"]["models"].is_array()) {
        let catalog = bindings.translate(&message["result"]["models"].to_string());
        fake.set_models(serde_json::from_str::<Vec<ModelCatalogItem>>(&catalog).unwrap());
    }
    bindings
}
