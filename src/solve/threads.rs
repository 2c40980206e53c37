//! Counting the threads that work for a solver, so that a hard puzzle can use those that are idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many threads may work, and how many do.
#[derive(Debug)]
pub(crate) struct Threads {
    allowed: usize,
    working: AtomicUsize,
}

/// A thread's place among those working, until it is dropped.
pub(super) struct Working<'a>(&'a Threads);

/// For work whose result must be the same from run to run.
pub(crate) static ALONE: Threads = Threads::new(1);

impl Threads {
    pub const fn new(allowed: usize) -> Self {
        Self { allowed, working: AtomicUsize::new(0) }
    }

    pub(super) fn enter(&self) -> Working<'_> {
        self.working.fetch_add(1, Relaxed);
        Working(self)
    }

    /// A place for one more thread beside the caller, which counts as working even if it has not entered.
    pub(super) fn enter_if_idle(&self) -> Option<Working<'_>> {
        let take = |working: usize| (working.max(1) < self.allowed).then_some(working + 1);
        self.working.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Working(self))
    }

    /// Whether more threads work than may, since some have come back with puzzles of their own.
    pub(super) fn are_crowded(&self) -> bool {
        self.working.load(Relaxed) > self.allowed
    }
}

impl Drop for Working<'_> {
    fn drop(&mut self) {
        self.0.working.fetch_sub(1, Relaxed);
    }
}
