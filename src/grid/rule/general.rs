//! The general rules, which say their meaning in a text of their own: an expression, a pattern, an
//! automaton, or the parts of an `either`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::automaton::Automaton;
use super::expression::{Expression, LARGEST_VALUE, Variable};
use super::pattern::Pattern;
use super::{Kind, Rule, RuleError, Spot};
use crate::grid::{Shape, ValueSet};

/// Bounds the time that drawing a line takes.
const MOST_STEPS_FOR_DIRECTION: usize = 50_000;

/// A general rule's text, and what it was parsed into. Two are equal if their texts are.
pub(crate) struct Wording {
    /// Without its quotes, the rule's name and its line. For an `either`, its parts on one line.
    pub typed: String,
    pub body: Body,
}

pub(crate) enum Body {
    Expression(Expression),
    Pattern(Pattern),
    Automaton(Automaton),
    /// All the rules of at least one part hold.
    Either(Vec<Vec<Rule>>),
}

impl PartialEq for Wording {
    fn eq(&self, other: &Self) -> bool {
        self.typed == other.typed
    }
}

impl Eq for Wording {}

impl Hash for Wording {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.typed.hash(state)
    }
}

/// One of the places in which an expression must be true.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    /// The cells of `a`, `b` and `c`.
    letters: [usize; 3],
    /// How far the named cells are moved, in reading order.
    shift: isize,
    side: usize,
}

impl Binding {
    pub fn cell_of(&self, variable: Variable) -> usize {
        match variable {
            Variable::Letter(nth) => self.letters[usize::from(nth)],
            Variable::Cell(Spot { row, column }) => {
                ((usize::from(row) - 1) * self.side + usize::from(column) - 1)
                    .wrapping_add_signed(self.shift)
            }
        }
    }
}

fn named_cells(expression: &Expression) -> Vec<Spot> {
    let cell =
        |variable: Variable| if let Variable::Cell(cell) = variable { Some(cell) } else { None };
    expression.variables().into_iter().filter_map(cell).collect()
}

/// How many cells in a row an expression about a line takes in.
fn window(expression: &Expression) -> usize {
    if expression.variables().contains(&Variable::Letter(2)) { 3 } else { 2 }
}

impl Rule {
    /// `line` has the cells that follow its text.
    pub(super) fn general(kind: Kind, typed: &str, body: Body, line: Vec<Spot>) -> Self {
        let spots = match &body {
            Body::Expression(expression) if kind == Kind::Require => named_cells(expression),
            _ => line,
        };
        Self {
            wording: Some(Arc::new(Wording { typed: typed.into(), body })),
            ..Self::new(kind, [], spots)
        }
    }

    pub(super) fn either(parts: Vec<Vec<Rule>>) -> Self {
        let typed = parts.iter().map(|part| part.iter().join("; ")).join("; or; ");
        let spots =
            parts.iter().flatten().flat_map(|rule| rule.spots.iter().copied()).unique().collect();
        Self::general(Kind::Either, &typed, Body::Either(parts), spots)
    }

    pub(crate) fn body(&self) -> Option<&Body> {
        self.wording.as_ref().map(|wording| &wording.body)
    }

    /// The words that its setter gave it.
    pub(crate) fn setters_words(&self) -> Option<String> {
        self.appearance.as_ref().map(|it| it.words.clone()).filter(|words| !words.is_empty())
    }

    /// Whether the words and the picture of its kind do not tell a player what it asks.
    pub(crate) fn is_unlike_its_kind(&self) -> bool {
        self.wording.is_some() || self.appearance.is_some()
    }

    /// The same rule without its words, its colour and its shape.
    pub(crate) fn undressed(&self) -> Self {
        Self { appearance: None, ..self.clone() }
    }

    /// What was typed between its name and its line.
    pub(crate) fn typed(&self) -> String {
        self.wording.as_ref().map(|wording| wording.typed.clone()).unwrap_or_default()
    }

    /// Whether it passes a test, or is an `either` that holds a rule which does.
    pub(crate) fn has_any(&self, passes: &dyn Fn(&Rule) -> bool) -> bool {
        match self.body() {
            Some(Body::Either(parts)) => parts.iter().flatten().any(|rule| rule.has_any(passes)),
            _ => passes(self),
        }
    }

    /// Where its expression must be true. The rule must fit the shape.
    pub(crate) fn bindings(&self, expression: &Expression, shape: Shape) -> Vec<Binding> {
        let (side, cells) = (shape.side(), self.cells(shape));
        let at = |letters: [usize; 3], shift: isize| Binding { letters, shift, side };
        match self.kind {
            Kind::Along => cells
                .windows(window(expression))
                .map(|it| at([it[0], it[1], it[it.len() - 1]], 0))
                .collect(),
            Kind::Among => {
                cells.iter().tuple_combinations().map(|(&a, &b)| at([a, b, b], 0)).collect()
            }
            Kind::Everywhere => {
                let named = named_cells(expression);
                let shifts = |line: fn(&Spot) -> u8| {
                    let (first, last) =
                        named.iter().map(line).minmax().into_option().unwrap_or_default();
                    1 - isize::from(first)..=side as isize - isize::from(last)
                };
                let moves = iproduct!(shifts(|spot| spot.row), shifts(|spot| spot.column));
                moves.map(|(down, right)| at([0; 3], down * side as isize + right)).collect()
            }
            _ => vec![at([0; 3], 0)],
        }
    }

