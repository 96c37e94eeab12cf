//! The enums, which typify would make closed or untagged. Macros of the wire crate implement them.

use heck::ToSnakeCase;

use super::rust::{boxed_by_default, doc_comment, paragraphs, releases, rust_type};
use crate::model::{Body, ITEM_PAYLOAD, Model, Presence, Type, Variant, escape_keyword, reachable};
use crate::schema::release::join;
use crate::schema::shape::Shape;

const ITEM_DOC: &str = "    ///";
const VARIANT_DOC: &str = "        ///";

pub(super) fn any_json(model: &Model, name: &str) -> String {
    let doc = doc_comment("///", &type_doc(model, name));
    format!("{doc}pub type {} = serde_json::Value;\n", model.ident(name))
}

pub(super) fn open_enum(model: &Model, name: &str, variants: &[Variant]) -> String {
    let doc = doc_comment(ITEM_DOC, &type_doc(model, name));
    let variants = lines(variants, |variant| {
        let Variant {
            ident, key, doc, ..
        } = variant;
        let doc = doc.as_ref().map(|doc| doc_comment(VARIANT_DOC, doc));
        format!("{}        {ident} = {key:?},\n", doc.unwrap_or_default())
    });
    let ident = model.ident(name);
    format!("open_enum! {{\n{doc}    pub enum {ident} {{\n{variants}    }}\n}}\n")
}

pub(super) fn union(model: &Model, name: &str, tag: &str, variants: &[Variant]) -> String {
    let doc = doc_comment(ITEM_DOC, &type_doc(model, name));
    let listed = lines(variants, |variant| {
        let Variant {
            ident, key, shape, ..
        } = variant;
        let held = held_type(model, name, shape);
        format!("{VARIANT_DOC} `{tag}` is `{key:?}`.\n        {ident}({held}) = {key:?},\n")
    });
    let ident = model.ident(name);
    format!("tagged_union! {{\n{doc}    pub enum {ident} by {tag:?} {{\n{listed}    }}\n}}\n\n")
        + &conversions(model, name, variants)
}

pub(super) fn either(model: &Model, name: &str, variants: &[Variant]) -> String {
    let doc = doc_comment(ITEM_DOC, &type_doc(model, name));
    let listed = lines(variants, |variant| {
        let Variant {
            ident, shape, doc, ..
        } = variant;
        let doc = doc_comment(VARIANT_DOC, doc.as_deref().unwrap_or_default());
        let held = held_type(model, name, shape);
        let schema = if *shape.leaf() == Shape::DateTime {
            let placeholder = held.replace("Timestamp", "crate::json_schema::DateTime");
            format!(
                "        #[cfg_attr(feature = \"schemars\", schemars(with = {placeholder:?}))]\n"
            )
        } else {
            String::new()
        };
        format!("{doc}{schema}        {ident}({held}),\n")
    });
    let ident = model.ident(name);
    format!("either! {{\n{doc}    pub enum {ident} {{\n{listed}    }}\n}}\n\n")
        + &conversions(model, name, variants)
}

pub(super) fn payloads(model: &Model, variants: &[Variant]) -> String {
    let carriers: String = (model.types.values())
        .flat_map(|owner| owner.fields().iter().map(move |field| (owner, field)))
        .filter(|(_, field)| matches!(field.presence, Presence::Payload(_)))
        .map(|(owner, field)| format!("    {}.{};\n", owner.ident, field.ident))
        .collect();
    let listed = lines(variants, |variant| {
        let Variant {
            ident, key, shape, ..
        } = variant;
        let name = shape.to_string();
        let summary = model.types[&name].summary();
        let doc = summary.unwrap_or_else(|| format!("The payload of `{key}` items."));
        format!(
            "{}    {ident}({}) => {} -> {},\n",
            doc_comment(ITEM_DOC, &doc),
            boxed_by_default(model, &name),
            accessor(ident),
            model.ident(&name),
        )
    });
    format!("item_payloads! {{\n{carriers}\n{listed}}}\n\n")
        + &conversions(model, ITEM_PAYLOAD, variants)
}

/// The item's method that gives one kind of payload.
fn accessor(variant: &str) -> String {
    match variant {
        "New" | "Clone" => variant.to_snake_case() + "_",
        _ => escape_keyword(variant.to_snake_case()),
    }
}

/// `From` for each type that only one variant holds.
fn conversions(model: &Model, name: &str, variants: &[Variant]) -> String {
    let listed = lines(variants, |Variant { ident, shape, .. }| {
        let body = shape
            .reference()
            .and_then(|it| model.types.get(it))
            .map(|it| &it.body);
        match variants.iter().filter(|it| it.shape == *shape).count() {
            1 if !matches!(body, Some(Body::Any)) => {
                format!("    {ident}({}),\n", rust_type(model, shape))
            }
            _ => String::new(),
        }
    });
    format!(
        "from_variants! {{ {} {{\n{listed}}} }}\n",
        model.ident(name)
    )
}

fn lines(variants: &[Variant], line: impl Fn(&Variant) -> String) -> String {
    variants.iter().map(line).collect()
}

/// The type in a variant, boxed if it contains its own enum.
fn held_type(model: &Model, owner: &str, shape: &Shape) -> String {
    fn inline(shape: &Shape) -> Option<&str> {
        match shape.non_null() {
            Shape::Ref(name) => Some(name),
            _ => None,
        }
    }

    let contained = reachable(inline(shape), |name| {
        let shapes = model.types.get(name).map_or_default(Type::shapes);
        shapes.into_iter().filter_map(inline).collect()
    });
    if contained.contains(owner) {
        format!("Box<{}>", rust_type(model, shape))
    } else {
        rust_type(model, shape)
    }
}

/// Our description of a type, then which methods use it and which releases have it.
pub(super) fn type_doc(model: &Model, name: &str) -> String {
    let found = &model.types[name];
    let users = |role, methods: Option<&Vec<String>>| {
        let names = methods.filter(|it| it.len() <= 6)?.iter();
        let names = join(names.map(|name| format!("`{name}`")));
        Some(format!("The {role} of {names}."))
    };
    let replaced = found.merged_into.as_ref().filter(|_| !is_used(model, name));
    let facts = [
        users("params", model.params_of.get(name)),
        users("result", model.result_of.get(name)),
        replaced.map(|into| format!("Replaced by `{}`, which has its fields.", model.ident(into))),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" ");
    let facts = Some(facts).filter(|facts| !facts.is_empty());
    paragraphs([found.doc.clone(), facts, releases(model, &found.releases)])
}

fn is_used(model: &Model, name: &str) -> bool {
    let mut in_types = model.types.values().flat_map(Type::shapes);
    model.params_of.contains_key(name)
        || model.result_of.contains_key(name)
        || in_types.any(|it| it.reference() == Some(name))
}
