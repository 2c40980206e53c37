//! The named rules that the general ones can say. Each is a row here, and has no plain check and no
//! primitives of its own.

use itertools::Itertools;

use super::automaton::Automaton;
use super::{Body, Kind, Rule, RuleError, Spot, grammar};
use crate::grid::{Shape, ValueSet};

impl Rule {
    /// The rules that it stands for, or `None` if it stands for itself. It must fit the shape.
    pub(in crate::grid) fn meaning(&self, shape: Shape) -> Result<Option<Vec<Rule>>, RuleError> {
        let (side, number) = (shape.side(), self.number(shape.side()));
        let cells = self.cells(shape).into_iter().map(|cell| Spot::of(cell, shape)).collect_vec();
        let on_cells = |kind: Kind, text: &str| {
            Ok(Self::general(kind, text, Body::Expression(grammar::parse(text, 2)?), cells.clone()))
        };
        let along = |text: &str| on_cells(Kind::Along, text).map(|rule| vec![rule]);
        let require = |text: String| Ok(vec![format!("require {text}").parse()?]);
        let differ = || Self::new(Kind::ExtraRegion, [], cells.clone());
        let rules: Result<Vec<Rule>, RuleError> = match self.kind {
            Kind::Thermo => along("a < b"),
            Kind::SlowThermo => along("a <= b"),
            Kind::Greater => along("a > b"),
            Kind::Whispers => along(&format!("abs(a - b) >= {number}")),
            Kind::Difference => along(&format!("abs(a - b) == {number}")),
            Kind::Ratio => along(&format!("max(a, b) == {number} * min(a, b)")),
            Kind::Nabner => Ok(vec![differ(), on_cells(Kind::Among, "abs(a - b) > 1")?]),
            Kind::Given => Ok(vec![Self::new(Kind::Candidates, [number], cells.clone())]),
            Kind::Sum => require(format!("{} == {number}", cells.iter().join(" + "))),
            Kind::Product => Ok(vec![reading(cells.clone(), dividing(number, side))]),
            Kind::Either => {
                let Some(Body::Either(parts)) = self.body() else { return Ok(None) };
                let meaning =
                    |rule: &Rule| Ok(rule.meaning(shape)?.unwrap_or_else(|| vec![rule.clone()]));
                let parts =
                    parts.iter().map(|part| part.iter().map(meaning).flatten_ok().collect());
                parts.collect::<Result<_, RuleError>>().map(|parts| vec![Self::either(parts)])
            }
            _ => return Ok(None),
        };
        rules.map(Some).map_err(|error| {
            RuleError::new(0, format!("this `{}` is too large: {error}", self.kind))
        })
    }
}

fn reading(line: Vec<Spot>, automaton: Automaton) -> Rule {
    Rule::general(Kind::Automaton, &automaton.to_string(), Body::Automaton(automaton), line)
}

/// Its state is what is left of the product when that is divided by the values so far.
fn dividing(product: u32, side: usize) -> Automaton {
    let (mut quotients, mut automaton) = (vec![product], Automaton::default());
    let mut state: usize = 0;
    while let Some(&left) = quotients.get(state) {
        for value in (1..=side as u8).filter(|&value| left.is_multiple_of(value.into())) {
            let quotient = left / u32::from(value);
            let known = quotients.iter().position(|&it| it == quotient);
            let to = known.unwrap_or(quotients.len());
            quotients.extend(known.is_none().then_some(quotient));
            automaton.transitions.push((state as u16, ValueSet::only(value), to as u16));
        }
        state += 1;
    }
    // If no values can make the product, the accepting state is one that is never reached.
    automaton
        .accepting
        .insert(quotients.iter().position(|&left| left == 1).unwrap_or(state) as u16);
    automaton
}
