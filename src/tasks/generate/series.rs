//! A run of different puzzles, the same on every machine and with any number of threads.
//!
//! The puzzles of a recipe are numbered. A series takes them in that order and leaves out those
//! that repeat an earlier one. Threads make batches ahead, which are still handed over in order.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, mpsc};
use std::thread;

use super::{GenerateError, Recipe};
use crate::grid::{Grid, Shape};
use crate::solve::Solver;

/// Enough plain 9x9 puzzles to fill the lanes. Any other puzzle is a batch by itself.
const CLASSIC_BATCH: u64 = 128;
/// After this many repeats in a row, a recipe is taken to have no more puzzles.
const MOST_REPEATS: u64 = 1000;
/// The same for a draft. One that is nearly finished has few completions, and each repeat may take a second.
const MOST_REPEATS_OF_A_DRAFT: u64 = 20;
/// For each thread, the finished batches that may wait for a slow one.
const WAITING_BATCHES: usize = 16;

type Made = Result<Grid, GenerateError>;

impl Solver {
    /// Makes `count` different puzzles, and hands each to `receive` until that breaks. They come in the same
    /// order with any number of threads. Each has exactly one solution, which the oracle confirms; its
    /// difficulty and rating are not put to the oracle.
    ///
    /// If a puzzle runs out of time or the oracle rejects it, `receive` gets the error in its place, and the
    /// series goes on. Any other error ends the series.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use satoku::{Recipe, Solver};
    ///
    /// let mut recipe = Recipe::new("2x3".parse()?, Recipe::seed_of("Ada"));
    /// recipe.rules.push("diagonal".parse()?);
    /// let mut puzzles = Vec::new();
    /// Solver::new().generate(&recipe, 3, |puzzle| {
    ///     puzzles.extend(puzzle);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(puzzles.len(), 3);
    /// assert_eq!(puzzles[0].rules(), recipe.rules);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(
        &self,
        recipe: &Recipe,
        count: u64,
        mut receive: impl FnMut(Result<Grid, GenerateError>) -> ControlFlow<()>,
    ) {
        let settled = recipe.settled().map_err(GenerateError::Impossible);
        match settled.and_then(|recipe| self.check_draft(&recipe).map(|()| recipe)) {
            Ok(recipe) => self.series(&recipe, count, &mut receive),
            Err(error) => _ = receive(Err(error)),
        }
    }

    fn series(
        &self,
        recipe: &Recipe,
        count: u64,
        receive: &mut dyn FnMut(Made) -> ControlFlow<()>,
    ) {
        let is_quick =
            recipe.shape == Shape::CLASSIC && !recipe.is_variant() && !recipe.needs_search();
        let most_repeats =
            if recipe.draft.is_some() { MOST_REPEATS_OF_A_DRAFT } else { MOST_REPEATS };
        let (threads, mut series) =
            (self.thread_count().max(1), Series { most_repeats, ..Series::default() });
        let mut numbers: Range<u64> = 0..count;
        // Each round makes up for the repeats of the one before.
        while !numbers.is_empty() {
            let (start, end) = (numbers.start, numbers.end);
            let share = (end - start).div_ceil(threads as u64);
            let size = if is_quick { share.min(CLASSIC_BATCH) } else { 1 };
            let batches = numbers
                .step_by(size as usize)
                .map(|first| first..end.min(first.saturating_add(size)));
            let make = |batch: Range<u64>| self.generate_numbered(recipe, batch);
            let take =
                |batch: Vec<Made>| batch.into_iter().try_for_each(|it| series.add(it, receive));
            if in_order(batches, threads, make, take).is_break() {
                return;
            }
            numbers = end..end.saturating_add(count - series.length);
        }
    }
}

/// What has been handed over.
#[derive(Default)]
struct Series {
    /// The hashes of the puzzles. If two different ones collide, the second is skipped, which does no harm.
    hashes: HashSet<u64>,
    /// How many results were handed over, errors included.
    length: u64,
    repeats_in_a_row: u64,
    most_repeats: u64,
}

impl Series {
    fn add(
        &mut self,
        mut made: Made,
        receive: &mut dyn FnMut(Made) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let hash = |puzzle: &Grid| BuildHasherDefault::<DefaultHasher>::new().hash_one(puzzle);
        if made.as_ref().is_ok_and(|puzzle| !self.hashes.insert(hash(puzzle))) {
            self.repeats_in_a_row += 1;
            if self.repeats_in_a_row < self.most_repeats {
                return ControlFlow::Continue(());
            }
            made = Err(GenerateError::Exhausted(self.length));
        }
        let goes_on =
            matches!(made, Ok(_) | Err(GenerateError::OutOfTime | GenerateError::Disagreement(_)));
        (self.length, self.repeats_in_a_row) = (self.length + 1, 0);
        receive(made)?;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Does the jobs on up to `threads` threads, and gives their results to `take` in the jobs' order.
fn in_order<Job, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let threads = threads.min(jobs.size_hint().0);
    let jobs = Mutex::new(jobs);
    // A worker queues an empty channel for a job's result before it lets go of the jobs. So the
    // queue is in the jobs' order, and a full queue holds the workers up.
    let work_on = |queue: mpsc::SyncSender<mpsc::Receiver<Done>>| -> Option<()> {
        loop {
            let (sender, receiver) = mpsc::channel();
            let mut jobs = jobs.lock().ok()?;
            let job = jobs.next()?;
            queue.send(receiver).ok()?;
            drop(jobs);
            sender.send(work(job)).ok()?;
        }
    };
    thread::scope(|scope| {
        let (queue, results) = mpsc::sync_channel(WAITING_BATCHES * threads);
        for _ in (0..threads).filter(|_| threads > 1) {
            let queue = queue.clone();
            // If the system has no thread to give, the others carry on.
            let _ = thread::Builder::new().spawn_scoped(scope, || work_on(queue));
        }
        drop(queue);
        results.into_iter().map_while(|result| result.recv().ok()).try_for_each(&mut take)
    })?;
    // Jobs are left only if no thread was started.
    jobs.into_inner().into_iter().flatten().map(work).try_for_each(take)
}
