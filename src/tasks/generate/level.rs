//! Bands of ratings, by the names that books give them.

use crate::names::named;
use crate::techniques::Rating;

/// How hard a puzzle is for a person: a band of [ratings](Rating). Every rating is in exactly one.
///
/// ```
/// assert_eq!(satoku::Level::of("4.2".parse()?), satoku::Level::Tough);
/// # Ok::<(), satoku::RatingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Up to 2.4: singles, and rules on two empty cells.
    Gentle,
    /// From 2.5 to 3.9: locked candidates, pairs, triples, a cage's combinations and the rule of 45.
    Moderate,
    /// From 4.0 to 6.4: wings and the other patterns.
    Tough,
    /// From 6.5 to 8.4: chains.
    Diabolical,
    /// From 8.5: chains whose strikes add up.
    Extreme,
}

impl Level {
    /// Every level, from the easiest.
    pub const ALL: &[Self] =
        &[Self::Gentle, Self::Moderate, Self::Tough, Self::Diabolical, Self::Extreme];

    /// The level that a rating is in.
    pub fn of(rating: Rating) -> Self {
        Self::ALL.iter().copied().find(|level| rating <= level.ratings().1).unwrap_or(Self::Extreme)
    }

    /// The lowest and the highest rating of the puzzles that are made for it. An extreme puzzle could be rated
    /// higher, but would then need nested chains, which nobody finds by hand.
    pub(super) fn ratings(self) -> (Rating, Rating) {
        let (low, high) = [(0, 24), (25, 39), (40, 64), (65, 84), (85, 89)][self as usize];
        (Rating(low), Rating(high))
    }
}

named!(Level {
    Self::Gentle => "gentle",
    Self::Moderate => "moderate",
    Self::Tough => "tough",
    Self::Diabolical => "diabolical",
    Self::Extreme => "extreme",
});
