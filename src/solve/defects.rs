//! Deliberately defective engines, for the tests that show that every result is checked.
//!
//! What the engines find passes through here, and in the program that is shipped it passes
//! unchanged. A unit test can put a defect in on its own thread. With the feature `_faults`, the
//! variable `SATOKU_FAULT` names one for the whole process.

use std::sync::LazyLock;

use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Defect {
    /// Two cells of each solution change places.
    WrongSolution,
    /// No solution is found.
    FalseZero,
    /// No second solution is found.
    MissedSolution,
    /// Each solution is found twice.
    RepeatedSolution,
    /// The solutions are right, and their number is too high.
    WrongNumber,
    /// A step strikes what it should place.
    FalseStep,
}

#[cfg(test)]
thread_local! {
    pub(crate) static IN_THIS_TEST: std::cell::Cell<Option<Defect>> = const { std::cell::Cell::new(None) };
}

#[inline(always)]
fn defect() -> Option<Defect> {
    #[cfg(test)]
    if let Some(defect) = IN_THIS_TEST.get() {
        return Some(defect);
    }
    static CHOSEN: LazyLock<Option<Defect>> =
        LazyLock::new(|| match std::env::var("SATOKU_FAULT").ok()?.as_str() {
            "wrong-solution" => Some(Defect::WrongSolution),
            "false-zero" => Some(Defect::FalseZero),
            "missed-solution" => Some(Defect::MissedSolution),
            "repeated-solution" => Some(Defect::RepeatedSolution),
            "wrong-number" => Some(Defect::WrongNumber),
            "false-step" => Some(Defect::FalseStep),
            _ => None,
        });
    if cfg!(feature = "_faults") { *CHOSEN } else { None }
}

#[inline(always)]
pub(crate) fn solution(mut found: Grid) -> Grid {
    if defect() == Some(Defect::WrongSolution)
        && let [first, second, ..] = *found.values()
    {
        found.set_at(0, second);
        found.set_at(1, first);
    }
    found
}

#[inline(always)]
pub(super) fn first(found: Grid) -> Option<Grid> {
    (defect() != Some(Defect::FalseZero)).then(|| solution(found))
}

#[cfg(any(test, feature = "_faults"))]
pub(super) fn solutions(found: impl Iterator<Item = Grid>) -> impl Iterator<Item = Grid> {
    let most = if defect() == Some(Defect::MissedSolution) { 1 } else { usize::MAX };
    let copies = if defect() == Some(Defect::RepeatedSolution) { 2 } else { 1 };
    found.map_while(first).take(most).flat_map(move |grid| std::iter::repeat_n(grid, copies))
}

#[cfg(not(any(test, feature = "_faults")))]
pub(super) use std::convert::identity as solutions;

#[inline(always)]
pub(super) fn number(found: u64) -> u64 {
    match defect() {
        Some(Defect::FalseZero) => 0,
        Some(Defect::MissedSolution) => found.min(1),
        Some(Defect::RepeatedSolution) => 2 * found,
        Some(Defect::WrongNumber) => found + 1,
        Some(Defect::WrongSolution | Defect::FalseStep) | None => found,
    }
}

#[inline(always)]
pub(crate) fn step<Mark>(place: &mut Option<Mark>, strikes: &mut Vec<Mark>) {
    if defect() == Some(Defect::FalseStep) {
        strikes.extend(place.take());
    }
}
