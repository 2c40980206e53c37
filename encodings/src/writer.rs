//! Clauses about cells, for the rules of variants. What the givens settle is folded away.

use std::collections::HashMap;

use itertools::Itertools;

use crate::clauses::Clauses;
use crate::sums::{Equation, Integer};
use crate::variables::Variables;
use crate::{Encoding, Literal, Options, Placement, Puzzle, Variable};

/// Stands for what is settled. It never reaches a clause.
pub(crate) const TRUE: Literal = Literal::MAX;
pub(crate) const FALSE: Literal = -TRUE;

pub(crate) struct Writer<'a, 'b> {
    pub puzzle: &'a Puzzle,
    /// N.
    pub side: i32,
    /// The sums over cells that have been stated.
    pub equations: Vec<Equation>,
    /// The sets of N cells whose values differ: rows, columns, regions, and those stated since.
    pub units: Vec<Vec<usize>>,
    variables: &'a Variables,
    options: Options,
    clauses: &'a mut Clauses<'b>,
    /// The cells that have been given an order encoding.
    integers: HashMap<usize, Integer>,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(
        puzzle: &'a Puzzle,
        variables: &'a Variables,
        options: Options,
        clauses: &'a mut Clauses<'b>,
    ) -> Self {
        let (side, equations, integers) = (puzzle.side() as i32, Vec::new(), HashMap::new());
        Self {
            puzzle,
            side,
            equations,
            units: puzzle.units().concat(),
            variables,
            options,
            clauses,
            integers,
        }
    }

    /// Whether to state what follows from the rest, but helps a solver.
    pub fn is_extended(&self) -> bool {
        self.options.encoding == Encoding::Extended
    }

    /// That a cell holds a value.
    pub fn is(&self, cell: usize, value: i32) -> Literal {
        let placement = u8::try_from(value).ok().map(|value| Placement { cell, value });
        match placement.and_then(|placement| self.variables.get(placement)) {
            Some(Variable::Numbered(number)) => number,
            Some(Variable::Settled(true)) => TRUE,
            Some(Variable::Settled(false)) | None => FALSE,
        }
    }

    /// That each of these cells holds a value.
    pub fn places(&self, cells: &[usize], value: i32) -> Vec<Literal> {
        cells.iter().map(|&cell| self.is(cell, value)).collect()
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let open = literals.into_iter().filter(|&literal| literal != FALSE);
        let open: Vec<Literal> = open.sorted_by_key(|literal| literal.abs()).dedup().collect();
        let is_met = open.contains(&TRUE) || open.windows(2).any(|pair| pair[0] == -pair[1]);
        if !is_met {
            self.clauses.add(&open);
        }
    }

    pub fn helper(&mut self) -> Literal {
        self.clauses.helpers(1)[0]
    }

    /// A literal that holds exactly when one of these does.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let open: Vec<Literal> = literals.into_iter().filter(|&each| each != FALSE).collect();
        match open[..] {
            [] => FALSE,
            [only] => only,
            _ if open.contains(&TRUE) => TRUE,
            _ => {
                let any = self.helper();
                open.iter().for_each(|&literal| self.clause([-literal, any]));
                self.clause(open.into_iter().chain([-any]));
                any
            }
        }
    }

    /// The cell's value passes a test.
    pub fn confine(&mut self, cell: usize, allows: impl Fn(i32) -> bool) {
        for value in (1..=self.side).filter(|&value| !allows(value)) {
            self.clause([-self.is(cell, value)]);
        }
    }

    /// Two cells' values pass a test. Each value implies those that it allows in the other cell,
    /// with which unit propagation strikes all it can (Gent, "Arc Consistency in SAT", 2002).
    pub fn relate(&mut self, one: usize, other: usize, allows: impl Fn(i32, i32) -> bool) {
        for value in 1..=self.side {
            self.support(self.is(one, value), other, |partner| allows(value, partner));
            self.support(self.is(other, value), one, |partner| allows(partner, value));
        }
    }

    fn support(&mut self, premise: Literal, cell: usize, allows: impl Fn(i32) -> bool) {
        let (allowed, barred): (Vec<i32>, Vec<i32>) = (1..=self.side).partition(|&it| allows(it));
        if !barred.is_empty() {
            let partners = allowed.iter().map(|&value| self.is(cell, value)).collect_vec();
            self.clause(partners.into_iter().chain([-premise]));
        }
    }

    /// The cells' values differ.
    pub fn distinct(&mut self, cells: &[usize]) {
        if cells.len() == self.puzzle.side() && !self.units.iter().any(|unit| unit == cells) {
            self.units.push(cells.into());
        }
        for value in 1..=self.side {
            let places = self.places(cells, value);
            let open = places.iter().copied().filter(|place| place.abs() != TRUE).collect_vec();
            match places.iter().filter(|&&place| place == TRUE).count() {
                0 => self.options.at_most_one.encode(&open, self.clauses),
                1 => open.iter().for_each(|&rival| self.clause([-rival])),
                _ => self.clause([]),
            }
            if self.is_extended() && cells.len() == self.side as usize {
                self.clause(places);
            }
        }
    }

    /// A cell's value in the order encoding.
    pub fn integer(&mut self, cell: usize) -> Integer {
        if let Some(known) = self.integers.get(&cell) {
            return known.clone();
        }
        let possible = (1..=self.side).filter(|&value| self.is(cell, value) != FALSE);
        let values = possible.pad_using(1, |_| 1).collect_vec();
        let integer = Integer::among(values.clone(), self);
        for value in values {
            let (is, from) = (self.is(cell, value), integer.at_least(value));
            let beyond = integer.at_least(value + 1);
            self.clause([-is, from]);
            self.clause([-is, -beyond]);
            self.clause([is, -from, beyond]);
        }
        self.integers.entry(cell).or_insert(integer).clone()
    }

    /// Under a condition, one cell's value is at least `gap` above another's.
    pub fn rises(&mut self, condition: Literal, [low, high]: [usize; 2], gap: i32) {
        let (low, high) = (self.integer(low), self.integer(high));
        for &value in low.values() {
            self.clause([-condition, -low.at_least(value), high.at_least(value + gap)]);
        }
    }
}
