//! Sudoku as CNF: a block shape, givens and any further rules go in, clauses come out.
//!
//! This crate works out rows, columns and blocks for itself and shares nothing with `satoku`'s
//! engines, so that a mistake on one side cannot fool the other.
//!
//! ```
//! use satoku_encodings::{AtMostOne, Formula, Options, Puzzle};
//!
//! let puzzle = Puzzle::new(2, 2, &[0; 16])?;
//! let mut options = Options::default();
//! options.at_most_one = AtMostOne::Sequential;
//!
//! let mut dimacs = Vec::new();
//! Formula::new(puzzle, options)?.write_dimacs(&mut dimacs)?;
//! assert!(String::from_utf8(dimacs)?.contains("p cnf 256 576"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod at_most_one;
mod clauses;
mod dimacs;
mod equation;
mod error;
mod extension;
mod family;
mod formula;
mod general;
mod geometry;
mod integer;
mod linear;
mod options;
mod puzzle;
mod rule;
mod rules;
mod solver_output;
mod sums;
mod variables;
mod variant;
mod words;
mod writer;

pub use dimacs::{Cnf, Decoded, DimacsReader};
pub use error::{EncodeError, Interrupted, ParseError};
#[doc(hidden)]
pub use extension::{Extension, LoneSum};
pub use family::{Family, Size};
pub use formula::Formula;
pub use linear::LinearNumbering;
pub use options::{AtMostOne, Encoding, Numbering, Options};
pub use puzzle::{Constraint, Placement, Puzzle};
pub use solver_output::{Model, SolverOutput};
pub use variables::Variable;

/// A DIMACS literal: a variable's number, from 1, negated where the variable is false.
pub type Literal = i32;
