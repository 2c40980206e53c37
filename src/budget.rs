//! When a search must stop, and how it shows that it is alive.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The budget ran out before there was a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// The limits of one search. The default has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budget<'a> {
    pub start: Option<Instant>,
    pub deadline: Option<Instant>,
    /// A limit on conflicts, which unlike time is the same on every machine.
    pub steps: Option<u64>,
    /// Set by another search that has found the verdict first.
    pub cancelled: Option<&'a AtomicBool>,
    /// Where steps are added up for a progress display.
    pub progress: Option<&'a AtomicU64>,
}

impl Budget<'_> {
    /// A budget that starts now. A time too long for the clock is no limit.
    pub fn lasting(time: Option<Duration>) -> Self {
        let start = Instant::now();
        let deadline = time.and_then(|time| start.checked_add(time));
        Self { start: Some(start), deadline, ..Self::default() }
    }

    /// Reports `new` steps, of `total` so far, and says whether the search may go on.
    pub fn spend(&self, new: u64, total: u64) -> Result<(), Stopped> {
        if let Some(progress) = self.progress {
            progress.fetch_add(new, Relaxed);
        }
        let is_over = self.steps.is_some_and(|limit| total >= limit)
            || self.cancelled.is_some_and(|cancelled| cancelled.load(Relaxed));
        if is_over { Err(Stopped) } else { self.check() }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stopped),
            _ => Ok(()),
        }
    }
}
