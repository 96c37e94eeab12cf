//! Builds the declarations of tools, and validates them by the rules of the server's release.

use std::collections::BTreeSet;

use dotcraft_wire::{
    RuntimeDynamicToolDeclaration as Declaration, RuntimeDynamicToolFunction,
    RuntimeDynamicToolNamespace, ToolApprovalDescriptor,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Namespace, Tool,
    schema::{Dialect, Schema},
};
use crate::{
    Error, Result,
    release::{Capability, Release},
};

/// For a tool in a namespace, this limits `namespace__name`.
const MAX_NAME_BYTES: usize = 64;

/// The namespaces that the server rejects, since OpenAI's Responses API uses them.
const RESERVED_NAMESPACES: [&str; 14] = [
    "api_tool",
    "browser",
    "computer",
    "container",
    "file_search",
    "functions",
    "image_gen",
    "multi_tool_use",
    "python",
    "python_user_visible",
    "submodel_delegator",
    "terminal",
    "tool_search",
    "web",
];

/// The result of a validation. The error is the reason, with a remedy.
type Validation<T = ()> = Result<T, String>;

pub(super) fn declare_all(
    tools: &mut [Tool],
    namespaces: &mut [Namespace],
    release: Release,
) -> Result<Vec<Declaration>> {
    let mut declarations = declare_tools(tools, None, release)?;
    let mut names = BTreeSet::new();
    for namespace in namespaces {
        let name = &namespace.name;
        validate_namespace(namespace, release)
            .and_then(|()| ensure_unique(name, &mut names))
            .map_err(|reason| {
                Error::invalid(format!("cannot declare the namespace `{name}`: {reason}"))
            })?;
        let declaration = RuntimeDynamicToolNamespace::builder()
            .description(&namespace.description)
            .name(name)
            .tools(declare_tools(&mut namespace.tools, Some(name), release)?);
        declarations.push(declaration.build().into());
    }
    Ok(declarations)
}

fn declare_tools(
    tools: &mut [Tool],
    namespace: Option<&str>,
    release: Release,
) -> Result<Vec<Declaration>> {
    let mut names = BTreeSet::new();
    let declare = |tool: &mut Tool| {
        ensure_unique(&tool.name, &mut names).map_err(|it| tool.to_error(namespace, &it))?;
        tool.declare(namespace, release)
    };
    tools.iter_mut().map(declare).collect()
}

impl Tool {
    /// The declaration for a server of `release`. From now on, the tool decodes its arguments in
    /// the declared form.
    pub(crate) fn declare(
        &mut self,
        namespace: Option<&str>,
        release: Release,
    ) -> Result<Declaration> {
        self.dialect = select_dialect(release);
        let function = self.build_function(namespace, release);
        Ok(function.map_err(|it| self.to_error(namespace, &it))?.into())
    }

    /// Decodes the `arguments` of a call that a server of `release` has stored. If the tool
    /// `was_successful`, they can also be in the form of a release that the server has replaced.
    pub(crate) fn decode_stored<A: DeserializeOwned>(
        &self,
        arguments: &Value,
        was_successful: bool,
        release: Release,
    ) -> Option<A> {
        let schema = self.schema.as_ref().ok()?;
        let decode = |dialect| schema.decode(arguments.clone(), dialect).ok();
        decode(select_dialect(release))
            .or_else(|| was_successful.then(|| decode(Dialect::Subset))?)
    }

