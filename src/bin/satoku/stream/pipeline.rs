//! Streams work over all threads, and prints the results in input order.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use satoku::{Batches, Solver};

use super::input::{Item, Puzzles};
use super::output::Output;
use super::page::Page;
use super::progress::Progress;
use super::source::{HowToRead, Source};
use super::supply::Supply;

pub const FULL_BATCH: usize = Batches::FULL;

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
        Self { output, progress: Progress::on_standby(solver, "steps"), threads, largest_batch }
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
        mut supply: S,
        work: Work<'_, S::Item>,
    ) -> anyhow::Result<Output> {
        let Self { mut output, progress, threads, largest_batch } = self;
        let (blank, mut failure) = (output.blank_pages(), None);
        let mut has_run_out = false;
        Batches::new(threads, largest_batch).run(
            &mut |batch, most| has_run_out = has_run_out || !supply.fill(batch, most),
            &|batch, early| {
                let mut page = blank();
                progress.track(batch.len() as u64, || {
                    work(batch, &mut page, &|page| early(&mut || std::mem::replace(page, blank())))
                });
                page
            },
            &mut |page| {
                failure = progress.bar.suspend(|| output.print(page)).err();
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        drop(progress);
        failure.map_or(Ok(()), Err)?;
        output.print_with(|page| {
            (page.text, page.notes) = (supply.last_text(), supply.last_notes())
        })?;
        Ok(output)
    }
}

/// Locks whether or not a worker has panicked, as that ends the run by itself.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
