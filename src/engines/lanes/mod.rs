//! The SIMD engine for 9x9: one puzzle in each 16-bit lane of the machine's widest vectors.
//!
//! All lanes propagate together, without branches. Between rounds of propagation each lane takes
//! its own turn: a stalled one guesses, a dead one backtracks, a finished one takes the next
//! puzzle. Lanes do not affect each other, so a puzzle's first solution is the same whatever its
//! neighbours and whatever the vector width.

mod branch;
mod schedule;
mod sweep;
mod transpose;

use fearless_simd::{Level, dispatch};

use crate::budget::Budget;
use crate::grid::Grid;

const CELLS: usize = 81;
/// Value v is bit v-1 of a lane.
const ALL_VALUES: u16 = 0x1ff;

/// The hardest known proper puzzles need about a thousand guesses; some with a hidden pigeonhole
/// need millions.
pub(crate) const PATIENCE: u32 = 20_000;

/// What is asked of a batch of 9x9 puzzles.
pub(crate) struct Job<'a> {
    pub puzzles: &'a [&'a Grid],
    /// The search of a puzzle stops at this many solutions.
    pub limit: u64,
    /// Whether idle lanes may take over branches of busy ones. That is faster for a puzzle with
    /// many solutions, but the order in which they come then depends on the vector width.
    pub shares_branches: bool,
    /// The guesses in one lane, without a solution, after which a puzzle is abandoned.
    pub patience: u32,
    pub budget: Budget<'a>,
    /// Receives each solution with its puzzle's index.
    pub on_solution: Option<&'a mut dyn FnMut(usize, Grid)>,
}

/// How far the search of one puzzle got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Haul {
    pub solutions: u64,
    /// The budget ran out, or the puzzle is of the rare kind that needs a stronger engine.
    pub is_abandoned: bool,
}

pub(crate) fn search(job: Job<'_>) -> Vec<Haul> {
    search_at(Level::new(), job)
}

pub(crate) fn search_at(level: Level, job: Job<'_>) -> Vec<Haul> {
    dispatch!(level, simd => schedule::run(simd, job))
}

/// Repeats a block for each listed constant. The compiler does not unroll loops this large by
/// itself, and only constant indices keep the vectors in registers.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({ let $index: usize = $value; $body })+
    };
}
use unrolled;
