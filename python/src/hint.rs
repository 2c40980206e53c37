//! A hint, whose steps are drawn only if someone looks at them. Those of a killer come to megabytes.

use pyo3::prelude::*;
use satoku::{Guidance, Record, Reveal, Sheet, Solver, View};

use crate::errors::{option, refusal};
use crate::grid::PyGrid;
use crate::one::tell;
use crate::patience::Limits;
use crate::reading::Reading;
use crate::source::Source;

/// What was asked for: the puzzle, the progress, and the keywords `all` and `reveal`.
type Question = (PyGrid, PyGrid, bool, String);

/// A hint as the library gave it.
#[pyclass(module = "satoku._native", frozen)]
pub struct Drawable {
    guidance: Guidance,
    puzzle: Record,
    reveal: Reveal,
    limits: Limits,
}

#[pymethods]
impl Drawable {
    /// The steps as one SVG, if there are any.
    fn draw(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.limits.ask(py, |job| {
            let tiles = self.view().within(&job.solver).show(&self.guidance).pictures();
            Ok((!tiles.is_empty()).then(|| Sheet::of(&tiles)))
        })
    }
}

impl Drawable {
    fn view(&self) -> View<'_> {
        let mut view = View::of(&self.puzzle);
        view.reveal = self.reveal;
        view
    }
}

/// Gives the hint's JSON, its words, its question, and the means to draw it.
#[pyfunction]
pub fn hint(
    puzzle: &Bound<'_, PyAny>,
    how: (Reading, Limits),
    progress: Option<&Bound<'_, PyAny>>,
    all: bool,
    reveal: String,
) -> PyResult<(String, String, Question, Drawable)> {
    let ((reading, limits), py, stage) = (how, puzzle.py(), option(&reveal)?);
    let read = |grid: &Bound<'_, PyAny>| reading.one(py, &Source::of(grid)?);
    let (puzzle, progress) = (read(puzzle)?, progress.map(read).transpose()?);
    let progress = progress.as_ref().unwrap_or(&puzzle).progress().clone();
    limits.ask(py, |job| {
        let guide = if all { Solver::guide_all } else { Solver::guide };
        let guidance = guide(&job.solver, &puzzle.grid, &progress).map_err(refusal)?;
        let question = (PyGrid(puzzle.grid.clone()), PyGrid(progress), all, reveal);
        let drawable = Drawable { guidance, puzzle, reveal: stage, limits };
        let (json, words, ..) = tell(&drawable.guidance, drawable.view());
        Ok((json, words, question, drawable))
    })
}
