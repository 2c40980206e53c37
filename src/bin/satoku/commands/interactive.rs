//! `satoku interactive`: Assignment 2's dialogue.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use anyhow::Context;
use clap::Args;
use satoku::{Counting, Strategy};

use crate::options::{Common, Reading, counting};
use crate::presenter::Presenter;
use crate::status::{Status, tell};
use crate::stream::input::{Location, Puzzles};
use crate::stream::output::Output;
use crate::stream::pipeline::Pipeline;
use crate::stream::progress::Progress;
use crate::stream::source::Source;

const MENU: &str = "\
Strategies:
  1  backtracking with consistency checking
  2  dynamic variable ordering
  3  values that have one place in a row, column or region
  4  matching and chains: our own, and usually the fewest assignments. Please try it!
Strategy number: ";
const MAX_REPLY_BYTES: u64 = 8192;

#[derive(Args)]
pub struct Interactive {
    /// What counts as an assignment
    #[arg(long, default_value_t, value_parser = counting())]
    counting: Counting,
    #[command(flatten)]
    reading: Reading,
}

impl Interactive {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        let Ok(strategy) = ask(MENU)?.parse::<Strategy>() else {
            Output::new(None, &[])?.print_with(|page| page.line("thank you"))?;
            return Ok(Status::Done);
        };
        let name = Some(ask("Name of the puzzle file: ")?).filter(|name| !name.is_empty());
        let name = name.context("expected the name of a puzzle file")?;
        // A file that is dragged onto a terminal arrives in quotes.
        let sources = [Source::file(Path::new(name.trim_matches(['"', '\''])))];

        let solver = common.solver();
        let presenter = Presenter {
            counting: Some(self.counting),
            solver: solver.clone(),
            ..Presenter::default()
        };
        let mut pipeline = Pipeline::new(
            Output::new(common.output.as_deref(), &sources)?,
            common.threads(),
            &solver,
            1,
        );
        pipeline.progress = Progress::on_standby(&solver, "assignments");
        let puzzles = Puzzles::new(&sources, self.reading.how(common));
        let output = pipeline.run(puzzles, |items, page| {
            for item in items {
                let Some(location) = presenter.locate(item, page) else { continue };
                let Location(_, record) = location;
                let outcome = solver.solve_by(&record.grid, strategy);
                if let Ok(outcome) = &outcome
                    && let Some(sentence) =
                        strategy.improvement(&record.grid, outcome, self.counting)
                {
                    page.line(sentence);
                }
                presenter.present(item, location, outcome, page);
            }
        })?;
        output.finish()
    }
}

/// Prompts on standard error, so that standard output holds the result alone.
fn ask(prompt: &str) -> io::Result<String> {
    eprint!("{prompt}");
    let mut reply: Vec<u8> = Vec::new();
    io::stdin().lock().take(MAX_REPLY_BYTES).read_until(b'\n', &mut reply)?;
    if !io::stdin().is_terminal() || !reply.ends_with(b"\n") {
        tell("");
    }
    Ok(String::from_utf8_lossy(&reply).trim_start_matches('\u{feff}').trim().into())
}
