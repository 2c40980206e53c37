//! `satoku count`.

use clap::Args;
use satoku::{Disagreement, Extent, Format, Record, Solver};

use crate::options::{Common, Inputs, Writing};
use crate::status::Status;
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::{Page, grids};
use crate::stream::pipeline::{FULL_BATCH, Pipeline};

#[derive(Args)]
pub struct CountCommand {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at this many solutions, and print `N+`
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print the solutions instead of their number
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    writing: Writing,
    /// Skip the oracle's confirmation
    #[arg(long)]
    no_oracle: bool,
}

impl CountCommand {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let solver = common.solver().with_oracle(!self.no_oracle);
        // A batch should take about as long whatever the limit.
        let batch = if self.list {
            1
        } else {
            (2 * FULL_BATCH as u64 / self.limit).clamp(1, FULL_BATCH as u64) as usize
        };
        let sources = self.inputs.sources()?;
        let pipeline =
            Pipeline::new(Output::new(common.output.as_deref(), &sources)?, common, &solver, batch);
        pipeline
            .run_on(&sources, self.inputs.reading.options(common), |items, page| {
                self.count(&solver, items, page)
            })?
            .finish()
    }

    fn count(&self, solver: &Solver, items: &[Item<'_>], page: &mut Page) {
        let puzzles = grids(items);
        let counts = match self.list {
            true => puzzles.iter().map(|puzzle| solver.list(puzzle, self.limit)).collect(),
            false => solver.count_all(&puzzles, self.limit),
        };
        let mut counts = counts.iter();
        let format = if self.list { self.writing.format_or_line() } else { Format::Line };
        for item in items {
            let Some((record, location)) =
                page.puzzle_of(item, |page| page.in_place_of_grid(format, "invalid"))
            else {
                continue;
            };
            self.present(record, location, counts.next().expect("each puzzle has a count"), page);
        }
    }

    fn present(
        &self,
        record: &Record,
        location: Location<'_>,
        count: &Result<satoku::Count, Disagreement>,
        page: &mut Page,
    ) {
        let style = self.writing.style_for(record.style);
        let format = if self.list { style.format() } else { Format::Line };
        let count = match count {
            Ok(count) => count,
            Err(disagreement) => {
                page.note(Status::Bug, format_args!("{location}: {disagreement}"));
                return page.in_place_of_grid(format, "unknown");
            }
        };
        for solution in &count.solutions {
            page.grid(style, solution, &record.grid);
        }
        match (count.extent, count.found) {
            (Extent::OutOfTime, found) => {
                page.note(
                    Status::OutOfTime,
                    format_args!("{location}: time ran out after {found} solutions"),
                );
                return page.in_place_of_grid(format, "unknown");
            }
            (_, 0) => {
                page.raise(Status::Negative);
                page.in_place_of_grid(format, "0");
            }
            (Extent::Limit, found) if self.list => {
                page.note(Status::Done, format_args!("{location}: stopped at the limit of {found}"))
            }
            (Extent::Limit, found) => page.line(format_args!("{found}+")),
            (Extent::Exact, _) if self.list => {}
            (Extent::Exact, found) => page.line(found),
        }
        page.check(location, count.confirmation);
    }
}
