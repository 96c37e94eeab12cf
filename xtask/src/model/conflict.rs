//! Explains a disagreement between releases, and offers the lines that would settle it.

use std::fmt::Display;

use semver::Version;

use super::format_problem;
use crate::schema::ranges::describe_releases;

pub(super) const FILE: &str = "conflicts.toml";

/// What a resolution does to code that was written for the earlier releases.
const KEEPS: &str = "keeps the Rust API";
pub(super) const CHANGES: &str = "changes the Rust API";

pub(super) struct Conflict<'a, T> {
    pub(super) all_releases: &'a [Version],
    pub(super) place: &'a str,
    /// Each form with its releases, oldest first.
    pub(super) choices: &'a [(T, Vec<&'a Version>)],
    /// Whether the file has a line for this place already.
    pub(super) annotated: bool,
}

/// A resolution other than `follow`, which every conflict is offered.
pub(super) enum Offer<'a> {
    MergeInto(&'a str),
    Either(String),
}

impl<T: Display> Conflict<'_, T> {
    pub(super) fn describe(&self, offers: &[Offer]) -> String {
        let place = self.place;
        let mut lines = String::new();
        let mut offer = |key: &str, value: &dyn Display, effect: &str| {
            lines += &format!("\n      \"{place}\" = {{ {key} = \"{value}\" }}  # {effect}");
        };
        for resolution in offers {
            match resolution {
                Offer::MergeInto(name) => offer("merge-into", name, CHANGES),
                Offer::Either(name) => offer("either", name, CHANGES),
            }
        }
        let mut latest = Vec::from_iter(self.choices.iter().filter_map(|(_, it)| it.last()));
        latest.sort();
        if let [.., older, newer] = latest[..] {
            let effect = format!("{KEEPS}, but only what fits {older} decodes");
            offer("follow", older, &effect);
            offer("follow", newer, CHANGES);
        }

        let stated: Vec<_> = (self.choices.iter())
            .map(|(choice, releases)| {
                let releases = describe_releases(self.all_releases, releases.iter().copied());
                format!("{choice} in {releases}")
            })
            .collect();
        let verb = if self.annotated {
            "its line does not settle that; replace it with"
        } else {
            "add"
        };
        format_problem(
            &format!("conflict: `{place}` is {}", stated.join(", but ")),
            FILE,
            &format!("{verb} one of:{lines}"),
        )
    }
}
