//! A progress line on a terminal, for runs that last long enough to want one.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use satoku::Solver;

const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Shows until it is dropped.
pub struct Progress {
    /// Its length and position are the caller's to set.
    pub bar: ProgressBar,
    work: Arc<Work>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct Work {
    done: AtomicU64,
    may_wait: AtomicBool,
}

impl Progress {
    /// `steps` says what the solver's steps are.
    pub fn start(solver: &Solver, steps: &'static str) -> Self {
        let (bar, work) = (ProgressBar::hidden(), Arc::<Work>::default());
        let ticker = io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let (bar, work, solver) = (bar.clone(), Arc::clone(&work), solver.clone());
            let tick = move || {
                let mut wait = DELAY;
                while stopped.recv_timeout(std::mem::replace(&mut wait, REFRESH))
                    == Err(RecvTimeoutError::Timeout)
                {
                    show(&bar, &work, (solver.steps(), steps));
                }
                bar.finish_and_clear();
            };
            (stop, thread::spawn(tick))
        });
        Self { bar, work, ticker }
    }

    /// Says whether the work may have to wait for its input. Then nothing shows until there is something to report,
    /// as someone may be typing.
    pub fn set_may_wait(&self, may_wait: bool) {
        self.work.may_wait.store(may_wait, Relaxed);
    }

    pub fn add_done(&self, puzzles: u64) {
        self.work.done.fetch_add(puzzles, Relaxed);
    }
}

fn show(bar: &ProgressBar, work: &Work, (steps, step_name): (u64, &str)) {
    let done = work.done.load(Relaxed);
    if work.may_wait.load(Relaxed) && done == 0 && steps == 0 {
        return;
    }
    let counts = [(done, "done"), (steps, step_name)].into_iter().filter(|&(count, _)| count > 0);
    bar.set_message(
        counts
            .map(|(count, name)| format!("{} {name}", HumanCount(count)))
            .collect::<Vec<String>>()
            .join(", "),
    );
    let has_bar = done > 0 && bar.length().is_some_and(|length| bar.position() < length);
    let template =
        if has_bar { "{bar:30} {percent}% {elapsed} {msg}" } else { "{spinner} {elapsed} {msg}" };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.tick();
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            // A ticker that panicked has already said so, and the results stand without it.
            let _ = ticker.join();
        }
    }
}
