//! The method markers and the method table.

use super::rust::{cfg, doc_comment, paragraphs, releases};
use crate::model::{Domain, Method, Model, Tier};
use crate::schema::ranges::find_runs;
use crate::schema::release::{Direction, Kind, Signature, join};

/// The module with a domain's markers, if it has any.
pub(super) fn markers(model: &Model, domain: usize) -> Option<String> {
    let methods = model.methods.iter().filter(|(_, it)| it.domain == domain);
    let markers: Vec<_> = methods.map(|(name, it)| marker(model, name, it)).collect();
    let doc = doc_comment("//!", &model.domains[domain].doc);
    (!markers.is_empty()).then(|| format!("{doc}\nmethods! {{\n{}}}\n", markers.join("\n")))
}

fn marker(model: &Model, name: &str, method: &Method) -> String {
    let Signature {
        kind,
        direction,
        params,
        result,
        ..
    } = &method.signature;
    let sender = match direction {
        Direction::ClientToServer => "Client",
        Direction::ServerToClient => "Server",
    };
    let result = result.as_ref().map(|it| format!(" -> {}", model.ident(it)));
    let has_variant = (*kind, *direction) == (Kind::Notification, Direction::ServerToClient)
        && model.domains[method.domain].tier == Tier::Core;
    format!(
        "{}    {} = {name:?}:\n        {sender}{kind:?}({}){}{};\n",
        doc_comment("    ///", &marker_doc(model, name, method)),
        method.marker,
        model.ident(params),
        result.unwrap_or_default(),
        if has_variant { ", in Notification" } else { "" },
    )
}

fn marker_doc(model: &Model, name: &str, method: &Method) -> String {
    let capability = method
        .flag
        .as_ref()
        .or(method.signature.capability.as_ref());
    let facts = [
        Some(format!("A {}.", method.signature.role())),
        capability.map(|it| format!("Capability: `{it}`.")),
        releases(model, &method.releases),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" ");
    paragraphs([Some(summary(name, method)), Some(facts)])
}

pub(super) fn summary(name: &str, method: &Method) -> String {
    match &method.doc {
        Some(doc) => format!("`{name}`: {doc}"),
        None => format!("`{name}`."),
    }
}

pub(super) fn module(domains: &[&Domain]) -> String {
    let arms: String = domains
        .iter()
        .map(|it| format!("{0}{1:?} => {1}::visit(name, visitor),\n", cfg(it), it.name))
        .collect();
    format!(
        "//! A marker type for each method, which names its params, its result and its direction.
        //!
        //! A marker's name is the method's in Pascal case: `thread/start` is `ThreadStart`.
        //! [`domains`](crate::domains) has the same markers by topic, with an example for each.

        {}
        /// Calls `visitor` with the marker of the method `name`.
        ///
        /// Gives `None` if there is no such method, or its feature is not enabled. See
        /// [`MethodVisitor`](crate::MethodVisitor) for an example.
        #[allow(unused_variables, clippy::match_single_binding)]
        pub fn visit<V: crate::MethodVisitor>(name: &str, visitor: V) -> Option<V::Output> {{
            match crate::MethodInfo::find(name)?.domain {{
                {arms}_ => None,
            }}
        }}
        ",
        super::reexports(domains),
    )
}

/// Stands in for `dotcraft-client` in the examples, since this crate cannot depend on it.
const EXAMPLE_START: &str = "```rust
# use dotcraft_wire::*;
# struct Client;
# impl Client {
#     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
#         std::future::pending().await
#     }
# }
# async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {";
const EXAMPLE_END: &str = "# Ok(())\n# }\n```";

/// A page for each domain, which lists its markers.
pub(super) fn domain_pages(model: &Model) -> String {
    let mut source = "//! The methods by topic. Each page opens with an example.
        //!
        //! The examples import all of `dotcraft_wire`. Their `client` is a `dotcraft_client::Client`,
        //! and `thread_id` is the id of one of its threads.
        "
    .to_owned();
    for (index, domain) in model.domains.iter().enumerate() {
        let methods = model.methods.values().filter(|it| it.domain == index);
        let markers = join(methods.map(|method| &method.marker));
        if markers.is_empty() {
            continue;
        }
        let page = domain
            .page
            .iter()
            .flat_map(|it| [""].into_iter().chain(it.lines()));
        let lines = page.flat_map(|line| match line {
            "```rust" => EXAMPLE_START.split('\n'),
            "```" => EXAMPLE_END.split('\n'),
            _ => line.split('\n'),
        });
        source += &format!("\n{}", doc_comment("///", &domain.doc));
        source.extend(lines.map(|line| format!("/// {line}").trim_end().to_owned() + "\n"));
        source += &format!(
            "{}pub mod {} {{\n#[doc(inline)]\npub use crate::methods::{{{markers}}};\n}}\n",
            cfg(domain),
            domain.name,
        );
    }
    source
}

pub(super) fn table(model: &Model) -> String {
    let rows: String = (model.methods.iter())
        .map(|(name, method)| {
            let Signature {
                kind,
                direction,
                capability,
                ..
            } = &method.signature;
            let domain = &model.domains[method.domain];
            format!(
                "MethodInfo {{
                    name: {name:?},
                    kind: MethodKind::{kind:?},
                    direction: Direction::{direction:?},
                    capability: {capability:?},
                    flag: {:?},
                    required_params: {},
                    releases: {},
                    domain: {:?},
                    feature: {:?},
                    secrets: {},
                }},",
                method.flag,
                slice(&method.required_params),
                release_slice(model, method),
                domain.name,
                domain.feature().unwrap_or_default(),
                slice(&method.secrets),
            )
        })
        .collect();
    format!(
        "use crate::{{Direction, MethodInfo, MethodKind}};

        /// The releases of DotCraft whose contracts this crate was generated from, oldest first.
        pub const RELEASES: &[&str] = {};

        /// Names of JSON members that hold a secret wherever the contract uses them, for tools that
        /// store or show raw messages. [`MethodInfo::secrets`] has those that depend on the method.
        pub const SECRET_FIELDS: &[&str] = {};

        /// `RELEASES[start..]`.
        const fn since(start: usize) -> &'static [&'static str] {{
            RELEASES.split_at(start).1
        }}

        pub(crate) const METHODS: &[MethodInfo] = &[{rows}];
        ",
        slice(&model.releases),
        slice(&model.secret_fields),
    )
}

/// An expression for the releases that have `method`, which shares `RELEASES` if they are contiguous.
fn release_slice(model: &Model, method: &Method) -> String {
    match &find_runs(&model.releases, &method.releases)[..] {
        [run] if run.end == model.releases.len() => format!("since({})", run.start),
        [run] => format!("since({}).split_at({}).0", run.start, run.len()),
        _ => slice(&method.releases),
    }
}

fn slice<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let quoted = items.into_iter().map(|it| format!("{:?}", it.to_string()));
    format!("&[{}]", join(quoted))
}
