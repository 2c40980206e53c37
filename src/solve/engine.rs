//! The choice of engine.

// The deprecated engine keeps its names.
#![expect(deprecated)]

use crate::engines::course::Strategy;
use crate::names::named;

/// What finds the answers. It prints as, and parses from, `auto`, `sat` or `strategy-1` to
/// `strategy-4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the puzzle: SIMD lanes for 9x9, clause learning for the rest.
    #[default]
    Auto,
    /// varisat itself. Its solutions are checked against the rules, and when it finds none, the
    /// clause-learning engine must agree.
    Sat,
    /// A course strategy, which reports its [`Effort`](crate::Effort). It knows the classic rules
    /// alone, so its verdict on a variant is [`Unknown`](crate::Verdict::Unknown).
    #[deprecated = "a variant looks like a timeout: use `Solver::solve_by`"]
    Course(Strategy),
}

impl Engine {
    const ALL: &[Self] = &[
        Self::Auto,
        Self::Sat,
        Self::Course(Strategy::FirstEmpty),
        Self::Course(Strategy::FewestValues),
        Self::Course(Strategy::HiddenSingles),
        Self::Course(Strategy::Propagation),
    ];
}

named!(Engine {
    Self::Auto => "auto",
    Self::Sat => "sat",
    Self::Course(Strategy::FirstEmpty) => "strategy-1",
    Self::Course(Strategy::FewestValues) => "strategy-2",
    Self::Course(Strategy::HiddenSingles) => "strategy-3",
    Self::Course(Strategy::Propagation) => "strategy-4",
});
