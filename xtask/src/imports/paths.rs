//! Extracts paths from `use` trees and from tokens.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::UseTree;

/// The segments of a path, as written.
pub(super) type Segments = Vec<String>;

/// One leaf of a `use` tree.
pub(super) struct Import {
    /// The name that it binds, or `None` for a glob.
    pub(super) name: Option<String>,
    pub(super) path: Segments,
}

/// Returns the leaves of `tree`, each with `prefix` before its path.
pub(super) fn flatten_use_tree(tree: &UseTree, prefix: &[String]) -> Vec<Import> {
    let join = |ident: &syn::Ident| match ident.to_string() {
        segment if segment == "self" && !prefix.is_empty() => prefix.to_vec(),
        segment => [prefix, &[segment]].concat(),
    };
    let (name, path) = match tree {
        UseTree::Path(it) => return flatten_use_tree(&it.tree, &join(&it.ident)),
        UseTree::Group(it) => {
            let trees = it.items.iter();
            return trees.flat_map(|it| flatten_use_tree(it, prefix)).collect();
        }
        UseTree::Name(it) => (join(&it.ident).pop(), join(&it.ident)),
        UseTree::Rename(it) => (Some(it.rename.to_string()), join(&it.ident)),
        UseTree::Glob(_) => (None, prefix.to_vec()),
    };
    vec![Import { name, path }]
}

/// Appends every path in `tokens` to `paths`. A single identifier is a path too.
///
/// It reads tokens instead of the syntax tree so that it covers the arguments and bodies of macros.
pub(super) fn collect_paths(tokens: TokenStream, paths: &mut Vec<Segments>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut remaining = tokens.as_slice();
    while let [first, rest @ ..] = remaining {
        remaining = rest;
        match first {
            TokenTree::Group(group) => collect_paths(group.stream(), paths),
            TokenTree::Ident(ident) if ident == "use" => {
                let end = rest.iter().position(|it| is_punct(it, ';'));
                let tree = rest[..end.unwrap_or(0)].iter().cloned().collect();
                if let Ok(tree) = syn::parse2(tree) {
                    paths.extend(flatten_use_tree(&tree, &[]).into_iter().map(|it| it.path));
                }
            }
            TokenTree::Ident(ident) => {
                let mut path = vec![ident.to_string()];
                while let [colon, second_colon, TokenTree::Ident(segment), rest @ ..] = remaining
                    && is_punct(colon, ':')
                    && is_punct(second_colon, ':')
                {
                    path.push(segment.to_string());
                    remaining = rest;
                }
                paths.push(path);
            }
            // A field or method name is not a path. The second dot of `..` is not a member access.
            TokenTree::Punct(dot) if dot.as_char() == '.' => match (dot.spacing(), rest) {
                (Spacing::Joint, [TokenTree::Punct(_), rest @ ..])
                | (Spacing::Alone, [TokenTree::Ident(_), rest @ ..]) => remaining = rest,
                _ => {}
            },
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

fn is_punct(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == expected)
}
