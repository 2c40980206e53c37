//! `satoku rate`.

use clap::Args;
use satoku::{Improper, Rated, Rating, Scale, Solver};
use serde_json::{Value, json};

use crate::options::{Common, Inputs};
use crate::status::Status;
use crate::stream::input::Item;
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::Pipeline;

/// A puzzle takes from microseconds to seconds, so batches are short to keep the threads level.
const BATCH: usize = 8;

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    inputs: Inputs,
    /// Use only the techniques of Sudoku Explainer 1.2.1, as forum lists do
    #[arg(long)]
    classic: bool,
    /// Skip the oracle's confirmation that the solution is the only one
    #[arg(long)]
    no_oracle: bool,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Write the table back, with the results as further columns
    #[arg(long, conflicts_with = "json")]
    append: bool,
}

/// The word that stands in place of a rating, and the reason if there is one.
type Unrated = (&'static str, Option<Improper>);

impl Rate {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let solver = common.solver().with_oracle(!self.no_oracle);
        let (sources, how) = (self.inputs.sources()?, self.inputs.how(common, self.append)?);
        let output = Output::new(common.output.as_deref(), &sources)?;
        let rate = |items: &[Item<'_>], page: &mut Page| {
            items.iter().for_each(|item| self.rate(&solver, item, page))
        };
        Pipeline::new(output, common, &solver, BATCH).run_on(&sources, how, rate)?.finish()
    }

    fn rate(&self, solver: &Solver, item: &Item<'_>, page: &mut Page) {
        let invalid = |page: &mut Page| self.write(Err(("invalid", None)), item, page);
        let Some((record, location)) = page.puzzle_of(item, invalid) else { return };
        let scale = if self.classic { Scale::Classic } else { Scale::Current };
        let result = match solver.rate(&record.grid, scale) {
            Ok(Ok(rated)) => {
                if rated.is_lower_bound {
                    page.out_of_time(location);
                }
                Ok(rated)
            }
            Ok(Err(Improper::Unknown)) => {
                page.out_of_time(location);
                Err(("unknown", None))
            }
            Ok(Err(improper)) => {
                page.raise(Status::Negative);
                if improper == Improper::NoSolution {
                    page.unsolvable(location);
                }
                Err(("unrated", Some(improper)))
            }
            Err(disagreement) => {
                page.note(Status::Bug, format_args!("{location}: {disagreement}"));
                Err(("unknown", None))
            }
        };
        self.write(result, item, page);
    }

    fn write(&self, result: Result<Rated, Unrated>, item: &Item<'_>, page: &mut Page) {
        if self.json {
            return page.line(object(result));
        }
        let (rating, detail) = match result {
            Ok(rated) => (rating_text(rated), technique_text(rated)),
            Err((word, reason)) => {
                (word.into(), reason.map_or(String::new(), |reason| reason.to_string()))
            }
        };
        match item.row() {
            Some(row) => {
                row.write_with(&[("rating", &rating), ("technique", &detail)], &mut page.text)
            }
            None => page.line(format!("{rating} {detail}").trim_end()),
        }
    }
}

/// The rating, with a `+` if it is a lower bound.
pub fn rating_text(rated: Rated) -> String {
    format!("{}{}", rated.rating, if rated.is_lower_bound { "+" } else { "" })
}

pub fn technique_text(rated: Rated) -> String {
    match rated.technique {
        Some(technique) => technique.to_string(),
        None if rated.rating == Rating::default() => "Already Solved".into(),
        None => "Beyond the Scale".into(),
    }
}

pub fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn object(result: Result<Rated, Unrated>) -> Value {
    let (rated, (verdict, reason)) = (result.ok(), result.err().unwrap_or(("rated", None)));
    json!({
        "verdict": verdict,
        "rating": rated.map(|rated| number(rated.rating)),
        "pearl": rated.map(|rated| number(rated.pearl)),
        "diamond": rated.map(|rated| number(rated.diamond)),
        "technique": rated.map(technique_text),
        "exact": rated.is_some_and(|rated| !rated.is_lower_bound),
        "reason": reason.map(|reason| reason.to_string()),
    })
}
