//! Has typify generate the structs, and reworks its output into ours.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use heck::ToLowerCamelCase;
use quote::{ToTokens, format_ident, quote};
use serde_json::{Map, Value, json};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, ItemStruct, parse_quote};
use typify::typespace::settings::ContainerType;
use typify::{TypeSpace, TypeSpacePatch, TypeSpaceSettings, UnknownPolicy};

use super::constructors::needs_builder;
use super::rust::{doc_comment, releases};
use crate::model::{Body, Field, ITEM_PAYLOAD, Model, Presence, Struct, Type, ours};
use crate::schema::shape::Shape;

pub(super) struct Structs<'a> {
    model: &'a Model,
    generated: BTreeMap<String, ItemStruct>,
    /// The types inside item payloads, which fall back to plain JSON.
    salvaged: BTreeSet<&'a str>,
    /// The types of fields that a message can lack.
    with_placeholder: BTreeSet<&'a str>,
}

impl<'a> Structs<'a> {
    pub(super) fn generate(model: &'a Model) -> Result<Self> {
        let mut settings = TypeSpaceSettings::default();
        settings
            .with_unknown_crates(UnknownPolicy::Allow)
            .map_typespace_settings(|it| it.with_map_type(ContainerType::btree_map()));
        let mut definitions = Map::new();
        for found in model.types.values() {
            if let Body::Struct(object) = &found.body {
                // typify would change the case of a name with an acronym in it.
                settings.with_patch(
                    heck::AsUpperCamelCase(&found.ident),
                    TypeSpacePatch::default().with_rename(&found.ident),
                );
                definitions.insert(found.ident.clone(), struct_schema(model, object));
            }
        }

        let mut space = TypeSpace::new(&settings);
        space.add_root_schema(serde_json::from_value(
            json!({ "definitions": definitions }),
        )?)?;
        let mut generated = BTreeMap::new();
        for item in syn::parse2::<syn::File>(space.to_stream()?)?.items {
            if let syn::Item::Struct(mut item) = item {
                ShortPaths.visit_fields_mut(&mut item.fields);
                generated.insert(item.ident.to_string(), item);
            }
        }
        Ok(Self {
            model,
            generated,
            salvaged: model.closure([ITEM_PAYLOAD]),
            with_placeholder: (model.types.values().flat_map(Type::fields))
                .filter(|field| field.presence == Presence::Droppable)
                .filter_map(|field| match &field.shape {
                    Shape::Ref(name) => Some(name.as_str()),
                    _ => None,
                })
                .collect(),
        })
    }

    /// The field of the struct `name` as typify made it.
    fn field(&self, name: &str, ident: &str) -> Result<syn::Field> {
        let item = self.generated.get(self.model.ident(name));
        let mut fields = item.into_iter().flat_map(|item| &item.fields);
        let found = fields.find(|it| stem(&it.ident.to_token_stream().to_string()) == stem(ident));
        (found.cloned()).with_context(|| format!("typify made no field for `{name}.{ident}`"))
    }

    /// The type that a field is set to: its own, without the `Option` that lets it be absent.
    pub(super) fn content(&self, name: &str, field: &Field) -> Result<String> {
        let mut text = type_text(&self.field(name, &field.ident)?.ty);
        if let (true, Shape::Ref(held)) = (field.is_boxed, field.shape.non_null())
            && !text.contains("Box<")
        {
            let held = self.model.ident(held);
            text = text.replacen(held, &format!("Box<{held}>"), 1);
        }
        if field.is_required() {
            return Ok(text);
        }
        // To break a cycle, typify can put the box around the option.
        let text = text.replacen("Box<Option<", "Option<Box<", 1);
        let content = text.strip_circumfix("Option<", '>');
        (content.map(str::to_owned))
            .with_context(|| format!("typify made an optional field of the type `{text}`"))
    }

