//! The dynamic tools and the context that clients have bound to a thread.

use std::{collections::BTreeSet, sync::Arc};

use dotcraft_wire::{RuntimeDynamicToolDeclaration as Declaration, *};

use super::client::ClientId;
use crate::release::Rules;

/// A value that one connection has bound to a thread.
#[derive(Clone)]
pub(crate) struct Binding<T> {
    /// `None` once the server has released the binding.
    pub(crate) owner: Option<ClientId>,
    /// Each request allocates its own, so pointer equality distinguishes equal bindings.
    pub(crate) value: Arc<T>,
}

impl<T> Binding<T> {
    pub(crate) fn new(owner: ClientId, value: T) -> Self {
        Self {
            owner: Some(owner),
            value: Arc::new(value),
        }
    }
}

pub(crate) type Tools = Binding<Vec<Declaration>>;

/// A thread's dynamic tools, and the connections that can be asked to run them.
#[derive(Default)]
pub(crate) struct ThreadTools {
    pub(crate) binding: Option<Tools>,
    /// Every connection that has declared tools for the thread.
    pub(crate) declarers: BTreeSet<ClientId>,
    /// The threads that the declarations were copied from, whose clients also get the calls.
    pub(crate) source_threads: Vec<ThreadId>,
}

impl ThreadTools {
    pub(crate) fn on_archive(&mut self, rules: &Rules) {
        if !rules.broadcasts_tool_calls {
            self.release_binding(rules);
        }
    }

    /// Drops what the server does not store.
    pub(crate) fn release_binding(&mut self, rules: &Rules) {
        let mut binding = self.binding.take().filter(|_| rules.stores_declarations);
        if let Some(binding) = &mut binding {
            binding.owner = None;
        }
        *self = Self {
            binding,
            ..Self::default()
        };
    }
}
