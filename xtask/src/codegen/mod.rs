//! Writes the generated part of `dotcraft-wire`.

mod constructors;
mod enums;
mod features;
mod messages;
mod methods;
mod rust;
mod structs;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use self::rust::{cfg, doc_comment, format_modules};
use self::structs::Structs;
use crate::model::{Annotations, Body, Domain, Model};
use crate::report::format_bullets;
use crate::schema::release::{Contract, join};
use crate::schema::shape::Shape;
use crate::schema::store;
use crate::tree::{Tree, read_text};

const MANIFEST: &str = "crates/dotcraft-wire/Cargo.toml";
const GENERATED: &str = "crates/dotcraft-wire/src/generated";
const TYPE_LIST: &str = "crates/dotcraft-wire/tests/contract/generated_types.rs";
const HEADER: &str = "// Generated from schema/ by `cargo xtask codegen`. Do not edit.\n\n";

pub(crate) fn run(root: &Path, check: bool) -> Result<()> {
    let tree = generate(root)?;
    if check {
        let drift = tree.drift(root)?.into_iter();
        let drift: Vec<_> = drift.map(|(path, how)| format!("{path} {how}")).collect();
        ensure!(
            drift.is_empty(),
            "generated files are out of date; run `cargo xtask codegen`:\n{}",
            format_bullets(&drift)
        );
        println!("All {} generated files are up to date.", tree.files.len());
    } else {
        let changed = tree.write(root)?;
        println!("Generated {} files; {changed} changed.", tree.files.len());
    }
    Ok(())
}

fn generate(root: &Path) -> Result<Tree> {
    let contract = store::load(root)?;
    ensure!(
        !contract.is_empty(),
        "schema/ holds no release; run `cargo xtask schema import` first"
    );
    let (model, problems) = Model::lower(&contract, &Annotations::load(root)?);
    let problems = [problems.unresolved, problems.conflicts, problems.obsolete];
    let problems = Vec::from_iter(problems.iter().flatten());
    if !problems.is_empty() {
        bail!("nothing was generated:\n{}", format_bullets(problems));
    }
    render(root, &contract, &model)
}

/// The files of `schema/contract/` and all generated code.
pub(crate) fn render(root: &Path, contract: &Contract, model: &Model) -> Result<Tree> {
    // An annotation can move a type to another domain, and so to another file of the contract.
    let mut tree = store::render(contract, model);
    tree.owned_dirs.push(GENERATED);
    let mut add = |path: &str, text| tree.files.insert(path.to_owned(), text);
    let modules = sources(model)?.into_iter();
    let modules = modules.map(|(path, source)| (path, HEADER.to_owned() + &source));
    for (path, text) in format_modules(modules.collect())? {
        add(&format!("{GENERATED}/{path}"), text);
    }
    add(&format!("{GENERATED}/features.md"), features::table(model));
    add(
        MANIFEST,
        features::manifest(model, &read_text(&root.join(MANIFEST))?)?,
    );
    add(TYPE_LIST, HEADER.to_owned() + &type_list(model));
    Ok(tree)
}

fn sources(model: &Model) -> Result<Vec<(String, String)>> {
    let structs = Structs::generate(model)?;
    let mut files = Vec::new();
    let (mut with_types, mut with_methods) = (Vec::new(), Vec::new());
    for (index, domain) in model.domains.iter().enumerate() {
        if let Some(source) = types(model, &structs, index)? {
            files.push((format!("types/{}.rs", domain.name), source));
            with_types.push(domain);
        }
        if let Some(source) = methods::markers(model, index) {
            files.push((format!("methods/{}.rs", domain.name), source));
            with_methods.push(domain);
        }
    }

    let root = "#[allow(unused_imports)]\npub(crate) mod builders;\npub mod domains;\n\
        #[cfg(feature = \"core\")]\npub(crate) mod messages;\npub mod methods;\n\
        pub(crate) mod table;\n\
        // A field has a description only where its name does not say it all.\n\
        #[allow(missing_docs)]\npub(crate) mod types;\n";
    let builders = constructors::builders(model, |name, field| structs.content(name, field))?;
    let fixed = [
        ("mod.rs", root.to_owned()),
        ("builders.rs", builders),
        ("domains.rs", methods::domain_pages(model)),
        ("messages.rs", messages::enums(model)),
        ("table.rs", methods::table(model)),
        ("types/mod.rs", reexports(&with_types)),
        ("methods/mod.rs", methods::module(&with_methods)),
    ];
    files.extend(fixed.map(|(path, source)| (path.to_owned(), source)));
    Ok(files)
}

/// The module with a domain's types, if it has any.
fn types(model: &Model, structs: &Structs, domain: usize) -> Result<Option<String>> {
    let mut items = Vec::new();
    let mut shapes = Vec::new();
    for (name, found) in model.types.iter().filter(|(_, it)| it.domain == domain) {
        shapes.extend(found.shapes());
        items.push(match &found.body {
            Body::Struct(object) => structs.render(name, object)?,
            Body::Union { tag, variants } => enums::union(model, name, tag, variants),
            Body::Either(variants) => enums::either(model, name, variants),
            Body::Payloads(variants) => enums::payloads(model, variants),
            Body::OpenEnum(variants) => enums::open_enum(model, name, variants),
            Body::Any => enums::any_json(model, name),
        });
    }
    if items.is_empty() {
        return Ok(None);
    }
    let body = items.join("\n");

    let used = |name: &str| body.contains(name);
    let foreign = |name: &&str| model.types.get(*name).is_none_or(|it| it.domain != domain);
    let references = shapes.iter().filter_map(|shape| shape.reference());
    let mut from_crate: BTreeSet<_> = references
        .filter(foreign)
        .map(|it| model.ident(it))
        .collect();
    if shapes.iter().any(|shape| *shape.leaf() == Shape::DateTime) {
        from_crate.insert("Timestamp");
    }
    if used(": Patch<") {
        from_crate.insert("Patch");
    }

    let mut source = doc_comment("//!", &model.domains[domain].doc) + "\n";
    if used("BTreeMap<") {
        source += "use std::collections::BTreeMap;\n\n";
    }
    if used("pub struct") {
        source += "use serde_json::{Map, Value};\n\n";
    }
    if used(": MissingFields,") {
        source += "use crate::dropped::MissingFields;\n";
    }
    if !from_crate.is_empty() {
        source += &format!("use crate::{{{}}};\n", join(from_crate));
    }
    Ok(Some(source + "\n" + &body))
}

/// Declares the domains' modules and flattens them into their parent.
fn reexports(domains: &[&Domain]) -> String {
    let (mut modules, mut uses) = (String::new(), String::new());
    for domain in domains {
        modules += &format!("{}mod {};\n", cfg(domain), domain.name);
        uses += &format!("{}pub use self::{}::*;\n", cfg(domain), domain.name);
    }
    format!("{modules}\n{uses}")
}

/// The contract's types by name, for the round-trip test.
fn type_list(model: &Model) -> String {
    let mut source = "types! {\n".to_owned();
    for (index, domain) in model.domains.iter().enumerate() {
        let names: String = (model.types.iter())
            .filter(|(_, it)| it.domain == index && !it.releases.is_empty())
            .map(|(name, found)| match &found.ident {
                ident if ident == name => format!("        {ident},\n"),
                ident => format!("        {ident} = {name:?},\n"),
            })
            .collect();
        if !names.is_empty() {
            source += &textwrap::indent(&cfg(domain), "    ");
            source += &format!("    {{\n{names}    }}\n");
        }
    }
    source + "}\n"
}
