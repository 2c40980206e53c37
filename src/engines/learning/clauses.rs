//! The learnt clauses and their watches.
//!
//! Invariant: a clause is watched by its first two literals, and a watched literal is false only
//! if the clause has a true literal of no higher level.

use super::literal::Lit;
use super::problem::Group;
use crate::budget::Stopped;
use crate::grid::ClauseName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(u32);

/// Why an event happened, or what is violated in a conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Antecedent {
    /// A decision.
    #[default]
    None,
    /// All other members of this group are struck.
    Group(Group),
    Clause(ClauseId),
    /// A propagator of a variant's rule found this.
    Inference(u32),
}

/// Why propagation ended before it had assigned all that is forced.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    /// This has become false.
    Conflict(Antecedent),
    /// The budget ran out. Propagation can go on later from where it was.
    Stopped,
}

impl From<Antecedent> for Halt {
    fn from(conflict: Antecedent) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

#[derive(Clone, Copy)]
pub(super) struct ClauseInfo {
    start: u32,
    pub length: u16,
    /// The number of levels among its literals when it was learnt (Audemard and Simon, 2009).
    /// It is 0 for a clause that must stay: a rule's, or one against a solution already found.
    pub glue: u16,
    /// How often analysis has read it. Each reduction halves this.
    pub uses: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub clause: ClauseId,
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: Lit,
}

#[derive(Clone, Default)]
pub(super) struct Clauses {
    pub infos: Vec<ClauseInfo>,
    names: Vec<ClauseName>,
    literals: Vec<Lit>,
    /// By literal: the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(var_count: usize) -> Self {
        Self { watches: vec![Vec::new(); 2 * var_count], ..Self::default() }
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, name: ClauseName, literals: &[Lit], glue: u16) -> ClauseId {
        let clause = self.add_unwatched(name, literals, glue);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    /// Adds a clause that can be a reason, and takes no part in propagation.
    pub fn add_unwatched(&mut self, name: ClauseName, literals: &[Lit], glue: u16) -> ClauseId {
        let clause = ClauseId(self.infos.len() as u32);
        self.infos.push(ClauseInfo {
            start: self.literals.len() as u32,
            length: literals.len() as u16,
            glue,
            uses: 0,
        });
        self.names.push(name);
        self.literals.extend_from_slice(literals);
        clause
    }

    pub fn note_use(&mut self, clause: ClauseId) {
        let uses = &mut self.infos[clause.0 as usize].uses;
        *uses = uses.saturating_add(1);
    }

    pub fn name(&self, clause: ClauseId) -> ClauseName {
        self.names[clause.0 as usize]
    }

    #[inline]
    pub fn literals_mut(&mut self, clause: ClauseId) -> &mut [Lit] {
        &mut self.literals[self.infos[clause.0 as usize].range()]
    }

    #[inline]
    pub fn literals(&self, clause: ClauseId) -> &[Lit] {
        &self.literals[self.infos[clause.0 as usize].range()]
    }

    pub fn names(&self) -> &[ClauseName] {
        &self.names
    }

    /// Keeps the clauses for which `keep` holds, given their index. Their ids change.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &[Lit]) -> bool) {
        let (infos, names) = (std::mem::take(&mut self.infos), std::mem::take(&mut self.names));
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        for (index, (info, name)) in infos.into_iter().zip(names).enumerate() {
            if keep(index, &literals[info.range()]) {
                let clause = self.add(name, &literals[info.range()], info.glue);
                self.infos[clause.0 as usize].uses = info.uses / 2;
            }
        }
    }
}

impl ClauseInfo {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}
