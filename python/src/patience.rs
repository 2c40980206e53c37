//! Doing work without the GIL, in such a way that Ctrl-C stops it.
//!
//! Python looks for signals only on its main thread, and only while that runs Python. So long work goes to
//! another thread, and the caller's wakes up now and then to look. Most puzzles take microseconds, though,
//! and a new thread costs more than that and has to load the oracle's formula afresh. So a question is
//! first tried on the caller's thread for a moment, and only started again elsewhere if that was too short.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use satoku::Solver;

use crate::errors::{Error, OptionError, raise};

const MOMENT: Duration = Duration::from_millis(100);
/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

/// The keywords `oracle`, `timeout` and `threads`.
#[derive(FromPyObject)]
pub struct Limits(bool, Option<f64>, Option<i64>);

/// The work in hand.
pub struct Job {
    pub solver: Solver,
    pub threads: usize,
    cancelled: Arc<AtomicBool>,
}

impl Job {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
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

    /// Asks a question about one puzzle.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl Fn(&Solver) -> PyResult<T> + Sync,
    ) -> PyResult<T> {
        let (timeout, start) = (self.timeout()?.unwrap_or(Duration::MAX), Instant::now());
        self.threads()?;
        let hurried = Solver::new().with_oracle(self.0).with_timeout(Some(timeout.min(MOMENT)));
        let answer = py.detach(|| without_panic(|| question(&hurried)));
        if timeout <= MOMENT || start.elapsed() < MOMENT {
            return answer;
        }
        self.supervise(py, |job| question(&job.solver), || Ok(()))
    }

    /// Does work on another thread. Now and then it looks for signals, and calls `tick`.
    pub fn supervise<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Job) -> PyResult<T> + Send,
        mut tick: impl FnMut() -> PyResult<()>,
    ) -> PyResult<T> {
        let (threads, cancelled) = (self.threads()?, Arc::<AtomicBool>::default());
        let solver =
            Solver::new().with_oracle(self.0).with_timeout(self.timeout()?).with_threads(threads);
        let job = Job { solver: solver.with_cancel_flag(cancelled.clone()), threads, cancelled };
        let (is_done, caller) = (AtomicBool::new(false), thread::current());
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let result = without_panic(|| work(&job));
                is_done.store(true, Relaxed);
                caller.unpark();
                result
            })?;
            let mut watched: PyResult<()> = Ok(());
            while watched.is_ok() && !is_done.load(Relaxed) {
                py.detach(|| thread::park_timeout(MOMENT));
                watched = py.check_signals().and_then(|()| tick());
            }
            job.cancelled.store(watched.is_err(), Relaxed);
            let result = py.detach(|| worker.join()).expect("the worker catches its panics");
            watched.and(result)
        })
    }
}

/// A panic would reach Python as an exception that `except Exception` does not catch.
pub fn without_panic<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(raise::<Error>("this is a bug in satoku: please report it with the puzzle"))
    })
}
