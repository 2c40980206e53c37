//! Clauses about cells, for the rules of variants. What the givens settle is folded away.
//!
//! A clause either *defines* a helper variable, and holds in every grid, or *states* what a rule asks. Within
//! [`Writer::truth_of`] the two differ: what would be stated is only gathered into one literal.

use std::collections::HashMap;

use itertools::Itertools;

use crate::clauses::{Clauses, FALSE, TRUE};
use crate::equation::Premises;
use crate::integer::Integer;
use crate::variables::Variables;
use crate::{Encoding, Literal, Options, Placement, Puzzle, Variable};

/// Bounds the memory for gates that are kept to be used again.
const MOST_GATES: usize = 1 << 17;

pub(crate) struct Writer<'a, 'b> {
    pub puzzle: &'a Puzzle,
    /// The number of values, N.
    pub side: i32,
    /// The units and the sums that have been stated so far.
    pub premises: Premises,
    variables: &'a Variables,
    options: Options,
    clauses: &'a mut Clauses<'b>,
    /// The cells that have been given an order encoding.
    integers: HashMap<usize, Integer>,
    /// The literal of each recent [`Self::or`], by its sorted inputs.
    gates: HashMap<Vec<Literal>, Literal>,
    /// Within [`Self::truth_of`]: a literal for each clause that would have been stated.
    conditions: Option<Vec<Literal>>,
    /// Room for the literals of one clause.
    open: Vec<Literal>,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(
        puzzle: &'a Puzzle,
        variables: &'a Variables,
        options: Options,
        clauses: &'a mut Clauses<'b>,
    ) -> Self {
        let (side, premises) = (puzzle.side() as i32, Premises::new(puzzle));
        Self {
            puzzle,
            side,
            premises,
            variables,
            options,
            clauses,
            integers: HashMap::new(),
            gates: HashMap::new(),
            conditions: None,
            open: Vec::new(),
        }
    }

    /// Whether to write the clauses that the others imply, and that only help a solver.
    pub fn is_extended(&self) -> bool {
        self.options.encoding == Encoding::Extended && self.is_stating()
    }

    /// Whether the rules in hand must hold. Within [`Self::truth_of`] they need not.
    pub fn is_stating(&self) -> bool {
        self.conditions.is_none()
    }

    /// A literal that holds exactly when all that `state` would state does. Its sums and its distinct cells
    /// are no facts, so they are noted in premises of their own, which are then dropped.
    pub fn truth_of(&mut self, state: impl FnOnce(&mut Self)) -> Literal {
        let premises = std::mem::replace(&mut self.premises, Premises::new(self.puzzle));
        let outer = self.conditions.replace(Vec::new());
        state(self);
        self.premises = premises;
        let conditions = std::mem::replace(&mut self.conditions, outer);
        self.and(conditions.unwrap_or_default())
    }

    /// The literal which says that a cell holds a value.
    pub fn is(&self, cell: usize, value: i32) -> Literal {
        let placement = u8::try_from(value).ok().map(|value| Placement { cell, value });
        match placement.and_then(|placement| self.variables.get(placement)) {
            Some(Variable::Numbered(number)) => number,
            Some(Variable::Settled(true)) => TRUE,
            Some(Variable::Settled(false)) | None => FALSE,
        }
    }

    /// For each of these cells, the literal which says that it holds the value.
    pub fn places(&self, cells: &[usize], value: i32) -> Vec<Literal> {
        cells.iter().map(|&cell| self.is(cell, value)).collect()
    }

    /// Whether the caller still wants the formula. If not, whatever is stated is dropped.
    pub fn goes_on(&self) -> bool {
        self.clauses.goes_on()
    }

