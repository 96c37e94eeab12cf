//! The tools of one thread.

use dotcraft_wire::RuntimeDynamicToolDeclaration;

use super::{Namespace, Tool, declaration};
use crate::{Result, release::Release};

/// The tools of a thread, for declaring them and for dispatching their calls.
#[derive(Clone, Debug, Default)]
pub(crate) struct ToolSet {
    tools: Vec<Tool>,
    namespaces: Vec<Namespace>,
}

impl ToolSet {
    pub(crate) fn add_tool(&mut self, tool: Tool) {
        self.tools.push(tool);
    }

    pub(crate) fn add_namespace(&mut self, namespace: Namespace) {
        self.namespaces.push(namespace);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tools.is_empty() && self.namespaces.is_empty()
    }

    /// Adds the tools of `newer`. Each replaces a tool of the same namespace and name.
    pub(crate) fn extend(&mut self, newer: Self) {
        replace_or_add(&mut self.tools, newer.tools);
        for namespace in newer.namespaces {
            let mut known = self.namespaces.iter_mut();
            match known.find(|known| known.name == namespace.name) {
                Some(known) => {
                    known.description = namespace.description;
                    replace_or_add(&mut known.tools, namespace.tools);
                }
                None => self.namespaces.push(namespace),
            }
        }
    }

    /// The tool that a call names. An empty namespace counts as none.
    pub(crate) fn get(&self, namespace: Option<&str>, name: &str) -> Option<&Tool> {
        let tools = match namespace {
            None | Some("") => &self.tools,
            Some(namespace) => {
                &self
                    .namespaces
                    .iter()
                    .find(|it| it.name == namespace)?
                    .tools
            }
        };
        tools.iter().find(|tool| tool.name == name)
    }

    /// The declarations for a server of `release`. From now on, the tools decode their arguments in
    /// the declared form.
    ///
    /// # Errors
    ///
    /// `InvalidInput` if the server would reject a tool, or never call it.
    pub(crate) fn declare(
        &mut self,
        release: Release,
    ) -> Result<Vec<RuntimeDynamicToolDeclaration>> {
        declaration::declare_all(&mut self.tools, &mut self.namespaces, release)
    }
}

fn replace_or_add(tools: &mut Vec<Tool>, newer: Vec<Tool>) {
    tools.retain(|tool| newer.iter().all(|it| it.name != tool.name));
    tools.extend(newer);
}