    fn build_function(
        &self,
        namespace: Option<&str>,
        release: Release,
    ) -> Validation<RuntimeDynamicToolFunction> {
        validate_heading(&self.name, &self.description, release)?;
        ensure(
            self.format_flat_name(namespace).len() <= MAX_NAME_BYTES,
            &format!("that name has more than {MAX_NAME_BYTES} bytes; shorten it"),
        )?;
        ensure(
            !release.may_have_built_in_tool(namespace, &self.name),
            "the server has a built-in tool of that name, and would call that instead; rename it",
        )?;
        ensure(
            namespace.is_some() || !self.defer_loading,
            "`defer_loading` works only in a `Namespace`; put the tool in one",
        )?;
        let schema = self.schema.as_ref().map_err(ToString::to_string)?;
        let mut input_schema = schema.declare(self.dialect);
        if let Some(approval) = &self.approval {
            declare_approval_arguments(approval, schema, &mut input_schema)?;
        }
        let mut function = RuntimeDynamicToolFunction::builder()
            .name(&self.name)
            .description(&self.description)
            .input_schema(input_schema)
            .build();
        function.defer_loading = self.defer_loading.then_some(true);
        function.approval.clone_from(&self.approval);
        if release.has(Capability::ToolOutputSchemas) {
            function.output_schema = (self.get_output_schema)();
        }
        Ok(function)
    }

    fn format_flat_name(&self, namespace: Option<&str>) -> String {
        match namespace {
            Some(namespace) => format!("{namespace}__{}", self.name),
            None => self.name.clone(),
        }
    }

    fn to_error(&self, namespace: Option<&str>, reason: &str) -> Error {
        let name = self.format_flat_name(namespace);
        Error::invalid(format!("cannot declare the tool `{name}`: {reason}"))
    }
}

fn select_dialect(release: Release) -> Dialect {
    match release.has(Capability::OriginalToolSchemas) {
        true => Dialect::Original,
        false => Dialect::Subset,
    }
}

fn validate_namespace(namespace: &Namespace, release: Release) -> Validation {
    validate_heading(&namespace.name, &namespace.description, release)?;
    ensure(
        !(RESERVED_NAMESPACES.contains(&namespace.name.as_str())
            && release.may_have(Capability::ReservedToolNames)),
        "that name is reserved for a model provider's tools; rename it",
    )?;
    ensure(!namespace.tools.is_empty(), "it is empty; add a tool")
}

fn validate_heading(name: &str, description: &str, release: Release) -> Validation {
    ensure(!name.is_empty(), "its name is empty")?;
    ensure(
        name.chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_'),
        "a name can have only ASCII letters, digits and `_`",
    )?;
    ensure(
        !name.starts_with(|first: char| first.is_ascii_digit())
            || release.has(Capability::ReservedToolNames),
        "a name cannot start with a digit before DotCraft 0.24.0",
    )?;
    ensure(
        !((name == "mcp" || name.starts_with("mcp__"))
            && release.may_have(Capability::ReservedToolNames)),
        "that name is reserved for MCP tools; rename it",
    )?;
    ensure(
        !description.trim().is_empty(),
        "its description is blank; tell the model what it is for",
    )
}

/// Declares the arguments that `approval` names as plain strings, as the server requires.
fn declare_approval_arguments(
    approval: &ToolApprovalDescriptor,
    schema: &Schema,
    input_schema: &mut Value,
) -> Validation {
    let is_set = |text: &&String| !text.trim().is_empty();
    let operation_argument = approval.operation_argument.as_ref().filter(is_set);
    ensure(
        approval.operation.as_ref().filter(is_set).is_some() != operation_argument.is_some(),
        "its approval needs exactly one of `operation` and `operation_argument`",
    )?;
    let target = &approval.target_argument;
    for name in operation_argument.into_iter().chain([target]) {
        input_schema["properties"][name] = schema.declare_plain_string(name).ok_or_else(|| {
            format!("its approval names `{name}`; make that a string field of the arguments")
        })?;
    }
    ensure(
        schema.is_required(target),
        &format!("a call without `{target}` would need no approval; make that field required"),
    )
}

fn ensure_unique(name: &str, names: &mut BTreeSet<String>) -> Validation {
    ensure(
        names.insert(name.to_owned()),
        "it is given twice; rename one",
    )
}

fn ensure(condition: bool, reason: &str) -> Validation {
    condition.ok_or_else(|| reason.to_owned())
}
