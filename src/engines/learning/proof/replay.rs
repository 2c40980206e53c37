//! Working out the hints for an entry of the ledger.
//!
//! Its links leave out what is cheap to find again: which placement strikes which rival, and what is
//! known at level 0. A walk back from its conflict lists those, and the links that were really used.

use super::super::literal::{Lit, Var};
use super::super::problem::Problem;
use super::super::variant::Constraints;
use super::ledger::{Ground, Ledger};
use super::link::Link;
use crate::grid::ClauseName as Name;

/// A clause that an entry depends on.
#[derive(Clone, Copy)]
pub(super) enum Cited {
    /// This placement strikes this rival.
    Rivals(Var, Var),
    Clause(Name),
    /// A fact of level 0. The checker applies those without a hint.
    Unit(Name),
}

/// Counts an entry's links from 1. What its clause assumes has 0.
type Position = u16;

/// What is known about a literal's being false.
#[derive(Clone, Copy, Default)]
struct Falsity {
    /// The entry which says that it is false at level 0.
    unit: Name,
    /// The latest replay in which it is assumed false, or the hints so far make it so.
    settled_in: u32,
    /// The latest replay in which a link or an assumption makes it false, that link's clause, and where.
    forced_in: u32,
    link: Name,
    position: Position,
}

/// A placement. Those of the replay in hand sort first, and among them the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed(u64);

impl Placed {
    const NEVER: Self = Self(u64::MAX);

    #[inline]
    fn new(replay: u32, position: Position, var: Var) -> Self {
        Self(u64::from(!replay) << 32 | u64::from(position) << 16 | u64::from(var.0))
    }

    #[inline]
    fn var(self) -> Var {
        Var(self.0 as u16)
    }
}

pub(super) struct Replay<'a> {
    ledger: &'a Ledger,
    problem: &'a Problem,
    constraints: &'a Constraints,
    /// The entry in hand.
    name: Name,
    /// Numbers the replays. What is noted in one carries its number, so nothing needs clearing.
    number: u32,
    /// By literal.
    falsities: Vec<Falsity>,
    /// By group.
    placements: Vec<Placed>,
    /// The entry's whole clause, once it has been replayed.
    pub clause: Vec<Lit>,
    /// What proves that clause. Each needs only those before it.
    pub cited: Vec<Cited>,
}

impl<'a> Replay<'a> {
    pub fn new(ledger: &'a Ledger, constraints: &'a Constraints) -> Self {
        let opposites = ledger.units.chunks(2).flat_map(|pair| [pair[1], pair[0]]);
        Self {
            ledger,
            problem: &ledger.problem,
            constraints,
            name: 0,
            number: 0,
            falsities: opposites.map(|unit| Falsity { unit, ..Falsity::default() }).collect(),
            placements: vec![Placed::NEVER; ledger.problem.group_count()],
            clause: Vec::new(),
            cited: Vec::new(),
        }
    }

    /// Fills `clause` and `cited` for an entry.
    pub fn run(&mut self, name: Name) {
        let clause = self.ledger.clause(name);
        (self.name, self.number) = (name, self.number + 1);
        self.cited.clear();
        self.clause.clear();
        self.clause.extend_from_slice(clause);
        match self.ledger.ground(name) {
            Some(Ground::Conflict(conflict)) => {
                for &literal in clause {
                    self.force(Link { clause: name, forced: !literal }, 0);
                    self.falsities[literal.index()].settled_in = self.number;
                }
                self.ledger
                    .links(name)
                    .zip(1..)
                    .for_each(|(link, position)| self.force(link, position));
                self.cite(conflict, None, Position::MAX);
            }
            Some(Ground::Rival(placed)) => {
                self.settle(placed.struck(), 0);
                self.cited.push(Cited::Rivals(placed, clause[0].var()));
            }
            Some(Ground::Inferred(propagator)) => {
                // A reason leaves out what level 0 has struck, but a lemma must hold by itself.
                let is_struck = |var: Var| self.falsities[var.placed().index()].unit < name;
                for literal in self.constraints.left_unnamed(propagator, clause, is_struck) {
                    self.settle(literal, 0);
                    self.clause.push(literal);
                }
            }
            Some(Ground::Premise(_) | Ground::Rule) | None => {}
        }
    }

    #[inline]
    fn force(&mut self, Link { clause, forced }: Link, position: Position) {
        let falsity = &mut self.falsities[(!forced).index()];
        (falsity.forced_in, falsity.link, falsity.position) = (self.number, clause, position);
        if forced.is_placement() {
            let placed = Placed::new(self.number, position, forced.var());
            for group in self.problem.groups_of[forced.var().index()] {
                let earliest = &mut self.placements[usize::from(group)];
                *earliest = placed.min(*earliest);
            }
        }
    }

    /// Cites how each literal of a clause, but for the one that it forces, comes to be false before this
    /// position, and then the clause.
    fn cite(&mut self, clause: Name, forced: Option<Lit>, position: Position) {
        for &literal in self.ledger.clause(clause) {
            if self.falsities[literal.index()].settled_in != self.number && Some(literal) != forced
            {
                self.settle(literal, position);
            }
        }
        self.cited.push(Cited::Clause(clause));
    }

    #[inline(always)]
    fn settle(&mut self, literal: Lit, before: Position) {
        if !self.cite_reason(literal)
            && let Some(placed) = self.rival_of(literal.var(), before)
        {
            if self.falsities[placed.struck().index()].settled_in != self.number {
                self.cite_reason(placed.struck());
            }
            self.cited.push(Cited::Rivals(placed, literal.var()));
            self.falsities[literal.index()].settled_in = self.number;
        }
    }

    /// Cites the fact of level 0 or the link that makes a literal false, and says whether there is one.
    #[inline(always)]
    fn cite_reason(&mut self, literal: Lit) -> bool {
        let Falsity { unit, forced_in, link, position, .. } = self.falsities[literal.index()];
        if unit < self.name {
            self.cited.push(Cited::Unit(unit));
        } else if forced_in == self.number {
            self.cite(link, Some(!literal), position);
        } else {
            return false;
        }
        self.falsities[literal.index()].settled_in = self.number;
        true
    }

    /// A placement that strikes a variable before this position. Only a variant has rivals that are in
    /// none of a variable's first four groups.
    #[inline(always)]
    fn rival_of(&self, var: Var, before: Position) -> Option<Var> {
        let [a, b, c, d] =
            self.problem.groups_of[var.index()].map(|group| self.placements[usize::from(group)]);
        let earliest = a.min(b).min(c.min(d));
        if earliest < Placed::new(self.number, before, Var(0)) {
            return Some(earliest.var());
        }
        self.problem.rivals(var).iter().copied().find(|rival| {
            let falsity = self.falsities[rival.struck().index()];
            falsity.forced_in == self.number && falsity.position < before
        })
    }
}
