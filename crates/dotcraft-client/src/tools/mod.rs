//! Functions of the application that the agent can call. Start at [`Tool`].
//!
//! # Names
//!
//! A name consists of ASCII letters, digits and `_`. These names are rejected:
//!
//! | Name | Releases |
//! |---|---|
//! | That of a built-in tool, such as `ReadFile` or `Exec`, outside your own [`Namespace`] | Each release that has the tool |
//! | One that starts with a digit | Before 0.24.0 |
//! | `mcp` and `mcp__…`; model providers' namespaces, such as `web`, `browser` and `terminal` | From 0.24.0 |
//!
//! # Argument encoding
//!
//! `null` for an `Option` field is `None`, and a whole number written as `500.0` is an integer.
//!
//! From DotCraft 0.24.0, a schema is declared unchanged, and the model sends serde's JSON. Earlier
//! releases accept no unions, tuples or references, so the client declares the forms below, and
//! converts the arguments back before it deserializes them. It does so on every release for a
//! schema that the server or a model provider would misread: one whose root is an enum with data or
//! an `Option`, or that has a flattened enum, a struct as the newtype variant of a tagged enum, or
//! a map with integer keys.
//!
//! These forms are visible only in recordings, and in calls scripted on the fake server, where
//! `ToolCall::in_declared_form` converts serde's JSON for any release.
//!
//! | Rust type | What the model sends |
//! |---|---|
//! | A struct, list, map, scalar, `Option` field, or enum without data | The same as serde |
//! | An enum with `#[serde(tag = "…")]`, or a flattened one | The same as serde. One object declares the fields of all variants, and the tag's description says which belong together |
//! | An externally tagged enum with data | `{"Move": {"x": 1}}` as in serde, but `{"Stop": true}` for a unit variant |
//! | A value of several JSON types, such as an untagged enum or an `Option` in a list | An object with one member named for the type: `{"string": "a"}`, `{"number": 7}`, `{"null": true}` |
//! | A tuple of different types | `{"0": "a", "1": 7}` |
//! | A `serde_json::Value` field | JSON text in a string: `"{\"a\": 1}"`. In a map, plain JSON |
//! | A struct with a flattened map | The map's entries are in a member named `other` |
//! | A recursive type | The same form at each level. If a type is a list of itself, its nested lists are JSON text |
//! | Arguments other than a struct or an enum with data, such as a `String` or a map | `{"value": …}` |

mod context;
mod declaration;
mod error;
mod output;
mod schema;
mod set;
mod tool;

pub use self::{
    context::ToolContext,
    error::ToolError,
    output::{IntoToolOutput, Json, ToolOutput, Typed},
    tool::{Namespace, Tool},
};
pub(crate) use self::{context::ToolOwner, set::ToolSet};
