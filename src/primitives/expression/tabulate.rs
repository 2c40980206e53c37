//! Turning a small expression into a table: an automaton that reads its cells one by one.
//!
//! A state is all that matters about the cells so far. For `r1c1 + r1c2 + r1c3 < 10` that is their sum,
//! so the work grows with the number of sums, and not with the number of ways to fill the cells.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use itertools::Itertools;

use super::circuit::{Circuit, Wires};
use super::span::Span;
use crate::grid::{Operator, ValueSet};
use crate::primitives::machine::Table;

/// Something that the cells so far settle about a wire, or leave open.
#[derive(PartialEq, Eq, Hash)]
enum Fact {
    Is(usize, i64),
    Open(usize),
    /// What the settled operands of a gate come to, where it does not matter which of them gave that.
    Gathered(usize, i64),
}

/// The values of the first cells. Two with the same facts leave the same to ask of the other cells.
struct Prefix {
    values: Vec<ValueSet>,
    facts: Vec<Fact>,
}

impl PartialEq for Prefix {
    fn eq(&self, other: &Self) -> bool {
        self.facts == other.facts
    }
}

impl Eq for Prefix {}

impl Hash for Prefix {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.facts.hash(state)
    }
}

/// The table, unless it takes more than the `evaluations` that are left. Those that it takes are counted off.
pub(super) fn tabulate(circuit: &Circuit, side: usize, evaluations: &Cell<usize>) -> Option<Table> {
    let evaluate = |first: &[ValueSet]| {
        circuit.evaluate(first.iter().copied().pad_using(circuit.inputs, |_| ValueSet::all(side)))
    };
    let reader = Reader { circuit, is_total: total_wires(circuit, &evaluate(&[])) };
    let next = |prefix: Rc<Prefix>, _: usize, value: usize| {
        evaluations.set(evaluations.get().checked_sub(1)?);
        let values = [&prefix.values[..], &[ValueSet::only(value as u8)]].concat();
        let (wires, mut facts) = (evaluate(&values), Vec::new());
        wires[circuit.output()].may_be_true().then_some(())?;
        reader.note(circuit.output(), &wires, &mut facts);
        Some((Rc::new(Prefix { values, facts }), 0))
    };
    let start = Rc::new(Prefix { values: Vec::new(), facts: Vec::new() });
    let table = Table::new(circuit.inputs, side, start, next, (|_| true, 0));
    (evaluations.get() > 0).then_some(table)
}

/// For each wire: whether it has a value whatever the cells hold.
fn total_wires(circuit: &Circuit, widest: &Wires) -> Vec<bool> {
    let mut is_total: Vec<bool> = Vec::new();
    for wire in 0..widest.len() {
        is_total.push(circuit.operation(wire).is_none_or(|(operator, operands)| {
            let items = operands.len() as i64 - 1;
            operands.iter().all(|&operand| is_total[operand])
                && match operator {
                    Operator::Quotient | Operator::Remainder => !widest[operands[1]].may_be_false(),
                    Operator::Index => {
                        widest[operands[0]].is_within(Span::between(-items, items - 1))
                    }
                    _ => true,
                }
        }));
    }
    is_total
}

struct Reader<'a> {
    circuit: &'a Circuit,
    is_total: Vec<bool>,
}

impl Reader<'_> {
    /// Notes what matters about a wire.
    fn note(&self, wire: usize, wires: &Wires, facts: &mut Vec<Fact>) {
        // A wire that has one number in its span may still turn out to have none, unless it is total.
        let settled = |wire: usize| wires[wire].single().filter(|_| self.is_total[wire]);
        if let Some(number) = settled(wire) {
            return facts.push(Fact::Is(wire, number));
        }
        facts.push(Fact::Open(wire));
        let Some((operator, operands)) = self.circuit.operation(wire) else { return };
        let (first, mut gathered) = (wires[operands[0]], Vec::<i64>::new());
        for (nth, &operand) in operands.iter().enumerate() {
            let previous = nth.checked_sub(1).map(|before| wires[operands[before]]);
            match (operator, settled(operand), previous) {
                (Operator::And, _, Some(previous)) if !previous.may_be_true() => break,
                (Operator::Or, _, Some(previous)) if !previous.may_be_false() => break,
                (Operator::If, _, Some(condition)) if nth % 2 == 1 && !condition.may_be_true() => {}
                (Operator::If, _, Some(_))
                    if nth % 2 == 0 && !wires[operands[nth - 2]].may_be_false() =>
                {
                    break;
                }
                (Operator::Index, _, Some(_))
                    if self.is_total[operand] && !first.picks(nth - 1, operands.len() - 1) => {}
                (Operator::In, Some(member), Some(_)) => {
                    gathered.extend(first.meets(wires[operand]).then_some(member))
                }
                (
                    Operator::Add
                    | Operator::Multiply
                    | Operator::Min
                    | Operator::Max
                    | Operator::Distinct,
                    Some(number),
                    _,
                ) => gathered.push(number),
                _ => self.note(operand, wires, facts),
            }
        }
        let all = gathered.into_iter();
        let gathered: Vec<i64> = match operator {
            Operator::Add => vec![all.sum()],
            Operator::Multiply => vec![all.product()],
            Operator::Min => Vec::from_iter(all.min()),
            Operator::Max => Vec::from_iter(all.max()),
            _ => all.sorted_unstable().dedup().collect(),
        };
        facts.extend(gathered.into_iter().map(|number| Fact::Gathered(wire, number)));
    }
}
