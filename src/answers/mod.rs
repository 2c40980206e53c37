//! Finding the answer to a known puzzle in a text.
//!
//! The puzzle tells the answer's size and symbols, so no layout has to be guessed. `cells` drops
//! from a line what cannot be a cell, `rows` joins like lines, and a `passage` is what some lines
//! say: a grid, a damaged one, an echo of the puzzle, or a denial in `words`. A `hearing` chooses
//! among those statements, within the `tags` that mark the answer if there are any, and falls back on
//! a list of `moves`. Only a `stream` of several answers has to be cut first.

mod cells;
mod formula;
mod hearing;
mod moves;
mod passage;
mod rows;
mod stream;
mod strict;
mod tags;
mod vocabulary;
mod words;

use std::io::Read;

pub use formula::find_formula;
pub use stream::AnswerReader;

use crate::format::{Lines, ReadError, Record};
use crate::grid::Grid;
use crate::names::named;
use hearing::Hearing;

/// What an answer says about its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stated {
    /// This grid solves it.
    Solution(Grid),
    /// It has no solution: the line `0`, or words to that effect.
    NoSolution,
    /// The line `unknown` or `invalid`.
    GaveUp,
    /// The answer cannot be read.
    Unreadable(ReadError),
}

/// One answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What it says.
    pub stated: Stated,
    /// The number in the line on assignments that goes with it.
    pub assignments: Option<u64>,
    /// For a [strict](AnswerReader::strict) reader, the first fault in the layout.
    pub departure: Option<ReadError>,
    /// Whether its text gives another full grid or a bare `0` as well.
    pub has_rival: bool,
    /// If it is unreadable because it ends early: the cells that it has, and blanks for the rest.
    pub(crate) cut_off: Option<Grid>,
}

/// Which of the things that a text states is its answer. It prints as `only` or `last`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Take {
    /// There must be only one. A full grid outweighs words, and a second one makes it wrong.
    #[default]
    Only,
    /// The last, be it a grid, a cut-off grid or a denial. That suits a text that thinks aloud.
    Last,
}

impl Take {
    /// Both choices.
    pub const ALL: &[Self] = &[Self::Only, Self::Last];
}

named!(Take { Self::Only => "only", Self::Last => "last" });

impl From<Stated> for Answer {
    /// An answer that says this, with no count line.
    fn from(stated: Stated) -> Self {
        Self { stated, assignments: None, departure: None, has_rival: false, cut_off: None }
    }
}

impl Answer {
    /// The answer in a text that is about this puzzle alone, among any frames, tags, prose and
    /// echoes of the puzzle. `None` if the text is empty. If the text has `<answer>` tags or a
    /// `\boxed{}` answer, only that counts, and what stands between `<think>` tags never does.
    ///
    /// ```
    /// use satoku::{Answer, Grid, Record, Stated, Take};
    ///
    /// let puzzle = Record::from("1..4..1..3..4..3".parse::<Grid>()?);
    /// let text = "Is it 1324341223414123? No. It is 1234341223414123.";
    /// let answer = Answer::find(text.as_bytes(), &puzzle, Take::Last).unwrap();
    /// assert_eq!(answer.stated, Stated::Solution("1234341223414123".parse()?));
    /// assert!(Answer::find(text.as_bytes(), &puzzle, Take::Only).unwrap().has_rival);
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    pub fn find(text: impl Read + Send, puzzle: &Record, take: Take) -> Option<Self> {
        Some(Hearing::of_all(&mut Lines::new(Box::new(text)), puzzle, take).answer()?.0)
    }

    /// Assignment 2's line for a count of assignments, with its newline.
    pub fn count_line(is_solved: bool, assignments: u64) -> String {
        let what = if is_solved { "needed to reach the solution" } else { "explored" };
        format!("partial assignments {what} : {assignments}\n")
    }
}
