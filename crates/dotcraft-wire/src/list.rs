//! Decodes lists of objects without spare capacity for the usual single element.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

/// Decodes like `T`, which is a `Vec` or an `Option` of one, but grows it with [`push_element`].
pub(crate) struct List<T>(pub(crate) T);

/// Most lists have one element, and the four that `Vec::push` reserves can take kilobytes.
#[inline]
pub(crate) fn push_element<T>(elements: &mut Vec<T>, element: T) {
    if elements.is_empty() {
        elements.reserve_exact(1);
    }
    elements.push(element);
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<Vec<T>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Elements(PhantomData))
    }
}

// A blanket implementation for `Option<T>` would make type inference recurse without end.
macro_rules! optional_lists {
    ($($inner:ty),*) => {$(
        impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<Option<$inner>> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let list = tri!(Option::<List<$inner>>::deserialize(deserializer));
                Ok(Self(list.map(|List(elements)| elements)))
            }
        }
    )*};
}

optional_lists!(Vec<T>, Option<Vec<T>>);

struct Elements<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Elements<T> {
    type Value = List<Vec<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut elements = Vec::new();
        while let Some(element) = tri!(seq.next_element()) {
            push_element(&mut elements, element);
        }
        Ok(List(elements))
    }
}
