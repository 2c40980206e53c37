//! Following anyone's trace of a course strategy.
//!
//! No code is shared with the strategies, so a replay of our own trace checks them too.

mod board;
mod line;
mod search;

use std::io::BufRead;

use crate::engines::course::Strategy;
use crate::grid::Grid;
use line::{Move, next_line};
use search::Search;

/// A trace in which every move is allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The strategy that it follows.
    pub strategy: Strategy,
    /// Its `place` lines.
    pub placed: u64,
    /// The grid that it fills, or `None` if it tries everything in vain.
    pub solution: Option<Grid>,
}

/// Why a trace does not replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A line is no event.
    #[error("{line}:{column}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The strategy does not allow a move, or does not stop where the trace does.
    #[error("line {line} of the trace: {reason}")]
    #[non_exhaustive]
    NotAllowed {
        /// The line, from 1.
        line: usize,
        /// The move, and what was allowed there.
        reason: String,
    },
    /// The puzzle has further rules, or struck candidates.
    #[error("the course strategies know the classic rules alone")]
    Variant,
}

impl Strategy {
    /// Replays lines of `place r1c2 5` and, if it has them, `undo r1c2 5`. Any tie-break and any
    /// order of values is allowed. Strategy 4 is anyone's own, so it is held to legal values alone.
    ///
    /// ```
    /// use satoku::{Grid, Strategy};
    ///
    /// let puzzle: Grid = ".23434122143432.".parse()?;
    /// let trace = "place r4c4 1\nplace r1c1 1\n".as_bytes();
    /// assert_eq!(Strategy::FewestValues.replay(&puzzle, trace)?.placed, 2);
    /// assert!(Strategy::FirstEmpty.replay(&puzzle, trace).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(self, puzzle: &Grid, trace: impl BufRead) -> Result<Replay, ReplayError> {
        if puzzle.is_variant() {
            return Err(ReplayError::Variant);
        }
        let mut search = Search::new(puzzle, self);
        let (mut line, mut placed): (usize, u64) = (0, 0);
        let mut bytes = trace.bytes().peekable();
        loop {
            let unreadable = |(column, cause): (usize, String)| ReplayError::Unreadable {
                line: line + 1,
                column,
                cause,
            };
            let text = next_line(&mut bytes).map_err(|error| unreadable((1, error.to_string())))?;
            let Some(text) = text else { break };
            let parsed = Move::on(&text, puzzle.shape()).map_err(unreadable)?;
            line += 1;
            let Some(Move { candidate, is_undo }) = parsed else { continue };
            placed += u64::from(!is_undo);
            let followed = if is_undo { search.undo(candidate) } else { search.place(candidate) };
            followed.map_err(|why| {
                let (cell, value) = (puzzle.shape().cell_at(candidate.cell), candidate.value);
                let verb = if is_undo { "undo" } else { "place" };
                let reason = format!("strategy {self} cannot {verb} {cell} {value}: {why}");
                ReplayError::NotAllowed { line, reason }
            })?;
        }
        let solution = search.finish().map_err(|why| ReplayError::NotAllowed {
            line: line.max(1),
            reason: format!("it ends before the search does: {why}"),
        })?;
        Ok(Replay { strategy: self, placed, solution })
    }
}
