//! DIMACS CNF whose comments say all that decoding needs.
//!
//! Solvers obey some comments as commands, so no comment holds anything that a user typed. All
//! but those of a projection start with `c satoku`.

mod cnf;
mod read;
mod write;

pub use cnf::Cnf;
pub use read::{Decoded, DimacsReader};

const FORMAT_VERSION: u32 = 1;
/// The symbol of each cell value in comments, from the blank up.
const SYMBOLS: &[u8; 33] = b".123456789ABCDEFGHIJKLMNOPQRSTUVW";
