//! What a program that embeds the library needs of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use satoku::*;

use crate::{generated, large, proper_puzzles, shape};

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
    let by_sat = cancelled(|solver| solver.with_engine(Engine::Sat).solve(&pigeonhole));
    assert_eq!(by_sat.unwrap().verdict, Verdict::Unknown);
    let by_strategy = cancelled(|solver| solver.solve_by(&pigeonhole, Strategy::FirstEmpty));
    assert_eq!(by_strategy.unwrap().verdict, Verdict::Unknown);
    for (name, has_oracle) in itertools::iproduct!(["3x3", "4x4"], [true, false]) {
        let empty = Grid::empty(shape(name));
        let count = cancelled(|solver| solver.with_oracle(has_oracle).count(&empty, u64::MAX));
        assert_eq!(count.unwrap().extent, Extent::OutOfTime);
    }
    let made = cancelled(|solver| generated(&solver, &Recipe::new(shape("4x8"), 1), 10_000));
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

#[test]
fn no_question_keeps_the_cancel_check() {
    let flag = Arc::new(AtomicBool::new(false));
    let killer = std::fs::read_to_string("puzzles/killer.txt").unwrap().parse().unwrap();
    for puzzle in [killer, proper_puzzles("3x3", 1).remove(0), proper_puzzles("2x3", 1).remove(0)] {
        let solver = Solver::new().with_cancel_flag(flag.clone());
        assert_eq!(solver.solve(&puzzle).unwrap().confirmation, Confirmation::Confirmed);
        assert_eq!(solver.count(&puzzle, 2).unwrap().confirmation, Confirmation::Confirmed);
        drop(solver);
        assert_eq!(Arc::strong_count(&flag), 1);
    }
}

#[test]
fn an_edit_outside_the_grid_changes_nothing() {
    let mut grid = Grid::empty(shape("2x3"));
    for cell in [Cell::new(6, 0), Cell::new(0, 6), Cell::new(usize::MAX, 0)] {
        assert_eq!(grid.set(cell, Some(1)), Err(EditError::NoSuchCell(cell)));
    }
    for value in [0, 7] {
        assert_eq!(grid.set(Cell::new(0, 0), Some(value)), Err(EditError::NoSuchValue(value)));
    }
    assert_eq!(grid, Grid::empty(shape("2x3")));
    grid.set(Cell::new(5, 5), Some(6)).unwrap();
    assert_eq!(grid.get(Cell::new(5, 5)), Some(6));
}

#[test]
fn a_batch_gives_what_its_puzzles_give_alone() {
    let (solver, puzzles) =
        (Solver::new(), [proper_puzzles("3x3", 3), proper_puzzles("2x2", 2)].concat());
    let batch = Vec::from_iter(&puzzles);
    assert!(puzzles.iter().map(|puzzle| solver.solve(puzzle)).eq(solver.solve_all(&batch)));
    assert!(puzzles.iter().map(|puzzle| solver.count(puzzle, 2)).eq(solver.count_all(&batch, 2)));
}

#[test]
fn choices_parse_from_their_names() {
    assert_eq!("3".parse(), Ok(Strategy::HiddenSingles));
    assert_eq!("Expert".parse(), Ok(Difficulty::Expert));
    assert_eq!("rotational".parse(), Ok(Symmetry::Rotational));
    assert_eq!("sat".parse(), Ok(Engine::Sat));
    assert_eq!(
        "strategy-1".parse::<Engine>().unwrap_err().to_string(),
        "expected one of: auto, sat"
    );
    assert_eq!("5".parse::<Strategy>().unwrap_err().to_string(), "expected one of: 1, 2, 3, 4");
}

#[test]
fn drawing_stops_when_the_solver_is_cancelled() {
    let puzzle = &proper_puzzles("2x3", 1)[0];
    let guidance = Solver::new().guide_all(puzzle, puzzle).unwrap();
    let pictures = |is_cancelled: bool| {
        let solver = Solver::new().with_cancel_check(move || is_cancelled);
        View::default().within(&solver).show(&guidance).pictures().len()
    };
    // What is left is the first step, and the word `unknown`.
    assert_eq!((pictures(false), pictures(true)), (guidance.steps().len(), 2));
}
