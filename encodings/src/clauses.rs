//! Where clauses go as they are made, so that no formula is ever held in memory.

use crate::Literal;

/// The literal for a fact that the givens settle. The `Writer` of the rules folds it away, so it never
/// reaches a clause.
pub(crate) const TRUE: Literal = Literal::MAX;
pub(crate) const FALSE: Literal = -TRUE;

/// Passes clauses on, and hands out helper variables.
pub(crate) struct Clauses<'a> {
    receive: &'a mut dyn FnMut(&[Literal]),
    highest_variable: Literal,
}

impl<'a> Clauses<'a> {
    pub fn new(highest_variable: Literal, receive: &'a mut dyn FnMut(&[Literal])) -> Self {
        Self { receive, highest_variable }
    }

    pub fn add(&mut self, clause: &[Literal]) {
        (self.receive)(clause);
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
