//! What the fake does differently from the real server. The list is `known-differences.txt`.

use wildmatch::WildMatch;

use dotcraft_testkit::Divergence;

/// One line of the list.
pub(super) struct KnownDifference<'a> {
    pub(super) line: &'a str,
    recording: WildMatch,
    location: WildMatch,
}

/// Parses lines of the form `recording | location | reason`, of which the first two are patterns.
pub(super) fn parse_differences(list: &str) -> Vec<KnownDifference<'_>> {
    let lines = list
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let differences = lines.map(|line| {
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        let [recording, location, reason] = columns[..] else {
            panic!("expected `recording | location | reason`, found {line:?}");
        };
        assert!(
            !reason.is_empty(),
            "the known difference {line:?} has no reason"
        );
        KnownDifference {
            line,
            recording: WildMatch::new(recording),
            location: WildMatch::new(location),
        }
    });
    differences.collect()
}

impl KnownDifference<'_> {
    pub(super) fn covers(&self, recording_name: &str, divergence: &Divergence) -> bool {
        self.recording.matches(recording_name) && self.location.matches(&divergence.location)
    }
}
