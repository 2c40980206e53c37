//! What is left to decide: the open candidates, and the exactly-one constraints over them.

use super::lists::Lists;
use super::literal::{Lit, Var};
use super::plan::Plan;
use crate::budget::{Meter, Stopped};
use crate::deduce::Board;
use crate::grid::{Candidate, Constraint, Fact, Grid, Shape};

/// An open constraint, by its index. Those of cells come first.
pub(super) type Group = u16;

pub(super) struct Problem {
    settled: Grid,
    candidates: Vec<Candidate>,
    constraints: Vec<Constraint>,
    /// Each variable's cell, row, column and block constraint; in a variant, its first four groups.
    pub groups_of: Vec<[Group; 4]>,
    /// Each group's variables, as placements: the clause that says "at least one".
    members: Lists<Lit>,
    /// For each variable, those that share a group with it.
    rivals: Lists<Var>,
    pub cell_count: usize,
    /// In a variant, where a variable has any number of groups: all of them.
    pub memberships: Option<Lists<Group>>,
    /// By variable: whether it is a helper that stands for a whole set of values.
    sets: Vec<bool>,
}

impl Problem {
    pub fn new(board: &Board) -> Self {
        let shape = board.shape();
        let candidates: Vec<Candidate> = board.open_candidates().collect();
        let mut by_constraint: Vec<Vec<Lit>> = vec![Vec::new(); shape.constraint_count()];
        for (var, &candidate) in (0..=u16::MAX).map(Var).zip(&candidates) {
            shape
                .constraints_on(candidate)
                .into_iter()
                .for_each(|at| by_constraint[at].push(var.placed()));
        }

        let mut groups_of: Vec<[Group; 4]> = vec![[0; 4]; candidates.len()];
        let mut members: Lists<Lit> = Lists::new();
        let mut constraints: Vec<Constraint> = Vec::new();
        for (constraint, open) in
            by_constraint.iter().enumerate().filter(|(_, open)| !open.is_empty())
        {
            for member in open {
                groups_of[member.var().index()][constraint / shape.cell_count()] =
                    members.len() as Group;
            }
            members.push(open.iter().copied());
            constraints.push(shape.constraint(constraint));
        }

        let mut rivals = RivalLists::new(groups_of.len());
        groups_of.iter().for_each(|groups| rivals.add_next(groups, &members, &[]));
        let settled = board.settled();
        let cell_count = settled.blank_count();
        Self {
            settled,
            candidates,
            constraints,
            groups_of,
            members,
            rivals: rivals.lists,
            cell_count,
            memberships: None,
            sets: Vec::new(),
        }
    }

    /// The first variables are the candidates, and the rest are helpers.
    pub fn planned(
        shape: Shape,
        candidates: Vec<Candidate>,
        mut plan: Plan,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut members: Lists<Lit> = Lists::new();
        let mut by_var: Vec<Vec<Group>> = vec![Vec::new(); plan.sets.len()];
        for (vars, group) in plan.choices.iter().chain(&plan.groups).zip(0..) {
            members.push(vars.iter().map(|var| var.placed()));
            vars.iter().for_each(|var| by_var[var.index()].push(group));
        }
        let mut rivals = RivalLists::new(by_var.len());
        for (groups, opposed) in by_var.iter().zip(std::mem::take(&mut plan.opposed)) {
            meter.spend(groups.len() * shape.side() + opposed.len())?;
            rivals.add_next(groups, &members, &opposed);
        }
        let mut memberships: Lists<Group> = Lists::new();
        by_var.iter().for_each(|groups| memberships.push(groups.iter().copied()));
        let first_four =
            |groups: &Vec<Group>| std::array::from_fn(|nth| groups[nth % groups.len()]);
        Ok(Self {
            settled: Grid::empty(shape),
            candidates,
            constraints: Vec::new(),
            groups_of: by_var.iter().map(first_four).collect(),
            members,
            rivals: rivals.lists,
            cell_count: plan.choices.len(),
            memberships: Some(memberships),
            sets: plan.sets,
        })
    }

