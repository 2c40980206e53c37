//! What a program that embeds the library needs of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use satoku::*;

use crate::{large, proper_puzzles, shape};

/// Runs work that would not end by itself, and cancels it from this thread.
fn cancelled<T: Send>(work: impl FnOnce(Solver) -> T + Send) -> T {
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().with_cancel_flag(flag.clone());
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(solver));
        std::thread::sleep(std::time::Duration::from_millis(50));
        flag.store(true, Relaxed);
        worker.join().unwrap()
    })
}

#[test]
fn each_engine_and_the_oracle_can_be_cancelled() {
    let pigeonhole = large::crowded_row();
    for engine in [Engine::Sat, Engine::Course(Strategy::FirstEmpty)] {
        let outcome = cancelled(|solver| solver.with_engine(engine).solve(&pigeonhole)).unwrap();
        assert_eq!(outcome.verdict, Verdict::Unknown, "{engine:?}");
    }
    for (name, has_oracle) in itertools::iproduct!(["3x3", "4x4"], [true, false]) {
        let empty = Grid::empty(shape(name));
        let count = cancelled(|solver| solver.with_oracle(has_oracle).count(&empty, u64::MAX));
        assert_eq!(count.unwrap().extent, Extent::OutOfTime);
    }
    let made = cancelled(|solver| solver.generate(&Recipe::new(shape("4x8"), 1), 0..10_000));
    assert_eq!(made.last(), Some(&Err(GenerateError::OutOfTime)));
}

#[test]
fn nothing_is_confirmed_once_cancelled() {
    let solver = Solver::new().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    for puzzle in [proper_puzzles("3x3", 1), proper_puzzles("2x3", 1)].concat() {
        assert_eq!(solver.solve(&puzzle).unwrap().confirmation, Confirmation::Unconfirmed);
        assert_eq!(solver.explain(&puzzle).unwrap().finding, Finding::Unknown);
    }
}
