//! Streams work over all threads, and prints the results in input order.
//!
//! There is no reader or writer thread. Each worker takes a batch, works on it, and prints
//! whatever is next in line, so a run on one thread needs no hand-overs, and an answer is printed
//! before more input is waited for.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use satoku::Solver;

use super::input::{Item, Puzzles};
use super::output::Output;
use super::page::Page;
use super::progress::Progress;
use super::source::{HowToRead, Source};
use super::supply::Supply;

/// Enough 9x9 puzzles that the lanes are seldom idle at the end of a batch.
pub const FULL_BATCH: usize = 4096;
/// Batches start this small and double, so that a short input is still shared between threads.
const FIRST_BATCH: usize = 64;
/// Finished pages that may wait for a slow one, before workers stop taking more.
const WAITING_PAGES: usize = 32;

/// Prints and clears an unfinished page if all before it are printed. Breaks if the output has
/// failed.
pub type Turn<'a> = &'a dyn Fn(&mut Page) -> ControlFlow<()>;

/// What is done to each batch. It is a trait object, so that all commands share one compiled crew.
pub type Work<'a, T> = &'a (dyn Fn(&[T], &mut Page, Turn<'_>) + Sync);

/// How a run is spread out and shown.
pub struct Pipeline {
    pub output: Output,
    pub progress: Progress,
    pub threads: usize,
    largest_batch: usize,
}

impl Pipeline {
    pub fn new(output: Output, threads: usize, solver: &Solver, largest_batch: usize) -> Self {
        let progress = Progress::start(solver, "steps");
        Self { output, progress, threads, largest_batch }
    }

    /// The puzzles of these inputs, whose reading shows as progress.
    pub fn puzzles<'a>(&self, sources: &'a [Source], how: HowToRead) -> Puzzles<'a> {
        Puzzles::new(sources, how).reporting_to(&self.progress.bar)
    }

    /// Runs `work` on the puzzles of the inputs.
    pub fn run_on(
        self,
        sources: &[Source],
        how: HowToRead,
        work: impl Fn(&[Item<'_>], &mut Page) + Sync,
    ) -> anyhow::Result<Output> {
        let puzzles = self.puzzles(sources, how);
        self.run(puzzles, work)
    }

    pub fn run<S: Supply>(
        self,
        supply: S,
        work: impl Fn(&[S::Item], &mut Page) + Sync,
    ) -> anyhow::Result<Output> {
        self.run_in_turns(supply, &|items, page, _| work(items, page))
    }

    /// As [`run`](Self::run), for work that has too much to say to hold it all.
    pub fn run_in_turns<S: Supply>(
        self,
        supply: S,
        work: Work<'_, S::Item>,
    ) -> anyhow::Result<Output> {
        let crew = Crew {
            intake: Mutex::new(Intake { supply, has_run_out: false, batches: 0, workers: 1 }),
            outlet: Mutex::new(Outlet {
                output: self.output,
                next: 0,
                waiting: BTreeMap::new(),
                failure: None,
            }),
            has_room: Condvar::new(),
            progress: self.progress,
            threads: self.threads,
            largest_batch: self.largest_batch,
            work,
        };
        thread::scope(|scope| crew.work_until_done(scope));
        let outlet = crew.outlet.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut output = outlet.failure.map_or(Ok(outlet.output), Err)?;
        drop(crew.progress);
        output.print_with(|page| page.notes = lock(&crew.intake).supply.last_notes())?;
        Ok(output)
    }
}

struct Crew<'a, S: Supply> {
    intake: Mutex<Intake<S>>,
    outlet: Mutex<Outlet>,
    has_room: Condvar,
    progress: Progress,
    threads: usize,
    largest_batch: usize,
    work: Work<'a, S::Item>,
}

struct Intake<S> {
    supply: S,
    has_run_out: bool,
    batches: usize,
    workers: usize,
}

struct Outlet {
    output: Output,
    /// The number of the batch whose page is due.
    next: usize,
    waiting: BTreeMap<usize, Page>,
    failure: Option<anyhow::Error>,
}

impl<S: Supply> Crew<'_, S> {
    fn work_until_done<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _alarm = PanicAlarm(&self.outlet, &self.has_room);
        let mut batch: Vec<S::Item> = Vec::new();
        while let Some(mut page) = self.wait_for_room() {
            let Some(number) = self.take_batch(&mut batch, scope) else { break };
            (self.work)(&batch, &mut page, &|page| self.print_early(number, page));
            self.progress.add_done(batch.len() as u64);
            self.deliver(number, page);
        }
    }

    /// A page to fill, or `None` if the output has failed.
    fn wait_for_room(&self) -> Option<Page> {
        let is_full =
            |outlet: &mut Outlet| outlet.waiting.len() >= WAITING_PAGES && outlet.failure.is_none();
        let outlet = self.has_room.wait_while(lock(&self.outlet), is_full).ok()?;
        outlet.failure.is_none().then(|| outlet.output.blank_page())
    }

    fn take_batch<'scope>(
        &'scope self,
        batch: &mut Vec<S::Item>,
        scope: &'scope Scope<'scope, '_>,
    ) -> Option<usize> {
        batch.clear();
        let mut intake = lock(&self.intake);
        let number = intake.batches;
        let size = self.largest_batch.min(FIRST_BATCH << (number / self.threads).min(16));
        let Intake { supply, has_run_out, .. } = &mut *intake;
        while !*has_run_out
            && batch.len() < size
            && batch.last().is_none_or(|last| supply.can_extend(last))
        {
            match supply.next() {
                Some(item) => batch.push(item),
                None => *has_run_out = true,
            }
            if batch.len() > 1 {
                supply.extend_in_bulk(batch, size - batch.len());
            }
        }
        if batch.is_empty() {
            return None;
        }
        intake.batches += 1;
        // Threads start one by one as work turns up. If the system has none, the rest carry on.
        if intake.workers < self.threads {
            intake.workers += 1;
            let _ = thread::Builder::new().spawn_scoped(scope, || self.work_until_done(scope));
        }
        Some(number)
    }

    fn print_early(&self, number: usize, page: &mut Page) -> ControlFlow<()> {
        let outlet = &mut *lock(&self.outlet);
        if outlet.failure.is_none() && outlet.next == number {
            let page = std::mem::replace(page, outlet.output.blank_page());
            outlet.failure = self.progress.bar.suspend(|| outlet.output.print(page)).err();
        }
        if outlet.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn deliver(&self, number: usize, page: Page) {
        let outlet = &mut *lock(&self.outlet);
        outlet.waiting.insert(number, page);
        while outlet.failure.is_none()
            && let Some(page) = outlet.waiting.remove(&outlet.next)
        {
            outlet.next += 1;
            outlet.failure = self.progress.bar.suspend(|| outlet.output.print(page)).err();
        }
        self.has_room.notify_all();
    }
}

/// Stops the other workers if this one panics, as they would wait for its page for ever.
struct PanicAlarm<'a>(&'a Mutex<Outlet>, &'a Condvar);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(self.0).failure = Some(anyhow::anyhow!("a worker failed"));
            self.1.notify_all();
        }
    }
}

/// Locks whether or not a worker has panicked, as that ends the run by itself.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
