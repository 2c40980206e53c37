//! A progress line on a terminal, for runs that last long enough to want one.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use satoku::Solver;

const REFRESH: Duration = Duration::from_millis(100);
/// The line appears once this many refreshes in a row have found the program at work.
const BUSY_REFRESHES: u32 = 4;

/// Shows during long stretches of work, until it is dropped.
pub struct Progress {
    /// Its length and position are the caller's to set.
    pub bar: ProgressBar,
    work: Arc<Work>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Work {
    /// The jobs that are under way.
    running: AtomicU64,
    /// The puzzles that are finished.
    done: AtomicU64,
}

impl Progress {
    /// For one job, which starts now. `steps` says what the solver's steps are.
    pub fn start(solver: &Solver, steps: &'static str) -> Self {
        Self::with_running(1, solver, steps)
    }

    /// For jobs that are each passed to [`track`](Self::track). Nothing shows in a pause between
    /// them, as someone may be typing the next puzzle.
    pub fn on_standby(solver: &Solver, steps: &'static str) -> Self {
        Self::with_running(0, solver, steps)
    }

    fn with_running(running: u64, solver: &Solver, steps: &'static str) -> Self {
        let bar = ProgressBar::hidden();
        let work = Arc::new(Work { running: running.into(), done: 0.into() });
        let ticker = io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let (bar, work, solver) = (bar.clone(), Arc::clone(&work), solver.clone());
            let tick = move || {
                let (mut busy_refreshes, mut done_before) = (0, 0);
                while stopped.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    let done = work.done.load(Relaxed);
                    let is_busy = work.running.load(Relaxed) > 0 || done > done_before;
                    busy_refreshes = if is_busy { busy_refreshes + 1 } else { 0 };
                    done_before = done;
                    if busy_refreshes >= BUSY_REFRESHES {
                        show(&bar, done, (solver.steps(), steps));
                    } else {
                        hide(&bar);
                    }
                }
                bar.finish_and_clear();
            };
            (stop, thread::spawn(tick))
        });
        Self { bar, work, ticker }
    }

    /// Runs a job that finishes this many puzzles.
    pub fn track(&self, puzzles: u64, job: impl FnOnce()) {
        self.work.running.fetch_add(1, Relaxed);
        job();
        self.add_done(puzzles);
        self.work.running.fetch_sub(1, Relaxed);
    }

    pub fn add_done(&self, puzzles: u64) {
        self.work.done.fetch_add(puzzles, Relaxed);
    }
}

/// Wipes the line. Unlike a finished bar, it keeps its position and can be shown again.
fn hide(bar: &ProgressBar) {
    if !bar.is_hidden() {
        bar.set_style(style(""));
        bar.force_draw();
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}

fn show(bar: &ProgressBar, done: u64, (steps, step_name): (u64, &str)) {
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
    bar.set_style(style(template));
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
