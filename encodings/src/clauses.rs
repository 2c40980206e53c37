//! Where clauses go as they are made, so that no formula is ever held in memory.

use std::cell::Cell;

use crate::Literal;

/// The literal for a fact that the givens settle. The `Writer` of the rules folds it away, so it never
/// reaches a clause.
pub(crate) const TRUE: Literal = Literal::MAX;
pub(crate) const FALSE: Literal = -TRUE;

const CLAUSES_BETWEEN_QUESTIONS: u32 = 1024;

/// Passes clauses on, and hands out helper variables.
///
/// Once the caller has interrupted the work, further clauses are dropped. So code that makes clauses
/// need not handle the interruption, except to leave a long loop early.
pub(crate) struct Clauses<'a> {
    receive: &'a mut dyn FnMut(&[Literal]),
    /// Asks the caller whether the work is still wanted.
    goes_on: &'a dyn Fn() -> bool,
    is_interrupted: Cell<bool>,
    made: u32,
    highest_variable: Literal,
}

impl<'a> Clauses<'a> {
    pub fn new(
        highest_variable: Literal,
        goes_on: &'a dyn Fn() -> bool,
        receive: &'a mut dyn FnMut(&[Literal]),
    ) -> Self {
        Self { receive, goes_on, is_interrupted: Cell::new(false), made: 0, highest_variable }
    }

    pub fn add(&mut self, clause: &[Literal]) {
        self.made = self.made.wrapping_add(1);
        if self.made.is_multiple_of(CLAUSES_BETWEEN_QUESTIONS) {
            self.goes_on();
        }
        if !self.is_interrupted() {
            (self.receive)(clause);
        }
    }

    /// Asks the caller whether to go on, unless it has said no already. Work that may make no
    /// clauses for a long time must call this.
    pub fn goes_on(&self) -> bool {
        self.is_interrupted.set(self.is_interrupted() || !(self.goes_on)());
        !self.is_interrupted()
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.get()
    }

    pub fn imply(&mut self, premise: Literal, conclusion: Literal) {
        self.add(&[-premise, conclusion]);
    }

    pub fn helpers(&mut self, count: usize) -> Vec<Literal> {
        let first = self.highest_variable + 1;
        self.highest_variable += count as Literal;
        (first..=self.highest_variable).collect()
    }

    pub fn highest_variable(&self) -> Literal {
        self.highest_variable
    }
}