    /// Whether its line may mean something else when it is read from the other end. Only a small expression
    /// about the line's own cells is tried both ways; any other line is taken to have a direction.
    pub(crate) fn has_direction(&self, side: usize) -> bool {
        let expression = match (self.kind, self.body()) {
            (Kind::Along, Some(Body::Expression(expression))) => expression,
            (kind, _) => return matches!(kind, Kind::Pattern | Kind::Automaton),
        };
        let length = window(expression);
        let holds = |values: &[i64]| {
            let value_of = |variable: Variable| match variable {
                Variable::Letter(nth) => values[usize::from(nth)],
                Variable::Cell(_) => 0,
            };
            expression.value(&value_of).is_some_and(|value| value != 0)
        };
        let mut windows = std::iter::repeat_n(1..=side as i64, length).multi_cartesian_product();
        side.pow(length as u32) * expression.extent().nodes as usize > MOST_STEPS_FOR_DIRECTION
            || !named_cells(expression).is_empty()
            || windows
                .any(|values| holds(&values) != holds(&values.iter().rev().copied().collect_vec()))
    }

    /// What can be wrong with a general rule in any grid.
    pub(super) fn check_wording(&self) -> Result<(), RuleError> {
        let Some(title) = self.kind.text_title() else { return Ok(()) };
        let Some(Body::Expression(expression)) = self.body() else {
            return self.needs(self.wording.is_some(), &format!("its {}", title.to_lowercase()));
        };
        let letters =
            expression.variables().iter().filter(|it| matches!(it, Variable::Letter(_))).count();
        match self.kind {
            Kind::Along | Kind::Among => {
                self.needs(letters >= 2, "an expression that relates two cells, such as `a < b`")?;
                self.needs(self.spots.len() >= window(expression), "a cell for each of its letters")
            }
            _ => self.needs(!named_cells(expression).is_empty(), "an expression that names a cell"),
        }
    }

    /// What can be wrong with a general rule in a grid of this shape.
    pub(super) fn check_body(&self, shape: Shape) -> Result<(), RuleError> {
        let (side, length) = (shape.side(), self.spots.len());
        let all = ValueSet::all(side);
        let refusal = |cause: String| Err(RuleError::new(1, cause));
        match self.body() {
            Some(Body::Expression(expression)) => match named_cells(expression)
                .into_iter()
                .find(|it| it.index(shape).is_none())
            {
                Some(outside) => Err(self.outside(outside, shape)),
                None if expression.magnitude(side).is_some() => Ok(()),
                None => refusal(format!("a part of this expression could exceed {LARGEST_VALUE}")),
            },
            Some(Body::Pattern(pattern))
                if pattern.root.classes().iter().any(|&class| (class & all).is_empty()) =>
            {
                refusal(format!("this pattern asks for a value above {side}"))
            }
            Some(Body::Pattern(pattern)) if !pattern.suits_length(length) => {
                refusal(format!("this pattern cannot match a line of {length} cells"))
            }
            Some(Body::Automaton(automaton)) if automaton.accepting.is_empty() => {
                self.needs(false, "`accept`, and the states in which it may end")
            }
            Some(Body::Either(parts)) => {
                parts.iter().flatten().try_for_each(|rule| rule.check_fit(shape))
            }
            _ => Ok(()),
        }
    }

    /// Roughly the work that it makes, in the operations of an expression.
    pub(in crate::grid) fn size(&self, shape: Shape) -> usize {
        let (side, length) = (shape.side(), self.spots.len());
        match self.body() {
            Some(Body::Expression(expression)) => self
                .bindings(expression, shape)
                .len()
                .saturating_mul(expression.extent().nodes as usize),
            Some(Body::Pattern(pattern)) => {
                pattern.root.classes().len().pow(2) * length * side / 32
            }
            Some(Body::Automaton(automaton)) => {
                automaton
                    .transitions
                    .iter()
                    .map(|(_, values, _)| values.len())
                    .sum::<usize>()
                    .saturating_mul(length)
                    / 8
            }
            Some(Body::Either(parts)) => {
                parts.iter().flatten().map(|rule| rule.size(shape)).fold(0, usize::saturating_add)
            }
            None if length == 0 => side * shape.cell_count(),
            None => side * self.cells(shape).len(),
        }
    }

    /// Its text for the encoder: on one line, without its appearance, and in a form that needs no precedence.
    pub(crate) fn canonical(&self) -> String {
        let line = self.spots.iter().join(" ");
        match self.body() {
            Some(Body::Expression(expression))
                if matches!(self.kind, Kind::Require | Kind::Everywhere) =>
            {
                format!("{} {expression}", self.kind)
            }
            Some(Body::Expression(expression)) => format!("{} \"{expression}\" {line}", self.kind),
            Some(Body::Pattern(pattern)) => format!("pattern \"{pattern}\" {line}"),
            Some(Body::Automaton(automaton)) => format!("automaton \"{automaton}\" {line}"),
            Some(Body::Either(parts)) => {
                let mut parts =
                    parts.iter().map(|part| part.iter().map(Self::canonical).join("; "));
                format!("either; {}; end", parts.join("; or; "))
            }
            None => self.undressed().to_string(),
        }
    }
}
