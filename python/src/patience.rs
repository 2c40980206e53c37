//! Doing work without the GIL, in such a way that Ctrl-C stops it.
//!
//! Python handles a signal only on its main thread, and only when it is asked to. A question about one
//! puzzle is worked on by the caller's thread, since most take less time than a new thread would. Whenever the
//! library checks whether it is cancelled, that thread asks Python, unless it has just done so. Work on many
//! puzzles goes to other threads, and the caller's wakes up now and then to ask.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use satoku::Solver;

use crate::errors::{Error, OptionError, raise};

/// The time between two looks for a signal.
const MOMENT: Duration = Duration::from_millis(100);
/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

/// The keywords `oracle`, `timeout` and `threads`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Limits(bool, Option<f64>, Option<i64>);

/// The work in hand.
pub struct Job {
    pub solver: Solver,
    pub threads: usize,
    watch: Arc<Watch>,
}

impl Job {
    pub fn is_cancelled(&self) -> bool {
        self.watch.is_cancelled()
    }
}

/// Looks out for a signal on behalf of one call.
struct Watch {
    caller: ThreadId,
    start: Instant,
    /// How many moments had passed at the latest look.
    moments: AtomicU64,
    /// What a signal's handler raised, such as `KeyboardInterrupt`.
    interruption: OnceLock<AssertUnwindSafe<PyErr>>,
}

impl Watch {
    fn is_cancelled(&self) -> bool {
        thread_local!(static THIS_THREAD: ThreadId = thread::current().id());
        if THIS_THREAD.with(|&id| id == self.caller) {
            let moments = (self.start.elapsed().as_millis() / MOMENT.as_millis()) as u64;
            if moments > self.moments.swap(moments, Relaxed) {
                // A daemon thread works on while the interpreter shuts down, and can then ask nothing.
                self.heed(Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(())));
            }
        }
        self.interruption.get().is_some()
    }

    /// An error cancels the work, and is raised in place of its result.
    fn heed(&self, outcome: PyResult<()>) {
        if let Err(error) = outcome {
            self.interruption.get_or_init(|| AssertUnwindSafe(error));
        }
    }

    fn conclude<T>(&self, py: Python<'_>, result: PyResult<T>) -> PyResult<T> {
        self.interruption.get().map_or(result, |error| Err(error.clone_ref(py)))
    }
}

impl Limits {
    pub const NONE: Self = Self(true, None, None);

    fn timeout(&self) -> PyResult<Option<Duration>> {
        match self.1 {
            Some(seconds) if seconds > 0.0 => {
                Ok(Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
            }
            Some(_) => Err(raise::<OptionError>("timeout must be a number of seconds above 0")),
            None => Ok(None),
        }
    }

    fn threads(&self) -> PyResult<usize> {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.2 {
            Some(threads @ 1..) => Ok((threads as usize).min(MOST_THREADS)),
            Some(_) => Err(raise::<OptionError>("threads must be at least 1")),
            None => Ok(*CORES),
        }
    }

    fn job(&self) -> PyResult<Job> {
        let watch = Arc::new(Watch {
            caller: thread::current().id(),
            start: Instant::now(),
            moments: AtomicU64::new(0),
            interruption: OnceLock::new(),
        });
        let (threads, solvers_watch) = (self.threads()?, watch.clone());
        let solver = Solver::new().with_oracle(self.0).with_timeout(self.timeout()?);
        let solver =
            solver.with_threads(threads).with_cancel_check(move || solvers_watch.is_cancelled());
        Ok(Job { solver, threads, watch })
    }

    /// Does work on the caller's thread. It must not leave that thread waiting for another.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Job) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let job = self.job()?;
        job.watch.conclude(py, py.detach(|| without_panic(|| question(&job))))
    }

    /// Does work on another thread. Now and then it looks for signals, and calls `tick`.
    pub fn supervise<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Job) -> PyResult<T> + Send,
        mut tick: impl FnMut() -> PyResult<()>,
    ) -> PyResult<T> {
        let (job, is_done, caller) = (self.job()?, AtomicBool::new(false), thread::current());
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let result = without_panic(|| work(&job));
                is_done.store(true, Relaxed);
                caller.unpark();
                result
            })?;
            while !is_done.load(Relaxed) && !job.is_cancelled() {
                py.detach(|| thread::park_timeout(MOMENT));
                job.watch.heed(tick());
            }
            let result = py.detach(|| worker.join()).expect("the worker catches its panics");
            job.watch.conclude(py, result)
        })
    }
}

/// A panic would reach Python as an exception that `except Exception` does not catch.
pub fn without_panic<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(raise::<Error>("this is a bug in satoku: please report it with the puzzle"))
    })
}
