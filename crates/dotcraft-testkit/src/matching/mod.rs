//! Compares recorded messages with live ones.
//!
//! `Replay` compares the client's side. The test that checks the fake against
//! recordings of the real server compares the server's side, which is why this module is public.
//! It is not part of the stable API.

mod bindings;
mod divergence;

use serde_json::Value;

pub use self::{
    bindings::{Bindings, Mismatch},
    divergence::Divergence,
};

/// Removes null members at every depth. The protocol treats them as absent.
pub fn remove_null_members(value: &mut Value) {
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(remove_null_members),
        Value::Object(members) => {
            members.retain(|_, value| !value.is_null());
            members.values_mut().for_each(remove_null_members);
        }
        _ => {}
    }
}
