//! `satoku generate`.

use std::ffi::OsString;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::str::FromStr;

use clap::Args;
use satoku::{
    ClueKind, Difficulty, Format, GenerateError, Grid, Level, Rating, Recipe, Shape, Solver, Style,
    Symmetry, Technique,
};

use crate::idle::Idle;
use crate::options::{Blank, Common, FurtherRules, Reading, Splitting, Writing, one_of};
use crate::status::Status;
use crate::stream::output::Output;
use crate::stream::page::Page;
use crate::stream::progress::Progress;
use crate::stream::source::Source;

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("The puzzles' format [default: line, or rules where a line cannot hold them]")))]
#[command(mut_arg("to_symbols", |symbols| {
    symbols.help("The puzzles' symbols [default: the format's own]")
}))]
pub struct Generate {
    /// A puzzle to finish, which keeps its givens, rules and regions: a file, `-`, or a one-line puzzle
    draft: Option<OsString>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Any text; with the same options it gives the same puzzles, within a release [default: random]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Easy, medium and hard need no guess from strategy 2, 3 and 4 [default: any]
    #[arg(long, value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// How hard the puzzles are for a person, as a band of ratings
    #[arg(long, conflicts_with = "rating", value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// The rating, as `rate` gives it, such as 4.2..4.4
    #[arg(long, value_name = "LOW..HIGH", value_parser = range::<Rating>)]
    rating: Option<(Rating, Rating)>,
    /// A technique that the solving path must use, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// The number of givens, such as 22..24
    #[arg(long, value_name = "LOW..HIGH", value_parser = range::<usize>)]
    clues: Option<(usize, usize)>,
    /// The pattern of the givens, and of the clues that are placed
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL))]
    symmetry: Symmetry,
    /// Place clues of these kinds: names of rules, or kropki, xv or jigsaw
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    kinds: Vec<ClueKind>,
    /// Make killers: cages in place of givens, and unless ordered otherwise no need of chains
    #[arg(long)]
    killer: bool,
    #[command(flatten)]
    further: FurtherRules,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    blank: Blank,
    #[command(flatten)]
    splitting: Splitting,
}

impl Generate {
    pub fn idle_flags(&self) -> Idle {
        self.splitting.idle_flags().when(self.draft.is_none(), &["as_read"], "without a draft")
    }

    pub fn run(self, common: &Common) -> anyhow::Result<Status> {
        self.writing.check_name(common);
        let (mut recipe, solver) = (self.recipe(common), common.solver());
        let sources = Vec::from_iter(self.draft.as_deref().map(Source::new));
        if let Some(source) = sources.first() {
            let draft = source.only_puzzle(&Reading::default().how(common).taking_variants())?.grid;
            (recipe.shape, recipe.draft) = (draft.shape(), Some(draft));
        }
        let is_bare =
            recipe.draft.as_ref().is_none_or(|draft| draft.to_text().lines().count() == 1);
        let is_classic =
            is_bare && !self.killer && recipe.kinds.is_empty() && recipe.rules.is_empty();
        let format = if is_classic && Format::Line.keeps(recipe.shape) {
            Format::Line
        } else {
            Format::Rules
        };
        let own =
            recipe.draft.as_ref().map_or(Style::new(format), |draft| Style::of(draft, format));
        let style = self.writing.style_for(own, recipe.shape);
        let style = self.blank.apply(style, recipe.shape)?;
        let mut output =
            self.splitting.apply(Output::new(common.output.as_deref(), &sources)?, &sources);
        let progress = Progress::start(&solver, "steps");
        progress.bar.set_length(self.count);
        let mut printed: anyhow::Result<()> = Ok(());
        solver.generate(&recipe, self.count, |made| {
            progress.add_done(1);
            progress.bar.inc(1);
            let number = progress.bar.position();
            printed = progress
                .bar
                .suspend(|| output.print_with(|page| write(&solver, made, number, style, page)));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(progress);
        printed.and_then(|()| output.finish_keeping(true))
    }

    fn recipe(&self, common: &Common) -> Recipe {
        let seed =
            self.seed.as_deref().map_or_else(|| RandomState::new().hash_one(()), Recipe::seed_of);
        let mut recipe = Recipe::new(common.blocks.unwrap_or(Shape::CLASSIC), seed);
        (recipe.difficulty, recipe.symmetry) = (self.difficulty, self.symmetry);
        (recipe.rating, recipe.technique, recipe.clues) = (self.rating, self.technique, self.clues);
        (recipe.level, recipe.is_killer) = (self.level, self.killer);
        (recipe.rules, recipe.kinds) = (self.further.rules.clone(), self.kinds.clone());
        recipe
    }
}

fn write(
    solver: &Solver,
    made: Result<Grid, GenerateError>,
    number: u64,
    style: Style,
    page: &mut Page,
) {
    match made {
        Ok(puzzle) => page.puzzle(solver, style, &puzzle, format_args!("puzzle {number}")),
        Err(GenerateError::OutOfTime) => {
            page.out_of_time(format_args!("puzzle {number}"));
            page.in_place_of_puzzle(style.format(), "unknown");
        }
        Err(GenerateError::Disagreement(disagreement)) => page.note(Status::Bug, disagreement),
        // With no puzzle made, there are no results to keep.
        Err(error) if number == 1 => page.failure = Some(error.into()),
        Err(error) => page.note(Status::BadInput, format_args!("puzzle {number}: {error}")),
    }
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
