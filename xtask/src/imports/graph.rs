//! The dependencies between a crate's files.

use std::collections::{BTreeMap, BTreeSet};

use super::modules::{Crate, Target};

type Files<'a> = BTreeSet<&'a str>;

/// For each file, the names of the items that it uses from each other file.
pub(super) struct Graph(BTreeMap<String, BTreeMap<String, BTreeSet<String>>>);

impl Graph {
    pub(super) fn new(source: &Crate) -> Self {
        let mut graph = Self(BTreeMap::new());
        for (id, module) in source.modules.iter().enumerate() {
            let edges = graph.0.entry(module.file.clone()).or_default();
            for path in &module.used_paths {
                if let Target::Item(owner, name) = source.resolve(id, path)
                    && let file = &source.modules[owner].file
                    && *file != module.file
                {
                    edges.entry(file.clone()).or_default().insert(name);
                }
            }
        }
        graph
    }

    /// Returns the strongly connected components that have more than one file.
    pub(super) fn find_cycles(&self) -> BTreeSet<Files<'_>> {
        let reachable: BTreeMap<_, _> = (self.0.keys())
            .map(|file| (file.as_str(), self.find_reachable(file)))
            .collect();
        let components = reachable.iter().map(|(file, targets)| {
            let targets = targets.iter().copied();
            targets.filter(|it| reachable[it].contains(file)).collect()
        });
        components.filter(|it: &Files| it.len() > 1).collect()
    }

    fn find_reachable<'a>(&'a self, start: &'a str) -> Files<'a> {
        let (mut visited, mut stack) = (Files::new(), vec![start]);
        while let Some(file) = stack.pop() {
            if visited.insert(file) {
                stack.extend(self.0[file].keys().map(String::as_str));
            }
        }
        visited
    }

    /// Formats the edges among `files`, one on each line.
    pub(super) fn format_edges(&self, files: &Files<'_>) -> String {
        let mut lines = Vec::new();
        for &file in files {
            for (target, names) in &self.0[file] {
                if files.contains(target.as_str()) {
                    let names = Vec::from_iter(names.iter().cloned()).join(", ");
                    lines.push(format!("  {file} -> {target}: {names}"));
                }
            }
        }
        lines.join("\n")
    }
}
