//! `satoku generate`.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::ops::Range;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use anyhow::ensure;
use clap::Args;
use satoku::{
    Difficulty, Format, GenerateError, Grid, Rating, Recipe, Shape, Style, Symmetry, Technique,
};

use crate::options::{Common, FurtherRules, Splitting, Writing, one_of};
use crate::status::Status;
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::pipeline::{Pipeline, lock};
use crate::stream::supply::Supply;

/// Enough 9x9 puzzles to fill the lanes.
const CLASSIC_BATCH: usize = 128;
/// After this many repeats in a row, an order is taken to have no more puzzles.
const MOST_REPEATS: u64 = 1000;

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("The puzzles' format [default: line, or rules for a variant]")))]
#[command(mut_arg("to_symbols", |symbols| {
    symbols.help("The puzzles' symbols [default: the format's own]")
}))]
pub struct Generate {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Any text; with the same options it gives the same puzzles, within a release [default: random]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Easy, medium and hard need no guess from strategy 2, 3 and 4 [default: any]
    #[arg(long, value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// The rating, as `rate` gives it, such as 4.2..4.4
    #[arg(long, value_name = "LOW..HIGH", value_parser = range::<Rating>)]
    rating: Option<(Rating, Rating)>,
    /// A technique that the solving path must use, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// The number of givens, such as 22..24
    #[arg(long, value_name = "LOW..HIGH", value_parser = range::<usize>)]
    clues: Option<(usize, usize)>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL))]
    symmetry: Symmetry,
    /// Make killers: cages in place of givens
    #[arg(long)]
    killer: bool,
    #[command(flatten)]
    further: FurtherRules,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    splitting: Splitting,
}

impl Supply for Range<u64> {
    fn can_extend(&mut self, _last: &u64) -> bool {
        true
    }
}

/// What a run has printed.
#[derive(Default)]
struct Series {
    /// Two different puzzles with one hash would only cost the second its place.
    hashes: HashSet<u64>,
    /// The puzzles, and the places of those that could not be made.
    length: u64,
    repeats_in_a_row: u64,
}

impl Generate {
    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let seed = self.seed.as_deref().map_or_else(|| RandomState::new().hash_one(()), seed_of);
        let mut recipe = Recipe::new(common.blocks.unwrap_or(Shape::CLASSIC), seed);
        (recipe.difficulty, recipe.symmetry) = (self.difficulty, self.symmetry);
        (recipe.rating, recipe.technique, recipe.clues) = (self.rating, self.technique, self.clues);
        recipe.is_killer = self.killer;
        let is_variant = self.killer || !self.further.rules.is_empty();
        let is_quick = recipe.shape == Shape::CLASSIC
            && !is_variant
            && self.rating.is_none()
            && self.technique.is_none()
            && self.clues.is_none();
        let style = self.writing.style_for(Style::new(if is_variant {
            Format::Rules
        } else {
            Format::Line
        }));
        let (solver, series) = (common.solver(), Arc::new(Mutex::new(Series::default())));
        let mut output = self.splitting.apply(Output::new(common.output.as_deref(), &[])?, &[]);
        let mut numbers = 0..self.count;
        // Each round makes up for the repeats of the one before.
        while !numbers.is_empty() {
            let pipeline =
                Pipeline::new(output, common, &solver, if is_quick { CLASSIC_BATCH } else { 1 });
            let bar = pipeline.progress.bar.clone();
            bar.set_length(numbers.end - numbers.start);
            output = pipeline.run(numbers.clone(), |numbers, page| {
                let made = solver.generate_under(
                    &self.further.rules,
                    &recipe,
                    numbers[0]..numbers[0] + numbers.len() as u64,
                );
                let series = series.clone();
                page.in_turn(move |page| {
                    let mut series = lock(&series);
                    if let Err(error) =
                        made.into_iter().try_for_each(|puzzle| series.add(puzzle, style, page))
                    {
                        page.failure = Some(error);
                    }
                });
                bar.inc(numbers.len() as u64);
            })?;
            let missing = self.count - lock(&series).length;
            numbers = numbers.end..numbers.end.saturating_add(missing);
        }
        output.finish()
    }
}

impl Series {
    fn add(
        &mut self,
        made: Result<Grid, GenerateError>,
        style: Style,
        page: &mut Page,
    ) -> anyhow::Result<()> {
        match made {
            Ok(puzzle)
                if !self
                    .hashes
                    .insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle)) =>
            {
                self.repeats_in_a_row += 1;
                ensure!(
                    self.repeats_in_a_row < MOST_REPEATS,
                    "no more than {} different puzzles of this kind turn up",
                    self.length
                );
                return Ok(());
            }
            Ok(puzzle) => page.puzzle(style, &puzzle),
            Err(GenerateError::OutOfTime) => {
                page.out_of_time(format_args!("puzzle {}", self.length + 1));
                page.in_place_of_puzzle(style.format(), "unknown");
            }
            Err(GenerateError::Disagreement(disagreement)) => page.note(Status::Bug, disagreement),
            Err(error) => return Err(error.into()),
        }
        (self.length, self.repeats_in_a_row) = (self.length + 1, 0);
        Ok(())
    }
}

/// A number is its own seed, unless it has a leading zero or a sign: `007` is not `7`'s student.
fn seed_of(text: &str) -> u64 {
    text.parse()
        .ok()
        .filter(|number: &u64| number.to_string() == text)
        .unwrap_or_else(|| hash(text.as_bytes()))
}

/// FNV-1a. Unlike the standard library's hash, it is the same on every machine and compiler.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Parses `LOW..HIGH`, which includes both, or one value.
fn range<T: FromStr<Err: Display> + Ord>(text: &str) -> Result<(T, T), String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let parse = |end: &str| {
        end.parse::<T>().map_err(|error| format!("expected LOW..HIGH or one value: {error}"))
    };
    Some((parse(low)?, parse(high)?))
        .filter(|(low, high)| low <= high)
        .ok_or("the lower end must come first".into())
}
