//! Solving puzzles and writing their outcomes, for `solve` and `interactive`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Context;
use satoku::{Answer, Disagreement, Format, Outcome, Record, Solver, Strategy, TableRow, Verdict};
use serde_json::json;

use crate::options::{Counting, Writing};
use crate::status::{Status, confirmation_name};
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::{Page, grids};

/// How outcomes are written.
#[derive(Default)]
pub struct Presenter {
    pub writing: Writing,
    pub counting: Counting,
    pub json: bool,
    /// Whether outcomes come with a count of assignments.
    pub counts: bool,
}

impl Presenter {
    pub fn solve(&self, solver: &Solver, items: &[Item<'_>], page: &mut Page) {
        let outcomes = solver.solve_all(&grids(items));
        let mut outcomes = outcomes.iter();
        page.text.reserve(82 * items.len());
        for item in items {
            let Some((record, location)) =
                page.puzzle_of(item, |page| self.no_result("invalid", item, page))
            else {
                continue;
            };
            self.present(
                item,
                record,
                location,
                outcomes.next().expect("each puzzle has an outcome"),
                page,
            );
        }
    }

    /// Solves one puzzle, and writes its trace to `path`.
    pub fn trace(
        &self,
        solver: &Solver,
        strategy: Strategy,
        location @ Location(source, record): Location<'_>,
        path: &Path,
        mut output: Output,
    ) -> anyhow::Result<Status> {
        let mut file = BufWriter::new(output.beside(path, std::slice::from_ref(source))?);
        let mut written: io::Result<()> = Ok(());
        let outcome = solver.trace(&record.grid, strategy, |event| {
            written = writeln!(file, "{event}");
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let file = written.and_then(|()| Ok(file.into_inner()?));
        file.context("cannot write the trace")?.commit()?;
        let item = Item::of(source, record.clone());
        output.print_with(|page| self.present(&item, record, location, &outcome, page))?;
        output.finish()
    }

    #[inline(always)]
    pub fn present(
        &self,
        item: &Item<'_>,
        record: &Record,
        location: Location<'_>,
        outcome: &Result<Outcome, Disagreement>,
        page: &mut Page,
    ) {
        match outcome {
            Ok(outcome) => {
                self.account(record, location, outcome, page);
                match item.row() {
                    Some(row) => self.write_row(row, record, outcome, page),
                    None if self.json => self.write_json(record, outcome, page),
                    None => self.write(record, outcome, page),
                }
            }
            Err(disagreement) => {
                page.note(Status::Bug, format_args!("{location}: {disagreement}"));
                self.no_result("unknown", item, page);
            }
        }
    }

    #[inline(always)]
    fn account(&self, record: &Record, location: Location<'_>, outcome: &Outcome, page: &mut Page) {
        page.totals.assignments += outcome.effort.map_or(0, |effort| self.counting.of(effort));
        match outcome.verdict {
            Verdict::Solved(_) => page.totals.good += 1,
            Verdict::Unsolvable => {
                page.unsolvable(location);
                if let Some(clash) = record.grid.clash() {
                    page.note(Status::Negative, format_args!("{location}: no solution: {clash}"));
                }
            }
            Verdict::Unknown => return page.out_of_time(location),
        }
        page.check(location, outcome.confirmation);
    }

    #[inline(always)]
    fn write(&self, record: &Record, outcome: &Outcome, page: &mut Page) {
        let style = self.writing.style_for(record.style);
        match &outcome.verdict {
            Verdict::Solved(solution) => page.grid(style, solution, &record.grid),
            Verdict::Unsolvable => page.in_place_of_grid(style.format(), "0"),
            Verdict::Unknown => page.in_place_of_grid(style.format(), "unknown"),
        }
        if let Some(effort) = outcome.effort {
            let line = Answer::count_line(
                matches!(outcome.verdict, Verdict::Solved(_)),
                self.counting.of(effort),
            );
            match style.format() {
                Format::Svg => page.note(Status::Done, line.trim_end()),
                _ => page.text.extend(line.bytes()),
            }
        }
    }

    fn write_json(&self, record: &Record, outcome: &Outcome, page: &mut Page) {
        let (verdict, solution) = match &outcome.verdict {
            Verdict::Solved(solution) => {
                ("solved", Some(self.writing.one_line(record.style, solution)))
            }
            Verdict::Unsolvable => ("unsolvable", None),
            Verdict::Unknown => ("unknown", None),
        };
        let oracle = confirmation_name(outcome.confirmation);
        let mut object = json!({ "verdict": verdict, "solution": solution, "oracle": oracle });
        if let Some(effort) = outcome.effort {
            object["assignments"] = self.counting.of(effort).into();
            object["guesses"] = effort.guesses.into();
        }
        page.line(object);
    }

    fn write_row(&self, row: &TableRow, record: &Record, outcome: &Outcome, page: &mut Page) {
        let solution = match &outcome.verdict {
            Verdict::Solved(solution) => self.writing.one_line(record.style, solution),
            Verdict::Unsolvable => "0".into(),
            Verdict::Unknown => "unknown".into(),
        };
        let assignments = outcome.effort.map(|effort| self.counting.of(effort).to_string());
        self.append(row, &solution, &assignments.unwrap_or_default(), page);
    }

    fn append(&self, row: &TableRow, solution: &str, assignments: &str, page: &mut Page) {
        let columns = [("solution", solution), ("assignments", assignments)];
        row.write_with(&columns[..1 + usize::from(self.counts)], &mut page.text);
    }

    pub fn no_result(&self, word: &str, item: &Item<'_>, page: &mut Page) {
        match item.row() {
            Some(row) => self.append(row, word, "", page),
            None if self.json => {
                page.line(json!({ "verdict": word, "solution": null, "oracle": "off" }))
            }
            None => page.in_place_of_grid(self.writing.format_or_line(), word),
        }
    }
}
