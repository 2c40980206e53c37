//! A puzzle's rules over densely numbered variables, and their words.

use itertools::Itertools;
use satoku_encodings::{Literal, Puzzle};

use crate::grid::{BLANK, Candidate, Cell, Grid, Shape};

pub(super) struct Rules {
    pub puzzle: Grid,
    /// The variables of each constraint, in the order of [`Shape::constraints_on`].
    pub constraints: Vec<Vec<Literal>>,
    shape: Shape,
}

impl Rules {
    pub fn of(puzzle: &Puzzle) -> Self {
        let puzzle = Grid::encoded_by(puzzle, puzzle.cells());
        let shape = puzzle.shape();
        let mut rules =
            Self { puzzle, constraints: vec![Vec::new(); shape.constraint_count()], shape };
        for variable in rules.variables() {
            for constraint in rules.constraints_on(variable) {
                rules.constraints[constraint].push(variable);
            }
        }
        rules
    }

    pub fn variables(&self) -> std::ops::RangeInclusive<Literal> {
        1..=self.shape.side().pow(3) as Literal
    }

    pub fn is_helper(&self, literal: Literal) -> bool {
        literal.abs() > *self.variables().end()
    }

    fn candidate(&self, literal: Literal) -> Candidate {
        let (index, side) = (literal.unsigned_abs() as usize - 1, self.shape.side());
        Candidate { cell: index / side, value: (index % side) as u8 + 1 }
    }

    fn cell_of(&self, literal: Literal) -> Cell {
        self.shape.cell_at(self.candidate(literal).cell)
    }

    pub fn constraints_on(&self, variable: Literal) -> [usize; 4] {
        self.shape.constraints_on(self.candidate(variable))
    }

    /// Whether no solution has both of two placements.
    pub fn are_rivals(&self, one: Literal, other: Literal) -> bool {
        let mut pairs = self.constraints_on(one).into_iter().zip(self.constraints_on(other));
        one != other && pairs.any(|(one, other)| one == other)
    }

    pub fn givens(&self) -> impl Iterator<Item = Literal> {
        self.puzzle.filled().map(|given| self.constraints[given.cell][usize::from(given.value) - 1])
    }

    /// A literal for each placement.
    pub fn literals_of(&self, grid: &Grid) -> Vec<Literal> {
        let signed = |variable: Literal| {
            let Candidate { cell, value } = self.candidate(variable);
            if grid.values()[cell] == value { variable } else { -variable }
        };
        self.variables().map(signed).collect()
    }

    /// A cell without exactly one value is left blank.
    pub fn grid_of(&self, is_true: impl Fn(Literal) -> bool) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (cell, variables) in self.constraints[..self.shape.cell_count()].iter().enumerate() {
            let only = variables.iter().filter(|&&variable| is_true(variable)).exactly_one();
            grid.set_at(cell, only.map_or(BLANK, |&only| self.candidate(only).value));
        }
        grid
    }

    /// Pairs of equally long lists of constraints, each of which splits up the same placements.
    pub fn double_partitions(&self) -> Vec<[Vec<usize>; 2]> {
        let (side, cells, units) = (self.shape.side(), self.shape.cell_count(), self.shape.units());
        let places = |units: &[usize], value: usize| -> Vec<usize> {
            units.iter().map(|unit| cells + unit * side + value).collect()
        };
        let mut pairs: Vec<[Vec<usize>; 2]> = Vec::new();
        for unit in 0..units.count() {
            pairs.push([
                units.cells(unit).to_vec(),
                (0..side).flat_map(|value| places(&[unit], value)).collect(),
            ]);
        }
        let [rows, columns] = [0, side].map(|first| (first..first + side).collect::<Vec<usize>>());
        let bands = rows.chunks(self.shape.block_rows());
        for lines in bands.chain(columns.chunks(self.shape.block_columns())) {
            let blocks: Vec<usize> =
                units.cells(lines[0]).iter().map(|&cell| units.around(cell)[2]).dedup().collect();
            pairs.extend((0..side).map(|value| [places(lines, value), places(&blocks, value)]));
        }
        pairs.extend((0..side).map(|value| [places(&rows, value), places(&columns, value)]));
        pairs
    }

    /// The first rule that a model breaks, in words.
    pub fn broken_by(&self, is_true: impl Fn(Literal) -> bool) -> Option<String> {
        if let Some(given) = self.givens().find(|&given| !is_true(given)) {
            return Some(format!("the given {} is not kept", self.describe(given)));
        }
        let complaint = |constraint: usize, is_excess: bool| {
            let members = &self.constraints[constraint];
            let held: Vec<Literal> =
                members.iter().copied().filter(|&variable| is_true(variable)).collect();
            let unit = constraint.checked_sub(self.shape.cell_count());
            let unit = unit.map(|index| self.shape.units().name(index / self.shape.side()));
            let (cell, value) =
                (self.cell_of(members[0]), |variable: Literal| self.candidate(variable).value);
            match (&held[..], unit) {
                ([], None) if !is_excess => Some(format!("{cell} has no value")),
                ([], Some(unit)) if !is_excess => {
                    Some(format!("{unit} has no {}", value(members[0])))
                }
                (&[one, other, ..], None) if is_excess => {
                    Some(format!("{cell} has both {} and {}", value(one), value(other)))
                }
                (&[one, other, ..], Some(unit)) if is_excess => Some(format!(
                    "{unit} has two {}s, in {} and {}",
                    value(one),
                    self.cell_of(one),
                    self.cell_of(other)
                )),
                _ => None,
            }
        };
        let (cells, all) = (0..self.shape.cell_count(), 0..self.constraints.len());
        // Most encodings state these halves, so the first that fails is likeliest to be the cause.
        let usual = cells
            .clone()
            .map(|cell| (cell, false))
            .chain(all.clone().skip(cells.len()).map(|unit| (unit, true)));
        usual
            .chain(all.cartesian_product([true, false]))
            .find_map(|(constraint, is_excess)| complaint(constraint, is_excess))
    }

    pub fn describe(&self, literal: Literal) -> String {
        let not = if literal < 0 { "not " } else { "" };
        match self.is_helper(literal) {
            true => format!("{not}a helper"),
            false => format!("{not}{}={}", self.cell_of(literal), self.candidate(literal).value),
        }
    }
}
