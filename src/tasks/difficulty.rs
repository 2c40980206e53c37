//! How hard a puzzle is.

use crate::budget::{Budget, Stopped};
use crate::engines::course::{Strategy, needs_no_guess};
use crate::grid::Grid;
use crate::names::named;

/// The weakest course strategy that solves a proper puzzle without a guess. The oracle has no
/// say in this.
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
    /// Every difficulty, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn of(puzzle: &Grid, budget: Budget<'_>) -> Result<Self, Stopped> {
        let level = Self::ALL.iter().find(|level| level.covers(puzzle, budget));
        budget.check().map(|()| *level.expect("expert covers every puzzle"))
    }

    /// Whether a proper puzzle is no harder than this. It says no if the budget runs out first.
    pub(super) fn covers(self, puzzle: &Grid, budget: Budget<'_>) -> bool {
        match self {
            Self::Easy => needs_no_guess(puzzle, Strategy::FewestValues, budget),
            Self::Medium => needs_no_guess(puzzle, Strategy::HiddenSingles, budget),
            Self::Hard => needs_no_guess(puzzle, Strategy::Propagation, budget),
            Self::Expert => true,
        }
    }
}

named!(Difficulty {
    Self::Easy => "easy", Self::Medium => "medium", Self::Hard => "hard", Self::Expert => "expert"
});
