//! The kinds of clue that can be ordered.

use std::{fmt, str::FromStr};

use crate::grid::{Kind, Reach, RuleKind};
use crate::names::{UnknownName, by_name};

/// A kind of clue for [`Recipe::kinds`](crate::Recipe::kinds). It prints as, and parses from, its name.
///
/// ```
/// use satoku::{ClueKind, RuleKind};
///
/// assert_eq!("thermo".parse(), Ok(ClueKind::Rule(RuleKind::Thermo)));
/// assert_eq!(ClueKind::Kropki.to_string(), "kropki");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueKind {
    /// Clues of one rule, or the rule itself if it holds for the whole grid.
    Rule(RuleKind),
    /// White dots and black dots.
    Kropki,
    /// Xs and Vs.
    Xv,
    /// Irregular regions in place of the blocks.
    Jigsaw,
}

impl ClueKind {
    /// Every kind that can be ordered. That leaves out `given`, and the rules that take a text of one's own.
    pub fn all() -> Vec<Self> {
        let is_placed = |kind: &Kind| {
            !matches!(kind, Kind::Regions | Kind::Given) && kind.text_title().is_none()
        };
        let rules = Kind::ALL.iter().copied().filter(is_placed).map(Self::Rule);
        [Self::Jigsaw, Self::Kropki, Self::Xv].into_iter().chain(rules).collect()
    }

    /// The rules that it stands for.
    pub(super) fn rules(self) -> Vec<Kind> {
        match self {
            Self::Rule(kind) => vec![kind],
            Self::Kropki => vec![Kind::Difference, Kind::Ratio],
            Self::Xv => vec![Kind::X, Kind::V],
            Self::Jigsaw => vec![Kind::Regions],
        }
    }
}

/// Whether a rule has clues that must be placed, unlike one for the whole grid.
pub(super) fn has_clues(kind: Kind) -> bool {
    kind.reach() != Reach::Whole
}

impl fmt::Display for ClueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rule(kind) => kind.name(),
            Self::Kropki => "kropki",
            Self::Xv => "xv",
            Self::Jigsaw => "jigsaw",
        })
    }
}

impl FromStr for ClueKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match Kind::named(name) {
            Some(Kind::Regions) => Ok(Self::Jigsaw),
            kind => by_name(&Self::all(), kind.map_or(name.trim(), |kind| kind.name())),
        }
    }
}
