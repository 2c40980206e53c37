//! Searching a variant again, to give the oracle the argument that it has no further solution.

use itertools::{Itertools, iproduct};

use super::ledger::{Ground, Ledger};
use super::literal::Lit;
use super::schedule::Pace;
use super::search::Cdcl;
use super::variant::{Glossary, Parts};
use crate::budget::{Budget, Meter};
use crate::deduce::Board;
use crate::grid::argument::{Audience, Name, Premise, Step};
use crate::grid::{Candidate, Fact, Grid};

/// A record of this many bytes is handed over before the search ends, though the end may not need it.
const ROOM_FOR_THE_RECORD: usize = if cfg!(test) { 1 << 10 } else { 24 << 20 };
const CONFLICTS_BETWEEN_LOOKS: u64 = if cfg!(test) { 64 } else { 1024 };

/// Argues that no solution meets all the premises. It gives up if it finds one, if time runs out, or if
/// the audience refuses a step.
pub(crate) fn argue(puzzle: &Grid, premises: &[Premise], budget: Budget<'_>, tell: Audience<'_>) {
    attempt(puzzle, premises, budget, tell);
}

/// This is `None` once there is nothing more to say.
fn attempt(
    puzzle: &Grid,
    premises: &[Premise],
    budget: Budget<'_>,
    tell: Audience<'_>,
) -> Option<()> {
    let (mut board, side) = (Board::new(puzzle), puzzle.shape().side());
    if board.settle(&mut None).is_err() {
        return tell(Step::Lemma { name: 0, clause: &[], sum: None }).then_some(());
    }
    let (meter, mut glossary) = (Meter::new(budget), Glossary::default());
    let mut parts = Parts::new(puzzle, board.candidates(), Some(&mut glossary), &meter).ok()?;
    let mut ledger = Ledger::new(parts.problem.var_count());
    for (nth, clause) in premises.iter().map(|it| parts.problem.clause_of(it)).enumerate() {
        let Some(clause) = clause else { continue };
        ledger.premise(nth, &clause);
        parts.clauses.push(clause.into_iter());
    }
    let candidates =
        iproduct!(0..side * side, 1..=side as u8).map(|(cell, value)| Candidate { cell, value });
    let struck = candidates.filter(|&it| parts.problem.var_of(it).is_none()).map(Step::Struck);
    let mut opening = [Step::Glossary(&glossary.terms, &glossary.sums)]
        .into_iter()
        .chain(glossary.outright.iter().map(Step::Sum))
        .chain(struck);
    opening.all(&mut *tell).then_some(())?;

    let mut search =
        Cdcl::of_variant(parts, 0, Pace::under_rules(side), Some(ledger), &meter).ok()?;
    let placed =
        |fact: &Fact| if let Fact::Placed(candidate) = *fact { Some(candidate) } else { None };
    // A premise that lists candidates is refuted fastest by trying them one by one.
    if let Some(wanted) =
        premises.iter().find_map(|it| it.iter().map(placed).collect::<Option<Vec<_>>>())
    {
        search.want(wanted.into_iter());
    }
    for look in 1.. {
        let conflicts = Some(look * CONFLICTS_BETWEEN_LOOKS);
        let has_ended = match search.next_solution(Budget { conflicts, ..budget }) {
            Ok(solution) => solution.is_none().then_some(true)?,
            Err(_) => budget.check().is_ok().then_some(false)?,
        };
        let (ledger, learnt) = search.record()?;
        if has_ended || ledger.bytes() >= ROOM_FOR_THE_RECORD {
            let kept = ledger.hand_over(learnt, |name, ground, literals, hints| {
                tell_entry(name, ground, (literals, hints), &glossary, tell)
            })?;
            (!has_ended && tell(Step::Keep(&kept))).then_some(())?;
        }
    }
    None
}

fn tell_entry(
    name: Name,
    ground: Ground,
    (literals, hints): (&[Lit], &[Name]),
    glossary: &Glossary,
    tell: Audience<'_>,
) -> bool {
    let clause = &literals.iter().map(|&literal| glossary.assertion(literal)).collect_vec();
    tell(match ground {
        Ground::Premise(nth) => Step::Premise { name, nth },
        Ground::Rules(propagator) => {
            Step::Lemma { name, clause, sum: propagator.filter(|&it| it < glossary.sums.len()) }
        }
        Ground::Hints => Step::Derived { name, clause, hints },
    })
}
