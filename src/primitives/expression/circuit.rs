//! An expression as a list of gates, apart from the cells that it is about.

use smallvec::SmallVec;

use super::span::Span;
use crate::grid::{Expression, Operator, ValueSet, Variable};

/// The span of each wire. The first wires are the inputs, and each other is a gate's output.
pub(super) type Wires = SmallVec<[Span; 16]>;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Number(i64),
    /// Its operands are earlier wires.
    Apply(Operator, Vec<usize>),
}

/// Expressions that differ only in their cells have equal circuits. The last wire is 1 if the expression is
/// true, and 0 if it is false.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Circuit {
    pub inputs: usize,
    gates: Vec<Gate>,
}

impl Circuit {
    /// The inputs are the expression's `variables`, in this order.
    pub fn new(expression: &Expression, variables: &[Variable]) -> Self {
        let mut circuit = Self { inputs: variables.len(), gates: Vec::new() };
        let value = circuit.wire_for(expression, variables);
        let denial = circuit.add(Gate::Apply(Operator::Not, vec![value]));
        circuit.add(Gate::Apply(Operator::Not, vec![denial]));
        circuit
    }

    fn wire_for(&mut self, expression: &Expression, variables: &[Variable]) -> usize {
        match expression {
            Expression::Variable(variable) => {
                variables.iter().position(|it| it == variable).expect("each variable is an input")
            }
            Expression::Number(number) => self.add(Gate::Number(*number)),
            Expression::Apply(operator, operands, _) => {
                let operands =
                    operands.iter().map(|operand| self.wire_for(operand, variables)).collect();
                self.add(Gate::Apply(*operator, operands))
            }
        }
    }

    fn add(&mut self, gate: Gate) -> usize {
        self.gates.push(gate);
        self.output()
    }

    pub fn output(&self) -> usize {
        self.inputs + self.gates.len() - 1
    }

    /// The operator and the operands that give a wire its value, unless it is an input or a number.
    #[inline]
    pub fn operation(&self, wire: usize) -> Option<(Operator, &[usize])> {
        match &self.gates[wire.checked_sub(self.inputs)?] {
            Gate::Apply(operator, operands) => Some((*operator, operands)),
            Gate::Number(_) => None,
        }
    }

    /// The work of one evaluation.
    pub fn size(&self) -> usize {
        let operands = (0..=self.output()).filter_map(|wire| self.operation(wire));
        self.inputs + operands.map(|(_, operands)| operands.len()).sum::<usize>()
    }

    /// What each wire can be, if the inputs have these values to choose from. With one value for each, that
    /// is exact.
    pub fn evaluate(&self, values: impl Iterator<Item = ValueSet>) -> Wires {
        let mut wires = Wires::with_capacity(self.output() + 1);
        wires.extend(values.map(Span::from));
        let mut spans = Wires::new();
        for gate in &self.gates {
            let span = match gate {
                Gate::Number(number) => Span::only(*number),
                Gate::Apply(operator, operands) => match operands[..] {
                    [one, other] => Span::after(*operator, &[wires[one], wires[other]]),
                    _ => {
                        spans.clear();
                        spans.extend(operands.iter().map(|&operand| wires[operand]));
                        Span::after(*operator, &spans)
                    }
                },
            };
            wires.push(span);
        }
        wires
    }

    pub fn is_true_of(&self, values: &[i32]) -> bool {
        self.evaluate(values.iter().map(|&value| ValueSet::only(value as u8)))[self.output()]
            .may_be_true()
    }
}
