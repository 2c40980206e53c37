//! `satoku booklet`.

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use satoku::{Booklet, Confirmation, Extent, Format, Grid, Improper, Paper, Scale, Solver};

use super::rate::rating_text;
use crate::options::{Common, Inputs, one_of};
use crate::status::Status;
use crate::stream::input::{Item, Location};
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::{Pipeline, lock};

/// A hard large grid may take hours to rate, and is then given a lower bound.
const TIME_TO_RATE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct BookletCommand {
    #[command(flatten)]
    inputs: Inputs,
    /// Puzzles on a page, up to 20; a grid above 12x12 always gets its own
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..=20))]
    per_page: u8,
    /// The paper size
    #[arg(long, default_value = "a4", value_parser = one_of(Paper::ALL))]
    paper: Paper,
    /// The heading of every page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", allow_hyphen_values = true)]
    title: String,
}

impl BookletCommand {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        ensure!(
            common.output.is_some() || !std::io::stdout().is_terminal(),
            "a PDF is not for a terminal: name a file with -o"
        );
        let per_page = NonZeroUsize::new(self.per_page.into()).expect("the flag is at least 1");
        let booklet =
            Booklet::new(&self.title, self.paper, per_page).context("cannot print the title")?;
        let booklet = Arc::new(Mutex::new(booklet));
        let (solver, sources) = (common.solver(), self.inputs.sources()?);
        let rater =
            solver.clone().with_oracle(false).with_timeout(common.timeout.or(Some(TIME_TO_RATE)));
        let add = |items: &[Item<'_>], page: &mut Page| {
            let Some((record, location)) = page.puzzle_of(&items[0], |_| {}) else { return };
            let Some((solution, label)) = prepare(&solver, &rater, location, page) else { return };
            let (booklet, record) = (booklet.clone(), record.clone());
            page.in_turn(move |page| {
                let mut booklet = lock(&booklet);
                let style = record.style.with_format(Format::Svg);
                page.failure =
                    booklet.add(&record.grid, &solution, style, &label).err().map(Into::into);
            });
        };
        let pipeline =
            Pipeline::new(Output::new(common.output.as_deref(), &sources)?, common, &solver, 1);
        let mut output =
            pipeline.run_on(&sources, self.inputs.reading.how(common).taking_variants(), add)?;
        if output.totals.status != Status::Done {
            return output.abandon("a puzzle is not fit to print");
        }
        let pdf = lock(&booklet).to_pdf();
        output.write_all(&pdf).context("cannot write the booklet")?;
        output.finish()
    }
}

/// The puzzle's only solution, and its label. If there is none, the page says why.
fn prepare(
    solver: &Solver,
    rater: &Solver,
    location @ Location(_, record): Location<'_>,
    page: &mut Page,
) -> Option<(Grid, String)> {
    let found = solver
        .list(&record.grid, 2)
        .and_then(|count| Ok((rater.rate(&record.grid, Scale::Current)?, count)));
    match found {
        Err(disagreement) => page.note(Status::Bug, format_args!("{location}: {disagreement}")),
        Ok((_, count))
            if count.extent == Extent::OutOfTime
                || count.confirmation == Confirmation::Unconfirmed =>
        {
            page.out_of_time(location)
        }
        Ok((rated, mut count)) if count.found == 1 => {
            let label = match rated {
                Ok(rated) => format!("rating {}", rating_text(rated)),
                Err(Improper::Variant) => String::new(),
                Err(_) => "unrated".into(),
            };
            return Some((count.solutions.remove(0), label));
        }
        Ok((_, count)) => {
            let solutions = if count.found == 0 { "no solution" } else { "several solutions" };
            page.note(Status::Negative, format_args!("{location}: it has {solutions}"));
        }
    }
    None
}
