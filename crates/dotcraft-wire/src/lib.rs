//! The types and methods of DotCraft's AppServer protocol, for every release from 0.5.9 on. There
//! is no I/O here and no async runtime; `dotcraft-client` talks to a server.
//!
//! ```
//! # #[cfg(feature = "core")] {
//! use dotcraft_wire::{InputKind, InputPart, Method, Notification, TurnStartParams, methods};
//! use serde_json::json;
//!
//! let input = [InputPart::new(InputKind::Text).with_text("Run the tests.")];
//! let params = TurnStartParams::new(input, "thread_1");
//! let request = json!({ "id": 1, "method": methods::TurnStart::NAME, "params": params });
//! assert_eq!(request["params"]["threadId"], "thread_1");
//!
//! let params = json!({ "threadId": "thread_1", "delta": "All green." });
//! match Notification::decode("item/agentMessage/delta", params).unwrap() {
//!     Notification::ItemAgentMessageDelta(delta) => assert_eq!(delta.delta, "All green."),
//!     other => panic!("unexpected {}", other.method()),
//! }
//! # }
//! ```
//!
//! # Finding your way
//!
//! - [`domains`] has a page for each topic, with an example and its methods.
//! - [`methods`] has a marker for each method, which names its params, result and direction.
//!   [`MethodInfo`] is the same table as data.
//! - `Notification` and `Callback` are what a server sends, and [`ServerError`] is how it refuses.
//! - All other types have the names that DotCraft's contract gives them.
//!
//! # How the types behave
//!
//! - A struct's `new` takes what it cannot do without. If two of those could be mistaken for each
//!   other, it has a [builder](builders) instead. Each optional field has a `with_` setter.
//! - An optional list, flag or name has a method of the field's name, which reads an absent one as
//!   empty or false. There is none where absence means something else.
//! - Nothing that a newer server adds is lost. Unknown members are kept in each struct's `extra`,
//!   and unknown values in each enum's `Unknown` variant.
//! - `null` reads as absent, except in the few fields of the type [`Patch`]. An empty collection is
//!   never dropped.
//! - `Debug` hides secrets, and the values of unknown members. Serializing hides nothing.
//! - Structs and enums are `#[non_exhaustive]`, so a new field, value or method breaks no code.
//!
//! A request that the server would refuse for a missing param does not compile:
//!
//! ```compile_fail,E0061
//! dotcraft_wire::ThreadArchiveParams::new();
//! ```
//!
//! ```compile_fail,E0599
//! dotcraft_wire::ThreadArchiveParams::default();
//! ```
//!
//! Neither does a `new` with its arguments in the wrong order:
//!
//! ```compile_fail,E0277
//! dotcraft_wire::ThreadRollbackParams::new(2, "thread_1");
//! ```
//!
//! # Dropped fields
//!
//! A server's update can stop sending a field that was required. Unless the field is essential (an
//! id, a status, what an approval is for), the message still decodes, and the field holds a
//! placeholder: `false`, zero, empty text, an empty collection, an enum's `Unknown("")` or the Unix
//! epoch. The struct's `lacks` method tells it from a real value. Encoding leaves the member out
//! again. Unless a known release has dropped the field, a `tracing` warning names it once.
//!
//! # Retyped fields
//!
//! A field keeps its Rust type when a release changes its JSON type, and its documentation names
//! the new type. A value of the new type leaves the field absent, and is stored in the struct's
//! `extra` under the member's name. To send one, insert it there: it is encoded instead of the field.
//!
//! # Features
//!
//! `core` is the default, and `full` enables every feature in this table. `schemars` implements
//! `JsonSchema` for all types that are enabled. Ids, errors, the traits and [`MethodInfo`] need no
//! feature.
//!
#![doc = include_str!("generated/features.md")]
// Which of the generated code's helpers are used depends on the domains that are enabled.
#![cfg_attr(not(feature = "core"), allow(dead_code, unused_macros))]

#[macro_use]
mod shape;
#[macro_use]
pub mod builders;
#[macro_use]
mod dropped;
#[macro_use]
mod retyped;
#[macro_use]
mod object;
#[macro_use]
mod lenient_decode;
#[macro_use]
mod strings;
#[macro_use]
mod union;
#[macro_use]
mod method;
#[cfg(feature = "core")]
#[macro_use]
mod message;
#[cfg(feature = "core")]
#[macro_use]
mod payload;

mod error;
mod error_code;
mod generated;
#[cfg(feature = "core")]
mod helpers;
#[cfg(feature = "schemars")]
mod json_schema;
mod list;
mod patch;
mod redact;
mod time;

#[doc(no_inline)]
pub use jiff::Timestamp;

pub use error::{ErrorData, ServerError};
pub use error_code::ErrorCode;
#[cfg(feature = "core")]
pub use generated::messages::{Callback, Notification};
pub use generated::table::{RELEASES, SECRET_FIELDS};
pub use generated::types::*;
pub use generated::{domains, methods};
#[cfg(feature = "core")]
pub use message::OtherMessage;
pub use method::{
    ClientNotification, ClientRequest, Direction, Method, MethodInfo, MethodKind, MethodVisitor,
    Request, ServerNotification, ServerRequest,
};
pub use patch::Patch;
pub use shape::{Member, Shape};
pub use strings::{ItemId, ThreadId, TurnId, UnknownValue};
