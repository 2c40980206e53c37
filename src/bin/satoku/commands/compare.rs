//! `satoku compare`.

use std::io::Write;
use std::ops::RangeFrom;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use satoku::{Confirmation, Engine, Record, Solver, Strategy, Verdict};
use serde_json::{Value, json};

use crate::comparison::{self, BUILT_IN, Contest, Trial};
use crate::options::{Common, Counting, Inputs};
use crate::status::{ClosedPipe, Status, confirmation_name};
use crate::stream::input::{Item, Location, Puzzles};
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::{Pipeline, lock};
use crate::stream::source::Source;
use crate::stream::supply::Supply;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(mut_arg("names", |names| {
    names.help("A file, `-`, or a one-line puzzle [default: three built-in puzzles]")
}))]
pub struct Compare {
    #[command(flatten)]
    inputs: Inputs,
    /// What counts as an assignment
    #[arg(long, value_enum, default_value_t)]
    counting: Counting,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Draw the counts, on a log scale
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
}

/// Each puzzle with its place in the input, from 0.
struct Numbered<'a>(Puzzles<'a>, RangeFrom<usize>);

impl<'a> Iterator for Numbered<'a> {
    type Item = (usize, Item<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.1.next().zip(self.0.next())
    }
}

impl Supply for Numbered<'_> {
    fn last_notes(&mut self) -> Vec<String> {
        self.0.last_notes()
    }
}

impl Compare {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let (sources, how): (Vec<Source>, _) = match self.inputs.names.is_empty() {
            true => (
                BUILT_IN.iter().map(|text| Source::text("<built-in>", text)).collect(),
                Default::default(),
            ),
            false => (Source::all(&self.inputs.names)?, self.inputs.reading.how(common)),
        };
        let mut output = Output::new(common.output.as_deref(), &sources)?;
        let chart = self.chart.as_deref().map(|path| output.beside(path, &sources)).transpose()?;
        let solver = common.solver_within(DEFAULT_TIMEOUT);
        let pipeline = Pipeline::new(output, common, &solver, 1);
        let puzzles = pipeline.puzzles(&sources, how);

        // The report's first line speaks of all the puzzles, so it cannot be streamed.
        let contests: Mutex<Vec<Contest>> = Mutex::default();
        let output = pipeline.run(Numbered(puzzles, 0..), |items, page| {
            let fresh: Vec<Contest> = items
                .iter()
                .filter_map(|(index, item)| self.contest(&solver, *index, item, page))
                .collect();
            lock(&contests).extend(fresh);
        });
        let mut output = output.map_err(|error| match (&chart, ClosedPipe::behind(&error)) {
            (Some(chart), Some(closed)) => anyhow!("{} was not drawn, as {closed}", chart.name),
            _ => error,
        })?;
        let mut contests = contests.into_inner().unwrap_or_else(PoisonError::into_inner);
        contests.sort_by_key(|contest| contest.index);
        if let Some(mut chart) = chart.filter(|_| !contests.is_empty()) {
            chart
                .write_all(comparison::chart(&contests).as_bytes())
                .context("cannot write the chart")?;
            chart.commit()?;
        }
        if !self.json {
            output.print_with(|page| page.text = comparison::report(&contests).into_bytes())?;
        }
        output.finish()
    }

    fn contest(
        &self,
        solver: &Solver,
        index: usize,
        item: &Item<'_>,
        page: &mut Page,
    ) -> Option<Contest> {
        let invalid = |page: &mut Page| {
            if self.json {
                page.line(json!({ "puzzle": comparison::label(index), "verdict": "invalid" }))
            }
        };
        let (record, location) = page.puzzle_of(item, invalid)?;
        let trials = Strategy::ALL
            .iter()
            .map(|&strategy| self.trial(solver, strategy, record, location, page));
        let contest = Contest { index, trials: trials.collect::<Option<_>>()? };
        if self.json {
            let describe = |trial: &Trial| {
                json!({
                    "strategy": trial.strategy.number(),
                    "verdict": trial.verdict,
                    "oracle": confirmation_name(trial.confirmation),
                    "assignments": trial.assignments,
                    "guesses": trial.guesses,
                    "seconds": trial.time.as_secs_f64(),
                })
            };
            let strategies: Vec<Value> = contest.trials.iter().map(describe).collect();
            page.line(json!({ "puzzle": comparison::label(index), "strategies": strategies }));
        }
        Some(contest)
    }

    fn trial(
        &self,
        solver: &Solver,
        strategy: Strategy,
        record: &Record,
        location: Location<'_>,
        page: &mut Page,
    ) -> Option<Trial> {
        let outcome = solver.clone().with_engine(Engine::Course(strategy)).solve(&record.grid);
        let outcome = outcome
            .map_err(|disagreement| {
                page.note(Status::Bug, format_args!("{location}: {disagreement}"))
            })
            .ok()?;
        let (verdict, status) = match outcome.verdict {
            Verdict::Solved(_) => ("solved", Status::Done),
            Verdict::Unsolvable => ("unsolvable", Status::Negative),
            Verdict::Unknown => ("unknown", Status::OutOfTime),
        };
        page.raise(if outcome.confirmation == Confirmation::Unconfirmed {
            Status::OutOfTime
        } else {
            status
        });
        let effort = outcome.effort?;
        Some(Trial {
            strategy,
            verdict,
            is_finished: outcome.verdict != Verdict::Unknown,
            confirmation: outcome.confirmation,
            assignments: self.counting.of(effort),
            guesses: effort.guesses,
            time: effort.time,
        })
    }
}
