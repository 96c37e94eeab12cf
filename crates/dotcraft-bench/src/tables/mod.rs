//! The Markdown tables of `docs/performance.md`.

mod ctl;
mod growth;
mod headline;
mod maintenance;
mod readers;

use anyhow::{Result, ensure};

use crate::{Options, measure::Meter, tally::Sample};

/// The length of a streamed reply.
const DELTAS: usize = 500_000;

struct Bench<'a> {
    options: &'a Options,
    meter: Meter<'a>,
    title: &'static str,
    /// Printed along with the table's first row.
    columns: Option<&'static [&'static str]>,
    rows: usize,
}

pub(crate) fn print(options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let bench = &mut Bench {
        options,
        meter: Meter {
            rounds: options.rounds,
            recording: &scratch.path().join("recording.jsonl"),
        },
        title: "",
        columns: None,
        rows: 0,
    };
    headline::beside_references(bench)?;
    headline::paced(bench)?;
    headline::views(bench)?;
    readers::print_table(bench)?;
    headline::memory(bench)?;
    headline::threads(bench)?;
    headline::queue(bench)?;
    ctl::run(bench)?;
    growth::client(bench)?;
    growth::features(bench)?;
    growth::fake(bench)?;
    ctl::growth(bench)?;
    maintenance::xtask(bench)?;
    maintenance::cold_build(bench)?;
    ensure!(bench.rows > 0, "no table or row matches the filter");
    Ok(())
}

impl Bench<'_> {
    fn table(&mut self, title: &'static str, columns: &'static [&'static str]) {
        (self.title, self.columns) = (title, Some(columns));
    }

    /// Measures and prints a row, unless the filter leaves it out.
    fn row(&mut self, label: &str, cells: impl FnOnce(&Self) -> Result<Vec<String>>) -> Result<()> {
        let filter = self.options.filter.as_deref().unwrap_or_default();
        let name = format!("{} {label}", self.title).to_lowercase();
        if !name.contains(&filter.trim().to_lowercase()) {
            return Ok(());
        }
        let cells = cells(self)?;
        if let Some(columns) = self.columns.take() {
            println!("\n### {}\n\n| {} |", self.title, columns.join(" | "));
            println!("|---|{}", "--:|".repeat(columns.len() - 1));
        }
        println!("| {label} | {} |", cells.join(" | "));
        self.rows += 1;
        Ok(())
    }
}

fn count(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Three significant digits of the rate a second.
fn rate(size: usize, sample: &Sample) -> String {
    let rate = (size as f64 / sample.seconds) as usize;
    let unit = 10_usize.pow(rate.max(100).ilog10() - 2);
    count((rate + unit / 2) / unit * unit)
}

fn duration(seconds: impl Into<Option<f64>>) -> String {
    let Some(seconds) = seconds.into() else {
        return "n/a".into();
    };
    let (value, unit) = match seconds {
        ..1e-6 => (seconds * 1e9, "ns"),
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0))
}

fn percent(ratio: f64) -> String {
    format!("{:.0}%", ratio * 100.0)
}

fn megabytes(bytes: impl Into<Option<usize>>) -> String {
    let format = |bytes| format!("{:.0} MB", bytes as f64 / 1e6);
    bytes.into().map_or_else(|| "n/a".into(), format)
}

fn kilobytes(bytes: Option<usize>) -> String {
    bytes.map_or_else(|| "n/a".into(), |it| format!("{:.1} KB", it as f64 / 1e3))
}
