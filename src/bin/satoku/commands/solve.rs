//! `satoku solve`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use satoku::{
    Answer, Disagreement, Engine, Format, Grid, Outcome, Record, Solver, Strategy, TableRow,
    Verdict,
};
use serde_json::json;

use crate::options::{Common, Counting, Inputs, Writing, one_of};
use crate::status::{Status, confirmation_name, tell};
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::{Page, Totals, grids};
use crate::stream::pipeline::{FULL_BATCH, Pipeline};

/// How long a person at a terminal is kept waiting to hear of a second solution.
const SHORT_CHECK: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    writing: Writing,
    /// Skip the oracle's confirmation
    #[arg(long)]
    no_oracle: bool,
    /// What finds the answers
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,
    /// Solve with a course strategy, and report its assignments
    #[arg(long, value_parser = one_of(Strategy::ALL))]
    strategy: Option<Strategy>,
    /// What a strategy counts as an assignment
    #[arg(long, value_enum, default_value_t, requires = "strategy")]
    counting: Counting,
    /// Write the strategy's search for one puzzle to this file, an event a line
    #[arg(long, value_name = "FILE", requires = "strategy", conflicts_with_all = ["append", "stats"])]
    trace: Option<PathBuf>,
    /// Print a JSON object for each puzzle
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Write the table back, with the results as further columns
    #[arg(long, conflicts_with_all = ["to", "json"])]
    append: bool,
    /// Sum the run up on standard error
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum EngineName {
    /// The fastest for the puzzle
    #[default]
    Auto,
    /// varisat itself
    Sat,
}

impl Solve {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let start = Instant::now();
        let engine = match (self.strategy, self.engine) {
            (None, EngineName::Auto) => Engine::Auto,
            (None, EngineName::Sat) => Engine::Sat,
            (Some(strategy), engine) => {
                ensure!(
                    engine == EngineName::Auto,
                    "--strategy and --engine sat each pick the engine: give only one"
                );
                Engine::Course(strategy)
            }
        };
        let solver = common.solver().with_engine(engine).with_oracle(!self.no_oracle);
        let presenter = Presenter {
            writing: self.writing,
            counting: self.counting,
            json: self.json,
            counts: self.strategy.is_some(),
        };
        let sources = self.inputs.sources()?;
        let how = self.inputs.how(common, self.append)?;
        let output = Output::of_grids(common.output.as_deref(), &sources)?;
        if let Some((path, strategy)) = self.trace.as_deref().zip(self.strategy) {
            let [source] = &sources[..] else { anyhow::bail!("--trace takes one puzzle") };
            let record = source.only_puzzle(&how)?;
            return presenter.trace(&solver, strategy, Location(source, &record), path, output);
        }
        let pipeline = Pipeline::new(
            output,
            common,
            &solver,
            if engine == Engine::Auto { FULL_BATCH } else { 1 },
        );
        let alone: OnceLock<(String, Grid)> = OnceLock::new();
        let output = pipeline.run_on(&sources, how, |items, page| {
            if let [Item { source, record: Ok(record), .. }] = items {
                alone.get_or_init(|| (Location(source, record).to_string(), record.grid.clone()));
            }
            presenter.solve(&solver, items, page)
        })?;
        if let (Totals { puzzles: 1, good: 1, .. }, Some((location, puzzle))) =
            (output.totals, alone.get())
            && io::stderr().is_terminal()
            && solver
                .with_timeout(Some(SHORT_CHECK))
                .count(puzzle, 2)
                .is_ok_and(|count| count.found == 2)
        {
            tell(&format!(
                "{location}: note: this is one of several solutions. Is a given missing? \
                 `satoku explain` shows where they differ."
            ));
        }
        if self.stats {
            tell(&self.summary(output.totals, start));
        }
        output.finish()
    }

    fn summary(&self, totals: Totals, start: Instant) -> String {
        let Totals { puzzles, good, bad, unknown, invalid, unconfirmed, assignments, .. } = totals;
        let oracle = if self.no_oracle {
            "off".into()
        } else {
            format!("{} confirmed, {unconfirmed} unconfirmed", good + bad - unconfirmed)
        };
        let assignments =
            self.strategy.map_or(String::new(), |_| format!("assignments: {assignments}\n"));
        format!(
            "puzzles: {puzzles} ({good} solved, {bad} unsolvable, {unknown} unknown, {invalid} invalid)\n\
             oracle: {oracle}\n{assignments}time: {:.3?}",
            start.elapsed()
        )
    }
}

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
    fn trace(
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
