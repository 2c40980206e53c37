//! The clauses that some searches of one puzzle have read and learnt, and what each came from.
//!
//! Clauses are named by numbers: first the problem's groups, then the entries in the order in which
//! they were made. An entry cites only lower names, whichever thread made them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::literal::{Lit, Var};
use super::super::problem::{Group, Problem};
use super::link::{Link, Word};
use crate::grid::ClauseName as Name;

/// The name of no clause. It is above all others.
pub(super) const NONE: Name = Name::MAX;

/// What makes an entry's clause true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// It is the premise with this index. Each solution that is found adds one: "not this grid".
    Premise(u32),
    /// It is one of the clauses that state a variant's rules.
    Rule,
    /// The propagator with this index inferred its one strike, or a conflict if it has none. It leaves
    /// out what had been struck at level 0.
    Inferred(u32),
    /// It is a strike at level 0, by this placement.
    Rival(Var),
    /// If it were false, its links would force one literal each, and then this clause would be false.
    Conflict(Name),
}

struct Entry {
    ground: Ground,
    /// Where its literals and its links end. They start where those of the entry before it end.
    ends: [u32; 2],
}

pub(super) struct Ledger {
    pub problem: Arc<Problem>,
    entries: Vec<Entry>,
    first_name: Name,
    literals: Vec<Lit>,
    links: Vec<Word>,
    /// By literal: the first entry which says that it holds at level 0.
    pub units: Vec<Name>,
    /// The clauses of earlier records that are still in use.
    pub earlier: FxHashMap<Name, Box<[Lit]>>,
}

impl Ledger {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self {
            entries: Vec::new(),
            first_name: problem.group_count() as Name,
            literals: Vec::new(),
            links: Vec::new(),
            units: vec![NONE; 2 * problem.var_count()],
            earlier: FxHashMap::default(),
            problem,
        }
    }

    /// The ledger in which a search goes on, when it still has these clauses.
    pub fn sequel(&self, live: &[Name]) -> Self {
        Self {
            first_name: self.names().end,
            units: self.units.clone(),
            earlier: live.iter().map(|&name| (name, self.clause(name).into())).collect(),
            ..Self::new(self.problem.clone())
        }
    }

    /// The names of the entries.
    pub fn names(&self) -> Range<Name> {
        self.first_name..self.first_name + self.entries.len() as Name
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + size_of_val(&self.literals[..])
            + size_of_val(&self.links[..])
    }

    pub fn enter(&mut self, ground: Ground, clause: &[Lit], links: &[Word]) -> Name {
        self.literals.extend_from_slice(clause);
        self.links.extend_from_slice(links);
        let ends = [self.literals.len() as u32, self.links.len() as u32];
        self.entries.push(Entry { ground, ends });
        self.names().end - 1
    }

    /// The group with this name, if it is a group's.
    #[inline]
    pub fn group(&self, name: Name) -> Option<Group> {
        ((name as usize) < self.problem.group_count()).then_some(name as Group)
    }

    #[inline]
    pub fn clause(&self, name: Name) -> &[Lit] {
        match self.group(name) {
            Some(group) => self.problem.members(group),
            None if name < self.first_name => &self.earlier[&name],
            None => &self.literals[self.span(name, 0)],
        }
    }

    /// `None` for a group, and for a clause of an earlier record.
    pub fn ground(&self, name: Name) -> Option<Ground> {
        Some(self.entries[name.checked_sub(self.first_name)? as usize].ground)
    }

    /// The name must be an entry's.
    pub fn links(&self, name: Name) -> impl Iterator<Item = Link> {
        Link::unpack(&self.links[self.span(name, 1)], &self.problem)
    }

    #[inline]
    fn span(&self, name: Name, part: usize) -> Range<usize> {
        let index = (name - self.first_name) as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.entries[before].ends[part]);
        start as usize..self.entries[index].ends[part] as usize
    }
}

/// A hash of some literals that does not depend on their order. If two clauses ever share one, the
/// oracle refuses a step.
#[inline]
pub(super) fn key(literals: impl IntoIterator<Item = Lit>) -> u64 {
    let scrambled = |literal: Lit| {
        let spread = (literal.index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
    };
    literals.into_iter().map(scrambled).fold(0, u64::wrapping_add)
}
