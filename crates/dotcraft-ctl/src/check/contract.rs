//! The shapes of a method that is known only by name.

use dotcraft_client::wire::{Method, MethodVisitor, Request, Shape, methods};

/// Shapes are generated from the same lists of members as the decoders. Using the decoders
/// themselves would compile one for each type of the contract into this program.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub(super) params: Shape,
    /// `None` for a notification.
    pub(super) result: Option<Shape>,
}

impl Signature {
    pub(super) fn from_method(method: &str) -> Option<Self> {
        methods::visit(method, Lookup)
    }
}

struct Lookup;

impl MethodVisitor for Lookup {
    type Output = Signature;

    fn request<M: Request>(self) -> Signature {
        Signature {
            params: M::params_shape(),
            result: Some(M::result_shape()),
        }
    }

    fn notification<M: Method>(self) -> Signature {
        Signature {
            params: M::params_shape(),
            result: None,
        }
    }
}
