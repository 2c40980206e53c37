//! Assignment 2's comparison of the four strategies, as a report and as a chart.

mod chart;
mod report;

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::show::Absence;
use crate::engines::course::{Counting, Strategy};
use crate::grid::Grid;
use crate::solve::{Confirmation, Outcome, SolveError, Solver, Verdict};

/// The four strategies on one puzzle. It prints as a table, and serializes as an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    /// The puzzle's place among those that are compared, from 0.
    position: usize,
    counting: Counting,
    /// In the order of the strategies. A puzzle that could not be read has none.
    outcomes: Vec<Outcome>,
}

/// The contests on several puzzles. It prints as Assignment 2's report, and serializes as a list.
///
/// ```
/// use satoku::{Comparison, Counting, Solver};
///
/// let contest = Solver::new().compare(&Comparison::PUZZLES[0].parse()?, 0, Counting::Placed)?;
/// let comparison = Comparison::from_iter([contest]);
/// assert!(comparison.to_string().starts_with("Puzzle A:"));
/// assert!(comparison.chart().is_some_and(|svg| svg.starts_with("<svg")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Comparison {
    contests: Vec<Contest>,
}

impl Solver {
    /// Solves a classic puzzle with each course strategy, and gives each the whole timeout. The
    /// puzzle is named by its `position` among those that are compared: A for 0, and so on.
    pub fn compare(
        &self,
        puzzle: &Grid,
        position: usize,
        counting: Counting,
    ) -> Result<Contest, SolveError> {
        let outcomes = Strategy::ALL.iter().map(|&strategy| self.solve_by(puzzle, strategy));
        Ok(Contest { position, counting, outcomes: outcomes.try_collect()? })
    }
}

impl Contest {
    /// What stands in place of the contest for a puzzle that could not be read.
    pub fn invalid(position: usize) -> Self {
        Self { position, counting: Counting::default(), outcomes: Vec::new() }
    }

    /// Each strategy's outcome, in the order of [`Strategy::ALL`].
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    fn label(&self) -> String {
        label(self.position)
    }

    fn trials(&self) -> Vec<Trial> {
        let trial = |(&strategy, outcome): (&Strategy, &Outcome)| {
            let effort = outcome.effort.unwrap_or_default();
            Trial {
                strategy: strategy.number(),
                verdict: outcome.verdict.name(),
                is_finished: outcome.verdict != Verdict::Unknown,
                oracle: outcome.confirmation,
                assignments: effort.assignments(self.counting),
                guesses: effort.guesses,
                time: effort.time,
            }
        };
        Strategy::ALL.iter().zip(&self.outcomes).map(trial).collect()
    }
}

impl Comparison {
    /// The texts of the puzzles that are compared if no others are chosen: A, B and C.
    pub const PUZZLES: &[&str] = &[
        include_str!("../../../puzzles/assignment-2.txt"),
        include_str!("../../../puzzles/compare-b.txt"),
        include_str!("../../../puzzles/compare-c.txt"),
    ];

    /// An SVG chart of the assignments on a log scale, if there are any.
    pub fn chart(&self) -> Option<String> {
        (!self.contests.is_empty()).then(|| chart::chart(&self.contests))
    }
}

impl FromIterator<Contest> for Comparison {
    /// The contests may come in any order. Those of unreadable puzzles are left out.
    fn from_iter<I: IntoIterator<Item = Contest>>(contests: I) -> Self {
        let held = contests.into_iter().filter(|contest| !contest.outcomes.is_empty());
        Self { contests: held.sorted_by_key(|contest| contest.position).collect() }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(report::report(&self.contests).trim_end())
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcomes.is_empty() {
            true => f.write_str(Absence::Invalid.word()),
            false => f.write_str(report::section(self).trim_end()),
        }
    }
}

impl Serialize for Contest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Json {
            Held { puzzle: String, strategies: Vec<Trial> },
            Absent { puzzle: String, verdict: &'static str },
        }
        let puzzle = self.label();
        let json = match self.outcomes.is_empty() {
            true => Json::Absent { puzzle, verdict: Absence::Invalid.word() },
            false => Json::Held { puzzle, strategies: self.trials() },
        };
        json.serialize(serializer)
    }
}

/// One strategy on one puzzle, or on all of them together.
#[derive(Clone, Copy, Serialize)]
struct Trial {
    strategy: u8,
    verdict: &'static str,
    /// If it is not, the counts are only lower bounds.
    #[serde(skip)]
    is_finished: bool,
    oracle: Confirmation,
    assignments: u64,
    guesses: u64,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    time: Duration,
}

fn as_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

/// A to Z, then AA, AB and so on.
fn label(position: usize) -> String {
    let stem = if position < 26 { String::new() } else { label(position / 26 - 1) };
    format!("{stem}{}", char::from(b'A' + (position % 26) as u8))
}

/// Each strategy's work on all the puzzles.
fn totals(contests: &[Contest]) -> Vec<Trial> {
    let add = |(sum, trial): (Trial, Trial)| Trial {
        is_finished: sum.is_finished && trial.is_finished,
        assignments: sum.assignments + trial.assignments,
        guesses: sum.guesses + trial.guesses,
        time: sum.time + trial.time,
        ..sum
    };
    let add_each =
        |sums: Vec<Trial>, trials: Vec<Trial>| sums.into_iter().zip(trials).map(add).collect();
    contests.iter().map(Contest::trials).reduce(add_each).unwrap_or_default()
}
