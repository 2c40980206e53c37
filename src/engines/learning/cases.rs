//! A proof by cases, for grids so small that setting up the full search would take longer.
//!
//! It places singles and guesses, and each dead end becomes a clause that strikes the last guess.
//! Givens are premises like any other, so every clause holds for the empty grid. That lets one
//! problem here, and one formula in the oracle, serve all the puzzles of a shape.

use std::sync::OnceLock;

use super::analyze::Graph;
use super::claimant::Claimant;
use super::clauses::{Antecedent, Clauses};
use super::literal::{Lit, Var};
use super::problem::{Group, Problem};
use super::propagate::propagate_groups;
use super::singles::{LARGEST_SIDE, claim_by_singles};
use super::trail::{Trail, Truth};
use super::variant::Propagators;
use crate::deduce::Board;
use crate::grid::{ClauseName, Grid, Listener, Shape};

/// The hardest proper 9x9 puzzles need about this many clauses, and a hidden pigeonhole millions.
const PATIENCE: ClauseName = 2000;
const PATIENCE_PER_SOLUTION: ClauseName = 16;

pub(crate) fn suits_cases(shape: Shape) -> bool {
    (2..=LARGEST_SIDE).contains(&shape.side())
}

/// Claims its way through every solution, and expects the `known` ones. Unless it runs out of
/// patience, the last clause holds only negated givens. The shape must suit.
pub(crate) fn claim_by_cases(puzzle: &Grid, known: &[Grid], claim: Listener<'_>) {
    if matches!(known, [only] if claim_by_singles(puzzle, only, claim)) {
        return;
    }
    let (problem, trail) = empty_grid(puzzle.shape());
    let mut proof = Cases {
        problem,
        trail: trail.clone(),
        clauses: Clauses::default(),
        claimant: Claimant::new(problem, claim),
        failures: vec![0; problem.group_count()],
    };
    let side = puzzle.shape().side();
    for given in puzzle.filled() {
        let var = Var((given.cell * side + usize::from(given.value) - 1) as u16);
        if proof.trail.truth(var.placed()) == Truth::False {
            return proof.claimant.clash(0, [proof.trail.cause[var.index()], var], problem);
        }
        proof.trail.assign(problem, var.placed(), Antecedent::None);
    }
    proof.run(PATIENCE + PATIENCE_PER_SOLUTION * known.len() as ClauseName);
}

fn empty_grid(shape: Shape) -> &'static (Problem, Trail) {
    type ByShape = [[OnceLock<Box<(Problem, Trail)>>; LARGEST_SIDE]; LARGEST_SIDE];
    static BY_SHAPE: ByShape = [const { [const { OnceLock::new() }; LARGEST_SIDE] }; LARGEST_SIDE];
    BY_SHAPE[shape.block_rows() - 1][shape.block_columns() - 1].get_or_init(|| {
        let problem = Problem::new(&Board::new(&Grid::empty(shape)));
        let trail = Trail::new(&problem);
        Box::new((problem, trail))
    })
}

struct Cases<'a> {
    problem: &'static Problem,
    trail: Trail,
    clauses: Clauses,
    claimant: Claimant<'a>,
    /// By group: how often it was left with no member.
    failures: Vec<u32>,
}

impl Cases<'_> {
    fn run(&mut self, patience: ClauseName) {
        let (mut conflict, propagators) = (self.descend(), Propagators::default());
        for name in 0..patience {
            let (problem, level) = (self.problem, self.trail.level());
            let graph = Graph {
                problem,
                clauses: &self.clauses,
                trail: &self.trail,
                propagators: &propagators,
            };
            let clause: &[Lit] = match conflict {
                Some(conflict) => self.claimant.conflict(name, conflict, graph),
                None => {
                    let solution = problem.grid_with(self.trail.placements());
                    self.claimant.solution(name, &solution, graph)
                }
            };
            let Some(guess) = self.trail.decisions().next_back() else { return };
            let reason = Antecedent::Clause(self.clauses.add_unwatched(name, clause, 0));
            let blames_guess = clause.contains(&!guess);

            if let Some(Antecedent::Group(group)) = conflict {
                self.failures[usize::from(group)] += 1;
            }
            self.trail.backtrack(level - 1);
            conflict = if blames_guess {
                self.trail.assign(problem, !guess, reason);
                self.descend()
            } else {
                Some(reason)
            };
        }
    }

    /// Propagates and guesses up to a conflict, or to a solution.
    fn descend(&mut self) -> Option<Antecedent> {
        loop {
            if let Err(conflict) = propagate_groups(self.problem, &mut self.trail) {
                return Some(conflict);
            }
            if self.trail.is_complete() {
                return None;
            }
            let guess = self.guess();
            self.trail.decide(self.problem, guess);
        }
    }

    /// A member of one of the groups with the fewest choices: of that whose members have the most
    /// rivals, and have failed most.
    fn guess(&self) -> Lit {
        let Self { problem, trail, failures, .. } = self;
        let choices = |group: Group| trail.unstruck[usize::from(group)].choices();
        let weight = |group: Group| choices(group).unwrap_or(0) + failures[usize::from(group)];
        let open = |group: Group| {
            problem.members(group).iter().filter(|&&member| trail.truth(member) == Truth::Open)
        };
        let around = |group: Group| -> u32 {
            open(group).flat_map(|member| problem.groups_of[member.var().index()]).map(weight).sum()
        };
        let fewest = trail.unstruck.iter().filter_map(|members| members.choices()).min();
        let tightest =
            (0..problem.group_count() as Group).filter(|&group| choices(group) == fewest);
        let best = tightest.max_by_key(|&group| around(group));
        *best.and_then(|group| open(group).next()).expect("an unfinished grid has an open group")
    }
}
