//! What the server demands of the tools and context that an application declares.

use std::{collections::HashSet, fmt};

use dotcraft_wire::{RuntimeDynamicToolDeclaration as Declaration, *};
use serde::{
    Deserialize, Deserializer,
    de::{Error as _, IgnoredAny, MapAccess, Visitor},
};

use super::{
    call::decode_params,
    schema::{check_schema, normalize_schema},
};
use crate::{
    rejection::{Outcome, Rejection, ensure, non_blank, utf16_len},
    release::{Rules, known},
};

const MAX_NAME_BYTES: usize = 64;
/// The namespaces that OpenAI's Responses API uses for its own tools.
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
const MAX_CONTEXT_KEY: usize = 128;
const MAX_CONTEXT_VALUE: usize = 16 << 10;

/// The server's JSON library reads a declaration only if `type` is its first member, and what it
/// throws otherwise is not taken for a mistake in the params.
pub(super) fn check_tag_order(params: &str) -> Outcome {
    #[derive(Deserialize)]
    struct Params {
        #[serde(rename = "dynamicTools")]
        _tools: Option<Vec<TagFirst>>,
    }
    decode_params::<Params>(params)
        .map(drop)
        .map_err(|_| Rejection::internal("'type' must be the first member of a tool declaration."))
}

struct TagFirst;

impl<'de> Deserialize<'de> for TagFirst {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self)
    }
}

impl<'de> Visitor<'de> for TagFirst {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tool declaration")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        if members
            .next_entry::<String, IgnoredAny>()?
            .is_none_or(|(name, _)| name != "type")
        {
            return Err(A::Error::missing_field("type"));
        }
        while let Some(name) = members.next_key::<String>()? {
            match name.as_str() {
                "tools" => members.next_value::<Vec<Self>>().map(drop)?,
                _ => members.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        Ok(self)
    }
}

pub(super) fn check_declarations(
    declarations: &[Declaration],
    namespace: Option<&str>,
    rules: &Rules,
) -> Outcome {
    let mut seen = HashSet::new();
    for declaration in declarations {
        let (name, description) = match declaration {
            Declaration::Function(it) => (&it.name, &it.description),
            Declaration::Namespace(it) => (&it.name, &it.description),
            _ => {
                return Err(Rejection::invalid_params(
                    "A tool's 'type' must be 'function' or 'namespace'.",
                ));
            }
        };
        let rule = |condition: bool, rule: &str| {
            ensure(condition, &format!("Dynamic tool '{name}': {rule}."))
        };
        let is_function = matches!(declaration, Declaration::Function(_));
        let is_word = !name.is_empty()
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        rule(is_word, "a name has only letters, digits and '_'")?;
        if rules.reserves_tool_names {
            let is_reserved = name == "mcp"
                || name.starts_with("mcp__")
                || !is_function && RESERVED_NAMESPACES.contains(&name.as_str());
            rule(!is_reserved, "the name is reserved")?;
        } else {
            rule(
                !name.starts_with(|first: char| first.is_ascii_digit()),
                "a name has no digit first",
            )?;
        }
        let length = namespace.map_or(0, |namespace| namespace.len() + "__".len()) + name.len();
        rule(
            length <= MAX_NAME_BYTES || !rules.limits_tool_names,
            "a name, with its namespace, has at most 64 bytes",
        )?;
        rule(
            seen.insert((std::mem::discriminant(declaration), name)),
            "it is declared twice",
        )?;
        rule(!description.trim().is_empty(), "'description' is blank")?;
        match declaration {
            Declaration::Function(function) => {
                check_function(function, namespace.is_some(), rules, rule)?
            }
            Declaration::Namespace(inner) => {
                rule(namespace.is_none(), "namespaces do not nest")?;
                rule(!inner.tools.is_empty(), "the namespace is empty")?;
                check_declarations(&inner.tools, Some(name), rules)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn check_function(
    function: &RuntimeDynamicToolFunction,
    in_namespace: bool,
    rules: &Rules,
    rule: impl Fn(bool, &str) -> Outcome,
) -> Outcome {
    let schema = &normalize_schema(function.input_schema.as_ref().unwrap_or_default(), rules);
    if let Err(violation) = check_schema(schema, rules) {
        rule(false, &format!("in 'inputSchema', {violation}"))?;
    }
    rule(
        in_namespace || function.defer_loading != Some(true),
        "'deferLoading' needs a namespace",
    )?;
    let Some(approval) = &function.approval else {
        return Ok(());
    };
    let kind = Some(approval.kind.clone());
    let kind = known(&kind, &["file", "shell", "remoteResource"]);
    rule(kind.is_some(), "'approval.kind' is unknown")?;
    let argument = non_blank(&approval.operation_argument);
    let one = non_blank(&approval.operation).is_some() != argument.is_some();
    rule(
        one,
        "'approval' needs exactly one of 'operation' and 'operationArgument'",
    )?;
    argument
        .into_iter()
        .chain([approval.target_argument.as_str()])
        .try_for_each(|argument| {
            let is_string =
                schema["type"] == "object" && schema["properties"][argument]["type"] == "string";
            rule(
                is_string,
                &format!("'approval' names '{argument}', which is not a string property"),
            )
        })
}

pub(super) fn check_context(key: &str, entry: &RuntimeAdditionalContextEntry) -> Outcome {
    let rule =
        |holds: bool, rule: &str| ensure(holds, &format!("Additional context '{key}': {rule}."));
    let well_formed = key
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    rule(
        well_formed && (1..=MAX_CONTEXT_KEY).contains(&key.len()),
        "a key has 1 to 128 letters, digits or '._-'",
    )?;
    rule(
        entry.kind == AdditionalContextKind::Application,
        "'kind' must be 'application'",
    )?;
    rule(!entry.value.trim().is_empty(), "'value' is blank")?;
    rule(
        utf16_len(&entry.value) <= MAX_CONTEXT_VALUE,
        "'value' has more than 16384 characters",
    )
}