    /// The struct, followed by the list of its members that the `object!` macro implements it from.
    pub(super) fn render(&self, name: &str, object: &Struct) -> Result<String> {
        let found = &self.model.types[name];
        let ident = &found.ident;

        // The payload is written last, after the members that say how to read it.
        let mut ordered = Vec::from_iter(&object.fields);
        ordered.sort_by_key(|field| match field.presence {
            Presence::Essential | Presence::Droppable => 0,
            Presence::Optional | Presence::ThreeState => 1,
            Presence::Payload(_) => 2,
        });
        let mut fields = Vec::new();
        let mut members = self.constructor(name, object)?;
        let mut readers = String::new();
        if let Some((key, value)) = &object.tag {
            members += &format!("    tag {key:?} = {value:?};\n");
        }
        for field in ordered {
            let content = self.content(name, field)?;
            let doc = field_doc(self.model, field, object, found);
            fields.push(declaration(field, &content, &doc)?);
            members += &member_line(field, &content, object);
            readers.extend(reader_line(field, &content));
        }
        let can_lack = object
            .fields
            .iter()
            .any(|it| it.presence == Presence::Droppable);
        if can_lack {
            members += "    remembers lacking;\n";
        }
        let mut extra = self.field(name, "extra")?;
        extra.attrs = docs("Members that this version of the crate does not know.", 4);
        extra.attrs.push(for_schemars(quote!(flatten)));
        fields.push(extra);
        if can_lack {
            let skip = for_schemars(quote!(skip));
            fields.push(parse_quote!(#skip lacking: MissingFields));
        }

        let mut attributes = docs(&super::enums::type_doc(self.model, name), 0);
        attributes.extend(struct_attributes(object));
        let type_name = format_ident!("{ident}");
        let item = unparse(parse_quote!(#(#attributes)* pub struct #type_name { #(#fields,)* }));

        let mut also = String::new();
        let mut salvage_impl = String::new();
        if self.salvaged.contains(name) {
            // The streaming implementation does not know retyped fields, and the default one does.
            match object.fields.iter().any(|it| it.retyping.is_some()) {
                true => {
                    salvage_impl =
                        format!("\nimpl crate::lenient_decode::Salvage for {ident} {{}}\n")
                }
                false => also += " + salvage",
            }
        }
        if self.with_placeholder.contains(name) {
            also += " + placeholder";
        }
        if !readers.is_empty() {
            readers = format!("\nreaders! {{ {ident} {{\n{readers}}} }}\n");
        }
        Ok(format!(
            "{item}\nobject! {{ {ident}{also} {{\n{members}}} }}\n{salvage_impl}{readers}"
        ))
    }

    /// The line that names the constructor, and what it takes after the required fields.
    fn constructor(&self, name: &str, object: &Struct) -> Result<String> {
        let demanded = object
            .arguments()
            .into_iter()
            .filter(|it| !it.is_required());
        let demanded = demanded
            .map(|field| Ok(format!(", {}: {}", field.ident, self.content(name, field)?)))
            .collect::<Result<String>>()?;
        let function = match needs_builder(self.model, object) {
            true => "pub(crate) fn built",
            false => "pub fn new",
        };
        Ok(format!("    {function}(..{demanded});\n"))
    }
}

/// A struct's schema in the form that makes typify keep unknown members and empty collections.
fn struct_schema(model: &Model, object: &Struct) -> Value {
    let reference = |name: &str| match model.types.get(name).map(|found| &found.body) {
        Some(Body::Struct(_)) => json!({ "$ref": format!("#/definitions/{}", model.ident(name)) }),
        _ => external(model.ident(name)),
    };
    let mut properties = Map::new();
    let mut required = Vec::new();
    for field in &object.fields {
        let mut shape = field.shape.clone();
        if *shape.leaf() == Shape::DateTime {
            shape = shape.with_leaf(Shape::Ref(ours("Timestamp")));
        }
        if field.is_required() {
            required.push(stem(&field.ident));
        } else {
            shape = shape.nullable();
        }
        properties.insert(stem(&field.ident), shape.to_json(&reference));
    }
    if properties.is_empty() {
        // typify would make a map of it, which could never gain a field. Rendering drops this one.
        properties.insert("placeholder".to_owned(), json!({}));
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": {},
    })
}

/// Tells typify to use a type that it does not generate.
fn external(ident: &str) -> Value {
    let path = format!("dotcraft_wire::{ident}");
    json!({ "x-rust-type": { "crate": "dotcraft-wire", "version": "*", "path": path } })
}

/// A field's name without the `_` that escapes a keyword.
fn stem(ident: &str) -> String {
    ident.trim_end_matches('_').to_owned()
}

fn struct_attributes(object: &Struct) -> Vec<Attribute> {
    let default = object.arguments().is_empty().then(|| quote!(Default,));
    let mut attributes: Vec<Attribute> = parse_quote! {
        #[derive(Clone, #default PartialEq)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    };
    attributes.push(for_schemars(quote!(rename_all = "camelCase")));
    if let Some((key, value)) = &object.tag {
        attributes.push(for_schemars(
            quote!(transform = crate::json_schema::with_tag(#key, #value)),
        ));
    }
    attributes.push(parse_quote!(#[non_exhaustive]));
    attributes
}

fn for_schemars(options: impl ToTokens) -> Attribute {
    parse_quote!(#[cfg_attr(feature = "schemars", schemars(#options))])
}

fn declaration(field: &Field, content: &str, doc: &str) -> Result<syn::Field> {
    let mut options = Vec::new();
    if field.ident.to_lower_camel_case() != field.key {
        let key = &field.key;
        options.push(quote!(rename = #key));
    }
    let rust_type = match field.presence {
        Presence::Essential | Presence::Droppable => content.to_owned(),
        Presence::Optional | Presence::Payload(_) => format!("Option<{content}>"),
        Presence::ThreeState => {
            options.push(quote!(default, skip_serializing_if = "Patch::is_keep"));
            format!("Patch<{content}>")
        }
    };
    if *field.shape.leaf() == Shape::DateTime {
        let placeholder = rust_type.replace("Timestamp", "crate::json_schema::DateTime");
        options.push(quote!(with = #placeholder));
    }

    let mut attributes = docs(doc, 4);
    if !options.is_empty() {
        attributes.push(for_schemars(quote!(#(#options),*)));
    }
    let ident = format_ident!("{}", field.ident);
    let rust_type: syn::Type = syn::parse_str(&rust_type)?;
    Ok(parse_quote!(#(#attributes)* pub #ident: #rust_type))
}

fn field_doc(model: &Model, field: &Field, object: &Struct, owner: &Type) -> String {
    let mut notes = Vec::from_iter(field.doc.clone());
    if object.demanded.contains(&field.key) {
        notes.push("Needed to build one, though not to decode one.".to_owned());
    }
    if field.releases != owner.releases {
        notes.extend(releases(model, &field.releases));
    }
    if let Some(retyping) = &field.retyping {
        notes.push(format!(
            "It was [retyped](crate#retyped-fields): {}.",
            retyping.description
        ));
    } else if let Some(release) = &field.dropped_in {
        notes.push(format!(
            "A server may leave it out since {release}, and it then holds a \
             [placeholder](crate#dropped-fields)."
        ));
    }
    if field.secret {
        notes.push("Hidden from `Debug`.".to_owned());
    }
    notes.join(" ")
}

fn reader_line(field: &Field, content: &str) -> Option<String> {
    let (kind, output) = match field.shape.non_null() {
        _ if !field.reads_plainly => return None,
        Shape::Boolean => ("flag", "bool".to_owned()),
        Shape::String => ("content", "&str".to_owned()),
        _ => {
            let list = content.strip_circumfix("Option<", '>');
            let element = list.unwrap_or(content).strip_circumfix("Vec<", '>')?;
            ("content", format!("&[{element}]"))
        }
    };
    Some(format!("    {kind} {} -> {output};\n", field.ident))
}

fn member_line(field: &Field, content: &str, object: &Struct) -> String {
    let Field { ident, key, .. } = field;
    let setter = format!("with_{}", stem(ident));
    let secret = if field.secret { ", secret" } else { "" };
    let saturates =
        *field.shape.non_null() == Shape::DateTime && field.presence != Presence::ThreeState;
    let is_object_list = matches!(field.shape.non_null(), Shape::Array(element) if matches!(**element, Shape::Ref(_)));
    let reader = match field.retyping {
        Some(_) => " as Retyped",
        None if saturates => " as Saturating",
        None if is_object_list && field.presence != Presence::ThreeState => " as List",
        None => "",
    };
    match &field.presence {
        Presence::Essential | Presence::Droppable => {
            let need = match (&field.presence, &field.dropped_in) {
                (Presence::Essential, _) => "essential",
                (_, None) => "droppable",
                (_, Some(_)) => "dropped",
            };
            format!("    required {ident}: {content} = {key:?}{reader}, {need}{secret};\n")
        }
        Presence::Optional | Presence::ThreeState => {
            format!("    optional {ident}: {content} = {key:?}{reader}, {setter}{secret};\n")
        }
        Presence::Payload(keys) => {
            let selectors: Vec<_> = (keys.iter())
                .flat_map(|key| object.field(key))
                .map(|selector| selector.ident.as_str())
                .collect();
            let selectors = selectors.join(" or ");
            format!("    payload {ident} = {key:?}, {setter}, by [{selectors}];\n")
        }
    }
}

fn docs(text: &str, indent: usize) -> Vec<Attribute> {
    let prefix = format!("{:indent$}///", "");
    let comment = doc_comment(&prefix, text);
    let lines = comment.lines().map(|line| &line[prefix.len()..]);
    lines.map(|line| parse_quote!(#[doc = #line])).collect()
}

fn type_text(ty: &syn::Type) -> String {
    let tokens = ty.to_token_stream().to_string();
    tokens.replace(' ', "").replace(',', ", ")
}

fn unparse(item: ItemStruct) -> String {
    prettyplease::unparse(&parse_quote!(#item))
}

/// Turns `::std::vec::Vec<::std::string::String>` into `Vec<String>`.
struct ShortPaths;

impl VisitMut for ShortPaths {
    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        if let Some(last) = ty.path.segments.last() {
            ty.path = last.clone().into();
        }
        visit_mut::visit_type_path_mut(self, ty);
    }
}
