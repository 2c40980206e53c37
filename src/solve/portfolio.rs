//! Different searches side by side, when a puzzle proves hard and threads are idle.
//!
//! Search times are heavy-tailed, so the first of several to finish is far sooner than one alone.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::budget::{Budget, Stopped};
use crate::engines::learning::Search;
use crate::grid::Grid;

/// Conflicts between looks for idle threads: some tens of milliseconds.
const CONFLICTS_BETWEEN_LOOKS: u64 = 3000;
/// More searches than this add little, and each takes memory.
const MAX_HELPERS: usize = 7;
/// Each search builds its own model of a variant. The helpers' models together take at most this many
/// bytes, so a huge puzzle is searched alone.
const ROOM_FOR_HELPERS: usize = 128 << 20;

/// How many threads may work, and how many do.
#[derive(Debug)]
pub(super) struct Threads {
    allowed: usize,
    working: AtomicUsize,
}

/// A thread's place among those working, until it is dropped.
pub(super) struct Working<'a>(&'a Threads);

impl Threads {
    pub fn new(allowed: usize) -> Self {
        Self { allowed, working: AtomicUsize::new(0) }
    }

    pub fn enter(&self) -> Working<'_> {
        self.working.fetch_add(1, Relaxed);
        Working(self)
    }

    fn enter_if_idle(&self) -> Option<Working<'_>> {
        let take = |working: usize| (working < self.allowed).then_some(working + 1);
        self.working.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Working(self))
    }
}

impl Drop for Working<'_> {
    fn drop(&mut self) {
        self.0.working.fetch_sub(1, Relaxed);
    }
}

pub(super) fn solve(
    puzzle: &Grid,
    budget: Budget<'_>,
    threads: &Threads,
) -> Result<Option<Grid>, Stopped> {
    let is_over = AtomicBool::new(false);
    let budget = Budget { outrun: Some(&is_over), ..budget };
    let first: OnceLock<Option<Grid>> = OnceLock::new();
    let report = |found: Result<Option<Grid>, Stopped>| {
        if let Ok(found) = found {
            first.get_or_init(|| found);
            is_over.store(true, Relaxed);
        }
    };
    std::thread::scope(|scope| {
        let mut search = Search::new(puzzle, 0, None);
        let mut helpers: usize = 0;
        for look in 1.. {
            report(search.next_solution(Budget {
                conflicts: Some(look * CONFLICTS_BETWEEN_LOOKS),
                ..budget
            }));
            if budget.spend(0, 0).is_err() {
                break;
            }
            let most_helpers = MAX_HELPERS.min(ROOM_FOR_HELPERS / search.model_bytes().max(1));
            while helpers < most_helpers
                && let Some(working) = threads.enter_if_idle()
            {
                helpers += 1;
                let seed = helpers as u64;
                scope.spawn(move || {
                    report(Search::new(puzzle, seed, None).next_solution(budget));
                    drop(working);
                });
            }
        }
    });
    first.into_inner().ok_or(Stopped)
}