    /// States that one of the literals holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        if self.is_stating() {
            return self.define(literals);
        }
        let holds = self.or(literals);
        self.conditions.get_or_insert_default().push(holds);
    }

    /// Adds a clause of a helper's definition.
    pub fn define(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let open = &mut self.open;
        open.clear();
        open.extend(literals.into_iter().filter(|&literal| literal != FALSE));
        if open.contains(&TRUE) {
            return;
        }
        open.sort_unstable_by_key(|literal| literal.abs());
        open.dedup();
        if open.windows(2).all(|pair| pair[0] != -pair[1]) {
            self.clauses.add(open);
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
                open.iter().for_each(|&literal| self.define([-literal, any]));
                self.define(open.into_iter().chain([-any]));
                any
            }
        }
    }

    /// As [`Self::any`], but the same inputs give the same literal again.
    pub fn or(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let inputs = literals
            .into_iter()
            .filter(|&each| each != FALSE)
            .sorted_unstable_by_key(|it| (it.abs(), *it));
        let inputs = inputs.dedup().collect_vec();
        if inputs.contains(&TRUE) || inputs.windows(2).any(|pair| pair[0] == -pair[1]) {
            return TRUE;
        } else if let Some(&known) = self.gates.get(&inputs) {
            return known;
        } else if self.gates.len() >= MOST_GATES {
            self.gates.clear();
        }
        let output = self.any(inputs.iter().copied());
        self.gates.extend((inputs.len() > 1).then_some((inputs, output)));
        output
    }

    pub fn and(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        -self.or(literals.into_iter().map(|literal| -literal))
    }

    /// A helper for a rule which makes it true exactly if the first cell's value is below the second's. A rule
    /// that need not hold does not, so then it is defined.
    pub fn helper_for_order(&mut self, [low, high]: [usize; 2]) -> Literal {
        if self.is_stating() {
            self.helper()
        } else {
            self.truth_of(|writer| writer.rises(TRUE, [low, high], 1))
        }
    }

    /// States that the cell's value passes a test.
    pub fn confine(&mut self, cell: usize, allows: impl Fn(i32) -> bool) {
        for value in (1..=self.side).filter(|&value| !allows(value)) {
            self.clause([-self.is(cell, value)]);
        }
    }

    /// States that two cells' values pass a test. Each value implies one of those that it allows in
    /// the other cell, so unit propagation strikes every value that has no partner left (Gent, "Arc
    /// Consistency in SAT", 2002).
    pub fn relate(&mut self, one: usize, other: usize, allows: impl Fn(i32, i32) -> bool) {
        for value in 1..=self.side {
            self.support(self.is(one, value), other, |partner| allows(value, partner));
            self.support(self.is(other, value), one, |partner| allows(partner, value));
        }
    }

    fn support(&mut self, premise: Literal, cell: usize, allows: impl Fn(i32) -> bool) {
        if premise != FALSE && !(1..=self.side).all(&allows) {
            let allowed = (1..=self.side).filter(|&value| allows(value));
            let partners = allowed.map(|value| self.is(cell, value)).collect_vec();
            self.clause(partners.into_iter().chain([-premise]));
        }
    }

    /// States that the cells' values differ.
    pub fn distinct(&mut self, cells: &[usize]) {
        self.premises.add_distinct(cells);
        for value in 1..=self.side {
            let places = self.places(cells, value);
            if !self.is_stating() {
                places
                    .iter()
                    .tuple_combinations()
                    .for_each(|(one, other)| self.clause([-one, -other]));
                continue;
            }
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

    /// A new integer that has one of these ascending values.
    pub fn integer_among(&mut self, values: Vec<i32>) -> Integer {
        let above_least: Vec<Literal> = self.clauses.helpers(values.len() - 1);
        above_least.windows(2).for_each(|pair| self.define([pair[0], -pair[1]]));
        Integer::new(values, &above_least)
    }

    /// A new integer that has each of these ascending values exactly when its literal holds.
    pub fn integer_of(&mut self, values: Vec<(i32, Literal)>) -> Integer {
        let integer = self.integer_among(values.iter().map(|&(value, _)| value).collect());
        for (value, is) in values {
            let (from, beyond) = (integer.at_least(value), integer.at_least(value + 1));
            self.define([-is, from]);
            self.define([-is, -beyond]);
            self.define([is, -from, beyond]);
        }
        integer
    }

    /// A cell's value in the order encoding.
    pub fn integer(&mut self, cell: usize) -> Integer {
        if let Some(known) = self.integers.get(&cell) {
            return known.clone();
        }
        let possible = (1..=self.side).filter(|&value| self.is(cell, value) != FALSE);
        let values = possible.pad_using(1, |_| 1).map(|value| (value, self.is(cell, value)));
        let integer = self.integer_of(values.collect());
        self.integers.entry(cell).or_insert(integer).clone()
    }

    /// States that, if `condition` holds, the value of `high` is at least `gap` above that of `low`.
    pub fn rises(&mut self, condition: Literal, [low, high]: [usize; 2], gap: i32) {
        let (low, high) = (self.integer(low), self.integer(high));
        for &value in low.values() {
            self.clause([-condition, -low.at_least(value), high.at_least(value + gap)]);
        }
    }
}
