//! Lists: as a table, or as one JSON object per line.

use std::iter;

use anyhow::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Output, escape_line};

/// A wider cell misaligns its own row, and does not widen the column.
const MAX_WIDTH: usize = 60;

/// A list with `N` columns, of which only the last may have several lines.
pub(crate) struct Table<'a, const N: usize> {
    out: &'a mut Output,
    rows: Vec<[String; N]>,
}

impl<'a, const N: usize> Table<'a, N> {
    pub(crate) fn new(out: &'a mut Output, header: [&str; N]) -> Self {
        let rows = vec![header.map(str::to_owned)];
        Self { out, rows }
    }

    pub(crate) fn add_row<T: Serialize>(
        &mut self,
        row: &T,
        cells: impl FnOnce(&T) -> [String; N],
    ) -> Result<()> {
        if self.out.is_json {
            return self.out.print_json(row);
        }
        self.rows.push(cells(row));
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.out.is_json {
            return Ok(());
        }
        let widths: Vec<_> = (0..N - 1)
            .map(|column| {
                let widths = self
                    .rows
                    .iter()
                    .map(|row| escape_line(&row[column]).width());
                widths
                    .filter(|width| *width <= MAX_WIDTH)
                    .max()
                    .unwrap_or_default()
            })
            .collect();
        let indent = " ".repeat(widths.iter().map(|width| width + 2).sum());
        for row in &self.rows {
            let mut first = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                let cell = escape_line(cell);
                first.push_str(&cell);
                first.extend(iter::repeat_n(' ', width.saturating_sub(cell.width()) + 2));
            }
            let last = row[N - 1].replace('\t', "    ");
            let mut lines = last.lines();
            self.out
                .print_line((first + lines.next().unwrap_or_default()).trim_end())?;
            lines.try_for_each(|line| self.out.print_line(format!("{indent}{line}").trim_end()))?;
        }
        Ok(())
    }
}
