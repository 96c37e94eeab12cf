//! A crate's module tree, and the resolution of a path to the module that defines its item.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quote::ToTokens;
use syn::{Attribute, Item, ItemMod, Visibility};

use super::paths::{Segments, collect_paths, flatten_use_tree};
use crate::tree::read_text;

/// An index into [`Crate::modules`].
pub(super) type ModuleId = usize;

const ROOT: ModuleId = 0;

/// The modules of a library, except for `#[cfg(test)]` code.
pub(super) struct Crate {
    source_directory: PathBuf,
    pub(super) modules: Vec<Module>,
}

#[derive(Default)]
pub(super) struct Module {
    /// Relative to the crate's source directory. An inline module has its parent's file.
    pub(super) file: String,
    /// The paths in its code and in its private imports. A re-export alone is not a dependency.
    pub(super) used_paths: Vec<Segments>,
    parent: Option<ModuleId>,
    children: BTreeMap<String, ModuleId>,
    definitions: BTreeSet<String>,
    imports: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
}

/// What a path names.
pub(super) enum Target {
    Module(ModuleId),
    /// An item, with the module that defines it.
    Item(ModuleId, String),
    /// Something in another crate.
    External,
}

/// The lookups in progress. Imports can refer to each other, so a repeated lookup fails.
type LookupStack = Vec<(ModuleId, String)>;

impl Crate {
    pub(super) fn parse(source_directory: &Path) -> Result<Self> {
        let mut parsed = Self {
            source_directory: source_directory.to_owned(),
            modules: Vec::new(),
        };
        parsed.add_file(None, "lib.rs", "")?;
        Ok(parsed)
    }

    /// `directory` is the prefix of the files of its child modules.
    fn add_file(
        &mut self,
        parent: Option<ModuleId>,
        file: &str,
        directory: &str,
    ) -> Result<ModuleId> {
        let path = self.source_directory.join(file);
        let syntax = syn::parse_file(&read_text(&path)?)
            .with_context(|| format!("cannot parse {}", path.display()))?;
        self.add_module(parent, file, directory, &syntax.items)
    }

    fn add_module(
        &mut self,
        parent: Option<ModuleId>,
        file: &str,
        directory: &str,
        items: &[Item],
    ) -> Result<ModuleId> {
        let id = self.modules.len();
        self.modules.push(Module {
            file: file.to_owned(),
            parent,
            ..Module::default()
        });
        for item in items.iter().filter(|item| !is_test_only(item)) {
            match item {
                Item::Mod(child) => self.add_child(id, directory, child)?,
                _ => self.modules[id].add_item(item),
            }
        }
        Ok(id)
    }

    fn add_child(&mut self, parent: ModuleId, directory: &str, child: &ItemMod) -> Result<()> {
        let name = child.ident.to_string();
        let child_directory = format!("{directory}{name}/");
        let parent_file = self.modules[parent].file.clone();
        if let Some((_, items)) = &child.content {
            let id = self.add_module(Some(parent), &parent_file, &child_directory, items)?;
            self.modules[parent].children.insert(name, id);
            return Ok(());
        }
        let base = &parent_file[..parent_file.rfind('/').map_or(0, |index| index + 1)];
        let explicit_paths = child.attrs.iter().filter_map(get_path_attribute);
        let mut files: Vec<_> = explicit_paths.map(|it| format!("{base}{it}")).collect();
        if files.is_empty() {
            let file = format!("{directory}{name}.rs");
            files.push(match self.source_directory.join(&file).exists() {
                true => file,
                false => format!("{child_directory}mod.rs"),
            });
        }
        for file in files {
            let id = self.add_file(Some(parent), &file, &child_directory)?;
            self.modules[parent].children.insert(name.clone(), id);
        }
        Ok(())
    }

    /// Resolves `path` as written in the module `scope`, through any number of re-exports.
    pub(super) fn resolve(&self, scope: ModuleId, path: &[String]) -> Target {
        self.resolve_path(scope, path, false, &mut LookupStack::new())
    }

    /// `is_prefix` says that more segments follow `path`.
    fn resolve_path(
        &self,
        scope: ModuleId,
        path: &[String],
        is_prefix: bool,
        stack: &mut LookupStack,
    ) -> Target {
        let mut module = scope;
        for (index, name) in path.iter().enumerate() {
            let target = match name.as_str() {
                "crate" => Some(Target::Module(ROOT)),
                "self" => Some(Target::Module(module)),
                "super" => self.modules[module].parent.map(Target::Module),
                _ => self.look_up(module, name, is_prefix || index + 1 < path.len(), stack),
            };
            match target {
                Some(Target::Module(next)) => module = next,
                Some(target) => return target,
                None if index == 0 => return Target::External,
                // A macro defines it.
                None => return Target::Item(module, name.clone()),
            }
        }
        Target::Module(module)
    }

    /// A module and a function can share a name. With `is_prefix` the module takes precedence.
    fn look_up(
        &self,
        id: ModuleId,
        name: &str,
        is_prefix: bool,
        stack: &mut LookupStack,
    ) -> Option<Target> {
        let module = &self.modules[id];
        let child = module.children.get(name).copied().map(Target::Module);
        if is_prefix && child.is_some() {
            return child;
        }
        if module.definitions.contains(name) {
            return Some(Target::Item(id, name.to_owned()));
        }
        let lookup = (id, name.to_owned());
        if stack.contains(&lookup) {
            return child;
        }
        stack.push(lookup);
        let target = match module.imports.get(name) {
            Some(path) => Some(self.resolve_path(id, path, is_prefix, stack)),
            None => child.or_else(|| {
                let mut globs = module.globs.iter();
                globs.find_map(|glob| match self.resolve_path(id, glob, true, stack) {
                    Target::Module(source) => self.look_up(source, name, is_prefix, stack),
                    Target::Item(..) | Target::External => None,
                })
            }),
        };
        stack.pop();
        target
    }
}

impl Module {
    fn add_item(&mut self, item: &Item) {
        let Item::Use(declaration) = item else {
            self.definitions.extend(get_defined_name(item));
            return collect_paths(item.to_token_stream(), &mut self.used_paths);
        };
        for import in flatten_use_tree(&declaration.tree, &[]) {
            if matches!(declaration.vis, Visibility::Inherited) {
                self.used_paths.push(import.path.clone());
            }
            match import.name {
                Some(name) => drop(self.imports.insert(name, import.path)),
                None => self.globs.push(import.path),
            }
        }
    }
}

fn get_defined_name(item: &Item) -> Option<String> {
    let ident = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(ident.to_string())
}

fn is_test_only(item: &Item) -> bool {
    let attributes = match item {
        Item::Fn(it) => &it.attrs,
        Item::Impl(it) => &it.attrs,
        Item::Mod(it) => &it.attrs,
        Item::Use(it) => &it.attrs,
        _ => return false,
    };
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.any(|it| it.parse_args::<syn::Ident>().is_ok_and(|it| it == "test"))
}

/// Returns the file of `#[path = "file"]` or `#[cfg_attr(.., path = "file")]`.
fn get_path_attribute(attribute: &Attribute) -> Option<String> {
    let text = attribute.meta.to_token_stream().to_string();
    let (_, rest) = text.split_once("path = \"")?;
    let (file, _) = rest.split_once('"')?;
    Some(file.to_owned())
}
