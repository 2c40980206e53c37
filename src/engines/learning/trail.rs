//! The current assignment, and how it came about.
//!
//! Invariant: a placement strikes its rivals as it is assigned, so "at most one" never fails. Such
//! strikes are most of the trail, and have no reason of their own, only a `cause`. Everything else
//! is an *event*, with a level and a reason.
//!
//! The loops here are the engine's hottest and their conditions are unpredictable, so they write
//! first and advance a length by the condition, instead of branching.

use super::clauses::Antecedent;
use super::literal::{Lit, Var};
use super::problem::{Group, Problem};

#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub level: u16,
    /// The index among the events.
    pub position: u16,
    pub reason: Antecedent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    Open,
    True,
    False,
}

/// A group's unstruck members in one word. The high bits count them and the low bits sum their
/// indices, so when one is left, the low bits are its index.
#[derive(Clone, Copy)]
pub(super) struct Unstruck(u32);

impl Unstruck {
    const ONE: u32 = 1 << 20;
    /// Added once a member is placed.
    const MET: u32 = 1 << 30;

    /// The number of members that are open, or `None` if one is placed.
    pub fn choices(self) -> Option<u32> {
        (self.0 < Self::MET).then_some(self.0 / Self::ONE)
    }

    /// For a group with at most one choice: that member.
    pub fn last(self) -> Option<Var> {
        (self.0 >= Self::ONE).then_some(Var(self.0 as u16))
    }
}

/// Where a decision level starts.
#[derive(Clone, Copy)]
struct Level {
    assigned: usize,
    events: usize,
}

#[derive(Clone)]
pub(super) struct Trail {
    /// For each variable, the truth of its two literals.
    truth: Vec<[Truth; 2]>,
    /// For each assigned variable, the placement that struck it, or else itself.
    pub cause: Vec<Var>,
    pub origin: Vec<Origin>,
    pub events: Vec<Lit>,
    /// Every true literal in order, in `..assigned`, with room to write one past the end.
    literals: Vec<Lit>,
    assigned: usize,
    /// How many of those the watched clauses have seen.
    announced: usize,
    pub unstruck: Vec<Unstruck>,
    /// `unstruck` as it was at the start of each level: copying them back is faster than undoing strikes.
    snapshots: Vec<Unstruck>,
    levels: Vec<Level>,
    /// Groups that have come down to one choice or none, in `pending_start..pending_end`.
    pending: Vec<Group>,
    pending_start: usize,
    pending_end: usize,
}

impl Trail {
    pub fn new(problem: &Problem) -> Self {
        let vars = problem.var_count();
        let members = |group: usize| {
            Unstruck(
                problem
                    .members(group as Group)
                    .iter()
                    .map(|member| Unstruck::ONE + u32::from(member.var().0))
                    .sum(),
            )
        };
        let mut trail = Self {
            truth: vec![[Truth::Open; 2]; vars],
            cause: vec![Var::default(); vars],
            origin: vec![Origin::default(); vars],
            events: Vec::new(),
            literals: vec![Lit::default(); vars + 1],
            assigned: 0,
            announced: 0,
            unstruck: (0..problem.group_count()).map(members).collect(),
            snapshots: Vec::new(),
            levels: Vec::new(),
            // A group enters at most twice: at one choice, and at none.
            pending: vec![0; 2 * problem.group_count() + 1],
            pending_start: 0,
            pending_end: 0,
        };
        // Only a variant has groups that start with so few members.
        for group in
            (0..problem.group_count() as Group).filter(|&group| problem.members(group).len() < 2)
        {
            trail.pending[trail.pending_end] = group;
            trail.pending_end += 1;
        }
        trail
    }

    #[inline]
    pub fn truth(&self, literal: Lit) -> Truth {
        self.truth.as_flattened()[literal.index()]
    }

    /// For each variable, the truth of its two literals.
    pub fn truths(&self) -> &[[Truth; 2]] {
        &self.truth
    }

    pub fn level(&self) -> u16 {
        self.levels.len() as u16
    }

    /// The level at which an assigned variable got its value.
    pub fn level_of(&self, var: Var) -> u16 {
        self.origin[self.cause[var.index()].index()].level
    }

    pub fn is_complete(&self) -> bool {
        self.assigned == self.truth.len()
    }

    /// The number of assigned variables, and the events, up to and including a level.
    pub fn up_to(&self, level: u16) -> (usize, &[Lit]) {
        match self.levels.get(usize::from(level)) {
            Some(next) => (next.assigned, &self.events[..next.events]),
            None => (self.assigned, &self.events),
        }
    }

    /// Every true literal, in order.
    pub fn literals(&self) -> &[Lit] {
        &self.literals[..self.assigned]
    }

