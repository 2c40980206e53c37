//! Having the clause-learning engine show the oracle that there is no further solution.
//!
//! A search that has just ended may have kept its record, which is then told as it is. If it has none,
//! since it was another engine's or grew too long, the puzzle is searched again, and the record is told
//! in parts as it fills.

use itertools::Itertools;

use super::team;
use super::threads::Threads;
use crate::budget::{Budget, Stopped};
use crate::engines::learning::{Pace, Search, claim_deductions};
use crate::grid::argument::{Audience, Premise, Step, other_than};
use crate::grid::{Claim, Grid, Listener, Share};
use crate::oracle;

/// Each thread that checks a record loads the formula for itself, which pays only for this many clauses.
const CLAUSES_PER_THREAD: usize = if cfg!(test) { 10 } else { 1500 };
const MAX_CHECKERS: usize = 4;

/// Whether the record of a search that found the `known` solutions, in this order, and then no more,
/// convinces the oracle.
pub(super) fn is_shown_by(
    mut search: Search,
    (puzzle, known): (&Grid, &[Grid]),
    threads: &Threads,
    budget: Budget<'_>,
) -> bool {
    if let Some(mut arguer) = search.arguer() {
        let premises = known.iter().map(other_than).collect_vec();
        let argue = move |tell: Audience<'_>| {
            let record = search.take_record(budget);
            drop(search);
            record.and_then(|record| arguer.tell(&record, tell));
        };
        return match threads.enter_if_idle() {
            Some(_working) => oracle::follows_on_two_threads(puzzle, &premises, budget, argue),
            None => oracle::follows(puzzle, &premises, budget, argue),
        };
    }
    let Some(record) = search.take_record(budget) else { return false };
    drop(search);
    let most = MAX_CHECKERS.min(record.length() / CLAUSES_PER_THREAD);
    let others = (1..most).map_while(|_| threads.enter_if_idle()).collect_vec();
    oracle::are_convinced((puzzle, known), 1 + others.len(), budget, |share, claim| {
        claim_deductions(puzzle, claim);
        record.claim(share, budget, claim);
    })
}

/// Searches, and argues that no solution meets all the premises. It gives up if it finds one, if time
/// runs out, or if the audience refuses a step.
pub(crate) fn argue(
    (puzzle, premises): (&Grid, &[Premise]),
    threads: &Threads,
    budget: Budget<'_>,
    tell: Audience<'_>,
) {
    let mut search = Search::assuming(puzzle, premises);
    match search.build(budget).map(|()| search.arguer()) {
        Ok(Some(mut arguer)) => {
            _ = team::next_solution_told(&mut search, threads, budget, |part| {
                arguer.tell(part, tell)
            })
        }
        // Singles and matching leave no solution, so there is no model.
        Ok(None) => _ = tell(Step::Lemma { name: 0, clause: &[], sum: None }),
        Err(Stopped) => {}
    }
}

/// Searches, and claims its way past the `known` solutions to a contradiction, or to one more
/// solution. Under further rules it makes no claims.
pub(crate) fn claim_by_learning(
    (puzzle, known): (&Grid, &[Grid]),
    threads: &Threads,
    budget: Budget<'_>,
    claim: Listener<'_>,
) {
    if !puzzle.further_rules().is_empty() {
        return;
    }
    claim_deductions(puzzle, claim);
    let mut search = Search::recorded(puzzle, Pace::REFUTING);
    while let Ok(Some(solution)) = team::next_solution_told(&mut search, threads, budget, |part| {
        part.claim(Share::WHOLE, budget, claim);
        Some(())
    }) {
        if !known.contains(&solution) {
            return claim(Claim::Solution(&solution));
        }
    }
}
