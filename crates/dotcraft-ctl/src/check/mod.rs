//! The `check` command: validates a file of messages against the contract.

mod contract;
mod exchange;
mod path;
mod payload;

use std::{
    collections::{BTreeMap, HashMap},
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use dotcraft_client::transport::{
    DecodeError,
    record::{self, Entry, ReadError},
};
use dotcraft_transport::check_footprint;
use serde::Serialize;
use serde_json::{Value, json};

use self::{
    exchange::Exchange,
    payload::{Findings, MAX_DRIFT, UNKNOWN_VALUE},
};
use crate::{output::Output, summary::format_excerpt};

pub(crate) fn check_file(file: &Path, out: &mut Output) -> Result<()> {
    let mut report = Report {
        out,
        message_count: 0,
        fault_count: 0,
        first_fault: None,
        drift: BTreeMap::new(),
    };
    let outcome = check_lines(file, &mut report).and_then(|()| report.finish());
    // A fault decides the exit status even if nobody reads the whole report.
    match report.first_fault {
        Some(fault) if report.fault_count == 1 => bail!("{fault}"),
        Some(fault) => bail!("{} faults, the first on {fault}", report.fault_count),
        None => outcome,
    }
}

fn check_lines(file: &Path, report: &mut Report<'_>) -> Result<()> {
    let is_stdin = file == Path::new("-");
    let name = match is_stdin {
        true => "standard input".to_owned(),
        false => file.display().to_string(),
    };
    let describe_read_error = || format!("cannot read {name}");
    let input: Box<dyn BufRead> = match is_stdin {
        true => Box::new(io::stdin().lock()),
        false => Box::new(BufReader::new(
            File::open(file).with_context(describe_read_error)?,
        )),
    };
    let mut value_origins = HashMap::new();
    let mut exchanges = HashMap::<_, Exchange>::new();
    for (line, entry) in record::read(input) {
        let (mut method, mut findings) = (None, Findings::default());
        match entry {
            Ok(Entry::Message {
                connection,
                direction,
                json,
                ..
            }) => {
                report.message_count += 1;
                match parse(json.get()) {
                    Ok(message) => {
                        (method, findings) = exchanges
                            .entry(connection)
                            .or_default()
                            .check(&message, direction);
                        // A side that only echoes the other's unknown value has not drifted.
                        findings.drift.retain(|finding, _| {
                            !finding.message.starts_with(UNKNOWN_VALUE)
                                || *value_origins
                                    .entry(finding.message.clone())
                                    .or_insert(direction)
                                    == direction
                        });
                    }
                    Err(error) => report_parse_error(&mut findings, &anyhow::Error::new(error)),
                }
            }
            Ok(Entry::Opened { connection, .. } | Entry::Closed { connection, .. }) => {
                drop(exchanges.remove(&Some(connection)))
            }
            Ok(Entry::Junk { .. }) => {
                findings.report_drift(&path::Path::ROOT, "a frame that was not JSON")
            }
            Ok(_) => {}
            Err(ReadError::Io(error)) => return Err(error).with_context(describe_read_error),
            Err(error) => report_parse_error(&mut findings, &anyhow::Error::new(error)),
        }
        report.add(line, method.as_deref(), findings)?;
    }
    let is_empty = report.message_count == 0 && report.fault_count == 0;
    ensure!(!is_empty, "there are no messages in {name}");
    Ok(())
}

fn parse(json: &str) -> Result<Value, DecodeError> {
    check_footprint(json.as_bytes())?;
    Ok(serde_json::from_str(json)?)
}

/// The parser gets one line at a time, so its line number is always 1.
fn report_parse_error(findings: &mut Findings, error: &impl std::fmt::Display) {
    let cause = format!("{error:#}").replace("line 1 column", "column");
    findings.report_fault(&path::Path::ROOT, &cause);
}

/// Prints faults as they are found, and each kind of drift once at the end.
struct Report<'a> {
    out: &'a mut Output,
    message_count: usize,
    fault_count: usize,
    first_fault: Option<String>,
    drift: BTreeMap<Subject, Occurrences>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Subject {
    method: Option<String>,
    path: String,
    message: String,
}

#[derive(Clone, Copy, Serialize)]
struct Occurrences {
    /// The line of the first occurrence.
    line: usize,
    count: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    kind: &'static str,
    #[serde(flatten)]
    occurrences: Occurrences,
    #[serde(flatten)]
    subject: &'a Subject,
}

impl Report<'_> {
    fn add(&mut self, line: usize, method: Option<&str>, findings: Findings) -> Result<()> {
        let subject = |payload::Finding { path, message }| Subject {
            method: method.map(format_excerpt),
            path,
            message,
        };
        for (drift, count) in findings.drift {
            self.drift
                .entry(subject(drift))
                .or_insert(Occurrences { line, count: 0 })
                .count += count;
        }
        ensure!(
            self.drift.len() <= MAX_DRIFT,
            "line {line}: there are more kinds of drift than the limit of {MAX_DRIFT}"
        );
        for fault in findings.faults {
            let row = Row {
                kind: "fault",
                occurrences: Occurrences { line, count: 1 },
                subject: &subject(fault),
            };
            self.fault_count += 1;
            self.first_fault.get_or_insert_with(|| row.describe());
            row.print(self.out)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let mut drift: Vec<_> = self.drift.iter().collect();
        drift.sort_by_key(|(_, occurrences)| occurrences.line);
        for (subject, &occurrences) in drift {
            Row {
                kind: "drift",
                occurrences,
                subject,
            }
            .print(self.out)?;
        }
        let (messages, faults, drift) = (self.message_count, self.fault_count, self.drift.len());
        match self.out.is_json {
            true => self.out.print_json(&json!({ "kind": "summary", "messages": messages, "faults": faults, "drift": drift })),
            false => self.out.print_line(&format!("messages: {messages}, faults: {faults}, drift: {drift}")),
        }
    }
}

impl Row<'_> {
    fn describe(&self) -> String {
        let (
            Subject {
                method,
                path,
                message,
            },
            Occurrences { line, count },
        ) = (self.subject, self.occurrences);
        let method = method
            .as_ref()
            .map(|method| format!("{method} "))
            .unwrap_or_default();
        let repeats = if count > 1 {
            format!(" ({count} times)")
        } else {
            String::new()
        };
        format!("line {line}: {method}{path}: {message}{repeats}")
    }

    fn print(&self, out: &mut Output) -> Result<()> {
        match out.is_json {
            true => out.print_json(self),
            false => out.print_line(&format!("{}: {}", self.kind, self.describe())),
        }
    }
}