    pub fn placements(&self) -> impl Iterator<Item = Var> {
        self.events.iter().filter(|event| event.is_placement()).map(|event| event.var())
    }

    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Lit> {
        self.levels.iter().map(|level| self.events[level.events])
    }

    pub fn decide(&mut self, problem: &Problem, literal: Lit) {
        self.levels.push(Level { assigned: self.assigned, events: self.events.len() });
        self.snapshots.extend_from_slice(&self.unstruck);
        self.assign(problem, literal, Antecedent::None);
    }

    /// Makes an open literal true.
    #[inline]
    pub fn assign(&mut self, problem: &Problem, literal: Lit, reason: Antecedent) {
        // A fixed number of groups lets the compiler unroll the classic loops.
        match &problem.memberships {
            None => self.assign_in(problem, literal, reason, |var| problem.groups_of[var.index()]),
            Some(lists) => self
                .assign_in(problem, literal, reason, |var| lists.get(var.index()).iter().copied()),
        }
    }

    #[inline]
    fn assign_in<G: IntoIterator<Item = Group>>(
        &mut self,
        problem: &Problem,
        literal: Lit,
        reason: Antecedent,
        groups_of: impl Fn(Var) -> G,
    ) {
        let var = literal.var();
        self.origin[var.index()] =
            Origin { level: self.level(), position: self.events.len() as u16, reason };
        self.events.push(literal);
        self.literals[self.assigned] = literal;
        self.assigned += 1;
        if !literal.is_placement() {
            return self.strike_from(self.assigned - 1, var, groups_of);
        }

        self.truth[var.index()] = [Truth::True, Truth::False];
        self.cause[var.index()] = var;
        for group in groups_of(var) {
            self.unstruck[usize::from(group)].0 += Unstruck::MET;
        }
        let (first_strike, mut end) = (self.assigned, self.assigned);
        let (literals, truth) = (&mut self.literals[..], &self.truth[..]);
        for &rival in problem.rivals(var) {
            literals[end] = rival.struck();
            end += usize::from(truth[rival.index()][0] == Truth::Open);
        }
        self.assigned = end;
        self.strike_from(first_strike, var, groups_of);
    }

    /// Carries out the strikes that are listed on the trail from `start` on.
    #[inline]
    fn strike_from<G: IntoIterator<Item = Group>>(
        &mut self,
        start: usize,
        cause: Var,
        groups_of: impl Fn(Var) -> G,
    ) {
        let (unstruck, pending, mut pending_end) =
            (&mut self.unstruck[..], &mut self.pending[..], self.pending_end);
        for var in self.literals[start..self.assigned].iter().map(|literal| literal.var()) {
            self.truth[var.index()] = [Truth::False, Truth::True];
            self.cause[var.index()] = cause;
            for group in groups_of(var) {
                let members = &mut unstruck[usize::from(group)];
                members.0 -= Unstruck::ONE + u32::from(var.0);
                pending[pending_end] = group;
                pending_end += usize::from(members.0 < 2 * Unstruck::ONE);
            }
        }
        self.pending_end = pending_end;
    }

    /// A group that is not met, and has one choice or none.
    #[inline]
    pub fn next_pending(&mut self) -> Option<Group> {
        while self.pending_start < self.pending_end {
            let group = self.pending[self.pending_start];
            self.pending_start += 1;
            if self.unstruck[usize::from(group)].choices().is_some() {
                return Some(group);
            }
        }
        (self.pending_start, self.pending_end) = (0, 0);
        None
    }

    /// The next true literal that the watched clauses have not seen and that `is_wanted`.
    #[inline]
    pub fn next_unannounced(&mut self, is_wanted: impl Fn(Lit) -> bool) -> Option<Lit> {
        let waiting = &self.literals[self.announced..self.assigned];
        let found = waiting.iter().position(|&literal| is_wanted(literal));
        self.announced += found.map_or(waiting.len(), |offset| offset + 1);
        found.map(|offset| waiting[offset])
    }

    pub fn backtrack(&mut self, level: u16) {
        let level = usize::from(level);
        let Some(&Level { assigned, events }) = self.levels.get(level) else { return };
        for literal in &self.literals[assigned..self.assigned] {
            self.truth[literal.var().index()] = [Truth::Open; 2];
        }
        let start = level * self.unstruck.len();
        let end = start + self.unstruck.len();
        self.unstruck.copy_from_slice(&self.snapshots[start..end]);
        self.snapshots.truncate(start);
        self.events.truncate(events);
        self.levels.truncate(level);
        (self.assigned, self.announced, self.pending_start, self.pending_end) =
            (assigned, assigned, 0, 0);
    }
}
