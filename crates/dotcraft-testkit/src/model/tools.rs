//! The tools and context that clients bind to a thread, and the checks before a tool is called.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use dotcraft_wire::{RuntimeDynamicToolDeclaration as Declaration, *};
use serde_json::Value;

use super::{
    argument_encoding,
    declarations::{check_context, check_declarations},
    guard::Guard,
    schema,
    tool_results::ToolFailure,
};
use crate::{
    ToolCall,
    rejection::Outcome,
    release::Rules,
    state::{Binding, ClientId, ServerState, Thread, ThreadTools, Tools, TurnKey},
};

impl Thread {
    /// The tools of a fork or sub-agent that inherits this thread's.
    pub(super) fn inherit_tools(&self) -> ThreadTools {
        ThreadTools {
            binding: self.tools.binding.clone(),
            declarers: BTreeSet::new(),
            source_threads: self.list_tool_threads(),
        }
    }

    /// This thread and those whose declarations it has inherited.
    pub(super) fn list_tool_threads(&self) -> Vec<ThreadId> {
        let sources = self.tools.source_threads.iter();
        [&self.header.id]
            .into_iter()
            .chain(sources)
            .cloned()
            .collect()
    }
}

/// The validated `dynamicTools`, `additionalContext` and `additionalMcpServers` of a request.
pub(super) struct Bindings {
    owner: ClientId,
    rules: &'static Rules,
    tools: Option<Vec<Declaration>>,
    context: Option<BTreeMap<String, String>>,
    mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
}

impl Bindings {
    /// The tools that a fork of `parent` has before these bindings are applied.
    pub(super) fn fork_tools(&self, parent: &Thread) -> ThreadTools {
        match self.rules.broadcasts_tool_calls && self.tools.is_none() {
            true => parent.inherit_tools(),
            false => ThreadTools::default(),
        }
    }

    /// An omitted member keeps the binding, an empty one clears it, and any other replaces it.
    pub(super) fn apply(self, thread: &mut Thread) {
        let (owner, bound) = (self.owner, &mut thread.tools);
        match self.tools {
            Some(tools) if tools.is_empty() => {
                let is_shared = self.rules.broadcasts_tool_calls;
                bound
                    .binding
                    .take_if(|binding| is_shared || binding.owner == Some(owner));
            }
            Some(tools) => {
                bound.binding = Some(Binding::new(owner, tools));
                bound.declarers.insert(owner);
            }
            None => {}
        }
        if let Some(context) = self.context {
            thread.context = Some(Binding::new(owner, context));
        }
        if let Some(servers) = self.mcp_servers {
            thread.additional_mcp_servers = servers;
        }
    }
}

/// What the name in a [`ToolCall`] refers to.
pub(crate) enum ToolTarget {
    Dynamic,
    /// A built-in tool, which takes precedence over a dynamic tool of the same name.
    BuiltIn,
    Unknown,
}

fn find_function<'a>(
    tools: &'a [Declaration],
    namespace: Option<&str>,
    name: &str,
) -> Option<&'a RuntimeDynamicToolFunction> {
    tools.iter().find_map(|tool| match (tool, namespace) {
        (Declaration::Function(function), None) if function.name == name => Some(function),
        (Declaration::Namespace(group), Some(namespace)) if group.name == namespace => {
            find_function(&group.tools, None, name)
        }
        _ => None,
    })
}

impl ServerState {
    pub(super) fn check_bindings(
        &self,
        owner: ClientId,
        tools: Option<Vec<Declaration>>,
        context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
        mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    ) -> Outcome<Bindings> {
        let rules = self.rules();
        check_declarations(tools.as_deref().unwrap_or_default(), None, rules)?;
        for (key, entry) in context.iter().flatten() {
            check_context(key, entry)?;
        }
        let extract_values = |entries: BTreeMap<_, RuntimeAdditionalContextEntry>| {
            entries
                .into_iter()
                .map(|(key, entry)| (key, entry.value))
                .collect()
        };
        Ok(Bindings {
            owner,
            rules,
            tools,
            context: context.map(extract_values),
            mcp_servers: mcp_servers.filter(|_| rules.additional_mcp_servers),
        })
    }

