//! The general rules: expressions, patterns, automata and `either`.
//!
//! They arrive in a canonical form that needs no precedence. What they mean is worked out here, from the
//! text alone. Every helper variable is defined by the cells, also in a part of an `either` that does not
//! hold, so a solution still has exactly one model.

mod bits;
mod number;
mod regular;
mod statement;
mod term;

use itertools::{Itertools, iproduct};

use crate::Puzzle;
use crate::rule::{Place, place};
use crate::writer::Writer;
use regular::{Automaton, Pattern};
use term::{Name, Term};

/// A general rule whose cells all lie in the grid.
pub(crate) enum General {
    /// The term, and for each place in which it must be true the cell of each of its [`Term::names`].
    Expression(Term, Vec<Vec<usize>>),
    Pattern(Pattern, Vec<usize>),
    Automaton(Automaton, Vec<usize>),
}

impl General {
    /// `None` if the text after the rule's name is malformed, or does not fit the puzzle.
    pub fn new(name: &str, text: &str, puzzle: &Puzzle) -> Option<Self> {
        let (text, line) = match name {
            "require" | "everywhere" => (text, ""),
            _ => text.strip_prefix('"')?.split_once('"')?,
        };
        let line: Vec<usize> = line
            .split_whitespace()
            .map(|word| puzzle.cell_at(place(word)?))
            .collect::<Option<_>>()?;
        match name {
            "pattern" if !line.is_empty() => Some(Self::Pattern(Pattern::parse(text)?, line)),
            "automaton" => Some(Self::Automaton(Automaton::parse(text)?, line)),
            _ => {
                let term = Term::parse(text, puzzle.side())?;
                let places = places(name, &term.names(), &line, puzzle)?;
                Some(Self::Expression(term, places))
            }
        }
    }

    pub fn encode(&self, writer: &mut Writer<'_, '_>) {
        let holds = match self {
            Self::Expression(term, places) => {
                return statement::state(term, &term.names(), places, writer);
            }
            Self::Pattern(pattern, line) => pattern.matches(line, writer),
            Self::Automaton(automaton, line) => automaton.accepts(line, writer),
        };
        writer.clause([holds]);
    }
}

/// The cells that the names stand for, in each place where the rule applies.
fn places(rule: &str, names: &[Name], line: &[usize], puzzle: &Puzzle) -> Option<Vec<Vec<usize>>> {
    let cells = |letters: &[usize], (down, right): Place| {
        let cell = |name: &Name| match *name {
            Name::Letter(nth) => letters.get(nth).copied(),
            Name::Cell((row, column)) => puzzle.cell_at((row + down, column + right)),
        };
        names.iter().map(cell).collect::<Option<Vec<usize>>>()
    };
    let (side, letters) =
        (puzzle.side() as i32, if names.contains(&Name::Letter(2)) { 3 } else { 2 });
    match rule {
        "require" => Some(vec![cells(&[], (0, 0))?]),
        "along" => line.windows(letters).map(|letters| cells(letters, (0, 0))).collect(),
        "among" => {
            line.iter().tuple_combinations().map(|(&a, &b)| cells(&[a, b], (0, 0))).collect()
        }
        "everywhere" => cells(&[], (0, 0))
            .map(|_| iproduct!(-side..side, -side..side).filter_map(|by| cells(&[], by)).collect()),
        _ => None,
    }
}
