//! Different searches side by side, when a puzzle proves hard and threads are idle.
//!
//! Each starts from what the leader has learnt, with its own pace and its own random order. They
//! exchange their short clauses, and the first to come to an outcome goes on alone.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::ScopedJoinHandle;

use super::threads::Threads;
use crate::budget::{Budget, Stopped};
use crate::engines::learning::{Record, Search};
use crate::grid::Grid;

/// Conflicts between looks for idle threads: a few milliseconds.
const CONFLICTS_BETWEEN_LOOKS: u64 = if cfg!(test) { 1 } else { 128 };
/// More searches than this add little, and each takes memory.
const MAX_HELPERS: usize = 15;
/// Each search has its own copy of a variant's clauses. The helpers' copies together take at most this
/// many bytes, so a huge puzzle is searched alone.
const ROOM_FOR_HELPERS: usize = 128 << 20;

type Found = Result<Option<Grid>, Stopped>;

/// The search's next solution. A record that grows too long to hold is abandoned.
pub(super) fn next_solution(search: &mut Search, threads: &Threads, budget: Budget<'_>) -> Found {
    loop {
        match round(search, threads, budget) {
            Err(Stopped) if search.is_record_full() => search.abandon_record(),
            found => return found,
        }
    }
}

/// The search's next solution. Its record is told whenever it is full, and when there is no further
/// solution. The search stops once `tell` gives `None`.
pub(super) fn next_solution_told(
    search: &mut Search,
    threads: &Threads,
    budget: Budget<'_>,
    mut tell: impl FnMut(&Record) -> Option<()>,
) -> Found {
    loop {
        let found = round(search, threads, budget);
        let is_full = found.is_err() && search.is_record_full();
        if is_full || (found == Ok(None) && search.has_record()) {
            search.take_record(budget).and_then(|record| tell(&record)).ok_or(Stopped)?;
        }
        if !is_full {
            return found;
        }
    }
}

/// Searches until there is an outcome, the budget is spent or the record is full. A budget of conflicts
/// is meant to give the same outcome on every machine, so it gets no helpers.
fn round(leader: &mut Search, threads: &Threads, budget: Budget<'_>) -> Found {
    if budget.conflicts.is_some() {
        return leader.next_solution(budget);
    }
    let is_over = AtomicBool::new(false);
    let budget = Budget { outrun: Some(&is_over), ..budget };
    // The first outcome, and the helper that came to it.
    let first: Mutex<Option<(Option<Grid>, Option<Search>)>> = Mutex::new(None);
    let report = |outcome: Option<Grid>, helper: Option<Search>| {
        if !is_over.swap(true, Relaxed) {
            *first.lock().expect("only one search reports") = Some((outcome, helper));
        }
    };
    std::thread::scope(|scope| {
        let mut helpers: Vec<ScopedJoinHandle<'_, ()>> = Vec::new();
        let found = search_while(leader, budget, |leader| {
            helpers.retain(|helper| !helper.is_finished());
            let most_helpers = MAX_HELPERS.min(ROOM_FOR_HELPERS / leader.model_bytes().max(1));
            while helpers.len() < most_helpers
                && let Some(working) = threads.enter_if_idle()
                && let Some(mut helper) = leader.helper(helpers.len() as u64 + 1)
            {
                helpers.push(scope.spawn(move || {
                    let _working = working;
                    if let Ok(outcome) =
                        search_while(&mut helper, budget, |_| !threads.are_crowded())
                    {
                        report(outcome, Some(helper));
                    }
                }));
            }
            true
        });
        found.into_iter().for_each(|outcome| report(outcome, None));
    });
    let (outcome, winner) = first.into_inner().expect("only one search reports").unzip();
    leader.dismiss_helpers(winner.flatten());
    outcome.ok_or(Stopped)
}

/// Searches, and now and then asks whether to go on.
fn search_while(
    search: &mut Search,
    budget: Budget<'_>,
    mut goes_on: impl FnMut(&mut Search) -> bool,
) -> Found {
    loop {
        let conflicts = Some(search.conflicts() + CONFLICTS_BETWEEN_LOOKS);
        let found = search.next_solution(Budget { conflicts, ..budget });
        if found.is_ok()
            || budget.spend(0, 0).is_err()
            || search.is_record_full()
            || !goes_on(search)
        {
            return found;
        }
    }
}
