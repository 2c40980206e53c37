//! Assignment 2's comparison of the four strategies, as a report and as a chart.

mod chart;
mod report;

use std::time::Duration;

use satoku::{Confirmation, Strategy};

pub use chart::chart;
pub use report::report;

/// Puzzles A, B and C.
pub const BUILT_IN: [&str; 3] = [
    include_str!("../../../../puzzles/assignment-2.txt"),
    include_str!("../../../../puzzles/compare-b.txt"),
    include_str!("../../../../puzzles/compare-c.txt"),
];

/// One puzzle's trials, in the order of the strategies.
pub struct Contest {
    /// The puzzle's place in the input, from 0.
    pub index: usize,
    pub trials: Vec<Trial>,
}

/// One strategy on one puzzle, or on all of them together.
#[derive(Clone, Copy)]
pub struct Trial {
    pub strategy: Strategy,
    pub verdict: &'static str,
    /// If not, the counts are only lower bounds.
    pub is_finished: bool,
    pub confirmation: Confirmation,
    pub assignments: u64,
    pub guesses: u64,
    pub time: Duration,
}

/// A to Z, then AA, AB and so on.
pub fn label(index: usize) -> String {
    let stem = if index < 26 { String::new() } else { label(index / 26 - 1) };
    format!("{stem}{}", char::from(b'A' + (index % 26) as u8))
}

/// Each strategy's work on all the puzzles.
fn totals(contests: &[Contest]) -> Vec<Trial> {
    let add = |sum: Trial, trial: Trial| Trial {
        is_finished: sum.is_finished && trial.is_finished,
        assignments: sum.assignments + trial.assignments,
        guesses: sum.guesses + trial.guesses,
        time: sum.time + trial.time,
        ..sum
    };
    (0..Strategy::ALL.len())
        .filter_map(|nth| contests.iter().map(|contest| contest.trials[nth]).reduce(add))
        .collect()
}
