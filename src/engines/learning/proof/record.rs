//! The part of a ledger that the oracle needs to hear.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::super::variant::Constraints;
use super::ledger::{Ground, Ledger, NONE};
use super::link::NAMES;
use super::replay::{Cited, Replay};
use super::scribe::Scribe;
use crate::budget::{Meter, Stopped};
use crate::grid::ClauseName as Name;

pub(super) const WORK_PER_ENTRY: usize = 4000;
/// A search of hours can use up the names. It ends here, while the next part would still fit.
const LAST_NAME: Name = NAMES - (1 << 24);

#[derive(Clone, Copy)]
pub(super) enum Line {
    /// An entry, all of whose hints have been told.
    Tell(Name),
    /// A clause that was told, and that nothing will cite again.
    Forget(Name),
}

/// A search's way to its contradiction. If that is too long to hold, it comes in parts, of which each
/// but the last leads to the clauses that the search still has.
pub(crate) struct Record {
    pub(super) ledger: Ledger,
    pub(super) constraints: Arc<Constraints>,
    pub(super) lines: Vec<Line>,
    /// What later parts may cite, or `None` if this is the last.
    pub(super) kept: Option<Vec<Name>>,
}

impl Record {
    /// What a scribe has written since the last part. `live` names the search's own clauses.
    pub(in super::super) fn take(
        scribe: &mut Scribe,
        live: Vec<Name>,
        constraints: Arc<Constraints>,
        meter: &Meter<'_>,
    ) -> Result<Self, Stopped> {
        let (goals, ledger) = match scribe.contradiction {
            Some(contradiction) => (vec![contradiction], scribe.turn_over(&[])),
            None => {
                let ledger = scribe.turn_over(&live);
                let units = ledger.units.iter().copied().filter(|&unit| unit != NONE);
                (live.into_iter().chain(units).collect(), ledger)
            }
        };
        if ledger.names().end > LAST_NAME {
            return Err(Stopped);
        }
        let lines = lines_to(&goals, &ledger, &constraints, meter)?;
        Ok(Self {
            ledger,
            constraints,
            lines,
            kept: scribe.contradiction.is_none().then_some(goals),
        })
    }

    /// How many clauses there are to tell.
    pub fn length(&self) -> usize {
        self.lines.iter().filter(|line| matches!(line, Line::Tell(_))).count()
    }

    pub(super) fn replay(&self) -> Replay<'_> {
        Replay::new(&self.ledger, &self.constraints)
    }
}

/// Goes back from the goals, and lists each entry that one of those listed so far depends on.
///
/// A variant's entries are replayed for that, since any that is left out may save the oracle a lemma.
/// Under the classic rules it is quicker to take all the links, and all the facts of level 0.
fn lines_to(
    goals: &[Name],
    ledger: &Ledger,
    constraints: &Constraints,
    meter: &Meter<'_>,
) -> Result<Vec<Line>, Stopped> {
    let names = ledger.names();
    let mut is_needed: Vec<bool> = vec![false; names.len()];
    let mut unused: FxHashSet<Name> = ledger.earlier.keys().copied().collect();
    // Says whether this is the first time, going back, which is the clause's last use.
    let mut need = |is_needed: &mut [bool], name: Name| match name.checked_sub(names.start) {
        Some(index) => !std::mem::replace(&mut is_needed[index as usize], true),
        None => ledger.group(name).is_none() && unused.remove(&name),
    };
    goals.iter().for_each(|&goal| _ = need(&mut is_needed, goal));
    let is_replayed = ledger.problem.is_variant();
    for &unit in ledger.units.iter().filter(|&&unit| unit != NONE && !is_replayed) {
        need(&mut is_needed, unit);
    }
    let (mut lines, mut replay) = (Vec::new(), Replay::new(ledger, constraints));
    for name in names.clone().rev() {
        if !is_needed[(name - names.start) as usize] {
            continue;
        }
        meter.spend(WORK_PER_ENTRY)?;
        let mut cite = |cited: Cited| match cited {
            Cited::Clause(clause) if need(&mut is_needed, clause) => {
                lines.push(Line::Forget(clause))
            }
            Cited::Unit(unit) => _ = need(&mut is_needed, unit),
            Cited::Clause(_) | Cited::Rivals(..) => {}
        };
        if is_replayed {
            replay.run(name);
            replay.cited.iter().copied().for_each(cite);
        } else if let Some(Ground::Conflict(conflict)) = ledger.ground(name) {
            ledger.links(name).for_each(|link| cite(Cited::Clause(link.clause)));
            cite(Cited::Clause(conflict));
        }
        lines.push(Line::Tell(name));
    }
    lines.extend(unused.into_iter().sorted().map(Line::Forget));
    lines.reverse();
    Ok(lines)
}
