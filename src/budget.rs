//! When a search must stop, and how it shows that it is alive.

use std::cell::Cell;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

// The standard clock, except in wasm32, where that one traps.
use web_time::Instant;

/// The budget ran out, or the work was cancelled, before there was a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Asks the library's caller whether the work is no longer wanted.
#[derive(Clone)]
pub(crate) struct CancelCheck(pub Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for CancelCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CancelCheck").finish_non_exhaustive()
    }
}

/// The limits of one search. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budget<'a> {
    pub start: Option<Instant>,
    pub deadline: Option<Instant>,
    /// A limit on conflicts, which unlike time is the same on every machine.
    pub conflicts: Option<u64>,
    pub cancelled: Option<&'a CancelCheck>,
    /// Set by another search that has found the verdict first.
    pub outrun: Option<&'a AtomicBool>,
    /// Where conflicts, or a course strategy's assignments, are added up for a progress display.
    pub progress: Option<&'a AtomicU64>,
}

impl Budget<'_> {
    /// A budget that starts now. A time too long for the clock is no limit.
    pub fn lasting(time: Option<Duration>) -> Self {
        let start = Instant::now();
        let deadline = time.and_then(|time| start.checked_add(time));
        Self { start: Some(start), deadline, ..Self::default() }
    }

    /// Reports `new` conflicts or assignments, of `total` so far, and says whether the search may go on.
    pub fn spend(&self, new: u64, total: u64) -> Result<(), Stopped> {
        if let Some(progress) = self.progress {
            progress.fetch_add(new, Relaxed);
        }
        let is_over = self.conflicts.is_some_and(|limit| total >= limit) || is_set(self.outrun);
        if is_over { Err(Stopped) } else { self.check() }
    }

    /// Says whether there is time left, and the work is still wanted.
    pub fn check(&self) -> Result<(), Stopped> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.is_some_and(|check| check.0())
    }

    /// This budget, ending no later than `time` from now.
    pub fn at_most(self, time: Duration) -> Self {
        let soon = Instant::now() + time;
        Self { deadline: Some(self.deadline.map_or(soon, |deadline| deadline.min(soon))), ..self }
    }

    /// For a batch of puzzles, where one puzzle's time limit does not apply.
    pub fn without_deadline(self) -> Self {
        Self { deadline: None, ..self }
    }
}

/// Work between two looks at the clock. A unit of work is about a nanosecond, or a byte that is
/// written, so the clock is read a few thousand times a second.
const WORK_BETWEEN_LOOKS: usize = 1 << 18;

/// Keeps a budget's deadline and flags in work whose pieces range from tiny to huge, such as a
/// variant's rules. Reading the clock after every piece would slow the tiny ones, and reading it after
/// a fixed number would overrun on the huge ones. So each piece reports roughly how large it is.
///
/// A meter never stops work that has time left, so its estimates cannot change any result.
pub(crate) struct Meter<'a> {
    budget: Budget<'a>,
    /// The work since the clock last showed that there is time left.
    work: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, work: Cell::new(0) }
    }

    /// Reports some work, and says whether there may be more.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Stopped> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() < WORK_BETWEEN_LOOKS { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&self) -> Result<(), Stopped> {
        if is_set(self.budget.outrun) {
            return Err(Stopped);
        }
        self.budget.check().map(|()| self.work.set(0))
    }
}

fn is_set(flag: Option<&AtomicBool>) -> bool {
    flag.is_some_and(|flag| flag.load(Relaxed))
}
