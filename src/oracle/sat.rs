//! varisat within a budget.
//!
//! varisat has no time limit, but it gives up when its proof writer fails. So every solver that
//! may search writes a proof to a writer that fails once the budget is spent.

use std::io::{self, Write};

use satoku_encodings::{Formula, Literal};
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

use crate::budget::{Budget, Stopped};
use crate::grid::{Grid, Shape};

pub(crate) struct Sat<'a> {
    solver: Solver<'a>,
    budget: Budget<'a>,
    scratch: Vec<Lit>,
    has_assumptions: bool,
    /// varisat panics if it is used after an error.
    has_failed: bool,
}

impl<'a> Sat<'a> {
    /// A solver with no limit, for questions that propagation alone answers.
    pub fn unbounded() -> Self {
        Self {
            solver: Solver::new(),
            budget: Budget::default(),
            scratch: Vec::new(),
            has_assumptions: false,
            has_failed: false,
        }
    }

    /// A solver that takes no assumptions: varisat refuses those while it writes DRAT.
    pub fn within(budget: Budget<'a>) -> Self {
        Self::proving(io::sink(), ProofFormat::Drat, budget)
    }

    /// A solver for many short questions under assumptions.
    pub fn assuming(budget: Budget<'a>) -> Self {
        // varisat's own proof format overflows on 32 bits. There it stops between questions only.
        match usize::BITS {
            64 => Self::proving(io::sink(), ProofFormat::Varisat, budget),
            _ => Self { budget, ..Self::unbounded() },
        }
    }

    pub fn proving(proof: impl Write + 'a, format: ProofFormat, budget: Budget<'a>) -> Self {
        let mut sat = Self { budget, ..Self::unbounded() };
        sat.solver.write_proof(Expiring { proof, budget }, format);
        sat
    }

    /// Declares variables in order. Else varisat's DRAT numbers them by first use.
    pub fn declare(&mut self, variables: usize) {
        self.solver.new_var_iter(variables).for_each(drop);
    }

    pub fn load(&mut self, formula: &Formula) {
        formula.for_each_clause(|clause| self.add(clause));
    }

    pub fn add(&mut self, clause: &[Literal]) {
        self.scratch.clear();
        self.scratch.extend(clause.iter().copied().map(lit));
        self.solver.add_clause(&self.scratch);
    }

    /// Whether the clauses can hold together with these literals.
    pub fn allows(
        &mut self,
        assumptions: impl IntoIterator<Item = Literal>,
    ) -> Result<bool, Stopped> {
        if self.has_failed {
            return Err(Stopped);
        }
        self.budget.check()?;
        self.scratch.clear();
        self.scratch.extend(assumptions.into_iter().map(lit));
        if std::mem::replace(&mut self.has_assumptions, !self.scratch.is_empty())
            || self.has_assumptions
        {
            self.solver.assume(&self.scratch);
        }
        let answer = self.solver.solve();
        self.has_failed = answer.is_err();
        answer.or(Err(Stopped))
    }

    /// Whether a variable is true in the latest model.
    pub fn model(&self) -> impl Fn(Literal) -> bool + use<> {
        let model = self.solver.model().unwrap_or_default();
        move |variable| model.binary_search(&lit(variable)).is_ok()
    }

    /// Solves, and reads the model as a grid.
    pub fn find(&mut self, formula: &Formula, shape: Shape) -> Result<Option<Grid>, Stopped> {
        if !self.allows([])? {
            return Ok(None);
        }
        let cells = formula.cells_of(self.model());
        Ok(Some(Grid::from_values(shape, &cells).expect("the formula was made for this shape")))
    }
}

#[inline]
pub(super) fn lit(literal: Literal) -> Lit {
    Lit::from_dimacs(literal as isize)
}

struct Expiring<'a, W> {
    proof: W,
    budget: Budget<'a>,
}

impl<W: Write> Write for Expiring<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().or(Err(io::ErrorKind::TimedOut))?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
