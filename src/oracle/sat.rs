//! varisat within a budget.
//!
//! varisat has no time limit, but it gives up when its proof writer fails. So every solver that
//! may search writes a proof to a writer that fails once the budget is spent.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;

use satoku_encodings::{Formula, Literal};
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};
use web_time::Instant;

use super::footprint::{Footprint, highest_variable};
use super::translate;
use crate::budget::{Budget, CancelCheck, Stopped};
use crate::grid::{Grid, Shape};

/// The bytes of clauses that a search may load. varisat's lists double as they grow, and it copies its
/// clauses when it tidies them, so at the worst moment it takes twice as much.
const ROOM: usize = if cfg!(test) { 16 << 20 } else { 400 << 20 };

/// How much of a formula a solver holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loaded {
    Whole,
    Part,
}

pub(crate) struct Sat<'a> {
    solver: Solver<'a>,
    limit: Rc<RefCell<Limit>>,
    scratch: Vec<Lit>,
    has_assumptions: bool,
    /// How many variables have been declared in order, if the proof must keep their numbers.
    declared: Option<usize>,
    /// varisat panics if it is used after an error.
    has_failed: bool,
}

impl<'a> Sat<'a> {
    /// A solver with no limit, for questions that propagation alone answers.
    pub fn unbounded() -> Self {
        Self {
            solver: Solver::new(),
            limit: Rc::default(),
            scratch: Vec::new(),
            has_assumptions: false,
            declared: None,
            has_failed: false,
        }
    }

    /// A solver that takes no assumptions: varisat refuses those while it writes DRAT.
    pub fn within(budget: Budget<'_>) -> Self {
        Self::proving(io::sink(), ProofFormat::Drat, budget)
    }

    /// A solver for many short questions under assumptions.
    pub fn assuming(budget: Budget<'_>) -> Self {
        // varisat's own proof format overflows on 32 bits. There it stops between questions only.
        match usize::BITS {
            64 => Self::proving(io::sink(), ProofFormat::Varisat, budget),
            _ => Self { limit: Rc::new(RefCell::new(budget.into())), ..Self::unbounded() },
        }
    }

    pub fn proving(proof: impl Write + 'a, format: ProofFormat, budget: Budget<'_>) -> Self {
        let mut sat = Self::unbounded();
        sat.renew(budget);
        sat.solver.write_proof(Expiring { proof, limit: sat.limit.clone() }, format);
        sat
    }

    /// Gives it the budget of a further question.
    pub fn renew(&mut self, budget: Budget<'_>) {
        self.limit.replace(budget.into());
    }

    /// Whether it was stopped within a search, after which it answers nothing.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Makes the proof use the formula's own numbers. Else varisat numbers variables by first use.
    pub fn keeping_numbers(self) -> Self {
        Self { declared: Some(0), ..self }
    }

    /// Loads a formula's clauses, or as many of the first ones as fit in `room` bytes.
    pub fn load(
        &mut self,
        formula: &Formula,
        room: usize,
        budget: Budget<'_>,
    ) -> Result<Loaded, Stopped> {
        let is_full = Cell::new(false);
        let mut footprint = Footprint::default();
        let ending = formula.for_each_clause_while(
            || !is_full.get() && budget.check().is_ok(),
            |clause| {
                self.add(clause);
                footprint.add(clause);
                is_full.set(footprint.bytes() > room);
            },
        );
        match ending {
            Ok(()) => Ok(Loaded::Whole),
            Err(_) if is_full.get() => Ok(Loaded::Part),
            Err(_) => Err(Stopped),
        }
    }

    pub fn add(&mut self, clause: &[Literal]) {
        if let Some(declared) = &mut self.declared {
            let new = highest_variable(clause).saturating_sub(*declared);
            self.solver.new_var_iter(new).for_each(drop);
            *declared += new;
        }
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
        self.limit.borrow().budget().check()?;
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

    /// Loads a formula and some `further` clauses, solves, and reads the model as a grid.
    ///
    /// Of a formula that is too large for `ROOM`, only the first clauses are loaded. If those have no
    /// model, nor has the whole. If they have one, nothing is known, and the search counts as stopped.
    pub fn find(
        mut self,
        formula: &Formula,
        further: impl Iterator<Item = Vec<Literal>>,
        shape: Shape,
    ) -> Result<Option<Grid>, Stopped> {
        let limit = self.limit.borrow().clone();
        let loaded = self.load(formula, ROOM, limit.budget())?;
        further.for_each(|clause| self.add(&clause));
        if loaded == Loaded::Part {
            // The clauses against known solutions come last in a formula, and no refutation can do
            // without them.
            let known = formula.excluded().filter_map(|cells| Grid::from_values(shape, cells));
            let against = known.filter_map(|grid| translate::differs_from(formula, &grid));
            against.for_each(|clause| self.add(&clause));
        }
        if !self.allows([])? {
            return Ok(None);
        }
        if loaded == Loaded::Part {
            return Err(Stopped);
        }
        let cells = formula.cells_of(self.model());
        Ok(Some(Grid::from_values(shape, &cells).expect("the formula was made for this shape")))
    }
}

#[inline]
pub(super) fn lit(literal: Literal) -> Lit {
    Lit::from_dimacs(literal as isize)
}

/// A budget's deadline and cancel check, which a solver that is kept may hold for longer than the budget lives.
#[derive(Clone, Default)]
struct Limit {
    deadline: Option<Instant>,
    cancelled: Option<CancelCheck>,
}

impl From<Budget<'_>> for Limit {
    fn from(budget: Budget<'_>) -> Self {
        Self { deadline: budget.deadline, cancelled: budget.cancelled.cloned() }
    }
}

impl Limit {
    fn budget(&self) -> Budget<'_> {
        Budget { deadline: self.deadline, cancelled: self.cancelled.as_ref(), ..Budget::default() }
    }
}

struct Expiring<W> {
    proof: W,
    limit: Rc<RefCell<Limit>>,
}

impl<W: Write> Write for Expiring<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.limit.borrow().budget().check().or(Err(io::ErrorKind::TimedOut))?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
