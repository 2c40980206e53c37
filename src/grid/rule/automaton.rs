//! An automaton that a setter spells out, such as `0 1234 1, 1 56789 0, accept 0`.
//!
//! It starts in state 0. Each transition is a state, the values that it reads, and the state that it
//! leads to. A value may lead to several states, and the line is accepted if any path is.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::RuleError;
use super::pattern::{symbol, value_of};
use crate::grid::ValueSet;

/// States are numbered below this.
const MOST_STATES: u16 = 5000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Automaton {
    pub transitions: Vec<(u16, ValueSet, u16)>,
    pub accepting: BTreeSet<u16>,
}

impl Automaton {
    pub(super) fn parse(text: &str) -> Result<Self, RuleError> {
        let state = |word: &str| {
            let number = word.parse().ok().filter(|&number| number < MOST_STATES);
            number.ok_or_else(|| {
                RuleError::expected(&format!("a state from 0 to {}", MOST_STATES - 1), word, text)
            })
        };
        let mut automaton = Self::default();
        for item in text.split(',') {
            match item.split_whitespace().collect_vec()[..] {
                ["accept", ref states @ ..] => automaton
                    .accepting
                    .append(&mut states.iter().copied().map(state).try_collect()?),
                [from, symbols, to] => {
                    let values = symbols.bytes().map(value_of).collect::<Option<ValueSet>>();
                    let values = values.ok_or_else(|| {
                        RuleError::expected("values, such as `1234`", symbols, text)
                    })?;
                    automaton.transitions.push((state(from)?, values, state(to)?));
                }
                _ => {
                    return Err(RuleError::expected(
                        "a transition such as `0 1234 1`, or `accept` and states",
                        item,
                        text,
                    ));
                }
            }
        }
        Ok(automaton)
    }

    /// The plain check.
    pub(in crate::grid) fn accepts(&self, line: impl Iterator<Item = u8>) -> bool {
        let after = |states: BTreeSet<u16>, value: u8| {
            let taken = self
                .transitions
                .iter()
                .filter(|(from, read, _)| read.contains(value) && states.contains(from));
            taken.map(|&(_, _, to)| to).collect()
        };
        !line.fold(BTreeSet::from([0]), after).is_disjoint(&self.accepting)
    }
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (from, values, to) in &self.transitions {
            write!(f, "{from} {} {to}, ", values.iter().map(symbol).format(""))?;
        }
        write!(f, "accept {}", self.accepting.iter().format(" "))
    }
}
