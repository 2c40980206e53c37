//! Alternating inference chains, as reachability in a fixed graph.
//!
//! Two candidates are *twins* if they are the only two of a cell, or the only two places for a
//! value in a unit. A candidate *implies* the twin of each of its rivals. If it leads, along such
//! links, to one of its own rivals, it is struck. The graph is read off the board once: no value
//! is put in a cell, and no candidate is struck on trial.

use std::cell::OnceCell;
use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::deduce::Board;
use crate::grid::{Candidate, ValueSet, bits};

/// Indices into the open candidates.
type Members = SmallVec<[usize; 4]>;

/// The open candidates, and for each the set that it implies through any chain.
pub(super) struct Chains {
    candidates: Vec<Candidate>,
    /// The constraints that are still open.
    constraints: Vec<Members>,
    /// For each candidate, the indices of its constraints.
    constraints_on: Vec<SmallVec<[usize; 4]>>,
    implied: Vec<IndexSet>,
}

impl Chains {
    pub fn new(board: &Board) -> Self {
        let candidates: Vec<Candidate> = board.open_candidates().collect();
        let shape = board.shape();
        let mut constraints: Vec<Members> = vec![SmallVec::new(); shape.constraint_count()];
        for (index, &candidate) in candidates.iter().enumerate() {
            shape.constraints_on(candidate).into_iter().for_each(|at| constraints[at].push(index));
        }
        constraints.retain(|members| !members.is_empty());

        let mut twins: Vec<Members> = vec![SmallVec::new(); candidates.len()];
        let mut constraints_on: Vec<SmallVec<[usize; 4]>> = vec![SmallVec::new(); candidates.len()];
        for (at, members) in constraints.iter().enumerate() {
            members.iter().for_each(|&member| constraints_on[member].push(at));
            if let [first, second] = members[..] {
                twins[first].push(second);
                twins[second].push(first);
            }
        }
        let mut links: Vec<Vec<usize>> = vec![Vec::new(); candidates.len()];
        for members in &constraints {
            for &rival in members.iter().filter(|&&rival| !twins[rival].is_empty()) {
                for &member in members.iter().filter(|&&member| member != rival) {
                    links[member].extend(&twins[rival]);
                }
            }
        }
        let implied = (0..candidates.len()).map(|start| reachable(start, &links)).collect();
        Self { candidates, constraints, constraints_on, implied }
    }

    /// Strikes each candidate that implies a rival of its own, and says whether there was one.
    pub fn strike_from(&self, board: &mut Board) -> bool {
        let mut struck = false;
        for members in &self.constraints {
            for &member in members {
                if members
                    .iter()
                    .any(|&rival| rival != member && self.implied[member].contains(rival))
                {
                    let Candidate { cell, value } = self.candidates[member];
                    struck |= board.strike(cell, ValueSet::only(value));
                }
            }
        }
        struck
    }

    /// The candidates of the constraint to branch on: a smallest one, and of those the one whose
    /// branches all have the most impact. The branch with the least, which risks least, is first.
    pub fn best_branching(&self) -> SmallVec<[Candidate; 4]> {
        let fewest = self.constraints.iter().map(|members| members.len()).min();
        let mut smallest = self.constraints.iter().filter(|members| Some(members.len()) == fewest);
        if fewest != Some(2) {
            // So loose a board has many solutions, and reading order reaches one sooner.
            return smallest.next().map_or_else(SmallVec::new, |members| self.named(members));
        }
        let impacts: Vec<OnceCell<u64>> = vec![OnceCell::new(); self.candidates.len()];
        let impact = |&member: &usize| *impacts[member].get_or_init(|| self.impact(member));
        let best = smallest
            .min_by_key(|members| Reverse(members.iter().map(impact).fold(1, u64::saturating_mul)));
        let mut members = best.cloned().unwrap_or_default();
        members.sort_by_key(impact);
        self.named(&members)
    }

    fn named(&self, members: &[usize]) -> SmallVec<[Candidate; 4]> {
        members.iter().map(|&member| self.candidates[member]).collect()
    }

    /// The rivals of all that a candidate implies, plus the new twins that losing those would make.
    fn impact(&self, start: usize) -> u64 {
        let mut lost = IndexSet::with_room_for(self.candidates.len());
        let mut losses: Vec<usize> = vec![0; self.constraints.len()];
        let mut impact: u64 = 1;
        for implied in self.implied[start].iter() {
            let rivals = self.constraints_on[implied].iter().flat_map(|&at| &self.constraints[at]);
            for &rival in rivals.filter(|&&rival| rival != implied && lost.insert(rival)) {
                impact += 1;
                self.constraints_on[rival].iter().for_each(|&at| losses[at] += 1);
            }
        }
        let is_new_twin =
            |(members, lost): &(&Members, usize)| *lost > 0 && members.len() - lost == 2;
        impact + self.constraints.iter().zip(losses).filter(is_new_twin).count() as u64
    }
}

fn reachable(start: usize, links: &[Vec<usize>]) -> IndexSet {
    let mut reached = IndexSet::with_room_for(links.len());
    let mut frontier: SmallVec<[usize; 64]> = SmallVec::new();
    reached.insert(start);
    frontier.push(start);
    while let Some(from) = frontier.pop() {
        frontier.extend(links[from].iter().copied().filter(|&to| reached.insert(to)));
    }
    reached
}

struct IndexSet(SmallVec<[u32; 8]>);

impl IndexSet {
    fn with_room_for(indices: usize) -> Self {
        Self(SmallVec::from_elem(0, indices.div_ceil(32)))
    }

    fn contains(&self, index: usize) -> bool {
        self.0[index / 32] >> (index % 32) & 1 == 1
    }

    /// Says whether the index is new.
    fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.0[index / 32] |= 1 << (index % 32);
        is_new
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| bits(word).map(move |bit| 32 * at + bit))
    }
}
