//! Builders for the structs whose required fields could be mistaken for each other.
//!
//! Such a struct has `builder()` in place of `new`. Name each required field, in any order, and call
//! `build`. Optional fields have their `with_` setters on the struct, as always.
//!
//! ```
//! # #[cfg(feature = "core")] {
//! use dotcraft_wire::SessionIdentity;
//!
//! let identity = SessionIdentity::builder().user_id("me").channel_name("sdk").build();
//! let identity = identity.with_workspace_path("/work/app");
//! assert_eq!(identity.user_id, "me");
//! # }
//! ```
//!
//! There is no `build` while a field is [`Missing`], and the compiler's message shows which:
//!
//! ```compile_fail,E0599
//! dotcraft_wire::SessionIdentity::builder().user_id("me").build();
//! ```
//!
//! Nor is there a `new` whose arguments could be swapped:
//!
//! ```compile_fail,E0599
//! dotcraft_wire::SessionIdentity::new("me", "sdk");
//! ```

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;

#[allow(
    unused_imports,
    unreachable_pub,
    reason = "there are none without features"
)]
pub use crate::generated::builders::*;

/// Takes the place of a builder's field that has not been set.
pub struct Missing<Field>(pub(crate) PhantomData<Field>);

impl<Field> Clone for Missing<Field> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

impl<Field> fmt::Debug for Missing<Field> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}

/// Declares a type for each field's name, so that an error about a [`Missing`] can show it.
macro_rules! field_names {
    ($($field:ident),*) => {
        // Which of them are used depends on the features.
        #[allow(dead_code, unreachable_pub)]
        #[allow(missing_debug_implementations, non_camel_case_types)]
        mod field {
            $(pub enum $field {})*
        }
    };
}

/// Declares a builder with a type parameter for each field, named like it, which is either
/// [`Missing`] or the field's type.
macro_rules! builder {
    ($builder:ident for $name:ident { $($field:ident: $type:ty,)* }) => {
        #[doc = concat!("Collects the required fields of [`", stringify!($name), "`].")]
        #[derive(Clone)]
        #[must_use]
        #[allow(non_camel_case_types)]
        pub struct $builder<$($field),*> {
            $($field: $field,)*
        }

        impl $name {
            #[doc = concat!(
                "Starts a value, whose [builder](crate::builders) needs:\n\n",
                $("- `", stringify!($field), "`\n",)*
            )]
            #[inline]
            pub fn builder() -> $builder<$($crate::builders::Missing<field::$field>),*> {
                $builder { $($field: $crate::builders::Missing(std::marker::PhantomData),)* }
            }
        }

        #[allow(non_camel_case_types, clippy::wrong_self_convention)]
        impl<$($field),*> $builder<$($field),*> {
            builder!(@setters $builder [] $($field: $type,)*);
        }

        impl $builder<$($type),*> {
            /// Creates the value. Its optional fields are absent.
            #[inline]
            pub fn build(self) -> $name {
                $name::built($(self.$field),*)
            }
        }

        /// Shows no field, since one can be a secret.
        #[allow(non_camel_case_types)]
        impl<$($field),*> std::fmt::Debug for $builder<$($field),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($builder)).finish_non_exhaustive()
            }
        }
    };
    (@setters $builder:ident [$($before:ident)*]) => {};
    (@setters $builder:ident [$($before:ident)*] $field:ident: $type:ty,
        $($after:ident: $after_type:ty,)*
    ) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        pub fn $field(self, value: impl Into<$type>) -> $builder<$($before,)* $type, $($after),*> {
            $builder { $($before: self.$before,)* $field: value.into(), $($after: self.$after,)* }
        }

        builder!(@setters $builder [$($before)* $field] $($after: $after_type,)*);
    };
}
