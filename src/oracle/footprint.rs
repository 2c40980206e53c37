//! How much memory varisat needs for the clauses that it is given. It has no way to tell.

use satoku_encodings::Literal;

/// Its tables by variable, with the lists of watches and implications for both literals.
const BYTES_PER_VARIABLE: usize = 200;
/// A clause of two literals is only an implication in each direction.
const BYTES_PER_PAIR: usize = 8;
/// A longer one has a header, an entry in the list of clauses, and two watches.
const BYTES_PER_CLAUSE: usize = 32;
const BYTES_PER_LITERAL: usize = 4;

#[derive(Default)]
pub(super) struct Footprint {
    variables: usize,
    clause_bytes: usize,
}

impl Footprint {
    pub fn add(&mut self, clause: &[Literal]) {
        self.variables = self.variables.max(highest_variable(clause));
        self.clause_bytes += match clause.len() {
            ..=2 => BYTES_PER_PAIR,
            length => BYTES_PER_CLAUSE + BYTES_PER_LITERAL * length,
        };
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_VARIABLE * self.variables + self.clause_bytes
    }
}

pub(super) fn highest_variable(clause: &[Literal]) -> usize {
    clause.iter().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0)
}
