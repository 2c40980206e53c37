//! Picks an engine, and puts its verdict to the oracle.

mod admit;
mod confirm;
mod count;
mod cover;
pub(crate) mod defects;
mod engine;
mod list;
mod outcome;
mod refute;
mod search;
mod strategy;
mod team;
mod threads;

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

pub(crate) use confirm::oracle_budget;
pub use engine::Engine;
pub(crate) use outcome::SOLVED;
pub use outcome::{
    Confirmation, Count, Disagreement, Extent, Outcome, SolveError, Unread, Unwritable, Verdict,
};
pub(crate) use refute::claim_by_learning;
pub(crate) use search::{are_unique, first_solution};
pub(crate) use threads::ALONE;

use crate::budget::{Budget, CancelCheck, Stopped};
use crate::engines::lanes::{self, Job};
use crate::engines::learning::{Pace, Search, suits_cases};
use crate::grid::{Grid, Shape, Spelling};
use crate::oracle;
use search::Keep;
use threads::Threads;

/// Answers questions about puzzles. By default it uses one thread, has no time limit, and has
/// every verdict confirmed.
///
/// ```
/// use std::time::Duration;
///
/// let solver = satoku::Solver::new().with_timeout(Some(Duration::from_secs(10)));
/// let outcome = solver.solve(&"1..4..1..3..4..3".parse()?)?;
/// assert_eq!(outcome.to_string(), "1234341223414123");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    has_oracle: bool,
    goes_on_as_read: bool,
    timeout: Option<Duration>,
    /// When the work on the present puzzle must end, if that has begun in an earlier call.
    deadline: Option<Instant>,
    thread_count: usize,
    threads: Arc<Threads>,
    steps: Arc<AtomicU64>,
    cancelled: Option<CancelCheck>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self {
            engine: Engine::Auto,
            has_oracle: true,
            goes_on_as_read: false,
            timeout: None,
            deadline: None,
            thread_count: 1,
            threads: Arc::new(Threads::new(1)),
            steps: Arc::default(),
            cancelled: None,
        }
    }

    /// Sets the engine of [`solve`](Self::solve) and [`solve_all`](Self::solve_all).
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Turns confirmation on or off.
    pub fn with_oracle(self, has_oracle: bool) -> Self {
        Self { has_oracle, ..self }
    }

    /// Bounds the work on each puzzle, confirmation included. With no bound, the oracle still gives
    /// up after a minute and twenty times as long as the search took.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Lets a hard puzzle be searched and confirmed on those of these threads that are
    /// not inside a call on this solver or its clones. Which of several solutions is found may
    /// then vary from run to run. [`generate`](Self::generate) uses them all.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Arc::new(Threads::new(threads)), thread_count: threads, ..self }
    }

    /// Lets another thread cancel the work: once `flag` is set, searches and the oracle stop, and
    /// every call returns as it does when time runs out.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use satoku::{Extent, Grid, Shape, Solver};
    ///
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let solver = Solver::new().with_cancel_flag(flag.clone());
    /// let endless = std::thread::spawn(move || solver.count(&Grid::empty(Shape::CLASSIC), u64::MAX));
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(endless.join().unwrap()?.extent, Extent::OutOfTime);
    /// # Ok::<(), satoku::SolveError>(())
    /// ```
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        self.with_cancel_check(move || flag.load(Relaxed))
    }

    /// Like [`with_cancel_flag`](Self::with_cancel_flag), for a caller that has to look for itself
    /// whether the work is still wanted. Each thread that works calls `is_cancelled` very often, so
    /// it must be quick. Once it has returned true, it must go on doing so. It is never called between
    /// two questions, and is dropped with the solver.
    ///
    /// ```
    /// use satoku::{Extent, Grid, Shape, Solver};
    ///
    /// let solver = Solver::new().with_cancel_check(|| true);
    /// assert_eq!(solver.count(&Grid::empty(Shape::CLASSIC), u64::MAX)?.extent, Extent::OutOfTime);
    /// # Ok::<(), satoku::SolveError>(())
    /// ```
    pub fn with_cancel_check(
        self,
        is_cancelled: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { cancelled: Some(CancelCheck(Arc::new(is_cancelled))), ..self }
    }

    pub(crate) fn cancel_check(&self) -> Option<&CancelCheck> {
        self.cancelled.as_ref()
    }

    /// When work on a puzzle that starts now must end, if there is a timeout. Put it in a
    /// [`View`](crate::View) to have the timeout cover drawing the result too.
    pub fn deadline(&self) -> Option<Instant> {
        self.budget().deadline
    }

    /// The assignments and conflicts of long searches so far, for another thread to show.
    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Finds one solution, or that there is none.
    pub fn solve(&self, puzzle: &Grid) -> Result<Outcome, SolveError> {
        self.solve_all(&[puzzle]).remove(0)
    }

    /// Solves each puzzle. 9x9 puzzles go many times faster in batches of hundreds than one by
    /// one, with the same results.
    ///
    /// ```
    /// use satoku::{Grid, Solver};
    ///
    /// let (proper, clashing): (Grid, Grid) = ("1..4..1..3..4..3".parse()?, "11..............".parse()?);
    /// let outcomes = Solver::new().solve_all(&[&proper, &clashing]);
    /// assert!(outcomes[0].clone()?.solution().is_some());
    /// assert!(outcomes[1].clone()?.solution().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_all(&self, puzzles: &[&Grid]) -> Vec<Result<Outcome, SolveError>> {
        if puzzles.iter().any(|puzzle| self.doubts(puzzle)) {
            return self.solve_doubted(puzzles);
        }
        let _working = self.threads.enter();
        if self.engine != Engine::Auto || !fit_lanes(puzzles) {
            let solve = |puzzle: &&Grid| match self.engine {
                Engine::Auto if fit_lanes(&[puzzle]) => self.solve(puzzle),
                _ => Ok(self.solve_alone(puzzle)?),
            };
            return puzzles.iter().map(solve).collect();
        }

        let unsolved = |_| Ok(Outcome::unchecked(Verdict::Unsolvable));
        let mut outcomes: Vec<Result<Outcome, SolveError>> = puzzles.iter().map(unsolved).collect();
        let mut keep = |index: usize, solution: Grid| {
            if let Some(solution) = defects::first(solution) {
                outcomes[index] = Ok(Outcome::unchecked(Verdict::Solved(solution)))
            }
        };
        let hauls = lanes::search(Job {
            puzzles,
            limit: 1,
            shares_branches: false,
            patience: lanes::PATIENCE,
            budget: self.budget().without_deadline(),
            on_solution: Some(&mut keep),
        });
        for ((outcome, haul), puzzle) in outcomes.iter_mut().zip(hauls).zip(puzzles) {
            if puzzle.spelling() != Spelling::default()
                && let Ok(Outcome { verdict: Verdict::Solved(solution), .. }) = outcome
            {
                solution.set_spelling(puzzle.spelling());
            }
            match outcome {
                _ if haul.is_abandoned => *outcome = self.solve_alone(puzzle).map_err(Into::into),
                Ok(found) if self.has_oracle => {
                    match self.confirm(puzzle, &found.verdict, None, self.budget()) {
                        Ok(confirmation) => found.confirmation = confirmation,
                        Err(disagreement) => *outcome = Err(disagreement.into()),
                    }
                }
                _ => {}
            }
        }
        outcomes
    }

    fn solve_alone(&self, puzzle: &Grid) -> Result<Outcome, Disagreement> {
        let (budget, mut search) = (self.budget(), None);
        let found = match self.engine {
            Engine::Auto | Engine::Sat if budget.is_cancelled() => Err(Stopped),
            Engine::Auto if puzzle.is_variant() && fit_lanes(&[puzzle]) => {
                let mut count = search::count_in_turns(puzzle, 1, Keep::Any, budget);
                (count.extent != Extent::OutOfTime).then(|| count.solutions.pop()).ok_or(Stopped)
            }
            Engine::Auto => {
                team::next_solution(search.insert(self.search(puzzle)), &self.threads, budget)
            }
            Engine::Sat => oracle::solve(puzzle, budget),
        };
        self.conclude(puzzle, found, search, budget)
    }

    /// A search by the clause-learning engine, which keeps a record if the oracle may want one.
    fn search(&self, puzzle: &Grid) -> Search {
        match self.has_oracle && (puzzle.is_variant() || !suits_cases(puzzle.shape())) {
            true => Search::recorded(puzzle, Pace::of_seed(0)),
            false => Search::new(puzzle, 0),
        }
    }

    fn conclude(
        &self,
        puzzle: &Grid,
        found: Result<Option<Grid>, Stopped>,
        search: Option<Search>,
        budget: Budget<'_>,
    ) -> Result<Outcome, Disagreement> {
        let verdict = match found.map(|found| found.and_then(defects::first)) {
            Ok(Some(solution)) => Verdict::Solved(solution.into_solution_of(puzzle)),
            Ok(None) => Verdict::Unsolvable,
            Err(Stopped) => Verdict::Unknown,
        };
        let confirmation = self.confirm(puzzle, &verdict, search, budget)?;
        Ok(Outcome { confirmation, verdict, effort: None })
    }

    pub(crate) fn has_oracle(&self) -> bool {
        self.has_oracle
    }

    /// The budget for a puzzle whose work starts now.
    pub(crate) fn budget(&self) -> Budget<'_> {
        let fresh = Budget::lasting(self.timeout);
        Budget {
            progress: Some(&self.steps),
            cancelled: self.cancelled.as_ref(),
            deadline: fresh.deadline.into_iter().chain(self.deadline).min(),
            ..fresh
        }
    }

    /// A solver for several calls about one puzzle, which share one timeout that starts now.
    pub(crate) fn for_one_puzzle(&self) -> Self {
        Self { deadline: self.budget().deadline, ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.thread_count
    }
}

/// The lanes know the classic 9x9 rules, and marks.
fn fit_lanes(puzzles: &[&Grid]) -> bool {
    puzzles
        .iter()
        .all(|puzzle| puzzle.shape() == Shape::CLASSIC && puzzle.further_rules().is_empty())
}

#[cfg(test)]
mod tests;
