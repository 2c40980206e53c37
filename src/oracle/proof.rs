//! DRAT proofs, for a checker that is not ours.

use std::io::Write;

use satoku_encodings::{Formula, Size};
use varisat::ProofFormat;

use super::Ruling;
use super::sat::Sat;
use crate::budget::Budget;
use crate::grid::Grid;

/// Writes a text DRAT proof that the formula is unsatisfiable, if it is.
pub(crate) fn write_drat(
    formula: &Formula,
    puzzle: &Grid,
    proof: impl Write,
    budget: Budget<'_>,
) -> std::io::Result<Ruling> {
    let mut proof = Remembering { proof, error: None };
    let mut sat = Sat::proving(&mut proof, ProofFormat::Drat, budget);
    sat.declare(formula.sizes().into_values().sum::<Size>().variables);
    sat.load(formula);
    let ruling = Ruling::from(sat.find(formula, puzzle.shape()));
    drop(sat);
    if let Some(error) = proof.error {
        return Err(error);
    }
    if ruling == Ruling::Confirmed {
        // varisat leaves the empty clause out when loading the formula already finds it.
        proof.proof.write_all(b"0\n")?;
    }
    Ok(ruling)
}

/// Keeps a write error, so that a full disk is not taken for a time-out.
struct Remembering<W> {
    proof: W,
    error: Option<std::io::Error>,
}

impl<W: Write> Write for Remembering<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.proof.write_all(bytes);
        written.map(|()| bytes.len()).map_err(|error| self.error.insert(error).kind().into())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
