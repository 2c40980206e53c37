//! One demand.

use itertools::Itertools;

use crate::primitives::{Equation, Part, Primitive, Tables};
use crate::techniques::sight::Sight;

/// The ways along a longer line are too many to go through, so it is treated as a large rule.
const LONGEST_SEARCHED: usize = 16;

pub(crate) struct Demand {
    /// The cells that it constrains. A cell is listed twice if a line passes through it twice.
    pub cells: Vec<usize>,
    pub test: Test,
    pub source: Source,
    /// For each entry of `cells`, a bit mask of the positions in `cells` that must differ from it.
    pub(super) differing: Vec<u128>,
}

pub(crate) enum Test {
    /// The values, each times its weight, add up to the total.
    Sum { weights: Vec<i32>, total: i32 },
    /// All of these hold. There are none if the cells only have to differ.
    All(Vec<Member>),
}

pub(crate) struct Member {
    pub primitive: Primitive,
    /// For each of the primitive's cells, its first position among the demand's.
    pub positions: Vec<usize>,
}

pub(crate) enum Source {
    /// The rule with this index.
    Rule(usize),
    /// The rule of 45: the total of these `units`, less the sums of the demands in `taken`.
    Area { units: Vec<usize>, taken: Vec<usize> },
}

impl Demand {
    /// The demand for a part of the rule with this index.
    pub(super) fn of(Part { cells, primitives }: Part, rule: usize, tables: &mut Tables) -> Self {
        let source = Source::Rule(rule);
        if let [Primitive::Sum(Equation { terms, total })] = &primitives[..] {
            let term = |cell: &usize| terms.iter().find(|term| term.0 == *cell).copied();
            return Self::sum(cells.iter().unique().filter_map(term), *total, source);
        }
        let (cells, primitives) = match &primitives[..] {
            [Primitive::Automaton(line, _)] if line.len() > LONGEST_SEARCHED => {
                let line = line.clone();
                (
                    line,
                    primitives
                        .into_iter()
                        .flat_map(|it| it.propagators(&[], tables))
                        .map(Primitive::Other)
                        .collect(),
                )
            }
            _ => (cells, primitives),
        };
        let member = |primitive: Primitive| {
            let position = |cell: &usize| {
                cells.iter().position(|it| it == cell).expect("a part has its primitives' cells")
            };
            Member { positions: primitive.cells().iter().map(position).collect(), primitive }
        };
        let members = primitives.into_iter().flat_map(|it| it.simplified(tables)).map(member);
        Self { test: Test::All(members.collect()), cells, source, differing: Vec::new() }
    }

    /// The demand that some different cells, each with a weight, have a total.
    pub(super) fn sum(
        terms: impl IntoIterator<Item = (usize, i32)>,
        total: i32,
        source: Source,
    ) -> Self {
        let (cells, weights) = terms.into_iter().unzip();
        Self { cells, test: Test::Sum { weights, total }, source, differing: Vec::new() }
    }

    pub(super) fn learn_sight(&mut self, sight: &Sight) {
        let seen_from = |&cell: &usize| {
            self.cells
                .iter()
                .zip(0..u128::BITS)
                .map(|(&other, nth)| u128::from(sight.sees(cell, other)) << nth)
                .sum()
        };
        self.differing = self.cells.iter().map(seen_from).collect();
    }
}
