//! Deliberate mistakes, for the test which shows that the plain check and the oracle notice them.

use std::cell::Cell;

use super::primitive::{Part, Primitive};
use crate::grid::ValueSet;

#[derive(Clone, Copy)]
pub(crate) enum Mistake {
    /// Each rule loses its last part, so the engine finds grids that break it.
    AsksTooLittle,
    /// Each rule also forbids its first cell a 1, so the engine misses solutions.
    AsksTooMuch,
}

thread_local! {
    pub(crate) static MISTAKE: Cell<Option<Mistake>> = const { Cell::new(None) };
}

pub(super) fn make(parts: &mut Vec<Part>) {
    match MISTAKE.get() {
        Some(Mistake::AsksTooLittle) => drop(parts.pop()),
        Some(Mistake::AsksTooMuch) => {
            let cell = parts[0].cells[0];
            parts[0].primitives.push(Primitive::Values(cell, ValueSet(!1)))
        }
        None => {}
    }
}
