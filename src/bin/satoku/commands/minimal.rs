//! `satoku minimal`.

use clap::Args;
use satoku::Solver;

use crate::options::{Common, Inputs, Writing};
use crate::status::Status;
use crate::stream::input::Item;
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::Pipeline;

const BATCH: usize = 32;

#[derive(Args)]
pub struct Minimal {
    #[command(flatten)]
    inputs: Inputs,
    /// Skip the oracle's confirmation
    #[arg(long)]
    no_oracle: bool,
    #[command(flatten)]
    writing: Writing,
}

impl Minimal {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let solver = common.solver().with_oracle(!self.no_oracle);
        let sources = self.inputs.sources()?;
        let output = Output::new(common.output.as_deref(), &sources)?;
        let filter = |items: &[Item<'_>], page: &mut Page| {
            items.iter().for_each(|item| self.keep_if_minimal(&solver, item, page))
        };
        let pipeline = Pipeline::new(output, common.threads(), &solver, BATCH);
        pipeline
            .run_on(&sources, self.inputs.reading.how(common).taking_variants(), filter)?
            .finish()
    }

    fn keep_if_minimal(&self, solver: &Solver, item: &Item<'_>, page: &mut Page) {
        let Some((record, location)) = page.puzzle_of(item, |_| {}) else { return };
        match solver.is_minimal(&record.grid) {
            Ok(Some(true)) => {
                page.puzzle(self.writing.style_for_puzzle(record.style, &record.grid), &record.grid)
            }
            Ok(Some(false)) => {}
            Ok(None) => page.out_of_time(location),
            Err(disagreement) => page.withhold(location, disagreement),
        }
    }
}
