//! Sorts methods and types into domains, and works out which features need which.

use std::collections::{BTreeMap, BTreeSet};

use super::{Domain, ITEM_PAYLOAD, Model, Problems, Tier, escape_keyword, matches_pattern, ours};

const FILE: &str = "domains.toml";

pub(super) fn assign(model: &mut Model, domains: &[Domain], problems: &mut Problems) {
    model.domains = domains.to_vec();
    model.domains.sort_by_key(|domain| domain.tier);
    model.domains.push(Domain {
        name: "misc".to_owned(),
        doc: "Whatever has not been given a domain.".to_owned(),
        ..Domain::default()
    });
    check_names(&model.domains, problems);
    assign_methods(model, problems);
    assign_types(model, problems);
    model.features = features(model);

    if model.types.contains_key(ITEM_PAYLOAD) && model.domain_of(ITEM_PAYLOAD).tier != Tier::Core {
        let problem = "items are not in a core domain";
        problems.ask(problem, FILE, "add their type to the `types` of one");
    }
}

fn check_names(domains: &[Domain], problems: &mut Problems) {
    let mut taken = BTreeSet::from(["core", "default", "full", "schemars"]);
    for Domain { name, .. } in domains {
        let is_module_name = name
            .chars()
            .all(|it| matches!(it, 'a'..='z' | '0'..='9' | '_'))
            && escape_keyword(name.clone()) == *name;
        if !is_module_name || !taken.insert(name) {
            let problem = format!("the domain name `{name}` is taken, or is not a module name");
            problems.ask(&problem, FILE, "choose another, in snake case");
        }
    }
}

/// The longest pattern that matches a method decides.
fn assign_methods(model: &mut Model, problems: &mut Problems) {
    let misc = model.domains.len() - 1;
    let patterns: Vec<_> = (model.domains.iter().enumerate())
        .flat_map(|(index, domain)| domain.methods.iter().map(move |it| (it, index)))
        .collect();
    let mut unused = BTreeSet::from_iter(&patterns);
    for (name, method) in &mut model.methods {
        let fitting = patterns.iter().filter(|(it, _)| matches_pattern(it, name));
        method.domain = match fitting.max_by_key(|(it, _)| (!it.contains('*'), it.len())) {
            Some(chosen) => {
                unused.remove(chosen);
                chosen.1
            }
            None => misc,
        };
    }
    for (pattern, _) in unused {
        problems.retire(FILE, pattern);
    }
}

/// A type lives in the first domain that uses it, so a domain only ever needs earlier ones.
fn assign_types(model: &mut Model, problems: &mut Problems) {
    let mut homes = BTreeMap::new();
    for (index, domain) in model.domains.iter().enumerate() {
        let mut roots: Vec<_> = method_types(model, index).collect();
        for name in &domain.types {
            let keys = [&ours(name), name].map(|key| model.types.get_key_value(key));
            match keys.into_iter().flatten().next() {
                Some((key, _)) => roots.push(key),
                None => problems.retire(FILE, name),
            }
        }
        // No method uses a type that was merged into another, so it stays with its successor.
        let used = model.closure(roots.iter().copied());
        for (name, found) in &model.types {
            if (found.merged_into.as_deref()).is_some_and(|into| used.contains(into)) {
                roots.push(name);
            }
        }
        for name in model.closure(roots) {
            homes.entry(name.to_owned()).or_insert(index);
        }
    }
    let misc = model.domains.len() - 1;
    for (name, found) in &mut model.types {
        found.domain = homes.get(name).copied().unwrap_or(misc);
    }
}

fn method_types(model: &Model, domain: usize) -> impl Iterator<Item = &str> {
    let methods = model.methods.values().filter(move |it| it.domain == domain);
    methods.flat_map(|method| method.signature.types().map(String::as_str))
}

fn features(model: &Model) -> BTreeMap<String, BTreeSet<String>> {
    let mut features = BTreeMap::from([("core".to_owned(), BTreeSet::new())]);
    for (index, domain) in model.domains.iter().enumerate() {
        let Some(feature) = domain.feature() else {
            continue;
        };
        let own = model.types.iter().filter(|(_, it)| it.domain == index);
        let roots = own.map(|(name, _)| name.as_str());
        let used = model.closure(roots.chain(method_types(model, index)));
        let needed = used.iter().filter_map(|it| model.domain_of(it).feature());
        let others = needed.filter(|other| *other != feature);
        features.entry(feature.clone()).or_default().extend(others);
    }
    features
}
