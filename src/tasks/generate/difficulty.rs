//! How hard a puzzle is.

use std::fmt;

use crate::engines::course::{Strategy, needs_no_guess};
use crate::grid::Grid;

/// The weakest course strategy that solves a proper puzzle without a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Strategy 2: naked singles.
    Easy,
    /// Strategy 3: hidden singles too.
    Medium,
    /// Strategy 4: subsets, fish and chains.
    Hard,
    /// Even strategy 4 guesses.
    Expert,
}

impl Difficulty {
    pub(crate) fn of(puzzle: &Grid) -> Self {
        [Self::Easy, Self::Medium, Self::Hard]
            .into_iter()
            .find(|level| level.covers(puzzle))
            .unwrap_or(Self::Expert)
    }

    /// Whether a proper puzzle is no harder than this.
    pub(super) fn covers(self, puzzle: &Grid) -> bool {
        match self {
            Self::Easy => needs_no_guess(puzzle, Strategy::FewestValues),
            Self::Medium => needs_no_guess(puzzle, Strategy::HiddenSingles),
            Self::Hard => needs_no_guess(puzzle, Strategy::Propagation),
            Self::Expert => true,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}
