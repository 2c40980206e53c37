//! Variable numbering. Stored DIMACS files are decoded by it, so it is part of their format.

use itertools::iproduct;

use crate::{EncodeError, Literal, Numbering, Options, Placement, Puzzle};

/// What stands for a placement in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The variable with this number.
    Numbered(Literal),
    /// Nothing: the formula is reduced, and the givens make the placement true or false.
    Settled(bool),
}

/// The variable of every placement.
#[derive(Clone, Debug)]
pub(crate) struct Variables {
    side: usize,
    by_placement: Vec<Variable>,
    highest: Literal,
}

impl Variables {
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Self, EncodeError> {
        let side = puzzle.side();
        match options.numbering {
            Numbering::Rcv if options.reduce => return Err(EncodeError::RcvReduced),
            Numbering::Rcv if side > 9 => return Err(EncodeError::RcvTooLarge),
            _ => {}
        }
        let unnumbered = vec![Variable::Numbered(0); side.pow(3)];
        let mut variables = Self { side, by_placement: unnumbered, highest: 0 };
        if options.reduce {
            variables.settle(puzzle);
        }
        let coordinates = iproduct!(1..=side, 1..=side, 1..=side);
        for (variable, (row, column, value)) in variables.by_placement.iter_mut().zip(coordinates) {
            if let Variable::Numbered(number) = variable {
                variables.highest = match options.numbering {
                    Numbering::Dense => variables.highest + 1,
                    Numbering::Rcv => (100 * row + 10 * column + value) as Literal,
                };
                *number = variables.highest;
            }
        }
        Ok(variables)
    }

    /// Givens are set last, so two that clash both stay true and break their shared constraint.
    fn settle(&mut self, puzzle: &Puzzle) {
        let met = puzzle.givens().flat_map(|given| puzzle.constraints_on(given));
        for rival in met.flat_map(|constraint| puzzle.placements_of(constraint)) {
            let index = self.index(rival);
            self.by_placement[index] = Variable::Settled(false);
        }
        for given in puzzle.givens() {
            let index = self.index(given);
            self.by_placement[index] = Variable::Settled(true);
        }
    }

    #[inline]
    pub fn get(&self, placement: Placement) -> Option<Variable> {
        let is_value = (1..=self.side).contains(&usize::from(placement.value));
        let exists = is_value && placement.cell < self.side * self.side;
        exists.then(|| self.of(placement))
    }

    #[inline]
    pub fn of(&self, placement: Placement) -> Variable {
        self.by_placement[self.index(placement)]
    }

    /// The placement variables, in ascending order.
    pub fn numbers(&self) -> impl Iterator<Item = Literal> {
        self.by_placement.iter().filter_map(|variable| match variable {
            Variable::Numbered(number) => Some(*number),
            Variable::Settled(_) => None,
        })
    }

    /// The last placement variable. Helper variables follow it.
    pub fn highest(&self) -> Literal {
        self.highest
    }

    #[inline]
    fn index(&self, Placement { cell, value }: Placement) -> usize {
        cell * self.side + usize::from(value) - 1
    }
}
