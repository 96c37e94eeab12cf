//! Sets of releases, written as ranges so that a new release changes only what differs in it.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use semver::Version;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::release::join;

/// The indexes of `subset` within `all`, as maximal runs. Both lists are sorted.
pub(crate) fn find_runs<'a>(
    all: &[Version],
    subset: impl IntoIterator<Item = &'a Version>,
) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in subset.into_iter().flat_map(|it| all.binary_search(it)) {
        match runs.last_mut() {
            Some(run) if index <= run.end => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

/// Describes `subset` in prose, such as `0.5.9 to 0.10.2, 0.12.0 and later`.
pub(crate) fn describe_releases<'a>(
    all: &[Version],
    subset: impl IntoIterator<Item = &'a Version>,
) -> String {
    join(find_runs(all, subset).into_iter().map(|run| {
        let (first, last) = (&all[run.start], &all[run.end - 1]);
        match run.len() {
            _ if run.end == all.len() => format!("{first} and later"),
            1 => first.to_string(),
            _ => format!("{first} to {last}"),
        }
    }))
}

/// Half-open ranges, stored as `0.5.9..0.10.3, 0.12.0..`. A range that includes the newest imported
/// release has no end.
pub(crate) struct Ranges(Vec<(Version, Option<Version>)>);

impl Ranges {
    pub(crate) fn new<'a>(all: &[Version], subset: impl IntoIterator<Item = &'a Version>) -> Self {
        let runs = find_runs(all, subset).into_iter();
        let ranges = runs.map(|run| (all[run.start].clone(), all.get(run.end).cloned()));
        Self(ranges.collect())
    }

    pub(crate) fn contains(&self, version: &Version) -> bool {
        let mut ranges = self.0.iter();
        ranges.any(|(start, end)| start <= version && end.as_ref().is_none_or(|it| version < it))
    }

    /// The releases at which a range starts or ends.
    pub(crate) fn into_bounds(self) -> impl Iterator<Item = Version> {
        let ranges = self.0.into_iter();
        ranges.flat_map(|(start, end)| [start].into_iter().chain(end))
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.0.iter().map(|(start, end)| match end {
            Some(end) => format!("{start}..{end}"),
            None => format!("{start}.."),
        })))
    }
}

impl FromStr for Ranges {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse_range = |range: &str| -> Option<(Version, Option<Version>)> {
            let (start, end) = range.split_once("..")?;
            let end = (!end.is_empty()).then(|| end.parse()).transpose().ok()?;
            Some((start.parse().ok()?, end))
        };
        let ranges: Option<Vec<_>> = text.split(", ").map(parse_range).collect();
        (ranges.map(Self)).ok_or_else(|| format!("{text:?} is not a list of release ranges"))
    }
}

impl Serialize for Ranges {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Ranges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
