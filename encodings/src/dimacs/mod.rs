//! DIMACS CNF whose comments say all that decoding needs.
//!
//! Solvers obey some comments as commands, so no comment holds anything that a user typed. All
//! but those of a projection start with `c satoku`.

mod cnf;
mod read;
mod write;

pub use cnf::Cnf;
pub use read::{Decoded, DimacsReader};

const CLASSIC_FORMAT: u32 = 1;
/// A reader of format 1 would skip the comments that state rules, so it must refuse these files.
const VARIANT_FORMAT: u32 = 2;
/// The symbol of each cell value in comments, from the blank up.
const SYMBOLS: &[u8; 33] = b".123456789ABCDEFGHIJKLMNOPQRSTUVW";
