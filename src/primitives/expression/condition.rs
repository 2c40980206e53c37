//! The propagator for an expression that is too large for a table.
//!
//! It evaluates the circuit on spans, from the cells up. Then it goes down from the output, and keeps of
//! each operand only the numbers with which its gate can give what is wanted of it (Benhamou and others,
//! "Revising Hull and Box Consistency", 1999). A reason is found on the same way down, by widening each
//! operand for as long as the output stays false. Both take time in proportion to the expression's size.

use std::sync::Arc;

use super::circuit::{Circuit, Wires};
use super::span::Span;
use crate::grid::{MAX_SIDE, ValueSet};
use crate::primitives::Propagator;

/// Trying each open operand of a gate takes its number of operands for each. Beyond this product, the gate
/// is not looked into until more of them are settled.
const MOST_TRIED: usize = 20_000;

pub(super) struct Condition {
    pub cells: Vec<usize>,
    pub circuit: Arc<Circuit>,
}

impl Condition {
    /// Narrows the inputs below a wire, whose value must lie in `wanted`.
    fn tighten(&self, wire: usize, wanted: Span, wires: &Wires, kept: &mut [ValueSet]) {
        let Some((operator, operands)) = self.circuit.operation(wire) else {
            return kept.get_mut(wire).into_iter().for_each(|kept| *kept = *kept & wanted.values());
        };
        let mut spans: Wires = operands.iter().map(|&operand| wires[operand]).collect();
        let is_open = |span: &Span| span.low < span.high;
        if wires[wire].is_within(wanted)
            || spans.iter().filter(|it| is_open(it)).count() * spans.len() > MOST_TRIED
        {
            return;
        }
        for (nth, &operand) in
            operands.iter().enumerate().filter(|&(_, &operand)| is_open(&wires[operand]))
        {
            let useful = select(wires[operand], |part| {
                spans[nth] = part;
                Span::after(operator, &spans).meets(wanted)
            });
            spans[nth] = wires[operand];
            if useful != wires[operand] {
                self.tighten(operand, useful, wires, kept);
            }
        }
    }

    /// Blames the struck values that must stay so for a wire to lie in `allowed`. It does so `now`, and
    /// `unstruck` has the wires as they would be if no value were struck.
    fn explain(
        &self,
        wire: usize,
        allowed: Span,
        [now, unstruck]: [&Wires; 2],
        blamed: &mut [ValueSet],
    ) {
        if unstruck[wire].is_within(allowed) {
            return;
        }
        let Some((operator, operands)) = self.circuit.operation(wire) else {
            return blamed
                .get_mut(wire)
                .into_iter()
                .for_each(|blamed| *blamed |= unstruck[wire].values() - allowed.values());
        };
        let mut spans: Wires = operands.iter().map(|&operand| now[operand]).collect();
        let may_widen = spans.len().pow(2) <= MOST_TRIED;
        for (nth, &operand) in operands.iter().enumerate().rev() {
            if may_widen && now[operand] != unstruck[operand] {
                spans[nth] = widened(now[operand], unstruck[operand], |wider| {
                    spans[nth] = wider;
                    Span::after(operator, &spans).is_within(allowed)
                });
            }
            self.explain(operand, spans[nth], [now, unstruck], blamed);
        }
    }
}

/// The part of a span that is left without the parts that fail a test.
fn select(span: Span, mut passes: impl FnMut(Span) -> bool) -> Span {
    if let Some(numbers) = span.listed() {
        return numbers.map(Span::only).filter(|&it| passes(it)).fold(Span::NONE, Span::union);
    }
    let low = farthest(span.low - 1, span.high, |end| !passes(Span::between(span.low, end))) + 1;
    let high = farthest(span.high + 1, span.low, |end| !passes(Span::between(end, span.high))) - 1;
    if low <= high { Span::between(low, high) } else { Span::NONE }
}

/// A span that passes a test, grown towards the `widest` for as long as it does.
fn widened(span: Span, widest: Span, mut passes: impl FnMut(Span) -> bool) -> Span {
    if passes(span.union(widest)) {
        return span.union(widest);
    } else if let Some(numbers) = widest.listed() {
        let grow = |span: Span, number: i64| {
            Some(span.union(Span::only(number)))
                .filter(|&wider| wider != span && passes(wider))
                .unwrap_or(span)
        };
        return numbers.fold(span, grow);
    } else if span.is_empty() {
        return span;
    }
    let reaching = |span: Span, from: i64, to: i64| {
        if from == to { span } else { span.union(Span::between(from.min(to), from.max(to))) }
    };
    [(span.low, widest.low.min(span.low)), (span.high, widest.high.max(span.high))]
        .into_iter()
        .fold(span, |span, (from, limit)| {
            reaching(span, from, farthest(from, limit, |end| passes(reaching(span, from, end))))
        })
}

/// Searches by halving for a number that passes a test, as far from `start` towards `limit` as can be. It
/// gives `start` if it finds none.
fn farthest(mut start: i64, mut limit: i64, mut passes: impl FnMut(i64) -> bool) -> i64 {
    while start != limit {
        let middle = limit - (limit - start) / 2;
        if passes(middle) {
            start = middle;
        } else {
            limit = middle - (limit - start).signum();
        }
    }
    start
}

impl Propagator for Condition {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn work(&self) -> usize {
        4 * MAX_SIDE * self.circuit.size()
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]) {
        let (wires, output) =
            (self.circuit.evaluate(values.iter().copied()), self.circuit.output());
        kept.copy_from_slice(values);
        self.tighten(output, Span::TRUE, &wires, kept);
        if !wires[output].may_be_true() || kept.contains(&ValueSet::EMPTY) {
            kept.fill(ValueSet::EMPTY);
        }
    }

    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]) {
        let (now, output) = (self.circuit.evaluate(values.iter().copied()), self.circuit.output());
        // If only narrowing showed that it cannot be met, all the struck values stay blamed.
        if !now[output].may_be_true() {
            let unstruck = self
                .circuit
                .evaluate(values.iter().zip(&*struck).map(|(&left, &struck)| left | struck));
            struck.fill(ValueSet::EMPTY);
            self.explain(output, Span::FALSE, [&now, &unstruck], struck);
            struck.iter_mut().zip(values).for_each(|(blamed, &left)| *blamed = *blamed - left);
        }
    }
}
