//! A Sudoku solver for any block shape up to 32x32, whose every verdict is confirmed by a SAT
//! solver that shares no logic with it.
//!
//! ```
//! use satoku::{Confirmation, Grid, Solver};
//!
//! let puzzle: Grid =
//!     ".3..159.2.1...6...6.57.........5...94.7.8.1.69...6.........17.4...6...9.5.149..3.".parse()?;
//! let outcome = Solver::new().solve(&puzzle)?;
//!
//! let solution = outcome.solution().expect("this puzzle has a solution");
//! assert!(solution.to_string().starts_with("734815962"));
//! assert_eq!(outcome.confirmation, Confirmation::Confirmed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver`] answers every question about a [`Grid`]. [`Reader`] reads puzzles as people have
//! them, and [`Style`] writes them back. The library never prints or exits.
//!
//! Each question has one result, which prints as the program's words and serializes as its JSON.
//! A [`View`] shows it in a puzzle's own layout and symbols, as a table's columns or as pictures.
//! An [`Assurance`] says which parts of it the oracle confirmed.
//!
//! | question | result |
//! |---|---|
//! | [`Solver::solve`], [`Solver::solve_by`] | [`Outcome`] |
//! | [`Solver::count`] | [`Count`] |
//! | [`Solver::explain`] | [`Explanation`] |
//! | [`Solver::candidates`] | [`Candidates`] |
//! | [`Solver::strip`] | [`Stripped`] |
//! | [`Solver::link`] | [`Link`] |
//! | [`Solver::export`] | the puzzle in any format, and an [`Export`] that says what that lacks |
//! | [`Solver::appraise`] | [`Appraisal`] |
//! | [`Solver::guide`], [`Solver::guide_all`], [`Solver::check`] | [`Guidance`] |
//! | [`Solver::assess`], [`Solver::assess_formula`] | [`Assessment`] |
//! | [`Solver::compare`] | [`Contest`], which joins a [`Comparison`] |
//!
//! The default feature `cli` builds the program. Turn it off to take the library alone.

mod answers;
mod batches;
mod budget;
mod deduce;
mod engines;
mod format;
mod grid;
mod names;
mod oracle;
mod primitives;
mod solve;
mod tasks;
mod techniques;

#[cfg(test)]
mod testing;

pub use answers::{Answer, AnswerReader, Stated, Take, find_formula};
pub use batches::{Batches, Early};
pub use engines::course::{Counting, Effort, Event, Strategy};
pub use format::{
    Booklet, BookletError, Drawing, Format, Geometry, Layers, Length, LengthError,
    MissingCharacter, Overlay, PageLayout, Paper, PerPage, ReadError, ReadNote, ReadOptions,
    Reader, Record, RuleShape, Sheet, Style, Symbols, TableRow, Tile,
};
pub use grid::{
    Cell, EditError, Flaw, Grid, Rule, RuleError, RuleKind, Shape, ShapeError, Spot, Unit,
    Unsupported,
};
pub use names::UnknownName;
pub use solve::{
    Confirmation, Count, Disagreement, Engine, Extent, Outcome, SolveError, Solver, Unread,
    Unwritable, Verdict,
};
pub use tasks::assess::{AnswerKind, Assessment, CountMatch, Details, Grade, Rubric};
pub use tasks::assurance::{Aspect, Assurance};
pub use tasks::candidates::{Candidates, Depth};
pub use tasks::canonical::CanonicalError;
pub use tasks::compare::{Comparison, Contest};
pub use tasks::decode::{DecodeError, Decoding, FormulaSource};
pub use tasks::difficulty::Difficulty;
pub use tasks::explain::{Ambiguity, Conflict, Explanation, Finding, Proper, Repair};
pub use tasks::export::Export;
pub use tasks::generate::{ClueKind, GenerateError, Level, Recipe, Symmetry};
pub use tasks::hint::{Advice, DraftSummary, Guidance, HintRequest, HintScope, Step};
pub use tasks::path::Improper;
pub use tasks::printable::Printable;
pub use tasks::prove::{Proof, ProofFormula};
pub use tasks::publish::{Link, Omission};
pub use tasks::rate::{Appraisal, Rated};
pub use tasks::replay::{Replay, ReplayError};
pub use tasks::show::{Notation, Reveal, Show, Shown, View};
pub use tasks::strip::Stripped;
pub use techniques::{Rating, RatingError, Scale, Technique};
