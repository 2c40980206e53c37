//! A weighted sum: the automaton of one state, with its running totals in one word.
//!
//! Trick, "A Dynamic Programming Approach for Consistency and Propagation for Knapsack
//! Constraints" (2003).

use smallvec::SmallVec;

use super::automaton::Automaton;
use super::equation::Equation;
use super::machine::{Machine, Transition};
use super::propagator::Propagator;
use super::totals::Totals;
use crate::grid::{MAX_SIDE, ValueSet, bits};

const MOST_CELLS: usize = 16;
/// Any weight from here on overshoots the total.
const TOO_HEAVY: usize = 63;

struct Sum {
    cells: Vec<usize>,
    /// For each cell, what each value adds.
    weights: Vec<[u8; MAX_SIDE]>,
    total: usize,
}

/// The propagator for an equation over cells that have these values left.
pub(super) fn of(equation: &Equation, allowed: &[ValueSet]) -> Box<dyn Propagator> {
    // Running totals are bits, so they must be small and not negative. `measured(1)` counts each term
    // up from the least that it can be, and `measured(-1)` counts it down from the greatest. The one
    // that leaves the smaller total is used.
    let measured = |sign: i32| {
        let least = |&(cell, weight): &(usize, i32)| {
            allowed[cell].iter().map(|value| sign * weight * i32::from(value)).min().unwrap_or(0)
        };
        let bases: Vec<i32> = equation.terms.iter().map(least).collect();
        (sign * equation.total - bases.iter().sum::<i32>(), sign, bases)
    };
    let (total, sign, bases) = measured(1).min(measured(-1));
    let weight = |nth: usize, value: usize| {
        usize::try_from(sign * equation.terms[nth].1 * value as i32 - bases[nth]).ok()
    };
    let cells = equation.cells();
    match usize::try_from(total) {
        Ok(total @ ..TOO_HEAVY) if cells.len() <= MOST_CELLS => {
            let capped = |nth, bit| weight(nth, bit + 1).unwrap_or(TOO_HEAVY).min(TOO_HEAVY) as u8;
            let weights = (0..cells.len()).map(|nth| std::array::from_fn(|bit| capped(nth, bit)));
            Box::new(Sum { weights: weights.collect(), cells, total })
        }
        total => {
            let term = |(&(_, weight), base): (&(usize, i32), i32)| (sign * weight, base);
            let terms = equation.terms.iter().zip(bases).map(term).collect();
            Automaton::reading(&cells, WideSum { terms, total: total.ok() })
        }
    }
}

/// A sum whose totals do not fit one word, as a machine with one state after each cell. It works out
/// its transitions as they are needed, since a table of them would take far more memory.
struct WideSum {
    /// For each cell: a factor and a base. A value adds itself times the factor, less the base.
    terms: Vec<(i32, i32)>,
    /// `None` if even the least values overshoot it.
    total: Option<usize>,
}

impl Machine for WideSum {
    #[inline]
    fn transitions(&self, nth: usize, value: u8) -> impl Iterator<Item = Transition> {
        let (factor, base) = self.terms[nth];
        let weight = u32::try_from(factor * i32::from(value) - base).ok();
        weight.map(|weight| Transition { from: nth as u32, to: nth as u32 + 1, weight }).into_iter()
    }

    fn transition_count(&self) -> usize {
        self.terms.len() * MAX_SIDE
    }

    fn goals(&self) -> Totals {
        let mut goals = Totals::none(self.terms.len() + 1, self.total.unwrap_or(0));
        self.total.into_iter().for_each(|total| goals.insert(self.terms.len(), total));
        goals
    }
}

impl Sum {
    /// After each cell: the running totals from which the later cells can make the total.
    #[inline]
    fn needed(
        &self,
        values: &[ValueSet],
        order: impl DoubleEndedIterator<Item = usize>,
    ) -> [u64; MOST_CELLS] {
        let mut needed: [u64; MOST_CELLS] = [0; MOST_CELLS];
        let mut later: u64 = 1 << self.total;
        for nth in order.rev() {
            let weights = &self.weights[nth];
            needed[nth] = later;
            later = bits(values[nth].0).fold(0, |totals, bit| totals | later >> weights[bit]);
        }
        needed
    }
}

impl Propagator for Sum {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        2 * MAX_SIDE * self.cells.len()
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        let (needed, mut reached) = (self.needed(values, 0..values.len()), 1_u64);
        for (((weights, values), kept), needed) in
            self.weights.iter().zip(values).zip(kept).zip(needed)
        {
            let (mut next, mut leading): (u64, u32) = (0, 0);
            for bit in bits(values.0) {
                let totals = reached << weights[bit] & needed;
                next |= totals;
                leading |= u32::from(totals != 0) << bit;
            }
            (reached, *kept) = (next, ValueSet(leading));
        }
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        // The loop below goes through the cells in `order`, and blames a struck value only if the total
        // could be made with it. Each value that it lets off makes more totals reachable, so the
        // later a cell comes, the more of its values are blamed. Open cells come first, because each
        // blamed value of theirs adds a literal to the learnt clause. A filled cell adds one literal,
        // its placement, however many of its values are blamed.
        let having = |is_filled: bool| {
            (0..values.len()).filter(move |&nth| values[nth].single().is_some() == is_filled)
        };
        let order: SmallVec<[usize; MOST_CELLS]> = having(false).chain(having(true)).collect();
        let (needed, mut reached) = (self.needed(values, order.iter().copied()), 1_u64);
        for nth in order {
            let (mut next, mut blamed): (u64, u32) = (0, 0);
            for bit in bits(values[nth].0 | struck[nth].0) {
                let totals = reached << self.weights[nth][bit];
                let leads_on = totals & needed[nth] != 0;
                next |= if leads_on { 0 } else { totals };
                blamed |= u32::from(leads_on) << bit;
            }
            (reached, struck[nth]) = (next, ValueSet(blamed));
        }
    }
}
