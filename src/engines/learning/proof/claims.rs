//! Telling a record as claims about the classic rules and the pencil marks.

use super::ledger::Ground;
use super::record::{Line, Record, WORK_PER_ENTRY};
use super::replay::Cited;
use crate::budget::{Budget, Meter};
use crate::deduce::Board;
use crate::grid::{Claim, Fact, Grid, Hint, Listener, Share};

/// Claims what singles and matching find before any search. Those come before its record.
pub(crate) fn claim_deductions(puzzle: &Grid, claim: Listener<'_>) {
    let mut board = Board::new(puzzle);
    if board.settle(&mut Some(&mut *claim)).is_ok() && board.open_candidates().next().is_none() {
        claim(Claim::Solution(&board.settled()));
        claim(Claim::Contradiction(Hint::Solution));
    }
}

impl Record {
    /// Claims each clause, with hints for those that are in the listener's share. The search must have
    /// been under no further rules. It stops short if the budget runs out.
    pub fn claim(&self, share: Share, budget: Budget<'_>, claim: Listener<'_>) {
        let (ledger, problem, mut replay) = (&self.ledger, &self.ledger.problem, self.replay());
        let (mut facts, mut hints): (Vec<Fact>, Vec<Hint>) = (Vec::new(), Vec::new());
        let is_premise = |name| matches!(ledger.ground(name), Some(Ground::Premise(_)));
        let meter = Meter::new(budget);
        for &line in self.lines.iter().take_while(|_| meter.spend(WORK_PER_ENTRY).is_ok()) {
            let (Line::Tell(name) | Line::Forget(name)) = line;
            let clause = ledger.clause(name);
            if is_premise(name) || (matches!(line, Line::Forget(_)) && clause.len() < 2) {
                continue;
            }
            facts.clear();
            facts.extend(clause.iter().map(|&literal| problem.fact(literal)));
            if let Line::Forget(name) = line {
                claim(Claim::Forget { name, facts: &facts });
                continue;
            }
            hints.clear();
            if share.has(name) {
                replay.run(name);
                hints.extend(replay.cited.iter().filter_map(|&cited| match cited {
                    Cited::Rivals(placed, struck) => {
                        Some(Hint::Rivals(problem.candidate(placed), problem.candidate(struck)))
                    }
                    Cited::Clause(clause) => Some(match ledger.group(clause) {
                        Some(group) => Hint::Needed(problem.constraint(group)),
                        None if is_premise(clause) => {
                            let placed = ledger.clause(clause).iter().map(|it| it.var());
                            claim(Claim::Solution(&problem.grid_with(placed)));
                            Hint::Solution
                        }
                        None => Hint::Clause(clause),
                    }),
                    Cited::Unit(_) => None,
                }));
            }
            claim(Claim::Clause { name, facts: &facts, hints: &hints });
        }
    }
}
