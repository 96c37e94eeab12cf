//! The `schema import` command: merges published contracts into `schema/`, and generates the code.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use semver::Version;

use crate::codegen;
use crate::model::{Annotations, Model};
use crate::report::{format_bullets, print_section};
use crate::schema::{changes, published, source, store};

/// Writes nothing unless every one of `sources` can be imported.
pub(crate) fn run(root: &Path, sources: &[PathBuf], release: Option<Version>) -> Result<()> {
    ensure!(
        release.is_none() || sources.len() == 1,
        "--release applies to one directory, but {} were given",
        sources.len()
    );
    let mut contract = store::load(root)?;
    let annotations = Annotations::load(root)?;
    let earlier_decisions = Model::lower(&contract, &annotations).1.decided;

    let (mut summaries, mut notes) = (Vec::new(), Vec::new());
    for path in sources {
        let mut imported = published::read(path)
            .with_context(|| format!("{} was not imported, and nothing changed", path.display()))?;
        let version = match &release {
            Some(version) => version.clone(),
            None => source::find_release(path)?,
        };
        let (method_count, type_count) = (imported.methods.len(), imported.types.len());
        let mut summary =
            format!("Imported release {version}: {method_count} methods, {type_count} types.");
        if let ([_], Some((base, previous))) = (sources, contract.range(..=&version).next_back()) {
            let changes = changes::between(previous, &imported);
            summary += &match *base == version {
                true => {
                    format!("\n\nCompared with what was imported as {base} before:\n\n{changes}")
                }
                false => format!("\n\nCompared with {base}:\n\n{changes}"),
            };
        }
        summaries.push(summary);
        notes.extend(
            imported
                .notes
                .drain(..)
                .map(|it| format!("{version}: {it}")),
        );
        contract.insert(version, imported);
    }

    let (model, problems) = Model::lower(&contract, &annotations);
    if !problems.unresolved.is_empty() {
        let problems = format_bullets(&problems.unresolved);
        bail!("nothing was imported, and nothing changed:\n{problems}");
    }
    match codegen::render(root, &contract, &model)?.write(root)? {
        0 => println!("Already imported; nothing changed."),
        count => println!("{}\n\nUpdated {count} files.", summaries.join("\n")),
    }
    print_section("Notes on the published files", &notes);
    print_section(
        "These were decided without an annotation",
        problems.decided.difference(&earlier_decisions),
    );
    print_section(
        "The code compiles, but cannot decode these messages. `codegen` fails until you choose",
        &problems.conflicts,
    );
    // An import does not fail on these, since they can be meant for a release that follows.
    print_section(
        "These annotations apply to no imported release, and `codegen` fails on them",
        &problems.obsolete,
    );
    Ok(())
}
