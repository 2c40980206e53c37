//! Patterns and a setter's automata as tables.

use itertools::Itertools;

use super::machine::Table;
use crate::grid::{Automaton, Piece, ValueSet};

/// The table for a line of this length. Its state is one of the automaton's.
pub(super) fn of_automaton(automaton: &Automaton, length: usize, side: usize) -> Table {
    let exits = automaton
        .transitions
        .iter()
        .map(|&(from, values, to)| (from, (values, to)))
        .into_group_map();
    let next = |state: u16, _: usize, value: usize| {
        let taken = exits
            .get(&state)
            .into_iter()
            .flatten()
            .filter(move |(values, _)| values.contains(value as u8));
        taken.map(|&(_, to)| (to, 0))
    };
    Table::new(length, side, 0, next, (|state| automaton.accepting.contains(&state), 0))
}

/// Glushkov's automaton for a pattern. It has a state for each symbol or class, in which that one has just
/// been matched.
pub(super) fn of_pattern(root: &Piece) -> Automaton {
    let mut automaton = Automaton::default();
    let Ends { first, last, may_be_empty: _ } = connect(root, &mut 0, &mut automaton);
    link(&[0], &first, &mut automaton);
    automaton.accepting.extend(last);
    automaton.transitions = automaton.transitions.into_iter().unique().collect();
    automaton
}

/// The states with which a piece can start, each with its values, and those in which it can end.
#[derive(Default)]
struct Ends {
    first: Vec<(u16, ValueSet)>,
    last: Vec<u16>,
    may_be_empty: bool,
}

/// Adds the states of a piece, after the `highest` so far, and the transitions among them.
fn connect(piece: &Piece, highest: &mut u16, automaton: &mut Automaton) -> Ends {
    match piece {
        Piece::Values(values) => {
            *highest += 1;
            Ends { first: vec![(*highest, *values)], last: vec![*highest], may_be_empty: false }
        }
        Piece::Repeated(inner) => {
            let ends = connect(inner, highest, automaton);
            link(&ends.last, &ends.first, automaton);
            Ends { may_be_empty: true, ..ends }
        }
        Piece::Choice(options) => options.iter().fold(Ends::default(), |mut all, option| {
            let ends = connect(option, highest, automaton);
            all.first.extend(ends.first);
            all.last.extend(ends.last);
            Ends { may_be_empty: all.may_be_empty || ends.may_be_empty, ..all }
        }),
        Piece::Sequence(pieces) => {
            pieces.iter().fold(Ends { may_be_empty: true, ..Ends::default() }, |mut all, piece| {
                let ends = connect(piece, highest, automaton);
                link(&all.last, &ends.first, automaton);
                if all.may_be_empty {
                    all.first.extend(ends.first);
                }
                if !ends.may_be_empty {
                    all.last.clear();
                }
                all.last.extend(ends.last);
                Ends { may_be_empty: all.may_be_empty && ends.may_be_empty, ..all }
            })
        }
    }
}

fn link(from: &[u16], to: &[(u16, ValueSet)], automaton: &mut Automaton) {
    automaton
        .transitions
        .extend(from.iter().cartesian_product(to).map(|(&from, &(to, values))| (from, values, to)));
}
