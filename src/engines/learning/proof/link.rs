//! The steps by which a clause was learnt, packed into few bytes.
//!
//! A conflict has a hundred or more, and most are singles, which take one word each. Any other takes
//! three: its clause's name in two, with the top bit set, and its literal.

use super::super::literal::{Lit, Var};
use super::super::problem::Problem;
use crate::grid::ClauseName as Name;

pub(super) type Word = u16;

const LONG: Word = 1 << 15;
/// The names that a link can hold.
pub(super) const NAMES: Name = 1 << 31;

/// A clause, and the literal that it forces.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub clause: Name,
    pub forced: Lit,
}

impl Link {
    #[inline]
    pub fn pack(self, problem: &Problem, words: &mut Vec<Word>) {
        let var = self.forced.var();
        let groups = problem.groups_of[var.index()];
        match groups.iter().position(|&group| Name::from(group) == self.clause) {
            Some(nth) if var.0 < LONG / 4 => words.push(4 * var.0 + nth as Word),
            _ => words.extend([
                LONG | (self.clause >> 16) as Word,
                self.clause as Word,
                self.forced.index() as Word,
            ]),
        }
    }

    #[inline]
    pub fn unpack(mut words: &[Word], problem: &Problem) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (link, rest) = match *words {
                [single @ ..LONG, ref rest @ ..] => {
                    let var = Var(single / 4);
                    let group = problem.groups_of[var.index()][usize::from(single % 4)];
                    (Self { clause: group.into(), forced: var.placed() }, rest)
                }
                [high, low, forced, ref rest @ ..] => {
                    let clause = Name::from(high - LONG) << 16 | Name::from(low);
                    (Self { clause, forced: Lit::from_index(forced) }, rest)
                }
                _ => return None,
            };
            words = rest;
            Some(link)
        })
    }
}
