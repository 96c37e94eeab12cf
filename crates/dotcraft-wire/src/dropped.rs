//! Required members that a server has stopped sending.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde_json::{Map, Value};

use crate::Timestamp;

/// What differs between a required member that is `essential`, one that is `droppable`, and one
/// that a release has `dropped` already.
///
/// While an object is read, a member's slot is `None` until it is seen. The slot of one that is not
/// essential holds another `Option`, since `null` is as good as absent.
macro_rules! required {
    (is_promised dropped) => { false };
    (is_promised $need:ident) => { true };

    (slot essential $type:ty) => { Option<$type> };
    (slot $need:ident $type:ty) => { Option<Option<$type>> };

    // Matches a slot that gives a value, and binds what `value` takes.
    (filled essential $slot:ident) => { Some($slot) };
    (filled $need:ident $slot:ident) => { $slot };

    (value essential $slot:ident, $($_:tt)*) => { $slot };
    (value $need:ident $slot:ident, $lacking:ident, $owner:ident, $key:literal) => {
        $lacking.fill($slot, stringify!($owner), $key, required!(is_promised $need))
    };

    (take essential $slot:ident, $lacking:ident, $owner:ident, $key:literal) => {
        tri!($crate::object::require($slot, $key))
    };
    (take $($rest:tt)*) => { required!(value $($rest)*) };

    (is_lacking essential $($_:tt)*) => { false };
    (is_lacking $need:ident $object:ident.$field:ident, $key:literal) => {
        $object.lacking.covers($key, &$object.$field)
    };
}

/// Implements [`Placeholder`] for a struct without essential members, from the same list as `object!`.
macro_rules! placeholder {
    ($name:ident {
        $_visibility:vis fn $_constructor:ident $_demanded:tt;
        $(tag $_tag_key:literal = $_tag:literal;)?
        $(required $required:ident: $_required_type:ty = $key:literal
            $(as $_required_reader:ident)? $(, $_required_option:ident)+;)*
        $(optional $optional:ident: $_optional_type:ty = $_optional_key:literal
            $(as $_optional_reader:ident)? $(, $_optional_option:ident)+;)*
        $(remembers $lacking:ident;)?
    }) => {
        impl $crate::dropped::Placeholder for $name {
            fn placeholder() -> Self {
                let _keys: &[&str] = &[$($key),*];
                Self {
                    $($required: $crate::dropped::Placeholder::placeholder(),)*
                    $($optional: Default::default(),)*
                    extra: serde_json::Map::new(),
                    $($lacking: $crate::dropped::MissingFields::all(_keys),)?
                }
            }
        }
    };
}

/// The type of a field whose member can be absent.
pub(crate) trait Placeholder: PartialEq + Sized {
    /// Whether `null` is a value of the type, and the same as its placeholder.
    const IS_NULL: bool = false;
    /// Whether the placeholder itself says that there is no value.
    const IS_NONE: bool = false;

    fn placeholder() -> Self;
}

macro_rules! placeholder_by_default {
    ($($(<$inner:ident>)? for $type:ty $(: $($flag:ident),+)?;)*) => {$(
        impl$(<$inner: PartialEq>)? Placeholder for $type {
            $($(const $flag: bool = true;)+)?

            fn placeholder() -> Self {
                Self::default()
            }
        }
    )*};
}

placeholder_by_default! {
    for bool;
    for i64;
    for f64;
    for String;
    for Timestamp;
    for Value: IS_NULL;
    for Map<String, Value>;
    <T> for BTreeMap<String, T>;
    <T> for Vec<T>;
    <T> for Option<T>: IS_NULL, IS_NONE;
}

/// The names of the required members that an object arrived without.
#[derive(Clone, Default)]
// One word, since it is in most received structs and nearly always empty.
#[allow(clippy::box_collection)]
pub(crate) struct MissingFields(Option<Box<Vec<&'static str>>>);

impl MissingFields {
    pub(crate) fn all(keys: &[&'static str]) -> Self {
        Self(Some(Box::new(keys.to_vec())))
    }

    /// The member's value, or else a placeholder. `is_promised` is false if a known release omits it.
    #[inline]
    pub(crate) fn fill<T: Placeholder>(
        &mut self,
        slot: Option<Option<T>>,
        owner: &'static str,
        key: &'static str,
        is_promised: bool,
    ) -> T {
        match slot {
            Some(Some(value)) => return value,
            Some(None) if T::IS_NULL => {}
            // Servers routinely omit null members.
            _ if T::IS_NONE || !is_promised => self.add(key),
            _ => {
                self.add(key);
                warn_once(owner, key);
            }
        }
        T::placeholder()
    }

    fn add(&mut self, key: &'static str) {
        self.0.get_or_insert_default().push(key);
    }

    /// Whether the member was absent, and its field has not been given a value since.
    #[inline]
    pub(crate) fn covers<T: Placeholder>(&self, key: &str, field: &T) -> bool {
        self.0.as_ref().is_some_and(|keys| keys.contains(&key)) && *field == T::placeholder()
    }
}

/// Two structs are equal if their public fields are.
impl PartialEq for MissingFields {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cold]
fn warn_once(owner: &'static str, member: &'static str) {
    static WARNED: Mutex<BTreeSet<(&str, &str)>> = Mutex::new(BTreeSet::new());

    let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
    if warned.insert((owner, member)) {
        drop(warned);
        tracing::warn!("a `{owner}` arrived without `{member}`, which reads as an empty value");
    }
}