    fn find_connected_owner<T>(&self, binding: &Binding<T>) -> Option<ClientId> {
        binding.owner.filter(|id| self.client(*id).is_some())
    }

    /// The open connections that have declared tools for one of `threads`.
    pub(super) fn list_declarers(&self, threads: &[ThreadId]) -> BTreeSet<ClientId> {
        let threads = threads.iter().filter_map(|id| self.threads.get(id));
        let declarers = threads.flat_map(|thread| &thread.tools.declarers).copied();
        declarers.filter(|id| self.client(*id).is_some()).collect()
    }

    pub(crate) fn bound_tools(&self, thread: &ThreadId) -> Vec<Declaration> {
        let Some(thread) = self.threads.get(thread) else {
            return Vec::new();
        };
        let is_connected = |binding: &&Tools| match self.rules().broadcasts_tool_calls {
            true => !self.list_declarers(&thread.list_tool_threads()).is_empty(),
            false => self.find_connected_owner(binding).is_some(),
        };
        let binding = thread.tools.binding.as_ref().filter(is_connected);
        binding.map_or_default(|binding| binding.value.to_vec())
    }

    pub(crate) fn bound_context(&self, thread: &ThreadId) -> BTreeMap<String, String> {
        let context = self.threads.get(thread).and_then(|it| it.context.as_ref());
        let context = context.filter(|context| self.find_connected_owner(context).is_some());
        context.map_or_default(|it| (*it.value).clone())
    }

    /// Finds the called function among the declarations that the turn started with.
    fn find_declaration(
        &self,
        run: &TurnKey,
        call: &ToolCall,
    ) -> Option<&RuntimeDynamicToolFunction> {
        let tools = self.running(run)?.1.tools.as_ref()?;
        find_function(&tools.value, call.namespace.as_deref(), &call.name)
    }

    pub(crate) fn resolve_tool(&self, run: &TurnKey, call: &ToolCall) -> ToolTarget {
        if call.namespace.is_none() && self.rules().has_built_in_tool(&call.name) {
            return ToolTarget::BuiltIn;
        }
        self.find_declaration(run, call)
            .map_or(ToolTarget::Unknown, |_| ToolTarget::Dynamic)
    }

    /// The arguments in the forms that the turn's tool declares, if it has such a tool.
    pub(crate) fn encode_arguments(&self, run: &TurnKey, call: &ToolCall) -> Option<Value> {
        let schema = self.find_declaration(run, call)?.input_schema.as_ref()?;
        Some(argument_encoding::encode_arguments(&call.arguments, schema))
    }

    /// The owner of the binding that the turn started with. That binding is invalid once its
    /// connection has closed or another binding has replaced it, even an equal one.
    pub(super) fn find_tool_owner(&self, run: &TurnKey) -> Option<ClientId> {
        let (thread, active) = self.running(run)?;
        let (current, initial) = (thread.tools.binding.as_ref()?, active.tools.as_ref()?);
        self.find_connected_owner(current)
            .filter(|_| Arc::ptr_eq(&current.value, &initial.value))
    }

    /// Validates a call of a dynamic tool, and returns the approval that it needs.
    pub(crate) fn check_tool_call(
        &self,
        run: &TurnKey,
        call: &ToolCall,
    ) -> Result<Option<Guard>, (ToolFailure, String)> {
        let name = &call.name;
        let ((thread, _), function) = (self.running(run).zip(self.find_declaration(run, call)))
            .ok_or_else(|| (ToolFailure::Cancelled, "The turn has ended.".to_owned()))?;
        if !self.rules().broadcasts_tool_calls && self.find_tool_owner(run).is_none() {
            let message = format!("The binding of the tool '{name}' was lost or replaced.");
            return Err((ToolFailure::BindingLost, message));
        }
        let input_schema = function.input_schema.as_ref().unwrap_or_default();
        schema::check_arguments(input_schema, &call.arguments, self.rules()).map_err(
            |violation| {
                let message = format!("The arguments of '{name}' are invalid: {violation}.");
                (ToolFailure::InputInvalid, message)
            },
        )?;
        thread.find_guard(function, &call.arguments)
    }
}
