//! Text DRAT proofs, for a checker that is not ours.
//!
//! A claim is written once the oracle has accepted it. All but pigeonholes follow by unit
//! propagation, so they stand as they are.

mod lines;
mod pigeonhole;

use std::io::{self, Write};

use satoku_encodings::{Formula, Literal};
use varisat::ProofFormat;

use super::sat::Sat;
use super::{Refutation, Ruling, translate};
use crate::grid::{Claim, Fact};
use lines::Lines;

/// A refutation that is written down as it goes.
pub(crate) struct Drat<'a, W: Write> {
    refutation: Refutation<'a>,
    formula: &'a Formula,
    lines: Lines<W>,
}

impl<'a, W: Write> Drat<'a, W> {
    /// The formula must be extended and pairwise, and say what the refutation refutes. `variables` is
    /// the number of its variables, after which the proof numbers any new ones.
    pub fn new(
        refutation: Refutation<'a>,
        formula: &'a Formula,
        variables: usize,
        proof: W,
    ) -> Self {
        Self { refutation, formula, lines: Lines::new(proof, variables as Literal) }
    }

    pub fn consider(&mut self, claim: Claim<'_>) {
        if self.refutation.ruling().is_some() || !self.refutation.consider(claim) {
            return;
        }
        match claim {
            Claim::Fact(fact, _) => self.write(&[fact], Lines::add),
            Claim::Clause { facts: facts @ [_, ..], .. } => self.write(facts, Lines::add),
            Claim::Forget { facts, .. } => self.write(facts, Lines::delete),
            Claim::Pigeonhole { pigeons, holes } => {
                pigeonhole::write(pigeons, holes, self.formula, &mut self.lines)
            }
            Claim::Clause { .. } | Claim::Contradiction(_) | Claim::Solution(_) => {}
        }
    }

    /// Ends the proof. It is whole only if the ruling is that it is confirmed.
    pub fn conclude(mut self) -> io::Result<Ruling> {
        let ruling = self.refutation.ruling().cloned().unwrap_or_else(|| {
            let sat = Sat::proving(&mut self.lines, ProofFormat::Drat, self.refutation.budget());
            self.refutation.search(self.formula, sat.keeping_numbers())
        });
        if ruling == Ruling::Confirmed {
            self.lines.add(&[]);
        }
        self.lines.finish().map(|()| ruling)
    }

    fn write(&mut self, facts: &[Fact], line: fn(&mut Lines<W>, &[Literal])) {
        if let Some(clause) = translate::clause(self.formula, facts.iter().copied()) {
            line(&mut self.lines, &clause);
        }
    }
}