    #[inline]
    pub fn is_variant(&self) -> bool {
        self.memberships.is_some()
    }

    #[inline]
    pub fn is_set(&self, var: Var) -> bool {
        self.sets[var.index()]
    }

    /// `None` for a helper.
    #[inline]
    pub fn candidate_of(&self, var: Var) -> Option<Candidate> {
        self.candidates.get(var.index()).copied()
    }

    /// `None` for a candidate that was settled before the search.
    pub fn var_of(&self, candidate: Candidate) -> Option<Var> {
        let key = |it: &Candidate| (it.cell, it.value);
        self.candidates
            .binary_search_by_key(&key(&candidate), key)
            .ok()
            .map(|index| Var(index as u16))
    }

    /// The clause that one of the facts holds, or `None` if one is settled to hold.
    pub fn clause_of(&self, facts: &[Fact]) -> Option<Vec<Lit>> {
        let mut clause: Vec<Lit> = Vec::new();
        for &fact in facts {
            let (Fact::Placed(candidate) | Fact::Struck(candidate)) = fact;
            let is_placed = matches!(fact, Fact::Placed(_));
            match self.var_of(candidate) {
                Some(var) => clause.push(if is_placed { var.placed() } else { var.struck() }),
                None if (self.settled.values()[candidate.cell] == candidate.value) == is_placed => {
                    return None;
                }
                None => {}
            }
        }
        Some(clause)
    }

    pub fn shape(&self) -> Shape {
        self.settled.shape()
    }

    pub fn var_count(&self) -> usize {
        self.groups_of.len()
    }

    pub fn group_count(&self) -> usize {
        self.members.len()
    }

    pub fn members(&self, group: Group) -> &[Lit] {
        self.members.get(group.into())
    }

    pub fn rivals(&self, var: Var) -> &[Var] {
        self.rivals.get(var.index())
    }

    /// The group of the variable's cell, as an index.
    pub fn cell_of(&self, var: Var) -> usize {
        self.groups_of[var.index()][0].into()
    }

    #[inline]
    pub fn candidate(&self, var: Var) -> Candidate {
        self.candidates[var.index()]
    }

    pub fn constraint(&self, group: Group) -> Constraint {
        self.constraints[usize::from(group)]
    }

    #[inline]
    pub fn fact(&self, literal: Lit) -> Fact {
        let candidate = self.candidate(literal.var());
        if literal.is_placement() { Fact::Placed(candidate) } else { Fact::Struck(candidate) }
    }

    pub fn grid_with(&self, placed: impl Iterator<Item = Var>) -> Grid {
        let mut grid = self.settled.clone();
        // A subtotal is a cell beyond the grid's.
        placed
            .filter_map(|var| self.candidate_of(var))
            .filter(|it| it.cell < self.settled.values().len())
            .for_each(|Candidate { cell, value }| grid.set_at(cell, value));
        grid
    }
}

/// Gathers the rivals of one variable after another, each rival once.
struct RivalLists {
    lists: Lists<Var>,
    /// By variable: the index of the latest variable in whose list it stands.
    listed_for: Vec<usize>,
}

impl RivalLists {
    fn new(var_count: usize) -> Self {
        Self { lists: Lists::new(), listed_for: vec![usize::MAX; var_count] }
    }

    /// The next variable's rivals are the other members of its groups, and those `opposed` to it.
    fn add_next(&mut self, groups: &[Group], members: &Lists<Lit>, opposed: &[Var]) {
        let (index, listed_for) = (self.lists.len(), &mut self.listed_for[..]);
        listed_for[index] = index;
        let neighbours = groups.iter().flat_map(|&group| members.get(group.into()));
        let all = neighbours.map(|member| member.var()).chain(opposed.iter().copied());
        self.lists.push(
            all.filter(|rival| std::mem::replace(&mut listed_for[rival.index()], index) != index),
        );
    }
}
