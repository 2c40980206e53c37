//! Alternating inference chains, as reachability in a fixed graph.
//!
//! Two candidates are *twins* if they are the only two of a cell, or the only two places for a
//! value in a unit. A candidate *implies* the twin of each of its rivals. If it leads, along such
//! links, to one of its own rivals, it is struck. The graph is read off the board once: no value
//! is put in a cell, and no candidate is struck on trial.

use smallvec::SmallVec;

use crate::deduce::Board;
use crate::grid::{Candidate, ValueSet};

/// The open candidates, and for each the set that it implies through any chain.
pub(super) struct Chains {
    candidates: Vec<Candidate>,
    /// The constraints that are still open, as indices into `candidates`.
    constraints: Vec<SmallVec<[usize; 4]>>,
    implied: Vec<IndexSet>,
}

impl Chains {
    pub fn new(board: &Board) -> Self {
        let candidates: Vec<Candidate> = board.open_candidates().collect();
        let shape = board.shape();
        let mut constraints: Vec<SmallVec<[usize; 4]>> =
            vec![SmallVec::new(); shape.constraint_count()];
        for (index, &candidate) in candidates.iter().enumerate() {
            shape.constraints_on(candidate).into_iter().for_each(|at| constraints[at].push(index));
        }
        constraints.retain(|members| !members.is_empty());

        let mut twins: Vec<SmallVec<[usize; 4]>> = vec![SmallVec::new(); candidates.len()];
        for members in &constraints {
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
        Self { candidates, constraints, implied }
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
    /// branches all imply the most. The branch that implies least, and so risks least, is first.
    pub fn best_branching(&self) -> SmallVec<[Candidate; 4]> {
        let reach: Vec<u64> = self.implied.iter().map(IndexSet::len).collect();
        let weight = |members: &[usize]| {
            members.iter().fold(1, |all: u64, &at| all.saturating_mul(reach[at]))
        };
        let best = self.constraints.iter().min_by_key(|members| (members.len(), !weight(members)));
        let mut members = best.cloned().unwrap_or_default();
        members.sort_by_key(|&member| reach[member]);
        members.iter().map(|&member| self.candidates[member]).collect()
    }
}

fn reachable(start: usize, links: &[Vec<usize>]) -> IndexSet {
    let mut reached = IndexSet(SmallVec::from_elem(0, links.len().div_ceil(64)));
    let mut frontier: SmallVec<[usize; 64]> = SmallVec::new();
    reached.insert(start);
    frontier.push(start);
    while let Some(from) = frontier.pop() {
        frontier.extend(links[from].iter().copied().filter(|&to| reached.insert(to)));
    }
    reached
}

struct IndexSet(SmallVec<[u64; 4]>);

impl IndexSet {
    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Says whether the index is new.
    fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }

    fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
