//! `satoku generate`.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use clap::Args;
use satoku::{Difficulty, Format, GenerateError, Recipe, Shape, Style, Symmetry};

use crate::options::{Common, Writing, one_of};
use crate::status::Status;
use crate::stream::output::Output;
use crate::stream::pipeline::Pipeline;
use crate::stream::supply::Supply;

/// Enough 9x9 puzzles to fill the lanes.
const CLASSIC_BATCH: usize = 128;

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("The puzzles' format [default: line]")))]
#[command(mut_arg("to_symbols", |symbols| {
    symbols.help("The puzzles' symbols [default: the format's own]")
}))]
pub struct Generate {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles, within a release [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Easy, medium and hard need no guess from strategy 2, 3 and 4 [default: any]
    #[arg(long, value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL))]
    symmetry: Symmetry,
    #[command(flatten)]
    writing: Writing,
}

impl Supply for Range<u64> {
    fn can_extend(&mut self, _last: &u64) -> bool {
        true
    }
}

impl Generate {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut recipe = Recipe::new(common.blocks.unwrap_or(Shape::CLASSIC), seed);
        recipe.difficulty = self.difficulty;
        recipe.symmetry = self.symmetry;
        let style = self.writing.style_for(Style::new(Format::Line));
        let solver = common.solver();
        let pipeline = Pipeline::new(
            Output::new(common.output.as_deref(), &[])?,
            common,
            &solver,
            if recipe.shape == Shape::CLASSIC { CLASSIC_BATCH } else { 1 },
        );
        let bar = pipeline.progress.bar.clone();
        bar.set_length(self.count);

        let output = pipeline.run(0..self.count, |numbers, page| {
            page.check_shape(style.format(), recipe.shape);
            let range = numbers[0]..numbers[0] + numbers.len() as u64;
            for (number, puzzle) in numbers.iter().zip(solver.generate(&recipe, range)) {
                match puzzle {
                    Ok(puzzle) => page.grid(style, &puzzle, &puzzle),
                    Err(GenerateError::OutOfTime) => {
                        page.out_of_time(format_args!("puzzle {}", number + 1));
                        page.in_place_of_grid(style.format(), "unknown");
                    }
                    Err(GenerateError::Disagreement(disagreement)) => {
                        page.note(Status::Bug, disagreement)
                    }
                    Err(error) => return page.failure = Some(error.into()),
                }
            }
            bar.inc(numbers.len() as u64);
        })?;
        output.finish()
    }
}
